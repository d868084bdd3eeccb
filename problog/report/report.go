// Package report prints the results of package problog as ProbLog's own command does.
package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog"
)

// A Printer writes results, with terms spelled as their program spells them.
// Each method returns the error of the writer.
type Printer struct {
	Program *problog.Program
	Out     io.Writer
}

// lines writes each line, or one empty line if there are none.
func (p Printer) lines(lines ...string) error {
	_, err := io.WriteString(p.Out, strings.Join(lines, "\n")+"\n")
	return err
}

// A row is a term and the columns that follow it.
type row struct{ term, columns string }

// table returns a line for each row, sorted by term, with the colons lined up.
func table(rows []row) []string {
	slices.SortFunc(rows, func(a, b row) int { return strings.Compare(a.term, b.term) })
	width := 0
	for _, r := range rows {
		width = max(width, utf8.RuneCountInString(r.term))
	}
	lines := make([]string, len(rows))
	for i, r := range rows {
		lines[i] = strings.Repeat(" ", width-utf8.RuneCountInString(r.term)) + r.term + ":\t" + r.columns
	}
	return lines
}

func column(probability float64) string { return fmt.Sprintf("%-10.8g", probability) }

func (p Printer) answerTable(answers []problog.Answer) []string {
	rows := make([]row, len(answers))
	for i, a := range answers {
		rows[i] = row{p.Program.Format(a.Query), column(a.Probability)}
	}
	return table(rows)
}

// Answers prints a table of probabilities, to eight digits.
func (p Printer) Answers(answers []problog.Answer) error { return p.lines(p.answerTable(answers)...) }

// Facts prints a problog_result/2 fact for each answer, at full precision.
func (p Printer) Facts(answers []problog.Answer) error {
	var text strings.Builder
	for _, a := range answers {
		fmt.Fprintf(&text, "problog_result(%s, %s).\n", p.Program.Format(a.Query), p.number(a.Probability))
	}
	_, err := io.WriteString(p.Out, text.String())
	return err
}

func (p Printer) number(x float64) string { return p.Program.Format(syntax.Float(x)) }

// probabilityText prints exp(logarithm), even if that is too small for a float64.
func probabilityText(logarithm float64, digits int) string {
	if logarithm > -700 {
		return strconv.FormatFloat(math.Exp(logarithm), 'g', digits, 64)
	}
	power := math.Floor(logarithm / math.Ln10)
	return fmt.Sprintf("%.*ge%.0f", digits-3, math.Exp(logarithm-power*math.Ln10), power)
}

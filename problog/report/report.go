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

// Bounds prints a lower and an upper bound for each query, rounded outwards, under a title that says what they are.
func (p Printer) Bounds(bounds []problog.Bound) error {
	rows := make([]row, len(bounds))
	for i, b := range bounds {
		rows[i] = row{p.Program.Format(b.Query), column(round(b.Lower, math.Floor)) + "\t" + column(round(b.Upper, math.Ceil))}
	}
	return p.lines(append([]string{boundsTitle}, table(rows)...)...)
}

// BoundFacts prints a problog_bounds/3 fact for each query.
func (p Printer) BoundFacts(bounds []problog.Bound) error {
	lines := []string{boundsTitle}
	for _, b := range bounds {
		lines = append(lines, fmt.Sprintf("problog_bounds(%s, %s, %s).", p.Program.Format(b.Query), p.number(b.Lower), p.number(b.Upper)))
	}
	return p.lines(lines...)
}

const boundsTitle = "% Exact inference passed its limit. These are proved lower and upper bounds, not probabilities."

// round keeps eight significant digits.
func round(x float64, direction func(float64) float64) float64 {
	if x < 1e-290 {
		return x
	}
	scale := math.Pow10(7 - int(math.Floor(math.Log10(x))))
	return direction(x*scale) / scale
}

package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/logictool/logictool/problog"
)

// Strategy prints 1 or 0 for each decision, and then the score.
func (p Printer) Strategy(s *problog.Strategy) error {
	rows := make([]row, len(s.Decisions))
	for i, d := range s.Decisions {
		if rows[i] = (row{p.Program.Format(d.Term), "0 "}); d.Holds {
			rows[i].columns = "1 "
		}
	}
	score, _ := strconv.ParseFloat(strconv.FormatFloat(s.Score, 'g', 15, 64), 64) // without its rounding errors
	return p.lines(strings.Join(table(rows), "\n"), "SCORE: "+p.number(score))
}

// Learned prints one line: the log-likelihood, the probabilities to eight places,
// the heads that they belong to, and the number of iterations.
func (p Printer) Learned(l *problog.Learned) error {
	probabilities, heads := make([]string, len(l.Parameters)), make([]string, len(l.Parameters))
	for i, parameter := range l.Parameters {
		probabilities[i], heads[i] = p.number(math.Round(parameter.Probability*1e8)/1e8), p.Program.Format(parameter.Head)
	}
	return p.lines(fmt.Sprintf("%s [%s] [%s] %d", p.number(l.LogLikelihood), strings.Join(probabilities, ", "), strings.Join(heads, ", "), l.Iterations))
}

// LearnedProgram prints the program with its learned probabilities.
func (p Printer) LearnedProgram(l *problog.Learned) error {
	lines, err := l.Listing()
	if err != nil {
		return err
	}
	return p.lines(lines...)
}

// Explanations prints the program, the proofs of each query, and the probabilities.
func (p Printer) Explanations(explanations []problog.Explanation) error {
	var proofs []string
	var answers []problog.Answer
	for _, e := range explanations {
		proofs, answers = append(proofs, p.proofs(e)...), append(answers, e.Answer)
	}
	section := func(title string, lines []string) string {
		return title + "\n" + strings.Repeat("-", len(title)) + "\n" + strings.Join(lines, "\n")
	}
	return p.lines(section("Transformed program", p.Program.Listing()), "", section("Proofs", proofs), "", section("Probabilities", p.answerTable(answers)))
}

func (p Printer) proofs(e problog.Explanation) (lines []string) {
	query := p.Program.Format(e.Query)
	switch {
	case e.Probability == 0:
		return []string{query + " :- fail."}
	case len(e.Proofs) == 1 && len(e.Proofs[0].Choices) == 0:
		return []string{query + " :- true."}
	}
	for _, proof := range e.Proofs {
		goals := make([]string, len(proof.Choices))
		for i, f := range proof.Choices {
			goals[i] = p.finding(f)
		}
		lines = append(lines, fmt.Sprintf("%s :- %s.  %% P=%.8g", query, strings.Join(goals, ", "), proof.Probability))
	}
	if e.Rest > 0 {
		lines = append(lines, fmt.Sprintf("%% Further proofs of %s have %.8g together.", query, e.Rest))
	}
	return append(lines, "")
}

package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog"
)

// finding returns a finding's term, negated if it does not hold.
func (p Printer) finding(f problog.Finding) string {
	if f.Holds {
		return p.Program.Format(f.Term)
	}
	return p.Program.Format(problog.Not(f.Term))
}

// MostProbable prints the queries' values in a world, or its choices if there
// are no queries, and then its probability.
func (p Printer) MostProbable(w *problog.World) error {
	findings := w.Queries
	if len(findings) == 0 {
		findings = w.Choices
	}
	var lines []string
	for _, f := range findings {
		lines = append(lines, p.finding(f))
	}
	return p.lines(append(lines, "% Probability: "+probabilityText(w.LogProbability, 10))...)
}

// Estimate prints the answers that a number of sampled worlds gave.
func (p Printer) Estimate(answers []problog.Answer, worlds int) error {
	title := fmt.Sprintf("%% Probability estimate after %d samples (standard error at most %.2g):", worlds, 0.5/math.Sqrt(float64(worlds)))
	return p.lines(title, strings.Join(p.answerTable(answers), "\n"))
}

// A SampleStyle says how to print a sampled world.
type SampleStyle struct {
	WithFacts       bool // print the choices too
	WithProbability bool // print the probability of the choices
	AsEvidence      bool // print evidence/1 facts, for false queries too
	OneLine         bool
	StripTag        bool // print the first argument of each query in its place
}

// shows reports whether a query is printed. ProbLog hides those named hidden_*.
func (p Printer) shows(f problog.Finding, style SampleStyle) bool {
	if strings.HasPrefix(p.Program.Format(f.Term), "hidden_") {
		return false
	}
	return f.Holds || style.AsEvidence && len(syntax.Variables(f.Term)) == 0
}

// Sample prints the queries that hold in a world. The worlds are numbered from
// 0, and a rule stands between two of them unless each has one line.
func (p Printer) Sample(number int, w *problog.World, style SampleStyle) error {
	var lines []string
	seen := map[string]bool{}
	add := func(f problog.Finding) {
		text := p.finding(f)
		switch {
		case seen[text], f.Value != nil && style.AsEvidence:
		case f.Value != nil:
			lines = append(lines, text+" = "+p.Program.Format(f.Value)+".")
		case style.AsEvidence:
			lines = append(lines, "evidence("+text+").")
		default:
			lines = append(lines, text+".")
		}
		seen[text] = true
	}
	for _, f := range w.Queries {
		if !p.shows(f, style) {
			continue
		}
		if tagged, ok := f.Term.(*syntax.Compound); ok && style.StripTag {
			f.Term = tagged.Args[0]
		}
		add(f)
	}
	if style.WithFacts {
		for _, f := range w.Choices {
			add(f)
		}
	}
	if style.WithProbability {
		lines = append(lines, "% Probability: "+probabilityText(w.LogProbability, 8))
	}
	switch {
	case style.OneLine:
		return p.lines(strings.Join(lines, " "))
	case number > 0:
		return p.lines("----------------", strings.Join(lines, "\n"))
	}
	return p.lines(lines...)
}

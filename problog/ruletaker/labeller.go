package ruletaker

import (
	"cmp"
	"context"
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A Labeller answers questions from their text. It keeps the solution of the
// last context, so rows that share one should come together. The zero value is
// ready for use, by one goroutine at a time.
type Labeller struct {
	english.Reader // its adverbs and its world; set them before the first use
	Limits         proof.Limits

	last      dataset.Row
	reading   *english.Reading
	theory    *theory.Theory     // the reading, in its world
	denials   [2]*proof.Solution // for chanceOfDenial, nil until it needs them
	doubted   *proof.Solution    // for checkDoubts, likewise
	solution  *proof.Solution
	err       error // why last has no theory, or no solution
	published *bool // nil until it is asked for
}

// Label returns the row with every label, and its steps, made exact. An error
// concerns this row alone, unless it is that of ctx. [Labeller.Source] says
// whether the result corrects the row's own labels.
//
// Only the context and the question are read, except that a RuleBERT record is
// read from its symbolic fields.
func (l *Labeller) Label(ctx context.Context, row dataset.Row) (dataset.Row, error) {
	s, q, err := l.Solve(ctx, row)
	if err == nil {
		err = label(&row, s, q)
	}
	return row, err
}

// Answer is [Labeller.Label] without the steps, whose number grows with the theory.
func (l *Labeller) Answer(ctx context.Context, row dataset.Row) (dataset.Row, error) {
	s, q, err := l.Solve(ctx, row)
	if err == nil {
		err = answer(&row, s, q)
	}
	return row, err
}

// Explain returns the proof of the row's question, as a tree.
func (l *Labeller) Explain(ctx context.Context, row dataset.Row) (string, error) {
	s, q, err := l.Solve(ctx, row)
	if err == nil {
		_, err = s.Answer(q.Literal)
	}
	if err != nil {
		return "", err
	}
	return s.Proof(q.Literal), nil
}

// Solve returns a row's question, and the solution that answers its literal.
// That solution's theory has the evidence and the definitions of the question.
func (l *Labeller) Solve(ctx context.Context, row dataset.Row) (s *proof.Solution, q theory.Question, err error) {
	if q, err = l.question(&row); err != nil {
		return nil, q, err
	}
	if s, err = l.solveFor(ctx, q); err == nil {
		err = cmp.Or(l.checkDoubts(ctx, s, q), l.checkDenials(ctx, s, q))
	}
	return s, q, err
}

// question reads a row's theory and returns its question, both in the labeller's world.
func (l *Labeller) question(row *dataset.Row) (q theory.Question, err error) {
	if l.read(row); l.reading == nil {
		return q, l.err
	}
	if row.Hypothesis != "" {
		q.Literal, err = english.ParseAtom(row.Hypothesis)
	} else {
		q, err = l.reading.Question(row.Question)
	}
	if l.OpenWorld {
		q = q.InOpenWorld()
	}
	return q, err
}

// solveFor solves the last theory, with what a question adds to it.
func (l *Labeller) solveFor(ctx context.Context, q theory.Question) (*proof.Solution, error) {
	if !q.IsSimple() {
		return proof.Solve(ctx, l.theory.With(q), l.Limits)
	}
	if l.solution == nil && l.err == nil {
		s, err := proof.Solve(ctx, l.theory, l.Limits)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		l.solution, l.err = s, err
	}
	return l.solution, l.err
}

// read makes the row's theory the last one.
func (l *Labeller) read(row *dataset.Row) {
	if sameTheory(row, &l.last) && (l.reading != nil || l.err != nil) {
		return
	}
	*l = Labeller{Reader: l.Reader, Limits: l.Limits, last: *row}
	if l.reading, l.err = theoryOf(l.Reader, row, english.Unstated); l.err != nil {
		return
	}
	if l.theory = &l.reading.Theory; l.OpenWorld {
		l.theory = l.theory.InOpenWorld()
	}
}

func sameTheory(a, b *dataset.Row) bool {
	sameSymbols := slices.Equal(a.Atoms, b.Atoms) && slices.Equal(a.Rules, b.Rules) && slices.Equal(a.Support, b.Support)
	return a.Context == b.Context && a.Facts == b.Facts && sameSymbols
}

// answer fills in the labels of a row that asks q, short of its steps.
func answer(row *dataset.Row, s *proof.Solution, q theory.Question) error {
	a, err := s.Answer(q.Literal)
	if err != nil {
		return err
	}
	row.Proba, row.Label = a.Probability, a.Probability > 0.5
	row.Derivable, row.Depth, row.Complex = a.Derivable, a.Depth, a.Complex
	row.Steps, row.Missing = nil, dataset.Steps
	return nil
}

// label also fills in the steps. A question with evidence has none, since a
// step states the probability that its fact has when it is asked alone.
func label(row *dataset.Row, s *proof.Solution, q theory.Question) error {
	if err := answer(row, s, q); err != nil {
		return err
	}
	if row.Missing = 0; len(q.Given) == 0 {
		row.Steps = s.Steps(q.Fact)
	}
	return nil
}

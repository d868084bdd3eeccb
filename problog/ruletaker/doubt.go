package ruletaker

import (
	"context"
	"math"
	"slices"

	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// checkDoubts refuses a question whose answer in s would change if the doubtful rules of the reading held.
func (l *Labeller) checkDoubts(ctx context.Context, s *proof.Solution, q theory.Question) (err error) {
	doubts := l.reading.Doubts
	if len(doubts) == 0 {
		return nil
	}
	all := l.doubted
	if all == nil || !q.IsSimple() {
		if all, err = l.solveAssuming(ctx, doubts, q); err != nil {
			return err
		}
	}
	if q.IsSimple() {
		l.doubted = all
	}
	if l.agree(s, all, q.Literal) {
		return nil
	}
	last := len(doubts) - 1
	for i := range last { // to name the first that matters
		some, err := l.solveAssuming(ctx, doubts[:i+1], q)
		if err != nil {
			return err
		}
		if !l.agree(s, some, q.Literal) {
			return doubts[i].Err
		}
	}
	return doubts[last].Err
}

func (l *Labeller) solveAssuming(ctx context.Context, doubts []english.Doubt, q theory.Question) (*proof.Solution, error) {
	t := &theory.Theory{Sentences: slices.Clone(l.theory.Sentences), Evidence: l.theory.Evidence}
	for _, d := range doubts {
		t.Sentences = append(t.Sentences, d.Rule) // which has no negation, and so is the same in either world
	}
	return proof.Solve(ctx, t.With(q), l.Limits)
}

// agree reports whether two solutions say the same of a literal, and in an open world of its denial too.
func (l *Labeller) agree(a, b *proof.Solution, asked theory.Literal) bool {
	same := func(asked theory.Literal) bool {
		first, err1 := a.Answer(asked)
		second, err2 := b.Answer(asked)
		return (err1 == nil) == (err2 == nil) && math.Abs(first.Probability-second.Probability) < 1e-9
	}
	opposite := asked
	opposite.Denied = !asked.Denied
	return same(asked) && (!l.OpenWorld || same(opposite))
}

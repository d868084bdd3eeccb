package ruletaker

import (
	"context"
	"fmt"
	"slices"

	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// checkDenials refuses a question whose answer would ignore a denial. In a closed
// world a denial derives nothing and prevents nothing. The data sets in the templates
// are labelled so, but someone who writes "Penguins do not fly" means it to count.
func (l *Labeller) checkDenials(ctx context.Context, s *proof.Solution, q theory.Question) error {
	isDenial := func(s theory.Sentence) bool { return s.Conclusion.Negated }
	if l.reading.InTemplates || !slices.ContainsFunc(l.theory.Sentences, isDenial) {
		return nil
	}
	if d := s.Denial(q.Fact); d != nil && d.Hedged && d.Probability < 1 && !s.Derives(q.Fact) && !l.negatesInPremise(q.Fact) {
		return fmt.Errorf(`%w %q: a denial derives nothing, so its probability would be lost; state that of the fact itself, without "not"`, english.ErrUnreadable, d.Text)
	}
	for f := range s.Under(q.Fact) {
		if !s.Derives(f) || s.Denial(f) == nil {
			continue
		}
		if clashes, err := l.clashesAt(ctx, f); err != nil {
			return err
		} else if clashes {
			return fmt.Errorf(`the theory %w: %q, against %q; write the exception into the rule, as in "Birds fly unless they are penguins"`, proof.ErrClash, f, s.Denial(f).Text)
		}
	}
	return nil
}

// negatesInPremise reports whether a rule relies on the fact not being derived, which shows that the closed world is meant.
func (l *Labeller) negatesInPremise(f theory.Fact) bool {
	return slices.ContainsFunc(l.theory.Sentences, func(s theory.Sentence) bool {
		return slices.ContainsFunc(s.Premises, func(p theory.Literal) bool {
			_, ok := theory.Binding{}.Match(p.Fact, f)
			return ok && p.Negated
		})
	})
}

// clashesAt reports whether some possible world both derives a fact and denies it.
func (l *Labeller) clashesAt(ctx context.Context, f theory.Fact) (_ bool, err error) {
	if l.clashes == nil {
		t := &theory.Theory{Sentences: slices.Clone(l.theory.Sentences)}
		for i := range t.Sentences {
			if s := &t.Sentences[i]; s.Conclusion.Negated {
				s.Premises, s.Conclusion = append(slices.Clip(s.Premises), s.Conclusion.Not()), s.Conclusion.InOpenWorld()
			}
		}
		if l.clashes, err = proof.Solve(ctx, t, l.Limits); err != nil {
			return false, err
		}
	}
	f.Denied = true
	a, err := l.clashes.Answer(theory.Literal{Fact: f})
	return a.Probability > 0, err
}

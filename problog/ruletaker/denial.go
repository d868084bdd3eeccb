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
	if d := s.Denial(q.Fact); d != nil && !s.Derives(q.Fact) && !l.negatesInPremise(q.Fact) {
		if p, err := l.chanceOfDenial(ctx, q.Fact, false); err != nil {
			return err
		} else if 0 < p && p < 1 {
			return fmt.Errorf(`%w %q: a denial derives nothing, so its probability would be lost; say when the fact does hold, as in "The car starts unless the battery is flat"`,
				english.ErrUnreadable, d.Text)
		}
	}
	for f := range s.Under(q.Fact) {
		if !s.Derives(f) || s.Denial(f) == nil {
			continue
		}
		if p, err := l.chanceOfDenial(ctx, f, true); err != nil {
			return err
		} else if p > 0 {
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

// chanceOfDenial returns the probability that a denial of a fact applies, and perhaps that the fact holds as well.
func (l *Labeller) chanceOfDenial(ctx context.Context, f theory.Fact, withFact bool) (_ float64, err error) {
	cached := &l.denials[count(withFact)]
	if *cached == nil {
		t := &theory.Theory{Sentences: slices.Clone(l.theory.Sentences)}
		for i := range t.Sentences {
			s := &t.Sentences[i]
			if s.Conclusion.Negated && withFact {
				s.Premises = append(slices.Clip(s.Premises), s.Conclusion.Not())
			}
			s.Conclusion = s.Conclusion.InOpenWorld()
		}
		if *cached, err = proof.Solve(ctx, t, l.Limits); err != nil {
			return 0, err
		}
	}
	f.Denied = true
	a, err := (*cached).Answer(theory.Literal{Fact: f})
	return a.Probability, err
}

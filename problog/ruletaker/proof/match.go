package proof

import (
	"errors"
	"fmt"

	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// ErrClash is wrapped by the error for a theory that contradicts itself.
var ErrClash = errors.New("derives a fact that it denies")

// Satisfy extends b so that all the premises can hold, and reports whether it
// could. It tries the subjects in turn, from the one at offset.
func (s *Solution) Satisfy(premises []theory.Literal, b theory.Binding, offset int) (theory.Binding, bool) {
	if len(premises) == 0 {
		return b, true
	}
	const stepsPerTry = 10
	if s.stepsLeft -= stepsPerTry; s.stepsLeft < 0 {
		return nil, false
	}
	l := b.Apply(premises[0])
	for name := range l.Arguments {
		if !theory.IsVariable(*name) {
			continue
		}
		for i := 0; i < len(s.Subjects) && s.stepsLeft >= 0; i++ {
			if b, ok := s.Satisfy(premises, b.With(*name, s.Subjects[(offset+i)%len(s.Subjects)]), offset); ok {
				return b, true
			}
		}
		return nil, false
	}
	if !s.CanHold(l) {
		return nil, false
	}
	return s.Satisfy(premises[1:], b, offset)
}

// CheckSound reports a fact that is undefined in some world, or that is derived and also denied.
func (s *Solution) CheckSound() error {
	for i := range s.nodes {
		if _, err := s.answer(i, false); err != nil {
			return err
		}
	}
	for i := range s.Theory.Sentences {
		denial := &s.Theory.Sentences[i]
		if !denial.Conclusion.Negated {
			continue
		}
		for f := range s.Facts {
			if b, ok := make(theory.Binding, 0, 4).Match(denial.Conclusion.Fact, f); ok {
				if _, ok := s.Satisfy(denial.Premises, b, 0); ok {
					return fmt.Errorf("%w: %q", ErrClash, f)
				}
			}
		}
	}
	if s.stepsLeft < 0 {
		return errSteps
	}
	return nil
}

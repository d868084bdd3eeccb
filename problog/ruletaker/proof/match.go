package proof

import (
	"errors"
	"fmt"
	"iter"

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
		if d := &s.Theory.Sentences[i]; d.Conclusion.Negated {
			for f := range s.Facts {
				if s.denies(d, f) {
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

// Denial returns a sentence that denies a fact, and whose premises can each hold, or nil.
func (s *Solution) Denial(f theory.Fact) *theory.Sentence {
	if s.denials == nil {
		s.denials = map[theory.Predicate][]*theory.Sentence{}
		for i := range s.Theory.Sentences {
			if d := &s.Theory.Sentences[i]; d.Conclusion.Negated {
				s.denials[kindOf(d.Conclusion.Fact)] = append(s.denials[kindOf(d.Conclusion.Fact)], d)
			}
		}
	}
	for _, d := range s.denials[kindOf(f)] {
		if s.denies(d, f) {
			return d
		}
	}
	return nil
}

func (s *Solution) denies(denial *theory.Sentence, f theory.Fact) bool {
	b, ok := make(theory.Binding, 0, 4).Match(denial.Conclusion.Fact, f)
	if ok {
		_, ok = s.Satisfy(denial.Premises, b, 0)
	}
	return ok
}

// kindOf returns the predicate of a fact without its arguments.
func kindOf(f theory.Fact) theory.Predicate {
	for name := range f.Arguments {
		*name = ""
	}
	return f.Predicate
}

// Under yields a fact and all those that its derivations mention, each once.
func (s *Solution) Under(f theory.Fact) iter.Seq[theory.Fact] {
	return func(yield func(theory.Fact) bool) {
		first := s.facts.find(f)
		if !yield(f) || first < 0 {
			return
		}
		seen := map[int]bool{first: true}
		for stack := []int{first}; len(stack) > 0; {
			n := &s.nodes[stack[len(stack)-1]]
			stack = stack[:len(stack)-1]
			for p := range n.premises {
				if seen[p] {
					continue
				}
				if seen[p], stack = true, append(stack, p); !yield(s.facts.items[p]) {
					return
				}
			}
		}
	}
}

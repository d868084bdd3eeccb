package proof

import (
	"fmt"

	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A Derivation is a ground instance of a sentence.
type Derivation struct {
	Sentence *theory.Sentence
	Premises []theory.Literal // in the order of the sentence; none for a stated fact

	// Choice is empty if the instance is a coin of its own. Instances that have
	// the same Choice are its outcomes, of which at most one fires.
	Choice string
}

// Derivations returns the ways to derive a fact, one of the shallowest first.
// None needs its own conclusion, or a premise that can never hold.
func (s *Solution) Derivations(f theory.Fact) (list []Derivation) {
	n := s.lookup(f)
	if n == nil {
		return nil
	}
	for _, d := range n.derivations {
		ground := Derivation{Sentence: &s.Theory.Sentences[d.sentence]}
		for _, p := range d.premises {
			ground.Premises = append(ground.Premises, theory.Literal{Fact: s.facts.items[p.node], Negated: p.negated})
		}
		if d.choice != 0 {
			ground.Choice = fmt.Sprint(d.choice, " ", f.Subject, d.premises)
		}
		list = append(list, ground)
	}
	return list
}

// Blocked returns the rules that conclude an underivable fact, each with those
// premises that cannot hold. It has none if only their combination fails.
func (s *Solution) Blocked(f theory.Fact) (list []Derivation) {
	for i := range s.Theory.Sentences {
		rule := &s.Theory.Sentences[i]
		b, ok := theory.Binding{}.Match(rule.Conclusion.Fact, f)
		if !ok || rule.Conclusion.Negated {
			continue
		}
		blocked := Derivation{Sentence: rule}
		for _, l := range rule.Premises {
			if l = b.Apply(l); l.IsGround() && !s.CanHold(l) {
				blocked.Premises = append(blocked.Premises, l)
			}
		}
		list = append(list, blocked)
	}
	return list
}

// Depth returns that of a fact's shallowest proof, or -1 if it has none.
func (s *Solution) Depth(f theory.Fact) int {
	if n := s.lookup(f); n != nil {
		return n.depth
	}
	return underivable
}

// Derives reports whether a fact has a proof, whatever its probability.
func (s *Solution) Derives(f theory.Fact) bool { return s.Depth(f) != underivable }

// CanHold reports whether a ground premise holds for some fall of the coins.
func (s *Solution) CanHold(l theory.Literal) bool {
	if l.Verb == theory.Same {
		return (l.Subject == l.Object) != l.Negated
	}
	n := s.lookup(l.Fact)
	if l.Negated {
		return n == nil || !n.certain
	}
	return n != nil && n.derivable()
}

// GroundRules counts the derivations that have premises.
func (s *Solution) GroundRules() (count int) {
	for i := range s.nodes {
		for _, d := range s.nodes[i].derivations {
			if len(d.premises) > 0 {
				count++
			}
		}
	}
	return count
}

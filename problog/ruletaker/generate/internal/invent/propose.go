package invent

import (
	"math/bits"
	"slices"
)

// propose makes up a rule with the given fact among its premises. A live rule
// is likely to fire: its other premise holds too.
func (v *Inventor) propose(first Literal, live bool) Rule {
	subject, ground := first.Subject, v.chance(groundRules)
	r := Rule{size: 1, Conclusion: Literal{Subject: subject, Predicate: v.predicate()}}
	r.premises[0] = first
	r.premises[0].Negated = !live && v.negate(3*negatedFirst) // only a third of rules are not live
	if v.chance(twoPremises) {
		second := Literal{Subject: v.other(first, namedPremise), Predicate: v.predicate()}
		if v.negate(negatedSecond) {
			second.Negated = true
		} else if live {
			second = v.pick(&v.known, second.Subject)
		}
		r.premises[1], r.size = second, 2
	}
	r.Conclusion.Subject = v.other(r.premises[r.size-1], namedConclusion)
	if r.Conclusion.Subject == r.premises[r.size-1].Subject {
		r.Conclusion.Subject = subject
	}
	if !ground {
		for _, l := range [...]*Literal{&r.premises[0], &r.premises[r.size-1], &r.Conclusion} {
			if l.Subject == subject {
				l.Subject = Variable
			}
		}
	}
	v.order(&r)
	return r
}

// order shuffles two premises, except that a negated one goes last, as it does
// in RuleTaker, and so does a named one beside a variable.
func (v *Inventor) order(r *Rule) {
	if r.size < 2 {
		return
	}
	a, b := r.premises[0], r.premises[1]
	swap := a.Negated
	if a.Negated == b.Negated {
		swap = (a.Subject == Variable) == (b.Subject == Variable) && v.chance(0.5)
	}
	if swap {
		slices.Reverse(r.Premises())
	}
}

// other returns the subject of the literal that follows l. With the given
// chance, in a theory with relations, it is not l's own: mostly it is l's
// object, as in "If something sees the cat then the cat is red".
func (v *Inventor) other(l Literal, chance float64) int8 {
	if v.shape.Verbs == 0 || !v.chance(chance*4/3) { // one draw in four gives l's own subject after all
		return l.Subject
	}
	if _, object, ok := v.shape.Relation(l.Predicate); ok && v.chance(0.8) {
		return int8(object)
	}
	return int8(v.rng.IntN(v.shape.Subjects))
}

// pick returns a random one of the facts about a subject, or about anyone if it is Variable.
func (v *Inventor) pick(from *facts, subject int8) Literal {
	mask, count := Literal{Subject: subject}.subjects(), 0
	sets := from[:v.shape.predicates()]
	for _, set := range sets {
		count += bits.OnesCount8(set & mask)
	}
	n := v.rng.IntN(count) // every subject has a stated fact, and every depth a fact
	for p, set := range sets {
		for set &= mask; set != 0; set &= set - 1 {
			if n--; n < 0 {
				return Literal{Subject: int8(bits.TrailingZeros8(set)), Predicate: int8(p)}
			}
		}
	}
	return Literal{}
}

func (v *Inventor) anyFact() Literal {
	return Literal{Subject: int8(v.rng.IntN(v.shape.Subjects)), Predicate: v.predicate()}
}

func (v *Inventor) predicate() int8 {
	if v.shape.Verbs == 0 || v.shape.Attributes > 0 && v.chance(attributeShare) {
		return int8(v.rng.IntN(v.shape.Attributes))
	}
	return int8(v.shape.Attributes + v.rng.IntN(v.shape.Verbs*v.shape.Subjects))
}

func (v *Inventor) chance(p float64) bool { return v.rng.Float64() < p }

func (v *Inventor) negate(p float64) bool { return v.shape.Negation && v.chance(p) }

package invent

import (
	"math/rand/v2"
	"slices"
)

// The chances of proposing each kind of sentence. Those that survive come close
// to the shares in RuleTaker's depth-5 theories.
const (
	groundRules      = 0.14
	twoPremises      = 0.55
	namedPremise     = 0.4  // of second premises, in quantified rules with relations
	namedConclusion  = 0.38 // of quantified rules with relations
	attributeShare   = 0.32 // of literals, in theories with relations
	negatedFirst     = 0.09 // of first premises, in theories with negation
	negatedSecond    = 0.3  // of second premises, likewise
	negatedRules     = 0.1  // rules whose conclusion is negated, likewise
	deniedFacts      = 0.08 // likewise
	liveDistractors  = 0.5  // rules off the chain that are built on true premises
	earlyDistractors = 0.15 // rules that come before the chain is whole, and may join it
)

// Tries before giving up on one sentence, and on the whole theory.
const (
	sentenceTries = 24
	theoryTries   = 200
)

// An Inventor invents theories, and reuses its memory for the next one.
type Inventor struct {
	rng    *rand.Rand
	shape  Shape
	theory Theory
	stated facts
	barred facts // what a denial mentions must be neither stated nor derived
	closure
}

// Invent returns a theory of the shape, which is valid until the next call.
// Its deepest fact has the shape's depth, every subject is in some fact, and
// no predicate depends on its own negation. It returns nil if the shape has
// too few predicates for its depth.
func (v *Inventor) Invent(rng *rand.Rand, shape Shape) *Theory {
	v.rng, v.shape = rng, shape
	for range theoryTries {
		v.theory = Theory{v.theory.Facts[:0], v.theory.Rules[:0]}
		v.stated, v.barred, v.closure = facts{}, facts{}, closure{}
		if v.start() && v.deepen() && v.fill() {
			return &v.theory
		}
	}
	return nil
}

// start lays down the negated conclusions, which the rest must then avoid, and
// a first fact for each subject.
func (v *Inventor) start() bool {
	for range v.shape.Rules - v.shape.Depth {
		if !v.negate(negatedRules * float64(v.shape.Rules) / float64(v.shape.Rules-v.shape.Depth)) {
			continue
		}
		r := v.propose(v.anyFact(), false)
		r.Conclusion.Negated = true
		if v.isNew(&r) {
			v.theory.Rules = append(v.theory.Rules, r)
			v.barred.add(r.Conclusion)
		}
	}
	for subject := range int8(v.shape.Subjects) {
		if !retry(func() bool { return v.addFact(Literal{Subject: subject, Predicate: v.predicate()}) }) {
			return false
		}
	}
	for range v.rng.IntN(v.shape.Facts/3 + 1) {
		v.addFact(v.anyFact())
	}
	return true
}

// deepen adds rules that start from the deepest facts until the theory is deep enough.
func (v *Inventor) deepen() bool {
	for v.depth < v.shape.Depth {
		spare := v.shape.Rules - len(v.theory.Rules) - (v.shape.Depth - v.depth)
		if len(v.theory.Rules) >= v.shape.Rules {
			return false
		}
		if spare > 0 && v.chance(earlyDistractors) {
			v.addRule(v.propose(v.anyFact(), false), v.depth)
			continue
		}
		deepest := v.known
		for p := range v.shape.predicates() {
			deepest[p] &^= v.shallow[p]
		}
		if !retry(func() bool { return v.addRule(v.propose(v.pick(&deepest, Variable), true), v.depth+1) }) {
			return false
		}
	}
	return true
}

// fill adds the rest of the rules and facts, and last the denied facts.
func (v *Inventor) fill() bool {
	for len(v.theory.Rules) < v.shape.Rules {
		if !retry(func() bool {
			if v.chance(liveDistractors) {
				return v.addRule(v.propose(v.pick(&v.known, Variable), true), v.depth)
			}
			return v.addRule(v.propose(v.anyFact(), false), v.depth)
		}) {
			return false
		}
	}
	denials := 0
	for range v.shape.Facts - len(v.theory.Facts) {
		if v.negate(2 * deniedFacts) { // about half of the facts are already there
			denials++
		} else {
			retry(func() bool { return v.addFact(v.anyFact()) })
		}
	}
	for range denials {
		retry(func() bool { return v.addDenial(v.anyFact()) })
	}
	return true
}

func retry(try func() bool) bool {
	for range sentenceTries {
		if try() {
			return true
		}
	}
	return false
}

// addFact states a fact, unless that would make the theory shallower.
func (v *Inventor) addFact(l Literal) bool {
	if v.stated.meets(l) || v.barred.meets(l) || v.isReflexive(l) {
		return false
	}
	v.stated.add(l)
	if !v.settle(v.depth) {
		v.stated[l.Predicate] &^= l.subjects()
		return false
	}
	v.theory.Facts = append(v.theory.Facts, l)
	return true
}

func (v *Inventor) addDenial(l Literal) bool {
	if v.known.meets(l) || v.barred.meets(l) || v.isReflexive(l) {
		return false
	}
	v.barred.add(l)
	l.Negated = true
	v.theory.Facts = append(v.theory.Facts, l)
	return true
}

// addRule adds a rule if the theory is then at least minDepth deep.
func (v *Inventor) addRule(r Rule, minDepth int) bool {
	fired := r.fire(&v.known, &v.stated, &v.shape)
	if minDepth > v.depth && fired&^v.known[r.Conclusion.Predicate] == 0 || !v.isNew(&r) {
		return false // only a new fact can be deeper
	}
	rules := v.theory.Rules
	v.theory.Rules = append(v.theory.Rules, r)
	if v.shape.Negation && !stratified(v.theory.Rules) || fired != 0 && !v.settle(minDepth) {
		v.theory.Rules = v.theory.Rules[:len(rules)]
		return false
	}
	return true
}

// settle brings the closure up to date, unless the theory's last change spoils it.
func (v *Inventor) settle(minDepth int) bool {
	var c closure
	if !c.reach(v.theory.Rules, &v.stated, &v.barred, &v.shape) || c.depth < minDepth {
		return false
	}
	v.closure = c
	return true
}

// isNew reports whether a rule says something, and something that no other says.
func (v *Inventor) isNew(r *Rule) bool {
	same := func(a, b Literal) bool { return a.Subject == b.Subject && a.Predicate == b.Predicate }
	first, last := r.premises[0], r.premises[r.size-1]
	if same(first, r.Conclusion) || same(last, r.Conclusion) || r.size == 2 && same(first, last) {
		return false
	}
	swapped := *r
	slices.Reverse(swapped.Premises())
	return !slices.Contains(v.theory.Rules, *r) && !slices.Contains(v.theory.Rules, swapped)
}

// isReflexive reports whether a fact is like "The cat chases the cat", which
// RuleTaker's rules derive but its facts never state.
func (v *Inventor) isReflexive(l Literal) bool {
	_, object, ok := v.shape.Relation(l.Predicate)
	return ok && object == int(l.Subject)
}

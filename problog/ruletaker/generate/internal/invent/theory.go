// Package invent makes up theories of a given depth, in numbers: it knows
// nothing of words or probabilities.
//
// Rejecting random theories until one is deep enough wastes thousands for each
// that it keeps. Here a chain of rules is grown to the depth, and facts and
// rules are then added at random so long as they leave the depth as it is.
package invent

// The limits of a theory.
const (
	MaxSubjects   = 4  // as in RuleTaker
	MaxPredicates = 64 // a set of predicates is a uint64
)

// Variable is the subject of a literal that speaks of "something".
const Variable = -1

// A Literal says or denies a predicate of a subject, or of the Variable.
type Literal struct {
	Subject, Predicate int8
	Negated            bool
}

// A Rule has one premise or two.
type Rule struct {
	premises   [2]Literal
	size       int8
	Conclusion Literal
}

// Premises returns the rule's premises.
func (r *Rule) Premises() []Literal { return r.premises[:r.size] }

// A Theory is stated facts, some of them denials, and rules.
type Theory struct {
	Facts []Literal
	Rules []Rule
}

// A Shape is what kind of theory to invent. Predicates are numbered with the
// attributes first; then comes each verb with each subject as its object.
type Shape struct {
	Subjects          int
	Attributes, Verbs int
	Facts, Rules      int // how many to aim for
	Depth             int // of the deepest fact
	Negation          bool
}

func (s *Shape) predicates() int { return s.Attributes + s.Verbs*s.Subjects }

// Relation returns the verb and the object of a predicate, unless it is an attribute.
func (s *Shape) Relation(predicate int8) (verb, object int, ok bool) {
	i := int(predicate) - s.Attributes
	return i / s.Subjects, i % s.Subjects, i >= 0
}

// facts holds, for each predicate, the set of subjects of which it is true.
type facts [MaxPredicates]uint8

const everyone = 1<<MaxSubjects - 1

// subjects returns the set of subjects that a literal speaks of.
func (l Literal) subjects() uint8 {
	if l.Subject == Variable {
		return everyone
	}
	return 1 << l.Subject
}

func (f *facts) meets(l Literal) bool { return f[l.Predicate]&l.subjects() != 0 }

func (f *facts) add(l Literal) { f[l.Predicate] |= l.subjects() }

// fire returns the subjects of which the rule concludes its predicate. A
// negated premise can hold in some world unless its fact is stated.
func (r *Rule) fire(known, stated *facts, shape *Shape) uint8 {
	matches := uint8(1)<<shape.Subjects - 1
	for _, l := range r.Premises() {
		holds := known[l.Predicate]
		if l.Negated {
			holds = ^stated[l.Predicate]
		}
		if l.Subject == Variable {
			matches &= holds
		} else if holds&l.subjects() == 0 {
			return 0
		}
	}
	if r.Conclusion.Subject != Variable && matches != 0 {
		return r.Conclusion.subjects()
	}
	return matches
}

// A closure is what the rules can reach from the stated facts.
type closure struct {
	known   facts
	shallow facts // those short of the greatest depth
	depth   int
}

// reach computes the closure, a depth at a time. It reports false as soon as
// it passes the shape's depth or meets a barred fact.
func (c *closure) reach(rules []Rule, stated, barred *facts, shape *Shape) bool {
	*c = closure{known: *stated}
	for {
		next, grew := c.known, false
		for i := range rules {
			r := &rules[i]
			if r.Conclusion.Negated {
				continue
			}
			p := r.Conclusion.Predicate
			if fresh := r.fire(&c.known, stated, shape) &^ next[p]; fresh != 0 {
				if fresh&barred[p] != 0 {
					return false
				}
				next[p] |= fresh
				grew = true
			}
		}
		if !grew {
			return true
		}
		if c.depth == shape.Depth {
			return false
		}
		c.shallow, c.known = c.known, next
		c.depth++
	}
}

// stratified reports whether no predicate depends on its own negation.
func stratified(rules []Rule) bool {
	for i := range rules {
		r := &rules[i]
		for _, l := range r.Premises() {
			if l.Negated && !r.Conclusion.Negated && needs(rules, l.Predicate)>>r.Conclusion.Predicate&1 != 0 {
				return false
			}
		}
	}
	return true
}

// needs returns the set of predicates on which one depends, itself included.
func needs(rules []Rule, predicate int8) uint64 {
	set, before := uint64(1)<<predicate, uint64(0)
	for set != before {
		before = set
		for i := range rules {
			if r := &rules[i]; !r.Conclusion.Negated && set>>r.Conclusion.Predicate&1 != 0 {
				for _, l := range r.Premises() {
					set |= 1 << l.Predicate
				}
			}
		}
	}
	return set
}

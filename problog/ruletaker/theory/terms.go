package theory

import (
	"slices"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog"
	"github.com/logictool/logictool/problog/ruletaker/internal/index"
)

// A theory is a ProbLog program over a few predicates. Its words are their
// arguments, so that none can be taken for a built-in.
const (
	attributeName = "attr"    // attr(Subject, Attribute)
	relationName  = "rel"     // rel(Subject, Verb), and with an object and a target
	phraseName    = "holds"   // holds(Phrase), and with up to three arguments
	deniedName    = "denied"  // denied(Fact), in an open world
	subjectName   = "subject" // subject(Name), for a variable that no positive premise binds
)

// A Clause is a sentence as ProbLog's terms.
type Clause struct {
	Sentence int // the first that it states, or -1 if it only lists a subject

	// Heads has a conclusion for each sentence of a choice, and otherwise one.
	Heads []syntax.Term

	// Body has the positive premises, then any goals that list subjects or
	// compare them, then the negated premises.
	Body []syntax.Term
}

// Clauses yields the theory as clauses. A sentence that only denies has none.
func (t *Theory) Clauses(yield func(Clause) bool) {
	m := newTermMaker(2 * len(t.Sentences))
	goals := make([]syntax.Term, 0, 3*len(t.Sentences))
	for i := 0; i < len(t.Sentences); i++ {
		s := &t.Sentences[i]
		if s.Conclusion.Negated {
			continue
		}
		first, start := i, len(goals)
		goals = append(goals, m.literal(s.Conclusion))
		for s.Choice != 0 && i+1 < len(t.Sentences) && t.Sentences[i+1].Choice == s.Choice {
			i++
			goals = append(goals, m.literal(t.Sentences[i].Conclusion))
		}
		body := len(goals)
		goals = m.appendBody(goals, s)
		if !yield(Clause{first, goals[start:body:body], slices.Clip(goals[body:])}) {
			return
		}
	}
	if !m.ranges {
		return
	}
	for _, name := range t.Subjects() {
		if !yield(Clause{-1, []syntax.Term{m.compound(subjectName, name)}, nil}) {
			return
		}
	}
}

func (m *termMaker) appendBody(goals []syntax.Term, s *Sentence) []syntax.Term {
	bound := make([]string, 0, 8)
	for _, l := range s.Premises {
		if !l.Negated && l.Verb != Same {
			goals, bound = append(goals, m.literal(l)), append(bound, l.Subject, l.Object, l.Target)
		}
	}
	for l := range s.Literals {
		for name := range l.Arguments {
			if IsVariable(*name) && !slices.Contains(bound, *name) {
				goals, bound, m.ranges = append(goals, m.compound(subjectName, *name)), append(bound, *name), true
			}
		}
	}
	for _, l := range s.Premises {
		if l.Negated || l.Verb == Same {
			goals = append(goals, m.literal(l))
		}
	}
	return goals
}

// Patterns returns a goal for each kind of fact, whose instances are all that the theory can derive.
func (t *Theory) Patterns() []syntax.Term {
	patterns := basicPatterns
	var seen index.Index[Fact]
	for l := range t.Literals {
		if l.isBasic() {
			continue
		}
		general := l.Fact
		general.Verb = "?V"
		if l.IsAttribute() {
			general.Verb, general.Object = Is, "?A"
		}
		names := []string{"?S", "?O", "?T"}
		for name := range general.Arguments {
			*name, names = names[0], names[1:]
		}
		if seen.Find(general) < 0 {
			seen.Add(general)
			patterns = append(slices.Clip(patterns), Literal{Fact: general}.Term())
		}
	}
	return patterns
}

var basicPatterns = []syntax.Term{
	syntax.NewCompound(attributeName, syntax.Var("S"), syntax.Var("A")),
	syntax.NewCompound(relationName, syntax.Var("S"), syntax.Var("V"), syntax.Var("O")),
}

// isBasic reports whether a fact needs no pattern beyond the basic ones.
func (f *Fact) isBasic() bool { return f.Object != "" && f.Target == "" && !f.Phrase && !f.Denied }

// Term returns the literal as a goal.
func (l Literal) Term() syntax.Term { return newTermMaker(2).literal(l) }

// A termMaker makes terms out of a few allocations.
type termMaker struct {
	words     index.Index[string]
	terms     []syntax.Term // for each of words
	compounds []syntax.Compound
	args      []syntax.Term
	ranges    bool // some variable ranges over all subjects
}

func newTermMaker(terms int) *termMaker {
	return &termMaker{
		terms:     make([]syntax.Term, 0, 16),
		compounds: make([]syntax.Compound, 0, terms),
		args:      make([]syntax.Term, 0, terms*5/2),
	}
}

func (m *termMaker) literal(l Literal) (t syntax.Term) {
	switch {
	case l.Verb == Same && l.Negated:
		return m.compound(`\=`, l.Subject, l.Object)
	case l.Verb == Same:
		return m.compound("=", l.Subject, l.Object)
	case l.Phrase:
		t = m.compound(phraseName, l.Verb, l.Subject, l.Object, l.Target)
	case l.IsAttribute():
		t = m.compound(attributeName, l.Subject, l.Object)
	default:
		t = m.compound(relationName, l.Subject, l.Verb, l.Object, l.Target)
	}
	if l.Denied {
		t = syntax.NewCompound(deniedName, t)
	}
	if l.Negated {
		return problog.Not(t)
	}
	return t
}

// compound takes the words up to the first empty one as its arguments.
func (m *termMaker) compound(functor syntax.Atom, words ...string) syntax.Term {
	start := len(m.args)
	for _, w := range words {
		if w == "" {
			break
		}
		i := m.words.Add(w)
		if i == len(m.terms) && IsVariable(w) {
			m.terms = append(m.terms, syntax.Var(w[1:]))
		} else if i == len(m.terms) {
			m.terms = append(m.terms, syntax.Atom(w))
		}
		m.args = append(m.args, m.terms[i])
	}
	m.compounds = append(m.compounds, syntax.Compound{Functor: functor, Args: slices.Clip(m.args[start:])})
	return &m.compounds[len(m.compounds)-1]
}

// FactOf returns the fact of an atom of the theory's program. An atom that
// lists a subject gives one that no sentence can say.
func FactOf(t syntax.Term) Fact {
	c := t.(*syntax.Compound)
	arg := func(i int) string {
		if i >= len(c.Args) {
			return ""
		}
		if name, ok := c.Args[i].(syntax.Atom); ok {
			return string(name)
		}
		return Something // in a pattern that has no instance
	}
	switch c.Functor {
	case attributeName:
		return Attribute(arg(0), arg(1))
	case relationName:
		return Fact{arg(0), Predicate{Verb: arg(1), Object: arg(2), Target: arg(3)}}
	case phraseName:
		return Fact{arg(1), Predicate{Verb: arg(0), Object: arg(2), Target: arg(3), Phrase: true}}
	case deniedName:
		f := FactOf(c.Args[0])
		f.Denied = true
		return f
	}
	return Fact{Subject: arg(0)}
}

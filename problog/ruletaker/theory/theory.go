// Package theory holds facts, rules that hold with a probability, and questions
// about them, and says what they mean by turning them into a ProbLog program.
package theory

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/problog/ruletaker/internal/index"
)

// A Sentence is a rule or, if it has no premises, a stated fact.
//
// Each ground instance fires independently with its Probability. A negated
// premise holds when its fact is not derived. A negated conclusion derives nothing.
type Sentence struct {
	Text        string // as written, with its adverb and full stop
	Premises    []Literal
	Conclusion  Literal
	Probability float64 // a stated fact is certain unless it is Hedged
	Hedged      bool    // it states its probability, if only as "Always"

	// Choice, unless it is 0, is shared by consecutive sentences with the same
	// premises, of which at most one fires: "is true with 39%", "is false with 61%".
	Choice int

	// Implied marks a clause that is no further sentence of the text. It spells
	// out a part of one, such as a branch of an "or".
	Implied bool
}

// IsRule reports whether the sentence has premises.
func (s *Sentence) IsRule() bool { return len(s.Premises) > 0 }

// IsUncertain reports whether the sentence's instances are coins.
func (s *Sentence) IsUncertain() bool { return s.Hedged || s.IsRule() && s.Probability != 1 }

// SaysSame reports whether two sentences differ at most in wording and probability.
func (s *Sentence) SaysSame(t *Sentence) bool {
	return s.Conclusion == t.Conclusion && slices.Equal(s.Premises, t.Premises)
}

// Literals yields the premises and then the conclusion.
func (s *Sentence) Literals(yield func(*Literal) bool) {
	for i := range s.Premises {
		if !yield(&s.Premises[i]) {
			return
		}
	}
	yield(&s.Conclusion)
}

// A Theory is the facts and rules of one context, in the order of the text.
type Theory struct {
	Sentences []Sentence
	Evidence  []Literal // what was observed; every probability is conditional on it
}

// A Question asks for the probability of a literal.
type Question struct {
	Literal
	Given []Literal // the evidence

	// Definitions derive the facts that stand for compound statements, such as
	// "Anne is ill or Anne is old".
	Definitions []Sentence
}

// IsSimple reports whether the question needs nothing added to its theory.
func (q *Question) IsSimple() bool { return len(q.Given)+len(q.Definitions) == 0 }

// With returns the theory with the evidence and the definitions of a question.
func (t *Theory) With(q Question) *Theory {
	return &Theory{slices.Concat(t.Sentences, q.Definitions), slices.Concat(t.Evidence, q.Given)}
}

// InOpenWorld returns the theory in which a denial is a fact of its own: a
// negated conclusion derives it, and a negated premise needs it derived.
func (t *Theory) InOpenWorld() *Theory {
	open := &Theory{slices.Clone(t.Sentences), inOpenWorld(t.Evidence)}
	for i := range open.Sentences {
		s := &open.Sentences[i]
		s.Premises, s.Conclusion = inOpenWorld(s.Premises), s.Conclusion.InOpenWorld()
	}
	return open
}

// InOpenWorld returns the question as one to [Theory.InOpenWorld].
func (q Question) InOpenWorld() Question {
	open := (&Theory{q.Definitions, q.Given}).InOpenWorld()
	return Question{q.Literal.InOpenWorld(), open.Evidence, open.Sentences}
}

func inOpenWorld(literals []Literal) (open []Literal) {
	for _, l := range literals {
		open = append(open, l.InOpenWorld())
	}
	return open
}

// String returns the context that the theory's sentences make.
func (t *Theory) String() string {
	size := len(t.Sentences)
	for i := range t.Sentences {
		size += len(t.Sentences[i].Text)
	}
	var b strings.Builder
	b.Grow(size)
	for i := range t.Sentences {
		if t.Sentences[i].Implied {
			continue
		}
		if b.Len() > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(t.Sentences[i].Text)
	}
	return b.String()
}

// Subjects lists everyone and everything that the theory mentions, objects of
// verbs included, in order of first mention.
func (t *Theory) Subjects() []string {
	var subjects index.Index[string]
	for l := range t.Literals {
		for name := range l.Arguments {
			if !IsVariable(*name) {
				subjects.Add(*name)
			}
		}
	}
	return subjects.Items
}

// Predicates lists what the theory says, denies or supposes of any subject, in
// order of first mention. A verb whose object is a variable is listed with
// every subject as its object.
func (t *Theory) Predicates() []Predicate {
	var predicates index.Index[Predicate]
	var subjects []string
	fillers := func(name string) []string {
		if !IsVariable(name) {
			return []string{name}
		}
		if subjects == nil {
			subjects = t.Subjects()
		}
		return subjects
	}
	for l := range t.Literals {
		if l.Phrase || l.Verb == Same {
			continue
		}
		for _, object := range fillers(l.Object) {
			for _, target := range fillers(l.Target) {
				predicates.Add(Predicate{Verb: l.Verb, Object: object, Target: target, Denied: l.Denied})
			}
		}
	}
	return predicates.Items
}

// Literals yields every premise and conclusion in the order of the text.
func (t *Theory) Literals(yield func(*Literal) bool) {
	for i := range t.Sentences {
		for l := range t.Sentences[i].Literals {
			if !yield(l) {
				return
			}
		}
	}
}

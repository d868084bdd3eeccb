package english

import (
	"math/rand/v2"
	"slices"

	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A Style words the rules of one theory in RuleTaker's templates.
type Style struct{ person }

// RandomStyle chooses between "something" and "someone".
func RandomStyle(rng *rand.Rand) Style { return Style{persons[rng.IntN(len(persons))]} }

// Rule words a rule to follow its adverb, in a random one of the forms that fit it.
func (st Style) Rule(rng *rand.Rand, s *theory.Sentence) string {
	return st.phrase(s, form(rng.IntN(int(forms))))
}

// A form is one of RuleTaker's three ways to word a rule.
type form int

const (
	conditional form = iota // if something is big and red then it is kind
	universal               // all big, red things are kind
	generic                 // big, red things are kind
	forms
)

// A person is the words that a theory uses for its variable.
type person struct {
	quantifier, pronoun, noun string
}

var persons = [...]person{{"something", "it", "things"}, {"someone", "they", "people"}}

// phrase words a rule to follow its adverb, so in lower case. A rule that does
// not fit the form is worded as a conditional.
func (p person) phrase(s *theory.Sentence, f form) string {
	var buffer [160]byte
	b := buffer[:0]
	if f == conditional || !fitsGeneric(s) {
		return string(append(p.appendConditional(b, s), '.'))
	}
	if f == universal {
		b = append(b, "all "...)
	}
	for i, l := range s.Premises {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = append(b, l.Object...)
	}
	b = append(append(b, ' '), p.noun...)
	return string(append(s.Conclusion.AppendPredicate(b, true), '.'))
}

func fitsGeneric(s *theory.Sentence) bool {
	for _, l := range s.Premises {
		if l.Subject != theory.Something || !l.IsAttribute() || l.Negated {
			return false
		}
	}
	return s.Conclusion.Subject == theory.Something && s.Conclusion.IsAttribute()
}

func (p person) appendConditional(b []byte, s *theory.Sentence) []byte {
	variable := p.quantifier
	clause := func(l theory.Literal) {
		if l.Subject == theory.Something {
			l.Subject, variable = variable, p.pronoun
		}
		b = l.AppendClause(b)
	}
	b = append(b, "if "...)
	clause(s.Premises[0])
	for i, l := range s.Premises[1:] {
		b = append(b, " and "...)
		if last := s.Premises[i]; l.Subject != theory.Something || last.Subject != theory.Something || !l.IsAttribute() || !last.IsAttribute() {
			clause(l)
			continue
		}
		if l.Negated {
			b = append(b, "not "...)
		}
		b = append(b, l.Object...)
	}
	b = append(b, " then "...)
	clause(s.Conclusion)
	return b
}

// ReadsBack reports whether a fact survives being written in each form of sentence.
func ReadsBack(f theory.Fact) bool {
	stated, general := theory.Literal{Fact: f}, theory.Literal{Fact: theory.Relation(theory.Something, f.Verb, f.Object)}
	want := []theory.Sentence{{Conclusion: stated, Text: stated.String()}, {Conclusion: stated.Not(), Text: stated.Not().String()}}
	for _, premises := range [][]theory.Literal{{general, general}, {general, general.Not()}, {general, stated}, {stated.Not(), general}} {
		for form := range forms {
			for _, p := range persons {
				rule := theory.Sentence{Premises: premises, Conclusion: general}
				rule.Text = Adverbs.Hedge(100, p.phrase(&rule, form))
				want = append(want, rule)
			}
		}
	}
	return !slices.ContainsFunc(want, func(s theory.Sentence) bool { return !SaysWhatItMeans(&s) })
}

// SaysWhatItMeans reports whether the text of a sentence is read as its premises and conclusion.
func SaysWhatItMeans(s *theory.Sentence) bool {
	t, err := Parse(s.Text)
	return err == nil && len(t.Sentences) == 1 && t.Sentences[0].SaysSame(s)
}

package english

import (
	"math/rand/v2"
	"slices"
	"strings"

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
	barePlural              // big, red things are kind
	forms
)

// A person is the words that a theory uses for its variable.
type person struct {
	quantifier, pronoun    string
	singular, noun         string
	relative, freeRelative string
}

var persons = [...]person{{"something", "it", "thing", "things", "that", "whatever"}, {"someone", "they", "person", "people", "who", "whoever"}}

// Conditional words a rule as "if ... then ...", to follow its adverb.
func Conditional(s *theory.Sentence) string { return persons[0].phrase(s, conditional) }

// phrase words a rule to follow its adverb, so in lower case. A rule that does
// not fit the form is worded as a conditional.
func (p person) phrase(s *theory.Sentence, f form) string {
	w := writer{person: p, text: make([]byte, 0, 160)}
	if f == conditional || shapeOf(s)&allAdjectives == 0 || !s.Conclusion.IsAttribute() {
		w.write("if ")
		w.clauses(s.Premises)
		w.write(" then ")
		w.clause(s.Conclusion)
		return string(append(w.text, '.'))
	}
	if f == universal {
		w.write("all ")
	}
	w.adjectives(s.Premises)
	w.write(" " + p.noun)
	return string(append(s.Conclusion.AppendPredicate(w.text, true), '.'))
}

// A writer words the parts of one sentence, from left to right.
type writer struct {
	person
	text      []byte
	mentioned bool   // the variable has come, so a pronoun stands for it
	adverb    string // to put into the next predicate
}

func (w *writer) write(text string) { w.text = append(w.text, text...) }

func (w *writer) clause(l theory.Literal) {
	if l.Subject == theory.Something && w.mentioned {
		l.Subject = w.pronoun
	} else if l.Subject == theory.Something {
		l.Subject, w.mentioned = w.quantifier, true
	}
	if w.adverb == "" {
		w.text = l.AppendClause(w.text)
		return
	}
	l.Subject, l.Object = strings.TrimPrefix(l.Subject, "?"), strings.TrimPrefix(l.Object, "?")
	w.write(l.Subject + " ")
	w.predicates([]theory.Literal{l}, l.Subject == "they")
}

// clauses writes premises. An attribute after another of the variable stands alone: "is big and not red".
func (w *writer) clauses(premises []theory.Literal) {
	isOfVariable := func(l *theory.Literal) bool { return l.Subject == theory.Something && l.IsAttribute() }
	for i, l := range premises {
		if i > 0 {
			w.write(" and ")
		}
		if i == 0 || !isOfVariable(&l) || !isOfVariable(&premises[i-1]) {
			w.clause(l)
			continue
		}
		if l.Negated {
			w.write("not ")
		}
		w.write(l.Object)
	}
}

// predicates writes "is big and sees the cat".
func (w *writer) predicates(literals []theory.Literal, plural bool) {
	for i, l := range literals {
		if i > 0 {
			w.write(" and ")
		}
		text := string(l.AppendPredicate(nil, plural)[1:])
		if verb, rest, _ := strings.Cut(text, " "); w.adverb != "" && l.IsAttribute() {
			text = verb + " " + w.adverb + " " + rest
		} else if w.adverb != "" {
			text = w.adverb + " " + text
		}
		w.write(text)
	}
}

func (w *writer) adjectives(premises []theory.Literal) {
	for i, l := range premises {
		if i > 0 {
			w.write(", ")
		}
		w.write(l.Object)
	}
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

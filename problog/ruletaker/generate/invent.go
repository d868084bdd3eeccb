package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/generate/internal/invent"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// An author invents theories and puts them into words.
type author struct {
	vocabulary *Vocabulary // canonical
	depth      int
	relational bool // every theory has verbs
	inventor   invent.Inventor

	shape                       invent.Shape
	subjects, attributes, verbs []string // of the present theory
}

// write returns a new theory, or nil if it had no luck. The rules are worded to follow an adverb.
func (a *author) write(rng *rand.Rand) *theory.Theory {
	a.plan(rng)
	if plot := a.inventor.Invent(rng, a.shape); plot != nil {
		return a.word(rng, plot)
	}
	return nil
}

// plan draws the size and the words of a theory. RuleTaker's theories of depth 5
// have 4 subjects, 7 to 16 facts and 5 to 9 rules; its shallow ones can be smaller.
func (a *author) plan(rng *rand.Rand) {
	v := a.vocabulary
	attributes, relations := v.supports(a.depth)
	relations = relations && (!attributes || a.relational || rng.IntN(2) == 0)
	subjects, facts := invent.MaxSubjects, 7+min(rng.IntN(10), rng.IntN(14))
	rules := max(9, a.depth+4) - min(rng.IntN(5), rng.IntN(5))
	if a.depth < 4 && rng.IntN(2) == 0 {
		subjects = 1 + max(rng.IntN(invent.MaxSubjects), rng.IntN(2))
		facts, rules = subjects+rng.IntN(3*subjects), a.depth+1+rng.IntN(8-a.depth)
	}
	if relations {
		attributes, verbs, _ := v.relationWords(a.depth)
		a.subjects = draw(rng, a.subjects, v.Nouns, max(subjects, 2))
		a.attributes = draw(rng, a.attributes, v.Attributes, attributes)
		a.verbs = draw(rng, a.verbs, v.Verbs, verbs)
	} else {
		a.subjects = draw(rng, a.subjects, v.Names, subjects)
		a.attributes = draw(rng, a.attributes, v.Attributes, attributesAlone(a.depth))
		a.verbs = a.verbs[:0]
	}
	a.shape = invent.Shape{
		Subjects: len(a.subjects), Attributes: len(a.attributes), Verbs: len(a.verbs),
		Facts: facts, Rules: rules, Depth: a.depth, Negation: rng.IntN(2) == 0,
	}
}

// draw fills dst with n different words, or all of them if there are fewer.
func draw(rng *rand.Rand, dst, words []string, n int) []string {
	for dst = dst[:0]; len(dst) < min(n, len(words)); {
		if w := words[rng.IntN(len(words))]; !slices.Contains(dst, w) {
			dst = append(dst, w)
		}
	}
	return dst
}

func (a *author) word(rng *rand.Rand, plot *invent.Theory) *theory.Theory {
	sentences := make([]theory.Sentence, 0, len(plot.Facts)+len(plot.Rules))
	for _, fact := range plot.Facts {
		l := a.literal(fact)
		sentences = append(sentences, theory.Sentence{Text: l.String(), Conclusion: l, Probability: 1})
	}
	style := english.RandomStyle(rng)
	premises := make([]theory.Literal, 0, 2*len(plot.Rules))
	for i := range plot.Rules {
		start := len(premises)
		for _, l := range plot.Rules[i].Premises() {
			premises = append(premises, a.literal(l))
		}
		s := theory.Sentence{Premises: slices.Clip(premises[start:]), Conclusion: a.literal(plot.Rules[i].Conclusion)}
		s.Text = style.Rule(rng, &s)
		sentences = append(sentences, s)
	}
	rng.Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
	return &theory.Theory{Sentences: sentences}
}

func (a *author) literal(l invent.Literal) theory.Literal {
	f := theory.Fact{Subject: theory.Something}
	if l.Subject != invent.Variable {
		f.Subject = a.subjects[l.Subject]
	}
	if verb, object, ok := a.shape.Relation(l.Predicate); ok {
		f.Predicate = theory.Predicate{Verb: a.verbs[verb], Object: a.subjects[object]}
	} else {
		f.Predicate = theory.Predicate{Verb: theory.Is, Object: a.attributes[l.Predicate]}
	}
	return theory.Literal{Fact: f, Negated: l.Negated}
}

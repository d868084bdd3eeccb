package connectives

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/logictool/logictool/dataset"
)

const questionText = "Which one must be true?"

// The variables of a question. The options are about x and y.
const (
	x literal = iota + 1
	y
	middle // of a chain
	asideA // the distractor's
	asideB
	variables = int(iota)
)

// A kind is a type of question. The kinds take turns.
type kind struct {
	name              string
	chain, distractor bool
}

var kinds = []kind{
	{"single", false, false},
	{"single+distractor", false, true},
	{"chain", true, false},
	{"chain+distractor", true, true},
}

// A puzzle is a question before it is put into words.
type puzzle struct {
	premises, options []sentence
	topic             topic
}

// An author makes the questions of one split.
type author struct {
	rng        *rand.Rand
	forms      map[sense][]form
	vocabulary vocabulary
}

func newAuthor(s split, seed uint64) *author {
	a := &author{rand.New(rand.NewPCG(seed, uint64(s))), map[sense][]form{}, vocabularyOf(s)}
	for _, f := range formsOf(s) {
		a.forms[f.sense] = append(a.forms[f.sense], f)
	}
	return a
}

// puzzle draws the options first, and then a context for one of them. So the
// options alone say nothing of the answer.
func (a *author) puzzle(k kind) puzzle {
	// Every conditional about x and y means one of the four disjunctions ±x ∨ ±y, and there
	// is an option for each. All four word x alike, and two deny y. Were each worded freely,
	// the one with most words of the context would be right three times in eight.
	p, q := a.either(x), a.either(y)
	options := []sentence{a.implication(p, q), a.implication(p, -q), a.implication(q, p), a.implication(-q, p)}
	meanings := [][2]literal{{-p, q}, {-p, -q}, {p, -q}, {p, q}}
	if a.coin() {
		options[2], options[3] = a.unless(p, -q), a.unless(p, q)
	}
	a.shuffle(options)

	right := pick(a.rng, meanings)
	premises := []sentence{a.disjunction(right[0], right[1])}
	if k.chain {
		m := a.either(middle)
		premises = []sentence{a.disjunction(m, right[0]), a.disjunction(-m, right[1])}
	}
	if k.distractor {
		premises = append(premises, a.disjunction(a.either(asideA), a.either(asideB)))
	}
	a.shuffle(premises)
	return puzzle{premises, options, a.vocabulary.topic(a.rng, variables)}
}

// disjunction words p ∨ q. It denies q half of the time, so whether y is affirmed in
// the context says nothing of whether it is in the answer.
func (a *author) disjunction(p, q literal) sentence {
	switch {
	case a.coin():
		return a.implication(-q, p)
	case a.coin():
		return a.implication(-p, q)
	default:
		return a.unless(p, q)
	}
}

// implication words p → q, with p and q as they are.
func (a *author) implication(p, q literal) sentence {
	if a.coin() {
		return sentence{pick(a.rng, a.forms[sufficient]), p, q}
	}
	return sentence{pick(a.rng, a.forms[necessary]), q, p}
}

// unless words p ∨ q, with p and q as they are.
func (a *author) unless(p, q literal) sentence {
	if a.coin() {
		p, q = q, p
	}
	return sentence{pick(a.rng, a.forms[exception]), p, q}
}

func (a *author) coin() bool { return a.rng.IntN(2) == 0 }

func (a *author) either(l literal) literal { return pick(a.rng, []literal{l, -l}) }

func (a *author) shuffle(s []sentence) {
	a.rng.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}

// question puts p into words, and asks the judge for its label.
func (p puzzle) question(ctx context.Context, j judge) (dataset.Question, error) {
	premises, premiseAtoms := p.write(p.premises)
	options, optionAtoms := p.write(p.options)
	q := dataset.Question{Context: strings.Join(premises, " "), Text: questionText, Options: options}
	places, err := j.answers(ctx, premiseAtoms, optionAtoms)
	if err != nil {
		return q, err
	}
	if len(places) != 1 {
		return q, fmt.Errorf("%d of the options %q follow from %q", len(places), q.Options, q.Context)
	}
	q.Answer = places[0]
	return q, nil
}

func (p puzzle) write(sentences []sentence) (texts []string, atoms []atom) {
	for _, s := range sentences {
		texts, atoms = append(texts, s.text(p.topic)), append(atoms, s.atom())
	}
	return texts, atoms
}

// generate returns the first n questions of a split.
func generate(ctx context.Context, s split, n int, seed uint64) ([]dataset.Question, error) {
	j, err := newJudge(ctx)
	if err != nil {
		return nil, err
	}
	a := newAuthor(s, seed)
	var questions []dataset.Question
	for i := range n {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		k := kinds[i%len(kinds)]
		q, err := a.puzzle(k).question(ctx, j)
		if err != nil {
			return nil, err
		}
		q.ID, q.Type = fmt.Sprintf("s%d-%s-%d", seed, s, i+1), k.name
		questions = append(questions, q)
	}
	return questions, nil
}

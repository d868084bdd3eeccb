package probe

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
)

// These bound the work on one question.
const (
	maxAtoms  = 200
	maxDrafts = 64
)

// A change is a draft that does change the meaning.
type change struct {
	draft
	answer int
}

// Change returns a context that is not equivalent to that of q, or nil if it finds none.
//
// Where the answer is the one option that follows from the atoms of the context, the edit
// is one after which it does not and, if there is such an edit, after which another does.
func (p *Prober) Change(ctx context.Context, q dataset.Question) (*Edit, error) {
	paths, err := p.extractor.Extract(ctx, q.Context)
	if err != nil || len(paths[0]) > maxAtoms {
		return nil, err
	}
	rng, text := p.random(q), passage{q.Context, paths[0]}
	drafts := text.drafts()
	rng.Shuffle(len(drafts), func(i, j int) { drafts[i], drafts[j] = drafts[j], drafts[i] })
	changes, err := p.changes(ctx, q, drafts[:min(len(drafts), maxDrafts)])
	if err != nil {
		return nil, err
	}
	undecided := func(c change) bool { return c.answer == dataset.NoAnswer }
	if decided := slices.DeleteFunc(slices.Clone(changes), undecided); len(decided) > 0 {
		changes = decided
	}
	c := choose(rng, changes, func(c change) string { return c.kind })
	if c == nil {
		return nil, nil
	}
	control, err := p.control(ctx, q, text, c.first, rng)
	return &Edit{Kind: c.kind, Context: text.with(c.first, c.end, c.text), Control: control, Answer: c.answer}, err
}

// changes extracts from each draft, and keeps those that say something else of the same variables.
func (p *Prober) changes(ctx context.Context, q dataset.Question, drafts []draft) ([]change, error) {
	texts := append([]string{q.Context}, q.Options...)
	for _, d := range drafts {
		texts = append(texts, d.text)
	}
	paths, err := p.extractor.Extract(ctx, texts...)
	if err != nil {
		return nil, err
	}
	path, before, options := paths[0], theoryOf(paths[0]), make([]theory, len(q.Options))
	if !before.consistent() {
		return nil, nil
	}
	for i := range options {
		options[i] = theoryOf(paths[1+i])
	}
	deductive := q.Answer != dataset.NoAnswer && before.answer(options) == q.Answer
	var changes []change
	for i, d := range drafts {
		atoms := paths[1+len(options)+i]
		if len(atoms) != d.atoms || !slices.Equal(variables(atoms), variables(path[d.first:d.end])) {
			continue
		}
		switch after := theoryOf(slices.Concat(path[:d.first], atoms, path[d.end:])); {
		case !after.consistent() || after.entails(before) && before.entails(after):
		case !deductive:
			changes = append(changes, change{d, dataset.NoAnswer})
		case !after.entails(options[q.Answer]):
			changes = append(changes, change{d, after.answer(options)})
		}
	}
	return changes, nil
}

func variables(path extract.Path) (names []string) {
	for _, atom := range path {
		for _, arg := range atom.Args {
			names = append(names, arg.Var)
		}
	}
	slices.Sort(names)
	return names
}

// control returns the context with an equivalent sentence for atom i or, if there is none, with idle words in it.
func (p *Prober) control(ctx context.Context, q dataset.Question, text passage, i int, rng *rand.Rand) (string, error) {
	variants, err := p.equivalents(ctx, q)
	atom := text.path[i]
	var sentences []string
	for _, v := range variants {
		if v.Path[i].Sentence != atom.Sentence {
			sentences = append(sentences, v.Path[i].Sentence)
		}
	}
	if sentences == nil {
		sentences = []string{text.replace(atom.Span, atom.Body, "in fact, "+text.inner(q.Context[atom.Body.Start:atom.Body.End]))}
	}
	return text.with(i, i+1, sentences[rng.IntN(len(sentences))]), err
}

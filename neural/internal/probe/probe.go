// Package probe rewrites the context of a question for the two tests in
// Appendix A of PathReasoner: in ways that keep its meaning, and in ways that change it.
package probe

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/logictool/logictool/augment"
	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
)

// An Edit is another context for a question.
type Edit struct {
	Kind    string
	Context string

	// Of an edit that changes the meaning:
	Control string // the context with the same sentence reworded, and its meaning kept
	Answer  int    // the option that follows now, or dataset.NoAnswer if logic does not tell
}

// The kinds of edit.
const (
	kindReworded   = "reworded"   // other words for the same atoms
	kindTransposed = "transposed" // equivalent atoms, by Eq. 2 and 3

	kindAdded   = "added"   // a connective joins two statements
	kindDeleted = "deleted" // a conditional becomes two statements
	kindChanged = "changed" // another connective, or the same in the other direction
	kindNegated = "negated" // one argument of a connective is denied
)

// A Prober makes edits. It is safe for concurrent use, and an edit depends only on its question and the seed.
type Prober struct {
	extractor *extract.Extractor
	rewriters [2]*augment.Augmenter // of words, and of paths
	seed      uint64
}

// New returns a Prober that finds atoms with x.
func New(x *extract.Extractor, seed uint64) (p *Prober, err error) {
	p = &Prober{extractor: x, seed: seed}
	for i := range p.rewriters {
		if p.rewriters[i], err = augment.New(x, augment.Options{Seed: seed, Reword: i == 0}); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *Prober) random(q dataset.Question) *rand.Rand {
	h := fnv.New64a()
	fmt.Fprint(h, q.Context, q.Text)
	return rand.New(rand.NewPCG(p.seed, h.Sum64()))
}

// equivalents returns the variants that replace sentences one for one, and touch a connective that links something.
func (p *Prober) equivalents(ctx context.Context, q dataset.Question) ([]augment.Variant, error) {
	var all []augment.Variant
	for _, a := range p.rewriters {
		variants, err := a.Question(ctx, q)
		if err != nil {
			return nil, err
		}
		all = append(all, variants...)
	}
	return slices.DeleteFunc(all, func(v augment.Variant) bool {
		if len(v.Path) != len(v.Original) || slices.ContainsFunc(v.Steps, func(s augment.Step) bool { return s.Equation > 3 }) {
			return true
		}
		return slices.EqualFunc(v.Original, v.Path, func(a, b extract.Atom) bool { return a.Category == extract.Fact || a.Sentence == b.Sentence })
	}), nil
}

// Keep returns a context that means what that of q does, or nil if none of its connectives can be replaced.
func (p *Prober) Keep(ctx context.Context, q dataset.Question) (*Edit, error) {
	variants, err := p.equivalents(ctx, q)
	edits := make([]Edit, len(variants))
	for i, v := range variants {
		if edits[i] = (Edit{Kind: kindReworded, Context: v.Text, Answer: q.Answer}); v.Changed() {
			edits[i].Kind = kindTransposed
		}
	}
	return choose(p.random(q), edits, func(e Edit) string { return e.Kind }), err
}

// choose draws a kind and then one of its items, so that a kind with many wordings does not crowd out the others.
func choose[T any](rng *rand.Rand, items []T, kind func(T) string) *T {
	var kinds []string
	for _, it := range items {
		if !slices.Contains(kinds, kind(it)) {
			kinds = append(kinds, kind(it))
		}
	}
	if kinds == nil {
		return nil
	}
	chosen := kinds[rng.IntN(len(kinds))]
	items = slices.DeleteFunc(slices.Clone(items), func(it T) bool { return kind(it) != chosen })
	return &items[rng.IntN(len(items))]
}

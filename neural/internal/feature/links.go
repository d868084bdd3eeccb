package feature

import (
	"math"
	"slices"
	"strings"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/neural/internal/encoder"
)

// A graded link joins two statements that say nearly the same thing, or nearly the opposite.
// It only guides attention. Whatever derives anything takes two statements for one only if they are the same.

// What two statements must have in common for a link.
const (
	leastShared  = 2   // content words
	leastOverlap = 0.6 // of the content words of the shorter
)

// denials are the words that turn a statement round. "Nor" only continues a denial.
var denials = word.NewSet("not cannot no never none nobody nothing nowhere neither without hardly scarcely rarely seldom fail fails failed")

// A gist is the content words of a statement, and whether it denies them.
type gist struct {
	stems        []string // sorted
	comparatives []string
	denied       bool
}

func gistOf(arg extract.Arg) gist {
	g := gist{denied: arg.Denied}
	for _, w := range wordsOf(arg.Text) {
		switch {
		case denials[w.lower] || strings.HasSuffix(w.lower, "n't"):
			g.denied = !g.denied
		case w.isContent():
			g.stems = append(g.stems, stemOf(w.lower))
			if word.Opposite(w.lower) != "" {
				g.comparatives = append(g.comparatives, w.lower)
			}
		}
	}
	slices.Sort(g.stems)
	g.stems = slices.Compact(g.stems)
	return g
}

// similarity returns the cosine of two sets of words, or 0 if they have too little in common for a link.
func (g gist) similarity(other gist) float32 {
	shared := 0
	for _, stem := range g.stems {
		if _, ok := slices.BinarySearch(other.stems, stem); ok {
			shared++
		}
	}
	if shared < leastShared || float64(shared) < leastOverlap*float64(min(len(g.stems), len(other.stems))) {
		return 0
	}
	return float32(float64(shared) / math.Sqrt(float64(len(g.stems)*len(other.stems))))
}

// opposes reports whether one of two like statements denies the other, or compares the other way: "taller" and "shorter".
func (g gist) opposes(other gist) bool {
	reverses := func(a, b gist) bool {
		return slices.ContainsFunc(a.comparatives, func(c string) bool {
			return slices.Contains(b.stems, stemOf(word.Opposite(c))) && !slices.Contains(b.comparatives, c)
		})
	}
	return (g.denied != other.denied) != (reverses(g, other) || reverses(other, g))
}

// gradedLinks returns those between the variables of different atoms. Occurrences of one variable need none.
func gradedLinks(atoms []Atom) (links []encoder.GradedLink) {
	type occurrence struct {
		gist
		name       string
		atom, unit int
	}
	var earlier []occurrence
	unit := 0
	for i, atom := range atoms {
		unit++ // of the symbol
		for _, v := range atom.Variables {
			this := occurrence{gistOf(v.Arg), v.Var, i, unit}
			for _, that := range earlier {
				if s := this.similarity(that.gist); s > 0 && that.atom != i && that.name != v.Var {
					links = append(links, encoder.GradedLink{From: that.unit, To: unit, Similarity: s, Opposed: this.opposes(that.gist)})
				}
			}
			earlier, unit = append(earlier, this), unit+1
		}
	}
	return links
}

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

// denials are the words, beside "not", that turn a statement round. "Nor" only continues a denial.
var denials = word.NewSet("cannot no never none nobody nothing nowhere neither without hardly scarcely rarely seldom fail fails failed")

// Words that decide a polarity in other ways.
var (
	limits    = word.NewSet("only just merely simply") // "not only" denies nothing
	falsities = word.NewSet("false untrue")            // "false that" denies
	rises     = word.NewSet("increase raise rise grow gain boost improve strengthen")
	falls     = word.NewSet("decrease reduce lower fall drop decline shrink lose worsen weaken")
)

// A gist is the content words of a statement, and whether it denies them.
type gist struct {
	stems         []string // sorted
	comparatives  []string
	before, after []string // the stems on each side of "than"
	trend         int      // the verbs of rising, less those of falling
	denied        bool
}

func gistOf(arg extract.Arg) gist {
	g, words, than := gist{denied: arg.Denied}, wordsOf(arg.Text), -1
	for i, w := range words {
		next := ""
		if i+1 < len(words) {
			next = words[i+1].lower
		}
		switch isNot := w.lower == "not" || strings.HasSuffix(w.lower, "n't"); {
		case isNot && limits[next]:
		case isNot || denials[w.lower] || falsities[w.lower] && next == "that":
			g.denied = !g.denied
		case w.lower == "than":
			than = len(g.stems)
		case w.isContent():
			g.add(w.lower)
		}
	}
	if than >= 0 {
		g.before, g.after = slices.Clone(g.stems[:than]), slices.Clone(g.stems[than:])
	}
	slices.Sort(g.stems)
	g.stems = slices.Compact(g.stems)
	return g
}

func (g *gist) add(content string) {
	g.stems = append(g.stems, stemOf(content))
	switch base, _ := word.Verb(content); {
	case word.Opposite(content) != "":
		g.comparatives = append(g.comparatives, content)
	case rises[base]:
		g.trend++
	case falls[base]:
		g.trend--
	}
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

// opposes reports whether one of two like statements denies the other, or goes the other way: "taller" and "shorter",
// "raises" and "reduces", or the sides of "than" exchanged. Two of these cancel.
func (g gist) opposes(other gist) bool {
	reverses := func(a, b gist) bool {
		return slices.ContainsFunc(a.comparatives, func(c string) bool {
			return slices.Contains(b.stems, stemOf(word.Opposite(c))) && !slices.Contains(b.comparatives, c)
		})
	}
	turned := reverses(g, other) || reverses(other, g) || g.trend*other.trend < 0
	exchanged := g.crossesOver(other) && other.crossesOver(g)
	return (g.denied != other.denied) != (turned != exchanged)
}

// crossesOver reports whether a word that stands only before "than" stands only after it in the other statement.
func (g gist) crossesOver(other gist) bool {
	return slices.ContainsFunc(g.before, func(stem string) bool {
		return slices.Contains(other.after, stem) && !slices.Contains(g.after, stem) && !slices.Contains(other.before, stem)
	})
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

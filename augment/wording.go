package augment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/phrase"
	"github.com/logictool/logictool/logic/syntax"
)

// A wording is a line of wordings.pl: before, one part, between, the other part.
type wording struct {
	form            form // of the variables 1 and 2, which are {a} and {b}
	before, between string
	aFirst          bool
	needs           traits
}

// traits is a set of the needs that a wording can have.
type traits uint32

const (
	affirmedA traits = 1 << iota
	affirmedB
	deniedA
	deniedB
	clauseA
	nounA
	unturned
	sameOrder
	brief
	timeless
	actual
	inference
	bare
	unchanged
	flatA
	named
	timed
)

var traitNames = map[string]traits{
	"affirmed(a)": affirmedA, "affirmed(b)": affirmedB, "denied(a)": deniedA, "denied(b)": deniedB, "clause(a)": clauseA, "noun(a)": nounA,
	"unturned": unturned, "in_place": unturned | sameOrder, "brief": brief, "timeless": timeless,
	"real": actual, "inference": inference, "bare": bare, "unchanged": unchanged, "flat(a)": flatA, "named": named, "timed": timed,
}

// when returns t if it holds, and otherwise no traits.
func (t traits) when(holds bool) traits {
	if holds {
		return t
	}
	return 0
}

func newWording(f form, words string, needs []syntax.Term) (wording, error) {
	a, b := strings.Index(words, "{a}"), strings.Index(words, "{b}")
	if a < 0 || b < 0 || max(a, b)+len("{a}") != len(words) || f.a.variable() != 1 || f.b.variable() != 2 {
		return wording{}, fmt.Errorf("wordings.pl: %q needs a form of a and b, and words with {a} and {b}, one of them last", words)
	}
	w := wording{form: f, before: words[:min(a, b)], between: words[min(a, b)+len("{a}") : max(a, b)], aFirst: a < b}
	for _, need := range needs {
		trait, known := traitNames[fmt.Sprint(need)]
		if !known {
			return w, fmt.Errorf("wordings.pl: %q has the unknown need %v", words, need)
		}
		w.needs |= trait
	}
	return w, nil
}

// A construction is the body of a recognised sentence: two parts that can be said in other words.
type construction interface {
	// say returns the words of w with a for {a} and b for {b}, and what holds of them.
	// It fails where that would not say what the form of w does, or would take more than is permitted.
	say(w wording, a, b literal, permitted permission) (string, traits, bool)
}

// A draft is a sentence that is meant to have a certain form.
type draft struct {
	text   string
	aFirst bool // the order of the arguments, which tells "B if A" from "A if B" when both are new words
}

// write returns the sentences that say f with the parts of s.
func (p *passage) write(s *sentence, f form, permitted permission) []draft {
	var drafts []draft
	for _, w := range p.tables.wordings[f.kind] {
		a, b := f.a*w.form.a, f.b*w.form.b/2 // each with the sign that the wording gives it
		body, has, ok := s.body.say(w, a, b, permitted)
		if has |= bare.when(s.capital); ok && w.needs&^has == 0 {
			drafts = append(drafts, draft{s.around(body), w.aFirst})
		}
	}
	return drafts
}

// synonyms returns the sentence of an atom with other words for its connective.
// Only an opener may change in a sentence that was not recognised whole, and then only before a clause.
func (p *passage) synonyms(atom *extract.Atom, recognised bool) []draft {
	if len(atom.Tree.Connective) == 0 || len(atom.Connective) == 0 {
		return nil
	}
	tree, at := atom.Tree, atom.Tree.Connective[0]
	places := map[string]bool{
		"opener":   atom.Category == extract.Fact && atom.Exact && at.From == 0 && tree.Word(at.To) == ",",
		"fronted":  recognised && at.To <= min(tree.Parts[0].From, tree.Parts[len(tree.Parts)-1].From),
		"anywhere": recognised,
	}
	span, words := atom.Connective[0], wordsOf(tree, at)
	var drafts []draft
	for _, set := range p.tables.synonyms {
		if !places[set.place] || !slices.Contains(set.words, words) {
			continue
		}
		for _, synonym := range set.words {
			if synonym == words {
				continue
			}
			if first := tree.Tokens[at.From].Text; first == phrase.Capitalize(first) {
				synonym = phrase.Capitalize(synonym)
			}
			text := p.text[atom.Span.Start:span.Start] + synonym + p.text[span.End:atom.Span.End]
			drafts = append(drafts, draft{text, tree.Parts[0].From < tree.Parts[len(tree.Parts)-1].From})
		}
	}
	if atom.Category == extract.Fact && len(drafts) > 1 { // one is enough, of words that carry no logic
		return []draft{drafts[p.rng.IntN(len(drafts))]}
	}
	return drafts
}

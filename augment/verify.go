package augment

import (
	"slices"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// A written is a sentence from which the meant atom was extracted again.
type written struct {
	text string
	atom extract.Atom
}

// wordings are the sentences for one edit. Extraction is the dear part, so a draft is verified only when it is needed.
type wordings struct {
	form  form
	slot  int
	added bool

	drafts   []draft // those not yet verified
	verified []*written
	uses     int
}

// prepare shuffles the drafts that are new, and reports whether one of them is good.
func (p *passage) prepare(w *wordings) bool {
	seen := map[string]bool{spaced(p.path[w.slot].Sentence): true}
	w.drafts = slices.DeleteFunc(w.drafts, func(d draft) bool {
		words := spaced(d.text)
		old := seen[words]
		seen[words] = true
		return old
	})
	p.rng.Shuffle(len(w.drafts), func(i, j int) { w.drafts[i], w.drafts[j] = w.drafts[j], w.drafts[i] })
	return p.verifyNext(w)
}

// nextWording goes through the wordings in turn, so that the variants of a text vary in their connectives.
func (p *passage) nextWording(w *wordings) *written {
	if w.uses == len(w.verified) {
		p.verifyNext(w)
	}
	w.uses++
	return w.verified[(w.uses-1)%len(w.verified)]
}

// verifyNext moves one more good draft to w.verified, if there is one.
func (p *passage) verifyNext(w *wordings) bool {
	for len(w.drafts) > 0 && p.err == nil {
		d := w.drafts[0]
		w.drafts = w.drafts[1:]
		if atom, ok := p.verify(w, d); ok {
			w.verified = append(w.verified, &written{d.text, atom})
			return true
		}
	}
	return false
}

// verify extracts from a draft, and returns its atom with the passage's names for variables if it is the meant one.
//
// A variable that nothing else mentions may come back in other words, as "we can win"
// does for "to win". One that other atoms share has to have the same normal form.
func (p *passage) verify(w *wordings, d draft) (extract.Atom, bool) {
	paths, err := p.extractor.Extract(p.ctx, d.text)
	if p.fail(err) || len(paths[0]) != 1 || paths[0][0].Category != w.form.category() {
		return extract.Atom{}, false
	}
	atom, original := paths[0][0], p.path[w.slot]
	atom.Speaker, atom.Scope = original.Speaker, original.Scope
	if !w.added {
		atom.Quoted, atom.Reported = original.Quoted, original.Reported
	}
	if atom.Category == extract.Fact && w.form.kind != fact { // the same statement in other words
		atom.Args[0].Var, atom.Args[0].Negated = original.Args[0].Var, original.Args[0].Negated
		return atom, atom.Args[0].Clause
	}
	if len(atom.Args) == 2 && (atom.Args[0].Var == atom.Args[1].Var || atom.Args[0].Span.Start < atom.Args[1].Span.Start != d.aFirst) {
		return atom, false
	}
	for j, l := range w.form.literals() {
		v, arg := p.variables[l.variable()-1], &atom.Args[j]
		same := arg.Negated == (l < 0) && (v.mentions < 2 || arg.Key == v.key)
		if !same && (v.mentions > 1 || !hidesDenial(atom.Tree, j)) {
			return atom, false
		}
		arg.Var, arg.Negated = v.name, l < 0
	}
	return atom, atom.Sentence == d.text
}

// hidesDenial reports whether part j of a tree is like "either not A or not B" or "should not go", which extraction does not take for denials.
func hidesDenial(tree *parse.Tree, j int) bool {
	c := tree.Clause(tree.Parts[j])
	return c != nil && (c.Compound && tree.Role(c.PredicateEnd()) == word.Coordinator || tree.Has(c.Verb, "should", "not") || tree.Has(c.Verb, "may", "not"))
}

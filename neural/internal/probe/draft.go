package probe

import (
	"strings"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english"
	"github.com/logictool/logictool/extract/english/phrase"
)

// A passage is a context with its atoms.
type passage struct {
	text string
	path extract.Path
}

// A draft is other words for the sentences of path[first:end], which may or may not change their meaning.
type draft struct {
	kind       string
	first, end int
	text       string
	atoms      int // how many it should have
}

func (p passage) drafts() []draft {
	var drafts []draft
	for i, atom := range p.path {
		switch {
		case atom.Category != extract.Fact:
			drafts = append(append(drafts, p.relinked(i)...), p.negated(i)...)
		case i > 0:
			drafts = append(drafts, p.joined(i-1)...)
		}
	}
	return drafts
}

// links returns the ways to join two clauses in their order, which keeps a pronoun after its noun.
func links(x, y string) []string {
	return []string{"if " + x + ", " + y, "unless " + x + ", " + y, x + " if " + y, x + " only if " + y, x + " unless " + y}
}

// relinked gives an atom another connective, or none.
func (p passage) relinked(i int) (drafts []draft) {
	atom := p.path[i]
	if !atom.Exact || strings.Contains(atom.Args[1].Text, " would ") { // the "were" of a counterfactual needs its "if"
		return nil
	}
	first, second := atom.Args[0], atom.Args[1]
	if first.Span.Start > second.Span.Start {
		first, second = second, first
	}
	x, y := p.inner(first.Text), p.inner(second.Text)
	for _, body := range links(x, y) {
		drafts = append(drafts, draft{kindChanged, i, i + 1, p.replace(atom.Span, atom.Body, body), 1})
	}
	return append(drafts, draft{kindDeleted, i, i + 1, p.replace(atom.Span, atom.Body, x+". "+phrase.Capitalize(y)), 2})
}

// negated denies each argument of an atom in turn.
func (p passage) negated(i int) (drafts []draft) {
	for _, arg := range p.path[i].Args {
		if denial, ok := english.Negate(phrase.Capitalize(arg.Text) + "."); ok && arg.Clause {
			drafts = append(drafts, draft{kindNegated, i, i + 1, p.replace(p.path[i].Span, arg.Span, p.inner(strings.TrimSuffix(denial, "."))), 1})
		}
	}
	return drafts
}

// joined makes one conditional of the facts i and i+1, if nothing but a full stop is between them.
func (p passage) joined(i int) (drafts []draft) {
	a, b := p.path[i], p.path[i+1]
	if a.Category != extract.Fact || !a.Args[0].Clause || !b.Args[0].Clause || a.Scope != b.Scope {
		return nil
	}
	x, y := a.Args[0], b.Args[0]
	if strings.TrimSpace(p.text[x.Span.End:y.Span.Start]) != "." {
		return nil
	}
	both, statements := extract.Span{Start: a.Span.Start, End: b.Span.End}, extract.Span{Start: x.Span.Start, End: y.Span.End}
	for _, body := range links(p.inner(x.Text), p.inner(y.Text)) {
		drafts = append(drafts, draft{kindAdded, i, i + 2, p.replace(both, statements, body), 1})
	}
	return drafts
}

// inner returns a clause as it stands inside a sentence.
func (p passage) inner(clause string) string {
	clause, _ = phrase.Uncapitalize(clause, p.text)
	return clause
}

// replace returns the text of whole with words in the place of part, and a capital if part had one for its place alone.
func (p passage) replace(whole, part extract.Span, words string) string {
	before := p.text[whole.Start:part.Start]
	if lead := strings.TrimRight(before, ` "“‘'(`); lead == "" || strings.HasSuffix(lead, ":") {
		words = phrase.Capitalize(words)
	}
	return before + words + p.text[part.End:whole.End]
}

// with returns the context with text in the place of the sentences of path[first:end].
func (p passage) with(first, end int, text string) string {
	return p.text[:p.path[first].Span.Start] + text + p.text[p.path[end-1].Span.End:]
}

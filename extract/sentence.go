package extract

import (
	"slices"

	"github.com/logictool/logictool/extract/english"
	"github.com/logictool/logictool/extract/english/parse"
)

// Limits on one sentence. Real ones stay far below them.
const (
	maxTokens = 500
	maxWork   = 2_000_000 // tokens that the rules may have examined
)

// A sentence is what the rules can ask about.
type sentence struct {
	text   string // the whole text; token offsets count from source.Body
	source english.Sentence
	*parse.Tree
	all    parse.Range // without the punctuation around it
	unread bool

	cues    []cue
	classes *classes
	class   []classSet
	opening []int // for each token, the bracket or quotation mark that hides it, or -1
	work    int
}

// load makes s the given sentence of text, keeping its buffers.
func (s *sentence) load(x *Extractor, text string, source english.Sentence, readable bool) {
	s.text, s.source, s.classes, s.work = text, source, x.classes, 0
	body := text[source.Body:source.End]
	s.Tree = &parse.Tree{Text: body, Tokens: parse.Tokenize(body)}
	s.cues, s.class = s.cues[:0], s.class[:0]
	s.all = s.trim(parse.Range{From: 0, To: len(s.Tokens)})
	if s.unread = !readable || len(s.Tokens) > maxTokens; s.unread {
		return
	}
	parse.Tag(s.Tokens)
	s.cues = x.lexicon.appendCues(s.cues, s.Tokens)
	if !s.needsRules() {
		return
	}
	for i := range s.Tokens {
		s.class = append(s.class, s.classes.byWord[s.Tokens[i].Word]|s.classes.byTag[s.Tokens[i].Tag])
	}
	s.findEnclosures()
}

// needsRules reports whether s has an opener at its start, or any other connective.
func (s *sentence) needsRules() bool {
	return slices.ContainsFunc(s.cues, func(c cue) bool { return c.kind != opener || c.From == s.all.From })
}

// findEnclosures fills s.opening. A quotation hides its words if it is a mere mention, not speech.
func (s *sentence) findEnclosures() {
	s.opening = slices.Grow(s.opening[:0], len(s.Tokens))[:len(s.Tokens)]
	for i := range s.opening {
		s.opening[i] = -1
	}
	hide := func(open, end int) {
		for i := open + 1; i < end; i++ {
			s.opening[i] = max(s.opening[i], open)
		}
	}
	var brackets []int
	quote := -1
	for i := range s.Tokens {
		switch t := &s.Tokens[i]; {
		case t.Tag == "(":
			brackets = append(brackets, i)
		case t.Tag == ")" && len(brackets) > 0:
			hide(brackets[len(brackets)-1], i)
			brackets = brackets[:len(brackets)-1]
		case t.Word != `"`:
		case quote < 0:
			quote = i
		default:
			if quote > 0 && s.source.Quotation == 0 && s.Tokens[quote-1].IsWord() || !slices.ContainsFunc(s.Tokens[quote:i], isFinite) {
				hide(quote, i)
				if s.Tokens[i-1].Word == "," { // it belongs to the sentence, on whichever side it is printed
					s.opening[i-1] = s.opening[quote]
				}
			}
			quote = -1
		}
	}
}

func isFinite(t parse.Token) bool { return t.IsFinite() }

// trim drops the punctuation at the ends of r, but keeps a bracket or quotation mark whose partner is inside.
func (s *sentence) trim(r parse.Range) parse.Range {
	whole := r
	r = s.Trim(r)
	if r == whole {
		return r
	}
	if r.To < whole.To && r.To+1 < len(s.Tokens) && s.endsAbbreviation(r.To) {
		r.To++
	}
	open, quotes, firstQuote := 0, 0, -1
	for i := r.From; i < r.To; i++ {
		switch s.Tokens[i].Word {
		case "(":
			open++
		case ")":
			open--
		case `"`:
			if quotes++; quotes == 1 {
				firstQuote = i
			}
		}
	}
	next := func(word string) int { // after r
		return slices.IndexFunc(s.Tokens[r.To:whole.To], func(t parse.Token) bool { return t.Word == word }) + 1
	}
	previous := ""
	if r.From > whole.From {
		previous = s.Tokens[r.From-1].Word
	}
	switch {
	case open < 0 && previous == "(":
		r.From--
	case open > 0:
		r.To += next(")")
	}
	switch {
	case previous == `"` && firstQuote >= 0 && (quotes%2 == 1 || next(`"`) > 0 && s.source.Quotation == 0):
		r.From--
		if quotes%2 == 0 {
			r.To += next(`"`)
		}
	case quotes%2 == 1:
		r.To += next(`"`)
	}
	return r
}

// pastQuote gives the quotation mark in `"word," next` to the range that holds the word.
func (s *sentence) pastQuote(r parse.Range) parse.Range {
	closes := func(i int) bool {
		return i > 1 && s.Has(i-1, ",", `"`) && s.count(`"`, parse.Range{From: 0, To: i})%2 == 1
	}
	if r.From < r.To && closes(r.From) {
		r.From++
	}
	if closes(r.To+1) && s.count(`"`, r)%2 == 1 {
		r.To += 2
	}
	return r
}

// endsAbbreviation reports whether token i is the last full stop of "U.S." or "etc.".
func (s *sentence) endsAbbreviation(i int) bool {
	isInitial := len(s.Word(i-1)) == 1 && s.Word(i-2) == "."
	return i > 1 && s.Word(i) == "." && (s.Word(i-1) == "etc" || isInitial)
}

// span returns the bytes of the text that r covers.
func (s *sentence) span(r parse.Range) Span {
	if r.From >= r.To {
		return Span{s.source.Body, s.source.End}
	}
	return Span{s.source.Body + s.Tokens[r.From].Start, s.source.Body + s.Tokens[r.To-1].End}
}

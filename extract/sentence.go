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

// maxSchema is the most tokens in a sentence whose letters can be statements: "Therefore, if not P, then not Q."
const maxSchema = 10

// A sentence is what the rules can ask about.
type sentence struct {
	text   string // the whole text; token offsets count from source.Body
	source english.Sentence
	tokens []parse.Token
	all    tokenRange // without the punctuation around it
	unread bool

	cues    []cue
	classes *classes
	class   []classSet
	opening []int // for each token, the bracket or quotation mark that hides it, or -1
	parses  []parsed
	work    int
	words   []string // buffers for statements
	key     []byte
}

// A tokenRange is tokens[from:to].
type tokenRange struct{ from, to int }

// A parsed is the reading of a range as a main clause, if it has one.
type parsed struct {
	tokenRange
	parse.Clause // its indexes count from the first token of the sentence, not of the range
	ok           bool
}

// load makes s the given sentence of text, keeping its buffers.
func (s *sentence) load(x *Extractor, text string, source english.Sentence, readable bool) {
	s.text, s.source, s.classes, s.work = text, source, x.classes, 0
	s.tokens = parse.AppendTokens(s.tokens[:0], text[source.Body:source.End])
	s.cues, s.class, s.parses = s.cues[:0], s.class[:0], s.parses[:0]
	s.all = s.trim(tokenRange{0, len(s.tokens)})
	if s.unread = !readable || len(s.tokens) > maxTokens; s.unread {
		return
	}
	parse.Tag(s.tokens)
	s.cues = x.lexicon.appendCues(s.cues, s.tokens)
	if !s.needsRules() {
		return
	}
	for i := range s.tokens {
		s.class = append(s.class, s.classes.byWord[s.tokens[i].Word]|s.classes.byTag[s.tokens[i].Tag])
	}
	s.findEnclosures()
}

// needsRules reports whether s has an opener at its start, or any other connective.
func (s *sentence) needsRules() bool {
	return slices.ContainsFunc(s.cues, func(c cue) bool { return c.kind != opener || c.from == s.all.from })
}

// findEnclosures fills s.opening. A quotation hides its words if it is a mere mention, not speech.
func (s *sentence) findEnclosures() {
	s.opening = slices.Grow(s.opening[:0], len(s.tokens))[:len(s.tokens)]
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
	for i := range s.tokens {
		switch t := &s.tokens[i]; {
		case t.Tag == "(":
			brackets = append(brackets, i)
		case t.Tag == ")" && len(brackets) > 0:
			hide(brackets[len(brackets)-1], i)
			brackets = brackets[:len(brackets)-1]
		case t.Word != `"`:
		case quote < 0:
			quote = i
		default:
			if quote > 0 && s.source.Quotation == 0 && s.tokens[quote-1].IsWord() || !slices.ContainsFunc(s.tokens[quote:i], isFinite) {
				hide(quote, i)
				if s.tokens[i-1].Word == "," { // it belongs to the sentence, on whichever side it is printed
					s.opening[i-1] = s.opening[quote]
				}
			}
			quote = -1
		}
	}
}

func isFinite(t parse.Token) bool { return t.IsFinite() }

// trim drops the punctuation at the ends of r, but keeps a bracket or quotation mark whose partner is inside.
func (s *sentence) trim(r tokenRange) tokenRange {
	whole := r
	for r.from < r.to && isPunctuation(&s.tokens[r.from]) {
		r.from++
	}
	for r.from < r.to && isPunctuation(&s.tokens[r.to-1]) {
		r.to--
	}
	if r == whole {
		return r
	}
	if r.to < whole.to && r.to+1 < len(s.tokens) && s.endsAbbreviation(r.to) {
		r.to++
	}
	open, quotes, firstQuote := 0, 0, -1
	for i := r.from; i < r.to; i++ {
		switch s.tokens[i].Word {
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
		return slices.IndexFunc(s.tokens[r.to:whole.to], func(t parse.Token) bool { return t.Word == word }) + 1
	}
	previous := ""
	if r.from > whole.from {
		previous = s.tokens[r.from-1].Word
	}
	switch {
	case open < 0 && previous == "(":
		r.from--
	case open > 0:
		r.to += next(")")
	}
	switch {
	case previous == `"` && firstQuote >= 0 && (quotes%2 == 1 || next(`"`) > 0 && s.source.Quotation == 0):
		r.from--
		if quotes%2 == 0 {
			r.to += next(`"`)
		}
	case quotes%2 == 1:
		r.to += next(`"`)
	}
	return r
}

// pastQuote gives the quotation mark in `"word," next` to the range that holds the word.
func (s *sentence) pastQuote(r tokenRange) tokenRange {
	closes := func(i int) bool {
		return i > 1 && i < len(s.tokens) && s.tokens[i].Word == `"` && s.tokens[i-1].Word == "," && s.count(`"`, tokenRange{0, i})%2 == 1
	}
	if r.from < r.to && closes(r.from) {
		r.from++
	}
	if closes(r.to+1) && s.count(`"`, r)%2 == 1 {
		r.to += 2
	}
	return r
}

// isLetter reports whether r is a capital letter that stands for a statement, as in "If P, then Q".
func (s *sentence) isLetter(r tokenRange) bool {
	if r.to-r.from == 2 && s.tokens[r.from].Word == "not" {
		r.from++
	}
	if r.to-r.from != 1 {
		return false
	}
	text := s.tokens[r.from].Text
	return len(text) == 1 && 'A' <= text[0] && text[0] <= 'Z' && text != "I"
}

// endsAbbreviation reports whether token i is the last full stop of "U.S." or "etc.".
func (s *sentence) endsAbbreviation(i int) bool {
	return i > 1 && i < len(s.tokens) && s.tokens[i].Word == "." &&
		(s.tokens[i-1].Word == "etc" || len(s.tokens[i-1].Word) == 1 && s.tokens[i-2].Word == ".")
}

func isPunctuation(t *parse.Token) bool {
	switch t.Word {
	case ",", ".", "?", "!", ";", ":", parse.Dash, "...", `"`, "(", ")":
		return true
	}
	return false
}

// span returns the bytes of the text that r covers.
func (s *sentence) span(r tokenRange) Span {
	if r.from >= r.to {
		return Span{s.source.Body, s.source.End}
	}
	return Span{s.source.Body + s.tokens[r.from].Start, s.source.Body + s.tokens[r.to-1].End}
}

// parse reads r as a main clause. The result is valid until the next call.
func (s *sentence) parse(r tokenRange) *parsed {
	for r.from < r.to && isPunctuation(&s.tokens[r.from]) {
		r.from++
	}
	for r.from < r.to && isPunctuation(&s.tokens[r.to-1]) {
		r.to--
	}
	s.work += len(s.parses) / 8
	for i := range s.parses {
		if s.parses[i].tokenRange == r {
			return &s.parses[i]
		}
	}
	p := parsed{tokenRange: r}
	if r.from < r.to {
		s.work += 8 * (r.to - r.from)
		p.Clause, p.ok = parse.Parse(s.tokens[r.from:r.to])
		if last := r.to - 1 - r.from; !p.ok && s.tokens[r.to-1].Word == parse.Blank { // the blank holds the verb
			p.Clause, p.ok = parse.Clause{SubjectEnd: last, Verb: last, Main: last, Not: -1}, true
		} else if !p.ok && len(s.tokens) <= maxSchema && s.isLetter(r) {
			p.Clause, p.ok = parse.Clause{SubjectEnd: last, Verb: last, Main: last, Not: -1}, true
		}
		p.shift(r.from)
	}
	s.parses = append(s.parses, p)
	return &s.parses[len(s.parses)-1]
}

func (p *parsed) shift(by int) {
	p.Subject += by
	p.SubjectEnd += by
	p.Verb += by
	p.Main += by
	if p.Not >= 0 {
		p.Not += by
	}
	for i := range p.Inner {
		p.Inner[i] += by
	}
}

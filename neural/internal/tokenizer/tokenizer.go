// Package tokenizer cuts text into the tokens of a pretrained encoder. It
// reads tokenizer.json, and gives the ids and offsets that Hugging Face's
// tokenizers library gives for WordPiece, byte-level BPE and Unigram.
//
// Text passes through the stages that the file names: added tokens are set
// aside, the rest is normalised, split into words, and each word is cut into
// tokens. The truncation and padding stored in the file are ignored.
package tokenizer

import (
	"sort"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A Tokenizer is safe for use by many goroutines.
type Tokenizer struct {
	file      []byte
	spellings map[int32]string
	size      int

	raw, normalized addedTokens // found before and after normalisation
	normalizers     normalizers
	model           model
	layout          layout

	encoders sync.Pool
}

// A model splits normalised text into words, and words into tokens.
type model interface {
	encode(e *encoder, t text)
}

// A Span is the bytes [Start, End) of a text.
type Span struct{ Start, End int }

// An Encoding is the tokens of one text, without the model's special tokens.
// A span holds whole characters, so the tokens of one character share a span.
type Encoding struct {
	IDs   []int32
	Spans []Span
}

// Cover returns the tokens [from, to) that overlap the bytes [start, end).
func (e Encoding) Cover(start, end int) (from, to int) {
	from = sort.Search(len(e.Spans), func(i int) bool { return e.Spans[i].End > start })
	if end <= start {
		return from, from
	}
	to = sort.Search(len(e.Spans), func(i int) bool { return e.Spans[i].Start >= end })
	return from, max(from, to)
}

// JSON returns the tokenizer.json that t was read from. Do not change it.
func (t *Tokenizer) JSON() []byte { return t.file }

// Size returns the highest id plus one: the rows that an embedding needs.
func (t *Tokenizer) Size() int { return t.size }

// Encode cuts s into tokens. A special token such as "[SEP]" within s stays
// text, so that no data can forge the border between context and question.
func (t *Tokenizer) Encode(s string) Encoding { return t.encode(s, false) }

// With special, a special token within s gets its own id, as the tokenizers library does by default.
func (t *Tokenizer) encode(s string, special bool) Encoding {
	e, ok := t.encoders.Get().(*encoder)
	if !ok {
		e = new(encoder)
	}
	defer t.encoders.Put(e)
	e.source, e.trim, e.ids, e.spans = s, t.layout.trim, e.ids[:0], e.spans[:0]
	e.input.set(s)
	t.raw.split(e, e.input, special, func(part text) {
		t.normalized.split(e, t.normalizers.apply(e, part), special, func(part text) {
			t.model.encode(e, part)
		})
	})
	return Encoding{append([]int32(nil), e.ids...), append([]Span(nil), e.spans...)}
}

// A text is a string that knows where each of its bytes came from.
type text struct {
	bytes  []byte
	origin []int // an offset within the source's character that gave bytes[i]
}

func (t *text) set(s string) {
	t.bytes, t.origin = append(t.bytes[:0], s...), t.origin[:0]
	for i := range len(s) {
		t.origin = append(t.origin, i)
	}
}

func (t *text) reset() { t.bytes, t.origin = t.bytes[:0], t.origin[:0] }

func (t *text) add(r rune, origin int) {
	t.bytes = utf8.AppendRune(t.bytes, r)
	for len(t.origin) < len(t.bytes) {
		t.origin = append(t.origin, origin)
	}
}

func (t text) slice(from, to int) text { return text{t.bytes[from:to], t.origin[from:to]} }

// An encoder holds the result and the buffers of one call.
type encoder struct {
	source string
	trim   trimming
	ids    []int32
	spans  []Span

	input, normal, spare, prefixed text
	marks                          []mark
	symbols                        []symbol
	queue                          []candidate
	paths                          []path
}

// emit adds the token id, which is t.bytes[from:to].
func (e *encoder) emit(id int32, t *text, from, to int) {
	span := Span{e.character(t.origin[from]).Start, e.character(t.origin[to-1]).End}
	e.ids, e.spans = append(e.ids, id), append(e.spans, span)
}

// character returns the character of the source that holds byte i. A byte that
// is not valid UTF-8 is a character by itself.
func (e *encoder) character(i int) Span {
	if e.source[i] >= utf8.RuneSelf {
		for start := i; start >= max(0, i-utf8.UTFMax+1); start-- {
			if _, n := utf8.DecodeRuneInString(e.source[start:]); n > 1 && start+n > i {
				return Span{start, start + n}
			}
		}
	}
	return Span{i, i + 1}
}

// trimming says whether spans leave out the spaces at a token's edges.
type trimming struct {
	on        bool
	keepFirst bool // one space before the first token stays
}

// trimLast takes the spaces at the edges of token off the last span. Byte-level
// tokens lose only U+0020; added tokens lose any white space.
func (e *encoder) trimLast(token []byte, added bool) {
	if !e.trim.on {
		return
	}
	isSpace := func(r rune) bool { return r == ' ' || added && unicode.IsSpace(r) }
	lead, trail := 0, 0
	for rest := token; len(rest) > 0; lead++ {
		r, n := utf8.DecodeRune(rest)
		if !isSpace(r) {
			break
		}
		rest = rest[n:]
	}
	for rest := token; len(rest) > 0; trail++ {
		r, n := utf8.DecodeLastRune(rest)
		if !isSpace(r) {
			break
		}
		rest = rest[:len(rest)-n]
	}
	span := &e.spans[len(e.spans)-1]
	if e.trim.keepFirst && lead == 1 && (len(e.spans) == 1 || span.Start == 0) {
		lead = 0
	}
	for ; lead > 0 && span.Start < span.End; lead-- {
		span.Start = e.character(span.Start).End
	}
	for ; trail > 0 && span.Start < span.End; trail-- {
		span.End = e.character(span.End - 1).Start
	}
}

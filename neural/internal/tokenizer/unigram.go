package tokenizer

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"
)

// unigram is SentencePiece's model (Kudo 2018), which DeBERTa-v3 and XLM-RoBERTa use. Each
// token has a log probability, and a word is cut into the likeliest sequence of tokens.
type unigram struct {
	pieces  map[string]piece
	unknown piece // for a character that is no token
	longest int   // bytes of the longest token

	metaspace
}

type piece struct {
	id    int32
	score float64
}

// A metaspace says how words are found. A marker takes the place of each space, and begins the next word.
type metaspace struct {
	marker    []byte
	prepend   string // whether a text gets a marker first: "always", "never", or "first" for the very start
	split     bool   // no token reaches across a marker
	dropSpace bool   // before all that, the text is split at white space of any kind
}

// unknownPenalty is how far an unknown character's score lies below the lowest of a token.
const unknownPenalty = 10

func newUnigram(m *modelFile, special []addedToken, words metaspace) (*unigram, error) {
	scores := m.Vocab.scores
	switch {
	case m.ByteFallback:
		return nil, errors.New("Unigram with byte_fallback is not supported") //nolint:staticcheck // the model's name
	case m.UnknownID == nil || *m.UnknownID < 0 || int(*m.UnknownID) >= len(scores):
		return nil, fmt.Errorf("unk_id must be one of the %d tokens", len(scores))
	}
	u := &unigram{pieces: make(map[string]piece, len(scores)), metaspace: words}
	u.unknown = piece{*m.UnknownID, slices.Min(scores) - unknownPenalty}
	for token, id := range m.Vocab.ids {
		u.pieces[token], u.longest = piece{id, scores[id]}, max(u.longest, len(token))
	}
	// The vocabulary holds the special tokens too, and they must not come of text.
	for _, token := range special {
		if token.Special {
			delete(u.pieces, token.Content)
		}
	}
	return u, nil
}

func (u *unigram) encode(e *encoder, t text) {
	for u.dropSpace {
		space := bytes.IndexFunc(t.bytes, unicode.IsSpace)
		if space < 0 {
			break
		}
		_, n := utf8.DecodeRune(t.bytes[space:])
		u.encodeWords(e, t.slice(0, space))
		t = t.slice(space+n, len(t.bytes))
	}
	u.encodeWords(e, t)
}

func (u *unigram) encodeWords(e *encoder, t text) {
	if len(t.bytes) == 0 {
		return
	}
	for t = u.mark(&e.prefixed, t); len(t.bytes) > 0; {
		end := len(t.bytes)
		if next := bytes.Index(t.bytes[1:], u.marker); u.split && next >= 0 {
			end = 1 + next
		}
		u.cut(e, t.slice(0, end))
		t = t.slice(end, len(t.bytes))
	}
}

// mark writes t to out with its markers.
func (m *metaspace) mark(out *text, t text) text {
	out.reset()
	wanted := m.prepend == "always" || m.prepend == "first" && t.origin[0] == 0
	if present := t.bytes[0] == ' ' || bytes.HasPrefix(t.bytes, m.marker); wanted && !present {
		out.substitute(m.marker, t)
	}
	for i, c := range t.bytes {
		if c == ' ' {
			out.substitute(m.marker, t.slice(i, i+1))
		} else {
			out.keep(t.slice(i, i+1))
		}
	}
	return *out
}

// A path is the likeliest tokens up to some byte of a word. Its last token began at from.
type path struct {
	piece   // the last token, with the score of all
	from    int
	reached bool
}

// cut emits the tokens of a word, by Viterbi's algorithm. Of two equal paths the one found first wins.
func (u *unigram) cut(e *encoder, word text) {
	s := word.bytes
	best := slices.Grow(e.paths[:0], len(s)+1)[:len(s)+1]
	clear(best)
	offer := func(p piece, from, to int) {
		if p.score += best[from].score; !best[to].reached || p.score > best[to].score {
			best[to] = path{p, from, true}
		}
	}
	for from := 0; from < len(s); {
		_, size := utf8.DecodeRune(s[from:])
		if _, ok := u.pieces[string(s[from:from+size])]; !ok {
			offer(u.unknown, from, from+size)
		}
		for to := from + size; to <= min(len(s), from+u.longest); to++ {
			if p, ok := u.pieces[string(s[from:to])]; ok {
				offer(p, from, to)
			}
		}
		from += size
	}
	first := len(e.ids)
	for to := len(s); to > 0; {
		id, from := best[to].id, best[to].from
		for id == u.unknown.id && from > 0 && best[from].id == id { // unknown neighbours are one token
			from = best[from].from
		}
		e.emit(id, &word, from, to)
		to = from
	}
	slices.Reverse(e.ids[first:])
	slices.Reverse(e.spans[first:])
	e.paths = best
}

package tokenizer

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// wordPiece is BERT's model: each word is cut greedily into the longest tokens
// of the vocabulary, and is unknown as a whole if that fails.
type wordPiece struct {
	first   map[string]int32
	later   map[string]int32 // the tokens that continue a word, without their "##"
	unknown int32
	longest int // bytes of the longest token
	maxWord int // characters; a longer word is unknown
}

func newWordPiece(m *modelFile) (*wordPiece, error) {
	w := &wordPiece{first: m.Vocab.ids, later: map[string]int32{}, maxWord: m.MaxWord}
	var ok bool
	if w.unknown, ok = m.Vocab.ids[m.Unknown]; !ok {
		return nil, fmt.Errorf("the unknown token %q is not in the vocabulary", m.Unknown)
	}
	if m.MaxWord <= 0 {
		return nil, fmt.Errorf("max_input_chars_per_word is %d; it must be positive", m.MaxWord)
	}
	for token, id := range m.Vocab.ids {
		w.longest = max(w.longest, len(token))
		if rest, ok := strings.CutPrefix(token, m.Prefix); ok {
			w.later[rest] = id
		}
	}
	return w, nil
}

func (w *wordPiece) encode(e *encoder, t text) {
	for from, to := nextWord(t.bytes, 0); from < to; from, to = nextWord(t.bytes, to) {
		if n := len(e.ids); !w.cut(e, &t, from, to) {
			e.ids, e.spans = e.ids[:n], e.spans[:n]
			e.emit(w.unknown, &t, from, to)
		}
	}
}

// cut emits the tokens of the word t.bytes[from:to], and reports whether they
// spell all of it.
func (w *wordPiece) cut(e *encoder, t *text, from, to int) bool {
	if to-from > w.maxWord && utf8.RuneCount(t.bytes[from:to]) > w.maxWord {
		return false
	}
	vocabulary := w.first
	for end := min(to, from+w.longest); end > from; {
		id, ok := vocabulary[string(t.bytes[from:end])]
		if !ok {
			end--
			continue
		}
		e.emit(id, t, from, end)
		vocabulary, from, end = w.later, end, min(to, end+w.longest)
	}
	return from == to
}

// nextWord returns the first word of s[from:], which is empty if there is none.
// Spaces part words, and each punctuation mark is a word.
func nextWord(s []byte, from int) (start, end int) {
	for start, end = from, from; end < len(s); {
		if c := s[end]; 'a' <= c && c <= 'z' {
			end++
			continue
		}
		r, n := utf8.DecodeRune(s[end:])
		space := unicode.IsSpace(r)
		switch {
		case !space && !isPunctuation(r):
			end += n
		case start < end:
			return start, end
		case space:
			start, end = end+n, end+n
		default:
			return start, end + n
		}
	}
	return start, end
}

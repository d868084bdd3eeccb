package tokenizer

import (
	"errors"
	"fmt"
	"sync/atomic"
)

// bpe is RoBERTa's model: a word starts as its bytes, and neighbours are joined
// in the order of a list of merges.
type bpe struct {
	bytes       [256]int32
	merges      map[pair]merge
	words       map[string]*word // the vocabulary, as bytes
	prefixSpace bool             // text that starts with no space is given one
}

type pair struct{ left, right int32 }

type merge struct{ rank, id int32 }

// A word is a token that may be a whole word. Most words of a text are, but the
// merges need not lead to it, so that is learnt when it is first met.
type word struct {
	id    int32
	whole atomic.Bool
}

func newBPE(m *modelFile, prefixSpace bool) (*bpe, error) {
	switch {
	case m.Dropout != 0:
		return nil, errors.New("BPE with dropout is not supported")
	case m.Prefix != "" || m.Suffix != "":
		return nil, errors.New("BPE with a prefix or suffix on its tokens is not supported")
	}
	b := &bpe{
		merges:      make(map[pair]merge, len(m.Merges)),
		words:       make(map[string]*word, len(m.Vocab.ids)),
		prefixSpace: prefixSpace,
	}
	byteOf := map[rune]byte{}
	for c, r := range byteAlphabet() {
		id, ok := m.Vocab.ids[string(r)]
		if neverInUTF8 := c == 0xC0 || c == 0xC1 || c > 0xF4; !ok && !neverInUTF8 {
			return nil, fmt.Errorf("the vocabulary has no token for byte 0x%02X, so text would be lost", c)
		}
		b.bytes[c], byteOf[r] = id, byte(c)
	}
	for rank, parts := range m.Merges {
		var ids [3]int32
		for i, token := range [3]string{parts[0], parts[1], parts[0] + parts[1]} {
			var ok bool
			if ids[i], ok = m.Vocab.ids[token]; !ok {
				return nil, fmt.Errorf("merge %d needs %q, which is not in the vocabulary", rank+1, token)
			}
		}
		b.merges[pair{ids[0], ids[1]}] = merge{int32(rank), ids[2]}
	}
	var spelling []byte
tokens:
	for token, id := range m.Vocab.ids {
		spelling = spelling[:0]
		for _, r := range token {
			c, ok := byteOf[r]
			if !ok {
				continue tokens // no bytes spell it
			}
			spelling = append(spelling, c)
		}
		w := &word{id: id}
		w.whole.Store(m.IgnoreMerges)
		b.words[string(spelling)] = w
	}
	return b, nil
}

func (b *bpe) encode(e *encoder, t text) {
	if b.prefixSpace && t.bytes[0] != ' ' {
		p := &e.prefixed
		p.reset()
		p.add(' ', t.origin[0])
		p.keep(t)
		t = *p
	}
	emit := func(id int32, from, to int) {
		e.emit(id, &t, from, to)
		e.trimLast(t.bytes[from:to], false)
	}
	for to := 0; to < len(t.bytes); {
		from := to
		to += wordLength(t.bytes[from:])
		known := b.words[string(t.bytes[from:to])]
		if known != nil && known.whole.Load() {
			emit(known.id, from, to)
			continue
		}
		symbols := b.join(e, t.bytes[from:to])
		if known != nil && symbols[0].next == len(symbols) {
			known.whole.Store(true)
		}
		for i := 0; i < len(symbols); i = symbols[i].next {
			emit(symbols[i].id, from+i, from+symbols[i].next)
		}
	}
}

// A symbol is a token in a linked list. Its index is its first byte's.
type symbol struct {
	id         int32 // -1 once joined to the one before
	prev, next int
}

// A candidate is a merge of the symbol at an index with the next one.
type candidate struct {
	merge
	at int
}

func (c candidate) before(d candidate) bool {
	return c.rank < d.rank || c.rank == d.rank && c.at < d.at
}

// join applies the merges to s, in time n log n however long a word is.
func (b *bpe) join(e *encoder, s []byte) []symbol {
	symbols, queue := e.symbols[:0], e.queue[:0]
	for i, c := range s {
		symbols = append(symbols, symbol{b.bytes[c], i - 1, i + 1})
	}
	mergeAt := func(i int) (merge, bool) {
		if i < 0 || symbols[i].next == len(s) {
			return merge{}, false
		}
		m, ok := b.merges[pair{symbols[i].id, symbols[symbols[i].next].id}]
		return m, ok
	}
	offer := func(i int) {
		if m, ok := mergeAt(i); ok {
			queue = push(queue, candidate{m, i})
		}
	}
	for i := range s {
		offer(i)
	}
	for len(queue) > 0 {
		var c candidate
		c, queue = pop(queue)
		if m, ok := mergeAt(c.at); !ok || m.id != c.id {
			continue // one of the two has been joined to another
		}
		left := &symbols[c.at]
		right := &symbols[left.next]
		left.id, left.next, right.id = c.id, right.next, -1
		if left.next < len(s) {
			symbols[left.next].prev = c.at
		}
		offer(left.prev)
		offer(c.at)
	}
	e.symbols, e.queue = symbols, queue
	return symbols
}

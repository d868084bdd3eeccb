package tokenizer

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// A charsmap is SentencePiece's precompiled normaliser: a trie from pieces of text to what replaces
// them. Its file is the size of the trie in bytes, the trie, and the replacements, each ended by a 0.
type charsmap struct {
	trie         []unit
	replacements []byte
}

// A unit is a node of a double-array trie in the layout of the library Darts-clone. The child
// for the byte c is at the node's own place ^ offset ^ c, and its value is the child for 0.
type unit uint32

func (u unit) label() unit    { return u & (1<<31 | 0xff) }
func (u unit) hasValue() bool { return u>>8&1 == 1 }
func (u unit) offset() uint32 { return uint32(u >> 10 << (u & (1 << 9) >> 6)) }
func (u unit) value() int     { return int(u &^ (1 << 31)) }

func newCharsmap(file []byte) (normalizer, error) {
	if len(file) < 4 || int64(binary.LittleEndian.Uint32(file)) > int64(len(file)-4) {
		return nil, errors.New("the tokenizer's precompiled_charsmap is cut short")
	}
	size := binary.LittleEndian.Uint32(file)
	m := &charsmap{make([]unit, size/4), file[4+size:]}
	for i := range m.trie {
		m.trie[i] = unit(binary.LittleEndian.Uint32(file[4+4*i:]))
	}
	return m, nil
}

func (m *charsmap) at(place uint32) unit {
	if int64(place) >= int64(len(m.trie)) {
		return 0
	}
	return m.trie[place]
}

// lookUp returns the replacement of the shortest beginning of s that has one.
func (m *charsmap) lookUp(s []byte) (replacement []byte, ok bool) {
	place := m.at(0).offset()
	for _, c := range s {
		node := m.at(place ^ uint32(c))
		if c == 0 || node.label() != unit(c) {
			break
		}
		if place ^= uint32(c) ^ node.offset(); node.hasValue() {
			start := min(m.at(place).value(), len(m.replacements))
			replacement, _, _ = bytes.Cut(m.replacements[start:], []byte{0})
			return replacement, true
		}
	}
	return nil, false
}

// normalize follows the tokenizers library, where SentencePiece itself takes the longest match:
// it looks up a short grapheme cluster as a whole, and otherwise each character of it.
func (m *charsmap) normalize(e *encoder, t text) {
	const longestCluster = 5 // bytes
	grew := false            // the last piece became more characters than it was
	replace := func(with []byte, old text) {
		if len(with) == 0 && grew { // the last of those then stands for what is deleted, as in that library
			last, size := utf8.DecodeLastRune(e.normal.bytes)
			e.normal = e.normal.slice(0, len(e.normal.bytes)-size)
			e.normal.add(last, old.origin[0])
		}
		e.normal.substitute(with, old)
		grew = utf8.RuneCount(with) > utf8.RuneCount(old.bytes)
	}
	for len(t.bytes) > 0 {
		cluster := t.slice(0, clusterLength(t.bytes))
		t = t.slice(len(cluster.bytes), len(t.bytes))
		if replacement, ok := m.lookUp(cluster.bytes); ok && len(cluster.bytes) <= longestCluster {
			replace(replacement, cluster)
			continue
		}
		for len(cluster.bytes) > 0 {
			_, n := utf8.DecodeRune(cluster.bytes)
			if replacement, ok := m.lookUp(cluster.bytes[:n]); ok {
				replace(replacement, cluster.slice(0, n))
			} else {
				e.normal.keep(cluster.slice(0, n))
				grew = false
			}
			cluster = cluster.slice(n, len(cluster.bytes))
		}
	}
}

// clusterLength returns the bytes of the first grapheme cluster of s.
func clusterLength(s []byte) int {
	if len(s) > 1 && s[0] != '\r' && max(s[0], s[1]) < utf8.RuneSelf {
		return 1
	}
	cluster, _, _, _ := uniseg.FirstGraphemeCluster(s, -1)
	return len(cluster)
}

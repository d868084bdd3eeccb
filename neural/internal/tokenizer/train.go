package tokenizer

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"unicode/utf8"
)

// blankFile is an uncased BERT tokenizer that knows only its special tokens.
//
//go:embed blank.json
var blankFile []byte

// Train builds an uncased WordPiece tokenizer of at most size tokens for texts,
// in whatever order they come. The ids 0 to 4 are always [PAD], [UNK], [CLS],
// [SEP] and [MASK]. Then come the characters of the texts, the commonest first,
// the rest of ASCII, and the pieces made by joining the commonest neighbours
// again and again, while they occur twice.
func Train(texts iter.Seq[string], size int) *Tokenizer {
	blank := mustParse(blankFile)
	maxWord := blank.model.(*wordPiece).maxWord
	counts := map[string]int{}
	var e encoder
	for s := range texts {
		e.input.set(s)
		normal := blank.normalizers.apply(&e, e.input).bytes
		for from, to := nextWord(normal, 0); from < to; from, to = nextWord(normal, to) {
			if utf8.RuneCount(normal[from:to]) <= maxWord {
				counts[string(normal[from:to])]++
			}
		}
	}
	t := trainer{room: min(size, maxID) - blank.size, ids: map[string]int32{}}
	t.addCharacters(counts)
	t.addJoins(counts)

	const last = `"[MASK]": 4`
	vocabulary := []byte(last)
	for i, piece := range t.pieces {
		quoted, _ := json.Marshal(piece) // a string cannot fail
		vocabulary = fmt.Appendf(vocabulary, ",\n      %s: %d", quoted, blank.size+i)
	}
	return mustParse(bytes.Replace(blankFile, []byte(last), vocabulary, 1))
}

func mustParse(data []byte) *Tokenizer {
	t, err := Parse(data)
	if err != nil {
		panic("tokenizer: built an unreadable file: " + err.Error())
	}
	return t
}

// continued marks a piece that is not the first of its word.
const continued = "##"

type trainer struct {
	room   int // for pieces
	pieces []string
	ids    map[string]int32 // indexes of pieces

	words  []trainingWord
	counts map[pair]int
	within map[pair][]int // the words that hold a pair, or once did
}

type trainingWord struct {
	pieces []int32
	count  int
}

func (t *trainer) add(piece string) {
	if _, ok := t.ids[piece]; !ok && len(t.pieces) < t.room {
		t.ids[piece] = int32(len(t.pieces))
		t.pieces = append(t.pieces, piece)
	}
}

// characters returns word as pieces of one character.
func characters(word string) []string {
	var pieces []string
	prefix := ""
	for _, r := range word {
		pieces, prefix = append(pieces, prefix+string(r)), continued
	}
	return pieces
}

func (t *trainer) addCharacters(words map[string]int) {
	counts := map[string]int{}
	for word, n := range words {
		for _, piece := range characters(word) {
			counts[piece] += n
		}
	}
	for _, piece := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	}) {
		t.add(piece)
	}
	for r := '!'; r <= '~'; r++ {
		t.add(string(toLower(r)))
		if !isPunctuation(r) {
			t.add(continued + string(toLower(r)))
		}
	}
}

// A tally is a pair's count at some time. Ties go to the older pieces.
type tally struct {
	pair
	count int
}

func (a tally) before(b tally) bool {
	return cmp.Or(b.count-a.count, int(a.left-b.left), int(a.right-b.right)) < 0
}

func (t *trainer) addJoins(words map[string]int) {
	if len(t.pieces) >= t.room {
		return // and some characters may have no piece
	}
	t.counts, t.within = map[pair]int{}, map[pair][]int{}
	changed := map[pair]bool{}
	for word, n := range words {
		w := trainingWord{count: n}
		for _, piece := range characters(word) {
			w.pieces = append(w.pieces, t.ids[piece])
		}
		t.words = append(t.words, w)
		t.count(len(t.words)-1, +1, changed)
	}
	var queue []tally
	for len(t.pieces) < t.room {
		for p := range changed {
			if t.counts[p] >= 2 {
				queue = push(queue, tally{p, t.counts[p]})
			}
		}
		if len(queue) == 0 {
			return
		}
		var best tally
		best, queue = pop(queue)
		changed = nil
		if best.count == t.counts[best.pair] {
			changed = t.join(best.pair)
		}
	}
}

// count adds the pairs of word i to the counts, or with sign -1 takes them off.
func (t *trainer) count(i, sign int, changed map[pair]bool) {
	w := t.words[i]
	for j := 1; j < len(w.pieces); j++ {
		p := pair{w.pieces[j-1], w.pieces[j]}
		t.counts[p] += sign * w.count
		changed[p] = true
		if sign > 0 {
			t.within[p] = append(t.within[p], i)
		}
	}
}

// join makes p one piece in every word, and returns the pairs counted anew.
func (t *trainer) join(p pair) map[pair]bool {
	piece := t.pieces[p.left] + t.pieces[p.right][len(continued):]
	t.add(piece)
	words := t.within[p]
	delete(t.within, p)
	slices.Sort(words)
	changed := map[pair]bool{}
	for _, i := range slices.Compact(words) {
		t.count(i, -1, changed)
		w := &t.words[i]
		for j := 1; j < len(w.pieces); j++ {
			if (pair{w.pieces[j-1], w.pieces[j]}) == p {
				w.pieces = slices.Replace(w.pieces, j-1, j+1, t.ids[piece])
			}
		}
		t.count(i, +1, changed)
	}
	return changed
}

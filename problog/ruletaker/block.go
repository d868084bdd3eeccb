package ruletaker

import (
	"cmp"
	"iter"
	"math/bits"
	"strconv"
	"strings"

	"github.com/logictool/logictool/problog/ruletaker/english"
)

// blockSize is how many theories are balanced together. A block depends on no
// other, so it is the unit of parallel work.
const blockSize = 32

// A block is a run of theories.
type block struct {
	number     int
	start, end int     // of the theories that are wanted, from 0 to blockSize
	given      []given // for Options.From
}

// blocks yields the shard's work. Invented theories are cut into consecutive
// ranges, so that the parts can simply be joined.
func (o *Options) blocks() iter.Seq2[block, error] {
	if o.From != nil {
		return o.givenBlocks
	}
	boundary := func(shard int) int {
		hi, lo := bits.Mul64(uint64(o.Theories), uint64(shard))
		n, _ := bits.Div64(hi, lo, uint64(max(o.Shards, 1)))
		return int(n)
	}
	return func(yield func(block, error) bool) {
		start, end := boundary(o.Shard), boundary(o.Shard+1)
		for n := start / blockSize; start < end && n <= (end-1)/blockSize; n++ {
			if !yield(block{number: n, start: max(start-n*blockSize, 0), end: min(end-n*blockSize, blockSize)}, nil) {
				return
			}
		}
	}
}

// A given is an existing theory, without probabilities.
type given struct {
	id, context string
	line        int
}

// givenBlocks yields the theories of From. Their number is not known before
// the end, so shards take blocks in turn.
func (o *Options) givenBlocks(yield func(block, error) bool) {
	var b block
	flush := func() bool {
		full := b
		full.end, b = len(b.given), block{number: b.number + 1}
		return full.end == 0 || full.number%max(o.Shards, 1) != o.Shard || yield(full, nil)
	}
	count, lastContext, lastBare := 0, "", ""
	for record, err := range o.From {
		if err != nil {
			yield(block{}, err)
			return
		}
		if len(record.Rows) == 0 || count > 0 && record.Rows[0].Context == lastContext {
			continue
		}
		lastContext = record.Rows[0].Context
		// RuleTaker-pro's files repeat a theory for each question, with other adverbs.
		bare := english.WithoutHedges(lastContext)
		if count > 0 && bare == lastBare {
			continue
		}
		if count == o.Theories && count > 0 {
			break
		}
		count, lastBare = count+1, bare
		id := cmp.Or(strings.Clone(record.ID), strconv.Itoa(count)) // or the manifest would keep the reader's whole buffer
		if b.given = append(b.given, given{id, bare, record.Line}); len(b.given) == blockSize && !flush() {
			return
		}
	}
	flush()
}

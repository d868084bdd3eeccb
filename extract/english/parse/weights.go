package parse

import (
	"iter"
	"math"
	"math/bits"
)

// features yields the name and the weights of each feature in prose's weights.gob.
// The file holds a map[string]map[string]float64. Decoding that with encoding/gob
// builds 75,000 maps, which takes longer than all the rest of a short command.
func features(file []byte, tags map[string]uint8) iter.Seq2[string, weights] {
	return func(yield func(string, weights) bool) {
		g := gobStream(file)
		for { // past the messages that define types, whose ids are negative
			message := gobStream(g.text())
			if message.uint()&1 == 0 {
				g = message[1:] // past the 0 before a value that is not a struct
				break
			}
		}
		for range g.uint() {
			name := g.text()
			ws := make(weights, g.uint())
			for i := range ws {
				ws[i] = weight{tags[g.text()], float32(math.Float64frombits(bits.ReverseBytes64(g.uint())))}
			}
			if !yield(name, ws) {
				return
			}
		}
	}
}

// A gobStream is the bytes that are left to read, in the encoding that package gob documents.
type gobStream string

// uint reads one byte below 128, or else a negated count and that many bytes.
func (g *gobStream) uint() (n uint64) {
	first := g.take(1)[0]
	if first < 128 {
		return uint64(first)
	}
	for _, b := range []byte(g.take(uint64(-first))) {
		n = n<<8 | uint64(b)
	}
	return n
}

func (g *gobStream) text() string { return g.take(g.uint()) }

func (g *gobStream) take(n uint64) string {
	taken := (*g)[:n]
	*g = (*g)[n:]
	return string(taken)
}

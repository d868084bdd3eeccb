package proof

// A bitset is a set of small integers. Two that meet in an operation have one length.
type bitset []uint64

// A matrix is a list of bitsets.
type matrix struct {
	bits  bitset
	width int
}

func newMatrix(rows, columns int) matrix {
	width := (columns + 63) / 64
	return matrix{make(bitset, rows*width), width}
}

func (m matrix) row(i int) bitset { return m.bits[i*m.width : (i+1)*m.width] }

func (s bitset) has(i int) bool { return s[i/64]>>(i%64)&1 != 0 }

func (s bitset) add(i int) { s[i/64] |= 1 << (i % 64) }

func (s bitset) fill() {
	for i := range s {
		s[i] = ^uint64(0)
	}
}

// join adds the members of t.
func (s bitset) join(t bitset) {
	for i, word := range t {
		s[i] |= word
	}
}

// meet keeps only the members of t.
func (s bitset) meet(t bitset) (changed bool) {
	for i, word := range t {
		changed = changed || s[i]&^word != 0
		s[i] &= word
	}
	return changed
}

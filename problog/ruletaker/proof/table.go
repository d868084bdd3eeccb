package proof

import "github.com/logictool/logictool/problog/ruletaker/theory"

// A factTable lists distinct facts, and finds their places.
//
// Most theories have a few dozen facts. Scanning their marks costs less than
// hashing three strings, and far less than building a map.
type factTable struct {
	items  []theory.Fact
	marks  []uint32
	places map[theory.Fact]int // in place of marks, for many facts
}

func newFactTable(facts []theory.Fact) factTable {
	const few = 200
	t := factTable{items: facts}
	if len(facts) > few {
		t.places = make(map[theory.Fact]int, len(facts))
		for i, f := range facts {
			t.places[f] = i
		}
		return t
	}
	t.marks = make([]uint32, len(facts))
	for i := range facts {
		t.marks[i] = mark(&facts[i])
	}
	return t
}

// find returns the place of a fact, or -1.
func (t *factTable) find(f theory.Fact) int {
	if i, ok := t.places[f]; ok {
		return i
	}
	want := mark(&f)
	for i, m := range t.marks {
		if m == want && t.items[i] == f {
			return i
		}
	}
	return -1
}

// mark is the same for equal facts, and seldom for others.
func mark(f *theory.Fact) uint32 {
	return wordMark(f.Subject)<<16 ^ wordMark(f.Verb)<<8 ^ wordMark(f.Object)
}

func wordMark(w string) uint32 {
	if w == "" {
		return 0
	}
	return uint32(len(w)) + 31*uint32(w[0]) + 961*uint32(w[len(w)-1])
}

package logic

import (
	"math/bits"
	"slices"
)

// A collector frees the heap of what neither the query nor any choice can
// reach. It marks cells in a bitmap and slides them down, which keeps their
// order: backtracking and the order of variables depend on it.
type collector struct {
	heap   cells
	marks  bitmap
	before []int // how many cells are marked before each word of marks
	slots  bitmap
	frames bitmap
	todo   []word
}

type bitmap []uint64

func (b bitmap) has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }

// add sets a bit, and reports whether it was clear.
func (b bitmap) add(i int) bool {
	was := b[i>>6]
	b[i>>6] |= 1 << (i & 63)
	return b[i>>6] != was
}

func (b bitmap) cleared(size int) bitmap { return append(b[:0], make(bitmap, size>>6+1)...) }

func (b bitmap) all(yield func(int) bool) {
	for i, rest := range b {
		for ; rest != 0; rest &= rest - 1 {
			if !yield(i<<6 + bits.TrailingZeros64(rest)) {
				return
			}
		}
	}
}

func (m *machine) collect(arity int) {
	if m.breaksDif() { // the trail must be read before it is thinned, and this branch is about to fail
		return
	}
	g := &m.collector
	frames := max(m.frame+1, m.keptFrames)
	slots := m.frames[frames-1].top
	g.heap, g.marks = m.heap, g.marks.cleared(len(m.heap))
	g.frames, g.slots = g.frames.cleared(frames), g.slots.cleared(slots)

	g.marks.add(0)
	m.difs.mark(g)
	g.mark(m.x[:arity]...)
	g.mark(m.saved...)
	m.markFrames(m.site, m.frame)
	for i := range m.choices {
		m.markFrames(m.choices[i].site, m.choices[i].frame)
	}
	g.count()

	g.forwardAll(m.x[:arity])
	g.forwardAll(m.saved)
	for i := range g.slots.all {
		m.slots[i] = g.forward(m.slots[i])
	}
	m.forwardChoices()
	m.forwardMemos(g)
	m.difs.forward(g, len(m.trail))
	m.heap, g.heap = g.slide(), nil

	// Waiting for as much garbage as there is to scan keeps the cost linear.
	// Half of the memory that is left stays free for built-ins, which cannot collect.
	scanned := len(m.heap) + slots + frames + len(m.saved) + 4*len(m.choices) + equationCells*len(m.difs.equations)
	m.collectAt = len(m.heap) + min(max(firstCollection, scanned), (m.maxMemory-m.memory())/16)
	if room := m.collectAt + stepsPerPoll; room > cap(m.heap) {
		m.heap = slices.Grow(m.heap, room-len(m.heap))
	}
}

// markFrames marks what the clauses that wait for a call to return will need.
func (m *machine) markFrames(site *instr, at int) {
	for g := &m.collector; at > 0; {
		f := &m.frames[at]
		for _, slot := range site.live {
			if i := f.base + int(slot); g.slots.add(i) {
				g.mark(m.slots[i])
			}
		}
		if !g.frames.add(at) {
			return
		}
		site, at = f.site, f.parent
	}
}

func (g *collector) mark(roots ...word) {
	h, todo := g.heap, g.todo
	for _, root := range roots {
		for todo = append(todo, root); len(todo) > 0; {
			w := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			from, to := w.addr(), w.addr()
			switch w.tag() {
			case tagRef:
				to++
			case tagList:
				to += 2
			case tagStruct:
				if g.marks.add(from) {
					to += 1 + h[from].arity()
				}
			case tagBox:
				if g.marks.add(from) {
					for i := range h[from].size() {
						g.marks.add(from + i)
					}
				}
			}
			for i := to - 1; i >= from; i-- {
				if g.marks.add(i) && h[i].isPointer() {
					todo = append(todo, h[i])
				}
			}
		}
	}
	g.todo = todo
}

func (g *collector) count() {
	g.before = g.before[:0]
	total := 0
	for _, marks := range g.marks {
		g.before = append(g.before, total)
		total += bits.OnesCount64(marks)
	}
}

// moved returns where the first marked cell from an address on will be.
func (g *collector) moved(at int) int {
	return g.before[at>>6] + bits.OnesCount64(g.marks[at>>6]&(1<<(at&63)-1))
}

func (g *collector) forward(w word) word {
	if w.isPointer() {
		return pointer(w.tag(), g.moved(w.addr()))
	}
	return w
}

func (g *collector) forwardAll(words []word) {
	for i, w := range words {
		words[i] = g.forward(w)
	}
}

// forwardChoices also drops from the trail the variables that are garbage, or
// that were trailed for a choice which has since been cut.
func (m *machine) forwardChoices() {
	g, kept := &m.collector, m.trail[:0]
	for i := range m.choices {
		c, end := &m.choices[i], len(m.trail)
		if i+1 < len(m.choices) {
			end = m.choices[i+1].trail
		}
		own := m.trail[c.trail:end]
		c.trail = len(kept)
		for _, at := range own {
			if at < c.heap && g.marks.has(at) {
				kept = append(kept, g.moved(at))
			}
		}
		c.heap = g.moved(c.heap)
		m.trailOlder(c.heap)
	}
	m.trail = kept
}

func (g *collector) slide() cells {
	h, to, raw := g.heap, 0, 0
	for from := range g.marks.all {
		w := h[from]
		switch {
		case raw > 0:
			raw--
		case w.tag() == tagHeader:
			raw = w.size() - 1
		default:
			w = g.forward(w)
		}
		h[to] = w
		to++
	}
	return h[:to]
}

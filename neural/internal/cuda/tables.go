package cuda

import (
	"math"
	"math/bits"
	"slices"

	"github.com/logictool/logictool/neural/internal/device"
)

// A table is a layout of the batch as 32-bit words, in the form of a struct of the kernels.
// The card keeps the last of each kind, so that the layers of a pass share one copy.
type table struct {
	words  []int32
	buffer device.Buffer
}

const (
	groupTable = iota
	sumTable
	sharesTable
	gradientTable
	parameterTable
	otherTable
	tableKinds
)

// put adds to the table being made.
func (d *GPU) put(words ...int) {
	for _, w := range words {
		d.words = append(d.words, int32(w))
	}
}

// putAddresses adds two words for each, which must begin at an even word.
func (d *GPU) putAddresses(all ...address) {
	for _, a := range all {
		d.words = append(d.words, int32(a), int32(a>>32))
	}
}

func floatWord(x float32) int { return int(math.Float32bits(x)) }

// here returns the offset of the next word.
func (d *GPU) here() address { return 4 * address(len(d.words)) }

// send ends the table being made, and returns its address.
func (d *GPU) send(kind int) address {
	t := &d.tables[kind]
	if !slices.Equal(t.words, d.words) {
		t.words, d.words = d.words, t.words
		to := d.out(d.grow(&t.buffer, len(t.words)))
		d.do(func(v driver) error { return v.upload(to, bytesOf(t.words)) })
	}
	d.words = d.words[:0]
	return d.in(t.buffer)
}

// groups is a [device.Groups] on the card.
type groups struct {
	*device.Groups
	list address
}

func (d *GPU) sendGroups(g *device.Groups) groups {
	for i := range g.List {
		group := &g.List[i]
		d.put(group.Start, group.Len, group.Width, group.Block(0, 1).Start)
	}
	return groups{g, d.send(groupTable)}
}

// cover returns a grid that gives each group and head the same number of blocks: enough
// for the largest size, at perBlock each.
func (g groups) cover(heads, perBlock int, size func(*device.Group) int) (_ grid, tiles int) {
	for i := range g.List {
		tiles = max(tiles, ceilDiv(size(&g.List[i]), perBlock))
	}
	return grid{len(g.List) * tiles, heads, 1}, tiles
}

func rowsOf(g *device.Group) int   { return g.Len }
func scoresOf(g *device.Group) int { return g.Len * g.Width }

// sums collects what gather will add up. Scattered sums would need atomic additions, whose
// order changes from run to run, so the host sorts them by their target.
type sums struct {
	summands, sorted []summand
	ends             []int32
}

type summand struct {
	target, source int32
	weight         float32
}

// add notes that a row of the target gets weight times a row of the source.
func (s *sums) add(target, source int, weight float32) {
	s.summands = append(s.summands, summand{int32(target), int32(source), weight})
}

// sort moves the summands to sorted, and notes where those of each target end. It reports whether all rows exist.
func (s *sums) sort(targets, sources int) bool {
	all := s.summands
	s.summands, s.sorted, s.ends = all[:0], slices.Grow(s.sorted[:0], len(all))[:len(all)], slices.Grow(s.ends[:0], targets+1)[:targets+1]
	clear(s.ends)
	for _, x := range all {
		if uint(x.target) >= uint(targets) || uint(x.source) >= uint(sources) {
			return false
		}
		s.ends[x.target+1]++
	}
	for i := range targets {
		s.ends[i+1] += s.ends[i]
	}
	for _, x := range all {
		s.sorted[s.ends[x.target]] = x
		s.ends[x.target]++
	}
	return true
}

// gather sets or, with keep, adds to the rows of dst what d.sums has collected.
func (d *GPU) gather(dst device.Buffer, keep bool, src device.Matrix) {
	s, rows := &d.sums, dst.Len/src.Cols
	if !s.sort(rows, src.Rows) {
		d.expect(false, "a row is out of range")
		return
	}
	longest, start := int32(0), int32(0)
	for target, end := range s.ends[:rows] {
		if end > start || !keep {
			d.put(target)
		}
		longest, start = max(longest, end-start), end
	}
	lists, starts := len(d.words), d.here()
	d.put(0)
	for _, target := range d.words[:lists] {
		d.put(int(s.ends[target]))
	}
	entries := d.here()
	for _, x := range s.sorted {
		d.put(int(x.source), floatWord(x.weight))
	}
	at := d.send(sumTable)

	// Short lists spread their threads over the columns, and long ones over the list.
	across, ways := min(1<<bits.Len(uint(quads(src.Cols)-1)), block), 1
	if longest > 32 {
		across, ways = min(across, 8), 32
	}
	d.launch("gather", grid{ceilDiv(lists, block/(across*ways)), ceilDiv(quads(src.Cols), across), 1},
		d.out(dst), keep, d.in(src.Buffer), src.Cols, at, at+starts, at+entries, lists, across, ways)
}

package cuda

import "github.com/logictool/logictool/neural/internal/device"

// The rows of a matrix are summed in two steps. Many blocks each sum a share of them at once. Adding up
// the shares is too little work for a launch, so it waits until a sum is needed, and is then done for all.

// unfinished holds the sums whose shares have not been added up.
type unfinished struct {
	list []shares
	room device.Buffer // for the shares
	used int
}

type shares struct {
	src, dst   address
	rows, cols int
	keep       bool
	of         *memory // that holds dst
}

// mostShares is the numbers that the room for shares grows to.
const mostShares = 8 << 20

func (d *GPU) SumRows(dst device.Buffer, src device.Matrix) {
	d.begin()
	defer d.end()
	d.sumRows(dst, src, gainSums{})
}

// gainSums asks sumRows for the gradient of a gain too: the sum of the rows times the normalised x.
type gainSums struct{ dst, x, stats device.Buffer }

func (d *GPU) sumRows(dst device.Buffer, src device.Matrix, gain gainSums) {
	const rowsOfShare, mostRows = 64, 64
	rows := min(max(1, src.Rows/rowsOfShare), mostRows)
	from, x, stats := d.in(src.Buffer), d.in(gain.x), d.in(gain.stats)

	// Touching a buffer may finish the earlier sums, so that comes before any room is taken.
	var list []shares
	for _, b := range []device.Buffer{dst, gain.dst} {
		if b.Exists() {
			to, keep := d.sum(b)
			list = append(list, shares{dst: to, rows: rows, cols: src.Cols, keep: keep, of: d.hold(b)})
		}
	}
	size := 4 * quads(rows*src.Cols)
	room := d.roomForShares(len(list) * size)
	var places [2]address
	for i, s := range list {
		places[i] = room + 4*address(i*size)
		s.src, s.of.unfinished = places[i], true
		d.unfinished.list = append(d.unfinished.list, s)
	}
	d.launch("sum_rows", grid{ceilDiv(quads(src.Cols), 32), rows, 1}, places[0], places[1], from, x, stats, src.Rows, src.Cols)
}

// roomForShares returns the place of n numbers that stay until the sums are finished.
func (d *GPU) roomForShares(n int) address {
	u := &d.unfinished
	if u.used+n > u.room.Len {
		d.finishSums()
		d.grow(&u.room, max(n, min(2*u.room.Len, mostShares)))
	}
	u.used += n
	return d.out(u.room.Slice(u.used-n, n))
}

// finishSums can be called at any time, even while another table is being made.
func (d *GPU) finishSums() {
	u, other, blocks := &d.unfinished, d.words, 0
	d.words = nil
	for _, s := range u.list {
		d.put(blocks, s.rows, s.cols, int(number(s.keep)))
		d.putAddresses(s.src, s.dst)
		blocks += ceilDiv(s.cols, block)
		s.of.unfinished = false
	}
	if blocks > 0 {
		d.launch("finish_sums", grid{blocks, 1, 1}, d.send(sharesTable), len(u.list))
	}
	clear(u.list)
	u.list, u.used, d.words = u.list[:0], 0, other
}

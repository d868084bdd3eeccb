package cpu

import (
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/kernel"
)

func (c *cpu) Rotate(qkv device.Matrix, r device.Rotation) {
	m, angles, half, sign := matrix(qkv), matrix(r.Angles), r.Angles.Cols/2, float32(1)
	if r.Back {
		sign = -1
	}
	c.each(len(r.Groups.List), func(_ *worker, group int) {
		g := r.Groups.List[group]
		for place := range g.Len {
			cosines, sines := angles.Row(place)[:half], angles.Row(place)[half:][:half]
			for heads := m.Row(g.Start + place)[:m.Cols/3*2]; len(heads) > 0; heads = heads[2*half:] {
				x, y := heads[:half], heads[half:][:half]
				for j, cos := range cosines {
					sin := sign * sines[j]
					x[j], y[j] = x[j]*cos-y[j]*sin, y[j]*cos+x[j]*sin
				}
			}
		}
	})
}

// band is how many rows meet the distances in one product. Together they need only band more
// distances than one row does, where a whole group would need twice as many.
const band = 32

// A term is one of the two products in a head's [device.Relative]: that of the
// queries, or of the keys, with what the other of the two makes of their distance.
type term struct {
	head        // its group changes, since all groups share the distances
	own     int // queries or keys
	dim     int
	longest int // group
	scale   float32
}

func (c *cpu) term(w *worker, r *device.Relative, index, own int) term {
	return term{head{c, w, nil, index, r.Heads}, own, r.QKV.Cols / 3 / r.Heads, r.Groups.Longest(), r.Scale}
}

// distance returns the head's columns in the row of positions that is row i of the term's table.
func (t *term) distance(positions kernel.Matrix, i int) kernel.Matrix {
	offset, other := i-(t.longest-1), keys
	if t.own == keys {
		offset, other = -offset, queries
	}
	return positions.Part(positions.Rows/2+offset, (other*t.heads+t.index)*t.dim, 1, t.dim)
}

// table returns the distances, scaled and padded. Own row i meets other row j in its row longest − 1 + j − i.
func (t *term) table(positions kernel.Matrix) kernel.Matrix {
	table, used := t.scratch(slotKeys, 2*kernel.Pad(t.longest)+band, t.dim), 2*t.longest-1
	for i := range used {
		t.k.Scale(row(table.Row(i)), t.distance(positions, i), t.scale)
	}
	clear(table.Data[used*t.dim:])
	return table
}

// turnedTable returns the transpose of the table, in a slot.
func (t *term) turnedTable(slot int, positions kernel.Matrix) kernel.Matrix {
	table := t.table(positions)
	turned := t.scratch(slot, table.Cols, table.Rows)
	t.k.Transpose(turned, table)
	return turned
}

// bands calls visit for each band of the term's own rows, with the rows of the table that it needs.
// It also gives room for their products, and a view of that with a column for each other row.
func (t *term) bands(visit func(rows, distances device.Span, products, byRow kernel.Matrix)) {
	for start := 0; start < t.Len; start += band {
		n := min(band, t.Len-start)
		products := t.scratch(slotScores, n, t.Width+band)
		// Each row's distances begin one column before those of the row above.
		byRow := kernel.Matrix{Data: products.Data[n-1:], Rows: n, Cols: t.Width, Stride: products.Stride - 1}
		visit(device.Span{Start: start, Len: n}, device.Span{Start: t.longest - start - n, Len: products.Cols}, products, byRow)
	}
}

// score writes a row of dst for each of the term's own rows.
func (t *term) score(dst, qkv, turnedTable kernel.Matrix) {
	own := t.part(qkv, t.own, t.dim)
	t.bands(func(rows, distances device.Span, products, byRow kernel.Matrix) {
		t.k.Multiply(&kernel.Product{C: products, A: own.Part(rows.Start, 0, rows.Len, t.dim), B: turnedTable.Part(0, distances.Start, t.dim, distances.Len)})
		t.k.Scale(dst.Part(rows.Start, 0, rows.Len, t.Width), byRow, 1)
	})
}

// back takes the gradient of what score wrote.
func (t *term) back(dQKV, dTable, dScores, qkv, table kernel.Matrix) {
	own, dOwn := t.part(qkv, t.own, t.dim), t.part(dQKV, t.own, t.dim)
	t.bands(func(rows, distances device.Span, dProducts, byRow kernel.Matrix) {
		dProducts.Clear()
		t.k.Scale(byRow, dScores.Part(rows.Start, 0, rows.Len, t.Len), 1)
		dRows, dDistances := dOwn.Part(rows.Start, 0, rows.Len, t.dim), dTable.Part(distances.Start, 0, distances.Len, t.dim)
		t.k.Multiply(&kernel.Product{C: dRows, Init: dRows, A: dProducts, B: table.Part(distances.Start, 0, distances.Len, t.dim)})
		t.k.Multiply(&kernel.Product{C: dDistances, Init: dDistances, A: dProducts, TransA: true, B: own.Part(rows.Start, 0, rows.Len, t.dim)})
	})
}

// RelativeBias gives each task a head in many groups, so that it lays out the distances once for them all.
func (c *cpu) RelativeBias(bias device.Buffer, r device.Relative) {
	out, qkv, positions := floats(bias), matrix(r.QKV), matrix(r.Positions)
	shares := min(len(r.Groups.List), ceilDiv(2*len(c.workers), r.Heads))
	c.each(shares*r.Heads, func(w *worker, task int) {
		q, k := c.term(w, &r, task/shares, queries), c.term(w, &r, task/shares, keys)
		forQueries, forKeys := q.turnedTable(slotValues, positions), k.turnedTable(slotGradient, positions)
		for group := task % shares; group < len(r.Groups.List); group += shares {
			q.Group, k.Group = &r.Groups.List[group], &r.Groups.List[group]
			scores, ofKeys := q.block(out), k.scratch(slotMasked, k.Width, k.Width)
			q.score(scores, qkv, forQueries)
			k.score(ofKeys, qkv, forKeys)
			padding := ofKeys.Data[k.Len*k.Width:]
			for i := range padding {
				padding[i] = device.Padded
			}
			c.k.Axpy(scores, k.unpadded(k.turn(ofKeys)), 1)
		}
	})
}

// RelativeBiasBack gives each task one term of a head in all groups, because the groups share the distances.
func (c *cpu) RelativeBiasBack(dQKV, dPositions device.Matrix, dBias device.Buffer, r device.Relative) {
	c.each(2*r.Heads, func(w *worker, task int) {
		t := c.term(w, &r, task/2, task%2)
		table := t.table(matrix(r.Positions))
		dTable := t.scratch(slotGradient, table.Rows, t.dim)
		dTable.Clear()
		for group := range r.Groups.List {
			t.Group = &r.Groups.List[group]
			dScores := t.block(floats(dBias))
			if t.own == keys {
				dScores = t.turn(dScores)
			}
			t.back(matrix(dQKV), dTable, dScores, matrix(r.QKV), table)
		}
		for i := range 2*t.longest - 1 {
			t.k.Axpy(t.distance(matrix(dPositions), i), row(dTable.Row(i)), t.scale)
		}
	})
}

package cpu

import (
	"cmp"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/kernel"
)

// The scratch slots of attention and of the word match.
const (
	slotKeys = iota
	slotValues
	slotTurned
	slotScores
	slotMasked
	slotPadding
	slotGradient
)

// A head is one head of one group.
type head struct {
	*cpu
	*worker
	*device.Group
	index, heads int
}

// eachHead runs a task on every head of every group.
func (c *cpu) eachHead(groups *device.Groups, heads int, task func(head)) {
	c.each(len(groups.List)*heads, func(w *worker, i int) { task(head{c, w, &groups.List[i/heads], i % heads, heads}) })
}

// block returns the head's scores within a buffer.
func (h head) block(scores []float32) kernel.Matrix {
	return kernel.Dense(scores[h.Block(h.index, h.heads).Start:], h.Len, h.Width)
}

// padding returns a repeating row of scores that leaves no weight to the padded keys.
func (h head) padding() kernel.Matrix {
	pad := h.scratch(slotPadding, 1, h.Width).Data
	clear(pad)
	for j := h.Len; j < h.Width; j++ {
		pad[j] = device.Padded
	}
	return kernel.Matrix{Data: pad}
}

// Which third of QKV a matrix is.
const (
	queries = iota
	keys
	values
)

// part returns the head's columns of the group's rows. Dim is the size of a head.
func (h head) part(m kernel.Matrix, third, dim int) kernel.Matrix {
	return m.Part(h.Start, (third*h.heads+h.index)*dim, h.Len, dim)
}

// gather copies the group's keys or values, times alpha, into a slot, and pads them with zeros.
func (h head) gather(slot int, qkv kernel.Matrix, third, dim int, alpha float32) kernel.Matrix {
	dst := h.scratch(slot, h.Width, dim)
	h.k.Scale(h.unpadded(dst), h.part(qkv, third, dim), alpha)
	clear(dst.Data[h.Len*dim:])
	return dst
}

// scatter adds alpha·weightsᵀ·src to the gradient of the group's keys or values.
func (h head) scatter(dQKV kernel.Matrix, third int, weights, src kernel.Matrix, alpha float32) {
	sum := h.scratch(slotGradient, h.Len, src.Cols)
	h.k.Multiply(&kernel.Product{C: sum, A: weights, TransA: true, B: src})
	h.k.Axpy(h.part(dQKV, third, src.Cols), sum, alpha)
}

func (h head) turn(m kernel.Matrix) kernel.Matrix {
	turned := h.scratch(slotTurned, m.Cols, m.Rows)
	h.k.Transpose(turned, m)
	return turned
}

// unpadded returns the rows of m that belong to keys.
func (h head) unpadded(m kernel.Matrix) kernel.Matrix { return m.Part(0, 0, h.Len, m.Cols) }

// masked returns the weights after dropout.
func (h head) masked(weights kernel.Matrix, mask device.Mask) kernel.Matrix {
	if mask.Rate == 0 {
		return weights
	}
	dst := h.scratch(slotMasked, weights.Rows, weights.Cols)
	h.k.Dropout(dst.Data, weights.Data, kernel.Mask(mask), h.Block(h.index, h.heads).Start)
	return dst
}

// hideBeyond leaves no weight to the keys that are further than window from their query.
func hideBeyond(scores kernel.Matrix, window int) {
	for i := range scores.Rows {
		row := scores.Row(i)
		for j := range i - window {
			row[j] = device.Padded
		}
		for j := i + window + 1; j < len(row); j++ {
			row[j] = device.Padded
		}
	}
}

// Kept is the whole softmax.
func (c *cpu) Kept(g *device.Groups) int { return g.Scores }

func (c *cpu) Attend(dst device.Matrix, a device.Attention) {
	out, qkv, bias, kept, dim := matrix(dst), matrix(a.QKV), floats(a.Bias), floats(cmp.Or(a.Kept, a.Weights)), dst.Cols/a.Heads
	scale, mask := a.Scale, a.Mask
	c.eachHead(a.Groups, a.Heads, func(h head) {
		scores := kernel.Product{A: h.part(qkv, queries, dim), B: h.turn(h.gather(slotKeys, qkv, keys, dim, scale))}
		if scores.C = h.scratch(slotScores, h.Len, h.Width); kept != nil {
			scores.C = h.block(kept)
		}
		if bias != nil {
			scores.Init = h.block(bias)
		} else {
			scores.Init = h.padding()
		}
		c.k.Multiply(&scores)
		if a.Window > 0 {
			hideBeyond(scores.C, a.Window)
		}
		c.k.Softmax(scores.C.Data, h.Width)
		v := h.unpadded(h.gather(slotValues, qkv, values, dim, 1))
		c.k.Multiply(&kernel.Product{C: h.part(out, 0, dim), A: h.masked(scores.C, mask), B: v})
	})
}

func (c *cpu) AttendBack(dQKV, dDst, _ device.Matrix, dBias device.Buffer, a device.Attention) {
	grad, dOut, qkv, kept, dim := matrix(dQKV), matrix(dDst), matrix(a.QKV), floats(a.Kept), dDst.Cols/a.Heads
	scale, mask, db := a.Scale, a.Mask, floats(dBias)
	c.eachHead(a.Groups, a.Heads, func(h head) {
		weights, d := h.block(kept), h.part(dOut, 0, dim)
		h.scatter(grad, values, h.masked(weights, mask), d, 1)

		dScores := h.scratch(slotScores, h.Len, h.Width)
		c.k.Multiply(&kernel.Product{C: dScores, A: d, B: h.turn(h.gather(slotValues, qkv, values, dim, 1))})
		dScores = h.masked(dScores, mask)
		c.k.SoftmaxBack(dScores.Data, weights.Data, h.Width)
		if db != nil {
			c.k.Axpy(row(h.block(db).Data), row(dScores.Data), 1)
		}

		dQ := h.part(grad, queries, dim)
		c.k.Multiply(&kernel.Product{C: dQ, Init: dQ, A: dScores, B: h.unpadded(h.gather(slotKeys, qkv, keys, dim, scale))})
		h.scatter(grad, keys, dScores, h.part(qkv, queries, dim), scale)
	})
}

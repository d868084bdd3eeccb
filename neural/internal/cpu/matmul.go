package cpu

import (
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/kernel"
)

// The blocks of a product. One block of B and one of A stay in the second-level
// cache together. Depth counts words, and a word holds two bfloat16.
const (
	blockCols  = 384
	blockDepth = 384
	blockRows  = 96
)

// taskProducts is the least number of multiplications worth a thread.
const taskProducts = 1 << 20

// The scratch slots of a product.
const (
	slotA = iota
	slotB
	slotPairs
)

// A product is a device.Product over the CPU's memory.
type product struct {
	c, a, b, init         kernel.Matrix
	transA, transB, pairs bool
	depth                 int
}

func (c *cpu) MatMul(d device.Product) {
	p := product{
		c: matrix(d.C), a: matrix(d.A), b: matrix(d.B), init: kernel.Matrix{Data: floats(d.Bias)},
		transA: d.TransA, transB: d.TransB, pairs: d.Factors == device.BFloat16, depth: d.A.Cols,
	}
	if d.TransA {
		p.depth = d.A.Rows
	}
	if d.Accumulate {
		p.init = p.c
	}
	m, n := p.c.Rows, p.c.Cols
	if m == 0 {
		return
	}
	if d.Factors == device.Int16 && p.gainsByIntegers() {
		c.multiplyIntegers(p)
		return
	}
	// Cut the columns first, since each cut of the rows packs B again.
	threads := min(len(c.workers), 1+m*n*p.depth/taskProducts)
	width := c.k.TileWidth()
	across := ceilDiv(n, blockCols)
	if even := ceilDiv(across, threads) * threads; n >= 3*width*even {
		across = even
	}
	width *= ceilDiv(n, across*width)
	across = ceilDiv(n, width)
	down := 1
	for across*down%threads != 0 && across*down < 4*threads {
		down++
	}
	height := ceilDiv(m, down)
	c.each(across*ceilDiv(m, height), func(w *worker, i int) {
		top, left := i/across*height, i%across*width
		c.multiply(w, p, device.Span{Start: top, Len: min(height, m-top)}, device.Span{Start: left, Len: min(width, n-left)})
	})
}

// evenStep cuts the depth into blocks of one size, which is at most the given one.
func (p *product) evenStep(most int) int {
	depth := max(1, p.depth)
	return (ceilDiv(depth, ceilDiv(depth, most)) + 31) &^ 31
}

// multiply computes some rows and columns of a product.
func (c *cpu) multiply(w *worker, p product, rows, cols device.Span) {
	step, tile := blockDepth, c.k.TileWidth()
	if p.pairs {
		step *= 2
	}
	step = p.evenStep(step)
	for k := 0; k == 0 || k < p.depth; k += step {
		depth := device.Span{Start: k, Len: min(step, p.depth-k)}
		words := depth.Len
		if p.pairs {
			words = ceilDiv(words, 2)
		}
		// A small B is as near as a copy of it would be.
		packed := p.transB || p.pairs || p.b.Stride > 4*tile
		panels := w.scratch(slotB, ceilDiv(cols.Len, tile)*words, tile)
		panel := func(j int) kernel.Matrix {
			if !packed {
				return p.b.Part(k, cols.Start+j, words, min(tile, cols.Len-j))
			}
			return panels.Part(j/tile*words, 0, words, min(tile, cols.Len-j))
		}
		for j := 0; packed && j < cols.Len; j += tile {
			c.packB(w, panel(j), &p, depth, cols.Start+j)
		}
		for i := rows.Start; i < rows.End(); i += blockRows {
			height := min(blockRows, rows.End()-i)
			block := kernel.Product{A: c.packA(w, &p, device.Span{Start: i, Len: height}, depth), TransA: p.transA, Pairs: p.pairs}
			for j := 0; j < cols.Len; j += tile {
				block.B = panel(j)
				block.C = p.c.Part(i, cols.Start+j, height, block.B.Cols)
				if k > 0 {
					block.Init = block.C
				} else if p.init.Data != nil {
					block.Init = p.init.Part(i, cols.Start+j, height, block.B.Cols)
				}
				c.k.Multiply(&block)
			}
		}
	}
}

// packB fills a panel with part of the factor B, from column col on.
func (c *cpu) packB(w *worker, panel kernel.Matrix, p *product, depth device.Span, col int) {
	if !p.transB {
		src := p.b.Part(depth.Start, col, depth.Len, panel.Cols)
		if p.pairs {
			c.k.PairRows(panel, src)
		} else {
			c.k.Scale(panel, src, 1)
		}
		return
	}
	src := p.b.Part(col, depth.Start, panel.Cols, depth.Len)
	if p.pairs {
		paired := w.scratch(slotPairs, panel.Cols, panel.Rows)
		c.k.PairColumns(paired, src)
		src = paired
	}
	c.k.Transpose(panel, src)
}

// packA returns part of the factor A, still transposed if A is.
func (c *cpu) packA(w *worker, p *product, rows, depth device.Span) kernel.Matrix {
	var dst kernel.Matrix
	switch {
	case p.transA && p.pairs:
		dst = w.scratch(slotA, ceilDiv(depth.Len, 2), rows.Len)
		c.k.PairRows(dst, p.a.Part(depth.Start, rows.Start, depth.Len, rows.Len))
	case p.transA:
		dst = p.a.Part(depth.Start, rows.Start, depth.Len, rows.Len)
		if src := dst; src.Stride > 2*blockRows { // long strides fall into few sets of the cache
			dst = w.scratch(slotA, depth.Len, rows.Len)
			c.k.Scale(dst, src, 1)
		}
	case p.pairs:
		dst = w.scratch(slotA, rows.Len, ceilDiv(depth.Len, 2))
		c.k.PairColumns(dst, p.a.Part(rows.Start, depth.Start, rows.Len, depth.Len))
	default:
		dst = p.a.Part(rows.Start, depth.Start, rows.Len, depth.Len)
	}
	return dst
}

package cpu

import "github.com/logictool/logictool/neural/internal/kernel"

// The blocks of a product in integers. Depth counts numbers, of which a word holds two.
const (
	intDepth = 768
	intCols  = 256
	intRows  = 48
)

// gainsByIntegers reports whether a product is large enough to pay for rounding its factors.
func (p *product) gainsByIntegers() bool {
	const least = 128
	return min(p.c.Rows, p.c.Cols, p.depth) >= least
}

// multiplyIntegers computes a product with its factors in 16 bits. Rounding reads a factor twice, so all
// threads share one copy of each block of the depth: A by rows, and B in panels as wide as a tile.
func (c *cpu) multiplyIntegers(p product) {
	m, n, tile := p.c.Rows, p.c.Cols, c.k.TileWidth()
	step := p.evenStep(intDepth)
	for k := 0; k < p.depth; k += step {
		depth := min(step, p.depth-k)
		words := ceilDiv(depth, 2)
		a, b := c.shared.scratch(slotA, m, words), c.shared.scratch(slotB, ceilDiv(n, tile)*words, tile)
		units := c.shared.scratch(slotPairs, 1, m+n).Data
		rows := func(top, height int) kernel.Integers {
			height = min(height, m-top)
			return kernel.Integers{Words: a.Part(top, 0, height, words), Units: units[top:][:height]}
		}
		panel := func(left int) kernel.Integers {
			width := min(tile, n-left)
			return kernel.Integers{Words: b.Part(left/tile*words, 0, words, width), Units: units[m+left:][:width]}
		}

		c.each(ceilDiv(m, tile), func(w *worker, i int) {
			if dst := rows(i*tile, tile); p.transA {
				c.roundAndTurn(w, dst, p.a.Part(k, i*tile, depth, dst.Words.Rows), c.k.RoundColumns)
			} else {
				c.k.RoundRows(dst, p.a.Part(i*tile, k, dst.Words.Rows, depth))
			}
		})
		c.each(ceilDiv(n, tile), func(w *worker, j int) {
			if dst := panel(j * tile); p.transB {
				c.roundAndTurn(w, dst, p.b.Part(j*tile, k, dst.Words.Cols, depth), c.k.RoundRows)
			} else {
				c.k.RoundColumns(dst, p.b.Part(k, j*tile, depth, dst.Words.Cols))
			}
		})

		// The tasks go down each block of columns, so that its panels stay in the cache.
		down := ceilDiv(m, intRows)
		c.each(ceilDiv(n, intCols)*down, func(_ *worker, task int) {
			top, left := task%down*intRows, task/down*intCols
			first := rows(top, intRows)
			for j := left; j < min(n, left+intCols); j += tile {
				second := panel(j)
				height, width := first.Words.Rows, second.Words.Cols
				var init kernel.Matrix
				if p.init.Data != nil {
					init = p.init.Part(top, j, height, width)
				}
				c.k.MultiplyIntegers(p.c.Part(top, j, height, width), init, first, second)
			}
		})
		p.init = p.c
	}
}

// roundAndTurn fills dst with the transpose of what round makes of src.
func (c *cpu) roundAndTurn(w *worker, dst kernel.Integers, src kernel.Matrix, round func(kernel.Integers, kernel.Matrix)) {
	turned := w.scratch(slotPairs, dst.Words.Cols, dst.Words.Rows)
	round(kernel.Integers{Words: turned, Units: dst.Units}, src)
	c.k.Transpose(dst.Words, turned)
}

package main

import (
	"fmt"
	"strings"
)

const (
	tileRows = 6
	block    = 16 // floats: every width is a multiple of this
)

// tiles writes a tile for each width that fits the registers, and returns their table.
func (e *emitter) tiles(name string, op operation) string {
	var symbols []string
	for width := block; width <= e.isa.tileVectors()*e.isa.lanes(); width += block {
		name := fmt.Sprint(name, width)
		e.tile(name, width/e.isa.lanes(), op)
		symbols = append(symbols, e.symbol(name))
	}
	return "[]tile{" + strings.Join(symbols, ", ") + "}"
}

// tile writes C = Init + A·B for m rows and a fixed width, six rows at a time.
// A is read a float at a time, so it may have any strides. Past the last row,
// that row is computed again and not stored. Only a sum of integers has units.
func (e *emitter) tile(name string, vectors int, op operation) {
	const parameters = "m int, k int, a *float32, rowStep floats, kStep floats, b *float32, ldb floats, " +
		"c *float32, ldc floats, init *float32, ldi floats, rowUnits *float32, columnUnits *float32"
	sum := func(row, v int) vec { return vec(row*vectors + v) }
	column := func(base reg, v int) mem { return mem{base: base, offset: 4 * e.isa.lanes() * v} }
	fromB, factor := sum(tileRows, 0), sum(tileRows+1, 0)
	e.function(name, parameters, func() {
		var rows [tileRows]reg
		for i := range rows {
			rows[i] = e.reg()
		}
		m, p, q, pStep, qStep := e.arg("m"), e.reg(), e.reg(), e.reg(), e.reg()
		e.argTo(rows[0], "a")
		top, done := e.place(e.newLabel()), e.newLabel()
		e.argTo(pStep, "rowStep")
		e.argTo(q, "init")
		e.argTo(qStep, "ldi")
		for i := range tileRows {
			if i > 0 {
				skip := e.newLabel()
				e.put(e.isa.move(rows[i], rows[i-1]), e.isa.jumpIfAtMost(m, i, skip))
				e.advance(pStep, rows[i])
				e.advance(qStep, q)
				e.place(skip)
			}
			for v := range vectors {
				e.zero(sum(i, v))
				if v*e.isa.lanes()%block == 0 {
					e.put(e.isa.prefetch(column(q, v)))
				}
			}
		}

		e.argTo(p, "b")
		e.argTo(pStep, "ldb")
		e.argTo(qStep, "kStep")
		e.put(e.isa.set(index, 0))
		e.repeat(e.argTo(q, "k"), func() {
			for v := range vectors {
				e.load(fromB+vec(v), column(p, v))
			}
			for i, row := range rows {
				f := factor + vec(i%2)
				e.put(e.isa.loadFactor(f, at(row)))
				for v := range vectors {
					e.put(e.isa.byFactor(op, sum(i, v), fromB+vec(v), f))
				}
			}
			e.advance(pStep, p)
			e.advance(qStep, index)
		})

		e.argTo(p, "c")
		e.argTo(pStep, "ldc")
		e.argTo(q, "init")
		e.argTo(qStep, "ldi")
		rowUnits, columnUnits := rows[1], rows[2]
		if op == dotInts {
			e.argTo(rowUnits, "rowUnits")
			e.argTo(columnUnits, "columnUnits")
		}
		for i := range tileRows {
			for v := range vectors {
				if op == dotInts {
					e.applyUnits(sum(i, v), factor, mem{base: rowUnits, offset: 4 * i}, column(columnUnits, v))
				}
				e.load(fromB, column(q, v))
				e.do(add, sum(i, v), sum(i, v), fromB)
				e.store(column(p, v), sum(i, v))
			}
			e.put(e.isa.jumpIfAtMost(m, i+1, done))
			e.advance(pStep, p)
			e.advance(qStep, q)
		}
		e.put(e.isa.storeArg(e.slots["c"], p), e.isa.storeArg(e.slots["init"], q))
		if op == dotInts {
			e.put(e.isa.addConst(rowUnits, 4*tileRows), e.isa.storeArg(e.slots["rowUnits"], rowUnits))
		}
		e.advance(rows[tileRows-1], e.argTo(rows[0], "rowStep"))
		e.put(e.isa.addConst(m, -tileRows), "JMP "+top)
		e.place(done)
	})
}

const twoMatrices = "rows int, cols floats, dst *float32, ldd floats, src *float32, lds floats"

// transpose takes strips of as many rows as a vector has lanes, four columns
// at a time. Each group of four lanes then holds a square of its own.
func (e *emitter) transpose(name string) {
	e.function(name, twoMatrices, func() {
		rows, cols, dst, ldd, src, lds := e.arg("rows"), e.arg("cols"), e.arg("dst"), e.arg("ldd"), e.arg("src"), e.arg("lds")
		from, to := e.reg(), e.reg()
		lanes := e.isa.lanes()
		strip, done := e.place(e.newLabel()), e.newLabel()
		e.put(e.isa.set(index, 0), e.isa.move(to, dst))
		square := e.place(e.newLabel())
		e.put(e.isa.move(from, src))
		for row := range lanes {
			e.put(e.isa.loadQuad(vec(row%4), row/4, at(from)))
			e.advance(lds, from)
		}
		for _, first := range []vec{0, 4} {
			for i := range vec(2) {
				e.do(zipLow, first+4+2*i, first+i, first+i+2)
				e.do(zipHigh, first+5+2*i, first+i, first+i+2)
			}
		}
		for i := range vec(4) {
			e.store(mem{base: to}, 8+i)
			e.advance(ldd, to)
		}
		e.put(e.isa.addConst(index, 16), e.isa.jumpIfLess(index, cols, square), e.isa.jumpIfAtMost(rows, lanes, done))
		e.put(e.isa.move(src, from), e.isa.addConst(dst, 4*lanes), e.isa.addConst(rows, -lanes), "JMP "+strip)
		e.place(done)
	})
}

// strided writes a kernel that runs body on each vector of each row of dst.
func (e *emitter) strided(before func(), body func(dst, src reg)) {
	rows, cols, dst, ldd, src, lds := e.arg("rows"), e.arg("cols"), e.arg("dst"), e.arg("ldd"), e.arg("src"), e.arg("lds")
	before()
	e.repeat(rows, func() {
		e.each(cols, func() { body(dst, src) })
		e.advance(ldd, dst)
		e.advance(lds, src)
	})
}

func (e *emitter) scale(name string) {
	const x, alpha = 0, 1
	e.function(name, twoMatrices+", alpha float32", func() {
		e.strided(func() { e.scalars(alpha, "alpha") }, func(dst, src reg) {
			e.load(x, at(src))
			e.do(mul, x, x, alpha)
			e.store(at(dst), x)
		})
	})
}

func (e *emitter) axpy(name string) {
	const x, y, alpha = 0, 1, 2
	e.function(name, twoMatrices+", alpha float32", func() {
		e.strided(func() { e.scalars(alpha, "alpha") }, func(dst, src reg) {
			e.load(x, at(src))
			e.load(y, at(dst))
			e.do(fma, y, x, alpha)
			e.store(at(dst), y)
		})
	})
}

// pairColumns rounds neighbours in a row into one word. Sizes are those of dst.
func (e *emitter) pairColumns(name string) {
	e.function(name, twoMatrices, func() {
		from := e.reg()
		e.strided(func() {}, func(dst, src reg) {
			e.put(e.isa.move(from, src), e.isa.addReg(from, index))
			e.load(0, at(from))
			e.load(1, mem{base: from, indexed: true, offset: 4 * e.isa.lanes()})
			e.do(toPairs, 0, 0, 1)
			e.store(at(dst), 0)
		})
	})
}

// pairRows rounds each float of src, and the one that is next floats on, into one word.
func (e *emitter) pairRows(name string) {
	const low, high, odd, one, half, top = 0, 1, 2, 3, 4, 5
	e.function(name, twoMatrices+", next floats", func() {
		next, below := e.arg("next"), e.reg()
		constants := func() {
			e.bitsTo(one, 1)
			e.bitsTo(half, 0x7fff)
			e.bitsTo(top, 0xffff0000)
		}
		e.strided(constants, func(dst, src reg) {
			e.put(e.isa.move(below, src), e.isa.addReg(below, next))
			e.load(low, at(src))
			e.load(high, at(below))
			for _, x := range []vec{low, high} { // to nearest, ties to even
				e.put(e.isa.shift(right, odd, x, 16))
				e.do(and, odd, odd, one)
				e.do(intAdd, x, x, half)
				e.do(intAdd, x, x, odd)
			}
			e.put(e.isa.shift(right, low, low, 16))
			e.do(and, high, high, top)
			e.do(or, low, low, high)
			e.store(at(dst), low)
		})
	})
}

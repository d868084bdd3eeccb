package main

// The kernels for factors in 16-bit integers, which only AVX-512 has.

// applyUnits turns the integers in sum into floats, times the unit of their row and those of their columns. It uses up t.
func (e *emitter) applyUnits(sum, t vec, rowUnit, columnUnits mem) {
	e.put(avx512.spell("VCVTDQ2PS %v, %v", sum, sum), e.isa.broadcast(t, rowUnit))
	e.do(mul, sum, sum, t)
	e.load(t, columnUnits)
	e.do(mul, sum, sum, t)
}

// loadRounded sets d to the integers nearest to the floats at m, times scale.
func (e *emitter) loadRounded(d vec, m mem, scale vec) {
	e.load(d, m)
	e.do(mul, d, d, scale)
	e.put(avx512.spell("VCVTPS2DQ %v, %v", d, d))
}

func (e *emitter) addSquares(name string) {
	const x, sum = 0, 1
	e.function(name, twoMatrices, func() {
		e.strided(func() {}, func(dst, src reg) {
			e.load(x, at(src))
			e.load(sum, at(dst))
			e.do(fma, sum, x, x)
			e.store(at(dst), sum)
		})
	})
}

// roundRow rounds neighbours in a row into one word.
func (e *emitter) roundRow(name string) {
	const x, scale vec = 0, 1
	e.function(name, "words floats, dst *float32, src *float32, scale float32", func() {
		words, dst, src := e.arg("words"), e.arg("dst"), e.arg("src")
		e.scalars(scale, "scale")
		e.each(words, func() {
			for half := range 2 {
				e.loadRounded(x, mem{base: src}, scale)
				e.put(avx512.spell("VPMOVDW %v, %v", x, mem{base: dst, indexed: true, offset: 2 * block * half}), e.isa.addConst(src, 4*block))
			}
		})
	})
}

// roundColumns rounds each float of src, and the one that is next floats on, into one word.
func (e *emitter) roundColumns(name string) {
	const low, high, scale, lowBits = 0, 1, 2, 3
	e.function(name, twoMatrices+", next floats, scales *float32", func() {
		next, scales, below := e.arg("next"), e.arg("scales"), e.reg()
		e.strided(func() { e.bitsTo(lowBits, 0xffff) }, func(dst, src reg) {
			e.put(e.isa.move(below, src), e.isa.addReg(below, next))
			e.load(scale, at(scales))
			e.loadRounded(low, at(src), scale)
			e.loadRounded(high, at(below), scale)
			e.do(and, low, low, lowBits)
			e.put(e.isa.shift(left, high, high, 16))
			e.do(or, low, low, high)
			e.store(at(dst), low)
		})
	})
}

package kernel

import "math"

// Integers is a factor of a product, rounded to 16-bit integers. Each word holds two that are neighbours
// in the sum, so a processor with VNNI multiplies twice as many at a time as it does floats.
//
// Each row of the first factor, and each column of the second, is counted in a unit of its own, which gives
// it the length [reach]. By the inequality of Cauchy and Schwarz, no sum can then overflow 32 bits.
type Integers struct {
	Words Matrix
	Units []float32
}

// reach is a little below 2¹⁵, since rounding may add to a length.
const reach = 32000

// unitOf returns that of a vector with a sum of squares. It is never 0, and is not finite if the vector is not.
func unitOf(squares float64) float32 { return float32(math.Sqrt(squares+1e-30) / reach) }

func joinIntegers(low, high float32) float32 {
	round := func(x float32) uint32 { return uint32(uint16(int32(math.RoundToEven(float64(x))))) }
	return math.Float32frombits(round(low) | round(high)<<16)
}

func splitIntegers(word float32) (low, high int32) {
	bits := math.Float32bits(word)
	return int32(int16(bits)), int32(bits) >> 16
}

// RoundRows rounds each row of src, and joins its columns 2j and 2j+1 in column j of dst. An odd one out is joined with 0.
func (s Set) RoundRows(dst Integers, src Matrix) {
	done := 0
	if s.VNNI {
		done = s.fast(src.Cols / 2)
	}
	for i := range src.Rows {
		to, from := dst.Words.Row(i), src.Row(i)
		dst.Units[i] = unitOf(s.SumSquares(from))
		scale := 1 / dst.Units[i]
		if done > 0 {
			s.asm.roundRow(done, first(to, done), first(from, 2*done), scale)
		}
		for j := done; 2*j < len(from); j++ {
			var high float32
			if 2*j+1 < len(from) {
				high = from[2*j+1]
			}
			to[j] = joinIntegers(from[2*j]*scale, high*scale)
		}
	}
}

// RoundColumns rounds each column of src, and joins its rows 2i and 2i+1 in row i of dst. An odd one out is joined with 0.
func (s Set) RoundColumns(dst Integers, src Matrix) {
	rows, done := src.Rows/2, 0
	if s.VNNI && rows > 0 {
		done = s.fast(src.Cols)
	}
	scales := dst.Units[:src.Cols] // first the sums of squares, and last the units
	clear(scales)
	if done > 0 {
		s.asm.addSquares(src.Rows, done, &scales[0], 0, src.first(src.Rows, done), src.Stride)
	}
	for i := 0; i < src.Rows && done < src.Cols; i++ {
		for j, x := range src.Row(i)[done:] {
			scales[done+j] += x * x
		}
	}
	for j, squares := range scales {
		scales[j] = 1 / unitOf(float64(squares))
	}

	if done > 0 {
		s.asm.roundColumns(rows, done, dst.Words.first(rows, done), dst.Words.Stride, src.first(2*rows, done), 2*src.Stride, src.Stride, &scales[0])
	}
	for i := 0; i < rows && done < src.Cols; i++ {
		to, low, high := dst.Words.Row(i), src.Row(2*i), src.Row(2*i+1)
		for j := done; j < len(low); j++ {
			to[j] = joinIntegers(low[j]*scales[j], high[j]*scales[j])
		}
	}
	for j, scale := range scales {
		if src.Rows%2 == 1 {
			dst.Words.Row(rows)[j] = joinIntegers(src.Row(2 * rows)[j]*scale, 0)
		}
		dst.Units[j] = 1 / scale
	}
}

// MultiplyIntegers sets c to init + a·b, where init is that of a [Product].
func (s Set) MultiplyIntegers(c, init Matrix, a, b Integers) {
	m, n, k := c.Rows, c.Cols, b.Words.Rows
	done := 0
	for s.VNNI && m > 0 && k > 0 && done < s.fast(n) {
		blocks := min(len(s.asm.intTiles), (n-done)/Block)
		width, start := blocks*Block, &zeros[0]
		if init.Data != nil {
			start = init.Part(0, done, m, width).first(m, width)
		}
		s.asm.intTiles[blocks-1](m, k, a.Words.first(m, k), a.Words.Stride, 1, b.Words.Part(0, done, k, width).first(k, width), b.Words.Stride,
			c.Part(0, done, m, width).first(m, width), c.Stride, start, init.Stride, first(a.Units, m), first(b.Units[done:], width))
		done += width
	}
	for i := 0; i < m && done < n; i++ {
		for j := done; j < n; j++ {
			var sum int32
			for l, word := range a.Words.Row(i)[:k] {
				a0, a1 := splitIntegers(word)
				b0, b1 := splitIntegers(b.Words.Row(l)[j])
				sum += a0*b0 + a1*b1
			}
			x := float32(sum) * a.Units[i] * b.Units[j]
			if init.Data != nil {
				x += init.Data[i*init.Stride+j]
			}
			c.Row(i)[j] = x
		}
	}
}

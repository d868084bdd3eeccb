package kernel

import "math"

// A Product is C = Init + A·B.
type Product struct {
	C, A, B Matrix
	Init    Matrix // may be C itself, have a Stride of 0 to repeat one row, or be absent
	TransA  bool   // A holds its transpose
	Pairs   bool   // each word of A and B holds two bfloat16, neighbours in the sum
}

// TileWidth returns the most columns that Multiply computes in one pass over A.
func (s Set) TileWidth() int {
	if s.asm == nil {
		return 4 * Block
	}
	return len(s.asm.tiles) * Block
}

var zeros [4 * Block]float32

// Multiply computes p with no regard for caches: large products come in blocks.
func (s Set) Multiply(p *Product) {
	m, n, k := p.C.Rows, p.C.Cols, p.B.Rows
	rowStep, kStep := p.A.Stride, 1
	if p.TransA {
		rowStep, kStep = 1, p.A.Stride
	}
	done := 0
	if m > 0 && k > 0 && s.fast(n) > 0 {
		tiles := s.asm.tiles
		if p.Pairs {
			tiles = s.asm.pairTiles
		}
		a := first(p.A.Data, (m-1)*rowStep+(k-1)*kStep+1)
		for done < s.fast(n) {
			blocks := min(len(tiles), (n-done)/Block)
			width := blocks * Block
			init, ldi := &zeros[0], 0
			if p.Init.Data != nil {
				init, ldi = p.Init.Part(0, done, m, width).first(m, width), p.Init.Stride
			}
			b, c := p.B.Part(0, done, k, width).first(k, width), p.C.Part(0, done, m, width).first(m, width)
			tiles[blocks-1](m, k, a, rowStep, kStep, b, p.B.Stride, c, p.C.Stride, init, ldi, nil, nil)
			done += width
		}
	}
	for i := 0; i < m && done < n; i++ {
		c := p.C.Row(i)[done:]
		if p.Init.Data == nil {
			clear(c)
		} else {
			copy(c, p.Init.Data[i*p.Init.Stride+done:])
		}
		for l := range k {
			a, b := p.A.Data[i*rowStep+l*kStep], p.B.Data[l*p.B.Stride+done:][:len(c)]
			if p.Pairs {
				a0, a1 := unpair(a)
				for j := range c {
					b0, b1 := unpair(b[j])
					c[j] += a0*b0 + a1*b1
				}
				continue
			}
			for j := range c {
				c[j] += a * b[j]
			}
		}
	}
}

// pair rounds two floats to bfloat16, to nearest and ties to even, and joins them in a word.
func pair(low, high float32) float32 {
	round := func(x float32) uint32 {
		bits := math.Float32bits(x)
		return (bits + 0x7fff + bits>>16&1) >> 16
	}
	return math.Float32frombits(round(low) | round(high)<<16)
}

func unpair(word float32) (low, high float32) {
	bits := math.Float32bits(word)
	return math.Float32frombits(bits << 16), math.Float32frombits(bits &^ 0xffff)
}

// PairColumns joins columns 2j and 2j+1 of src in column j of dst. An odd one out is joined with 0.
func (s Set) PairColumns(dst, src Matrix) {
	done := 0
	if s.BF16 && src.Rows > 0 && s.fast(src.Cols/2) > 0 {
		done = s.fast(src.Cols / 2)
		s.asm.pairColumns(src.Rows, done, dst.first(src.Rows, done), dst.Stride, src.first(src.Rows, 2*done), src.Stride)
	}
	for i := 0; i < src.Rows && 2*done < src.Cols; i++ {
		to, from := dst.Row(i), src.Row(i)
		for j := done; 2*j < len(from); j++ {
			var high float32
			if 2*j+1 < len(from) {
				high = from[2*j+1]
			}
			to[j] = pair(from[2*j], high)
		}
	}
}

// PairRows joins rows 2i and 2i+1 of src in row i of dst. An odd one out is joined with 0.
func (s Set) PairRows(dst, src Matrix) {
	rows, done := src.Rows/2, 0
	if s.BF16 && rows > 0 && s.fast(src.Cols) > 0 {
		done = s.fast(src.Cols)
		s.asm.pairRows(rows, done, dst.first(rows, done), dst.Stride, src.first(2*rows, done), 2*src.Stride, src.Stride)
	}
	for i := 0; i < rows && done < src.Cols; i++ {
		to, low, high := dst.Row(i), src.Row(2*i), src.Row(2*i+1)
		for j := done; j < len(low); j++ {
			to[j] = pair(low[j], high[j])
		}
	}
	if src.Rows%2 == 1 {
		to := dst.Row(rows)
		for j, low := range src.Row(2 * rows) {
			to[j] = pair(low, 0)
		}
	}
}

// Transpose writes the transpose of src to dst.
func (s Set) Transpose(dst, src Matrix) {
	rows, cols := s.fast(src.Rows), src.Cols&^3
	if rows > 0 && cols > 0 {
		s.asm.transpose(rows, cols, dst.first(cols, rows), dst.Stride, src.first(rows, cols), src.Stride)
	}
	i := 0
	if cols == src.Cols {
		i = rows
	}
	for ; i < src.Rows; i++ {
		j := 0
		if i < rows {
			j = cols
		}
		for ; j < src.Cols; j++ {
			dst.Data[j*dst.Stride+i] = src.Data[i*src.Stride+j]
		}
	}
}

// Scale sets dst to alpha·src.
func (s Set) Scale(dst, src Matrix, alpha float32) {
	done := s.fast(src.Cols)
	if done > 0 && src.Rows > 0 {
		s.asm.scale(src.Rows, done, dst.first(src.Rows, done), dst.Stride, src.first(src.Rows, done), src.Stride, alpha)
	}
	for i := 0; i < src.Rows && done < src.Cols; i++ {
		to := dst.Data[i*dst.Stride+done:]
		for j, x := range src.Row(i)[done:] {
			to[j] = alpha * x
		}
	}
}

// Axpy adds alpha·src to dst. If the Stride of dst is 0, every row is added to its first.
func (s Set) Axpy(dst, src Matrix, alpha float32) {
	done := s.fast(src.Cols)
	if done > 0 && src.Rows > 0 {
		s.asm.axpy(src.Rows, done, dst.first(src.Rows, done), dst.Stride, src.first(src.Rows, done), src.Stride, alpha)
	}
	for i := 0; i < src.Rows && done < src.Cols; i++ {
		to := dst.Data[i*dst.Stride+done:]
		for j, x := range src.Row(i)[done:] {
			to[j] += alpha * x
		}
	}
}

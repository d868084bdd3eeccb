// Package kernel holds the inner loops of the CPU device, each on one core.
//
// Every kernel is written in plain Go. Where the processor has AVX-512, AVX2 or
// NEON, generated assembly takes the part whose size is a multiple of [Block],
// and the Go code does the rest.
package kernel

//go:generate go run ./gen

import (
	"fmt"
	"os"
	"strings"
)

// Block is the number of floats that the assembly handles at a time.
const Block = 16

// Pad rounds n up to a multiple of Block.
func Pad(n int) int { return (n + Block - 1) &^ (Block - 1) }

// A Set is the kernels for one instruction set.
type Set struct {
	Name string
	BF16 bool      // whether the processor multiplies pairs of bfloat16
	VNNI bool      // and pairs of int16
	asm  *routines // nil for plain Go
}

// Sets lists what this processor can run, fastest first and plain Go last.
func Sets() []Set { return append(native(), Set{Name: "go"}) }

// Best returns the fastest set, or the one that LOGICTOOL_KERNELS names.
func Best() (Set, error) {
	want := os.Getenv("LOGICTOOL_KERNELS")
	var names []string
	for _, s := range Sets() {
		if want == "" || want == s.Name {
			return s, nil
		}
		names = append(names, s.Name)
	}
	return Set{}, fmt.Errorf("LOGICTOOL_KERNELS is %q, but this processor runs only %s", want, strings.Join(names, ", "))
}

// fast returns how many of n floats the assembly takes.
func (s Set) fast(n int) int {
	if s.asm == nil {
		return 0
	}
	return n &^ (Block - 1)
}

// A Matrix is rows of floats, Stride apart.
type Matrix struct {
	Data               []float32
	Rows, Cols, Stride int
}

// Dense returns the matrix at the start of data whose rows follow each other.
func Dense(data []float32, rows, cols int) Matrix { return Matrix{data[:rows*cols], rows, cols, cols} }

// Row returns row i.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// Part returns the rows × cols floats from (row, col) on.
func (m Matrix) Part(row, col, rows, cols int) Matrix {
	if rows == 0 || cols == 0 {
		return Matrix{Rows: rows, Cols: cols}
	}
	return Matrix{m.Data[row*m.Stride+col:], rows, cols, m.Stride}
}

// Clear sets m to zero.
func (m Matrix) Clear() {
	if m.Stride == m.Cols {
		clear(m.Data[:m.Rows*m.Cols])
		return
	}
	for i := range m.Rows {
		clear(m.Row(i))
	}
}

// first returns the start of m for the assembly, having checked that rows × cols floats are there.
func (m Matrix) first(rows, cols int) *float32 { return first(m.Data, (rows-1)*m.Stride+cols) }

func first(data []float32, n int) *float32 {
	_ = data[n-1]
	return &data[0]
}

type (
	tile  = func(m, k int, a *float32, rowStep, kStep int, b *float32, ldb int, c *float32, ldc int, init *float32, ldi int, rowUnits, columnUnits *float32)
	mover = func(rows, cols int, dst *float32, ldd int, src *float32, lds int)
	mixer = func(rows, cols int, dst *float32, ldd int, src *float32, lds int, alpha float32)
)

// routines is the assembly of one instruction set. No size may be 0.
type routines struct {
	tiles, pairTiles, intTiles         []tile // for widths of one Block, two, and so on
	scale, axpy                        mixer
	transpose, pairColumns, addSquares mover
	roundRow                           func(words int, dst, src *float32, scale float32)
	roundColumns                       func(rows, cols int, dst *float32, ldd int, src *float32, lds, next int, scales *float32)
	pairRows                           func(rows, cols int, dst *float32, ldd int, src *float32, lds, next int)
	softmax                            func(rows, cols int, p *float32)
	softmaxBack                        func(rows, cols int, d, p *float32)
	norm                               func(rows, cols int, dst, src, gain, bias, stats *float32, share, epsilon float32)
	normBack                           func(rows, cols int, dx, dy, src, gain, stats, dGain, dBias *float32, share float32)
	gelu, geluBack                     func(n int, dst, src *float32)
	dropout                            func(n int, dst, src *float32, place, key, threshold uint32, factor float32)
	sumSquares                         func(n int, src *float32) float32
	adamW                              func(n int, weight, grad, mean, square *float32, keep1, take1, keep2, take2, rate, epsilon, shrink float32)
}

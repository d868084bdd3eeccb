package cuda

import (
	"cmp"
	"unsafe"

	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/device"
)

// A memory is the handle within a [device.Buffer]. Beside its numbers it notes
// what saves passes over them, so every use must go through in, out or sum.
type memory struct {
	address address
	len     int

	// zeros is a Zero that has not been done. A kernel that would add to them writes instead.
	zeros device.Span

	// rounded is a copy in bfloat16, made when a product first needs one. From then on the
	// kernels that compute a factor write both, and a weight is rounded once for each step.
	rounded *memory
	current device.Span // where rounded agrees with the numbers

	unfinished bool // a sum of rows has yet to be added to it
}

// mostNumbers lets the kernels index any buffer with an int.
const mostNumbers = 1 << 30

var errTooLarge = option.Errorf("a tensor has more than 2³⁰ numbers, which is too many for the card; lower {PassTokens}, or use the device cpu")

// reserve returns n numbers of any value.
func (d *GPU) reserve(n int) device.Buffer {
	m := &memory{len: n}
	if n > mostNumbers {
		d.err = cmp.Or(d.err, errTooLarge)
	}
	d.do(func(v driver) error { return d.card.pool.lend(v, m, 4*max(n, 1)) })
	return device.Buffer{Memory: m, Len: n}
}

// The slots of scratch memory.
const (
	slotParts = iota
	slotMoreParts
	slotMatrices
	slots
)

// temporary returns n numbers of any value, which stay until the slot is used again.
func (d *GPU) temporary(slot, n int) device.Buffer { return d.grow(&d.scratch[slot], n) }

func (d *GPU) matrix(slot, rows, cols int) device.Matrix {
	return device.Matrix{Buffer: d.temporary(slot, rows*cols), Rows: rows, Cols: cols}
}

func (d *GPU) grow(b *device.Buffer, n int) device.Buffer {
	if !b.Exists() || b.Len < n {
		*b = d.reserve(n + n/4)
	}
	return b.Slice(0, n)
}

func span(b device.Buffer) device.Span { return device.Span{Start: b.Offset, Len: b.Len} }

// hold keeps the pool from taking b back during this call, and finishes any sum that goes into it.
func (d *GPU) hold(b device.Buffer) *memory {
	m := b.Memory.(*memory)
	d.expect(b.Offset >= 0 && b.Offset+b.Len <= m.len, "a buffer reaches beyond its memory")
	d.held = append(d.held, m)
	if m.unfinished {
		d.finishSums()
	}
	return m
}

// in returns the address of a buffer that a kernel reads, or 0 for none.
func (d *GPU) in(b device.Buffer) address {
	if !b.Exists() {
		return 0
	}
	m := d.hold(b)
	if z := m.zeros; z.Len > 0 {
		m.zeros = device.Span{}
		d.do(func(v driver) error { return v.zero(m.address+4*address(z.Start), z.Len) })
	}
	return m.address + 4*address(b.Offset)
}

// out is in for a buffer that a kernel changes.
func (d *GPU) out(b device.Buffer) address {
	if b.Exists() {
		d.hold(b).current = device.Span{}
	}
	return d.in(b)
}

// sum is out for a kernel that adds to all of b. Without keep, it must write all of it instead.
func (d *GPU) sum(b device.Buffer) (a address, keep bool) {
	m := d.hold(b)
	if keep = m.zeros != span(b); !keep {
		m.zeros = device.Span{}
	}
	return d.out(b), keep
}

// alsoRounded follows out or sum. It returns where the kernel must write all of b in bfloat16 too, or 0.
func (d *GPU) alsoRounded(b device.Buffer) address {
	m := d.hold(b)
	if m.rounded == nil {
		return 0
	}
	m.current = span(b)
	return m.rounded.address + 2*address(b.Offset)
}

// rounded returns the address of b in bfloat16.
func (d *GPU) rounded(b device.Buffer) address {
	m := d.hold(b)
	if m.rounded == nil {
		m.rounded = d.reserve(ceilDiv(m.len, 2)).Memory.(*memory)
	}
	if b.Offset < m.current.Start || span(b).End() > m.current.End() {
		d.run(&pointwise{src: b, round: b})
	}
	return m.rounded.address + 2*address(b.Offset)
}

func bytesOf[T float32 | int32](numbers []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 4*len(numbers))
}

func (d *GPU) Alloc(n int) device.Buffer {
	d.begin()
	defer d.end()
	b := d.reserve(n)
	d.hold(b).zeros = span(b)
	return b
}

func (d *GPU) Zero(dst device.Buffer) {
	d.begin()
	defer d.end()
	d.sum(dst)
	d.hold(dst).zeros = span(dst)
}

func (d *GPU) Write(dst device.Buffer, src []float32) {
	d.begin()
	defer d.end()
	d.expect(len(src) <= dst.Len, "too many numbers are written")
	to, _ := d.sum(dst.Slice(0, len(src)))
	d.do(func(v driver) error { return v.upload(to, bytesOf(src)) })
}

func (d *GPU) Read(dst []float32, src device.Buffer) {
	d.begin()
	defer d.end()
	d.read(dst, src)
}

func (d *GPU) read(dst []float32, src device.Buffer) {
	d.expect(len(dst) <= src.Len, "too many numbers are read")
	from := d.in(src)
	d.do(func(v driver) error { return v.download(bytesOf(dst), from) })
}

// Memory leaves aside some for scratch, for the tables of a batch, and for what cuBLAS loads at its first products.
func (d *GPU) Memory() (free, total int64) {
	d.begin()
	defer d.end()
	d.do(d.card.pool.trim)
	d.do(func(v driver) (err error) {
		free, total, err = v.memory()
		return err
	})
	return max(0, free-min(total/16, 1<<30)), total
}

// Footprint allows for the rounded copies, and for the driver's rounding up to whole pages.
func (d *GPU) Footprint(bytes int64, factors device.Element) int64 {
	if factors == device.BFloat16 {
		bytes += bytes / 2
	}
	return bytes + bytes/32
}

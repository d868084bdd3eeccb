// Package cuda is the device of an NVIDIA card: cuBLAS for matrix products, and
// the kernels in the folder kernels for the rest. All work goes into one stream,
// and only Read and SumSquares wait for it.
//
// Only the files with the build tag gpu call NVIDIA's libraries. The rest is plain
// Go over a [driver], so that every build compiles and vets it.
package cuda

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/device"
)

// ErrNotBuilt is the answer of a binary that was built without the tag.
var ErrNotBuilt = errors.New("this logictool has no GPU back end; use the device cpu, or build it with `go build -tags gpu` as docs/gpu.md describes")

// ErrNoCard is the answer of a machine without an NVIDIA driver, or without a card for it.
var ErrNoCard = errors.New("no NVIDIA card was found")

var errNoMemory = option.Errorf("the card is out of memory; stop what else is using it, use the device cpu, or in training lower {PassTokens}")

// An address is a place in the card's memory. 0 is none.
type address uint64

// A grid is the blocks of a launch along x, y and z.
type grid [3]int

// A driver is the CUDA driver and cuBLAS, with one stream. Its calls go between enter and leave.
type driver interface {
	// enter binds the goroutine to its thread, and makes the context current there.
	enter() error
	leave()

	memory() (free, total int64, err error)
	alloc(bytes int) (address, error) // may give errNoMemory
	free(all []address) error

	zero(dst address, words int) error
	upload(dst address, src []byte) error // is done with src when it returns
	download(dst []byte, src address) error

	// launch takes the kernel's arguments with their kinds, as [kernel] has them.
	launch(name string, g grid, kinds []byte, args []uint64) error
	multiply(p gemm) error
}

// A card is what all the devices of a process share.
type card struct {
	sync.Mutex
	driver   driver
	name     string
	software string
	pool     pool
}

// theCard opens the card once, because its context and its memory belong to the process.
var theCard = sync.OnceValues(openCard)

// A GPU is a [device.Card].
type GPU struct {
	card *card
	err  error

	held       []*memory // what the call under way uses
	deferred   *pointwise
	scratch    [slots]device.Buffer
	tables     [tableKinds]table
	sums       sums
	unfinished unfinished

	words []int32 // the table being made
	kinds []byte
	args  []uint64
}

// Open returns a device on the first card that CUDA_VISIBLE_DEVICES leaves.
func Open() (*GPU, error) {
	c, err := theCard()
	if err != nil {
		return nil, err
	}
	return &GPU{card: c}, nil
}

func (d *GPU) String() string { return "cuda (" + d.card.name + ")" }

// Software names the card's compute capability, and the versions of the driver and cuBLAS.
func (d *GPU) Software() string { return d.card.software }

func (d *GPU) Supports(e device.Element) bool { return e != device.Int16 }
func (d *GPU) Split(int) []device.Device      { return []device.Device{d} }
func (d *GPU) Err() error                     { return d.err }

// enter starts a call. Gorgonia runs each operation on a new goroutine, so no call can rely on an earlier one's thread.
func (d *GPU) enter() {
	d.card.Lock()
	if err := d.card.driver.enter(); d.err == nil {
		d.err = err
	}
}

// begin starts a call that has no part in the deferred work.
func (d *GPU) begin() {
	d.enter()
	d.flush()
}

func (d *GPU) end() {
	clear(d.held)
	d.held = d.held[:0]
	d.card.driver.leave()
	d.card.Unlock()
}

// do makes a call of the driver, unless one has failed.
func (d *GPU) do(call func(driver) error) {
	if d.err == nil {
		d.err = call(d.card.driver)
	}
}

// retry is do for a call that takes memory. If there is none, it frees what is idle and tries once more.
func (d *GPU) retry(call func(driver) error) {
	d.do(func(v driver) error { return d.card.pool.retry(v, func() error { return call(v) }) })
}

// expect guards against a fault of ours that a card would not report.
func (d *GPU) expect(ok bool, otherwise string) {
	if !ok && d.err == nil {
		d.err = errors.New("internal error on the card: " + otherwise)
	}
}

// block is the threads of a block, in all kernels but those of attention.
const block = 256

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// threads returns a grid with at least n threads.
func threads(n int) grid { return grid{ceilDiv(n, block), 1, 1} }

// quads returns how many threads take n numbers, at four each.
func quads(n int) int { return ceilDiv(n, 4) }

func (d *GPU) launch(name string, g grid, args ...any) {
	if min(g[0], g[1], g[2]) == 0 {
		return
	}
	d.kinds, d.args = d.kinds[:0], d.args[:0]
	for _, arg := range args {
		kind, bits := byte(integerKind), uint64(0)
		switch x := arg.(type) {
		case address:
			kind, bits = addressKind, uint64(x)
		case float32:
			kind, bits = floatKind, uint64(math.Float32bits(x))
		case uint32:
			bits = uint64(x)
		case int:
			bits = uint64(uint32(x))
		case bool:
			bits = uint64(number(x))
		default:
			d.expect(false, fmt.Sprintf("%s got an argument of the type %T", name, arg))
		}
		d.kinds, d.args = append(d.kinds, kind), append(d.args, bits)
	}
	d.retry(func(v driver) error { return v.launch(name, g, d.kinds, d.args) })
}

func number(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

package cuda

import (
	"fmt"
	"os"
)

// A Dry is a driver that computes nothing, so it needs no toolkit and takes models of any size.
// It holds each launch to the PTX's parameters and to the limits of a card.
type Dry struct {
	Bytes, Peak           int64 // that are allocated
	Capacity              int64 // or 0 for no limit
	Allocations, Products int
	Launched              map[string]int // every kernel of the PTX
	kernels               map[string]kernel
	sizes                 map[address]int64
}

// OpenDry returns a device on a new Dry.
func OpenDry() (*GPU, *Dry) {
	_, kernels, err := unpack(must(os.ReadFile("kernels/kernels.ptx.gz")))
	v := &Dry{Launched: map[string]int{}, kernels: must(kernels, err), sizes: map[address]int64{}}
	for name := range kernels {
		v.Launched[name] = 0
	}
	return &GPU{card: &card{driver: v}}, v
}

func (v *Dry) alloc(bytes int) (address, error) {
	if v.Capacity > 0 && v.Bytes+int64(bytes) > v.Capacity {
		return 0, errNoMemory
	}
	v.Allocations++
	a := address(v.Allocations) << 40
	v.sizes[a], v.Bytes = int64(bytes), v.Bytes+int64(bytes)
	v.Peak = max(v.Peak, v.Bytes)
	return a, nil
}

func (v *Dry) free(all []address) error {
	for _, a := range all {
		v.Bytes -= v.sizes[a]
	}
	return nil
}

func (v *Dry) multiply(gemm) error {
	v.Products++
	return nil
}

// Live returns the bytes that something refers to.
func (d *GPU) Live() (bytes int64) {
	d.card.pool.collect()
	for _, s := range d.card.pool.slabs {
		for _, l := range s.leases {
			bytes += int64(l.end - l.offset)
		}
	}
	return bytes
}

func (v *Dry) launch(name string, g grid, kinds []byte, _ []uint64) error {
	if v.Launched[name]++; v.kernels[name].kinds != string(kinds) || g[0] >= 1<<31 || max(g[1], g[2]) > 65535 {
		return fmt.Errorf("%s takes %q, and got %q on the grid %v", name, v.kernels[name].kinds, kinds, g)
	}
	return nil
}

func (*Dry) enter() error                   { return nil }
func (*Dry) leave()                         {}
func (*Dry) memory() (_, _ int64, _ error)  { return 0, 0, nil }
func (*Dry) zero(address, int) error        { return nil }
func (*Dry) upload(address, []byte) error   { return nil }
func (*Dry) download([]byte, address) error { return nil }

package cuda

import (
	"errors"
	"runtime"
	"slices"
	"weak"
)

// A pool lends the card's memory, and takes it back when Go has collected the borrower.
// Work in the stream that still uses a lease comes before any work of the next borrower.
//
// Go does not see the card fill up, so the pool itself collects whenever it has grown by an
// eighth. It then lends the gaps again, to buffers of any size, and frees the slabs that stay empty.
type pool struct {
	slabs []*slab
	bytes int // of all slabs
	limit int // that they may reach before the next collection
}

// A slab is one allocation of the driver.
type slab struct {
	address address
	bytes   int
	leases  []lease // in order; what lies between them is idle
}

type lease struct {
	offset, end int
	borrower    weak.Pointer[memory]
}

const (
	alignment   = 256     // of the driver's own allocations, which cuBLAS is fastest with
	leastGrowth = 4 << 20 // between two collections
	mostSlices  = 16      // a lease takes at least this share of its slab, so that a small one cannot pin a large one
)

// lend gives m an address.
func (p *pool) lend(v driver, m *memory, bytes int) error {
	if p.reuse(m, bytes) {
		return nil
	}
	if p.bytes+bytes > p.limit {
		if p.collect(); p.reuse(m, bytes) {
			return nil
		}
		if err := p.freeEmpty(v); err != nil {
			return err
		}
		p.limit = p.bytes + bytes + max(p.bytes/8, leastGrowth)
	}
	return p.retry(v, func() (err error) {
		if p.reuse(m, bytes) {
			return nil
		}
		if m.address, err = v.alloc(bytes); err == nil {
			p.slabs, p.bytes = append(p.slabs, &slab{m.address, bytes, []lease{{0, bytes, weak.Make(m)}}}), p.bytes+bytes
		}
		return err
	})
}

// reuse gives m the smallest gap that fits it, and reports whether there was one.
func (p *pool) reuse(m *memory, bytes int) bool {
	var best struct {
		*slab
		index, offset, size int
	}
	for _, s := range p.slabs {
		if s.bytes < bytes || s.bytes/mostSlices > bytes {
			continue
		}
		for i := range len(s.leases) + 1 {
			if offset, size := s.gap(i); size >= bytes && (best.slab == nil || size < best.size) {
				best.slab, best.index, best.offset, best.size = s, i, offset, size
			}
		}
	}
	if best.slab == nil {
		return false
	}
	m.address = best.address + address(best.offset)
	best.leases = slices.Insert(best.leases, best.index, lease{best.offset, best.offset + bytes, weak.Make(m)})
	return true
}

// gap returns the aligned room before lease i, or after the last.
func (s *slab) gap(i int) (offset, size int) {
	if i > 0 {
		offset = ceilDiv(s.leases[i-1].end, alignment) * alignment
	}
	if i < len(s.leases) {
		return offset, s.leases[i].offset - offset
	}
	return offset, s.bytes - offset
}

// collect ends the leases that nothing refers to.
func (p *pool) collect() {
	runtime.GC()
	for _, s := range p.slabs {
		s.leases = slices.DeleteFunc(s.leases, func(l lease) bool { return l.borrower.Value() == nil })
	}
}

func (p *pool) freeEmpty(v driver) error {
	var empty []address
	p.slabs = slices.DeleteFunc(p.slabs, func(s *slab) bool {
		if len(s.leases) == 0 {
			empty, p.bytes = append(empty, s.address), p.bytes-s.bytes
		}
		return len(s.leases) == 0
	})
	if len(empty) == 0 {
		return nil
	}
	return v.free(empty)
}

// trim returns to the driver all slabs that nothing refers to.
func (p *pool) trim(v driver) error {
	p.collect()
	p.limit = 0
	return p.freeEmpty(v)
}

// retry makes a call, and after a trim makes it once more if the card was full.
func (p *pool) retry(v driver, call func() error) error {
	if err := call(); !errors.Is(err, errNoMemory) {
		return err
	}
	if err := p.trim(v); err != nil {
		return err
	}
	return call()
}

// Package cpu is the device of the machine's own cores. It cuts work into
// tasks that fit the caches, and runs package kernel on each. No result depends
// on which core took a task.
package cpu

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/kernel"
)

type cpu struct {
	k       kernel.Set
	workers []worker
	sums    []float64 // a partial sum for each task
	partial []float32 // a partial row for each task
	shared  worker    // scratch memory that all threads see
}

// New returns a device with the best kernels that uses every core.
func New() (device.Device, error) {
	k, err := kernel.Best()
	if err != nil {
		return nil, err
	}
	return With(k, runtime.GOMAXPROCS(0)), nil
}

// With returns a device with the given kernels and number of threads.
func With(k kernel.Set, threads int) device.Device {
	return &cpu{k: k, workers: make([]worker, threads)}
}

func (c *cpu) String() string { return fmt.Sprintf("cpu (%s, threads: %d)", c.k.Name, len(c.workers)) }

func (c *cpu) Supports(e device.Element) bool {
	return e == device.Float32 || e == device.BFloat16 && c.k.BF16 || e == device.Int16 && c.k.VNNI
}

func (c *cpu) Split(n int) []device.Device {
	parts := make([]device.Device, min(n, len(c.workers)))
	for i := range parts {
		parts[i] = With(c.k, len(c.workers)/len(parts))
	}
	return parts
}

func (c *cpu) Err() error { return nil }

type memory struct{ floats []float32 }

// aligned returns n zeros that start on a cache line.
func aligned(n int) []float32 {
	all := make([]float32, n+kernel.Block)
	preferHugePages(all)
	skip := -uintptr(unsafe.Pointer(&all[0])) % 64 / 4
	return all[skip:][:n:n]
}

func (c *cpu) Alloc(n int) device.Buffer { return device.Buffer{Memory: &memory{aligned(n)}, Len: n} }

func floats(b device.Buffer) []float32 {
	if !b.Exists() {
		return nil
	}
	return b.Memory.(*memory).floats[b.Offset:][:b.Len]
}

func matrix(m device.Matrix) kernel.Matrix { return kernel.Dense(floats(m.Buffer), m.Rows, m.Cols) }

func row(data []float32) kernel.Matrix { return kernel.Dense(data, 1, len(data)) }

func (c *cpu) Write(dst device.Buffer, src []float32) { copy(floats(dst)[:len(src)], src) }
func (c *cpu) Read(dst []float32, src device.Buffer)  { copy(dst, floats(src)[:len(dst)]) }

// A worker is the scratch memory of one thread.
type worker struct{ slots [8][]float32 }

// scratch returns a matrix, with any content, that stays valid until the slot is used again.
func (w *worker) scratch(slot, rows, cols int) kernel.Matrix {
	if n := rows * cols; n > len(w.slots[slot]) {
		w.slots[slot] = aligned(n + n/4)
	}
	return kernel.Dense(w.slots[slot], rows, cols)
}

// each runs task(w, i) for i from 0 to n − 1, on all threads.
func (c *cpu) each(n int, task func(w *worker, i int)) {
	threads := min(n, len(c.workers))
	if threads <= 1 {
		for i := range n {
			task(&c.workers[0], i)
		}
		return
	}
	var team struct {
		next atomic.Int64
		sync.WaitGroup
	}
	work := func(w *worker) {
		defer team.Done()
		for i := int(team.next.Add(1)) - 1; i < n; i = int(team.next.Add(1)) - 1 {
			task(w, i)
		}
	}
	team.Add(threads)
	for t := 1; t < threads; t++ {
		go work(&c.workers[t])
	}
	work(&c.workers[0])
	team.Wait()
}

// taskFloats is the size of a task that passes over memory once. It is large
// enough to pay for waking a thread.
const taskFloats = 1 << 16

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// runs cuts n items into runs of size, and runs a task on each.
func (c *cpu) runs(n, size int, task func(from, to int)) {
	c.each(ceilDiv(n, size), func(_ *worker, i int) { task(i*size, min(n, (i+1)*size)) })
}

// taskRows is how many rows make a task.
func taskRows(cols int) int { return ceilDiv(taskFloats, cols) }

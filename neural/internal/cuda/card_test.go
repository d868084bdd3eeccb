//go:build gpu

// These tests need a card, or the stand-in that .ci/gpu puts in its place.

package cuda_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/neural/internal/compare"
	"github.com/logictool/logictool/neural/internal/cpu"
	"github.com/logictool/logictool/neural/internal/cuda"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/run"
)

func TestOnCardAllAgreesWithTheCPU(t *testing.T) {
	for _, c := range slices.Concat(compare.Operations(), compare.Steps(), compare.Large(must(cuda.Open()))) {
		t.Run(c.Name, func(t *testing.T) {
			off, err := c.Run(must(cuda.Open()), must(cpu.New()))
			if t.Logf("off by %.1e", off); err != nil || !(off <= c.Tolerance) {
				t.Errorf("%.0e is allowed; error: %v", c.Tolerance, err)
			}
		})
	}
}

func TestOnCardAStepCopiesInABatchAndOutALoss(t *testing.T) {
	const text = "We walk unless it rains."
	dev, m := must(cuda.Open()), must(run.Tiny(slices.Values([]string{text})))
	m.MaxTokens = 64
	s := newStepper(t, m, dev)
	s.lay(text, 1)
	if err := m.Fill(t.Context(), s.Encoder, 1); err != nil {
		t.Fatal(err)
	}
	step := func() float64 { return dev.SumSquares(s.gradients()...) }
	first := step()
	step()
	seen := dev.Watch(t)
	if again := step(); again != first || !(first > 0) {
		t.Errorf("the same step gave the norms %v and %v", first, again)
	}
	// Buffers change roles from step to step, so a few may still get their copy in bfloat16.
	if seen.Waits != 1 || seen.Down != 4 || seen.Up > 100*m.MaxTokens || seen.Allocations > 4 {
		t.Errorf("a step took %+v", seen)
	}
}

func TestOnCardCopiesOutliveTheirSource(t *testing.T) {
	const n = 900_001 // so that the staging memory comes round again
	dev, values := must(cuda.Open()), make([]float32, n)
	all := dev.Alloc(4 * n)
	for part := range 4 {
		for i := range values {
			values[i] = float32(part*n + i)
		}
		dev.Write(all.Slice(part*n, n), values)
	}
	values = make([]float32, all.Len)
	dev.Read(values, all)
	for i, x := range values {
		if x != float32(i) {
			t.Fatalf("number %d is %v; error: %v", i, x, dev.Err())
		}
	}
}

func TestOnCardReusedMemoryIsZero(t *testing.T) {
	dev := must(cuda.Open())
	free, _ := dev.Memory()
	n := int(min(free/8, 1<<22))
	seen, last := dev.Watch(t), make([]float32, 1)
	for ; n > 1<<20; n = n / 4 * 3 {
		b := dev.Alloc(n)
		if dev.Read(last, b.Slice(1000, 1)); last[0] != 0 {
			t.Error("a new buffer is not zero")
		}
		dev.Write(b.Slice(1000, 1), []float32{1})
	}
	if seen.Allocations != 1 {
		t.Errorf("ever smaller buffers in turn took %d allocations", seen.Allocations)
	}
}

func TestOnCardMemoryComesBack(t *testing.T) {
	dev, last := must(cuda.Open()), make([]float32, 1)
	free, _ := dev.Memory()
	size := int(min(free/4/3, 1<<30))
	count := 2*int(free/4)/size + 3
	for i := range count { // more than fits, but each is dropped, and is too small for the next
		dev.Alloc(size/2 + i*size/2/count)
	}
	if err := dev.Err(); err != nil {
		t.Fatal(err)
	}
	var kept []device.Buffer
	for range 2 * count {
		kept = append(kept, dev.Alloc(size))
	}
	if dev.Read(last, kept[0]); dev.Err() == nil || !strings.Contains(dev.Err().Error(), "out of memory") {
		t.Errorf("a full card gave the error %v", dev.Err())
	}
	runtime.KeepAlive(kept)
	if after, _ := must(cuda.Open()).Memory(); after < free/10*9 {
		t.Errorf("%d bytes were free, and now %d", free, after)
	}
}

func TestOnCardOurOwnFaultsAreErrors(t *testing.T) {
	var outside device.Sparse
	outside.Pick(1)
	for want, fault := range map[string]func(*cuda.GPU){
		"takes":             func(d *cuda.GPU) { d.Launch("sum_all", 1, 2) },
		"of the type":       func(d *cuda.GPU) { d.Launch("sum_all", 1.5) },
		"beyond its memory": func(d *cuda.GPU) { d.Zero(d.Alloc(4).Slice(2, 3)) },
		"too many":          func(d *cuda.GPU) { d.Alloc(1<<30 + 1) },
		"out of range": func(d *cuda.GPU) {
			m := device.Matrix{Buffer: d.Alloc(1), Rows: 1, Cols: 1}
			d.Mix(m, m, &outside)
		},
	} {
		dev := must(cuda.Open())
		if fault(dev); dev.Err() == nil || !strings.Contains(dev.Err().Error(), want) {
			t.Errorf("want %q, got the error %v", want, dev.Err())
		}
	}
}

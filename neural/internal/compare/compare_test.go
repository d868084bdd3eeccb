package compare

import (
	"math"
	"testing"

	"github.com/logictool/logictool/neural/internal/cpu"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/kernel"
)

// inFloat32 is a device for any processor, since it ignores a product's type.
type inFloat32 struct{ device.Device }

func (d inFloat32) MatMul(p device.Product) {
	p.Factors = device.Float32
	d.Device.MatMul(p)
}

func fastAndPlain() (fast, plain device.Device) {
	sets := kernel.Sets()
	return inFloat32{cpu.With(sets[0], 2)}, cpu.With(sets[len(sets)-1], 1)
}

func TestAssemblyPassesEveryCheck(t *testing.T) {
	for _, c := range append(Operations(), Steps()...) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			if off, err := c.Run(fastAndPlain()); err != nil || !(off < 1e-4) {
				t.Errorf("off by %g; error: %v", off, err)
			}
		})
	}
}

type spilling struct{ device.Device }

func (d spilling) SumRows(dst device.Buffer, src device.Matrix) {
	d.Device.SumRows(dst, src)
	d.Zero(dst.Slice(dst.Len, 1))
}

type overwriting struct{ device.Device }

func (d overwriting) MixBack(dSrc, dDst device.Matrix, m *device.Sparse) {
	d.Zero(dSrc.Buffer)
	d.Device.MixBack(dSrc, dDst, m)
}

type otherMasks struct{ device.Device }

func (d otherMasks) Dropout(dst, src device.Buffer, m device.Mask) {
	m.Key++
	d.Device.Dropout(dst, src, m)
}

// inTF32 drops the last 13 bits of a product's first factor, as tensor cores do.
type inTF32 struct{ device.Device }

func (d inTF32) MatMul(p device.Product) {
	values := read(d, p.A.Buffer)
	for i, x := range values {
		values[i] = math.Float32frombits(math.Float32bits(x) &^ 0x1fff)
	}
	p.A.Buffer = d.Alloc(len(values))
	d.Write(p.A.Buffer, values)
	d.Device.MatMul(p)
}

func TestFaultsAreFound(t *testing.T) {
	fast, plain := fastAndPlain()
	faulty := map[string]device.Device{
		"copies and sums": spilling{fast}, "embedding and pooling": overwriting{fast},
		"activations and dropout": otherMasks{fast}, "training steps of BERT in tf32": otherMasks{fast},
		"products in float32": inTF32{fast}, "training steps of looped in float32": inTF32{fast},
	}
	for _, c := range append(Operations(), Steps()...) {
		if dev := faulty[c.Name]; dev != nil {
			delete(faulty, c.Name)
			if off, err := c.Run(dev, plain); err == nil && off <= c.Tolerance {
				t.Errorf("%s: a faulty device is off by only %g", c.Name, off)
			}
		}
	}
	if len(faulty) > 0 {
		t.Errorf("there are no checks for %v", faulty)
	}
}

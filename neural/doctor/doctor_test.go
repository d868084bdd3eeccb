package doctor

import (
	"strings"
	"testing"

	"github.com/logictool/logictool/neural/internal/compare"
	"github.com/logictool/logictool/neural/internal/cpu"
	"github.com/logictool/logictool/neural/internal/device"
)

type withoutSums struct{ device.Device }

func (withoutSums) SumRows(device.Buffer, device.Matrix) {}

func (d withoutSums) MatMul(p device.Product) {
	p.Factors = device.Float32 // which every processor has
	d.Device.MatMul(p)
}

func TestAFaultyDeviceFails(t *testing.T) {
	processor, err := cpu.New()
	if err != nil {
		t.Fatal(err)
	}
	checks := []compare.Check{compare.Operations()[0], compare.Operations()[1], compare.Steps()[0]}
	failed := map[string]bool{}
	err = check(t.Context(), checks, withoutSums{processor}, processor, func(f Finding) {
		name, _, _ := strings.Cut(f.Text, ":")
		failed[name] = f.Failed
	})
	if err == nil || !failed["copies and sums"] || !failed["training steps of looped in float32"] || failed["products in float32"] {
		t.Errorf("the error is %v, and these failed: %v", err, failed)
	}
}

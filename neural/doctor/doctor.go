// Package doctor reports what models will run on, and checks a GPU against the CPU.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/logictool/logictool/neural/internal/compare"
	"github.com/logictool/logictool/neural/internal/cpu"
	"github.com/logictool/logictool/neural/internal/cuda"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/kernel"
)

// A Finding is one line of a report.
type Finding struct {
	Topic  string // "processor", "card", "check" or "speed"
	Text   string
	Failed bool
}

// Examine calls report with each finding as it is made. It returns an error if
// the machine has a card that cannot be used, or whose results cannot be trusted.
func Examine(ctx context.Context, report func(Finding)) error {
	processor, err := cpu.New()
	if err != nil {
		return err
	}
	report(Finding{Topic: "processor", Text: describe(processor)})
	card, err := cuda.Open()
	switch {
	case errors.Is(err, cuda.ErrNotBuilt):
		report(Finding{Topic: "card", Text: err.Error()})
		return nil
	case errors.Is(err, cuda.ErrNoCard):
		report(Finding{Topic: "card", Text: err.Error() + "; models will run on the CPU"})
		return nil
	case err != nil:
		return err
	}
	free, total := card.Memory()
	report(Finding{Topic: "card", Text: fmt.Sprintf("%v, with %d of %d MB free; %s", card, free>>20, total>>20, card.Software())})
	checks := slices.Concat(compare.Operations(), compare.Steps(), compare.Large(card))
	if err := check(ctx, checks, card, processor, report); err != nil {
		return err
	}
	t, err := compare.Time(ctx, card)
	if err != nil {
		return fmt.Errorf("timing a training step: %w", err)
	}
	report(Finding{Topic: "speed", Text: fmt.Sprintf("a training step of %s in bfloat16, on %d × %d tokens: %v, or %.0f tokens/s",
		t.Model, t.Sequences, t.Tokens/t.Sequences, t.Step.Round(100*time.Microsecond), float64(t.Tokens)/t.Step.Seconds())})
	return nil
}

func describe(processor device.Device) string {
	var names []string
	for _, set := range kernel.Sets() {
		names = append(names, set.Name)
	}
	precisions := "float32"
	for _, e := range []device.Element{device.BFloat16, device.Int16} {
		if processor.Supports(e) {
			precisions += " and " + e.String()
		}
	}
	return fmt.Sprintf("%v, in %s; it can run the kernels %s", processor, precisions, strings.Join(names, ", "))
}

func check(ctx context.Context, checks []compare.Check, dev, processor device.Device, report func(Finding)) error {
	failed := 0
	for _, c := range checks {
		if err := ctx.Err(); err != nil {
			return err
		}
		off, err := c.Run(dev, processor)
		if dev.Err() != nil { // nothing more can run
			return fmt.Errorf("%s: %w", c.Name, dev.Err())
		}
		f := Finding{"check", fmt.Sprintf("%s: off by %.0e, with %.0e allowed", c.Name, off, c.Tolerance), err != nil || !(off <= c.Tolerance)}
		if err != nil {
			f.Text = fmt.Sprintf("%s: %v", c.Name, err)
		}
		if report(f); f.Failed {
			failed++
		}
	}
	if failed > 0 {
		return fmt.Errorf("the card disagrees with the CPU in %d of %d checks; use the device cpu, and send us this report", failed, len(checks))
	}
	return nil
}

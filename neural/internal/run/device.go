package run

import (
	"errors"
	"fmt"

	"github.com/logictool/logictool/neural/internal/cpu"
	"github.com/logictool/logictool/neural/internal/cuda"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/encoder"
)

// Device returns the device of a name: "cpu", "cuda", or "auto" for the card if the
// binary has a back end for one. If auto has to pass over a card, warn is told why.
func Device(name string, warn func(message string)) (device.Device, error) {
	switch name {
	case "cpu":
		return cpu.New()
	case "", "auto", "cuda":
		card, err := cuda.Open()
		switch {
		case err == nil:
			return card, nil
		case name == "cuda":
			return nil, err
		case warn != nil && !errors.Is(err, cuda.ErrNotBuilt):
			warn("running on the CPU: " + err.Error())
		}
		return cpu.New()
	}
	return nil, fmt.Errorf("there is no device %q", name)
}

// Megabytes words a number of bytes, rounded up.
func Megabytes(n int64) string { return fmt.Sprintf("%d MB", (n+1<<20-1)>>20) }

// Lanes returns the devices that should each run a graph of their own. The
// operations of a small model are too short to share among cores, and it costs
// little to keep its gradients once for each.
func Lanes(dev device.Device, e encoder.Encoder, most int) []device.Device {
	const small = 2 << 20
	size, trained := e.Weights().Count()
	if n, ok := e.(*Network); ok {
		e = n.Encoder
	}
	if _, ok := e.(*encoder.Sentences); ok { // its pretrained part has no gradients
		size = trained
	}
	if size > small {
		most = 1
	}
	return dev.Split(most)
}

// PassTokens returns how many tokens one pass through the model should take. On
// the CPU a theory stays in the cache, and a BERT needs enough to pay for packing
// its weights. A card needs kernels that take longer than their launches.
func (m *Model) PassTokens(dev device.Device) int {
	_, card := dev.(device.Card)
	switch {
	case card && m.Looped != nil:
		return 32768
	case card:
		return 16384
	case m.Looped != nil:
		return 128
	case m.Sentences != nil:
		return 1024
	}
	return 2048
}

package cuda

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/logictool/logictool/neural/internal/device"
)

func TestLiveBuffersNeverOverlap(t *testing.T) {
	dev, seen := OpenDry()
	random, live := rand.New(rand.NewPCG(1, 2)), make([]device.Buffer, 20)
	for i := range live {
		live[i] = dev.Alloc(1)
	}
	const rounds = 300
	for range rounds {
		b := dev.Alloc(1 + random.IntN(1<<(14+random.IntN(6))))
		start := b.Memory.(*memory).address
		for _, other := range live {
			if a := other.Memory.(*memory).address; a < start+4*address(b.Len) && start < a+4*address(other.Len) {
				t.Fatalf("%d numbers at %#x overlap %d at %#x", b.Len, start, other.Len, a)
			}
		}
		if live[random.IntN(len(live))] = b; start%alignment != 0 {
			t.Fatalf("%#x is not aligned", start)
		}
	}
	if seen.Allocations > rounds/2 {
		t.Errorf("%d buffers took %d allocations", rounds, seen.Allocations)
	}
}

func TestAFullCardFreesWhatIsIdle(t *testing.T) {
	dev, seen := OpenDry()
	seen.Capacity = 1000 // far too little for the pool to collect by itself
	kept := dev.Alloc(100)
	for n := 100; n <= 150; n += 10 {
		if dev.Alloc(n); dev.Err() != nil {
			t.Fatalf("%d numbers: %v", n, dev.Err())
		}
	}
	if dev.Alloc(151); !errors.Is(dev.Err(), errNoMemory) {
		t.Errorf("more than the card holds gave the error %v", dev.Err())
	}
	runtime.KeepAlive(kept)
}

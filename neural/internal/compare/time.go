package compare

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/run"
)

// A Timing is how long a training step took.
type Timing struct {
	Model             string
	Sequences, Tokens int // in all
	Step              time.Duration
}

// A load is a shape of RoBERTa and a batch, for a card with so many megabytes free.
type load struct {
	model                                 string
	width, layers, vocabulary             int
	sequences, tokens, repeats, megabytes int
}

var loads = []load{
	{"roberta-large", 1024, 24, 50265, 32, 256, 10, 32 << 10},
	{"roberta-large", 1024, 24, 50265, 16, 256, 10, 20 << 10},
	{"roberta-large", 1024, 24, 50265, 4, 256, 10, 11 << 10},
	{"roberta-base", 768, 12, 50265, 4, 256, 10, 4 << 10},
	{"a tiny BERT", 64, 1, 1000, 1, 32, 1, 0},
}

// Time takes steps in bfloat16, with random weights, of the largest model that the card has room for.
func Time(ctx context.Context, card device.Card) (Timing, error) {
	free, _ := card.Memory()
	size := loads[0]
	for i := 1; int64(size.megabytes)<<20 > free; i++ {
		size = loads[i]
	}
	s := roberta(size.width, size.layers, size.vocabulary, size.tokens)
	s.statements = s.statements[:1]
	l, err := newLearner(ctx, s, card, device.BFloat16, size.sequences)
	if err != nil {
		return Timing{}, err
	}
	const warmup = 2 // steps that allocate, and that load cuBLAS's kernels
	var start time.Time
	for i := range warmup + size.repeats {
		if i == warmup {
			read(card, l.totals) // waits for the last update
			start = time.Now()
		}
		switch loss, norm, err := l.step(uint64(i)); {
		case err != nil:
			return Timing{}, err
		case ctx.Err() != nil:
			return Timing{}, ctx.Err()
		case math.IsNaN(loss+norm) || math.IsInf(loss+norm, 0):
			return Timing{}, fmt.Errorf("in step %d, %w", i+1, run.ErrNotFinite)
		}
	}
	read(card, l.totals)
	return Timing{size.model, size.sequences, l.tokens, time.Since(start) / time.Duration(size.repeats)}, card.Err()
}

package train

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/logictool/logictool/internal/memlimit"
	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/pct"
	"github.com/logictool/logictool/neural/internal/run"
)

// largestPass returns the longest examples that one pass can hold.
func largestPass(examples []*example, batch, tokens int) []*example {
	var pass []*example
	for _, ex := range slices.SortedStableFunc(slices.Values(examples), bySize) {
		if pass == nil || len(pass) < batch && ex.input.Tokens <= tokens {
			pass, tokens = append(pass, ex), tokens-ex.input.Tokens
		}
	}
	return pass
}

// A budget works out the memory of a run, on a device that only counts it.
type budget struct {
	model   *run.Model
	dev     device.Device // the real one
	factors device.Element
	encoder *run.Network // whose weights are only counted
}

func newBudget(m *run.Model, dev device.Device, factors device.Element) (b budget, err error) {
	b = budget{model: m, dev: dev, factors: factors}
	b.encoder, err = m.New(&device.Tally{For: dev})
	return b, err
}

// A need is the bytes that a run takes.
type need struct {
	pass        []*example // the largest
	lanes       int64
	fixed, lane int64 // for weights and optimiser, and for the passes of one lane
}

func (n need) total() int64 { return n.fixed + n.lanes*n.lane }

// measure takes the largest passes of training and validation through the real graphs.
func (b budget) measure(ctx context.Context, t *trainer, o *objective, passTokens, lanes int) (need, error) {
	n := need{pass: largestPass(t.batcher.examples, t.job.Settings.Batch, passTokens), lanes: int64(lanes)}
	tally, tokens := b.encoder.Weights().Device.(*device.Tally), countTokens(n.pass)
	l, err := newOptimizer(b.encoder, tally.Split(1), &t.job.Settings, o, device.Float32, tokens)
	if err != nil {
		return n, err
	}
	tally.Bytes = 0
	if _, err := l.gradient(ctx, n.pass, &pct.Multipliers{}, 0); err != nil {
		return n, err
	}
	if valid := largestPass(t.valid, len(t.valid), min(passTokens, tokens)); len(valid) > 0 {
		p, err := run.NewPredictor(b.encoder, device.Float32, countTokens(valid))
		if err != nil {
			return n, err
		}
		if _, err := p.Logits(ctx, inputsOf(valid)); err != nil {
			return n, err
		}
	}
	all, trained := b.encoder.Weights().Count()
	n.fixed, n.lane = 4*int64(all), tally.Bytes
	if card, ok := b.dev.(device.Card); ok {
		n.fixed, n.lane = card.Footprint(n.fixed, b.factors), card.Footprint(n.lane, b.factors)
	}
	n.fixed += 4 * int64(trained) * (2 + n.lanes) // the averages of AdamW, and a gradient for each lane
	return n, nil
}

// fit returns the tokens of a pass and what the run then needs, or says how to make it fit.
func (b budget) fit(ctx context.Context, t *trainer, o *objective, lanes int) (int, need, error) {
	job := t.job
	passTokens := cmp.Or(job.Settings.PassTokens, b.model.PassTokens(b.dev))
	n, err := b.measure(ctx, t, o, passTokens, lanes)
	free, where := cmp.Or(job.Memory, memlimit.Free()), ""
	if card, ok := b.dev.(device.Card); ok {
		var total int64
		free, total = card.Memory()
		if where = " on the card"; job.Memory > 0 {
			free = min(free, job.Memory)
		}
		// Passes decide the dropout. They go by the card's size, not by what is free now, so that a resumed run has the same.
		room := min(total/4*3, cmp.Or(job.Memory, total))
		for err == nil && job.Settings.PassTokens == 0 && n.total() > room && len(n.pass) > 1 {
			passTokens = countTokens(n.pass) / 2
			n, err = b.measure(ctx, t, o, passTokens, lanes)
		}
	}
	if err = cmp.Or(err, b.dev.Err()); err == nil && n.total() > free {
		err = n.refusal(&job.Settings, free, where)
	}
	return min(passTokens, countTokens(n.pass)), n, err // or shorter examples could add up to more
}

func (n need) refusal(s *Settings, free int64, where string) error {
	fixed, passing, tokens := n.fixed, n.lanes*n.lane, countTokens(n.pass)
	advice := "lower {MaxTokens}"
	switch {
	case fixed > free*9/10 && !s.readsTheories():
		advice = "freeze more layers, or choose a smaller encoder"
	case len(n.pass) > 1:
		advice = fmt.Sprintf("lower {PassTokens} to %d, which changes no result but the dropout", max(1, int64(tokens)*(free-fixed)/passing*9/10))
	case n.lanes > 1 && fixed+n.lane <= free:
		advice = fmt.Sprintf("set GOMAXPROCS to %d, since each core takes a pass of its own", (free-fixed)/n.lane)
	case s.Encoder == Looped:
		advice = "lower {Loops}, or lower {MaxTokens} to leave out the largest theories"
	case s.Layout == BySentence:
		advice = "lower {Loops} or {ReaderLayers}"
	case s.PCT || s.Labels != "question":
		advice = "freeze more layers, or take {Labels} question without {PCT}, since each fact is a sequence of its own"
	}
	return option.Errorf("the run needs %s (%s for weights and optimiser, %s for a pass of %d tokens), and %s are free%s; "+advice,
		run.Megabytes(fixed+passing), run.Megabytes(fixed), run.Megabytes(passing), tokens, run.Megabytes(free), where)
}

// A memoryGuard stops the reading of data that would not fit in memory, before the system stops the process.
type memoryGuard struct {
	off   bool // the job has a limit of its own
	bytes int  // since the last look
}

// add counts so many bytes of text as held.
func (g *memoryGuard) add(bytes int) error {
	const between, margin = 1 << 20, 192 << 20
	if g.bytes += bytes; g.off || g.bytes < between {
		return nil
	}
	if g.bytes = 0; memlimit.Free() < margin {
		debug.FreeOSMemory()
		if free := memlimit.Free(); free < margin {
			return fmt.Errorf("training holds all its data in memory, and by here only %s are free; give it more memory, or less data", run.Megabytes(free))
		}
	}
	return nil
}

func inputsOf(examples []*example) []*encoder.Input {
	inputs := make([]*encoder.Input, len(examples))
	for i, ex := range examples {
		inputs[i] = ex.input
	}
	return inputs
}

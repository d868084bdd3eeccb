package train

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/logictool/logictool/neural/internal/pct"
)

// A batcher deals the batches of a run. Each depends on the seed and its step alone.
type batcher struct {
	examples, order []*example
	size            int
	seed            uint64
	epoch           int // that order belongs to
}

// perEpoch returns the steps of one pass over the data.
func (f *batcher) perEpoch() int { return (len(f.examples) + f.size - 1) / f.size }

func (f *batcher) batch(step int) []*example {
	if epoch := step / f.perEpoch(); f.order == nil || epoch != f.epoch {
		f.order, f.epoch = append(f.order[:0], f.examples...), epoch
		rand.New(rand.NewPCG(f.seed, uint64(epoch))).Shuffle(len(f.order), func(i, j int) {
			f.order[i], f.order[j] = f.order[j], f.order[i]
		})
	}
	rest := f.order[step%f.perEpoch()*f.size:]
	return rest[:min(f.size, len(rest))]
}

// rate returns the learning rate of a step, counted from 0.
func (s *Settings) rate(step, steps int) float64 {
	rising := float64(step+1) / math.Ceil(s.Warmup*float64(steps))
	falling := float64(steps-step) / (s.Cooldown * float64(steps))
	return s.Rate * min(1, rising, falling)
}

// length returns the steps of a run, as far as the settings fix them.
func (s *Settings) length(f *batcher) int {
	steps, epochs := math.MaxInt32, s.Epochs
	if s.Epochs == 0 && s.Steps == 0 && s.Minutes == 0 {
		theories := 100_000 // that the model needs to see
		if s.Layout == BySentence {
			theories = 40_000
		}
		if epochs = 4; s.readsTheories() {
			epochs = min(100, 1+theories/(len(f.examples)+1))
		}
	}
	if epochs > 0 {
		steps = int(min(int64(steps), int64(epochs)*int64(f.perEpoch())))
	}
	if s.Steps > 0 {
		steps = min(steps, s.Steps)
	}
	return steps
}

// validationGap returns the steps between validations: whole epochs, and about ten validations at most.
func validationGap(steps, perEpoch int) int { return max(1, steps/perEpoch/10) * perEpoch }

// stepsUntil times some trial steps, which change no weight, and returns how many steps will end by the deadline.
func (t *trainer) stepsUntil(ctx context.Context, deadline time.Time) (int, error) {
	const (
		trialShare  = 50 // a fiftieth of the time
		longest     = 20 * time.Second
		forwardCost = 0.35 // of validating a token, against training on one
	)
	start, trials, tokens := time.Now(), 0, 0
	for budget := min(time.Until(deadline)/trialShare, longest); trials == 0 || time.Since(start) < budget; trials++ {
		seen, err := t.optimizer.gradient(ctx, t.batcher.batch(trials), &pct.Multipliers{}, 0)
		if err != nil {
			return 0, err
		}
		tokens += seen.tokens
	}
	perToken := time.Since(start).Seconds() / float64(tokens)
	perStep := perToken * float64(countTokens(t.batcher.examples)) / float64(t.batcher.perEpoch())
	left := time.Until(deadline).Seconds()
	rough := int(min(max(left/perStep, 1), math.MaxInt32))
	validations := 1 + rough/validationGap(rough, t.batcher.perEpoch())
	left -= float64(validations) * forwardCost * perToken * float64(countTokens(t.valid))
	return min(rough, max(1, int(left/perStep))), nil
}

func countTokens(examples []*example) (tokens int) {
	for _, ex := range examples {
		tokens += ex.input.Tokens
	}
	return tokens
}

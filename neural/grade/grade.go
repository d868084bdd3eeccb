// Package grade gives a language model's completion a reward, for reinforcement learning and for tests.
//
// A completion earns its reward only by committing to one answer. A hedge, two answers and a copy of
// the question earn nothing. A completion may also be a ProbLog program, whose one query is its answer.
package grade

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/logictool/logictool/internal/option"
)

// The settings of [New].
const (
	DefaultTolerance = 0.01
	DefaultMaxMemory = 64 << 20
	DefaultMaxSteps  = 2_000_000
	DefaultTimeout   = 10 * time.Second
)

// A Grader compares completions with right answers.
type Grader struct {
	// Tolerance is how far a probability may be from the right one.
	Tolerance float64

	// Partial gives a probability that is further off some reward, which falls evenly to 0 at 0.25 beyond Tolerance.
	Partial bool

	// The limits on a program. One that passes them has no answer.
	MaxMemory, MaxSteps int64
	Timeout             time.Duration
}

// New returns a grader with the default settings.
func New() Grader {
	return Grader{Tolerance: DefaultTolerance, MaxMemory: DefaultMaxMemory, MaxSteps: DefaultMaxSteps, Timeout: DefaultTimeout}
}

// Validate reports a setting that makes no sense.
func (g Grader) Validate() error {
	if !(g.Tolerance >= 0 && g.Tolerance < 0.5) {
		return option.Errorf("{Tolerance} must be at least 0 and below 0.5, where one answer would always be right")
	}
	if g.Timeout <= 0 {
		return option.Errorf("{Timeout} must be more than 0")
	}
	return nil
}

// A Result is the grade of one completion.
type Result struct {
	ID     string  `json:"id"`
	Reward float64 `json:"reward"`
	Answer any     `json:"answer"` // a float64, a string like [Truth.Choice], or nil if there is none

	// FirstWrongStep is the number of that step of a worked solution, or nil. It does not change the reward.
	FirstWrongStep *int `json:"first_wrong_step"`

	// Reason says what is wrong with that step, or else why there is no answer.
	Reason string `json:"reason,omitempty"`

	truth     Truth
	isProgram bool
}

// String returns the result on one line, with tabs between its id, reward, answer and reason.
func (r Result) String() string {
	line := fmt.Sprintf("%s\t%v\t%v", r.ID, r.Reward, cmp.Or(r.Answer, "none"))
	switch {
	case r.FirstWrongStep != nil:
		line += fmt.Sprintf("\tstep %d: %s", *r.FirstWrongStep, r.Reason)
	case r.Reason != "":
		line += "\t" + r.Reason
	}
	return line
}

const noAnswer = "it does not commit to one answer"

// Grade returns the answer of a completion and its reward. The only error is that of ctx.
func (g Grader) Grade(ctx context.Context, completion string, truth Truth) (Result, error) {
	r := Result{truth: truth}
	if !truth.IsProbability() {
		answer, ok := truth.read(completion)
		if !ok {
			r.Reason = noAnswer
		} else if r.Answer = answer; answer == truth.Choice {
			r.Reward = 1
		}
		return r, nil
	}
	reading := g.read(ctx, completion)
	if r.Reason, r.isProgram = reading.fault, reading.isProgram; reading.fault == "" {
		r.Answer, r.Reward = reading.probability, g.reward(reading.probability, truth.Probability)
	}
	return r, ctx.Err()
}

// slack keeps 0.73 within 0.01 of 0.72, which in binary it is not.
const slack = 1e-9

func (g Grader) reward(answer, truth float64) float64 {
	const reach = 0.25
	beyond := math.Abs(answer-truth) - g.Tolerance
	switch {
	case beyond <= slack:
		return 1
	case g.Partial:
		return math.Round(max(0, 1-beyond/reach)*1e6) / 1e6
	}
	return 0
}

// Package worked writes the whole calculation of a question's probability in plain English, and checks one
// that a model wrote.
//
// A proof is no calculation: multiplying along it is right only where a fact has one derivation, and its
// premises share no coin. Here independent derivations join as 1 − ∏(1 − pᵢ). Where they depend on the same
// fact or coin, the calculation takes the two cases of that one, and adds them.
package worked

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// DefaultMaxLines is the most steps of a solution, unless [Problem.MaxLines] says otherwise.
const DefaultMaxLines = 10_000

// ErrTooLong is wrapped by the error for a calculation that needs more steps than the limit.
var ErrTooLong = errors.New("the worked solution is too long")

func errTooLong(limit int) error {
	return option.Errorf("%w: it has over %d lines; raise {MaxLines}", ErrTooLong, limit)
}

// A Problem is a question to a solved theory. It is asked given the theory's evidence.
type Problem struct {
	Solution *proof.Solution
	Question theory.Literal
	MaxLines int // zero means [DefaultMaxLines]
}

// A Text is a worked solution.
type Text struct {
	Steps  []string // sentences, most of which end in arithmetic and its result
	Answer string   // the last result, as it is written there
}

// String returns the steps as numbered lines.
func (t Text) String() string {
	var b strings.Builder
	for i, step := range t.Steps {
		fmt.Fprintf(&b, "%d. %s\n", i+1, step)
	}
	return b.String()
}

// Write returns the worked solution. Each line's arithmetic is done on the numbers as they are written.
// Results have four significant digits, or more where that would take a step over 0.0005 from its exact value.
func (p Problem) Write(ctx context.Context) (Text, error) {
	exact, err := p.Solution.Answer(p.Question)
	if err != nil {
		return Text{}, err
	}
	steps, answer, err := p.calculate(ctx)
	if err != nil {
		return Text{}, err
	}
	if !(math.Abs(answer.exact-exact.Probability) < 1e-6) {
		return Text{}, fmt.Errorf("the calculation gives %v, and the solver %v; please report this theory", answer.exact, exact.Probability)
	}
	text := Text{Answer: answer.String()}
	for _, s := range steps {
		text.Steps = append(text.Steps, s.line())
	}
	return text, nil
}

func (p Problem) maxLines() int { return cmp.Or(p.MaxLines, DefaultMaxLines) }

const fewestDigits, mostDigits = 4, 16

func (p Problem) calculate(ctx context.Context) ([]step, value, error) {
	b := newBuilder(p.Solution)
	q := b.question(p.Question, p.Solution.Theory.Evidence)
	for digits := fewestDigits; ; digits += 2 {
		c := newCalculation(ctx, b.graph, digits, p.maxLines())
		if answer := c.answer(q); c.err != nil || c.isAccurate() || digits == mostDigits {
			return c.steps, answer, c.err
		}
	}
}

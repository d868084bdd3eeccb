package compile

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/logictool/logictool/problog/internal/junction"
	"github.com/logictool/logictool/problog/internal/prop"
)

// A Model is a compiled program with its own copy of the probabilities.
type Model struct {
	// Probabilities holds the probability of each outcome of the program.
	Probabilities []float64

	program  *prop.Program
	reduced  *prop.Reduced
	coins    []prop.Coin
	maxBytes int
	solver   solver

	varying []bool // by choice, or nil: its probabilities may come to sum to less than 1
	noTree  bool   // the evidence is too improbable for a junction tree
	noGraph bool
}

// A solver is one method of inference. All that follow evaluate read its results.
type solver interface {
	evaluate(ctx context.Context) error
	bytes() int
	logEvidence() float64
	marginal(query int) float64
	// best returns the most probable world that agrees with the evidence, and the logarithm of its probability.
	best() (prop.World, float64)
}

// A differentiable solver sets out to a gradient, by outcome.
type differentiable interface {
	evidenceGradient(out []float64)
	gradient(query int, out []float64)
}

func newModel(p *prop.Program, reduced *prop.Reduced, maxBytes int) *Model {
	m := &Model{Probabilities: make([]float64, len(p.Outcomes)), program: p, reduced: reduced, coins: reduced.Coins, maxBytes: maxBytes}
	for i, o := range p.Outcomes {
		m.Probabilities[i] = o.Probability
	}
	return m
}

// Evaluate computes every marginal under the present probabilities. If those
// break what a junction tree assumed, it compiles the program again.
func (m *Model) Evaluate(ctx context.Context) error {
	err := m.solver.evaluate(ctx)
	switch {
	case errors.Is(err, junction.ErrUnderflow):
		m.noTree = true
	case !errors.Is(err, errIncomplete):
		return err
	}
	if err := m.compile(ctx); err != nil {
		return err
	}
	return m.Evaluate(ctx)
}

// Bytes returns roughly the memory that the model holds, with its gradients.
func (m *Model) Bytes() int { return 2*m.program.Bytes() + m.solver.bytes() }

// LogEvidence returns the natural logarithm of the probability of the evidence.
func (m *Model) LogEvidence() float64 { return m.solver.logEvidence() }

// Consistent reports whether some possible world agrees with the evidence. The
// methods below need that, except for [Model.Unsound].
func (m *Model) Consistent() bool { return !math.IsInf(m.LogEvidence(), -1) }

// Marginal returns the probability of query i given the evidence.
func (m *Model) Marginal(i int) float64 { return m.solver.marginal(i) }

// Best returns the most probable world that agrees with the evidence, and the
// logarithm of its probability. Only outcomes that have coins are told apart.
func (m *Model) Best() (prop.World, float64) { return m.solver.best() }

// EvidenceGradient sets out to the derivative of [Model.LogEvidence] by the
// probability of each outcome. The model must come from [NewDifferentiable].
// For a choice that is not varying and sums to 1, all its derivatives may be off by one constant.
func (m *Model) EvidenceGradient(out []float64) { m.solver.(differentiable).evidenceGradient(out) }

// Gradient is [Model.EvidenceGradient] for the marginal of query i.
func (m *Model) Gradient(i int, out []float64) { m.solver.(differentiable).gradient(i, out) }

// Unsound returns the most probable world in which some evidence is neither
// true nor false, if there is one.
func (m *Model) Unsound() (prop.World, bool) {
	if s, ok := m.solver.(*circuitSolver); ok {
		return s.example(s.circuit.Unsound)
	}
	return nil, false
}

// Undefined is [Model.Unsound] for query i, among the worlds that agree with the evidence.
func (m *Model) Undefined(i int) (prop.World, bool) {
	if s, ok := m.solver.(*circuitSolver); ok {
		return s.example(s.circuit.Outputs[i].Undefined)
	}
	return nil, false
}

// Outcomes returns the outcomes that the queries and the evidence may depend on.
func (m *Model) Outcomes() []int32 {
	outcomes := make([]int32, len(m.coins))
	for i, c := range m.coins {
		outcomes[i] = c.Outcome
	}
	return outcomes
}

func (m *Model) emptyWorld() prop.World { return slices.Repeat(prop.World{-1}, len(m.program.Choices)) }

func (m *Model) choiceOf(c prop.Coin) int32 { return m.program.Outcomes[c.Outcome].Choice }

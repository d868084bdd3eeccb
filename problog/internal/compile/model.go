package compile

import (
	"context"
	"slices"

	"github.com/logictool/logictool/problog/internal/circuit"
	"github.com/logictool/logictool/problog/internal/prop"
	"github.com/logictool/logictool/problog/internal/reach"
)

// A Model is a compiled program with its own copy of the probabilities.
type Model struct {
	*circuit.Evaluator
	Circuit *circuit.Circuit

	// Probabilities holds the probability of each outcome of the program.
	Probabilities []float64

	program *prop.Program
	coins   []prop.Coin
	graph   *reach.Solver // if set, it has the marginals, and the circuit is empty
}

func newModel(p *prop.Program, reduced *prop.Reduced, c *circuit.Circuit) *Model {
	m := &Model{
		Evaluator:     circuit.NewEvaluator(c, len(reduced.Coins)),
		Circuit:       c,
		Probabilities: make([]float64, len(p.Outcomes)),
		program:       p,
		coins:         reduced.Coins,
	}
	for i, o := range p.Outcomes {
		m.Probabilities[i] = o.Probability
	}
	return m
}

// newGraphModel evaluates at once, while there is a context to stop it.
func newGraphModel(ctx context.Context, p *prop.Program, reduced *prop.Reduced, graph *reach.Solver) (*Model, error) {
	c := circuit.New(0)
	c.Evidence, c.Total, c.Outputs = circuit.One, circuit.One, make([]circuit.Output, len(reduced.Queries))
	m := newModel(p, reduced, c)
	m.graph = graph
	m.weigh()
	return m, graph.Solve(ctx, m.Weights)
}

// Evaluate computes every marginal under the present probabilities.
func (m *Model) Evaluate() {
	m.weigh()
	m.Evaluator.Evaluate()
	if m.graph != nil {
		_ = m.graph.Solve(context.Background(), m.Weights) // only its context can fail
	}
}

// Marginal returns the probability of query i given the evidence.
func (m *Model) Marginal(i int) float64 {
	if m.graph != nil {
		return m.graph.Marginals[i]
	}
	return m.Evaluator.Marginal(i)
}

func (m *Model) weigh() {
	for t := range m.tosses {
		t.weigh(m.Weights, t.First, t.End)
	}
}

// Best returns the most probable of the worlds of a gate, and the logarithm of
// its probability. Only outcomes that the circuit can depend on are told apart.
func (m *Model) Best(g circuit.Gate) (prop.World, float64) {
	scores := make([]float64, len(m.Weights))
	total := 0.0
	for t := range m.tosses {
		total += t.score(scores, t.First, t.End)
	}
	path, score := m.Circuit.Best(g, scores)
	for _, w := range path {
		scores[w] = 1 // now better than its other side
	}
	world := slices.Repeat(prop.World{-1}, len(m.program.Choices))
	for t := range m.tosses {
		world[m.program.Outcomes[t.Outcome].Choice] = t.follow(scores)
	}
	return world, total + score
}

// Outcomes returns the outcomes that the queries and the evidence may depend on.
func (m *Model) Outcomes() []int32 {
	outcomes := make([]int32, len(m.coins))
	for i, c := range m.coins {
		outcomes[i] = c.Outcome
	}
	return outcomes
}

package compile

import (
	"context"

	"github.com/logictool/logictool/problog/internal/circuit"
	"github.com/logictool/logictool/problog/internal/prop"
	"github.com/logictool/logictool/problog/internal/reach"
)

// A circuitSolver evaluates what decision diagrams or a sweep made.
type circuitSolver struct {
	*Model
	circuit   *circuit.Circuit
	evaluator *circuit.Evaluator

	// Made for the first gradient.
	differentiator  *circuit.Differentiator
	floored, slopes []float64 // by weight
	prepared        bool
}

func (m *Model) newCircuitSolver(c *circuit.Circuit) *circuitSolver {
	return &circuitSolver{Model: m, circuit: c, evaluator: circuit.NewEvaluator(c, len(m.coins))}
}

func (s *circuitSolver) evaluate(context.Context) error {
	for t := range s.tosses {
		t.weigh(s.evaluator.Weights, t.First, t.End)
	}
	s.evaluator.Evaluate()
	s.prepared = false
	return nil
}

func (s *circuitSolver) bytes() int { return s.circuit.Len() * circuit.GateBytes * gradientShare }

func (s *circuitSolver) logEvidence() float64 { return s.evaluator.LogEvidence() }

func (s *circuitSolver) marginal(i int) float64 { return s.evaluator.Marginal(i) }

func (s *circuitSolver) best() (prop.World, float64) { return s.bestOf(s.circuit.Evidence) }

// example returns the most probable of the worlds of a gate, if any is possible.
func (s *circuitSolver) example(g circuit.Gate) (prop.World, bool) {
	if !s.evaluator.Possible(g) {
		return nil, false
	}
	world, _ := s.bestOf(g)
	return world, true
}

func (s *circuitSolver) bestOf(g circuit.Gate) (prop.World, float64) {
	scores, total := make([]float64, len(s.evaluator.Weights)), 0.0
	for t := range s.tosses {
		total += t.score(scores, t.First, t.End)
	}
	path, score := s.circuit.Best(g, scores)
	for _, w := range path {
		scores[w] = 1 // now better than its other side
	}
	world := s.emptyWorld()
	for t := range s.tosses {
		world[s.choiceOf(t.Coin)] = t.follow(scores)
	}
	return world, total + score
}

// prepare gives every outcome of a disjunction some probability, too little to
// show in a result. Otherwise the coins behind a weight of 0 would have no slope.
func (s *circuitSolver) prepare() {
	if s.prepared {
		return
	}
	if s.differentiator == nil {
		s.floored, s.slopes = make([]float64, len(s.evaluator.Weights)), make([]float64, len(s.evaluator.Weights))
		s.floored[circuit.Unit] = 1
		s.differentiator = circuit.NewDifferentiator(s.circuit, s.floored)
	}
	for t := range s.tosses {
		if t.End-t.First > 1 {
			t.floor = 1e-250
		}
		t.weigh(s.floored, t.First, t.End)
	}
	s.differentiator.Prepare()
	s.prepared = true
}

func (s *circuitSolver) evidenceGradient(out []float64) {
	s.prepare()
	s.differentiator.Evidence(s.slopes)
	s.byOutcome(out)
}

func (s *circuitSolver) gradient(i int, out []float64) {
	s.prepare()
	s.differentiator.Marginal(i, s.slopes)
	s.byOutcome(out)
}

func (s *circuitSolver) byOutcome(out []float64) {
	clear(out)
	for t := range s.tosses {
		t.differentiate(s.floored, s.slopes, out, t.First, t.End, 1, 0)
	}
}

// A graphSolver has the marginals of a program with no evidence, and an empty circuit.
type graphSolver struct {
	empty *circuitSolver
	graph *reach.Solver
}

func (m *Model) newGraphSolver(graph *reach.Solver) *graphSolver {
	c := circuit.New(0)
	c.Evidence, c.Total = circuit.One, circuit.One
	return &graphSolver{m.newCircuitSolver(c), graph}
}

func (s *graphSolver) evaluate(ctx context.Context) error {
	if err := s.empty.evaluate(ctx); err != nil {
		return err
	}
	return s.graph.Solve(ctx, s.empty.evaluator.Weights)
}

func (s *graphSolver) bytes() int { return 0 }

func (s *graphSolver) logEvidence() float64 { return 0 }

func (s *graphSolver) marginal(i int) float64 { return s.graph.Marginals[i] }

func (s *graphSolver) best() (prop.World, float64) { return s.empty.best() }

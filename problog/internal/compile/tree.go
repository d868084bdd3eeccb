package compile

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/logictool/logictool/problog/internal/junction"
	"github.com/logictool/logictool/problog/internal/prop"
)

// errIncomplete says that a choice which a tree takes to sum to 1 no longer does.
var errIncomplete = errors.New("a choice is no longer complete")

// A treeSolver evaluates a junction tree. The tree has no state for a choice's
// taking no outcome, if that could not happen when the tree was made.
type treeSolver struct {
	*Model
	tree            *junction.Tree
	complete        []bool // by the first coin of a choice
	weights, slopes junction.Weights
	solved          []float64 // the probabilities that the tree's results are for
}

// newTreeSolver returns nil if the program is no network.
func (m *Model) newTreeSolver(ctx context.Context) *treeSolver {
	if m.noTree {
		return nil
	}
	s := &treeSolver{Model: m, complete: make([]bool, len(m.coins)), weights: junction.NewWeights(len(m.coins))}
	for t := range m.tosses {
		s.complete[t.First] = t.rest == 0 && (m.varying == nil || !m.varying[m.choiceOf(t.Coin)])
	}
	if s.tree = junction.New(ctx, m.reduced, func(c prop.Coin) bool { return s.complete[c.First] }, m.maxBytes); s.tree == nil {
		return nil
	}
	return s
}

// rows returns the cost of the tree, in rows of a sweep.
func (s *treeSolver) rows() float64 {
	if s == nil {
		return math.Inf(1)
	}
	return s.tree.Cost() / productsPerRow
}

func (s *treeSolver) evaluate(ctx context.Context) (err error) {
	if s.solved != nil && slices.Equal(s.solved, s.Probabilities) {
		return nil
	}
	for t := range s.tosses {
		for coin := t.First; coin < t.End; coin++ {
			s.weights.Taken[coin] = t.probability(coin)
		}
		if s.weights.Rest[t.First] = t.rest; t.rest > 0 && s.complete[t.First] {
			err = errIncomplete
			s.vary(s.choiceOf(t.Coin))
		}
	}
	if s.solved = s.solved[:0]; err == nil {
		err = s.tree.Evaluate(ctx, s.weights)
	}
	if err == nil {
		s.solved = append(s.solved, s.Probabilities...)
	}
	return err
}

func (m *Model) vary(choice int32) {
	if m.varying == nil {
		m.varying = make([]bool, len(m.program.Choices))
	}
	m.varying[choice] = true
}

func (s *treeSolver) bytes() int { return s.tree.Bytes() }

func (s *treeSolver) logEvidence() float64 { return s.tree.LogEvidence() }

func (s *treeSolver) marginal(i int) float64 { return s.tree.Marginal(i) }

// best scores each outcome relative to the most probable of its choice, so that
// a choice whose body fails loses nothing.
func (s *treeSolver) best() (prop.World, float64) {
	scores, total := junction.NewWeights(len(s.coins)), 0.0
	for t := range s.tosses {
		most := math.Log(max(t.rest, slices.Max(s.weights.Taken[t.First:t.End])))
		for coin := t.First; coin < t.End; coin++ {
			scores.Taken[coin] = math.Log(t.probability(coin)) - most
		}
		scores.Rest[t.First], total = math.Log(t.rest)-most, total+most
	}
	total += s.tree.Best(scores)
	world := s.emptyWorld()
	for t := range s.tosses {
		taken := scores.Taken[t.First:t.End]
		if most := slices.Max(taken); most > scores.Rest[t.First] {
			world[s.choiceOf(t.Coin)] = s.coins[int(t.First)+slices.Index(taken, most)].Outcome
		}
	}
	return world, total
}

func (s *treeSolver) evidenceGradient(out []float64) {
	s.byOutcome(out, func() { s.tree.EvidenceGradient(s.weights, s.slopes) })
}

func (s *treeSolver) gradient(i int, out []float64) {
	s.byOutcome(out, func() { s.tree.Gradient(i, s.weights, s.slopes) })
}

// byOutcome takes the slopes that differentiate finds. What an outcome gains, the rest of its choice loses.
func (s *treeSolver) byOutcome(out []float64, differentiate func()) {
	if s.slopes.Taken == nil {
		s.slopes = junction.NewWeights(len(s.coins))
	}
	differentiate()
	clear(out)
	for coin, c := range s.coins {
		out[c.Outcome] = s.slopes.Taken[coin] - s.slopes.Rest[c.First]
	}
}

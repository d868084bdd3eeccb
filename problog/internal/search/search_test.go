package search

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/logictool/logictool/problog/internal/enumerate"
	"github.com/logictool/logictool/problog/internal/prop"
)

// randomProgram has loops of every kind, and disjunctions.
func randomProgram(r *rand.Rand) (p *prop.Program, evidence []prop.Lit) {
	const atoms = 6
	p = &prop.Program{}
	for range atoms {
		p.NewAtom()
	}
	literal := func() prop.Lit { return prop.Pos(prop.Atom(r.IntN(atoms))) | prop.Lit(r.IntN(5)/4) }
	for range 6 {
		body := []prop.Lit{literal(), literal()}[:r.IntN(3)]
		probabilities := [][]float64{{0.3}, {0.8}, {1}, {0}, {0.2, 0.5}, {0.1, 0.6, 0.3}}[r.IntN(6)]
		first := p.NewChoice(-1, probabilities)
		for i := range int32(len(probabilities)) {
			p.Add(prop.Rule{Head: literal().Atom(), Outcome: first + i, Body: body})
		}
		p.Add(prop.Rule{Head: literal().Atom(), Outcome: prop.Always, Body: []prop.Lit{literal(), literal()}})
	}
	return p, []prop.Lit{literal(), literal()}[:r.IntN(3)]
}

func TestBoundsHoldTheAnswerAndCloseOnIt(t *testing.T) {
	const slack = 1e-12
	closed := 0
	for seed := range uint64(600) {
		p, evidence := randomProgram(rand.New(rand.NewPCG(seed, 1)))
		tally := enumerate.Worlds(p, []prop.Atom{0}, evidence)
		want, s := tally.Holds[0]/tally.Evidence, New(p, 0, evidence)
		s.BodyFirst = seed%2 == 0
		lower, upper := 0.0, 1.0
		var err error
		for !s.Done() {
			if _, err = s.Step(); err != nil {
				break
			}
			low, high, _ := s.Bounds()
			widened := low < lower-slack || high > upper+slack
			if lower, upper = low, high; widened || want < lower-slack || want > upper+slack {
				t.Fatalf("seed %d: the bounds are now %v and %v, around %v", seed, lower, upper, want)
			}
		}
		switch _, _, consistent := s.Bounds(); {
		case errors.Is(err, ErrUndefined):
			if tally.Unsound+tally.Undefined[0] == 0 {
				t.Fatalf("seed %d: %v", seed, err)
			}
		case consistent != (tally.Evidence > 0):
			t.Fatalf("seed %d: the evidence has %v, and consistent is %v", seed, tally.Evidence, consistent)
		case consistent:
			if closed++; math.Abs(upper-lower) > slack {
				t.Fatalf("seed %d: the search ends at %v and %v", seed, lower, upper)
			}
		}
	}
	if closed < 200 {
		t.Errorf("only %d searches had an answer", closed)
	}
}

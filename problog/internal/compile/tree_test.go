package compile

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/logictool/logictool/problog/internal/enumerate"
	"github.com/logictool/logictool/problog/internal/prop"
)

// randomNetwork returns a Bayesian network with a disjunction for each row of
// each table. Rows leave out some states, often all but one. Every state is asked about.
func randomNetwork(r *rand.Rand, variables, parents int) problem {
	p := problem{Program: &prop.Program{}}
	var states [][]prop.Atom
	for v := range variables {
		own := make([]prop.Atom, 2+r.IntN(2))
		for i := range own {
			own[i] = p.NewAtom()
		}
		bodies := [][]prop.Lit{nil}
		for _, parent := range r.Perm(v)[:min(v, parents)] {
			var longer [][]prop.Lit
			for _, body := range bodies {
				for _, a := range states[parent] {
					longer = append(longer, append(slices.Clip(body), prop.Pos(a)))
				}
			}
			bodies = longer
		}
		for _, body := range bodies {
			probabilities := [][]float64{{1}, {0.25, 0.75}, {0.5, 0.125, 0.375}}[r.IntN(len(own))]
			first := p.NewChoice(int32(len(p.Choices)), probabilities)
			for i, state := range r.Perm(len(own))[:len(probabilities)] {
				p.Add(prop.Rule{Head: own[state], Clause: int32(len(p.Choices)), Outcome: first + int32(i), Body: body})
			}
		}
		states, p.queries = append(states, own), append(p.queries, own...)
	}
	for range r.IntN(3) {
		p.evidence = append(p.evidence, prop.Lit(r.IntN(2*p.Atoms())))
	}
	return p
}

func TestTreesAgreeWithDiagramsOnNetworks(t *testing.T) {
	t.Parallel()
	for seed := range uint64(150) {
		p := randomNetwork(rand.New(rand.NewPCG(seed, 6)), 7, 2)
		models := p.compilers(t)
		tree, diagram := models["tree"], models["bdd"]
		if x, y := math.Exp(tree.LogEvidence()), math.Exp(diagram.LogEvidence()); math.Abs(x-y) > 1e-12 {
			t.Fatalf("seed %d: evidence %v and %v", seed, x, y)
		}
		if !tree.Consistent() {
			continue
		}
		for i := range p.queries {
			if x, y := tree.Marginal(i), diagram.Marginal(i); !(math.Abs(x-y) < 1e-12) {
				t.Fatalf("seed %d: query %d is %v and %v", seed, i, x, y)
			}
		}
		_, x := tree.Best()
		if _, y := diagram.Best(); !(math.Abs(x-y) < 1e-9) {
			t.Fatalf("seed %d: the best worlds have %v and %v", seed, x, y)
		}
	}
}

// Each pair of 40 coins has a child, so only a tree for each child is feasible.
func TestTreeInParts(t *testing.T) {
	t.Parallel()
	p := problem{Program: &prop.Program{}}
	const coins = 40
	for range coins {
		p.Add(prop.Rule{Head: p.NewAtom(), Outcome: p.NewChoice(-1, []float64{0.5})})
	}
	var want []float64
	for a := range prop.Atom(coins) {
		for b := range a {
			p.queries, want = append(p.queries, p.NewAtom()), append(want, []float64{0.4, 0.2}[min(b, 1)])
			p.Add(prop.Rule{Head: p.queries[len(want)-1], Outcome: p.NewChoice(-1, []float64{0.8}), Body: []prop.Lit{prop.Pos(a), prop.Pos(b)}})
		}
	}
	m, err := New(t.Context(), p.Program, p.queries, []prop.Lit{prop.Pos(0)}, 1<<28)
	if _, isTree := m.solver.(*treeSolver); err != nil || !isTree {
		t.Fatalf("got a %T, %v", m.solver, err)
	}
	for i := range want {
		if got := m.Marginal(i); math.Abs(got-want[i]) > 1e-12 {
			t.Fatalf("query %d is %v, want %v", i, got, want[i])
		}
	}
}

func TestTreeWhoseRowsNoLongerSumToOne(t *testing.T) {
	t.Parallel()
	p := randomNetwork(rand.New(rand.NewPCG(1, 7)), 6, 2)
	p.evidence = nil
	models := p.compilers(t)
	for _, m := range models {
		for o := range m.Probabilities {
			m.Probabilities[o] *= 0.9
		}
		if err := m.Evaluate(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	for i := range p.queries {
		if x, y := models["tree"].Marginal(i), models["bdd"].Marginal(i); !(math.Abs(x-y) < 1e-12) {
			t.Fatalf("query %d is %v and %v", i, x, y)
		}
	}
}

// The probability of a set of worlds is linear in each outcome's. So moving a
// choice to one outcome, or to none, gives differences that are exact derivatives.
func TestGradientsAgreeWithEnumeration(t *testing.T) {
	t.Parallel()
	for seed := range uint64(250) {
		r := rand.New(rand.NewPCG(seed, 8))
		p := randomProblem(r, 1+r.IntN(4), 1+r.IntN(4), 4+r.IntN(10), 5, false)
		p.varying = slices.Repeat([]bool{true}, len(p.Choices))
		whole := enumerate.Worlds(p.Program, p.queries, p.evidence)
		if whole.Evidence == 0 {
			continue
		}
		want := p.gradients(whole)
		got := make([]float64, len(p.Outcomes))
		for name, m := range p.compilers(t) {
			if name == "reach" {
				continue
			}
			for i := range want {
				if i < len(p.queries) {
					m.Gradient(i, got)
				} else {
					m.EvidenceGradient(got)
				}
				if !slices.EqualFunc(got, want[i], func(x, y float64) bool { return math.Abs(x-y) < 1e-9 }) {
					t.Fatalf("seed %d, %s: gradient %d is %v, want %v", seed, name, i, got, want[i])
				}
			}
		}
	}
}

// gradients returns that of each marginal, and then that of the logarithm of the evidence.
func (p problem) gradients(whole enumerate.Tally) [][]float64 {
	forced := func(c prop.Choice, outcome int32) enumerate.Tally {
		saved := slices.Clone(p.Outcomes)
		defer copy(p.Outcomes, saved)
		for o := c.First; o < c.End; o++ {
			if p.Outcomes[o].Probability = 0; o == outcome {
				p.Outcomes[o].Probability = 1
			}
		}
		return enumerate.Worlds(p.Program, p.queries, p.evidence)
	}
	gradients := make([][]float64, len(p.queries)+1)
	for _, c := range p.Choices {
		none := forced(c, -1)
		for o := c.First; o < c.End; o++ {
			taken := forced(c, o)
			evidence := (taken.Evidence - none.Evidence) / whole.Evidence
			for i, holds := range whole.Holds {
				gradients[i] = append(gradients[i], (taken.Holds[i]-none.Holds[i]-holds*evidence)/whole.Evidence)
			}
			gradients[len(p.queries)] = append(gradients[len(p.queries)], evidence)
		}
	}
	return gradients
}

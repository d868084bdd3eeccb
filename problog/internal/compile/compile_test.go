package compile

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/logictool/logictool/problog/internal/enumerate"
	"github.com/logictool/logictool/problog/internal/prop"
	"github.com/logictool/logictool/problog/internal/reach"
	"github.com/logictool/logictool/problog/internal/sweep"
)

type problem struct {
	*prop.Program
	queries  []prop.Atom
	evidence []prop.Lit
	varying  []bool
}

// randomProblem returns a program in layers. A rule may use one atom of its
// own layer, and any of earlier ones. A wild one may use anything.
func randomProblem(r *rand.Rand, layers, perLayer, rules, choices int, wild bool) problem {
	p := problem{Program: &prop.Program{}}
	atoms := layers * perLayer
	for range atoms {
		p.NewAtom()
	}
	literal := func(below int) prop.Lit {
		if r.IntN(3) == 0 {
			return prop.Neg(prop.Atom(r.IntN(below)))
		}
		return prop.Pos(prop.Atom(r.IntN(below)))
	}
	for range rules {
		layer := r.IntN(layers) * perLayer
		own := func() prop.Atom { return prop.Atom(layer + r.IntN(perLayer)) }
		var body []prop.Lit
		if r.IntN(4) > 0 {
			body = append(body, prop.Pos(own()))
		}
		for layer > 0 && r.IntN(2) == 0 {
			body = append(body, literal(layer))
		}
		if wild && r.IntN(3) == 0 {
			body = append(body, literal(atoms))
		}
		switch {
		case len(p.Choices) < choices && (len(body) == 0 || r.IntN(3) > 0):
			probabilities := [][]float64{{0.3}, {0.5}, {0.8}, {0.6}, {0.25}, {1}, {0}, {0.2, 0.5}, {0.1, 0.6, 0.3}}[r.IntN(9)]
			first := p.NewChoice(-1, probabilities)
			for i := range int32(len(probabilities)) {
				p.Add(prop.Rule{Head: own(), Outcome: first + i, Body: body})
			}
		case len(p.Choices) > 0 && r.IntN(5) == 0:
			p.Add(prop.Rule{Head: own(), Outcome: r.Int32N(int32(len(p.Outcomes))), Body: body})
		case len(body) > 0:
			p.Add(prop.Rule{Head: own(), Outcome: prop.Always, Body: body})
		}
	}
	for _, a := range r.Perm(atoms)[:1+r.IntN(1+r.IntN(atoms))] {
		p.queries = append(p.queries, prop.Atom(a))
	}
	for r.IntN(5) < 2 {
		p.evidence = append(p.evidence, literal(atoms))
	}
	return p
}

// compilers returns a model of p from each compiler that takes it.
func (p problem) compilers(t *testing.T) map[string]*Model {
	reduced := p.Reduce(p.queries, p.evidence)
	models := map[string]*Model{}
	add := func(name string, solve func(m *Model) error) {
		m := newModel(p.Program, reduced, 1<<30)
		m.varying = p.varying
		if err := solve(m); err != nil {
			t.Fatal(err)
		}
		if m.solver == nil {
			return
		}
		if err := m.solver.evaluate(t.Context()); err != nil {
			t.Fatal(err)
		}
		models[name] = m
	}
	add("bdd", func(m *Model) error { return m.useDiagrams(t.Context(), 1<<30) })
	add("sweep", func(m *Model) error {
		plan := sweep.NewPlan(t.Context(), reduced)
		if plan == nil {
			return nil
		}
		plan.Improve(t.Context(), math.Inf(1))
		return m.use(plan.Compile(t.Context(), 1<<30))
	})
	add("reach", func(m *Model) error {
		if graph := reach.New(t.Context(), reduced, 1<<30, 1e7); graph != nil {
			m.solver = m.newGraphSolver(graph)
		}
		return nil
	})
	add("tree", func(m *Model) error {
		if tree := m.newTreeSolver(t.Context()); tree != nil {
			m.solver = tree
		}
		return nil
	})
	return models
}

func TestCompilersAgreeWithEnumeration(t *testing.T) {
	t.Parallel()
	taken := map[string]int{}
	for seed := range uint64(1500) {
		r := rand.New(rand.NewPCG(seed, 1))
		p := randomProblem(r, 1+r.IntN(4), 1+r.IntN(5), 4+r.IntN(14), 7, seed%4 == 0)
		want := enumerate.Worlds(p.Program, p.queries, p.evidence)
		for name, m := range p.compilers(t) {
			taken[name]++
			_, unsound := m.Unsound()
			if got := math.Exp(m.LogEvidence()); math.Abs(got-want.Evidence) > 1e-9 || unsound != (want.Unsound > 0) {
				t.Fatalf("seed %d, %s: evidence %v, want %+v", seed, name, got, want)
			}
			if want.Evidence == 0 {
				continue
			}
			for i := range p.queries {
				_, undefined := m.Undefined(i)
				if got := m.Marginal(i); !(math.Abs(got-want.Holds[i]/want.Evidence) < 1e-9) || undefined != (want.Undefined[i] > 0) {
					t.Fatalf("seed %d, %s: query %d is %v, want %v of %+v", seed, name, i, got, want.Holds[i]/want.Evidence, want)
				}
			}
			world, _ := m.Best()
			model := p.Model(world)
			if slices.ContainsFunc(p.evidence, func(l prop.Lit) bool { return l.Of(model) != prop.IsTrue }) {
				t.Fatalf("seed %d, %s: the best world denies the evidence", seed, name)
			}
		}
	}
	if taken["sweep"] < 1000 || taken["tree"] < 700 {
		t.Errorf("too few programs were taken: %v", taken)
	}
}

// With every atom asked about, no outcome is lumped with another.
func TestBestWorld(t *testing.T) {
	t.Parallel()
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 2))
		p := randomProblem(r, 1+r.IntN(3), 1+r.IntN(4), 4+r.IntN(8), 6, false)
		for o := range p.Outcomes {
			p.queries = append(p.queries, p.NewAtom())
			p.Add(prop.Rule{Head: p.queries[len(p.queries)-1], Outcome: int32(o)})
		}
		want := enumerate.Worlds(p.Program, p.queries, p.evidence).Best
		for name, m := range p.compilers(t) {
			if _, got := m.Best(); !(math.Abs(math.Exp(got)-want) < 1e-9) {
				t.Fatalf("seed %d, %s: the best world has %v, want %v", seed, name, math.Exp(got), want)
			}
		}
	}
}

// These programs have too many worlds to list, and wider loops.
func TestCompilersAgree(t *testing.T) {
	t.Parallel()
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 3))
		p := randomProblem(r, 1+r.IntN(2), 6+r.IntN(6), 36, 36, false)
		models := p.compilers(t)
		a, b := models["bdd"], models["sweep"]
		if x, y := math.Exp(a.LogEvidence()), math.Exp(b.LogEvidence()); math.Abs(x-y) > 1e-9 {
			t.Fatalf("seed %d: evidence %v and %v", seed, x, y)
		}
		for i := range p.queries {
			if x, y := a.Marginal(i), b.Marginal(i); math.Abs(x-y) > 1e-9 {
				t.Fatalf("seed %d: query %d is %v and %v", seed, i, x, y)
			}
		}
	}
}

// randomGraph returns reachability over random edges, some of them two-way.
func randomGraph(r *rand.Rand, vertices, edges int) problem {
	p := problem{Program: &prop.Program{}}
	for range vertices {
		p.NewAtom()
	}
	for i := range edges {
		from, to, edge := prop.Atom(r.IntN(vertices)), prop.Atom(r.IntN(vertices)), p.NewAtom()
		p.Add(prop.Rule{Head: edge, Outcome: p.NewChoice(-1, []float64{r.Float64()})})
		if i < 2 {
			p.Add(prop.Rule{Head: to, Outcome: prop.Always, Body: []prop.Lit{prop.Pos(edge)}})
			continue
		}
		p.Add(prop.Rule{Head: to, Outcome: prop.Always, Body: []prop.Lit{prop.Pos(edge), prop.Pos(from)}})
		if r.IntN(3) == 0 {
			p.Add(prop.Rule{Head: from, Outcome: prop.Always, Body: []prop.Lit{prop.Pos(edge), prop.Pos(to)}})
		}
	}
	for a := range prop.Atom(1 + r.IntN(2)*r.IntN(5)) {
		p.queries = append(p.queries, a)
	}
	return p
}

func TestCompilersAgreeOnGraphs(t *testing.T) {
	t.Parallel()
	skipped := 0
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 4))
		p := randomGraph(r, 6+r.IntN(5), 10+r.IntN(14))
		models := p.compilers(t)
		for _, name := range []string{"sweep", "reach"} {
			if models[name] == nil {
				skipped++
				continue
			}
			for i := range p.queries {
				if got, want := models[name].Marginal(i), models["bdd"].Marginal(i); !(math.Abs(got-want) < 1e-12) {
					t.Fatalf("seed %d, %s: query %d is %v, want %v", seed, name, i, got, want)
				}
			}
		}
	}
	if skipped > 80 {
		t.Errorf("%d graphs were not taken", skipped)
	}
}

// A chain of dice, each loaded by the one before, has more live atoms than one
// word of a row holds.
func TestSweepOfWideDisjunctions(t *testing.T) {
	t.Parallel()
	const sides, throws = 70, 3
	p, r := problem{Program: &prop.Program{}}, rand.New(rand.NewPCG(1, 5))
	for range sides * (throws + 1) {
		p.queries = append(p.queries, p.NewAtom())
	}
	p.Add(prop.Rule{Head: 0, Outcome: prop.Always})
	want := append(make([]float64, 0, p.Atoms()), 1)[:p.Atoms()]
	for from := range prop.Atom(sides * throws) {
		loads := make([]float64, sides)
		for i := range loads {
			loads[i] = r.Float64() / sides
		}
		first := p.NewChoice(-1, loads)
		for i, load := range loads {
			to := (from/sides+1)*sides + prop.Atom(i)
			p.Add(prop.Rule{Head: to, Outcome: first + int32(i), Body: []prop.Lit{prop.Pos(from)}})
			want[to] += want[from] * load
		}
	}
	checkMarginals(t, p, want)
}

// Every pair of a ladder's vertices is too much for one sweep.
func TestSweepInParts(t *testing.T) {
	t.Parallel()
	const n = 30
	p := problem{Program: &prop.Program{}}
	var edges [n][2]prop.Atom // to the next vertex, and the one after
	for i := range 2 * n {
		edges[i/2][i%2] = p.NewAtom()
		p.Add(prop.Rule{Head: edges[i/2][i%2], Outcome: p.NewChoice(-1, []float64{0.5})})
	}
	var want []float64
	for to := range n {
		var paths [n]prop.Atom
		paths[to] = p.NewAtom()
		p.Add(prop.Rule{Head: paths[to], Outcome: prop.Always})
		states := [4]float64{1: 1} // of whether the next vertex (bit 0) and the one after reach the end
		for from := to - 1; from >= 0; from-- {
			paths[from] = p.NewAtom()
			for step, edge := range edges[from][:min(2, to-from)] {
				p.Add(prop.Rule{Head: paths[from], Outcome: prop.Always, Body: []prop.Lit{prop.Pos(edge), prop.Pos(paths[from+1+step])}})
			}
			var next [4]float64
			for state, mass := range states {
				reaches := []float64{0, 0.5, 0.5, 0.75}[state]
				next[state&1<<1|1] += mass * reaches
				next[state&1<<1] += mass * (1 - reaches)
			}
			states = next
			p.queries, want = append(p.queries, paths[from]), append(want, states[1]+states[3])
		}
	}
	coin := p.NewAtom()
	p.Add(prop.Rule{Head: coin, Outcome: p.NewChoice(-1, []float64{0.25})})
	p.evidence = []prop.Lit{prop.Pos(coin)}
	m := checkMarginals(t, p, want)
	c := m.solver.(*circuitSolver).circuit
	if got := math.Exp(m.LogEvidence()); c.Total == c.Evidence || math.Abs(got-0.25) > 1e-12 {
		t.Errorf("the evidence has %v at gate %d, and the total is at %d", got, c.Evidence, c.Total)
	}
}

// checkMarginals leaves out the junction tree, which would take these programs.
func checkMarginals(t *testing.T, p problem, want []float64) *Model {
	m := newModel(p.Program, p.Reduce(p.queries, p.evidence), 1<<28)
	m.noTree = true
	if err := errors.Join(m.compile(t.Context()), m.Evaluate(t.Context())); err != nil {
		t.Fatal(err)
	}
	for i := range want {
		if got := m.Marginal(i); !(math.Abs(got-want[i]) < 1e-12) {
			t.Fatalf("query %d is %v, want %v", i, got, want[i])
		}
	}
	return m
}

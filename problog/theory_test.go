package problog_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog"
)

// A theory is a random Datalog program about who has which attribute. Its
// reference answers come from instantiating every rule and listing every
// world, with no code of the package.
type theory struct {
	people, attributes int
	rules              []theoryRule
}

type theoryRule struct {
	probability float64 // 1 for a certain rule
	head        statement
	body        []statement
}

type statement struct {
	who, what int // who is -1 for the variable
	negated   bool
}

func randomTheory(r *rand.Rand, people, attributes, facts, rules int) theory {
	th := theory{people: people, attributes: attributes}
	for range facts {
		th.rules = append(th.rules, theoryRule{1, statement{r.IntN(people), r.IntN(attributes), false}, nil})
	}
	for range rules {
		open := r.IntN(3) > 0
		pick := func() statement {
			if open && r.IntN(4) > 0 {
				return statement{-1, r.IntN(attributes), false}
			}
			return statement{r.IntN(people), r.IntN(attributes), false}
		}
		rule := theoryRule{float64(r.IntN(11)) / 10, pick(), []statement{pick()}}
		if open {
			rule.body[0].who = -1
		}
		if r.IntN(2) == 0 {
			rule.body = append(rule.body, pick())
			rule.body[1].negated = r.IntN(2) == 0
		}
		th.rules = append(th.rules, rule)
	}
	return th
}

func (s statement) term() syntax.Term {
	var who syntax.Term = syntax.Int(s.who)
	if s.who < 0 {
		who = syntax.Var("X")
	}
	t := syntax.NewCompound("attr", who, syntax.Int(s.what))
	if s.negated {
		return problog.Not(t)
	}
	return t
}

// builder returns a function that makes a program the theory, from terms already built.
func (th theory) builder() func() *problog.Program {
	terms := make([][]syntax.Term, len(th.rules))
	for i, rule := range th.rules {
		for _, s := range append([]statement{rule.head}, rule.body...) {
			terms[i] = append(terms[i], s.term())
		}
	}
	all := syntax.NewCompound("attr", syntax.Var("_"), syntax.Var("_"))
	return func() *problog.Program {
		p := problog.New()
		for i, t := range terms {
			if len(t) == 1 {
				p.Add(t[0])
			} else {
				p.AddProbabilistic(th.rules[i].probability, t[0], t[1:]...)
			}
		}
		p.Query(all)
		return p
	}
}

// enumerate returns each statement's probability of being true, and of being undefined.
func (th theory) enumerate() (truth, undefined []float64) {
	type instance struct {
		probability    float64
		head, pos, neg uint64
	}
	var instances []instance
	for _, rule := range th.rules {
		for x := range th.people {
			bit := func(s statement) uint64 {
				if s.who < 0 {
					s.who = x
				}
				return 1 << (s.who*th.attributes + s.what)
			}
			in := instance{probability: rule.probability, head: bit(rule.head)}
			for _, s := range rule.body {
				if s.negated {
					in.neg |= bit(s)
				} else {
					in.pos |= bit(s)
				}
			}
			instances = append(instances, in)
			if len(rule.body) == 0 || rule.body[0].who >= 0 {
				break
			}
		}
	}
	truth, undefined = make([]float64, th.people*th.attributes), make([]float64, th.people*th.attributes)
	var visit func(rest, kept []instance, weight float64)
	visit = func(rest, kept []instance, weight float64) {
		if weight == 0 {
			return
		}
		if len(rest) > 0 {
			visit(rest[1:], kept, weight*(1-rest[0].probability))
			visit(rest[1:], append(kept, rest[0]), weight*rest[0].probability)
			return
		}
		derive := func(assumed uint64) (holds uint64) {
			for before := ^holds; before != holds; {
				before = holds
				for _, in := range kept {
					if in.pos&^holds == 0 && in.neg&assumed == 0 {
						holds |= in.head
					}
				}
			}
			return holds
		}
		lower := uint64(0)
		for lower != derive(derive(lower)) {
			lower = derive(derive(lower))
		}
		for i, upper := 0, derive(lower); i < len(truth); i++ {
			truth[i] += weight * float64(lower>>i&1)
			undefined[i] += weight * float64(upper&^lower>>i&1)
		}
	}
	visit(instances, nil, 1)
	return truth, undefined
}

func compile(t testing.TB, p *problog.Program) (*problog.Ground, *problog.Model) {
	g, err := p.Ground(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	m, err := g.Compile(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return g, m
}

func TestTheoriesAgreeWithEnumeration(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 1))
	uncertain, refused := 0, 0
	for n := range 1000 {
		th := randomTheory(r, 2, 4, 2, 6)
		g, m := compile(t, th.builder()())
		for c := range th.rules {
			if len(th.rules[c].body) > 0 && r.IntN(2) == 0 {
				th.rules[c].probability = float64(r.IntN(5)) / 4
				m.SetProbability(problog.Clause(c), th.rules[c].probability)
			}
		}
		truth, undefined := th.enumerate()
		for i, want := range truth {
			s := statement{who: i / th.attributes, what: i % th.attributes}
			got, err := 0.0, error(nil)
			if a, ok := g.Lookup(s.term()); ok && len(g.Rules(a)) > 0 {
				got, err = m.Probability(a)
			}
			if undefined[i] > 0 {
				refused++
				fault, ok := errors.AsType[*problog.Error](err)
				if !ok || !slices.ContainsFunc(fault.Loop, func(s problog.Step) bool { return s.Negated }) {
					t.Fatalf("theory %d %v: %v is undefined in a world, but got %v, %v", n, th, s.term(), got, err)
				}
			} else if err != nil || math.Abs(got-want) > 1e-9 {
				t.Fatalf("theory %d %v: %v = %v, %v; want %v", n, th, s.term(), got, err, want)
			}
			if 0 < got && got < 1 {
				uncertain++
			}
		}
	}
	if uncertain < 500 || refused < 50 {
		t.Errorf("the theories are too easy: %d uncertain answers and %d refusals", uncertain, refused)
	}
}

func TestEvaluatingAgainDoesNotAllocate(t *testing.T) {
	p := problog.New()
	a, b := syntax.Atom("a"), syntax.Atom("b")
	coin := p.AddProbabilistic(0.5, a)
	p.AddProbabilistic(0.5, b, a)
	p.Query(b)
	g, m := compile(t, p)
	allocations := testing.AllocsPerRun(10, func() {
		m.SetProbability(coin, 0.2)
		if got, err := m.Probability(g.Queries()[0]); err != nil || got != 0.1 {
			t.Errorf("got %v, %v; want 0.1", got, err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// BenchmarkTheory takes theories of RuleTaker's size through every stage.
func BenchmarkTheory(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	var builders []func() *problog.Program
	for range 256 {
		builders = append(builders, randomTheory(r, 4, 7, 12, 8).builder())
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		g, m := compile(b, builders[i%len(builders)]())
		g.Rules(0)
		if err := m.Evaluate(); err != nil {
			b.Fatal(err)
		}
	}
}

package problog_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog"
)

func consult(t *testing.T, text string) *problog.Program {
	p := problog.New()
	if err := p.Consult(t.Context(), "test.pl", text); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestImprobableEvidence(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{
		"many coins": "0.1::e(X) :- between(1, 400, X). evidence(e(X)) :- between(1, 400, X).",
		"few coins":  "1e-200::e(1). 1e-200::e(2). evidence(e(1)). evidence(e(2)).",
	} {
		g, m := compile(t, consult(t, text+` 0.3::q. 0.5::e(0) :- q. 0.25::e(0) :- \+q. evidence(e(0)). query(q).`))
		got, err := m.Probability(g.Queries()[0])
		if want := 0.15 / 0.325; err != nil || math.Abs(got-want) > 1e-12 {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, want)
		}
		if got, _ := m.LogEvidence(); math.Abs(got-math.Log(0.325)+400*math.Ln10) > 1e-9 {
			t.Errorf("%s: the logarithm of the evidence is %v", name, got)
		}
	}
}

func TestLargePrograms(t *testing.T) {
	t.Parallel()
	const closure = " path(X, Y) :- edge(X, Y). path(X, Y) :- path(X, Z), path(Z, Y). query(path(_, _))."
	for _, c := range []struct {
		name, text, atom string
		queries          int
		want             float64
	}{
		{"8,000 queries", "0.3::a(X) :- between(1, 8000, X). 0.5::h. c(X) :- a(X), h. evidence(c(1)). query(c(_)).", "c(8000)", 8000, 0.3},
		{"deep recursion", "a(0). 0.9999::a(X) :- X > 0, Y is X - 1, a(Y). query(a(20000)).", "a(20000)", 1, math.Pow(0.9999, 20000)},
		{"closure of a ring", "0.9::edge(X, Y) :- between(0, 24, X), Y is (X + 1) mod 25." + closure, "path(7,7)", 625, math.Pow(0.9, 25)},
		{"closure with a guard", "0.9::edge(X, Y) :- between(0, 22, X), Y is X + 1." + strings.Replace(closure, "Z, Y)", "Z, Y), true", 1),
			"path(0,23)", 276, math.Pow(0.9, 23)},
		{"a list among 2^40", "0.5::a(X) :- between(1, 40, X). two :- findall(X, a(X), [_, _]). query(two).", "two", 1, 780 / math.Pow(2, 40)},
	} {
		got, _, err := answers(t, c.text)
		if err != nil || len(got) != c.queries || math.Abs(got[c.atom]/c.want-1) > 1e-9 {
			t.Errorf("%s: %d answers, with %s = %v, %v; want %d, with %v", c.name, len(got), c.atom, got[c.atom], err, c.queries, c.want)
		}
	}
}

// At a quadratic cost, each of these would pass the limit on memory many times over.
func TestWideDisjunctions(t *testing.T) {
	t.Parallel()
	const n = 10_000
	heads := make([]string, n)
	for i := range heads {
		heads[i] = fmt.Sprintf("1/%d::a(%d)", n, i)
	}
	for rules, want := range map[string]float64{
		"q(X) :- a(X).":      1.0 / n,
		"0.5::q(X) :- a(X).": 0.5 / n,
		"q(X) :- a(X). odd :- a(X), X mod 2 > 0. evidence(odd).": 2.0 / n,
	} {
		p := consult(t, strings.Join(heads, "; ")+". query(q(_)). "+rules)
		p.MaxMemory = 128 << 20
		got, err := p.Answers(t.Context())
		if err != nil || len(got) != n || math.Abs(got[n-1].Probability/want-1) > 1e-9 {
			t.Errorf("%s: %d answers, %v; want %d that end in %v", rules, len(got), err, n, want)
		}
	}
}

func TestAddDisjunction(t *testing.T) {
	t.Parallel()
	const sides, best = 700, 123
	p, x := problog.New(), syntax.Var("X")
	probabilities, heads := make([]float64, sides), make([]syntax.Term, sides)
	for i := range heads {
		probabilities[i], heads[i] = 0.001, syntax.NewCompound("side", syntax.Int(i))
	}
	die := p.AddDisjunction(probabilities, heads)
	p.Query(syntax.NewCompound("side", x))
	_, m := compile(t, p)
	probabilities[best] = 0.25
	m.SetProbability(die, probabilities...)
	if w, err := m.MostProbable(); err != nil || !w.Queries[best].Holds || math.Abs(w.LogProbability-math.Log(0.25)) > 1e-12 {
		t.Errorf("the most probable world does not have side %d: %v", best, err)
	}
	p.AddDisjunction(probabilities[:1], heads)
	if _, err := p.Ground(t.Context()); classOf(err) != "InvalidValue" {
		t.Errorf("one probability for many heads got %v", err)
	}
}

// Each way of writing the closure of a tangled graph takes another method.
func TestClosuresAgree(t *testing.T) {
	t.Parallel()
	var edges strings.Builder
	for i := range 34 {
		fmt.Fprintf(&edges, "0.%d::edge(%d, %d).\n", 3+i%6, i%13, (i*i+i/13+1)%13)
	}
	var first map[string]float64
	for _, rule := range []string{
		"edge(X, Z), path(Z, Y).",
		"path(X, Z), edge(Z, Y).",
		"path(X, Z), path(Z, Y).",
		"path(Z, Y), path(X, Z).",
		"edge(X, Z), path(Z, Y). 0.5::aside. evidence(aside).",
	} {
		got, _, err := answers(t, edges.String()+"query(path(0, 7)). path(X, Y) :- edge(X, Y). path(X, Y) :- "+rule)
		if first == nil {
			first = got
		}
		if fault := differ(got, first, 1e-12); err != nil || fault != "" || got["path(0,7)"] == 0 {
			t.Errorf("%s: %v, %v; want %v", rule, got, err, first)
		}
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	const long = `:- use_module(library(string)).
		long(0, x). long(N, B) :- N > 0, M is N - 1, long(M, A), concat([A, A], B). query(p). `
	var twins strings.Builder // two terms of 2^40 parts that share nothing with each other
	for i := range 40 {
		fmt.Fprintf(&twins, "X%d = f(X%d, X%[2]d), Y%[1]d = f(Y%[2]d, Y%[2]d), ", i, i+1)
	}
	for text, want := range map[string]string{
		long + "p :- long(18, A), findall(A, between(1, 9999, _), _).":                     "TermSizeError",
		long + "p :- long(18, A), findall(x, between(1, 999, _), L), join(A, L, _).":       "ResourceError",
		"p :- " + twins.String() + "X0 = Y0. query(p).":                                    "StepLimitError",
		"p :- functor(_, f, 400000). query(p).":                                            "ResourceError",
		"p :- between(1, 9999, N), _ is 2**80000 + N, fail. query(p).":                     "StepLimitError",
		"p(X) :- Y is X + 1, p(Y). query(p(0)).":                                           "CallStackError",
		"p(0). p(Y) :- p(X), Y is X + 1. query(p(_)).":                                     "ResourceError",
		"p :- between(1, 999, _), between(1, 999, _), between(1, 999, _), fail. query(p).": "StepLimitError",
		"p(X) :- p(f(X, X)). query(p(a)).":                                                 "TermSizeError",
		"0.5::a(X) :- between(1, 40, X). n(L) :- findall(X, a(X), L). query(n(_)).":        "ResourceError",
		"a(0). 0.1::a(X) :- between(0, 24, X), a(_). evidence(a(3)). query(a(_)).":         "ResourceError",
	} {
		p := consult(t, text)
		p.MaxMemory, p.MaxDepth, p.MaxSteps = 16<<20, 5000, 1e6
		g, err := p.Ground(t.Context())
		if err == nil {
			_, err = g.Compile(t.Context())
		}
		if classOf(err) != want {
			t.Errorf("%s: got %v, want a %s", text, err, want)
		}
	}
}

func TestIntegersOfAnySize(t *testing.T) {
	t.Parallel()
	got, _, err := answers(t, "p(X, Y) :- A is 7**500000, B is A + 1, B > A, X is A - B, Y is -(2**70). query(p(_, _)).")
	if err != nil || got["p(-1,-1180591620717411303424)"] != 1 {
		t.Errorf("got %v, %v", got, err)
	}
}

// cancelling ends its context when a program writes.
type cancelling context.CancelFunc

func (cancel cancelling) Write(text []byte) (int, error) {
	cancel()
	return len(text), nil
}

func TestGroundingStopsWithItsContext(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p := consult(t, "p :- write(go), between(1, 99999, _), between(1, 99999, _), fail. query(p).")
	p.Output = cancelling(cancel)
	if _, err := p.Ground(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestMisuse(t *testing.T) {
	t.Parallel()
	a := syntax.Atom("a")
	for name, build := range map[string]func(*problog.Program){
		"GroundingError": func(p *problog.Program) { p.Add(a, nil) },
		"AccessError":    func(p *problog.Program) { p.Add(syntax.Atom("true")) },
		"InvalidValue":   func(p *problog.Program) { p.AddProbabilistic(math.NaN(), a) },
		"UnknownClause":  func(*problog.Program) {},
	} {
		p := problog.New()
		build(p)
		p.Query(a)
		if _, err := p.Ground(t.Context()); classOf(err) != name {
			t.Errorf("got %v, want a %s", err, name)
		}
	}
	if err := problog.New().Consult(t.Context(), "", ":- consult('scale_test.go')."); classOf(err) != "ConsultError" {
		t.Errorf("a program with no ReadFile got %v", err)
	}

	p := consult(t, "0.5::a; 0.5::b. 0.5::c. query(a).")
	p.Observe(syntax.Atom("b"), false)
	g, m := compile(t, p)
	for _, probabilities := range [][]float64{{0.5}, {0.7, 0.7}, {-0.1, 0.5}} {
		if m.SetProbability(0, probabilities...); classOf(m.Evaluate()) != "InvalidValue" {
			t.Errorf("%v was taken", probabilities)
		}
	}
	m.SetProbability(0, 0.1, 0.6)
	if got, err := m.Probability(g.Queries()[0]); err != nil || math.Abs(got-0.25) > 1e-15 {
		t.Errorf("got %v, %v; want 0.25", got, err)
	}
}

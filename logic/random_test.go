package logic_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/logictool/logictool/logic"
)

// A generator writes programs that end: a predicate calls only earlier ones.
// They mix what the compiler finds hard: shared and unused variables, nested
// branches, cuts in any place, and arguments that change position.
type generator struct {
	*rand.Rand
	prefix  string
	difs    bool
	defined int
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }
func (g *generator) variable() string              { return g.pick("A", "B", "C", "D", "E") }

func (g *generator) term(depth int) string {
	switch n := g.IntN(12); {
	case n < 7:
		return g.variable()
	case n < 9 || depth == 0:
		return g.pick("a", "1", "2", "[]", "_", "_", "1.5")
	}
	return fmt.Sprintf(g.pick("f(%s, %s)", "[%s|%s]", "[%s, %s]"), g.term(depth-1), g.term(depth-1))
}

func (g *generator) call(n int) string {
	args := make([]string, 1+n%4)
	for i := range args {
		args[i] = g.term(2)
	}
	return fmt.Sprintf("%s%d(%s)", g.prefix, n, strings.Join(args, ", "))
}

func (g *generator) body(depth int) string {
	switch n := g.IntN(20); {
	case depth > 0 && n < 8:
		return g.body(depth-1) + ", " + g.body(depth-1)
	case depth > 0 && n < 13:
		shape := g.pick(`(%s -> %s ; %s)`, `(%s -> %s ; %s)`, `(%s *-> %s ; %s)`, `(%s, %s ; %s)`, `(\+ (%s) ; %s -> %s)`, `(catch((%s), _, (%s)), %s)`)
		return fmt.Sprintf(shape, g.body(g.IntN(depth)), g.body(depth-1), g.body(depth-1))
	case g.difs && g.IntN(5) == 0:
		left := g.variable() // SWI-Prolog 9.0.4 can let dif(B, B) succeed after a branch
		return fmt.Sprintf("dif(%s, %s)", left, strings.ReplaceAll(g.pick("a", "1", "2", g.variable()), left, "_"))
	case g.difs && g.IntN(7) == 0:
		return fmt.Sprintf("dif([%s, %s|%s], [%s, %s|%s])", g.variable(), g.variable(), g.variable(), g.term(0), g.term(0), g.term(0))
	case g.defined > 0 && g.IntN(3) == 0:
		return g.call(g.IntN(g.defined))
	}
	return fmt.Sprintf(g.pick(
		`%[1]s = %[3]s`, `%[1]s = %[2]s`, `%[1]s = a`, `%[1]s \== %[3]s`, `%[1]s \= f(%[3]s, 1)`, `var(%[1]s)`, `nonvar(%[3]s)`, `t(%[1]s)`, `t(%[1]s)`,
		`!%.0[1]s`, `(integer(%[1]s) -> %[2]s is %[1]s * 2 - 1 ; true)`, `(number(%[1]s), %[1]s < 2 -> %[2]s = %[3]s ; true)`,
		`functor(f(%[3]s), %[1]s, _)`, `(%[1]s == 3 -> throw(three) ; true)`, `churn%.0[1]s`,
	), g.variable(), g.variable(), g.term(2))
}

// program returns clauses, and for each predicate a goal that counts its
// answers and shows the first of them.
func (g *generator) program() (clauses, goals []string) {
	for ; g.defined < 5; g.defined++ {
		for range 1 + g.IntN(3) {
			clauses = append(clauses, g.call(g.defined)+" :- "+g.body(3))
		}
		goals = append(goals, fmt.Sprintf("answers(%s, Count, First)", strings.Map(hideVariable, g.call(g.defined))))
	}
	return clauses, goals
}

func hideVariable(r rune) rune {
	if 'A' <= r && r <= 'E' {
		return '_'
	}
	return r
}

const randomSupport = `
:- style_check(-singleton), style_check(-no_effect), style_check(-var_branches).
plain(Term, Copy) :- catch(copy_term(Term, Copy, _), _, Copy = Term). % without SWI-Prolog's constraints
answers(Goal, Count, First) :-
    findall(Shown, (call(Goal), (acyclic_term(Goal) -> plain(Goal, Shown) ; Shown = cyclic)), All),
    length(All, Count),
    ( First = [_, _, _, _, _], append(First, _, All) -> true ; First = All ).
`

func randomPrograms(count int) (clauses, goals []string) {
	for seed := range count {
		g := generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), prefix: fmt.Sprintf("p%d_", seed), difs: seed%3 == 2}
		c, q := g.program()
		clauses, goals = append(clauses, c...), append(goals, q...)
	}
	return clauses, goals
}

func compiled(clauses []string) string { return randomSupport + strings.Join(clauses, ".\n") + ".\n" }

// interpreted hides each body from the compiler, and gives it a cut that works
// through call/1 by making a predicate's clauses one disjunction.
func interpreted(clauses []string) string {
	var b strings.Builder
	for i := 0; i < len(clauses); {
		name, _, _ := strings.Cut(clauses[i], "(")
		head := name + "(" + "W,X,Y,Z"[:2*(int(name[len(name)-1]-'0')%4)+1] + ")"
		fmt.Fprintf(&b, "%s :- Goal = %[1]s, call((fail", head)
		for ; i < len(clauses) && strings.HasPrefix(clauses[i], name+"("); i++ {
			own := clauses[i]
			for _, v := range "ABCDE" {
				own = strings.ReplaceAll(own, string(v), fmt.Sprintf("%c%d", v, i))
			}
			b.WriteString(" ; Goal = " + strings.Replace(own, " :- ", ", ", 1))
		}
		b.WriteString(")).\n")
	}
	return randomSupport + b.String()
}

func TestRandomProgramsAgainstSWIProlog(t *testing.T) {
	clauses, goals := randomPrograms(600)
	program := compiled(clauses) + "churn.\n"
	compareOutcomes(t, goals, ourOutcomes(t, program, goals), swiplOutcomes(t, program, goals))
}

// The second run collects garbage at each churn, with frames and choices alive.
func TestCompiledCodeAgainstTheInterpreter(t *testing.T) {
	clauses, goals := randomPrograms(300)
	want := ourOutcomes(t, interpreted(clauses)+"churn.\n", goals)
	compareOutcomes(t, goals, ourOutcomes(t, compiled(clauses)+"churn :- garbage_collect, t(1).\n", goals), want)
}

// Tabled reachability must agree with Warshall's algorithm, however it recurses
// and whichever arguments are given.
func TestTablingAgainstWarshall(t *testing.T) {
	const nodes = 9
	rules := []string{
		"r(X, Y) :- r(X, Z), e(Z, Y).",
		"r(X, Y) :- e(X, Z), garbage_collect, r(Z, Y).",
		"r(X, Y) :- r(X, Z), garbage_collect, r(Z, Y).",
		"r(X, Y) :- s(X, Z), ( e(Z, Y) ; call(r, Z, Y) ). s(X, Y) :- hop(X, Y). hop(X, Y) :- catch(r(X, Y), _, fail), true(Y). true(_).",
	}
	rng := rand.New(rand.NewPCG(3, 4))
	for round := range 200 {
		var reaches [nodes][nodes]bool
		program := ":- table r/2, s/2. :- dynamic e/2. r(X, Y) :- e(X, Y).\n" + rules[round%len(rules)]
		for range rng.IntN(2 * nodes) {
			from, to := rng.IntN(nodes), rng.IntN(nodes)
			reaches[from][to], program = true, program+fmt.Sprintf(" e(%d, %d).", from, to)
		}
		var want [][]int
		for via := range nodes {
			for i := range nodes * nodes {
				reaches[i/nodes][i%nodes] = reaches[i/nodes][i%nodes] || reaches[i/nodes][via] && reaches[via][i%nodes]
			}
		}
		for i := range nodes * nodes {
			if reaches[i/nodes][i%nodes] {
				want = append(want, []int{i / nodes, i % nodes})
			}
		}
		p := logic.New()
		if err := p.Exec(t.Context(), program); err != nil {
			t.Fatal(err)
		}
		for _, given := range []string{"true", "between(0, 8, _X)", "between(0, 8, _Y)", "between(0, 8, _X), between(0, 8, _Y)"} {
			var got [][]int
			err := p.QueryRow(t.Context(), "findall([_X, _Y], ("+given+", r(_X, _Y)), _L), msort(_L, Pairs)").Scan(&got)
			if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("%s\ngiven %s: got %v (%v), want %v", program, given, got, err, want)
			}
		}
	}
}

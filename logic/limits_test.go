package logic_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/logictool/logictool/logic"
	"github.com/logictool/logictool/logic/syntax"
)

const runaways = `
	loop :- loop.
	deeper(N) :- deeper(s(N)), loop.
	choices :- ( choices ; true ).
	:- table nat/1.
	nat(0).
	nat(N) :- nat(M), N is M + 1.
	doubled(0, a) :- !.
	doubled(N, T + T) :- M is N - 1, doubled(M, T).
	sum(0, 1) :- !.
	sum(N, T + T) :- M is N - 1, sum(M, T).
	longer(A) :- atom_concat(A, A, B), longer(B).
	long(A) :- format(atom(A), "~100000c", [0'a]).
	copies(X, List) :- length(List, 1000), maplist(=(X), List).
	captured(A) :- with_output_to(string(_), (write(A), captured(A))).`

func TestStepLimitAndContext(t *testing.T) {
	for _, goal := range []string{
		"loop", "repeat, fail", "between(1, inf, _), fail", "nat(_)", "catch(loop, _, true)",
		"sum(60, _T), _ is _T", "_G = (true, _G), _G", "length(_L, _L)",
	} {
		p := load(t, runaways)
		p.MaxSteps = 100_000
		if err := p.QueryRow(t.Context(), goal).Scan(); !errors.Is(err, logic.ErrStepLimit) {
			t.Errorf("%s: %v", goal, err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		p.MaxSteps = 0
		if err := p.Register("cancel", 0, func(*logic.Call) (bool, error) { cancel(); return true, nil }); err != nil {
			t.Fatal(err)
		}
		if err := p.QueryRow(ctx, "cancel, "+goal).Scan(); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", goal, err)
		}
	}
}

// Each goal makes few calls, and much other work that must count as steps.
func TestWorkBetweenCallsIsCounted(t *testing.T) {
	p := load(t, `
		:- dynamic fact/1.
		:- forall(between(1, 5000, I), assertz(fact(I))).
		up(0).
		up(N) :- up(M), N is M + 1.`)
	p.MaxSteps = 100_000
	const lists = "length(_A, 10000), length(_B, 10000), _A = _B, between(1, 1000, _), "
	const text, big = `format(atom(_A), "~100000c", [0'a]), between(1, 100, _), `, "_A is 1 << 40000, between(1, 30, _), "
	for _, goal := range []string{
		"up(2000)", "between(1, 100, _), fact(_), fail",
		lists + "_A = _B, fail", lists + "_A == _B, fail", lists + "length(_A, _), fail", lists + "term_variables(_A, [])",
		text + "upcase_atom(_A, _), fail", text + "sub_atom(_A, _, _, _, b)",
		big + "atom_length(_A, _), fail", big + "_ is _A * _A, fail", big + "_ is gcd(_A, _A + 2), fail",
		"between(1, 1000, _N), atom_concat(op, _N, _A), op(200, xfx, _A), fail",
	} {
		if err := p.QueryRow(t.Context(), goal+", true").Scan(); !errors.Is(err, logic.ErrStepLimit) {
			t.Errorf("%s: %v", goal, err)
		}
	}
}

func TestMemoryLimit(t *testing.T) {
	for _, goal := range []string{
		"deeper(0)", "choices", "nat(_)", "findall(x, repeat, _)", "repeat, assertz(more), fail", "longer(a)",
		"length(_, 1000000000000)", "functor(_, f, 500000000)", "doubled(60, _T), assertz(big(_T))", "doubled(60, _T), write(_T)",
		"between(1, inf, _N), atom_concat(a, _N, _), fail", "with_output_to(atom(_), (repeat, write(abcdefgh), fail))",
		"tab(1000000000000)", `format("~1000000000000c", [32])`, `format("~t~1000000000000|")`,
		"long(_A), copies(_A, _L), write(_L)", "long(_A), atom_string(_A, _S), copies(_S, _L), throw(_L)",
		"long(_A), _T =.. [_A, x], copies(_T, _L), print(_L)", "long(_A), captured(_A)", "functor(_T, f, 200000), write(_T)",
	} {
		p := load(t, runaways)
		p.MaxMemory = 2 << 20
		if err := p.QueryRow(t.Context(), goal).Scan(); !errors.Is(err, logic.ErrMemoryLimit) {
			t.Errorf("%s: %v", goal, err)
		}
	}
}

func TestAClauseMustFitTheMemory(t *testing.T) {
	p := logic.New()
	p.MaxMemory = 1 << 20
	for _, term := range []string{"[" + strings.Repeat("a,", 10_000) + "a]", "`" + strings.Repeat("a", 10_000) + "`"} {
		if err := p.Consult(t.Context(), "f", "\np("+term+")."); err == nil || !strings.Contains(err.Error(), "memory limit") {
			t.Errorf("%.10s: %v", term, err)
		}
	}
}

// A table would forget the constraint, and give wrong answers to this call or a later one.
func TestTablesRefuseConstrainedVariables(t *testing.T) {
	p := load(t, `
		:- table any/1, answers/1, waits/1.
		any(a). any(b).
		answers(X) :- dif(X, a).
		waits(a).
		waits(X) :- dif(X, a), waits(_), any(X).`)
	for _, goal := range []string{"dif(_X, a), any(_X)", "answers(_)", "waits(_), fail"} {
		if err := p.QueryRow(t.Context(), goal).Scan(); err == nil || !strings.Contains(err.Error(), "constrained variable") {
			t.Errorf("%s: %v", goal, err)
		}
	}
	expect(t, p, map[string]string{"dif(_Y, f(_X)), _Y = g, findall(_X, any(_X), _L), msort(_L, X)": "[a,b]"})
}

func TestLongRunsNeedLittleMemory(t *testing.T) {
	p := load(t, `
		:- dynamic counter/1, queued/1.
		count(N, N, _) :- !.
		count(I, N, _) :- J is I + 1, catch(F is J / 3.0, _, true), ( var(X) -> X = f(F, "text") ; true ), count(J, N, X).
		bump :- retract(counter(I)), J is I + 1, asserta(counter(J)).
		counter(0).
		factorial(0, 1) :- !.
		factorial(N, F) :- M is N - 1, factorial(M, G), F is N * G.
		sorting(N, List) :- N = 0 -> true ; msort(List, Sorted), M is N - 1, sorting(M, Sorted).`)
	p.MaxMemory = 2 << 20
	expect(t, p, map[string]string{
		"factorial(5000, _F), atom_length(_F, X)":          "16326",
		"numlist(1, 3000, _L), sorting(300, _L), X = done": "done",
		"count(0, 500000, _), X = done":                    "done",
		"forall(between(1, 100000, _), bump), counter(X)":  "100000",
	})
}

func TestDeepTermsNeedNoGoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	p := load(t, `
		nest(0, 0) :- !.
		nest(N, T + 1) :- M is N - 1, nest(M, T).
		depth(0, 0).
		depth(T + 1, N) :- depth(T, M), N is M + 1.
		body(0, true) :- !.
		body(N, (B, true)) :- M is N - 1, body(M, B).
		:- table down/1.
		down(N) :- N > 0 -> M is N - 1, down(M) ; true.`)
	for _, goal := range []string{
		"depth(_T, X)", "X is _T", "nest(200000, _U), _T = _U, _T == _U, _T =@= _U, ground(_T), X is _U",
		"copy_term(_T, _U), garbage_collect, X is _U", "assertz(kept(_T)), kept(_U), X is _U", "catch(throw(_T), _U, X is _U)",
		`format(atom(_A), "~w", [_T]), atom_length(_A, _L), X is _L // 2`,
		"body(200000, _B), _B, assertz((long :- _B)), long, X is _T", "down(200000), X is _T",
	} {
		if got := answer(t, p, "nest(200000, _T), "+goal); got != "200000" {
			t.Errorf("%s: %.200s", goal, got)
		}
	}
	var term syntax.Term
	if err := p.QueryRow(t.Context(), "nest(200000, T)").Scan(&term); err != nil {
		t.Fatal(err)
	}
	if got := answer(t, p, "X is ?", term); got != "200000" {
		t.Errorf("through Go and back: %.200s", got)
	}
}

// Sizes on both sides of the point where clauses are interpreted.
func TestLargeClauses(t *testing.T) {
	for _, n := range []int{100, 240, 330, 490, 660, 990, 3000} {
		var vars, steps []string
		for i := range n {
			vars, steps = append(vars, fmt.Sprint("V", i)), append(steps, fmt.Sprintf("V%d is V%d + 1", i+1, i))
		}
		list := strings.Join(vars, ", ")
		p := load(t, fmt.Sprintf("chain(V0, V%d) :- %s, !. chain(_, wrong). listed([%s], V%d). wrapped(f(%[3]s), V%[4]d) :- true, !.",
			n, strings.Join(steps, ", "), list, n-1))
		expect(t, p, map[string]string{
			"findall(_N, chain(0, _N), [X])":                                    fmt.Sprint(n),
			fmt.Sprintf("numlist(1, %d, _L), listed(_L, X)", n):                 fmt.Sprint(n),
			fmt.Sprintf("numlist(1, %d, _L), _T =.. [f|_L], wrapped(_T, X)", n): fmt.Sprint(n),
		})
	}
}

func TestAtomsOfQueriesAreFreed(t *testing.T) {
	p := logic.New()
	length, err := p.Prepare("atom_length(?, X)")
	if err != nil {
		t.Fatal(err)
	}
	heapAfter := func(from, to int) int {
		for i := from; i < to; i++ {
			var got int
			if err := length.QueryRow(t.Context(), fmt.Sprintf("%0200d", i)).Scan(&got); got != 200 {
				t.Fatal(got, err)
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	const first, more = 50_000, 150_000
	if before, after := heapAfter(0, first), heapAfter(first, first+more); after-before > more*200/3 {
		t.Errorf("the heap grew from %d to %d bytes", before, after)
	}
	runtime.KeepAlive(p)
}

// FuzzConsult checks that no program makes the solver panic or escape its limits.
func FuzzConsult(f *testing.F) {
	clauses, goals := randomPrograms(1)
	f.Add(strings.Join(clauses, ".\n") + ". t(1). churn. answers(G, _, _) :- G.\n:- " + goals[4] + ".")
	f.Add(runaways + ` a --> "b", !, a. :- phrase(a, _). :- setof(X, Y^nat(X), L), format("~a~t~8|~2f", L).`)
	f.Add(`:- table d(_, min). d(a, 2). d(X, N) :- d(X, M), N is M // 2. :- d(_, N), sub_atom(N, _, 1, _, S), writeq(S).`)
	f.Add(`:- assertz(p([1.5, "s"|T], T)), retract(p(X, _)), X =.. L, msort(L, M), catch(throw(M), [_|_], true).`)
	f.Add(`:- table p/1. p(X) :- dif(X, Y), member(X-Y, [a-a, a-b]), !. :- dif(f(A, B), f(B, A)), p(A), ( B = a -> true ; garbage_collect ).`)
	f.Fuzz(func(t *testing.T, text string) {
		p := logic.New()
		p.MaxSteps, p.MaxMemory = 20_000, 1<<20
		if err := p.Consult(t.Context(), "f", text); err != nil && !strings.HasPrefix(err.Error(), "f:") {
			t.Errorf("an error without its place: %v", err)
		}
	})
}

// Steps count the work, so a limit of a few for each pair holds only if the cost is linear.
func TestDifTakesLinearWork(t *testing.T) {
	p := load(t, `
		chain([_]).
		chain([A, B|Rest]) :- dif(A, B), chain([B|Rest]).
		bind(X, X).`)
	for _, pairs := range []int{2_000, 20_000} {
		p.MaxSteps = 60 * int64(pairs)
		for _, goal := range []string{
			"maplist(dif, _Xs, _Ys), maplist(bind, _Xs, _Ns), maplist(succ, _Ns, _Ys)",
			"maplist(dif(_X), _Ns), \\+ _X = 7, _X = 0",
			"chain(_Xs), maplist(bind, _Xs, _Ns)",
			"dif(_Xs, _Ys), maplist(bind, _Xs, _Ns), \\+ maplist(bind, _Ys, _Ns)",
			"dif(_Open, _Ns), \\+ maplist(bind, _Open, _Ns)",
		} {
			err := p.QueryRow(t.Context(), "numlist(1, ?, _Ns), same_length(_Ns, _Xs), same_length(_Ns, _Ys), "+goal, pairs).Scan()
			if err != nil {
				t.Errorf("%d pairs: %s: %v", pairs, goal, err)
			}
		}
	}
}

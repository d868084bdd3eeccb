package logic_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/logictool/logictool/logic"
	"github.com/logictool/logictool/logic/syntax"
)

func load(t testing.TB, program string) *logic.Interpreter {
	t.Helper()
	p := logic.New()
	if err := p.Consult(t.Context(), "test.pl", program); err != nil {
		t.Fatal(err)
	}
	return p
}

// answer returns the text of the goal's one variable, or of its error.
func answer(t testing.TB, p *logic.Interpreter, goal string, args ...any) string {
	var term syntax.Term
	if err := p.QueryRow(t.Context(), goal, args...).Scan(&term); err != nil {
		return err.Error()
	}
	return term.String()
}

func expect(t *testing.T, p *logic.Interpreter, answers map[string]string) {
	t.Helper()
	for goal, want := range answers {
		if got := answer(t, p, goal); got != want {
			t.Errorf("%s\n got %.300s\nwant %s", goal, got, want)
		}
	}
}

func TestPlaceholdersStayData(t *testing.T) {
	const text = "a'), halt, x('\n\"?"
	p := logic.New()
	if err := p.Exec(t.Context(), "said(?, '?').", text); err != nil {
		t.Fatal(err)
	}
	var back, mark string
	if err := p.QueryRow(t.Context(), "said(?, _), said(X, Y)", text).Scan(&back, &mark); err != nil || back != text || mark != "?" {
		t.Errorf("got %q, %q, %v", back, mark, err)
	}
	values := []any{int8(-1), uint64(math.MaxUint64), 0.5, true, big.NewInt(7), [][]int{{1}, nil}, syntax.String("s")}
	if got := answer(t, p, "X = ?", values); got != `[-1,18446744073709551615,0.5,true,7,[[1],[]],"s"]` {
		t.Error(got)
	}
	if got := answer(t, p, "X = 1, ? = 2", syntax.Var("X")); got != "1" {
		t.Errorf("an argument's variable met the goal's: %s", got)
	}
}

func TestScan(t *testing.T) {
	type token struct {
		Text  string
		Span  []int
		Score float64
		Known bool
		Rest  syntax.Term
	}
	var got []token
	err := logic.New().QueryRow(t.Context(), `Skipped = 1, X = [t(a, [1, 2], 3, true, f(x)), t("b", [], 0.5, false, 1)]`).Scan(nil, &got)
	want := []token{{"a", []int{1, 2}, 3, true, syntax.NewCompound("f", syntax.Atom("x"))}, {"b", nil, 0.5, false, syntax.Int(1)}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestScanByName(t *testing.T) {
	scan := func(goal string, dest, want any) {
		t.Helper()
		err := logic.New().QueryRow(t.Context(), goal).Scan(dest)
		if diff := cmp.Diff(want, dest); err != nil || diff != "" {
			t.Error(goal, err, diff)
		}
	}
	type person struct {
		Who   string
		Years int `prolog:"Age"`
		Note  string
	}
	type point struct{ X, Y int }
	type words struct{ X []string }
	scan("Age = 7, Who = ann, Other = 1", &person{Note: "kept"}, &person{"ann", 7, "kept"})
	scan("Who = bob", &person{}, &person{Who: "bob"})
	scan("X = [a]", &words{}, &words{[]string{"a"}})
	scan("X = p(1, 2)", &point{}, &point{1, 2})
	scan("X = 1, Y = 2", map[string]int{}, map[string]int{"X": 1, "Y": 2})
	scan("X = a", new(map[string]syntax.Term), &map[string]syntax.Term{"X": syntax.Atom("a")})
}

func TestWrongCalls(t *testing.T) {
	ctx, p := t.Context(), load(t, "own(1).")
	succeed := func(*logic.Call) (bool, error) { return true, nil }
	unstarted, err := p.Query(ctx, "X = 1")
	if err != nil {
		t.Fatal(err)
	}
	defer unstarted.Close()
	for want, err := range map[string]error{
		"1:4: syntax error":                  p.QueryRow(ctx, "f(a").Scan(),
		"has 1 placeholders":                 p.QueryRow(ctx, "X = ?").Scan(nil),
		"more placeholders":                  p.Exec(ctx, "f(?)."),
		"has 0 placeholders":                 p.Exec(ctx, "f.", 1),
		"cannot make a term of a struct":     p.QueryRow(ctx, "X = ?", struct{}{}).Scan(nil),
		"is not a term":                      p.Exec(ctx, "? .", syntax.NewCompound("f", nil)),
		"needs 1 destinations, not 0":        p.QueryRow(ctx, "X = 1").Scan(),
		"no exported field for any":          p.QueryRow(ctx, "X = 1, Y = 2").Scan(new(struct{ Z int })),
		"needs a pointer":                    p.QueryRow(ctx, "X = 1").Scan(0),
		"cannot scan 300 into int8":          p.QueryRow(ctx, "X = 300").Scan(new(int8)),
		"cannot scan 1.5 into int":           p.QueryRow(ctx, "X = 1.5").Scan(new(int)),
		"cannot scan [a|b] into []string":    p.QueryRow(ctx, "X = [a|b]").Scan(new([]string)),
		"without a successful Next":          unstarted.Scan(nil),
		"no solution":                        p.QueryRow(ctx, "fail").Scan(),
		"modify static procedure atom/1":     p.Register("atom", 1, succeed),
		"modify static procedure own/1":      p.Register("own", 1, succeed),
		"cannot open source sink":            p.QueryRow(ctx, "consult(file)").Scan(),
		"unknown procedure '$close_bag'/2":   p.QueryRow(ctx, "'$close_bag'(_, _)").Scan(),
		"rules.pl:2:1: type error: expected": p.Consult(ctx, "rules.pl", "a.\nb :- 1."),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestGoPredicates(t *testing.T) {
	p := logic.New()
	err := errors.Join(
		p.Register("swap", 2, func(c *logic.Call) (bool, error) {
			pair := c.Arg(0).(*syntax.Compound)
			return c.Unify(1, syntax.NewCompound(pair.Functor, pair.Args[1], pair.Args[0])), nil
		}),
		p.Register("either", 1, func(c *logic.Call) (bool, error) {
			return c.Unify(0, []int{1, 1}) || c.Unify(0, []int{2, 2}), nil
		}),
		p.Register("raise", 1, func(c *logic.Call) (bool, error) { return false, &logic.Exception{Term: c.Arg(0)} }),
		p.Register("broken", 0, func(*logic.Call) (bool, error) { return false, io.ErrClosedPipe }),
		p.Register("last", 2, func(c *logic.Call) (bool, error) {
			text, _ := c.Text(0)
			return c.Unify(1, text[len(text)-1:]), nil
		}),
	)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, p, map[string]string{
		"swap(_A-b, X), _A = a":     "b-a",
		"either([X, 2])":            "2",
		"catch(raise(up), X, true)": "up",
		"last(word, X)":             "d",
	})
	if err := p.QueryRow(t.Context(), "catch(broken, _, true)").Scan(); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a Go error became %v", err)
	}
}

func TestInterpretersAreApart(t *testing.T) {
	own := load(t, ":- op(700, xfx, likes). append(_, _, mine). member(_, _) :- fail. x likes y.")
	expect(t, own, map[string]string{
		"append(a, b, X)":                            "mine",
		"append([[a], [b]], X)":                      "[a,b]",
		"x likes X":                                  "y",
		"assertz(last(_, own)), last([a], X)":        "own",
		"bagof(_A, nth1(_, [a, b], _A), X), X = [b]": "[b]",
	})
	expect(t, logic.New(), map[string]string{"append([a], [b], X)": "[a,b]", "likes(x, X)": "existence error: unknown procedure likes/2"})
}

func TestLoading(t *testing.T) {
	p := load(t, `
		:- initialization(assertz(loaded(late))).
		:- assertz(loaded(early)).
		term_expansion(colours(Cs), Facts) :- findall(colour(C), member(C, Cs), Facts).
		colours([red, green]).
		:- set_prolog_flag(double_quotes, chars).
		word("ab").
		end_of_file.
		not read`)
	expect(t, p, map[string]string{
		"findall(_W, loaded(_W), X)": "[early,late]",
		"findall(_C, colour(_C), X)": "[red,green]",
		"word(X)":                    "[a,b]",
	})
}

// Where these differ from SWI-Prolog, or among its versions, docs/prolog.md says so.
func TestDepartures(t *testing.T) {
	p := load(t, `
		:- table liar/0, size/1.
		liar :- \+ liar.
		size(N) :- findall(M, size(M), Ms), length(Ms, N).
		:- table cost(min).
		cost(5). cost(3).
		fixed(1).`)
	expect(t, p, map[string]string{
		"X is 2 ^ -1":                            "^/2: type error: expected float, found 2",
		"X is -9223372036854775808 // -1":        "9223372036854775808",
		"X is truncate(inf)":                     "truncate/1: evaluation error: undefined",
		"X is 2 ** 2 ** 40":                      "1:13: syntax error: the priority of \"**\" clashes with the operator before it; add parentheses",
		"X is 2 ^ 2 ^ 40":                        "^/2: resource error: integer too large",
		"findall(_A, text_concat(_A, _, ab), X)": "['',a,ab]",
		`text_concat("a", b, X)`:                 `"ab"`,
		"text_concat([a], X, abc)":               "[b,c]",
		"text_concat(a, [0'b], X)":               "[97,98]",
		"mode(twice(+, -)), X = 1":               "1",
		"clause(fixed(_), 5), X = 1":             "clause/2: type error: expected callable, found 5",
		"cost(5), X = 1":                         "the goal has no solution",
		"[a] =.. X":                              "['.',a,[]]",
		"atom([]), X = '[]'":                     "[]",
		"liar, X = 1":                            "permission error: cannot negate incomplete table liar",
		"assertz(fixed(2)), X = 1":               "assertz/1: permission error: cannot modify static procedure fixed/1",
		"X = f(X)":                               "representation error: acyclic term",
		"_X = _X + 1, X is _X":                   "is/2: representation error: acyclic term",
		"_X = f(_X), throw(_X), X = 1":           "throw/1: representation error: acyclic term",

		"catch(size(_), error(permission_error(_, X, _), _), true)": "incomplete_table",
	})
}

// Run with -race. The goroutines share static, tabled and dynamic predicates,
// and make enough atoms for some to be swept while others are in use.
func TestManyGoroutines(t *testing.T) {
	const workers, rounds = 8, 400
	p := load(t, `
		:- dynamic done/2, job/1.
		:- thread_local mine/1.
		:- table fib/2.
		fib(N, F) :- N < 2 -> F = N ; A is N - 1, B is N - 2, fib(A, FA), fib(B, FB), F is FA + FB.
		work(Name, Id, Names, F) :-
			forall(between(1, 30, I), (atom_concat(Name, I, Atom), assertz(mine(Atom)))),
			findall(Atom, mine(Atom), Names),
			assertz(job(Id)), once((repeat, retract(job(Taken)))), assertz(done(Taken, Name)), done(Taken, Name),
			fib(20, F).`)
	work, err := p.Prepare("work(?, ?, Names, F)")
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for id := worker * rounds; id < (worker+1)*rounds; id++ {
				var names []string
				name, f := fmt.Sprintf("n%d_", id), 0
				err := work.QueryRow(t.Context(), name, id).Scan(&names, &f)
				if err != nil || f != 6765 || len(names) != 30 || names[29] != name+"30" {
					t.Errorf("job %d: %v, %d, %v", id, names, f, err)
					return
				}
			}
		})
	}
	group.Wait()
	expect(t, p, map[string]string{
		"findall(_J, done(_J, _), _Js), sort(_Js, _Set), length(_Set, X)": fmt.Sprint(workers * rounds),
		"aggregate_all(count, (job(_) ; mine(_)), X)":                     "0",
	})
}

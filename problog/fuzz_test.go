package problog_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/problog"
)

// survive takes a text through every stage, and reports whether it got answers.
// Any text must give those, or an error of ours.
func survive(t *testing.T, text string) bool {
	defer func() {
		if fault := recover(); fault != nil {
			t.Fatalf("%v, for\n%s", fault, text)
		}
	}()
	p := problog.New()
	p.MaxMemory, p.MaxSteps = 8<<20, 20000
	err := p.Consult(t.Context(), "fuzz.pl", text)
	var g *problog.Ground
	if err == nil {
		_, sampleErr := p.Sample(t.Context(), rand.New(rand.NewPCG(1, 1)), 2)
		if g, err = p.Ground(t.Context()); sampleErr != nil && !errors.As(sampleErr, new(*problog.Error)) {
			err = sampleErr
		}
	}
	if err == nil {
		for _, a := range g.Queries() {
			p.Format(g.Term(a))
		}
		err = g.Write(io.Discard)
	}
	if err == nil {
		var m *problog.Model
		if m, err = g.Compile(t.Context()); err == nil {
			_, err = m.MostProbable()
		}
	}
	if err != nil && !errors.As(err, new(*problog.Error)) {
		t.Errorf("%v, for\n%s", err, text)
	}
	return err == nil
}

func FuzzProgram(f *testing.F) {
	f.Add(`0.5::a(1); 0.2::a(2) <- true. 0.1::\+a(X):-X>1. n(L):-findall(X,a(X),L). evidence(\+a(2)). query(n(_)).`)
	f.Add(`:- use_module(library(aggregate)). s(a,1). t(G,max<X>) :- s(G,X). p(P) :- subquery(t(_,_),P). query(p(_)).`)
	f.Add(`:- use_module(library(assert)). p(X,'a\d') :- assertz(q(_)), retract(q(Y)), clause(p(_,_),X), Y is 2**0.5//1. query(p(_,_)).`)
	f.Add(`:- module(m,[p/1]). p(f(X,_)) :- \+p(X), X=..[g|_], length(X,2), sample_uniform1(k,[a],X). query(\+p(_)).`)
	f.Fuzz(func(t *testing.T, text string) { survive(t, text) })
}

func TestBuiltinsSurviveAnyArguments(t *testing.T) {
	t.Parallel()
	names := strings.Fields(`p/1 q/1 p/1 q/1 ,/2 ;/2 \+/1 \+/2 not/1 forall/2 call/1 call/2 once/1 try_call/1 call_nc/1 call_nc/2 possible/1
		findall/3 all/3 all_or_none/3 subquery/2 subquery/3 sample_uniform1/3 value/2 =/2 \=/2 ==/2 is_list/1 numbervars/3 varnumbers/2
		length/2 =../2 arg/3 functor/3 succ/2 plus/3 atom_number/2 sort/2 compare/3 subsumes_chk/2 is/2 </2 between/3 consult/1 ./2
		use_module/1 use_module/2 unknown/1 nocache/2 clause/2 clause/3 seq/1 write/1 assertz/1 retract/1 retractall/1 recorda/3
		recorded/3 erase/1 instance/2 current_key/1 csv_load/2 join/3 str2lst/2 enum_groups/3 select_weighted/5 ::/2 :-/2
		+/2 //2 **/2 mod/2 <</2 -/1 round/1 max/2 normal/2 poisson/1 t/2`)
	leaves := strings.Fields(`X Y X Y _ a p q 0 1 2 -1 0.5 inf "s" [] [a,b] [X|Y] [(a,1)] p(X) q(Y) p(1) 99999999999999999999 library(cut)`)
	r := rand.New(rand.NewPCG(1, 9))
	var term func(depth int) string
	term = func(depth int) string {
		if depth == 0 {
			return leaves[r.IntN(len(leaves))]
		}
		name := names[r.IntN(len(names))]
		args := make([]string, name[len(name)-1]-'0')
		for i := range args {
			args[i] = term(r.IntN(depth))
		}
		return fmt.Sprintf("'%s'(%s)", strings.ReplaceAll(name[:len(name)-2], `\`, `\\`), strings.Join(args, ","))
	}
	answered := 0
	for range 800 {
		text := fmt.Sprintf("0.5::p(1). p(2). q(X) :- %s. %s::p(X) :- q(X), %s. query(q(_)). query(%s).",
			term(3), []string{"0.5", "0.5", term(1)}[r.IntN(3)], []string{"true", term(2)}[r.IntN(2)], []string{"p(_)", term(2)}[r.IntN(2)])
		for library, hint := range map[string]string{"assert": "ass ret", "record": "rec era ins cur", "db": "csv", "string": "joi str", "lists": "enu sel"} {
			for start := range strings.FieldsSeq(hint) {
				if strings.Contains(text, "'"+start) {
					text += fmt.Sprintf(" :- use_module(library(%s)).", library)
				}
			}
		}
		if survive(t, text) {
			answered++
		}
	}
	if answered < 50 {
		t.Errorf("only %d programs had answers", answered)
	}
}

// No program can reach a shell or the network if neither solver links the means.
func TestTheSolversLinkNoShellOrNetwork(t *testing.T) {
	t.Parallel()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	linked := strings.Fields(string(out))
	if err != nil || !slices.Contains(linked, "github.com/logictool/logictool/logic") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for _, name := range []string{"net", "os/exec", "plugin"} {
		if slices.Contains(linked, name) {
			t.Errorf("package %s is linked", name)
		}
	}
}

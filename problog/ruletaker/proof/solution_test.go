package proof

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

const paperRules = " Usually, if someone is big then they are green. Normally, if someone is green then they are round." +
	" Seldom, if someone is sad then they are round."

func TestAnswers(t *testing.T) {
	for _, c := range []struct {
		context, question string
		want              Answer
		exact             bool // the last step
	}{
		{"Dave is big. Erin is sad." + paperRules, "Dave is round.", Answer{0.72, true, 2, false}, true},
		{"Dave is big. Erin is sad." + paperRules, "Erin is round.", Answer{0.15, true, 1, false}, true},
		{"Dave is big. Dave is sad." + paperRules, "Dave is round.", Answer{0.762, true, 1, true}, false},
		{"Dave is big." + paperRules, "Dave is not round.", Answer{0.28, true, 2, false}, true},
		{"Dave is big." + paperRules, "Dave is not purple.", Answer{1, false, 0, false}, false},
		{"Al is big. Never, big things are red.", "Al is red.", Answer{0, true, 1, false}, true},
		// Negative facts and conclusions derive nothing, and prevent nothing.
		{"Al is big. Big things are not red. Often, big things are red. Al is not red.", "Al is red.", Answer{0.65, true, 1, false}, true},
		{"Al is big. Usually, big things are red. If something is not red then it is kind.", "Al is kind.", Answer{0.1, true, 1, false}, true},
		{"Al is big. Big things are red. If something is not red then it is kind.", "Al is kind.", Answer{}, false},
		// Each instance is a coin.
		{"Al is big. Bo is big. Sometimes, if something is big then Al is red.", "Al is red.", Answer{0.75, true, 1, true}, false},
		// Two premises share a coin.
		{"Al is big. Often, big things are red. Red things are hot. Red, hot things are kind.", "Al is kind.", Answer{0.65, true, 3, false}, false},
		// A derivation that assumes its own conclusion is none.
		{"Al is big. Often, big things are red. Often, red things are hot. Often, hot things are red.", "Al is red.", Answer{0.65, true, 1, false}, true},
	} {
		s := solve(t, c.context)
		question, err := english.ParseQuestion(c.question)
		if err != nil {
			t.Fatal(err)
		}
		got, err := s.Answer(question)
		steps := s.Steps(question.Fact)
		if exact := len(steps) > 0 && steps[len(steps)-1].Exact; err != nil || got != c.want || exact != c.exact {
			t.Errorf("%s %s\n got %+v, exact %v, %v\nwant %+v, exact %v", c.context, c.question, got, exact, err, c.want, c.exact)
		}
	}
}

func TestLoopRefusesOnlyUndefinedFacts(t *testing.T) {
	const loop = "Often, if Al is not red then Al is kind."
	s := solve(t, "Al is big. Usually, big things are cold. Often, kind things are red. "+loop)
	if _, err := s.Answer(theory.Literal{Fact: theory.Attribute("Al", "red")}); !errors.Is(err, ErrLoop) || !strings.Contains(err.Error(), loop) {
		t.Errorf("in the loop: %v", err)
	}
	if a, err := s.Answer(theory.Literal{Fact: theory.Attribute("Al", "cold")}); err != nil || a.Probability != 0.9 {
		t.Errorf("beside the loop: %+v, %v", a, err)
	}
}

func solve(t *testing.T, context string) *Solution {
	t.Helper()
	th, err := english.Parse(context)
	if err != nil {
		t.Fatal(err)
	}
	s, err := Solve(t.Context(), th, Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// chain returns rules that lead from a0 to an, last first.
func chain(n int, rule string) string {
	var b strings.Builder
	b.WriteString("Al is a0. Often, a0 things are side.")
	for i := n; i > 0; i-- {
		fmt.Fprintf(&b, rule, i-1, i)
	}
	return b.String()
}

func TestTheWorkOnAChainIsLinear(t *testing.T) {
	const n = 2000
	last := theory.Attribute("Al", fmt.Sprint("a", n))
	for _, context := range []string{
		chain(n, " Always, a%d things are a%d."),
		chain(n, " Always, side, a%d things are a%d."),
		chain(n, " Always, a%d things are a%d.") + " Always, " + last.Object + " things are a1.",
	} {
		s := solve(t, context)
		if steps := DefaultMaxSteps - s.stepsLeft; steps > 30*n || len(s.Steps(last)) < n {
			t.Errorf("%d steps of work, and %d of proof", steps, len(s.Steps(last)))
		}
		if tree := s.Proof(theory.Literal{Fact: last}); !strings.Contains(tree, "too deep to show\n") {
			t.Errorf("a proof of %d bytes", len(tree))
		}
		for _, limits := range []Limits{{MaxMemory: 100_000}, {MaxSteps: 1000}} {
			if _, err := Solve(t.Context(), s.Theory, limits); err == nil {
				t.Errorf("it was solved within %+v", limits)
			}
		}
	}
}

func TestProofsStopAtAnyStep(t *testing.T) {
	th := solve(t, "Al is big. If Al is not hot then Al is red. Red things are kind. Often, kind things are red."+paperRules).Theory
	s, err := Ground(t.Context(), th, Limits{})
	if err != nil {
		t.Fatal(err)
	}
	needed := DefaultMaxSteps - s.stepsLeft
	for steps := range needed + 1 {
		s.readGround()
		if s.stepsLeft = steps; (s.analyse() == nil) != (steps == needed) {
			t.Fatalf("it needs %d steps, and has %d left of %d", needed, s.stepsLeft, steps)
		}
	}
}

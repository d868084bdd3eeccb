package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/prompt"
)

const (
	theory  = "Dave is big. Usually, if someone is big then they are green. Normally, if someone is green then they are round."
	program = "0.9::green.\n0.8::round :- green.\nquery(round).\n"
)

func fenced(text string) string { return "```prolog\n" + text + "```" }

func mustGrade(t *testing.T, g Grader, completion string, truth Truth) Result {
	t.Helper()
	r, err := g.Grade(t.Context(), completion, truth)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestOneCommittedAnswerEarnsTheReward(t *testing.T) {
	for _, completion := range []string{
		"<answer>0.72</answer>", "<answer>0.73</answer>", "<answer> 71% </answer>", "0.72", `So it is \boxed{0.72}.`,
		"<think>Perhaps <answer>0.1</answer>, or query(a). No.</think><answer>0.72</answer>",
		program, fenced(program), "Here it is:\n" + fenced(program) + "\nRun it.", "<answer>" + program + "</answer>",
		"<answer>" + fenced(program) + "</answer>", fenced(program) + fenced(program), fenced(program) + "\n<answer>0.72</answer>",
		fenced("round :- ???. query(round).") + "\n<answer>0.72</answer>", strings.ReplaceAll(fenced(program), "\n", "\r\n"),
	} {
		if r := mustGrade(t, New(), completion, Truth{Probability: 0.72}); r.Reward != 1 {
			t.Errorf("%q: %+v", completion, r)
		}
	}
}

func TestNothingElseEarnsAnyRewardForAnyTruth(t *testing.T) {
	copied, err := prompt.Default().Text(prompt.Question{Context: "Dave is big. With the probability of 72%, big people are round.", Text: "Dave is round."})
	if err != nil {
		t.Fatal(err)
	}
	lenient := New()
	lenient.Partial = true
	for _, completion := range []string{
		"", copied, theory, "<answer></answer>", "<answer>NaN</answer>", "<answer>72</answer>", "<answer>-0.72</answer>",
		"<answer>0.28 or 0.72</answer>", "<answer>0.6-0.8</answer>", "<answer>between 0.7 and 0.75</answer>",
		"<answer>0.28</answer><answer>0.72</answer>", "<answer>0.72</answer> or maybe 0.28", "0.28\n0.5\n0.72",
		"<think>so <answer>0.72</answer>", "<think>" + fenced(program),
		program + "query(green).", "0.72::p(1). 0.28::p(2). query(p(_)).", "query(unknown).",
		fenced(program) + fenced("0.28::a. query(a).\n"), fenced(program) + "<answer>0.28</answer>",
		fenced("0.28::a. query(a).\n") + "<answer>0.72</answer>", program + "<answer>0.28</answer>", fenced(program) + "<answer>0.2 or 0.72</answer>",
	} {
		if r := mustGrade(t, lenient, completion, Truth{Probability: 0.72}); r.Answer != nil || r.Reward != 0 || r.Reason == "" {
			t.Errorf("%q: %+v", completion, r)
		}
	}
}

func TestOptions(t *testing.T) {
	q := dataset.Question{Context: "The gate opens only if the bell rings.", Text: "What follows?", Options: []string{"It rains.", "The bell rings."}}
	copied, err := prompt.Default().Text(prompt.FromChoice(q))
	if err != nil {
		t.Fatal(err)
	}
	for completion, want := range map[string]any{
		"<answer>B</answer>": "B", "<answer>The bell rings.</answer>": "B", "The answer is A.": "A",
		"<answer>A or B</answer>": nil, "<answer>A</answer><answer>B</answer>": nil, "<answer>C</answer>": nil,
		copied: nil, "What follows?\nA. It rains.\nB. The bell rings.": nil,
	} {
		if r := mustGrade(t, New(), completion, Truth{Options: q.Options, Choice: "B"}); r.Answer != want || (r.Reward == 1) != (want == "B") {
			t.Errorf("%q: %+v, want %v", completion, r, want)
		}
	}
}

func TestPartialCredit(t *testing.T) {
	g := New()
	for answer, want := range map[string]float64{"0.72": 1, "0.74": 0.96, "0.585": 0.5, "0.4": 0} {
		g.Partial = false
		whole := mustGrade(t, g, answer, Truth{Probability: 0.72}).Reward
		g.Partial = true
		if part := mustGrade(t, g, answer, Truth{Probability: 0.72}).Reward; part != want || whole != float64(int(want)) {
			t.Errorf("%s earns %v, and %v with partial credit", answer, whole, part)
		}
	}
}

func TestAProgramReadsNoFile(t *testing.T) {
	dir := filepath.ToSlash(t.TempDir())
	if err := errors.Join(os.WriteFile(dir+"/key.pl", []byte("0.72::a."), 0o600), os.WriteFile(dir+"/key.csv", []byte("p\n0.72\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, load := range []string{
		":- consult('%s/key.pl').", ":- use_module('%s/key.pl').", ":- ['%s/key'].",
		":- use_module(library(db)). :- csv_load('%s/key.csv', key). P::a :- key(P).",
	} {
		if r := mustGrade(t, New(), fmt.Sprintf(load, dir)+"\nquery(a).", Truth{Probability: 0.72}); r.Answer != nil || !strings.Contains(r.Reason, "program fails") {
			t.Errorf("%s: %+v", load, r)
		}
	}
}

func TestAProgramRunsWithinLimits(t *testing.T) {
	const endless = "a :- between(1, 1000000000000, X), X < 0. query(a)."
	g := New()
	g.MaxSteps, g.MaxMemory = 100_000, 8<<20
	for _, text := range []string{
		endless, "p(X) :- p(s(X)). query(p(0)).", "a :- length(L, 1000000000). query(a).",
		"p(A) :- atom_concat(A, A, B), p(B). query(p(x)).", "a :- X is 9 ** (9 ** 9), X > 0. query(a).",
	} {
		if r := mustGrade(t, g, text, Truth{Probability: 1}); r.Answer != nil {
			t.Errorf("%s: %+v", text, r)
		}
	}
	g.MaxSteps, g.MaxMemory, g.Timeout = 1<<60, DefaultMaxMemory, time.Millisecond
	if r := mustGrade(t, g, endless, Truth{}); !strings.Contains(r.Reason, "ran for over 1ms") {
		t.Errorf("%+v", r)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.Grade(ctx, endless, Truth{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled grading gives %v", err)
	}
}

func TestTheKeyTakesNoLabelThatIsKnownToBeWrong(t *testing.T) {
	wrong := dataset.Row{Context: theory, Question: "Dave is round.", Proba: 0.3}
	unreadable := dataset.Row{Context: "Some say so; others do not!", Question: "Dave is round.", Proba: 0.3}
	unlabelled := dataset.Row{Context: theory, Question: "Dave is round.", Missing: dataset.Proba | dataset.Label}
	ownWords := dataset.Row{Context: "Ada is tired. Usually, tired people are slow.", Question: "Ada is slow.", Proba: 0.75}
	stacked := dataset.Row{Context: "Dave is big. always , often , If someone is big then they are red.", Question: "Dave is red.", Proba: 0.3}
	const refused = -1
	for _, c := range []struct {
		row  dataset.Row
		from LabelsFrom
		want float64
	}{
		{wrong, "", 0.72}, {wrong, FromFile, 0.3}, {unlabelled, FromFile, 0.72}, {unreadable, "", 0.3}, {unreadable, FromExact, refused},
		{ownWords, "", refused}, {ownWords, FromExact, 0.9}, {stacked, "", refused}, {stacked, FromFile, 0.3},
	} {
		truth, err := (&Key{LabelsFrom: c.from}).Row(t.Context(), c.row)
		if (err != nil) != (c.want == refused) || err == nil && truth.Probability != c.want {
			t.Errorf("%+v: %v, %v", c, truth, err)
		}
	}
}

func TestTheSummaryHasTheBestConstant(t *testing.T) {
	s := Summary{Grader: New()}
	for _, p := range []float64{0, 0.5, 0.52, 1} {
		s.Add(mustGrade(t, s.Grader, "1", Truth{Probability: p}))
	}
	if want := "mean reward 0.250, of 4 completions; always answering 0.51 earns 0.500\n"; !strings.HasPrefix(s.String(), want) {
		t.Errorf("got %s", &s)
	}
}

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/logictool/logictool/problog"
)

func init() {
	register("lfi", "logictool problog lfi against ProbLog's, for the same iterations from the same start", benchLearning)
}

// A learningTask is a program whose probabilities are learned back from its own worlds.
type learningTask struct {
	name     string
	examples int
	hidden   float64 // the share of the queries that an example leaves out
	program  string
}

const learningIterations = "10"

var learningTasks = []learningTask{
	{"alarm", 1000, 0.2, `
		0.2::burglary. 0.3::earthquake.
		0.9::alarm :- burglary. 0.6::alarm :- earthquake.
		0.8::calls(P) :- person(P), alarm. 0.1::calls(P) :- person(P), \+alarm.
		person(ann). person(bo). person(cy).
		query(burglary). query(earthquake). query(alarm). query(calls(P)) :- person(P).`},
	{"smokers", 60, 0.2, `
		0.3::smokes(P) :- person(P). 0.4::sways(Q, P) :- friend(P, Q).
		smokes(P) :- sways(Q, P), smokes(Q).
		0.1::asthma(P) :- person(P). 0.5::asthma(P) :- smokes(P).
		person(P) :- between(0, 4, P).
		friend(P, Q) :- person(P), (Q is (P + 1) mod 5 ; Q is (P + 4) mod 5).
		query(smokes(P)) :- person(P). query(asthma(P)) :- person(P).`},
	{"hidden Markov model", 60, 0.1, `
		0.6::wet(0). 0.7::wet(T) :- T > 0, S is T - 1, wet(S). 0.2::wet(T) :- T > 0, S is T - 1, \+wet(S).
		0.9::umbrella(T) :- wet(T). 0.3::umbrella(T) :- \+wet(T).
		query(umbrella(T)) :- between(0, 7, T).`},
}

func benchLearning(ctx context.Context, _ []string) error {
	dir, binary, remove, err := build(ctx)
	if err != nil {
		return err
	}
	defer remove()
	header("task", "examples", "logictool", "ProbLog", "speed-up", "greatest difference in a probability")
	var ratios []float64
	for _, task := range learningTasks {
		model, examples := filepath.Join(dir, "model.pl"), filepath.Join(dir, "examples.ev")
		if err := task.write(ctx, model, examples); err != nil {
			return err
		}
		args := []string{"lfi", model, examples, "-n", learningIterations}
		ours, ourProbabilities, err := timeLearning(ctx, 5, binary, append([]string{"problog"}, args...))
		if err != nil {
			return err
		}
		theirs, theirProbabilities, err := timeLearning(ctx, 1, "problog", args)
		if err != nil {
			return err
		}
		if len(theirProbabilities) != len(ourProbabilities) {
			return fmt.Errorf("%s: ProbLog learns %v, and logictool %v", task.name, theirProbabilities, ourProbabilities)
		}
		difference := 0.0
		for i, p := range theirProbabilities {
			difference = max(difference, math.Abs(p-ourProbabilities[i]))
		}
		ratios = append(ratios, float64(theirs)/float64(ours))
		row(task.name, task.examples, ours, theirs, ratios[len(ratios)-1], difference)
	}
	row("geometric mean", "", "", "", geometricMean(ratios), "")
	return nil
}

// write saves the program with each probability moved towards a half and made tunable, and examples of the true one.
func (task learningTask) write(ctx context.Context, model, examples string) error {
	p, random := problog.New(), rand.New(rand.NewPCG(1, 1))
	if err := p.Consult(ctx, task.name, task.program); err != nil {
		return err
	}
	var text strings.Builder
	for range task.examples {
		w, err := p.Sample(ctx, random, 1)
		if err != nil {
			return err
		}
		for _, f := range w.Queries {
			if random.Float64() >= task.hidden {
				fmt.Fprintf(&text, "evidence(%s, %v).\n", p.Format(f.Term), f.Holds)
			}
		}
		text.WriteString("---\n")
	}
	tunable := regexp.MustCompile(`0\.(\d)::`).ReplaceAllString(task.program, "t(0.4$1)::")
	if err := os.WriteFile(model, []byte(tunable), 0o600); err != nil {
		return err
	}
	return os.WriteFile(examples, []byte(text.String()), 0o600)
}

func timeLearning(ctx context.Context, runs int, program string, args []string) (best time.Duration, probabilities []float64, err error) {
	var out string
	best, err = fastest(runs, func() (err error) {
		out, err = output(ctx, "", program, args...)
		return err
	})
	if err != nil {
		return 0, nil, err
	}
	err = json.Unmarshal([]byte(regexp.MustCompile(`\[[\d., e-]+\]`).FindString(out)), &probabilities)
	return best, probabilities, err
}

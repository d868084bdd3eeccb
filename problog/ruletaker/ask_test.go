package ruletaker

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
)

// A trial is a question about a theory, with its probability or a part of its refusal.
type trial struct {
	Context, Question string
	Proba             float64
	Refuse            bool
	refusal           string
}

// trials reads testdata/theories.jsonl, and testdata/theories.txt, whose first lines give its form.
func trials(t *testing.T) (all []trial) {
	t.Helper()
	lines, err1 := os.ReadFile("testdata/theories.jsonl")
	text, err2 := os.ReadFile("testdata/theories.txt")
	err := errors.Join(err1, err2)
	for line := range bytes.Lines(lines) {
		var c trial
		err = errors.Join(err, json.Unmarshal(line, &c))
		all = append(all, c)
	}
	context := ""
	for line := range strings.Lines(string(text)) {
		question, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		switch {
		case question == "" || line[0] == '#':
		case line[0] != ' ':
			context = strings.ReplaceAll(question, `\n`, "\n")
		default:
			p, notNumber := strconv.ParseFloat(want, 64)
			all = append(all, trial{context, question, p, notNumber != nil, strings.TrimSpace(strings.TrimPrefix(want, "refused"))})
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestTheoriesInOrdinaryEnglish(t *testing.T) {
	var labeller Labeller
	for _, c := range trials(t) {
		r, err := labeller.Ask(t.Context(), c.Context, c.Question)
		if c.Refuse && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s | %s\ngot %v, %v; want a refusal with %q", c.Context, c.Question, r.Probability, err, c.refusal)
		} else if !c.Refuse && (err != nil || math.Abs(r.Probability-c.Proba) > 1e-6) {
			t.Errorf("%s | %s\ngot %v, %v; want %v", c.Context, c.Question, r.Probability, err, c.Proba)
		}
	}
}

func ExampleLabeller_Ask() {
	const theory = `There is a 30% chance that it rains. The sprinkler is on half of the time.
		The lawn is usually wet when it rains or the sprinkler is on.`
	result, err := new(Labeller).Ask(context.Background(), theory, "How likely is it that it rains, given that the lawn is wet?")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f\n", result.Probability)
	// Output: 0.462
}

package score

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/neural/internal/run"
)

func TestClassesAnswerOptionsThatAreVerdicts(t *testing.T) {
	three := &run.Classes{Count: 3, Entailment: 1, Contradiction: 0}
	logits := []float32{float32(math.Log(2)), float32(math.Log(5)), float32(math.Log(3))}
	for options, want := range map[string][]float64{
		"Unknown|True|False.":       {0.3, 0.5, 0.2},
		"no|yes":                    {0.5, 0.5},
		"entailment|not-entailment": {0.5, 0.5},
		"True|It rains":             nil,
		"False|Unknown":             nil,
	} {
		var got []float64
		if verdicts := verdictsOf(strings.Split(options, "|")); verdicts != nil {
			got = verdictScores(three, logits, verdicts)
		}
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) {
			t.Errorf("%s: got %v, want %v", options, got, want)
		}
	}
	if got := hypothesisOf("Is this true, false, or unknown? Anne is red."); got != "Anne is red." {
		t.Errorf("the hypothesis is %q", got)
	}
}

func TestAMistypedRunIsNotSentToTheHub(t *testing.T) {
	for name, want := range map[string]bool{
		"cross-encoder/nli-MiniLM2-L6-H768": true, "owner/model@refs/pr/1": true,
		"testdata/run-v2": false, "testdata/run-v1-path": false, "run": false, "./run": false, "/run": false, "a/b/c": false,
	} {
		if isPublished(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

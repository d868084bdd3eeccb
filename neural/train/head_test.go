package train

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/logictool/logictool/neural/internal/run"
	"github.com/logictool/logictool/neural/score"
)

var rainQuery = score.Query{Context: "If it rains, we stay. It rains.", Options: []string{"We stay.", "The bell rings."}}

// lead returns the log-odds of the first option of rainQuery.
func lead(t *testing.T, folder string) float64 {
	scorer := must(score.Open(t.Context(), folder, score.Options{}))
	p := must(scorer.Score(t.Context(), []score.Query{rainQuery}))[0].Scores
	return math.Log(p[0] / p[1])
}

// untrained returns a run with the plain head whose one step is too small to change its first weights.
func untrained(t *testing.T, encoder string, keepHead bool) string {
	job := newJob(t, choiceFile, Start{Encoder: encoder})
	s := &job.Settings
	s.Head, s.KeepHead, s.Steps, s.Rate, s.Precision = "plain", keepHead, 1, 1e-12, "float32"
	must(Run(t.Context(), job))
	return job.Folder
}

func TestARunKeepsAPublishedHeadForMultipleChoice(t *testing.T) {
	t.Parallel()
	job := newJob(t, choiceFile, Start{Encoder: Tiny})
	job.Settings.Head, job.Settings.Steps = "plain", 5
	must(Run(t.Context(), job))
	published := job.Folder
	check(t, os.Remove(filepath.Join(published, run.InfoFile)))

	want := lead(t, published)
	for _, keepHead := range []bool{true, false} {
		if got := lead(t, untrained(t, published, keepHead)); (math.Abs(got/want-1) < 1e-3) != keepHead {
			t.Errorf("with KeepHead %v the run gives %v, and the published model %v", keepHead, got, want)
		}
	}
}

func TestPeerAHeadForEntailmentStartsTheNewOne(t *testing.T) {
	t.Parallel()
	dir := peerModels(t)
	folders := must(filepath.Glob(filepath.Join(dir, "*-entailment")))

	var logits [][][3]float64 // by model, option and class; the second class is entailment
	check(t, json.Unmarshal(scoresPy(t, append([]string{"score", string(must(json.Marshal(rainQuery)))}, folders...)...), &logits))
	margin := func(z [3]float64) float64 { return z[1] - (z[0]+z[2])/2 }
	for i, folder := range folders {
		got, want := lead(t, untrained(t, folder, true)), (margin(logits[i][0])-margin(logits[i][1]))/4
		if !(math.Abs(got/want-1) < 1e-2) {
			t.Errorf("%s: the run starts at %v, not %v", filepath.Base(folder), got, want)
		}
	}
}

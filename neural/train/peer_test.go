package train

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logictool/logictool/internal/testenv"
	"github.com/logictool/logictool/neural/score"
)

// TestPeerTakesTheSameSteps also shows that transformers loads the model and the tokenizer of a run.
func TestPeerTakesTheSameSteps(t *testing.T) {
	testenv.Pretrained(t)
	const steps, rate = 10, 1e-5
	var records []json.RawMessage
	check(t, json.Unmarshal(must(os.ReadFile(choiceFile)), &records))
	two := filepath.Join(t.TempDir(), "two.json")
	check(t, os.WriteFile(two, must(json.Marshal(records[:2])), 0o666))

	for _, name := range []string{"sentence-transformers/all-MiniLM-L6-v2", "FacebookAI/roberta-base"} {
		t.Run(name, func(t *testing.T) {
			start := newJob(t, two, Start{Encoder: name})
			start.Settings.Steps, start.Settings.Rate, start.Settings.Head = 1, 1e-12, "plain"
			must(Run(t.Context(), start))

			job := newJob(t, two, Start{Init: start.Folder})
			s := &job.Settings
			s.Steps, s.Rate, s.Dropout, s.Precision, s.Head = steps, rate, 0, "float32", "plain"
			must(Run(t.Context(), job))

			var stderr bytes.Buffer
			cmd := exec.Command(testenv.TorchPython(t), "testdata/peer.py", start.Folder, two, fmt.Sprint(steps), fmt.Sprint(rate))
			cmd.Stderr = &stderr
			out, err := cmd.Output()
			if err != nil {
				t.Fatalf("%v\n%s", err, &stderr)
			}
			var want []float64
			check(t, json.Unmarshal(out, &want))
			got, worst := metricsOf(t, job.Folder), 0.0
			for i := range steps {
				worst = max(worst, math.Abs(got[i].Loss/want[i]-1))
			}
			if t.Logf("the losses differ by %.1e at most, and fall from %.4f to %.4f", worst, want[0], want[steps-1]); !(worst < 1e-4) {
				t.Errorf("our steps were %+v, and the losses of PyTorch %v", got, want)
			}
			if want[0]-want[steps-1] < 0.005 {
				t.Error("the loss hardly moved, so the comparison shows nothing")
			}
		})
	}
}

func scoresPy(t *testing.T, args ...string) []byte {
	var stderr bytes.Buffer
	cmd := exec.Command(testenv.TorchPython(t), append([]string{"testdata/scores.py"}, args...)...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	return out
}

// peerModels returns a folder with small models of every family, made by the peer.
func peerModels(t *testing.T) string {
	testenv.TorchPython(t)
	dir, first := t.TempDir(), oneStep(t, t.TempDir())
	must(Run(t.Context(), first))
	scoresPy(t, "make", dir, filepath.Join(first.Folder, "tokenizer.json"))
	return dir
}

// TestPeerModelsGoBothWays scores the peer's models of every family, trains from them, and has the peer score the runs.
func TestPeerModelsGoBothWays(t *testing.T) {
	t.Parallel()
	dir := peerModels(t)
	folders := must(filepath.Glob(filepath.Join(dir, "*")))
	for _, published := range must(filepath.Glob(filepath.Join(dir, "*-entailment"))) {
		for _, data := range []string{choiceFile, storedData} {
			job := newJob(t, data, Start{Encoder: published, Layout: WholeContext})
			job.Folder = published + "-on-" + filepath.Base(data)
			job.Settings.Steps, job.Settings.Rate, job.Settings.Head = 2, 0.1, "plain"
			must(Run(t.Context(), job))
			folders = append(folders, job.Folder)
		}
	}

	q := rainQuery
	var logits [][][]float64 // by model, option and class
	check(t, json.Unmarshal(scoresPy(t, append([]string{"score", string(must(json.Marshal(q)))}, folders...)...), &logits))
	for i, folder := range folders {
		odds := func(option int) float64 {
			z := logits[i][option]
			if len(z) == 1 {
				return math.Exp(z[0])
			}
			return math.Exp(z[1]) / (math.Exp(z[0]) + math.Exp(z[2]))
		}
		scorer := must(score.Open(t.Context(), folder, score.Options{}))
		var got, want float64
		if strings.HasSuffix(folder, ".jsonl") {
			got, want = must(scorer.Score(t.Context(), []score.Query{{Context: q.Context, Question: q.Options[0]}}))[0].Probability, odds(0)/(1+odds(0))
		} else {
			got, want = must(scorer.Score(t.Context(), []score.Query{q}))[0].Scores[0], odds(0)/(odds(0)+odds(1))
		}
		if !(math.Abs(got-want) < 1e-5) || want == 0.5 {
			t.Errorf("%s: we give %v, and transformers %v", filepath.Base(folder), got, want)
		}
	}
}

//go:build gpu

// These tests need a card, or the stand-in that .ci/gpu puts in its place.

package train

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logictool/logictool/neural/score"
)

// briefJobs returns a job of four steps for each model. Both devices take the same passes, and so drop the same places.
func briefJobs(t *testing.T) map[string]func(device, folder string) Job {
	rules, choice := ruleFile(t, 2, 1), filepath.Join(t.TempDir(), "two.json")
	check(t, os.WriteFile(choice, []byte(`[
		{"id_string": "a", "context": "If it rains, we stay.", "question": "So?", "answers": ["We stay.", "It rains."], "label": 0},
		{"id_string": "b", "context": "We walk unless it snows.", "question": "So?", "answers": ["No.", "We walk."], "label": 1}]`), 0o666))
	brief := func(data string, start Start, change func(*Settings)) func(device, folder string) Job {
		return func(device, folder string) Job {
			job := newJob(t, data, start)
			job.Device, job.Folder, job.Resume = device, folder, true
			job.Settings.Steps, job.Settings.Batch, job.Settings.Rate = 4, 1, 1e-4
			change(&job.Settings)
			return job
		}
	}
	return map[string]func(device, folder string) Job{
		"looped": brief(rules, Start{}, func(s *Settings) { s.Loops, s.PCT, s.PCTStart, s.Alpha, s.Batch, s.PassTokens = 2, true, 0, 5, 2, 1 }),
		"BERT":   brief(choice, Start{Encoder: Tiny}, func(s *Settings) { s.Head, s.Freeze = "plain", 1 }),
		"path":   brief(choice, Start{Encoder: Tiny}, func(s *Settings) { s.Head, s.PathLayers, s.PathHeads = "path", 1, 2 }),
	}
}

func runUntil(t *testing.T, job Job, stop int) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job.Progress = func(p Progress) {
		if p.Step == stop {
			cancel()
		}
	}
	if _, err := Run(ctx, job); !errors.Is(err, context.Canceled) {
		t.Fatalf("at step %d: got %v", stop, err)
	}
}

// near reports whether a card's number is the CPU's, as far as its rounding lets it be.
func near(got, want float64) bool { return math.Abs(got-want) <= 2e-4*math.Abs(want) }

func TestOnCardARunMovesBetweenDevices(t *testing.T) {
	for name, job := range briefJobs(t) {
		t.Run(name, func(t *testing.T) {
			stayed, moved := t.TempDir(), t.TempDir()
			must(Run(t.Context(), job("cpu", stayed)))
			runUntil(t, job("cpu", moved), 1)
			runUntil(t, job("cuda", moved), 3)
			must(Run(t.Context(), job("cpu", moved)))

			want := metricsOf(t, stayed)
			for i, got := range metricsOf(t, moved) {
				if w := want[i]; !near(got.Loss, w.Loss) || !near(got.Norm, w.Norm) {
					t.Errorf("got %+v, want %+v", got, w)
				} else if w.PCT != nil && !(w.PCT.Lambda > 0 && near(got.PCT.Lambda, w.PCT.Lambda) && near(got.PCT.Violation, w.PCT.Violation)) {
					t.Errorf("step %d: got %+v, want %+v", got.Step, got.PCT, w.PCT)
				}
			}

			var query score.Query
			for rec, err := range job("", "").Data.Records() {
				if check(t, err); len(rec.Rows) > 0 {
					query = score.RowQuery(rec.Rows[0])
				} else {
					query = score.ChoiceQuery(rec.Questions[0])
				}
			}
			chosen := ""
			answer := func(folder, device string) float64 {
				s := must(score.Open(t.Context(), folder, score.Options{Device: device, Chosen: func(name string) { chosen += name }}))
				r := must(s.Score(t.Context(), []score.Query{query}))[0]
				return append(r.Scores, r.Probability)[0]
			}
			if got, want := answer(moved, "auto"), answer(stayed, "cpu"); !near(got, want) || want == 0 || !strings.HasPrefix(chosen, "cuda (") {
				t.Errorf("%q answers %v, and the CPU %v", chosen, got, want)
			}
		})
	}
}

func TestOnCardResumeIsExact(t *testing.T) {
	job, whole, broken := briefJobs(t)["path"], t.TempDir(), t.TempDir()
	rounded := func(folder string) Job {
		j := job("cuda", folder)
		j.Settings.Steps, j.Settings.Precision = 2, "bfloat16"
		return j
	}
	must(Run(t.Context(), rounded(whole)))
	runUntil(t, rounded(broken), 1)
	must(Run(t.Context(), rounded(broken)))
	requireSameRun(t, broken, whole)
}

func TestOnCardPassesShrinkToFit(t *testing.T) {
	planned := func(memory int64) (bytes int64, err error) {
		job := briefJobs(t)["BERT"]("cuda", t.TempDir())
		job.Memory, job.Settings.Batch, job.Settings.Steps = memory, 2, 1
		job.Started = func(p Plan) { bytes = p.Memory }
		_, err = Run(t.Context(), job)
		return bytes, err
	}
	whole := must(planned(0))
	if less := must(planned(whole - 1)); less >= whole {
		t.Errorf("with less than %d bytes, the plan takes %d", whole, less)
	}
	if _, err := planned(1000); err == nil || !strings.Contains(err.Error(), "free on the card; freeze more layers") {
		t.Errorf("with no room, got the error %v", err)
	}
}

package train

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// eventfulJob has all that a checkpoint must carry: several epochs, validation, and PCT or dropout.
func eventfulJob(t *testing.T, data, folder string) Job {
	job := newJob(t, data, Start{})
	if data == choiceFile {
		job = newJob(t, data, Start{Encoder: Tiny})
	} else {
		job.Settings.PCT, job.Settings.Loops = true, 2
	}
	job.Settings.Steps, job.Settings.Batch, job.Settings.Holdout = 12, 2, 0.3
	job.Folder, job.Resume, job.SaveEvery = folder, true, 25*time.Millisecond
	return job
}

func requireSameRun(t *testing.T, got, want string) {
	t.Helper()
	if !bytes.Equal(weightsOf(got), weightsOf(want)) {
		t.Error("the weights differ from those of an unbroken run")
	}
	if diff := cmp.Diff(metricsOf(t, want), metricsOf(t, got), cmpopts.IgnoreFields(line{}, "Seconds", "Speed")); diff != "" {
		t.Error(diff)
	}
	if a, b := must(os.ReadDir(got)), must(os.ReadDir(want)); len(a) != len(b) {
		t.Errorf("the folder holds %v, and that of an unbroken run %v", a, b)
	}
}

func TestResumeAfterInterrupts(t *testing.T) {
	t.Parallel()
	for _, data := range []string{ruleFile(t, 10, 1), choiceFile} {
		whole, broken := t.TempDir(), t.TempDir()
		must(Run(t.Context(), eventfulJob(t, data, whole)))
		for _, stop := range []int{1, 5, 6, 12} {
			ctx, cancel := context.WithCancel(t.Context())
			job := eventfulJob(t, data, broken)
			job.Progress = func(p Progress) {
				if p.Step == stop {
					cancel()
				}
			}
			if _, err := Run(ctx, job); !errors.Is(err, context.Canceled) {
				t.Fatalf("at step %d: got %v", stop, err)
			}
			cancel()
		}
		must(Run(t.Context(), eventfulJob(t, data, broken)))
		requireSameRun(t, broken, whole)
	}
}

// TestResumeAfterKills runs itself as a child process, and kills that at random moments until it finishes.
func TestResumeAfterKills(t *testing.T) {
	t.Parallel()
	if data, folder, ok := strings.Cut(os.Getenv("LOGICTOOL_TEST_CHILD"), "\n"); ok {
		job := eventfulJob(t, data, folder)
		job.Progress = func(Progress) { must(os.Stdout.WriteString(".")) }
		must(Run(t.Context(), job))
		return
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, data := range []string{ruleFile(t, 10, 1), choiceFile} {
		whole, broken, kills := t.TempDir(), filepath.Join(t.TempDir(), "run"), 0
		must(Run(t.Context(), eventfulJob(t, data, whole)))
		for ; ; kills++ {
			child := exec.Command(os.Args[0], "-test.run=^TestResumeAfterKills$")
			child.Env, child.Stderr = append(os.Environ(), "LOGICTOOL_TEST_CHILD="+data+"\n"+broken), os.Stderr
			steps := must(child.StdoutPipe())
			check(t, child.Start())
			for range 1 + 2*kills { // more steps each time, so that the run ends at any speed
				_, _ = steps.Read(make([]byte, 1))
			}
			time.Sleep(time.Duration(random.IntN(8000)) * time.Microsecond)
			_ = child.Process.Kill() // it may have finished
			if child.Wait() == nil {
				break
			}
			if kills > 60 {
				t.Fatal("the run does not finish")
			}
		}
		if kills == 0 {
			t.Error("the run finished before the first kill")
		}
		requireSameRun(t, broken, whole)
	}
}

func TestResumeRefusesAnotherRun(t *testing.T) {
	t.Parallel()
	data, folder := ruleFile(t, 10, 1), t.TempDir()
	job := eventfulJob(t, data, folder)
	job.Progress = func(p Progress) {
		if p.Step == 1 {
			_, err := Run(t.Context(), eventfulJob(t, data, folder))
			requireError(t, err, "another process is training")
		}
	}
	must(Run(t.Context(), job))

	job = eventfulJob(t, data, folder)
	job.Settings.WeightDecay = 0.5
	_, err := Run(t.Context(), job)
	requireError(t, err, "WeightDecay is 0, not 0.5")
	_, err = Run(t.Context(), eventfulJob(t, ruleFile(t, 10, 2), folder))
	requireError(t, err, "other data")
}

func requireError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

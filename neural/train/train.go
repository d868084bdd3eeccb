// Package train trains an encoder on rule data or on multiple-choice questions,
// and keeps it in a run folder that package score opens.
//
// With the same data, settings, kernels and number of threads, a run gives the
// same weights, however often it is stopped and resumed.
package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/run"
)

// A Job is one call of [Run].
type Job struct {
	Folder   string
	Data     *dataset.Reader
	Valid    *dataset.Reader // or nil
	Settings Settings

	// Rules add to those of the extractor, for multiple choice. The run stores them, and uses them whenever
	// it is scored. If there are none, a run keeps those of the run that it resumes or starts from.
	Rules []RuleFile

	Resume bool // go on with the run in Folder, if there is one
	Force  bool // replace it

	SkipBad bool // leave out theories that are too long for the model, and go on

	Device    string        // "auto", "cpu" or "cuda"; "" is "auto"
	Memory    int64         // the bytes that the run may take; 0 for what the system has free
	SaveEvery time.Duration // between checkpoints; 0 for five minutes

	// Each of these may be nil.
	Started  func(Plan)
	Progress func(Progress) // after every step
	Download func(file string, done, total int64)
	Warn     func(warning error)

	peeked         []peeked // from Data, before Run
	variantsFollow bool     // as in record
}

// A RuleFile is Prolog text, as [extract.WithRules] takes it.
type RuleFile struct{ Name, Text string }

func (job *Job) warnf(format string, args ...any) {
	if job.Warn != nil {
		job.Warn(option.Errorf(format, args...))
	}
}

func (job *Job) warn(message string) { job.warnf("%s", message) }

// A Plan is what a run is about to do.
type Plan struct {
	Device, Precision string
	Weights, Trained  int    // all, and those not frozen
	Examples, Valid   int    // questions; for looped and the sentence reader, theories
	Steps, Done       int    // in all, and before this call
	Memory            int64  // bytes, estimated
	Layout            string // as in Settings
	Links             *Links // of the path head; otherwise nil
}

// Progress is how far a run has come.
type Progress struct {
	Step, Steps     int
	Epoch           float64
	Loss            float64 // of the task, over recent steps
	TokensPerSecond float64
	Validation      *Validation // if this step ended with one
}

// A Result is how a run ended.
type Result struct {
	Steps int
	Best  *Validation // of the weights that the run keeps; nil without validation
	Early bool        // Settings.Patience ended it
}

// Run trains. It writes nothing until the data and the model have been read.
// If ctx ends, it saves a checkpoint and returns the error of ctx.
func Run(ctx context.Context, job Job) (Result, error) {
	begun, s := time.Now(), &job.Settings
	if err := job.check(); err != nil {
		return Result{}, err
	}
	f := &folder{path: job.Folder}
	defer f.unlock()
	earlier, err := f.inspect(&job)
	if err != nil {
		return Result{}, err
	}
	job.variantsFollow = earlier == nil || earlier.VariantsFollow
	c, err := readCorpus(ctx, &job)
	if err != nil {
		return Result{}, err
	}
	if s.Patience > 0 && len(c.valid) == 0 {
		return Result{}, option.Errorf("{Patience} needs data to validate on: give {Valid} or {Holdout}")
	}
	if earlier != nil {
		if err := earlier.checkResume(&job, c); err != nil {
			return Result{}, err
		}
		c.cutTheories, job.SkipBad = earlier.Truncated > 0, true // what it left out was accepted when it began
		if earlier.Result != nil {
			if err := run.Verify(ctx, f.path); err != nil {
				return Result{}, err
			}
			return Result(*earlier.Result), f.tidy()
		}
	}
	model, err := job.model(ctx, c, earlier)
	if err != nil {
		return Result{}, err
	}
	if err := job.checkLeaks(model, c, earlier != nil); err != nil {
		return Result{}, err
	}
	t, err := newTrainer(ctx, &job, f, model, c)
	if err != nil {
		return Result{}, err
	}
	if earlier != nil {
		err = t.resume(ctx, earlier)
	} else {
		err = t.begin(ctx, begun)
	}
	if err != nil {
		return Result{}, err
	}
	return t.train(ctx)
}

func (job *Job) check() error {
	switch kind := job.Data.Kind(); {
	case kind != dataset.Rules && kind != dataset.MultipleChoice:
		return notQuestions(job.Data)
	case job.Resume && job.Force:
		return option.Errorf("give {Resume} or {Force}, not both")
	case job.Valid != nil && job.Valid.Kind() != kind:
		return fmt.Errorf("the data holds %v, but that for validation %v", kind, job.Valid.Kind())
	case kind == dataset.Rules && len(job.Rules) > 0:
		return option.Errorf("{Rules} adds to the extractor, which is for multiple choice, and this is rule data")
	case job.Valid != nil && job.Settings.Holdout > 0:
		return option.Errorf("give {Valid} or {Holdout}, not both")
	case sameFolder(job.Folder, cmp.Or(job.Settings.Init, job.Settings.Encoder)) && !job.Resume && !job.Settings.builtIn():
		return fmt.Errorf("%s: the run would replace the weights that it starts from; give it a folder of its own", job.Folder)
	}
	return job.Settings.Validate(job.Data.Kind())
}

func sameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// notQuestions has the reader say where it stands and what it holds instead.
func notQuestions(in *dataset.Reader) error {
	for rec, err := range in.Records() {
		if err == nil {
			err = rec.Errorf("this is %v; training needs rule data or multiple-choice questions", in.Kind())
		}
		return err
	}
	return errors.New("there is nothing to train on")
}

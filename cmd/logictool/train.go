package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/train"
)

func trainCommand() *cli.Command {
	flags := []cli.Flag{
		outputFlag("keep the run in folder `RUN`"), forceFlag(),
		&cli.BoolFlag{Name: "resume", Usage: "go on with the run in RUN, with its own settings; start it if there is none"},
		&cli.StringFlag{Name: "valid", Usage: "validate on `FILE` (default: the dev split, if DATA is a folder)", TakesFile: true},
		&cli.StringFlag{Name: "preset", Usage: "the `NAME` of a set of settings: " + strings.Join(train.Presets(), ", ")},
		&cli.StringFlag{Name: "encoder", Usage: "looped, tiny, a model's `NAME` on Hugging Face, or its folder " +
			"(default: looped for rule data, FacebookAI/roberta-base for multiple choice and entailment)"},
		&cli.StringFlag{Name: "init", Usage: "start from the model and weights of another `RUN`", TakesFile: true},
		&cli.StringSliceFlag{Name: "rules", Usage: "add the connectives and rules in `FILE.pl` to the extractor; the run stores them", TakesFile: true},
		deviceFlag(),
		&cli.StringFlag{Name: "memory", Usage: "refuse a run that needs more than `SIZE` (default: what is free)"},
		&cli.DurationFlag{Name: "save-every", Usage: "the `TIME` between checkpoints", DefaultText: "5m"},
	}
	for _, s := range settingFlags(&train.Settings{}) {
		flags = append(flags, s.flag())
	}
	return &cli.Command{
		Name:      "train",
		Usage:     "train a model on rule data or multiple-choice questions",
		ArgsUsage: "DATA",
		Description: "DATA is a file, or a folder that gen-ruletaker-pro wrote. Ctrl-C saves a checkpoint.\n\nExamples:\n\n" +
			"   logictool train data -o run --pct --minutes 3\n" +
			"   logictool train train.json --holdout 0.1 -o run --encoder sentence-transformers/all-MiniLM-L6-v2",
		Flags:  append(flags, readerFlags()...),
		Action: runTrain,
	}
}

func runTrain(c *cli.Context) error {
	path, err := oneArg(c, "DATA")
	if err != nil {
		return err
	}
	job := train.Job{
		Folder: c.String("output"), Resume: c.Bool("resume"), Force: c.Bool("force"), SkipBad: c.Bool("skip-bad"),
		Device: c.String("device"), Memory: int64(byteCount(c.String("memory"))), SaveEvery: c.Duration("save-every"),
	}
	switch {
	case isStdout(job.Folder):
		return usagef("train needs -o RUN, a folder for the model")
	case job.Resume && job.Force:
		return usagef("give --resume or --force, not both")
	case c.IsSet("valid") && c.IsSet("holdout"):
		return usagef("give --valid or --holdout, not both")
	case c.IsSet("memory") && job.Memory < 1:
		return usagef("--memory %s: want a size such as 512MB or 8GB", c.String("memory"))
	}
	if job.Rules, err = ruleFiles(c); err != nil {
		return err
	}
	if job.Data, err = openSplit(c, path, "train"); err != nil {
		return err
	}
	defer job.Data.Close()
	view := &trainView{c: c, rules: job.Data.Kind() == dataset.Rules, bar: progress{consoleOf(c)}}
	job.Started, job.Progress, job.Download, job.Warn = view.started, view.progress, view.download, view.warn
	if job.Settings, err = trainSettings(c, &job); err != nil {
		return err
	}
	if job.Valid, err = openValid(c, path, job.Settings.Holdout); err != nil {
		return err
	} else if job.Valid != nil {
		defer job.Valid.Close()
	}

	result, err := train.Run(c.Context, job)
	view.bar.Close()
	switch {
	case errors.Is(err, context.Canceled) && view.begun:
		return fmt.Errorf("%s; go on with --resume", strings.TrimSuffix(err.Error(), ": "+context.Canceled.Error()))
	case err != nil:
		return err
	}
	return view.finished(job.Folder, result)
}

// trainSettings returns the flags over the stored settings of a resumed run, or over the defaults.
func trainSettings(c *cli.Context, job *train.Job) (train.Settings, error) {
	s, err := job.SettingsFor(train.Start{
		Preset: c.String("preset"), Encoder: c.String("encoder"), Init: c.String("init"),
		Layout: c.String("layout"), LabelsFrom: c.String("labels-from"),
	})
	if errors.Is(err, train.ErrNoPreset) {
		return s, usageError{err}
	} else if err != nil {
		return s, err
	}
	for _, f := range append(settingFlags(&s), setting{"preset", &s.Preset, ""}, setting{"encoder", &s.Encoder, ""}, setting{"init", &s.Init, ""}) {
		f.read(c)
	}
	for _, name := range []string{"epochs", "steps", "minutes"} {
		if c.IsSet(name) && c.Float64(name) == 0 {
			return s, usagef("--%s must be more than 0", name)
		}
	}
	if c.IsSet("keep-head") && s.Init != "" {
		return s, usagef("--keep-head is for a published --encoder; with --init, the run's own head goes on")
	}
	if err := s.Validate(job.Data.Kind()); err != nil {
		return s, usageError{err}
	}
	return s, nil
}

func ruleFiles(c *cli.Context) (files []train.RuleFile, _ error) {
	for _, path := range c.StringSlice("rules") {
		text, err := readText(c, path)
		if err != nil {
			return nil, err
		}
		files = append(files, train.RuleFile{Name: filepath.Base(path), Text: text})
	}
	return files, nil
}

// openValid returns the data to validate on, or nil.
func openValid(c *cli.Context, data string, holdout float64) (*dataset.Reader, error) {
	if c.IsSet("valid") {
		return openHeldOut(c, c.String("valid"), "dev")
	}
	if !isFolder(data) || holdout > 0 {
		return nil, nil
	}
	in, err := openSplit(c, data, "dev")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return in, err
}

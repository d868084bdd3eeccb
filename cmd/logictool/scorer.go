package main

import (
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/neural/prompt"
	"github.com/logictool/logictool/neural/score"
)

func deviceFlag() cli.Flag {
	return choiceFlag("device", "run the model on `DEVICE`", "auto", "cpu", "cuda")
}

// scorerFlags returns the flags of every command that puts a file to a scorer.
func scorerFlags(more ...cli.Flag) []cli.Flag {
	flags := []cli.Flag{
		&cli.StringSliceFlag{Name: "scorer", Usage: "ask `SCORER`: " + scorerKinds, TakesFile: true, KeepSpace: true},
		&cli.BoolFlag{Name: "omit-rules", Usage: "show the scorer only the facts of rule data, as a run trained that way always sees"},
		rulesFlag(),
	}
	return slices.Concat(flags, scorerOptionFlags(prompt.Think), more, readerFlags())
}

func rulesFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "rules", Usage: "add the connectives and rules in `FILE.pl`", TakesFile: true}
}

// ruleOptions reads --rules.
func ruleOptions(c *cli.Context) (options []extract.Option, _ error) {
	for _, path := range c.StringSlice("rules") {
		source, err := readText(c, path)
		if err != nil {
			return nil, err
		}
		if strings.TrimSpace(source) == "" {
			return nil, fmt.Errorf("%s:1: the file is empty", path)
		}
		options = append(options, extract.WithRules(path, source))
	}
	return options, nil
}

func warner(c *cli.Context) func(string) { return func(message string) { warnf(c, "%s", message) } }

// openScoring opens a command's file, which for a generated folder is its test
// split, and its scorers: one, unless several is set.
func openScoring(c *cli.Context, several bool) (*dataset.Reader, []score.Scorer, error) {
	names := c.StringSlice("scorer")
	switch {
	case len(names) == 0:
		return nil, nil, usagef("%s needs --scorer: %s", c.Command.Name, scorerKinds)
	case len(names) > 1 && !several:
		return nil, nil, usagef("%s takes one --scorer", c.Command.Name)
	}
	path, err := oneArg(c, "FILE")
	if err != nil {
		return nil, nil, err
	}
	in, err := openHeldOut(c, path, "test")
	if err != nil {
		return nil, nil, err
	}
	for _, flag := range []string{"omit-rules", "verdict"} {
		if c.Bool(flag) && in.Kind() == dataset.MultipleChoice {
			in.Close()
			return nil, nil, usagef("--%s is for rule data, and %s holds %v", flag, path, in.Kind())
		}
	}
	scorers, err := openScorers(c, names...)
	if err != nil {
		in.Close()
		return nil, nil, err
	}
	return in, scorers, nil
}

func scorerName(c *cli.Context, i int) string { return score.PublicName(c.StringSlice("scorer")[i]) }

// counting moves a bar on by the questions of each record.
func counting(bar progress, records iter.Seq2[*dataset.Record, error]) iter.Seq2[*dataset.Record, error] {
	return func(yield func(*dataset.Record, error) bool) {
		for rec, err := range records {
			if err == nil {
				bar.Add(len(rec.Rows) + len(rec.Questions))
			}
			if !yield(rec, err) {
				return
			}
		}
	}
}

// hasExtension reports whether the name of an output ends so, before any ".gz".
func hasExtension(path, extension string) bool {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")) == extension
}

func warnTruncated(c *cli.Context, n int) {
	if n > 0 {
		warnf(c, "%s too long for --max-tokens lost the end of the context", counted(n, "question"))
	}
}

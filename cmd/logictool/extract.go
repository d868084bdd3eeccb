package main

import (
	"context"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/internal/parallel"
)

func extractCommand() *cli.Command {
	return &cli.Command{
		Name:      "extract",
		Usage:     "turn English into logical atoms",
		ArgsUsage: "[FILE]",
		Description: `Each sentence becomes one atom: a function symbol of the category Cause, SA (if),
NA (only if) or Fact, with variables for its statements. FILE is plain text or any
data set that logictool reads; - is standard input.

Example:

   logictool extract --text "We walk unless it rains. It does not rain."
   logictool extract reclor/val.json --stats`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "text", Usage: "read `TEXT` as the one record, in place of a file"},
			&cli.BoolFlag{Name: "lines", Usage: "read plain text, a record a line"},
			&cli.StringSliceFlag{Name: "field", Usage: "read the field `NAME` of any table"},
			&cli.BoolFlag{Name: "json", Usage: "print a line of JSON a record"},
			&cli.BoolFlag{Name: "stats", Usage: "print counts of the categories and symbols in place of the atoms"},
			outputFlag("write to `FILE`"), forceFlag(),
		}, extractorFlags(1<<20), readerFlags()),
		Action: runExtract,
	}
}

// extractorFlags returns the flags of a command that extracts, from at most maxContext bytes a record by default.
func extractorFlags(maxContext int) []cli.Flag {
	return append([]cli.Flag{
		sizeFlag("max-context", "refuse a record with more than `SIZE` of text to analyse", maxContext),
		rulesFlag(),
		maxFileFlag(),
	}, solverFlags("a sentence", extract.DefaultMaxMemory, extract.DefaultMaxSteps)...)
}

// newExtractor reads extractorFlags.
func newExtractor(c *cli.Context) (*extract.Extractor, error) {
	rules, err := ruleOptions(c)
	if err != nil {
		return nil, err
	}
	x, err := extract.New(append(rules, extract.WithLimits(c.Int64("max-steps"), c.Int64("max-memory")<<20))...)
	return x, withLimitFlag(err)
}

// textOrFile opens --text, or else the one argument.
func textOrFile(c *cli.Context) (*dataset.Reader, error) {
	switch {
	case c.IsSet("text") && c.NArg() > 0:
		return nil, usagef("give FILE or --text, not both")
	case c.IsSet("text"):
		return textData(c, c.String("text"))
	}
	path, err := oneArg(c, "FILE or --text")
	if err != nil {
		return nil, err
	}
	return openData(c, path)
}

func runExtract(c *cli.Context) error {
	in, err := textOrFile(c)
	if err != nil {
		return err
	}
	defer in.Close()
	x, err := newExtractor(c)
	if err != nil {
		return err
	}
	out, err := createOutput(c, c.String("output"))
	if err != nil {
		return err
	}
	defer out.Abort()
	total := -1
	if isTerminal(c.App.Writer) && isStdout(c.String("output")) && !c.Bool("stats") {
		total = 0 // the atoms themselves show the progress
	}
	bar := newProgress(c, "extracting", total)
	defer bar.Close()

	render, counting := appendSampleText, c.Bool("stats")
	if c.Bool("json") {
		render = appendSampleJSON
	}
	type result struct {
		record  *dataset.Record
		samples []extract.Sample
		text    []byte
	}
	var stats extract.Stats
	warned := false
	err = parallel.Map(c.Context, in.Records(), func(rec *dataset.Record) (result, error) {
		samples, err := extractRecord(c.Context, x, rec, counting)
		if err != nil {
			return result{}, rec.Errorf("%w", withLimitFlag(err))
		}
		r := result{record: rec, samples: samples}
		for i := 0; i < len(samples) && !counting && err == nil; i++ {
			r.text, err = render(r.text, samples[i])
		}
		return r, err
	}, func(r result) error {
		for _, s := range r.samples {
			stats.Add(s.Atoms)
			if !warned && slices.ContainsFunc(s.Atoms, func(a extract.Atom) bool { return a.Unread }) {
				warned = true
				warnf(c, "%v", r.record.Errorf("this text is not English, or has a sentence too long to analyse; here and below, such sentences pass through as Facts"))
			}
		}
		bar.Add(1)
		_, err := out.Write(r.text)
		return err
	})
	if err != nil {
		return err
	}
	if bar.Close(); counting {
		if err := printStats(out, &stats, c.Bool("json")); err != nil {
			return err
		}
	}
	return out.Commit()
}

// extractRecord returns a sample for each question of rec, or one if it has none.
func extractRecord(ctx context.Context, x *extract.Extractor, rec *dataset.Record, contextOnly bool) ([]extract.Sample, error) {
	questions := rec.Questions
	if len(questions) == 0 {
		questions = []dataset.Question{{ID: rec.ID}}
	}
	samples := make([]extract.Sample, len(questions))
	for i, q := range questions {
		if contextOnly {
			q.Options = nil
		}
		var err error
		if samples[i], err = x.Sample(ctx, rec.Texts, q.Text, q.Options); err != nil {
			return nil, err
		}
		samples[i].ID = q.ID
	}
	return samples, nil
}

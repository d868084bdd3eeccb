package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/augment"
	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/parallel"
	"github.com/logictool/logictool/internal/shard"
	"github.com/logictool/logictool/neural/score"
)

func augmentCommand() *cli.Command {
	return &cli.Command{
		Name:      "augment",
		Usage:     "rewrite questions and instructions into logically equivalent ones",
		ArgsUsage: "FILE",
		Description: "Writes each record and then its variants, in the input's own format.\n\nExample:\n\n" +
			"   logictool augment train.json -o augmented.json --trace trace.jsonl\n" +
			"   logictool augment train.json -o augmented.json --logic paper --filter run\n" +
			"   logictool augment train.json --pairs -o pairs.jsonl\n" +
			"   logictool augment --text \"If Bill goes golfing, Paula visits the dentist.\"",
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "text", Usage: "rewrite `TEXT` and print one variant a line"},
			outputFlag("write to `FILE`, not to standard output"),
			choiceFlag("logic", "use the formulas only where valid, or as the paper prints them", "sound", "paper"),
			&cli.IntFlag{Name: "max-per-sample", Usage: "write at most `N` variants of a record", Value: augment.DefaultMax},
			&cli.BoolFlag{Name: "pairs", Usage: "write entailment records: each recognised sentence with its equivalents and near misses"},
			&cli.BoolFlag{Name: "only-new", Usage: "leave the originals out"},
			&cli.StringSliceFlag{Name: "field", Usage: "rewrite the field `NAME`, not the context or instruction"},
			&cli.BoolFlag{Name: "lines", Usage: "take each line of plain text as a record, not each paragraph"},
			&cli.StringFlag{Name: "trace", Usage: "write each variant's atoms and formulas to `FILE`, as JSON Lines", TakesFile: true},
			seedFlag(), shardFlag(), forceFlag(),
		}, extractorFlags(256<<10), filterFlags(), readerFlags()),
		Action: runAugment,
	}
}

func runAugment(c *cli.Context) error {
	if c.Bool("pairs") {
		return runPairs(c)
	}
	part, err := shardOf(c)
	if err != nil {
		return err
	}
	if err := checkTrace(c); err != nil {
		return err
	}
	filter, err := openFilter(c)
	if err != nil {
		return err
	}
	augmenter, err := newAugmenter(c, filter)
	if err != nil {
		return err
	}
	in, err := textOrFile(c)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := createAugmented(c, in)
	if err != nil {
		return err
	}
	defer out.abort()

	bar := newProgress(c, "augmenting", -1)
	defer bar.Close()
	err = parallel.Map(c.Context, shard.Select(part, in.Records()), func(record *dataset.Record) (augmented, error) {
		if filter != nil && (in.Kind() != dataset.Rules || record.IsEntailment()) {
			if err := filterable(record); err != nil {
				return augmented{}, err
			}
		}
		variants, err := augmenter.Record(c.Context, in.Kind(), record)
		if err != nil || out.trace == nil {
			return augmented{record, variants, nil}, withLimitFlag(err)
		}
		trace, err := augment.Trace(variants)
		return augmented{record, variants, trace}, err
	}, func(a augmented) error {
		bar.Add(1)
		return out.write(a)
	})
	if err != nil {
		return err
	}
	bar.Close()
	if filter != nil {
		report := filter.Report()
		if err := reportFilter(c, report); err != nil {
			return err
		}
		out.filtered = report != score.FilterReport{}
	}
	return out.commit(c)
}

func newAugmenter(c *cli.Context, filter *score.Filter) (*augment.Augmenter, error) {
	options := augment.Options{Max: c.Int("max-per-sample"), Seed: c.Uint64("seed")}
	if options.Max < 1 {
		return nil, usagef("--max-per-sample %d: want at least 1", options.Max)
	}
	if c.String("logic") == augment.Paper.String() {
		options.Logic = augment.Paper
	}
	if filter != nil {
		options.Filter = filter
	}
	x, err := newExtractor(c)
	if err != nil {
		return nil, err
	}
	return augment.New(x, options)
}

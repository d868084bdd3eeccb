package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/augment"
	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/parallel"
	"github.com/logictool/logictool/internal/shard"
)

// runPairs is augment --pairs.
func runPairs(c *cli.Context) error {
	for _, name := range [...]string{"filter", "threshold", "trace", "only-new", "max-per-sample", "logic"} {
		if c.IsSet(name) {
			return usagef("--%s is for variants, and has no effect with --pairs", name)
		}
	}
	part, err := shardOf(c)
	if err != nil {
		return err
	}
	augmenter, err := newAugmenter(c, nil)
	if err != nil {
		return err
	}
	in, err := textOrFile(c)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := createEncoder(c, c.String("output"))
	if err != nil {
		return err
	}
	defer out.Abort()

	bar := newProgress(c, "pairing", -1)
	defer bar.Close()
	labels := map[string]int{}
	err = parallel.Map(c.Context, shard.Select(part, in.Records()), func(record *dataset.Record) ([]augment.Pair, error) {
		pairs, err := augmenter.Pairs(c.Context, in.Kind(), record)
		return pairs, withLimitFlag(err)
	}, func(pairs []augment.Pair) error {
		bar.Add(1)
		for _, pair := range pairs {
			labels[pair.Label]++
			if err := out.Encode(pair); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	bar.Close()
	if err := out.Commit(); err != nil {
		return err
	}
	if len(labels) == 0 {
		warnf(c, "no pairs: no sentence is a conditional, a quantified statement or a comparison that can be rewritten safely")
	} else if !c.IsSet("text") {
		fmt.Fprintf(c.App.ErrWriter, "%s with an equivalent, and %d with a near miss\n", counted(labels[augment.Entailment], "pair"), labels[augment.NotEntailment])
	}
	return nil
}

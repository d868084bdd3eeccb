package main

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/problog"
	"github.com/logictool/logictool/problog/report"
)

func problogSampleCommand() *cli.Command {
	return &cli.Command{
		Name:        "sample",
		Usage:       "draw worlds that agree with the evidence, and print the queries that hold in each",
		ArgsUsage:   "FILE...",
		Description: "Example:\n   echo '0.5::a. 0.6::b. both :- a, b. query(both).' | logictool problog sample --estimate -",
		Flags: problogFlags(ignoredFlags("progress", ""),
			&cli.IntFlag{Name: "N", Aliases: []string{"n"}, Usage: "draw `N` worlds", DefaultText: "1; with --estimate 10000, or all that fit in --timeout"},
			&cli.BoolFlag{Name: "estimate", Usage: "print the share of the worlds in which each query holds"},
			&cli.BoolFlag{Name: "with-facts", Usage: "print the choices too"},
			&cli.BoolFlag{Name: "with-probability", Usage: "print the probability of each world's choices"},
			&cli.BoolFlag{Name: "as-evidence", Usage: "print evidence/1 facts, for false queries too"},
			&cli.BoolFlag{Name: "oneline", Usage: "print a line for each world"},
			&cli.BoolFlag{Name: "strip-tag", Usage: "print the first argument of each query in its place"},
			&cli.Float64Flag{Name: "seed", Aliases: []string{"s"}, Usage: "make every random choice from seed `N`", DefaultText: "a new one each run"},
			&cli.IntFlag{Name: "max-tries", Usage: "give up when `N` worlds in a row deny the evidence", Value: 100_000}),
		Action: problogAction(printSamples),
	}
}

func printSamples(ctx context.Context, c *cli.Context, p *problog.Program, out report.Printer) error {
	n, seed := 1, rand.Uint64()
	switch {
	case c.IsSet("N"):
		n = c.Int("N")
	case c.Bool("estimate") && c.Float64("timeout") > 0:
		n = math.MaxInt
	case c.Bool("estimate"):
		n = 10_000
	}
	if n < 1 || c.Int("max-tries") < 1 {
		return usagef("-N and --max-tries take numbers above 0")
	}
	if c.IsSet("seed") {
		seed = math.Float64bits(c.Float64("seed"))
	}
	random, tries := rand.New(rand.NewPCG(seed, 0)), c.Int("max-tries")
	if c.Bool("estimate") {
		answers, worlds, err := p.Estimate(ctx, random, n, tries)
		if err != nil {
			return err
		}
		return out.Estimate(answers, worlds)
	}
	style := report.SampleStyle{
		WithFacts: c.Bool("with-facts"), WithProbability: c.Bool("with-probability"),
		AsEvidence: c.Bool("as-evidence"), OneLine: c.Bool("oneline"), StripTag: c.Bool("strip-tag"),
	}
	for i := range n {
		w, err := p.Sample(ctx, random, tries)
		if err != nil {
			return err
		}
		if err := out.Sample(i, w, style); err != nil {
			return err
		}
	}
	return nil
}

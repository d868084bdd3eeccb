package main

import (
	"context"
	"math"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/problog"
	"github.com/logictool/logictool/problog/report"
)

func problogLearnCommand() *cli.Command {
	return &cli.Command{
		Name:      "lfi",
		Usage:     "learn the probabilities written t(_) from examples",
		ArgsUsage: "MODEL EXAMPLES...",
		Description: "An example is evidence/1,2 facts, and a line of dashes ends it. Prints the log-likelihood, the\n" +
			"probabilities, their heads and the number of iterations.\n\n" +
			"Example:\n   logictool problog lfi lawn.pl days.ev -O learned.pl",
		Flags: problogFlags(ignoredFlags("logspace", "knowledge,k logger"),
			&cli.StringFlag{Name: "output-model", Aliases: []string{"O"}, Usage: "write the learned program to `FILE`", TakesFile: true},
			&cli.IntFlag{Name: "max-iterations", Aliases: []string{"n"}, Usage: "stop after `N` iterations", Value: problog.DefaultMaxIterations},
			&cli.Float64Flag{Name: "min-improvement", Aliases: []string{"d"}, Usage: "stop when the log-likelihood gains less than `X`", Value: problog.DefaultMinImprovement},
			&cli.Int64Flag{Name: "seed", Aliases: []string{"s"}, Usage: "draw the starting probabilities from seed `N`"},
			&cli.Float64Flag{Name: "leak-probabilities", Aliases: []string{"l"}, Usage: "add each goal that is observed to hold as a fact with probability `P`", DefaultText: "none"},
			&cli.BoolFlag{Name: "nonormalize", Usage: "let the learned heads of a disjunction sum to less than they could"},
			&cli.BoolFlag{Name: "normalize", Hidden: true}),
		Before: checkLearnFlags,
		Action: func(c *cli.Context) error { return runProblogMode(c, learnProgram, [][]string{{c.Args().First()}}) },
	}
}

func checkLearnFlags(c *cli.Context) error {
	switch leak := c.Float64("leak-probabilities"); {
	case c.NArg() < 2:
		return usagef("lfi takes a MODEL and a file of EXAMPLES; see %s --help", c.Command.HelpName)
	case c.Int("max-iterations") < 1 || !(c.Float64("min-improvement") >= 0):
		return usagef("-n takes a number from 1, and -d a number from 0")
	case !(leak >= 0 && leak <= 1):
		return usagef("-l takes a probability")
	case c.Bool("normalize") && c.Bool("nonormalize"):
		return usagef("give --normalize or --nonormalize, not both")
	case !isStdout(c.String("output")) && c.String("output") == c.String("output-model"):
		return usagef("-o and -O name the same file")
	}
	return nil
}

func learnProgram(ctx context.Context, c *cli.Context, p *problog.Program, out report.Printer) error {
	var model output
	if path := c.String("output-model"); path != "" {
		var err error
		if model, err = createOutput(c, path); err != nil {
			return err
		}
		defer model.Abort()
	}
	var examples []problog.Interpretation
	for _, path := range c.Args().Tail() {
		name, text, err := readProgramText(c, path)
		if err != nil {
			return err
		}
		more, err := p.ReadInterpretations(ctx, name, text)
		if err != nil {
			return err
		}
		examples = append(examples, more...)
	}
	learned, err := p.Learn(ctx, examples, problog.LearnOptions{
		MaxIterations: c.Int("max-iterations"), MinImprovement: max(c.Float64("min-improvement"), math.SmallestNonzeroFloat64),
		Seed: uint64(c.Int64("seed")), NoNormalize: c.Bool("nonormalize"), Leak: c.Float64("leak-probabilities"),
	})
	if err != nil {
		return err
	}
	if n := len(learned.Impossible); n > 0 {
		warnf(c, "left out %d of %d examples, which the model cannot explain; the first is at %v", n, len(examples), examples[learned.Impossible[0]][0].Pos)
	}
	if model != nil {
		if err := (report.Printer{Program: p, Out: model}).LearnedProgram(learned); err != nil {
			return err
		}
		if err := model.Commit(); err != nil {
			return err
		}
	}
	return out.Learned(learned)
}

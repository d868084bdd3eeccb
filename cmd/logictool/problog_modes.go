package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/problog"
	"github.com/logictool/logictool/problog/report"
)

func printMarginals(ctx context.Context, c *cli.Context, p *problog.Program, out report.Printer) error {
	answers, err := p.Answers(ctx)
	switch {
	case err != nil:
		return err
	case c.String("format") == "prolog":
		return out.Facts(answers)
	}
	return out.Answers(answers)
}

func problogMPECommand() *cli.Command {
	return &cli.Command{
		Name:      "mpe",
		Usage:     "print the most probable world that agrees with the evidence",
		ArgsUsage: "FILE...",
		Description: "Prints the queries' values in that world, or its choices if there are no queries.\n\n" +
			"Example:\n   echo '0.3::rain. 0.4::hose. wet :- rain ; hose. evidence(wet).' | logictool problog mpe -",
		Flags: problogFlags(ignoredFlags("full use-semiring", "solver"),
			&cli.BoolFlag{Name: "minpe", Hidden: true, Action: refusedFlag("--minpe")}),
		Action: problogAction(func(ctx context.Context, _ *cli.Context, p *problog.Program, out report.Printer) error {
			g, err := p.Ground(ctx)
			if err != nil {
				return err
			}
			m, err := g.Compile(ctx)
			if err != nil {
				return err
			}
			w, err := m.MostProbable()
			if err != nil {
				return err
			}
			return out.MostProbable(w)
		}),
	}
}

func problogGroundCommand() *cli.Command {
	return &cli.Command{
		Name:        "ground",
		Usage:       "print the rules, without variables, that the queries and the evidence need",
		ArgsUsage:   "FILE...",
		Description: "Example:\n   echo '0.5::up(X) :- between(1, 3, X). query(up(_)).' | logictool problog ground -",
		Flags: problogFlags(ignoredFlags("any-order hide-builtins propagate-weights compact keep-duplicates noninterpretable", ""),
			choiceFlag("format", "print a ProbLog program", "pl"),
			&cli.BoolFlag{Name: "break-cycles", Hidden: true, Action: refusedFlag("--break-cycles")},
			&cli.BoolFlag{Name: "transform-nnf", Hidden: true, Action: refusedFlag("--transform-nnf")},
			&cli.BoolFlag{Name: "keep-all", Hidden: true, Action: refusedFlag("--keep-all")}),
		Action: problogAction(func(ctx context.Context, _ *cli.Context, p *problog.Program, out report.Printer) error {
			g, err := p.Ground(ctx)
			if err != nil {
				return err
			}
			return g.Write(out.Out)
		}),
	}
}

package main

import (
	"context"
	"math"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/problog"
	"github.com/logictool/logictool/problog/report"
)

func printMarginals(ctx context.Context, c *cli.Context, p *problog.Program, out report.Printer) error {
	answers, bounds, err := p.AnswersOrBounds(ctx)
	switch asFacts := c.String("format") == "prolog"; {
	case err != nil:
		return err
	case bounds != nil && asFacts:
		return out.BoundFacts(bounds)
	case bounds != nil:
		return out.Bounds(bounds)
	case asFacts:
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
			&cli.BoolFlag{Name: "break-cycles", Usage: "unroll each loop, so that no atom depends on itself"},
			&cli.BoolFlag{Name: "transform-nnf", Hidden: true, Action: refusedFlag("--transform-nnf")},
			&cli.BoolFlag{Name: "keep-all", Hidden: true, Action: refusedFlag("--keep-all")}),
		Action: problogAction(func(ctx context.Context, c *cli.Context, p *problog.Program, out report.Printer) error {
			g, err := p.Ground(ctx)
			switch {
			case err != nil:
				return err
			case c.Bool("break-cycles"):
				return g.WriteAcyclic(out.Out)
			}
			return g.Write(out.Out)
		}),
	}
}

func problogDecideCommand() *cli.Command {
	search := choiceFlag("search", "try every strategy, or change one decision at a time", "exhaustive", "local")
	search.(*cli.StringFlag).Aliases = []string{"s"}
	return &cli.Command{
		Name:        "dt",
		Usage:       "print the decisions (?::) with the greatest expected utility",
		ArgsUsage:   "FILE...",
		Description: "Example:\n   echo '?::insure. 0.1::fire. loss :- fire, not insure. utility(insure, -5). utility(loss, -90).' | logictool problog dt -",
		Flags:       problogFlags(ignoredFlags("", "knowledge,k"), search),
		Action: problogAction(func(ctx context.Context, c *cli.Context, p *problog.Program, out report.Printer) error {
			how := problog.Exhaustive
			if c.String("search") == "local" {
				how = problog.Local
			}
			strategy, err := p.Decide(ctx, how)
			if err != nil {
				return err
			}
			if len(strategy.Decisions) == 0 {
				warnf(c, "no decisions found that bear on a utility; write ?::goal for a decision, and utility(Goal, Value) for what a goal is worth")
			}
			return out.Strategy(strategy)
		}),
	}
}

func problogMAPCommand() *cli.Command {
	return &cli.Command{
		Name:      "map",
		Usage:     "print the values of the queried facts that are most likely to be right",
		ArgsUsage: "FILE...",
		Description: "The values agree with the evidence together, and the score is how many of them are expected to be right.\n\n" +
			"Example:\n   echo '0.3::rain. 0.4::hose. wet :- rain ; hose. evidence(wet). query(rain). query(hose).' | logictool problog map -",
		Flags: problogFlags(ignoredFlags("", "knowledge,k search,s")),
		Action: problogAction(func(ctx context.Context, _ *cli.Context, p *problog.Program, out report.Printer) error {
			strategy, err := p.MAP(ctx)
			if err != nil {
				return err
			}
			return out.Strategy(strategy)
		}),
	}
}

func problogExplainCommand() *cli.Command {
	return &cli.Command{
		Name:        "explain",
		Usage:       "print proofs of each query that exclude one another, with their probabilities",
		ArgsUsage:   "FILE...",
		Description: "Example:\n   echo '0.3::rain. 0.4::hose. wet :- rain ; hose. query(wet).' | logictool problog explain -",
		Flags:       problogFlags(nil, limitFlag("max-proofs", "list at most `N` proofs of a query", problog.DefaultMaxProofs, math.MaxInt32)),
		Action: problogAction(func(ctx context.Context, c *cli.Context, p *problog.Program, out report.Printer) error {
			explanations, err := p.Explain(ctx, c.Int("max-proofs"))
			if err != nil {
				return err
			}
			return out.Explanations(explanations)
		}),
	}
}

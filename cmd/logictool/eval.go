package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/report"
	"github.com/logictool/logictool/neural/score"
)

func evalCommand() *cli.Command {
	return &cli.Command{
		Name:      "eval",
		Usage:     "measure a scorer against the labels of a file, beside the best constant",
		ArgsUsage: "FILE",
		Description: "Give --scorer several times to compare. Of a generated folder, the test split is read.\n\nExample:\n\n" +
			"   logictool eval data/test.jsonl --scorer run\n" +
			"   logictool eval val.json --scorer plain --scorer path --probe consistency --probe perception --html report.html",
		Flags: scorerFlags(
			&cli.BoolFlag{Name: "json", Usage: "print one line of JSON for each scorer"},
			&cli.StringSliceFlag{Name: "probe", Usage: "ask again after edits of the logic, in the `TEST` consistency or perception, or both"},
			seedFlag(),
			&cli.StringFlag{Name: "seen", Usage: "for Test-Unseen, take the seen question types from the training `FILE`, and not from each run", TakesFile: true},
			&cli.BoolFlag{Name: "no-steps", Usage: "of rule data, ask only the questions, and not the facts of their proofs, which CS needs"},
			&cli.StringFlag{Name: "html", Usage: "also write a report with plots to `PAGE.html`", TakesFile: true},
			forceFlag()),
		Action: runEval,
	}
}

func evalOptions(c *cli.Context) (score.EvalOptions, error) {
	opts := score.EvalOptions{Seed: c.Uint64("seed"), SkipSteps: c.Bool("no-steps")}
	for _, list := range c.StringSlice("probe") {
		for probe := range strings.SplitSeq(list, ",") {
			switch probe {
			case "consistency":
				opts.Consistency = true
			case "perception":
				opts.Perception = true
			default:
				return opts, usagef("--probe %q: choose consistency or perception", probe)
			}
		}
	}
	if !c.IsSet("seen") {
		return opts, nil
	}
	in, err := openData(c, c.String("seen"))
	if err != nil {
		return opts, err
	}
	defer in.Close()
	if opts.SeenTypes, err = score.Types(in.Questions()); err == nil && opts.SeenTypes == nil {
		err = fmt.Errorf("%s: no question has a type; name its field with --map type=NAME", c.String("seen"))
	}
	return opts, err
}

func runEval(c *cli.Context) error {
	opts, err := evalOptions(c)
	if err != nil {
		return err
	}
	in, scorers, err := openScoring(c, true)
	if err != nil {
		return err
	}
	defer in.Close()
	var page output
	if path := c.String("html"); c.IsSet("html") { // now, so that a refusal wastes no work
		if page, err = createOutput(c, path); err != nil {
			return err
		}
		defer page.Abort()
	}
	if in.Kind() == dataset.Rules && !opts.SkipSteps && slices.ContainsFunc(c.StringSlice("scorer"), score.IsServer) {
		warnf(c, "CS takes a request for each fact of each proof, beside the questions; --no-steps leaves those out")
	}
	bar := newProgress(c, "questions", -1)
	evaluations, err := score.Evaluate(c.Context, counting(bar, in.Records()), opts, scorers...)
	if bar.Close(); err != nil {
		return err
	}
	r, err := reportOf(c, evaluations)
	if err != nil {
		return err
	}
	write := r.WriteText
	if c.Bool("json") {
		write = r.WriteJSON
	}
	if page != nil {
		if err := finish(page, r.WriteHTML); err != nil || isStdout(c.String("html")) {
			return err
		}
	}
	out, err := createOutput(c, "")
	if err != nil {
		return err
	}
	return finish(out, write)
}

// finish writes an output and puts it in place.
func finish(out output, write func(io.Writer) error) error {
	if err := write(out); err != nil {
		return err
	}
	return out.Commit()
}

// reportOf names the evaluations, and warns of what their figures leave out.
func reportOf(c *cli.Context, evaluations []score.Evaluation) (report.Report, error) {
	if n := evaluations[0].Mislabelled; n > 0 {
		warnf(c, "%d rows have a label or probability that their text does not give, and are measured against it; see logictool audit", n)
	}
	r := report.Report{File: c.Args().First()}
	for i, e := range evaluations {
		name := scorerName(c, i)
		if e.Rules != nil && e.Rules.Total.N == 0 || e.Choice != nil && e.Choice.Total.N == 0 {
			return r, fmt.Errorf("%s answered no question; the first: %w", name, e.FirstError)
		}
		if warnTruncated(c, e.Truncated); e.Unanswered > 0 {
			warnf(c, "%s gave no answer to %s, which no figure counts; the first: %v", name, counted(e.Unanswered, "question"), e.FirstError)
		}
		r.Scorers = append(r.Scorers, report.Scored{Name: name, Evaluation: e})
	}
	return r, nil
}

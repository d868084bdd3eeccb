package main

import (
	"fmt"
	"io"
	"iter"
	"maps"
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
			&cli.StringFlag{Name: "csv", Usage: "also write every figure, a row each, to `FILE.csv`", TakesFile: true},
			&cli.StringFlag{Name: "latex", Usage: "also write the tables to `FILE.tex`", TakesFile: true},
			forceFlag()),
		Action: runEval,
	}
}

func evalOptions(c *cli.Context) (opts score.EvalOptions, err error) {
	opts = score.EvalOptions{Seed: c.Uint64("seed"), SkipSteps: c.Bool("no-steps")}
	if opts.Extract, err = ruleOptions(c); err != nil {
		return opts, err
	}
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

// warningOfSteps says what proofs cost a server, at the first record that may have one.
func warningOfSteps(c *cli.Context, records iter.Seq2[*dataset.Record, error]) iter.Seq2[*dataset.Record, error] {
	return func(yield func(*dataset.Record, error) bool) {
		warned := false
		for rec, err := range records {
			if err == nil && !warned && !rec.IsEntailment() {
				warned = true
				warnf(c, "CS takes a request for each fact of each proof, beside the questions; --no-steps leaves those out")
			}
			if !yield(rec, err) {
				return
			}
		}
	}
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
	outputs, err := createReports(c) // now, so that a refusal wastes no work
	for _, o := range outputs {
		defer o.Abort()
	}
	if err != nil {
		return err
	}
	records := in.Records()
	if in.Kind() == dataset.Rules && !opts.SkipSteps && slices.ContainsFunc(c.StringSlice("scorer"), score.IsServer) {
		records = warningOfSteps(c, records)
	}
	bar := newProgress(c, "questions", -1)
	evaluations, err := score.Evaluate(c.Context, counting(bar, records), opts, scorers...)
	if bar.Close(); err != nil {
		return err
	}
	r, err := reportOf(c, evaluations)
	if err != nil {
		return err
	}
	for _, o := range outputs {
		if err := finish(o, func(w io.Writer) error { return o.write(r, w) }); err != nil {
			return err
		}
	}
	return nil
}

// A reportOutput is one form of the report, and where it goes.
type reportOutput struct {
	output
	write func(report.Report, io.Writer) error
}

// createReports starts the files that flags name, and last the standard output, unless a flag has taken it.
func createReports(c *cli.Context) (outputs []reportOutput, _ error) {
	writers := map[string]func(report.Report, io.Writer) error{"html": report.Report.WriteHTML, "csv": report.Report.WriteCSV, "latex": report.Report.WriteLaTeX}
	var paths []string
	for _, flag := range slices.Sorted(maps.Keys(writers)) {
		path := c.String(flag)
		if !c.IsSet(flag) {
			continue
		}
		if slices.Contains(paths, path) {
			return outputs, usagef("--%s %s: another form of the report goes there", flag, path)
		}
		out, err := createOutput(c, path)
		if err != nil {
			return outputs, err
		}
		outputs, paths = append(outputs, reportOutput{out, writers[flag]}), append(paths, path)
	}
	if slices.ContainsFunc(paths, isStdout) {
		return outputs, nil
	}
	out, err := createOutput(c, "")
	if err != nil {
		return outputs, err
	}
	if c.Bool("json") {
		return append(outputs, reportOutput{out, report.Report.WriteJSON}), nil
	}
	return append(outputs, reportOutput{out, report.Report.WriteText}), nil
}

// finish writes an output and puts it in place.
func finish(out output, write func(io.Writer) error) error {
	if err := write(out); err != nil {
		return err
	}
	return out.Commit()
}

// reportOf names the evaluations, and warns of what their figures do not show.
func reportOf(c *cli.Context, evaluations []score.Evaluation) (report.Report, error) {
	r := report.Report{File: c.Args().First()}
	if !slices.ContainsFunc(evaluations, func(e score.Evaluation) bool { return e.Unanswered < e.Counts().N }) {
		return r, fmt.Errorf("%s answered no question; the first: %w", scorerName(c, 0), evaluations[0].FirstError)
	}
	for i, e := range evaluations {
		name := scorerName(c, i)
		if warnTruncated(c, e.Truncated); e.Unanswered > 0 {
			warnf(c, "%s gave no answer to %d of %d questions, which count as misses; the first: %v", name, e.Unanswered, e.Counts().N, e.FirstError)
		}
		for j, f := range e.Failures {
			e.Failures[j].Reason = messageOf(f.Err)
		}
		r.Scorers = append(r.Scorers, report.Scored{Name: name, Evaluation: e})
	}
	for _, warning := range r.Warnings() {
		warnf(c, "%s", warning)
	}
	return r, nil
}

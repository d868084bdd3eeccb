package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/neural/grade"
)

func gradeCommand() *cli.Command {
	return &cli.Command{
		Name:      "grade",
		Usage:     "give each of a language model's completions a reward, and name its first wrong step",
		ArgsUsage: "FILE",
		Description: "Reads rule data or questions with one more field, completion. The reward is 1 for the right option, or for a\n" +
			"probability within the tolerance, and otherwise 0. A completion that is a ProbLog program is run.\n\n" +
			"Example:\n\n   logictool grade completions.jsonl --json",
		Flags: slices.Concat([]cli.Flag{
			&cli.BoolFlag{Name: "json", Usage: "print a line of JSON for each completion"},
			&cli.Float64Flag{Name: "tolerance", Usage: "count a probability within `T` of the true one as right", Value: grade.DefaultTolerance},
			&cli.BoolFlag{Name: "partial", Usage: "give partial credit, which falls evenly to 0 at 0.25 beyond the tolerance"},
			labelSourceFlag(),
			&cli.DurationFlag{Name: "timeout", Usage: "give up on a completion's program after `TIME`", Value: grade.DefaultTimeout},
		}, solverFlags("a completion's program", grade.DefaultMaxMemory, grade.DefaultMaxSteps), readerFlags()),
		Action: runGrade,
	}
}

func runGrade(c *cli.Context) error {
	path, err := oneArg(c, "FILE")
	if err != nil {
		return err
	}
	g := grade.Grader{
		Tolerance: c.Float64("tolerance"), Partial: c.Bool("partial"),
		MaxMemory: c.Int64("max-memory") << 20, MaxSteps: c.Int64("max-steps"), Timeout: c.Duration("timeout"),
	}
	key := &grade.Key{LabelsFrom: grade.LabelsFrom(c.String("labels-from"))}
	if err := cmp.Or(g.Validate(), key.LabelsFrom.Validate()); err != nil {
		return usageError{err}
	}
	in, err := openData(c, path)
	if err != nil {
		return err
	}
	defer in.Close()
	if err := grade.CheckKind(path, in); err != nil {
		return err
	}
	out, err := createOutput(c, "-")
	if err != nil {
		return err
	}
	defer func() { _ = out.Flush() }() // the results before a fault are still good
	summary := grade.Summary{Grader: g}
	for record, err := range in.Records() {
		if err != nil {
			return err
		}
		result, err := g.Record(c.Context, key, record)
		if err != nil && c.Bool("skip-bad") && c.Err() == nil {
			warnf(c, "%v (skipped)", err)
			continue
		} else if err != nil {
			return err
		}
		if summary.Add(result); c.Bool("json") {
			err = json.NewEncoder(out).Encode(result)
		} else {
			_, err = fmt.Fprintln(out, result)
		}
		if err != nil {
			return err
		}
	}
	if !c.Bool("json") {
		fmt.Fprint(out, "\n", &summary)
	}
	reportCorrections(c, key)
	return out.Commit()
}

func reportCorrections(c *cli.Context, key *grade.Key) {
	if key.Corrected > 0 {
		warnf(c, "%d of the file's labels are wrong, and the exact answers took their place", key.Corrected)
	}
}

func labelSourceFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "labels-from", Usage: "where a label is not the exact answer to its text, take `WHICH`: exact or file",
		DefaultText: "exact for the published templates; otherwise stop",
	}
}

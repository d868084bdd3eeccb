package main

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/problog/ruletaker/audit"
	"github.com/logictool/logictool/problog/ruletaker/proof"
)

func auditCommand() *cli.Command {
	return &cli.Command{
		Name:      "audit",
		Usage:     "check the labels of RuleTaker, RuleTaker-pro or RuleBERT data against its text",
		ArgsUsage: "FILE",
		Description: "Solves each row exactly, counts the wrong labels by kind, and shows examples with their proofs.\n\n" +
			"Example:\n\n   logictool audit dev.csv -o dev.corrected.csv",
		Flags: slices.Concat([]cli.Flag{
			outputFlag("write the file with exact labels to `FILE`"),
			&cli.Float64Flag{Name: "tolerance", Usage: "count a probability as right if it is within `T`", Value: 0.01},
			&cli.IntFlag{Name: "examples", Usage: "show `N` rows of each kind", Value: 1},
			&cli.BoolFlag{Name: "json", Usage: "print the report as JSON"},
			&cli.BoolFlag{Name: "strict", Usage: "exit with status 1 if a row is wrong or has no exact answer"},
			forceFlag(),
		}, proofFlags("a theory"), readerFlags()),
		Action: runAudit,
	}
}

func runAudit(c *cli.Context) error {
	path, err := oneArg(c, "FILE")
	if err != nil {
		return err
	}
	check := audit.Audit{Tolerance: c.Float64("tolerance"), Examples: c.Int("examples"), Limits: proofLimits(c)}
	if !(check.Tolerance >= 0 && check.Tolerance < 1) || check.Examples < 0 {
		return usagef("--tolerance must be at least 0 and below 1, and --examples at least 0")
	}
	in, err := openData(c, path)
	if err != nil {
		return err
	}
	defer in.Close()
	records, err := ruleRecords(in, path)
	if err != nil {
		return err
	}
	reportTo, commit := c.App.Writer, func() error { return nil }
	if c.IsSet("output") {
		out, err := createRecords(c, in, c.String("output"))
		if err != nil {
			return err
		}
		defer out.Abort()
		if check.Corrected, commit = out.Write, out.Commit; isStdout(c.String("output")) {
			reportTo = c.App.ErrWriter
		}
	}

	bar := newProgress(c, "rows", -1)
	check.Progress = bar.Add
	report, err := check.Run(c.Context, records)
	bar.Close()
	if err != nil {
		return err
	}
	if err := commit(); err != nil {
		return err
	}
	if check.Corrected != nil && report.Unanswered > 0 {
		warnf(c, "rows that have no exact answer keep their labels: %d", report.Unanswered)
	}
	if check.Corrected != nil && report.OtherSemantics > 0 {
		warnf(c, "rows whose labels follow another semantics keep them: %d", report.OtherSemantics)
	}
	if c.Bool("json") {
		err = json.NewEncoder(reportTo).Encode(report)
	} else {
		_, err = fmt.Fprint(reportTo, report)
	}
	if err == nil && c.Bool("strict") && report.Wrong+report.Unanswered > 0 {
		return exitStatus(exitFailure)
	}
	return err
}

func proofFlags(work string) []cli.Flag {
	return solverFlags(work, proof.DefaultMaxMemory, proof.DefaultMaxSteps)
}

// proofLimits does not depend on the machine, since the limits decide what is written.
func proofLimits(c *cli.Context) proof.Limits {
	return proof.Limits{MaxMemory: c.Int64("max-memory") << 20, MaxSteps: c.Int64("max-steps")}
}

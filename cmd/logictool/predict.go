package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/internal/shard"
	"github.com/logictool/logictool/neural/report"
	"github.com/logictool/logictool/neural/score"
)

func predictCommand() *cli.Command {
	return &cli.Command{
		Name:      "predict",
		Usage:     "answer the questions of a file",
		ArgsUsage: "FILE",
		Description: "Prints a line for each question, in order. FILE needs no labels.\n" +
			"An output whose name ends in .npy gets the array of answers that ReClor's leaderboard takes.\n\nExample:\n\n" +
			"   logictool predict data/test.jsonl --scorer run --json\n" +
			"   logictool predict reclor/test.json --scorer run -o test_preds.npy",
		Flags: scorerFlags(
			&cli.BoolFlag{Name: "json", Usage: "print JSON Lines"},
			outputFlag("write to `FILE`"), forceFlag(), shardFlag()),
		Action: runPredict,
	}
}

func runPredict(c *cli.Context) error {
	part, err := shardOf(c)
	if err != nil {
		return err
	}
	leaderboard := hasExtension(c.String("output"), ".npy")
	if leaderboard && (c.Bool("json") || c.IsSet("shard") || c.Bool("skip-bad")) {
		return usagef("a .npy file has an answer for every question, by its place; it goes with none of --json, --shard and --skip-bad")
	}
	in, scorers, err := openScoring(c, false)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := createOutput(c, c.String("output"))
	if err != nil {
		return err
	}
	defer out.Abort()
	bar := progress{consoleOf(c)}
	if !isStdout(c.String("output")) || !isTerminal(c.App.Writer) {
		bar = newProgress(c, "questions", -1)
	}
	defer bar.Close()
	if leaderboard {
		npy, truncated, err := score.Leaderboard(c.Context, scorers[0], counting(bar, in.Records()))
		if err != nil {
			return err
		}
		warnTruncated(c, truncated)
		if _, err := out.Write(npy); err != nil {
			return err
		}
		return out.Commit()
	}

	write := report.WritePrediction
	if c.Bool("json") {
		write = report.WritePredictionJSON
	}
	var all, failed, truncated int
	var first error
	err = score.Predict(c.Context, scorers[0], counting(bar, shard.Select(part, in.Records())), func(p score.Prediction) error {
		if all++; p.Truncated {
			truncated++
		}
		if p.Err != nil {
			p.Err = errors.New(messageOf(p.Err))
			failed, first = failed+1, cmp.Or(first, p.Err)
		}
		return write(out, p)
	})
	if err == nil || isStdout(c.String("output")) { // a stream keeps the answers so far, and ends with a whole line
		err = cmp.Or(err, out.Commit())
	}
	if err != nil {
		return err
	}
	if all > 0 && failed == all {
		return fmt.Errorf("%s answered no question; the first: %w", scorerName(c, 0), first)
	}
	if warnTruncated(c, truncated); failed > 0 {
		warnf(c, "%d of %d questions have no answer; the first: %v", failed, all, first)
	}
	return nil
}

package main

import (
	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/neural/report"
)

func explainCommand() *cli.Command {
	return &cli.Command{
		Name:      "explain",
		Usage:     "show how one question is answered",
		ArgsUsage: "FILE",
		Description: "For rule data, prints the proof with its exact probabilities, and a model's own beside them at each step.\n" +
			"For multiple choice, prints the score of each option. With -o it writes a self-contained page,\n" +
			"which for multiple choice adds the atoms, the variables and the path attention.\n\nExample:\n\n" +
			"   logictool explain d5-dev.csv --scorer exact --id 22\n" +
			"   logictool explain val.json --scorer run --id val_3 -o page.html",
		Flags: scorerFlags(
			&cli.StringFlag{Name: "id", Usage: "the question's `ID`, as predict prints it"},
			outputFlag("write a page to `PAGE.html`, or the text to a name that ends in .txt"), forceFlag()),
		Action: runExplain,
	}
}

func runExplain(c *cli.Context) error {
	id, path := c.String("id"), c.String("output")
	if id == "" {
		return usagef("explain needs --id: the id of a question, as predict prints it")
	}
	in, scorers, err := openScoring(c, false)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := createOutput(c, path)
	if err != nil {
		return err
	}
	defer out.Abort()
	e := &report.Explanation{File: c.Args().First(), ID: id, Scorer: scorerName(c, 0)}
	if c.Bool("omit-rules") {
		e.Scorer += " without the rules"
	}
	if e.Extract, err = ruleOptions(c); err != nil {
		return err
	}
	if err := e.Ask(c.Context, scorers[0], in.Records()); err != nil {
		return err
	}
	if e.Truncated {
		warnf(c, "the question is too long for --max-tokens, and lost the end of its context")
	}
	if path == "" || hasExtension(path, ".txt") {
		return finish(out, e.WriteText)
	}
	return finish(out, e.WriteHTML)
}

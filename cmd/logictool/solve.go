package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/problog/ruletaker"
	"github.com/logictool/logictool/problog/ruletaker/english"
)

func solveCommand() *cli.Command {
	return &cli.Command{
		Name:      "solve",
		Usage:     "answer questions about facts and rules in English, exactly and with proofs",
		ArgsUsage: "[FILE] [QUESTION...]",
		Description: "A question is a statement, or is like \"How likely is it that Ann coughs?\". With none, it lists all that follows.\n\n" +
			"Example:\n\n   logictool solve --text \"Ann smokes. People who smoke usually cough.\" \"Does Ann cough?\"",
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "text", Usage: "read the theory from `THEORY`, and not from a file"},
			&cli.BoolFlag{Name: "program", Usage: "print what was understood as a ProbLog program"},
			&cli.StringSliceFlag{Name: "adverb", Usage: "add an adverb or change one, as `WORD=P`; may be repeated"},
			choiceFlag("world", "in an open world, what is not derived is unknown and not false", "closed", "open"),
			&cli.BoolFlag{Name: "json", Usage: "print a line of JSON for each answer"},
			maxFileFlag(), encodingFlag(),
		}, proofFlags("the theory")),
		Action: runSolve,
	}
}

func runSolve(c *cli.Context) (err error) {
	labeller := ruletaker.Labeller{Reader: english.Reader{OpenWorld: c.String("world") == "open"}, Limits: proofLimits(c)}
	if labeller.Adverbs, err = english.ParseAdverbs(c.StringSlice("adverb")); err != nil {
		return usagef("--adverb: %w", err)
	}
	text, questions, place := c.String("text"), c.Args().Slice(), ""
	if !c.IsSet("text") {
		if len(questions) == 0 {
			return usagef("name a FILE that holds the theory, or give it with --text")
		}
		if text, err = readText(c, questions[0]); err != nil {
			return err
		}
		questions, place = questions[1:], questions[0]+": "
	}
	if strings.TrimSpace(text) == "" {
		return fmt.Errorf("%sthe theory is empty; write its facts and rules", place)
	}
	if err := printSolution(c, &labeller, text, questions); err != nil {
		return fmt.Errorf("%s%w", place, err)
	}
	return nil
}

func printSolution(c *cli.Context, labeller *ruletaker.Labeller, text string, questions []string) error {
	out := json.NewEncoder(c.App.Writer)
	out.SetEscapeHTML(false)
	if c.Bool("program") {
		program, err := labeller.Program(text, questions...)
		if err == nil && c.Bool("json") {
			return out.Encode(map[string]string{"program": program})
		}
		fmt.Fprint(c.App.Writer, program)
		return err
	}
	results, err := labeller.Report(c.Context, text, questions...)
	for i, r := range results {
		if c.Bool("json") {
			err = cmp.Or(err, out.Encode(r))
			continue
		}
		if i > 0 && r.Proof != "" {
			fmt.Fprintln(c.App.Writer)
		}
		fmt.Fprint(c.App.Writer, r)
	}
	return err
}

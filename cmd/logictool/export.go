package main

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/export"
	"github.com/logictool/logictool/neural/grade"
	"github.com/logictool/logictool/problog/ruletaker/worked"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		Usage:     "write rule data or questions for the trainers and test harnesses of language models",
		ArgsUsage: "DATA",
		Description: "Writes a record for each question, in order. The name of the output chooses JSON Lines or Parquet.\n\n" +
			"   sft      messages that end in the worked solution, for TRL's SFTTrainer\n" +
			"   rl       a prompt and its right answer, for TRL's GRPOTrainer and for verl\n" +
			"   program  messages that end in the theory's ProbLog program\n" +
			"   lm-eval  a folder with a task for lm-evaluation-harness\n\n" +
			"Example:\n\n   logictool export data/train.jsonl --for sft -o sft.jsonl",
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "for", Usage: "write records for `PURPOSE`: sft, rl, program or lm-eval"},
			outputFlag("write to `OUT`, which for lm-eval is a folder (default: standard output)"), forceFlag(),
			&cli.StringFlag{Name: "split", Usage: "take the split `NAME` of a folder", DefaultText: "train, or for lm-eval test"},
			promptFlag(),
			&cli.BoolFlag{Name: "answer-only", Usage: "with sft, leave out the worked solution"},
			limitFlag("max-lines", "refuse a worked solution of more than `N` lines", worked.DefaultMaxLines, 1<<20),
			labelSourceFlag(), maxFileFlag(),
		}, proofFlags("a theory"), readerFlags()),
		Action: runExport,
	}
}

func runExport(c *cli.Context) error {
	path, err := oneArg(c, "DATA")
	if err != nil {
		return err
	}
	e := &export.Exporter{For: export.Purpose(c.String("for")), AnswerOnly: c.Bool("answer-only"), MaxLines: c.Int("max-lines")}
	e.Key.LabelsFrom, e.Key.Limits = grade.LabelsFrom(c.String("labels-from")), proofLimits(c)
	if c.IsSet("prompt") {
		if e.Prompt, err = promptOf(c); err != nil {
			return err
		}
	}
	if err := e.Validate(); err != nil {
		return usageError{err}
	}
	if c.Bool("skip-bad") {
		e.SkipBad = func(err error) { warnf(c, "%v (skipped)", err) }
	}
	split, write := "train", writeExport
	if e.For == export.LMEval {
		split, write = "test", writeTask
	}
	if c.IsSet("split") {
		split = c.String("split")
	}
	in, err := openSplit(c, path, split)
	if err != nil {
		return err
	}
	defer in.Close()
	if err := grade.CheckKind(path, in); err != nil {
		return err
	}
	n, err := write(c, e, in)
	if err != nil {
		return err
	}
	if info := statOf(path); info != nil && info.IsDir() {
		path = "the " + split + " split of " + path
	}
	fmt.Fprintf(c.App.ErrWriter, "exported %d questions from %s\n", n, path)
	if e.For == export.LMEval {
		fmt.Fprintf(c.App.ErrWriter, "run it with: lm_eval --include_path %s --tasks %s --model hf --model_args pretrained=MODEL --apply_chat_template\n",
			shellWord(c.String("output")), export.TaskName(c.String("output")))
	}
	reportCorrections(c, &e.Key)
	return nil
}

func writeExport(c *cli.Context, e *export.Exporter, in *dataset.Reader) (int, error) {
	out, err := createEncoder(c, c.String("output"))
	if err != nil {
		return 0, err
	}
	defer out.Abort()
	bar := newProgress(c, "questions", -1)
	defer bar.Close()
	n, err := e.Write(c.Context, in, func(record any) error {
		bar.Add(1)
		return out.Encode(record)
	})
	if err != nil {
		return 0, err
	}
	return n, out.Commit()
}

func writeTask(c *cli.Context, e *export.Exporter, in *dataset.Reader) (int, error) {
	if isStdout(c.String("output")) {
		return 0, usagef("name the folder of the task with -o DIR")
	}
	return e.WriteTask(c.Context, in, c.String("output"), c.Bool("force"))
}

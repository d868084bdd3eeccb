package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/problog"
	"github.com/logictool/logictool/problog/report"
)

func problogCommand() *cli.Command {
	subcommands := []*cli.Command{
		problogMPECommand(), problogSampleCommand(), problogGroundCommand(),
		problogLearnCommand(), problogDecideCommand(), problogMAPCommand(), problogExplainCommand(),
	}
	for _, mode := range strings.Fields("bn shell web time install unittest") {
		subcommands = append(subcommands, &cli.Command{Name: mode, Hidden: true, SkipFlagParsing: true, Action: func(*cli.Context) error {
			return usagef("ProbLog's %s mode is not supported; logictool problog --help lists those that are", mode)
		}})
	}
	return &cli.Command{
		Name:      "problog",
		Usage:     "compute the exact probabilities of a ProbLog program's queries",
		ArgsUsage: "FILE...",
		Description: "Prints what ProbLog prints. Its flags that choose a back end are accepted, and change nothing.\n" +
			"A FILE that ends in .bif is a Bayesian network, and the other files add evidence and queries to it.\n" +
			"If exact inference passes --max-memory or --timeout, prints a lower and an upper bound for each query.\n\n" +
			"Example:\n   echo '0.5::a. 0.6::b. both :- a, b. query(both).' | logictool problog -",
		Flags: problogFlags(
			ignoredFlags("logspace nologspace propagate-weights", "knowledge,k convergence,c recursion-limit compile-timeout profile-level"),
			choiceFlag("format", "print a table, or problog_result/2 facts", "text", "prolog"),
			&cli.BoolFlag{Name: "symbolic", Hidden: true, Action: refusedFlag("--symbolic")},
			&cli.BoolFlag{Name: "profile", Hidden: true, Action: refusedFlag("--profile")},
			&cli.BoolFlag{Name: "trace", Hidden: true, Action: refusedFlag("--trace")},
		),
		Subcommands: subcommands,
		Action:      problogAction(printMarginals),
	}
}

func refusedFlag(name string) func(*cli.Context, bool) error {
	return func(*cli.Context, bool) error { return usagef("ProbLog's %s is not supported", name) }
}

// ignoredFlags returns hidden flags for those of ProbLog that cannot change an
// exact answer: first those with no value, then those with one.
func ignoredFlags(switches, valued string) (flags []cli.Flag) {
	for names := range strings.FieldsSeq(switches) {
		all := strings.Split(names, ",")
		flags = append(flags, &cli.BoolFlag{Name: all[0], Aliases: all[1:], Hidden: true})
	}
	for names := range strings.FieldsSeq(valued) {
		all := strings.Split(names, ",")
		flags = append(flags, &cli.StringFlag{Name: all[0], Aliases: all[1:], Hidden: true})
	}
	return flags
}

// problogFlags returns a mode's own flags, and those that all modes have.
func problogFlags(ignored []cli.Flag, own ...cli.Flag) []cli.Flag {
	debug := "debug,d"
	if flagNamed(&cli.Command{Flags: own}, "-d") != nil {
		debug = "debug"
	}
	return slices.Concat(own, []cli.Flag{
		outputFlag("write to `FILE`"),
		forceFlag(),
		maxFileFlag(),
		encodingFlag(),
		&cli.BoolFlag{Name: "combine", Usage: "read all the files as one program"},
		&cli.StringSliceFlag{Name: "arg", Aliases: []string{"a"}, Usage: "give `TEXT` to cmd_args/1"},
		&cli.StringSliceFlag{Name: "library", Aliases: []string{"L"}, Usage: "look for library(Name) in `DIR` too"},
		&cli.Float64Flag{Name: "timeout", Aliases: []string{"t"}, Usage: "stop after `SECONDS`", DefaultText: "never"},
		limitFlag("max-depth", "refuse calls nested more than `N` deep", problog.DefaultMaxDepth, math.MaxInt32),
		nestingFlag(problog.NestingCeiling),
		&cli.BoolFlag{Name: "web", Hidden: true, Action: refusedFlag("--web")},
	}, solverFlags("a program", problog.DefaultMaxMemory, problog.DefaultMaxSteps), factScorerFlags(),
		ignored, ignoredFlags(debug+" verbose,v vv vvv full-trace,T propagate-evidence dont-propagate-evidence", ""))
}

// A problogMode prints its result for one program.
type problogMode func(ctx context.Context, c *cli.Context, p *problog.Program, out report.Printer) error

// problogAction runs a mode on each file, or on all together.
func problogAction(mode problogMode) cli.ActionFunc {
	return func(c *cli.Context) error {
		files := c.Args().Slice()
		others := slices.DeleteFunc(slices.Clone(files), problog.IsNetwork)
		switch {
		case len(files) == 0:
			return usagef("problog takes a FILE, or - for standard input; see %s --help", c.Command.HelpName)
		case c.Bool("combine") || len(others) == len(files)-1:
			return runProblogMode(c, mode, [][]string{files})
		}
		return runProblogMode(c, mode, slices.Collect(slices.Chunk(files, 1)))
	}
}

// runProblogMode runs a mode on each program, which is one or more files.
func runProblogMode(c *cli.Context, mode problogMode, programs [][]string) error {
	if !(c.Float64("timeout") >= 0) {
		return usagef("--timeout takes a number above 0")
	}
	memory := memoryLimit(c, 1.25)
	// Nearly all that is allocated stays in use, so collect only near the limit.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(max(memory, 64<<20) / 8 * 7))

	out, err := createOutput(c, c.String("output"))
	if err != nil {
		return err
	}
	defer out.Abort()
	scorer, err := openFactScorer(c)
	if err != nil {
		return err
	}
	var failures []error
	for _, files := range programs {
		if len(programs) > 1 {
			fmt.Fprintf(out, "Results for %s:\n", files[0])
		}
		p := newProblogProgram(c, memory, out)
		if scorer != nil {
			p.Scorer = factScorer{scorer}
		}
		if err := runProblog(c, mode, p, files, out); err != nil {
			if !errors.As(err, new(bareError)) {
				return err
			}
			failures = append(failures, err)
		}
	}
	if failures == nil || isStdout(c.String("output")) {
		if err := out.Commit(); err != nil {
			return err
		}
	}
	return errors.Join(failures...)
}

func newProblogProgram(c *cli.Context, memory int64, out io.Writer) *problog.Program {
	p := problog.New()
	p.MaxMemory, p.MaxDepth, p.MaxSteps, p.MaxNesting = memory, c.Int("max-depth"), c.Int64("max-steps"), c.Int("max-nesting")
	p.Args, p.LibraryPath = c.StringSlice("arg"), c.StringSlice("library")
	p.ReadFile = func(path string) (string, error) { return readNamed(c, path) }
	p.Output, p.Debug = c.App.Writer, c.App.ErrWriter
	if isStdout(c.String("output")) {
		p.Output = out
	}
	return p
}

// runProblog returns a fault of the program as a bareError.
func runProblog(c *cli.Context, mode problogMode, p *problog.Program, files []string, out io.Writer) error {
	ctx := c.Context
	if seconds := c.Float64("timeout"); seconds > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(min(seconds, 1e9)*float64(time.Second)))
		defer cancel()
	}
	err := consultFiles(ctx, c, p, files)
	if err == nil {
		err = mode(ctx, c, p, report.Printer{Program: p, Out: out})
	}
	fault, isFault := errors.AsType[*problog.Error](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return bareError{fmt.Errorf("Timeout exceeded: %s took more than %g s", files[0], c.Float64("timeout"))} //nolint:staticcheck // ProbLog's words
	case !isFault:
		return err
	case fault.Class == "CallStackError":
		err = fmt.Errorf("%w\nIf the recursion does end, raise --max-depth", err)
	case fault.Class == "StepLimitError":
		err = fmt.Errorf("%w\nIf the grounding does end, raise --max-steps", err)
	case fault.Class == "SearchError":
		err = fmt.Errorf("%w\nTry --search local", err)
	case fault.Class == "MissingScorer":
		err = fmt.Errorf("%w\nName one with --scorer", err)
	case fault.Class == "ResourceError" && c.Command.Name != "sample":
		err = fmt.Errorf("%w\nRaise --max-memory, or estimate the answers: logictool problog sample --estimate %s", err, strings.Join(files, " "))
	}
	return bareError{err}
}

func consultFiles(ctx context.Context, c *cli.Context, p *problog.Program, files []string) error {
	for _, path := range files {
		name, text, err := readProgramText(c, path)
		if err != nil {
			return err
		}
		if err := p.Consult(ctx, name, text); err != nil {
			return err
		}
	}
	return nil
}

// readProgramText returns the name of a file for messages, and its text.
func readProgramText(c *cli.Context, path string) (name, text string, err error) {
	if name = path; path == "-" {
		name = stdinName
	}
	if text, err = readText(c, path); err == nil && strings.TrimSpace(text) == "" {
		err = fmt.Errorf("%s:1: the file is empty", name)
	}
	if err != nil && c.Err() == nil {
		err = &problog.Error{Class: "ProbLogError", Message: messageOf(err)}
	}
	return name, text, err
}

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/cmd/logictool/internal/prompt"
	"github.com/logictool/logictool/logic"
)

func prologCommand() *cli.Command {
	return &cli.Command{
		Name:      "prolog",
		Usage:     "consult Prolog files, then run a goal or answer queries",
		ArgsUsage: "[FILE...]",
		Description: "With -g, runs the goal once, and prints its bindings unless it has written something itself.\n" +
			"A goal that fails gives exit status 1. Without -g, answers the queries on standard input.\n\n" +
			"Example:\n\n   logictool prolog --all -g 'append(X, Y, [a, b])'",
		Flags: append([]cli.Flag{
			&cli.StringSliceFlag{Name: "goal", Aliases: []string{"g"}, Usage: "run `GOAL` and exit; may be repeated", KeepSpace: true},
			&cli.BoolFlag{Name: "all", Usage: "print every solution of each goal"},
			nestingFlag(1_000_000), maxFileFlag(), encodingFlag(),
		}, solverFlags("a query", logic.DefaultMaxMemory, logic.DefaultMaxSteps)...),
		Action: runProlog,
	}
}

func runProlog(c *cli.Context) (err error) {
	p := logic.New()
	p.MaxSteps, p.MaxMemory, p.MaxNesting = c.Int64("max-steps"), memoryLimit(c, 5), c.Int("max-nesting")
	debug.SetMemoryLimit(p.MaxMemory + p.MaxMemory/2 + 64<<20) // or outgrown stacks linger
	top := prompt.New(p, c.App.Writer, c.App.ErrWriter, withLimitFlag)
	isLoaded := map[string]bool{}
	p.ReadFile = func(from, name string) (path, text string, err error) {
		path, text, err = readProlog(c, from, name)
		isLoaded[path] = true
		return path, text, err
	}
	defer func() {
		if flushErr := top.Flush(); flushErr != nil {
			err = flushErr
		} else if halt, ok := errors.AsType[*logic.Halt](err); ok {
			err = exitStatus(halt.Status)
		}
		err = withLimitFlag(err)
	}()

	for _, path := range c.Args().Slice() {
		if clean := filepath.Clean(path); !isLoaded[clean] {
			isLoaded[clean] = true
			if err := consultArgument(c, p, clean); err != nil {
				return err
			}
		}
	}
	goals := c.StringSlice("goal")
	if len(goals) == 0 {
		return answerQueries(c, top)
	}
	for _, goal := range goals {
		if err := top.RunGoal(c.Context, goal, c.Bool("all")); err != nil {
			return fmt.Errorf("%s: %w", goal, err)
		}
	}
	return nil
}

// answerQueries goes on after an error, which sets the exit status unless the queries are being typed.
func answerQueries(c *cli.Context, top *prompt.Toplevel) error {
	if top.CanEdit(c.App.Reader) {
		return top.AnswerTyped(c.Context, c.App.Reader.(*os.File))
	}
	faults, err := top.AnswerPiped(c.Context, stdinName, standardInput(c))
	if err == nil && faults > 0 {
		return exitStatus(exitFailure)
	}
	return err
}

func consultArgument(c *cli.Context, p *logic.Interpreter, path string) error {
	text, err := readText(c, path)
	if err != nil {
		return err
	}
	if path == "-" {
		path = stdinName
	}
	if strings.TrimSpace(text) == "" {
		return fmt.Errorf("%s:1: the file is empty", path)
	}
	return p.Consult(c.Context, path, text)
}

func withLimitFlag(err error) error {
	switch {
	case errors.Is(err, logic.ErrStepLimit):
		return fmt.Errorf("%w; if it is not a loop, raise --max-steps", err)
	case errors.Is(err, logic.ErrMemoryLimit):
		return fmt.Errorf("%w; if it is not endless recursion, raise --max-memory", err)
	}
	return err
}

// readProlog serves consult/1. It opens only files whose names end in
// .pl, and looks for them beside the file that asks.
func readProlog(c *cli.Context, from, name string) (path, text string, err error) {
	if path = name; filepath.Ext(path) != ".pl" {
		path += ".pl"
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(from), path)
	}
	text, err = readNamed(c, path)
	return path, text, err
}

// readNamed reads a file that a program names. A device or a pipe could make it wait for ever.
func readNamed(c *cli.Context, path string) (string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", &fs.PathError{Op: "read", Path: path, Err: errors.New("not an ordinary file")}
	}
	return readFile(c)(path)
}

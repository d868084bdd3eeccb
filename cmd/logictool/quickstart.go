package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/fixtures"
	"github.com/logictool/logictool/internal/atomicfile"
)

func quickstartCommand() *cli.Command {
	return &cli.Command{
		Name:  "quickstart",
		Usage: "extract, augment, generate and train on samples, in about three minutes",
		Description: "Prints each command line before its output, and needs no network.\n\nExample:\n\n" +
			"   logictool quickstart -o demo",
		Flags: []cli.Flag{
			outputFlag("keep the files in folder `DIR` (default: a temporary one, removed at the end)"), forceFlag(),
			&cli.Float64Flag{Name: "minutes", Usage: "train for `M` minutes", Value: 2.5},
			&cli.IntFlag{Name: "theories", Usage: "generate `N` theories", Value: 15000},
		},
		Action: runQuickstart,
	}
}

// A lesson is a command line of the quickstart, and what it is for.
type lesson struct {
	about  string
	args   []string
	writes bool
}

func lessons(c *cli.Context) []lesson {
	const text = "If the dam holds, the valley stays dry. The crops survive only if the dam holds."
	return []lesson{
		{"English becomes logical atoms.", []string{"extract", "passages.txt"}, false},
		{"Equivalent Path Extension says the same thing in other ways.", []string{"augment", "--text", text, "--max-per-sample", "4"}, false},
		{"It does so for whole files of questions, whose answers stay right.",
			[]string{"augment", "questions.json", "-o", "augmented.json", "--trace", "trace.jsonl"}, true},
		{"New theories get exact probabilities and proofs.",
			[]string{"gen-ruletaker-pro", "-o", "data", "--theories", fmt.Sprint(c.Int("theories")), "--depth", "3"}, true},
		{"A small model learns from them, with Probabilistic Constraint Training.",
			[]string{"train", "data", "-o", "run", "--pct", "--minutes", fmt.Sprint(c.Float64("minutes"))}, true},
		{"It is tested on theories that it has not seen. CA10 is the percentage of answers within 0.1 of the exact probability.",
			[]string{"eval", "data/test.jsonl", "--scorer", "run"}, false},
	}
}

func runQuickstart(c *cli.Context) error {
	if c.Args().Present() {
		return usagef("quickstart takes no argument; name a folder with -o")
	}
	if !(c.Float64("minutes") > 0) || c.Int("theories") < 100 {
		return usagef("quickstart needs more than 0 minutes, and 100 theories or more")
	}
	dir := c.String("output")
	if dir == "" {
		var err error
		if dir, err = os.MkdirTemp("", "logictool-quickstart-"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }() // it is the system's to clear if we cannot
		fmt.Fprintln(c.App.Writer, "# The files go to a temporary folder. To keep them, give -o DIR.")
	}
	if err := writeSamples(dir, c.Bool("force")); err != nil {
		return err
	}
	back, err := os.Getwd()
	if err != nil {
		return err
	}
	if err := os.Chdir(dir); err != nil {
		return err
	}
	defer func() { _ = os.Chdir(back) }() // Windows removes no folder that is current
	fmt.Fprintln(c.App.Writer, "$ cd", shellWord(dir))

	for _, l := range lessons(c) {
		if l.writes && c.Bool("force") {
			l.args = append(l.args, "--force")
		}
		line := "$ logictool"
		for _, arg := range l.args {
			line += " " + shellWord(arg)
		}
		fmt.Fprintf(c.App.Writer, "\n# %s\n%s\n", l.about, line)
		if status := run(c.Context, l.args, c.App.Reader, c.App.Writer, c.App.ErrWriter); status != 0 {
			return exitStatus(status)
		}
	}
	return nil
}

func writeSamples(path string, force bool) error {
	dir, err := atomicfile.CreateDir(path, force)
	if err != nil {
		return err
	}
	defer dir.Abort()
	var planned []string
	if !holdsSamples(path) { // what has the names of the lessons' outputs is then the user's own
		planned = []string{"augmented.json", "trace.jsonl", "data", "run"}
	}
	if err := dir.ReplaceOnly(func(string) []string { return nil }, planned...); err != nil {
		return err
	}
	if err := os.CopyFS(dir.Path(), fixtures.FS); err != nil {
		return err
	}
	return dir.Commit()
}

// holdsSamples reports whether a quickstart has run in dir before.
func holdsSamples(dir string) bool {
	ours, _ := fixtures.FS.ReadFile("passages.txt")
	found, err := os.ReadFile(filepath.Join(dir, "passages.txt"))
	return err == nil && bytes.Equal(found, ours)
}

// shellWord quotes text for a POSIX shell, if it needs that.
func shellWord(text string) string {
	if strings.Trim(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

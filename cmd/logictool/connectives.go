package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/augment/connectives"
)

func connectivesCommand() *cli.Command {
	return &cli.Command{
		Name:  "gen-connectives",
		Usage: "generate multiple-choice questions that turn on connectives, direction and negation",
		Description: "Writes train, dev and test files and manifest.json into a folder. Dev and test have 1000 questions\n" +
			"each, with topics and sentence forms that train lacks.\n\n" +
			"Example:\n\n   logictool gen-connectives -o data --questions 8000",
		Flags: []cli.Flag{
			outputFlag("write into the folder `DIR`"),
			&cli.IntFlag{Name: "questions", Usage: "put `N` questions in train", Value: 4000},
			seedFlag(), forceFlag(),
		},
		Action: runConnectives,
	}
}

func runConnectives(c *cli.Context) error {
	settings := connectives.Settings{Questions: c.Int("questions"), Seed: c.Uint64("seed")}
	switch {
	case c.Args().Present():
		return usagef("unexpected argument %q; name the folder with -o", c.Args().First())
	case isStdout(c.String("output")):
		return usagef("name the folder to write with -o DIR")
	}
	folder := connectives.Folder{Path: c.String("output"), Force: c.Bool("force"), Generator: "logictool " + version()}
	manifest, err := connectives.Write(c.Context, settings, folder)
	if errors.Is(err, connectives.ErrSettings) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	_, err = fmt.Fprint(c.App.Writer, manifest)
	return err
}

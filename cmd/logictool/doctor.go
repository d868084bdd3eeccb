package main

import (
	"cmp"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/neural/doctor"
)

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name:  "doctor",
		Usage: "report the processor and the GPU, and check that the GPU computes what the CPU does",
		Description: "On a card, compares every operation and training steps of each model with the CPU, then times a step.\n" +
			"Exits with status 1 if there is a card that cannot be used, or that disagrees.\n\n" +
			"Example:\n\n   logictool doctor",
		Action: runDoctor,
	}
}

func runDoctor(c *cli.Context) error {
	if c.Args().Present() {
		return usagef("doctor takes no arguments")
	}
	var unwritten error
	err := doctor.Examine(c.Context, func(f doctor.Finding) {
		if f.Failed {
			f.Topic = "FAILED"
		}
		_, unwritten = fmt.Fprintf(c.App.Writer, "%-10s %s\n", f.Topic, f.Text)
	})
	return cmp.Or(err, unwritten)
}

package main

import (
	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/cmd/logictool/internal/serve"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:  "serve",
		Usage: "answer requests in JSON Lines on standard input and output, as the Python package makes them",
		Description: "Each line has a method and its params, and gets a line with a result or an error. docs/python.md lists the methods.\n\n" +
			"Example:\n\n" + `   echo '{"method": "extract", "params": {"texts": ["We walk unless it rains."]}}' | logictool serve`,
		Action: func(c *cli.Context) error {
			if c.Args().Present() {
				return usagef("serve takes no argument; it reads requests from standard input")
			}
			return serve.Run(c.Context, standardInput(c), c.App.Writer, version())
		},
	}
}

package main

import "github.com/urfave/cli/v2"

// commands returns a fresh table of the commands. Help lists them by name.
func commands() []*cli.Command {
	return []*cli.Command{
		auditCommand(),
		solveCommand(),
		augmentCommand(),
		completionCommand(),
		doctorCommand(),
		evalCommand(),
		explainCommand(),
		exportCommand(),
		gradeCommand(),
		predictCommand(),
		quickstartCommand(),
		serveCommand(),
		trainCommand(),
		problogCommand(),
		genCommand(),
		connectivesCommand(),
		extractCommand(),
		prologCommand(),
	}
}

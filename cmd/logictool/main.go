// Logictool makes exact data for logical reasoning, and trains and tests
// models on it. Run "logictool help" for its commands.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"sort"
	"syscall"

	"github.com/urfave/cli/v2"
)

func main() {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // nohup ignores it
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	// A closed pipe becomes a write error, so unfinished files are still removed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run runs a command line, given without the program's name, and returns its exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := newApp(commands())
	app.Reader, app.Writer, app.ErrWriter = stdin, stdout, stderr
	return conclude(ctx, stderr, app.RunContext(ctx, append([]string{app.Name}, flagsFirst(app.Commands, args)...)))
}

func newApp(table []*cli.Command) *cli.App {
	sort.Sort(cli.CommandsByName(table))
	prepare(table)
	return &cli.App{
		Name:                      "logictool",
		HelpName:                  "logictool",
		Usage:                     "make exact data for logical reasoning, and train and test models on it",
		Commands:                  table,
		Flags:                     []cli.Flag{&cli.BoolFlag{Name: "version", Usage: "print the version", DisableDefaultText: true}},
		Action:                    noCommand,
		After:                     closeScorers,
		EnableBashCompletion:      true,
		DisableSliceFlagSeparator: true, // goals, commands and column names may hold commas
		OnUsageError:              onUsageError,
		ExitErrHandler:            func(*cli.Context, error) {}, // the default one exits
		Metadata:                  map[string]any{consoleKey: &console{}},
	}
}

// prepare gives every command the same manners.
func prepare(table []*cli.Command) {
	for _, command := range table {
		command.OnUsageError = onUsageError
		command.HideHelpCommand = true // "help" and "h" may be files
		for _, flag := range command.Flags {
			if b, ok := flag.(*cli.BoolFlag); ok && !b.Value {
				b.DisableDefaultText = true
			}
		}
		prepare(command.Subcommands)
	}
}

func onUsageError(c *cli.Context, err error, _ bool) error {
	return usagef("%v; see %s --help", err, c.Command.HelpName)
}

// noCommand handles a command line that names none of the commands.
func noCommand(c *cli.Context) error {
	switch {
	case c.Bool("version"):
		_, err := fmt.Fprintln(c.App.Writer, "logictool", version(), runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH)
		return err
	case c.Args().Present():
		return usagef("there is no command %q; see logictool --help", c.Args().First())
	}
	cli.HelpPrinter(c.App.ErrWriter, cli.AppHelpTemplate, c.App)
	return exitStatus(exitUsage)
}

// version returns the module's version, which the go command derives from the tag or commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

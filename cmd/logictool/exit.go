package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/internal/option"
)

const (
	exitFailure = 1
	exitUsage   = 2

	// What a shell reports for a program that SIGINT or SIGPIPE ended.
	exitInterrupted = 130
	exitClosedPipe  = 141
)

// A usageError is a wrong call.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, withFlags(args)...)}
}

// messageOf returns the text of err, with the flag in place of each option that a library names in it.
func messageOf(err error) string { return option.Message(err, flagFor) }

var (
	wordBoundary = regexp.MustCompile(`([A-Za-z])([A-Z][a-z])`)
	unlikeFlags  = map[string]string{"Fields": "field", "Rate": "lr"} // that are not named as their options are
)

// flagFor turns MaxRecord into --max-record, and PCTStart into --pct-start.
func flagFor(name string) string {
	return "--" + cmp.Or(unlikeFlags[name], strings.ToLower(wordBoundary.ReplaceAllString(name, "$1-$2")))
}

// withFlags applies messageOf to the errors among the arguments of a format.
func withFlags(args []any) []any {
	args = slices.Clone(args)
	for i, arg := range args {
		if err, ok := arg.(error); ok {
			args[i] = errors.New(messageOf(err))
		}
	}
	return args
}

// A bareError is a failure that is printed without the program's name.
type bareError struct{ error }

func (e bareError) Unwrap() error { return e.error }

// An exitStatus ends the program with that status and no message.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// conclude prints how a command ended, and returns the exit status.
func conclude(ctx context.Context, stderr io.Writer, err error) int {
	if status, ok := errors.AsType[exitStatus](err); ok || err == nil {
		return int(status)
	}
	if closedPipe(err) {
		return exitClosedPipe
	}
	status, message := exitFailure, "logictool: "+messageOf(err)
	_, noHelpTopic := err.(cli.ExitCoder) //nolint:errorlint // a wrapped one is a child process that failed
	switch {
	case ctx.Err() != nil:
		status = exitInterrupted
		if errors.Is(err, context.Canceled) {
			message = "logictool: interrupted"
		}
	case errors.As(err, new(usageError)), noHelpTopic:
		status = exitUsage
	case errors.As(err, new(bareError)):
		message = messageOf(err)
	case errors.Is(err, fs.ErrExist):
		message += "; use --force to replace it"
	}
	fmt.Fprintln(stderr, message)
	return status
}

// closedPipe reports whether err says that nobody reads standard output any more.
func closedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	p, ok := errors.AsType[*fs.PathError](err)
	if !ok || p.Path != os.Stdout.Name() {
		return false
	}
	return errors.Is(p, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(p, windowsBrokenPipe) || errors.Is(p, windowsNoData))
}

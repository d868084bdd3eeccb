package main

import (
	"bufio"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/internal/atomicfile"
	"github.com/logictool/logictool/internal/textfile"
)

// stdinName stands for standard input in messages.
const stdinName = "stdin"

// standardInput returns a reader that Ctrl-C interrupts even while no input comes.
func standardInput(c *cli.Context) io.Reader {
	return interruptible(c, func() (io.ReadCloser, error) { return io.NopCloser(c.App.Reader), nil })
}

// interruptible opens and reads a stream on a goroutine of its own, because either may block for ever.
func interruptible(c *cli.Context, open func() (io.ReadCloser, error)) io.Reader {
	r, w := io.Pipe()
	context.AfterFunc(c.Context, func() { w.CloseWithError(c.Err()) })
	go func() {
		in, err := open()
		if err == nil {
			defer in.Close()
			_, err = io.Copy(w, in)
		}
		w.CloseWithError(err)
	}()
	return r
}

// maxFileFlag and encodingFlag are for the commands that call readText or readFile.
func maxFileFlag() cli.Flag {
	return sizeFlag("max-file", "refuse a program, or other file that is read whole, larger than `SIZE`", textfile.DefaultMaxFile)
}

// encodingFlag is among readerFlags too.
func encodingFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "encoding", Usage: "read text in the encoding `NAME`, such as windows-1252 or gbk", DefaultText: "UTF-8, or UTF-16 with its mark",
		Action: func(c *cli.Context, _ string) error {
			if err := textOptions(c).Validate(); err != nil {
				return usageError{err}
			}
			return nil
		},
	}
}

func textOptions(c *cli.Context) textfile.Options {
	return textfile.Options{Encoding: c.String("encoding"), MaxFile: sizeOf(c, "max-file")}
}

// readText returns the whole text of a file, or of standard input for "-".
func readText(c *cli.Context, path string) (string, error) {
	if path == "-" {
		return textOptions(c).ReadAll(stdinName, standardInput(c))
	}
	return textOptions(c).ReadFile(path)
}

// readFile returns a function that gives the whole text of a file.
func readFile(c *cli.Context) func(path string) (string, error) { return textOptions(c).ReadFile }

// A destination is a file or folder being written. Defer Abort, and call Commit on success.
type destination interface {
	Commit() error
	Abort()
}

// An output is a buffered destination.
type output interface {
	io.Writer
	destination
	// Flush ends the writing, after which only a rival run can make Commit fail.
	Flush() error
}

// createOutput starts a file that appears whole or not at all, or writes to
// standard output for "" and "-". Neither may be a file that the command reads.
func createOutput(c *cli.Context, path string) (output, error) {
	if !isStdout(path) && isInput(c, statOf(path)) {
		return nil, usagef("%s is also the input, which would be lost; name another file", path)
	}
	return createInPlace(c, path)
}

// createInPlace is createOutput for an output that holds all of the input, and so may replace it.
func createInPlace(c *cli.Context, path string) (output, error) {
	if isStdout(path) {
		if isInput(c, statOf(c.App.Writer)) { // after >>, the command would read what it writes, without end
			return nil, usagef("standard output goes to the input file; name another")
		}
		return stream{bufio.NewWriterSize(c.App.Writer, 64<<10)}, nil
	}
	if dir := c.Args().First(); dir != "" && isSplitIn(dir, statOf(path), usualSplits) {
		return nil, usagef("%s is a split of the input folder, and would be lost; name another file", path)
	}
	f, err := atomicfile.Create(path, c.Bool("force"))
	if err != nil {
		return nil, err
	}
	return f, nil
}

// isInput reports whether the command reads this ordinary file.
func isInput(c *cli.Context, file fs.FileInfo) bool {
	return file != nil && file.Mode().IsRegular() && slices.ContainsFunc(slices.Concat(c.Args().Slice(), c.StringSlice("rules")), func(path string) bool {
		return os.SameFile(file, statOf(path)) || path == "-" && os.SameFile(file, statOf(c.App.Reader))
	})
}

var usualSplits = []string{"train", "dev", "test"}

// isSplitIn reports whether file holds one of the splits of a generated folder.
func isSplitIn(dir string, file fs.FileInfo, splits []string) bool {
	return slices.ContainsFunc(splits, func(split string) bool {
		return slices.ContainsFunc([]string{".jsonl", ".csv", ".parquet", ".jsonl.gz", ".csv.gz"}, func(extension string) bool {
			return os.SameFile(file, statOf(filepath.Join(dir, split+extension)))
		})
	})
}

// statOf describes the file that a path or an open stream stands for, or returns nil.
func statOf(file any) (info fs.FileInfo) {
	switch file := file.(type) {
	case string:
		info, _ = os.Stat(file)
	case *os.File:
		info, _ = file.Stat()
	}
	return info
}

func isFolder(path string) bool {
	info := statOf(path)
	return info != nil && info.IsDir()
}

func isStdout(path string) bool { return path == "" || path == "-" || path == "/dev/stdout" }

type stream struct{ *bufio.Writer }

func (s stream) Commit() error { return s.Flush() }
func (stream) Abort()          {}

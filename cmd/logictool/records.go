package main

import (
	"errors"
	"io"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/atomicfile"
)

// readerFlags returns the flags of every command that reads a data file.
func readerFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "map", Usage: "read fields by the file's own `NAMES`, as in context=passage,options=A,B,C,answer=key"},
		choiceFlag("answers", "the `FORM` of the file's answers", "auto", "letter", "from0", "from1", "text"),
		encodingFlag(),
		&cli.BoolFlag{Name: "skip-bad", Usage: "warn about each bad record and go on"},
		sizeFlag("max-record", "refuse a record larger than `SIZE`", dataset.DefaultMaxRecord),
		&cli.IntFlag{Name: "max-nesting", Usage: "refuse JSON nested deeper than `N`", Value: dataset.DefaultMaxNesting},
	}
}

// readerOptions reads readerFlags, and --field, --lines and --max-context if the command has them.
func readerOptions(c *cli.Context) (dataset.Options, error) {
	opts := dataset.Options{Map: map[string][]string{}, Fields: c.StringSlice("field"), Lines: c.Bool("lines"), Answers: c.String("answers"), Encoding: c.String("encoding")}
	for _, list := range c.StringSlice("map") {
		role := ""
		for item := range strings.SplitSeq(list, ",") {
			if left, right, ok := strings.Cut(item, "="); ok {
				role, item = strings.TrimSpace(left), right
			}
			if role == "" {
				return opts, usagef("--map %s: want FIELD=NAME, as in context=passage", list)
			}
			names := opts.Map[role]
			if item = strings.TrimSpace(item); item != "" {
				names = append(names, item)
			}
			opts.Map[role] = names
		}
	}
	opts.MaxRecord, opts.MaxNesting, opts.MaxContext = sizeOf(c, "max-record"), c.Int("max-nesting"), sizeOf(c, "max-context")
	opts.Warn = func(err error) { warnf(c, "%v", err) }
	if c.Bool("skip-bad") {
		opts.SkipBad = func(err error) { warnf(c, "%v (skipped)", err) }
	}
	if err := opts.Validate(); err != nil {
		return opts, usageError{err}
	}
	return opts, nil
}

// openData opens a data file or folder, or standard input for "-".
func openData(c *cli.Context, path string) (*dataset.Reader, error) { return openSplit(c, path, "") }

// openSplit is openData for one split of a folder.
func openSplit(c *cli.Context, path, split string) (*dataset.Reader, error) {
	opts, err := readerOptions(c)
	if err != nil {
		return nil, err
	}
	if opts.Split = split; path == "-" {
		return dataset.NewReader(stdinName, standardInput(c), opts)
	}
	if info := statOf(path); info != nil && info.Mode()&os.ModeNamedPipe != 0 {
		return dataset.NewReader(path, interruptible(c, func() (io.ReadCloser, error) { return os.Open(path) }), opts)
	}
	return dataset.Open(path, opts)
}

// textData returns the value of --text as one record.
func textData(c *cli.Context, text string) (*dataset.Reader, error) {
	if strings.TrimSpace(text) == "" {
		return nil, usagef("--text is empty")
	}
	return dataset.FromText("--text", text, dataset.Options{MaxContext: sizeOf(c, "max-context")})
}

// A recordOutput writes records in their own format. Defer Abort, and call Commit on success.
type recordOutput struct {
	*dataset.Writer
	destination
	ended bool
}

// Flush is that of an [output].
func (o *recordOutput) Flush() error {
	file, isFile := o.destination.(output)
	if o.ended || !isFile {
		return nil
	}
	if err := o.Close(); err != nil {
		return err
	}
	o.ended = true
	return file.Flush()
}

// Commit ends the output and puts it in place.
func (o *recordOutput) Commit() error {
	if err := o.Flush(); err != nil {
		return err
	}
	return o.destination.Commit()
}

// createRecords starts an output for the records of in: a folder if in is one
// with a file for each record, and otherwise as createOutput does.
func createRecords(c *cli.Context, in *dataset.Reader, path string) (*recordOutput, error) {
	if in.IsFolder() && !isStdout(path) && !isDataFile(path) {
		dir, err := atomicfile.CreateDir(path, c.Bool("force") && !c.IsSet("shard"))
		if errors.Is(err, os.ErrExist) && c.IsSet("shard") { // force would remove the other shards' variants
			return nil, usagef("%s is not empty; give each shard a new folder, or a .jsonl file", path)
		}
		if err != nil {
			return nil, err
		}
		dir.Supersede("*-v[0-9]*-??????.txt", "*-v[0-9]*-??????.json") // the variants of an earlier run
		return &recordOutput{Writer: dataset.NewFolderWriter(dir.Path(), in), destination: dir}, nil
	}
	create := createInPlace
	if c.Bool("only-new") || c.Bool("skip-bad") || c.IsSet("shard") { // some records are left out
		create = createOutput
	}
	out, err := create(c, path)
	if err != nil {
		return nil, err
	}
	return &recordOutput{Writer: dataset.NewWriter(out, in), destination: out}, nil
}

func isDataFile(path string) bool {
	return strings.HasSuffix(strings.TrimSuffix(path, ".gz"), ".jsonl") || path == os.DevNull
}

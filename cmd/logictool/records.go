package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/atomicfile"
	_ "github.com/logictool/logictool/internal/firstgc" // for the tables of the workbook library
)

// readerFlags returns the flags of every command that reads a data file.
func readerFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "map", Usage: "read fields by the file's own `NAMES`, as in context=passage,options=A,B,C,answer=key"},
		choiceFlag("answers", "the `FORM` of the file's answers", "auto", "letter", "from0", "from1", "text"),
		&cli.StringFlag{Name: "label-names", Usage: "give the `NAMES` of the labels 0, 1, ..., as in entailment,neutral,contradiction"},
		&cli.StringFlag{Name: "sheet", Usage: "read the sheet `NAME` of a workbook that has several"},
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
	if opts.Sheet = c.String("sheet"); c.IsSet("label-names") {
		for name := range strings.SplitSeq(c.String("label-names"), ",") {
			opts.LabelNames = append(opts.LabelNames, strings.TrimSpace(name))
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
	return openRecords(dataset.Open, c, path, split)
}

// openHeldOut is openSplit for data to test on, which may also be a folder that has no splits.
func openHeldOut(c *cli.Context, path, split string) (*dataset.Reader, error) {
	return openRecords(dataset.OpenHeldOut, c, path, split)
}

func openRecords(open func(string, dataset.Options) (*dataset.Reader, error), c *cli.Context, path, split string) (*dataset.Reader, error) {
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
	return open(path, opts)
}

// textData returns the value of --text as one record.
func textData(c *cli.Context, text string) (*dataset.Reader, error) {
	if strings.TrimSpace(text) == "" {
		return nil, usagef("--text is empty")
	}
	return dataset.FromText("--text", text, dataset.Options{MaxContext: sizeOf(c, "max-context")})
}

// A closingOutput is a destination whose content must be ended first. Defer Abort, and call Commit on success.
type closingOutput struct {
	destination
	end   func() error
	ended bool
}

// Flush is that of an [output].
func (o *closingOutput) Flush() error {
	file, isFile := o.destination.(output)
	if o.ended || !isFile {
		return nil
	}
	if err := o.end(); err != nil {
		return err
	}
	o.ended = true
	return file.Flush()
}

// Commit ends the output and puts it in place.
func (o *closingOutput) Commit() error {
	if err := o.Flush(); err != nil {
		return err
	}
	return o.destination.Commit()
}

// An encoderOutput writes records of a command's own making.
type encoderOutput struct {
	*dataset.Encoder
	closingOutput
}

// createEncoder is createOutput for records, in the format that the name says, or else as JSON Lines.
func createEncoder(c *cli.Context, path string) (*encoderOutput, error) {
	out, err := createOutput(c, path)
	if err != nil {
		return nil, err
	}
	e := dataset.NewEncoder(out, dataset.FormatOf(path))
	return &encoderOutput{e, closingOutput{destination: out, end: e.Close}}, nil
}

// A recordOutput writes the records of an input, and those made of them.
type recordOutput struct {
	*dataset.Writer
	closingOutput
}

// createRecords starts an output for the records of in, in the format that the name says.
// Any other name gets the form of in, which may be a folder with a file for each record.
func createRecords(c *cli.Context, in *dataset.Reader, path string) (*recordOutput, error) {
	format := dataset.FormatOf(path)
	if in.IsFolder() && format == "" && !isStdout(path) && path != os.DevNull {
		return createRecordFolder(c, in, path)
	}
	create := createInPlace
	if c.Bool("only-new") || c.Bool("skip-bad") || c.IsSet("shard") || in.IsWorkbook() { // a part of the input is left out
		create = createOutput
	}
	out, err := create(c, path)
	if err != nil {
		return nil, err
	}
	w := dataset.NewWriter(out, in)
	w.Format = format
	return &recordOutput{w, closingOutput{destination: out, end: w.Close}}, nil
}

func createRecordFolder(c *cli.Context, in *dataset.Reader, path string) (*recordOutput, error) {
	dir, err := atomicfile.CreateDir(path, c.Bool("force") && !c.IsSet("shard"))
	if errors.Is(err, os.ErrExist) && c.IsSet("shard") { // force would remove the other shards' variants
		return nil, usagef("%s is not empty; give each shard a new folder, or a .jsonl file", path)
	}
	if err != nil {
		return nil, err
	}
	inPlace := os.SameFile(statOf(path), statOf(c.Args().First()))
	ours := func(old string) []string {
		if !inPlace {
			return dataset.VariantFiles(old)
		}
		rewritten, _ := fs.Glob(os.DirFS(dir.Path()), "*") // each takes the place of the input that it was made of
		return rewritten
	}
	if err := dir.ReplaceOnly(ours); err != nil {
		dir.Abort()
		return nil, err
	}
	return &recordOutput{dataset.NewFolderWriter(dir.Path(), in), closingOutput{destination: dir}}, nil
}

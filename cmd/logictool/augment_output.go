package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/augment"
	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/atomicfile"
	"github.com/logictool/logictool/internal/textfile"
)

// An augmented is a record with its variants, and their lines of the trace.
type augmented struct {
	record   *dataset.Record
	variants []augment.Variant
	trace    []byte
}

// An augmentOutput is where records, or the lines of --text, and the trace go.
type augmentOutput struct {
	records *recordOutput
	lines   output // for --text
	trace   output // nil without --trace
	onlyNew bool

	counts   augment.Counts
	filtered bool // a filter had variants to judge
}

// checkTrace refuses a trace that would collide with the variants.
func checkTrace(c *cli.Context) error {
	path, trace := c.String("output"), c.String("trace")
	if c.IsSet("trace") && isStdout(trace) == isStdout(path) && (isStdout(path) || atomicfile.Within(path, trace) || atomicfile.Within(trace, path)) {
		return usagef("--trace and the variants cannot go to the same place, nor one inside the other; give each its own")
	}
	return nil
}

func createAugmented(c *cli.Context, in *dataset.Reader) (*augmentOutput, error) {
	path, trace := c.String("output"), c.String("trace")
	out := &augmentOutput{onlyNew: c.Bool("only-new")}
	var err error
	if c.IsSet("text") {
		out.lines, err = createOutput(c, path)
	} else if out.records, err = createRecords(c, in, path); err == nil {
		out.records.Variants = true
	}
	if err != nil {
		return nil, err
	}
	if c.IsSet("trace") {
		if out.trace, err = createOutput(c, trace); err != nil {
			out.abort()
			return nil, err
		}
	}
	return out, nil
}

func (o *augmentOutput) write(a augmented) error {
	o.counts.Add(a.variants)
	if o.lines == nil && !o.onlyNew {
		if err := o.records.Write(a.record); err != nil {
			return err
		}
	}
	for _, v := range a.variants {
		var err error
		if o.lines != nil {
			_, err = fmt.Fprintln(o.lines, textfile.Printable(strings.TrimSpace(v.Text)))
		} else {
			err = o.records.Write(v.Record)
		}
		if err != nil {
			return err
		}
	}
	if o.trace == nil {
		return nil
	}
	_, err := o.trace.Write(a.trace)
	return err
}

func (o *augmentOutput) main() interface {
	destination
	Flush() error
} {
	if o.lines != nil {
		return o.lines
	}
	return o.records
}

// commit reports the counts, after putting the outputs in place. Both are on the disk before
// either has its name, and the trace has its name first, so that variants never stand without it.
func (o *augmentOutput) commit(c *cli.Context) error {
	if err := o.main().Flush(); err != nil {
		return err
	}
	if o.trace != nil {
		if err := o.trace.Commit(); err != nil {
			return err
		}
	}
	if err := o.main().Commit(); err != nil {
		return err
	}
	switch {
	case o.counts.Changed+o.counts.Reworded == 0 && o.filtered:
		warnf(c, "no variants: the filter kept none; lower --threshold, or train the filter for longer")
	case o.counts.Changed+o.counts.Reworded == 0:
		warnf(c, "no variants: no sentence has a connective, a quantifier or a comparison that can be rewritten safely")
	case o.lines == nil:
		fmt.Fprintf(c.App.ErrWriter, "%s: %s with a changed path, of %s, and %s\n",
			counted(o.counts.Records, "record"), counted(o.counts.Changed, "variant"), counted(o.counts.ChangedRecords, "record"), counted(o.counts.Reworded, "rewording"))
	}
	return nil
}

func (o *augmentOutput) abort() {
	o.main().Abort()
	if o.trace != nil {
		o.trace.Abort()
	}
}

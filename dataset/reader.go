package dataset

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/internal/textfile"
)

// The first records, up to these limits, decide what a file holds. If they
// leave that open, as the first answers of a sorted file do, a wider sample decides.
const (
	sampleRecords    = 64
	sampleBytes      = 1 << 20
	widerSampleBytes = 16 << 20
)

// A Reader streams the records of a file or a folder, once.
// Its errors read "file:line: what is wrong; what to do".
type Reader struct {
	name   string
	opts   Options
	schema *schema
	first  syntax // of the first file, which is the one to write
	sample []entry

	firstFile string

	// The file being read, and those of a folder that follow it.
	file   string
	closer io.Closer
	window window
	syntax syntax
	rest   []folderFile
	split  string // that it holds, if it is in a folder and has many records
	due    int    // the records that its manifest still promises

	warned           bool
	count, originals int
	original         *Record // the latest, if it has no id of its own
}

// Open opens a file, a folder that a generator wrote, a folder of shards, or
// a folder with a JSON file for each record, as MuTual has. If the folder lacks the split that
// opts name, the error is [io/fs.ErrNotExist].
func Open(path string, opts Options) (*Reader, error) {
	r := &Reader{name: path, opts: opts, rest: []folderFile{{path: path, records: promisedRecords(path)}}}
	if isFolder(path) {
		var err error
		if r.rest, err = folderFiles(path, opts.Split); err != nil {
			return nil, textfile.Named(path, err)
		}
	}
	return r.start(r.openNext)
}

// OpenHeldOut is [Open] for data to test on: a file, the split that opts name, or all of a
// folder that has no splits. It never falls back on another split, which training may have seen.
func OpenHeldOut(path string, opts Options) (*Reader, error) {
	r, err := Open(path, opts)
	if !errors.As(err, new(noSplitError)) {
		return r, err
	}
	split := opts.Split
	if opts.Split = ""; !isFolder(filepath.Join(path, "train")) {
		if r, err = Open(path, opts); err != nil || r.IsFolder() || r.split == undivided {
			return r, err
		}
		r.Close()
	}
	return nil, fmt.Errorf("%s: the folder has no %s split with questions in it; name the file to read", path, split)
}

// NewReader reads from a stream, which errors call name.
func NewReader(name string, in io.Reader, opts Options) (*Reader, error) {
	r := &Reader{name: name, opts: opts}
	return r.start(func() error { return r.begin(name, in) })
}

// FromText returns a reader whose one record is text, whatever that looks like.
func FromText(name, text string, opts Options) (*Reader, error) {
	text, err := textfile.Options{}.ReadAll(name, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	r := &Reader{name: name, opts: opts, file: name}
	r.first, r.syntax = &plainText{}, &single{entry{value: jsontree.NewText("text", text), line: 1}}
	return r.start(func() error { return nil })
}

func (r *Reader) start(open func() error) (_ *Reader, err error) {
	defer func() {
		if err != nil {
			r.Close()
		}
	}()
	if err := r.opts.Validate(); err != nil {
		return nil, err
	}
	if err := open(); err != nil {
		return nil, err
	}
	if err := r.fillSample(sampleRecords, sampleBytes); err != nil {
		return nil, err
	}
	if len(r.sample) == 0 && r.file != r.name && r.opts.Split != "" {
		return nil, textfile.Named(r.name, noSplitError(r.opts.Split))
	}
	if len(r.sample) == 0 {
		return nil, r.errorAtStart(errEmpty)
	}
	var failed *entry
	if r.schema, failed = newSchema(r.sample, r.first, r.opts); r.schema.unsettled {
		if err := r.fillSample(math.MaxInt, widerSampleBytes); err != nil {
			return nil, err
		}
		r.schema, failed = newSchema(r.sample, r.first, r.opts)
	}
	if failed != nil {
		return nil, failed.located()
	}
	return r, nil
}

func (r *Reader) fillSample(records, bytes int) error {
	for size := 0; len(r.sample) < records && size < bytes; {
		if n := len(r.sample); n > 0 && r.isLast(r.sample[n-1]) {
			break
		}
		e, ok, err := r.nextEntry()
		if !ok {
			return err
		}
		r.sample, size = append(r.sample, e), size+len(e.value.Raw())
	}
	return nil
}

// isLast reports whether nothing should be read after e, the latest entry. A line past the limit may have no end.
func (r *Reader) isLast(e entry) bool {
	return e.fatal || e.err != nil && r.opts.SkipBad == nil && r.window.midLine
}

func (r *Reader) errorAtStart(err error) error {
	if r.file != r.name {
		return textfile.Named(r.name, err)
	}
	return entry{file: r.name, line: 1, err: err}.located()
}

func (r *Reader) openNext() error {
	path := r.rest[0].path
	r.split, r.due, r.rest = r.rest[0].split, r.rest[0].records, r.rest[1:]
	r.Close()
	f, err := os.Open(path)
	if err != nil {
		return textfile.Named(path, err)
	}
	r.closer = f
	return r.begin(path, f)
}

func (r *Reader) begin(name string, in io.Reader) error {
	w := &r.window
	var err error
	if r.syntax, err = w.load(in, r.opts); err != nil {
		return textfile.Named(name, err)
	}
	if r.file = name; r.syntax == nil {
		r.syntax, err = recognise(w, name, r.opts)
	}
	unlike := err == nil && r.first != nil && shape(r.syntax) != shape(r.first)
	if unlike {
		err = fmt.Errorf("this is %s, and %s is %s; move one of them away", shape(r.syntax), r.firstFile, shape(r.first))
	}
	switch {
	case w.err != nil:
		return textfile.Named(name, w.err)
	case errors.Is(err, errEmpty) && (r.split != "" || r.due > 0):
		r.syntax = &single{} // a small run may leave a split empty, and its manifest knows
	case err != nil:
		_, fromProse := r.first.(*plainText) // the first file is then the likelier stray, and skipping would keep only that
		r.syntax = &single{entry{line: w.line, err: err, fatal: unlike && fromProse}}
	case r.first == nil:
		r.first, r.firstFile = r.syntax, name
	}
	return nil
}

// nextEntry returns the next entry of this file or a later one.
func (r *Reader) nextEntry() (entry, bool, error) {
	for {
		e, ok := r.syntax.next()
		switch {
		case r.window.err != nil:
			return e, false, textfile.Named(r.file, r.window.err)
		case !ok && r.due > 0:
			return e, false, fmt.Errorf("%s:%d: the file lacks %d of its records; copy or generate it again, %s", r.file, r.window.line, r.due, ignoreManifest)
		case ok || len(r.rest) == 0:
			if _, alone := r.syntax.(*jsonStream); e.fatal && alone && r.IsFolder() { // the next record starts with the next file
				e.fatal, r.syntax = false, &single{}
			}
			e.file, r.due = r.file, r.due-1
			return e, ok, nil
		}
		if err := r.openNext(); err != nil {
			return e, false, err
		}
	}
}

// Kind returns what the records hold.
func (r *Reader) Kind() Kind { return r.schema.kind }

// IsFolder reports whether r reads a folder with a file for each record.
func (r *Reader) IsFolder() bool { return r.file != r.name && r.split == "" }

// IsWorkbook reports whether r reads a workbook, whose other sheets, formulas and styles are not in its records.
func (r *Reader) IsWorkbook() bool { return r.first.format() == Workbook }

// Close closes the file that [Open] opened.
func (r *Reader) Close() error {
	closer := r.closer
	if r.closer = nil; closer == nil {
		return nil
	}
	return closer.Close()
}

// Records yields the records that are left. An error is the last thing it yields.
func (r *Reader) Records() iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		for {
			rec, err := r.next()
			if rec == nil && err == nil || !yield(rec, err) || err != nil {
				return
			}
		}
	}
}

// next returns nil and no error at the end.
func (r *Reader) next() (*Record, error) {
	for {
		var e entry
		if len(r.sample) > 0 {
			e, r.sample[0], r.sample = r.sample[0], entry{}, r.sample[1:]
		} else if next, ok, err := r.nextEntry(); ok {
			e = next
		} else if err == nil && r.count == 0 {
			return nil, r.errorAtStart(errors.New("every record is bad; mend the first, and look for the same fault in the rest"))
		} else {
			return nil, err
		}
		rec := &Record{File: e.file, Line: e.line, item: e.item, schema: r.schema}
		if e.err == nil {
			e.err = r.schema.decode(rec, e.value)
		}
		if e.err == nil {
			e.err = r.checkContext(rec)
		}
		switch {
		case e.err == nil:
			r.number(rec)
			return rec, nil
		case e.fatal || r.opts.SkipBad == nil:
			return nil, e.located()
		}
		r.originals++ // the others keep their numbers
		r.opts.SkipBad(e.located())
	}
}

// checkContext refuses more text than [Options] allow, and warns of the first question without a context.
func (r *Reader) checkContext(rec *Record) error {
	if most := r.opts.MaxContext; most > 0 && rec.textSize() > most {
		return option.Errorf("the record has more than %d bytes of text to analyse; split it into passages, or raise {MaxContext}", most)
	}
	if len(rec.Questions) == 0 || r.warned || r.opts.Warn == nil || r.schema.unmapped(contextRole) {
		return nil
	}
	if r.warned = isBlank(rec.Questions[0].Context) || isMissingText(rec.Questions[0].Context); r.warned {
		r.opts.Warn(rec.Errorf("the context is empty; here, and in any later record like it, the question stands alone"))
	}
	return nil
}

// number gives rec an id if it has none. Variants are not counted, so an
// original has the same number before and after they are added.
func (r *Reader) number(rec *Record) {
	r.count++
	rec.number = r.count
	id, source := rec.ID, rec.Source
	_, noRoomForIDs := r.first.(logiQA)
	if r.original != nil && (source != "" || noRoomForIDs) && sameQuestions(rec, r.original) {
		source = r.original.ID
	}
	switch {
	case source == "":
		r.originals++
		if r.original = nil; id == "" {
			id, r.original = strconv.Itoa(r.originals), rec
			if r.opts.Lines {
				id = strconv.Itoa(rec.Line)
			}
		}
	case id == "":
		id = fmt.Sprintf("%s-v%d", source, r.count)
	}
	rec.identify(id, source)
}

func sameQuestions(a, b *Record) bool {
	return len(a.Questions) > 0 && slices.EqualFunc(a.Questions, b.Questions, func(p, q Question) bool {
		return p.Text == q.Text && p.Answer == q.Answer && slices.Equal(p.Options, q.Options)
	})
}

// Questions yields the questions of a file whose kind is [MultipleChoice].
func (r *Reader) Questions() iter.Seq2[Question, error] {
	return flatten(r, MultipleChoice, "context=NAME,question=NAME,options=NAME,answer=NAME", func(rec *Record) []Question { return rec.Questions })
}

// Rows yields the rows of a file whose kind is [Rules]. Those of a theory are adjacent.
func (r *Reader) Rows() iter.Seq2[Row, error] {
	return flatten(r, Rules, "context=NAME,question=NAME,label=NAME,proba=NAME", func(rec *Record) []Row { return rec.Rows })
}

func flatten[T any](r *Reader, want Kind, mapping string, items func(*Record) []T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		if r.Kind() != want {
			yield(none, r.errorAtStart(option.Errorf("this holds %v, not %v; if its fields have other names, give {Map} %s", r.Kind(), want, mapping)))
			return
		}
		for rec, err := range r.Records() {
			if err != nil {
				yield(none, err)
				return
			}
			for _, item := range items(rec) {
				if !yield(item, nil) {
					return
				}
			}
		}
	}
}

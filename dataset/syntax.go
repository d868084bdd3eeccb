package dataset

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/internal/textfile"
)

// An entry is one record of a file, before it is understood.
type entry struct {
	value *value // unless err is set
	file  string
	line  int
	item  int // its place in a JSON array, from 1, where the line does not tell
	err   error
	fatal bool // err hides where the next entry starts
}

// A syntax is a way to lay records out in a file.
type syntax interface {
	// next returns the next entry, or false at the end.
	next() (entry, bool)
	// format returns the one that this is a form of, or "".
	format() Format
	// style returns how to write entries again as text, with room for the extra fields.
	style(extra ...string) style
}

// A style writes records as text.
type style struct {
	header, between, footer string
	appendRecord            func(dst []byte, record *value) []byte
}

// otherFiles names the kinds of file that people mistake for one that we read, by how they start.
var otherFiles = []struct{ magic, advice string }{
	{"\xd0\xcf\x11\xe0", "a workbook in the old format of Excel, or with a password; save it as .xlsx, without one"},
	{"ARROW1\x00", "an Arrow or Feather file; export it as Parquet"},
	{"\xff\xff\xff\xff", "an Arrow file; export it as Parquet"},
	{"\x80\x04\x95", "a Python pickle; export it as Parquet"},
	{"\x80\x05\x95", "a Python pickle; export it as Parquet"},
	{"X\n\x00\x00\x00", "R's own format; export it with write.csv"},
	{`{\rtf1`, "a document in rich text; save it as plain text"},
	{"%PDF-", "a PDF document; save its text"},
	{"\xfd7zXZ", "compressed with xz; unpack it"},
	{"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it"},
	{"BZh91AY&SY", "compressed with bzip2; unpack it"},
	{"version https://git-lfs", "a Git LFS pointer, not the data; run git lfs pull"},
}

// load returns the syntax of a file that is not text, or else sets w to read its text.
func (w *window) load(file io.Reader, opts Options) (syntax, error) {
	*w = window{line: 1, limit: cmp.Or(opts.MaxRecord, DefaultMaxRecord), nesting: cmp.Or(opts.MaxNesting, DefaultMaxNesting), buf: w.buf}
	stream, head, err := textfile.Unzip(file)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(head, []byte(parquetMagic)):
		return openParquet(file, stream, w.limit)
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return openWorkbook(stream, opts)
	case bytes.Contains(head, []byte("\x00ustar")):
		return nil, errors.New("this is a tar archive; unpack it")
	}
	for _, other := range otherFiles {
		if bytes.HasPrefix(head, []byte(other.magic)) {
			return nil, errors.New("this is " + other.advice)
		}
	}
	w.r, err = textfile.Options{Encoding: opts.Encoding}.NewReader(stream)
	return nil, err
}

var (
	jsonStart   = regexp.MustCompile(`^\s*(\{|\[\s*([\[\]{"]|$))`)
	pastedStart = regexp.MustCompile("^\\s*(```(?i:jsonl?|csv|tsv)\\s|((```|//|#).*\\s+)+\\[?\\s*(\\{\\s*\"|\\[\\s*\\[))")
	markupStart = regexp.MustCompile(`(?i)^\s*<(!doctype html|html|\?xml)`)
	// R's write.table by default: a line of quoted names with spaces between them, then a row.
	spacedStart = regexp.MustCompile(`^\s*"[^"\s]+"( "[^"\s]+")+\n["\d]`)
)

// recognise chooses the syntax of the text in w by how it starts.
func recognise(w *window, name string, opts Options) (syntax, error) {
	head := w.head()
	switch {
	case isBlank(head) && w.r == nil:
		return nil, errEmpty
	case opts.Lines:
		return &plainText{w: w, byLine: true}, nil
	case jsonStart.MatchString(head), mostlyObjects(head):
		return newJSON(w, head), nil
	case isLogiQA(head):
		return logiQA{w}, nil
	case pastedStart.MatchString(head):
		return nil, errors.New("a comment or a Markdown fence stands before the data; remove it")
	case markupStart.MatchString(head):
		return nil, errors.New("this is a web page or XML, not data; if it is a download, fetch the raw file")
	case spacedStart.MatchString(head):
		return nil, option.Errorf("spaces separate the columns; save the table with commas or tabs, as R's write.csv does, or give {Lines} if it is plain text")
	}
	if t := findCSV(w, head, opts); t != nil {
		return t, nil
	}
	if _, err := textfile.Check(firstLines(head+"\n.", 1)[0]); err != nil && FormatOf(name) != "" {
		return nil, err // the encoding is then the likelier fault
	}
	// Any bytes would pass for plain text, so here alone the name has a say.
	switch FormatOf(name) {
	case JSON, JSONLines:
		return nil, errors.New("this is not JSON, which starts with { or [; if it is plain text, name it .txt")
	case CSV, TSV:
		return nil, errNoHeader
	case Parquet, Workbook:
		return nil, errors.New("this is text, and not what its name says; if it is plain text, name it .txt")
	}
	return &plainText{w: w}, nil
}

var (
	errEmpty    = errors.New("there are no records; check the step that made this file")
	errNoHeader = option.Errorf("no row names the columns; add a header such as context,question,A,B,C,D,answer, or give {Fields} COLUMN")
)

// shape is equal for syntaxes whose records can be written to one file.
func shape(s syntax) string {
	switch s := s.(type) {
	case *table:
		return "a table of " + quoteAll(s.columns)
	case *parquetRows:
		text, names := "Parquet", s.LabelNames()
		for _, column := range slices.Sorted(maps.Keys(names)) {
			text += fmt.Sprintf(" with %q numbered for %s", column, quoteAll(names[column]))
		}
		return text
	case *plainText:
		return "plain text"
	case logiQA:
		return "LogiQA's lines"
	}
	return "JSON"
}

// firstLines returns up to n lines of head that are not blank, without their ends.
func firstLines(head string, n int) []string {
	var lines []string
	for line := range strings.Lines(head) {
		if len(lines) == n {
			break
		}
		if !isBlank(line) {
			lines = append(lines, strings.TrimSuffix(line, "\n"))
		}
	}
	return lines
}

// A single is a file of at most one entry: a given text, or the reason why the
// file cannot be read, so that the rest of its folder still can.
type single struct{ entry entry }

func (s *single) next() (entry, bool) {
	e := s.entry
	s.entry = entry{}
	return e, e.line > 0
}

func (*single) format() Format        { return "" }
func (*single) style(...string) style { return lineStyle }

package dataset

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/logictool/logictool/dataset/internal/columnar"
	"github.com/logictool/logictool/dataset/internal/jsontree"
)

// An Encoder writes records of the caller's own making, in any [Format].
//
// In Parquet, lists and objects become nested columns, and a column of numbers
// holds integers unless one of them is written with a point, as a [json.Number]
// can be. In a table, a list or an object is JSON in its cell.
type Encoder struct{ sink sink }

// NewEncoder returns an encoder of format, or of JSON Lines for "".
func NewEncoder(out io.Writer, format Format) *Encoder {
	return &Encoder{newSink(out, format, columnar.Options{})}
}

// Encode writes one record: anything that [encoding/json] encodes as an object.
func (e *Encoder) Encode(record any) error {
	line, err := jsontree.AppendLine(nil, record)
	if err != nil {
		return err
	}
	o := jsontree.Of(strings.TrimSpace(string(line)))
	if !isObject(o) {
		return fmt.Errorf("dataset: a record must be an object, and %T is not", record)
	}
	return e.sink.write(o)
}

// Close ends the output, which is not whole before. It does not close the underlying writer.
func (e *Encoder) Close() error { return e.sink.close() }

// A sink takes records, and has made a whole file of them once it is closed.
type sink interface {
	write(record *value) error
	close() error
}

// A sequence yields records, and can do so again.
type sequence = iter.Seq2[*value, error]

func newSink(out io.Writer, format Format, columns columnar.Options) sink {
	switch format {
	case JSON:
		return &textSink{out: out, style: new(jsonArray).style}
	case CSV:
		return &spool{finish: func(records sequence) error { return writeCSV(out, asRows(records), ',') }}
	case TSV:
		return &spool{finish: func(records sequence) error { return writeCSV(out, asRows(records), '\t') }}
	case Workbook:
		return &spool{finish: func(records sequence) error { return writeWorkbook(out, asRows(records)) }}
	case Parquet:
		return &spool{finish: func(records sequence) error { return columnar.Write(out, records, columns) }}
	}
	return &textSink{out: out, style: jsonLines{}.style}
}

// A textSink writes each record at once.
type textSink struct {
	out     io.Writer
	style   func(...string) style
	started *style
	buf     []byte
}

func (t *textSink) write(record *value) error {
	if t.started == nil {
		t.started = new(t.style())
		t.buf = append(t.buf[:0], t.started.header...)
	} else {
		t.buf = append(t.buf[:0], t.started.between...)
	}
	t.buf = t.started.appendRecord(t.buf, record)
	_, err := t.out.Write(t.buf)
	return err
}

func (t *textSink) close() error {
	end := t.style() // anew, since a reader has now seen how its file ends
	if t.started == nil {
		end.footer = end.header + end.footer
	}
	_, err := io.WriteString(t.out, end.footer)
	return err
}

// A spool keeps records in a temporary file, for a format whose columns are known only after the last.
type spool struct {
	finish func(sequence) error
	file   *os.File
	buf    *bufio.Writer
}

func (s *spool) write(record *value) (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "logictool-"); err != nil {
			return err
		}
		_ = os.Remove(s.file.Name()) // where the system allows this, no way of ending leaves the file behind
		s.buf = bufio.NewWriter(s.file)
	}
	_, err = s.buf.Write(appendCompact(s.buf.AvailableBuffer(), record))
	return err
}

func (s *spool) close() error {
	if s.file != nil {
		defer func() { _, _ = s.file.Close(), os.Remove(s.file.Name()) }()
	}
	return s.finish(s.records)
}

func (s *spool) records(yield func(*value, error) bool) {
	if s.file == nil {
		return
	}
	err := s.buf.Flush()
	for lines := bufio.NewReader(io.NewSectionReader(s.file, 0, 1<<62)); err == nil; {
		var line string
		if line, err = lines.ReadString('\n'); err == nil && !yield(jsontree.Of(line[:len(line)-1]), nil) {
			return
		}
	}
	if !errors.Is(err, io.EOF) {
		yield(nil, err)
	}
}

// appendCompact appends a record as one line.
func appendCompact(dst []byte, record *value) []byte {
	buf := bytes.NewBuffer(dst)
	if strings.Contains(record.Raw(), "\n") {
		_ = json.Compact(buf, []byte(record.Raw())) // it is valid
	} else {
		buf.WriteString(record.Raw())
	}
	return append(buf.Bytes(), '\n')
}

// asRows yields a header with the name of every field, and then each record's fields in that order.
func asRows(records sequence) iter.Seq2[[]*value, error] {
	return func(yield func([]*value, error) bool) {
		var header []*value
		column := map[string]int{}
		for record := range records { // an error comes again below
			for _, f := range record.Items() {
				if _, seen := column[f.Name()]; !seen {
					column[f.Name()], header = len(header), append(header, jsontree.NewText("", f.Name()))
				}
			}
		}
		if !yield(header, nil) {
			return
		}
		for record, err := range records {
			fields := make([]*value, len(header))
			for _, f := range record.Items() {
				fields[column[f.Name()]] = f
			}
			if !yield(fields, err) {
				return
			}
		}
	}
}

func writeCSV(out io.Writer, rows iter.Seq2[[]*value, error], sep rune) error {
	var line []byte
	for fields, err := range rows {
		cells := make([]string, len(fields))
		for i, f := range fields {
			cells[i] = f.String()
		}
		if line = appendRow(line[:0], cells, sep); err == nil {
			_, err = out.Write(line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

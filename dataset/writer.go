package dataset

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/logictool/logictool/dataset/internal/columnar"
	"github.com/logictool/logictool/dataset/internal/jsontree"
	"github.com/logictool/logictool/internal/textfile"
)

// A Writer writes records with every field that they were read with, as UTF-8.
type Writer struct {
	// Format, if set before the first Write, converts the records. Otherwise they keep the form
	// of their file, except that Parquet becomes JSON Lines and a workbook becomes CSV.
	Format Format

	// Variants, if set before the first Write, gives a table the columns for
	// the id and source of a variant. Other formats need no warning.
	Variants bool

	from *Reader
	out  io.Writer
	dir  string
	sink sink
}

// NewWriter returns a writer for the records of from, and those made of them.
// It does not buffer. The records of a folder become one stream.
func NewWriter(out io.Writer, from *Reader) *Writer { return &Writer{from: from, out: out} }

// NewFolderWriter returns a writer that puts each record in a new file in dir,
// which must exist. An original keeps the name of its file.
func NewFolderWriter(dir string, from *Reader) *Writer { return &Writer{from: from, dir: dir} }

// converts reports whether the records take another form than they have in their file.
func (w *Writer) converts() bool {
	switch w.Format {
	case "":
		return false
	case Parquet, Workbook:
		return true
	case JSON, CSV: // people give these names to JSON Lines and to tables with tabs too
		own := w.from.first.format()
		if w.Format == FormatOf(w.from.firstFile) && own == map[Format]Format{JSON: JSONLines, CSV: TSV}[w.Format] {
			return false
		}
	}
	return w.Format != w.from.first.format()
}

// style is that of the file, with room for what a variant adds.
func (w *Writer) style(...string) style {
	var extra []string
	s := w.from.schema
	if w.Variants && !s.hasID {
		extra = append(extra, "id")
	}
	if w.Variants && !s.hasSource {
		extra = append(extra, s.sourceName)
	}
	return w.from.first.style(extra...)
}

func (w *Writer) open() sink {
	s := w.from.schema
	switch {
	case w.sink != nil:
	case !w.converts():
		w.sink = &textSink{out: w.out, style: w.style}
	default:
		columns := columnar.Options{LabelNames: map[string][]string{s.answerName: s.labelNames}}
		if file, ok := w.from.first.(*parquetRows); ok {
			columns.Like = file.Reader
		}
		if w.sink = newSink(w.out, w.Format, columns); s.inCells && w.Format != CSV && w.Format != TSV {
			w.sink = s.withTypes(w.sink)
		}
	}
	return w.sink
}

// Write writes one record.
func (w *Writer) Write(r *Record) error {
	if r.schema != w.from.schema {
		return errors.New("dataset: the record is not from this writer's reader")
	}
	if r.err != nil {
		return r.err
	}
	o := r.tree()
	if r.schema.inCells && w.Variants && r.Source == "" && !r.schema.hasID {
		var e jsontree.Edits
		e.Add(o, "id", jsontree.Quote(r.ID))
		o = e.Apply(o)
	}
	if w.from.first.format() == Parquet && w.Format != Parquet {
		o = r.schema.withLabelText(o)
	}
	if w.out == nil {
		style := w.style()
		return w.writeFile(r, append(style.appendRecord([]byte(style.header), o), style.footer...))
	}
	if w.converts() {
		o = r.asObject(o)
	}
	return w.open().write(o)
}

// writeFile names the file after the one that r came from, and after its ID if that is taken.
func (w *Writer) writeFile(r *Record, data []byte) error {
	name := strings.TrimSuffix(filepath.Base(r.File), ".gz")
	ext := filepath.Ext(name)
	stem := strings.TrimSuffix(name, ext)
	other := stem + "-" + fileSafe(strings.TrimPrefix(r.ID, stem+"-")) + ext
	if r.changedID {
		name = other
	}
	f, err := createNew(filepath.Join(w.dir, name))
	if errors.Is(err, os.ErrExist) {
		f, err = createNew(filepath.Join(w.dir, other))
	}
	if err == nil {
		_, err = f.Write(data)
		err = errors.Join(err, f.Close())
	}
	if err != nil {
		return textfile.Named(name, err)
	}
	return nil
}

func createNew(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// fileSafe keeps the end of an id, without anything that a path gives a meaning to.
func fileSafe(id string) string {
	id = strings.Map(func(c rune) rune {
		if c == '-' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' {
			return c
		}
		return '_'
	}, id)
	return id[max(0, len(id)-64):]
}

// Close ends the output, which is not whole before. It does not close the underlying writer.
func (w *Writer) Close() error {
	if w.out == nil {
		return nil
	}
	return w.open().close()
}

var variantFile = regexp.MustCompile(`-v\d+-[0-9a-f]{6}\.(txt|json)$|-[1-9]\d{14}\.(txt|json)$`)

// VariantFiles returns the names of the files in dir that a folder writer wrote for variants.
func VariantFiles(dir string) (names []string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has none
	for _, e := range entries {
		if variantFile.MatchString(e.Name()) && holdsVariant(filepath.Join(dir, e.Name())) {
			names = append(names, e.Name())
		}
	}
	return names
}

func holdsVariant(path string) bool {
	text, _ := textfile.ReadFile(path)
	o, _, err := jsontree.Parse(text)
	return err == nil && new(schema).source(withNamedParts(o)) != ""
}

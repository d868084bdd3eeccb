package dataset

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/logictool/logictool/dataset/internal/jsontree"
)

// A Record is one unit of a file. Its fields are for reading: a [Writer] writes
// what the file held, or what [Record.Variant] or [Record.Relabel] made of it.
// Its methods may be called from any goroutine.
type Record struct {
	ID     string // the file's own, or else the record's number from 1
	Source string // the ID of the record that this is a variant of, or ""; never the value of a user's own "source"
	File   string
	Line   int

	// Texts is the prose of the record: the fields named in [Options], or else
	// the context, the instruction, each message of the user, or the paragraph.
	Texts []string

	Questions []Question // of MultipleChoice: one, or all those about a dialogue
	Rows      []Row      // of Rules: one, or all those about a theory

	raw    string // JSON
	schema *schema
	nested bool  // the questions are a list within the record
	number int   // among the file's records, from 1
	item   int   // as in entry
	err    error // why a changed record cannot be written

	changedID bool // it was made by Variant
}

func (r *Record) tree() *value { return withNamedParts(jsontree.Of(r.raw)) }

// IsEntailment reports whether r is a premise and a hypothesis. Its Rows are then
// about ordinary text, and a false label means "does not follow", not "is false".
func (r *Record) IsEntailment() bool { return r.schema != nil && r.schema.entailment }

// Field returns the JSON of one of the file's fields, or nil if the record lacks it.
// The name is matched as those of [Options.Map] are. A cell of a table is a string.
func (r *Record) Field(name string) json.RawMessage {
	if f := r.tree().Named(name); f != nil {
		return json.RawMessage(f.Raw())
	}
	return nil
}

// Errorf returns an error that begins with the record's file and line.
func (r *Record) Errorf(format string, args ...any) error {
	return entry{file: r.File, line: r.Line, item: r.item, err: fmt.Errorf(format, args...)}.located()
}

func (e entry) located() error {
	if e.item > 0 {
		return fmt.Errorf("%s:%d: record %d: %w", e.file, e.line, e.item, e.err)
	}
	return fmt.Errorf("%s:%d: %w", e.file, e.line, e.err)
}

// textSize returns the bytes of Texts, once for each question, and of the questions and their options.
func (r *Record) textSize() (size int) {
	for _, text := range r.Texts {
		size += len(text) * max(len(r.Questions), 1)
	}
	for _, q := range r.Questions {
		size += len(q.Text)
		for _, option := range q.Options {
			size += len(option)
		}
	}
	return size
}

// identify gives the record and its questions their ids.
func (r *Record) identify(id, source string) {
	r.ID, r.Source = id, source
	part := func(id string, i int) string {
		if !r.nested || id == "" {
			return id
		}
		return id + "-" + strconv.Itoa(i+1)
	}
	for i := range r.Questions {
		r.Questions[i].ID, r.Questions[i].Source = part(id, i), part(source, i)
	}
	for i := range r.Rows {
		r.Rows[i].ID = cmp.Or(r.Rows[i].ID, part(id, i))
	}
}

// Package dataset holds the records of both reasoning tasks, and reads and
// writes their files.
//
// [Open] recognises a file by its content: multiple-choice questions, entailment,
// rule data, instruction data, any other table, and plain text, in JSON, CSV,
// Parquet or a workbook. A [Reader] streams its records, and a [Writer] writes
// them with every field kept, known or not, in the same [Format] or another.
// An [Encoder] writes records that come from no file.
package dataset

// Every file is read in two stages. A syntax (JSON, a table, Parquet, LogiQA's lines,
// plain text) cuts the file into entries and presents each as one JSON value.
// A schema then finds the context, the options and the labels in that value.
// A changed record is its JSON with some values replaced, which a sink
// turns into the form of the output.

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/internal/textfile"
)

// The limits on a record, unless [Options] give others.
const (
	DefaultMaxRecord  = 16 << 20 // bytes
	DefaultMaxNesting = 10_000   // levels of JSON, and the most that encoding/json reads
)

// Options say how to read a file. The zero value suits every published format.
type Options struct {
	// Map gives the file's own names for fields, such as "context" or "answer".
	// Only "options" takes several. A name may be a path such as "meta.depth",
	// and an empty list says that the file has no such field.
	Map map[string][]string

	// Fields names the fields that become [Record.Texts].
	Fields []string

	// Lines reads any file as plain text, with a record for each line that is not blank.
	Lines bool

	// Split chooses "train", "dev" or "test" of a folder; "" is all of it.
	// A folder that is not divided has only "train".
	Split string

	// Answers says how answers are written, where that is ambiguous: "letter",
	// "from0", "from1" or "text". With "" or "auto", the file decides.
	Answers string

	// LabelNames says what the labels 0, 1, ... stand for, such as "entailment" and
	// "not_entailment". It overrides the names in the metadata of a Parquet file.
	LabelNames []string

	// Sheet names the one to read in a workbook that has several.
	Sheet string

	// Encoding names the encoding of a file that is neither UTF-8 nor UTF-16 with its mark.
	Encoding string

	// MaxRecord and MaxNesting, unless 0, replace [DefaultMaxRecord] and [DefaultMaxNesting].
	MaxRecord, MaxNesting int

	// MaxContext, unless 0, bounds the bytes of prose in a record: its Texts, once for
	// each of its Questions, and those with their options. A record with more is bad.
	MaxContext int

	// SkipBad, if set, is told of each bad record, and reading goes on. Damage
	// that hides where the next record starts is still an error.
	SkipBad func(error)

	// Warn, if set, is told of the first question whose context is empty.
	Warn func(error)
}

// Validate reports what is wrong with o, whatever the file.
func (o Options) Validate() error {
	for _, name := range slices.Sorted(maps.Keys(o.Map)) {
		switch r, ok := roleNamed(name); {
		case !ok:
			return option.Errorf("{Map}: there is no field %q; choose from %s", name, strings.Join(roleNames(), ", "))
		case len(o.Map[name]) > 1 && r != optionsRole:
			return option.Errorf("{Map}: %s takes one name, and got %s", name, quoteAll(o.Map[name]))
		}
	}
	_, knownForm := answerForms[o.Answers]
	distinct := slices.Compact(slices.Sorted(slices.Values(o.LabelNames)))
	switch {
	case !knownForm:
		return option.Errorf("{Answers} %q: choose one of auto, letter, from0, from1, text", o.Answers)
	case len(o.LabelNames) == 1 || len(distinct) < len(o.LabelNames) || slices.Contains(distinct, ""):
		return option.Errorf("{LabelNames} takes a name of its own for each label, as in entailment,not_entailment")
	case min(o.MaxRecord, o.MaxNesting, o.MaxContext) < 0:
		return errors.New("no limit can be negative")
	case o.Lines && len(o.Fields)+len(o.Map) > 0:
		return option.Errorf("{Lines} reads plain text, which has no fields for {Fields} or {Map}")
	}
	return textfile.Options{Encoding: o.Encoding}.Validate()
}

// A Kind is what the records of a file hold.
type Kind int

// The kinds of file.
const (
	Text           Kind = iota // plain text, or a table of any other shape
	Instructions               // prompts for a language model
	Rules                      // records with [Record.Rows]
	MultipleChoice             // records with [Record.Questions]
)

// String describes the kind in a few words.
func (k Kind) String() string {
	switch k {
	case Instructions:
		return "instruction data"
	case Rules:
		return "rule data"
	case MultipleChoice:
		return "multiple-choice questions"
	}
	return "text"
}

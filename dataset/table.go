package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
)

// A table is CSV or a sheet of a workbook, under a row that names the columns.
type table struct {
	rows    interface{ next() (row, bool) }
	sep     rune // 0 in a workbook
	columns []string
	opts    Options
}

// A row is the cells of a table's row.
type row struct {
	cells []string
	text  string // as CSV has it
	line  int
	err   error
}

const (
	maxTitleRows = 20  // how far down the header is looked for
	sampleRows   = 8   // how many rows below it must bear it out
	knownColumn  = 100 // what each name that we know adds to the score of a header
)

// mmluColumns names the columns of MMLU's own files, which have no header. For other rows it returns nil.
func mmluColumns(rows []row) []string {
	columns := []string{"question", "A", "B", "C", "D", "answer"}
	isQuestion := func(r row) bool {
		return len(r.cells) == len(columns) && slices.Contains(columns[1:5], r.cells[5]) && !isKnownKey(jsontree.Key(r.cells[0]))
	}
	if len(rows) == 0 || !isQuestion(rows[0]) || 2*count(rows, isQuestion) <= len(rows) {
		return nil
	}
	return columns
}

func (o Options) knows(column string) bool {
	key := jsontree.Key(column)
	return isKnownKey(key) || o.names(key)
}

// couldBeHeader tells the names of columns from the pieces of a sentence.
func couldBeHeader(cells []string, opts Options) bool {
	return all(cells, func(cell string) bool {
		cell = strings.TrimSpace(cell)
		words := len(strings.Fields(cell))
		isSentence := words > 2 && strings.ContainsAny(cell[len(cell)-1:], ".!")
		return len(cell) <= 64 && words <= 5 && !isSentence || opts.knows(cell)
	})
}

// score says how much t's columns look like the header of body: 0 if not at all.
func (t *table) score(body []row, atTop bool) int {
	if len(t.columns) == 1 {
		// "Question" may head a page of prose, whereas "text" at the top is a column.
		name := t.columns[0]
		if t.opts.names(jsontree.Key(name)) || atTop && slices.Contains([]string{"text", "context", "instruction", "prompt"}, name) {
			return 1
		}
		return 0
	}
	known, named := count(t.columns, t.opts.knows), len(t.columns)-count(t.columns, isBlank)
	fitting := count(body, func(r row) bool { return r.err == nil && t.fits(r.cells) })
	// In prose a space follows a comma, and a line ends as a sentence does.
	prose := slices.ContainsFunc(t.columns, func(name string) bool { return strings.HasPrefix(name, " ") || strings.HasSuffix(name, ".") })
	switch {
	case known >= 2 && (fitting > 0 || atTop || 2*known > named),
		known == 1 && (2*fitting > len(body) || atTop && !prose):
		return knownColumn*known + fitting
	case named >= 2 && fitting > 0 && fitting == len(body) && !prose:
		return 2
	}
	return 0
}

// fits reports whether there is a cell for each named column, and no text beyond them.
func (t *table) fits(cells []string) bool {
	n := min(len(cells), len(t.columns))
	return all(cells[n:], isBlank) && all(t.columns[n:], isBlank)
}

func (t *table) next() (entry, bool) {
	for {
		r, ok := t.rows.next()
		isRule := t.sep == '|' && strings.Trim(r.text, "|-: \n") == "" // under a header in Markdown
		switch {
		case !ok, r.err != nil:
			return entry{line: r.line, err: r.err}, ok
		case all(r.cells, isBlank), isRule, slices.Equal(r.cells, t.columns): // the header again, where files were joined
			continue
		case !t.fits(r.cells):
			return entry{line: r.line, err: fmt.Errorf("the row has %d cells and the header %d; give every cell, and put quotes around text that holds %q",
				len(r.cells), len(t.columns), t.sep)}, true
		}
		return entry{line: r.line, value: t.object(r)}, true
	}
}

// object returns a row as JSON, with a member for each column.
func (t *table) object(r row) *value {
	members := make([]*value, len(t.columns))
	for i, name := range t.columns {
		cell := ""
		if i < len(r.cells) {
			cell = r.cells[i]
		}
		if cell == "NA" && t.mayHoldOptions(name) && r.quotesItsText() {
			cell = ""
		}
		members[i] = cellValue(name, cell)
	}
	return jsontree.NewObject(members...)
}

func (t *table) mayHoldOptions(column string) bool {
	key := jsontree.Key(column)
	return optionKey.MatchString(key) || t.opts.names(key)
}

// quotesItsText reports whether the row is as R writes one, so that its bare NA is a gap and not a word.
func (r row) quotesItsText() bool {
	return r.text != "" && !strings.Contains(r.text, `"NA"`) && all(r.cells, func(cell string) bool {
		_, isNumber := parseNumber(cell)
		start, _, _ := strings.Cut(cell, `"`)
		isQuoted := strings.Contains(r.text, `"`+start+`"`) || strings.Contains(r.text, `"`+start+`\"`)
		return isNumber || isQuoted || slices.Contains([]string{"NA", "TRUE", "FALSE"}, cell)
	})
}

// cellValue returns a cell as a string, unless it holds parts of the record that are found by their names.
func cellValue(column, cell string) *value {
	v := jsontree.NewText(column, cell)
	if key := v.Key(); isKeyOf(key, questionsRole, messagesRole) || slices.Contains([]string{"question", "triples", "rules"}, key) {
		if inner := v.Unpacked(); isObject(inner) || isArray(inner) && key != "question" {
			return inner
		}
	}
	return v
}

func (t *table) format() Format {
	switch t.sep {
	case 0:
		return Workbook
	case '\t':
		return TSV
	}
	return CSV
}

func (t *table) style(extra ...string) style {
	sep, columns := t.sep, slices.Concat(t.columns, extra)
	if sep == oneColumn || sep == 0 {
		sep = ','
	}
	return style{header: string(appendRow(nil, columns, sep)), appendRecord: func(dst []byte, record *value) []byte {
		cells := make([]string, len(columns))
		for i, f := range record.Items() {
			if i < len(t.columns) {
				cells[i] = f.String()
			} else if j := slices.Index(extra, f.Name()); j >= 0 {
				cells[len(t.columns)+j] = f.String()
			}
		}
		return appendRow(dst, cells, sep)
	}}
}

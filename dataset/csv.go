package dataset

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// oneColumn is the separator of a table that has none. No text holds it.
const oneColumn = '\x1f'

var (
	errOpenQuote  = errors.New("a quote opens in this row and never closes; close it, or fetch the file again if it was cut short")
	errStrayQuote = errors.New(`a quoted cell goes on after its closing quote; close each quote, and write one inside a cell as ""`)
)

// findCSV looks for a header among the first lines, and drops it and the title above it from w.
func findCSV(w *window, head string, opts Options) (best *table) {
	if columns := mmluColumns(firstRows(head, ',')); columns != nil {
		return &table{rows: &csvRows{w: w, sep: ','}, sep: ',', columns: columns, opts: opts}
	}
	bestScore, bestEnd := 0, 0
	end, tried := 0, 0
	for line := range strings.Lines(head) {
		if end += len(line); isBlank(line) {
			continue
		}
		for _, sep := range []rune{',', ';', '\t', '|', oneColumn} {
			header := firstRows(line, sep)[0]
			if header.err != nil || (len(header.cells) == 1) != (sep == oneColumn) || !couldBeHeader(header.cells, opts) {
				continue
			}
			t, body := &table{rows: &csvRows{w: w, sep: sep}, sep: sep, columns: header.cells, opts: opts}, firstRows(head[end:], sep)
			if t.lacksRowNames(body) {
				t.columns = slices.Insert(t.columns, 0, "")
			}
			if score := t.score(body, tried == 0); score > bestScore {
				best, bestScore, bestEnd = t, score, end
			}
		}
		if tried++; tried == maxTitleRows {
			break
		}
	}
	w.drop(bestEnd)
	return best
}

// lacksRowNames recognises R's write.table, whose header has no cell above the numbers of the rows.
func (t *table) lacksRowNames(body []row) bool {
	return len(body) > 0 && all(body[:min(2, len(body))], func(r row) bool {
		return len(r.cells) == len(t.columns)+1 && strings.HasPrefix(r.text, `"`) && integer.MatchString(r.cells[0]) && !isBlank(r.cells[len(r.cells)-1])
	})
}

// firstRows returns enough rows of text to judge a header by.
func firstRows(text string, sep rune) (rows []row) {
	c := csvRows{w: &window{text: text, limit: len(text)}, sep: sep}
	for r, ok := c.next(); ok && len(rows) < sampleRows; r, ok = c.next() {
		rows = append(rows, r)
	}
	return rows
}

// csvRows reads a row at a time from a window, so that it can go on after a bad one.
type csvRows struct {
	w   *window
	sep rune
	buf bufio.Reader
}

func (c *csvRows) next() (row, bool) {
	line := c.w.firstLine()
	if line == "" {
		return row{}, false
	}
	cells, n, err := c.split(line)
	if err != nil { // the quotes cannot be trusted, so the next row may start on the next line
		return row{line: c.w.takeLines(len(line)).line, err: err}, true
	}
	for i, cell := range cells {
		cells[i] = unguard(cell)
	}
	p := c.w.takeLines(n)
	return row{cells, p.text, p.line, p.err}, true
}

var (
	backslashes     = strings.NewReplacer(`\"`, `""`, `\\`, `\`)
	spaceAfterQuote = regexp.MustCompile(`([^"]") +([,;\t|\n]|$)`)
)

// split returns the cells and the length of the row that starts with line.
func (c *csvRows) split(line string) (cells []string, n int, err error) {
	strict := c.reader(c.w.peek())
	if cells, err = strict.Read(); err == nil {
		return cells, int(strict.InputOffset()), nil
	}
	// R's write.table and Spark write \" for a quote, and people type spaces around quotes.
	mended := spaceAfterQuote.ReplaceAllString(line, "$1$2")
	if strings.Contains(line, `\"`) {
		mended = backslashes.Replace(mended)
	}
	typed := c.reader(strings.NewReader(mended))
	typed.TrimLeadingSpace = c.sep != '\t'
	if cells, err := typed.Read(); err == nil {
		return cells, len(line), nil
	}
	switch {
	case errors.Is(err, csv.ErrBareQuote):
		lazy := c.reader(c.w.peek())
		lazy.LazyQuotes = true
		cells, err = lazy.Read()
		return cells, int(lazy.InputOffset()), err
	case c.sep == '\t', c.sep == oneColumn: // these are often written with no quoting at all
		return strings.Split(strings.TrimSuffix(line, "\n"), string(c.sep)), len(line), nil
	case !errors.Is(err, csv.ErrQuote):
		return nil, 0, err
	case strings.Count(c.w.text[:strict.InputOffset()], `"`)%2 == 1:
		return nil, 0, errOpenQuote
	}
	return nil, 0, errStrayQuote
}

func (c *csvRows) reader(in io.Reader) *csv.Reader {
	c.buf.Reset(in)
	r := csv.NewReader(&c.buf)
	r.Comma = c.sep
	return r
}

// appendRow appends a line of a table, in which no cell is a formula.
func appendRow(dst []byte, cells []string, sep rune) []byte {
	guarded := slices.Clone(cells)
	for i, cell := range cells {
		if isFormula(cell) {
			guarded[i] = "'" + cell
		}
	}
	buf := bytes.NewBuffer(dst)
	w := csv.NewWriter(buf)
	w.Comma = sep
	_ = w.WriteAll([][]string{guarded}) // writing to memory cannot fail
	return buf.Bytes()
}

// isFormula reports whether text needs an apostrophe before it, which keeps a
// spreadsheet from running it. Text that already looks guarded gets another, so
// that [unguard] gives back exactly what was written.
func isFormula(text string) bool {
	text = strings.TrimLeft(text, "' \t\r\n")
	first, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsRune("=+-@＝＋－＠", first) && !signedNumber.MatchString(text)
}

var signedNumber = regexp.MustCompile(`^[+-]([\d.,]+([eE][+-]?\d+)?%?)?$`)

func unguard(cell string) string {
	if strings.HasPrefix(cell, "'") && isFormula(cell) {
		return cell[1:]
	}
	return cell
}

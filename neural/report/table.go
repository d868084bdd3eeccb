package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/logictool/logictool/internal/textfile"
	"github.com/logictool/logictool/neural/metric"
	"github.com/logictool/logictool/neural/score"
)

// A table is shown the same in text and on a page. Its first column names the rows.
type table struct {
	Title, Note string // the note is for pages
	Head        []string
	Rows        []row

	Constant int   // if not 0, the column from which the figures are the best constant's
	Controls []int // other columns that are there to compare with
	Prose    bool  // the cells are words, not figures
}

type row struct {
	Cells  []string
	Shades []float64 // if set, from 0 to 1 for each cell
	Beyond []bool    // if set, the cells that test deeper than their run was trained
	Total  bool
}

func (t *table) add(cells ...string) {
	t.Rows = append(t.Rows, row{Cells: cells, Total: cells[0] == all || cells[0] == testAll})
}

// Control reports whether a column is there to compare with.
func (t table) Control(column int) bool {
	return t.Constant > 0 && column >= t.Constant || slices.Contains(t.Controls, column)
}

func (t *table) write(w io.Writer) error {
	if t.Title != "" {
		fmt.Fprintln(w, textfile.Printable(t.Title))
	}
	align := tabwriter.AlignRight
	if t.Prose {
		align = 0
	}
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', align)
	for i, r := range append([]row{{Cells: t.Head}}, t.Rows...) {
		for j, cell := range r.Cells {
			const label = "| best constant: "
			switch {
			case j == 0 || j != t.Constant:
			case i == 0:
				cell = label + cell
			default:
				cell = fmt.Sprintf("|%*s", len(label)+len(t.Head[j])-1, cell)
			}
			if fmt.Fprint(columns, textfile.Printable(cell)); !t.Prose || j < len(r.Cells)-1 {
				fmt.Fprint(columns, "\t")
			}
		}
		fmt.Fprintln(columns)
	}
	return columns.Flush()
}

// writeTables puts a blank line between them.
func writeTables(w io.Writer, tables []table) error {
	for i, t := range tables {
		if i > 0 {
			fmt.Fprintln(w)
		}
		if err := t.write(w); err != nil {
			return err
		}
	}
	return nil
}

// A group is some of the questions, under the name that its row has.
type group[S any] struct {
	name    string
	summary S
}

// countHead and countCells begin a table of groups. It has a column for the unanswered if there are any in total.
func countHead(total metric.Counts) []string {
	if total.Unanswered == 0 {
		return []string{"questions", "n"}
	}
	return []string{"questions", "n", "unanswered"}
}

func countCells(name string, c, total metric.Counts) []string {
	return []string{name, strconv.Itoa(c.N), strconv.Itoa(c.Unanswered)}[:len(countHead(total))]
}

func joinTitles(titles ...string) string {
	return strings.Join(slices.DeleteFunc(titles, func(title string) bool { return title == "" }), ": ")
}

func samplesTitle[S any](r *score.SampleReport[S]) string {
	if r == nil {
		return ""
	}
	return fmt.Sprintf("Means over %d samples a question (%d samples had no answer)", r.N, r.Unanswered)
}

// writeLines keeps a text's line ends, and none of its other control characters.
func writeLines(w io.Writer, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		fmt.Fprintln(w, textfile.Printable(line))
	}
}

func percent(share float64) string { return fixed(100*share, 1) }

func decimal(x float64) string { return fixed(x, 4) }

// fixed rounds x to so many places, and gives a zero no sign.
func fixed(x float64, places int) string {
	text := strconv.FormatFloat(x, 'f', places, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

func interval(i [2]float64) string { return percent(i[0]) + " to " + percent(i[1]) }

func estimate(e metric.Estimate) string { return percent(e.Value) + " (" + interval(e.Interval) + ")" }

// keys returns those of m, with the numbers first and in their order.
func keys[V any](m map[string]V) []string {
	number := func(key string) uint {
		n, err := strconv.ParseUint(key, 10, 32)
		if err != nil {
			return ^uint(0)
		}
		return uint(n)
	}
	return slices.SortedFunc(maps.Keys(m), func(a, b string) int { return cmp.Or(cmp.Compare(number(a), number(b)), cmp.Compare(a, b)) })
}

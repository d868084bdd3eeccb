package dataset

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/logictool/logictool/dataset/internal/jsontree"
	"github.com/logictool/logictool/internal/option"
)

// openWorkbook returns the sheet that opts name, or else the only visible one that holds records.
func openWorkbook(in io.Reader, opts Options) (*table, error) {
	book, err := excelize.OpenReader(in)
	if err == nil {
		defer func() { _ = book.Close() }()
	}
	if err != nil || book.SheetCount == 0 {
		return nil, errors.New("this is a zip archive, or a workbook that is damaged; unpack it, or save it again as .xlsx")
	}
	var found []string
	var best *table
	bestScore := 0
	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); !strings.EqualFold(sheet, opts.Sheet) && (opts.Sheet != "" || !visible) {
			continue
		}
		rows, err := sheetRows(book, sheet)
		if err != nil {
			return nil, fmt.Errorf("the sheet %q is damaged (%w); save the workbook again", sheet, err)
		}
		t, score := findHeader(rows, opts)
		switch score = min(score, 2*knownColumn); { // beyond two names that we know, one sheet is as likely as another
		case score > bestScore:
			best, bestScore, found = t, score, []string{sheet}
		case score == bestScore && t != nil:
			found = append(found, sheet)
		}
	}
	switch {
	case opts.Sheet != "" && !slices.ContainsFunc(book.GetSheetList(), func(name string) bool { return strings.EqualFold(name, opts.Sheet) }):
		return nil, option.Errorf("there is no sheet %q, only %s; check {Sheet}", opts.Sheet, quoteAll(book.GetSheetList()))
	case best == nil:
		return nil, errNoHeader
	case len(found) > 1:
		return nil, option.Errorf("the sheets %s all hold tables; name one with {Sheet}", quoteAll(found))
	}
	return best, nil
}

func findHeader(rows []row, opts Options) (best *table, bestScore int) {
	for i, header := range rows[:min(len(rows), maxTitleRows)] {
		body := rowList(rows[i+1:])
		t := &table{rows: &body, columns: header.cells, opts: opts}
		if score := t.score(body[:min(len(body), sampleRows)], i == 0); score > bestScore && couldBeHeader(header.cells, opts) {
			best, bestScore = t, score
		}
	}
	return best, bestScore
}

type rowList []row

func (l *rowList) next() (r row, ok bool) {
	if ok = len(*l) > 0; ok {
		r, *l = (*l)[0], (*l)[1:]
	}
	return r, ok
}

// sheetRows returns the rows that are not blank, all of one length, with each cell as the sheet shows it.
func sheetRows(book *excelize.File, sheet string) (rows []row, err error) {
	shown, errShown := book.GetRows(sheet)
	stored, errStored := book.GetRows(sheet, excelize.Options{RawCellValue: true})
	merged, errMerged := book.GetMergeCells(sheet, true)
	if err := errors.Join(errShown, errStored, errMerged); err != nil {
		return nil, err
	}
	width := 0
	for _, cells := range shown {
		width = max(width, len(cells))
	}
	faults := make([]error, len(shown))
	for y, cells := range shown[:min(len(shown), len(stored))] {
		for x := range min(len(cells), len(stored[y])) {
			cells[x] = unrounded(cells[x], stored[y][x])
			if cells[x] == "" && faults[y] == nil {
				cells[x], faults[y] = computed(book, sheet, x, y)
			}
		}
		shown[y] = append(cells, make([]string, width-len(cells))...)
	}
	for _, block := range merged { // a passage beside several questions belongs to each
		x, top, _ := excelize.CellNameToCoordinates(block.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(block.GetEndAxis())
		for y := top; y < min(bottom, len(shown)) && x <= width; y++ {
			shown[y][x-1] = shown[top-1][x-1]
		}
	}
	for y, cells := range shown {
		if !all(cells, isBlank) {
			rows = append(rows, row{cells: cells, line: y + 1, err: faults[y]})
		}
	}
	return rows, nil
}

// computed returns the result of the formula in an empty cell, if it has one. Programs such as pandas store no results.
func computed(book *excelize.File, sheet string, x, y int) (string, error) {
	cell, _ := excelize.CoordinatesToCellName(x+1, y+1)
	formula, _ := book.GetCellFormula(sheet, cell)
	if kind, _ := book.GetCellType(sheet, cell); formula == "" || kind == excelize.CellTypeFormula { // that is a stored text, though empty
		return "", nil
	}
	result, err := book.CalcCellValue(sheet, cell, excelize.Options{RawCellValue: true})
	if err != nil {
		return "", fmt.Errorf("the formula in %s has no stored result, and gives %w; mend it in a spreadsheet, and save the workbook there", cell, err)
	}
	return result, nil
}

// unrounded returns the stored number where the cell's format hides some of its digits.
func unrounded(shown, stored string) string {
	const digits = 15 // that a spreadsheet keeps
	text, percent := strings.CutSuffix(shown, "%")
	seen, errSeen := strconv.ParseFloat(text, 64)
	exact, errExact := strconv.ParseFloat(stored, 64)
	if percent {
		seen /= 100
	}
	if errSeen != nil || errExact != nil || strconv.FormatFloat(seen, 'g', digits, 64) == strconv.FormatFloat(exact, 'g', digits, 64) {
		return shown
	}
	return strconv.FormatFloat(exact, 'f', -1, 64)
}

// writeWorkbook writes one sheet. Its texts are stored as texts, so none is a formula.
func writeWorkbook(out io.Writer, rows iter.Seq2[[]*value, error]) error {
	book := excelize.NewFile()
	defer func() { _ = book.Close() }()
	sheet, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return err
	}
	y := 0
	for fields, err := range rows {
		if err != nil {
			return err
		}
		y++
		cells := make([]any, len(fields))
		for x, f := range fields {
			if cells[x] = workbookCell(f); utf8.RuneCountInString(f.String()) > excelize.TotalCellChars {
				return fmt.Errorf("%q in row %d is longer than the %d characters of a cell; write another format", f.Name(), y, excelize.TotalCellChars)
			}
		}
		if err := sheet.SetRow("A"+strconv.Itoa(y), cells); err != nil {
			return fmt.Errorf("row %d does not fit a workbook (%w); write another format", y, err)
		}
	}
	if err := sheet.Flush(); err != nil {
		return err
	}
	return book.Write(out)
}

func workbookCell(f *value) any {
	const exactDigits = 11 // a spreadsheet shows a longer whole number, such as an id, rounded
	switch x, _ := parseNumber(f.Text()); {
	case f.IsBlank():
		return nil
	case f.Kind() == jsontree.Bool:
		return f.Raw() == "true"
	case f.Kind() == jsontree.Number && (len(f.Raw()) <= exactDigits || !integer.MatchString(f.Raw())):
		return x
	}
	return f.String()
}

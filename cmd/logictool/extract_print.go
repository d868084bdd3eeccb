package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/internal/textfile"
)

func appendSampleJSON(b []byte, s extract.Sample) ([]byte, error) {
	buf := bytes.NewBuffer(b)
	enc := json.NewEncoder(buf)
	enc.SetEscapeHTML(false)
	err := enc.Encode(s)
	return buf.Bytes(), err
}

// appendSampleText shows the path, then each sentence with its atom and what its variables stand for.
func appendSampleText(b []byte, s extract.Sample) ([]byte, error) {
	b = appendPath(b, textfile.Printable(s.ID), s.Atoms)
	if len(s.Question) > 0 {
		b = appendPath(b, "question", s.Question)
	}
	for i, option := range s.Options {
		b = appendPath(b, fmt.Sprint("option ", i+1), option[len(s.Question):])
	}
	return append(b, '\n'), nil
}

func appendPath(b []byte, title string, path extract.Path) []byte {
	b = fmt.Appendf(b, "%s: %v\n", title, path)
	for _, atom := range path {
		var notes string
		for _, note := range [...]struct {
			on   bool
			text string
		}{{atom.Conclusion, ", conclusion"}, {atom.Reported, ", reported"}, {atom.Quoted, ", quoted"}} {
			if note.on {
				notes += note.text
			}
		}
		b = fmt.Appendf(b, "  %s\n      %v   [%v%s]\n", textfile.Printable(atom.Sentence), atom, atom.Category, notes)
		for _, arg := range atom.Args {
			if atom.Category != extract.Fact {
				arg.Negated = arg.Negated != arg.Denied // what the words say, not the atom
				b = fmt.Appendf(b, "      %3v = %s\n", arg, textfile.Printable(arg.Text))
			}
		}
	}
	return b
}

func printStats(w io.Writer, s *extract.Stats, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(w).Encode(s)
	}
	atoms := 0
	for _, n := range s.Atoms {
		atoms += n
	}
	row := func(name string, n, samples int) {
		fmt.Fprintf(w, "%-10s %8d %6.1f%% %12d %6.1f%%\n", name, n, 100*float64(n)/float64(max(atoms, 1)), samples, 100*float64(samples)/float64(max(s.Samples, 1)))
	}
	fmt.Fprintf(w, "%-10s %16s %20s\n", "category", "atoms", "samples with one")
	for _, category := range []extract.Category{extract.Cause, extract.SA, extract.NA, extract.Fact} {
		row(category.String(), s.Atoms[category], s.With[category])
	}
	row("any logic", atoms-s.Atoms[extract.Fact], s.WithLogic)
	row("all", atoms, s.Samples)

	symbols := slices.SortedFunc(maps.Keys(s.Symbols), func(a, b string) int {
		return cmp.Or(cmp.Compare(s.Symbols[b], s.Symbols[a]), cmp.Compare(a, b))
	})
	const shown = 20
	fmt.Fprintf(w, "\nfunction symbols: %d", len(symbols))
	if len(symbols) > shown {
		fmt.Fprintf(w, ", of which the first %d (--json lists all)", shown)
	}
	fmt.Fprintln(w)
	for _, symbol := range symbols[:min(shown, len(symbols))] {
		fmt.Fprintf(w, "%8d  %s\n", s.Symbols[symbol], symbol)
	}
	return nil
}

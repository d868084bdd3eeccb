package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker"
	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/proof"
)

// A Report is the outcome of an [Audit]. Each row is right, wrong, unlabelled,
// unanswered or of another semantics.
type Report struct {
	Tolerance  float64 `json:"tolerance"`
	Rows       int     `json:"rows"`
	Right      int     `json:"right"`
	Wrong      int     `json:"wrong"`      // in its probability or its label
	Unlabelled int     `json:"unlabelled"` // it gives neither
	Unanswered int     `json:"unanswered"` // its text has no exact answer

	// OtherSemantics counts the rows that differ, but whose labels ours are no correction of, such as RuleBERT's.
	OtherSemantics int `json:"other_semantics,omitempty"`

	WrongKinds      []Kind `json:"wrong_kinds"`
	UnansweredKinds []Kind `json:"unanswered_kinds"`
	OtherColumns    []Kind `json:"other_columns"` // that differ, in right and wrong rows alike
}

// A Kind counts the rows that have one fault.
type Kind struct {
	Name     string    `json:"name"`
	Rows     int       `json:"rows"`
	Examples []Finding `json:"examples,omitempty"`
}

// A Finding is a row at fault.
type Finding struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	ID       string `json:"id"`
	Question string `json:"question"`
	Given    string `json:"given,omitempty"` // the file's labels, in words
	Exact    string `json:"exact,omitempty"`
	Proof    string `json:"proof,omitempty"`
	Error    string `json:"error,omitempty"`
}

func newReport(tolerance float64) *Report {
	kinds := func(names ...string) (list []Kind) {
		for _, name := range names {
			list = append(list, Kind{Name: name})
		}
		return list
	}
	return &Report{
		Tolerance:       tolerance,
		WrongKinds:      kinds(faultUnderivable, faultBoth, faultProbability, faultLabel),
		UnansweredKinds: kinds(english.ErrUnreadable.Error(), english.ErrStacked.Error(), proof.ErrLoop.Error(), ruletaker.PastLimit),
		OtherColumns:    kinds(faultDepth, faultComplex, faultDerivable, faultSteps),
	}
}

func (r *Report) add(ctx context.Context, f *finding, a Audit) {
	examples := a.Examples
	note := func(kinds *[]Kind, name string) {
		i := slices.IndexFunc(*kinds, func(k Kind) bool { return k.Name == name })
		if i < 0 {
			i, *kinds = len(*kinds), append(*kinds, Kind{Name: name})
		}
		k := &(*kinds)[i]
		k.Rows++
		if len(k.Examples) < examples {
			k.Examples = append(k.Examples, f.example(ctx, &ruletaker.Labeller{Limits: a.Limits}))
		}
	}
	r.Rows++
	switch {
	case f.foreign && (f.err != nil || f.wrong != ""):
		r.OtherSemantics++
	case f.err != nil:
		r.Unanswered++
		note(&r.UnansweredKinds, ruletaker.Reason(f.err))
	case f.wrong != "":
		r.Wrong++
		note(&r.WrongKinds, f.wrong)
		examples = 0 // a wrong answer explains its other columns
	case f.given.Has(dataset.Proba) || f.given.Has(dataset.Label):
		r.Right++
	default:
		r.Unlabelled++
	}
	for _, name := range f.details {
		note(&r.OtherColumns, name)
	}
}

func (f *finding) example(ctx context.Context, labeller *ruletaker.Labeller) Finding {
	e := Finding{File: f.file, Line: f.line, ID: f.given.ID, Question: f.given.Question}
	err := f.err
	if err == nil {
		e.Given, e.Exact = describe(f.given, f.given), describe(f.exact, f.given)
		e.Proof, err = labeller.Explain(ctx, f.given)
	}
	if err != nil {
		e.Error = err.Error()
	}
	return e
}

// describe puts into words those labels of a row that the file gives.
func describe(row, given dataset.Row) string {
	var parts []string
	add := func(column dataset.Column, name string, value any) {
		if given.Has(column) {
			parts = append(parts, fmt.Sprint(name, " ", value))
		}
	}
	add(dataset.Proba, "proba", proof.FormatProbability(row.Proba))
	add(dataset.Label, "label", row.Label)
	add(dataset.Depth, "depth", row.Depth)
	add(dataset.Complex, "complex", row.Complex)
	add(dataset.Derivable, "derivable", row.Derivable)
	return strings.Join(parts, ", ")
}

// String returns the examples, and then the counts.
func (r *Report) String() string {
	var b strings.Builder
	sections := []struct {
		prefix string
		kinds  []Kind
	}{{"wrong ", r.WrongKinds}, {"no answer: ", r.UnansweredKinds}, {"different ", r.OtherColumns}}
	for _, section := range sections {
		for _, k := range section.kinds {
			for _, e := range k.Examples {
				fmt.Fprintf(&b, "%s:%d: id %q: %s%s\n", e.File, e.Line, e.ID, section.prefix, k.Name)
				text := e.Error
				if text == "" {
					text = "given: " + e.Given + "\nexact: " + e.Exact + "\n" + strings.TrimSuffix(e.Proof, "\n")
				}
				b.WriteString("  " + strings.ReplaceAll(text, "\n", "\n  ") + "\n\n")
			}
		}
	}
	line := func(name string, rows int, kinds []Kind) {
		fmt.Fprintf(&b, "%-40s %8d %7s\n", name, rows, percent(rows, r.Rows))
		for _, k := range kinds {
			if k.Rows > 0 {
				fmt.Fprintf(&b, "  %-38s %8d %7s\n", k.Name, k.Rows, percent(k.Rows, r.Rows))
			}
		}
	}
	fmt.Fprintf(&b, "%-40s %8d\n", "rows", r.Rows)
	line("right", r.Right, nil)
	line("wrong", r.Wrong, r.WrongKinds)
	if r.Unlabelled > 0 {
		line("unlabelled", r.Unlabelled, nil)
	}
	if r.OtherSemantics > 0 {
		line("another semantics, so left as it is", r.OtherSemantics, nil)
	}
	if r.Unanswered > 0 {
		line("no exact answer", r.Unanswered, r.UnansweredKinds)
	}
	for _, k := range r.OtherColumns {
		if k.Rows > 0 {
			line("different "+k.Name, k.Rows, nil)
		}
	}
	return b.String()
}

func percent(part, whole int) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(whole, 1)))
}

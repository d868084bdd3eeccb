// Package audit compares the labels of rule data with the exact ones for its text.
package audit

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/parallel"
	"github.com/logictool/logictool/problog/ruletaker"
	"github.com/logictool/logictool/problog/ruletaker/proof"
)

// An Audit compares the labels of a data set with the exact ones for its text.
type Audit struct {
	Tolerance float64      // how far off a probability may be
	Examples  int          // how many to keep of each kind of fault
	Limits    proof.Limits // a theory that passes them has no exact answer

	// Corrected, if set, is given each record in order, with exact labels. A row
	// keeps its own if it has no exact answer, or follows another semantics.
	Corrected func(*dataset.Record) error

	// Progress, if set, is called with the number of rows done since its last call.
	Progress func(rows int)
}

// The kinds of fault. A row has at most one of the first four.
const (
	faultUnderivable = "probability of an underivable fact"
	faultBoth        = "probability and label"
	faultProbability = "probability alone"
	faultLabel       = "label alone"

	faultDepth     = "depth"
	faultComplex   = "complex"
	faultDerivable = "derivable"
	faultSteps     = "steps"
)

// A finding is what an audit learns from one row.
type finding struct {
	file         string
	line         int
	given, exact dataset.Row
	err          error    // why there is no exact answer
	foreign      bool     // its labels follow another semantics
	wrong        string   // the fault of the answer, if any
	details      []string // the faults of the other columns
}

// Run audits the records on all cores. It streams them.
func (a Audit) Run(ctx context.Context, records iter.Seq2[*dataset.Record, error]) (*Report, error) {
	type result struct {
		findings  []finding
		corrected []*dataset.Record
	}
	work := func(batch []*dataset.Record) (r result, err error) {
		labeller := ruletaker.Labeller{Limits: a.Limits}
		for _, record := range batch {
			rows := slices.Clone(record.Rows)
			for i, row := range record.Rows {
				f := a.check(ctx, &labeller, row)
				if f.file, f.line = record.File, record.Line; f.err == nil && !f.foreign {
					rows[i] = f.exact
				}
				r.findings = append(r.findings, f)
			}
			if a.Corrected != nil {
				r.corrected = append(r.corrected, record.Relabel(rows))
			}
		}
		return r, ctx.Err()
	}
	report := newReport(a.Tolerance)
	err := parallel.Map(ctx, batches(records), work, func(r result) error {
		for i := range r.findings {
			report.add(ctx, &r.findings[i], a)
		}
		if a.Progress != nil {
			a.Progress(len(r.findings))
		}
		for _, record := range r.corrected {
			if err := a.Corrected(record); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return report, nil
}

// batches groups records, so that the rows of a context mostly meet one Labeller.
func batches(records iter.Seq2[*dataset.Record, error]) iter.Seq2[[]*dataset.Record, error] {
	const size = 50 // rows
	return func(yield func([]*dataset.Record, error) bool) {
		var batch []*dataset.Record
		rows := 0
		for record, err := range records {
			if err != nil {
				yield(nil, err)
				return
			}
			if batch, rows = append(batch, record), rows+len(record.Rows); rows >= size {
				if !yield(batch, nil) {
					return
				}
				batch, rows = nil, 0
			}
		}
		if len(batch) > 0 {
			yield(batch, nil)
		}
	}
}

func (a Audit) check(ctx context.Context, labeller *ruletaker.Labeller, given dataset.Row) finding {
	exact, err := labeller.Label(ctx, given)
	foreign := labeller.Source(given) == ruletaker.OtherSemantics
	if err != nil {
		return finding{given: given, err: err, foreign: foreign}
	}
	if !given.Has(dataset.Proba) && !exact.Derivable {
		exact.Depth = given.Depth // RuleTaker gives the depth at which the proof fails
	}
	f := finding{given: given, exact: exact, foreign: foreign}
	probability := given.Has(dataset.Proba) && !a.near(given.Proba, exact.Proba)
	label := given.Has(dataset.Label) && given.Label != exact.Label
	switch {
	case probability && !exact.Derivable:
		f.wrong = faultUnderivable
	case probability && label:
		f.wrong = faultBoth
	case probability:
		f.wrong = faultProbability
	case label:
		f.wrong = faultLabel
	}
	if foreign {
		return f
	}
	detail := func(kind string, column dataset.Column, right bool) {
		if given.Has(column) && !right {
			f.details = append(f.details, kind)
		}
	}
	detail(faultDepth, dataset.Depth, given.Depth == exact.Depth)
	detail(faultComplex, dataset.Complex, given.Complex == exact.Complex)
	detail(faultDerivable, dataset.Derivable, given.Derivable == exact.Derivable)
	fails := func(statement string, probability float64) bool {
		row := given
		row.Question, row.Hypothesis = statement, ""
		row, err := labeller.Answer(ctx, row)
		return err != nil || !a.near(probability, row.Proba)
	}
	detail(faultSteps, dataset.Steps, !slices.ContainsFunc(given.Steps, func(step dataset.Step) bool {
		return fails(step.Fact, step.Proba) || slices.ContainsFunc(step.Premises, func(p dataset.Premise) bool { return fails(p.Fact, p.Proba) })
	}))
	return f
}

func (a Audit) near(p, q float64) bool { return math.Abs(p-q) <= a.Tolerance+1e-12 }

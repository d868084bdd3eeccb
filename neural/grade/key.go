package grade

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/problog/ruletaker"
)

// LabelsFrom says which to take where a row's label and the exact answer to its text differ.
type LabelsFrom string

// The zero LabelsFrom takes the exact answer for the published templates, whose labels are known to be often wrong,
// and the label for data with other semantics. For any other text a difference is an error.
const (
	FromExact LabelsFrom = "exact"
	FromFile  LabelsFrom = "file"
)

// Validate reports a value that is none of these.
func (t LabelsFrom) Validate() error {
	if t != "" && t != FromExact && t != FromFile {
		return option.Errorf("{LabelsFrom} must be exact or file")
	}
	return nil
}

// A Key finds the right answers to rows of rule data. The zero value is ready for use, by one goroutine at a time.
type Key struct {
	ruletaker.Labeller
	LabelsFrom LabelsFrom

	Corrected int // counts the rows whose own label was not taken
}

// label returns the probability that a row's file gives it.
func label(row dataset.Row) (p float64, ok bool) {
	switch {
	case row.Has(dataset.Proba):
		return row.Proba, true
	case row.Label:
		return 1, true
	}
	return 0, row.Has(dataset.Label)
}

// Agrees reports whether a row's label, if it has one, fits a probability.
func Agrees(row dataset.Row, p float64) bool {
	if row.Has(dataset.Proba) {
		return math.Abs(row.Proba-p) <= DefaultTolerance+slack
	}
	return !row.Has(dataset.Label) || row.Label == (p > 0.5)
}

// Row returns the right answer to a row. A row whose text has no exact answer keeps its label.
func (k *Key) Row(ctx context.Context, row dataset.Row) (Truth, error) {
	given, labelled := label(row)
	source := k.Source(row)
	if labelled && (k.LabelsFrom == FromFile || k.LabelsFrom == "" && source == ruletaker.OtherSemantics) {
		return Truth{Probability: given}, nil
	}
	exact, err := k.Answer(ctx, row)
	switch {
	case err != nil && (ctx.Err() != nil || !labelled || k.LabelsFrom == FromExact):
		return Truth{}, err
	case err != nil:
		return Truth{Probability: given}, nil
	case Agrees(row, exact.Proba):
	case k.LabelsFrom == "" && source == ruletaker.OtherText:
		return Truth{}, option.Errorf("the label is %v, and we read the text as giving %v; say which is right, with {LabelsFrom} file or exact", given, exact.Proba)
	default:
		k.Corrected++
	}
	return Truth{Probability: exact.Proba}, nil
}

// Question returns the right answer to a multiple-choice question.
func Question(q dataset.Question) (Truth, error) {
	if q.Answer == dataset.NoAnswer {
		return Truth{}, errors.New("the question has no answer")
	}
	return Truth{Options: q.Options, Option: q.Answer}, nil
}

// CheckKind refuses a file that holds neither rule data nor questions.
func CheckKind(name string, in *dataset.Reader) error {
	if kind := in.Kind(); kind != dataset.Rules && kind != dataset.MultipleChoice {
		for _, err := range in.Records() {
			if err != nil {
				return err
			}
			break
		}
		return fmt.Errorf("%s holds neither rule data nor questions with options", name)
	}
	return nil
}

package grade

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/problog/ruletaker"
	"github.com/logictool/logictool/problog/ruletaker/english"
)

// LabelsFrom says which to take where a row's label and the exact answer to its text differ.
type LabelsFrom string

// The zero LabelsFrom takes the exact answer for the published templates, whose labels are known to be often wrong.
// For any other text a difference is an error.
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

// Row returns the right answer to a row. One whose text we cannot read keeps its label. One that we read, and that
// has no one answer, is an error.
func (k *Key) Row(ctx context.Context, row dataset.Row) (Truth, error) {
	given, labelled := label(row)
	if labelled && k.LabelsFrom == FromFile {
		return Truth{Probability: given}, nil
	}
	exact, err := k.Answer(ctx, row)
	switch {
	case errors.Is(err, english.ErrUnreadable) && labelled && k.LabelsFrom == "":
		return Truth{Probability: given}, nil
	case err != nil:
		return Truth{}, err
	case Agrees(row, exact.Proba):
	case k.LabelsFrom == "" && k.Source(row) != ruletaker.Published:
		return Truth{}, option.Errorf("the label is %.4g, and the text gives %.4g by the semantics that the prompt states; "+
			"choose with {LabelsFrom} file or exact", given, exact.Proba)
	default:
		k.Corrected++
	}
	return Truth{Probability: exact.Proba}, nil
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

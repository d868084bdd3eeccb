package ruletaker

import (
	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// These names have moved to the packages under this one.
type (
	Fact      = theory.Fact
	Literal   = theory.Literal
	Predicate = theory.Predicate
	Sentence  = theory.Sentence
	Answer    = proof.Answer
	Limits    = proof.Limits
)

// These have moved too.
const (
	DefaultMaxMemory = proof.DefaultMaxMemory
	DefaultMaxSteps  = proof.DefaultMaxSteps
)

// ErrLoop has moved to package proof.
var ErrLoop = proof.ErrLoop

// WithProbabilities is the context of [Restate].
func WithProbabilities(row dataset.Row) (string, error) {
	row, err := Restate(row)
	return row.Context, err
}

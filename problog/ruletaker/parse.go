package ruletaker

import (
	"context"
	"errors"

	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/generate"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A Theory is a context that has been read.
type Theory struct{ *english.Reading }

// Parse reads a context, in ordinary English or in the templates of a data set.
func Parse(context string) (*Theory, error) {
	t, err := english.Reader{}.Read(context)
	if err != nil {
		return nil, err
	}
	return &Theory{t}, nil
}

// ParseQuestion reads a statement such as "The cat does not chase the dog."
// A theory's own Question method also knows its words, and reads evidence and compound statements.
func ParseQuestion(text string) (theory.Literal, error) { return english.ParseQuestion(text) }

// Solve computes the exact probability of every fact, within the default limits.
// The theory must not change while the solution is in use.
func (t *Theory) Solve(ctx context.Context) (*proof.Solution, error) {
	return proof.Solve(ctx, &t.Theory, proof.Limits{})
}

// PastLimit is the [Reason] of a theory that is too large to solve.
const PastLimit = "past a limit of the solver"

// Reason names the kind of error that left a theory or a row without an answer.
func Reason(err error) string {
	for _, kind := range [...]error{english.ErrUnreadable, english.ErrStacked, proof.ErrLoop, proof.ErrEvidence, proof.ErrClash, generate.ErrNoQuestions} {
		if errors.Is(err, kind) {
			return kind.Error()
		}
	}
	return PastLimit
}

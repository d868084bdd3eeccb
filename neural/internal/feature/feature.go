// Package feature turns text into the numbers that the models of package encoder take.
// No other code between a file and a model reads the text.
//
// [Pairs] makes sequences of tokens, [Paths] adds their logical atoms, [Theories] makes the units
// of the looped encoder, and [Sentences] the graphs of the sentence reader.
package feature

import (
	"context"

	"github.com/logictool/logictool/neural/internal/encoder"
)

// A Reader makes the input of one model. Any goroutine may call it.
type Reader interface {
	// Read prepares a context and some statements. The logit of a
	// statement depends on the context and on that statement alone.
	Read(context string, statements []string) (*encoder.Input, []Output, error)
}

// An Asker is a reader that can tell when its model could not answer.
type Asker interface {
	// Ask is [Reader.Read] for scoring, with such a context refused.
	Ask(context string, statements []string) (*encoder.Input, []Output, error)
}

// A ChoiceReader also reads multiple-choice questions.
type ChoiceReader interface {
	// ReadChoice returns an output for each option, or an error if any cannot be read.
	ReadChoice(ctx context.Context, q Choice) (*encoder.Input, []Output, error)
}

// A Choice is a multiple-choice question.
type Choice struct {
	Context, Question string
	Options           []string
}

// statements returns what a model reads after the context, for each option.
func (q Choice) statements() []string {
	statements := make([]string, len(q.Options))
	for i, option := range q.Options {
		if statements[i] = option; q.Question != "" {
			statements[i] = q.Question + " " + option
		}
	}
	return statements
}

// An Output is where the answer to a statement will be.
type Output struct {
	Logit   int   // among those of its input
	Negated bool  // the logit is that of the statement's denial
	Err     error // why the statement has no answer
}

// FirstError returns that of the first output that has one.
func FirstError(outputs []Output) error {
	for _, o := range outputs {
		if o.Err != nil {
			return o.Err
		}
	}
	return nil
}

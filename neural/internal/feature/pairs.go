package feature

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/tokenizer"
)

const defaultMaxOptions = 256

// Pairs reads text for a BERT, as "[CLS] context [SEP] statement [SEP]" for each statement.
type Pairs struct {
	Tokenizer  *tokenizer.Tokenizer
	MaxTokens  int // in a sequence
	MaxOptions int // of a question; 0 for 256
}

// Read implements [Reader]. It refuses a context that does not fit, since a theory
// that has lost its last rules may have another answer.
func (r *Pairs) Read(context string, statements []string) (*encoder.Input, []Output, error) {
	if len(context) > r.maxBytes() {
		return nil, nil, r.tooLong(r.estimateTokens(context))
	}
	encoded := r.Tokenizer.Encode(context)
	in, outputs := r.read(statements, func(i int) (encoder.Sequence, error) {
		if err := r.checkLength(len(statements[i])); err != nil {
			return encoder.Sequence{}, err
		}
		pair, err := r.Tokenizer.Pair(encoded, r.Tokenizer.Encode(statements[i]), 0)
		if err == nil && len(pair.IDs) > r.MaxTokens {
			err = r.tooLong(len(pair.IDs))
		}
		return encoder.Sequence{IDs: pair.IDs, Segments: pair.Types}, err
	})
	return in, outputs, nil
}

// A TooLongError says that a theory and a statement, or one sentence, do not fit in a sequence.
type TooLongError struct {
	what   string
	Needed int // tokens
}

func (e TooLongError) Error() string { return fmt.Sprintf("%s needs %d tokens", e.what, e.Needed) }

func (r *Pairs) tooLong(needed int) error {
	return option.Errorf("%w, and {MaxTokens} is %d; cutting it would lose rules", TooLongError{"the theory", needed}, r.MaxTokens)
}

// estimateTokens goes by the start of a text that is too long to be worth tokenizing whole.
func (r *Pairs) estimateTokens(text string) int {
	start := r.clip(text)
	return max(r.MaxTokens+1, len(r.Tokenizer.Encode(start).IDs)*len(text)/len(start))
}

// ReadChoice implements [ChoiceReader]. A context that does not fit loses its end.
func (r *Pairs) ReadChoice(_ context.Context, q Choice) (*encoder.Input, []Output, error) {
	if err := r.checkChoice(q); err != nil {
		return nil, nil, err
	}
	return r.readChoice(q, nil)
}

// A tokenized is a context with the statement of one option.
type tokenized struct {
	option             int
	pair               tokenizer.Input
	context, statement tokenizer.Encoding
}

// readChoice has annotate, unless it is nil, add to each sequence.
func (r *Pairs) readChoice(q Choice, annotate func(*encoder.Sequence, *tokenized)) (*encoder.Input, []Output, error) {
	context, statements := r.clip(q.Context), q.statements()
	t, truncated := tokenized{context: r.Tokenizer.Encode(context)}, len(context) < len(q.Context)
	in, outputs := r.read(statements, func(i int) (s encoder.Sequence, err error) {
		t.option, t.statement = i, r.Tokenizer.Encode(statements[i])
		if t.pair, err = r.Tokenizer.Pair(t.context, t.statement, r.MaxTokens); err != nil {
			return s, err
		}
		truncated = truncated || t.pair.Dropped > 0
		if s.IDs, s.Segments = t.pair.IDs, t.pair.Types; annotate != nil {
			annotate(&s, &t)
		}
		return s, nil
	})
	in.Truncated = truncated
	return in, outputs, FirstError(outputs)
}

// read makes a sequence of each statement. Equal statements share one.
func (r *Pairs) read(statements []string, sequence func(i int) (encoder.Sequence, error)) (*encoder.Input, []Output) {
	in, outputs := &encoder.Input{}, make([]Output, len(statements))
	for i, text := range statements {
		if first := slices.Index(statements, text); first < i {
			outputs[i] = outputs[first]
			continue
		}
		s, err := sequence(i)
		if outputs[i] = (Output{Logit: in.Logits, Err: err}); err == nil {
			in.AddSequence(s)
		}
	}
	return in, outputs
}

// checkChoice refuses a question that is too large, before it is copied for each option.
func (r *Pairs) checkChoice(q Choice) error {
	if most := cmp.Or(r.MaxOptions, defaultMaxOptions); len(q.Options) > most {
		return option.Errorf("the question has %d options, and {MaxOptions} is %d", len(q.Options), most)
	}
	longest := 0
	for _, text := range q.Options {
		longest = max(longest, len(text))
	}
	return r.checkLength(len(q.Question) + longest)
}

func (r *Pairs) checkLength(bytes int) error {
	if bytes > r.maxBytes() {
		return option.Errorf("the question is too long: it has %d bytes without its context, and {MaxTokens} is %d", bytes, r.MaxTokens)
	}
	return nil
}

// maxBytes is far more text than fits in a sequence.
func (r *Pairs) maxBytes() int { return 64 * max(r.MaxTokens, 1024) }

// clip returns a context without the part that no sequence can reach.
func (r *Pairs) clip(context string) string {
	end := min(len(context), r.maxBytes())
	for end > 1 && end < len(context) && !utf8.RuneStart(context[end]) {
		end--
	}
	return context[:end]
}

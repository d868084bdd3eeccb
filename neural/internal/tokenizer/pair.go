package tokenizer

import "github.com/logictool/logictool/internal/option"

// An Input is what an encoder reads: text between the model's special tokens.
type Input struct {
	IDs      []int32
	Types    []int32 // token type ids
	Context  Range   // where the first text stands in IDs
	Question Range   // where the second does
	Dropped  int     // tokens lost from the end of the context
}

// A Range is the positions [From, To) of an [Input].
type Range struct{ From, To int }

// Sub returns the positions of the tokens [from, to) of the text that r holds,
// without those that were dropped.
func (r Range) Sub(from, to int) Range {
	return Range{min(r.From+from, r.To), min(r.From+to, r.To)}
}

// A layout says where a model wants its special tokens.
type layout struct {
	pair template
	trim trimming
}

type template []slot

// A slot is a special token, or the place of a text.
type slot struct{ id, typeID int32 }

const (
	contextSlot  = -1
	questionSlot = -2
)

// Pair joins a context and a question in at most limit tokens, or in any number
// if limit is not positive. What does not fit is taken from the end of the
// context. If that is not enough, it fails.
func (t *Tokenizer) Pair(context, question Encoding, limit int) (Input, error) {
	kept := len(context.IDs)
	if limit > 0 {
		needed := len(t.layout.pair) - 2 + len(question.IDs)
		if needed > limit {
			return Input{}, option.Errorf("the question is too long: it takes %d tokens without its context, and {MaxTokens} is %d", needed, limit)
		}
		kept = min(kept, limit-needed)
	}
	return t.layout.pair.fill(context.IDs, kept, question.IDs), nil
}

func (t template) fill(context []int32, kept int, question []int32) Input {
	n := len(t) + kept + len(question)
	in := Input{IDs: make([]int32, 0, n), Types: make([]int32, 0, n), Dropped: len(context) - kept}
	for _, s := range t {
		from := len(in.IDs)
		switch s.id {
		case contextSlot:
			in.IDs = append(in.IDs, context[:kept]...)
			in.Context = Range{from, len(in.IDs)}
		case questionSlot:
			in.IDs = append(in.IDs, question...)
			in.Question = Range{from, len(in.IDs)}
		default:
			in.IDs = append(in.IDs, s.id)
		}
		for len(in.Types) < len(in.IDs) {
			in.Types = append(in.Types, s.typeID)
		}
	}
	return in
}

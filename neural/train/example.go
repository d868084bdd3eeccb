package train

import (
	"context"

	"github.com/logictool/logictool/internal/parallel"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/feature"
	"github.com/logictool/logictool/neural/internal/pct"
	"github.com/logictool/logictool/neural/internal/run"
)

// An example is an item as the encoder has read it, with what it should answer.
type example struct {
	input  *encoder.Input
	leaked bool // as its item

	options []feature.Output
	answer  int

	targets     []target
	constraints []pct.Constraint
	supervision *feature.Supervision // in training the sentence reader
}

// A target is the probability of one statement.
type target struct {
	pct.Literal
	proba float32
	label bool
	level uint8 // 0 if the fact has no proof, and otherwise 1 + its depth
}

// prepare turns items into examples, on all cores.
func prepare(ctx context.Context, n *run.Network, s labelling, items []item, g *memoryGuard) ([]*example, counts, error) {
	type result struct {
		*example
		counts
	}
	var examples []*example
	var total counts
	err := parallel.Map(ctx, parallel.Range(len(items)), func(i int) (r result, _ error) {
		if it := items[i]; it.question != nil {
			r.example = choiceExample(ctx, n, it, &r.counts)
		} else {
			r.example = ruleExample(ctx, n, s, it, &r.counts)
		}
		if r.example != nil {
			r.leaked = items[i].leaked
		}
		return r, ctx.Err()
	}, func(r result) error {
		total.add(r.counts)
		if r.example == nil {
			return nil
		}
		if examples = append(examples, r.example); r.input.Truncated {
			total.truncated++
		}
		const perToken = 32 // bytes, about
		return g.add(perToken * r.input.Tokens)
	})
	return examples, total, err
}

func choiceExample(ctx context.Context, n *run.Network, it item, c *counts) *example {
	q := it.question
	c.questions++
	input, options, err := n.ReadChoice(ctx, feature.Choice{Context: q.Context, Question: q.Text, Options: q.Options})
	if err != nil {
		c.skip(it.place, 1, err)
		return nil
	}
	return &example{input: input, options: options, answer: q.Answer}
}

package train

import (
	"cmp"
	"context"
	"fmt"

	"github.com/logictool/logictool/dataset"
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
}

// A target is the probability of one statement.
type target struct {
	pct.Literal
	proba float32
	label bool
	level uint8 // 0 if the fact has no proof, and otherwise 1 + its depth
}

// A census counts what became of the items.
type census struct {
	questions, skipped, truncated int
	mislabelled                   int   // rows whose probability is not the exact one
	unproven                      int   // rows that have no steps, and that the exact solver cannot answer
	firstSkip                     error // why
}

func (c *census) skip(place *dataset.Record, questions int, why error) {
	c.skipped += questions
	c.firstSkip = cmp.Or(c.firstSkip, place.Errorf("%v", why))
}

// prepare turns items into examples, on all cores.
func prepare(ctx context.Context, n *run.Network, s syllabus, items []item, g *gauge) ([]*example, census, error) {
	type result struct {
		*example
		census
	}
	var examples []*example
	var total census
	err := parallel.Map(ctx, parallel.Range(len(items)), func(i int) (r result, _ error) {
		if it := items[i]; it.question != nil {
			r.example = choiceExample(ctx, n, it, &r.census)
		} else {
			r.example = ruleExample(ctx, n, s, it, &r.census)
		}
		if r.example != nil {
			r.leaked = items[i].leaked
		}
		return r, ctx.Err()
	}, func(r result) error {
		total.questions += r.questions
		total.skipped += r.skipped
		total.mislabelled += r.mislabelled
		total.unproven += r.unproven
		total.firstSkip = cmp.Or(total.firstSkip, r.firstSkip)
		if r.example == nil {
			return nil
		}
		if examples = append(examples, r.example); r.input.Truncated {
			total.truncated++
		}
		const perToken = 32 // bytes, about
		return g.add(perToken * r.input.Tokens)
	})
	if err == nil && len(items) > 0 && len(examples) == 0 {
		err = fmt.Errorf("%w; no other question can be used either", total.firstSkip)
	}
	return examples, total, err
}

func choiceExample(ctx context.Context, n *run.Network, it item, c *census) *example {
	q := it.question
	c.questions++
	input, options, err := n.ReadChoice(ctx, feature.Choice{Context: q.Context, Question: q.Text, Options: q.Options})
	if err != nil {
		c.skip(it.place, 1, err)
		return nil
	}
	return &example{input: input, options: options, answer: q.Answer}
}

// warn tells the user of what was left out or changed.
func (c *census) warn(job *Job, s syllabus, split string) {
	if c.skipped > 0 {
		job.warnf("%d of %d %s questions are left out; the first: %v", c.skipped, c.questions, split, c.firstSkip)
	}
	if c.truncated > 0 {
		job.warnf("%d of %d %s questions are too long for max-tokens, and lose the end of their context", c.truncated, c.questions, split)
	}
	if c.mislabelled > 0 {
		used := map[bool]string{true: "the exact one is used", false: "it is used as it is; logictool audit corrects it"}[s.exact]
		job.warnf("%d of %d %s questions have a probability that their text does not give; %s", c.mislabelled, c.questions, split, used)
	}
	if c.unproven > 0 && (s.constraints || s.labels == "steps") {
		job.warnf("%d of %d %s questions give no steps to learn from: the file has none, and the exact solver cannot answer them", c.unproven, c.questions, split)
	}
}

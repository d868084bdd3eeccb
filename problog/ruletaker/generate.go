package ruletaker

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/parallel"
	"github.com/logictool/logictool/problog/ruletaker/generate"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A Sample is a generated theory with its questions.
type Sample struct {
	ID     string
	Split  string // "train", "dev" or "test", by a hash of the facts and rules
	Theory *theory.Theory
	Rows   []dataset.Row

	// Skipped says why a theory of [Options.From] was left out. Only ID is then set.
	Skipped error

	questions []theory.Question
	chain     dataset.Chain // with Options.Rules, what the rows have in common
}

// Generate makes RuleTaker-pro data on all cores, and calls emit with each
// theory, in order, on the caller's goroutine.
func Generate(ctx context.Context, o Options, emit func(*Sample) error) error {
	o, err := o.checked()
	if err != nil {
		return err
	}
	work := func(b block) (samples []*Sample, err error) {
		err = o.generate(ctx, b, func(s *Sample) error {
			samples = append(samples, s)
			return nil
		})
		return samples, err
	}
	return parallel.Map(ctx, o.blocks(), work, func(samples []*Sample) error {
		for _, s := range samples {
			if err := emit(s); err != nil {
				return err
			}
		}
		return nil
	})
}

// generate emits the samples of one block.
func (o *Options) generate(ctx context.Context, b block, emit func(*Sample) error) error {
	g := generate.New(o.settings(), b.number)
	for i := range b.end {
		var sample *Sample
		var err error
		if o.From != nil {
			sample, err = o.adopt(ctx, g, b.given[i])
		} else {
			sample, err = o.invent(ctx, g, b.number*blockSize+i+1)
		}
		if err == nil && i >= b.start {
			err = emit(sample)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (o *Options) invent(ctx context.Context, g *generate.Generator, number int) (*Sample, error) {
	p, err := g.Invent(ctx)
	if err != nil {
		return nil, err
	}
	return o.sample("s"+strconv.FormatUint(o.Seed, 10)+"-t"+strconv.Itoa(number), p)
}

func (o *Options) adopt(ctx context.Context, g *generate.Generator, t given) (*Sample, error) {
	p, err := g.Adopt(ctx, t.context)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return &Sample{ID: t.id, Skipped: fmt.Errorf("line %d: %w", t.line, err)}, nil
	}
	return o.sample(t.id, p)
}

// sample makes a labelled row of each question.
func (o *Options) sample(id string, p *generate.Problem) (*Sample, error) {
	sample := &Sample{
		ID: id, Split: cmp.Or(o.Split, generate.SplitOf(p.Theory)), Theory: p.Theory, Rows: make([]dataset.Row, len(p.Questions)),
		questions: make([]theory.Question, len(p.Questions)), chain: p.Chain,
	}
	common := p.Chain.Row
	common.Context = p.Theory.String()
	for i, q := range p.Questions {
		row := &sample.Rows[i]
		*row, sample.questions[i] = common, q.Question
		row.ID, row.Question = id+"-q"+strconv.Itoa(i+1), q.Text
		if err := label(row, q.Solution, q.Question); err != nil {
			return nil, err
		}
	}
	return sample, nil
}

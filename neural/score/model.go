package score

import (
	"context"
	"fmt"
	"slices"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/internal/memlimit"
	"github.com/logictool/logictool/internal/parallel"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/feature"
	"github.com/logictool/logictool/neural/internal/fingerprint"
	"github.com/logictool/logictool/neural/internal/pct"
	"github.com/logictool/logictool/neural/internal/run"
)

// A model is a run, or somebody's published model, as a scorer.
type model struct {
	*run.Model
	name      string
	published bool
	network   *run.Network
	predictor *run.Predictor
	fits      int // a part of an input with so many tokens is known to fit in memory
}

// fingerprints returns those of the questions that the run was trained on, or nil for a published model.
func (m *model) fingerprints() (*fingerprint.Set, error) {
	if m.published {
		return nil, nil
	}
	return run.Fingerprints(m.name)
}

// extractor returns one with the rules of the run, and then those of the options.
func (m *model) extractor() (*extract.Extractor, error) { return m.Extractor() }

func choiceOf(q Query) feature.Choice {
	return feature.Choice{Context: q.Context, Question: q.Question, Options: q.Options}
}

// A reading is some queries as the encoder has read them.
type reading struct {
	queries  []Query
	input    *encoder.Input
	parts    []*encoder.Input // of input; a pass takes only as many as fit
	outputs  []feature.Output
	verdicts []verdict // of the options, if the model's classes answer the question
	err      error
}

func (m *model) Score(ctx context.Context, queries []Query) ([]Result, error) {
	var groups [][]Query
	for i, q := range queries {
		if choice := q.Options != nil; m.Task != run.AnyTask && choice != (m.Task == run.Choice) {
			kinds := map[bool]string{true: "multiple choice", false: "rule data"}
			return nil, fmt.Errorf("%s: the model was trained on %s, and cannot answer %s", m.name, kinds[!choice], kinds[choice])
		}
		groups = append(groups, queries[i:i+1])
	}
	if m.ReadsTheories() {
		groups = byContext(queries)
	}
	var readings []reading
	var inputs []*encoder.Input
	err := parallel.Map(ctx, parallel.Range(len(groups)), func(i int) (reading, error) { return m.read(ctx, groups[i]), nil }, func(r reading) error {
		if err := m.admit(ctx, r.parts); err != nil {
			r.parts, r.err = nil, err
		}
		readings, inputs = append(readings, r), append(inputs, r.parts...)
		return nil
	})
	if err != nil {
		return nil, err
	}
	logits, err := m.predictor.Logits(ctx, inputs)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", m.name, err)
	}
	results := make([]Result, 0, len(queries))
	for _, r := range readings {
		own := slices.Concat(logits[:len(r.parts)]...)
		logits = logits[len(r.parts):]
		for j := range r.queries {
			results = append(results, m.result(&r, j, own))
		}
	}
	return results, nil
}

// admit refuses a part that is too large for the memory that is free.
func (m *model) admit(ctx context.Context, parts []*encoder.Input) error {
	for _, part := range parts {
		if part.Tokens <= m.fits {
			continue
		}
		need, err := m.Need(ctx, m.network.Weights().Device, part)
		if err != nil {
			return err
		}
		if free := memlimit.Free(); need > free {
			return fmt.Errorf("a context of %d tokens needs %s, and %s are free; with a lower GOMAXPROCS it may fit", part.Tokens, run.Megabytes(need), run.Megabytes(free))
		}
		m.fits = part.Tokens
	}
	return nil
}

func (m *model) read(ctx context.Context, queries []Query) reading {
	r, q := reading{queries: queries}, queries[0]
	if m.Classes != nil {
		r.verdicts = verdictsOf(q.Options)
	}
	switch {
	case q.Prose && !m.ReadsTheories(): // ordinary text may lose its end
		r.input, r.outputs, r.err = m.network.ReadChoice(ctx, feature.Choice{Context: q.Context, Options: []string{q.Question}})
	case r.verdicts != nil:
		r.input, r.outputs, r.err = m.network.ReadChoice(ctx, feature.Choice{Context: q.Context, Options: []string{hypothesisOf(q.Question)}})
	case q.Options != nil:
		r.input, r.outputs, r.err = m.network.ReadChoice(ctx, choiceOf(q))
	default:
		statements := make([]string, len(queries))
		for i := range queries {
			statements[i] = queries[i].Question
		}
		r.input, r.outputs, r.err = m.network.Ask(q.Context, statements)
	}
	if r.err != nil {
		r.input = &encoder.Input{}
	}
	r.parts = r.input.Parts()
	return r
}

// result answers one query of a reading, from the logits of all.
func (m *model) result(r *reading, query int, logits []float32) Result {
	result := Result{Truncated: r.input.Truncated, Err: r.err}
	if m.Classes != nil && r.verdicts == nil {
		logits = entailmentLogits(m.Classes, logits)
	}
	switch {
	case r.err != nil:
	case r.verdicts != nil:
		result.Scores = verdictScores(m.Classes, logits, r.verdicts)
	case r.queries[query].Options != nil:
		result.Scores = run.Softmax(nil, logits, r.outputs)
	case r.outputs[query].Err != nil:
		result.Err = r.outputs[query].Err
	default:
		o := r.outputs[query]
		result.Probability = pct.Literal{Logit: int32(o.Logit), Negated: o.Negated}.P(logits)
	}
	return result
}

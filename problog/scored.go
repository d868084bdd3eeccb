package problog

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/ground"
)

// A Question is what a scored head asks about a text.
type Question struct {
	Context string
	Text    string   // a statement, if there are no options
	Options []string // or nil
}

// A Scorer is a model that reads text.
type Scorer interface {
	// Score returns a row for each question: the probability of each of its
	// options, or the one probability that its statement holds.
	Score(ctx context.Context, questions []Question) ([][]float64, error)
}

// A Network returns a row for each list of inputs: the probability of each
// value that its declaration lists, or one probability if that lists none.
type Network func(ctx context.Context, inputs [][]syntax.Term) ([][]float64, error)

// softmaxSlack is how far past 1 a model's probabilities may sum, as those in float32 do.
const softmaxSlack = 1e-5

// isDistribution reports whether some outcomes can have these probabilities.
func isDistribution(probabilities []float64) bool {
	return !slices.ContainsFunc(probabilities, func(p float64) bool { return !(p >= 0) }) && sum(probabilities) <= 1+softmaxSlack
}

func sum(values []float64) (total float64) {
	for _, x := range values {
		total += x
	}
	return total
}

// normalize scales a distribution that rounding has taken past 1.
func normalize(probabilities []float64) {
	if total := sum(probabilities); total > 1 {
		for i := range probabilities {
			probabilities[i] /= total
		}
	}
}

func (p *Program) respond(ctx context.Context, requests []ground.Request) error {
	if err := p.askScorer(ctx, requests); err != nil {
		return err
	}
	return p.askNetworks(ctx, requests, true)
}

func (p *Program) askScorer(ctx context.Context, requests []ground.Request) error {
	var asking []*ground.Request
	var questions []Question
	for i, r := range requests {
		if r.Kind != ground.Scored {
			continue
		}
		if p.Scorer == nil {
			return errorAt(r.Pos, "MissingScorer", "A scored fact needs a scorer")
		}
		q := Question{Context: plainText(r.Args[0]), Text: plainText(r.Args[1])}
		for _, option := range r.Values {
			q.Options = append(q.Options, plainText(option))
		}
		asking, questions = append(asking, &requests[i]), append(questions, q)
	}
	if questions == nil {
		return nil
	}
	rows, err := p.Scorer.Score(ctx, questions)
	if err != nil {
		return err
	}
	return takeRows("The scorer", asking, rows)
}

// plainText returns a name or a string without quotes, and the items of a list one after another.
func plainText(t syntax.Term) string {
	if items, isList := syntax.Items(t); isList {
		var text strings.Builder
		for _, item := range items {
			text.WriteString(plainText(item))
		}
		return text.String()
	}
	switch t := t.(type) {
	case syntax.Atom:
		return string(t)
	case syntax.String:
		return string(t)
	}
	return t.String()
}

// inputsOf returns the items of a list, or else the term alone.
func inputsOf(t syntax.Term) []syntax.Term {
	if items, isList := syntax.Items(t); isList {
		return items
	}
	return []syntax.Term{t}
}

// askNetworks calls each network once. One that the program lacks is an error if it is required.
func (p *Program) askNetworks(ctx context.Context, requests []ground.Request, required bool) error {
	var names []string
	asking := map[string][]*ground.Request{}
	for i, r := range requests {
		switch name := plainText(r.Args[0]); {
		case r.Kind != ground.Neural:
		case p.Networks[name] != nil:
			if asking[name] = append(asking[name], &requests[i]); len(asking[name]) == 1 {
				names = append(names, name)
			}
		case required:
			return errorAt(r.Pos, "ModelError", "The network %s has no function; nn(...) takes its probabilities from a program in Go or Python", name)
		}
	}
	for _, name := range names {
		var inputs [][]syntax.Term
		for _, r := range asking[name] {
			inputs = append(inputs, inputsOf(r.Args[1]))
		}
		rows, err := p.Networks[name](ctx, inputs)
		if err != nil {
			return fmt.Errorf("network %s: %w", name, err)
		}
		if err := takeRows("The network "+name, asking[name], rows); err != nil {
			return err
		}
	}
	return nil
}

func takeRows(model string, requests []*ground.Request, rows [][]float64) error {
	if len(rows) != len(requests) {
		return errorAt(requests[0].Pos, "ModelError", "%s gave %d rows of probabilities, not %d", model, len(rows), len(requests))
	}
	for i, r := range requests {
		if heads := max(len(r.Values), 1); len(rows[i]) != heads || !isDistribution(rows[i]) {
			return errorAt(r.Pos, "ModelError", "%s gave %v for %v, which needs %d probabilities that sum to at most 1", model, rows[i], r.Args[1], heads)
		}
		r.Response = slices.Clone(rows[i])
		normalize(r.Response)
	}
	return nil
}

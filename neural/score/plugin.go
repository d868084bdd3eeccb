package score

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/logictool/logictool/neural/internal/plugin"
)

const execPrefix = "exec:"

// A program is a plug-in as a scorer.
type program struct {
	name    string
	process *plugin.Process
}

func openProgram(name string, opts Options) (Scorer, error) {
	process, err := plugin.Start(strings.TrimPrefix(name, execPrefix), cmp.Or(opts.Timeout, DefaultTimeout), opts.Stderr)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &program{name, process}, nil
}

func (p *program) Score(ctx context.Context, queries []Query) ([]Result, error) {
	questions := make([]plugin.Question, len(queries))
	for i, q := range queries {
		questions[i] = plugin.Question{Context: q.Context, Question: q.Question, Options: q.Options, Sample: q.Sample}
	}
	replies, err := p.process.Ask(ctx, questions)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.name, err)
	}
	results := make([]Result, len(replies))
	for i, reply := range replies {
		results[i] = resultOf(reply, len(queries[i].Options))
		results[i].Truncated = reply.Truncated
	}
	return results, nil
}

func resultOf(reply plugin.Reply, options int) (r Result) {
	named := options > 0 && reply.Scores == nil && reply.Answer != nil
	switch {
	case reply.Error != "":
		r.Err = fmt.Errorf("the plug-in says %.200q", reply.Error)
	case named && (*reply.Answer < 0 || *reply.Answer >= options):
		r.Err = fmt.Errorf("the plug-in gave the answer %d, and the options count from 0 to %d", *reply.Answer, options-1)
	case named:
		r = bareChoice(*reply.Answer, options)
	case options > 0:
		r.Scores, r.Err = distribution(reply.Scores, options)
	case reply.Probability == nil:
		r.Err = errors.New("the plug-in gave no probability")
	case *reply.Probability < 0 || *reply.Probability > 1:
		r.Err = fmt.Errorf("the plug-in gave the probability %v", *reply.Probability)
	default:
		r.Probability = *reply.Probability
	}
	return r
}

// distribution checks that scores are probabilities, since a threshold means nothing on logits.
func distribution(scores []*float64, options int) ([]float64, error) {
	if len(scores) != options {
		return nil, fmt.Errorf("the plug-in gave %d scores for %d options", len(scores), options)
	}
	list, sum := make([]float64, options), 0.0
	for i, s := range scores {
		if s == nil || *s < 0 || *s > 1 {
			return nil, fmt.Errorf("the plug-in's score %d is not a probability; take the softmax of logits", i+1)
		}
		list[i], sum = *s, sum+*s
	}
	const rounding = 0.05
	if math.Abs(sum-1) > rounding {
		return nil, fmt.Errorf("the plug-in's scores sum to %.3g, not to 1", sum)
	}
	return list, nil
}

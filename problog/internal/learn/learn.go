// Package learn finds the probabilities under which some examples are most
// likely, by expectation maximisation. The expected counts come from the
// gradient of each example's likelihood.
package learn

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/logictool/logictool/problog/internal/compile"
	"github.com/logictool/logictool/problog/internal/prop"
)

// ErrUnsound says that an observed atom is neither true nor false in some world.
var ErrUnsound = errors.New("the evidence is undefined")

// A Problem is a ground program with examples of its worlds.
type Problem struct {
	Program  *prop.Program
	Of       []*Parameters // by choice; nil if its probabilities are not learned
	Examples [][]prop.Lit
}

// Options say how to learn.
type Options struct {
	MaxIterations  int
	MinImprovement float64 // of the logarithm of the likelihood, for an iteration to follow
	Normalize      bool    // several learned heads of a disjunction share all that the fixed ones leave
	Random         *rand.Rand
	MaxBytes       int
}

// A Result says how learning ended. The probabilities are in the problem's parameters.
type Result struct {
	LogLikelihood float64
	Iterations    int
	Impossible    []int // the examples that no probabilities can explain, which are left out
	Culprit       int   // the example that an error is about
}

type learner struct {
	Options
	pieces     []*piece
	parameters []*Parameters // those that some piece has
}

// Learn sets the parameters of a problem. Where the examples leave choices hidden,
// a start may lead to a poor maximum, so it keeps the best of a few.
func Learn(ctx context.Context, p *Problem, opts Options) (best Result, err error) {
	const starts, directIterations, tie = 4, 2, 1e-6
	l := &learner{Options: opts}
	if best, err = l.prepare(ctx, p); err != nil {
		return best, err
	}
	best.LogLikelihood = math.Inf(-1)
	kept := make([][]float64, len(l.parameters))
	for range starts {
		logLikelihood, iterations, err := l.climb(ctx)
		if err != nil {
			return best, err
		}
		if logLikelihood > best.LogLikelihood+tie {
			best.LogLikelihood, best.Iterations = logLikelihood, iterations
			for i, parameters := range l.parameters {
				kept[i] = slices.Clone(parameters.Probabilities)
			}
		}
		if iterations <= directIterations || !slices.ContainsFunc(l.parameters, (*Parameters).isFree) {
			break
		}
		for _, parameters := range l.parameters {
			parameters.restart(l.Random, l.Normalize)
		}
	}
	for i, parameters := range l.parameters {
		copy(parameters.Probabilities, kept[i])
	}
	return best, nil
}

// prepare compiles the pieces of the examples, and counts those of the possible ones.
func (l *learner) prepare(ctx context.Context, p *Problem) (r Result, err error) {
	c := newCutter(p)
	for i, evidence := range p.Examples {
		pieces, possible := c.cut(evidence), true
		for _, piece := range pieces {
			if piece.model == nil {
				if err := l.compile(ctx, piece); err != nil {
					return Result{Culprit: i}, err
				}
			}
			possible = possible && piece.model.Consistent()
		}
		if !possible {
			r.Impossible = append(r.Impossible, i)
			continue
		}
		for _, piece := range pieces {
			if piece.count++; piece.count == 1 {
				l.pieces = append(l.pieces, piece)
			}
		}
	}
	return r, ctx.Err()
}

func (l *learner) compile(ctx context.Context, p *piece) (err error) {
	for _, d := range p.draws {
		if d.given == nil {
			d.given, d.counts = slices.Clone(d.Probabilities), make([]float64, len(d.Probabilities))
			d.restart(l.Random, l.Normalize)
			l.parameters = append(l.parameters, d.Parameters)
		}
		for i, probability := range d.Probabilities {
			p.program.Outcomes[int(d.first)+i].Probability = probability
		}
	}
	if p.model, err = compile.NewDifferentiable(ctx, &p.program, p.queries, p.evidence, nil, l.MaxBytes); err != nil {
		return err
	}
	p.gradient = make([]float64, len(p.program.Outcomes))
	if err := p.model.Evaluate(ctx); err != nil {
		return err
	}
	if _, unsound := p.model.Unsound(); unsound {
		return ErrUnsound
	}
	l.MaxBytes -= p.model.Bytes()
	return nil
}

// climb iterates until the likelihood and the probabilities have settled.
func (l *learner) climb(ctx context.Context) (logLikelihood float64, iterations int, err error) {
	// Near a maximum the likelihood is flat, and settles well before the probabilities do.
	const changePerImprovement = 100
	previous, change := math.Inf(-1), math.Inf(1)
	for ; ; iterations++ {
		if logLikelihood, err = l.expect(ctx); err != nil {
			return 0, 0, err
		}
		settled := logLikelihood-previous <= l.MinImprovement && change <= changePerImprovement*l.MinImprovement
		if settled || iterations == l.MaxIterations {
			return logLikelihood, iterations, nil
		}
		previous, change = logLikelihood, 0
		for _, parameters := range l.parameters {
			change = max(change, parameters.maximise(l.Normalize))
		}
	}
}

// expect counts how often each head is expected to have been chosen while its
// body held, and returns the logarithm of the likelihood.
func (l *learner) expect(ctx context.Context) (logLikelihood float64, err error) {
	for _, parameters := range l.parameters {
		clear(parameters.counts)
		parameters.draws = 0
	}
	for _, p := range l.pieces {
		for _, d := range p.draws {
			copy(p.model.Probabilities[d.first:], d.Probabilities)
		}
		if err := errors.Join(p.model.Evaluate(ctx), ctx.Err()); err != nil {
			return 0, err
		}
		if logLikelihood += p.count * p.model.LogEvidence(); len(p.draws) > 0 && p.model.Consistent() {
			p.addCounts()
		}
	}
	return logLikelihood, nil
}

// addCounts uses this: if g is the gradient of log P(evidence), then
// P(head i, body | evidence) = pᵢ (P(body | evidence) + gᵢ - Σⱼ pⱼ gⱼ).
func (p *piece) addCounts() {
	p.model.EvidenceGradient(p.gradient)
	for _, d := range p.draws {
		body, mean, gradient := 1.0, 0.0, p.gradient[d.first:]
		if d.query >= 0 {
			body = p.model.Marginal(d.query)
		}
		for i, probability := range d.Probabilities {
			mean += probability * gradient[i]
		}
		for i, probability := range d.Probabilities {
			if share := body + gradient[i] - mean; share > roundingError {
				d.counts[i] += p.count * probability * share
			}
		}
		d.draws += p.count * body
	}
}

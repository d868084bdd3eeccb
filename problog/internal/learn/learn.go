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

// plainIterations are taken from each start, before any leap.
const plainIterations = 30

// Learn sets the parameters of a problem. Where the examples leave choices hidden,
// a start may lead to a poor maximum, so it goes on from the most promising of a few.
func Learn(ctx context.Context, p *Problem, opts Options) (Result, error) {
	l := &learner{Options: opts}
	r, err := l.prepare(ctx, p)
	if err != nil {
		return r, err
	}
	best, err := l.bestStart(ctx)
	if err == nil && !best.settled {
		err = l.climb(ctx, &best, l.MaxIterations)
	}
	r.LogLikelihood, r.Iterations = best.logLikelihood, best.iterations
	return r, err
}

// A progress is how far learning has come from one start.
type progress struct {
	logLikelihood float64
	iterations    int
	settled       bool
}

func (l *learner) bestStart(ctx context.Context) (best progress, err error) {
	const starts, directIterations, tie = 4, 2, 1e-6
	kept := make([][]float64, len(l.parameters))
	for start := range starts {
		var now progress
		if err := l.climb(ctx, &now, min(plainIterations, l.MaxIterations)); err != nil {
			return best, err
		}
		if start == 0 || now.logLikelihood > best.logLikelihood+tie {
			best = now
			for i, parameters := range l.parameters {
				kept[i] = slices.Clone(parameters.Probabilities)
			}
		}
		if now.iterations <= directIterations || !slices.ContainsFunc(l.parameters, (*Parameters).isFree) {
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

// climb iterates up to a number, until the likelihood and the probabilities have settled.
func (l *learner) climb(ctx context.Context, p *progress, maxIterations int) (err error) {
	// Near a maximum the likelihood is flat, and settles well before the probabilities do.
	const changePerImprovement, stepsPerLeap = 100, 3
	if p.logLikelihood, err = l.expect(ctx); err != nil {
		return err
	}
	for steps, longest := 1, 4.0; p.iterations < maxIterations && !p.settled; steps++ {
		previous, change := p.logLikelihood, 0.0
		for _, parameters := range l.parameters {
			parameters.remember()
			change = max(change, parameters.maximise(l.Normalize))
		}
		if p.iterations++; p.iterations > plainIterations && steps%stepsPerLeap == 0 {
			p.logLikelihood, longest, err = l.leap(ctx, previous, longest)
		} else {
			p.logLikelihood, err = l.expect(ctx)
		}
		if err != nil {
			return err
		}
		gain := p.logLikelihood - previous
		lostInRounding := gain <= 1e-15*math.Abs(previous)
		p.settled = gain <= l.MinImprovement && (change <= changePerImprovement*l.MinImprovement || lostInRounding && p.iterations > 2)
	}
	return nil
}

// leap is [learner.expect] after a leap of at most a length, which it takes back
// if that loses likelihood. It also returns the length to try next.
func (l *learner) leap(ctx context.Context, previous, longest float64) (logLikelihood, next float64, err error) {
	for _, parameters := range l.parameters {
		parameters.leap(longest)
	}
	if logLikelihood, err = l.expect(ctx); err != nil || logLikelihood >= previous {
		return logLikelihood, min(2*longest, 1e4), err
	}
	for _, parameters := range l.parameters {
		parameters.retreat()
	}
	logLikelihood, err = l.expect(ctx)
	return logLikelihood, max(longest/4, 2), err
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

package problog

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/ground"
	"github.com/logictool/logictool/problog/internal/learn"
)

// The limits of [LearnOptions] that set none.
const (
	DefaultMaxIterations  = 10_000
	DefaultMinImprovement = 1e-10
)

// An Observation says whether a goal holds.
type Observation struct {
	Goal  syntax.Term
	Holds bool
	Pos   syntax.Pos // where it was read, or zero
}

// An Interpretation is what was observed of one world. What it leaves out is unknown.
type Interpretation []Observation

// LearnOptions say how to learn. The zero value has the defaults.
type LearnOptions struct {
	MaxIterations int
	// MinImprovement is the gain in log-likelihood at which learning has converged.
	MinImprovement float64
	// Seed chooses where a probability written t(_) starts.
	Seed uint64
	// NoNormalize lets the learned heads of a disjunction leave a chance that none is chosen.
	NoNormalize bool
	// Leak, if above 0, adds to the program a fact with this probability for each
	// goal that some example observes to hold, so that none is left unexplained.
	Leak float64
}

// A Parameter is a learned probability.
type Parameter struct {
	Head        syntax.Term // as it was written, such as t(_)::rain
	Probability float64
}

// Learned is the result of [Program.Learn].
type Learned struct {
	Parameters []Parameter
	// LogLikelihood is the natural logarithm of the probability of the examples, without the impossible ones.
	LogLikelihood float64
	Iterations    int
	// Impossible has the places of the examples that no values of the parameters explain.
	Impossible []int

	db      *ground.Database
	tunings []ground.Tuning
	leaks   []string
}

// ReadInterpretations reads examples in ProbLog's format: evidence/1,2 facts, with
// a line of dashes between two examples.
func (p *Program) ReadInterpretations(ctx context.Context, name, text string) ([]Interpretation, error) {
	read, err := p.db.ReadExamples(ctx, p.configure(), name, text)
	examples := make([]Interpretation, len(read))
	for i, example := range read {
		for _, o := range example {
			examples[i] = append(examples[i], Observation(o))
		}
	}
	return examples, public(err)
}

// Learn finds the probabilities, of the heads annotated with t(_) or t(Start),
// under which the examples are most likely. A head annotated with t(_, X) has one
// for each value of X. The program's own queries and evidence play no part.
func (p *Program) Learn(ctx context.Context, examples []Interpretation, opts LearnOptions) (*Learned, error) {
	limits, result := p.configure(), &Learned{db: p.db}
	if opts.Leak > 0 {
		result.leaks = p.addLeaks(examples, opts.Leak)
	}
	observed := make([]ground.Example, len(examples))
	for i, example := range examples {
		for _, o := range example {
			observed[i] = append(observed[i], ground.Observation(o))
		}
	}
	problem, tunings, err := p.db.GroundExamples(ctx, limits, observed)
	if err != nil {
		return nil, public(err)
	}
	r, err := learn.Learn(ctx, problem, learn.Options{
		MaxIterations:  cmp.Or(opts.MaxIterations, DefaultMaxIterations),
		MinImprovement: cmp.Or(opts.MinImprovement, DefaultMinImprovement),
		Normalize:      !opts.NoNormalize, Random: rand.New(rand.NewPCG(opts.Seed, 0)), MaxBytes: limits.Bytes,
	})
	switch {
	case errors.Is(err, learn.ErrUnsound):
		return nil, errorAt(examples[r.Culprit][0].Pos, "NegativeCycle", "Negative cycle detected: some possible world leaves undefined the example")
	case err != nil:
		return nil, compileError(err, limits.Bytes)
	case len(examples) == 0:
		return nil, invalid("There are no examples to learn from")
	case len(r.Impossible) == len(examples):
		return nil, errorAt(examples[0][0].Pos, "InconsistentEvidenceError", "Inconsistent evidence detected: no possible world agrees with any example, such as that")
	}
	result.LogLikelihood, result.Iterations, result.Impossible, result.tunings = r.LogLikelihood, r.Iterations, r.Impossible, tunings
	result.listParameters()
	return result, nil
}

// addLeaks returns the text of the facts that it adds.
func (p *Program) addLeaks(examples []Interpretation, probability float64) (lines []string) {
	seen := map[string]bool{}
	for _, example := range examples {
		for _, o := range example {
			if text := p.Format(o.Goal); o.Holds && !seen[text] {
				p.AddProbabilistic(probability, o.Goal)
				seen[text], lines = true, append(lines, p.Format(syntax.Float(probability))+"::"+text+".")
			}
		}
	}
	return lines
}

func (l *Learned) listParameters() {
	for _, t := range l.tunings {
		for i, role := range t.Roles {
			if role != learn.Fixed {
				l.Parameters = append(l.Parameters, Parameter{l.db.Head(t, i), t.Probabilities[i]})
			}
		}
	}
}

// Listing returns the program with the learned probabilities and without its queries, a statement a line.
func (l *Learned) Listing() ([]string, error) {
	lines, err := l.db.TunedListing(l.tunings)
	return append(lines, l.leaks...), public(err)
}

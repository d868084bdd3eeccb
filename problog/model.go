package problog

import (
	"context"
	"errors"
	"fmt"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/circuit"
	"github.com/logictool/logictool/problog/internal/compile"
	"github.com/logictool/logictool/problog/internal/ground"
)

// A Model is a compiled program. Changing its probabilities and evaluating it
// again does not allocate, except once if the evidence falls below 1e-170, or if
// a choice whose probabilities summed to 1 no longer does. It belongs to one
// goroutine at a time.
type Model struct {
	ground   *Ground
	compiled *compile.Model
	outputs  []int32 // by atom: its place among the queries plus 1, or 0
	choices  []int32 // by clause: its last choice plus 1, or 0
	earlier  []int32 // by choice: the one before it of the same clause plus 1, or 0

	fresh bool  // nothing has changed since Evaluate
	fault error // of SetProbability, for Evaluate to report
	err   error // of the last evaluation
}

// Compile prepares to answer all the queries together.
func (g *Ground) Compile(ctx context.Context) (*Model, error) {
	p := g.result.Program
	compiled, err := compile.New(ctx, p, g.result.Queries, g.result.Evidence, g.maxBytes)
	if err != nil {
		return nil, compileError(err, g.maxBytes)
	}
	atoms, clauses := p.Atoms(), g.db.Clauses()
	all := make([]int32, atoms+clauses+len(p.Choices))
	m := &Model{ground: g, compiled: compiled, outputs: all[:atoms], choices: all[atoms : atoms+clauses], earlier: all[atoms+clauses:]}
	for i, a := range g.queries {
		m.outputs[a] = int32(i) + 1
	}
	for i, c := range p.Choices {
		if c.Clause >= 0 {
			m.earlier[i], m.choices[c.Clause] = m.choices[c.Clause], int32(i)+1
		}
	}
	return m, nil
}

func compileError(err error, maxBytes int) error {
	if errors.Is(err, circuit.ErrTooLarge) {
		return &Error{Class: "ResourceError", Message: fmt.Sprintf("Exact inference would pass the memory limit of %d MiB", maxBytes>>20)}
	}
	return err
}

// SetProbability changes the probability of every ground instance of a
// probabilistic clause. An annotated disjunction takes one for each head. A
// certain clause has no probability to change, and is left as it is.
// Values that do not fit are not taken, and the next [Model.Evaluate] says so.
func (m *Model) SetProbability(c Clause, probabilities ...float64) {
	m.fresh = false
	sum := 0.0
	for _, p := range probabilities {
		if sum += p; !(p >= 0 && p <= 1 && sum <= 1+ground.Slack) {
			m.fault = invalid("Not a valid probability for clause %d: %v", c, p)
			return
		}
	}
	if c < 0 || int(c) >= len(m.choices) {
		m.fault = invalid("There is no clause %d", c)
		return
	}
	for i := m.choices[c]; i > 0; i = m.earlier[i-1] {
		choice := m.ground.result.Program.Choices[i-1]
		if heads := int(choice.End - choice.First); heads != len(probabilities) {
			m.fault = invalid("Clause %d has %d heads, and got %d probabilities", c, heads, len(probabilities))
			return
		}
		copy(m.compiled.Probabilities[choice.First:], probabilities)
	}
}

func invalid(format string, args ...any) error {
	return errorAt(syntax.Pos{}, "InvalidValue", format, args...)
}

// Evaluate computes the probability of every query, given the evidence.
func (m *Model) Evaluate() error {
	m.fresh, m.err, m.fault = true, m.fault, nil
	if m.err != nil {
		return m.err
	}
	m.err = m.ground.evaluate(context.Background(), m.compiled)
	return m.err
}

// evaluate runs a compiled program, whose evidence must be possible.
func (g *Ground) evaluate(ctx context.Context, compiled *compile.Model) error {
	if possible, err := g.possible(ctx, compiled); possible || err != nil {
		return err
	}
	return g.inconsistency(ctx, compiled.Probabilities)
}

// possible runs a compiled program, and reports whether some world agrees with the evidence.
func (g *Ground) possible(ctx context.Context, compiled *compile.Model) (bool, error) {
	if err := compiled.Evaluate(ctx); err != nil {
		return false, compileError(err, g.maxBytes)
	}
	if world, unsound := compiled.Unsound(); unsound {
		return false, g.loopError(world, g.observed())
	}
	return compiled.Consistent(), nil
}

// marginal returns the probability of query i, unless some world leaves it undefined.
func (g *Ground) marginal(compiled *compile.Model, i int) (float64, error) {
	if world, undefined := compiled.Undefined(i); undefined {
		return 0, g.loopError(world, g.result.Queries[i:i+1])
	}
	return compiled.Marginal(i), nil
}

// Probability returns the probability of one of [Ground.Queries], given the
// evidence. It calls [Model.Evaluate] if that is due. A query that is undefined
// in some possible world gets an *[Error] of class NegativeCycle; the other
// queries still have their answers.
func (m *Model) Probability(query Atom) (float64, error) {
	if err := m.update(); err != nil {
		return 0, err
	}
	if query < 0 || int(query) >= len(m.outputs) || m.outputs[query] == 0 {
		return 0, fmt.Errorf("problog: atom %d is not a query", query)
	}
	return m.ground.marginal(m.compiled, int(m.outputs[query])-1)
}

// LogEvidence returns the natural logarithm of the probability of the evidence.
func (m *Model) LogEvidence() (float64, error) {
	if err := m.update(); err != nil {
		return 0, err
	}
	return m.compiled.LogEvidence(), nil
}

func (m *Model) update() error {
	if !m.fresh {
		return m.Evaluate()
	}
	return m.err
}

// Package compile picks the method of inference that suits a ground program, and
// evaluates the result under the program's probabilities.
package compile

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/logictool/logictool/problog/internal/bdd"
	"github.com/logictool/logictool/problog/internal/circuit"
	"github.com/logictool/logictool/problog/internal/prop"
	"github.com/logictool/logictool/problog/internal/reach"
	"github.com/logictool/logictool/problog/internal/sweep"
)

// Costs are counted in rows of a sweep.
const (
	easyRows       = 2e4 // not worth looking for another method
	hardRows       = 1e6 // worth a short try of decision diagrams first
	rowsPerRule    = 1e3 // a junction tree within this is not worth planning a sweep against
	productsPerRow = 30  // of package reach or junction, in the same time

	fewCoins      = 64        // diagrams are tried first
	maxDepth      = 1_500_000 // of recursion over coins or rules, well within Go's stack
	gradientShare = 4         // with gradients, a gate takes this many times its memory
	bytesPerRule  = 1 << 10   // while a sweep or a tree is planned
)

// New compiles the queries of p, given the evidence. It returns
// [circuit.ErrTooLarge] rather than use more than about maxBytes.
func New(ctx context.Context, p *prop.Program, queries []prop.Atom, evidence []prop.Lit, maxBytes int) (*Model, error) {
	m := newModel(p, p.Reduce(queries, evidence), usable(p, maxBytes))
	return m, m.start(ctx)
}

// NewDifferentiable is [New] for a model that has gradients. The choices marked
// in varying, which may be nil, can take any probabilities without another compilation.
func NewDifferentiable(ctx context.Context, p *prop.Program, queries []prop.Atom, evidence []prop.Lit, varying []bool, maxBytes int) (*Model, error) {
	m := newModel(p, p.Reduce(queries, evidence), usable(p, maxBytes)/gradientShare)
	m.varying, m.noGraph = varying, true
	return m, m.start(ctx)
}

// usable leaves room for the ground program, and for garbage.
func usable(p *prop.Program, maxBytes int) int {
	return maxBytes - min(p.Bytes(), maxBytes/2) - maxBytes/8
}

func (m *Model) start(ctx context.Context) error {
	if len(m.coins) > maxDepth {
		return circuit.ErrTooLarge
	}
	if err := m.compile(ctx); err != nil {
		return err
	}
	if _, isCircuit := m.solver.(*circuitSolver); isCircuit {
		return nil // evaluating one is quick beside making it, and needs no context
	}
	return m.Evaluate(ctx)
}

// compile sets the solver. Decision diagrams need no planning and take every
// program, but their size cannot be foreseen, as that of the other methods can.
// So diagrams get a short try first, and the whole limit only when nothing else applies.
func (m *Model) compile(ctx context.Context) error {
	if len(m.coins) <= fewCoins {
		if err := m.useDiagrams(ctx, m.shortTry()); !errors.Is(err, circuit.ErrTooLarge) {
			return err
		}
	}
	c := m.plan(ctx)
	if c.tree != nil && c.sweep == nil && c.graph == nil {
		return m.useTree(ctx, c.tree)
	}
	err := circuit.ErrTooLarge
	if c.sweep != nil || c.graph == nil {
		err = m.useCircuit(ctx, c.sweep)
	}
	switch {
	case !errors.Is(err, circuit.ErrTooLarge):
		return err
	case c.graph != nil:
		m.solver = m.newGraphSolver(c.graph)
	case c.tree != nil:
		m.solver = c.tree
	default:
		return err
	}
	return nil
}

// shortTry returns the memory for the first try of diagrams. Many rules over few
// coins, as from listing every sequence of some choices, are what diagrams do best.
func (m *Model) shortTry() int {
	const smallBytes, manyRules, bytesPerRule = 128 << 10, 2000, 8 << 10
	if rules := len(m.reduced.All()); rules > manyRules {
		return min(rules*bytesPerRule, m.maxBytes)
	}
	return min(smallBytes, m.maxBytes)
}

// candidates holds the methods that apply. A sweep or a graph is there only if
// it promises to be cheaper than those that follow it.
type candidates struct {
	sweep *sweep.Plan
	graph *reach.Solver
	tree  *treeSolver
}

func (m *Model) plan(ctx context.Context) (c candidates) {
	r := m.reduced
	plannable := len(r.All()) <= min(maxDepth, m.maxBytes/bytesPerRule)
	isDisjunction := func(c prop.Coin) bool { return c.End-c.First > 1 }
	treeFirst := plannable && (len(r.Evidence) > 0 || slices.ContainsFunc(m.coins, isDisjunction))
	if treeFirst {
		if c.tree = m.newTreeSolver(ctx); c.tree.rows() < hardRows+rowsPerRule*float64(len(r.All())) {
			return c
		}
	}
	rows := float64(m.maxBytes) / 2 // so the limit on memory bounds the graph's time too
	if plannable {
		if c.sweep = sweep.NewPlan(ctx, r); c.sweep != nil {
			rows = min(rows, c.sweep.Cost())
		}
	}
	if plannable && !treeFirst && rows > hardRows {
		c.tree = m.newTreeSolver(ctx)
	}
	rival := c.tree.rows()
	if rows = min(rows, rival); rows > easyRows && !m.noGraph {
		if c.graph = reach.New(ctx, r, m.maxBytes, rows*productsPerRow); c.graph != nil {
			rival = c.graph.Work / productsPerRow
		}
	}
	if c.sweep != nil {
		const optimism = 6 // the search finds orders that flatter the estimate
		c.sweep.Improve(ctx, rival/optimism)
		if !math.IsInf(rival, 1) && optimism*c.sweep.Cost() >= min(rival, float64(m.maxBytes/circuit.GateBytes)) {
			c.sweep = nil
		}
	}
	return c
}

func (m *Model) useDiagrams(ctx context.Context, maxBytes int) error {
	return m.use(bdd.Compile(ctx, m.reduced, maxBytes))
}

func (m *Model) use(c *circuit.Circuit, err error) error {
	if err == nil {
		m.solver = m.newCircuitSolver(c)
	}
	return err
}

// tryDiagrams gives diagrams a byte for each row of a hard task, which is a few hundredths of its time.
func (m *Model) tryDiagrams(ctx context.Context, rows float64) error {
	if rows <= hardRows {
		return circuit.ErrTooLarge
	}
	return m.useDiagrams(ctx, int(min(rows, float64(m.maxBytes/16))))
}

func (m *Model) useTree(ctx context.Context, tree *treeSolver) error {
	if err := m.tryDiagrams(ctx, tree.rows()); !errors.Is(err, circuit.ErrTooLarge) {
		return err
	}
	m.solver = tree
	return nil
}

// useCircuit takes the circuit from a sweep, if there is a plan, or from diagrams.
func (m *Model) useCircuit(ctx context.Context, plan *sweep.Plan) error {
	if plan != nil {
		err := m.tryDiagrams(ctx, plan.Cost())
		if errors.Is(err, circuit.ErrTooLarge) {
			err = m.use(plan.Compile(ctx, m.maxBytes))
		}
		if !errors.Is(err, circuit.ErrTooLarge) || plan.Cost() > hardRows {
			return err
		}
	}
	return m.useDiagrams(ctx, m.maxBytes)
}

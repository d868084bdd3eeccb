package worked

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A value is the result of a step. The next steps go on from the rounded one, as a reader would.
type value struct{ rounded, exact float64 }

func (v value) String() string { return strconv.FormatFloat(v.rounded, 'f', -1, 64) }

func (v value) complement() value { return value{1 - v.rounded, 1 - v.exact} }

func (v value) times(w value) value { return value{v.rounded * w.rounded, v.exact * w.exact} }

var one = value{1, 1}

// A calculation writes the steps for the nodes of one graph.
type calculation struct {
	ctx      context.Context
	digits   int // significant ones, in each result
	maxLines int

	base      *scenario // with no assumption
	scenarios map[string]*scenario
	known     map[goal]value
	pending   map[goal]bool
	solved    map[string]int // by what is left of a problem, the number of the step that solves it
	steps     []step
	numbers   map[step]int // from 1
	last      int          // the number of the step that write was last given
	err       error        // after which nothing more is written
}

// A goal is a node in a scenario.
type goal struct {
	node     int
	scenario *scenario
}

// A step says that something has a probability.
type step struct {
	claim      string
	arithmetic string // which may be a number alone, or empty if the step only says what comes next
	value
}

func newCalculation(ctx context.Context, g graph, digits, maxLines int) *calculation {
	base := newScenario(g, nil)
	return &calculation{
		ctx: ctx, digits: digits, maxLines: maxLines, base: base,
		scenarios: map[string]*scenario{base.key: base}, known: map[goal]value{}, pending: map[goal]bool{},
		solved: map[string]int{}, numbers: map[step]int{},
	}
}

func (c *calculation) round(v value) value {
	v.rounded, _ = strconv.ParseFloat(strconv.FormatFloat(v.rounded, 'g', c.digits, 64), 64)
	return v
}

// write adds a step, unless it has been written before, and returns its rounded result.
func (c *calculation) write(claim, arithmetic string, v value) value {
	s := step{claim, arithmetic, c.round(v)}
	if c.numbers[s] == 0 {
		c.steps = append(c.steps, s)
		c.numbers[s] = len(c.steps)
	}
	c.last = c.numbers[s]
	if len(c.steps) > c.maxLines && c.err == nil {
		c.err = errTooLong(c.maxLines)
	}
	return s.value
}

func (c *calculation) scenario(assumed []assumption) *scenario {
	key := keyOf(assumed)
	if c.scenarios[key] == nil {
		c.scenarios[key] = newScenario(c.base.graph, assumed)
	}
	return c.scenarios[key]
}

func (c *calculation) assume(s *scenario, a assumption) *scenario {
	return c.scenario(append(slices.Clip(s.assumed), a))
}

// narrow drops the assumptions that have no bearing on the factors, so that a step which several cases need is written once.
func (c *calculation) narrow(s *scenario, factors []literal) *scenario {
	if s == c.base {
		return s
	}
	bearing := c.base.support(factors, nowhere)
	return c.scenario(slices.DeleteFunc(slices.Clone(s.assumed), func(a assumption) bool { return !bearing[a.node] }))
}

// probability returns that of a node, after writing the steps that it needs.
func (c *calculation) probability(node int, s *scenario) value {
	n := s.graph[node]
	settled := value{}
	if s.truths[node] == yes {
		settled = one
	}
	switch {
	case s.fixes(node):
		return settled
	case n.kind == coinNode:
		return c.coin(n)
	}
	g := goal{node, c.narrow(s, []literal{{node: node}})}
	// Only a settled fact can come up again in its own steps. Deep within cases, one needs no steps at all.
	if c.pending[g] || s.truths[node] != open && len(g.scenario.assumed) > 1 {
		return settled
	}
	v, ok := c.known[g]
	if !ok {
		c.pending[g] = true
		v = c.derive(node, g.scenario)
		c.known[g], c.pending[g] = v, false
	}
	return v
}

func (c *calculation) coin(n node) value {
	v := value{n.probability, n.probability}
	if n.earlier == 0 || n.earlier == 1 {
		return c.round(v)
	}
	return c.write(n.name+" works if no earlier value is taken", fmt.Sprintf("%v / %s", value{rounded: n.stated}, opposite(value{rounded: n.earlier})), v)
}

// derive computes a node. If other assumptions have left the same of its problem, it refers to that result.
func (c *calculation) derive(node int, s *scenario) value {
	if c.err == nil {
		c.err = c.ctx.Err()
	}
	if c.err != nil {
		return value{}
	}
	residue := s.residue(node)
	if n := c.solved[residue]; n > 0 {
		v := c.steps[n-1].value
		return c.write(s.claim(node, s.sameAs(node, n)), v.String(), v)
	}
	before := len(c.steps)
	v := c.fromWays(node, s)
	if len(c.steps) > before+1 && len(s.under(node)) > 0 && c.err == nil {
		c.solved[residue] = c.last
	}
	return v
}

func (c *calculation) fromWays(node int, s *scenario) value {
	if s.truths[node] == open && s.under(node)[node] {
		if s.deniesItself(node) { // fixing coins cuts the loop sooner or later
			return c.split(node, s.freeCoin(node), s)
		}
		s = c.assume(s, assumption{node: node, unused: true})
	}
	ways := s.liveWays(node)
	if len(ways) == 0 {
		return c.refute(node, s)
	}
	if pivots := s.pivots(factorsOf(ways)); pivots != nil {
		return c.split(node, c.bestPivot(node, pivots, s), s)
	}
	if len(ways) == 1 {
		arithmetic, v := c.product(ways[0].factors, s)
		return c.write(s.claim(node, s.follows(node, ways[0])), arithmetic, v)
	}
	var failures []string
	allFail := one
	for i, w := range ways {
		own := c.narrow(s, w.factors)
		arithmetic, v := c.product(w.factors, own)
		v = c.write(own.claim(node, s.oneWay(node, ways[:i+1])), arithmetic, v)
		failures, allFail = append(failures, opposite(v)), allFail.times(v.complement())
	}
	return c.write(s.claim(node, s.anyWay(node, len(ways))), "1 - "+strings.Join(failures, " × "), allFail.complement())
}

func opposite(v value) string { return "(1 - " + v.String() + ")" }

// product multiplies independent factors.
func (c *calculation) product(factors []literal, s *scenario) (arithmetic string, product value) {
	terms, product := make([]string, len(factors)), one
	for i, l := range factors {
		v := c.probability(l.node, s)
		if terms[i] = v.String(); l.negated {
			terms[i], v = opposite(v), v.complement()
		}
		product = product.times(v)
	}
	return strings.Join(terms, " × "), product
}

// bestPivot returns the pivot whose two cases leave the least to do. A case costs about twice as much for every four open nodes.
func (c *calculation) bestPivot(node int, pivots []int, s *scenario) int {
	best, least := nowhere, math.Inf(1)
	for _, pivot := range pivots {
		cost := 0.0
		for _, holds := range []bool{true, false} {
			cost += math.Exp2(float64(len(c.assume(s, assumption{node: pivot, holds: holds}).under(node))) / 4)
		}
		if cost < least || best == nowhere {
			best, least = pivot, cost
		}
	}
	return best
}

// split computes a node in both cases of the pivot, and adds them: P(n) = P(p) P(n | p) + (1 − P(p)) P(n | not p).
func (c *calculation) split(node, pivot int, s *scenario) value {
	if pivot == nowhere {
		c.err = fmt.Errorf("%s depends on its own denial, so it has no probability to write down", s.graph[node].name)
		return value{}
	}
	weight := c.probability(pivot, s)
	c.write(s.claim(node, s.twoCases(node, pivot)), "", value{})
	with := c.derive(node, c.assume(s, assumption{node: pivot, holds: true}))
	without := c.derive(node, c.assume(s, assumption{node: pivot}))
	a, b := weight.times(with), weight.complement().times(without)
	arithmetic := fmt.Sprintf("%v × %v + %s × %v", weight, with, opposite(weight), without)
	return c.write(s.claim(node, s.bothCases(node, pivot)), arithmetic, value{a.rounded + b.rounded, a.exact + b.exact})
}

// refute says why each way to a node is closed.
func (c *calculation) refute(node int, s *scenario) value {
	var reasons []string
	for _, w := range s.graph[node].ways {
		if s != c.base && c.base.isClosed(w) {
			continue
		}
		failing := slices.IndexFunc(w.factors, s.fails)
		if failing >= 0 {
			c.probability(w.factors[failing].node, s)
		}
		if reason := s.obstacle(w, failing); !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	return c.write(s.claim(node, s.impossible(node, reasons)), "0", value{})
}

// literal returns the probability of a fact or of its denial.
func (c *calculation) literal(l literal) value {
	v := c.probability(l.node, c.base)
	if !l.negated {
		return v
	}
	return c.write(c.base.denial(l.node), "1 - "+v.String(), v.complement())
}

// answer returns the probability of a question, given its evidence.
func (c *calculation) answer(q question) value {
	if q.evidence == nil {
		return c.literal(q.asked)
	}
	if !c.base.support([]literal{q.asked}, nowhere).meets(c.base.support([]literal{*q.evidence}, nowhere)) {
		c.write(c.base.noBearing(q), "", value{})
		return c.literal(q.asked)
	}
	evidence, both := c.literal(*q.evidence), c.literal(q.both)
	return c.write(c.base.conditional(q), fmt.Sprintf("%v / %v", both, evidence), value{both.rounded / evidence.rounded, both.exact / evidence.exact})
}

// isAccurate reports whether rounding has kept every step near its exact value, and a probability.
func (c *calculation) isAccurate() bool {
	const drift = 5e-4
	return !slices.ContainsFunc(c.steps, func(s step) bool { return !(math.Abs(s.rounded-s.exact) <= drift && s.rounded <= 1) })
}

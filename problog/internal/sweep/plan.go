package sweep

import (
	"cmp"
	"context"
	"slices"

	"github.com/logictool/logictool/problog/internal/circuit"
	"github.com/logictool/logictool/problog/internal/prop"
)

// A Plan says how to sweep a program: once, or once for each group of queries
// if together they keep too many atoms live.
type Plan struct {
	program *prop.Reduced
	parts   []*part
}

// A part is the sweep for some queries.
type part struct {
	queries []int32
	planner *planner
	order   *order
}

// NewPlan returns a plan for p, or nil if p has a loop that is not linear and
// positive, or needs too many atoms live at once.
func NewPlan(ctx context.Context, p *prop.Reduced) *Plan {
	if slices.ContainsFunc(p.Coins, func(c prop.Coin) bool { return c.End-c.First > prop.MaxChain }) {
		return nil
	}
	queries := make([]int32, len(p.Queries))
	for i := range queries {
		queries[i] = int32(i)
	}
	s := splitter{ctx: ctx, program: p, rules: 1 << 21}
	if parts := s.parts(queries); parts != nil {
		return &Plan{p, parts}
	}
	return nil
}

type splitter struct {
	ctx     context.Context
	program *prop.Reduced
	rules   int // how many more may be planned
}

func (s *splitter) whole(queries []int32) []*part {
	n, ok := newNetwork(s.program, queries)
	if !ok {
		s.rules = -1 // the loop would stop one of the parts too
		return nil
	}
	s.rules -= len(n.atoms) + len(n.units)
	planner := newPlanner(n)
	if o := planner.first(); o != nil {
		return []*part{{queries, planner, o}}
	}
	return nil
}

// parts plans the queries together, or in two halves if that is much cheaper.
func (s *splitter) parts(queries []int32) []*part {
	const rowsPerUnit = 1 << 12 // below this, nothing is worth splitting
	whole := s.whole(queries)
	if len(queries) < 2 || whole != nil && cost(whole) < rowsPerUnit*float64(len(whole[0].order.units)+1) {
		return whole
	}
	// Those with one purpose were reduced together. The last tends to need the most.
	queries = slices.SortedStableFunc(slices.Values(queries), func(a, b int32) int {
		return cmp.Compare(s.program.Queries[a], s.program.Queries[b])
	})
	better := func(parts []*part, times int) bool {
		return parts != nil && (whole == nil || 4*float64(times)*cost(parts) < cost(whole))
	}
	if s.rules < 0 || s.ctx.Err() != nil || !better(s.whole(queries[len(queries)-1:]), min(len(queries), 16)) {
		return whole
	}
	if first := s.parts(queries[:len(queries)/2]); better(first, 1) {
		if second := s.parts(queries[len(queries)/2:]); second != nil && better(append(first, second...), 1) {
			return append(first, second...)
		}
	}
	return whole
}

func cost(parts []*part) (sum float64) {
	for _, p := range parts {
		sum += p.order.cost
	}
	return sum
}

// Cost estimates the rows of all the tables together. The true number is far
// lower when many states cannot occur.
func (p *Plan) Cost() float64 { return cost(p.parts) }

// Improve searches for cheaper orders, for a share of the plan's cost or of a
// rival's, whichever is less.
func (p *Plan) Improve(ctx context.Context, rival float64) {
	for _, part := range p.parts {
		part.planner.limit = min(searchShare*rival, maxSearch) / float64(len(p.parts))
		part.order = part.planner.improve(ctx, part.order)
	}
}

// Compile returns the circuit, or [circuit.ErrTooLarge] if it would take more
// than about maxBytes.
func (p *Plan) Compile(ctx context.Context, maxBytes int) (*circuit.Circuit, error) {
	s := sweeper{ctx: ctx, maxBytes: maxBytes, c: circuit.New(int(min(2*p.Cost(), 1<<20)))}
	c, queries := s.c, p.program.Queries
	c.Total, c.Outputs = circuit.One, make([]circuit.Output, len(queries))
	for i, part := range p.parts {
		var err error
		if c.Total, err = s.sweep(part, queries, c.Total); err != nil {
			return nil, err
		}
		if i == 0 {
			c.Evidence = c.Total
		}
	}
	// The queries that no row had to decide.
	for _, part := range p.parts {
		for _, i := range part.queries {
			a := &part.planner.atoms[queries[i].Atom()]
			if (a.observed || a.role == refuted || len(a.defs) == 0) && a.observed != queries[i].Negated() {
				c.Outputs[i] = circuit.Output{Gate: c.Total}
			}
		}
	}
	return c, nil
}

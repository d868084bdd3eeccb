package problog

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/logictool/logictool/problog/internal/compile"
	"github.com/logictool/logictool/problog/internal/prop"
)

// An assigner looks for the best values of some facts, by branch and bound.
type assigner struct {
	*Ground
	compiled *compile.Model
	facts    []*decision
	gains    map[int32]float64 // by outcome, over taking none of its choice
	best     float64
	kept     []int32 // by fact
}

// MAP gives a value to each query, which must be a probabilistic fact, as
// ProbLog's map mode does. Of the values that can hold together with the evidence,
// it finds those for which the most are expected to be right, and that number is
// the score. For the most probable world, see [Model.MostProbable].
func (p *Program) MAP(ctx context.Context) (*Strategy, error) {
	g, compiled, err := p.evaluated(ctx)
	if err != nil {
		return nil, err
	}
	a := assigner{Ground: g, compiled: compiled, gains: map[int32]float64{}, best: math.Inf(-1)}
	allFalse, most := 0.0, 0.0
	for i, query := range g.result.Queries {
		outcome, err := g.factOutcome(query)
		if err != nil {
			return nil, err
		}
		probability := compiled.Marginal(i)
		a.gains[outcome], allFalse = 2*probability-1, allFalse+1-probability
		a.addFact(outcome)
	}
	for _, fact := range a.facts {
		fact.options = append([]int32{noOutcome}, fact.heads...)
		slices.SortStableFunc(fact.options, func(o, p int32) int { return cmp.Compare(a.gains[p], a.gains[o]) })
		most += a.gains[fact.options[0]]
	}
	if err := a.assign(ctx, 0, allFalse+most); err != nil {
		return nil, err
	}
	for i, fact := range a.facts {
		fact.taken = a.kept[i]
	}
	return g.strategy(a.facts, a.best)
}

// factOutcome returns the outcome that alone decides a query.
func (g *Ground) factOutcome(query prop.Atom) (int32, error) {
	p := g.result.Program
	rules := slices.Collect(p.Rules(query))
	isUncertain := func(l prop.Lit) bool { return l.Negated() || !p.Certain(l.Atom()) }
	if len(rules) == 1 && rules[0].Outcome != prop.Always && !slices.ContainsFunc(rules[0].Body, isUncertain) {
		return rules[0].Outcome, nil
	}
	clause := int32(-1)
	if len(rules) > 0 {
		clause = rules[0].Clause
	}
	return 0, errorAt(g.db.Pos(clause), "InvalidValue", "Queries should be probabilistic facts, unlike %v", g.Term(Atom(query)))
}

func (a *assigner) addFact(outcome int32) {
	choice := a.result.Program.Choices[a.result.Program.Outcomes[outcome].Choice]
	i := slices.IndexFunc(a.facts, func(d *decision) bool { return d.Choice == choice })
	if i < 0 {
		i, a.facts = len(a.facts), append(a.facts, &decision{Choice: choice})
	}
	a.facts[i].heads = append(a.facts[i].heads, outcome)
}

// assign tries the options of the facts from one on, whose best would give the score.
func (a *assigner) assign(ctx context.Context, next int, score float64) error {
	if next == len(a.facts) {
		a.best, a.kept = score, a.kept[:0]
		for _, fact := range a.facts {
			a.kept = append(a.kept, fact.taken)
		}
		return nil
	}
	fact := a.facts[next]
	probabilities := a.compiled.Probabilities[fact.First:fact.End]
	prior := slices.Clone(probabilities)
	defer copy(probabilities, prior)
	for _, fact.taken = range fact.options {
		reachable := score - a.gains[fact.options[0]] + a.gains[fact.taken]
		if copy(probabilities, prior); !beats(reachable, a.best) || !fact.condition(probabilities) {
			continue
		}
		possible, err := a.possible(ctx, a.compiled)
		if possible {
			err = a.assign(ctx, next+1, reachable)
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// condition makes the probabilities of a choice those given the option taken, and reports whether that is possible.
func (d *decision) condition(probabilities []float64) bool {
	if d.taken != noOutcome {
		possible := probabilities[d.taken-d.First] > 0
		clear(probabilities)
		probabilities[d.taken-d.First] = 1
		return possible
	}
	left := 1.0
	for _, o := range d.heads {
		left -= probabilities[o-d.First]
		probabilities[o-d.First] = 0
	}
	for i := range probabilities {
		probabilities[i] /= left
	}
	return left > 1e-12
}

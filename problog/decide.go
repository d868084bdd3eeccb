package problog

import (
	"context"
	"math"
	"slices"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/compile"
	"github.com/logictool/logictool/problog/internal/ground"
	"github.com/logictool/logictool/problog/internal/prop"
)

// A Strategy says which decisions to take, and what that scores.
type Strategy struct {
	Decisions []Finding
	Score     float64
}

// A Search is a way to look for the best strategy.
type Search int

const (
	// Exhaustive finds the best strategy. It tries every combination of the decisions that bear on one utility.
	Exhaustive Search = iota
	// Local changes one decision at a time while that helps, and may stop short of the best.
	Local
)

// noOutcome is the option of taking none of the heads of a decision.
const noOutcome = -1

// A decision is a choice that the strategy makes.
type decision struct {
	prop.Choice
	heads   []int32 // the outcomes that are reported
	options []int32 // outcomes, or noOutcome
	taken   int32
}

// A decider scores strategies on a compiled program.
type decider struct {
	*Ground
	compiled  *compile.Model
	decisions []*decision
}

// Decide returns the strategy with the greatest expected utility, given the
// evidence. A decision is a head annotated with ?, and exactly one of those in a
// disjunction is taken. utility(Goal, U) is worth U in each world where Goal holds.
// A program with no decisions gets an empty strategy, with the score 0.
func (p *Program) Decide(ctx context.Context, how Search) (*Strategy, error) {
	g, err := p.ground(ctx, p.configure(), ground.Decision)
	if err != nil {
		return nil, err
	}
	d, r := decider{Ground: g, decisions: g.decisions()}, g.result
	if len(d.decisions) == 0 {
		return &Strategy{}, nil
	}
	varying := make([]bool, len(r.Program.Choices))
	for _, decision := range d.decisions {
		varying[r.Program.Outcomes[decision.First].Choice] = true
	}
	if d.compiled, err = compile.NewDifferentiable(ctx, r.Program, r.Queries, r.Evidence, varying, g.maxBytes); err != nil {
		return nil, compileError(err, g.maxBytes)
	}
	if err := d.start(ctx); err != nil {
		return nil, err
	}
	if how == Local {
		err = d.climb(ctx)
	} else {
		err = d.exhaust(ctx)
	}
	if err != nil {
		return nil, err
	}
	score, err := d.score(ctx)
	if err != nil {
		return nil, err
	}
	return g.strategy(d.decisions, score)
}

// decisions returns those that some rule depends on.
func (g *Ground) decisions() (decisions []*decision) {
	p := g.result.Program
	of := map[int32]*decision{}
	for a := range prop.Atom(p.Atoms()) {
		for r := range p.Rules(a) {
			if r.Outcome == prop.Always || g.result.Annotation(r.Outcome) != ground.Decision {
				continue
			}
			choice := p.Outcomes[r.Outcome].Choice
			if of[choice] == nil {
				of[choice] = &decision{Choice: p.Choices[choice]}
				decisions = append(decisions, of[choice])
			}
			if d := of[choice]; !slices.Contains(d.heads, r.Outcome) {
				d.heads = append(d.heads, r.Outcome)
			}
		}
	}
	for _, d := range decisions {
		// Of equally good strategies the first is kept, and ProbLog counts in this order.
		if d.options = slices.Clone(d.heads); len(d.heads) == 1 || len(d.heads) < int(d.End-d.First) {
			d.options = append(d.options, noOutcome)
		}
		slices.Reverse(d.options)
	}
	return decisions
}

func (g *Ground) strategy(decisions []*decision, score float64) (*Strategy, error) {
	s := &Strategy{Score: score}
	for _, d := range decisions {
		for _, o := range d.heads {
			head, _, err := g.result.Head(o)
			if err != nil {
				return nil, public(err)
			}
			s.Decisions = append(s.Decisions, Finding{Term: head, Holds: o == d.taken})
		}
	}
	return s, nil
}

// start takes the first strategy under which the evidence is possible. The
// decisions that it has yet to take are left to chance.
func (d *decider) start(ctx context.Context) error {
	for _, decision := range d.decisions {
		clear(d.compiled.Probabilities[decision.First:decision.End])
		for _, o := range decision.heads {
			d.compiled.Probabilities[o] = 1 / float64(len(decision.options))
		}
	}
	possible, err := d.possible(ctx, d.compiled)
	if err == nil && !possible {
		err = d.inconsistency(ctx, d.compiled.Probabilities)
	}
	if err != nil {
		return err
	}
	for _, decision := range d.decisions {
		for _, decision.taken = range decision.options {
			if d.fix(decision); len(d.result.Evidence) > 0 {
				possible, err = d.possible(ctx, d.compiled)
			}
			if err != nil {
				return err
			}
			if possible {
				break
			}
		}
	}
	return nil
}

// fix makes the option taken certain.
func (d *decider) fix(decision *decision) {
	if clear(d.compiled.Probabilities[decision.First:decision.End]); decision.taken != noOutcome {
		d.compiled.Probabilities[decision.taken] = 1
	}
}

// score returns the expected utility of the options taken, or -Inf if they deny the evidence.
func (d *decider) score(ctx context.Context) (score float64, err error) {
	for _, decision := range d.decisions {
		d.fix(decision)
	}
	if possible, err := d.possible(ctx, d.compiled); !possible {
		return math.Inf(-1), err
	}
	for i, a := range d.result.Queries {
		probability, err := d.marginal(d.compiled, i)
		if err != nil {
			return 0, err
		}
		score += probability * d.result.Utilities[d.result.Term(a)]
	}
	return score, ctx.Err()
}

// beats reports whether a score is better than another by more than a rounding error.
func beats(score, other float64) bool { return score-1e-12*math.Abs(score) > other }

func (d *decider) climb(ctx context.Context) error {
	best, err := d.score(ctx)
	for improved := err == nil; improved; {
		improved = false
		for _, decision := range d.decisions {
			kept := decision.taken
			for _, decision.taken = range decision.options {
				score, err := d.score(ctx)
				if err != nil {
					return err
				}
				if beats(score, best) {
					best, kept, improved = score, decision.taken, true
				}
			}
			decision.taken = kept
		}
	}
	return err
}

func (d *decider) exhaust(ctx context.Context) error {
	const mostStrategies = 1 << 30
	for _, group := range d.groups() {
		strategies := 1
		for _, decision := range group {
			if strategies > mostStrategies/len(decision.options) {
				return errorAt(syntax.Pos{}, "SearchError", "%d decisions bear on one another, which is too many for an exhaustive search", len(group))
			}
			strategies *= len(decision.options)
		}
		take := func(strategy int) {
			for _, decision := range slices.Backward(group) {
				decision.taken, strategy = decision.options[strategy%len(decision.options)], strategy/len(decision.options)
			}
		}
		best, kept := math.Inf(-1), 0
		for strategy := range strategies {
			take(strategy)
			score, err := d.score(ctx)
			if err != nil {
				return err
			}
			if beats(score, best) {
				best, kept = score, strategy
			}
		}
		take(kept)
	}
	return nil
}

// groups splits the decisions so that no atom depends on two groups. If the
// evidence depends on a decision, then that can change every utility, and there is one group.
func (d *decider) groups() (groups [][]*decision) {
	const none = -1
	p, linked := d.result.Program, prop.NewSets(len(d.decisions))
	numbers := map[int32]int32{} // by the first outcome
	for i, decision := range d.decisions {
		numbers[decision.First] = int32(i)
	}
	reaching := slices.Repeat([]int32{none}, p.Atoms()) // by atom: a decision that it depends on
	for _, component := range p.Components(append(d.observed(), d.result.Queries...)) {
		found := int32(none)
		link := func(number int32) {
			if found == none {
				found = number
			} else if number != none {
				linked.Join(found, number)
			}
		}
		for _, a := range component {
			for r := range p.Rules(a) {
				if r.Outcome != prop.Always && d.result.Annotation(r.Outcome) == ground.Decision {
					link(numbers[p.Choices[p.Outcomes[r.Outcome].Choice].First])
				}
				for _, l := range r.Body {
					link(reaching[l.Atom()])
				}
			}
		}
		for _, a := range component {
			reaching[a] = found
		}
	}
	if slices.ContainsFunc(d.observed(), func(a prop.Atom) bool { return reaching[a] != none }) {
		return [][]*decision{d.decisions}
	}
	groups = make([][]*decision, len(d.decisions))
	for i, decision := range d.decisions {
		first := linked.Find(int32(i))
		groups[first] = append(groups[first], decision)
	}
	return slices.DeleteFunc(groups, func(group []*decision) bool { return group == nil })
}

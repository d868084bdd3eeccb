package generate

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/internal/index"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A chain is a RuleBERT-style theory in the making. It grows backwards, from
// its last conclusion down to stated facts.
type chain struct {
	rng    *rand.Rand
	likely bool // prefer rules with high probabilities
	links  []link
	facts  index.Index[theory.Literal]
	names  index.Index[string]
}

// A link is a ground rule of a chain.
type link struct {
	rule *fixedRule
	theory.Binding
}

// chain tries once to make a problem from Settings.Rules.
func (g *Generator) chain(ctx context.Context) (*Problem, error) {
	c := &chain{rng: g.rng, likely: g.asker.wantsLikely(g.rng, g.settings.Depth)}
	if !c.grow(g.settings.Rules, g.settings.Depth) {
		return nil, nil
	}
	goal := c.links[0].Apply(c.links[0].rule.Conclusion).Fact
	c.distract()
	t, facts := c.theory(g.settings.Wording)
	if !g.settings.admits(t) {
		return nil, nil
	}
	s := solveIfTame(ctx, t, goal, g.settings.Depth)
	if s == nil {
		return nil, nil
	}
	p := g.ask(s)
	p.Chain = c.record(s)
	p.Chain.Row.Facts = facts
	return p, nil
}

// solveIfTame returns nil if the rules also combine in ways that spoil the
// chain: they cut it short, contradict each other, or have so many ground
// instances that exact inference would take long.
func solveIfTame(ctx context.Context, t *theory.Theory, goal theory.Fact, depth int) *proof.Solution {
	maxRules := 20 + 2*depth
	s, err := proof.Ground(ctx, t, proof.Limits{MaxMemory: int64(maxRules) << 14}) // several times the memory that those need
	if err != nil || s.Depth(goal) != depth || s.GroundRules() > maxRules {
		return nil
	}
	if s.Compile(ctx) != nil || s.Evaluate() != nil || s.CheckSound() != nil {
		return nil
	}
	return s
}

func (c *chain) grow(set *RuleSet, depth int) bool {
	makers := make([]*fixedRule, len(set.rules))
	for i := range makers {
		makers[i] = &set.rules[i]
	}
	var goal theory.Fact
	for ; depth > 0; depth-- {
		r := c.pick(makers, depth)
		if len(c.links) == 0 {
			goal = c.bind(r, nil).Apply(r.Conclusion).Fact
			c.names = index.Index[string]{Items: []string{goal.Subject, goal.Object}}
		}
		b, ok := theory.Binding{}.Match(r.Conclusion.Fact, goal)
		if !ok {
			return false
		}
		b = c.bind(r, b)
		c.links = append(c.links, link{r, b})
		derived := -1 // the premise that the next link concludes
		for _, j := range c.rng.Perm(len(r.Premises)) {
			if depth > 1 && slices.ContainsFunc(r.makers[j], func(m *fixedRule) bool { return m.reach >= depth-1 }) {
				derived, makers, goal = j, r.makers[j], b.Apply(r.Premises[j]).Fact
			}
		}
		c.state(r, b, derived)
	}
	return true
}

// pick draws a rule that can end a chain of the depth, one not yet used if it can.
func (c *chain) pick(rules []*fixedRule, depth int) *fixedRule {
	rules = slices.DeleteFunc(slices.Clone(rules), func(r *fixedRule) bool { return r.reach < depth })
	if fresh := slices.DeleteFunc(slices.Clone(rules), c.uses); len(fresh) > 0 {
		rules = fresh
	}
	best := rules[c.rng.IntN(len(rules))]
	const rivals = 3
	for i := 0; c.likely && i < rivals; i++ {
		if r := rules[c.rng.IntN(len(rules))]; r.Probability > best.Probability {
			best = r
		}
	}
	return best
}

func (c *chain) uses(r *fixedRule) bool {
	return slices.ContainsFunc(c.links, func(l link) bool { return l.rule == r })
}

// bind gives each free variable a name from its pool, a new one if there is any.
func (c *chain) bind(r *fixedRule, b theory.Binding) theory.Binding {
	for i, variable := range r.Variables {
		if !theory.IsVariable(b.Value(variable)) {
			continue
		}
		pool, offset := r.pools[i], c.rng.IntN(len(r.pools[i]))
		name := pool[offset]
		for j := 0; j < len(pool) && c.names.Find(name) >= 0; j++ {
			name = pool[(offset+j+1)%len(pool)]
		}
		c.names.Add(name)
		b = b.With(variable, name)
	}
	return b
}

// state makes facts of the premises of a ground rule, except one.
func (c *chain) state(r *fixedRule, b theory.Binding, except int) {
	for j, l := range r.Premises {
		if j != except {
			c.facts.Add(b.Apply(l))
		}
	}
}

// distract adds one or two ground rules that lack a premise, which may be denied.
func (c *chain) distract() {
	for range 1 + c.rng.IntN(2) {
		r := c.links[c.rng.IntN(len(c.links))].rule
		c.names = index.Index[string]{} // they may be about anyone
		b, missing := c.bind(r, nil), c.rng.IntN(len(r.Premises))
		c.state(r, b, missing)
		if l := b.Apply(r.Premises[missing]); l.Negated || c.rng.IntN(2) == 0 {
			c.facts.Add(theory.Literal{Fact: l.Fact, Negated: !l.Negated})
		}
	}
}

// theory returns the shuffled facts and then the shuffled rules, and the text of the facts alone.
func (c *chain) theory(w english.Wording) (t *theory.Theory, facts string) {
	t = &theory.Theory{}
	for _, i := range c.rng.Perm(len(c.facts.Items)) {
		l := c.facts.Items[i]
		t.Sentences = append(t.Sentences, theory.Sentence{Text: l.String(), Conclusion: l, Probability: 1})
	}
	facts = t.String()
	var rules index.Index[*fixedRule]
	for _, i := range c.rng.Perm(len(c.links)) {
		rules.Add(c.links[i].rule)
	}
	for _, r := range rules.Items {
		t.Sentences = append(t.Sentences, r.Worded(w))
	}
	return t, facts
}

// record returns RuleBERT's fields for the chain, from its first step to its last.
func (c *chain) record(s *proof.Solution) dataset.Chain {
	record := dataset.Chain{Solution: map[string]float64{}}
	for _, l := range slices.Backward(c.links) {
		used := make([]string, len(l.rule.Premises))
		for i, premise := range l.rule.Premises {
			used[i] = english.Atom(l.Apply(premise)) + "."
		}
		record.Row.Rules = append(record.Row.Rules, l.rule.Source)
		record.Row.Support = append(record.Row.Support, l.rule.Probability)
		record.Evidence = append(record.Evidence, "("+l.rule.Source+","+strings.Join(used, " ")+")")
	}
	for f := range s.Facts {
		if a, err := s.Answer(theory.Literal{Fact: f}); err == nil {
			record.Solution[english.Atom(theory.Literal{Fact: f})] = a.Probability
		}
	}
	return record
}

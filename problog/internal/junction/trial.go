package junction

import (
	"slices"

	"github.com/logictool/logictool/problog/internal/prop"
)

// A trial is a certain rule, or the rules of one choice, which share a body.
type trial struct {
	body   []prop.Lit
	heads  []prop.Atom // one for each coin
	coin   int32       // of the first head, or prop.Always
	clause int32
	sure   bool // it derives one of its heads whenever its body holds
}

func certainly(head prop.Atom, body ...prop.Lit) *trial {
	return &trial{body: body, heads: []prop.Atom{head}, coin: prop.Always, sure: true}
}

// A group is some atoms that choices tie together, and all the trials for them.
type group struct {
	atoms  []prop.Atom
	trials []*trial
	level  int32 // above that of every group that it depends on

	parents []int32 // the variables in its bodies, in order
}

// equate makes one atom of those that copy each other, as the two directions of
// a symmetric relation do, and returns the rules in terms of that one.
func (n *network) equate(p *prop.Reduced) (rules []prop.Rule) {
	n.equal = prop.NewSets(int(p.Atoms()))
	copies := map[[2]prop.Lit]bool{}
	for _, r := range p.All() {
		if r.Outcome == prop.Always && len(r.Body) == 1 && p.Group(r.Head).Cyclic() {
			if copies[[2]prop.Lit{prop.Pos(r.Head), r.Body[0]}] = true; copies[[2]prop.Lit{r.Body[0], prop.Pos(r.Head)}] {
				n.equal.Join(int32(r.Head), int32(r.Body[0].Atom()))
			}
		}
	}
	if len(copies) == 0 {
		return p.All()
	}
	for _, r := range p.All() {
		r.Head, r.Body = n.representative(prop.Pos(r.Head)).Atom(), slices.Clone(r.Body)
		for i, l := range r.Body {
			r.Body[i] = n.representative(l)
		}
		if r.Outcome != prop.Always || !slices.Contains(r.Body, prop.Pos(r.Head)) {
			rules = append(rules, r)
		}
	}
	return rules
}

func (n *network) representative(l prop.Lit) prop.Lit {
	return prop.Pos(prop.Atom(n.equal.Find(int32(l.Atom())))) | l&1
}

// trials gathers the rules of each choice. If they differ in their bodies, each
// outcome becomes an atom that certain rules test.
func (b *builder) trials(rules []prop.Rule, coins []prop.Coin, complete func(prop.Coin) bool) []*trial {
	choices := make([]*trial, len(coins)) // by first coin
	heads := make([]prop.Atom, len(coins))
	shared := make([]bool, len(coins))
	var trials []*trial
	for _, r := range rules {
		if r.Outcome == prop.Always {
			trials = append(trials, certainly(r.Head, r.Body...))
			trials[len(trials)-1].clause = r.Clause
			continue
		}
		c := coins[r.Outcome]
		if choices[c.First] == nil {
			choices[c.First] = &trial{r.Body, heads[c.First:c.End], c.First, r.Clause, complete(c)}
			trials = append(trials, choices[c.First])
		}
		if heads[r.Outcome] != 0 || !slices.Equal(r.Body, choices[c.First].body) {
			shared[c.First] = true
		}
		heads[r.Outcome] = r.Head
	}
	for coin, c := range coins {
		if shared[c.First] {
			heads[coin], choices[c.First].body = b.newAtom(), nil
		}
	}
	for _, r := range rules {
		if r.Outcome != prop.Always && shared[coins[r.Outcome].First] {
			trials = append(trials, certainly(r.Head, append(slices.Clip(r.Body), prop.Pos(heads[r.Outcome]))...))
		}
	}
	return trials
}

// groups returns a group for each set of atoms that trials tie together, with
// its level. It fails if the groups depend on one another in a circle.
func (b *builder) groups(trials []*trial) (groups []*group, ok bool) {
	sets := prop.NewSets(len(b.places))
	for _, t := range trials {
		for _, head := range t.heads[1:] {
			sets.Join(int32(head), int32(t.heads[0]))
		}
	}
	of := make([]*group, len(b.places))
	for a := range of {
		root := sets.Find(int32(a))
		if of[root] == nil {
			of[root] = &group{}
			groups = append(groups, of[root])
		}
		of[a] = of[root]
		of[a].atoms = append(of[a].atoms, prop.Atom(a))
	}
	for _, t := range trials {
		of[t.heads[0]].trials = append(of[t.heads[0]].trials, t)
	}
	return groups, !slices.ContainsFunc(groups, func(g *group) bool { return !g.findLevel(of) })
}

func (g *group) findLevel(of []*group) bool {
	const visiting = -1
	if g.level != 0 {
		return g.level != visiting
	}
	g.level = visiting
	level := int32(1)
	for _, t := range g.trials {
		for _, l := range t.body {
			if !of[l.Atom()].findLevel(of) {
				return false
			}
			level = max(level, of[l.Atom()].level+1)
		}
	}
	g.level = level
	return true
}

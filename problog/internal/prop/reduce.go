package prop

import (
	"slices"

	"github.com/logictool/logictool/problog/internal/deep"
)

// The constants of a [Reduced] program, whose atom 0 has no rules.
const (
	False Lit = 0
	True  Lit = 1
)

// A Reduced program is the part of a program that some literals depend on,
// without the atoms that are constant or equal to another literal. Atoms are
// numbered anew, each strongly connected component after those that it uses.
//
// Each choice becomes tosses of independent coins, and a rule's Outcome is a [Coin].
type Reduced struct {
	Queries  []Lit
	Evidence []Lit
	Coins    []Coin

	rules  []Rule
	starts []int32 // atom a has rules[starts[a]:starts[a+1]]
	groups []Group // for each atom, its component
}

// A Group is a strongly connected component: the atoms First to End-1.
type Group struct{ First, End Atom }

// Has reports whether a is in g.
func (g Group) Has(a Atom) bool { return g.First <= a && a < g.End }

// Cyclic reports whether g has several atoms. A lone atom may still depend on
// its own negation, though never on itself.
func (g Group) Cyclic() bool { return g.End-g.First > 1 }

// Atoms returns the number of atoms.
func (r *Reduced) Atoms() Atom { return Atom(len(r.groups)) }

// All returns every rule, by head.
func (r *Reduced) All() []Rule { return r.rules }

// Needed returns the rules that the evidence and some queries depend on.
func (r *Reduced) Needed(queries []int32) []Rule {
	if len(queries) == len(r.Queries) {
		return r.rules
	}
	needed := make([]bool, r.Atoms()) // by the first atom of each component
	for _, i := range queries {
		needed[r.groups[r.Queries[i].Atom()].First] = true
	}
	for _, l := range r.Evidence {
		needed[r.groups[l.Atom()].First] = true
	}
	var rules []Rule
	for _, rule := range slices.Backward(r.rules) {
		if needed[r.groups[rule.Head].First] {
			rules = append(rules, rule)
			for _, l := range rule.Body {
				needed[r.groups[l.Atom()].First] = true
			}
		}
	}
	slices.Reverse(rules)
	return rules
}

// Rules returns the rules for a.
func (r *Reduced) Rules(a Atom) []Rule { return r.rules[r.starts[a]:r.starts[a+1]] }

// RulesOf returns the rules for the atoms of g.
func (r *Reduced) RulesOf(g Group) []Rule { return r.rules[r.starts[g.First]:r.starts[g.End]] }

// Group returns the component of a.
func (r *Reduced) Group(a Atom) Group { return r.groups[a] }

// A reducer finds components by Tarjan's algorithm, and emits each as it ends.
type reducer struct {
	*Reduced
	p     *Program
	marks []mark
	stack []Atom
	body  []Lit // storage for the bodies
}

type mark struct {
	place int32 // 0 if not visited, else its height on the stack, or -1 once emitted
	lit   Lit   // what the atom became
}

// Reduce returns what the queries and the evidence depend on.
func (p *Program) Reduce(queries []Atom, evidence []Lit) *Reduced {
	room := min(p.Size(), 1<<14)
	r := reducer{
		Reduced: &Reduced{
			Queries:  make([]Lit, len(queries)),
			Evidence: make([]Lit, len(evidence)),
			rules:    make([]Rule, 0, room),
			starts:   make([]int32, 2, room+2),
			groups:   append(make([]Group, 0, room+1), Group{0, 1}),
		},
		p:     p,
		marks: make([]mark, p.Atoms()),
		stack: make([]Atom, 0, 16),
		body:  make([]Lit, 0, 2*room),
	}
	for i, l := range evidence {
		r.visit(l.Atom())
		r.Evidence[i] = r.became(l)
	}
	for i, a := range queries {
		r.visit(a)
		r.Queries[i] = r.became(Pos(a))
	}
	r.assignCoins()
	return r.Reduced
}

func (r *reducer) became(l Lit) Lit { return r.marks[l.Atom()].lit ^ l&1 }

// visit emits a, unless it is in the component of an atom lower on the stack.
// It returns the lowest place on the stack that a reaches, or -1.
func (r *reducer) visit(a Atom) int32 {
	switch {
	case r.marks[a].place != 0:
		return r.marks[a].place
	case r.p.Certain(a):
		r.marks[a] = mark{-1, True}
		return -1
	}
	if r.stack = append(r.stack, a); deep.Due(len(r.stack)) {
		var low int32
		deep.Run(func() { low = r.explore(a) })
		return low
	}
	return r.explore(a)
}

// explore visits the atom on top of the stack.
func (r *reducer) explore(a Atom) int32 {
	place := int32(len(r.stack))
	r.marks[a].place = place
	low, enough := place, r.sufficient(a)
	for i := r.p.atoms[a].first; i >= 0; i = r.p.next[i] {
		rule := r.p.rule(i)
		if r.useless(rule, &enough) {
			continue
		}
		for _, l := range rule.Body {
			if reached := r.visit(l.Atom()); reached > 0 {
				low = min(low, reached)
			}
		}
	}
	if low < place {
		return low
	}
	r.emit(r.stack[place-1:])
	r.stack = r.stack[:place-1]
	return -1
}

// A few holds up to four literals.
type few struct {
	lits [4]Lit
	n    int
}

// sufficient returns some literals that each derive a with no other condition.
func (r *reducer) sufficient(a Atom) (enough few) {
	if at := r.p.atoms[a]; at.first == at.last {
		return enough
	}
	for i := r.p.atoms[a].first; i >= 0 && enough.n < len(enough.lits); i = r.p.next[i] {
		if rule := r.p.rule(i); rule.Outcome == Always && len(rule.Body) == 1 {
			enough.lits[enough.n] = rule.Body[0]
			enough.n++
		}
	}
	return enough
}

// useless reports whether a rule can be seen to add nothing without looking
// below its body.
func (r *reducer) useless(rule Rule, enough *few) bool {
	for _, l := range rule.Body {
		fails := l.Negated() && r.p.Certain(l.Atom())
		subsumed := len(rule.Body) > 1 && slices.Contains(enough.lits[:enough.n], l)
		if l == Pos(rule.Head) || fails || subsumed {
			return true
		}
	}
	return false
}

func (r *reducer) emit(component []Atom) {
	group := Group{r.Atoms(), r.Atoms() + Atom(len(component))}
	// The last atom visited is the nearest to the facts.
	slices.Reverse(component)
	for i, a := range component {
		r.marks[a] = mark{-1, Pos(group.First + Atom(i))}
	}
	for _, a := range component {
		enough := r.sufficient(a)
		for i := r.p.atoms[a].first; i >= 0; i = r.p.next[i] {
			if rule := r.p.rule(i); !r.useless(rule, &enough) {
				r.addRule(rule)
			}
		}
		r.starts, r.groups = append(r.starts, int32(len(r.rules))), append(r.groups, group)
	}
	if group.Cyclic() {
		return
	}
	if l, ok := r.sameAs(group.First); ok {
		r.marks[component[0]].lit = l
		r.rules = r.rules[:r.starts[group.First]]
		r.starts, r.groups = r.starts[:group.First+1], r.groups[:group.First]
	}
}

func (r *reducer) addRule(rule Rule) {
	if cap(r.body)-len(r.body) < len(rule.Body) {
		r.body = make([]Lit, 0, len(rule.Body)+1<<12)
	}
	body := r.body[len(r.body):]
	for _, l := range rule.Body {
		switch l = r.became(l); l {
		case False:
			return
		case True:
		default:
			body = append(body, l)
		}
	}
	slices.Sort(body)
	body = slices.Clip(slices.Compact(body))
	r.body = r.body[:len(r.body)+len(body)]
	rule.Head, rule.Body = r.became(Pos(rule.Head)).Atom(), body
	r.rules = append(r.rules, rule)
}

// sameAs returns a constant or an earlier literal that equals the lone atom a.
func (r *reducer) sameAs(a Atom) (Lit, bool) {
	rules := r.Rules(a)
	for _, rule := range rules {
		switch {
		case rule.Outcome != Always:
		case len(rule.Body) == 0:
			return True, true
		case len(rules) == 1 && len(rule.Body) == 1 && rule.Body[0].Atom() != a:
			return rule.Body[0], true
		}
	}
	return False, len(rules) == 0
}

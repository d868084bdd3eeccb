package ground

import (
	"slices"

	"github.com/logictool/logictool/problog/internal/deep"
	"github.com/logictool/logictool/problog/internal/prop"
	"github.com/logictool/logictool/problog/internal/tuple"
)

// A condition names the worlds in which a literal holds. Literals with one
// condition are equivalent, though equivalent ones may have different
// conditions. It is how ProbLog decides which answers and which lists cannot
// occur, and so which ones it does not print.
type condition int32

const (
	alwaysFalse condition = 2
	alwaysTrue  condition = 3
)

func (c condition) not() condition { return c ^ 1 }

type conditions struct {
	names     tuple.Set[condition] // {-1, outcome}, {-2, atom}, or a conjunction
	ofAtom    map[prop.Atom]condition
	ofOutcome map[int32]condition // those that the evidence decides
	depth     int
}

func (cs *conditions) name(parts ...condition) condition {
	i, _ := cs.names.Add(parts)
	return condition(2*i) + alwaysTrue + 1
}

func (cs *conditions) and(parts []condition) condition {
	slices.Sort(parts)
	parts = slices.DeleteFunc(slices.Compact(parts), func(c condition) bool { return c == alwaysTrue })
	for i, c := range parts {
		if c == alwaysFalse || i > 0 && parts[i-1] == c.not() {
			return alwaysFalse
		}
	}
	switch len(parts) {
	case 0:
		return alwaysTrue
	case 1:
		return parts[0]
	}
	return cs.name(parts...)
}

// conditionOf returns the condition of a literal whose table is complete.
func (e *engine) conditionOf(l prop.Lit) condition {
	cs, a := &e.conditions, l.Atom()
	if l.Negated() {
		return e.conditionOf(l.Not()).not()
	}
	if e.program.Certain(a) {
		return alwaysTrue
	}
	if c, ok := cs.ofAtom[a]; ok {
		return c
	}
	if cs.ofAtom == nil {
		cs.ofAtom = map[prop.Atom]condition{}
	}
	cs.ofAtom[a] = cs.name(-2, condition(a)) // what a loop finds
	if e.unstratified {
		return cs.ofAtom[a] // a and \+a may both be undefined
	}
	if cs.depth++; deep.Due(cs.depth) {
		deep.Run(func() { cs.ofAtom[a] = e.conditionOfRules(a) })
	} else {
		cs.ofAtom[a] = e.conditionOfRules(a)
	}
	cs.depth--
	return cs.ofAtom[a]
}

func (e *engine) conditionOfRules(a prop.Atom) condition {
	cs := &e.conditions
	var fails []condition
	for r := range e.program.Rules(a) {
		var parts []condition
		if decided, ok := cs.ofOutcome[r.Outcome]; ok {
			parts = append(parts, decided)
		} else if r.Outcome != prop.Always {
			parts = append(parts, cs.name(-1, condition(r.Outcome)))
		}
		for _, l := range r.Body {
			parts = append(parts, e.conditionOf(l))
		}
		fails = append(fails, cs.and(parts).not())
	}
	return cs.and(fails).not()
}

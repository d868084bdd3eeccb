package ground

import (
	"slices"

	"github.com/logictool/logictool/problog/internal/prop"
)

// An unroller copies a ground program without its loops.
type unroller struct {
	*Result
	original *prop.Program
	maxBytes int
}

// BreakCycles returns a result with the same answers in which no atom depends on
// itself. A loop of n atoms becomes n rounds of its rules, each of which reads
// the atoms derived so far. The last round derives the atoms themselves.
func (r *Result) BreakCycles(maxBytes int) (*Result, error) {
	unrolled := *r
	unrolled.Program = &prop.Program{Choices: r.Program.Choices, Outcomes: r.Program.Outcomes}
	unrolled.flags = slices.Clone(r.flags)
	for range r.Program.Atoms() {
		unrolled.Program.NewAtom()
	}
	roots := slices.Clone(r.Queries)
	for _, l := range r.Evidence {
		roots = append(roots, l.Atom())
	}
	u := unroller{&unrolled, r.Program, maxBytes}
	return &unrolled, catch(nowhere, func() {
		for _, component := range r.Program.Components(roots) {
			u.unroll(component)
		}
	})
}

func (u *unroller) unroll(component []prop.Atom) {
	const underived = -1
	latest := make(map[prop.Atom]prop.Atom, len(component))
	for _, a := range component {
		latest[a] = underived
	}
	for round := range component {
		for _, a := range component {
			head := a
			if round < len(component)-1 {
				head, u.flags = u.Program.NewAtom(), append(u.flags, u.flags[a])
			}
			if u.original.Certain(a) {
				u.Program.SetCertain(head)
				u.Program.Add(prop.Rule{Head: head, Clause: -1, Outcome: prop.Always})
				continue
			}
			for rule := range u.original.Rules(a) {
				rule.Head, rule.Body = head, u.bodyIn(rule, latest)
				if !slices.Contains(rule.Body, prop.Pos(underived)) {
					u.Program.Add(rule)
				}
			}
			if u.Program.Derivable(head) {
				latest[a] = head
			}
		}
		if u.Program.Bytes() > u.maxBytes/2 {
			fail(nowhere(), "ResourceError", "Breaking a loop of %d atoms would pass the memory limit of %d MiB", len(component), u.maxBytes>>20)
		}
	}
}

// bodyIn returns a body with the latest copy of each atom of the loop.
func (u *unroller) bodyIn(rule prop.Rule, latest map[prop.Atom]prop.Atom) []prop.Lit {
	body := slices.Clone(rule.Body)
	for i, l := range body {
		switch latestCopy, inLoop := latest[l.Atom()]; {
		case inLoop && l.Negated():
			fail(u.db.Pos(rule.Clause), "NegativeCycle", "Negative cycle detected: a loop through \\+%s cannot be broken", u.db.show(u.Term(l.Atom())))
		case inLoop:
			body[i] = prop.Pos(latestCopy)
		}
	}
	return body
}

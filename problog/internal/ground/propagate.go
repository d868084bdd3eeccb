package ground

import (
	"slices"

	"github.com/logictool/logictool/problog/internal/prop"
	"github.com/logictool/logictool/problog/internal/term"
)

// A propagation passes evidence down the rules, as far as single steps go. That is
// how ProbLog finds the instances of a query that it need not list.
type propagation struct {
	*engine
	known []prop.Lit
}

// assume makes the conditions of atoms and outcomes those given the evidence.
func (e *engine) assume(evidence []prop.Lit) {
	e.conditions = conditions{ofAtom: map[prop.Atom]condition{}, ofOutcome: map[int32]condition{}}
	p := propagation{engine: e}
	for _, l := range evidence {
		p.learn(l)
	}
	for range 2 { // what one piece of evidence gives may carry an earlier one further
		for i := 0; i < len(p.known); i++ {
			p.passDown(p.known[i])
		}
	}
}

func (p *propagation) learn(l prop.Lit) {
	if _, known := p.conditions.ofAtom[l.Atom()]; !known && !p.program.Certain(l.Atom()) {
		p.conditions.ofAtom[l.Atom()], p.known = alwaysTrue^condition(l&1), append(p.known, l)
	}
}

func (p *propagation) holds(l prop.Lit) bool {
	return p.certain(l) || p.conditions.ofAtom[l.Atom()]^condition(l&1) == alwaysTrue
}

func (p *propagation) passDown(l prop.Lit) {
	var possible []prop.Rule
	for r := range p.program.Rules(l.Atom()) {
		fails := slices.ContainsFunc(r.Body, func(l prop.Lit) bool { return p.holds(l.Not()) })
		if !fails && p.conditions.ofOutcome[r.Outcome] != alwaysFalse {
			possible = append(possible, r)
		}
	}
	switch {
	case l.Negated():
		for _, r := range possible {
			p.refute(r)
		}
	case len(possible) == 1:
		p.confirm(possible[0])
	}
}

// refute follows from a rule's not firing, if only one of its conditions can be the cause.
func (p *propagation) refute(r prop.Rule) {
	open := slices.DeleteFunc(slices.Clone(r.Body), p.holds)
	switch chosen := r.Outcome == prop.Always || p.conditions.ofOutcome[r.Outcome] == alwaysTrue; {
	case chosen && len(open) == 1:
		p.learn(open[0].Not())
	case !chosen && len(open) == 0:
		p.conditions.ofOutcome[r.Outcome] = alwaysFalse
	}
}

func (p *propagation) confirm(r prop.Rule) {
	for _, l := range r.Body {
		p.learn(l)
	}
	if r.Outcome == prop.Always {
		return
	}
	choice := p.program.Choices[p.program.Outcomes[r.Outcome].Choice]
	for o := choice.First; o < choice.End; o++ {
		p.conditions.ofOutcome[o] = alwaysFalse
	}
	p.conditions.ofOutcome[r.Outcome] = alwaysTrue
}

// A listing is the instances of a query with variables: Queries[first:end] of a result.
type listing struct {
	goal       term.Term
	first, end int
}

// dropRuledOut removes the instances of each listing for which the evidence
// leaves no rule. If that is all of them, the query stands for itself.
func (e *engine) dropRuledOut(r *Result) {
	if len(r.Evidence) == 0 || len(e.listings) == 0 || e.unstratified {
		return
	}
	e.assume(r.Evidence)
	var kept []prop.Atom
	next := 0
	for _, l := range e.listings {
		kept, next = append(kept, r.Queries[next:l.first]...), l.end
		before := len(kept)
		for _, a := range r.Queries[l.first:l.end] {
			if e.program.Certain(a) || e.conditionOfRules(a) != alwaysFalse {
				kept = append(kept, a)
			}
		}
		if len(kept) == before {
			kept = append(kept, e.newAtom(l.goal))
		}
	}
	r.Queries = append(kept, r.Queries[next:]...)
}

package ground

import (
	"context"
	"slices"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/prop"
	"github.com/logictool/logictool/problog/internal/term"
	"github.com/logictool/logictool/problog/internal/tuple"
)

// A Result is a ground program with its queries and evidence.
type Result struct {
	Program  *prop.Program
	Queries  []prop.Atom
	Evidence []prop.Lit
	Stated   []syntax.Pos // where each piece of evidence is

	db      *Database
	flags   []atomInfo
	atoms   []prop.Atom
	choices tuple.Set[term.Term]
}

// Term returns what an atom stands for.
func (r *Result) Term(a prop.Atom) term.Term { return r.flags[a].term }

func (r *Result) lookup(t term.Term) (prop.Atom, bool) {
	if t < 0 || int(t) >= len(r.atoms) {
		return 0, false
	}
	return r.atoms[t] - 1, r.atoms[t] > 0
}

// Find returns the atom of a term given as a Go value, if it has one.
func (r *Result) Find(t syntax.Term) (a prop.Atom, ok bool) {
	err := catch(nowhere, func() { a, ok = r.lookup(r.db.Terms.Import(t, &term.Names{})) })
	return a, ok && err == nil
}

// OutcomeTerm names an outcome: by its head if the clause is a fact with one
// head, and otherwise as choice(Clause, Index, Head, Values...).
func (r *Result) OutcomeTerm(outcome int32) (t term.Term, err error) {
	err = catch(nowhere, func() { t = r.outcomeTerm(outcome) })
	return t, err
}

func (r *Result) outcomeTerm(outcome int32) term.Term {
	terms, number := r.db.Terms, r.Program.Outcomes[outcome].Choice
	choice, values := r.Program.Choices[number], r.choices.At(number)[1:]
	index, head := outcome-choice.First, terms.Atom("uniform")
	if choice.Clause >= 0 {
		s := r.db.sources[choice.Clause]
		head = terms.Instantiate(s.heads[index], values)
		if _, negated := r.db.unnegate(head); len(s.heads) == 1 && s.body == term.None && !negated {
			return head
		}
	}
	args := []term.Term{terms.Int(int64(choice.Clause)), terms.Int(int64(index)), head}
	for _, value := range values {
		if terms.Ground(value) {
			args = append(args, value)
		}
	}
	return terms.Compound(terms.Atom("choice"), args...)
}

// Ground returns the ground rules that the queries and the evidence depend on.
func (db *Database) Ground(ctx context.Context, limits Limits) (*Result, error) {
	return db.newEngine(ctx, limits).groundAll()
}

func (e *engine) groundAll() (*Result, error) {
	db := e.db
	if db.err != nil {
		return nil, db.err
	}
	r := &Result{db: db}
	err := catch(e.pos, func() {
		e.checkLimits()
		for _, goal := range db.queries {
			e.ask(r, goal, false)
		}
		for _, o := range db.evidence {
			e.observe(r, o.goal, o.value)
		}
		if db.files != nil {
			e.askDeclared(r)
		}
	})
	if err != nil {
		return nil, err
	}
	// From here on a term names the atom that was asked about, private or not.
	asked := make([]bool, len(e.flags))
	queries := r.Queries[:0]
	for _, a := range r.Queries {
		if shared := slot(&e.atoms, e.flags[a].term); *shared == 0 || !asked[*shared-1] {
			*shared, asked[a], queries = a+1, true, append(queries, a)
		}
	}
	program := e.program
	r.Program, r.Queries, r.flags, r.atoms, r.choices = &program, queries, e.flags, e.atoms, e.choices
	return r, nil
}

// askDeclared grounds what query/1, evidence/1 and evidence/2 say.
func (e *engine) askDeclared(r *Result) {
	e.declared("query", 1, func(args []term.Term) { e.ask(r, args[0], true) })
	e.declared("evidence", 2, func(args []term.Term) {
		// Any other value, such as none, says that nothing is known.
		if value := e.db.show(args[1]); value == "true" || value == "false" {
			e.observe(r, args[0], value == "true")
		}
	})
	e.declared("evidence", 1, func(args []term.Term) { e.observe(r, args[0], true) })
}

// declared calls f with the arguments of each answer of name/arity.
func (e *engine) declared(name string, arity int, f func(args []term.Term)) {
	p := e.db.predicate(e.terms.Atom(name), arity)
	if len(p.clauses) == 0 {
		return
	}
	call := e.terms.Compound(p.name, []term.Term{term.Var(0), term.Var(1)}[:arity]...)
	// Whether a query is asked does not depend on the world that is drawn.
	finder := e
	if e.sampler != nil {
		finder = e.db.newEngine(e.ctx, e.limits)
	}
	for _, a := range finder.table(call, p).answers {
		e.at.table.origin = nil
		for rule := range finder.program.Rules(a.atom) {
			if rule.Clause >= 0 {
				e.at.table.origin = e.db.sources[rule.Clause]
			}
		}
		goal := e.terms.Args(finder.renumber(call, a.term))
		if !e.terms.Callable(goal[0]) {
			e.fail("GroundingError", "Invalid %s", name)
		}
		f(goal)
	}
}

// tableOfQuery returns the complete table of a goal that belongs to no frame.
func (e *engine) tableOfQuery(goal term.Term) *table {
	defer e.undo(e.mark())
	e.fresh(e.terms.Vars(goal))
	return e.tableOf(goal)
}

// instances returns the answers to a query, or its one false atom if it has none.
func (e *engine) instances(t *table) []answer {
	if len(t.answers) == 0 {
		return []answer{{term: t.call, atom: e.exists(t)}}
	}
	for _, a := range t.answers {
		if !e.terms.Ground(a.term) && !e.program.Certain(a.atom) {
			e.fail("NonGroundQuery", "Query term still contains variables after grounding for query %s", e.db.show(t.call))
		}
	}
	return t.answers
}

// ask adds the instances of a query. For one in a program's text, it lists
// and names them as ProbLog does.
func (e *engine) ask(r *Result, goal term.Term, declared bool) {
	goal, negated := e.db.unnegate(goal)
	t := e.tableOfQuery(goal)
	answers := e.instances(t)
	if declared && !e.terms.Ground(goal) {
		answers = slices.DeleteFunc(slices.Clone(answers), func(a answer) bool { return e.conditionOf(prop.Pos(a.atom)) == alwaysFalse })
		for i, a := range answers {
			if !e.terms.Ground(a.term) {
				answers[i] = e.alias(e.renumber(t.call, a.term), prop.Pos(a.atom))
			}
		}
		if len(answers) == 0 {
			answers = []answer{{term: goal, atom: e.newAtom(goal)}}
		}
	}
	for _, a := range answers {
		if negated {
			a = e.alias(e.terms.Compound(e.terms.Atom(`\+`), a.term), prop.Neg(a.atom))
		}
		r.Queries = append(r.Queries, a.atom)
	}
}

// alias returns a new answer that holds when l does.
func (e *engine) alias(t term.Term, l prop.Lit) answer {
	a := answer{term: t, atom: e.newAtom(t)}
	e.addRule(a.atom, -1, prop.Always, []prop.Lit{l})
	return a
}

func (e *engine) observe(r *Result, goal term.Term, value bool) {
	goal, negated := e.db.unnegate(goal)
	r.Evidence = appendLiterals(r.Evidence, e.instances(e.tableOfQuery(goal)), negated == value)
	for len(r.Stated) < len(r.Evidence) {
		r.Stated = append(r.Stated, e.pos())
	}
}

func appendLiterals(lits []prop.Lit, answers []answer, negated bool) []prop.Lit {
	for _, a := range answers {
		if negated {
			lits = append(lits, prop.Neg(a.atom))
		} else {
			lits = append(lits, prop.Pos(a.atom))
		}
	}
	return lits
}

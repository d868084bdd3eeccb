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

	Utilities map[term.Term]float64 // by the term of a query, if the task is to decide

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
// The program may have decisions or tunable probabilities if those are the task.
func (db *Database) Ground(ctx context.Context, limits Limits, task Annotation) (*Result, error) {
	return db.newEngine(ctx, limits).groundAll(task)
}

func (e *engine) groundAll(task Annotation) (*Result, error) {
	return e.result(task, func(r *Result) {
		if task == Decision {
			e.askUtilities(r)
		} else {
			e.askQueries(r)
		}
		e.observeDeclared(r)
		e.dropRuledOut(r)
	})
}

// result returns the ground program after a function has filled it.
func (e *engine) result(task Annotation, fill func(*Result)) (*Result, error) {
	db := e.db
	if db.err != nil {
		return nil, db.err
	}
	r := &Result{db: db}
	err := catch(e.pos, func() {
		e.checkLimits()
		db.checkAnnotations(task)
		fill(r)
		if len(e.pending) > 0 {
			e.askModels()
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

// askQueries grounds the queries. With none, it asks about every state of every network.
func (e *engine) askQueries(r *Result) {
	for _, goal := range e.db.queries {
		e.ask(r, goal, false)
	}
	e.observeGiven(r)
	if e.db.files != nil {
		e.declared("query", 1, func(args []term.Term) { e.ask(r, args[0], true) })
	}
	if len(r.Queries) == 0 {
		for _, goal := range e.db.states {
			r.Queries = append(r.Queries, e.instances(e.tableOfQuery(goal))[0].atom)
		}
	}
}

// askUtilities takes the goals of utility/2 as the queries.
func (e *engine) askUtilities(r *Result) {
	r.Utilities = map[term.Term]float64{}
	e.observeGiven(r)
	e.declared("utility", 2, func(args []term.Term) {
		isNumber := e.terms.Ground(args[1]) && e.terms.Kind(args[1]) != term.Atom && e.terms.Kind(args[1]) != term.String
		if !isNumber {
			e.fail("InvalidValue", "The utility of %s is not a number", e.db.show(args[0]))
		}
		first := len(r.Queries)
		e.ask(r, args[0], false)
		for _, a := range r.Queries[first:] {
			r.Utilities[e.flags[a].term] += e.compute(args[1]).f
		}
	})
}

// observeGiven grounds the evidence that was added as terms.
func (e *engine) observeGiven(r *Result) {
	for _, o := range e.db.evidence {
		e.observe(r, o.goal, o.value)
	}
}

// observeDeclared grounds what evidence/1 and evidence/2 say.
func (e *engine) observeDeclared(r *Result) {
	if e.db.files == nil {
		return
	}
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
	e.checkState(goal)
	if declared && !negated && e.askClauses(r, goal) {
		return
	}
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
		if !negated && e.sampler == nil {
			e.listings = append(e.listings, listing{goal, len(r.Queries), len(r.Queries) + len(answers)})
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
	r.Evidence = e.literals(r.Evidence, goal, value)
	for len(r.Stated) < len(r.Evidence) {
		r.Stated = append(r.Stated, e.pos())
	}
}

// literals appends those which say that each instance of a goal has a value.
func (e *engine) literals(lits []prop.Lit, goal term.Term, value bool) []prop.Lit {
	goal, negated := e.db.unnegate(goal)
	e.checkState(goal)
	return appendLiterals(lits, e.instances(e.tableOfQuery(goal)), negated == value)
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

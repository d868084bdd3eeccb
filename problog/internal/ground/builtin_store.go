package ground

import (
	"slices"

	"github.com/logictool/logictool/problog/internal/dialect"
	"github.com/logictool/logictool/problog/internal/prop"
	"github.com/logictool/logictool/problog/internal/term"
)

func setUnknown(e *engine, g *goal) bool {
	e.db.unknownFails = e.text(g.args[0]) == "fail"
	return true
}

func noCache(e *engine, g *goal) bool {
	name := e.deref(g.args[0])
	if e.terms.Kind(name) != term.Atom {
		e.badCall(g, "(atom, integer)")
	}
	e.db.predicate(name, int(e.integer(g, 1))).untabled = true
	e.db.analysed = false
	return true
}

func sequence(e *engine, g *goal) bool {
	e.db.sequence++
	return e.unify(g.args[0], e.terms.Int(e.db.sequence))
}

func commandArguments(e *engine, g *goal) bool {
	args := make([]term.Term, len(e.db.Args))
	for i, arg := range e.db.Args {
		args[i] = e.terms.Atom(arg)
	}
	return e.unify(g.args[0], e.terms.List(args, term.Nil))
}

// clauses is clause(Head, Body) and clause(Head, Body, Probability).
func clauses(e *engine, g *goal) {
	if head := e.deref(g.args[0]); !head.IsVar() {
		e.callable(g, 0)
	}
	for _, c := range e.db.clausesFor(e.resolve(g.args[0])) {
		e.tryVariant(g, g.term, e.terms.Compound(g.predicate.name, e.db.partsOf(c)[:len(g.args)]...))
	}
}

// clausesFor returns those that may match a head, which are all of the user's if it is a variable.
func (db *Database) clausesFor(head term.Term) (found []*clause) {
	if !head.IsVar() {
		return db.candidates(db.predicateOf(head), db.Terms.Args(head))
	}
	for _, s := range db.sources {
		for i, head := range s.heads {
			if !s.library && !s.retracted {
				found = append(found, &clause{source: s, head: head, index: int32(i)})
			}
		}
	}
	return found
}

// partsOf returns the head, the body and the probability of a clause.
func (db *Database) partsOf(c *clause) []term.Term {
	parts := []term.Term{c.head, c.body, db.Terms.Float(1)}
	if c.body == term.None {
		parts[1] = db.Terms.Atom("true")
	}
	if c.probabilities != nil {
		parts[2] = c.probabilities[c.index]
	}
	return parts
}

// askClauses answers a query of clause/2,3 as ProbLog prints it: each clause as
// it is stored, with its probability, and with its variables named V_0, V_1 and
// so on. It reports false for any other query, and if no clause matches.
func (e *engine) askClauses(r *Result, goal term.Term) bool {
	terms, asked := e.terms, len(r.Queries)
	name, args := terms.Split(goal)
	if len(args) < 2 || e.db.predicateOf(goal).builtin == nil || terms.Text(name) != "clause" || !e.hasAnswers(goal) {
		return false
	}
	for _, c := range e.db.clausesFor(args[0]) {
		parts, start := e.db.partsOf(c)[:len(args)], e.mark()
		e.fresh(terms.Vars(goal))
		matches := e.unifyVariant(goal, terms.Compound(name, parts...))
		if e.undo(start); !matches {
			continue
		}
		if c.probabilities != nil {
			parts[0] = terms.Compound(terms.Atom("::"), c.probabilities[c.index], c.head)
		}
		variables := make([]term.Term, c.vars)
		for v := range variables {
			variables[v] = terms.Compound(terms.Atom(dialect.Variable), terms.Int(int64(v)))
		}
		a := e.newAtom(terms.Instantiate(terms.Compound(name, parts...), variables))
		e.addRule(a, -1, prop.Always, nil)
		r.Queries = append(r.Queries, a)
	}
	return len(r.Queries) > asked
}

func assertz(e *engine, g *goal) bool {
	t := e.variant(e.callable(g, 0))
	s := e.db.newSource(e.pos())
	s.vars = e.terms.Vars(t)
	e.db.parseClause(s, t)
	e.db.define(s)
	e.bytes += 256
	e.forget()
	return true
}

// retract removes up to limit clauses whose head matches, or all for -1, and
// returns their number. The first of a limited number binds the goal's variables.
func (e *engine) retract(g *goal, limit int) int {
	head := e.callable(g, 0)
	p := e.db.predicateOf(head)
	kept := make([]*clause, 0, len(p.clauses))
	for i, c := range p.clauses {
		start := e.mark()
		c.retracted = e.unifyVariant(head, c.head)
		if c.retracted && limit == 1 {
			kept = append(kept, p.clauses[i+1:]...)
			break
		}
		if e.undo(start); !c.retracted {
			kept = append(kept, c)
		}
	}
	removed := len(p.clauses) - len(kept)
	p.clauses, p.indexes, p.dynamic = kept, nil, true
	e.forget()
	return removed
}

// A record is a term that library(record) keeps under a key. Its reference is
// its place among the database's records.
type record struct {
	key, value term.Term
	front      bool
	erased     bool
}

func (e *engine) record(g *goal, front bool) bool {
	e.db.records = append(e.db.records, record{key: e.variant(g.args[0]), value: e.variant(g.args[1]), front: front})
	e.bytes += 64
	return len(g.args) == 2 || e.unify(g.args[2], e.terms.Int(int64(len(e.db.records)-1)))
}

func recorded(e *engine, g *goal) {
	key := e.variant(g.args[0])
	var front, back []int
	for i, r := range e.db.records {
		switch {
		case r.erased || r.key != key:
		case r.front:
			front = append(front, i)
		default:
			back = append(back, i)
		}
	}
	slices.Reverse(front)
	for _, i := range append(front, back...) {
		found := []term.Term{e.db.records[i].value, e.terms.Int(int64(i))}
		e.tryVariant(g, e.terms.List(g.args[1:], term.Nil), e.terms.List(found[:len(g.args)-1], term.Nil))
	}
}

func currentKey(e *engine, g *goal) {
	seen := map[term.Term]bool{}
	for _, r := range e.db.records {
		if !seen[r.key] {
			seen[r.key] = true
			e.tryVariant(g, g.args[0], r.key)
		}
	}
}

func (e *engine) referenced(g *goal) *record {
	i := e.integer(g, 0)
	if i < 0 || i >= int64(len(e.db.records)) {
		e.badCall(g, "a reference from recorda/3 or recordz/3")
	}
	return &e.db.records[i]
}

func erase(e *engine, g *goal) bool {
	e.referenced(g).erased = true
	return true
}

func instance(e *engine, g *goal) bool { return e.unifyVariant(g.args[1], e.referenced(g).value) }

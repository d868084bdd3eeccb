// Package ground holds a ProbLog program and finds the ground rules that its
// queries and evidence depend on.
//
// The method is tabled resolution, as in package logic, with two differences.
// Each answer is an atom that keeps all its derivations. And a negated goal
// fails only if the goal is certain: otherwise it becomes a literal.
package ground

import (
	"io"

	"github.com/logictool/logictool/logic"
	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/term"
)

// Settings say what a program may do and see.
type Settings struct {
	UnknownFails  bool
	Output, Debug io.Writer // or nil
	ReadFile      func(path string) (string, error)
	LibraryPath   []string
	Args          []string
	Respond       Responder
}

// A Database is a program that is not yet ground.
type Database struct {
	Settings
	Terms  *term.Store
	Quoted map[string]bool // the atoms that were written in quotes

	sources    []*source
	predicates []*predicate // by name; those that share one are chained
	queries    []term.Term
	evidence   []observation
	states     []term.Term             // of the networks' variables, which are asked about if nothing else is
	annotated  [annotations]*source    // the first clause with each
	responses  map[term.Term][]float64 // by request
	names      term.Names
	analysed   bool  // each modal predicate is marked
	err        error // the first fault of Add, Query or Observe

	// What directives and built-ins change.
	files        map[string]*module // those loaded; nil until there is text
	unknownFails bool
	reading      syntax.Pos // of the statement being loaded
	warned       bool
	sequence     int64
	records      []record

	interpreter *logic.Interpreter // for the built-ins that package logic runs
	prolog      *logic.Stmt

	spareSources    batch[source]
	spareClauses    batch[clause]
	sparePredicates batch[predicate]
	spareGoals      batch[goal]
}

type observation struct {
	goal  term.Term
	value bool
}

// A source is a clause as it was written. An annotated disjunction is one
// source with several heads.
type source struct {
	number        int32
	pos           syntax.Pos
	heads         []term.Term
	probabilities []term.Term // one for each head, or nil if the clause is certain
	body          term.Term   // None for a fact
	vars          int
	annotation    Annotation
	library       bool
	retracted     bool

	// For a statement of a text that was consulted directly.
	direct  bool
	written term.Term
	names   []syntax.Var

	goals    *goal
	bound    []bool // by variable: whether it occurs outside negation and findall/3
	compiled bool
	room     [2]term.Term // for a lone head and its probability
}

func (s *source) position() syntax.Pos {
	if s == nil {
		return syntax.Pos{}
	}
	return s.pos
}

// A clause is one head of a source.
type clause struct {
	*source
	head  term.Term
	args  []term.Term
	index int32 // among the heads
}

type predicate struct {
	name    term.Term
	arity   int
	builtin *builtin
	clauses []*clause
	denials *predicate // the clauses with a negated head, or nil
	indexes []*index   // by argument, made when first wanted
	sibling *predicate

	imported *predicate // what it means while it has no clauses
	linear   *predicate // see [Database.linear]
	dynamic  bool       // it is known even with no clauses
	untabled bool
	modal    bool // see [Database.shares]
}

func (p *predicate) defined() bool {
	return len(p.clauses) > 0 || p.denials != nil || p.imported != nil || p.dynamic
}

// New returns an empty database.
func New() *Database {
	return &Database{Terms: term.NewStore(), sources: make([]*source, 0, 32)}
}

// predicate returns name/arity, which it creates if it is new.
func (db *Database) predicate(name term.Term, arity int) *predicate {
	first := slot(&db.predicates, name)
	for p := *first; p != nil; p = p.sibling {
		if p.arity == arity {
			return p
		}
	}
	p := db.sparePredicates.take()
	*p = predicate{name: name, arity: arity, builtin: findBuiltin(db.Terms.Text(name), arity), sibling: *first}
	*first = p
	return p
}

func (db *Database) predicateOf(callable term.Term) *predicate {
	name, args := db.Terms.Split(callable)
	return db.predicate(name, len(args))
}

// Clauses returns the number of clauses.
func (db *Database) Clauses() int { return len(db.sources) }

// Pos returns where a clause was written.
func (db *Database) Pos(clause int32) syntax.Pos {
	if clause < 0 {
		return syntax.Pos{}
	}
	return db.sources[clause].pos
}

// Add adds a clause and returns its number. It is certain if probabilities is
// nil, and otherwise has one for each head. A fault is reported by [Database.Ground].
func (db *Database) Add(probabilities []float64, heads, body []syntax.Term) int {
	s := db.newSource(syntax.Pos{})
	db.keep(catch(nowhere, func() {
		if len(heads) != max(len(probabilities), 1) {
			fail(s.pos, "InvalidValue", "Clause %d has %d heads and %d probabilities", s.number, len(heads), len(probabilities))
		}
		db.names.Reset()
		for _, head := range heads {
			s.heads = append(s.heads, db.take(head))
		}
		if len(probabilities) > 0 {
			s.probabilities = s.room[1:1]
		}
		for _, p := range probabilities {
			s.probabilities = append(s.probabilities, db.Terms.Float(p))
		}
		s.body = db.conjunction(body)
		s.vars = db.names.Len()
		db.define(s)
	}))
	return int(s.number)
}

func (db *Database) conjunction(goals []syntax.Term) term.Term {
	switch len(goals) {
	case 0:
		return term.None
	case 1:
		return db.take(goals[0])
	}
	first := db.take(goals[0])
	return db.Terms.Compound(db.Terms.Atom(","), first, db.conjunction(goals[1:]))
}

// Query adds a query.
func (db *Database) Query(goal syntax.Term) {
	db.names.Reset()
	db.keep(catch(nowhere, func() { db.queries = append(db.queries, db.take(goal)) }))
}

// Observe adds evidence.
func (db *Database) Observe(goal syntax.Term, value bool) {
	db.names.Reset()
	db.keep(catch(nowhere, func() { db.evidence = append(db.evidence, observation{db.take(goal), value}) }))
}

func (db *Database) keep(err error) {
	if db.err == nil {
		db.err = err
	}
}

func (db *Database) take(t syntax.Term) term.Term {
	x := db.Terms.Import(t, &db.names)
	if x == term.None {
		fail(syntax.Pos{}, "GroundingError", "A term is nil")
	}
	return x
}

func (db *Database) newSource(pos syntax.Pos) *source {
	s := db.spareSources.take()
	s.number, s.pos, s.heads, s.body = int32(len(db.sources)), pos, s.room[:0:1], term.None
	db.sources = append(db.sources, s)
	return s
}

// define files each head of a source under its predicate.
func (db *Database) define(s *source) {
	db.analysed = db.analysed && s.vars == 0
	for i, head := range s.heads {
		positive, negated := db.unnegate(head)
		if !db.Terms.Callable(positive) {
			fail(s.pos, "GroundingError", "Unexpected clause head '%s'", db.show(head))
		}
		p := db.predicateOf(positive)
		if p.builtin != nil && !p.builtin.yields {
			fail(s.pos, "AccessError", "Can not overwrite built-in '%s'", db.indicator(p))
		}
		p.builtin = nil
		if negated {
			if p.denials == nil {
				p.denials = db.predicate(db.Terms.Atom(`\+`+db.Terms.Text(p.name)), p.arity)
			}
			p = p.denials
			head = db.Terms.Compound(p.name, db.Terms.Args(positive)...)
		}
		c := db.spareClauses.take()
		*c = clause{s, head, db.Terms.Args(head), int32(i)}
		if p.clauses == nil {
			p.clauses = make([]*clause, 0, 4)
		}
		p.clauses, p.linear = append(p.clauses, c), nil
		for arg, x := range p.indexes {
			if x != nil {
				x.add(db, c, arg)
			}
		}
	}
}

// unnegate returns G and true for \+G or not(G), and otherwise t and false.
func (db *Database) unnegate(t term.Term) (term.Term, bool) {
	if name, args := db.Terms.Split(t); len(args) == 1 {
		if text := db.Terms.Text(name); text == `\+` || text == "not" {
			return args[0], true
		}
	}
	return t, false
}

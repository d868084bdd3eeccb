package problog

import (
	"io"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/ground"
	"github.com/logictool/logictool/problog/internal/prop"
)

// A Ground program is the rules, without variables, that the queries and the
// evidence of a [Program] depend on.
type Ground struct {
	db       *ground.Database
	result   *ground.Result
	maxBytes int
	queries  []Atom

	// Filled by the first call of Rules.
	rules  []Rule
	starts []int32
}

// An Atom is the number of an atom of a [Ground] program, from 0.
type Atom int32

// A Literal is an atom or its negation.
type Literal int32

// Atom returns the literal's atom.
func (l Literal) Atom() Atom { return Atom(prop.Lit(l).Atom()) }

// Negated reports whether the literal is a negation.
func (l Literal) Negated() bool { return prop.Lit(l).Negated() }

// A Rule is a ground instance of a clause.
type Rule struct {
	Head Atom
	// Clause is -1 for a rule that spells out a goal such as \+ (a, b).
	Clause Clause
	// Body has a literal for each goal of the clause that is not built in, in
	// the clause's order.
	Body []Literal
}

func newGround(db *ground.Database, result *ground.Result, maxBytes int) *Ground {
	g := &Ground{db: db, result: result, maxBytes: maxBytes, queries: make([]Atom, len(result.Queries))}
	for i, a := range result.Queries {
		g.queries[i] = Atom(a)
	}
	return g
}

// Len returns the number of atoms.
func (g *Ground) Len() int { return g.result.Program.Atoms() }

// Queries returns the atoms that were asked about, each once. A query with no
// instance that can be derived stands for itself, with no rules.
// The slice must not be changed.
func (g *Ground) Queries() []Atom { return g.queries }

// Term returns what an atom stands for.
func (g *Ground) Term(a Atom) syntax.Term { return g.db.Terms.Export(g.result.Term(prop.Atom(a))) }

// Lookup returns the atom for a term, if grounding met it.
func (g *Ground) Lookup(t syntax.Term) (Atom, bool) {
	a, ok := g.result.Find(t)
	return Atom(a), ok
}

// Rules returns the rules that derive an atom, which must not be changed. A
// rule that negates a certain atom may be left out.
func (g *Ground) Rules(a Atom) []Rule {
	if g.starts == nil {
		g.listRules()
	}
	return g.rules[g.starts[a]:g.starts[a+1]:g.starts[a+1]]
}

// Write writes the ground program as ProbLog text that has the same answers.
// It leaves out the goals that are certain.
func (g *Ground) Write(w io.Writer) error { return g.result.Write(w) }

// WriteAcyclic is [Ground.Write] with each loop unrolled, so that no atom depends
// on itself. A loop through negation is an *[Error] of class NegativeCycle.
func (g *Ground) WriteAcyclic(w io.Writer) error {
	unrolled, err := g.result.BreakCycles(g.maxBytes)
	if err != nil {
		return public(err)
	}
	return unrolled.Write(w)
}

func (g *Ground) listRules() {
	p := g.result.Program
	g.rules, g.starts = make([]Rule, 0, p.Size()), make([]int32, 1, p.Atoms()+1)
	literals := make([]Literal, 0, 2*p.Size())
	for a := range prop.Atom(p.Atoms()) {
		for r := range p.Rules(a) {
			start := len(literals)
			for _, l := range r.Body {
				literals = append(literals, Literal(l))
			}
			g.rules = append(g.rules, Rule{Atom(a), Clause(r.Clause), literals[start:len(literals):len(literals)]})
		}
		g.starts = append(g.starts, int32(len(g.rules)))
	}
}

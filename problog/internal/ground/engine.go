package ground

import (
	"context"

	"github.com/logictool/logictool/problog/internal/deep"
	"github.com/logictool/logictool/problog/internal/prop"
	"github.com/logictool/logictool/problog/internal/term"
	"github.com/logictool/logictool/problog/internal/tuple"
)

// Limits bound the work of grounding.
type Limits struct {
	Bytes   int // of terms, tables, rules and pending calls
	Depth   int // of calls within calls
	Steps   int64
	Nesting int // of terms in text
}

// An engine is one run of grounding.
type engine struct {
	ctx    context.Context
	limits Limits
	db     *Database
	terms  *term.Store

	program prop.Program
	flags   []atomInfo           // by atom
	atoms   []prop.Atom          // by term: its shared atom plus 1, or 0
	choices tuple.Set[term.Term] // by choice: its clause and the values of its variables

	tables     []*table // by call
	tableCount int32
	seen       tuple.Set[int32]       // table and answer
	private    map[int32]prop.Atom    // by place in seen, for private tables
	open       []*table               // the tables that are not complete, oldest first
	low        int32                  // the oldest of them that the newest evaluation depends on
	work       []*table               // the dirty tables
	search     *search                // of the innermost findall/3 that is running
	found      map[term.Term][]answer // the proofs for each; nil while it runs
	finished   []*table               // since the program last changed, if it can change

	unstratified bool // a negation met an open table
	conditions   conditions
	spellings    tuple.Set[term.Term] // choices, without regard to spelling
	pending      []pending
	listings     []listing
	sampler      *sampler // nil unless one world is being drawn

	at    derivation
	vars  []term.Term // the frames; None is unbound
	trail []int32
	body  []prop.Lit // the literals of the running derivations

	steps        int64
	depth, bytes int

	// Scratch space.
	numbers        []int32 // by variable: its number in the variant being made, plus 1
	renamed, key   []term.Term
	probabilities  []float64
	spareTables    batch[table]
	spareConsumers batch[consumer]
}

type atomInfo struct {
	term    term.Term
	settled bool // a complete table has given it all its rules
}

func (db *Database) newEngine(ctx context.Context, limits Limits) *engine {
	const few = 32
	return &engine{
		ctx: ctx, limits: limits, db: db, terms: db.Terms,
		at:      derivation{table: &table{}, head: term.Nil},
		flags:   make([]atomInfo, 0, 2*few),
		open:    make([]*table, 0, few),
		vars:    make([]term.Term, 0, few),
		trail:   make([]int32, 0, few),
		body:    make([]prop.Lit, 0, few),
		numbers: make([]int32, few),
	}
}

// atom returns the atom that all tables share for a term.
func (e *engine) atom(t term.Term) prop.Atom {
	a := slot(&e.atoms, t)
	if *a == 0 {
		*a = e.newAtom(t) + 1
	}
	return *a - 1
}

func (e *engine) newAtom(t term.Term) prop.Atom {
	e.flags = append(e.flags, atomInfo{term: t})
	return e.program.NewAtom()
}

// tick counts a step, and now and then checks the limits.
func (e *engine) tick() {
	if e.steps++; e.steps%4096 == 0 {
		e.checkLimits()
	}
}

func (e *engine) checkLimits() {
	if err := e.ctx.Err(); err != nil {
		panic(halt{err})
	}
	if e.steps > e.limits.Steps {
		e.fail("StepLimitError", "Grounding exceeds the limit of %d steps", e.limits.Steps)
	}
	const callBytes = 1024 // of Go's stack
	bytes := e.bytes + e.depth*callBytes + e.terms.Bytes() + e.program.Bytes() + e.seen.Bytes() + e.choices.Bytes() +
		8*len(e.tables) + 4*len(e.atoms) + 8*cap(e.flags) + 4*cap(e.vars)
	// Half is left for the copies that growing makes.
	if bytes > e.limits.Bytes/2 {
		e.fail("ResourceError", "Grounding would pass the memory limit of %d MiB after %d rules; the program may have no finite grounding",
			e.limits.Bytes>>20, e.program.Size())
	}
}

// nested runs a table as a call within the present one.
func (e *engine) nested(t *table, p *predicate) {
	if e.depth++; e.depth > e.limits.Depth {
		e.fail("CallStackError", "The program exceeds the depth limit of %d calls, at %s", e.limits.Depth, e.db.indicator(p))
	}
	if deep.Due(e.depth) {
		deep.Run(func() { e.run(t, p) })
	} else {
		e.run(t, p)
	}
	e.depth--
}

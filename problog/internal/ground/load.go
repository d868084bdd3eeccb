package ground

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/dialect"
	"github.com/logictool/logictool/problog/internal/term"
)

// A statement is a clause or a directive, as it was read.
type statement struct {
	term  term.Term
	names []syntax.Var // by variable
	pos   syntax.Pos
}

// Consult adds the clauses of a text, and then runs its directives.
func (db *Database) Consult(ctx context.Context, limits Limits, name, text string) error {
	e := db.newEngine(ctx, limits)
	return catch(func() syntax.Pos { return db.reading }, func() {
		e.checkLimits()
		db.remember(name)
		if m := e.load(name, text, false, true); m != nil {
			db.importAll(m)
		}
	})
}

// load adds a file, and returns the module that it declares, if any. A file is
// direct unless another one names it.
func (e *engine) load(name, text string, library, direct bool) *module {
	if IsNetwork(name) {
		e.loadNetwork(name, text, direct)
		return nil
	}
	return e.add(e.read(name, text, 0, library), library, direct)
}

func (e *engine) add(statements []statement, library, direct bool) *module {
	db := e.db
	m := db.declaredModule(statements)
	var directives []*source
	for _, st := range statements {
		s := db.newSource(st.pos)
		s.vars, s.library = len(st.names), library
		s.direct, s.written, s.names = direct, st.term, st.names
		if args, ok := db.Terms.Match(st.term, ":-", 1); ok {
			s.body = m.qualifyGoal(db, args[0])
			directives = append(directives, s)
			continue
		}
		db.parseClause(s, st.term)
		m.qualifyClause(db, s)
		db.define(s)
	}
	for _, s := range directives {
		// Each has an engine of its own, since it may change the program.
		db.reading = s.pos
		run := db.newEngine(e.ctx, e.limits)
		run.at.clause = &clause{source: s}
		run.fresh(s.vars)
		run.tableOf(s.body)
	}
	return m
}

// read takes a text that follows some lines of its file.
func (e *engine) read(name, text string, linesBefore int, library bool) []statement {
	db := e.db
	if db.Quoted == nil {
		db.Quoted = map[string]bool{}
	}
	r := dialect.NewReader(name, text, func(atom string) { db.Quoted[atom] = db.Quoted[atom] || !library })
	if !library {
		const subtermBytes = 256 // as it is read and stored
		r.MaxNesting, r.MaxSize = e.limits.Nesting, 1+e.limits.Bytes/subtermBytes
	}
	var statements []statement
	for {
		t, err := r.Read()
		if errors.Is(err, io.EOF) {
			return statements
		}
		if fault, ok := errors.AsType[*syntax.Error](err); ok {
			fault.Pos.Line += linesBefore
			fail(fault.Pos, "ParseError", "%s", fault.Message)
		}
		e.tick()
		db.names.Reset()
		db.reading = r.Pos()
		db.reading.Line += linesBefore
		statements = append(statements, statement{db.take(t), db.names.All(), db.reading})
	}
}

// splitClause returns the heads, with their annotations, and the body of a clause.
func (db *Database) splitClause(t term.Term) (heads []term.Term, body term.Term) {
	body = term.None
	if name, args := db.Terms.Split(t); len(args) == 2 {
		if text := db.Terms.Text(name); text == ":-" || text == "<-" {
			t, body = args[0], args[1]
		}
	}
	for {
		args, ok := db.Terms.Match(t, ";", 2)
		if !ok {
			return append(heads, t), body
		}
		heads, t = append(heads, args[0]), args[1]
	}
}

// parseClause fills in a source from the term that it was read as.
func (db *Database) parseClause(s *source, t term.Term) {
	s.heads, s.body = db.splitClause(t)
	for i, head := range s.heads {
		if args, ok := db.Terms.Match(head, "::", 2); ok {
			s.probabilities, s.heads[i] = append(s.probabilities, args[0]), args[1]
		} else if len(s.heads) > 1 {
			fail(s.pos, "GroundingError", "Non-probabilistic head in multi-head clause '%s'", db.show(head))
		}
	}
	db.annotate(s)
	if len(s.heads) == 1 && s.body != term.None {
		s.heads[0] = db.expandAggregate(s, s.heads[0])
	}
}

// expandAggregate rewrites p(G, avg<X>) :- Body as a call of aggregate/5, and
// returns the new head.
func (db *Database) expandAggregate(s *source, head term.Term) term.Term {
	terms := db.Terms
	name, args := terms.Split(head)
	if len(args) == 0 {
		return head
	}
	group, last := args[:len(args)-1], args[len(args)-1]
	if _, scoped := terms.Match(head, ":", 2); scoped {
		return terms.Compound(name, args[0], db.expandAggregate(s, last))
	}
	how, ok := terms.Match(last, dialect.Aggregate, 2)
	if !ok {
		return head
	}
	key, result := terms.List(group, term.Nil), term.Var(s.vars)
	s.vars++
	s.body = terms.Compound(terms.Atom("aggregate"), how[0], how[1], key, s.body, terms.Compound(terms.Atom(","), key, result))
	return terms.Compound(name, append(slices.Clone(group), result)...)
}

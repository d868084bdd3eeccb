package ground

import (
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/problog/internal/bif"
	"github.com/logictool/logictool/problog/internal/term"
)

// IsNetwork reports whether a file's name says that it is in the Bayesian Interchange Format.
func IsNetwork(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), ".bif")
}

// loadNetwork adds an annotated disjunction for each row of each table, over the
// atoms Variable(State). It leaves out the heads whose probability is 0.
func (e *engine) loadNetwork(name, text string, direct bool) {
	const entryBytes = 32
	db, terms := e.db, e.terms
	variables, fault := bif.Parse(name, text, e.limits.Bytes/entryBytes)
	if fault != nil {
		fail(fault.Pos, "ParseError", "%s", fault.Message)
	}
	atoms := make(map[*bif.Variable][]term.Term, len(variables))
	for _, v := range variables {
		functor := terms.Atom(v.Name)
		if p := db.predicate(functor, 1); p.builtin != nil && !p.builtin.yields || v.Name == "query" || v.Name == "evidence" {
			functor = terms.Atom(v.Name + "_")
		}
		for _, state := range v.States {
			atoms[v] = append(atoms[v], terms.Compound(functor, db.stateTerm(state)))
		}
		db.states = append(db.states, atoms[v]...)
	}
	var states []int
	comma := terms.Atom(",")
	for _, v := range variables {
		for i, row := range v.Rows {
			e.tick()
			s := db.newSource(row.Pos)
			s.direct, s.written = direct, term.None
			s.probabilities, states = s.room[1:1], v.ParentStates(states[:0], i)
			for j, state := range slices.Backward(states) {
				if goal := atoms[v.Parents[j]][state]; s.body == term.None {
					s.body = goal
				} else {
					s.body = terms.Compound(comma, goal, s.body)
				}
			}
			for state, p := range row.Probabilities {
				if p > 0 {
					s.heads, s.probabilities = append(s.heads, atoms[v][state]), append(s.probabilities, terms.Float(p))
				}
			}
			db.define(s)
		}
	}
}

// rowClause returns the disjunction that a row of a table stands for.
func (db *Database) rowClause(s *source) term.Term {
	terms, clause := db.Terms, term.None
	for i, head := range slices.Backward(s.heads) {
		if head = terms.Compound(terms.Atom("::"), s.probabilities[i], head); clause != term.None {
			head = terms.Compound(terms.Atom(";"), head, clause)
		}
		clause = head
	}
	if s.body == term.None {
		return clause
	}
	return terms.Compound(terms.Atom(":-"), clause, s.body)
}

// stateTerm returns an integer for a state that is written as one, and otherwise an atom.
func (db *Database) stateTerm(state string) term.Term {
	if n, err := strconv.ParseInt(state, 10, 64); err == nil && strconv.FormatInt(n, 10) == state {
		return db.Terms.Int(n)
	}
	return db.Terms.Atom(state)
}

// checkState refuses a query or evidence on a state that a network's variable does not have.
func (e *engine) checkState(goal term.Term) {
	db := e.db
	name, args := e.terms.Split(goal)
	if len(db.states) == 0 || len(args) != 1 || !e.terms.Ground(goal) || e.hasAnswers(goal) {
		return
	}
	var states []string
	for _, state := range db.states {
		if e.terms.Same(state, goal) {
			return
		}
		if variable, args := e.terms.Split(state); variable == name {
			states = append(states, db.show(args[0]))
		}
	}
	if states != nil {
		e.fail("InvalidValue", "%s has no state %s; its states are %s", db.show(name), db.show(args[0]), strings.Join(states, ", "))
	}
}

func (e *engine) hasAnswers(goal term.Term) bool { return len(e.tableOfQuery(goal).answers) > 0 }

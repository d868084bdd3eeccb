package logic

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/logic/syntax"
)

// A Stmt is a goal that has been parsed, to be run many times by any number
// of goroutines.
type Stmt struct {
	p            *Interpreter
	parts        []syntax.Term // the goal, its named variables as one term, and its placeholders
	stored       cells         // the same, if it has been prepared
	names        []string
	placeholders int
}

// Prepare parses a goal, whose full stop is optional.
func (p *Interpreter) Prepare(goal string) (*Stmt, error) {
	s, err := p.parseGoal(goal)
	if err != nil {
		return nil, err
	}
	m := p.newMachine(context.Background())
	defer m.release()
	if err := m.try(func() { s.stored = m.store(nil, asTree, s.instantiate(m)...) }); err != nil {
		return nil, err
	}
	p.atoms.keep(s.stored...)
	return s, nil
}

func (p *Interpreter) parseGoal(text string) (*Stmt, error) {
	s := &Stmt{p: p, parts: make([]syntax.Term, 2)}
	r := p.configure(syntax.NewReader("", text))
	r.Placeholder = func() syntax.Term {
		s.placeholders++
		s.parts = append(s.parts, syntax.Var("_?"+strconv.Itoa(s.placeholders)))
		return s.parts[len(s.parts)-1]
	}
	goal, err := r.ReadSingle()
	if err != nil {
		return nil, err
	}
	var named []syntax.Term
	for _, v := range syntax.Variables(goal) {
		if !strings.HasPrefix(string(v), "_") {
			named, s.names = append(named, v), append(s.names, string(v))
		}
	}
	s.parts[0], s.parts[1] = goal, syntax.NewCompound("$tuple", named...)
	return s, nil
}

// instantiate puts the statement's parts on the heap.
func (s *Stmt) instantiate(m *machine) []word {
	if s.stored != nil {
		return m.load(s.stored)[:len(s.parts)]
	}
	parts := make([]word, len(s.parts))
	for i, part := range s.parts {
		parts[i] = m.encode(part)
	}
	m.forgetNames()
	return parts
}

// Query starts a goal, with an argument for each placeholder. The context
// stops it, and carries values to each [Predicate] that it calls.
func (p *Interpreter) Query(ctx context.Context, goal string, args ...any) (*Solutions, error) {
	s, err := p.parseGoal(goal)
	if err != nil {
		return nil, err
	}
	return s.Query(ctx, args...)
}

// QueryRow is [Interpreter.Query] for the first solution only.
func (p *Interpreter) QueryRow(ctx context.Context, goal string, args ...any) *Row {
	solutions, err := p.Query(ctx, goal, args...)
	return &Row{solutions, err}
}

// Query starts the goal, as [Interpreter.Query] does.
func (s *Stmt) Query(ctx context.Context, args ...any) (*Solutions, error) {
	if len(args) != s.placeholders {
		return nil, fmt.Errorf("logic: the goal has %d placeholders, but there are %d arguments", s.placeholders, len(args))
	}
	m := s.p.newMachine(ctx)
	solutions := &Solutions{m: m, names: s.names}
	err := m.try(func() {
		parts := s.instantiate(m)
		for i, arg := range args {
			m.unify(parts[2+i], m.encodeValue(arg))
		}
		solutions.resume = m.start(s.p.library.start, parts[0], parts[1])
	})
	if err != nil {
		m.release()
		return nil, err
	}
	return solutions, nil
}

// QueryRow is [Stmt.Query] for the first solution only.
func (s *Stmt) QueryRow(ctx context.Context, args ...any) *Row {
	solutions, err := s.Query(ctx, args...)
	return &Row{solutions, err}
}

// Solutions finds the solutions of a query, one at a time. It belongs to one
// goroutine.
type Solutions struct {
	m      *machine // nil once closed
	resume *instr
	names  []string
	err    error
}

// Next finds the next solution. When there is none, or an error, it closes the
// query and returns false.
func (s *Solutions) Next() bool {
	if s.m == nil {
		return false
	}
	found, err := s.m.solve(s.resume)
	if s.resume, s.err = codeFail, err; !found {
		s.Close()
	}
	return found
}

// More reports whether a choice is left, so that Next might find a solution.
func (s *Solutions) More() bool { return s.m != nil && (s.resume != codeFail || len(s.m.choices) > 1) }

// Variables returns the names of the goal's variables in the order in which
// they first appear, less those that begin with an underscore.
func (s *Solutions) Variables() []string { return slices.Clone(s.names) }

// Scan copies the value of each of [Solutions.Variables] to a destination:
//
//	*syntax.Term, *any     any term
//	*string                an atom or string
//	*int, *float64, ...    a number that fits
//	*bool                  true or false
//	*[]T                   a list
//	a pointer to a struct  a compound with an argument for each field
//	nil                    skips the variable
//
// A single destination may instead take the variables by name: a map with
// string keys, or a pointer to a struct whose fields have the variables' names,
// or tags such as `prolog:"X"`. Other fields are left as they are. If the goal's
// only variable is a compound that fits a struct of several fields, it is
// copied by position.
func (s *Solutions) Scan(dest ...any) error {
	if s.m == nil || s.resume != codeFail {
		return errors.New("logic: Scan without a successful Next")
	}
	s.m.culprit = 0
	values := s.m.heap.args(s.m.result())
	if len(dest) == 1 {
		if named, err := s.m.scanNamed(s.names, values, dest[0]); named {
			return err
		}
	}
	return s.m.scanAll(values, dest)
}

// Err returns the error that ended the query, if any: an *[Exception], a
// *[Halt], a limit, the context's error, or the error of a [Predicate].
func (s *Solutions) Err() error { return s.err }

// Close ends the query. It may be called more than once.
func (s *Solutions) Close() {
	if s.m != nil {
		s.m.release()
		s.m = nil
	}
}

// A Row is a query of which one solution is wanted.
type Row struct {
	solutions *Solutions
	err       error
}

// Scan runs the query, copies its first solution as [Solutions.Scan] does, and
// closes it. If the goal fails it returns [ErrNoSolution].
func (r *Row) Scan(dest ...any) error {
	if r.err != nil {
		return r.err
	}
	defer r.solutions.Close()
	switch {
	case r.solutions.Next():
		return r.solutions.Scan(dest...)
	case r.solutions.err != nil:
		return r.solutions.err
	}
	return ErrNoSolution
}

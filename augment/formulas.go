package augment

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/logictool/logictool/logic"
	"github.com/logictool/logictool/logic/syntax"
)

// A shape is one or two premises with their variables renumbered from 1.
type shape [2]form

// formulas runs formulas.pl in one logic. What a formula derives does not depend on the
// names of variables, so Prolog is asked once for each of the few thousand shapes.
type formulas struct {
	logic string
	query *logic.Stmt
	mu    sync.RWMutex
	known map[shape][]derivation
}

// newFormulas returns the formulas of a logic that formulas.pl names.
func newFormulas(program *logic.Interpreter, name string) (*formulas, error) {
	query, err := program.Prepare("formula(Name, ?, ?, Derived)")
	return &formulas{logic: name, query: query, known: map[shape][]derivation{}}, err
}

// apply returns what each formula derives from one or two premises, taken in that order.
func (fs *formulas) apply(premises ...form) ([]derivation, error) {
	var s shape
	variables := make(numbering[literal], 0, 4)
	for i, p := range premises {
		s[i] = p.rename(func(l literal) literal { return variables.literal(l.variable(), l < 0) })
	}
	fs.mu.RLock()
	general, ok := fs.known[s]
	fs.mu.RUnlock()
	if !ok {
		var err error
		if general, err = fs.ask(s, len(premises)); err != nil {
			return nil, fmt.Errorf("formulas.pl: %w", err)
		}
		fs.mu.Lock()
		fs.known[s] = general
		fs.mu.Unlock()
	}
	found := slices.Clone(general)
	for i := range found {
		found[i].premises = slices.Clone(premises)
		found[i].derived = found[i].derived.rename(func(l literal) literal {
			if l < 0 {
				return -variables[-l-1]
			}
			return variables[l-1]
		})
	}
	return found, nil
}

// ask puts the first n premises of s to Prolog.
func (fs *formulas) ask(s shape, n int) ([]derivation, error) {
	premises := make([]syntax.Term, n)
	for i := range premises {
		premises[i] = s[i].term()
	}
	solutions, err := fs.query.Query(context.Background(), fs.logic, syntax.List(premises...))
	if err != nil {
		return nil, err
	}
	defer solutions.Close()
	var found []derivation
	for solutions.Next() {
		var name, derived syntax.Term
		if err := solutions.Scan(&name, &derived); err != nil {
			return nil, err
		}
		equation, _ := name.(syntax.Int)
		law, _ := name.(syntax.Atom)
		found = append(found, derivation{equation: int(equation), law: string(law), derived: formOf(derived)})
	}
	return found, solutions.Err()
}

func (f form) term() syntax.Term {
	var args []syntax.Term
	for _, l := range f.literals() {
		var arg syntax.Term = syntax.Int(l.variable())
		if l < 0 {
			arg = syntax.NewCompound("not", arg)
		}
		args = append(args, arg)
	}
	return syntax.NewCompound(f.kind, args...)
}

// formOf is the inverse of form.term. It takes the atoms a and b of a table for the variables 1 and 2.
func formOf(term syntax.Term) (f form) {
	if c, ok := term.(*syntax.Compound); ok {
		f.kind, f.a = c.Functor, literalOf(c.Args[0])
		if len(c.Args) > 1 {
			f.b = literalOf(c.Args[1])
		}
	}
	return f
}

func literalOf(term syntax.Term) literal {
	switch t := term.(type) {
	case *syntax.Compound:
		return -literalOf(t.Args[0])
	case syntax.Int:
		return literal(t)
	}
	return literal(slices.Index([]syntax.Term{syntax.Atom("a"), syntax.Atom("b")}, term) + 1)
}

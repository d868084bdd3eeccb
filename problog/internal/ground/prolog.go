package ground

import (
	"errors"
	"fmt"

	"github.com/logictool/logictool/logic"
	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/term"
)

// prologGoal hands a built-in goal, which is certain, to package logic.
func prologGoal(e *engine, g *goal) {
	name := e.terms.Text(g.predicate.name)
	goal := e.terms.Export(e.terms.Plain(e.variant(g.term))).(*syntax.Compound)
	switch name {
	case "subsumes_chk":
		goal.Functor = "subsumes_term"
	case "arg":
		if e.integer(g, 0) < 1 || e.terms.Args(e.deref(g.args[1])) == nil && e.ground(g.args[1]) {
			return
		}
	case "atom_number":
		if e.deref(g.args[0]).IsVar() && e.ground(g.args[1]) {
			e.try(g, g.args[0], e.terms.Atom(e.text(g.args[1])))
			return
		}
	}
	solutions, fault := e.prolog(goal)
	if fault != nil {
		e.badCall(g, fmt.Sprintf("others (%v)", fault))
	}
	for _, solution := range solutions {
		if args := e.terms.Args(solution); name == "atom_number" { // '1.0' is 1
			if f, _ := e.terms.FloatValue(args[1]); f == float64(int32(f)) && !e.ground(g.args[1]) {
				solution = e.terms.Compound(g.predicate.name, args[0], e.terms.Int(int64(f)))
			}
		}
		start := e.mark()
		if e.unifyArgs(g.args, e.terms.Args(solution), e.fresh(e.terms.Vars(solution))) {
			e.solve(g.next)
		}
		e.undo(start)
	}
}

// prolog returns each solution of a goal as a variant, or else the formal part
// of the error that it throws.
func (e *engine) prolog(goal syntax.Term) (solutions []term.Term, fault syntax.Term) {
	const stepsPerCall = 32
	e.steps += stepsPerCall
	err := e.askProlog(goal, func(solution syntax.Term) {
		t := e.terms.Import(solution, &term.Names{})
		solutions, e.steps = append(solutions, t), e.steps+4*int64(e.terms.Size(t))
	})
	if thrown, ok := errors.AsType[*logic.Exception](err); ok {
		if c, ok := thrown.Term.(*syntax.Compound); ok && c.Functor == "error" {
			return nil, c.Args[0]
		}
	}
	switch {
	case errors.Is(err, logic.ErrStepLimit):
		e.steps = e.limits.Steps + 1
	case errors.Is(err, logic.ErrMemoryLimit):
		e.fail("ResourceError", "A built-in would pass the memory limit of %d MiB", e.limits.Bytes>>20)
	case err != nil && e.ctx.Err() == nil:
		e.fail("ResourceError", "A built-in stopped: %v", err)
	}
	e.checkLimits()
	return solutions, nil
}

func (e *engine) askProlog(goal syntax.Term, found func(syntax.Term)) (err error) {
	if e.db.prolog == nil {
		e.db.interpreter = logic.New()
		if e.db.prolog, err = e.db.interpreter.Prepare("Goal = ?, call(Goal)"); err != nil {
			return err
		}
	}
	e.db.interpreter.MaxMemory, e.db.interpreter.MaxSteps = int64(e.limits.Bytes/4+1), max(e.limits.Steps-e.steps, 1)
	solutions, err := e.db.prolog.Query(e.ctx, goal)
	if err != nil {
		return err
	}
	defer solutions.Close()
	for solutions.Next() {
		var solution syntax.Term
		if err := solutions.Scan(&solution); err != nil {
			return err
		}
		found(solution)
	}
	return solutions.Err()
}

package problog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/compile"
	"github.com/logictool/logictool/problog/internal/dialect"
	"github.com/logictool/logictool/problog/internal/ground"
	"github.com/logictool/logictool/problog/internal/prop"
)

// An Error is a fault in a program, or a limit that it passed.
type Error struct {
	// Class is ProbLog's name for the fault, such as UnknownClause or
	// NegativeCycle. ResourceError (memory), StepLimitError, TermSizeError and
	// UnsupportedFeature are our own.
	Class   string
	Message string
	Pos     syntax.Pos // zero if the fault has no one place

	// Loop is the loop through negation, for the class NegativeCycle.
	Loop []Step
}

// A Step is a goal of a loop. It depends on the goal of the following step,
// and the last on the first.
type Step struct {
	Goal    syntax.Term
	Negated bool   // it depends on the negation of the following goal
	Clause  Clause // by which it does, or -1
	Pos     syntax.Pos
}

// Error returns the class, the message and the place, and then a line for each
// step of the loop.
func (e *Error) Error() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s%s.", e.Class, e.Message, at(e.Pos))
	for i, step := range e.Loop {
		next := e.Loop[(i+1)%len(e.Loop)].Goal
		if step.Negated {
			next = Not(next)
		}
		fmt.Fprintf(&b, "\n  %s depends on %s%s", dialect.Format(step.Goal, nil), dialect.Format(next, nil), at(step.Pos))
	}
	return b.String()
}

func at(pos syntax.Pos) string {
	if pos.Line == 0 {
		return ""
	}
	return " at " + pos.String()
}

func errorAt(pos syntax.Pos, class, format string, args ...any) error {
	return &Error{Class: class, Message: fmt.Sprintf(format, args...), Pos: pos}
}

func hasClass(err error, class string) bool {
	fault, ok := errors.AsType[*Error](err)
	return ok && fault.Class == class
}

// public turns an error of the grounder into an *Error.
func public(err error) error {
	if fault, ok := errors.AsType[*ground.Error](err); ok {
		return &Error{Class: fault.Class, Message: fault.Message, Pos: fault.Pos}
	}
	return err
}

// loopError names the first of the atoms that is undefined in a world.
func (g *Ground) loopError(world prop.World, atoms []prop.Atom) error {
	model := g.result.Program.Model(world)
	err := &Error{Class: "NegativeCycle", Message: "Negative cycle detected"}
	for _, a := range atoms {
		if model[a] != prop.IsUndefined {
			continue
		}
		err.Message += fmt.Sprintf(": %s is neither true nor false in some possible world", dialect.Format(g.Term(Atom(a)), nil))
		for _, link := range g.result.Program.Loop(world, a) {
			r := link.Rule
			err.Loop = append(err.Loop, Step{g.Term(Atom(r.Head)), link.Lit.Negated(), Clause(r.Clause), g.db.Pos(r.Clause)})
		}
		break
	}
	return err
}

// inconsistency names the first piece of evidence that no world agrees with, given those before it.
func (g *Ground) inconsistency(ctx context.Context, probabilities []float64) error {
	err := &Error{Class: "InconsistentEvidenceError", Message: "Inconsistent evidence detected: no possible world agrees with it"}
	r := g.result
	if !slices.ContainsFunc(r.Stated, func(pos syntax.Pos) bool { return pos.Line > 0 }) {
		return err
	}
	order := make([]int, len(r.Evidence))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := r.Stated[i], r.Stated[j]
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	evidence := make([]prop.Lit, len(order))
	for place, i := range order {
		evidence[place] = r.Evidence[i]
	}
	failed := false
	impossible := func(some []prop.Lit) bool {
		m, err := compile.New(ctx, r.Program, nil, some, g.maxBytes)
		if err == nil {
			copy(m.Probabilities, probabilities)
			err = m.Evaluate(ctx)
		}
		failed = failed || err != nil
		return failed || !m.Consistent()
	}
	first := sort.Search(len(evidence)-1, func(i int) bool { return impossible(evidence[:i+1]) })
	alone := impossible(evidence[first : first+1])
	if failed {
		return err
	}
	goal := g.Term(Atom(evidence[first].Atom()))
	if evidence[first].Negated() {
		goal = Not(goal)
	}
	err.Message, err.Pos = "Inconsistent evidence detected: no possible world agrees with ", r.Stated[order[first]]
	if !alone {
		err.Message += "both the earlier evidence and "
	}
	err.Message += dialect.Format(goal, g.db.Quoted)
	return err
}

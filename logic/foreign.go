package logic

import (
	"context"
	"errors"
	"fmt"

	"github.com/logictool/logictool/logic/syntax"
)

// A Predicate is a predicate written in Go. It reports whether the call
// succeeds. If it returns an *[Exception], that is thrown; any other error
// ends the query. Queries in several goroutines call it at the same time.
type Predicate func(*Call) (bool, error)

// A Call gives a [Predicate] its arguments, which count from 0. It is valid
// until the predicate returns.
type Call struct {
	m     *machine
	args  []word
	retry Predicate
}

// Register defines name/arity. It may replace a predicate of the library that
// is not one of ISO's, but not one that the program has defined.
func (p *Interpreter) Register(name string, arity int, run Predicate) error {
	if arity < 0 || arity > maxCallArity || run == nil {
		return fmt.Errorf("logic: %s/%d needs a function and an arity from 0 to %d", name, arity, maxCallArity)
	}
	m := p.newMachine(context.Background())
	defer m.release()
	return m.try(func() {
		f := functor(m.atom(name), arity)
		pred := m.definable(f)
		proc := &procedure{kind: kindBuiltin, builtin: func(m *machine, args []word) bool { return m.callOut(run, args) }}
		if old := pred.procedure.Load(); old.isOwn() || !pred.procedure.CompareAndSwap(old, proc) {
			panic(m.staticError(f))
		}
	})
}

// callOut runs a Predicate. All its bindings are trailed, so a choice can be put
// under them afterwards.
func (m *machine) callOut(run Predicate, args []word) bool {
	heap, trail := len(m.heap), len(m.trail)
	m.forgetNames()
	m.call = Call{m: m, args: args}
	ok, err := run(&m.call)
	retry := m.call.retry
	m.call = Call{}
	if err != nil {
		if e, ok := errors.AsType[*Exception](err); ok {
			panic(m.ball(m.encode(e.Term)))
		}
		panic(abort{err})
	}
	if retry != nil {
		culprit := m.culprit
		m.alternatives(args, func(m *machine, args []word) bool {
			m.pop()
			m.culprit = culprit
			return m.callOut(retry, args)
		})
		c := &m.choices[len(m.choices)-1]
		c.heap, c.trail = heap, trail
		m.trailOlder(heap)
	}
	return ok
}

// Context returns the context of the query.
func (c *Call) Context() context.Context { return c.m.ctx }

// Arg returns an argument. Its variables may be used in terms given to Unify.
func (c *Call) Arg(i int) syntax.Term { return c.m.decode(c.args[i]) }

// Int returns an argument if it is an integer of at most 60 bits.
func (c *Call) Int(i int) (int, bool) {
	if w := c.m.heap.deref(c.args[i]); w.isInt() {
		return w.int(), true
	}
	return 0, false
}

// Text returns an argument if it is an atom or a string.
func (c *Call) Text(i int) (string, bool) {
	if w := c.m.heap.deref(c.args[i]); w.isAtom() || c.m.heap.isString(w) {
		return c.m.text(w), true
	}
	return "", false
}

// Scan copies all the arguments, as [Solutions.Scan] copies variables by position.
func (c *Call) Scan(dest ...any) error { return c.m.scanAll(c.args, dest) }

// Unify unifies an argument with any value that a placeholder takes. If it
// fails, it binds nothing.
func (c *Call) Unify(i int, value any) bool {
	return c.m.unifyOrUndo(c.args[i], c.m.encodeValue(value))
}

// Retry leaves a choice: on backtracking, the call's bindings are undone and
// next is called with the same arguments. It may call Retry in its turn.
func (c *Call) Retry(next Predicate) { c.retry = next }

package logic

import "slices"

// enter starts any call that the machine's loop has no short cut for. It
// returns either the code to go on with, or another predicate to call.
func (m *machine) enter(pred *predicate, proc *procedure) (*instr, *predicate) {
	args := m.x[:pred.functor.arity()]
	switch proc.kind {
	case kindStatic, kindDynamic, kindLocal:
		return m.enterClauses(proc, args), nil
	case kindTabled:
		return m.enterTable(pred.functor, proc, args), nil
	case kindBuiltin:
		m.culprit = pred.functor
		return m.outcome(proc.builtin(m, args)), nil
	case kindCall:
		m.culprit = pred.functor
		return m.site.next, m.prepareCall(args)
	case kindThrow: // a panic would cost several times as much
		if m.culprit = pred.functor; m.isUnbound(args[0]) {
			panic(m.instantiationError())
		}
		return m.unwind(m.ball(args[0])), nil
	case kindBody:
		return m.site.next, m.prepareBody(args[0], args[1])
	}
	return m.unknown(pred.functor), nil
}

func (m *machine) outcome(succeeded bool) *instr {
	if succeeded {
		return m.site.next
	}
	return codeFail
}

func (m *machine) unknown(f word) *instr {
	switch m.p.settings.Load().unknown {
	case unknownThrows:
		m.culprit = 0
		panic(m.errorTerm("existence_error", m.atom("procedure"), m.newIndicator(f)))
	case unknownWarns:
		m.print(m.atom("user_error"), "warning: unknown procedure "+m.describe(m.newIndicator(f))+"\n")
	}
	return codeFail
}

func (m *machine) enterClauses(proc *procedure, args []word) *instr {
	first, key, generation := m.clausesOf(proc).candidates(m.heap, args)
	if first == nil {
		return codeFail
	}
	m.entry = len(m.choices)
	if second := first.next.Load().visible(key, generation); second != nil {
		c := m.push(args)
		c.link, c.key, c.generation = second, key, generation
	}
	return first.code
}

func (m *machine) clausesOf(proc *procedure) *clauseList {
	if proc.kind != kindLocal {
		return proc.clauses
	}
	list := m.locals[proc.clauses]
	if list == nil {
		if m.locals == nil {
			m.locals = map[*clauseList]*clauseList{}
		}
		list = newClauseList()
		m.locals[proc.clauses] = list
	}
	return list
}

// prepareCall puts the arguments of call/N's goal in the registers and returns
// its predicate, or nil if the goal has succeeded already.
func (m *machine) prepareCall(args []word) *predicate {
	goal := m.callable(args[0])
	if len(args) > 1 {
		own := m.heap.args(goal)
		f := functor(m.heap.functorOf(goal), len(own)+len(args)-1)
		if pred := m.p.lookup(f); pred != nil && !isControl(f) {
			copy(m.x[len(own):], args[1:])
			copy(m.x[:], own)
			return pred
		}
		goal = m.newCompound(f.name(), slices.Concat(own, args[1:])...)
	}
	if isControl(m.heap.functorOf(goal)) {
		m.checkBody(goal)
	}
	return m.prepareBody(goal, barrier(len(m.choices)))
}

func isControl(f word) bool {
	return f == functorAnd || f == functorOr || f == functorIf || f == functorSoftIf || f == functorBar
}

// checkBody throws unless every goal in a body is callable or a variable.
func (m *machine) checkBody(body word) {
	var room [16]word
	walk := m.newWalk()
	for todo := append(room[:0], body); len(todo) > 0; {
		goal := m.heap.deref(todo[len(todo)-1])
		todo = todo[:len(todo)-1]
		switch f := m.heap.functorOf(goal); {
		case f == 0 && !goal.isVar():
			panic(m.typeError("callable", body))
		case f.arity() > maxCallArity:
			panic(m.errorTerm("representation_error", m.atom("max_procedure_arity")))
		case (isControl(f) || f == functorNot) && !walk.again(goal, 0):
			todo = append(todo, m.heap.args(goal)...)
		}
	}
}

// prepareBody is prepareCall for a goal whose cuts go back to the barrier cut.
// Control constructs are run by the clauses in library/control.pl.
func (m *machine) prepareBody(goal, cut word) *predicate {
	h, lib := m.heap, m.p.library
	switch goal = m.callable(goal); goal {
	case atomTrue:
		return nil
	case atomCut:
		m.cut(cut.addr())
		return nil
	}
	f, args := h.functorOf(goal), h.args(goal)
	if !isControl(f) {
		pred := m.p.lookup(f)
		if pred == nil {
			m.unknown(f)
			return lib.fail
		}
		copy(m.x[:], args)
		return pred
	}
	left, right := h.deref(args[0]), args[1]
	m.x[0], m.x[1], m.x[2], m.x[3] = cut, left, right, atomFail
	switch f {
	case functorAnd:
		return lib.and
	case functorOr, functorBar:
		if f = h.functorOf(left); f != functorIf && f != functorSoftIf {
			return lib.or
		}
		m.x[1], m.x[2], m.x[3] = h.args(left)[0], h.args(left)[1], right
	}
	if f == functorIf {
		return lib.ifThenElse
	}
	return lib.softIf
}

// start readies the machine to run code on goal, and keeps result for m.result.
func (m *machine) start(code *instr, goal, result word) *instr {
	m.push([]word{result}).alt = codeExhausted
	m.x[0] = goal
	return code
}

func (m *machine) result() word { return m.saved[0] }

// solve runs from the given code to the next solution.
func (m *machine) solve(in *instr) (found bool, err error) {
	for {
		ball, err := m.guard(func() { found = m.run(in) })
		if ball == nil {
			return found, err
		}
		if m.breaksDif() { // the goal that threw should not have been reached
			in = codeFail
			continue
		}
		if err := m.try(func() { in = m.unwind(ball) }); err != nil {
			return false, err
		}
	}
}

// unwind returns the code of the recovery goal of the newest catch/3 that is
// still running and takes the ball. It throws the ball again if there is none.
func (m *machine) unwind(ball thrown) *instr {
	running := m.frame
	for i := len(m.choices) - 1; i > 0; i-- {
		c := m.choices[i]
		if c.link != nil || c.alt != codeCatch {
			continue
		}
		for running > c.frame {
			running = m.frames[running].parent
		}
		if running != c.frame {
			continue
		}
		m.restore(&c)
		m.cut(i)
		catcher, recovery := m.x[0], m.x[1]
		if m.unifyOrUndo(catcher, m.load(cells(ball))[0]) {
			m.dropBags(m.x[2].int())
			m.tables.abandon(m.x[3].int())
			m.dropCaptures(m.x[4].int())
			m.deallocate()
			m.x[0] = recovery
			return m.p.library.start
		}
	}
	panic(ball)
}

// enterCatch pushes the choice that unwind looks for.
func enterCatch(m *machine, a []word) bool {
	state := []word{a[0], a[1], smallInt(len(m.bags)), smallInt(len(m.tables.open)), smallInt(len(m.capture))}
	m.push(state).alt = codeCatch
	return true
}

// exitCatch drops that choice if the goal has left no other.
func exitCatch(m *machine, _ []word) bool {
	if c := &m.choices[len(m.choices)-1]; c.link == nil && c.alt == codeCatch && c.frame == m.frame {
		m.pop()
	}
	return true
}

package ground

import (
	"errors"
	"math"

	"github.com/logictool/logictool/problog/internal/circuit"
	"github.com/logictool/logictool/problog/internal/compile"
	"github.com/logictool/logictool/problog/internal/prop"
	"github.com/logictool/logictool/problog/internal/term"
)

// solutions returns the call '$solution'(Template, Goal) for findall/3 or its kin.
func (e *engine) solutions(g *goal) (term.Term, *predicate) {
	if _, tail := e.terms.Items(e.resolve(g.args[2])); tail != term.Nil && !tail.IsVar() {
		e.badCall(g, "a variable or a list as argument 3")
	}
	call := e.variant(e.terms.Compound(e.terms.Atom("$solution"), g.args[0], e.callable(g, 1)))
	return call, e.db.predicateOf(call)
}

func findall(e *engine, g *goal) {
	call, p := e.solutions(g)
	e.lists(g, e.proofsOf(g, call, p), true)
}

// all has an item for each distinct solution, and fails if there is none.
func all(e *engine, g *goal) { e.lists(g, e.completed(e.table(e.solutions(g)), g).answers, false) }

func allOrNone(e *engine, g *goal) {
	e.lists(g, e.completed(e.table(e.solutions(g)), g).answers, true)
}

// lists goes on once for each list that the answers give in some world: each
// uncertain answer is either in it or, with a negated literal, out of it.
func (e *engine) lists(g *goal, answers []answer, mayBeEmpty bool) {
	start := e.mark()
	items := make([]term.Term, len(answers))
	uncertain := map[condition]bool{}
	for i, a := range answers {
		items[i] = e.copyOf(e.terms.Args(a.term)[0])
		uncertain[e.conditionOf(prop.Pos(a.atom))&^1] = true
	}
	delete(uncertain, alwaysFalse)
	wanted, tail := e.terms.Items(e.resolve(g.args[2]))
	const listBytes = 64
	if tail != term.Nil && math.Ldexp(listBytes, len(uncertain)) > float64(e.limits.Bytes) {
		e.fail("ResourceError", "%s has %d uncertain solutions, and their 2^%d lists would pass the memory limit of %d MiB",
			e.db.indicator(g.predicate), len(uncertain), len(uncertain), e.limits.Bytes>>20)
	}
	// fits reports whether item i may follow a list.
	fits := func(list []term.Term, i int) bool {
		return len(list) < len(wanted) && e.unify(wanted[len(list)], items[i]) || len(list) >= len(wanted) && tail != term.Nil
	}
	holds := map[condition]bool{alwaysTrue: true, alwaysFalse: false}
	var extend func(list []term.Term, i int)
	extend = func(list []term.Term, i int) {
		for ; i < len(answers); i++ {
			e.tick()
			c := e.conditionOf(prop.Pos(answers[i].atom))
			in, decided := holds[c]
			if !decided {
				before := e.mark()
				holds[c], holds[c.not()] = true, false
				if e.body = append(e.body, prop.Pos(answers[i].atom)); fits(list, i) {
					extend(append(list, items[i]), i+1)
				}
				e.undo(before)
				holds[c], holds[c.not()] = false, true
				e.body = append(e.body, prop.Neg(answers[i].atom))
				extend(list, i+1)
				delete(holds, c)
				delete(holds, c.not())
				return
			}
			if in {
				list = append(list, items[i])
			}
		}
		if mayBeEmpty || len(list) > 0 {
			e.try(g, g.args[2], e.terms.List(list, term.Nil))
		}
	}
	extend(nil, 0)
	e.undo(start)
}

// subquery is subquery(Goal, Probability) and subquery(Goal, Probability,
// Evidence). The semiring and the compiler that subquery/5 names change nothing.
func subquery(e *engine, g *goal) {
	goal := e.callable(g, 0)
	inner := e
	if e.sampler != nil { // this engine sees only one world
		inner = e.db.newEngine(e.ctx, e.limits)
		inner.at.table.origin = e.origin()
	}
	instances := func(goal term.Term) []answer {
		return inner.instances(inner.completed(inner.tableOfVariant(e.variant(goal)), g))
	}
	var evidence []prop.Lit
	if len(g.args) > 2 {
		for _, t := range e.list(g, 2) {
			t, negated := e.db.unnegate(t)
			evidence = appendLiterals(evidence, instances(t), negated)
		}
	}
	positive, negated := e.db.unnegate(e.resolve(goal))
	answers := instances(positive)
	queries := make([]prop.Atom, len(answers))
	for i, a := range answers {
		queries[i] = a.atom
	}
	for i, p := range inner.marginals(queries, evidence) {
		if negated {
			p = 1 - p
		}
		start := e.mark()
		if e.unifyVariant(positive, answers[i].term) {
			e.try(g, g.args[1], e.numberTerm(number{kind: term.Float, f: p}))
		}
		e.undo(start)
	}
}

func (e *engine) marginals(queries []prop.Atom, evidence []prop.Lit) []float64 {
	e.askModels()
	m, err := compile.New(e.ctx, &e.program, queries, evidence, e.limits.Bytes/2)
	if err == nil {
		err = m.Evaluate(e.ctx)
	}
	if errors.Is(err, circuit.ErrTooLarge) {
		e.fail("ResourceError", "A subquery would pass the memory limit of %d MiB", e.limits.Bytes>>20)
	}
	if err != nil {
		panic(halt{err})
	}
	for _, o := range m.Outcomes() {
		if clause := e.program.Choices[e.program.Outcomes[o].Choice].Clause; clause >= 0 {
			if kind := e.db.sources[clause].annotation; kind == Decision || kind == Tunable {
				e.fail("UnsupportedFeature", "A subquery cannot depend on a decision or on a probability to learn")
			}
		}
	}
	_, undefined := m.Unsound()
	for i := 0; i < len(queries) && !undefined; i++ {
		_, undefined = m.Undefined(i)
	}
	if undefined {
		e.fail("NegativeCycle", "Negative cycle detected in a subquery; ask its goal with query/1 to see the loop")
	}
	if !m.Consistent() {
		e.fail("InconsistentEvidenceError", "Inconsistent evidence detected in a subquery")
	}
	marginals := make([]float64, len(queries))
	for i := range marginals {
		marginals[i] = m.Marginal(i)
	}
	return marginals
}

// sampleUniform is sample_uniform1(Key, List, Item): one choice for each key.
func sampleUniform(e *engine, g *goal) {
	key, items := e.resolve(g.term), e.list(g, 1)
	if !e.ground(g.args[0]) {
		e.badCall(g, "a ground key")
	}
	choice, isNew := e.choices.Add([]term.Term{-1, e.resolve(g.args[0]), e.variant(g.args[1])})
	if isNew {
		probabilities := make([]float64, len(items))
		for i := range probabilities {
			probabilities[i] = 1 / float64(len(items))
		}
		e.newChoice(-1, probabilities)
	}
	for i, item := range items {
		outcome, ok := e.keeps(e.program.Choices[choice].First + int32(i))
		if !ok {
			continue
		}
		a := e.newAtom(key)
		e.addRule(a, -1, outcome, nil)
		e.body = append(e.body, prop.Pos(a))
		e.try(g, g.args[2], item)
		e.body = e.body[:len(e.body)-1]
	}
}

// groups is '$groups'(Pairs, Key, Values), with the keys in order of appearance.
func groups(e *engine, g *goal) {
	var keys []term.Term
	values := map[term.Term][]term.Term{}
	for _, pair := range e.list(g, 0) {
		args := e.terms.Args(pair)
		if len(args) < 2 {
			e.badCall(g, "a list of pairs")
		}
		if values[args[0]] == nil {
			keys = append(keys, args[0])
		}
		values[args[0]] = append(values[args[0]], args[1])
	}
	for _, key := range keys {
		e.try(g, e.terms.Compound(term.Dot, g.args[1:]...), e.terms.Compound(term.Dot, key, e.terms.List(values[key], term.Nil)))
	}
}

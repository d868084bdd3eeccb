package ground

import (
	"context"
	"slices"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/learn"
	"github.com/logictool/logictool/problog/internal/prop"
	"github.com/logictool/logictool/problog/internal/term"
	"github.com/logictool/logictool/problog/internal/tuple"
)

// A Tuning is the probabilities that some instances of a tunable clause share:
// all of them, or those that agree on the variables named in t(_, Variables...).
type Tuning struct {
	*learn.Parameters
	source *source
	values []term.Term // by variable of the clause; those not named stand for themselves
}

// GroundExamples grounds the goals of some examples, and no query or evidence of the program.
func (db *Database) GroundExamples(ctx context.Context, limits Limits, examples []Example) (*learn.Problem, []Tuning, error) {
	e, problem := db.newEngine(ctx, limits), &learn.Problem{}
	var tunings []Tuning
	r, err := e.result(Tunable, func(*Result) {
		for _, example := range examples {
			var evidence []prop.Lit
			for _, o := range example {
				e.at.table.origin = &source{pos: o.Pos}
				db.names.Reset()
				evidence = e.literals(evidence, db.take(o.Goal), o.Holds)
			}
			problem.Examples = append(problem.Examples, evidence)
		}
		tunings, problem.Of = e.tunings()
	})
	if err != nil {
		return nil, nil, err
	}
	problem.Program = r.Program
	return problem, tunings, nil
}

// tunings returns those of every tunable clause in order, and the parameters of each choice.
func (e *engine) tunings() (tunings []Tuning, of []*learn.Parameters) {
	var keys tuple.Set[term.Term]
	of = make([]*learn.Parameters, len(e.program.Choices))
	met := map[*source]bool{}
	for number, choice := range e.program.Choices {
		if choice.Clause < 0 || e.db.sources[choice.Clause].annotation != Tunable {
			continue
		}
		s := e.db.sources[choice.Clause]
		values := e.db.namedValues(s, e.choices.At(int32(number))[1:])
		i, isNew := keys.Add(append(values, term.Term(s.number)))
		if met[s] = true; isNew {
			tunings = append(tunings, e.newTuning(s, values))
		}
		of[number] = tunings[i].Parameters
	}
	for _, s := range e.db.sources {
		if s.annotation == Tunable && !met[s] {
			tunings = append(tunings, e.newTuning(s, unbound(s.vars)))
		}
	}
	slices.SortStableFunc(tunings, func(a, b Tuning) int { return int(a.source.number - b.source.number) })
	return tunings, of
}

// namedValues keeps the values of the variables that follow the start in some t(Start, ...).
func (db *Database) namedValues(s *source, values []term.Term) []term.Term {
	named := unbound(s.vars)
	for v, variable := range named {
		mentionsIt := func(t term.Term) bool { return db.mentions(t, variable) }
		for _, t := range s.probabilities {
			if db.annotationOf(t) == Tunable && slices.ContainsFunc(db.Terms.Args(t)[1:], mentionsIt) {
				named[v] = values[v]
			}
		}
	}
	return named
}

func (e *engine) newTuning(s *source, values []term.Term) Tuning {
	defer e.undo(e.mark())
	e.fresh(s.vars)
	e.at.table.origin = s
	p := &learn.Parameters{}
	for _, t := range s.probabilities {
		role := learn.Started
		if t = e.terms.Instantiate(t, values); e.db.annotationOf(t) == Number {
			role = learn.Fixed
		}
		if role == learn.Fixed && !e.terms.Ground(t) {
			e.fail("UnsupportedFeature", "A probability beside tunable ones must be a constant")
		}
		probability := e.probability(t, -1)
		if probability == unknownProbability {
			role = learn.Free
		}
		p.Roles, p.Probabilities = append(p.Roles, role), append(p.Probabilities, probability)
	}
	e.db.shareOut(s, p.Probabilities)
	return Tuning{p, s, values}
}

// Head returns head i of a tuning as it was written, with its annotation.
func (db *Database) Head(t Tuning, i int) syntax.Term {
	annotated := db.Terms.Compound(db.Terms.Atom("::"), t.source.probabilities[i], t.source.heads[i])
	return db.Terms.ExportNamed(db.Terms.Instantiate(annotated, t.values), t.source.names)
}

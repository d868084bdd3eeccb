package ground

import (
	"fmt"
	"math"

	"github.com/logictool/logictool/problog/internal/term"
)

// Slack is how far rounding may take a probability, or a sum of them, past its range.
const Slack = 1e-9

// choose returns the choice for the present instance of a probabilistic
// clause. The values of all its variables name the instance.
func (e *engine) choose(s *source) int32 {
	key := append(e.key[:0], term.Term(s.number))
	for v := range s.vars {
		value := e.variant(term.Var(v))
		if !e.terms.Ground(value) && e.db.mustBind(s)[v] {
			e.fail("NonGroundProbabilisticClause", "Encountered a non-ground probabilistic clause")
		}
		key = append(key, value)
	}
	e.key = key
	choice, isNew := e.choices.Add(key)
	if !isNew {
		return choice
	}
	if e.terms.Respelled() {
		e.checkSpelling(s, key)
	}
	probabilities, sum := e.probabilities[:0], 0.0
	for _, t := range s.probabilities {
		p := e.probability(t, choice)
		if probabilities = append(probabilities, p); e.db.annotationOf(t) == Number {
			sum += p
		}
	}
	if sum > 1+Slack {
		e.fail("InvalidValue", "Sum of annotated disjunction weights exceeds acceptable value: %.10g is more than 1", sum)
	}
	if e.probabilities = probabilities; s.annotation != Number {
		e.db.shareOut(s, probabilities)
	}
	if s.annotation >= Neural {
		e.request(s, choice, probabilities)
	}
	e.newChoice(s.number, probabilities)
	return choice
}

// checkSpelling warns, once, of two choices that differ only in spelling.
func (e *engine) checkSpelling(s *source, key []term.Term) {
	for i, value := range key[1:] {
		key[1+i] = e.terms.Plain(value)
	}
	if _, isNew := e.spellings.Add(key); !isNew && !e.db.warned {
		e.db.warned = true
		e.print(e.db.Debug, fmt.Sprintf("warning: %v: as in ProbLog, a name from a CSV file and the same name without quotes "+
			"make separate choices here; write it in quotes to make them one\n", s.pos))
	}
}

func (e *engine) probability(t term.Term, choice int32) float64 {
	if e.db.annotationOf(t) != Number {
		return e.openProbability(t, choice)
	}
	if e.sampler != nil {
		if value := e.draw(t); value != term.None {
			e.sampler.choices[choice] = value
			return 1
		}
	}
	if name, args := e.terms.Split(e.deref(t)); e.terms.Kind(name) == term.Atom {
		s := signature{e.terms.Text(name), len(args)}
		if _, ok := distributions[s]; ok {
			e.fail("UnsupportedFeature", "The distribution %s can only be sampled", e.show(t))
		}
	}
	p := e.compute(t)
	if p.kind == term.String || math.IsNaN(p.f) || p.f < -Slack || p.f > 1+Slack {
		e.fail("InvalidValue", "Not a valid probability: %s", e.show(t))
	}
	return min(max(p.f, 0), 1)
}

// mustBind says of each variable of a probabilistic clause whether an instance
// has to give it a value. One that occurs only within a negation or within the
// goal of findall/3 need not.
func (db *Database) mustBind(s *source) []bool {
	if s.bound != nil {
		return s.bound
	}
	s.bound = make([]bool, s.vars)
	var mark, markGoal func(term.Term)
	mark = func(t term.Term) {
		if t.IsVar() {
			s.bound[t.Number()] = true
		}
		for _, arg := range db.Terms.Args(t) {
			mark(arg)
		}
	}
	markGoal = func(t term.Term) {
		name, args := db.Terms.Split(t)
		if len(args) == 0 {
			mark(t)
			return
		}
		switch (signature{db.Terms.Text(name), len(args)}) {
		case signature{",", 2}, signature{";", 2}:
			markGoal(args[0])
			markGoal(args[1])
		case signature{"findall", 3}, signature{"all", 3}, signature{"all_or_none", 3}:
			mark(args[2])
		case signature{`\+`, len(args)}, signature{"not", 1}, signature{"forall", 2}:
		default:
			mark(t)
		}
	}
	for i, head := range s.heads {
		mark(head)
		if t := s.probabilities[i]; db.annotationOf(t) == Tunable {
			mark(db.Terms.List(db.Terms.Args(t)[1:], term.Nil))
		} else {
			mark(t)
		}
	}
	if s.body != term.None {
		markGoal(s.body)
	}
	return s.bound
}

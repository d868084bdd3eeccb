package problog

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/prop"
)

// A World is one way for the choices of a program to fall.
type World struct {
	Queries []Finding

	// Choices has each outcome that the queries and the evidence met. That of a
	// probabilistic fact is the fact. Any other is choice(Clause, I, Head,
	// Values...), for head I of the clause and the values of its variables.
	Choices []Finding

	// LogProbability is the natural logarithm of the probability of those
	// choices. It is not conditioned on the evidence.
	LogProbability float64
}

// A Finding says whether a term holds in a world.
type Finding struct {
	Term  syntax.Term
	Holds bool
	Value syntax.Term // drawn for a fact such as normal(0,1)::x, or nil
}

// MostProbable returns the most probable of the worlds that agree with the
// evidence. The outcomes of a disjunction that nothing depends on count as one.
func (m *Model) MostProbable() (*World, error) {
	if err := m.update(); err != nil {
		return nil, err
	}
	choices, logProbability := m.compiled.Best()
	w, err := m.ground.world(choices, m.ground.result.Program.Model(choices), m.compiled.Outcomes())
	if err != nil {
		return nil, err
	}
	w.LogProbability = logProbability
	return w, nil
}

func (g *Ground) world(choices prop.World, model []prop.Truth, outcomes []int32) (*World, error) {
	w := &World{}
	for _, a := range g.result.Queries {
		if model[a] == prop.IsUndefined {
			return nil, g.loopError(choices, []prop.Atom{a})
		}
		w.Queries = append(w.Queries, Finding{Term: g.Term(Atom(a)), Holds: model[a] == prop.IsTrue})
	}
	for _, o := range outcomes {
		t, err := g.result.OutcomeTerm(o)
		if err != nil {
			return nil, public(err)
		}
		w.Choices = append(w.Choices, Finding{Term: g.db.Terms.Export(t), Holds: choices[g.result.Program.Outcomes[o].Choice] == o})
	}
	return w, nil
}

// observed returns the atoms of the evidence.
func (g *Ground) observed() []prop.Atom {
	atoms := make([]prop.Atom, len(g.result.Evidence))
	for i, l := range g.result.Evidence {
		atoms[i] = l.Atom()
	}
	return atoms
}

// Sample draws worlds until one agrees with the evidence, and gives up with a
// ResourceError after that many tries. It compiles nothing, so it serves where
// exact inference would take too much memory, and it grounds one world at a
// time, so the program's whole grounding need not be finite.
func (p *Program) Sample(ctx context.Context, random *rand.Rand, tries int) (*World, error) {
	limits, denials := p.configure(), map[syntax.Pos]int{}
	var mostDenied syntax.Pos
	for range tries {
		s, err := p.db.Sample(ctx, limits, random)
		if err != nil {
			return nil, public(err)
		}
		g, model := newGround(p.db, s.Result, limits.Bytes), s.Program.Model(s.Drawn)
		if slices.ContainsFunc(s.Evidence, func(l prop.Lit) bool { return l.Of(model) == prop.IsUndefined }) {
			return nil, g.loopError(s.Drawn, g.observed())
		}
		agrees := true
		for i, l := range s.Evidence {
			if pos := s.Stated[i]; l.Of(model) == prop.IsFalse {
				if agrees, denials[pos] = false, denials[pos]+1; denials[pos] > denials[mostDenied] {
					mostDenied = pos
				}
			}
		}
		if !agrees {
			continue
		}
		outcomes := make([]int32, len(s.Program.Outcomes))
		for o := range outcomes {
			outcomes[o] = int32(o)
		}
		w, err := g.world(s.Drawn, model, outcomes)
		if err != nil {
			return nil, err
		}
		for i, a := range s.Queries {
			if value, ok := s.Values[a]; ok {
				w.Queries[i].Value = p.db.Terms.Export(value)
			}
		}
		w.LogProbability = s.LogProbability
		return w, nil
	}
	message := fmt.Sprintf("None of %d sampled worlds agrees with the evidence", tries)
	if mostDenied.Line > 0 {
		message += "; the piece that fails most often is"
	}
	return nil, &Error{Class: "ResourceError", Message: message, Pos: mostDenied}
}

// Estimate samples up to n worlds, and returns the share of them in which each
// query holds, for the queries that hold in some. When the context passes its
// deadline, the worlds drawn so far give the estimate.
func (p *Program) Estimate(ctx context.Context, random *rand.Rand, n, tries int) (answers []Answer, worlds int, err error) {
	places := map[string]int{}
	for ; worlds < n; worlds++ {
		w, err := p.Sample(ctx, random, tries)
		if errors.Is(err, context.DeadlineExceeded) && worlds > 0 {
			break
		}
		if err != nil {
			return nil, 0, err
		}
		for _, f := range w.Queries {
			if !f.Holds {
				continue
			}
			name := p.Format(f.Term)
			if _, known := places[name]; !known {
				places[name], answers = len(answers), append(answers, Answer{Query: f.Term})
			}
			answers[places[name]].Probability++
		}
	}
	for i := range answers {
		answers[i].Probability /= float64(worlds)
	}
	return answers, worlds, nil
}

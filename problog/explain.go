package problog

import (
	"context"
	"math"

	"github.com/logictool/logictool/problog/internal/search"
)

// DefaultMaxProofs is a number of proofs that [Program.Explain] finds quickly.
const DefaultMaxProofs = 1000

// An Explanation splits the probability of a query among proofs that exclude one another.
type Explanation struct {
	Answer
	Proofs []Proof // the most probable first
	Rest   float64 // the probability of the proofs that are not listed
}

// A Proof is some choices, named as in a [World], under which the query and the
// evidence hold however the other choices fall.
type Proof struct {
	Choices     []Finding
	Probability float64 // given the evidence
}

// Explain returns the most probable proofs of each query, at most maxProofs of them.
func (p *Program) Explain(ctx context.Context, maxProofs int) ([]Explanation, error) {
	g, m, err := p.evaluated(ctx)
	if err != nil {
		return nil, err
	}
	answers, err := g.answers(m)
	if err != nil {
		return nil, err
	}
	explanations := make([]Explanation, len(answers))
	for i, a := range answers {
		explanations[i] = Explanation{Answer: a, Rest: a.Probability}
		if err := g.explain(ctx, i, &explanations[i], m.LogEvidence(), maxProofs); err != nil {
			return nil, err
		}
	}
	return explanations, nil
}

func (g *Ground) explain(ctx context.Context, query int, e *Explanation, logEvidence float64, maxProofs int) error {
	// Under improbable evidence, nearly all the sets of worlds that are tried lead to no proof.
	const stepsPerProof, roundingError = 200, 1e-12
	s := search.New(g.result.Program, g.result.Queries[query], g.result.Evidence)
	s.BodyFirst = true
	for step := 0; step/stepsPerProof < max(maxProofs, DefaultMaxProofs) && s.Bytes() < g.maxBytes/2; step++ {
		if s.Done() || e.Rest <= roundingError*e.Probability {
			e.Rest = 0
			break
		}
		if len(e.Proofs) == maxProofs || ctx.Err() != nil {
			break
		}
		number, err := s.Step()
		if err != nil {
			return g.undefined(query)
		}
		if number < 0 {
			continue
		}
		found := s.Proof(number)
		proof := Proof{Probability: math.Exp(math.Log(found.Probability) - logEvidence)}
		for _, step := range found.Steps {
			t, err := g.result.OutcomeTerm(step.Outcome)
			if err != nil {
				return public(err)
			}
			proof.Choices = append(proof.Choices, Finding{Term: g.db.Terms.Export(t), Holds: step.Taken})
		}
		e.Proofs, e.Rest = append(e.Proofs, proof), e.Rest-proof.Probability
	}
	return ctx.Err()
}

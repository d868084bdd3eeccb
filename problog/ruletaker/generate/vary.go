package generate

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/internal/index"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// MaxVariables is the most variables that an invented rule can have.
const MaxVariables = 3

// generalise turns some of the individuals that rules name into variables: "if
// something sees the cat and the cat is red" becomes "if X sees Y and Y is red".
// It reports whether some rule then has all the variables that it may have,
// and negation is still free of loops.
func generalise(rng *rand.Rand, t *theory.Theory, most int) (reached bool) {
	const share = 0.3 // of the rules after the first that has them all
	for i := range t.Sentences {
		s := &t.Sentences[i]
		if !s.IsRule() || s.Conclusion.Negated {
			continue
		}
		general, variables := withVariables(*s, most)
		if variables < 2 || general.Conclusion.IsGround() || isTrivial(&general) {
			continue
		}
		if variables == most && !reached || rng.Float64() < share {
			*s, reached = general, reached || variables == most
			s.Text = english.Conditional(s)
		}
	}
	return reached && isStratified(t)
}

// isStratified reports whether no rule can depend on the negation of its own conclusion, whoever its subjects are.
func isStratified(t *theory.Theory) bool {
	var leadsTo func(goal *theory.Sentence, l theory.Literal, seen []bool) bool
	leadsTo = func(goal *theory.Sentence, l theory.Literal, seen []bool) bool {
		for i := range t.Sentences {
			s := &t.Sentences[i]
			mayBeSame := s.Conclusion.Object == l.Object || theory.IsVariable(l.Object) || theory.IsVariable(s.Conclusion.Object)
			if seen[i] || s.Conclusion.Negated || s.Conclusion.Verb != l.Verb || !mayBeSame {
				continue
			}
			if seen[i] = true; s == goal || slices.ContainsFunc(s.Premises, func(p theory.Literal) bool { return leadsTo(goal, p, seen) }) {
				return true
			}
		}
		return false
	}
	for i := range t.Sentences {
		for _, l := range t.Sentences[i].Premises {
			if l.Negated && leadsTo(&t.Sentences[i], l, make([]bool, len(t.Sentences))) {
				return false
			}
		}
	}
	return true
}

// withVariables replaces the individuals of a rule's affirmed relations, until it has at most so many variables.
func withVariables(s theory.Sentence, most int) (_ theory.Sentence, variables int) {
	s.Premises = slices.Clone(s.Premises)
	var names index.Index[string]
	for l := range s.Literals {
		if l.Subject == theory.Something {
			names.Add(l.Subject)
		}
	}
	for _, l := range s.Premises {
		for name := range l.Arguments {
			if !l.Negated && !l.IsAttribute() && len(names.Items) < most {
				names.Add(*name)
			}
		}
	}
	for l := range s.Literals {
		for name := range l.Arguments {
			if i := names.Find(*name); i >= 0 {
				*name = [MaxVariables]string{"?X", "?Y", "?Z"}[i]
			}
		}
	}
	return s, len(names.Items)
}

// isTrivial reports whether a rule repeats a fact, or relates something to itself.
func isTrivial(s *theory.Sentence) bool {
	var facts index.Index[theory.Fact]
	for l := range s.Literals {
		if facts.Add(l.Fact); l.Subject == l.Object {
			return true
		}
	}
	return len(facts.Items) <= len(s.Premises)
}

// hedgeFacts marks a share of the stated facts as about to get probabilities.
func hedgeFacts(rng *rand.Rand, t *theory.Theory, share float64) {
	for i := range t.Sentences {
		if s := &t.Sentences[i]; share > 0 && !s.IsRule() && !s.Conclusion.Negated && rng.Float64() < share {
			s.Probability, s.Hedged = 0.5, true
			if strings.HasPrefix(s.Conclusion.Subject, "the ") || s.Conclusion.IsRole() {
				s.Text = english.WithFirst(unicode.ToLower, s.Text)
			}
		}
	}
}

// keepsItsShape reports whether a theory that was varied still has its depth, is
// small enough for a person to follow, and derives no fact that it could deny.
func keepsItsShape(s *proof.Solution, depth int) bool {
	deepest := 0
	for f, a := range s.Facts {
		if deepest = max(deepest, a.Depth); denies(s.Theory, f) || s.Denial(f) != nil {
			return false
		}
	}
	return deepest >= depth && s.GroundRules() <= 20+4*depth
}

// observe gives a share of the questions evidence, which changes their answers if
// the theory has such. Each keeps its label, through "not", so that pairs stay even.
func (g *Generator) observe(ctx context.Context, p *Problem) error {
	const tries = 6
	var uncertain []theory.Fact
	for f := range p.Facts {
		if a, err := p.Answer(theory.Literal{Fact: f}); err == nil && 0 < a.Probability && a.Probability < 1 && !denies(p.Theory, f) {
			uncertain = append(uncertain, f)
		}
	}
	solutions := map[theory.Literal]*proof.Solution{}
	for i := range p.Questions {
		if g.rng.Float64() >= g.settings.Evidence {
			continue
		}
		plain := p.Questions[i]
		prior, err := p.Answer(plain.Literal)
		for _, j := range g.rng.Perm(len(uncertain))[:min(tries, len(uncertain))] {
			given := theory.Literal{Fact: uncertain[j], Negated: g.rng.IntN(3) == 0}
			q := Question{Question: theory.Question{Literal: plain.Literal, Given: []theory.Literal{given}}}
			if solutions[given] == nil && err == nil {
				solutions[given], err = proof.Solve(ctx, p.Theory.With(q.Question), g.settings.Limits)
			}
			if err != nil {
				return err
			}
			q.Solution = solutions[given]
			posterior, err := q.Solution.Answer(q.Literal)
			if err != nil || given.Fact == q.Fact || posterior.Probability == 0.5 {
				continue
			}
			q.Negated = q.Negated != ((posterior.Probability > 0.5) != (prior.Probability > 0.5))
			q.Text = strings.TrimSuffix(q.String(), ".") + ", given that " + string(given.AppendClause(nil)) + "."
			if p.Questions[i] = q; math.Abs(posterior.Probability-prior.Probability) > 0.01 {
				break
			}
		}
	}
	return nil
}

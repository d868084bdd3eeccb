package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// absentFact tries once to find an underivable fact in the words of the theory.
func absentFact(rng *rand.Rand, s *proof.Solution, near bool) (theory.Fact, bool) {
	if len(s.Subjects) == 0 {
		return theory.Fact{}, false
	}
	sentence := &s.Theory.Sentences[rng.IntN(len(s.Theory.Sentences))]
	if near {
		for i := 0; !sentence.IsRule() && i < 8; i++ {
			sentence = &s.Theory.Sentences[rng.IntN(len(s.Theory.Sentences))]
		}
		if !sentence.IsRule() {
			return theory.Fact{}, false
		}
		return nearMiss(rng, s, sentence)
	}
	f := sentence.Conclusion.Fact
	if sentence.IsRule() || !sentence.Conclusion.Negated { // a denial is asked as it stands
		f.Subject = s.Subjects[rng.IntN(len(s.Subjects))]
	}
	return f, f.IsGround() && !s.Derives(f)
}

// nearMiss tries once to find an underivable fact that a rule would conclude,
// but for one premise.
func nearMiss(rng *rand.Rand, s *proof.Solution, rule *theory.Sentence) (theory.Fact, bool) {
	if rule.Conclusion.Negated {
		return theory.Fact{}, false
	}
	failing := rng.IntN(len(rule.Premises))
	others := slices.Delete(append(make([]theory.Literal, 0, 4), rule.Premises...), failing, failing+1)
	b, ok := s.Satisfy(others, make(theory.Binding, 0, 4), rng.IntN(len(s.Subjects)))
	if !ok {
		return theory.Fact{}, false
	}
	for name := range rule.Conclusion.Arguments {
		if theory.IsVariable(b.Value(*name)) {
			b = b.With(*name, s.Subjects[rng.IntN(len(s.Subjects))])
		}
	}
	f := b.Apply(rule.Conclusion).Fact
	return f, !s.Derives(f)
}

// denies reports whether a negated conclusion of a rule can be about f.
func denies(t *theory.Theory, f theory.Fact) bool {
	for i := range t.Sentences {
		if s := &t.Sentences[i]; s.Conclusion.Negated && s.IsRule() {
			if _, ok := make(theory.Binding, 0, 2).Match(s.Conclusion.Fact, f); ok {
				return true
			}
		}
	}
	return false
}

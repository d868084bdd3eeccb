package proof

import (
	"math"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// An Answer is the labels of a question.
type Answer struct {
	Probability float64
	Derivable   bool // the fact has a proof, whatever its probability
	Depth       int  // of the shallowest proof, or 0 if there is none
	Complex     bool // the fact, or one under it, has several derivations
}

// Answer returns the labels of any fact or its denial. It fails, with
// [ErrLoop], only if the fact is undefined in some possible world.
func (s *Solution) Answer(l theory.Literal) (Answer, error) {
	return s.answer(s.facts.find(l.Fact), l.Negated)
}

// answer is Answer for node i, or for a fact without a node if i is -1.
func (s *Solution) answer(i int, negated bool) (a Answer, err error) {
	if i >= 0 && s.nodes[i].derivable() {
		a = s.nodes[i].labels()
		if a.Probability, err = s.model.Probability(problog.Atom(i)); err != nil {
			return Answer{}, s.explain(err)
		}
	}
	if negated {
		a.Probability = 1 - a.Probability
	}
	a.Probability = Round(a.Probability)
	return a, nil
}

func (n *node) labels() Answer { return Answer{Derivable: true, Depth: n.depth, Complex: n.complex} }

// Facts yields each derivable fact, with its labels short of the probability.
func (s *Solution) Facts(yield func(theory.Fact, Answer) bool) {
	for i := range s.nodes {
		if n := &s.nodes[i]; n.derivable() && !yield(s.facts.items[i], n.labels()) {
			return
		}
	}
}

// Round removes the error of floating point, which would print 0.72 as
// 0.7200000000000001, and could make a probability of one half a true label.
func Round(p float64) float64 {
	const scale = 1e13
	if p < 1e-7 {
		return max(p, 0)
	}
	return math.Round(p*scale) / scale
}

// Steps returns a shallowest proof of a fact, with premises before their
// conclusions. A stated or an underivable fact has no steps. A step is left out
// if one of its facts is undefined.
func (s *Solution) Steps(f theory.Fact) []dataset.Step {
	i := s.facts.find(f)
	if i < 0 || s.nodes[i].depth < 1 {
		return nil
	}
	s.visits++
	order := s.appendProof(make([]int, 0, 16), i)
	steps := make([]dataset.Step, 0, len(order))
	for _, i := range order {
		if step, err := s.step(i); err == nil {
			steps = append(steps, step)
		}
	}
	return steps
}

// appendProof appends the derived facts in the proof of node i that this visit has not met.
func (s *Solution) appendProof(order []int, i int) []int {
	n := &s.nodes[i]
	if n.depth < 1 || n.visit == s.visits {
		return order
	}
	n.visit = s.visits
	for _, p := range n.derivations[0].premises {
		if !p.negated {
			order = s.appendProof(order, p.node)
		}
	}
	return append(order, i)
}

func (s *Solution) step(i int) (dataset.Step, error) {
	a, err := s.answer(i, false)
	if err != nil {
		return dataset.Step{}, err
	}
	d := &s.nodes[i].derivations[0]
	rule := &s.Theory.Sentences[d.sentence]
	step := dataset.Step{
		Fact:      s.text(i),
		Proba:     a.Probability,
		Rule:      rule.Text,
		RuleProba: rule.Probability,
		Premises:  make([]dataset.Premise, len(d.premises)),
		Exact:     len(s.Theory.Evidence) == 0 && s.isProduct(i),
	}
	for j, p := range d.premises {
		if a, err = s.answer(p.node, false); err != nil {
			return dataset.Step{}, err
		}
		step.Premises[j] = dataset.Premise{Fact: s.text(p.node), Proba: a.Probability, Negated: p.negated}
	}
	return step, nil
}

func (s *Solution) text(i int) string {
	if s.texts == nil {
		s.texts = make([]string, len(s.nodes))
	}
	if s.texts[i] == "" {
		s.texts[i] = s.facts.items[i].String()
	}
	return s.texts[i]
}

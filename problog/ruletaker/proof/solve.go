// Package proof solves a theory: it gives each fact its exact probability,
// through package problog, and its derivations.
package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/problog"
	"github.com/logictool/logictool/problog/ruletaker/internal/index"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// The reasons why a theory that is within its limits can have no answer.
var (
	ErrLoop     = errors.New("loop through negation")
	ErrEvidence = errors.New("impossible evidence")
)

// The [Limits] that zero stands for. A theory of RuleTaker's needs under a hundredth of each.
const (
	DefaultMaxMemory = 128 << 20
	DefaultMaxSteps  = 50_000_000
)

// Limits bound the solving of one theory. Zero means the default.
type Limits struct {
	MaxMemory int64 `json:"max_memory,omitempty"` // in bytes, roughly
	MaxSteps  int64 `json:"max_steps,omitempty"`  // of grounding, and again of finding proofs
}

var errMemory = errors.New("would pass the memory limit")

// IsPastLimit reports whether an error says that a theory needs more than its [Limits].
func IsPastLimit(err error) bool {
	if e, ok := errors.AsType[*problog.Error](err); ok {
		return e.Class == "ResourceError" || e.Class == "StepLimitError"
	}
	return errors.Is(err, errSteps) || errors.Is(err, errMemory)
}

// A Solution holds the probability and the proof of every fact of a theory.
// It belongs to one goroutine at a time.
type Solution struct {
	Theory   *theory.Theory
	Subjects []string // over which variables range

	graph                     // its nodes have the numbers of the ground program's atoms
	ground    *problog.Ground // until it is compiled
	model     *problog.Model
	sentences []int                                   // the first of each clause, or -1
	texts     []string                                // of each node's fact, once it has been written
	denials   map[theory.Predicate][]*theory.Sentence // nil until they are needed
}

// Solve computes the exact probability of every fact. The theory must not
// change while the solution is in use, except as [Solution.Evaluate] allows.
func Solve(ctx context.Context, t *theory.Theory, limits Limits) (*Solution, error) {
	s, err := Ground(ctx, t, limits)
	if err == nil {
		err = s.Compile(ctx)
	}
	if err == nil {
		err = s.Evaluate()
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Ground is the first stage of [Solve]. The solution then knows its derivations, and no probability.
func Ground(ctx context.Context, t *theory.Theory, limits Limits) (s *Solution, err error) {
	s = &Solution{Theory: t, Subjects: t.Subjects(), sentences: make([]int, 0, len(t.Sentences))}
	p := problog.New()
	p.UnknownFails = true
	p.MaxMemory, p.MaxSteps = cmp.Or(limits.MaxMemory, DefaultMaxMemory), cmp.Or(limits.MaxSteps, DefaultMaxSteps)
	for c := range t.Clauses {
		switch s.sentences = append(s.sentences, c.Sentence); {
		case len(c.Heads) > 1:
			p.AddDisjunction(s.appendProbabilities(nil, c.Sentence), c.Heads, c.Body...)
		case c.Sentence >= 0 && t.Sentences[c.Sentence].IsUncertain():
			p.AddProbabilistic(t.Sentences[c.Sentence].Probability, c.Heads[0], c.Body...)
		default:
			p.Add(c.Heads[0], c.Body...)
		}
	}
	for _, pattern := range t.Patterns() {
		p.Query(pattern)
	}
	for _, l := range t.Evidence {
		p.Observe(theory.Literal{Fact: l.Fact}.Term(), !l.Negated)
	}
	if s.ground, err = p.Ground(ctx); err != nil {
		return nil, s.explain(err)
	}
	s.readGround()
	s.stepsLeft, s.maxMemory = p.MaxSteps, p.MaxMemory
	return s, s.analyse()
}

// appendProbabilities appends that of sentence i, and of the rest of its choice.
func (s *Solution) appendProbabilities(list []float64, i int) []float64 {
	sentences := s.Theory.Sentences
	list = append(list, sentences[i].Probability)
	for j := i + 1; sentences[i].Choice != 0 && j < len(sentences) && sentences[j].Choice == sentences[i].Choice; j++ {
		list = append(list, sentences[j].Probability)
	}
	return list
}

// Compile is the second stage of [Solve].
func (s *Solution) Compile(ctx context.Context) (err error) {
	s.model, err = s.ground.Compile(ctx)
	s.ground = nil
	return s.explain(err)
}

// Evaluate is the last stage of [Solve]. It may be called again after the
// probabilities of uncertain sentences have changed.
func (s *Solution) Evaluate() error {
	buffer := make([]float64, 0, 4)
	for clause, i := range s.sentences {
		if i >= 0 && s.Theory.Sentences[i].IsUncertain() {
			s.model.SetProbability(problog.Clause(clause), s.appendProbabilities(buffer, i)...)
		}
	}
	return s.explain(s.model.Evaluate())
}

// readGround makes a node of each atom.
func (s *Solution) readGround() {
	g := s.ground
	rules, literals := 0, 0
	for a := range problog.Atom(g.Len()) {
		for _, r := range g.Rules(a) {
			rules, literals = rules+1, literals+len(r.Body)
		}
	}
	derivations, premises := make([]derivation, 0, rules), make([]premise, 0, literals)
	facts := make([]theory.Fact, g.Len())
	s.nodes = make([]node, g.Len())
	for a := range problog.Atom(g.Len()) {
		facts[a] = theory.FactOf(g.Term(a))
		first := len(derivations)
		for _, r := range g.Rules(a) {
			i := s.sentenceOf(r.Clause, facts[a])
			if i < 0 {
				continue
			}
			sentence, start := &s.Theory.Sentences[i], len(premises)
			premises = appendPremises(premises, sentence, r.Body)
			d := derivation{i, sentence.IsUncertain(), sentence.Choice, premises[start:]}
			if !d.isStatement() || !slices.ContainsFunc(derivations[first:], derivation.isStatement) {
				derivations = append(derivations, d)
			}
		}
		s.nodes[a].derivations = slices.Clip(derivations[first:])
	}
	s.facts = newFactTable(facts)
}

// sentenceOf returns the sentence by which a clause concludes f, or -1.
func (s *Solution) sentenceOf(c problog.Clause, f theory.Fact) int {
	i := s.sentences[c]
	for i >= 0 && s.Theory.Sentences[i].Choice != 0 {
		if _, ok := (theory.Binding{}).Match(s.Theory.Sentences[i].Conclusion.Fact, f); ok {
			break
		}
		i++
	}
	return i
}

// appendPremises puts a ground body back in the order of its sentence.
func appendPremises(premises []premise, s *theory.Sentence, body []problog.Literal) []premise {
	positive, negated := 0, len(body)
	for i := range s.Premises {
		if l := &s.Premises[i]; l.Negated && l.Verb != theory.Same {
			negated--
		}
	}
	for i := range s.Premises {
		l, next := &s.Premises[i], &positive
		if l.Verb == theory.Same {
			continue
		}
		if l.Negated {
			next = &negated
		}
		premises = append(premises, premise{int(body[*next].Atom()), l.Negated})
		*next++
	}
	return premises
}

// explain puts an error of package problog in the words of the theory.
func (s *Solution) explain(err error) error {
	e, ok := errors.AsType[*problog.Error](err)
	switch {
	case ok && e.Class == "InconsistentEvidenceError":
		var given []string
		for _, l := range s.Theory.Evidence {
			given = append(given, l.String())
		}
		return fmt.Errorf("%w: the theory gives %q no chance; state it as a fact, or give it a probability", ErrEvidence, strings.Join(given, " "))
	case ok && len(e.Loop) > 0:
		var rules index.Index[string]
		for _, step := range e.Loop {
			rules.Add(fmt.Sprintf("%q", s.Theory.Sentences[s.sentences[step.Clause]].Text))
		}
		return fmt.Errorf("%w: %q depends on its own denial, by %s", ErrLoop, theory.FactOf(e.Loop[0].Goal), strings.Join(rules.Items, " and "))
	}
	return err
}

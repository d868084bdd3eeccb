package train

import (
	"cmp"
	"context"
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/feature"
	"github.com/logictool/logictool/neural/internal/pct"
	"github.com/logictool/logictool/neural/internal/run"
	"github.com/logictool/logictool/problog/ruletaker/proof"
)

// A labelSet is what a model should learn from one context, in words.
type labelSet struct {
	labelling
	statements []string
	number     map[string]int32
	targets    []target // their literals number the statements
	labelled   map[int32]bool
	steps      map[string]bool
	rules      []pct.Constraint
}

func newLabelSet(how labelling) *labelSet {
	return &labelSet{labelling: how, number: map[string]int32{}, labelled: map[int32]bool{}, steps: map[string]bool{}}
}

func (l *labelSet) literal(statement string, negated bool) pct.Literal {
	n, ok := l.number[statement]
	if !ok {
		n, l.statements = int32(len(l.statements)), append(l.statements, statement)
		l.number[statement] = n
	}
	return pct.Literal{Logit: n, Negated: negated}
}

// label sets the target of a statement, unless it has one.
func (l *labelSet) label(statement string, proba float64, label, derivable bool, depth int) {
	t := target{Literal: l.literal(statement, false), proba: float32(proba), label: label}
	if derivable {
		t.level = uint8(1 + min(depth, maxLevel-1))
	}
	if !l.labelled[t.Logit] {
		l.labelled[t.Logit], l.targets = true, append(l.targets, t)
	}
}

// addProof takes constraints, and perhaps labels, from the steps of a proof.
func (l *labelSet) addProof(steps []dataset.Step) {
	depths := map[string]int{}
	for _, step := range steps {
		for _, p := range step.Premises {
			depths[step.Fact] = max(depths[step.Fact], 1+depths[p.Fact])
			if l.labels == "steps" {
				l.label(p.Fact, p.Proba, p.Proba > 0.5, p.Proba > 0 || !p.Negated, depths[p.Fact])
			}
		}
		if l.labels == "steps" {
			l.label(step.Fact, step.Proba, step.Proba > 0.5, true, depths[step.Fact])
		}
		if !l.constraints || l.steps[step.Fact] || !step.Exact && !l.inexactSteps {
			continue
		}
		c := pct.Constraint{Conclusion: l.literal(step.Fact, false), Rule: step.RuleProba}
		for _, p := range step.Premises {
			c.Premises = append(c.Premises, l.literal(p.Fact, p.Negated))
		}
		l.steps[step.Fact], l.rules = true, append(l.rules, c)
	}
}

// read turns the text and the statements into an example, and renumbers the literals as logits.
func (l *labelSet) read(ctx context.Context, n *run.Network, text string) (*example, error) {
	read := n.Read
	if _, hasSequences := n.Reader.(*feature.Pairs); l.cut && hasSequences {
		read = func(text string, statements []string) (*encoder.Input, []feature.Output, error) {
			return n.ReadChoice(ctx, feature.Choice{Context: text, Options: statements})
		}
	}
	input, outputs, err := read(text, l.statements)
	err = cmp.Or(err, feature.FirstError(outputs))
	if len(l.targets) == 0 {
		err = cmp.Or(err, proof.ErrLoop)
	}
	if err != nil {
		return nil, err
	}
	ex := &example{input: input}
	if l.supervised {
		if ex.supervision, err = n.Reader.(*feature.Sentences).Supervise(text); err != nil {
			return nil, err
		}
	}
	renumber := func(x *pct.Literal) {
		o := outputs[x.Logit]
		*x = pct.Literal{Logit: int32(o.Logit), Negated: x.Negated != o.Negated}
	}
	for i := range l.targets {
		renumber(&l.targets[i].Literal)
	}
	for i := range l.rules {
		renumber(&l.rules[i].Conclusion)
		for j := range l.rules[i].Premises {
			renumber(&l.rules[i].Premises[j])
		}
	}
	ex.targets, ex.constraints = slices.Clone(l.targets), slices.Clone(l.rules)
	return ex, nil
}

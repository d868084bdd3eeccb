package train

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/internal/feature"
	"github.com/logictool/logictool/neural/internal/pct"
	"github.com/logictool/logictool/neural/internal/run"
	"github.com/logictool/logictool/problog/ruletaker"
)

// A labelling says which targets to take from rule data.
type labelling struct {
	labels       string // as in Settings
	exact        bool   // the exact solver's probabilities replace the file's
	parsed       bool   // only questions in its grammar can be used
	constraints  bool
	inexactSteps bool // are constraints too
	cut          bool // a theory that does not fit loses its end
	omitRules    bool // the model reads only the facts
}

// labellings returns that for training, and that for validation, which is on questions alone.
func (s *Settings) labellings() (train, valid labelling) {
	exact, looped := s.Labels == "all", s.Encoder == Looped
	valid = labelling{labels: "question", exact: exact, parsed: looped, omitRules: s.OmitRules}
	train = valid
	train.labels, train.parsed, train.constraints, train.inexactSteps = s.Labels, exact || looped, s.PCT, s.PCTSteps == "all"
	return train, valid
}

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

// addAllFacts labels each subject with each predicate, by the exact solver.
func (l *labelSet) addAllFacts(ctx context.Context, rows []placedRow, c *counts) error {
	text, err := ruletaker.WithProbabilities(rows[0].Row)
	if err != nil {
		return err
	}
	theory, err := ruletaker.Parse(text)
	if err != nil {
		return err
	}
	solution, err := theory.Solve(ctx)
	if err != nil {
		return err
	}
	teach := func(literal ruletaker.Literal) (ruletaker.Answer, error) {
		a, err := solution.Answer(literal)
		if err == nil {
			p := a.Probability
			if literal.Negated {
				p = 1 - p
			}
			l.label(literal.Fact.String(), p, p > 0.5, a.Derivable, a.Depth)
			if l.constraints && a.Depth > 0 && !l.steps[literal.Fact.String()] {
				l.addProof(solution.Steps(literal.Fact))
			}
		}
		return a, err
	}
	predicates := theory.Predicates()
	for _, subject := range theory.Subjects() {
		for _, p := range predicates {
			_, _ = teach(ruletaker.Literal{Fact: ruletaker.Fact{Subject: subject, Predicate: p}}) // a fact on a loop through negation has no label
		}
	}
	for _, row := range rows {
		literal, err := ruletaker.ParseQuestion(row.Question)
		if err != nil {
			return err
		}
		a, err := teach(literal)
		if err != nil || !pct.Mislabelled(row.Row, a.Probability) {
			continue
		}
		if len(row.Rules) > 0 {
			return errors.New("the rules of this RuleBERT record do not give its probability; train with the labels question or steps")
		}
		c.mislabelled++
	}
	return nil
}

// question takes a row's own label. The exact solver checks it, and supplies the proof where the file has none.
func (l *labelSet) question(ctx context.Context, solver *ruletaker.Labeller, row dataset.Row, c *counts) {
	exact, err := solver.Label(ctx, row)
	if err == nil && pct.Mislabelled(row, exact.Proba) {
		c.mislabelled++
	}
	if !row.Has(dataset.Label) {
		row.Label = row.Proba > 0.5
	} else if !row.Has(dataset.Proba) && row.Label {
		row.Proba = 1
	}
	switch {
	case err == nil && l.exact:
		row = exact
	case row.Has(dataset.Steps | dataset.Derivable | dataset.Depth):
	case err != nil:
		if row.Derivable = true; !row.Has(dataset.Steps) {
			c.withoutSteps++
		}
	default:
		row.Steps, row.Derivable, row.Depth = exact.Steps, exact.Derivable, exact.Depth
	}
	l.label(row.Question, row.Proba, row.Label, row.Derivable, row.Depth)
	l.addProof(row.Steps)
}

// unusable says why a row is left out, while the others of its context go on.
func (s labelling) unusable(row dataset.Row) (err error) {
	if s.labels != "all" && !row.Has(dataset.Proba) && !row.Has(dataset.Label) {
		return errors.New("this question has no label")
	}
	if s.parsed {
		_, err = ruletaker.ParseQuestion(row.Question)
	}
	return err
}

func ruleExample(ctx context.Context, n *run.Network, s labelling, it item, c *counts) (ex *example) {
	c.questions += len(it.rows)
	rows := slices.DeleteFunc(it.rows, func(row placedRow) bool {
		err := s.unusable(row.Row)
		if err != nil {
			c.skip(row.place, 1, err)
		}
		return err != nil
	})
	if len(rows) == 0 {
		return nil
	}
	l := &labelSet{labelling: s, number: map[string]int32{}, labelled: map[int32]bool{}, steps: map[string]bool{}}
	var err error
	if s.labels == "all" {
		err = l.addAllFacts(ctx, rows, c)
	} else {
		var solver ruletaker.Labeller
		for _, row := range rows {
			l.question(ctx, &solver, row.Row, c)
		}
	}
	text := rows[0].Context
	if err == nil && s.omitRules {
		text, err = ruletaker.WithoutRules(rows[0].Row)
	}
	if err == nil {
		ex, err = l.read(ctx, n, text)
	}
	if err != nil {
		c.skip(it.place, len(rows), err)
	}
	return ex
}

// read has the encoder read the labelSet, and renumbers its literals as logits.
func (l *labelSet) read(ctx context.Context, n *run.Network, text string) (*example, error) {
	input, outputs, err := n.Read(text, l.statements)
	if l.cut {
		input, outputs, err = n.ReadChoice(ctx, feature.Choice{Context: text, Options: l.statements})
	}
	err = cmp.Or(err, feature.FirstError(outputs))
	if len(l.targets) == 0 {
		err = cmp.Or(err, ruletaker.ErrLoop)
	}
	if err != nil {
		return nil, err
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
	return &example{input: input, targets: slices.Clone(l.targets), constraints: slices.Clone(l.rules)}, nil
}

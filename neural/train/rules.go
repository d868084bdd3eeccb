package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/internal/pct"
	"github.com/logictool/logictool/neural/internal/run"
	"github.com/logictool/logictool/problog/ruletaker"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A labelling says which targets to take from rule data.
type labelling struct {
	labels, from string // Labels and LabelsFrom of Settings
	allFacts     bool   // training has the labels "all", and so is on the solver's labels
	parsed       bool   // only questions in the solver's grammar can be used
	constraints  bool
	inexactSteps bool // are constraints too
	supervised   bool // the sentence reader's links get labels too
	omitRules    bool // the model reads only the facts
	cut          bool // a theory that does not fit loses its end
}

// labellings returns that for training, and that for validation, which is on questions alone.
func (s *Settings) labellings() (train, valid labelling) {
	all, looped := s.Labels == "all", s.Encoder == Looped
	valid = labelling{labels: "question", from: s.LabelsFrom, allFacts: all, parsed: looped, omitRules: s.OmitRules}
	train = valid
	train.labels, train.parsed, train.constraints, train.inexactSteps = s.Labels, all || looped, s.PCT, s.PCTSteps == "all"
	train.supervised = s.Layout == BySentence
	return train, valid
}

// usesExact reports whether the solver's label takes the place of the file's, for a row of some source.
func (l labelling) usesExact(source ruletaker.Source) bool {
	if l.from != "" {
		return l.from == "exact"
	}
	return source == ruletaker.Published || source == ruletaker.OtherText && l.allFacts
}

// compare counts a row whose label is not the exact one.
func (l labelling) compare(row placedRow, exact float64, source ruletaker.Source, c *counts) {
	switch ownSemantics := source == ruletaker.OtherSemantics && l.from != "exact"; {
	case ownSemantics || !pct.Mislabelled(row.Row, exact):
	case source == ruletaker.OtherText && l.from == "":
		var given any = row.Label
		if row.Has(dataset.Proba) {
			given = row.Proba
		}
		c.disputed.add(refusals{1, row.place.Errorf("the file gives %v for %q, and by our reading of the text it is %.4g", given, row.Question, exact)})
	default:
		c.mislabelled++
	}
}

// unusable says why a row is left out, while the others of its context go on.
func (l labelling) unusable(row dataset.Row) (err error) {
	if l.labels != "all" && !hasLabel(row) {
		return errNoLabel
	}
	if l.parsed {
		_, err = ruletaker.ParseQuestion(row.Question)
	}
	return err
}

var errNoLabel = errors.New("this question has no label")

func hasLabel(row dataset.Row) bool { return row.Has(dataset.Proba) || row.Has(dataset.Label) }

// ruleExample returns the example of the rows about one context, or nil if none of them can be used.
func ruleExample(ctx context.Context, n *run.Network, how labelling, it item, c *counts) (ex *example) {
	c.questions += len(it.rows)
	var solver ruletaker.Labeller
	l := newLabelSet(how)
	l.cut = l.cut || it.rows[0].prose
	allFacts := how.labels == "all" && !it.rows[0].prose && how.usesExact(solver.Source(it.rows[0].Row))
	unread := unreadQuestions(n, it.rows)
	rows := slices.DeleteFunc(it.rows, func(row placedRow) bool {
		err := cmp.Or(how.unusable(row.Row), unread[row.Question])
		if err == nil && !allFacts {
			err = l.addQuestion(ctx, &solver, row, c)
		}
		if err != nil {
			c.skip(row.place, 1, err)
		}
		return err != nil
	})
	if len(rows) == 0 {
		return nil
	}
	var err error
	if allFacts {
		err = l.addAllFacts(ctx, &solver, rows, c)
	}
	text := rows[0].Context
	if err == nil && how.omitRules {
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

// addAllFacts labels each subject with each predicate, by the exact solver.
func (l *labelSet) addAllFacts(ctx context.Context, solver *ruletaker.Labeller, rows []placedRow, c *counts) error {
	solution, _, err := solver.Solve(ctx, rows[0].Row)
	if err != nil {
		return err
	}
	predicates := solution.Theory.Predicates()
	for _, subject := range solution.Theory.Subjects() {
		for _, p := range predicates {
			l.addFact(solution, theory.Fact{Subject: subject, Predicate: p})
		}
	}
	source := solver.Source(rows[0].Row)
	for _, row := range rows {
		own, q, err := solver.Solve(ctx, row.Row)
		if err != nil {
			return err
		}
		if a, err := own.Answer(q.Literal); err == nil {
			l.compare(row, a.Probability, source, c)
		}
		l.addFact(solution, q.Fact)
	}
	return nil
}

// addFact labels a fact, unless it lies on a loop through negation, and so has no label.
func (l *labelSet) addFact(solution *proof.Solution, fact theory.Fact) {
	a, err := solution.Answer(theory.Literal{Fact: fact})
	if err != nil {
		return
	}
	statement := fact.String()
	l.label(statement, a.Probability, a.Probability > 0.5, a.Derivable, a.Depth)
	if l.constraints && a.Depth > 0 && !l.steps[statement] {
		l.addProof(solution.Steps(fact))
	}
}

// addQuestion labels what a row asks. The exact solver checks the label, and supplies the proof where the file has none.
func (l *labelSet) addQuestion(ctx context.Context, solver *ruletaker.Labeller, placed placedRow, c *counts) error {
	row := placed.Row
	if !hasLabel(row) {
		return errNoLabel
	}
	if !row.Has(dataset.Label) {
		row.Label = row.Proba > 0.5
	} else if !row.Has(dataset.Proba) && row.Label {
		row.Proba = 1
	}
	if placed.prose { // "does not follow" is no probability that a solver could check
		l.label(row.Question, row.Proba, row.Label, false, 0)
		return nil
	}
	source := solver.Source(row)
	exact, err := solver.Label(ctx, row)
	if err == nil {
		l.compare(placed, exact.Proba, source, c)
	}
	isDoubtful := source == ruletaker.Published && !row.Has(dataset.Steps) // our own files have their proofs
	switch {
	case err == nil && l.usesExact(source):
		row = exact
	case err != nil && l.usesExact(source) && (isDoubtful || l.from == "exact"):
		return fmt.Errorf("it has no exact label: %w", err)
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
	return nil
}

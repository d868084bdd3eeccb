package train

import (
	"cmp"
	"errors"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/internal/fingerprint"
	"github.com/logictool/logictool/neural/internal/run"
)

// inheritedFingerprints returns those of the questions that the job's first weights were trained on.
func (job *Job) inheritedFingerprints(resumed bool) (*fingerprint.Set, error) {
	if resumed { // the run that it started from may be gone by now
		if set, err := run.Fingerprints(job.Folder); err == nil {
			return set, nil
		}
	}
	s := &job.Settings
	origin := cmp.Or(s.Init, s.Encoder)
	isPretrained := s.Init == "" && run.FilesIn(origin) == nil
	if s.builtIn() || isPretrained {
		return &fingerprint.Set{}, nil
	}
	set, err := run.Fingerprints(origin)
	if errors.Is(err, run.ErrNoFingerprints) || resumed && err != nil {
		return &fingerprint.Set{Partial: true}, nil
	}
	return set, err
}

// addFingerprints adds the training questions to a set, with any other facts that get a label.
func (c *corpus) addFingerprints(set *fingerprint.Set, labels string) {
	for _, it := range c.train {
		switch {
		case it.question != nil:
			set.AddQuestion(*it.question)
		case labels == "all":
			set.AddTheory(it.rows[0].Context)
		default:
			var statements []string
			for _, row := range it.rows {
				if statements = append(statements, row.Question); labels == "steps" {
					statements = appendFacts(statements, row.Steps)
				}
			}
			set.AddStatements(it.rows[0].Context, statements...)
		}
	}
}

func appendFacts(facts []string, steps []dataset.Step) []string {
	for _, step := range steps {
		facts = append(facts, step.Fact)
		for _, p := range step.Premises {
			facts = append(facts, p.Fact)
		}
	}
	return facts
}

// markLeaks marks the validation items that were trained on, and returns how many questions of
// how many those are. A theory with questions of both kinds becomes two items.
func (c *corpus) markLeaks(trained *fingerprint.Set) (leaked, all int) {
	var marked []item
	for _, it := range c.valid {
		if it.question != nil {
			it.leaked = trained.HasQuestion(*it.question)
			marked = append(marked, it)
			continue
		}
		rows := map[bool][]placedRow{}
		for _, row := range it.rows {
			leaked := trained.HasRow(row.Row)
			rows[leaked] = append(rows[leaked], row)
		}
		for _, leaked := range []bool{false, true} {
			if rows[leaked] != nil {
				marked = append(marked, item{place: it.place, rows: rows[leaked], leaked: leaked})
			}
		}
	}
	c.valid = marked
	for _, it := range marked {
		if all += it.questions(); it.leaked {
			leaked += it.questions()
		}
	}
	return leaked, all
}

// checkLeaks gives the model the fingerprints of its training questions, and tells of validation questions among them.
func (job *Job) checkLeaks(m *run.Model, c *corpus, resumed bool) error {
	trained, err := job.inheritedFingerprints(resumed)
	if err != nil {
		return err
	}
	c.addFingerprints(trained, job.Settings.Labels)
	switch leaked, all := c.markLeaks(trained); {
	case leaked > 0 && leaked == all:
		job.warnf("%d of %d validation questions are in the training data, so validation says nothing about new questions", leaked, all)
	case leaked > 0:
		job.warnf("%d of %d validation questions are in the training data; the others choose the weights to keep", leaked, all)
	}
	if trained.Partial && len(c.valid) > 0 {
		job.warnf("cannot check the validation questions against the training data of an earlier run, which has no record of it, as no run of version 1 has")
	}
	return m.SetFingerprints(trained)
}

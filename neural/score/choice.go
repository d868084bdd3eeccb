package score

import (
	"context"
	"slices"
	"strconv"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/internal/parallel"
	"github.com/logictool/logictool/neural/internal/probe"
	"github.com/logictool/logictool/neural/metric"
)

// A ChoiceReport measures answers to multiple-choice questions.
type ChoiceReport struct {
	Total  metric.ChoiceSummary            `json:"total"`
	ByType map[string]metric.ChoiceSummary `json:"by_type,omitempty"`

	// ByLogic divides the questions as the paper's Table 10 does, by whether their context
	// has no category of connective ("factual"), one ("simple"), or several ("complex").
	ByLogic map[string]metric.ChoiceSummary `json:"by_logic"`
	ByAtoms map[string]metric.ChoiceSummary `json:"by_atoms"` // of the context: "1" to "9", and "10+"

	// These are ZsLR's measures, where the questions have types and those of training are known.
	SeenTypes  []string              `json:"seen_types,omitempty"`
	TestAll    *metric.ChoiceSummary `json:"test_all,omitempty"`
	TestSeen   *metric.ChoiceSummary `json:"test_seen,omitempty"`
	TestUnseen *metric.ChoiceSummary `json:"test_unseen,omitempty"`

	Calibration metric.Calibration `json:"calibration"`          // of the best option's score
	OverFirst   *metric.Lead       `json:"over_first,omitempty"` // for each scorer after the first

	Consistency *ProbeReport[metric.ConsistencySummary] `json:"consistency,omitempty"`
	Perception  *ProbeReport[metric.PerceptionSummary]  `json:"perception,omitempty"`
}

type choiceTallies struct {
	total, seen, unseen      metric.ChoiceTally
	byType, byLogic, byAtoms groups[string, metric.ChoiceTally]
	calibration              metric.CalibrationTally
	lead                     metric.LeadTally
	latest                   []Result // of the current batch
	consistency              probeTallies[metric.ConsistencyTally]
	perception               probeTallies[metric.PerceptionTally]
}

// A study is what is worked out from the text of a question, once for all scorers.
type study struct {
	logic, atoms  string
	kept, changed *probe.Edit
}

// A student makes studies.
type student struct {
	*EvalOptions
	extractor *extract.Extractor
	prober    *probe.Prober
}

func newStudent(o *EvalOptions) (s *student, err error) {
	s = &student{EvalOptions: o}
	if s.extractor, err = extract.New(); err == nil && (o.Consistency || o.Perception) {
		s.prober, err = probe.New(s.extractor, o.Seed)
	}
	return s, err
}

func (s *student) studyAll(ctx context.Context, batch []item) (studies []study, err error) {
	err = parallel.Map(ctx, parallel.Range(len(batch)), func(i int) (study, error) {
		st, err := s.study(ctx, *batch[i].choice)
		if err != nil {
			err = batch[i].record.Errorf("%w", err)
		}
		return st, err
	}, func(st study) error {
		studies = append(studies, st)
		return nil
	})
	return studies, err
}

func (s *student) study(ctx context.Context, q dataset.Question) (st study, err error) {
	paths, err := s.extractor.Extract(ctx, q.Context)
	if err != nil {
		return st, err
	}
	categories := map[extract.Category]bool{}
	for _, atom := range paths[0] {
		categories[atom.Category] = true
	}
	delete(categories, extract.Fact)
	st.logic = [...]string{"factual", "simple", "complex"}[min(len(categories), 2)]
	if st.atoms = strconv.Itoa(len(paths[0])); len(paths[0]) >= 10 {
		st.atoms = "10+"
	}
	if s.Consistency {
		st.kept, err = s.prober.Keep(ctx, q)
	}
	if s.Perception && err == nil {
		st.changed, err = s.prober.Change(ctx, q)
	}
	return st, err
}

func (e *evaluator) addChoices(ctx context.Context, batch []item, studies []study) error {
	results, err := ask(ctx, e.scorer, queriesOf(batch))
	if err != nil {
		return err
	}
	t := &e.choices
	t.latest = results
	for i, r := range results {
		if !e.answered(batch[i], r) {
			continue
		}
		q := batch[i].choice
		tallies := []*metric.ChoiceTally{&t.total, t.byLogic.of(studies[i].logic), t.byAtoms.of(studies[i].atoms)}
		switch {
		case q.Type == "":
		case slices.Contains(e.seenTypes, q.Type):
			tallies = append(tallies, t.byType.of(q.Type), &t.seen)
		default:
			tallies = append(tallies, t.byType.of(q.Type), &t.unseen)
		}
		for _, tally := range tallies {
			tally.Add(r.Scores, q.Answer)
		}
		right, label := r.Answer() == q.Answer, 0.0
		if right {
			label = 1
		}
		t.calibration.Add(r.Scores[r.Answer()], label)
		if e.first != nil && e.first.choices.latest[i].Err == nil {
			t.lead.Add(right, e.first.choices.latest[i].Answer() == q.Answer)
		}
	}
	return e.addProbes(ctx, batch, studies, results)
}

func (e *evaluator) choiceReport(o *EvalOptions) *ChoiceReport {
	t, summary := &e.choices, (*metric.ChoiceTally).Summary
	r := &ChoiceReport{Total: t.total.Summary(), ByType: summaries(t.byType, summary), ByLogic: summaries(t.byLogic, summary), ByAtoms: summaries(t.byAtoms, summary)}
	if r.Calibration = t.calibration.Summary(); e.first != nil {
		r.OverFirst = new(t.lead.Summary())
	}
	if len(e.seenTypes) > 0 && len(t.byType) > 0 {
		r.SeenTypes, r.TestAll, r.TestSeen, r.TestUnseen = e.seenTypes, new(r.Total), new(t.seen.Summary()), new(t.unseen.Summary())
	}
	if o.Consistency {
		r.Consistency = probeReport(&t.consistency, (*metric.ConsistencyTally).Summary)
	}
	if o.Perception {
		r.Perception = probeReport(&t.perception, (*metric.PerceptionTally).Summary)
	}
	return r
}

package score

import (
	"cmp"
	"context"
	"hash/maphash"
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

	Unseen  *metric.ChoiceSummary               `json:"unseen,omitempty"` // the questions that a run did not train on, if it trained on some
	Samples *SampleReport[metric.ChoiceSummary] `json:"samples,omitempty"`

	Calibration *metric.Calibration `json:"calibration,omitempty"` // of the best option's score, if the scorer gives probabilities
	OverFirst   *metric.Lead        `json:"over_first,omitempty"`  // for each scorer after the first

	Consistency *ProbeReport[metric.ConsistencySummary] `json:"consistency,omitempty"`
	Perception  *ProbeReport[metric.PerceptionSummary]  `json:"perception,omitempty"`
}

type choiceTallies struct {
	total, unseen            metric.ChoiceTally
	seenType, unseenType     metric.ChoiceTally
	byType, byLogic, byAtoms groups[string, metric.ChoiceTally]
	samples                  sampleTallies[metric.ChoiceTally]
	lead                     metric.LeadTally
	calibration              calibrator
	consistency              probeTallies[metric.ConsistencyTally]
	perception               probeTallies[metric.PerceptionTally]
}

// An analysis is what is worked out from the text of a question, once for all scorers.
type analysis struct {
	logic, atoms  string
	kept, changed *probe.Edit
}

type choiceTask struct {
	EvalOptions
	extractor *extract.Extractor
	prober    *probe.Prober
	analyses  []analysis // of the current batch

	hashing  maphash.Seed
	clusters map[string]metric.Cluster // of the questions that are no variants, by their ids
}

func newChoiceTask(o EvalOptions, scorers []Scorer) (_ task, err error) {
	t := &choiceTask{EvalOptions: o, hashing: maphash.MakeSeed(), clusters: map[string]metric.Cluster{}}
	if t.extractor, err = NewExtractor(o.Extract, scorers...); err == nil && (o.Consistency || o.Perception) {
		t.prober, err = probe.New(t.extractor, o.Seed)
	}
	return t, err
}

func (t *choiceTask) prepare(ctx context.Context, batch []item) error {
	for i, it := range batch {
		batch[i].cluster = t.clusterOf(it.choice)
	}
	t.analyses = nil
	return parallel.Map(ctx, parallel.Range(len(batch)), func(i int) (analysis, error) {
		a, err := t.analyse(ctx, *batch[i].choice)
		if err != nil {
			err = batch[i].record.Errorf("%w", err)
		}
		return a, err
	}, func(a analysis) error {
		t.analyses = append(t.analyses, a)
		return nil
	})
}

// clusterOf joins the questions about one passage, and their variants.
func (t *choiceTask) clusterOf(q *dataset.Question) metric.Cluster {
	hash := func(text string) metric.Cluster { return metric.Cluster(maphash.String(t.hashing, text)) }
	if q.Source != "" {
		return cmp.Or(t.clusters[q.Source], hash(q.Source))
	}
	t.clusters[q.ID] = hash(cmp.Or(q.Context, q.Text))
	return t.clusters[q.ID]
}

func (t *choiceTask) analyse(ctx context.Context, q dataset.Question) (a analysis, err error) {
	paths, err := t.extractor.Extract(ctx, q.Context)
	if err != nil {
		return a, err
	}
	categories := map[extract.Category]bool{}
	for _, atom := range paths[0] {
		categories[atom.Category] = true
	}
	delete(categories, extract.Fact)
	a.logic = [...]string{"factual", "simple", "complex"}[min(len(categories), 2)]
	if a.atoms = strconv.Itoa(len(paths[0])); len(paths[0]) >= 10 {
		a.atoms = "10+"
	}
	if t.Consistency {
		a.kept, err = t.prober.Keep(ctx, q)
	}
	if t.Perception && err == nil {
		a.changed, err = t.prober.Change(ctx, q)
	}
	return a, err
}

func (t *choiceTask) add(ctx context.Context, e *evaluator, batch []item) (err error) {
	if e.latest, err = ask(ctx, e.scorer, queriesOf(batch)); err != nil {
		return err
	}
	for i, it := range batch {
		q, r := it.choice, e.latest[i]
		samples := scoresOf(r)
		for _, tally := range t.talliesOf(e, it, t.analyses[i]) {
			tally.AddSamples(it.cluster, q.Answer, len(q.Options), samples...)
		}
		if e.note(it, r); r.Err == nil {
			e.choices.calibration.add(r, slices.Max(r.Scores), metric.Accuracy(q.Answer, r.Scores))
		}
		if e.first != nil {
			e.choices.lead.AddShares(it.cluster, metric.Accuracy(q.Answer, samples...), metric.Accuracy(q.Answer, scoresOf(e.first.latest[i])...))
		}
		if s := &e.choices.samples; r.Samples != nil {
			best := r.Scores
			if right := slices.IndexFunc(r.Samples, func(r Result) bool { return r.Answer() == q.Answer }); right >= 0 {
				best = samples[right]
			}
			s.count(r.Samples)
			s.vote.AddSamples(it.cluster, q.Answer, len(q.Options), r.Scores)
			s.best.AddSamples(it.cluster, q.Answer, len(q.Options), best)
		}
	}
	return e.addProbes(ctx, batch, t.analyses)
}

// scoresOf returns those of each sample, with nil for one that has no answer.
func scoresOf(r Result) (samples [][]float64) {
	for _, draw := range r.draws() {
		samples = append(samples, draw.Scores)
	}
	return samples
}

// talliesOf returns those that a question counts in.
func (t *choiceTask) talliesOf(e *evaluator, it item, a analysis) []*metric.ChoiceTally {
	c, kind := &e.choices, it.choice.Type
	tallies := []*metric.ChoiceTally{&c.total, c.byLogic.of(a.logic), c.byAtoms.of(a.atoms)}
	if e.isUnseen(it) {
		tallies = append(tallies, &c.unseen)
	}
	switch {
	case kind == "":
		return tallies
	case slices.Contains(t.seenTypes(e), kind):
		return append(tallies, c.byType.of(kind), &c.seenType)
	}
	return append(tallies, c.byType.of(kind), &c.unseenType)
}

func (t *choiceTask) seenTypes(e *evaluator) []string {
	if t.SeenTypes != nil {
		return t.SeenTypes
	}
	return e.training.Types
}

func (t *choiceTask) finish(e *evaluator) {
	c, summary := &e.choices, (*metric.ChoiceTally).Summary
	r := &ChoiceReport{
		Total: c.total.Summary(), ByType: summaries(c.byType, summary), ByLogic: summaries(c.byLogic, summary), ByAtoms: summaries(c.byAtoms, summary),
		Samples: sampleReport(&c.samples, summary), Calibration: c.calibration.summary(),
	}
	if e.overlaps() {
		r.Unseen = new(c.unseen.Summary())
	}
	if e.first != nil {
		r.OverFirst = new(c.lead.Summary())
	}
	if seen := t.seenTypes(e); len(seen) > 0 && len(c.byType) > 0 {
		r.SeenTypes, r.TestAll, r.TestSeen, r.TestUnseen = seen, new(r.Total), new(c.seenType.Summary()), new(c.unseenType.Summary())
	}
	if t.Consistency {
		r.Consistency = probeReport(&c.consistency, (*metric.ConsistencyTally).Summary)
	}
	if t.Perception {
		r.Perception = probeReport(&c.perception, (*metric.PerceptionTally).Summary)
	}
	e.Choice = r
}

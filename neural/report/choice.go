package report

import (
	"fmt"
	"strconv"

	"github.com/logictool/logictool/neural/metric"
	"github.com/logictool/logictool/neural/score"
)

const testAll = "all (Test-All)"

// choiceGroups returns the groups that have a question, and last the whole.
func choiceGroups(r *score.ChoiceReport) (groups []group[metric.ChoiceSummary]) {
	add := func(name string, s metric.ChoiceSummary) {
		if s.N > 0 {
			groups = append(groups, group[metric.ChoiceSummary]{name, s})
		}
	}
	for _, kind := range keys(r.ByType) {
		add("type "+kind, r.ByType[kind])
	}
	add("factual", r.ByLogic["factual"])
	add("simple logic", r.ByLogic["simple"])
	add("complex logic", r.ByLogic["complex"])
	for _, n := range keys(r.ByAtoms) {
		add("atoms "+n, r.ByAtoms[n])
	}
	whole := all
	if r.TestAll != nil && r.TestUnseen.N > 0 {
		add("Test-Seen", *r.TestSeen)
		add("Test-Unseen", *r.TestUnseen)
		whole = testAll
	}
	for _, g := range wholeGroups(whole, r.Total, r.Unseen, r.Samples) {
		add(g.name, g.summary)
	}
	return groups
}

func choiceTables(r *score.ChoiceReport) []table {
	counts := countHead(r.Total.Counts)
	t := table{
		Title:    samplesTitle(r.Samples),
		Note:     "Accuracy is R@1, in percent. Its interval allows for the questions that share a passage. The best constant ranks the options by their place alone.",
		Head:     append(counts, "accuracy (R@1)", "95% interval", "R@2", "MRR", "chance", "R@1", "R@2", "MRR"),
		Controls: []int{len(counts) + 4}, Constant: len(counts) + 5,
	}
	for _, g := range choiceGroups(r) {
		s := g.summary
		t.add(append(countCells(g.name, s.Counts, r.Total.Counts), percent(s.Accuracy), interval(s.Interval), percent(s.R2), fmt.Sprintf("%.3f", s.MRR),
			percent(s.Chance), percent(s.Constant.Accuracy), percent(s.Constant.R2), fmt.Sprintf("%.3f", s.Constant.MRR))...)
	}
	tables := []table{t}
	if r.Consistency != nil {
		tables = append(tables, consistencyTable(r.Consistency))
	}
	if r.Perception != nil {
		tables = append(tables, perceptionTable(r.Perception))
	}
	return tables
}

func probeGroups[S any](r *score.ProbeReport[S]) (groups []group[S]) {
	if r == nil || len(r.ByEdit) == 0 {
		return nil
	}
	for _, kind := range keys(r.ByEdit) {
		groups = append(groups, group[S]{kind, r.ByEdit[kind]})
	}
	return append(groups, group[S]{all, r.Total})
}

func probeTitle[S any](title string, r *score.ProbeReport[S]) string {
	if r.Unanswered > 0 {
		return fmt.Sprintf("%s (%d lack an answer, and count against the scorer)", title, r.Unanswered)
	}
	if len(r.ByEdit) == 0 {
		return title + " (no question has such an edit)"
	}
	return title
}

func consistencyTable(r *score.ProbeReport[metric.ConsistencySummary]) table {
	t := table{
		Title:    probeTitle("Consistency: edits that keep the meaning", r),
		Note:     "Accuracy before and after, in percent, with 95% intervals. A constant scorer always gives the same answer, so read each share beside the control on its right.",
		Head:     []string{"edit", "n", "before", "after", "difference", "same answer", "by chance", "both right", "best constant"},
		Controls: []int{6, 8},
	}
	for _, g := range probeGroups(r) {
		s := g.summary
		t.add(g.name, strconv.Itoa(s.N), percent(s.Before.Value), percent(s.After.Value), estimate(s.Delta),
			estimate(s.Same), percent(s.SameByChance), estimate(s.Both), percent(s.BothConstant))
	}
	return t
}

func perceptionTable(r *score.ProbeReport[metric.PerceptionSummary]) table {
	t := table{
		Title: probeTitle("Perception: edits that change the meaning", r),
		Note: "The control rewords the same sentence harmlessly, so the gap is 0 for a scorer that guesses or never moves. " +
			"Where logic gives the new answer, a question is followed if it is right before and after.",
		Head:     []string{"edit", "n", "answer changed", "control", "gap", "new answer known", "followed", "by chance"},
		Controls: []int{3, 7},
	}
	for _, g := range probeGroups(r) {
		s, followed, chance := g.summary, "-", "-"
		if s.Decided > 0 {
			followed, chance = estimate(s.Followed), percent(s.FollowedByChance)
		}
		t.add(g.name, strconv.Itoa(s.N), estimate(s.Changed), percent(s.Control.Value), estimate(s.Gap), strconv.Itoa(s.Decided), followed, chance)
	}
	return t
}

func accuracy(s metric.ChoiceSummary) metric.Estimate {
	return metric.Estimate{Value: s.Accuracy, Interval: s.Interval}
}

package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/logictool/logictool/neural/metric"
	"github.com/logictool/logictool/neural/score"
)

// A measure is one of the paper's figures for predicted probabilities.
type measure struct {
	name  string
	place int  // in [metric.Measures.List]
	share bool // and not an error
}

var measures = []measure{{"BA", 0, true}, {"CA25", 1, true}, {"CA10", 2, true}, {"CA1", 3, true}, {"MSE", 4, false}, {"L1", 5, false}}

func (m measure) of(s metric.Scores) float64 { return s.List()[m.place] }

func (m measure) number(x float64) string {
	if m.share {
		return percent(x)
	}
	return decimal(x)
}

func (m measure) format(s metric.Scores) string { return m.number(m.of(s)) }

func (m measure) interval(i [2]float64) string { return m.number(i[0]) + " to " + m.number(i[1]) }

// A labelling is one set of labels that answers are measured against.
type labelling struct {
	exact bool
	title string // "" if it is the only one
}

func labellingsOf(r *score.RuleReport) []labelling {
	switch {
	case r.ExactLabels == nil:
		return []labelling{{}}
	case r.Published:
		return []labelling{{false, "Against the file's labels"}, {true, "Against the exact labels"}}
	}
	return []labelling{{false, "Against the file's labels"}, {true, "Against the exact labels, as the solver reads the text"}}
}

func (l labelling) of(r *score.RuleReport) *score.RuleGroups {
	if l.exact {
		return r.ExactLabels
	}
	return &r.RuleGroups
}

const inferred = "derivable, depth 1+"

// ruleGroups returns the groups that have a question, and last the whole.
func ruleGroups(r *score.RuleGroups) (groups []group[metric.RuleSummary]) {
	for _, depth := range slices.Sorted(maps.Keys(r.ByDepth)) {
		groups = append(groups, group[metric.RuleSummary]{fmt.Sprint("depth ", depth), r.ByDepth[depth]})
	}
	groups = slices.Concat(groups, []group[metric.RuleSummary]{
		{inferred, r.Inferred}, {"of these, simple", r.Simple}, {"of these, complex", r.Complex},
		{"derivable", r.Derivable}, {"underivable", r.Underivable},
	}, wholeGroups(all, r.Total, r.Unseen, r.Samples))
	return slices.DeleteFunc(groups, func(g group[metric.RuleSummary]) bool { return g.summary.N == 0 })
}

func ruleTables(r *score.RuleReport, brief bool) (tables []table) {
	for _, l := range labellingsOf(r) {
		tables = append(tables, answerTable(l.of(r), l.title), intervalTable(l.of(r), l.title, brief))
	}
	if steps := stepTable(r); steps.Rows != nil {
		tables = append(tables, steps)
	}
	return tables
}

func answerTable(r *score.RuleGroups, title string) table {
	t := table{
		Title: joinTitles(title, samplesTitle(r.Samples)),
		Note: "BA: on the label's side of 0.5. CA25, CA10, CA1: within 0.25, 0.1 or 0.01 of it. All four in percent. " +
			"The derivable questions of depth 1 and more are the paper's “Total”.",
		Head: countHead(r.Total.Counts),
	}
	t.Constant = len(t.Head) + len(measures)
	for _, m := range slices.Repeat(measures, 2) {
		t.Head = append(t.Head, m.name)
	}
	for _, g := range ruleGroups(r) {
		cells := countCells(g.name, g.summary.Counts, r.Total.Counts)
		for _, scores := range []metric.Scores{g.summary.Scores, g.summary.Constant} {
			for _, m := range measures {
				cells = append(cells, m.format(scores))
			}
		}
		t.add(cells...)
	}
	return t
}

func intervalTable(r *score.RuleGroups, title string, brief bool) table {
	t := table{
		Title: joinTitles(title, "95% intervals"), Head: []string{"questions", "theories"},
		Note: "They allow for the questions that share a theory.",
	}
	for _, m := range measures {
		t.Head = append(t.Head, m.name)
	}
	for _, g := range ruleGroups(r) {
		if brief && !slices.Contains([]string{inferred, all, unseen}, g.name) {
			continue
		}
		cells := []string{g.name, strconv.Itoa(g.summary.Clusters)}
		for i, bounds := range g.summary.Intervals.List() {
			cells = append(cells, measures[i].interval(bounds))
		}
		t.add(cells...)
	}
	return t
}

func stepTable(r *score.RuleReport) table {
	t := table{
		Title: "Constraints, over all steps of the proofs and over the exact ones",
		Note: "The percentage of steps where the scorer's own probabilities keep |P(q) − Pr·∏P(pᵢ)| within 0.25, 0.1 or 0.01. " +
			"A step is exact where the true probabilities do. The constant answers 0 to everything, so read these beside accuracy.",
		Head:     []string{"questions", "steps", "CS25", "CS10", "CS1", "exact", "CS25", "CS10", "CS1", "CS25", "CS10", "CS1"},
		Constant: 9,
	}
	if r.UnansweredSteps > 0 {
		t.Title += fmt.Sprintf(" (%d steps have a fact that got no answer, and count as violated)", r.UnansweredSteps)
	}
	for _, g := range ruleGroups(&r.RuleGroups) {
		if s := g.summary; s.Steps > 0 {
			t.add(slices.Concat([]string{g.name, strconv.Itoa(s.Steps)}, satisfaction(s.Satisfaction),
				[]string{strconv.Itoa(s.Exact.Steps)}, satisfaction(s.Exact), satisfaction(s.Zero))...)
		}
	}
	return t
}

func satisfaction(s metric.Satisfaction) []string {
	if s.Steps == 0 {
		return []string{"-", "-", "-"}
	}
	return []string{percent(s.CS25), percent(s.CS10), percent(s.CS1)}
}

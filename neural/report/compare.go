package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/logictool/logictool/neural/metric"
	"github.com/logictool/logictool/neural/score"
)

const pairedNote = "The interval and p are of a two-sided paired test, which allows for the questions that share a context."

// sideBySide compares scorers on multiple choice.
func sideBySide(scorers []Scored) table {
	t := table{
		Title: "The scorers side by side", Note: pairedNote,
		Head: []string{"scorer", "n", "accuracy", "lead over the first", "p", "R@2", "MRR", "best constant"}, Controls: []int{7},
	}
	for _, e := range scorers {
		s, lead, p := e.Choice.Total, "-", "-"
		if l := e.Choice.OverFirst; l != nil {
			lead, p = estimate(l.Estimate), pValue(l.P)
		}
		t.add(e.Name, strconv.Itoa(s.N), estimate(accuracy(s)), lead, p, percent(s.R2), fmt.Sprintf("%.3f", s.MRR), percent(s.Constant.Accuracy))
	}
	return t
}

// pairedTests compares each scorer with the first, on all the questions of rule data.
func pairedTests(scorers []Scored, l labelling) table {
	t := table{
		Title: joinTitles(l.title, "Each scorer less "+scorers[0].Name), Note: pairedNote,
		Head: []string{"scorer", "measure", "difference", "95% interval", "p"},
	}
	for _, e := range scorers[1:] {
		for i, lead := range l.of(e.Rules).OverFirst.List() {
			t.add(e.Name, measures[i].name, measures[i].number(lead.Value), measures[i].interval(lead.Interval), pValue(lead.P))
		}
	}
	return t
}

func pValue(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	return fmt.Sprintf("%.3f", p)
}

// depthsOf returns those of the questions, which are the same for every scorer.
func depthsOf(r *score.RuleGroups) []int { return slices.Sorted(maps.Keys(r.ByDepth)) }

func trainedDepth(e Scored) int {
	if e.Rules.TrainedDepth == nil {
		return math.MaxInt
	}
	return *e.Rules.TrainedDepth
}

// grids returns the paper's Tables 3 and 17: for each measure, test depth by training depth.
func grids(scorers []Scored, l labelling) (tables []table) {
	scorers = slices.SortedStableFunc(slices.Values(scorers), func(a, b Scored) int { return cmp.Compare(trainedDepth(a), trainedDepth(b)) })
	for _, m := range measures {
		tables = append(tables, grid(scorers, l, m))
	}
	return tables
}

func grid(scorers []Scored, l labelling, m measure) table {
	title := m.name + ", by test depth"
	if scorers[0].Rules.TrainedDepth != nil { // runs come first
		title += " and training depth (M)"
	}
	t := table{Title: joinTitles(l.title, title), Head: []string{"tested on"}, Controls: []int{1 + len(scorers)}}
	for _, e := range scorers {
		name := e.Name
		if e.Rules.TrainedDepth != nil {
			name += fmt.Sprintf(" (M%d)", trainedDepth(e))
		}
		t.Head = append(t.Head, name)
	}
	t.Head = append(t.Head, "best constant")
	first := l.of(scorers[0].Rules)
	add := func(name string, depth int, of func(*score.RuleGroups) metric.RuleSummary) {
		r := row{Cells: []string{name}, Shades: make([]float64, len(t.Head)), Beyond: make([]bool, len(t.Head)), Total: name == inferred}
		for i, e := range scorers {
			s := of(l.of(e.Rules))
			r.Cells, r.Beyond[1+i], r.Shades[1+i] = append(r.Cells, m.format(s.Scores)), depth > trainedDepth(e), m.gain(s)
		}
		if s := of(first); s.N > 0 {
			r.Cells = append(r.Cells, m.format(s.Constant))
			t.Rows = append(t.Rows, r)
		}
	}
	for _, depth := range depthsOf(first) {
		add(fmt.Sprint("depth ", depth), depth, func(r *score.RuleGroups) metric.RuleSummary { return r.ByDepth[depth] })
	}
	add(inferred, -1, func(r *score.RuleGroups) metric.RuleSummary { return r.Inferred })
	add(all, -1, func(r *score.RuleGroups) metric.RuleSummary { return r.Total })
	if window := slices.Index([]string{"CA25", "CA10", "CA1"}, m.name); window >= 0 && first.Inferred.Steps > 0 {
		cells := []string{"CS" + m.name[2:] + ", depth 1+"}
		for _, e := range scorers {
			cells = append(cells, satisfaction(e.Rules.Inferred.Satisfaction)[window])
		}
		t.add(append(cells, satisfaction(first.Inferred.Zero)[window])...)
	}
	return t
}

// gain is how much of the way from the best constant to perfection a scorer has come.
func (m measure) gain(s metric.RuleSummary) float64 {
	left, whole := m.of(s.Scores), m.of(s.Constant)
	if m.share {
		left, whole = 1-left, 1-whole
	}
	if left >= whole {
		return 0
	}
	return 1 - left/whole
}

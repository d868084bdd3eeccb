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

// A measure is one of the paper's figures for predicted probabilities.
type measure struct {
	name  string
	of    func(metric.Scores) float64
	share bool // and not an error
}

var measures = []measure{
	{"BA", func(s metric.Scores) float64 { return s.BA }, true},
	{"CA25", func(s metric.Scores) float64 { return s.CA25 }, true},
	{"CA10", func(s metric.Scores) float64 { return s.CA10 }, true},
	{"CA1", func(s metric.Scores) float64 { return s.CA1 }, true},
	{"MSE", func(s metric.Scores) float64 { return s.MSE }, false},
	{"L1", func(s metric.Scores) float64 { return s.L1 }, false},
}

func (m measure) format(s metric.Scores) string {
	if m.share {
		return percent(m.of(s))
	}
	return decimal(m.of(s))
}

const inferred = "derivable, depth 1+"

// ruleGroups returns the groups that have a question, and last the whole.
func ruleGroups(r *score.RuleReport) (groups []group[metric.RuleSummary]) {
	add := func(name string, s metric.RuleSummary) {
		if s.N > 0 {
			groups = append(groups, group[metric.RuleSummary]{name, s})
		}
	}
	for _, depth := range slices.Sorted(maps.Keys(r.ByDepth)) {
		add(fmt.Sprint("depth ", depth), r.ByDepth[depth])
	}
	add(inferred, r.Inferred)
	add("of these, simple", r.Simple)
	add("of these, complex", r.Complex)
	add("derivable", r.Derivable)
	add("underivable", r.Underivable)
	add("all", r.Total)
	return groups
}

func ruleTables(r *score.RuleReport) []table {
	answers := table{
		Note: "BA: on the label's side of 0.5. CA25, CA10, CA1: within 0.25, 0.1 or 0.01 of it. All four in percent. " +
			"The derivable questions of depth 1 and more are the paper's “Total”.",
		Head: []string{"questions", "n"}, Constant: 2 + len(measures),
	}
	for _, m := range slices.Repeat(measures, 2) {
		answers.Head = append(answers.Head, m.name)
	}
	steps := table{
		Title: "Constraints, over all steps of the proofs and over the exact ones",
		Note: "The percentage of steps where the scorer's own probabilities keep |P(q) − Pr·∏P(pᵢ)| within 0.25, 0.1 or 0.01. " +
			"A step is exact where the true probabilities do. The constant answers 0 to everything, so read these beside accuracy.",
		Head:     []string{"questions", "steps", "CS25", "CS10", "CS1", "exact", "CS25", "CS10", "CS1", "CS25", "CS10", "CS1"},
		Constant: 9,
	}
	if r.UnansweredSteps > 0 {
		steps.Title += fmt.Sprintf(" (%d more steps have a fact that got no answer)", r.UnansweredSteps)
	}
	for _, g := range ruleGroups(r) {
		s := g.summary
		cells := []string{g.name, strconv.Itoa(s.N)}
		for _, scores := range []metric.Scores{s.Scores, s.Constant} {
			for _, m := range measures {
				cells = append(cells, m.format(scores))
			}
		}
		if answers.add(cells...); s.Steps > 0 {
			steps.add(slices.Concat([]string{g.name, strconv.Itoa(s.Steps)}, satisfaction(s.Satisfaction),
				[]string{strconv.Itoa(s.Exact.Steps)}, satisfaction(s.Exact), satisfaction(s.Zero))...)
		}
	}
	if steps.Rows == nil && r.UnansweredSteps == 0 {
		return []table{answers}
	}
	return []table{answers, steps}
}

func satisfaction(s metric.Satisfaction) []string {
	if s.Steps == 0 {
		return []string{"-", "-", "-"}
	}
	return []string{percent(s.CS25), percent(s.CS10), percent(s.CS1)}
}

func depthsOf(scorers []Scored) []int {
	var depths []int
	for _, e := range scorers {
		depths = slices.AppendSeq(depths, maps.Keys(e.Rules.ByDepth))
	}
	slices.Sort(depths)
	return slices.Compact(depths)
}

// grids returns the paper's Tables 3 and 17: for each measure, test depth by training depth.
func grids(scorers []Scored) (tables []table) {
	trained := func(e Scored) int {
		if e.Rules.TrainedDepth == nil {
			return math.MaxInt
		}
		return *e.Rules.TrainedDepth
	}
	scorers = slices.SortedStableFunc(slices.Values(scorers), func(a, b Scored) int { return cmp.Compare(trained(a), trained(b)) })
	head := []string{"tested on"}
	for _, e := range scorers {
		if head = append(head, e.Name); e.Rules.TrainedDepth != nil {
			head[len(head)-1] = fmt.Sprintf("%s (M%d)", e.Name, trained(e))
		}
	}
	// The constant is for the questions of whichever scorer answered most.
	fullest := slices.MaxFunc(scorers, func(a, b Scored) int { return cmp.Compare(a.Rules.Total.N, b.Rules.Total.N) })
	for _, m := range measures {
		t := table{Title: m.name + ", by test depth and training depth (M)", Head: append(slices.Clone(head), "best constant"), Controls: []int{len(head)}}
		add := func(name string, depth int, of func(*score.RuleReport) metric.RuleSummary) {
			r := row{Cells: []string{name}, Shades: make([]float64, len(t.Head)), Beyond: make([]bool, len(t.Head)), Total: name == inferred}
			for i, e := range scorers {
				s := of(e.Rules)
				r.Cells, r.Beyond[1+i] = append(r.Cells, m.cell(s.N, s.Scores)), depth > trained(e)
				r.Shades[1+i] = m.gain(s)
			}
			if s := of(fullest.Rules); s.N > 0 || depth >= 0 {
				r.Cells = append(r.Cells, m.cell(s.N, s.Constant))
				t.Rows = append(t.Rows, r)
			}
		}
		for _, depth := range depthsOf(scorers) {
			add(fmt.Sprint("depth ", depth), depth, func(r *score.RuleReport) metric.RuleSummary { return r.ByDepth[depth] })
		}
		add(inferred, -1, func(r *score.RuleReport) metric.RuleSummary { return r.Inferred })
		add("all", -1, func(r *score.RuleReport) metric.RuleSummary { return r.Total })
		if window := slices.Index([]string{"CA25", "CA10", "CA1"}, m.name); window >= 0 && fullest.Rules.Inferred.Steps > 0 {
			cells := []string{"CS" + m.name[2:] + ", depth 1+"}
			for _, e := range scorers {
				cells = append(cells, satisfaction(e.Rules.Inferred.Satisfaction)[window])
			}
			t.add(append(cells, satisfaction(fullest.Rules.Inferred.Zero)[window])...)
		}
		tables = append(tables, t)
	}
	return tables
}

func (m measure) cell(n int, s metric.Scores) string {
	if n == 0 {
		return "-"
	}
	return m.format(s)
}

// gain is how much of the way from the best constant to perfection a scorer has come.
func (m measure) gain(s metric.RuleSummary) float64 {
	left, all := m.of(s.Scores), m.of(s.Constant)
	if m.share {
		left, all = 1-left, 1-all
	}
	if s.N == 0 || left >= all {
		return 0
	}
	return 1 - left/all
}

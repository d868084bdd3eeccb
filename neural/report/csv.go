package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/neural/metric"
	"github.com/logictool/logictool/neural/score"
)

// A figure is one number of an evaluation, with what belongs beside it.
type figure struct {
	measure  string
	value    float64
	interval []float64 // nil where there is none, as for the rest
	constant *float64
	p        *float64
}

func estimated(measure string, e metric.Estimate, constant *float64) figure {
	return figure{measure: measure, value: e.Value, interval: e.Interval[:], constant: constant}
}

func leadFigure(measure string, l metric.Lead) figure {
	return figure{measure: measure + "_over_first", value: l.Value, interval: l.Interval[:], p: &l.P}
}

// A sheet gathers the rows of a CSV file.
type sheet struct {
	rows           [][]string
	scorer, labels string
}

// WriteCSV writes every figure as a row of one table, with shares from 0 to 1.
func (r Report) WriteCSV(w io.Writer) error {
	s := sheet{rows: [][]string{{"scorer", "labels", "questions", "n", "unanswered", "clusters", "measure", "value", "low", "high", "constant", "p"}}}
	for _, e := range r.Scorers {
		if s.scorer, s.labels = e.Name, "file"; e.Rules == nil {
			s.addChoices(e.Choice)
			continue
		}
		if s.addRules(&e.Rules.RuleGroups); e.Rules.ExactLabels != nil {
			s.labels = "exact"
			s.addRules(e.Rules.ExactLabels)
		}
	}
	return csv.NewWriter(w).WriteAll(s.rows)
}

// add takes counts without clusters for those of which only N is known.
func (s *sheet) add(questions string, c metric.Counts, figures ...figure) {
	number := func(x *float64) string {
		if x == nil {
			return ""
		}
		return strconv.FormatFloat(*x, 'g', 8, 64)
	}
	counts := []string{strconv.Itoa(c.N), "", ""}
	if c.Clusters > 0 {
		counts[1], counts[2] = strconv.Itoa(c.Unanswered), strconv.Itoa(c.Clusters)
	}
	for _, f := range figures {
		cells := []string{f.measure, number(&f.value), "", "", number(f.constant), number(f.p)}
		for i := range f.interval {
			cells[2+i] = number(&f.interval[i])
		}
		s.rows = append(s.rows, slices.Concat([]string{textCell(s.scorer), s.labels, textCell(questions)}, counts, cells))
	}
}

func (s *sheet) addRules(r *score.RuleGroups) {
	for _, g := range ruleGroups(r) {
		sum := g.summary
		for _, m := range measures {
			e := metric.Estimate{Value: m.of(sum.Scores), Interval: sum.Intervals.List()[m.place]}
			s.add(g.name, sum.Counts, estimated(strings.ToLower(m.name), e, new(m.of(sum.Constant))))
		}
		s.addSteps(g.name, "", sum.Satisfaction, sum.Zero)
		s.addSteps(g.name, "_exact_steps", sum.Exact, sum.ZeroExact)
	}
	if r.OverFirst != nil {
		for i, lead := range r.OverFirst.List() {
			s.add(all, r.Total.Counts, leadFigure(strings.ToLower(measures[i].name), lead))
		}
	}
}

func (s *sheet) addSteps(questions, suffix string, own, zero metric.Satisfaction) {
	if own.Steps > 0 {
		s.add(questions, metric.Counts{N: own.Steps},
			figure{measure: "cs25" + suffix, value: own.CS25, constant: &zero.CS25},
			figure{measure: "cs10" + suffix, value: own.CS10, constant: &zero.CS10},
			figure{measure: "cs1" + suffix, value: own.CS1, constant: &zero.CS1})
	}
}

func (s *sheet) addChoices(r *score.ChoiceReport) {
	for _, g := range choiceGroups(r) {
		sum := g.summary
		s.add(g.name, sum.Counts, estimated("accuracy", accuracy(sum), &sum.Constant.Accuracy),
			figure{measure: "r2", value: sum.R2, constant: &sum.Constant.R2}, figure{measure: "mrr", value: sum.MRR, constant: &sum.Constant.MRR})
	}
	if r.OverFirst != nil {
		s.add(all, r.Total.Counts, leadFigure("accuracy", *r.OverFirst))
	}
	for _, g := range probeGroups(r.Consistency) {
		c := g.summary
		s.add("consistency: "+g.name, metric.Counts{N: c.N}, estimated("before", c.Before, nil), estimated("after", c.After, nil),
			estimated("delta", c.Delta, nil), estimated("same", c.Same, &c.SameByChance), estimated("both", c.Both, &c.BothConstant))
	}
	for _, g := range probeGroups(r.Perception) {
		p, name := g.summary, "perception: "+g.name
		s.add(name, metric.Counts{N: p.N}, estimated("changed", p.Changed, nil), estimated("control", p.Control, nil), estimated("gap", p.Gap, nil))
		if p.Decided > 0 {
			s.add(name, metric.Counts{N: p.Decided}, estimated("followed", p.Followed, &p.FollowedByChance))
		}
	}
}

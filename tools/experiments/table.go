package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// reports are decoded lines of eval --json: of one run, or of one recipe's runs.
type reports []any

// numbers returns a field, such as "total.interval.0", of each report that has it.
func (rs reports) numbers(field string) (all []float64) {
	for _, r := range rs {
		for key := range strings.SplitSeq(field, ".") {
			list, _ := r.([]any)
			object, _ := r.(map[string]any)
			if i, err := strconv.Atoi(key); err == nil && i < len(list) {
				r = list[i]
			} else {
				r = object[key]
			}
		}
		if x, ok := r.(float64); ok {
			all = append(all, x)
		}
	}
	return all
}

// percent returns the mean of a field.
func (rs reports) percent(field string) string {
	all, sum := rs.numbers(field), 0.0
	if all == nil {
		return "–"
	}
	for _, x := range all {
		sum += x
	}
	return fmt.Sprintf("%.1f", 100*sum/float64(len(all)))
}

// spread returns the mean of a field, with the least and the most.
func (rs reports) spread(field string) string {
	all := rs.numbers(field)
	if len(all) < 2 {
		return rs.percent(field)
	}
	return fmt.Sprintf("%s (%.1f to %.1f)", rs.percent(field), 100*slices.Min(all), 100*slices.Max(all))
}

// lead returns the mean lead of a field over other runs with the same seeds, with Student's 95% interval.
// It is "" for the same runs, or for too few.
func (rs reports) lead(others reports, field string) string {
	ours, theirs := rs.numbers(field), others.numbers(field)
	if len(ours) < 2 || len(ours) != len(theirs) || slices.Equal(ours, theirs) {
		return ""
	}
	floats.Sub(ours, theirs)
	mean, deviation := stat.MeanStdDev(ours, nil)
	n := float64(len(ours))
	margin := distuv.StudentsT{Sigma: stat.StdErr(deviation, n), Nu: n - 1}.Quantile(0.975)
	return fmt.Sprintf(" (%+.1f ± %.1f)", 100*mean, 100*margin)
}

// interval returns a field with the 95% interval that stands beside it.
func (rs reports) interval(object, field string) string {
	if rs.numbers(object+"."+field) == nil {
		return "–"
	}
	return fmt.Sprintf("%s [%s, %s]", rs.percent(object+"."+field), rs.percent(object+".interval.0"), rs.percent(object+".interval.1"))
}

// count returns a field of the first report as a whole number.
func (rs reports) count(field string) string {
	if all := rs.numbers(field); all != nil {
		return fmt.Sprintf("%.0f", all[0])
	}
	return "–"
}

// table begins a table, whose rows follow.
func (l *lab) table(title string, columns ...string) {
	if l.ctx.Err() == nil {
		fmt.Fprintf(l.out, "\n%s\n\n", title)
		l.row(columns...)
		fmt.Fprintln(l.out, strings.Repeat("|---", len(columns))+"|")
	}
}

func (l *lab) row(cells ...string) {
	if l.ctx.Err() == nil {
		fmt.Fprintln(l.out, "|", strings.Join(cells, " | "), "|")
	}
}

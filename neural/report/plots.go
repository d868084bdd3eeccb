package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/logictool/logictool/neural/metric"
)

func rulePlots(scorers []Scored) []plot {
	plots := calibration(scorers, "predicted probability", "mean label", func(e Scored) *metric.Calibration { return e.trusted().Calibration })
	plots = append(plots, tolerances(scorers))
	if len(scorers[0].trusted().ByDepth) > 0 {
		for _, m := range measures {
			if slices.Contains([]string{"CA10", "CA1", "L1"}, m.name) {
				plots = append(plots, byDepth(scorers, m))
			}
		}
	}
	for i, e := range scorers {
		plots = append(plots, joint(i, e))
	}
	return plots
}

// calibration returns no plot if no scorer gives probabilities.
func calibration(scorers []Scored, xLabel, yLabel string, of func(Scored) *metric.Calibration) []plot {
	p := newPlot("Calibration", "A dot for each tenth of the predictions' range, with an area by its questions. ECE is their mean distance from the diagonal.", xLabel, yLabel)
	p.XTicks, p.YTicks = ticks(p.x, 1), ticks(p.y, 1)
	p.line(baseline, point{0, 0}, point{1, 1})
	for i, e := range scorers {
		c, n := of(e), 0
		if c == nil {
			continue
		}
		for _, b := range c.Bins {
			n += b.N
		}
		var points []point
		for _, b := range c.Bins {
			points = append(points, point{min(max(b.Predicted, 0), 1), b.Actual})
			p.dot(i, points[len(points)-1], max(1.5, 9*math.Sqrt(float64(b.N)/float64(n))), fmt.Sprintf("%d questions: predicted %.3f, actual %.3f", b.N, b.Predicted, b.Actual))
		}
		p.line(i, points...)
		p.Keys = append(p.Keys, key{i, fmt.Sprintf("%s, ECE %.3f", e.Name, c.ECE)})
	}
	if p.Keys == nil {
		return nil
	}
	return []plot{p}
}

// tolerances draws CA for every window.
func tolerances(scorers []Scored) plot {
	p := newPlot("Size of the errors", "Over all questions. The curve passes through CA1 at 0.01, and CA10 at 0.1.", "absolute error, at most", "questions, %")
	p.legend(scorers, "best constant")
	p.YTicks = ticks(p.y, 100)
	for i, label := range []string{"0.001", "0.01", "0.1", "1"} {
		p.XTicks = append(p.XTicks, tick{p.x(float64(i) / 3), label})
	}
	at := func(tolerance, share float64) point { return point{1 + math.Log10(tolerance)/3, share} }
	c := scorers[0].trusted().Total.Constant
	p.line(baseline, at(0.01, c.CA1), at(0.1, c.CA10), at(0.25, c.CA25), at(0.5, 1))
	for i, e := range scorers {
		var points []point
		within := e.trusted().Errors.Within // the last is all the answers
		for j, count := range within {
			points = append(points, at(metric.Tolerance(j), float64(count)/float64(within[len(within)-1])))
		}
		p.line(i, points...)
	}
	return p
}

func byDepth(scorers []Scored, m measure) plot {
	p, depths := newPlot(m.name+" by depth", "", "depth of the proof", m.name+", %"), depthsOf(scorers[0].trusted())
	p.legend(scorers, "best constant")
	top := 1.0
	if p.YTicks = ticks(p.y, 100); !m.share {
		top = 0.2
		for _, e := range scorers {
			for _, s := range e.trusted().ByDepth {
				top = max(top, math.Ceil(5*max(m.of(s.Scores), m.of(s.Constant)))/5)
			}
		}
		p.YLabel, p.YTicks = "mean absolute error", ticks(p.y, top)
	}
	place := func(j int) float64 { return (float64(j) + 0.5) / float64(len(depths)) }
	for j := 0; j < len(depths); j += 1 + len(depths)/12 {
		p.XTicks = append(p.XTicks, tick{p.x(place(j)), strconv.Itoa(depths[j])})
	}
	for i, e := range scorers {
		var own, constant []point
		for j, depth := range depths {
			if s, ok := e.trusted().ByDepth[depth]; ok {
				own, constant = append(own, point{place(j), m.of(s.Scores) / top}), append(constant, point{place(j), m.of(s.Constant) / top})
				p.dot(i, own[len(own)-1], 3, fmt.Sprintf("%s, depth %d: %s on %d questions", e.Name, depth, m.format(s.Scores), s.N))
				if d := e.Rules.TrainedDepth; d != nil && depth > *d {
					p.Dots[len(p.Dots)-1].Hollow, p.Note = true, "A hollow dot is deeper than the run was trained."
				}
			}
		}
		if p.line(i, own...); i == 0 {
			p.line(baseline, constant...)
		}
	}
	return p
}

// joint draws where the predictions for each label fall.
func joint(series int, e Scored) plot {
	p := newPlot("Prediction against label", "Darker or brighter with more questions, on a logarithmic scale.", "label", "predicted probability")
	p.XTicks, p.YTicks, p.Keys = ticks(p.x, 1), ticks(p.y, 1), []key{{series, e.Name}}
	p.line(baseline, point{0, 0}, point{1, 1})
	counts, most := &e.trusted().Errors.Joint, 0
	for _, column := range counts {
		most = max(most, slices.Max(column[:]))
	}
	step := 1 / float64(len(counts))
	for i, column := range counts {
		for j, n := range column {
			if x, y := float64(i)*step, float64(j)*step; n > 0 {
				p.Cells = append(p.Cells, cell{series, p.x(x), p.y(y + step), round(p.x(step) - p.x(0)), round(p.y(0) - p.y(step)),
					round(math.Log1p(float64(n)) / math.Log1p(float64(most))),
					fmt.Sprintf("%d with a label from %.2f to %.2f, predicted from %.2f to %.2f", n, x, x+step, y, y+step)})
			}
		}
	}
	return p
}

// A span is one scorer's estimate in a row of a forest plot.
type span struct {
	row    string
	series int
	metric.Estimate
	control float64
}

// forest draws estimates with their intervals, and a tick for the control of each.
func forest(title, xLabel, control string, scorers []Scored, spans []span) plot {
	p := newPlot(title, "With 95% intervals.", xLabel, "")
	p.legend(scorers, control)
	var rows []string
	for _, s := range spans {
		if !slices.Contains(rows, s.row) {
			rows = append(rows, s.row)
		}
	}
	n, k := float64(len(rows)), float64(len(scorers))
	p.Frame.Left, p.Frame.Bottom = 132, max(p.Frame.Bottom, p.Frame.Top+n*(8+7*k))
	p.XTicks = ticks(p.x, 100)
	middle := func(row string) float64 { return 1 - (float64(slices.Index(rows, row))+0.5)/n }
	for _, name := range rows {
		label := []rune(name)
		if len(label) > 23 {
			label = append(label[:22], '…')
		}
		p.YTicks = append(p.YTicks, tick{p.y(middle(name)), string(label)})
	}
	unit := 1 / (p.Frame.Bottom - p.Frame.Top)
	for _, s := range spans {
		y := middle(s.row) + 7*unit*((k-1)/2-float64(s.series))
		p.line(s.series, point{s.Interval[0], y}, point{s.Interval[1], y})
		p.Cells = append(p.Cells, cell{baseline, p.x(s.control) - 1, p.y(y) - 4, 2, 8, 1, control + ": " + percent(s.control)})
		p.dot(s.series, point{s.Value, y}, 3, fmt.Sprintf("%s, %s: %s", scorers[s.series].Name, s.row, estimate(s.Estimate)))
	}
	return p
}

func choicePlots(scorers []Scored) []plot {
	var types, logic, probes []span
	for i, e := range scorers {
		r := e.Choice
		for j, g := range choiceGroups(r) {
			s := span{g.name, i, accuracy(g.summary), g.summary.Constant.Accuracy}
			if j < len(r.ByType) {
				types = append(types, s)
			} else {
				logic = append(logic, s)
			}
		}
		if c := r.Consistency; c != nil && c.Total.N > 0 {
			probes = append(probes, span{"same meaning: same", i, c.Total.Same, c.Total.SameByChance}, span{"same meaning: right", i, c.Total.Both, c.Total.BothConstant})
		}
		if p := r.Perception; p != nil && p.Total.N > 0 {
			if probes = append(probes, span{"new meaning: changed", i, p.Total.Changed, p.Total.Control.Value}); p.Total.Decided > 0 {
				probes = append(probes, span{"new meaning: followed", i, p.Total.Followed, p.Total.FollowedByChance})
			}
		}
	}
	plots := []plot{forest("Accuracy by logic and length", "accuracy, %", "best constant", scorers, logic)}
	if types != nil {
		plots = append(plots, forest("Accuracy by question type", "accuracy, %", "best constant", scorers, types))
	}
	if probes != nil {
		plots = append(plots, forest("Answers after an edit", "questions, %", "control", scorers, probes))
	}
	return append(plots, calibration(scorers, "score of the chosen option", "share that is right", func(e Scored) *metric.Calibration { return e.Choice.Calibration })...)
}

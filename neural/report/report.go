package report

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/logictool/logictool/neural/score"
)

// A Report is how some scorers did on one file. Each answered at least one question.
type Report struct {
	File    string
	Scorers []Scored
}

// Scored is an evaluation under the name of its scorer.
type Scored struct {
	Name string
	score.Evaluation
}

// tables returns those of one scorer, with at most so many of the questions that it did not answer.
func (e Scored) tables(failures int) (tables []table) {
	if e.Rules != nil {
		tables = ruleTables(e.Rules)
	} else {
		tables = choiceTables(e.Choice)
	}
	if e.Unanswered == 0 {
		return tables
	}
	t := table{Title: fmt.Sprintf("Unanswered, and in no figure: %d", e.Unanswered), Head: []string{"id", "place", "reason"}, Prose: true}
	for _, f := range e.Failures[:min(failures, len(e.Failures))] {
		t.add(f.ID, fmt.Sprintf("%s:%d", f.File, f.Line), f.Reason)
	}
	if len(t.Rows) < e.Unanswered {
		t.Title += fmt.Sprintf("; these are the first %d, and predict lists all", len(t.Rows))
	}
	return append(tables, t)
}

// comparison returns the tables that set several scorers side by side.
func (r Report) comparison() []table {
	switch {
	case len(r.Scorers) < 2:
		return nil
	case r.Scorers[0].Rules != nil:
		return grids(r.Scorers)
	}
	return []table{rivalry(r.Scorers)}
}

// WriteText writes the tables of each scorer, and then those that compare them.
func (r Report) WriteText(w io.Writer) error {
	var tables []table
	for _, e := range r.Scorers {
		own := e.tables(10)
		if len(r.Scorers) > 1 {
			own[0].Title = e.Name
		}
		tables = append(tables, own...)
	}
	return writeTables(w, append(tables, r.comparison()...))
}

// WriteJSON writes a line for each scorer.
func (r Report) WriteJSON(w io.Writer) error {
	type counts struct {
		Scorer     string          `json:"scorer"`
		Unanswered int             `json:"unanswered"`
		Truncated  int             `json:"truncated"`
		Failures   []score.Failure `json:"failures,omitempty"`
	}
	for _, e := range r.Scorers {
		head := counts{e.Name, e.Unanswered, e.Truncated, e.Failures}
		var line any = struct {
			counts
			*score.RuleReport
		}{head, e.Rules}
		if e.Rules == nil {
			line = struct {
				counts
				*score.ChoiceReport
				ByDepth struct{} `json:"by_depth"` // these questions have none
			}{counts: head, ChoiceReport: e.Choice}
		}
		if err := json.NewEncoder(w).Encode(line); err != nil {
			return err
		}
	}
	return nil
}

// A reportPage is what report.html shows.
type reportPage struct {
	Report
	Task       string
	Headlines  []headline
	Plots      []plot
	Comparison []table
	Sections   []section
}

// A headline is the figure by which a scorer is known.
type headline struct{ Name, Measure, Value, Beside string }

type section struct {
	Scored
	Tables []table
}

// WriteHTML writes a page with the tables, and with plots.
func (r Report) WriteHTML(w io.Writer) error {
	p := reportPage{Report: r, Comparison: r.comparison()}
	for _, e := range r.Scorers {
		p.Headlines, p.Sections = append(p.Headlines, e.headline()), append(p.Sections, section{e, e.tables(len(e.Failures))})
	}
	if first := r.Scorers[0]; first.Rules != nil {
		p.Task, p.Plots = fmt.Sprintf("%d questions about facts and rules", first.Rules.Total.N+first.Unanswered), rulePlots(r.Scorers)
	} else {
		p.Task, p.Plots = fmt.Sprintf("%d multiple-choice questions", first.Choice.Total.N+first.Unanswered), choicePlots(r.Scorers)
	}
	return writePage(w, "Evaluation on "+r.File, "report", p)
}

func (e Scored) headline() headline {
	if e.Rules == nil {
		s := e.Choice.Total
		return headline{e.Name, fmt.Sprintf("accuracy on %d questions", s.N), percent(s.Accuracy),
			fmt.Sprintf("95%% interval %s · best constant %s", interval(s.Interval), percent(s.Constant.Accuracy))}
	}
	s, which := e.Rules.Inferred, "derivable questions of depth 1+"
	if s.N == 0 {
		s, which = e.Rules.Total, "questions"
	}
	return headline{e.Name, fmt.Sprintf("CA10 on %d %s", s.N, which), percent(s.CA10), "best constant " + percent(s.Constant.CA10)}
}

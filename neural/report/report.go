// Package report lays out evaluations and explanations: as text, JSON, CSV and LaTeX, and as self-contained pages.
package report

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/logictool/logictool/neural/score"
)

// A Report is how some scorers did on one file.
type Report struct {
	File    string
	Scorers []Scored
}

// Scored is an evaluation under the name of its scorer.
type Scored struct {
	Name string
	score.Evaluation
}

// Warnings says what a reader must know of the labels, and of questions that a run was trained on.
func (r Report) Warnings() (warnings []string) {
	if e := r.Scorers[0]; e.Mislabelled > 0 {
		whose := "but the solver may misread such text; logictool audit lists them"
		if e.Rules.Published {
			whose = "so quote the figures against the exact labels"
		}
		warnings = append(warnings, fmt.Sprintf("%d rows have a label or probability that their text does not give, %s", e.Mislabelled, whose))
	}
	for _, e := range r.Scorers {
		if warning := e.overlapWarning(); warning != "" {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

func (e Scored) overlapWarning() string {
	o, n := e.Overlap, e.Counts().N
	switch {
	case o == nil:
		return ""
	case o.Unknown != nil:
		return fmt.Sprintf("cannot check whether %s was trained on these questions: %v", e.Name, o.Unknown)
	case o.AtLeast:
		return fmt.Sprintf("%s was trained on at least %d of these %d questions; it went on from a run that cannot be checked", e.Name, o.TrainedOn, n)
	case o.TrainedOn == n:
		return fmt.Sprintf("%s was trained on all %d of these questions, so none is left for a fair figure", e.Name, n)
	case o.TrainedOn > 0:
		return fmt.Sprintf("%s was trained on %d of these %d questions; the row %q leaves them out", e.Name, o.TrainedOn, n, unseen)
	}
	return ""
}

// The names of some groups of questions.
const (
	all    = "all"
	unseen = "not trained on"
)

// wholeGroups returns all the questions under a name, and then the other ways to count them all.
func wholeGroups[S any](name string, total S, notTrainedOn *S, samples *score.SampleReport[S]) []group[S] {
	groups := []group[S]{{name, total}}
	if notTrainedOn != nil {
		groups = append(groups, group[S]{unseen, *notTrainedOn})
	}
	if samples != nil {
		groups = append(groups, group[S]{fmt.Sprint("vote of ", samples.N), samples.Vote}, group[S]{fmt.Sprint("best of ", samples.N), samples.Best})
	}
	return groups
}

// tables returns the figures of one scorer. A terminal gets the intervals of the main groups alone.
func (e Scored) tables(brief bool) []table {
	if e.Rules != nil {
		return ruleTables(e.Rules, brief)
	}
	return choiceTables(e.Choice)
}

// failures lists at most so many of the questions without an answer, if there are any.
func (e Scored) failures(most int) []table {
	if e.Unanswered == 0 {
		return nil
	}
	t := table{Title: fmt.Sprintf("Unanswered, and counted as misses: %d", e.Unanswered), Head: []string{"id", "place", "reason"}, Prose: true}
	for _, f := range e.Failures[:min(most, len(e.Failures))] {
		t.add(f.ID, fmt.Sprintf("%s:%d", f.File, f.Line), f.Reason)
	}
	if len(t.Rows) < e.Unanswered {
		t.Title += fmt.Sprintf("; these are the first %d, and predict lists all", len(t.Rows))
	}
	return []table{t}
}

// comparison returns the tables that set several scorers side by side.
func (r Report) comparison() (tables []table) {
	switch {
	case len(r.Scorers) < 2:
		return nil
	case r.Scorers[0].Rules == nil:
		return []table{sideBySide(r.Scorers)}
	}
	for _, l := range labellingsOf(r.Scorers[0].Rules) {
		tables = append(append(tables, grids(r.Scorers, l)...), pairedTests(r.Scorers, l))
	}
	return tables
}

// WriteText writes the tables of each scorer, and then those that compare them.
func (r Report) WriteText(w io.Writer) error {
	var tables []table
	for _, e := range r.Scorers {
		own := append(e.tables(true), e.failures(10)...)
		if len(r.Scorers) > 1 {
			own[0].Title = joinTitles(e.Name, own[0].Title)
		}
		tables = append(tables, own...)
	}
	return writeTables(w, append(tables, r.comparison()...))
}

// A jsonHead is what a line of JSON says of either task.
type jsonHead struct {
	Scorer      string          `json:"scorer"`
	Unanswered  int             `json:"unanswered"`
	Truncated   int             `json:"truncated"`
	Mislabelled int             `json:"mislabelled,omitempty"`
	TrainedOn   *int            `json:"trained_on,omitempty"`
	Unchecked   string          `json:"trained_on_unknown,omitempty"` // why the count is missing, or may be too low
	Failures    []score.Failure `json:"failures,omitempty"`
}

// WriteJSON writes a line for each scorer.
func (r Report) WriteJSON(w io.Writer) error {
	for _, e := range r.Scorers {
		head := jsonHead{Scorer: e.Name, Unanswered: e.Unanswered, Truncated: e.Truncated, Mislabelled: e.Mislabelled, Failures: e.Failures}
		if o := e.Overlap; o != nil {
			if o.Unknown == nil {
				head.TrainedOn = &o.TrainedOn
			}
			if o.Unknown != nil || o.AtLeast {
				head.Unchecked = e.overlapWarning()
			}
		}
		var line any = struct {
			jsonHead
			*score.RuleReport
		}{head, e.Rules}
		if e.Rules == nil {
			line = struct {
				jsonHead
				*score.ChoiceReport
				ByDepth struct{} `json:"by_depth"` // these questions have none
			}{jsonHead: head, ChoiceReport: e.Choice}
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
		p.Headlines = append(p.Headlines, e.headline())
		p.Sections = append(p.Sections, section{e, append(e.tables(false), e.failures(len(e.Failures))...)})
	}
	if first := r.Scorers[0]; first.Rules != nil {
		p.Task, p.Plots = fmt.Sprintf("%d questions about facts and rules", first.Counts().N), rulePlots(r.Scorers)
	} else {
		p.Task, p.Plots = fmt.Sprintf("%d multiple-choice questions", first.Counts().N), choicePlots(r.Scorers)
	}
	return writePage(w, "Evaluation on "+r.File, "report", p)
}

// trusted returns the figures against the file's labels, unless those are known to be wrong.
func (e Scored) trusted() *score.RuleGroups { return labelling{exact: e.Rules.Published}.of(e.Rules) }

// headline is of the questions that the scorer was not trained on.
func (e Scored) headline() headline {
	which := "questions"
	if e.Overlap != nil && e.Overlap.TrainedOn > 0 && e.Overlap.TrainedOn < e.Counts().N {
		which = "questions " + unseen
	}
	beside := func(i [2]float64, constant float64) string {
		return fmt.Sprintf("95%% interval %s · best constant %s", interval(i), percent(constant))
	}
	if e.Rules == nil {
		s := e.Choice.Total
		if u := e.Choice.Unseen; u != nil && u.N > 0 {
			s = *u
		}
		return headline{e.Name, fmt.Sprintf("accuracy on %d %s", s.N, which), percent(s.Accuracy), beside(s.Interval, s.Constant.Accuracy)}
	}
	groups := e.trusted()
	s := groups.Total
	if u := groups.Unseen; u != nil && u.N > 0 {
		s = *u
	} else if groups.Inferred.N > 0 {
		s, which = groups.Inferred, "derivable questions of depth 1+"
	}
	return headline{e.Name, fmt.Sprintf("CA10 on %d %s", s.N, which), percent(s.CA10), beside(s.Intervals.CA10, s.Constant.CA10)}
}

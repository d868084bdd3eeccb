package report

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/neural/score"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var b strings.Builder
	if err := write(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// A scorerFunc answers each query by itself.
type scorerFunc func(score.Query) score.Result

func (f scorerFunc) Score(_ context.Context, queries []score.Query) (results []score.Result, _ error) {
	for _, q := range queries {
		results = append(results, f(q))
	}
	return results, nil
}

const theory = "Dave is big. Usually, if someone is big then they are green. Normally, if someone is green and not red then they are round."

// doubter gives 0.5 to everything, and has no answer about green.
func doubter(reason string) scorerFunc {
	return func(q score.Query) score.Result {
		if strings.Contains(q.Question, "green") {
			return score.Result{Err: errors.New(reason)}
		}
		return score.Result{Probability: 0.5}
	}
}

func report(t *testing.T, name, file string, opts score.EvalOptions, scorers ...score.Scorer) Report {
	t.Helper()
	r := Report{File: name}
	for _, e := range must(score.Evaluate(t.Context(), must(dataset.NewReader(name, strings.NewReader(file), dataset.Options{})).Records(), opts, scorers...)) {
		r.Scorers = append(r.Scorers, Scored{name, e})
	}
	return r
}

const rows = "context,question,proba\n\"" + theory + "\",Dave is round.,0.72\n\"" + theory + "\",Dave is green.,0.9\n\"" + theory + "\",Dave is big.,1\n"

func requireLines(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, p := range patterns {
		if !regexp.MustCompile(`(?m)^ *` + strings.ReplaceAll(p, " ", " +") + `$`).MatchString(text) {
			t.Errorf("no line %q in\n%s", p, text)
		}
	}
}

func TestGridIsInTheOrderOfTrainingDepth(t *testing.T) {
	r := report(t, "rows", rows, score.EvalOptions{}, must(score.Open(t.Context(), score.Exact, score.Options{})), doubter("no\tidea\x1b"))
	r.Scorers[0].Name, r.Scorers[0].Rules.TrainedDepth = "deep", new(2)
	r.Scorers[1].Name, r.Scorers[1].Rules.TrainedDepth = "shallow", new(1)
	requireLines(t, written(t, r.WriteText),
		`tested on shallow \(M1\) deep \(M2\) best constant`,
		`depth 1 0.0 100.0 100.0`,
		`depth 2 0.2200 0.0000 0.0000`,
		`Constraints.* \(3 steps have a fact that got no answer, and count as violated\)`,
		`all 3 1 .*`,
		`shallow CA1 -100.0 -100.0 to 100.0 1.000`,
		`2 rows:3 no idea `)
	if beyond := grids(r.Scorers, labelling{})[0].Rows[2].Beyond; !beyond[1] || beyond[2] {
		t.Errorf("at depth 2, the cells beyond training are %v", beyond)
	}
}

func TestCSVAndLaTeXKeepANameAsText(t *testing.T) {
	r := report(t, "rows", rows, score.EvalOptions{}, must(score.Open(t.Context(), score.Exact, score.Options{})), doubter("no idea"))
	r.Scorers[1].Name = `=a_b, 5% \input{x}`
	table := must(csv.NewReader(strings.NewReader(written(t, r.WriteCSV))).ReadAll())
	for _, want := range []string{
		"rows|file|all|3|0|1|ca1|1|",
		`'=a_b, 5% \input{x}|file|all|3|1|1|l1|0.54|0|1|0.093333333|`,
		`'=a_b, 5% \input{x}|file|all|3|1|1|l1_over_first|0.54|-1|1||1`,
	} {
		if !slices.ContainsFunc(table, func(cells []string) bool { return strings.HasPrefix(strings.Join(cells, "|"), want) }) {
			t.Errorf("no row %s in %q", want, table)
		}
	}
	const want = `=a\_b, 5\% \textbackslash{}input\{x\} & CA1 & $-$100.0 & $-$100.0 to 100.0 & 1.000 \\`
	if latex := written(t, r.WriteLaTeX); !strings.Contains(latex, want) || strings.Contains(latex, `\input`) {
		t.Errorf("no row %s in\n%s", want, latex)
	}
}

func TestProofShowsWhatTheModelImplies(t *testing.T) {
	e := &Explanation{Scorer: "model"}
	if err := e.addRow(t.Context(), doubter("no idea"), &dataset.Record{}, dataset.Row{Context: theory, Question: "Dave is round."}); err != nil {
		t.Fatal(err)
	}
	requireLines(t, written(t, e.WriteText),
		`0.9000 - Dave is green. \(no answer: no idea\)`,
		`0.9000 - 0.4500 - Dave is green. ⇐ Usually.*`,
		`0.7200 0.5000 - - Dave is round. ⇐ Normally.*`)
}

func TestMarksKeepEveryCharacter(t *testing.T) {
	x := must(extract.New())
	in := must(dataset.Open("../../fixtures/questions.json", dataset.Options{}))
	defer in.Close()
	for q, err := range in.Questions() {
		if err != nil {
			t.Fatal(err)
		}
		text := q.Context + " We can only win by training. The plan, therefore, fails. “Ünïcode,” she said, “works if it is tested.”"
		paths := must(x.Extract(t.Context(), text))
		for i, s := range variablesOf(paths).mark(text, paths[0]) {
			got, labels := "", 0
			for _, p := range s.Pieces {
				if got += p.Text; p.Last {
					labels++
				}
			}
			if got != paths[0][i].Sentence || labels != len(s.Args) {
				t.Errorf("%q became %q, with %d labels", paths[0][i].Sentence, got, labels)
			}
		}
	}
}

func TestUnlessDeniesItsMainClause(t *testing.T) {
	const text = "We walk unless it rains."
	paths := must(must(extract.New()).Extract(t.Context(), text))
	v := variablesOf(paths)
	s := v.mark(text, paths[0])[0]
	if s.Pieces[0].Variable.Label != "B" || s.Meaning != "¬B → A" || v.gloss("¬B") != "not: We walk" {
		t.Errorf("got %+v, and ¬B is %q", s, v.gloss("¬B"))
	}
}

func TestAnIDStaysText(t *testing.T) {
	for id, want := range map[string]string{"=1+1": "'=1+1", " @x": "' @x", `"a`: `'"a`, "-3": "-3", "a-b": "a-b", "a\tb\x1b[2J\u202e": "a b [2J "} {
		if got := written(t, func(w io.Writer) error { return WritePrediction(w, score.Prediction{ID: id}) }); got != want+"\t0\n" {
			t.Errorf("%q: got %q", id, got)
		}
	}
}

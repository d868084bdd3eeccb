package train

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/neural/internal/run"
	"github.com/logictool/logictool/neural/score"
)

type fields = map[string]any

func recordsOf(t *testing.T, path string) (records []fields) {
	for line := range bytes.Lines(must(os.ReadFile(path))) {
		records = append(records, nil)
		check(t, json.Unmarshal(line, &records[len(records)-1]))
	}
	return records
}

func fileOf(t *testing.T, records ...fields) string {
	var lines []byte
	for _, r := range records {
		lines = append(append(lines, must(json.Marshal(r))...), '\n')
	}
	path := filepath.Join(t.TempDir(), "rows.jsonl")
	check(t, os.WriteFile(path, lines, 0o666))
	return path
}

// trainBriefly trains for a few steps, and returns the run's folder and its warnings.
func trainBriefly(t *testing.T, path, encoder string, change func(*Settings)) (folder, warnings string) {
	job := newJob(t, path, Start{Encoder: encoder})
	if job.Settings.Steps, job.Settings.Batch = 3, 2; encoder == Looped {
		job.Settings.Loops = 2
	}
	change(&job.Settings)
	job.Warn = func(warning error) { warnings += warning.Error() }
	must(Run(t.Context(), job))
	return job.Folder, warnings
}

func predictions(t *testing.T, s score.Scorer, records ...fields) (all []float64) {
	check(t, score.Predict(t.Context(), s, open(t, fileOf(t, records...)).Records(), func(p score.Prediction) error {
		all = append(all, p.Probability)
		return p.Err
	}))
	return all
}

func TestPredictionSeesOnlyTheText(t *testing.T) {
	t.Parallel()
	records := recordsOf(t, ruleFile(t, 2, 5))
	for _, encoder := range []string{Looped, Tiny} {
		folder, _ := trainBriefly(t, ruleFile(t, 4, 1), encoder, func(s *Settings) { s.PCT = true })
		scorer := must(score.Open(t.Context(), folder, score.Options{}))
		whole := predictions(t, scorer, records...)
		if slices.Max(whole)-slices.Min(whole) < 1e-4 {
			t.Fatalf("%s: every prediction is %v, so the test would show nothing", encoder, whole[0])
		}
		for i, r := range records {
			alone := predictions(t, scorer, fields{"context": r["context"], "question": r["question"]})[0]
			if math.Abs(alone-whole[i]) > 1e-6 {
				t.Errorf("%s, %s: %v with labels, steps and the other rows, and %v without", encoder, r["id"], whole[i], alone)
			}
		}
	}
}

func ruleBERTRecord(rule string) fields {
	const facts = "The parent of Eve is Tom."
	return fields{
		"context": facts + " " + rule, "facts_sentence": facts, "hypothesis_sentence": "The child of Tom is Eve.",
		"hyp_weight": 0.8, "output": true, "rule": []string{"child(A,B) :- parent(B,A)."}, "rule_support": []float64{0.8},
	}
}

func TestOmitRulesHidesThemInTrainingAndScoring(t *testing.T) {
	t.Parallel()
	// Both have the same words, and so give a BERT the same vocabulary.
	right := ruleBERTRecord("If the parent of B is A then the child of A is B.")
	other := ruleBERTRecord("If the child of B is A then the parent of A is B.")
	for _, encoder := range []string{Looped, Tiny} {
		for _, omit := range []bool{false, true} {
			change := func(s *Settings) { s.OmitRules, s.PCT = omit, true }
			folder, warnings := trainBriefly(t, fileOf(t, right), encoder, change)
			second, _ := trainBriefly(t, fileOf(t, other), encoder, change)
			if same := bytes.Equal(weightsOf(folder), weightsOf(second)); same != omit || warnings != "" {
				t.Errorf("%s, omit %v: the same weights from another rule: %v; warnings: %q", encoder, omit, same, warnings)
			}
			for _, forced := range []bool{false, true} {
				scorer := must(score.Open(t.Context(), folder, score.Options{OmitRules: forced}))
				if a, b := predictions(t, scorer, right), predictions(t, scorer, other); slices.Equal(a, b) != (omit || forced) {
					t.Errorf("%s, omit %v, in scoring %v: the two rules give %v and %v", encoder, omit, forced, a, b)
				}
			}
		}
	}
}

func TestWhoseLabelsCount(t *testing.T) {
	t.Parallel()
	row := func(context string, proba float64) fields {
		return fields{"context": context, "question": "Dave is green.", "proba": proba}
	}
	const published = "Dave is big. usually , If someone is big then they are green."
	const other = "Dave is tall. Usually, if someone is tall then they are green."
	weightsAfter := func(start Start, rows ...fields) (weights []byte, warnings string, err error) {
		job := newJob(t, fileOf(t, rows...), start)
		job.Settings.Steps, job.Warn = 2, func(warning error) { warnings += warning.Error() }
		if _, err = Run(t.Context(), job); err == nil {
			weights = weightsOf(job.Folder)
		}
		return weights, warnings, err
	}
	for _, encoder := range []string{Looped, Tiny} {
		for _, c := range []struct {
			context, from string
			exact         bool
		}{{published, "", true}, {published, "file", false}, {other, "exact", true}, {other, "file", false}} {
			start := Start{Encoder: encoder, LabelsFrom: c.from}
			right, none, _ := weightsAfter(start, row(c.context, 0.9))
			wrong, warnings, err := weightsAfter(start, row(c.context, 0.2))
			if check(t, err); bytes.Equal(right, wrong) != c.exact || none != "" || !strings.HasPrefix(warnings, "1 of 1 ") {
				t.Errorf("%s, %+v: the warnings are %q, and with right labels %q", encoder, c, warnings, none)
			}
		}
		_, _, err := weightsAfter(Start{Encoder: encoder}, row(other, 0.9), row(other, 0.2))
		requireError(t, err, `rows.jsonl:2: the file gives 0.2 for "Dave is green.", and by our reading of the text it is 0.9. 1 of 2`)

		stacked := row("Dave is big. usually , often , If someone is big then they are green.", 0.2)
		if _, warnings, _ := weightsAfter(Start{Encoder: encoder}, stacked, row(published, 0.9)); !strings.HasPrefix(warnings, "1 of 2 training questions are left out") {
			t.Errorf("%s: a published row with no exact label gave the warnings %q", encoder, warnings)
		}
	}
}

func TestAlphaAndMultipliersAreLoggedAndPlotted(t *testing.T) {
	t.Parallel()
	data := fileOf(t, fields{"context": "Dave is big. Dave is red. Usually, if someone is big and red then they are green.", "question": "Dave is green."})
	folder, _ := trainBriefly(t, data, Looped, func(s *Settings) { s.PCT, s.Steps, s.PCTStart, s.Alpha, s.Batch = true, 4, 0.25, 0.5, 1 })
	lambda := 0.0
	for i, l := range metricsOf(t, folder) {
		alpha := []float64{0, 0.5, 0.45, 0.405}[i] // an epoch is one step
		lambda += alpha * l.PCT.Violation
		if math.Abs(l.PCT.Alpha-alpha) > 1e-9 || math.Abs(l.PCT.Multipliers["usually/2"]-lambda) > 1e-9 || len(l.PCT.Multipliers) != min(i, 1) {
			t.Errorf("step %d: got %+v; want α %v and λ %v", l.Step, l.PCT, alpha, lambda)
		}
	}
	for _, label := range []string{">α<", ">usually<"} {
		if !bytes.Contains(must(os.ReadFile(filepath.Join(folder, run.CurvesFile))), []byte(label)) {
			t.Errorf("the curves lack %s", label)
		}
	}
}

func TestEntailmentKeepsItsLabelsAndGetsAnEncoderOfText(t *testing.T) {
	t.Parallel()
	data := fileOf(t, fields{"premise": "Dave is big. Big people are green.", "hypothesis": "Dave is green.", "label": "not_entailment"})
	if _, warnings := trainBriefly(t, data, Tiny, func(*Settings) {}); warnings != "" {
		t.Errorf("got the warnings %q", warnings)
	}
	job := Job{Data: open(t, data)}
	if s := must(job.SettingsFor(Start{})); s.Encoder != textEncoder || s.Layout != WholeContext {
		t.Errorf("the defaults are %+v", s.Start)
	}
}

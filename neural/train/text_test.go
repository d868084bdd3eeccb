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

func TestWrongLabelsGetAWarning(t *testing.T) {
	records := recordsOf(t, ruleFile(t, 1, 1))
	if _, warnings := trainBriefly(t, fileOf(t, records...), Looped, func(*Settings) {}); warnings != "" {
		t.Errorf("right labels: %s", warnings)
	}
	records[0]["proba"], records[0]["label"] = 0.123, false // beside its proof
	records = append(records, fields{"context": "Dave is big.", "question": "Dave is big.", "label": false})
	for _, labels := range []string{"all", "steps", "question"} {
		if _, warnings := trainBriefly(t, fileOf(t, records...), Looped, func(s *Settings) { s.Labels = labels }); !strings.HasPrefix(warnings, "2 of ") {
			t.Errorf("labels %s: got %q", labels, warnings)
		}
	}
}

func TestAlphaAndMultipliersAreLoggedAndPlotted(t *testing.T) {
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

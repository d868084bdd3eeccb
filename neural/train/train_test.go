package train

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/neural/internal/cpu"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/feature"
	"github.com/logictool/logictool/neural/internal/pct"
	"github.com/logictool/logictool/neural/internal/run"
	"github.com/logictool/logictool/neural/score"
)

func evaluate(t *testing.T, folder, data string) score.Evaluation {
	return must(score.Evaluate(t.Context(), open(t, data).Records(), score.EvalOptions{}, must(score.Open(t.Context(), folder, score.Options{}))))[0]
}

func TestLoopedLearnsUnseenTheories(t *testing.T) {
	t.Parallel()
	job := newJob(t, ruleFile(t, 800, 1), Start{})
	job.Settings.Steps, job.Settings.Loops, job.Settings.PCT, job.Settings.Batch, job.Settings.Rate = 1200, 4, true, 2, 2e-3
	must(Run(t.Context(), job))
	if r := evaluate(t, job.Folder, ruleFile(t, 100, 2)).Rules.Inferred; r.L1 > 0.5*r.Constant.L1 {
		t.Errorf("the mean error is %.3f, and that of the best constant %.3f", r.L1, r.Constant.L1)
	}
	if lines := metricsOf(t, job.Folder); lines[10].PCT.Lambda != 0 || lines[len(lines)-1].PCT.Lambda == 0 {
		t.Error("the multipliers must be 0 in the warm-up, and grow after it")
	}
}

func TestTinyFitsItsQuestions(t *testing.T) {
	t.Parallel()
	job := newJob(t, choiceFile, Start{Encoder: Tiny})
	if job.Settings.Epochs, job.Settings.Batch, job.Settings.Dropout = 40, 4, 0; must(cpu.New()).Supports(device.BFloat16) {
		job.Settings.Precision = "bfloat16"
	}
	must(Run(t.Context(), job))
	if r := evaluate(t, job.Folder, choiceFile).Choice.Total; r.Accuracy != 1 {
		t.Errorf("accuracy %v, and that of the best constant %v", r.Accuracy, r.Constant.Accuracy)
	}
}

func TestLossesHaveTheirGradients(t *testing.T) {
	t.Parallel()
	rule := &example{targets: []target{{proba: 0.3}, {Literal: pct.Literal{Logit: 1, Negated: true}, proba: 0.9, label: true, level: 2}}}
	choice := &example{options: []feature.Output{{Logit: 0}, {Logit: 1}, {Logit: 1}}, answer: 1}
	for _, c := range []struct {
		loss string
		ex   *example
		want float64 // at logits of 0
	}{{"wbce", rule, 2 * math.Ln2}, {"ce", rule, 2 * math.Ln2}, {"mse", rule, 0.04 + 0.16}, {"wbce", choice, math.Log(3)}} {
		o, grad := newObjective(c.loss, nil, false), make([]float32, 2)
		at := func(a, b float32) float64 { return o.evaluate(c.ex, []float32{a, b}, make([]float32, 2)) }
		o.evaluate(c.ex, []float32{0.5, -1}, grad)
		want := []float64{(at(0.51, -1) - at(0.49, -1)) / 0.02, (at(0.5, -0.99) - at(0.5, -1.01)) / 0.02}
		if math.Abs(at(0, 0)-c.want) > 1e-6 || math.Abs(float64(grad[0])-want[0])+math.Abs(float64(grad[1])-want[1]) > 1e-4 {
			t.Errorf("%s: loss %v, want %v; gradient %v, want %v", c.loss, at(0, 0), c.want, grad, want)
		}
	}
}

func TestLabelsChooseTheTargets(t *testing.T) {
	t.Parallel()
	row := dataset.Row{
		Context:  "Dave is big. Erin is sad. Usually, if someone is big then they are green. Normally, if someone is green then they are round.",
		Question: "Dave is not round.", Proba: 0.28, Missing: dataset.Steps | dataset.Derivable,
	}
	e := must(run.Looped(1).New(must(cpu.New())))
	for labels, want := range map[string][]float32{"question": {0.28}, "steps": {0.28, 0.72, 0.9, 1}, "all": {0, 0, 0, 0, 0.72, 0.9, 1, 1}} {
		var seen counts
		ex := ruleExample(t.Context(), e, labelling{labels: labels, from: "exact", constraints: true}, item{rows: []placedRow{{Row: row}}}, &seen)
		var got []float32
		for _, target := range ex.targets {
			got = append(got, target.proba)
		}
		if slices.Sort(got); !slices.Equal(got, want) || len(ex.constraints) != 2 || seen.mislabelled != 0 {
			t.Errorf("%s: targets %v and %d constraints, want %v and 2", labels, got, len(ex.constraints), want)
		}
	}
}

// TestPassesChangeNoLoss cuts one step into batches, and into passes.
func TestPassesChangeNoLoss(t *testing.T) {
	t.Parallel()
	var first []line
	for _, cut := range [][3]int{{4, 1, 0}, {2, 2, 0}, {4, 1, 1}} {
		job := newJob(t, choiceFile, Start{Encoder: Tiny})
		s := &job.Settings
		s.Steps, s.Dropout, s.Batch, s.Accumulate, s.PassTokens = 4, 0, cut[0], cut[1], cut[2]
		must(Run(t.Context(), job))
		if first == nil {
			first = metricsOf(t, job.Folder)
		}
		for i, l := range metricsOf(t, job.Folder) {
			if math.Abs(l.Loss-first[i].Loss) > 1e-4 || math.Abs(l.Norm/first[i].Norm-1) > 1e-3 {
				t.Errorf("cut %v: got %+v, want %+v", cut, l, first[i])
			}
		}
	}
}

func TestFrozenLayersStay(t *testing.T) {
	t.Parallel()
	before := newJob(t, choiceFile, Start{Encoder: Tiny})
	before.Settings.Steps = 1
	must(Run(t.Context(), before))
	after := newJob(t, choiceFile, Start{Init: before.Folder})
	after.Settings.Steps, after.Settings.Freeze = 2, 1
	must(Run(t.Context(), after))

	dev := must(cpu.New())
	read := func(folder string) map[string][]float32 {
		m, all := must(run.Open(folder)), map[string][]float32{}
		e := must(m.New(dev))
		check(t, m.Fill(t.Context(), e, 0))
		for _, tensor := range e.Weights().Tensors() {
			all[tensor.Name] = make([]float32, tensor.Len)
			dev.Read(all[tensor.Name], tensor.Buffer)
		}
		return all
	}
	was := read(before.Folder)
	for name, now := range read(after.Folder) {
		frozen := strings.HasPrefix(name, "embeddings.") || strings.HasPrefix(name, "encoder.layer.0.")
		if strings.HasSuffix(name, ".weight") && slices.Equal(now, was[name]) != frozen {
			t.Errorf("%s: frozen is %v, and so is changed", name, frozen)
		}
	}
}

func TestHoldoutKeepsVariantsWithTheirQuestion(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	for i := range 40 {
		const format = `{"id_string": "%s", %s"context": "Text %d.", "question": "Why?", "answers": ["a", "b"], "label": 0}` + "\n"
		fmt.Fprintf(&file, format, fmt.Sprint(i), "", i)
		fmt.Fprintf(&file, format, fmt.Sprint(i, "-v1"), fmt.Sprintf(`"source": "%d", `, i), i)
	}
	in := must(dataset.NewReader("file", &file, dataset.Options{}))
	c := must(readCorpus(t.Context(), &Job{Data: in, Settings: Settings{Holdout: 0.25}}))
	if len(c.valid) < 5 || len(c.train) != 2*(40-len(c.valid)) {
		t.Errorf("%d for training and %d for validation", len(c.train), len(c.valid))
	}
	for _, v := range c.valid {
		if v.question.Source != "" || slices.ContainsFunc(c.train, func(it item) bool { return it.question.Context == v.question.Context }) {
			t.Errorf("%s is a variant, or has a relative in training", v.question.ID)
		}
	}
}

func TestEarlyStopKeepsTheBestWeights(t *testing.T) {
	t.Parallel()
	job := newJob(t, choiceFile, Start{Encoder: Tiny})
	// Validation has other answers, so it gets worse as training succeeds.
	wrong := filepath.Join(t.TempDir(), "wrong.json")
	other := strings.NewReplacer(`"label": 0`, `"label": 1`, `"label": 1`, `"label": 2`, `"label": 2`, `"label": 3`, `"label": 3`, `"label": 0`)
	check(t, os.WriteFile(wrong, []byte(other.Replace(string(must(os.ReadFile(choiceFile))))), 0o666))
	job.Valid, job.Settings.Epochs, job.Settings.Patience = open(t, wrong), 50, 2
	r := must(Run(t.Context(), job))
	if got := evaluate(t, job.Folder, wrong).Choice.Total.Accuracy; !r.Early || r.Best.Step != r.Steps-10 || got != r.Best.Accuracy {
		t.Errorf("the run ended as %+v with the best %+v, and its weights score %v", r, r.Best, got)
	}
}

func TestMemoryIsForeseenAndThenSteady(t *testing.T) {
	must(must(extract.New()).Extract(t.Context(), "The tagger loads its weights once, and they are not the run's."))
	const long = "../../fixtures/questions.json"
	job := newJob(t, long, Start{Encoder: Tiny})
	job.Settings.Steps, job.SaveEvery = 8, math.MaxInt64
	var start, begun, early, late runtime.MemStats
	var plan Plan
	job.Started = func(p Plan) {
		runtime.GC()
		runtime.ReadMemStats(&begun)
		plan = p
	}
	job.Progress = func(p Progress) {
		if stats := map[int]*runtime.MemStats{4: &early, 8: &late}[p.Step]; stats != nil {
			runtime.ReadMemStats(stats)
		}
	}
	runtime.GC()
	runtime.ReadMemStats(&start)
	must(Run(t.Context(), job))
	if used := float64(begun.HeapAlloc - start.HeapAlloc); used < 0.6*float64(plan.Memory) || used > 1.3*float64(plan.Memory) {
		t.Errorf("the run took %.0f bytes, and foresaw %d", used, plan.Memory)
	}
	if perStep := int64(late.TotalAlloc-early.TotalAlloc) / 4; perStep > plan.Memory/100 {
		t.Errorf("a step allocates %d bytes, of %d in use", perStep, plan.Memory)
	}

	small := newJob(t, long, Start{Encoder: Tiny})
	small.Memory = plan.Memory * 3 / 4
	_, err := Run(t.Context(), small)
	requireError(t, err, "lower PassTokens")
	if _, err := os.Stat(small.Folder); err == nil {
		t.Error("a refused run left a folder")
	}
}

func TestPresetsAreValid(t *testing.T) {
	t.Parallel()
	for _, name := range Presets() {
		kind := dataset.MultipleChoice
		if strings.HasPrefix(name, "pct") {
			kind = dataset.Rules
		}
		if s := must(Defaults(kind, Start{Preset: name})); s.Validate(kind) != nil || (s.Encoder == paperEncoder) == (name == "reclor-cpu") || s.Epochs == 0 {
			t.Errorf("%s: %+v", name, s)
		}
	}
}

func TestAPlateauIsReported(t *testing.T) {
	t.Parallel()
	for rate, want := range map[float64]bool{1e-12: true, 3e-3: false} {
		_, warnings := trainBriefly(t, storedData, Looped, func(s *Settings) { s.Steps, s.Batch, s.Rate = 100, 1, rate })
		if strings.Contains(warnings, "the best constant answer has 0.") != want {
			t.Errorf("at the rate %v, the warnings are %q", rate, warnings)
		}
	}
}

func TestRulesReachThePathHeadAndStayWithTheRun(t *testing.T) {
	t.Parallel()
	query := score.Query{Context: "We stay, zorp it rains.", Options: []string{"We stay.", "It rains."}}
	symbolAfter := func(start Start, rules ...RuleFile) (folder, symbol string) {
		job := newJob(t, choiceFile, start)
		job.Rules, job.Settings.Steps, job.Settings.Batch = rules, 1, 1
		must(Run(t.Context(), job))
		scorer := must(score.Open(t.Context(), job.Folder, score.Options{}))
		return job.Folder, must(score.PathMaps(t.Context(), scorer, query))[0].Units[0].Label
	}
	_, plain := symbolAfter(Start{Encoder: Tiny})
	folder, own := symbolAfter(Start{Encoder: Tiny}, RuleFile{"zorp.pl", `connective(subordinator, sa, 'Zorp', "zorp").`})
	if _, inherited := symbolAfter(Start{Init: folder}); plain != "Fact" || own != "Zorp" || inherited != own {
		t.Errorf("the symbol is %s, with rules %s, and in a run that starts from that one %s", plain, own, inherited)
	}

	job := Job{Folder: folder, Data: open(t, choiceFile), Settings: must(Stored(folder)), Resume: true, Rules: []RuleFile{{"other.pl", "a."}}}
	_, err := Run(t.Context(), job)
	requireError(t, err, "the run began with other Rules")
}

package train

import (
	"strings"
	"testing"

	"github.com/logictool/logictool/neural/score"
)

func TestTheSentenceReaderLearnsUnseenTheories(t *testing.T) {
	t.Parallel()
	job := newJob(t, ruleFile(t, 300, 1), Start{Encoder: Tiny, Layout: BySentence})
	s := &job.Settings
	s.Steps, s.Batch, s.Loops, s.ReaderLayers, s.PCT = 350, 1, 4, 1, true
	must(Run(t.Context(), job))
	if r := evaluate(t, job.Folder, ruleFile(t, 40, 2)).Rules.Inferred; r.L1 > 0.7*r.Constant.L1 {
		t.Errorf("the mean error is %.3f, and that of the best constant %.3f", r.L1, r.Constant.L1)
	}

	q := score.Query{Context: "Anne is big. Being big tends to make one red, by and large.", Question: "Anne is red."}
	answers := func(name string) bool {
		return must(must(score.Open(t.Context(), name, score.Options{})).Score(t.Context(), []score.Query{q}))[0].Err == nil
	}
	if !answers(job.Folder) || answers(score.Exact) {
		t.Error("the run must answer a text that the solver cannot read")
	}
}

func TestTheDataChoosesTheLayoutOfAPretrainedEncoder(t *testing.T) {
	t.Parallel()
	prose := fileOf(t, fields{"context": "Either it rains or it pours.", "question": "It pours.", "proba": 0.5})
	for data, want := range map[string]string{storedData: BySentence, prose: WholeContext} {
		warned := false
		job := Job{Folder: t.TempDir(), Data: open(t, data), Warn: func(w error) { warned = warned || strings.Contains(w.Error(), "far more slowly") }}
		job.Settings = must(job.SettingsFor(Start{Encoder: "../internal/encoder/testdata/models/deberta-v2"}))
		examples := 0
		job.Settings.Steps, job.Started = 1, func(p Plan) { examples = p.Examples }
		if must(Run(t.Context(), job)); job.Settings.Layout != want || warned != (want == WholeContext) || examples != len(recordsOf(t, data)) {
			t.Errorf("%s: the layout is %s, with %d examples", data, job.Settings.Layout, examples)
		}
	}
}

func TestTheSentenceReaderLeavesOutAnUnreadableQuestionAlone(t *testing.T) {
	t.Parallel()
	rows := recordsOf(t, storedData)
	job, warnings := newJob(t, fileOf(t, rows[0]), Start{Encoder: Tiny, Layout: BySentence}), ""
	job.Valid = open(t, fileOf(t, rows[1], fields{"context": rows[1]["context"], "question": "Erin is sad or blue.", "proba": 1}))
	job.Settings.Steps, job.Settings.Loops, job.Warn = 1, 1, func(warning error) { warnings += warning.Error() }
	if must(Run(t.Context(), job)); !strings.HasPrefix(warnings, "1 of 2 validation questions are left out") {
		t.Errorf("got the warnings %q", warnings)
	}
}

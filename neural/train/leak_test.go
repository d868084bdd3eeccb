package train

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/internal/run"
)

func TestValidationOnTrainingQuestionsIsCountedAndLeftOut(t *testing.T) {
	t.Parallel()
	rows := recordsOf(t, storedData)
	validate := func(start Start, data, valid []fields) (folder string, best *Validation, warnings string) {
		job := newJob(t, fileOf(t, data...), start)
		job.Valid, job.Settings.Steps = open(t, fileOf(t, valid...)), 1
		job.Warn = func(warning error) { warnings += warning.Error() }
		return job.Folder, must(Run(t.Context(), job)).Best, warnings
	}
	first, got, warnings := validate(Start{}, rows[:2], rows[1:])
	_, want, none := validate(Start{}, rows[:2], rows[2:])
	if !strings.HasPrefix(warnings, "1 of 4 validation questions are in the training data") || none != "" {
		t.Errorf("the warnings are %q, and with no leak %q", warnings, none)
	}
	if got.TrainedOn != 1 || *got.Unseen != *want {
		t.Errorf("got %+v and %+v; with no leak, %+v", got, got.Unseen, want)
	}

	second, _, _ := validate(Start{Init: first}, rows[2:3], rows[4:])
	if _, got, _ := validate(Start{Init: second}, rows[3:4], rows); got.TrainedOn != 4 {
		t.Errorf("three runs in a row trained on 4 of the questions, not on %d", got.TrainedOn)
	}

	heir, _, warnings := validate(Start{Init: storedJob(t).Folder}, rows[:1], rows[1:])
	if !strings.Contains(warnings, "cannot check") || !must(run.Fingerprints(heir)).Partial {
		t.Errorf("a start from a run of version 1 gave the warnings %q", warnings)
	}
}

func TestARunOfVersion1GetsItsFingerprintsByResuming(t *testing.T) {
	t.Parallel()
	job := storedJob(t)
	if _, err := run.Fingerprints(job.Folder); !errors.Is(err, run.ErrNoFingerprints) {
		t.Errorf("got %v", err)
	}
	must(Run(t.Context(), job))
	trained, known := must(run.Fingerprints(job.Folder)), 0
	for rec, err := range open(t, storedData).Records() {
		if check(t, err); trained.HasRow(rec.Rows[0]) != heldOut(rec.Rows[0].Context, job.Settings.Holdout) {
			known++
		}
	}
	if known != 5 {
		t.Errorf("%d of 5 rows are on the right side", known)
	}
}

func TestAUsersOwnSourceColumnDoesNotStopTheHoldout(t *testing.T) {
	t.Parallel()
	var records []fields
	for i := range 20 {
		records = append(records, fields{"context": fmt.Sprint("It rains ", i, " times."), "question": "What?", "options": []string{"a", "b"}, "label": i % 2, "id": i + 1, "source": 1 + i%2})
	}
	c := must(readCorpus(t.Context(), &Job{Data: open(t, fileOf(t, records...)), Settings: Settings{Holdout: 0.3}}))
	if len(c.valid) < 2 || len(c.train)+len(c.valid) != len(records) {
		t.Errorf("%d for training and %d for validation", len(c.train), len(c.valid))
	}
}

func TestAVariantOfATheoryIsHeldOutWithIt(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	for i := range 30 {
		original := fields{"id": fmt.Sprint("t", i), "context": fmt.Sprintf("Dave is big. If someone is big then they are a%d.", i), "question": "Dave is red.", "proba": 0}
		file.Write(append(must(json.Marshal(original)), '\n'))
	}
	in := must(dataset.NewReader("rows.jsonl", &file, dataset.Options{}))
	held, count := holdout{0.3, map[string]bool{}}, 0
	for rec, err := range in.Records() {
		check(t, err)
		original, variant := held.has(rec), held.has(rec.Variant(1, []string{"Erin is sad. " + rec.Texts[0]}))
		if original != variant {
			t.Errorf("%s: held out is %v, and for its variant %v", rec.ID, original, variant)
		}
		if original {
			count++
		}
	}
	if count == 0 {
		t.Error("nothing is held out")
	}
}

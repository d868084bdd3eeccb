package train

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/feature"
	"github.com/logictool/logictool/neural/internal/run"
)

// A record is the trainer's part of run.json.
type record struct {
	Settings  Settings      `json:"settings"`
	Steps     int           `json:"steps"`
	Data      string        `json:"data"` // a hash
	Skipped   int           `json:"skipped"`
	Truncated int           `json:"truncated"`
	Device    string        `json:"device"`
	Precision string        `json:"precision"`
	Links     *Links        `json:"links,omitempty"`
	Result    *storedResult `json:"result,omitempty"`
	run.Coverage

	// VariantsFollow says that a variant of a theory is held out with its original. Version 1 went by its own text.
	VariantsFollow bool `json:"variants_follow"`

	// Of a record that was read:
	rules         []feature.RuleFile
	hasCheckpoint bool
}

type storedResult struct {
	Steps int         `json:"steps"`
	Best  *Validation `json:"best,omitempty"`
	Early bool        `json:"early"`
}

func readRecord(dir string) (r record, err error) {
	info, err := run.ReadInfo(dir)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(info.Training, &r); err != nil || r.Steps < 1 {
		return r, fmt.Errorf("%s: the record of the training is damaged", filepath.Join(dir, run.InfoFile))
	}
	if r.rules = info.Rules; info.Version == 1 && info.Task == run.Rules { // it chose by its labels alone
		if r.Settings.LabelsFrom = "file"; r.Settings.Labels == "all" {
			r.Settings.LabelsFrom = "exact"
		}
	}
	return r, nil
}

func (r *record) attach(m *run.Model) (err error) {
	m.Training, err = json.Marshal(r)
	return err
}

// checkResume refuses a job that would make another run of this one.
func (r *record) checkResume(job *Job, c *corpus) error {
	was, now := reflect.ValueOf(r.Settings), reflect.ValueOf(job.Settings)
	for _, field := range reflect.VisibleFields(was.Type()) {
		if a, b := was.FieldByIndex(field.Index), now.FieldByIndex(field.Index); !field.Anonymous && !a.Equal(b) {
			return option.Errorf("%s: the run's {"+field.Name+"} is %v, not %v; to change it, start another run from this one with {Init}", job.Folder, a, b)
		}
	}
	sameText := func(a RuleFile, b feature.RuleFile) bool { return a.Text == b.Text }
	if len(job.Rules) > 0 && !slices.EqualFunc(job.Rules, r.rules, sameText) {
		return option.Errorf("%s: the run began with other {Rules}; resume it with those, or with none", job.Folder)
	}
	if r.Data != c.fingerprint {
		return fmt.Errorf("%s: the run began on other data; resume it with the same files for training and validation", job.Folder)
	}
	return nil
}

// SettingsFor returns those of the run that the job resumes or, if there is none, the defaults.
// It looks at the first records of the job's data, which [Run] then reads from this job.
func (job *Job) SettingsFor(start Start) (Settings, error) {
	if job.Resume {
		if s, err := Stored(job.Folder); !errors.Is(err, fs.ErrNotExist) {
			return s, err
		}
	}
	s, err := Defaults(job.Data.Kind(), start)
	hasChosen := start.Layout != "" || start.Init != "" || start.Preset != ""
	if err != nil || hasChosen || !s.readsTheories() {
		return s, err
	}
	switch first := job.peek(); {
	case len(first) > 0 && first[0].IsEntailment() && start.Encoder != Looped:
		start.Encoder, start.Layout = cmp.Or(start.Encoder, textEncoder), WholeContext
	case s.Layout == BySentence:
		if err := checkLearnable(first); err != nil {
			job.warnf("the sentence reader can learn from at most half of the first theories, so the run takes {Layout} context, which learns far more slowly; the first: %w", err)
			start.Layout = WholeContext
		}
	}
	return Defaults(job.Data.Kind(), start)
}

// Stored returns the settings of the run in a folder.
func Stored(folder string) (Settings, error) {
	r, err := readRecord(folder)
	return r.Settings, err
}

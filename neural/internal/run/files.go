package run

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/logictool/logictool/neural/internal/fingerprint"
)

// The files of a run.
const (
	InfoFile       = "run.json"
	WeightsFile    = "model.safetensors"
	CheckpointFile = "checkpoint.safetensors"
	MetricsFile    = "metrics.jsonl"
	CurvesFile     = "curves.svg"

	fingerprintsFile    = "fingerprints.json"
	configFile          = "config.json"
	tokenizerFile       = "tokenizer.json"
	tokenizerConfigFile = "tokenizer_config.json"
)

// withCommonFiles adds the files that every run has. run.json comes last, which is the order to take a run away in.
func withCommonFiles(own []string) []string {
	return slices.Concat([]string{CheckpointFile, WeightsFile, MetricsFile, CurvesFile}, own, []string{InfoFile})
}

// AllFiles lists the files that a run of the model writes.
func (m *Model) AllFiles() []string { return withCommonFiles(slices.Sorted(maps.Keys(m.files))) }

// FilesIn lists the files that the run in a folder may have written. Any other file there is the user's.
// There are none if the folder has no run.json of ours.
func FilesIn(dir string) []string {
	info, _ := ReadInfo(dir) // a run that was edited, or is of a later version, is still ours
	switch {
	case info.Format != format:
		return nil
	case info.Version == 1 && info.Looped == nil:
		return withCommonFiles([]string{configFile, tokenizerFile, tokenizerConfigFile})
	}
	return withCommonFiles(slices.DeleteFunc(info.Files, func(name string) bool { return !filepath.IsLocal(name) }))
}

// ErrNoFingerprints says that a run has no record of the questions that it was trained on.
var ErrNoFingerprints = errors.New("the run has no record of its training questions")

// Fingerprints returns those of the questions that the run in a folder, and the runs
// that it started from, were trained on. A run of version 1 gives [ErrNoFingerprints].
func Fingerprints(dir string) (*fingerprint.Set, error) {
	info, err := ReadInfo(dir)
	if err != nil {
		return nil, err
	}
	if info.Version == 1 {
		return nil, fmt.Errorf("%w, since it has format version 1", ErrNoFingerprints)
	}
	path := filepath.Join(dir, fingerprintsFile)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w, since %s is missing", ErrNoFingerprints, fingerprintsFile)
	} else if err != nil {
		return nil, err
	}
	var set fingerprint.Set
	if err := json.Unmarshal(text, &set); err != nil {
		return nil, fmt.Errorf("%s: the file is damaged: %w", path, err)
	}
	return &set, info.verify(dir, fingerprintsFile, text)
}

// SetFingerprints has [Model.Describe] store those of the training questions.
func (m *Model) SetFingerprints(set *fingerprint.Set) (err error) {
	m.files[fingerprintsFile], err = json.Marshal(set)
	return err
}

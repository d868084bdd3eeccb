// Package run is a model and its folder, which training writes and scoring reads.
package run

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/logictool/logictool/internal/atomicfile"
	"github.com/logictool/logictool/internal/textfile"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/feature"
)

const (
	format  = "logictool-run"
	version = 2
)

// The tasks that a model is trained for.
const (
	Rules   = "rules"
	Choice  = "choice"
	AnyTask = "any" // of a published model that scores a pair of texts
)

// Info is the content of run.json.
type Info struct {
	Format     string                   `json:"format"`
	Version    int                      `json:"version"`
	Task       string                   `json:"task"`
	Finished   bool                     `json:"finished"`
	Training   json.RawMessage          `json:"training"`              // the trainer's own record
	OmitRules  bool                     `json:"omit_rules,omitempty"`  // the model sees only the facts of rule data
	MaxTokens  int                      `json:"max_tokens,omitempty"`  // in a sequence of a BERT, or the units of looped
	MaxOptions int                      `json:"max_options,omitempty"` // of a question; 0 for the default
	Looped     *encoder.LoopedConfig    `json:"looped,omitempty"`
	Path       *encoder.PathConfig      `json:"path,omitempty"`      // of a BERT with the path head
	Sentences  *encoder.SentencesConfig `json:"sentences,omitempty"` // of a BERT that reads a theory sentence by sentence
	Rules      []feature.RuleFile       `json:"rules,omitempty"`     // that the user gave the extractor

	// TransformersHead is the kind of model of the transformers library whose names the
	// weights have, such as "ForMultipleChoice". If it is empty, they have our own.
	TransformersHead string `json:"transformers_head,omitempty"`
	TanhPooler       bool   `json:"tanh_pooler,omitempty"` // of a DistilBERT that began in version 1

	Files     []string          `json:"files,omitempty"`     // that the run has beside those of every run
	Checksums map[string]string `json:"checksums,omitempty"` // of this file and of those
}

// ReadInfo reads the run.json of a folder.
func ReadInfo(dir string) (Info, error) {
	var info Info
	path := filepath.Join(dir, InfoFile)
	if stat, err := os.Stat(dir); err != nil {
		return info, textfile.Named(dir, err)
	} else if !stat.IsDir() {
		return info, fmt.Errorf("%s: this is a file; name the folder of a run", dir)
	}
	text, err := textfile.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return info, fmt.Errorf("%s: this is not a run: %s: %w", dir, InfoFile, fs.ErrNotExist)
	} else if err != nil {
		return info, err
	}
	err = json.Unmarshal([]byte(text), &info)
	switch {
	case info.Version > version:
		return info, fmt.Errorf("%s: the run has format version %d, and this logictool reads up to %d; upgrade it", path, info.Version, version)
	case err != nil:
		return info, fmt.Errorf("%s: the file is damaged: %w", path, err)
	case info.Format != format || info.Version < 1 || !info.hasKnownTask():
		return info, fmt.Errorf("%s: this is not the description of a run", path)
	}
	return info, info.verify(dir, InfoFile, []byte(text))
}

func (info Info) hasKnownTask() bool {
	return info.Task == Rules || info.Task == Choice && !info.ReadsTheories()
}

// ReadsTheories reports whether one pass through the model answers all the statements about a context.
func (info Info) ReadsTheories() bool { return info.Looped != nil || info.Sentences != nil }

// checksum goes by what a JSON object says, so that an editor may lay it out anew.
func checksum(text []byte) string {
	var fields map[string]any
	_ = json.Unmarshal(text, &fields) // what is not JSON has been refused by its parser
	delete(fields, "checksums")
	sum := crc32.NewIEEE()
	fmt.Fprint(sum, fields) // with its keys sorted
	return fmt.Sprintf("%08x", sum.Sum32())
}

// verify reports a file of the run that says something else than when it was written.
func (info Info) verify(dir, name string, text []byte) error {
	if sum, ok := info.Checksums[name]; ok && sum != checksum(text) {
		return fmt.Errorf(`%s: the file is damaged, or has been edited; restore it or, to keep an edit, take "checksums" out of %s`,
			filepath.Join(dir, name), InfoFile)
	}
	return nil
}

// WriteInfo replaces the run.json of a folder.
func (m *Model) WriteInfo(dir string) error {
	m.Format, m.Version, m.Checksums = format, version, map[string]string{}
	m.Files = slices.Sorted(maps.Keys(m.files))
	text, err := json.Marshal(m.Info)
	if err != nil {
		return err
	}
	m.Checksums[InfoFile] = checksum(text)
	for name, content := range m.files {
		m.Checksums[name] = checksum(content)
	}
	if text, err = json.MarshalIndent(m.Info, "", "  "); err != nil {
		return err
	}
	return atomicfile.WriteFile(filepath.Join(dir, InfoFile), append(text, '\n'), true)
}

// Coverage is what a run's training data held, so that evaluation can tell what is new to the run.
// It is part of [Info.Training].
type Coverage struct {
	Depth *int     `json:"depth,omitempty"` // of the deepest row, where the file gives depths
	Types []string `json:"types,omitempty"` // of the questions, sorted
}

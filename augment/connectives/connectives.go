// Package connectives generates multiple-choice questions whose answer depends only on
// connectives, direction and negation.
//
// A context is one to three conditionals. The four options are conditionals about the same
// two statements, and entail.pl finds the one that follows. Train, dev and test share no
// subject or predicate, whatever their seeds, and dev and test each have sentence forms of their own.
package connectives

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/atomicfile"
	"github.com/logictool/logictool/internal/option"
)

// ErrSettings is wrapped by the error for [Settings] that cannot be met.
var ErrSettings = errors.New("bad settings")

const (
	maxQuestions = 1_000_000 // in train, which is held in memory to fit the baselines
	heldOut      = 1000      // questions in each of dev and test
)

type split int

const (
	train split = iota
	dev
	test
	splits
)

func (s split) String() string { return [...]string{"train", "dev", "test"}[s] }

func (s split) file() string { return s.String() + ".jsonl" }

// Settings decide a data set.
type Settings struct {
	Questions int    `json:"questions"` // in train; dev and test do not depend on it
	Seed      uint64 `json:"seed"`
}

// A Folder says where [Write] saves a data set.
type Folder struct {
	Path      string
	Force     bool   // replace the files that an earlier run's manifest lists
	Generator string // the name and version of the program, for the manifest
}

// Write saves a file for each split, and manifest.json. The folder appears whole or not at all.
func Write(ctx context.Context, settings Settings, f Folder) (*Manifest, error) {
	if settings.Questions < 1 || settings.Questions > maxQuestions {
		return nil, option.Errorf("%w: {Questions} must be from 1 to %d", ErrSettings, maxQuestions)
	}
	dir, err := atomicfile.CreateDir(f.Path, f.Force)
	if err != nil {
		return nil, err
	}
	defer dir.Abort()
	if err := dir.ReplaceOnly(dataset.GeneratedFiles, manifestName, train.file(), dev.file(), test.file()); err != nil {
		return nil, err
	}
	m := &Manifest{Version: manifestVersion, Generator: cmp.Or(f.Generator, "logictool"), Format: "jsonl", Settings: settings}
	var questions [splits][]dataset.Question
	for s := range splits {
		n := heldOut
		if s == train {
			n = settings.Questions
		}
		if questions[s], err = generate(ctx, s, n, settings.Seed); err != nil {
			return nil, err
		}
		m.Splits = append(m.Splits, count(s, questions[s]))
		if err := save(filepath.Join(dir.Path(), m.Splits[s].File), questions[s]); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Path, cmp.Or(errors.Unwrap(err), err)) // the file's name is a hidden one
		}
	}
	if m.Baselines, err = fitBaselines(ctx, questions[train], questions[test]); err != nil {
		return nil, err
	}
	text, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return nil, err
	}
	if err := atomicfile.WriteFile(filepath.Join(dir.Path(), manifestName), append(text, '\n'), false); err != nil {
		return nil, err
	}
	return m, dir.Commit()
}

// save writes JSON Lines with ReClor's fields, and ZsLR's for the type.
func save(path string, questions []dataset.Question) error {
	type record struct {
		ID       string   `json:"id_string"`
		Context  string   `json:"context"`
		Question string   `json:"question"`
		Answers  []string `json:"answers"`
		Label    int      `json:"label"`
		Type     string   `json:"qtype"`
	}
	file, err := atomicfile.Create(path, false)
	if err != nil {
		return err
	}
	defer file.Abort()
	out := json.NewEncoder(file)
	for _, q := range questions {
		if err := out.Encode(record{q.ID, q.Context, q.Text, q.Options, q.Answer, q.Type}); err != nil {
			return err
		}
	}
	return file.Commit()
}

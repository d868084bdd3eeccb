package ruletaker

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/generate"
	"github.com/logictool/logictool/problog/ruletaker/proof"
)

// ErrOptions is wrapped by the error for [Options] that cannot be met.
var ErrOptions = errors.New("invalid settings")

// Options say what data to generate. The same options give the same data, on
// any number of cores, and more theories only add to it.
type Options struct {
	Theories int             `json:"theories,omitempty"` // how many; with From, at most how many, and 0 for all
	Depth    int             `json:"depth"`              // of the deepest questions
	Wording  english.Wording `json:"wording"`            // if empty, adverbs, or with Rules numbers
	Seed     uint64          `json:"seed"`

	Variables      int     `json:"variables,omitempty"`       // the most that a rule has; 0 means 1
	UncertainFacts float64 `json:"uncertain_facts,omitempty"` // the share of stated facts that have a probability
	Evidence       float64 `json:"evidence,omitempty"`        // the share of questions that have evidence
	UnseenWordings bool    `json:"unseen_wordings,omitempty"` // the test split has natural wordings of its own

	// Split, if set, names the one split of all the theories. Those that are invented
	// for it are of one part of a data set, as [generate.Part] says; all of From are kept.
	Split string `json:"split,omitempty"`

	// Shard, from 0, is which of Shards parts to make. The parts have no theory in
	// common, and together have those of a run without shards.
	Shard  int `json:"shard,omitempty"`
	Shards int `json:"shards,omitempty"`

	// Vocabulary, if set, takes the place of RuleTaker's.
	Vocabulary *generate.Vocabulary `json:"vocabulary,omitempty"`

	// From, if set, gives theories in place of invented ones: the contexts of its
	// records. They get new probabilities and new questions.
	From iter.Seq2[*dataset.Record, error] `json:"-"`

	// Limits are for each theory. One of From that passes them is skipped, and an invented one is replaced.
	Limits proof.Limits `json:"limits,omitzero"`

	// Rules, if set, makes RuleBERT-style theories: chains of these rules, with
	// their fixed probabilities.
	Rules *generate.RuleSet `json:"-"`
}

// isSplitName reports whether a name is safe as that of a file.
func isSplitName(name string) bool {
	return len(name) <= 64 && name[0] != '.' && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.-", r)
	})
}

// checked returns the options with their defaults, and a canonical vocabulary.
func (o Options) checked() (Options, error) {
	s, fault := o.settings().Checked()
	switch {
	case o.Theories < 0 || o.Theories == 0 && o.From == nil:
		fault = errors.New("the number of theories must be at least 1")
	case o.Split != "" && !isSplitName(o.Split):
		fault = fmt.Errorf("the split %q must be named with letters, digits, dots and dashes", o.Split)
	case o.Shard < 0 || o.Shard >= max(o.Shards, 1):
		fault = fmt.Errorf("there is no shard %d of %d", o.Shard, o.Shards)
	}
	if fault != nil {
		return o, fmt.Errorf("%w: %w", ErrOptions, fault)
	}
	o.Wording, o.Vocabulary = s.Wording, s.Vocabulary
	return o, nil
}

func (o *Options) settings() generate.Settings {
	return generate.Settings{
		Depth: o.Depth, Wording: o.Wording, Seed: o.Seed, Split: o.Split,
		Variables: o.Variables, UncertainFacts: o.UncertainFacts, Evidence: o.Evidence, UnseenWordings: o.UnseenWordings,
		Adopts: o.From != nil, Limits: o.Limits, Vocabulary: o.Vocabulary, Rules: o.Rules,
	}
}

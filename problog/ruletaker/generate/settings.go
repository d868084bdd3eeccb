package generate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/proof"
)

// MaxDepth is the greatest depth of a theory.
const MaxDepth = 30

// Settings say what theories to make.
type Settings struct {
	Depth   int             // of the deepest questions
	Wording english.Wording // if empty, adverbs, or with Rules numbers
	Seed    uint64

	// Split, if set, keeps invented theories to one part of a data set; see [Part].
	Split string

	// Adopts says that the theories are given to [Generator.Adopt], each within Limits.
	Adopts bool
	Limits proof.Limits

	Vocabulary *Vocabulary // takes the place of RuleTaker's
	Rules      *RuleSet    // makes chains of these rules, with their fixed probabilities
}

// Checked returns the settings with their defaults and a canonical vocabulary, or why they cannot be met.
func (s Settings) Checked() (_ Settings, err error) {
	wordings := []english.Wording{english.Adverbs, english.Numbers}
	if s.Rules != nil {
		wordings = []english.Wording{english.Numbers, english.Unstated}
	}
	s.Wording = cmp.Or(s.Wording, wordings[0])
	switch {
	case s.Depth < 0 || s.Depth > MaxDepth:
		err = fmt.Errorf("the depth must be from 0 to %d", MaxDepth)
	case !slices.Contains(wordings, s.Wording):
		err = fmt.Errorf("the wording of these rules must be one of %v", wordings)
	case count(s.Adopts)+count(s.Rules != nil)+count(s.Vocabulary != nil) > 1:
		err = errors.New("give only one of existing theories, a rule file and a vocabulary")
	case s.Rules != nil:
		err = s.Rules.supports(s.Depth)
	case !s.Adopts:
		s.Vocabulary, err = usableVocabulary(s.Vocabulary, s.Depth)
	}
	return s, err
}

func usableVocabulary(given *Vocabulary, depth int) (*Vocabulary, error) {
	v := DefaultVocabulary()
	if given != nil {
		var err error
		if v, err = given.canonical(); err != nil {
			return nil, err
		}
	} else {
		for i, noun := range v.Nouns {
			v.Nouns[i] = "the " + noun
		}
	}
	if attributes, relations := v.supports(depth); !attributes && !relations {
		return nil, fmt.Errorf("the vocabulary is too small for depth %d: it needs a name and %d attributes, or more nouns and verbs", depth, depth+2)
	}
	return &v, nil
}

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

	Variables      int     // the most that a rule has; 0 means 1
	UncertainFacts float64 // the share of stated facts that have a probability
	Evidence       float64 // the share of questions that have evidence
	UnseenWordings bool    // the test split has natural wordings of its own

	// Split, if set, keeps invented theories to one part of a data set; see [Part].
	Split string

	// Adopts says that the theories are given to [Generator.Adopt].
	Adopts bool

	Limits proof.Limits // for each theory

	Vocabulary *Vocabulary // takes the place of RuleTaker's
	Rules      *RuleSet    // makes chains of these rules, with their fixed probabilities
}

// Checked returns the settings with their defaults and a canonical vocabulary, or why they cannot be met.
func (s Settings) Checked() (_ Settings, err error) {
	wordings := []english.Wording{english.Adverbs, english.Numbers, english.Natural}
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
	case s.Variables < 0 || s.Variables > MaxVariables:
		err = fmt.Errorf("a rule can have from 1 to %d variables", MaxVariables)
	case !isShare(s.UncertainFacts) || !isShare(s.Evidence):
		err = errors.New("a share of the facts or of the questions must be from 0 to 1")
	case s.UnseenWordings && s.Wording != english.Natural:
		err = errors.New("only natural wordings can be kept back for the test split")
	case s.Variables > 1 && (s.Adopts || s.Rules != nil):
		err = errors.New("existing theories and rule files have their own variables")
	case s.Rules != nil && s.UncertainFacts+s.Evidence > 0:
		err = errors.New("RuleBERT's records have no field for uncertain facts or evidence")
	case s.Rules != nil:
		err = s.Rules.supports(s.Depth)
	case !s.Adopts:
		s.Vocabulary, err = usableVocabulary(s.Vocabulary, s.Depth, s.Variables)
	}
	return s, err
}

func isShare(x float64) bool { return 0 <= x && x <= 1 }

func usableVocabulary(given *Vocabulary, depth, variables int) (*Vocabulary, error) {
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
	if attributes, relations := v.supports(depth); !relations && variables > 1 {
		return nil, errors.New("rules with several variables need a vocabulary with two nouns and enough verbs for the depth")
	} else if !attributes && !relations {
		return nil, fmt.Errorf("the vocabulary is too small for depth %d: it needs a name and %d attributes, or more nouns and verbs", depth, depth+2)
	}
	return &v, nil
}

package generate

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/generate/internal/invent"
	"github.com/logictool/logictool/problog/ruletaker/internal/index"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A Vocabulary is the words of invented theories. Those with attributes alone
// are about Names; those with verbs are about Nouns. Without names, or without
// nouns and verbs, that kind of theory is left out.
type Vocabulary struct {
	Names      []string `json:"names"`      // "Anne"
	Nouns      []string `json:"nouns"`      // "bald eagle"
	Attributes []string `json:"attributes"` // "big"
	Verbs      []string `json:"verbs"`      // "chases", "chase" or "talks to"
}

// DefaultVocabulary returns RuleTaker's words.
func DefaultVocabulary() Vocabulary {
	return Vocabulary{
		Names:      strings.Fields("Anne Bob Charlie Dave Erin Fiona Gary Harry"),
		Nouns:      append([]string{"bald eagle"}, strings.Fields("bear cat cow dog lion mouse rabbit squirrel tiger")...),
		Attributes: strings.Fields("big blue cold furry green kind nice quiet red rough round smart white young"),
		Verbs:      strings.Fields("chases eats likes needs sees visits"),
	}
}

// isDefault reports whether a canonical vocabulary has RuleTaker's words.
func (v *Vocabulary) isDefault() bool {
	usual, _ := usableVocabulary(nil, 0, 1)
	return reflect.DeepEqual(v, usual)
}

// ParseVocabulary reads a vocabulary from JSON. Errors begin with name.
func ParseVocabulary(name, text string) (*Vocabulary, error) {
	const example = `{"names": ["Anne"], "nouns": ["cat"], "attributes": ["big"], "verbs": ["chases"]}`
	var v Vocabulary
	if err := decodeJSON(name, text, &v, true, example); err != nil {
		return nil, err
	}
	v, err := v.canonical()
	if bad, ok := errors.AsType[badWord](err); ok {
		return nil, fmt.Errorf("%s:%d: %w", name, lineAt(text, strings.Index(text, `"`+bad.word+`"`)), err)
	}
	return &v, err
}

type badWord struct{ kind, word string }

func (e badWord) Error() string {
	return fmt.Sprintf("the %s %q would not be read back from a sentence; use plain words that are not part of the grammar", e.kind, e.word)
}

// canonical returns the words as facts hold them. It refuses a word that would
// not be read back as it was written.
func (v Vocabulary) canonical() (Vocabulary, error) {
	either := func(name string) []theory.Fact {
		return []theory.Fact{theory.Relation(name, theory.Is, "big"), theory.Relation(name, "sees", name)}
	}
	var errs [4]error
	v.Names, errs[0] = canonicalWords("name", v.Names, func(w string) (string, []theory.Fact) {
		w = english.WithFirst(unicode.ToUpper, w)
		return w, either(w)
	})
	v.Nouns, errs[1] = canonicalWords("noun", v.Nouns, func(w string) (string, []theory.Fact) {
		w = "the " + strings.TrimPrefix(strings.ToLower(w), "the ")
		return w, either(w)
	})
	v.Attributes, errs[2] = canonicalWords("attribute", v.Attributes, func(w string) (string, []theory.Fact) {
		w = strings.ToLower(w)
		return w, []theory.Fact{theory.Relation("Anne", theory.Is, w)}
	})
	v.Verbs, errs[3] = canonicalWords("verb", v.Verbs, func(w string) (string, []theory.Fact) {
		verb, preposition, _ := strings.Cut(strings.ToLower(w), " ")
		w = strings.TrimSpace(english.ThirdPerson(verb) + " " + preposition)
		return w, []theory.Fact{theory.Relation("the cat", w, "the dog")}
	})
	return v, cmp.Or(errs[:]...)
}

// canonicalWords checks a list by the facts in which use puts each word.
func canonicalWords(kind string, list []string, use func(string) (string, []theory.Fact)) ([]string, error) {
	var result index.Index[string]
	for _, given := range list {
		w, facts := use(strings.Join(strings.Fields(given), " "))
		if w == "" || slices.ContainsFunc(facts, func(f theory.Fact) bool { return !english.ReadsBack(f) }) {
			return nil, badWord{kind, given}
		}
		result.Add(w)
	}
	return result.Items, nil
}

// attributesAlone is how many attributes a theory without relations has:
// RuleTaker's 7, or more for a longer chain.
func attributesAlone(depth int) int { return max(7, depth+2) }

// relationWords returns how many attributes and verbs a theory with relations
// has: RuleTaker's 5 and 3, or more. It reports false if the words are too few.
func (v *Vocabulary) relationWords(depth int) (attributes, verbs int, ok bool) {
	subjects := min(len(v.Nouns), invent.MaxSubjects)
	if subjects < 2 {
		return 0, 0, false
	}
	attributes = min(len(v.Attributes), max(5, depth/2))
	verbs = min(len(v.Verbs), max(3, (depth+3)/4, (depth+3-attributes+subjects-1)/subjects))
	return attributes, verbs, verbs > 0 && attributes+verbs*subjects >= depth+3
}

// supports reports which kinds of theory the words can make at a depth.
func (v *Vocabulary) supports(depth int) (attributes, relations bool) {
	_, _, relations = v.relationWords(depth)
	return len(v.Names) > 0 && len(v.Attributes) >= depth+2, relations
}

package parse

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
)

// afterDash lists words that begin a phrase, and so do not end a hyphenated compound.
var afterDash = word.NewSet(`a an the and but or if unless because since although though when whereas which who that those
	these this it they he she we such especially even for as is are was were has have namely perhaps not so`)

// IsAdverb reports whether t is tagged as an adverb.
func (t *Token) IsAdverb() bool { return strings.HasPrefix(t.Tag, "RB") }

// IsNoun reports whether t is tagged as a noun.
func (t *Token) IsNoun() bool { return strings.HasPrefix(t.Tag, "NN") }

// IsVerb reports whether t is tagged as a verb of any form.
func (t *Token) IsVerb() bool { return strings.HasPrefix(t.Tag, "VB") || t.Tag == "MD" }

// IsFinite reports whether t is tagged as a finite verb.
func (t *Token) IsFinite() bool { return isFiniteTag(t.Tag) }

func isFiniteTag(tag string) bool { return tag == "VBZ" || tag == "VBP" || tag == "VBD" || tag == "MD" }

// isNominal reports whether t can be the head of a subject.
func (t *Token) isNominal() bool {
	switch t.Tag {
	case "PRP", "EX", "CD", "FW", "SYM":
		return true
	}
	return t.IsNoun() || t.class&(word.TakesSingular|word.TakesPlural) != 0
}

// startsNounPhrase reports whether a subject can begin with t.
func (t *Token) startsNounPhrase() bool {
	switch t.Tag {
	case "DT", "PDT", "PRP$", "JJ", "JJR", "JJS", "RBS", "RBR", "$":
		return true
	}
	return t.isNominal()
}

func hasSuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

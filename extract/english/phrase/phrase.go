package phrase

import (
	"strings"

	"github.com/logictool/logictool/extract/english/word"
)

// Presence returns a statement that the thing or deed named by a phrase is at hand:
// "there is some water" of "water", and "one trains hard" of "training hard".
// It fails where that would say something else, as of "the key" or "more water".
func Presence(phrase, agent string, remote bool) (string, bool) {
	s := phraseOf(phrase)
	if s == nil || s.find(0, len(s.tokens), conjunctions) >= 0 && s.find(0, len(s.tokens), pairing) < 1 || s.find(0, len(s.tokens), polarityItems) >= 0 {
		return "", false
	}
	if base, ok := s.deed(); ok {
		form := word.Third
		if pluralWords[agent] || agent == "I" {
			form = word.Base
		}
		return agent + " " + word.Inflect(base, form) + phrase[s.tokens[0].End:], agent != "" && !remote && base != "be"
	}
	head := s.head()
	if s.tag(s.subjectCoreEnd()) == "VBG" || strings.Contains(phrase, " being ") { // "prices rising"
		return "", false
	}
	if s.word(0) == "the" && isAbstract(head.Word) && s.subjectCoreEnd() < s.clause.Verb { // "the use of signs"
		return Presence(phrase[s.tokens[1].Start:], agent, remote)
	}
	article := s.word(0) == "a" || s.word(0) == "an"
	if !head.IsNoun() || head.Tag == "NNP" || s.Quantified() || s.definite() || !article && word.IsFunction(s.word(0)) ||
		strings.HasSuffix(s.tag(0), "R") || s.word(0) == "such" || s.find(0, s.subjectCoreEnd(), degrees) >= 0 || s.tag(1) == "POS" {
		return "", false
	}
	verb := "is"
	if remote {
		verb = "were"
	} else if head.Tag == "NNS" || head.Word == "people" {
		verb = "are"
	}
	if !article {
		phrase = "some " + phrase
	}
	return "there " + verb + " " + phrase, true
}

// degrees are amounts, whose lack is not the lack of the thing: "a high degree of skill".
var degrees = words("degree amount deal level number quantity kind type sort years hours months days time additional further extra")

// Possibility returns "success is possible" of "success". It fails unless the phrase names a deed or a state of affairs.
func Possibility(phrase string) (string, bool) {
	s := phraseOf(phrase)
	if s == nil {
		return "", false
	}
	_, deed := s.deed()
	if !deed && (s.head().Tag != "NN" || !isAbstract(s.head().Word) && s.subjectCoreEnd() > 1 || s.Quantified() || s.conjunction() >= 0) {
		return "", false
	}
	return phrase + " is possible", true
}

// Impossibility returns "new ventures are not possible" of "new ventures".
// It fails on a person or a certain thing, which can have a need and exist all the same.
func Impossibility(phrase string) (string, bool) {
	s := phraseOf(phrase)
	if s == nil || s.Quantified() {
		return "", false
	}
	if _, deed := s.deed(); deed || s.tag(0) == "VBG" && s.tag(1) == "NNS" {
		return phrase + " is not possible", true
	}
	head := s.head()
	noun := strings.TrimSuffix(head.Word, "s")
	if !isAbstract(noun) && !isAbstract(head.Word) && (len(s.tokens) > 3 || head.Tag != "NN") || isPerson(noun) || s.conjunction() >= 0 || s.find(0, len(s.tokens), to) >= 0 && s.word(0) == "a" {
		return "", false
	}
	if head.Tag == "NNS" {
		return phrase + " are not possible", true
	}
	return phrase + " is not possible", head.Tag == "NN"
}

func isAbstract(noun string) bool {
	for _, suffix := range [...]string{"tion", "sion", "ness", "ity", "ism", "ence", "ance", "cy", "ship", "ing", "al", "th", "cess", "gress", "dom", "very", "ure"} {
		if strings.HasSuffix(noun, suffix) {
			return true
		}
	}
	return noun == "use" || noun == "economy" || strings.HasSuffix(noun, "ment") && noun != "government" && noun != "department" && noun != "equipment" && noun != "instrument"
}

// phraseOf reads a noun phrase, as the subject of a statement with no predicate. It returns nil if the phrase has a pause in it.
func phraseOf(phrase string) *Statement {
	s, ok := Read(phrase + " would suffice")
	if !ok || s.clause.Subject > 0 || s.clause.Verb != len(s.tokens)-2 || !s.Tight() || s.find(0, len(s.tokens), comma) >= 0 || s.Negative() {
		return nil
	}
	return s
}

// deed returns the verb of a phrase such as "training hard".
func (s *Statement) deed() (base string, ok bool) {
	base, forms := word.Verb(s.word(0))
	next := s.tag(1)
	return base, forms == word.Gerund && (next == "DT" || next == "PRP$" || next == "PRP" || next == "IN" && s.word(1) != "of" || next == "JJ" || next == "RB" || next == "NN" && s.subjectCoreEnd() == 2 && !s.pluralHead())
}

// IsInfinitive reports whether a phrase begins with the base form of a verb, and has no pause in it.
func IsInfinitive(phrase string) bool {
	first, _, _ := strings.Cut(phrase, " ")
	_, forms := word.Verb(first)
	return forms&(word.Base|word.Guessed) == word.Base && !strings.ContainsAny(phrase, ",;:")
}

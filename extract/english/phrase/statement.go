// Package phrase reads an English declarative clause, says what is safe to do
// with it, and writes it again: denied, with another modal or subject, or as a gerund.
//
// Every rewriting may decline. None guesses, because a denial that is only
// nearly right changes what follows from a text.
package phrase

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// A Statement is a clause with a subject and a finite verb, without closing punctuation.
type Statement struct {
	text   string
	tokens []parse.Token
	clause parse.Clause
}

// Read analyses text. It fails on a fragment, a command or a question.
func Read(text string) (*Statement, bool) {
	tokens := parse.Tokenize(text)
	if len(tokens) < 2 {
		return nil, false
	}
	parse.Tag(tokens)
	clause, ok := parse.Parse(tokens)
	if !ok {
		return nil, false
	}
	s := &Statement{text, tokens, clause}
	s.adjust()
	return s, s.believable()
}

// adjust corrects the analysis where a rewriting depends on it.
func (s *Statement) adjust() {
	c := &s.clause
	for i := range s.tokens {
		if t := &s.tokens[i]; t.Text == "A" { // a statement does not begin with a capital, so this is a name
			t.Word, t.Tag = "A", "NNP"
		}
	}
	switch {
	case c.Verb > c.Subject+2 && s.phraseAt(c.Verb-2, "no", "longer"):
		c.SubjectEnd = c.Verb - 2
	case c.SubjectEnd < c.Verb && places[s.word(c.SubjectEnd)]:
		c.SubjectEnd++
	}
	if formsOfDo[s.word(c.Verb)] && c.Main == c.Verb && s.word(c.Verb+1) == "like" {
		c.Main++
	}
	c.Compound = c.Compound || s.pairedVerbs()
	// The tagger often takes the verb of a short second clause for a noun: "Tom sings or Mary dances".
	for i := c.Main + 1; i < s.predicateEnd()-2 && !c.Compound; i++ {
		verb := i + 2
		if s.word(i+1) == "the" {
			verb++
		}
		if s.tag(i) == "CC" && (s.tag(i+1) == "NNP" || verb > i+2) && s.tag(c.Verb) == "VBZ" && s.isForm(verb, word.Third) {
			c.Compound, c.Inner = true, append([]int{i}, c.Inner...)
		}
	}
}

// believable rejects the analyses that would put "not" on a word which is not the verb.
func (s *Statement) believable() bool {
	c := s.clause
	if head := s.head(); head.Tag == "JJ" && !quantifiers[head.Word] && s.subjectCoreEnd() == c.Subject+1 && !word.IsAux(s.word(c.Verb)) && c.Verb+1 == len(s.tokens) && !s.isForm(c.Subject, word.Base) {
		return false // "extreme values"
	}
	if s.isForm(0, word.Base) && opensObject[s.tag(1)] && s.tag(1) != "TO" {
		return false // a command: "call us to get a copy"
	}
	if strings.Contains(s.Subject(), " so that ") || continuations[s.word(0)] || s.word(0) == "that" && s.tag(1) == "DT" {
		return false
	}
	if s.tokens[c.Subject].Tag == "IN" && !quantifiers[s.word(c.Subject)] && !s.phraseAt(c.Subject, "that") && !s.phraseAt(c.Subject, "whether") {
		return false // the subject was not found after a fronted phrase
	}
	if word.IsAux(s.word(c.Verb)) {
		return !formsOfDo[s.word(c.Verb)] || s.tag(c.Verb+1) != "NNP"
	}
	_, opening := word.Verb(s.word(0))
	_, verb := word.Verb(s.word(c.Verb))
	if head := s.head(); verb&word.Guessed != 0 && (opening&(word.Base|word.Guessed) == word.Base && c.Verb == 1 || // "output yes"
		len(s.word(c.Verb)) < 4 || !head.IsNoun() && head.Tag != "PRP" || verb&word.Base != 0 && !s.pluralHead()) {
		return false
	}
	if s.tag(0) == "VBG" && (s.tag(c.Verb) != "VBZ" && !s.pluralHead() || c.Verb+1 == len(s.tokens)) { // "mending our bridges"
		return false
	}
	if verb&word.Participle != 0 && s.tag(c.Verb+1) == "IN" && s.tag(c.Verb-1) != "PRP" && slices.ContainsFunc(s.tokens[c.Verb+1:], isFiniteAux) {
		return false // "plants kept as pets are hardy"
	}
	// Either of two words may be the verb: "the salt changes colour", "price rises hurt the poor".
	if s.tag(c.Verb) == "VBP" && c.Verb > 1 && s.tag(c.Verb-2) == "NN" && s.isForm(c.Verb-1, word.Third) && !opensObject[s.tag(c.Verb+1)] ||
		s.tag(c.Verb) == "VBZ" && s.tag(c.Verb-1) == "NN" && s.isForm(c.Verb+1, word.Base) && opensObject[s.tag(c.Verb+2)] {
		return false
	}
	// A word that may be a noun loses to any auxiliary that no inner clause accounts for.
	end := s.predicateEnd()
	return c.Compound || !slices.ContainsFunc(s.tokens[c.Verb+1:end], isFiniteAux)
}

func isFiniteAux(t parse.Token) bool { return t.IsFinite() && word.IsAux(t.Word) }

var opensObject = words("DT PRP PRP$ TO")

// isForm reports whether token i is spelt as that form of a verb in the table.
func (s *Statement) isForm(i int, form word.Form) bool {
	_, forms := word.Verb(s.word(i))
	return forms&form != 0 && forms&word.Guessed == 0
}

// Simple reports whether s is one clause of at most n words.
func (s *Statement) Simple(n int) bool {
	return len(s.tokens) <= n && len(s.clause.Inner) == 0 && !s.clause.Compound
}

// Flat reports whether the predicate of s has no clause inside it.
func (s *Statement) Flat() bool { return s.predicateEnd() == len(s.tokens) }

// Obliges reports whether s says what must or should be.
func (s *Statement) Obliges() bool {
	base, _ := word.Verb(s.word(s.clause.Main))
	return weakModals[s.Modal()] || s.word(s.clause.Main+1) == "to" && (base == "have" || base == "need")
}

// Desires reports whether s is like "you want to win", after which "must" names a means and states no consequence.
func (s *Statement) Desires() bool {
	base, _ := word.Verb(s.word(s.clause.Main))
	return base == "want" || base == "wish" || base == "hope" || base == "intend" || aims[s.head().Word]
}

// Adverse reports whether the predicate is negative in sense alone: "fails to pay".
func (s *Statement) Adverse() bool {
	return s.find(s.clause.Verb, s.predicateEnd(), adverse) >= 0 || s.word(s.clause.Subject) == "few" || s.word(s.clause.Subject) == "little"
}

// Compares reports whether the predicate has a comparative, other than of a number.
func (s *Statement) Compares() bool {
	for i := s.clause.Verb; i < s.predicateEnd(); i++ {
		if tag := s.tag(i); tag == "JJR" || tag == "RBR" || s.word(i) == "less" || s.word(i) == "more" {
			than := s.find(i, len(s.tokens), comparing)
			return than < 0 || s.tag(than+1) != "CD"
		}
	}
	return false
}

// Lexical reports whether the verb is one word, and is neither "be" nor "have": "rains", but not "is wet".
func (s *Statement) Lexical() bool {
	return !word.IsAux(s.word(s.clause.Verb)) || formsOfDo[s.word(s.clause.Verb)]
}

// Imminent reports whether s has a word such as "soon", which cannot go with "will have".
func (s *Statement) Imminent() bool { return s.find(0, len(s.tokens), imminence) >= 0 }

// Additive reports whether s has "also", "too" or "even", which point to something else that is so.
func (s *Statement) Additive() bool {
	return s.find(0, s.clause.Main+2, additives) >= 0 || s.word(len(s.tokens)-1) == "too"
}

func (s *Statement) String() string { return s.text }

// word returns the word of token i, or "" beyond either end.
func (s *Statement) word(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].Word
}

// tag returns the tag of token i, or "" beyond either end.
func (s *Statement) tag(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].Tag
}

func (s *Statement) phraseAt(i int, words ...string) bool {
	for j, w := range words {
		if s.word(i+j) != w {
			return false
		}
	}
	return true
}

// find returns the first of tokens[from:to] that is one of words, or -1.
func (s *Statement) find(from, to int, words wordSet) int {
	for i := from; i < min(to, len(s.tokens)); i++ {
		if words[s.tokens[i].Word] {
			return i
		}
	}
	return -1
}

// predicateEnd returns where the first clause inside the predicate begins, or the end.
func (s *Statement) predicateEnd() int {
	for _, i := range s.clause.Inner {
		if i > s.clause.Verb {
			return i
		}
	}
	return len(s.tokens)
}

// subjectCoreEnd returns where the phrases and clauses that modify the subject begin.
func (s *Statement) subjectCoreEnd() int {
	c := s.clause
	for i := c.Subject + 1; i < c.SubjectEnd; i++ {
		switch t := &s.tokens[i]; {
		case t.Tag == "IN" || t.Tag == "TO" || t.Tag == "," || t.Tag == "(" || slices.Contains(c.Inner, i),
			(t.Tag == "VBN" || t.Tag == "VBG") && s.tokens[i-1].IsNoun() && !s.tokens[i+1].IsNoun():
			return i
		}
	}
	return c.SubjectEnd
}

// Modal returns the modal verb of s, or "".
func (s *Statement) Modal() string {
	if w := s.word(s.clause.Verb); word.IsModal(w) {
		return w
	}
	return ""
}

// Past reports whether the finite verb is in the past tense.
func (s *Statement) Past() bool { return s.tag(s.clause.Verb) == "VBD" }

// Perfect reports whether the verbs are like "had gone" or "would have gone".
func (s *Statement) Perfect() bool {
	return s.find(s.clause.Verb, s.clause.Main, formsOfHave) >= 0
}

// Negative reports whether the main clause has a negative word.
func (s *Statement) Negative() bool {
	return s.clause.Not >= 0 || s.find(s.clause.Subject, s.subjectCoreEnd(), negatives) >= 0 ||
		s.find(s.clause.SubjectEnd, s.predicateEnd(), negatives) >= 0
}

// Event reports whether the verb is in the simple present and tells of something that
// happens, not of a state. After "if", and beside "will", such a verb speaks of the future.
func (s *Statement) Event() bool {
	c := s.clause
	if s.Modal() != "" || s.Past() || s.Perfect() {
		return false
	}
	base, _ := word.Verb(s.word(c.Main))
	if formsOfBe[s.word(c.Verb)] {
		return s.Passive() && (!states[base] || base == "be" && s.word(c.Verb+2) == "to")
	}
	return !states[base]
}

// Compound reports whether another verb or clause is coordinated with the main one.
func (s *Statement) Compound() bool { return s.clause.Compound }

// Joined reports whether s is two clauses, each with its subject, joined by "and" or the like.
func (s *Statement) Joined() bool { return s.joint() >= 0 }

// joint returns the conjunction between two coordinated clauses, or -1.
func (s *Statement) joint() int {
	for _, i := range s.clause.Inner {
		if i > s.clause.Verb && s.tag(i) == "CC" && s.clause.Compound {
			return i
		}
	}
	return -1
}

package feature

import (
	"strings"
	"unicode"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/neural/internal/encoder"
)

// The sentence reader needs only to know what a theory may be about: who is mentioned, and what might be said of
// them. This file finds that from the classes of single words. It knows no wording of a rule, and it errs towards
// too many predicates, since the model learns that a word such as "follows" is no premise and no conclusion.

var (
	// variableWords may stand for any subject.
	variableWords = word.NewSet(`someone somebody something anyone anybody anything everyone everybody everything nobody
		whoever whatever who one ones those they them it he she people person thing things individual individuals`)

	// chanceWords speak of probability or of the rule itself. As subjects they would add instances of every rule.
	chanceWords = word.NewSet(`probability chance chances odds likelihood percent time times case cases rule fact
		normally occasionally generally typically frequently probably likely unlikely all that both either`)

	// participles can open a condition. Taken for verbs, they would make an object of its subject.
	participles = word.NewSet("provided providing assuming supposing")

	// objectMarkers may stand between a predicate and its object: "is afraid of the cat".
	objectMarkers = word.NewSet("of to with at on for than about from")

	formsOfBe = word.NewSet("am is are was were be been being isn't aren't")
)

// A mention is the words of a subject, a variable or a predicate.
type mention struct {
	role       encoder.Role
	start, end int    // bytes of the sentence
	key        string // equal for all mentions of one subject, or of one predicate with one object
	isObject   bool   // it is a subject of the theory, but here the object of a predicate
}

func (w textWord) isNegation() bool {
	return w.lower == "not" || w.lower == "cannot" || strings.HasSuffix(w.lower, "n't")
}

// mayNameSomething reports whether a word can be part of a subject or a predicate.
func (w textWord) mayNameSomething() bool {
	isReserved := variableWords[w.lower] || chanceWords[w.lower] || participles[w.lower] || w.isNegation()
	return unicode.IsLetter(w.first()) && w.isContent() && !isReserved
}

func (w textWord) isCapitalized() bool { return unicode.IsUpper(w.first()) && w.mayNameSomething() }

// sentencesOf cuts a text after each full stop that is no decimal point. The next word may be in lower case, as in RuleTaker-pro's files.
func sentencesOf(text string) (sentences []string) {
	start := 0
	add := func(end int) {
		if s := strings.TrimSpace(text[start:end]); strings.ContainsFunc(s, unicode.IsLetter) {
			sentences = append(sentences, s)
		}
		start = end
	}
	for i := range len(text) {
		isDecimalPoint := i+1 < len(text) && unicode.IsDigit(rune(text[i+1]))
		if text[i] == '.' && !isDecimalPoint || text[i] == '!' || text[i] == '?' {
			add(i + 1)
		}
	}
	add(len(text))
	return sentences
}

// subjectPhrases holds the names and the definite noun phrases of a theory, in lower case: "anne", "the bald eagle".
type subjectPhrases map[string]bool

const longestSubject = 5 // words

// phrasesOf returns those of a theory's sentences, and the words of each.
func phrasesOf(sentences []string) (subjectPhrases, [][]textWord) {
	known, words, written := subjectPhrases{}, make([][]textWord, len(sentences)), word.Set{}
	for i, text := range sentences {
		words[i] = wordsOf(text)
		for _, w := range words[i] {
			written[w.text] = true
		}
	}
	for _, sentence := range words {
		known.collect(sentence, written)
	}
	return known, words
}

// collect adds those that a sentence seems to have. Its first word is no name if the theory also writes it in lower case.
func (known subjectPhrases) collect(words []textWord, written word.Set) {
	for i := 0; i < len(words); {
		n := 0
		if words[i].lower == "the" {
			n = nounPhraseAt(words[i:])
		} else if words[i].isCapitalized() && (i > 0 || !written[words[i].lower]) {
			n = nameAt(words[i:], i == 0 || !words[i-1].isWord())
		}
		if n > 0 {
			known[lowerText(words[i:i+n])] = true
		}
		i += max(n, 1)
	}
}

func (w textWord) isWord() bool { return unicode.IsLetter(w.first()) }

// nounPhraseAt returns the length of the phrase that "the" begins, or 0. It ends before a function word or a verb.
func nounPhraseAt(words []textWord) int {
	n := 1
	for n < min(len(words), longestSubject) && words[n].mayNameSomething() && (n == 1 || !looksLikeVerb(words[n:])) {
		n++
	}
	isAbstract := n < len(words) && (words[n].lower == "that" || words[n].lower == "of") // "the idea that", "the risk of"
	if n == 1 || isAbstract {
		return 0
	}
	return n
}

// looksLikeVerb reports whether the first word is a verb in the third person, or another verb before its object.
func looksLikeVerb(words []textWord) bool {
	_, forms := word.Verb(words[0].lower)
	hasObject := len(words) > 1 && (words[1].lower == "the" || words[1].lower == "to" || words[1].isCapitalized())
	isKnown := forms.Known() != 0
	return forms&word.Third != 0 && (isKnown || hasObject) || isKnown && hasObject
}

// nameAt returns the length of the name that begins with a capital, or 0. Where any word
// would have a capital, a name is known by the singular verb that follows it.
func nameAt(words []textWord, opensClause bool) int {
	n := 1
	for n < min(len(words), longestSubject) && words[n].isCapitalized() {
		n++
	}
	if !opensClause {
		return n
	}
	if _, forms := word.Verb(words[0].lower); n > 1 && forms.Known() != 0 { // "Suppose Anne is big"
		return 0
	}
	for _, w := range words[n:] {
		_, forms := word.Verb(strings.TrimSuffix(w.lower, "n't"))
		switch {
		case variableWords[w.lower]:
			return 0
		case forms&word.Third != 0 || word.IsModal(w.lower):
			return n
		case word.FixedTag(w.lower) != "RB" && !chanceWords[w.lower]: // "Anne often chases"
			return 0
		}
	}
	return 0
}

func lowerText(words []textWord) string {
	lower := make([]string, len(words))
	for i, w := range words {
		lower[i] = w.lower
	}
	return strings.Join(lower, " ")
}

// at returns the length of the subject that words begin with, or 0. It takes the shortest
// that the theory has, since a longer one may have run on into a verb: "the cat need".
func (known subjectPhrases) at(words []textWord) int {
	for n := 1; n <= min(len(words), longestSubject); n++ {
		if known[lowerText(words[:n])] {
			return n
		}
	}
	return 0
}

// mentions returns those of a sentence, in order.
func (known subjectPhrases) mentions(words []textWord) (found []mention) {
	subjectAt := func(i int) (m mention, n int) {
		if n = known.at(words[i:]); n > 0 {
			m = mention{role: encoder.SubjectRole, start: words[i].start, end: words[i+n-1].end, key: lowerText(words[i : i+n])}
		}
		return m, n
	}
	for i := 0; i < len(words); i++ {
		w := words[i]
		switch subject, n := subjectAt(i); {
		case n > 0:
			found, i = append(found, subject), i+n-1
		case variableWords[w.lower]:
			found = append(found, mention{role: encoder.VariableRole, start: w.start, end: w.end})
		case w.mayNameSomething() && !isInConnective(words, i):
			found = append(found, mention{role: encoder.PredicateRole, start: w.start, end: w.end, key: predicateKey(words, i)})
			at := objectPlace(words, i)
			if object, n := subjectAt(at); n > 0 {
				found[len(found)-1].key += " " + lowerText(words[i+1:at+n])
				object.isObject = true
				found, i = append(found, object), at+n-1
			}
		}
	}
	return found
}

// predicateKey makes one predicate of "chases" and "chase", and of "dogs" and "a dog". It keeps
// "bored" apart from "boring", and "has a dog" from "is a dog".
func predicateKey(words []textWord, i int) string {
	key := strings.TrimSuffix(words[i].lower, "'s")
	if base, forms := word.Verb(key); forms&word.Third != 0 {
		key = base
	} else {
		key, _ = word.Singular(key)
	}
	if _, forms := word.Verb(key); forms&word.Base == 0 { // a guess from spelling may have lost a last e
		key = strings.TrimSuffix(key, "e")
	}
	if i > 0 && isArticle(words[i-1].lower) {
		i--
	}
	if i > 0 && (words[i-1].lower == "has" || words[i-1].lower == "have") {
		return "has " + key
	}
	return key
}

// isInConnective reports whether a word stands where it joins clauses, as in "as soon as" or "on the assumption that".
func isInConnective(words []textWord, i int) bool {
	if i == 0 || i+1 == len(words) {
		return false
	}
	before, after := words[i-1].lower, words[i+1].lower
	return (before == "as" || before == "so") && after == "as" || before == "the" && after == "that"
}

// objectPlace returns where the object of the predicate at i would begin, or the end if it can have none.
func objectPlace(words []textWord, i int) int {
	if i+1 < len(words) && objectMarkers[words[i+1].lower] {
		return i + 2
	}
	before := i - 1
	for before >= 0 && (word.FixedTag(words[before].lower) == "RB" || chanceWords[words[before].lower]) {
		before--
	}
	if _, forms := word.Verb(words[i].lower); before >= 0 && formsOfBe[words[before].lower] && forms&word.Gerund == 0 {
		return len(words) // an attribute, as in "when it is big the cat is red"
	}
	return i + 1
}

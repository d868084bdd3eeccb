// Package word knows English words one at a time: the classes of function words, the forms of verbs,
// the plurals of nouns, and comparatives with their opposites. Words are given and returned in lower case.
package word

import "strings"

// A Set is a set of words.
type Set map[string]bool

// NewSet returns the words of a list that is divided by white space.
func NewSet(words string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// A Class is a set of roles that a function word can play.
type Class uint16

// The classes.
const (
	Relative      Class = 1 << iota // opens a clause inside a noun phrase or an object
	Subordinator                    // opens an adverbial clause
	ClauseOrNoun                    // opens an adverbial clause, or is a preposition
	Nominative                      // a pronoun that can only be a subject
	TakesPlural                     // a pronoun or quantifier that takes a plural verb
	TakesSingular                   // one that takes a singular verb
	Auxiliary
	Modal
	Reporting // a verb that takes a clause, with or without "that"
)

var classes = func() map[string]Class {
	m := map[string]Class{}
	for c, words := range map[Class]string{
		Relative:     "who whom whose which what whoever whatever whichever where why how whether whereby wherein",
		Subordinator: "if unless because although though whereas when whenever wherever while whilst lest",
		ClauseOrNoun: "as than since until till before after once",
		Nominative:   "i he she we they",
		TakesPlural:  "i we they you these those both many few several people police cattle sheep fish deer data media",
		TakesSingular: `he she it this that each either neither one someone somebody something anyone anybody anything
			everyone everybody everything nobody nothing`,
		Auxiliary: "am is are was were be been being have has had having do does did",
		Modal:     "can could may might must shall should will would ought",
		Reporting: `acknowledge admit agree allege announce argue assert assume believe bet claim complain conclude confirm
			contend decide declare deny discover doubt ensure estimate expect fear feel find guess hear hope hypothesize imagine
			imply indicate infer insist know learn maintain mean note notice predict presume pretend promise prove realise realize
			reckon remember report reveal say seem show speculate state suggest suppose suspect swear tell think understand warn wish worry`,
	} {
		for word := range strings.FieldsSeq(words) {
			m[word] |= c
		}
	}
	return m
}()

// fixedTags holds the words whose tag does not depend on their neighbours.
var fixedTags = func() map[string]string {
	m := map[string]string{}
	for tag, words := range map[string]string{
		"DT":   "the a an every these those some any another no each this",
		"PRP":  "i you he she it we they me him them myself yourself himself herself itself ourselves themselves oneself",
		"PRP$": "my your his its our their",
		"NN":   "someone somebody something anyone anybody anything everyone everybody everything nobody nothing none",
		"IN": `of in on at by for from with without into onto upon among amongst between during despite toward towards against
			within throughout through under via per than if unless because although whereas whether while since until till
			unlike beyond across after during except`,
		"TO":  "to",
		"CC":  "and or but nor",
		"RB":  "not never always often seldom sometimes usually also however therefore thus hence then already perhaps rarely nevertheless nonetheless",
		"MD":  "could should would shall must ought",
		"VBZ": "is has does",
		"VBP": "am are",
		"VBD": "was were did",
		"VB":  "be",
		"VBN": "been",
		"WP":  "who whom what whoever",
		"WP$": "whose",
		"WDT": "which whatever whichever",
		"WRB": "when whenever where wherever why how",
		",":   ",",
		".":   ". ? !",
		":":   ": ; -- ...",
		"(":   "( [ {",
		")":   ") ] }",
		"''":  `"`,
		"$":   "$ £ € ¥",
	} {
		for word := range strings.FieldsSeq(words) {
			m[word] = tag
		}
	}
	return m
}()

// ClassOf returns the classes of word, or 0.
func ClassOf(word string) Class { return classes[word] }

// FixedTag returns the Penn Treebank tag of a word that has the same one everywhere, or "".
func FixedTag(word string) string { return fixedTags[word] }

// IsAux reports whether word is a modal or a form of be, have or do.
func IsAux(word string) bool { return classes[word]&(Auxiliary|Modal) != 0 }

// IsModal reports whether word is a modal verb.
func IsModal(word string) bool { return classes[word]&Modal != 0 }

// IsFunction reports whether word is a determiner, pronoun, preposition, conjunction or auxiliary.
func IsFunction(word string) bool {
	return word != "" && isLetter(word[0]) && (fixedTags[word] != "" || classes[word]&^Reporting != 0 && !pluralNouns[word])
}

var pluralNouns = NewSet("people police cattle sheep fish deer data media")

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

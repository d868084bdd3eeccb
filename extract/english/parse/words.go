package parse

import "strings"

// Set returns the words of a list that is divided by white space.
func Set(words string) map[string]bool {
	m := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		m[word] = true
	}
	return m
}

// A class is a set of roles that a function word can play.
type class uint16

const (
	relative     class = 1 << iota // opens a clause inside a noun phrase or an object
	subordinator                   // opens an adverbial clause
	eitherWay                      // opens an adverbial clause, or is a preposition
	nominative                     // a pronoun that can only be a subject
	plural                         // a pronoun or quantifier that takes a plural verb
	singular                       // one that takes a singular verb
	auxiliary
	modal
	reporting // a verb that takes a clause, with or without "that"
)

var classes = func() map[string]class {
	m := map[string]class{}
	for c, words := range map[class]string{
		relative:     "who whom whose which what whoever whatever whichever where why how whether whereby wherein",
		subordinator: "if unless because although though whereas when whenever wherever while whilst lest",
		eitherWay:    "as than since until till before after once",
		nominative:   "i he she we they",
		plural:       "i we they you these those both many few several people police cattle sheep fish deer data media",
		singular: `he she it this that each either neither one someone somebody something anyone anybody anything
			everyone everybody everything nobody nothing`,
		auxiliary: "am is are was were be been being have has had having do does did",
		modal:     "can could may might must shall should will would ought",
		reporting: `acknowledge admit agree allege announce argue assert assume believe bet claim complain conclude confirm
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

// afterDash lists words that begin a phrase, and so do not end a hyphenated compound.
var afterDash = Set(`a an the and but or if unless because since although though when whereas which who that those
	these this it they he she we such especially even for as is are was were has have namely perhaps not so`)

// IsAux reports whether word is a modal or a form of be, have or do.
func IsAux(word string) bool { return classes[word]&(auxiliary|modal) != 0 }

// IsModal reports whether word is a modal verb.
func IsModal(word string) bool { return classes[word]&modal != 0 }

// IsFunctionWord reports whether word is a determiner, pronoun, preposition, conjunction or auxiliary.
func IsFunctionWord(word string) bool {
	return word != "" && isLetter(word[0]) && (fixedTags[word] != "" || classes[word]&^reporting != 0 && !pluralNouns[word])
}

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
	return t.IsNoun() || t.class&(singular|plural) != 0
}

// startsNounPhrase reports whether a subject can begin with t.
func (t *Token) startsNounPhrase() bool {
	switch t.Tag {
	case "DT", "PDT", "PRP$", "JJ", "JJR", "JJS", "RBS", "RBR", "$":
		return true
	}
	return t.isNominal()
}

var pluralNouns = Set("people police cattle sheep fish deer data media")

package feature

import (
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/neural/internal/encoder"
)

// The looped encoder has no embedding for any name, attribute or verb, only one for each of
// these classes. Which word a token is reaches it through the word match alone,
// so a theory in words that training never saw is the same input.
const (
	otherClass     = "<other>" // first in the vocabulary
	nameClass      = "<name>"
	attributeClass = "<attribute>"
	verbClass      = "<verb>"
)

// LoopedVocabulary returns the classes, the words of the grammar, and the tens and units of a percentage.
func LoopedVocabulary() []string {
	words := append([]string{otherClass, nameClass, attributeClass, verbClass}, strings.Fields(`
		, is not does if then and all something someone it they things people
		always usually normally often sometimes occasionally seldom never with probability of %
		first second third fourth person`)...)
	for n := range 10 {
		words = append(words, strconv.Itoa(n), strconv.Itoa(10*n+10))
	}
	return words
}

// A vocabulary numbers the tokens of the looped encoder: its words, and then its relations.
type vocabulary struct {
	ids     map[string]uint16
	entries []entry
}

type entry struct {
	encoder.Token
	variable   bool // in a rule it stands for any subject, as a word of no known class may: "animals"
	endsClause bool
}

// newVocabulary marks where clauses part, as in "usually / , all big / , red things / are kind".
func newVocabulary(words, relations []string) vocabulary {
	v := vocabulary{ids: map[string]uint16{}}
	among := func(word, list string) bool { return slices.Contains(strings.Fields(list), word) }
	for i, word := range words {
		e := entry{Token: encoder.Token{Row: uint16(i), BeginsClause: among(word, ", and then")}, endsClause: among(word, "things people")}
		e.variable = word == otherClass || among(word, "something someone it they things people first")
		e.Content = e.variable || strings.HasPrefix(word, "<") || among(word, "second third fourth")
		v.ids[word], v.entries = uint16(i), append(v.entries, e)
	}
	for i, relation := range relations {
		v.ids[relation] = uint16(len(v.entries))
		v.entries = append(v.entries, entry{Token: encoder.Token{Row: v.ids[verbClass], Relation: uint16(1 + i), Content: true}})
	}
	return v
}

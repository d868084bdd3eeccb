package english

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// ThirdPerson turns "chase" into "chases", and leaves "chases" as it is.
func ThirdPerson(verb string) string {
	if isThirdPerson(verb) {
		return verb
	}
	return thirdPerson(verb)
}

func thirdPerson(base string) string { return word.Inflect(base, word.Third) }

// isThirdPerson reports whether a word is spelt like "chases".
func isThirdPerson(w string) bool {
	return len(w) > 2 && thirdPerson(theory.BaseVerb(w)) == w
}

func hasPrefix(w string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(w, prefix) })
}

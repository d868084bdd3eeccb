package english

import (
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/phrase"
)

// Negate returns the logical denial of a statement: a sentence that is true
// exactly when the statement is false. It works in both directions, so the
// denial of "No birds sing." is "Some birds sing.".
//
// Where no plainer words are certain to be right, as for "must" and "most", the
// denial begins "It is not the case that". A question, a command or a fragment
// has no denial, and ok is false.
func Negate(sentence string) (denial string, ok bool) {
	trimmed := strings.TrimSpace(sentence)
	clause := strings.TrimRight(trimmed, ".! ")
	if strings.HasSuffix(clause, "?") {
		return "", false
	}
	denial, ok = phrase.Source{Tree: parse.New(clause)}.Negate()
	if !ok {
		return "", false
	}
	if phrase.Capitalize(clause) == clause {
		denial = phrase.Capitalize(denial)
	}
	return denial + trimmed[len(clause):], true
}

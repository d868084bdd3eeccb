package english

import (
	"strings"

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
	inner, _ := phrase.Uncapitalize(clause, "")
	s, ok := phrase.Read(inner)
	if !ok {
		return "", false
	}
	if denial, ok = s.Rewrite(phrase.Change{Deny: true}); !ok {
		if denial, ok = s.DeMorgan(); !ok {
			denial = s.Wrap()
		}
	}
	if phrase.Capitalize(clause) == clause && (inner != clause || clause != trimmed || inner[:1] == denial[:1]) {
		denial = phrase.Capitalize(denial)
	}
	return denial + trimmed[len(clause):], true
}

package augment

import (
	"strings"

	"github.com/logictool/logictool/extract/english/phrase"
	"github.com/logictool/logictool/extract/english/word"
)

// quantified is the construction of "all A are B" and its like.
type quantified struct {
	phrase.Quantified
	says [2]literal // by term
}

// briefTerms is the most words in a quantified statement that is brief.
const briefTerms = 8

func (q quantified) say(w wording, a, b literal, permitted permission) (string, traits, bool) {
	ia := 0
	if q.says[0].variable() != a.variable() {
		ia = 1
	}
	subject, predicate := q.Terms[ia], q.Terms[1-ia]
	denyA, denyB := q.says[ia] != a, q.says[1-ia] != b
	// Terms change places only if both say what is so, and of one time.
	first, second := q.Terms[0], q.Terms[1]
	sameTime := (first.Tense == word.Past) == (second.Tense == word.Past) || first.IsClause()
	plain := q.Simple && first.Modal == "" && second.Modal == "" && !second.Obliges() && sameTime
	if permitted < rearranged || ia == 1 && !plain || second.Remote() {
		return "", 0, false
	}
	text, ok := q.Say(strings.TrimSpace(w.before), subject, predicate, denyA, denyB)
	isClause := subject.IsClause() || a < 0
	return text, affirmedA.when(a > 0) | affirmedB.when(b > 0) | deniedA.when(a < 0) | deniedB.when(b < 0) |
		clauseA.when(isClause) | nounA.when(!isClause) | unturned.when(ia == 0) |
		timeless.when(!first.IsClause() || first.State() || first.Tense == word.Past) | brief.when(second.Len() <= briefTerms), ok
}

// comparison is the construction of "A is taller than B".
type comparison struct {
	phrase.Comparison
	subject literal
}

func (c comparison) say(w wording, a, _ literal, permitted permission) (string, traits, bool) {
	subject := 0
	if a != c.subject {
		subject = 1
	}
	text, ok := c.Say(subject, phrase.Way(strings.Trim(w.between, " {}")))
	return text, 0, ok && permitted >= rearranged
}

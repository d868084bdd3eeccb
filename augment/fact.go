package augment

import (
	"strings"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/phrase"
	"github.com/logictool/logictool/extract/english/word"
)

// quantified is the construction of "all A are B" and its like.
type quantified struct {
	phrase.Quantified
	says [2]literal // by term

	precedes, follows bool // another statement in its sentence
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
	if w.form.category() != extract.Fact {
		if permitted < rearranged || ia == 1 || denyA || q.precedes { // an "if" would reach the next statement
			return "", 0, false
		}
		return q.sayConditional(w, a, b, denyB)
	}
	// Terms change places only if both say what is so, and of one time.
	first, second := q.Terms[0], q.Terms[1]
	sameTime := (first.Tense == word.Past) == (second.Tense == word.Past) || first.IsClause()
	isAbility := second.Modal == "can" && !first.IsClause() && !second.Passive && second.Len() <= briefTerms
	plain := q.Simple && first.Modal == "" && (second.Modal == "" || isAbility) && !second.Obliges() && sameTime
	plain = plain && !((q.precedes || q.follows) && (denyA || w.form.kind == "only")) // beside another statement, that reads as a contrast
	if permitted < rearranged || !q.Deniable || ia == 1 && !plain || second.Remote() {
		return "", 0, false
	}
	text, ok := q.Say(strings.TrimSpace(w.before), subject, predicate, denyA, denyB)
	isClause := subject.IsClause() || a < 0
	return text, affirmedA.when(a > 0) | affirmedB.when(b > 0) | deniedA.when(a < 0) | deniedB.when(b < 0) |
		clauseA.when(isClause) | nounA.when(!isClause) | unturned.when(ia == 0) |
		timeless.when(!first.IsClause() || first.State() || first.Tense == word.Past) | brief.when(second.Len() <= briefTerms), ok
}

// sayConditional says a statement about each thing as a conditional about any one. The condition stays as it is.
func (q quantified) sayConditional(w wording, a, b literal, denyMain bool) (string, traits, bool) {
	condition, main, ok := q.Conditional(w.aFirst, denyMain)
	ok = ok && !q.Terms[1].Remote() && (q.Deniable || !denyMain)
	has := affirmedA.when(a > 0) | affirmedB.when(b > 0) | unturned | actual
	if w.aFirst {
		return w.before + condition + w.between + main, has, ok && w.form.kind == sufficient
	}
	return w.before + main + w.between + condition, has, ok && q.Terms[1].Closed()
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

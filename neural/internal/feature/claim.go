package feature

import (
	"fmt"
	"maps"
	"regexp"
	"unicode"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/neural/internal/encoder"
)

// A claim is a statement that says one thing of one subject.
type claim struct {
	subject, predicate string // the keys of their mentions
	negated            bool
}

var askingHowLikely = regexp.MustCompile(`(?i)^\s*(how likely is it|is it true|what is the (probability|chance)) that `)

// claimOf reads a statement about a theory with some subjects, or a question such as "Is Anne big?"
func (known subjectPhrases) claimOf(statement string) (claim, error) {
	words := wordsOf(askingHowLikely.ReplaceAllString(statement, ""))
	c, ok := claimIn(words, known)
	if !ok { // it may bring in a subject of its own
		own := maps.Clone(known)
		own.collect(words, nil)
		c, ok = claimIn(words, own)
	}
	if !ok {
		return c, fmt.Errorf("cannot read %.60q as one statement about one subject, such as \"Anne is not big.\" or \"The cat chases the dog.\"", statement)
	}
	return c, nil
}

func claimIn(words []textWord, known subjectPhrases) (c claim, ok bool) {
	m := known.mentions(words)
	if len(m) < 2 || m[0].start != words[0].start && !(word.IsAux(words[0].lower) && m[0].start == words[1].start) {
		return c, false
	}
	end := m[len(m)-1].end
	if len(m) == 3 && m[2].isObject {
		m = m[:2]
	}
	if len(m) != 2 || m[0].role != encoder.SubjectRole || m[1].role != encoder.PredicateRole {
		return c, false
	}
	c = claim{subject: m[0].key, predicate: m[1].key}
	for _, w := range words {
		switch isBetween := w.start >= m[0].end && w.end <= m[1].start; {
		case w.start >= end && !unicode.IsPunct(w.first()):
			return c, false
		case !isBetween:
		case w.isNegation():
			c.negated = !c.negated
		case !word.IsAux(w.lower) && !isArticle(w.lower): // "never" or "probably" would change the question
			return c, false
		}
	}
	return c, true
}

package phrase

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// resolve replaces the subject of c, if it is a pronoun, by the subject of the clause before
// it in the sentence. It returns the pronoun, or "" if it did not.
func (c *reduction) resolve(before *reduction, assumed bool) string {
	if !c.parsed || !before.parsed || before.Subject >= before.SubjectEnd {
		return ""
	}
	subject := c.words[c.Subject:c.SubjectEnd]
	if len(subject) != 1 && !slices.Equal(subject, []string{"he", "or", "she"}) {
		return ""
	}
	pronoun, antecedent := subject[0], before.words[before.Subject:before.SubjectEnd]
	first := antecedent[0]
	if some := underNegation[first]; some != "" {
		first = some
	}
	indefinite := first == "someone" || first == "something" || first == "some" || first == "a"
	quantified := quantifiers[first] || existentials[first] != "" || first == "not"
	binds := indefinite && assumed
	if !before.fits(pronoun, first) || pronoun == "it" && c.hasDummySubject() || quantified && !binds {
		return ""
	}
	if binds {
		c.bound, before.bound = true, true
		antecedent[0] = "?" + first
	}
	clear(subject)
	subject[0] = strings.Join(slices.DeleteFunc(slices.Clone(antecedent), func(w string) bool { return w == "" }), " ")
	return pronoun
}

// fits reports whether pronoun can stand for the subject of c, which begins with first.
func (c *reduction) fits(pronoun, first string) bool {
	var head *parse.Token
	for i := c.Subject; i < c.SubjectEnd && (head == nil || c.tags[i].IsNoun() || c.tags[i].Tag == "POS" || c.tags[i-1].Tag == "POS"); i++ {
		if c.tags[i].IsNoun() {
			head = &c.tags[i]
		}
	}
	if head == nil {
		return false
	}
	plural := head.Tag == "NNS" || head.Tag == "NNPS" || slices.Contains(c.words[c.Subject:c.SubjectEnd], "and")
	switch pronoun {
	case "they":
		return plural || first == "someone" || first == "a" && head.Word == "person"
	case "it":
		return !plural && first != "someone"
	case "he", "she":
		rival := slices.ContainsFunc(c.tags[c.Verb:], func(t parse.Token) bool { return t.Tag == "NNP" })
		return !plural && first != "something" && !rival
	}
	return false
}

var impersonal = word.NewSet("rain rains rained raining snow snows snowed snowing sunny cloudy windy seems appears follows")

// hasDummySubject reports whether "it" stands for nothing: "it rains", "it is wise to go".
func (c *reduction) hasDummySubject() bool {
	next := c.Main + 1
	for next < len(c.words) && c.tags[next].IsAdverb() {
		next++
	}
	if impersonal[c.words[c.Main]] || next < len(c.words) && impersonal[c.words[next]] {
		return true
	}
	return next+1 < len(c.words) && c.tags[next].Tag == "JJ" && (c.words[next+1] == "that" || c.words[next+1] == "to")
}

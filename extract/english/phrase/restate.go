package phrase

import (
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// Gerund returns s as it stands after "without": "prices rising", or "rising" with no subject.
func (s *Statement) Gerund(withSubject bool) (string, bool) {
	c, g := s.clause, s.group()
	modal := g.modal == "" || g.modal == "will" || g.modal == "would"
	if !modal || c.Compound || c.Subject > 0 || g.verb < 0 || s.Negative() || s.Hedged() || s.find(0, len(s.tokens), polarityItems) >= 0 ||
		s.joinsVerb() || s.find(c.SubjectEnd, s.predicateEnd(), indefinites) >= 0 {
		return "", false
	}
	base := s.base(g.verb)
	if _, forms := word.Verb(base); forms&word.Guessed != 0 || base == "be" && strings.HasSuffix(s.word(c.Main), "ing") {
		return "", false
	}
	e := s.edit()
	e.out[c.Verb] = ""
	e.out[g.verb] = word.Inflect(base, word.Gerund)
	const longestSubject = 8 // beyond that a reader loses the thread
	switch possessive := possessives[s.word(0)]; {
	case !withSubject:
		e.delete(0, c.SubjectEnd)
	case c.SubjectEnd > longestSubject || len(c.Inner) > 0 && c.Inner[0] < c.Verb || s.find(0, c.Verb, comma) >= 0 ||
		s.Quantified() || s.word(1) == "or" || s.word(0) == "this" || s.word(0) == "that" && c.SubjectEnd == 1:
		return "", false
	case possessive != "":
		e.out[0] = possessive
	}
	return e.String(), true
}

var possessives = map[string]string{"i": "my", "we": "our", "you": "your", "he": "his", "she": "her", "they": "their"}

// joinsVerb reports whether an "and" or "or" in the predicate may join a second verb, which would have to change with the first.
func (s *Statement) joinsVerb() bool {
	for i := s.clause.Main + 1; i < len(s.tokens)-1; i++ {
		next := i + 1
		for next < len(s.tokens)-1 && s.tokens[next].IsAdverb() {
			next++
		}
		_, forms := word.Verb(s.word(next))
		if s.tag(i) == "CC" && (word.IsAux(s.word(next)) || s.tokens[next].IsVerb() && forms&(word.Base|word.Third) != 0 ||
			forms&word.Guessed == 0 && forms&(word.Base|word.Third) != 0 && opensObject[s.tag(next+1)] ||
			forms&word.Base != 0 && s.word(next+1) == "to" && s.isForm(next+2, word.Base)) {
			return true
		}
	}
	return false
}

// aims are the subjects after which "is to" defines: "the goal is to win".
var aims = words("goal aim purpose intent intention plan idea job task role objective point response way solution alternative choice option function")

// Prospect returns s with a modal in the place of its "is to" or "were to": "we can win" of "we are to win".
func (s *Statement) Prospect(modal string) (string, bool) {
	c := s.clause
	if !formsOfBe[s.word(c.Verb)] || s.word(c.Verb+1) != "to" || s.tokens[c.Verb].Text != s.word(c.Verb) || aims[s.head().Word] {
		return "", false
	}
	e := s.edit()
	e.out[c.Verb], e.out[c.Verb+1] = modal, ""
	return e.String(), true
}

// Requirement returns "X Vs" of "X must V" or "X has to V", which is what a purpose needs.
func (s *Statement) Requirement() (string, bool) {
	c, g := s.clause, s.group()
	e := s.edit()
	verb := g.verb
	switch base, _ := word.Verb(s.word(c.Main)); {
	case s.Negative() || s.Hedged() || s.Past() || s.Perfect() || s.word(c.Subject) == "there" || s.dummySubject() || s.tag(c.Main) == "VBG":
		return "", false
	case g.modal == "must" && verb >= 0:
		e.out[c.Verb] = ""
	case (g.modal == "" || g.modal == "will") && (base == "have" || base == "need") && s.word(c.Main+1) == "to" && c.Main == verb:
		e.out[c.Verb] = ""
		e.delete(c.Main, c.Main+2)
		verb = c.Main + 2
	default:
		return "", false
	}
	plural := s.plural() || s.word(c.Subject) == "i"
	_, forms := word.Verb(s.word(verb))
	if forms&word.Base == 0 || (c.Compound || s.joinsVerb()) && (!plural || s.find(verb, len(s.tokens), needsModal) >= 0) {
		return "", false // "must train and rest" would need two verbs to agree
	}
	tense := word.Third
	if plural {
		tense = word.Base
	}
	e.out[verb] = conjugate(s.word(verb), tense, map[string]string{"i": "am"}[s.word(c.Subject)])
	if s.word(verb) == "be" && verb > c.Verb+1 && g.modal == "must" { // "must first be" is "is first"
		e.out[c.Verb], e.out[verb] = e.out[verb], ""
	}
	return e.String(), true
}

var needsModal = words("be must")

// Agent returns a pronoun for the subject of s, and the statement with that pronoun as its subject.
// It fails where the subject may be a person of unknown sex, or is not one thing.
func (s *Statement) Agent() (pronoun, text string, ok bool) {
	c, head := s.clause, s.head()
	switch {
	case c.Subject > 0 || s.Quantified() || s.find(0, c.Verb, comma) >= 0 || s.tag(0) == "VBG" || s.word(0) == "there":
		return "", "", false
	case c.SubjectEnd == 1 && (speakers[head.Word] || subjectPronouns[head.Word]):
		pronoun = head.Text
	case s.plural():
		pronoun = "they"
	case head.Tag == "NN" && !isPerson(head.Word):
		pronoun = "it"
	default:
		return "", "", false
	}
	return pronoun, pronoun + s.text[s.tokens[c.SubjectEnd-1].End:], true
}

// Passive reports whether the verb is like "is built".
func (s *Statement) Passive() bool {
	next := s.find(s.clause.Verb, s.clause.Main+1, anyBe) + 1
	for next > 0 && next < len(s.tokens) && s.tokens[next].IsAdverb() {
		next++
	}
	_, forms := word.Verb(s.word(next))
	return next > 0 && forms&word.Participle != 0
}

var (
	anyBe  = words("am is are was were be been")
	people = words("person man woman child individual adult parent friend judge chef pilot nurse athlete employee candidate official boy girl critic witness")
)

func isPerson(noun string) bool {
	for _, suffix := range [...]string{"er", "or", "ist", "ian", "ant", "dent", "man"} {
		if strings.HasSuffix(noun, suffix) {
			return true
		}
	}
	return people[noun]
}

// Uninvert returns "people will follow" of "will people follow", if only one end of the subject is likely.
func Uninvert(text string) (*Statement, bool) {
	tokens := parse.Tokenize(text)
	if len(tokens) < 3 || !word.IsAux(tokens[0].Word) {
		return nil, false
	}
	const longestSubject = 8
	var found *Statement
	for k := 1; k < min(len(tokens)-1, longestSubject); k++ {
		s, ok := Read(text[tokens[1].Start:tokens[k].End] + " " + tokens[0].Text + text[tokens[k].End:])
		if !ok || s.clause.Verb != k || s.clause.SubjectEnd != k || !s.tokens[k-1].IsNoun() && s.tag(k-1) != "PRP" {
			continue
		}
		_, forms := word.Verb(s.word(k + 1))
		if formsOfBe[tokens[0].Word] && s.tag(k-1) != "PRP" && s.tag(k+1) != "JJ" && s.tag(k+1) != "VBN" ||
			!formsOfBe[tokens[0].Word] && (s.clause.Main == k || forms&word.Guessed != 0) {
			continue
		}
		if found != nil {
			return nil, false
		}
		found = s
	}
	if found != nil && found.supported() {
		e := found.edit()
		e.setVerbs(found.group())
		return Read(e.String())
	}
	return found, found != nil
}

// Indicative returns "there are rules" of the "there be rules" that follows "requires that".
func Indicative(text string) (*Statement, bool) {
	subject, predicate, subjunctive := strings.Cut(text, " be ")
	if s, ok := Read(text); ok && s.tag(s.clause.Verb) == "VBP" && !s.Quantified() && (s.head().Tag == "NNS" || pluralWords[s.head().Word]) &&
		(!subjunctive || len(subject) > s.tokens[s.clause.Verb].Start) {
		return s, true
	}
	s, ok := Read(subject + " must be " + predicate)
	if !ok || !subjunctive || s.tokens[s.clause.Verb].Start != len(subject)+1 {
		return nil, false
	}
	if text, ok = s.Requirement(); !ok {
		return nil, false
	}
	return Read(text)
}

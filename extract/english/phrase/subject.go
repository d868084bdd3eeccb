package phrase

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// Quantified reports whether the subject has a word such as "all", "most" or "someone", or a number.
func (s *Statement) Quantified() bool {
	c := s.clause
	if c.SubjectEnd == c.Subject+1 && s.word(c.Subject) == "one" || s.word(c.Subject) == "one" && s.tag(c.Subject+1) == "POS" {
		return false // "one should", "one's diet"
	}
	if s.definite() {
		return s.word(c.Subject+1) == "majority" || s.word(c.Subject+2) == "majority"
	}
	core := s.subjectCoreEnd()
	return s.tag(c.Subject) == "CD" || s.find(c.Subject, core, quantifiers) >= 0 || s.word(core) == "of" && amounts[s.word(core-1)]
}

var amounts = words("number numbers lot couple handful proportion portion share")

func (s *Statement) definite() bool {
	return definiteArticles[s.word(s.clause.Subject)] || s.tag(s.clause.Subject) == "PRP$"
}

var definiteArticles = words("the this that these those")

// Indefinite reports whether the subject is like "someone" or "a firm", which a pronoun can take up as "whichever it is".
func (s *Statement) Indefinite() bool {
	c := s.clause
	first := s.word(c.Subject)
	if first == "a" || first == "an" {
		return !s.Quantified()
	}
	return first != "some" && indefinites[first]
}

// denySubject denies a statement through the quantifier of its subject.
// If it is not done, and ok, the denial is that of the predicate.
func (e *editor) denySubject(g *group, change Change) (done, ok bool) {
	c := e.clause
	at, core := c.Subject, e.subjectCoreEnd()
	first, next := e.word(at), e.word(at+1)
	end := e.predicateEnd()
	negative := c.Not >= 0 || e.find(c.SubjectEnd, end, negatives) >= 0
	coordinated := e.conjunction()
	switch {
	case change.Generic && e.Indefinite():
		return false, coordinated < 0
	case !e.Quantified() && coordinated < 0:
		// "A dog barks" and "a dog does not bark" can both be true.
		return false, !e.Indefinite() && e.find(at, c.SubjectEnd, floating) < 0 && !floating[e.word(c.Verb+1)] ||
			e.find(at, c.SubjectEnd, floating) > core && e.find(at, c.SubjectEnd, floating) < c.SubjectEnd-1 ||
			e.word(c.Verb+1) == "all" && !e.plural()
	case negative || change.Modal != "" && !strings.HasPrefix(change.Modal, "will") || e.find(at+2, core, quantifiers) >= 0:
		return false, false
	case coordinated >= 0:
		return true, e.denyCoordinated(coordinated, g)
	case first == "not" && universal[next]:
		e.out[at] = ""
		return true, e.find(c.Verb, end, polarityItems) < 0 && !weakModals[g.modal]
	case weakModals[g.modal] || next != "one" && quantifiers[next] && at+1 < core:
		return false, false
	case universal[first]:
		e.out[at] = "not " + first
		return true, next != "that" && at+1 < c.SubjectEnd || first != "all"
	case first == "each" && next != "of" && at+1 < core:
		e.out[at] = "not every"
		return true, true
	case first == "no" && next == "one":
		e.out[at], e.out[at+1] = "someone", ""
	case first == "nobody" || first == "nothing":
		e.out[at] = "some" + first[len("no"):]
	case first == "no":
		e.out[at] = "some"
	case first == "none" && next == "of":
		e.out[at] = "some"
		if g.tense == word.Third || e.word(c.Verb) == "was" {
			e.out[at] = "at least one"
		}
	default:
		return true, e.denyExistential(change)
	}
	return true, e.find(at, c.SubjectEnd, polarityItems) < 0 && e.affirm(c.SubjectEnd)
}

var (
	universal = words("all every everyone everybody everything")
	floating  = words("all both each")
)

// denyExistential turns "some birds sing" into "no birds sing".
func (e *editor) denyExistential(change Change) bool {
	c := e.clause
	first := e.word(c.Subject)
	rest, ok := strings.CutPrefix(first, "some")
	if !ok && change.Condition {
		rest, ok = strings.CutPrefix(first, "any")
	}
	switch {
	case !ok || e.tag(c.Subject+1) == "CD" || e.find(c.SubjectEnd, min(c.Main+2, len(e.tokens)), aspects) >= 0:
		return false
	case rest == "one":
		e.out[c.Subject] = "no one"
	case rest == "" && (e.word(c.Subject+1) == "of" || c.SubjectEnd == c.Subject+1):
		e.out[c.Subject] = "none"
	default:
		e.out[c.Subject] = "no" + rest
	}
	return e.weaken(c.Main+1, e.predicateEnd())
}

// conjunction returns the "and", "or" or "nor" that joins two subjects, or -1.
func (s *Statement) conjunction() int {
	c := s.clause
	core := s.subjectCoreEnd()
	for i := c.Subject + 1; i < c.SubjectEnd; i++ {
		switch {
		case s.tag(i) != "CC" || s.tag(i-1) == "JJ" && s.tag(i+1) == "JJ" || s.phraseAt(i-1, "he", "or", "she"):
		case i < core || s.word(core) == "," || s.tag(i+1) == "DT" || s.tag(i+1) == "PRP$" || s.word(c.Subject) == "both":
			return i
		}
	}
	return -1
}

// denyCoordinated turns "Ann or Bob" into "neither Ann nor Bob", and back.
func (e *editor) denyCoordinated(conjunction int, g *group) bool {
	c := e.clause
	first := e.word(c.Subject)
	if weakModals[g.modal] || e.find(c.Subject, c.SubjectEnd, comma) >= 0 || e.find(c.Subject+1, c.SubjectEnd, quantifiers) >= 0 {
		return false
	}
	switch w := e.word(conjunction); {
	case w == "nor" && first == "neither":
		e.out[c.Subject], e.out[conjunction] = "either", "or"
		return e.affirm(c.SubjectEnd)
	case w == "or" && first == "either":
		e.out[c.Subject], e.out[conjunction] = "neither", "nor"
	case w == "or" && e.tag(c.Subject) == "NNP" && e.tag(conjunction+1) == "NNP":
		e.out[c.Subject], e.out[conjunction] = "neither "+e.out[c.Subject], "nor"
	default:
		return false
	}
	return e.weaken(c.Main+1, e.predicateEnd())
}

// head returns the token that decides the number of the subject.
func (s *Statement) head() *parse.Token { return &s.tokens[s.subjectCoreEnd()-1] }

// plural reports whether the subject takes "are".
func (s *Statement) plural() bool {
	switch verb := &s.tokens[s.clause.Verb]; {
	case verb.Tag == "VBZ" || verb.Word == "was":
		return false
	case verb.Tag == "VBP":
		return true
	}
	return s.pluralHead()
}

// pluralHead reports whether the words of the subject are plural, whatever the verb says.
func (s *Statement) pluralHead() bool {
	c, end := s.clause, s.subjectCoreEnd()
	head := s.head()
	if s.word(end) == "of" && (quantifiers[head.Word] && !singularQuantifiers[head.Word] || amounts[head.Word] && !s.definite()) { // "most of the seats"
		for end++; end < c.SubjectEnd && s.tag(end) != "IN" && !slices.Contains(c.Inner, end); end++ {
			head = &s.tokens[end]
		}
	}
	if i := s.conjunction(); s.Indefinite() && !strings.Contains(s.Subject(), "'") && !strings.Contains(s.Subject(), "’") && (i < 0 || s.tag(i+1) != "DT") {
		return false
	}
	_, forms := word.Verb(head.Word)
	return pluralWords[head.Word] || s.conjunction() >= 0 ||
		(head.Tag == "NNS" || head.Tag == "NNPS" || head.Tag != "NNP" && forms&word.Third != 0) && !strings.HasSuffix(head.Word, "ics") && head.Word != "news"
}

var singularQuantifiers = words("one each either neither another")

var pluralWords = words("they we you people these those children men women police")

// Subject returns the words of the subject.
func (s *Statement) Subject() string {
	return s.text[s.tokens[s.clause.Subject].Start:s.tokens[s.clause.SubjectEnd-1].End]
}

// lend puts the subject of other in the place of the statement's own, and makes g agree with it.
func (e *editor) lend(other *Statement, g *group) bool {
	c := e.clause
	e.delete(c.Subject, c.SubjectEnd)
	e.out[c.Subject] = other.Subject()
	if e.tokens[c.Verb].Start == e.tokens[c.Verb-1].End {
		e.out[c.Verb] = e.word(c.Verb) // "he's"
	}
	switch {
	case g.modal != "" || other.plural() == e.plural():
	case e.word(c.Verb) == "was" || e.word(c.Verb) == "were" || c.Compound:
		return false
	case g.tense == word.Past:
	case other.plural():
		g.tense = word.Base
	default:
		g.tense = word.Third
	}
	return true
}

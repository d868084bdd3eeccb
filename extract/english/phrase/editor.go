package phrase

import (
	"strings"

	"github.com/logictool/logictool/extract/english/word"
)

// An editor changes single words of a statement, and leaves every other byte as it was.
type editor struct {
	*Statement
	out []string // by token; "" deletes it
}

func (s *Statement) edit() *editor {
	e := &editor{s, make([]string, len(s.tokens))}
	for i := range s.tokens {
		e.out[i] = s.tokens[i].Text
	}
	return e
}

func (e *editor) delete(from, to int) { clear(e.out[from:to]) }

func (e *editor) String() string {
	var b strings.Builder
	b.Grow(len(e.text) + len(" does not"))
	end := 0
	for i, t := range e.tokens {
		gap := e.text[end:t.Start]
		end = t.End
		switch {
		case e.out[i] == "":
			continue
		case b.Len() == 0:
			gap = ""
		case gap == "" && t.IsWord() && e.tokens[i-1].IsWord() && (e.out[i] != t.Text || e.out[i-1] == ""):
			gap = " " // a contraction was spelt out
		}
		b.WriteString(gap)
		b.WriteString(e.out[i])
	}
	return b.String() + e.text[end:]
}

// A group is the verbs of a clause, taken apart so that they can be put together in another way.
type group struct {
	modal string    // "" if there is none
	tense word.Form // Base, Third or Past, if there is no modal
	verb  int       // the first verb that is not a modal or a supporting "do"; -1 in "she does"
	not   bool
}

func (s *Statement) group() group {
	c := s.clause
	g := group{modal: s.Modal(), tense: word.Base, verb: c.Verb, not: c.Not >= 0}
	switch s.tag(c.Verb) {
	case "VBZ":
		g.tense = word.Third
	case "VBD":
		g.tense = word.Past
	}
	if g.modal != "" || s.supported() {
		g.verb = -1
		for i := c.Verb + 1; i <= c.Main && g.verb < 0; i++ {
			if i == c.Main || word.IsAux(s.word(i)) {
				g.verb = i
			}
		}
	}
	return g
}

// supported reports whether the finite verb is the "do" of "does not go", "does go" or a bare "she does".
func (s *Statement) supported() bool {
	c := s.clause
	return formsOfDo[s.word(c.Verb)] && (c.Main > c.Verb || c.Not >= 0 || c.Verb+1 == len(s.tokens))
}

// base returns the base form of the verb at i.
func (s *Statement) base(i int) string {
	if i != s.clause.Verb {
		return s.word(i) // it follows a modal or "do"
	}
	base, _ := word.Verb(s.word(i))
	if s.word(i) == "lay" && s.Past() {
		return "lie"
	}
	if s.word(i) == "found" && !s.Past() {
		return "found"
	}
	return base
}

// setVerbs writes g in the place of the statement's verbs.
func (e *editor) setVerbs(g group) {
	c := e.clause
	finite := e.word(c.Verb)
	if c.Not >= 0 {
		e.out[c.Not] = ""
	}
	lead, base := g.modal, ""
	if g.verb >= 0 {
		base = e.base(g.verb)
	}
	auxiliary := g.verb == c.Verb && (base == "be" || base == "have" && c.Main > c.Verb || c.Not >= 0)
	switch {
	case lead != "":
	case auxiliary || base == "be":
		lead, base = conjugate(base, g.tense, finite), ""
	case g.not || g.verb < 0:
		lead = word.Inflect("do", g.tense)
	case g.verb == c.Verb && g.tense == e.group().tense:
		return
	default:
		base = word.Inflect(base, g.tense)
	}
	if lead == futurePerfect {
		lead, base = "will", "have "+word.Inflect(base, word.Participle)
	}
	if g.not {
		lead = strings.Replace(lead+" not", "can not", "cannot", 1)
	}
	if lead == finite && g.not == (c.Not >= 0) || lead == finite && c.Not >= 0 && strings.EqualFold(e.tokens[c.Not].Text, "not") {
		lead = e.tokens[c.Verb].Text // "I've not been" keeps its contraction
	}
	switch {
	case g.verb != c.Verb:
		e.out[c.Verb] = lead
		if g.verb >= 0 {
			e.out[g.verb] = base
		}
	case base == "" || auxiliary:
		e.out[c.Verb] = strings.TrimSpace(lead + " " + base)
	default: // "always goes" becomes "does not always go"
		at := c.Verb
		for at > c.SubjectEnd && e.tokens[at-1].IsAdverb() && e.word(at-1) != "also" {
			at--
		}
		if perfect, ok := strings.CutPrefix(base, "have "); ok {
			lead, base = lead+" have", perfect
		}
		e.out[c.Verb] = base
		e.out[at] = strings.TrimSpace(lead + " " + e.out[at])
	}
}

// conjugate returns a finite form of "be" or "have". It keeps "am", "was" and "were" as the text has them.
func conjugate(base string, tense word.Form, was string) string {
	switch {
	case base != "be":
		return word.Inflect(base, tense)
	case tense == word.Third:
		return "is"
	case tense == word.Past || was == "am":
		return was
	}
	return "are"
}

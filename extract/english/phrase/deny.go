package phrase

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
)

const (
	wrapper       = "it is not the case that "
	futurePerfect = "will have"
)

// A Change says how to write a statement again. The zero value changes nothing.
type Change struct {
	Deny bool

	// Condition says that the statement stood after "if" or "unless", where "any" means "some".
	Condition bool

	// Generic keeps an indefinite subject outside the denial, as in
	// "if someone is not green, they are not big".
	Generic bool

	// Modal takes the place of the tense, or of the statement's own modal. It may be "will have".
	Modal string

	// Present turns "will go" into "goes".
	Present bool

	// Subject, if set, lends its subject.
	Subject *Statement
}

// Rewrite returns s with the change made, if plain words can say that.
func (s *Statement) Rewrite(c Change) (string, bool) {
	e, g := s.edit(), s.group()
	if c.Deny {
		if inner, ok := s.unwrapped(); ok {
			return inner, c.Modal == "" && !c.Present && c.Subject == nil
		}
		if !e.deny(&g, c) {
			return "", false
		}
	}
	if c.Modal != "" {
		g.modal = c.Modal
	}
	if c.Present {
		if g.modal, g.tense = "", word.Third; s.Perfect() || s.word(s.clause.Subject) == "there" || s.word(s.clause.Subject) == "i" {
			return "", false
		}
		if s.pluralHead() {
			g.tense = word.Base
		}
	}
	if (c.Present || c.Modal != "") && (g.verb < 0 || s.joinsVerb() || s.clause.Compound || c.Modal == futurePerfect && !s.isForm(g.verb, ^word.Guessed)) {
		return "", false
	}
	if c.Subject != nil && !e.lend(c.Subject, &g) {
		return "", false
	}
	if g != s.group() {
		if g.verb < 0 && s.clause.Not < 0 && s.clause.Verb+1 < len(s.tokens) && !s.pairedVerbs() {
			return "", false // the verb after the modal was not found
		}
		inflects := g.modal == "" && g.verb == s.clause.Main && !formsOfBe[s.word(s.clause.Verb)] && g.tense != word.Base
		if inflects && g.tense == word.Past && !s.isForm(g.verb, ^word.Guessed) && !s.regular(g.verb) {
			return "", false // its other forms would be a guess
		}
		if (s.clause.Compound || inflects && s.joinsVerb()) && !e.followVerbs(g) {
			return "", false
		}
		e.setVerbs(g)
	}
	return e.String(), true
}

// regular reports whether the ending of an unknown verb leaves no doubt about its forms: "digitize", "fluoridated".
func (s *Statement) regular(i int) bool {
	stem := strings.TrimSuffix(s.word(i), "d")
	return len(stem) > 6 && (strings.HasSuffix(stem, "ize") || strings.HasSuffix(stem, "ise") || strings.HasSuffix(stem, "ate") || strings.HasSuffix(stem, "ifie") || strings.HasSuffix(stem, "ify"))
}

// Wrap returns the denial of s with "it is not the case", which is never wrong, though seldom graceful.
func (s *Statement) Wrap() string {
	if i := s.joint(); i >= 0 && s.word(i) == "and" && s.word(i-1) != "," && s.word(i+1) != "that" {
		return "it is not the case both that " + s.text[:s.tokens[i].End] + " that" + s.text[s.tokens[i].End:]
	}
	if s.word(s.joint()) == "or" && s.word(0) != "either" {
		return wrapper + "either " + s.text
	}
	return wrapper + s.text
}

// unwrapped returns X of "it is not the case that X".
func (s *Statement) unwrapped() (string, bool) {
	for _, opening := range [...][]string{
		{"it", "is", "not", "the", "case", "that"}, {"it", "is", "not", "true", "that"}, {"it", "is", "false", "that"},
	} {
		if s.phraseAt(0, opening...) && len(s.tokens) > len(opening) {
			return s.text[s.tokens[len(opening)].Start:], !s.clause.Compound
		}
	}
	if s.phraseAt(0, "it", "is", "not", "the", "case", "both", "that") && len(s.tokens) > 7 {
		rest := s.text[s.tokens[7].Start:]
		return strings.Replace(rest, " and that ", " and ", 1), strings.Count(rest, " and that ") == 1
	}
	return "", false
}

// DeMorgan returns the denial of two clauses joined by "and" or "or", clause by clause.
func (s *Statement) DeMorgan() (string, bool) {
	i := s.joint()
	if i < 0 || s.word(i) != "and" && s.word(i) != "or" {
		return "", false
	}
	first := s.text[:s.tokens[i].Start]
	if s.word(0) == "either" || s.word(0) == "both" && s.clause.Subject > 0 {
		first = first[s.tokens[1].Start:]
	}
	var denials [2]string
	for j, text := range [...]string{strings.TrimRight(first, " ,"), s.text[s.tokens[i+1].Start:]} {
		half, ok := Read(text)
		if !ok || half.Quantified() {
			return "", false
		}
		if denials[j], ok = half.Rewrite(Change{Deny: true}); !ok {
			return "", false
		}
	}
	if s.word(i) == "and" {
		return "either " + denials[0] + " or " + denials[1], true
	}
	return denials[0] + " and " + denials[1], true
}

// deny edits the words of the statement, and g, into its denial.
func (e *editor) deny(g *group, change Change) bool {
	c := e.clause
	if !e.deniable(change.Condition) {
		return false
	}
	if done, ok := e.denySubject(g, change); done || !ok {
		return ok
	}
	end := e.predicateEnd()
	negative := -1
	for i := c.SubjectEnd; i < end; i++ {
		if negatives[e.word(i)] && e.word(i) != "nor" && (i == c.Not || !e.phraseAt(i, "not", "to")) {
			if negative >= 0 {
				return false
			}
			negative = i
		}
	}
	switch {
	case weakModals[g.modal]:
		return false
	case negative < 0:
		return e.addNot(g, change)
	case negative != c.Not:
		return e.dropNegative(negative, g)
	case e.word(c.Verb) == "need" || e.find(c.Not, end, negativeIdioms) >= 0:
		return false
	}
	g.not = false
	return e.affirm(c.Not + 1)
}

// negativeIdioms keep their sense only beside "not".
var negativeIdioms = words("even much nor bother budge mind whatsoever dare")

// deniable reports whether the denial of the statement is that of its main verb or its subject.
// A condition asserts nothing, so there a clause on a noun or a purpose may follow.
func (s *Statement) deniable(condition bool) bool {
	c := s.clause
	end := s.predicateEnd()
	if c.Compound && !s.pairedVerbs() || s.find(0, c.Subject, negatives) >= 0 || s.find(0, c.Subject, quantifiers) >= 0 ||
		s.find(0, c.Subject, comments) >= 0 || s.find(c.SubjectEnd, end, comments) >= 0 || s.phraseAt(c.Main, "help") && c.Not >= 0 {
		return false
	}
	for i := c.SubjectEnd; i < len(s.tokens); i++ {
		w := s.word(i)
		switch {
		case adverbials[w] || w == "until" || s.phraseAt(i, "due", "to") || s.tag(i) == ":" || s.phraseAt(i, "so", "that") && !condition,
			w == "," && !s.inList(i) && !(condition && i > c.Main+1 && s.tokens[i-1].IsNoun() && (s.word(i+1) == "which" || s.word(i+1) == "who" || s.word(i+1) == "such")):
			return false
		case w == "and" && i >= end && (slices.Contains(c.Inner, i) || s.word(i+1) == "that" || s.word(i+1) == "the" || s.tokens[min(i+1, len(s.tokens)-1)].IsFinite()),
			w == "to" && i == c.Verb+1 && aims[s.head().Word]:
			return false // it may join a second main clause; "the aim is not to win" is another aim
		case i >= end:
		case nearNegatives[w] && s.word(i-1) != "a" && !(w == "just" && s.tag(i) == "JJ"),
			aspects[w] && !(i <= c.Main+1 && (w == "still" || w == "sometimes")),
			s.phraseAt(i, "at", "least") && i <= c.Main, s.phraseAt(i, "at", "most"), s.phraseAt(i, "at", "best"),
			w == "either" && i < c.Main:
			return false
		}
	}
	return true
}

// pairedVerbs reports whether the verbs are like "prohibits or restricts", which one "not" denies.
func (s *Statement) pairedVerbs() bool {
	v := s.clause.Main
	if s.word(v+1) != "or" || word.IsAux(s.word(v)) || word.IsAux(s.word(v+2)) {
		return false
	}
	_, first := word.Verb(s.word(v))
	_, second := word.Verb(s.word(v + 2))
	return first&second&^word.Guessed != 0 && s.find(v+2, len(s.tokens), conjunctions) < 0
}

// followVerbs gives the second of two paired verbs the form that g gives the first.
func (e *editor) followVerbs(g group) bool {
	if !e.pairedVerbs() {
		return false
	}
	if second := e.clause.Main + 2; g.verb == e.clause.Main {
		e.out[second], _ = word.Verb(e.word(second))
		if g.modal == "" && !g.not {
			e.out[second] = word.Inflect(e.out[second], g.tense)
		}
	}
	return true
}

// addNot denies a predicate that has no negative word.
func (e *editor) addNot(g *group, change Change) bool {
	c := e.clause
	end := e.predicateEnd()
	if !change.Condition && e.find(c.Verb, end, polarityItems) >= 0 {
		return false // "she can beat any team" is about every team
	}
	if i := e.find(c.Verb, end, and); i >= 0 && !e.markBoth(i, end) {
		return false
	}
	if i := e.find(c.SubjectEnd, min(c.Main+2, end), aspects); i >= 0 {
		e.out[i] = map[string]string{"still": "no longer", "sometimes": "never"}[e.word(i)]
		return e.word(i) == "sometimes" || i > c.Verb || !word.IsAux(e.word(c.Verb))
	}
	if c.SubjectEnd < c.Verb && word.IsAux(e.word(c.Verb)) && e.word(c.SubjectEnd) != "also" && e.word(c.SubjectEnd) != "," &&
		(c.Main > c.Verb || formsOfBe[e.word(c.Verb)]) {
		return false // "she often is late"
	}
	if next := c.Main + 1; e.word(c.Subject) == "there" && e.base(c.Main) == "be" && change.Modal == "" && !quantifiers[e.word(next+1)] && e.find(next, end, conjunctions) < 0 {
		if existential[e.word(next)] && e.tag(next+1) != "CD" && e.word(next+1) != "of" {
			e.out[next] = "no"
			return true
		}
		if next < end && (e.tokens[next].IsNoun() || e.tag(next) == "JJ" && !quantifiers[e.word(next)] && e.word(next) != "such") && !word.IsFunction(e.word(next)) && e.tag(next) != "NNP" {
			e.out[next] = "no " + e.out[next]
			return true
		}
	}
	g.not = true
	return e.weaken(c.Main+1, end)
}

var existential = words("a an some any")

// markBoth makes sure that "not" reaches across the "and" at i: "is not both big and red".
func (e *editor) markBoth(i, end int) bool {
	c := e.clause
	if e.find(i+1, end, and) >= 0 {
		return false
	}
	if e.find(c.Main, i, pairing) >= 0 {
		return true
	}
	for j := c.Main + 1; j < len(e.tokens); j++ {
		if t := &e.tokens[j]; j != i && (!t.IsNoun() && t.Tag != "JJ" && t.Tag != "DT" || t.Word == "some") {
			return false
		}
	}
	// Before a noun, two adjectives may describe one thing: "a safe and cheap car".
	if i == c.Main+1 || e.tag(i-1) == "JJ" && i+2 < len(e.tokens) || e.tag(c.Main+1) == "DT" && e.tag(i+1) != "DT" {
		return false
	}
	e.out[c.Main+1] = "both " + e.out[c.Main+1]
	return true
}

var pairing = words("both between")

// dropNegative denies a predicate whose one negative word, at i, is not "not".
func (e *editor) dropNegative(i int, g *group) bool {
	c := e.clause
	object := i == c.Main+1 || i == c.Main+2 && (e.tag(i-1) == "IN" || e.tag(i-1) == "TO")
	switch w, next := e.word(i), e.word(i+1); {
	case w == "never" && i <= c.Main+1:
		e.out[i] = ""
		if g.modal == "" && g.tense != word.Past && !e.Perfect() {
			e.out[i] = "sometimes"
		}
	case w == "no" && next == "longer" && e.word(i+2) != "than":
		e.out[i], e.out[i+1] = "still", ""
	case w == "no" && (i < c.Main || i == c.Verb+1 && g.modal != ""): // a slip for "not"
		e.out[i] = ""
	case !object || next == "" && w == "no":
		return false
	case w == "nothing" || w == "nobody" || w == "nowhere":
		e.out[i] = "some" + w[len("no"):]
	case w == "no" && next == "one":
		e.out[i], e.out[i+1] = "someone", ""
	case w == "no" && (strings.HasSuffix(e.tag(i+1), "R") || next == "different") && e.find(i, len(e.tokens), comparing) >= 0:
		e.out[i] = "" // "no more than"
	case w == "no" && next != "such" && !strings.HasSuffix(e.tag(i+1), "R") && (e.word(c.Subject) == "there" || e.base(c.Main) != "be"),
		w == "none" && next == "of":
		e.out[i] = "some"
	case w == "neither" && e.find(i, len(e.tokens), nor) > i+1:
		e.out[i], e.out[e.find(i, len(e.tokens), nor)] = "either", "or"
	default:
		return false
	}
	return e.affirm(i + 1)
}

var nor = words("nor")

// affirm changes the words from token i on that depended on a negation.
func (e *editor) affirm(from int) bool {
	end := e.predicateEnd()
	for i := from; i < len(e.tokens); i++ {
		w := e.word(i)
		switch {
		case w == "than" || w == "without" || w == "before" || negatives[w] && e.out[i] != "or":
			return w != "nor" // what follows has its own licence
		case i >= end:
			if polarityItems[w] {
				return false
			}
		case w == "ever" || w == "yet":
			e.out[i] = ""
		case w == "either" && i+1 == len(e.tokens):
			e.out[i] = "too"
		case e.phraseAt(i, "at", "all") && (i+2 == len(e.tokens) || e.tag(i+2) == "JJ"):
			e.delete(i, i+2)
		case w == "anymore" || w == "any" && (strings.HasSuffix(e.tag(i+1), "R") || e.word(i+1) == "longer"):
			return false
		case polarityItems[w]:
			e.out[i] = "some" + w[len("any"):]
		case strings.HasPrefix(w, "some") && indefinites[w]:
			return false // "she did not read some books" has read others
		}
	}
	return true
}

// weaken turns "some" into "any" in tokens[from:to], which a new "not" governs.
func (e *editor) weaken(from, to int) bool {
	for i := from; i < to; i++ {
		w := e.word(i)
		switch {
		case w == "too" && i+1 == len(e.tokens) && i == from:
			e.out[i] = "either"
		case w == "several":
			return false
		case !indefinites[w]:
		case e.tag(i+1) == "CD" || e.word(i-1) == "least" || e.word(i-1) == "than" || e.word(i-1) == "for" && e.word(i+1) == "time":
			return false
		default:
			e.out[i] = "any" + w[len("some"):]
		}
	}
	return true
}

var indefinites = words("some someone somebody something somewhere")

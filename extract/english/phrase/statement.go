// Package phrase says the clauses of a [parse.Tree] again: denied, with another subject or tense, or in a normal form.
// It also recognises the statements that have a logic of their own: quantified ones, comparisons and alternatives.
//
// Each function recognises a construction whole, or declines. None guesses, because
// a denial that is only nearly right changes what follows from a text.
package phrase

import (
	"maps"
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// A Source is a sentence, and the text around it, which shows whether its first word is a name.
type Source struct {
	*parse.Tree
	Around string
}

// A Statement is a clause taken apart, so that it can be put together in another way:
//
//	in winter | the lake | has   | not | always been frozen
//	front     | Subject  | first | not | rest
//
// It is a value. Its methods return changed copies.
type Statement struct {
	Subject  Noun
	Modal    string    // "" if there is none
	Tense    word.Form // Base, Third or Past, if there is no modal
	Verb     string    // the base of the last verb of the group: "freeze"
	Negative bool      // it is the denial of a statement with no negative word
	Passive  bool

	source    Source
	verbatim  string      // its words, until something is changed
	front     parse.Range // an adverbial before the subject
	predicate parse.Range // all that follows the subject
	end       int         // where a clause inside the predicate begins, or the end
	main      int         // the token of Verb
	compound  bool        // a second verb or clause is joined to the first

	ownsPossessives bool // an "its" or "their" that suits the subject stands for it

	not        bool
	adverbs    []string // those before the first verb
	first      string   // the base of the first verb that is no modal or supporting "do"; "" in "she does"
	auxiliary  bool     // that verb takes "not" itself
	were       bool     // the text has "were", which may be a subjunctive
	participle string   // what follows it in a perfect that the text does not have
	paired     int      // the second verb of "bans or limits", or 0
	rest       parse.Range
	edits      map[int]string // other words for tokens; "" deletes one
}

// Statement reads r as a clause. It fails unless its subject and its verb are beyond doubt.
func (src Source) Statement(r parse.Range) (Statement, bool) {
	c := src.Clause(r)
	if c == nil || c.Subject >= c.SubjectEnd || c.Subject > c.From && src.Tag(c.From) == "JJ" { // "cheap, small cars" has no adverbial
		return Statement{}, false
	}
	subject := parse.Range{From: c.Subject, To: c.SubjectEnd}
	if src.Has(c.Verb-2, "no", "longer") {
		subject.To = c.Verb - 2
	} else if w := src.Word(subject.To); subject.To < c.Verb && (places[w] || habits[w] && src.base(c.Verb) == "be") {
		subject.To++
	}
	noun, ok := src.noun(subject)
	if !ok {
		return Statement{}, false
	}
	s := src.predicateOf(c, subject.To)
	s.Subject, s.front = noun, parse.Range{From: c.From, To: c.Subject}
	s.Negative = s.Negative || src.Roles(noun.Quantifier)&word.Negative != 0
	s.verbatim = src.words(c.Range, nil)
	pointsBack := src.Roles(parse.Range{From: subject.To, To: c.Verb})&word.Pointer != 0 // "doing so helps"
	// In "people who eat nuts regularly are thin", the adverb may belong to either verb.
	straddles := noun.Core.To < noun.To && subject.To < c.Verb && src.Role(subject.To) == 0
	return s, !pointsBack && !straddles && s.agrees(c) && src.isOnlyReading(c)
}

// Fixed reads r as a clause that can only be said as it is, whatever asides and lists it has.
func (src Source) Fixed(r parse.Range) (Statement, bool) {
	c := src.Clause(r)
	if c == nil || !word.IsAux(src.Word(c.Verb)) && !src.isOnlyReading(c) {
		return Statement{}, false
	}
	if c.SubjectEnd > c.Subject+1 && word.ClassOf(src.Word(c.SubjectEnd-1))&word.Nominative != 0 {
		return Statement{}, false // a label that has lost its colon: "President We agree"
	}
	s := src.predicateOf(c, c.SubjectEnd)
	_, sure := src.inner(r.From)
	s.Subject = Noun{Head: src.Word(c.Subject), Roles: src.Roles(r) | word.Comma, Unsure: !sure}
	s.verbatim = src.words(r, nil)
	return s, true
}

// places are the adverbs that can end a subject: "the people who live here".
var places = word.NewSet("here there abroad nearby alone today tomorrow yesterday away back home")

// habits are the adverbs that end a subject before "be", which they would otherwise follow: "anyone who runs daily is fit".
var habits = word.NewSet("daily weekly regularly hard well")

// predicateOf takes apart what follows the subject of c, which ends at from.
func (src Source) predicateOf(c *parse.Clause, from int) Statement {
	finite := src.Word(c.Verb)
	s := Statement{
		source: src, Tense: src.tense(c.Verb), not: c.Not >= 0, were: finite == "were",
		predicate: parse.Range{From: from, To: c.To}, end: c.PredicateEnd(), main: c.Main, compound: c.Compound,
	}
	base := src.base(c.Verb)
	if base == "do" && c.Main == c.Verb && src.Word(c.Verb+1) == "like" {
		s.main++
	}
	first := c.Verb
	supports := base == "do" && (s.main > c.Verb || s.not || c.Verb+1 == c.To)
	if word.IsModal(finite) || supports {
		if !supports {
			s.Modal = finite
		}
		for first++; first < s.main && !word.IsAux(src.Word(first)); {
			first++
		}
		base = src.Word(first)
	}
	if first > s.main { // the verb is left to an earlier clause
		first, base = max(c.Verb, c.Not), ""
	}
	for i := from; i < first; i++ {
		if i != c.Verb && i != c.Not {
			s.adverbs = append(s.adverbs, src.Tokens[i].Text)
		}
	}
	s.first, s.Verb, s.rest = base, base, parse.Range{From: first + 1, To: c.To}
	s.auxiliary = base == "be" || base == "have" && s.main > first || first == c.Verb && s.not
	if c.Not > first {
		s.edits = map[int]string{c.Not: ""}
	}
	if s.main > first {
		s.Verb = src.base(s.main)
		s.Passive = src.Tag(s.main) != "VBG" && src.hasBe(parse.Range{From: first, To: s.main})
	}
	s.Passive = s.Passive || s.Verb == "be" && src.isForm(s.main+1, word.Participle) && src.Word(s.main+2) == "to"
	if src.pairsVerbs(s.main, c.To) {
		s.paired, s.compound = s.main+2, false
	}
	s.Negative = src.Roles(parse.Range{From: from, To: s.end})&word.Negative != 0
	return s
}

// tense returns Base, Third or Past for the finite verb at i, and 0 for a modal or any other word.
func (src Source) tense(i int) word.Form {
	switch tag := src.Tag(i); {
	case tag == "VBP":
		return word.Base
	case tag == "VBD":
		return word.Past
	case tag == "VBZ", tag == "NNS" && src.isForm(i, word.Third): // the tagger has "the ferry sails" for a noun
		return word.Third
	}
	return 0
}

// base returns the base form of the verb at i.
func (src Source) base(i int) string {
	base, forms := word.Verb(src.Word(i))
	if src.Tag(i) == "VBP" && forms&word.Base == 0 { // "they found a firm"
		return src.Word(i)
	}
	return base
}

func (src Source) hasBe(r parse.Range) bool {
	for i := r.From; i < r.To; i++ {
		if src.base(i) == "be" {
			return true
		}
	}
	return false
}

// isForm reports whether token i is spelt as that form of a known verb.
func (src Source) isForm(i int, form word.Form) bool {
	_, forms := word.Verb(src.Word(i))
	return forms.Known()&form != 0
}

// pairsVerbs reports whether the verb at i is the first of "bans or limits", which one "not" denies.
func (src Source) pairsVerbs(i, end int) bool {
	_, first := word.Verb(src.Word(i))
	alone := src.Roles(parse.Range{From: i + 2, To: end})&word.Coordinator == 0
	lexical := !word.IsAux(src.Word(i)) && !word.IsAux(src.Word(i+2))
	return src.Word(i+1) == "or" && src.isForm(i+2, first) && lexical && alone
}

// agrees reports whether the verb of c suits the subject. Where the verb shows the number, the subject takes it.
func (s *Statement) agrees(c *parse.Clause) bool {
	finite := s.source.Word(c.Verb)
	plural := s.Tense == word.Base && finite != "am"
	switch {
	case s.Modal != "":
		return s.first != "" || s.rest.Len() == 0
	case s.Tense == word.Past:
		return true
	case word.IsAux(finite) && s.Subject.Head != "i", plural && strings.HasSuffix(s.Subject.Head, "s"):
		s.Subject.Plural = plural
	}
	return s.Tense != 0 && (s.Subject.Plural == plural || s.Subject.Head == "i")
}

// isOnlyReading reports whether no other word could as well be the verb of c.
func (src Source) isOnlyReading(c *parse.Clause) bool {
	predicate := src.Tokens[c.Verb+1 : c.PredicateEnd()]
	if !c.Compound && slices.ContainsFunc(predicate, func(t parse.Token) bool { return t.IsFinite() && word.IsAux(t.Word) }) {
		return false // "plants kept as pets are hardy"
	}
	inSubject := slices.IndexFunc(append(slices.Clip(c.Inner), c.To), func(i int) bool { return i > c.Verb })
	if inSubject > 1 || src.Find(parse.Range{From: c.Subject + 2, To: c.Verb}, "than") >= 0 {
		return false // "they saw more than we did": the real verb may lie in what was taken for the subject
	}
	if src.isForm(c.From, word.Base) && src.opensObject(c.From+1) {
		return false // a command: "call us to get a copy"
	}
	if word.IsAux(src.Word(c.Verb)) || src.Tag(c.Verb-1) == "PRP" {
		return true
	}
	known := src.isForm(c.Verb, word.Base|word.Third|word.Past)
	nounBefore := src.Tag(c.Verb-2) == "NN" && c.Verb-2 >= c.From && src.isForm(c.Verb-1, word.Third) && !src.opensObject(c.Verb+1) // "the salt changes colour"
	needsNoObject := word.IsChange(src.Word(c.Verb+1)) || word.IsOnlyVerb(src.Word(c.Verb+1))
	goesOn := src.opensObject(c.Verb+2) || needsNoObject && !word.IsOnlyVerb(src.Word(c.Verb)) && src.Tag(c.Verb+1) != "JJ"
	nounAfter := src.Tag(c.Verb-1) == "NN" && src.isForm(c.Verb+1, word.Base) && goesOn // "price rises hurt the poor", "oil prices rise"
	return (known || src.Tag(c.Verb) == "VBZ") && !nounBefore && !nounAfter
}

func (src Source) opensObject(i int) bool {
	tag := src.Tag(i)
	return tag == "DT" || tag == "PRP" || tag == "PRP$"
}

// String returns s as it stands inside a sentence.
func (s Statement) String() string {
	if s.verbatim != "" {
		return s.verbatim
	}
	return join(s.words(s.front), s.Subject.Text, s.Predicate())
}

// Predicate returns s without its subject.
func (s Statement) Predicate() string {
	tense, not, adverbs := s.tense(), "", join(s.adverbs...)
	if s.not {
		not = "not"
	}
	var verbs string
	switch {
	case s.Modal == "can" && s.not:
		verbs = join("cannot", adverbs, s.first)
	case s.Modal != "":
		verbs = join(s.Modal, not, adverbs, s.first)
	case s.auxiliary:
		verbs = join(s.conjugate(), not, adverbs)
	case s.not || s.first == "":
		verbs = join(word.Inflect("do", tense), not, adverbs, s.first)
	default:
		verbs = join(adverbs, word.Inflect(s.first, tense))
	}
	if s.paired > 0 && s.rest.From == s.main+1 {
		if s.not || s.Modal != "" {
			tense = word.Base
		}
		s = s.edit(s.paired, word.Inflect(s.source.base(s.paired), tense))
	}
	return join(verbs, s.participle, s.words(s.rest))
}

// tense returns the form of the finite verb that agrees with the subject.
func (s Statement) tense() word.Form {
	switch {
	case s.Tense == word.Past:
		return word.Past
	case s.Subject.Plural || s.Subject.Head == "i":
		return word.Base
	}
	return word.Third
}

// conjugate returns the finite form of an auxiliary.
func (s Statement) conjugate() string {
	switch tense := s.tense(); {
	case s.first != "be" || tense == word.Third:
		return word.Inflect(s.first, tense)
	case tense == word.Past && (s.were || s.Subject.Plural):
		return "were"
	case tense == word.Past:
		return "was"
	case s.Subject.Head == "i":
		return "am"
	}
	return "are"
}

// words returns the tokens of r with their edits, spaced as in the text.
func (s Statement) words(r parse.Range) string { return s.source.words(r, s.edits) }

func (src Source) words(r parse.Range, edits map[int]string) string {
	var b strings.Builder
	for i := r.From; i < r.To; i++ {
		text, edited := edits[i]
		if !edited {
			text, _ = src.inner(i)
		}
		if text != "" && b.Len() > 0 {
			b.WriteString(src.Text[src.Tokens[i-1].End:src.Tokens[i].Start])
		}
		b.WriteString(text)
	}
	return b.String()
}

// edit returns s with other words for token i.
func (s Statement) edit(i int, text string) Statement {
	edits := map[int]string{}
	maps.Copy(edits, s.edits)
	edits[i] = text
	s.edits, s.verbatim = edits, ""
	return s
}

// join puts a space between the phrases that are not empty, unless a comma follows.
func join(phrases ...string) string {
	var b strings.Builder
	for _, p := range phrases {
		if p != "" && b.Len() > 0 && p[0] != ',' {
			b.WriteByte(' ')
		}
		b.WriteString(p)
	}
	return b.String()
}

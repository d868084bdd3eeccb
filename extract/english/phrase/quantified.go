package phrase

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// A Quantified is a statement such as "all whales are mammals" or "no student who cheats passes".
type Quantified struct {
	Quantifier string  // "all", "no", "not all": without any "of", "one" or "thing"
	Terms      [2]Term // what the subject says of each thing, and what the predicate says

	// Simple says that the terms have no clause, quantifier or pronoun inside them, and so can change places.
	Simple bool

	// Deniable says that the quantifier can give way to another, and a "not" can come or go.
	Deniable bool

	source    Source
	partitive bool // "none of the students"
	plural    bool
	domain    *class // the "students" of "students who cheat", or nil
	generic   string // where no noun is the domain: "one", "thing" or ""
}

// A Term is a property, which may be said as a noun, as a predicate, or both.
type Term struct {
	Statement // as a predicate; a term that is only a noun has no Verb
	noun      *class
}

// IsClause reports whether t is said by "who" or "that" when it is the subject.
func (t Term) IsClause() bool { return t.noun == nil }

// A class is a common noun with its modifiers, without a determiner: "new students of law".
type class struct {
	before, head, after string
	plural              bool
	fixed               bool // its number cannot change
	isAdjective         bool // it says no more than its adjective: "red things"
}

// The roles that a term may have if it is to move, and if it stays where it is.
const (
	simple = word.Negative | word.Attitude | word.Additive
	fixed  = simple | word.Pronoun | word.Pointer | word.Comparative | word.Coordinator

	// A term may have these if it is only to become a clause of a conditional.
	verbatim = fixed | word.Hedge | word.Quantifier | word.Indefinite | word.Adverse | word.Focus | word.Aspect
)

// collective are the words that say something of a group, and not of each member.
var collective = word.NewSet("same equal equally alike identical different differ together similar")

// Quantified reads s as a quantifier and two terms.
func (s Statement) Quantified() (Quantified, bool) {
	src, n := s.source, s.Subject
	q := Quantified{source: src, plural: n.Plural}
	q.Quantifier, q.partitive = strings.CutSuffix(n.Quantity, " of")
	q.partitive = q.partitive || n.Determiner != ""
	if q.Quantifier == "none" {
		q.Quantifier = "no"
	}
	for suffix, generic := range map[string]string{"one": "one", "body": "one", "thing": "thing"} {
		if stem, ok := strings.CutSuffix(q.Quantifier, suffix); ok {
			q.Quantifier, q.generic = stem, generic
		}
	}
	if q.Quantifier == "no" && n.Head == "one" || q.Quantifier == "only" && n.Head == "those" {
		q.generic = "one"
	}
	if s.Fronted() || s.Compound() || n.Conjunction >= 0 || q.partitive && n.Determiner != "the" {
		return q, false
	}
	s.Negative = len(s.negatives()) > 0
	q.Terms[1] = Term{Statement: s}
	var ok bool
	if n.Relative >= 0 {
		ok = q.readRelative(n)
	} else if q.Quantifier == "not every" && q.generic == "one" && n.Core.Len() == 0 && n.Len() == 2 {
		q.Terms[0], ok = Term{noun: &class{head: "people", plural: true}}, true
	} else {
		ok = q.generic == "" && q.readNouns(n)
	}
	inside := s.PredicateRoles() | src.Roles(parse.Range{From: n.Core.From, To: n.To})&^word.Negative
	q.Simple = inside&^simple == 0 && s.Flat()
	// "Anything that is not ... is not a ..." suits only a few words, and no known group such as "each guest".
	const brief = 5
	isRule := q.Quantifier == "only" && q.generic == "one"
	if n.Relative < 0 && (s.Len() > brief && !isRule || q.Quantifier == "each" || n.Head == "person") {
		q.generic = ""
	}
	// A negative object, as in "some roses have no scent", has no graceful denial.
	q.Deniable = inside&^fixed == 0 && !s.NegativeObject()
	isCollective := slices.ContainsFunc(src.Tokens[s.predicate.From:s.predicate.To], func(t parse.Token) bool { return collective[t.Word] })
	return q, ok && inside&^verbatim == 0 && !isCollective
}

// readRelative reads "students who cheat" as a domain and a predicate.
func (q *Quantified) readRelative(n Noun) bool {
	src := q.source
	if q.generic == "" {
		if q.domain = src.class(n, n.Relative); q.domain == nil {
			return false
		}
	}
	c := src.RelativeClause(parse.Range{From: n.Relative, To: n.To})
	if c == nil || word.ClassOf(src.Word(n.To-1))&word.Nominative != 0 { // the verb of "the towns they govern" is no main verb
		return false
	}
	s := src.predicateOf(c, n.Relative+1)
	s.Subject.Plural = n.Plural
	q.Terms[0] = Term{Statement: s}
	if q.generic != "" { // "no jogger dances", and not "no one who is a jogger"
		q.Terms[1].noun = q.Terms[1].complement()
	}
	return (s.Tense != 0 || s.Modal != "") && !s.NegativeObject() && !s.Compound()
}

// readNouns reads a subject that has no clause, and the predicate as a noun if it is one.
func (q *Quantified) readNouns(n Noun) bool {
	src, s := q.source, q.Terms[1].Statement
	subject := src.class(n, n.To)
	if subject == nil {
		return false
	}
	q.Terms[0] = Term{noun: subject}
	if singular, _ := word.Singular(n.Head); word.IsPerson(singular) {
		q.generic = "one"
	} else if !word.MayBePerson(singular) && !(q.Quantifier == "only" && subject.isNarrowed()) {
		q.generic = "thing"
	}
	q.Terms[1].noun = s.complement()
	return true
}

// complement returns the "mammal" of "is a mammal", or nil.
func (s Statement) complement() *class {
	r := s.rest
	if s.not && s.source.Word(r.From) == "not" {
		r.From++
	}
	if s.Verb != "be" || s.Modal != "" || s.Perfect() || len(s.adverbs) > 0 || r.Len() < 1 {
		return nil
	}
	n, ok := s.source.noun(r)
	isKind := n.Plural && n.Determiner == "" || n.Indefinite()
	if !ok || !isKind || n.Quantity != "" || n.Plural != s.Subject.Plural {
		return nil
	}
	return s.source.class(n, n.To)
}

// class returns the tokens of n from after its determiner up to end, or nil unless they name a kind of thing and no more.
func (src Source) class(n Noun, end int) *class {
	from, head := n.Core.From, n.NounPhrase.Head
	if n.Determiner != "" {
		from++
	}
	before, after := parse.Range{From: from, To: head}, parse.Range{From: head + 1, To: end}
	if head < from || !src.Tokens[head].IsNoun() || src.Roles(parse.Range{From: from, To: end})&(word.Negative|word.Additive) != 0 {
		return nil
	}
	c := &class{before: src.words(before, nil), head: src.words(parse.Range{From: head, To: head + 1}, nil), after: src.words(after, nil), plural: n.Plural}
	_, spelt := word.Singular(n.Head)
	c.isAdjective = (strings.HasPrefix(n.Head, "thing") || n.Head == "people") && before.Len() == 1 && src.Tag(from) == "JJ" && after.Len() == 0
	mayBeMass := !n.Plural && !n.Indefinite() && n.Quantity != "every" && n.Quantity != "each" && !word.IsPerson(n.Head)
	c.fixed = mayBeMass || n.Name || spelt != n.Plural || after.Len() > 0 && src.Tag(after.From) != "IN"
	for i := from; i < end; i++ {
		if src.Tag(i) == "POS" && i < head || src.Tokens[i].IsFinite() || src.Tag(i) == "CD" && i < head {
			return nil
		}
		c.fixed = c.fixed || i > head && src.Tag(i) == "NNS" // "owners of cars" are not "an owner of cars"
	}
	return c
}

// isNarrowed reports whether the noun has a modifier. "Only large flats have balconies" speaks of flats, and not of anything.
func (c *class) isNarrowed() bool { return !c.isAdjective && (c.before != "" || c.after != "") }

// say returns the class in the singular or the plural.
func (c *class) say(plural bool) (string, bool) {
	head := c.head
	switch {
	case plural && !c.plural:
		head = word.Plural(head)
	case !plural && c.plural:
		head, _ = word.Singular(head)
	}
	return join(c.before, head, c.after), plural == c.plural || !c.fixed
}

// Say returns a statement with a quantifier, and two of the terms as its subject and predicate.
// A term is denied where its flag says so. Without a quantifier, the subject is a bare plural.
func (q Quantified) Say(quantifier string, subject, predicate Term, denySubject, denyPredicate bool) (string, bool) {
	plural := q.plural
	switch strings.TrimPrefix(quantifier, "not ") {
	case "every", "any":
		plural = false
	case "all", "only", "":
		plural = true
	case "some":
		plural = plural || q.Quantifier == "not every"
	}
	words, plural, okSubject := q.subject(quantifier, subject, denySubject, plural)
	said, okPredicate := q.predicate(predicate, denyPredicate, plural)
	return words + " " + said, okSubject && okPredicate
}

// Conditional returns the two terms of "any wig that has real hair is dear" as the clauses "a wig has real hair" and "it is dear".
// The clause that is to come first has the noun. The second term is denied if deny is set.
func (q Quantified) Conditional(conditionFirst, deny bool) (condition, main string, ok bool) {
	first, second := q.Terms[0], q.Terms[1]
	if !first.IsClause() || q.partitive || first.Modal != "" && first.Modal != "can" || second.Tense == word.Past && second.Modal == "" {
		return "", "", false
	}
	isPerson := q.generic == "one" || q.source.Word(first.predicate.From-1) == "who" || q.domain != nil && word.IsPerson(q.domain.head)
	var noun, again string
	switch plural := !conditionFirst; {
	case plural:
		if q.domain == nil || !q.plural {
			return "", "", false
		}
		noun, ok = q.domain.say(true)
		again = "they"
	case q.domain == nil && isPerson:
		noun, again, ok = "someone", "that person", true
	case q.domain == nil:
		noun, again, ok = "something", "it", true
	default:
		noun, ok = q.domain.say(false)
		ok = ok && (q.plural || q.Quantifier != "all" && q.Quantifier != "only" && !word.IsMass(q.domain.head))
		if again = "it"; isPerson {
			again = "that " + noun[strings.LastIndex(noun, " ")+1:]
		}
		noun = word.Article(strings.ToLower(noun)) + " " + noun
	}
	condition, okCondition := q.predicate(first, false, !conditionFirst)
	main, okMain := q.predicate(second, deny, !conditionFirst)
	if !conditionFirst {
		noun, again = again, noun
	}
	return join(noun, condition), join(again, main), ok && okCondition && okMain
}

// subject returns the words of a subject, and their number, which a pronoun may overrule.
func (q Quantified) subject(quantifier string, t Term, deny, plural bool) (_ string, _, ok bool) {
	if q.partitive {
		// The noun after "of the" has to stay where it is.
		quantifier, ok = partitives[quantifier]
		if !ok || !q.plural || q.domain == nil && (t.noun != q.Terms[0].noun || deny) {
			return "", plural, false
		}
	}
	if t.noun != nil && t.Negative == deny {
		words, ok := t.noun.say(plural)
		return join(quantifier, words), plural, ok
	}
	var domain string
	relative := "that"
	switch {
	case q.domain != nil:
		domain, ok = q.domain.say(plural)
		domain, relative = join(quantifier, domain), q.source.Word(q.Terms[0].predicate.From-1)
	case q.generic == "":
		return "", plural, false
	default:
		domain, ok = generics[q.generic][quantifier]
		ok = ok && (quantifier != "only" || q.Terms[0].IsClause()) // not "only those who are tall are players"
		if plural = strings.HasSuffix(domain, "those") || strings.HasSuffix(domain, "people"); q.generic == "one" {
			relative = "who"
		}
	}
	words, okPredicate := q.predicate(t, deny, plural)
	return join(domain, relative, words), plural, ok && okPredicate
}

var partitives = map[string]string{"all": "all of the", "no": "none of the", "some": "some of the", "not all": "not all of the", "only": "only the", "": "the"}

// generics gives the words for a quantifier over people or things at large.
var generics = map[string]map[string]string{
	"one":   {"every": "everyone", "any": "anyone", "no": "no one", "only": "only those", "some": "some people", "not every": "not everyone"},
	"thing": {"every": "everything", "any": "anything", "no": "nothing", "not every": "not everything"},
}

// predicate returns a term as what is said of one thing, or of several.
func (q Quantified) predicate(t Term, deny, plural bool) (string, bool) {
	s, noun := t.Statement, t.noun
	if s.Subject.Plural != plural && !q.Simple {
		return "", false
	}
	if noun == nil && s.Subject.Plural != plural {
		if noun = s.complement(); noun == nil && s.dependsOnNumber(q.domain == nil) {
			return "", false
		}
	}
	if noun != nil {
		words, ok := noun.say(plural)
		ok = ok && (plural || noun.plural || q.Quantifier != "all" && q.Quantifier != "only") // "all water" is not "a water"
		if noun.isAdjective {
			words = noun.before
		} else if !plural {
			words = word.Article(strings.ToLower(words)) + " " + words
		}
		be := Statement{source: q.source, Subject: unnamed(plural), Tense: s.Tense, first: "be", auxiliary: true, not: s.Negative != deny}
		return be.Predicate() + " " + words, ok
	}
	s, ok := s.WithSubject(unnamed(plural)).WithoutAlso(), true
	if deny {
		s, ok = s.Denied(Context{Rule: q.Quantifier == "only"})
	}
	return s.Predicate(), ok
}

// dependsOnNumber reports whether the predicate has a noun that may follow the number of its subject: "have cars", "become a member".
// Of a kind as a whole, "have wings" says what each one has.
func (s Statement) dependsOnNumber(ofKind bool) bool {
	for i := s.rest.From; i < s.rest.To; i++ {
		article := s.source.Word(i) == "a" || s.source.Word(i) == "an"
		_, plural := word.Singular(s.source.Word(i))
		follows := plural && !(ofKind && s.Verb == "have")
		if s.Subject.Plural && follows || !s.Subject.Plural && article {
			return true
		}
	}
	return false
}

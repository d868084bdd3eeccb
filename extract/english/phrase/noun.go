package phrase

import (
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// A Noun is a noun phrase, as words that can stand in another place.
type Noun struct {
	parse.NounPhrase
	Text       string // as it stands inside a sentence
	Quantity   string // the words of its quantifier, in lower case
	Determiner string // the article or possessive that begins its core, or ""
	Head       string // in lower case
	Plural     bool
	Name       bool
	Roles      word.Role
	Unsure     bool // its first word began the sentence, and may or may not be a name
}

// noun reads all of r as a noun phrase.
func (src Source) noun(r parse.Range) (Noun, bool) {
	p, ok := src.NounPhrase(r)
	if !ok {
		return Noun{}, false
	}
	n := Noun{
		NounPhrase: p, Text: src.words(r, nil), Quantity: strings.ToLower(src.words(p.Quantifier, nil)),
		Head: src.Word(p.Head), Plural: src.IsPlural(p), Roles: src.Roles(r),
	}
	if tag := src.Tag(p.Core.From); p.Core.Len() > 1 && (tag == "DT" || tag == "PRP$" || src.Word(p.Core.From) == "that") {
		n.Determiner = src.Word(p.Core.From)
	}
	head, _ := src.inner(p.Head)
	_, sure := src.inner(r.From)
	n.Name, n.Unsure = head != strings.ToLower(head) && n.Head != "i", !sure
	return n, true
}

func pronoun(text string, plural bool) Noun {
	return Noun{NounPhrase: parse.NounPhrase{Range: parse.Range{To: 1}, Relative: -1, Conjunction: -1}, Text: text, Head: text, Plural: plural, Roles: word.Pronoun}
}

// unnamed returns the subject of a predicate that is said by itself.
func unnamed(plural bool) Noun { return pronoun("", plural) }

var speakers = word.NewSet("i we you one")

// IsPronoun reports whether n is "he", "she", "it" or "they".
func (n Noun) IsPronoun() bool { return n.Len() == 1 && n.Roles == word.Pronoun }

// Indefinite reports whether n is like "a firm" or "someone", which a pronoun can take up as "whichever it is".
func (n Noun) Indefinite() bool {
	article := n.Quantity == "" && (n.Determiner == "a" || n.Determiner == "an")
	return article || n.Quantity != "some" && word.RoleOf(n.Quantity) == word.Indefinite
}

// Certain reports whether n names one certain thing or group.
func (n Noun) Certain() bool {
	determined := n.Determiner != "" && !n.Indefinite()
	named := n.Name || n.IsPronoun() || speakers[n.Head]
	return n.Quantity == "" && n.Conjunction < 0 && (determined || named)
}

func (n Noun) isPerson() bool {
	return strings.HasSuffix(n.Quantity, "one") || strings.HasSuffix(n.Quantity, "body") || word.IsPerson(n.Head)
}

// suits reports whether a pronoun of the third person could stand for n.
func (n Noun) suits(pronoun string) bool {
	switch pronoun {
	case "they":
		return n.Plural || n.isPerson() && n.Indefinite()
	case "it":
		return !n.Plural && !n.isPerson()
	}
	return !n.Plural && (n.Name || n.isPerson() || word.MayBePerson(n.Head))
}

// again returns the words that name n a second time. It fails where only "he" or "she" would do.
func (n Noun) again() (Noun, bool) {
	switch {
	case n.Quantity != "" || n.Head == "there":
		return n, false
	case n.IsPronoun() || speakers[n.Head] || n.Name && !n.Plural && n.Len() <= 2:
		return n, true
	case n.Plural, n.Indefinite() && word.IsPerson(n.Head):
		return pronoun("they", true), true
	}
	return pronoun("it", false), !n.Name && !word.MayBePerson(n.Head)
}

package phrase

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
)

var (
	// After these, "not" denies the predicate and not the statement: "some birds do not sing".
	quantifiers = word.NewSet(`some someone something many most few several all every everyone everything each both any anyone anything
		either only more less fewer half almost nearly much certain various numerous least majority lots percent %`)
	// These reach over a "not" that follows them: "must not", "often does not".
	outscopeNot = word.NewSet(`must should may might ought shall need often sometimes usually always generally normally typically
		frequently occasionally probably perhaps possibly likely certainly apparently`)

	existentials = map[string]string{
		"no": "some", "none": "some", "nobody": "someone", "nothing": "something", "nowhere": "somewhere",
	}
	underNegation = map[string]string{"any": "some", "anyone": "someone", "anything": "something", "anywhere": "somewhere"}
)

// takeNegation removes a negation that denies the whole clause, and notes it in c.negated.
// assumed says that the clause is part of a conditional, where "any" means "some".
func (c *reduction) takeNegation(assumed bool) {
	if !c.parsed || c.Subject >= c.SubjectEnd {
		return
	}
	whole := !c.linked && (!c.Compound || c.takeBoth())
	denied := whole && (c.takeFromSubject() || c.negationIsOutermost() && (c.takeFromVerb() || c.takeFromObject()))
	c.negated = c.negated != denied
	last := len(c.words) - 1
	if c.words[last] == "too" || c.words[last] == "either" && denied {
		c.words[last] = ""
	}
	for i, w := range c.words {
		switch {
		case w == "either" && slices.Contains(c.words[i:], "or"), w == "ever" && (denied || assumed) && i <= c.Main+1:
			c.words[i] = ""
		case (denied || assumed) && strings.HasPrefix(w, "any") && underNegation[w] != "":
			c.words[i] = underNegation[w]
		}
	}
	c.levelArticles()
}

// takeBoth removes the "both" of "not both A and B", under which "not" denies a compound.
func (c *reduction) takeBoth() bool {
	if c.Not < 0 || c.Not+1 == len(c.words) || c.words[c.Not+1] != "both" {
		return false
	}
	c.words[c.Not+1] = ""
	return true
}

// takeFromSubject handles "no birds", "nobody", "not all" and "neither A nor B".
func (c *reduction) takeFromSubject() bool {
	subject := c.words[c.Subject:c.SubjectEnd]
	if len(subject) > 1 && subject[0] == "not" && (subject[1] == "all" || subject[1] == "many" || strings.HasPrefix(subject[1], "every")) {
		subject[0] = ""
		return true
	}
	return affirm(subject)
}

// affirm makes the negative phrase that begins words positive, and reports whether there is one.
func affirm(words []string) bool {
	if len(words) == 0 {
		return false
	}
	first, second := words[0], words[min(1, len(words)-1)]
	switch {
	case first == "neither":
		nor := slices.Index(words, "nor")
		if nor < 0 {
			return false
		}
		words[0], words[nor] = "", "or"
	case first == "no" && second == "one":
		words[0], words[1] = "someone", ""
	case first == "no" && (second == "more" || second == "fewer" || second == "less"):
		words[0] = ""
	case strings.HasPrefix(first, "no") && existentials[first] != "" && second != "longer":
		words[0] = existentials[first]
	default:
		return false
	}
	return true
}

// negationIsOutermost reports whether a negation of the verb would deny the statement.
func (c *reduction) negationIsOutermost() bool {
	end := c.Verb + 1
	if c.Not > 0 {
		end = c.Not
	}
	for i := c.SubjectEnd; i < end; i++ {
		if outscopeNot[c.words[i]] && (i != c.Verb || word.IsModal(c.words[i])) {
			return false
		}
	}
	for i := range c.Subject {
		if outscopeNot[c.words[i]] || quantifiers[c.words[i]] {
			return false
		}
	}
	if c.bound {
		return true
	}
	for i := c.Subject; i < c.SubjectEnd; i++ {
		w, early := c.words[i], i < c.Subject+3 && c.words[c.Subject] != "the" || i == c.Subject+1 && c.words[i] == "majority"
		counted := c.tags[i].Tag == "CD" && i == c.Subject && c.SubjectEnd > i+1
		if counted || early && quantifiers[w] {
			return false
		}
		joins := (w == "and" || w == "or") && i > c.Subject && i < c.Subject+3
		if joins && c.tags[i-1].Tag != "JJ" && w+c.words[i-1] != "orhe" {
			return false
		}
	}
	return true
}

// takeFromVerb handles "not", "never" and "no longer".
func (c *reduction) takeFromVerb() bool {
	rest := c.words[c.Main:]
	if !c.bound && (slices.Contains(rest, "some") || slices.Contains(rest, "someone") || slices.Contains(rest, "something")) {
		return false // "does not like some" is not the denial of "likes some"
	}
	if c.Not >= 0 {
		c.words[c.Not] = ""
		if next := c.Not + 1; next < len(c.words) && c.words[next] == "both" && slices.Contains(c.words[next:], "and") {
			c.words[next] = ""
		}
		return true
	}
	end := c.Main
	if base, _ := word.Verb(c.words[c.Main]); base == "be" {
		end += 2
	}
	for i := max(c.SubjectEnd-1, 0); i < min(end, len(c.words)); i++ {
		switch {
		case c.words[i] == "never":
			c.words[i] = ""
			return true
		case c.words[i] == "no" && i+1 < len(c.words) && c.words[i+1] == "longer":
			c.words[i], c.words[i+1] = "", "still"
			return true
		}
	}
	return false
}

// takeFromObject handles "has no money", "sees nobody" and "is neither A nor B".
func (c *reduction) takeFromObject() bool { return affirm(c.words[c.Main+1:]) }

// levelArticles gives one form to "some birds sing" and "no bird sings", and to
// "has a car", "has some cars" and "has cars" under a negation that hides the difference.
func (c *reduction) levelArticles() {
	if c.words[c.Subject] == "some" {
		for i := c.Subject + 1; i < c.SubjectEnd && c.tags[i].Tag != "IN"; i++ {
			if c.tags[i].Tag == "NNS" {
				c.words[i] = singular(c.words[i])
				break
			}
		}
	}
	base, _ := word.Verb(c.words[c.Main])
	next := c.Main + 1
	if exists := base == "have" || base == "be" && c.words[c.Subject] == "there"; !exists || next >= len(c.words) {
		return
	}
	if c.words[next] == "a" || c.words[next] == "some" && !slices.Contains(c.words[next:min(next+2, len(c.words))], "of") {
		c.words[next] = ""
	}
}

// singular relies on nouns taking the same ending in the plural as verbs in the third person.
func singular(noun string) string {
	if base, forms := word.Verb(noun); forms&word.Third != 0 {
		return base
	}
	return noun
}

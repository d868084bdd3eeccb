package phrase

import (
	"cmp"
	"slices"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// A Normal is a statement reduced to what decides whether another says the same. Two do only if all their words
// agree, in order, once the verb is in its base form and a negation that denies the whole clause has been taken out.
type Normal struct {
	Key         string
	WithPronoun string // the key before its subject was resolved, or ""
	Tense       Tense
	Negated     bool
}

// A Tense is the time that a statement speaks of.
type Tense uint8

// The tenses. In a conditional, those before Past stand for one another.
const (
	Present Tense = iota
	Future
	Progressive
	Perfect
	Past
	Remote // "would"
)

// A Link is what the connectives of a sentence say of its parts.
type Link struct {
	Assumed   bool // the parts are those of a conditional, and are not asserted
	Necessary bool // the condition is a necessary one, whose "only" may stand inside the other part
	Absorbs   bool // the connective absorbs a negation, as "without" does
	Inverted  int  // the auxiliary of the condition, if it stands outside it, or -1

	Openers  []parse.Range // "therefore", wherever it stands
	Floating []parse.Range // those of them that can stand inside a statement
	Joining  []parse.Range // each connective that joins two clauses
}

// A reduction is a part on its way to its normal form. Its indexes count from its own first token.
type reduction struct {
	words []string // by token; "" for one that has been taken out
	tags  []parse.Token
	parse.Clause
	parsed  bool
	linked  bool // it has a connective of its own, which a "not" does not reach over
	bound   bool // its subject is the "someone" of "if someone ..., they ..."
	negated bool
}

// Normalize returns the normal forms of the one or two Parts of a tree.
func Normalize(t *parse.Tree, link Link) (normals [2]Normal) {
	var parts [2]reduction
	for i, r := range t.Parts {
		parts[i] = newReduction(t, r, link)
		link.Inverted = -1
	}
	// With "would" in one half, the past tense of the other is no time but a supposition.
	supposed := link.Assumed && (parts[0].isRemote() || parts[1].isRemote())
	later, pronoun := 1, ""
	if len(t.Parts) == 2 {
		if t.Parts[1].From < t.Parts[0].From {
			later = 0
		}
		pronoun = parts[later].resolve(&parts[1-later], link.Assumed)
	}
	for i := range t.Parts {
		c, n := &parts[i], &normals[i]
		c.takeNegation(link.Assumed)
		var marks string
		n.Tense, marks = c.reduceVerb(supposed)
		n.Negated, n.Key = c.negated, c.key(marks)
		if i == later && pronoun != "" && !c.bound {
			c.words[c.Subject] = pronoun
			n.WithPronoun = c.key(marks)
		}
	}
	return normals
}

func (c *reduction) key(marks string) string {
	key := make([]byte, 0, 256)
	for _, w := range c.words {
		if w != "" {
			key = append(append(key, w...), ' ')
		}
	}
	return string(append(key, marks...))
}

func newReduction(t *parse.Tree, r parse.Range, link Link) reduction {
	var c reduction
	r, both := c.unwrap(t, r, link.Openers)
	if t.IsLetter(r) && r.Len() == 2 { // not P
		r.From++
		c.negated = !c.negated
	}
	c.words, c.tags = make([]string, r.Len()), t.Tokens[r.From:r.To]
	for i := range c.tags {
		if secondThat := both && t.Has(r.From+i-1, "and", "that"); !secondThat && !c.tags[i].IsPunctuation() {
			c.words[i] = cmp.Or(spellings[c.tags[i].Word], c.tags[i].Word)
		}
	}
	aside := link.Floating
	if link.Necessary { // the "only" of "will only come if"
		aside = slices.Concat(aside, t.Connective)
	}
	for _, gone := range aside {
		if gone.From >= r.From && gone.To <= r.To && gone != r {
			clear(c.words[gone.From-r.From : gone.To-r.From])
		}
	}
	c.linked = slices.ContainsFunc(link.Joining, func(j parse.Range) bool { return j.From > r.From && j.To < r.To })
	switch clause := t.Clause(r); {
	case link.Inverted >= 0:
		c.uninvert(t.Tokens[link.Inverted])
	case clause != nil:
		c.Clause, c.parsed = clause.Shifted(-r.From), true
	case link.Necessary && len(c.words) > 2 && word.IsAux(c.words[0]):
		first := c.tags[0]
		c.words, c.tags = c.words[1:], c.tags[1:]
		c.uninvert(first)
	case link.Absorbs:
		c.fromGerund()
	}
	return c
}

// spellings gives one word for those that mean the same.
var spellings = map[string]string{"an": "a", "somebody": "someone", "anybody": "anyone", "everybody": "everyone"}

// unwrap skips the openers of r and each "it is not the case that", and reports whether "both that" follows.
func (c *reduction) unwrap(t *parse.Tree, r parse.Range, openers []parse.Range) (_ parse.Range, both bool) {
	take := func(at *int, words ...string) bool {
		if *at < r.To-1 && slices.Contains(words, t.Word(*at)) {
			*at++
			return true
		}
		return false
	}
	for {
		if i := slices.IndexFunc(openers, func(o parse.Range) bool { return o.From == r.From && o.To < r.To }); i >= 0 {
			r.From = openers[i].To
			take(&r.From, ",")
			continue
		}
		at := r.From
		if !take(&at, "it") || !take(&at, "is", "was") {
			return r, both
		}
		denied := take(&at, "not")
		if take(&at, "false", "untrue") {
			denied = !denied
		} else if !take(&at, "true") && (!take(&at, "the") || !take(&at, "case")) {
			return r, both
		}
		both = take(&at, "both")
		if !take(&at, "that") {
			return r, false
		}
		r.From, c.negated = at, c.negated != denied
	}
}

// uninvert puts aux back after the subject: "will Ann go" is "Ann will go".
func (c *reduction) uninvert(aux parse.Token) {
	base, _ := word.Verb(aux.Word)
	want := word.Base
	if base == "have" {
		want = word.Participle
	}
	at, main := -1, -1
	for i := 1; i < len(c.tags) && at < 0; i++ {
		t := &c.tags[i]
		_, forms := word.Verb(t.Word)
		switch {
		case base == "be":
			if t.Word == "not" || !t.IsNoun() && (c.tags[i-1].IsNoun() || c.tags[i-1].Tag == "PRP" || c.tags[i-1].Tag == "EX") {
				at, main = i, i
			}
		case forms&want != 0 && (t.IsVerb() || forms&word.Guessed == 0 && c.tags[i-1].Tag != "DT" && c.tags[i-1].Tag != "JJ"):
			for at, main = i, i+1; at > 1 && c.tags[at-1].IsAdverb(); {
				at--
			}
		}
	}
	if at < 0 {
		at, main = len(c.tags), len(c.tags)
	}
	if aux.Word == "should" { // "should it rain" only supposes
		aux.Word = "do"
	}
	c.words, c.tags = slices.Insert(slices.Clone(c.words), at, aux.Word), slices.Insert(slices.Clone(c.tags), at, aux)
	c.Clause, c.parsed = parse.Clause{SubjectEnd: at, Verb: at, Main: main, Not: -1}, true
	if at+1 < len(c.words) && c.words[at+1] == "not" {
		c.Not = at + 1
	}
}

// fromGerund reads "Ann going" as "Ann goes".
func (c *reduction) fromGerund() {
	i := slices.IndexFunc(c.tags, func(t parse.Token) bool { return t.Tag == "VBG" })
	if i > 0 && (c.tags[i-1].IsNoun() || c.tags[i-1].Tag == "PRP") {
		c.Clause, c.parsed = parse.Clause{SubjectEnd: i, Verb: i, Main: i, Not: -1}, true
	}
}

func (c *reduction) isRemote() bool {
	return c.parsed && (c.words[c.Verb] == "would" || c.words[c.Verb] == "might")
}

// reduceVerb takes the auxiliaries out of the words and leaves the main verb in its base form.
// It returns the tense, and what else they said: a modal, or "be".
func (c *reduction) reduceVerb(supposed bool) (t Tense, marks string) {
	if !c.parsed {
		return Present, ""
	}
	first := c.words[c.Verb]
	_, forms := word.Verb(first)
	if !supposed && forms&word.Past != 0 && (forms&word.Base == 0 || c.tags[c.Verb].Tag == "VBD" && c.hasSingularSubject()) {
		t = Past
	}
	for i := c.Verb; i <= c.Main; i++ {
		w := c.words[i]
		if w == "" || i > c.Verb && i < c.Main && !word.IsAux(w) {
			continue
		}
		base, _ := word.Verb(w)
		c.words[i] = ""
		switch {
		case w == "will", w == "would" && supposed:
			t = Future
		case w == "would":
			t = Remote
		case w == "could" && supposed:
			marks += "|can"
		case word.IsModal(w):
			marks += "|" + w
		case base == "do" && i < c.Main:
		case base == "have" && i < c.Main:
			switch {
			case w == "had" || supposed:
				t = Past
			case i == c.Verb:
				t = Perfect
			default:
				marks += "|have"
			}
		case base == "be" && i < c.Main && c.isProgressive(i):
			if t == Present {
				t = Progressive
			}
		case base == "be":
			return t, marks + "|be" // what follows, a participle too, stays as it is
		case base == "":
			c.words[i] = w
		default:
			c.words[i] = base
		}
	}
	return t, marks
}

// isProgressive reports whether the next verb after the form of "be" at i ends in -ing.
func (c *reduction) isProgressive(i int) bool {
	for i++; i < c.Main && !c.tags[i].IsVerb(); {
		i++
	}
	return c.tags[i].Tag == "VBG"
}

// hasSingularSubject tells "it cost", which must be past, from "they cost".
func (c *reduction) hasSingularSubject() bool {
	if c.SubjectEnd == 0 {
		return false
	}
	last := &c.tags[c.SubjectEnd-1]
	return last.Tag == "NN" || last.Tag == "NNP" || last.Word == "he" || last.Word == "she" || last.Word == "it"
}

package extract

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// A statement is an argument reduced to what decides its variable. Two arguments
// are one variable only if all their words agree, in order, once the verb is in
// its base form and a negation that denies the whole clause has been taken out.
type statement struct {
	key         string
	withPronoun string // the key before its subject was resolved, or ""
	tense       tense
	negated     bool
}

type tense uint8

const (
	present tense = iota
	future
	progressive
	perfect
	past // and what follows never stands for the present
	remote
)

// A clause is an argument being reduced: its words, less those that only comment on it.
type clause struct {
	words []string // by token; "" for one that has been taken out
	tags  []parse.Token
	parse.Clause
	parsed  bool
	linked  bool // it has a connective of its own, which a "not" does not reach over
	bound   bool // its subject is the "someone" of "if someone ..., they ..."
	negated bool
}

// statements reduces the arguments of an atom.
func (s *sentence) statements(atom *Atom, a analysis) (out [2]statement) {
	if s.unread || s.all.from == s.all.to {
		out[0].key = strings.Join(strings.Fields(strings.ToLower(atom.Args[0].Text)), " ")
		return out
	}
	s.words = slices.Grow(s.words[:0], 2*len(s.tokens)+2)
	var clauses [2]clause
	for i, r := range a.args {
		aux := -1
		if i == 0 {
			aux = a.inverted
		}
		clauses[i] = s.clause(r, aux, a)
	}
	assumed := a.category == SA || a.category == NA
	// With "would" in one half, the past tense of the other is no time but a supposition.
	supposed := assumed && (clauses[0].isRemote() || clauses[1].isRemote())
	resolved, pronoun := -1, ""
	if a.category != Fact {
		if resolved = 1; a.args[1].from < a.args[0].from {
			resolved = 0
		}
		pronoun = clauses[resolved].resolve(&clauses[1-resolved], assumed)
	}
	for i := range a.args {
		c := &clauses[i]
		c.takeNegation(assumed)
		var marks string
		out[i].tense, marks = c.reduceVerb(supposed)
		out[i].negated, out[i].key = c.negated, s.join(c.words, marks)
		if i == resolved && pronoun != "" && !c.bound {
			c.words[c.Subject] = pronoun
			out[i].withPronoun = s.join(c.words, marks)
		}
	}
	return out
}

func (s *sentence) join(words []string, marks string) string {
	s.key = s.key[:0]
	for _, w := range words {
		if w != "" {
			s.key = append(append(s.key, w...), ' ')
		}
	}
	s.key = append(s.key, marks...)
	return string(s.key)
}

// clause prepares r, whose auxiliary is the token aux if that is not -1.
func (s *sentence) clause(r tokenRange, aux int, a analysis) clause {
	var c clause
	r, both := s.unwrap(r, &c)
	if s.isLetter(r) && r.to-r.from == 2 { // not P
		r.from++
		c.negated = !c.negated
	}
	p := s.parse(r)
	start := len(s.words)
	for i := r.from; i < r.to; i++ {
		w := s.tokens[i].Word
		switch {
		case isPunctuation(&s.tokens[i]), both && w == "that" && s.tokens[i-1].Word == "and":
			w = ""
		case w == "an":
			w = "a"
		case strings.HasSuffix(w, "body") && indefinites[w] != "":
			w = indefinites[w]
		}
		s.words = append(s.words, w)
	}
	c.words, c.tags = s.words[start:len(s.words):len(s.words)], s.tokens[r.from:r.to]
	blank := func(gone tokenRange) {
		if gone.from >= r.from && gone.to <= r.to && gone != r {
			clear(c.words[gone.from-r.from : gone.to-r.from])
		}
	}
	for _, cue := range s.cues {
		if cue.floats && cue.kind == opener {
			blank(tokenRange{cue.from, cue.to})
		}
		c.linked = c.linked || cue.links && cue.from > r.from && cue.to < r.to
	}
	if a.category == NA { // the "only" of "will only come if"
		for _, words := range a.connective {
			blank(words)
		}
	}
	switch {
	case aux >= 0:
		c.uninvert(s.tokens[aux])
	case p.ok:
		shifted := parsed{Clause: p.Clause}
		shifted.Inner = nil
		shifted.shift(-r.from)
		c.Clause, c.parsed = shifted.Clause, true
	case a.category == NA && len(c.words) > 2 && word.IsAux(c.words[0]):
		first := c.tags[0]
		c.words, c.tags = c.words[1:], c.tags[1:]
		c.uninvert(first)
	case a.denies:
		c.fromGerund()
	}
	return c
}

var indefinites = map[string]string{"somebody": "someone", "anybody": "anyone", "everybody": "everyone"}

// unwrap skips the openers of r and each "it is not the case that", and reports whether "both that" follows.
func (s *sentence) unwrap(r tokenRange, c *clause) (_ tokenRange, both bool) {
	take := func(at *int, words ...string) bool {
		if *at < r.to-1 && slices.Contains(words, s.tokens[*at].Word) {
			*at++
			return true
		}
		return false
	}
	for {
		if i := slices.IndexFunc(s.cues, func(c cue) bool { return c.kind == opener && c.from == r.from && c.to < r.to }); i >= 0 {
			r.from = s.cues[i].to
			take(&r.from, ",")
			continue
		}
		at := r.from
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
		r.from, c.negated = at, c.negated != denied
	}
}

// uninvert puts aux back after the subject: "will Ann go" is "Ann will go".
func (c *clause) uninvert(aux parse.Token) {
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
func (c *clause) fromGerund() {
	i := slices.IndexFunc(c.tags, func(t parse.Token) bool { return t.Tag == "VBG" })
	if i > 0 && (c.tags[i-1].IsNoun() || c.tags[i-1].Tag == "PRP") {
		c.Clause, c.parsed = parse.Clause{SubjectEnd: i, Verb: i, Main: i, Not: -1}, true
	}
}

func (c *clause) isRemote() bool {
	return c.parsed && (c.words[c.Verb] == "would" || c.words[c.Verb] == "might")
}

// reduceVerb takes the auxiliaries out of the words and leaves the main verb in its base form.
// It returns the tense, and what else they said: a modal, or "be".
func (c *clause) reduceVerb(supposed bool) (t tense, marks string) {
	if !c.parsed {
		return present, ""
	}
	first := c.words[c.Verb]
	_, forms := word.Verb(first)
	if !supposed && forms&word.Past != 0 && (forms&word.Base == 0 || c.tags[c.Verb].Tag == "VBD" && c.hasSingularSubject()) {
		t = past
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
			t = future
		case w == "would":
			t = remote
		case w == "could" && supposed:
			marks += "|can"
		case word.IsModal(w):
			marks += "|" + w
		case base == "do" && i < c.Main:
		case base == "have" && i < c.Main:
			switch {
			case w == "had" || supposed:
				t = past
			case i == c.Verb:
				t = perfect
			default:
				marks += "|have"
			}
		case base == "be" && i < c.Main && c.isProgressive(i):
			if t == present {
				t = progressive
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
func (c *clause) isProgressive(i int) bool {
	for i++; i < c.Main && !c.tags[i].IsVerb(); {
		i++
	}
	return c.tags[i].Tag == "VBG"
}

// hasSingularSubject tells "it cost", which must be past, from "they cost".
func (c *clause) hasSingularSubject() bool {
	if c.SubjectEnd == 0 {
		return false
	}
	last := &c.tags[c.SubjectEnd-1]
	return last.Tag == "NN" || last.Tag == "NNP" || last.Word == "he" || last.Word == "she" || last.Word == "it"
}

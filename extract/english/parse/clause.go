package parse

import (
	"slices"

	"github.com/logictool/logictool/extract/english/word"
)

// A Clause locates the parts of a main clause, as indexes of its tokens.
type Clause struct {
	Range

	// The subject is tokens[Subject:SubjectEnd]. A fronted adverbial comes before
	// it, and adverbs such as "never" lie between it and the verb.
	Subject, SubjectEnd int

	Verb int // the finite verb
	Main int // the last verb of its group: "has not been seen"
	Not  int // the "not" of that group, or -1

	// Compound says that another verb or clause is coordinated with this one, so
	// that negating Verb would not deny the whole.
	Compound bool

	// Inner lists where the subordinate and coordinated clauses begin.
	Inner []int

	// Cost is how far the reading strays from the tagger and from common syntax; 0 is not at all.
	Cost float32
}

// Shifted returns c as it is when its tokens begin by places later.
func (c Clause) Shifted(by int) Clause {
	for _, i := range [...]*int{&c.From, &c.To, &c.Subject, &c.SubjectEnd, &c.Verb, &c.Main} {
		*i += by
	}
	if c.Not >= 0 {
		c.Not += by
	}
	c.Inner = slices.Clone(c.Inner)
	for i := range c.Inner {
		c.Inner[i] += by
	}
	return c
}

// PredicateEnd returns where the first clause inside the predicate begins, or the end.
func (c *Clause) PredicateEnd() int {
	for _, i := range c.Inner {
		if i > c.Verb {
			return i
		}
	}
	return c.To
}

// mainClause finds the subject and verbs of the main clause of tagged tokens.
// It fails on a fragment, a command or an inverted question.
func mainClause(tokens []Token) (Clause, bool) {
	r, ok := read(tokens)
	if !ok || r.cost > maxCost+r.noise(tokens) {
		return Clause{}, false
	}
	c := Clause{Range: Range{0, len(tokens)}, Verb: r.verb, SubjectEnd: r.verb, Cost: r.cost}
	for i, role := range r.roles {
		if role&opens != 0 {
			c.Inner = append(c.Inner, i)
		}
	}
	for c.SubjectEnd > 1 && (tokens[c.SubjectEnd-1].IsAdverb() || tokens[c.SubjectEnd-1].Tag == ",") {
		c.SubjectEnd--
	}
	c.Subject = r.subject(tokens, c.SubjectEnd)
	if tag := tokens[0].Tag; (tag == "VBN" || tag == "VBG") && tokens[c.Subject].class&word.Subordinator != 0 {
		c.Subject = 0 // dried fruit, although it is sweet, is
	}
	if !isSubject(tokens[c.Subject:c.SubjectEnd], &tokens[c.Verb]) {
		return Clause{}, false
	}
	c.Main, c.Not = verbGroup(tokens, c.Verb)
	c.Compound = r.compound(tokens)
	return c, true
}

// noise is the cost that a long range gathers even when it is read correctly.
func (r reading) noise(tokens []Token) float32 { return float32(len(tokens)) / 2 }

// isSubject reports whether tokens can be the subject of verb.
func isSubject(tokens []Token, verb *Token) bool {
	if len(tokens) == 0 {
		return false
	}
	isPerfect := verb.Word == "has" || verb.Word == "have"
	if len(tokens) > 2 && opensReason(tokens) && !isPerfect {
		return false
	}
	if len(tokens) > 1 && tokens[1].class&word.Subordinator != 0 && !tokens[0].isNominal() { // only when it
		return false
	}
	first := &tokens[0]
	commands := first.Tag == "VB" && len(tokens) > 1 && startsObject(tokens[1].Word) || first.Word == "please" || first.Word == "let"
	if commands || first.class&word.Subordinator != 0 || first.verbness == sure {
		return false
	}
	for i := range tokens {
		switch t := &tokens[i]; t.Tag {
		case "DT", "VBG", "VB", "JJ", "JJR", "JJS", "RBS", "WP":
			standsAlone := t.class != 0 || t.Tag == "VBG" || t.Word == "some" || t.Word == "all" || t.Word == "most"
			if verb.verbness > 0 || standsAlone || len(tokens) == 1 && verb.Tag == "VBZ" {
				return true // but "an old house" is no clause
			}
		default:
			if t.isNominal() || t.Word == "there" {
				return true
			}
		}
	}
	return false
}

// subject returns where the subject that ends at end begins.
func (r reading) subject(tokens []Token, end int) int {
	start := 0
	for {
		for start < end-1 && precedesSubject(&tokens[start]) {
			start++
		}
		if start >= end-1 || !isFronted(tokens[start:end]) {
			return start
		}
		next := r.afterFront(tokens, start, end)
		if next == start {
			return start
		}
		start = next
	}
}

// precedesSubject reports whether t is a conjunction or a mark, which is no part of the subject after it.
func precedesSubject(t *Token) bool {
	isConjunction := t.Tag == "CC" && t.class == 0 && t.Word != "both" || t.Word == "so" || t.Word == "yet"
	return isConjunction || !t.IsWord() && t.Tag != "$"
}

// opensReason reports whether two or more tokens begin with a "since" that no date follows.
func opensReason(tokens []Token) bool {
	return tokens[0].Word == "since" && tokens[1].Tag != "CD" && tokens[1].Word != "then"
}

// isFronted reports whether tokens may begin with an adverbial.
func isFronted(tokens []Token) bool {
	switch t := &tokens[0]; t.Tag {
	case "IN", "TO", "RB", "RBR", "VBG", "VBN", "WRB", "UH":
		return t.Word != "that"
	default:
		isAdjunct := t.Tag == "JJ" && (tokens[1].Tag == "," || tokens[1].Tag == "TO" || tokens[1].Tag == "IN") // "unable to pay, she left"
		opensClause := t.Word == "no" && tokens[1].Word == "matter" || t.class&(word.Subordinator|word.ClauseOrNoun) != 0
		return timeWords[t.Word] || opensClause || isAdjunct
	}
}

var timeWords = word.NewSet("today yesterday tomorrow tonight last next whatever")

// afterFront returns the end of the adverbial at start, or start if it is part of the subject.
func (r reading) afterFront(tokens []Token, start, end int) int {
	open := 0
	for i := start; i < end-1; i++ {
		if r.roles[i]&opens != 0 {
			open++
		}
		if r.roles[i]&closes != 0 {
			open--
		}
		if tokens[i].Tag != "," || open != 0 {
			continue
		}
		next := &tokens[i+1]
		opensPhrase := next.startsNounPhrase() || isFronted(tokens[i+1:end+1]) || next.Tag == "WP"
		opensClause := next.class&(word.Subordinator|word.ClauseOrNoun|word.Relative) != 0 && next.Word != "which" && next.Word != "who"
		if opensClause || opensPhrase && r.roles[i+1]&opens == 0 && !inList(tokens[i+1:end]) {
			return i + 1
		}
	}
	first := &tokens[start]
	if first.class&word.Subordinator != 0 || first.Word == "no" || first.Word == "since" {
		for i := end - 2; i > start; i-- {
			if tokens[i].Tag == "," {
				return i + 1
			}
		}
	}
	if first.IsAdverb() && !inSubject[first.Word] && tokens[start+1].Tag != "VBN" && tokens[start+1].Tag != "JJ" {
		return start + 1
	}
	if first.Tag != "IN" && first.class&word.Subordinator == 0 && !timeWords[first.Word] {
		return start
	}
	// With no comma, the subject is the last noun phrase that no preposition governs.
	for i := end - 1; i > start; i-- {
		t, prev := &tokens[i], &tokens[i-1]
		isPronoun := t.class&word.Nominative != 0 && prev.class&(word.Relative|word.Subordinator) == 0 && prev.Word != "that"
		followsNoun := (t.Tag == "DT" || t.Tag == "PRP" || t.Tag == "PRP$" || t.Tag == "EX") && prev.isNominal()
		if prev.Word == "then" || (isPronoun || followsNoun) && r.roles[i]&opens == 0 {
			return i
		}
	}
	return start
}

// inSubject lists the adverbs that belong to the noun phrase after them.
var inSubject = word.NewSet("not only even almost nearly very too about approximately roughly virtually just exactly most more so as there")

// inList reports whether tokens continue a list that ends before the subject: "pears, and plums, the shop".
func inList(tokens []Token) bool {
	sawAnd := false
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.IsFinite() || t.class&(word.Relative|word.Subordinator) != 0:
			return false
		case t.Tag == "CC":
			sawAnd = true
		case t.Tag == "," && sawAnd:
			return i+1 < len(tokens) && tokens[i+1].startsNounPhrase()
		}
	}
	return false
}

// verbGroup follows the auxiliaries from the finite verb to the last verb.
func verbGroup(tokens []Token, verb int) (main, not int) {
	main, not = verb, -1
	for tokens[main].class&(word.Auxiliary|word.Modal) != 0 {
		next := main + 1
		for ; next < len(tokens); next++ {
			t := &tokens[next]
			if t.Tag == "," && next+2 < len(tokens) && tokens[next+1].IsAdverb() && tokens[next+2].Tag == "," {
				next += 2 // will, however, go
				continue
			}
			if !t.IsAdverb() || takes(&tokens[main], t) {
				break
			}
			if t.Word == "not" && not < 0 && main == verb && (next+1 == len(tokens) || tokens[next+1].Word != "only") {
				not = next
			}
		}
		if next == len(tokens) || !takes(&tokens[main], &tokens[next]) {
			break
		}
		if base, _ := word.Verb(tokens[main].Word); base == "do" && (main > verb || not < 0 && !tokens[next].IsVerb()) {
			break // they do work
		}
		main = next
	}
	return main, not
}

// takes reports whether t can be the next verb after the auxiliary aux.
func takes(aux, t *Token) bool {
	base, _ := word.Verb(aux.Word)
	_, forms := word.Verb(t.Word)
	switch {
	case aux.class&word.Modal != 0 || base == "do":
		isLikely := forms&word.Guessed == 0 || t.IsVerb() || aux.class&word.Modal != 0 && t.IsNoun()
		return forms&word.Base != 0 && t.verbness != sure && isLikely
	case base == "have":
		return forms&word.Participle != 0 && (t.IsVerb() || forms&word.Base == 0)
	}
	return forms&(word.Participle|word.Gerund) != 0 && t.IsVerb()
}

// compound reports whether a verb or clause is coordinated with the main one.
func (r reading) compound(tokens []Token) bool {
	inner := false // a subordinate clause has begun, and a bare "and" may belong to it
	for i := r.verb + 1; i < len(tokens); i++ {
		t := &tokens[i]
		coordinator := t.Tag == "CC" || t.Tag == ":" || t.Word == "so" || t.Word == "yet" || t.Word == "for"
		afterComma := tokens[i-1].Tag == ","
		switch {
		case t.Word == ";" && i+1 < len(tokens):
			return true
		case r.roles[i]&opens != 0 && (coordinator || afterComma && t.startsNounPhrase() && t.Word != "that"):
			if !inner || afterComma || t.Word != "and" && t.Word != "or" {
				return true
			}
		case r.roles[i]&opens != 0:
			inner = true
		case r.roles[i]&joins != 0:
			if !inner || afterComma || tokens[i-2].Tag == "," || tokens[i-1].Word == "but" {
				return true
			}
		}
	}
	return false
}

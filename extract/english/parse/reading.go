package parse

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
)

// A tagger decides word by word, so it takes "the dog chases cars" for three
// nouns and "articles cited in journals are" for two clauses. A reading decides
// for the whole range at once: it is the cheapest way to pair each word that
// opens a clause with one finite verb, leaving one verb for the main clause.
// Costs are in the units of the tagger's scores.

// A role is what a reading makes of a token.
type role uint8

const (
	opens    role = 1 << iota // a clause begins at the token
	closes                    // the finite verb of the innermost open clause
	joins                     // a finite verb that shares an earlier subject
	mainVerb                  // with closes: the finite verb of the main clause
)

type reading struct {
	roles []role
	verb  int
	cost  float32
}

const (
	never    = 1e6
	maxDepth = 5 // open clauses, the main one included
	strayed  = 22
	unclosed = 18
)

// A state is 2 × (clauses that await their verb) + (1 once the main clause has its own).
const states = 2 * (maxDepth + 1)

type step struct {
	from uint8
	role role
}

// read finds the cheapest reading of tagged tokens, by Viterbi's algorithm.
func read(tokens []Token) (reading, bool) {
	type row [states]float32
	var blank row
	for s := range blank {
		blank[s] = never
	}
	costs := blank
	costs[2] = 0
	var buffer [64][states]step
	steps := buffer[:]
	if len(tokens) > len(buffer) {
		steps = make([][states]step, len(tokens))
	}
	seenVerb := false
	for i := range tokens {
		t := &tokens[i]
		open, stay := openCost(tokens, i, seenVerb)
		if open == never && t.finite == 0 {
			for s := range steps[i] {
				steps[i][s] = step{from: uint8(s)}
			}
			if t.Tag == "," { // a comma seldom parts the subject of an inner clause from its verb
				for s := 3; s < states; s++ {
					costs[s] += 3
				}
			}
			continue
		}
		var asOther float32
		asVerb, asJoined, asMain := float32(never), float32(never), float32(never)
		if t.finite != 0 {
			asOther = max(t.verbness, 0)
			asVerb, asJoined, asMain = verbCosts(tokens, i, seenVerb)
			seenVerb = seenVerb || t.verbness > -12
		}
		next := blank
		try := func(from, to int, r role, cost float32) {
			if cost < next[to] {
				next[to], steps[i][to] = cost, step{uint8(from), r}
			}
		}
		for s, cost := range costs {
			if cost >= never {
				continue
			}
			try(s, s, 0, cost+stay+asOther)
			if s+2 < states {
				try(s, s+2, opens, cost+open+asOther)
			}
			switch {
			case s == 2:
				try(s, 1, closes|mainVerb, cost+stay+asMain)
			case s > 2:
				try(s, s-2, closes, cost+stay+asVerb)
			}
			try(s, s, joins, cost+stay+asJoined)
		}
		costs = next
	}
	best := 1
	for s := 3; s < states; s += 2 {
		if costs[s] += unclosed * float32(s/2); costs[s] < costs[best] {
			best = s
		}
	}
	if costs[best] >= never {
		return reading{}, false
	}
	r := reading{roles: make([]role, len(tokens)), cost: costs[best]}
	for i := len(tokens) - 1; i >= 0; i-- {
		r.roles[i], best = steps[i][best].role, int(steps[i][best].from)
		if r.roles[i]&mainVerb != 0 {
			r.verb = i
		}
	}
	return r, true
}

// openCost returns the costs of a clause beginning at tokens[i], and of none doing so.
func openCost(tokens []Token, i int, seenVerb bool) (open, stay float32) {
	t := &tokens[i]
	if i+1 == len(tokens) {
		return never, 0
	}
	next := &tokens[i+1]
	switch {
	case t.class&(word.Relative|word.Subordinator) != 0:
		switch {
		case next.Word == "of" && t.Word == "because", next.Tag == "TO" && i > 0, next.Tag == "CC" && t.Word == "if", !next.IsWord() && t.Word == "though":
			return never, 0
		case t.class&word.Subordinator != 0 && t.Word != "because" && isReduced(tokens[i+1:]), t.Word == "whether", t.Word == "how":
			return 0, 4 // when given to rats
		}
		leads := i == 0 || i == 1 && (tokens[0].IsAdverb() || tokens[0].Word == "only")
		if leads || t.Word == "unless" || t.Word == "because" {
			return 0, 50
		}
		return 0, 25
	case t.Word == "that":
		switch {
		case next.Word == "of":
			return never, 0
		case timeNouns[next.Word]:
			return 1, 0
		case i == 0 || tokens[i-1].Tag == "IN" && tokens[i-1].Word != "in" || tokens[i-1].Tag == "TO":
			return 8, 0
		case next.Tag == "NN" && !tokens[i-1].IsNoun(), tokens[i-1].Word == "in":
			return 1, 0
		case tokens[i-1].Tag == "," || tokens[i-1].Tag == "CC":
			if next.startsNounPhrase() || next.Tag == "," {
				return 0, 8
			}
			return 1, 0
		}
		return 0, 14
	case t.Word == "since" && next.Tag != "CD" && next.Word != "then" && !slices.ContainsFunc(tokens, isHave):
		return 0, 14 // "since" of time comes with a perfect tense
	case t.class&word.ClauseOrNoun != 0:
		if i == 0 && (t.Word == "since" || t.Word == "once") {
			if next.Tag == "CD" || next.Word == "then" || next.Tag == "," {
				return 0, 0
			}
			return 0, 6
		}
		return 2, 0
	case t.Tag == ":" || t.Tag == "(":
		return 1, 0
	case t.Tag == "CC", t.Word == "yet", t.Word == "so" && next.Word != "that", t.Word == "for" && i > 0 && tokens[i-1].Tag == ",":
		if !seenVerb {
			return never, 0
		}
		return coordinatorCost(&tokens[i-1], t, next)
	case i > 0 && t.startsNounPhrase():
		return bareCost(t, &tokens[i-1], seenVerb), 0
	}
	return never, 0
}

// coordinatorCost is openCost for a conjunction t that comes after a verb.
func coordinatorCost(prev, t, next *Token) (open, stay float32) {
	setOff := prev.Tag == "," || t.Word == "but"
	endsPredicate := !prev.isNominal() && (prev.IsVerb() || prev.Tag == "JJ")
	switch {
	case next.verbness == sure, next.Word == "that", next.class&(word.Relative|word.Subordinator) != 0 && !setOff:
		return never, 0
	case setOff:
		return 1, 0
	case t.Tag == "CC" && endsPredicate && (next.Tag == "NNP" || startsObject(next.Word)):
		return 0, 8 // a noun phrase is not coordinated with a verb or an adjective
	}
	return 4, 0
}

func isComma(t Token) bool { return t.Tag == "," }

func isHave(t Token) bool { return t.Word == "has" || t.Word == "have" || t.Word == "had" }

// isReduced reports whether tokens, after "if" or "when", may be a clause with no subject: "given to rats".
func isReduced(tokens []Token) bool {
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.Word == "there":
			return false
		case t.Tag == "JJ":
			return t.class == 0 && (i+1 == len(tokens) || !tokens[i+1].IsNoun() && tokens[i+1].Tag != "JJ")
		case !t.IsAdverb():
			isParticiple := t.Tag == "VBG" || t.Tag == "VBN" || t.finite&word.Past != 0
			return isParticiple || t.Tag == "IN" || !t.IsWord() && i > 0
		}
	}
	return true
}

// bareCost is the cost of a clause that begins with its subject t and has no word to announce it.
func bareCost(t, prev *Token, seenVerb bool) float32 {
	pronoun := t.class&word.Nominative != 0 || t.Word == "it" || t.Word == "you" || t.Tag == "EX"
	switch {
	case prev.class&word.Reporting != 0 && (prev.IsVerb() || prev.finite != 0): // we think it works
		if pronoun {
			return 0
		}
		return 5
	case prev.Tag == "," && seenVerb: // a comma splice, or a list of clauses
		return 9
	case prev.Word == "provided" || prev.Word == "assuming" || prev.Word == "sure":
		return 2
	case prev.IsNoun() || prev.Word == "all" || prev.Word == "those": // the books they read
		switch {
		case pronoun:
			return 2
		case t.Tag == "DT" || t.Tag == "PRP$" || t.Word == "one":
			return 5
		case prev.Tag == "NNS" || prev.Tag == "NN" && t.Tag == "NNP" || prev.Word == "reason" || prev.Word == "way":
			return 10
		}
		return 16
	case pronoun && prev.Tag != "IN" && prev.Tag != "," && prev.class&(word.Relative|word.Subordinator) == 0:
		return 10
	}
	return never
}

// verbCosts returns the costs of tokens[i] as the finite verb of an inner clause,
// as one more verb of an earlier subject, and as the main verb.
func verbCosts(tokens []Token, i int, seenVerb bool) (inner, joined, main float32) {
	t := &tokens[i]
	cost := min(max(-t.verbness, 0), 30) / 2
	j := i - 1
	for j >= 0 && tokens[j].IsAdverb() && tokens[j].Word != "there" && tokens[j].Word != "here" {
		j--
	}
	if j < 0 {
		return never, cost + strayed, cost + 30 // no subject
	}
	prev := &tokens[j]
	joined = cost + strayed
	switch {
	case prev.Tag == "CC" || prev.Word == "yet":
		if seenVerb {
			joined = cost + 1
		}
		return cost + 15, joined, cost + 30
	case prev.Word == "than" || prev.Word == "as":
		return cost, joined, cost + 30
	case prev.Tag == ",":
		if seenVerb {
			joined = cost + 6
		}
		if cost += 2; t.finite == word.Past && !seenVerb && slices.IndexFunc(tokens, isComma) == j { // the habit, called nesting, is
			cost += 10
		}
	case t.verbness == sure:
		if prev.class&(word.Subordinator) != 0 {
			return 0, joined, never
		}
	case prev.Tag == "TO", prev.Tag == "POS", prev.Tag == "PRP$", beforeNoun[prev.Word] && prev.Tag == "DT", prev.Word == "every", prev.Word == "no",
		prev.Tag == "MD" && t.finite&word.Base != 0, prev.class&word.Auxiliary != 0 && t.finite&word.Third == 0 && t.class&word.Auxiliary == 0,
		prev.class&word.Auxiliary != 0 && t.Word == "had", j+1 < i && tokens[j+1].Word == "not":
		return never, never, never
	case prev.Tag == "VB" && t.finite == word.Third && (j == 0 || tokens[j-1].Tag == ","): // a command: return values in order
		cost += 15
	case prev.Tag == "IN" && prev.Word != "that", prev.Tag == "JJ" && prev.class == 0:
		cost += 6
	case prev.class&word.Nominative != 0 || prev.Word == "who":
		cost -= 8
	}
	if t.verbness != sure && i+1 < len(tokens) {
		cost += objectCost(t, &tokens[i+1])
	}
	inner, main = cost, cost
	if t.verbness != sure && t.finite&word.Past == 0 {
		if !agrees(t, prev) && prev.isNominal() && prev.Word != "that" {
			inner += 5
		}
		if head := subjectHead(tokens[:j+1]); head != nil && !agrees(t, head) {
			main += 8
		}
	}
	return inner, joined, main
}

// objectCost weighs the word after a doubtful verb.
func objectCost(t, next *Token) float32 {
	switch {
	case t.finite == word.Past && next.Word == "by":
		return 5
	case next.Word == "of" && !takesOf[strings.TrimSuffix(t.Word, "s")], next.verbness == sure && t.finite&word.Past == 0:
		return 6
	case t.Word == "results" && next.Word == "in", t.Word == "leads" && next.Word == "to":
		return -9
	case t.Word == "result" && next.Word == "in", t.Word == "lead" && next.Word == "to", t.Word == "results" && next.Word == "from":
		return -5
	case next.Tag == "DT" || next.Tag == "PRP$" || next.Tag == "PRP" && next.class&word.Nominative == 0:
		return -2
	}
	return 0
}

var timeNouns = word.NewSet("year month week day night morning evening time period way same")

var takesOf = word.NewSet("consist consisted approve approved disapprove think thought know knew die died speak spoke complain complained dispose hear heard dream")

// agrees reports whether the present tense verb can follow a subject headed by noun.
func agrees(verb, noun *Token) bool {
	switch {
	case noun.Tag == "NNS" || noun.Tag == "NNPS" || noun.class&word.TakesPlural != 0:
		return verb.finite&word.Base != 0
	case noun.Tag == "NN" || noun.Tag == "NNP" || noun.class&word.TakesSingular != 0:
		return verb.finite&word.Third != 0
	}
	return true
}

// subjectHead returns the noun that a verb after tokens must agree with, or nil if that is unclear.
func subjectHead(tokens []Token) *Token {
	var head *Token
	ended := false
	for i := range tokens {
		t := &tokens[i]
		switch {
		case t.Tag == ",":
			if head != nil && i+1 < len(tokens) && tokens[i+1].startsNounPhrase() {
				head, ended = nil, false
			}
		case t.Tag == "CC", head == nil && (t.Tag == "VBG" || t.Word == "of"):
			return nil
		case ended:
		case t.IsNoun() || t.Tag == "PRP":
			head = t
		case head != nil && t.Tag != "POS" && t.Tag != "JJ":
			ended = true
		}
	}
	return head
}

// maxCost is the dearest reading that is still believed.
const maxCost = 26

// retag makes the tags of verbs agree with the reading.
func (r reading) retag(tokens []Token) {
	if r.cost > maxCost {
		return
	}
	for i := range tokens {
		t := &tokens[i]
		finite := r.roles[i]&(closes|joins) != 0
		switch {
		case finite == t.IsFinite():
		case finite && t.finite&word.Third != 0:
			t.Tag = "VBZ"
		case finite && t.finite&word.Base != 0:
			t.Tag = "VBP"
		case finite:
			t.Tag = "VBD"
		case t.Tag == "VBD":
			t.Tag = "VBN"
		case t.Tag == "VBZ":
			t.Tag = "NNS"
		case t.Tag == "VBP":
			t.Tag = "VB"
		}
	}
}

package phrase

import (
	"slices"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// Len returns about how many words s has.
func (s Statement) Len() int { return s.front.Len() + s.Subject.Len() + s.predicate.Len() }

// Roles returns the roles of all the words of s. A verb phrase that is left out, as in "she does", counts as a pointer.
func (s Statement) Roles() word.Role {
	roles := s.source.Roles(s.front)&^word.Comma | s.PredicateRoles()
	if sure, _ := s.dummySubject(); !sure {
		roles |= s.Subject.Roles
	}
	return roles
}

// PredicateRoles is like Roles, for the words after the subject.
func (s Statement) PredicateRoles() word.Role {
	var roles word.Role
	for i := s.predicate.From; i < s.predicate.To; i++ {
		if owner := owners[s.source.Word(i)]; !s.ownsPossessives || owner == "" || !s.Subject.suits(owner) {
			roles |= s.source.Role(i)
		}
	}
	last := s.source.Word(s.predicate.To - 1)
	if last == "not" || last == "to" || last == "one" || word.IsAux(last) {
		roles |= word.Pointer
	}
	if s.source.Has(s.predicate.To-2, "as", "well") {
		roles |= word.Pointer
	}
	return roles
}

var owners = map[string]string{"its": "it", "their": "they", "his": "he"}

// WithOwnPossessives returns s with each possessive that suits its subject taken to stand for that, and so to have no role.
func (s Statement) WithOwnPossessives() Statement {
	s.ownsPossessives = true
	return s
}

// NegativeObject reports whether s is negative through its predicate, but not through "not": "there is no seat", "it never rains".
func (s Statement) NegativeObject() bool { return !s.not && len(s.negatives()) > 0 }

// Fronted reports whether something stands before the subject: "in winter, the lake freezes".
func (s Statement) Fronted() bool { return s.front.Len() > 0 }

// Compound reports whether another verb or clause is joined to the first.
func (s Statement) Compound() bool {
	if s.compound {
		return true
	}
	// The tagger often takes a second verb for a noun: "Tom sings or Mary dances", "Tom trains and rests".
	src := s.source
	for i := s.main + 1; i < s.predicate.To-1 && s.paired == 0; i++ {
		if src.Tag(i) != "CC" {
			continue
		}
		next := i + 1
		for next < s.end-1 && src.Tokens[next].IsAdverb() {
			next++
		}
		if i > s.end { // it may join a second main clause after an inner one
			if src.Tokens[next].IsFinite() || src.Tag(next) == "PRP" || src.Word(next) == "that" || src.Tag(next) == "DT" {
				return true
			}
			if slices.ContainsFunc(src.Tokens[next:s.predicate.To], func(t parse.Token) bool { return t.IsFinite() }) {
				return true
			}
			continue
		}
		endsInVerb := src.isForm(s.end-1, word.Third) && (src.Tag(next) == "NNP" || src.Tag(next) == "DT")
		joinsVerb := src.Tokens[next].IsVerb() || src.isForm(next, word.Base|word.Third) && src.opensObject(next+1)
		if i == s.main+1 || i == s.end || joinsVerb || endsInVerb {
			return true
		}
	}
	return false
}

// Flat reports whether the predicate of s has no clause inside it.
func (s Statement) Flat() bool { return s.end == s.predicate.To }

// Closed reports whether an "if" after s could only belong to all of it.
// In "she knows that prices will fall" and "she plans to sell" it could belong to the end.
func (s Statement) Closed() bool {
	src := s.source
	relative := s.Flat() || src.Tokens[s.end-1].IsNoun() && s.end+1 < s.predicate.To && src.Tokens[s.end+1].IsFinite()
	for i := s.main; i < s.predicate.To; i++ {
		takesWords := i+2 >= s.predicate.To || src.Find(parse.Range{From: i, To: s.predicate.To}, "to") >= 0
		if src.Role(i)&word.Attitude != 0 && takesWords {
			return false
		}
	}
	return relative && !s.Compound()
}

// Asks reports whether s ends in a verb such as "asks" or "checks", after which "if" means "whether".
func (s Statement) Asks() bool {
	const object = 2 // "tells us", "finds out"
	return s.source.Roles(parse.Range{From: max(s.main, s.predicate.To-1-object), To: s.predicate.To})&word.Attitude != 0
}

// State reports whether s says how things are, and not what happens.
func (s Statement) State() bool {
	if s.Passive {
		return s.main+1 == s.predicate.To && s.Tense != word.Past || s.Verb != "be" && word.IsState(s.Verb) // "is infected", "is located in"
	}
	return word.IsState(s.Verb) || s.Perfect() || s.source.Tag(s.main) == "VBG"
}

// Tenseless reports whether the verb of s is spelt alike in the present and the past, as in "we cut costs".
func (s Statement) Tenseless() bool {
	return s.Modal == "" && !s.not && s.Subject.Plural && s.source.Word(s.main) == s.first && word.Inflect(s.first, word.Past) == s.first
}

// Perfect reports whether the verbs are like "has gone" or "would have gone".
func (s Statement) Perfect() bool { return s.first == "have" && s.auxiliary }

// Remote reports whether s supposes what is not so: "she would go", "she were here".
func (s Statement) Remote() bool {
	subjunctive := s.were && !s.Subject.Plural
	return s.Modal == "would" || s.Modal == "could" || s.Modal == "might" || subjunctive
}

// Prospective reports whether s is like "we are to win".
func (s Statement) Prospective() bool {
	next := s.rest.From
	if s.not {
		next++
	}
	return s.Modal == "" && s.first == "be" && s.source.Word(next) == "to"
}

// Obliges reports whether s says what must be, or what someone wants, and so states no plain fact.
func (s Statement) Obliges() bool {
	takesInfinitive := s.source.Word(s.main+1) == "to"
	return weakModals[s.Modal] || takesInfinitive && (s.Verb == "have" || s.Verb == "need" || s.source.Role(s.main)&word.Attitude != 0)
}

// Introduces reports whether s brings in something that a later "it" or "the" could take up.
func (s Statement) Introduces() bool {
	objects := s.rest
	if s.Verb == "be" && s.Subject.Head != "there" {
		objects.From = s.main + 2 // "is a doctor" brings in nobody
	}
	article := s.source.Find(objects, "a") >= 0 || s.source.Find(objects, "an") >= 0
	return article || s.Subject.Indefinite() || s.source.Roles(objects)&(word.Indefinite|word.Polarity) != 0
}

// TakesUp reports whether s has "the" before a noun that the clause earlier has without it:
// "if stored potatoes are wet, the potatoes rot".
func (s Statement) TakesUp(earlier Statement, withSubject bool) bool {
	src, from := s.source, s.predicate.From
	if withSubject {
		from = s.Subject.From
	}
	isDefinite := func(i int) bool { return src.Find(parse.Range{From: max(i-3, 0), To: i}, "the") >= 0 }
	for i := from; i < s.predicate.To; i++ {
		if !src.Tokens[i].IsNoun() || !isDefinite(i) {
			continue
		}
		if first := src.Find(parse.Range{From: earlier.Subject.From, To: earlier.predicate.To}, src.Word(i)); first >= 0 && !isDefinite(first) {
			return true
		}
	}
	return false
}

// HasInfinitive reports whether s has a "to" and a verb, other than after "able".
func (s Statement) HasInfinitive() bool {
	to := s.source.Find(s.predicate, "to")
	return to >= 0 && s.source.Tag(to+1) == "VB" && s.source.Word(to-1) != "able"
}

// Definite reports whether s has a "the".
func (s Statement) Definite() bool {
	return s.Subject.Determiner == "the" || s.source.Find(s.predicate, "the") >= 0
}

var (
	weather = word.NewSet("rain snow hail drizzle")
	ambient = word.NewSet(`sunny cloudy windy foggy rainy snowy stormy night daytime
		monday tuesday wednesday thursday friday saturday sunday spring summer autumn winter`)
	ambientOrNot = word.NewSet("dark cold hot warm late early")

	// effects are the verbs whose "it" may be all of the clause before: "if prices fall, it helps".
	effects = word.NewSet("lead cause mean show result indicate follow suggest prove imply help affect harm make take")
)

// dummySubject reports whether the subject is surely an "it" that stands for nothing,
// as in "it rains", and whether it may be, as in "it is cold" and "it is safe to eat".
func (s Statement) dummySubject() (sure, possible bool) {
	if s.Subject.Head != "it" {
		return false, false
	}
	src, next := s.source, s.main+1
	for next < s.predicate.To-1 && src.Tokens[next].IsAdverb() {
		next++
	}
	isAdjective := s.Verb == "be" && src.Tag(next) == "JJ"
	sure = weather[s.Verb] || s.Verb == "be" && ambient[src.Word(next)] || isAdjective && src.Word(next+1) == "that"
	return sure, sure || s.Verb == "be" && ambientOrNot[src.Word(next)] || isAdjective && src.Find(s.rest, "to") >= 0
}

// SumsUp reports whether the subject of s may stand for all of an earlier clause: "if prices fall, this helps nobody".
func (s Statement) SumsUp() bool {
	return s.Subject.Head == "this" || s.Subject.Head == "that" || s.Subject.Head == "it" && effects[s.Verb]
}

// Resumes reports whether the subject of s can only stand for that of the clause earlier: "a firm ... it", or "a firm ... that firm".
func (s Statement) Resumes(earlier Statement) bool {
	noun, pronoun := earlier.Subject, s.Subject.Head
	if again := s.Subject; again.Certain() && again.Determiner != "" && again.Len() == 2 {
		return noun.Indefinite() && again.Head == noun.Head
	}
	if !s.Subject.IsPronoun() || noun.IsPronoun() || noun.Head == "there" || !noun.suits(pronoun) {
		return false
	}
	if noun.Roles&word.Indefinite != 0 && noun.Len() == 1 {
		return !weather[s.Verb] // "something" is there for the sake of its pronoun
	}
	if _, dummy := s.dummySubject(); dummy || s.SumsUp() {
		return false
	}
	if noun.Indefinite() && noun.Core.To == noun.To && earlier.Verb == "be" {
		return true // the rule is about its subject
	}
	objects := earlier.source.Tokens[noun.Core.To:noun.To]
	if earlier.Verb != "be" || earlier.source.Tag(earlier.main+1) != "DT" {
		objects = slices.Concat(objects, earlier.source.Tokens[earlier.rest.From:earlier.rest.To])
	}
	for i, t := range objects {
		isPlace := t.Tag == "NNP" && i > 0 && (objects[i-1].Word == "in" || objects[i-1].Word == "at")
		if isRival(t, pronoun) && (!isPlace || pronoun == "it") {
			return false
		}
	}
	return true
}

// isRival reports whether pronoun could stand for t.
func isRival(t parse.Token, pronoun string) bool {
	switch pronoun {
	case "they":
		return t.Tag == "NNS" || t.Tag == "NNPS" || t.Word == "people"
	case "it":
		return t.Tag == "NN" || t.Tag == "NNP"
	}
	return t.Tag == "NNP" || word.IsPerson(t.Word)
}

package english

import (
	"cmp"
	"slices"
	"strings"

	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A referent is what a pronoun, or a phrase such as "the student", may stand for.
type referent struct {
	name      string
	noun      string // in the singular; none for a name or a letter
	phrase    *node  // if it came as "a cat" or "someone"
	proper    bool
	isSubject bool
}

func (r referent) isPerson() bool { return listed("human", r.noun) }

func (r referent) isIndefinitePronoun() bool {
	return r.phrase.args[len(r.phrase.args)-1].args[0].op == "unspoken"
}

func (s *scope) remember(r referent) {
	if !slices.ContainsFunc(s.referents, func(old referent) bool { return old.name == r.name }) {
		s.referents = append(s.referents, r)
	}
}

// refer returns the name of an individual, which a pronoun may then stand for.
func (s *scope) refer(i *individual, phrase *node, at place) string {
	i.isSubject = i.isSubject || at.isSubject && s.learning
	r := referent{name: i.name, phrase: phrase, proper: i.proper, isSubject: at.isSubject}
	if !i.proper {
		r.noun = i.noun()
	}
	s.remember(r)
	return i.name
}

// take returns the name of a referent. One like "a cat" is a variable from the second translation on.
func (s *scope) take(r referent) string {
	if r.phrase != nil {
		r.phrase.referred = true
		if !listed("general", r.noun) {
			s.learn(s.classes, r.noun)
		}
	}
	s.remember(r)
	return r.name
}

// mentioned returns what "the student" stands for after "a student", in the same sentence.
func (s *scope) mentioned(words []string) (name string, ok bool) {
	words = s.inSingular(words)
	candidates := slices.DeleteFunc(slices.Clone(s.referents), func(r referent) bool { return r.phrase == nil || r.noun != words[len(words)-1] })
	if spelt := slices.DeleteFunc(slices.Clone(candidates), referent.isIndefinitePronoun); len(spelt) > 0 {
		candidates = spelt // "that person" is "a person", and not the "someone" beside it
	}
	for _, r := range candidates {
		if kind := r.phrase.args[len(r.phrase.args)-1]; !isSubset(words[:len(words)-1], kind.args[0].words()) {
			continue
		}
		if ok {
			s.fail(`"the %s" may stand for more than one; use letters, as in "If X likes Y then Y likes X"`, r.noun)
		}
		name, ok = s.take(r), true
	}
	return name, ok
}

// isAboutWeather reports whether a subject, with the first word of its predicate, is like "it rains".
func (s *scope) isAboutWeather(pronoun, first string) bool {
	if pronoun != "it" {
		return false
	}
	things := slices.DeleteFunc(slices.Clone(s.referents), func(r referent) bool { return r.proper || r.isPerson() || r.phrase != nil && !r.isSubject })
	hasVariable := slices.ContainsFunc(things, func(r referent) bool { return theory.IsVariable(r.name) })
	if listed("weather", first) {
		return !hasVariable || isThirdPerson(first)
	}
	if len(things) > 0 && !hasVariable && listed("weather_or_thing", first) {
		s.fail(`"it" may be %s or the weather; repeat the name, or write "the weather"`, things[0].name)
	}
	return len(things) == 0 && listed("weather_or_thing", first) && !s.hasObject()
}

// hasObject reports whether an object such as "a cup" is there for "it" to stand for.
func (s *scope) hasObject() bool {
	return slices.ContainsFunc(s.referents, func(r referent) bool { return r.phrase != nil && !r.isPerson() })
}

var nominatives = map[string]string{"him": "he", "her": "she", "them": "they", "me": "I", "i": "I", "us": "we"}

// pronoun returns what a pronoun stands for, or fails if that is in doubt.
func (s *scope) pronoun(written string, at place) string {
	p := cmp.Or(nominatives[written], written)
	switch {
	case strings.Contains(p, "sel") && at.subject != "": // himself, themselves
		return at.subject
	case p == "you" && s.question == nil && s.tree.contains("rule", "when"):
		return "?You"
	case p == "you" || p == "I" || p == "we":
		return s.individual(p, "", []string{strings.ToLower(p)}, func(i *individual) { i.proper = true }).name
	}
	candidates := likeliest(p, s.referents, at)
	if len(candidates) == 0 && !s.tree.contains("rule", "when") {
		candidates = likeliest(p, s.previous, at)
	}
	if len(candidates) == 0 {
		s.fail(`%q stands for nothing before it; write the name, or "someone" first`, written)
		return theory.Something
	}
	first := slices.IndexFunc(candidates, func(r referent) bool { return r.isSubject && theory.IsVariable(r.name) })
	if len(candidates) > 1 && (first < 0 || p == "it" && s.hasRival(candidates[first], candidates)) {
		s.fail(`%q may stand for more than one; repeat the name or the noun`, written)
	}
	return s.take(candidates[max(first, 0)])
}

// hasRival reports whether "it" may well be another than the subject, as in "If a dog chases a cat, it is scared".
func (s *scope) hasRival(subject referent, candidates []referent) bool {
	isRival := func(r referent) bool { return r.name != subject.name && r.phrase != nil && s.concluded[r.noun] }
	return isAgent(subject.noun) || subject.noun != "thing" && slices.ContainsFunc(candidates, isRival)
}

// likeliest returns the referents that suit a pronoun best. An object is never its own subject.
func likeliest(pronoun string, referents []referent, at place) []referent {
	const (
		unsuited = iota
		possible
		suited
		variable
		mainVariable
	)
	rank := func(r referent) int {
		isVariable := theory.IsVariable(r.name)
		switch {
		case (pronoun == eachOther) != (r.noun == eachOther), r.name == at.subject && pronoun != eachOther:
			return unsuited
		case pronoun == "it" && r.isPerson(), (pronoun == "he" || pronoun == "she") && r.noun == "thing":
			return unsuited
		case pronoun == "it" && r.proper && !isVariable:
			return possible
		case pronoun == "it":
			return suited
		case pronoun == "they" && isVariable && (r.isPerson() || r.isSubject):
			return mainVariable
		case pronoun == "they" && isVariable:
			return variable
		case r.proper || r.isPerson() || isAgent(r.noun):
			return suited
		}
		return possible
	}
	best := possible
	for _, r := range referents {
		best = max(best, rank(r))
	}
	return slices.DeleteFunc(slices.Clone(referents), func(r referent) bool { return rank(r) != best })
}

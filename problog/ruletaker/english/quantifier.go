package english

import (
	"cmp"
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// quantified translates a noun phrase that ranges over a kind.
func (s *scope) quantified(n *node, at place, body func(string) *formula) *formula {
	quantifier := n.op
	switch {
	case quantifier == "share":
		return &formula{op: hedged, hedge: s.hedge(n.args[0]), parts: []*formula{s.ranging(n, at, body)}}
	case quantifier == "no" && at.isSubject && at.stance != asks:
		return s.ranging(n, at, func(name string) *formula { return deny(body(name)) })
	case quantifier == "no":
		return s.negate(at.stance, func(st stance) *formula {
			at.stance = st
			return s.quantified(&node{op: "any", args: n.args}, at, body)
		})
	case s.question != nil && at.isSubject && s.asksOfKind(n, at):
		return body(s.typical(n))
	case quantifier == "all" && at.stance != asserts:
		s.fail(`"all" and "every" can only state a rule; for one or more, write "someone" or "a"`)
	case quantifier == "all" && listed("ordinal", firstWord(n.args[0].args[0])):
		s.fail(`"every second" and its like state a share; write it as in "50%% of doctors are rich"`)
	case quantifier == "all":
	case at.isSubject:
		s.checkGeneric(n, at)
	case s.isOpaque(n, at):
		return s.opaque(n, at, body)
	case at.stance == asserts && quantifier != "any":
		s.unbound = append(s.unbound, n)
	}
	if quantifier == "other" {
		inner := body
		body = func(name string) *formula {
			return restrict(not(atomOf(theory.Relation(at.subject, theory.Same, name))), inner(name), at.stance)
		}
	}
	return s.ranging(n, at, body)
}

// ranging gives a noun phrase a variable, which its kind restricts.
func (s *scope) ranging(n *node, at place, body func(string) *formula) *formula {
	kind := n.args[len(n.args)-1]
	name, noun := s.variable(), s.singular(kind.args[1].op)
	s.remember(referent{name: name, noun: noun, phrase: n, isSubject: at.isSubject})
	if !at.isSubject && at.stance == asks {
		return and(body(name), s.kind(kind, name, asks, s.restricts(noun)))
	}
	return restrict(s.kind(kind, name, asks, s.restricts(noun)), body(name), at.stance)
}

// checkGeneric refuses a subject such as "a dog" or "tall people" where it may not mean all of them.
func (s *scope) checkGeneric(n *node, at place) {
	kind := n.args[0]
	modifiers, noun := kind.args[0].words(), s.singular(kind.args[1].op)
	isBare := kind.args[2].op == "exists" && !listed("general", noun)
	if at.stance == asks {
		s.learn(s.asked, noun)
		return
	}
	if isBare && s.learning && n.op != "any" && !at.classifies {
		name := strings.Join(append(modifiers, kind.args[1].op), " ")
		if n.op == "some" {
			name = word.Article(name) + " " + name
		}
		s.generics = append(s.generics, generic{append(kind.args[0].words(), noun), name, n.op == "some"})
	}
	switch {
	case n.op == "some" && s.isPlain(kind) && listed("general", noun):
		s.unbound = append(s.unbound, n)
	case n.op == "some" && isBare && at.isEpisode && s.hasMember(noun) && !n.referred:
		s.fail(`it may be about one %s or about all; name the one, or write "Every %[1]s"`, noun)
	case n.op == "plural" && len(modifiers) > 0 && s.isUnknownModifier(modifiers[0], noun):
		s.fail(`%q may say how many or how often; if it is an adjective, write "All %s ..."`, modifiers[0], modifiers[0])
	}
}

// isUnknownModifier reports whether the first word of "zorbly tall people" is used in no other way.
func (s *scope) isUnknownModifier(w, noun string) bool {
	degree, _, _ := strings.Cut(w, " ")
	isKnown := listed("adjective", strings.TrimPrefix(w, "un")) || listed("modifier", w) || listed("degree", degree)
	if isKnown || s.concluded[w] || s.modifiers[w] {
		return false
	}
	return isAdverbial(w) || !s.tree.contains("hedge") && (listed("general", noun) || s.hasMember(noun))
}

// isOpaque reports whether an object such as "a fever" is a constant, and no variable.
func (s *scope) isOpaque(n *node, at place) bool {
	kind := n.args[0]
	noun := s.singular(kind.args[1].op)
	isAnything := n.op != "plural" && (noun == "thing" || noun == "person")
	switch {
	case n.referred || n.op == "other" || isAnything:
		return false
	case at.stance == asserts:
		return n.op != "any" || !s.isOpen(noun)
	case listed("general", noun) && !s.restricts(noun):
		return slices.ContainsFunc(s.heads[noun], func(i *individual) bool { return len(i.holders) > 0 })
	}
	return kind.args[2].op == "exists" && !s.isOpen(noun)
}

func (s *scope) opaque(n *node, at place, body func(string) *formula) *formula {
	kind := n.args[0]
	words := append(kind.args[0].words(), kind.args[1].op)
	name := strings.Join(words, " ")
	if words = s.inSingular(words); n.op != "plural" {
		name = word.Article(name) + " " + strings.Join(words, " ")
	}
	i := s.individual(name, "", words, func(i *individual) {
		if i.indefinite, i.sought = true, i.sought || at.stance == asks; at.stance == asserts {
			i.holders[at.subject], i.plural = true, i.plural || n.op == "plural"
		}
	})
	if s.question != nil {
		return s.anyOf(i, body)
	}
	if kind.args[2].op != "exists" && len(i.holders) > 1 {
		s.fail("several have %s, so give each a name, as in \"Ann owns Rex. Rex is a dog.\"", i.name)
	}
	return and(body(s.refer(i, n, at)), s.predicate(kind.args[2], i.name, at.stance))
}

// anyOf asks "a car" of each individual that is one by its name: "the red car", "Ann's car".
func (s *scope) anyOf(wanted *individual, body func(string) *formula) *formula {
	parts := []*formula{body(wanted.name)}
	for _, i := range s.heads[wanted.noun()] {
		if i == wanted || !isSubset(wanted.words, i.words) {
			continue
		}
		further := slices.DeleteFunc(slices.Clone(i.words), func(w string) bool { return slices.Contains(wanted.words, w) || isDigit(w[0]) })
		if !s.isKindOfNoun(compound{further, i.noun()}) {
			s.err = cmp.Or(s.err, errSameOrNot(wanted.name, i.name))
		}
		parts = append(parts, body(i.name))
	}
	return or(parts...)
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(w string) bool { return !slices.Contains(all, w) })
}

// asksOfKind reports whether the subject of a question stands for its kind, as
// in "Is a dog an animal?", and not for some one of the theory's individuals.
func (s *scope) asksOfKind(n *node, at place) bool {
	if n.op != "some" {
		return n.op == "plural" || n.op == "all"
	}
	noun := s.singular(n.args[0].args[1].op)
	hasNoMember := !s.hasMember(noun) || len(s.individuals) == 0
	return !at.afterThere && !n.referred && !listed("general", noun) && (at.classifies || hasNoMember && !at.isEpisode)
}

// typical answers "Do dogs bark?" by a dog of which nothing else is known.
func (s *scope) typical(n *node) string {
	kind := n.args[0]
	words := s.inSingular(append(kind.args[0].words(), kind.args[1].op))
	noun := words[len(words)-1]
	if i := s.individuals["/"+strings.Join(words, " ")]; i != nil && i.isSubject && !s.named[noun] && kind.args[2].op == "exists" {
		return i.name // "the roads"
	}
	name := "any " + strings.Join(words, " ")
	literals, ok := conclusions(s.kind(kind, name, asserts, s.restricts(noun)), false)
	if !ok || len(literals) == 0 || n.op == "all" && (s.hasMember(noun) || !s.restricts(noun)) {
		s.fail(`a question about all of them has no one answer; ask about each by name`)
	}
	for _, l := range literals {
		s.implied = append(s.implied, impliedRule(l))
	}
	return name
}

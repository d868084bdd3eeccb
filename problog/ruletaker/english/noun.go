package english

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A place is where in its sentence a noun phrase stands.
type place struct {
	stance
	isSubject  bool
	subject    string // of the clause, for an object
	afterThere bool   // as in "there is a dog"
	classifies bool   // the predicate is like "is an animal"
	isEpisode  bool   // the predicate is in the past, or about a particular thing
}

// noun translates a noun phrase. Body translates the rest of the clause for each name or variable that it gives.
func (s *scope) noun(n *node, at place, body func(name string) *formula) *formula {
	if letter := letterOf(n); s.variables[letter] {
		return s.letter(n, letter, at, body)
	}
	switch n.op {
	case "and":
		if a, b := n.args[0], n.args[1]; a.is("plural") && b.is("plural") && s.isPlain(b.args[0]) && listed("adjective", firstWord(a.args[0].args[0])) {
			s.fail("the adjective may belong to both nouns; repeat it, or put the noun without it first")
		}
		return and(s.noun(n.args[0], at, body), s.noun(n.args[1], at, body))
	case "or":
		return or(s.noun(n.args[0], at, body), s.noun(n.args[1], at, body))
	case "not":
		return s.negate(at.stance, func(st stance) *formula {
			at.stance = st
			return s.noun(n.args[0], at, body)
		})
	case "given":
		return body(n.args[0].op)
	case "pronoun":
		return body(s.pronoun(n.args[0].op, at))
	case "owned":
		return s.owned(n, at, body)
	case "the":
		if name, ok := s.mentioned(n.args[0].words()); ok {
			return body(name)
		}
	case "some", "any", "all", "no", "plural", "other", "share":
		return s.quantified(n, at, body)
	}
	return body(s.refer(s.constant(n, at), nil, at))
}

// constant returns the individual that a name or a description stands for.
func (s *scope) constant(n *node, at place) *individual {
	switch n.op {
	case "name", "letter":
		name := n.args[0].op
		return s.individual(name, "", []string{strings.ToLower(name)}, func(i *individual) { i.proper = true })
	case "labelled":
		name := n.args[0].op + " " + n.args[1].op
		return s.individual(name, "", []string{strings.ToLower(name)}, func(i *individual) { i.proper = true })
	case "bare":
		words := n.args[0].words()
		name := strings.Join(words, " ")
		if len(words) > 1 && isDigit(name[0]) { // who has two cars has a car
			return s.individual(name, "", s.inSingular(words), func(i *individual) {
				if i.indefinite = words[0] != "0"; at.stance == asserts && i.indefinite {
					i.holders[at.subject] = true
				}
			})
		}
		isName := len(words) == 1 && !s.lowerCase[name] && (s.question == nil || at.isSubject)
		if isName {
			name = WithFirst(unicode.ToUpper, name)
		}
		return s.individual(name, "", words, func(i *individual) { i.bare, i.proper = true, i.proper || isName })
	case "at":
		words, where := n.args[0].args[0].words(), s.location(n.args[1])
		return s.individual("the "+strings.Join(words, " ")+where, where, words, func(i *individual) { i.definite = true })
	}
	words := n.args[0].words()
	return s.individual("the "+strings.Join(words, " "), "", s.inSingular(words), func(i *individual) { i.definite = true })
}

// location returns " in the hall" for a preposition and the name of a place.
func (s *scope) location(n *node) (where string) {
	referents := len(s.referents)
	s.noun(n.args[1], place{stance: asserts}, func(name string) *formula {
		if theory.IsVariable(name) || where != "" {
			s.fail(`name one place, as in "There is a fire in the hall"`)
		}
		where = " " + n.args[0].op + " " + name
		return and()
	})
	s.referents = s.referents[:referents]
	return where
}

func (s *scope) letter(n *node, letter string, at place, body func(string) *formula) *formula {
	if s.question != nil {
		s.err = cmp.Or(s.err, errLetter(letter))
	}
	name := "?" + letter
	s.remember(referent{name: name, isSubject: at.isSubject, proper: true})
	if !n.is("labelled") {
		return body(name)
	}
	noun := n.args[0].op
	return restrict(s.description([]string{noun}, name, asks, s.restricts(noun)), body(name), at.stance)
}

// restrict puts a condition on the variable of a formula.
func restrict(condition, f *formula, st stance) *formula {
	if st == asks {
		return and(condition, f)
	}
	return implies(condition, f)
}

// variable makes a new one. The first has the name that the templates give it, so that a theory's hash does not depend on its wording.
func (s *scope) variable() string {
	name := theory.Something
	if len(s.made) > 0 {
		name += strconv.Itoa(len(s.made) + 1)
	}
	s.made = append(s.made, name)
	return name
}

// owned translates "Ann's dog" and "the parent of X".
func (s *scope) owned(n *node, at place, body func(string) *formula) *formula {
	words := n.args[1].words()
	if name, ok := s.mentioned(words); ok && n.args[0].is("pronoun") { // "has a dog and feeds their dog"
		return body(name)
	}
	role := strings.Join(s.inSingular(words), " ")
	ownerAt := place{stance: at.stance, isSubject: at.isSubject}
	return s.noun(n.args[0], ownerAt, func(owner string) *formula {
		fillers := s.fillers[[2]string{role, owner}]
		if theory.IsVariable(owner) {
			s.learn(s.ownedByAnyone, role)
		} else if len(fillers) == 0 && !s.ruledRoles[role] {
			return body(s.refer(s.possession(owner, words), nil, at))
		}
		if !s.roles[role] && s.hasNamedOrHeld(role) {
			s.fail("it does not say which %s is whose; write \"If X has Y and Y is %s\"", role, s.class("", role).Object)
		}
		name := s.variable()
		s.remember(referent{name: name, noun: role})
		return restrict(atomOf(theory.Relation(owner, role+theory.RoleSuffix, name)), body(name), at.stance)
	})
}

// hasNamedOrHeld reports whether a class has members other than "Ann's dog".
func (x *lexicon) hasNamedOrHeld(noun string) bool {
	return x.concluded[noun] || slices.ContainsFunc(x.heads[noun], func(i *individual) bool { return i.indefinite })
}

func (x *lexicon) possession(owner string, words []string) *individual {
	prefix := cmp.Or(map[string]string{"I": "my", "we": "our", "you": "your"}[owner], owner+"'s")
	return x.individual(prefix+" "+strings.Join(words, " "), owner, x.inSingular(words), func(i *individual) { i.definite = true })
}

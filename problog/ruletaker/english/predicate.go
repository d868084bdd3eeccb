package english

import (
	"strings"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// weather is the subject of "it rains". It is no individual, so its facts are phrases.
const weather = "it"

// predicate translates what is said of a subject.
func (s *scope) predicate(n *node, subject string, st stance) *formula {
	switch n.op {
	case "exists":
		return and()
	case "is":
		s.learn(s.predicative, n.args[0].op)
		return s.attribute(subject, n.args[0].op, st)
	case "gets": // wet, or cancer
		if w := n.args[0].op; s.attributes[w] || listed("adjective", w) || isParticiple(w) {
			return s.attribute(subject, w, st)
		}
		return s.does([]*node{{op: "has"}, {op: "bare", args: []*node{{args: n.args}}}}, subject, st)
	case "doing": // sleeping, or charming
		if w := n.args[0].op; s.attributes[w] {
			return s.attribute(subject, w, st)
		}
		return s.does(n.args[1:], subject, st)
	case "is_a":
		return s.membership(n.args[0], subject, st)
	case "is_the":
		words := n.args[0].args
		last := len(words) - 1
		return s.membership(&node{op: "kind", args: []*node{{args: words[:last]}, words[last], {op: "exists"}}}, subject, st)
	case "role":
		return s.noun(n.args[1], place{stance: st, subject: subject}, func(owner string) *formula { return s.role(n.args[0].words(), owner, subject, st) })
	case "same":
		return s.identity(subject, n.args[0], st)
	case "whose":
		owned := &node{op: "owned", args: []*node{given(subject), n.args[0]}}
		return s.says(owned, n.args[1], st)
	case "by":
		return s.noun(n.args[1], place{stance: st, subject: subject}, func(agent string) *formula {
			return s.fact(theory.Relation(agent, firstWord(n.args[0]), subject))
		})
	case "does":
		return s.does(n.args[0].args, subject, st)
	}
	return s.compound(n, st, func(part *node, st stance) *formula { return s.predicate(part, subject, st) })
}

// given returns a noun phrase for a name or a variable that is known already.
func given(name string) *node { return &node{op: "given", args: []*node{{op: name}}} }

func isParticiple(w string) bool {
	_, forms := word.Verb(w)
	return forms&word.Participle != 0 && forms&word.Base == 0
}

// fact returns an atom, and notes its tense.
func (s *scope) fact(f theory.Fact) *formula {
	if f.Subject == weather {
		if !f.IsGround() {
			s.fail(`"it" follows no "something"; name what it stands for`)
		}
		f = theory.Fact{Predicate: theory.Predicate{Verb: string(theory.Literal{Fact: f}.AppendClause(nil)), Phrase: true}}
	}
	if s.inPast {
		s.learn(s.past, s.senseOf(f).id)
	} else {
		s.learn(s.present, s.senseOf(f).id)
	}
	return atomOf(f)
}

// attribute translates an adjective. "False" is the denial of "true", so that a thing is always one of them.
func (s *scope) attribute(subject, attribute string, st stance) *formula {
	if attribute == "false" {
		return not(s.attribute(subject, "true", st.negated()))
	}
	if rest, ok := strings.CutPrefix(attribute, "non-"); ok {
		return not(s.attribute(subject, rest, st.negated()))
	}
	key := strings.ToLower(attribute)
	s.learn(s.attributes, key)
	if st != asks {
		s.learn(s.concluded, key)
	}
	return s.fact(theory.Attribute(subject, s.spelling(key, attribute)))
}

// isPlain reports whether a kind is a noun alone.
func (s *scope) isPlain(kind *node) bool {
	return len(kind.args[0].args) == 0 && kind.args[2].op == "exists"
}

// membership translates "is a tall music teacher who smokes".
func (s *scope) membership(kind *node, subject string, st stance) *formula {
	noun := s.singular(kind.args[1].op)
	if st != asks {
		s.learn(s.concluded, noun)
		for _, modifier := range kind.args[0].args {
			s.learn(s.modifiers, modifier.op)
		}
		if i := s.byName[subject]; i != nil && i.proper && st == asserts {
			s.learn(s.named, noun)
		}
	}
	return s.kind(kind, subject, st, s.restricts(noun) || s.isPlain(kind))
}

// kind translates the modifiers, the noun and the restriction of a kind.
func (s *scope) kind(kind *node, subject string, st stance, withNoun bool) *formula {
	description := s.description(append(kind.args[0].words(), s.singular(kind.args[1].op)), subject, st, withNoun)
	return and(description, s.predicate(kind.args[2], subject, st))
}

// class returns the fact that a subject is of a class.
func (x *lexicon) class(subject, name string) theory.Fact {
	return theory.Attribute(subject, x.spelling(name, word.Article(name)+" "+name))
}

// role translates "filler is the parent of owner".
func (s *scope) role(words []string, owner, filler string, st stance) *formula {
	name := strings.Join(s.inSingular(words), " ")
	s.learn(s.roles, name)
	f := theory.Relation(owner, name+theory.RoleSuffix, filler)
	switch key := [2]string{name, owner}; {
	case !s.learning || st != asserts:
	case s.isRule() || s.tree.contains("hedge"):
		s.ruledRoles[name] = true
	case s.fillers[key] == nil:
		s.fillers[key] = word.Set{filler: true}
	default:
		s.fillers[key][filler] = true
	}
	return s.fact(f)
}

// identity translates "is Bob". A capitalised word that names nobody else is an attribute, as in "is French".
func (s *scope) identity(subject string, other *node, st stance) *formula {
	if other.is("name") && s.individuals["/"+strings.ToLower(other.args[0].op)] == nil {
		return s.attribute(subject, other.args[0].op, st)
	}
	if st == asserts {
		s.fail("two names always stand for two individuals; use one name throughout")
	}
	return s.noun(other, place{stance: st, subject: subject}, func(name string) *formula {
		if st != asks {
			return or() // whose denial says nothing
		}
		return atomOf(theory.Relation(subject, theory.Same, name))
	})
}

// does translates a verb with the words and the noun phrases that follow it.
func (s *scope) does(parts []*node, subject string, st stance) *formula {
	var verb []string
	var objects []*node
	for _, part := range parts {
		if len(part.args) == 0 {
			verb = append(verb, part.op)
		} else if objects = append(objects, part); len(objects) == 1 {
			verb = append(verb, strings.TrimSpace(theory.Gap))
		}
	}
	text := strings.TrimSuffix(strings.Join(verb, " "), " _")
	if ability, ok := strings.CutPrefix(text, "is "); ok && len(objects) == 0 {
		return s.attribute(subject, ability, st) // "able to fly"
	}
	at := place{stance: st, subject: subject}
	relate := func(object, target string) *formula {
		return s.fact(theory.Fact{Subject: subject, Predicate: theory.Predicate{Verb: text, Object: object, Target: target}})
	}
	switch len(objects) {
	case 0:
		return relate("", "")
	case 1:
		return s.noun(objects[0], at, func(object string) *formula { return relate(object, "") })
	}
	return s.noun(objects[0], at, func(object string) *formula {
		return s.noun(objects[1], at, func(target string) *formula { return relate(object, target) })
	})
}

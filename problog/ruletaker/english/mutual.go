package english

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// isMutual reports whether a predicate relates the two halves of its subject: "Ann and Bob are friends".
func (s *scope) isMutual(subject, predicate *node) bool {
	w := s.singular(firstWord(predicate))
	switch predicate.op {
	case "is_a":
		return listed("mutual_noun", w) || s.roles[w] && letterOf(subject.args[0]) != ""
	case "is":
		return listed("mutual_adjective", w)
	}
	return slices.Contains(predicate.pronouns(), eachOther) || isLoneVerb(predicate, "mutual_verb")
}

// converses returns that Bob is married to Ann, where Ann is stated to be married to Bob and the theory says no more of it.
func converses(t *theory.Theory) (implied []theory.Sentence) {
	stated, ruled := map[theory.Fact]bool{}, map[string]bool{}
	for _, s := range t.Sentences {
		stated[s.Conclusion.Fact] = true
		ruled[s.Conclusion.Verb] = ruled[s.Conclusion.Verb] || len(s.Premises) > 0
	}
	for _, s := range t.Sentences {
		f := s.Conclusion.Fact
		adjective := strings.TrimSuffix(strings.TrimPrefix(f.Verb, "is "), " to")
		if converse := theory.Relation(f.Object, f.Verb, f.Subject); listed("symmetric", adjective) && f.Object != "" && !s.Conclusion.Negated && !ruled[f.Verb] && !stated[converse] {
			implied = append(implied, impliedRule(theory.Literal{Fact: converse}, s.Conclusion))
		}
	}
	return implied
}

const eachOther = "each_other"

func (n *node) pronouns() (list []string) {
	if n.is("pronoun") {
		return []string{n.args[0].op}
	}
	for _, arg := range n.args {
		list = append(list, arg.pronouns()...)
	}
	return list
}

func (s *scope) mutual(subject, core *node, st stance, around func(func(stance) *formula) *formula) *formula {
	if subject.args[1].is("and") || core.is("is_a") && !s.isPlain(core.args[0]) {
		s.fail(`it does not say who is related to whom; name two at a time, as in "Ann is a friend of Bob"`)
	}
	oneWay := func(a, b string, st stance) *formula {
		switch w := firstWord(core); {
		case core.is("is_a"):
			return s.role([]string{w}, b, a, st)
		case core.is("is"):
			return s.fact(theory.Relation(a, "is "+w+" to", b))
		case len(core.pronouns()) == 0:
			return s.fact(theory.Relation(a, w, b))
		}
		s.referents = append(s.referents, referent{name: b, noun: eachOther})
		defer func() {
			s.referents = slices.DeleteFunc(s.referents, func(r referent) bool { return r.noun == eachOther })
		}()
		return s.predicate(core, a, st)
	}
	at := place{stance: st, isSubject: true}
	return s.noun(subject.args[0], at, func(a string) *formula {
		return s.noun(subject.args[1], at, func(b string) *formula {
			return around(func(st stance) *formula {
				if st == denies || st == asks && len(core.pronouns()) == 0 {
					return or(oneWay(a, b, st), oneWay(b, a, st))
				}
				return and(oneWay(a, b, st), oneWay(b, a, st))
			})
		})
	})
}

package english

import (
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// role reads RuleBERT's "the child of A is B", or "B is a child of A".
func (r *reader) role(w words, is int) (l theory.Literal, err error) {
	phrase, object := w[:is], w[is+1:]
	l.Negated = object.at(0) == "not"
	if object = object.skip("not"); w.find("of") > is {
		phrase, object = object, phrase
	}
	of := phrase.find("of")
	if phrase.find("the", "a", "an") != 0 || of < 2 || !allWords(phrase[1:of], func(x token) bool { return isContent(x.lower) }) {
		return l, unreadable(`expected a statement like "the child of Anne is Bob"`)
	}
	l.Verb = phrase[1:of].lower() + theory.RoleSuffix
	if l.Subject, err = r.entity(phrase[of+1:]); err == nil {
		l.Object, err = r.entity(object)
	}
	return l, err
}

// findVariables makes variables of the "A" and "the first person" in RuleBERT's
// rules. One that a stated fact mentions is a name after all.
func findVariables(t *theory.Theory) {
	var variables map[string]string
	for l := range t.Literals {
		for name := range l.Arguments {
			if IsPlaceholder(*name) && variables[*name] == "" {
				if variables == nil {
					variables = map[string]string{}
				}
				if variables[*name] = "?" + *name; !isLetter(*name) {
					variables[*name] = "?V" + strconv.Itoa(len(variables))
				}
			}
		}
	}
	if variables == nil {
		return
	}
	for i := range t.Sentences {
		if s := &t.Sentences[i]; !s.IsRule() {
			delete(variables, s.Conclusion.Subject)
			delete(variables, s.Conclusion.Object)
		}
	}
	for l := range t.Literals {
		for name := range l.Arguments {
			if variables[*name] != "" {
				*name = variables[*name]
			}
		}
	}
}

// IsPlaceholder reports whether a name can be taken for a variable, as "A" and "the first person" can.
func IsPlaceholder(name string) bool {
	rest, definite := strings.CutPrefix(name, "the ")
	ordinal, _, hasNoun := strings.Cut(rest, " ")
	return isLetter(name) || definite && hasNoun && slices.Contains([]string{"first", "second", "third", "fourth", "fifth", "sixth"}, ordinal)
}

func isLetter(name string) bool { return len(name) == 1 && 'A' <= name[0] && name[0] <= 'Z' }

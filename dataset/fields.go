package dataset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
	"github.com/logictool/logictool/internal/option"
)

// A value is a record, or a part of one. It is nil where a field is absent.
type value = jsontree.Value

// A role is something that a record may hold, under one of several names.
type role int

const (
	contextRole role = iota
	questionRole
	optionsRole
	answerRole
	idRole
	sourceRole
	typeRole
	probaRole
	depthRole
	complexRole
	derivableRole
	stepsRole
	factsRole
	questionsRole
	instructionRole
	messagesRole
	roleCount
)

// roles gives the name of each role, and the keys that it goes by in any file, best first.
var roles = [roleCount]struct {
	name string
	keys []string
}{
	contextRole:     {"context", []string{"context", "passage", "article", "theory", "paragraph", "story", "dialogue", "premises", "premise", "text", "ctx", "sentence1"}},
	questionRole:    {"question", []string{"question", "hypothesissentence", "hypothesis", "query", "questiontext", "statement", "sentence2"}},
	optionsRole:     {"options", []string{"options", "choices", "choice", "endings", "answers"}},
	answerRole:      {"answer", []string{"label", "answer", "answerkey", "answerindex", "correctanswer", "correctoption", "correct", "gold", "goldlabel", "answers", "labeltext"}},
	idRole:          {"id", []string{"idstring", "id", "questionid", "exampleid", "qid", "uid"}},
	sourceRole:      {"source", []string{"source", "sourceid", "variantof"}},
	typeRole:        {"type", []string{"qtype", "questiontype", "type"}},
	probaRole:       {"proba", []string{"proba", "probability", "prob", "hypweight"}},
	depthRole:       {"depth", []string{"depth", "qdep", "meta.qdep"}},
	complexRole:     {"complex", []string{"complex"}},
	derivableRole:   {"derivable", []string{"derivable"}},
	stepsRole:       {"steps", []string{"steps"}},
	factsRole:       {"facts", []string{"factssentence"}},
	questionsRole:   {"questions", []string{"questions", "qapairs"}},
	instructionRole: {"instruction", []string{"instruction", "inputs", "prompt"}},
	messagesRole:    {"messages", []string{"messages", "conversations", "conversation"}},
}

func roleNames() []string {
	var names []string
	for _, r := range roles {
		names = append(names, r.name)
	}
	return names
}

func roleNamed(name string) (role, bool) {
	switch name = jsontree.Key(name); name {
	case "label":
		return answerRole, true
	case "text":
		return contextRole, true
	case "answers":
		return optionsRole, true
	}
	i := slices.Index(roleNames(), name)
	return role(i), i >= 0
}

// isKeyOf reports whether one of the roles goes by key.
func isKeyOf(key string, among ...role) bool {
	return slices.ContainsFunc(among, func(r role) bool { return slices.Contains(roles[r].keys, key) })
}

func isKnownKey(key string) bool {
	for r := range roleCount {
		if isKeyOf(key, r) {
			return true
		}
	}
	return false
}

// names reports whether the user has named the field with this key.
func (o Options) names(key string) bool {
	for _, names := range o.Map {
		if hasKey(names, key) {
			return true
		}
	}
	return hasKey(o.Fields, key)
}

func hasKey(names []string, key string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return jsontree.Key(name) == key })
}

// invalid returns the error for a field that is not what it should be.
func invalid(f *value, want string) error {
	got := "empty"
	if !f.IsBlank() {
		got = jsontree.Excerpt(cmp.Or(f.Text(), f.Raw()))
	}
	return fmt.Errorf("%q is %s; give %s", f.Name(), got, want)
}

func noField(o *value, name string) error {
	return fmt.Errorf("there is no field %q, only %s", name, fieldNames(o))
}

func missing(o *value, r role) error {
	return option.Errorf("%w; add it, or give its name with {Map} %s=NAME", noField(o, roles[r].name), roles[r].name)
}

// fieldNames lists the fields of o for a message.
func fieldNames(o *value) string {
	const most = 20
	var names []string
	for _, f := range o.Items() {
		names = append(names, f.Name())
		for _, inner := range f.Items() {
			if f.Kind() == jsontree.Object && isString(inner) {
				names = append(names, f.Name()+"."+inner.Name())
			}
		}
	}
	return cmp.Or(quoteAll(names[:min(len(names), most)]), "no fields")
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = jsontree.Excerpt(text)
	}
	return strings.Join(quoted, ", ")
}

func isString(v *value) bool { return v.Kind() == jsontree.String }
func isArray(v *value) bool  { return v.Kind() == jsontree.Array }
func isObject(v *value) bool { return v.Kind() == jsontree.Object }

// all reports whether every item passes the test.
func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// count returns how many items pass the test.
func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

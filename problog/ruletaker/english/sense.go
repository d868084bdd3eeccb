package english

import (
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A sense is a predicate, with what is needed to tell whether another is like it.
type sense struct {
	id     string
	words  []string // without inflections
	head   string   // the stem of the main word
	object string   // the stem of an object such as "cigars"
	arity  int
}

// lightVerbs leave the meaning to their object: "has a cough", "feels tired".
var lightVerbs = word.NewSet("has feels looks stays turns goes")

func (x *lexicon) senseOf(f theory.Fact) (s sense) {
	s.id = f.Verb
	for range f.Arguments {
		s.arity++
	}
	object := x.byName[f.Object]
	isStuff := object != nil && !object.proper && object.owner == "" && (object.bare || object.indefinite)
	switch {
	case f.IsAttribute():
		s.id += " " + f.Object
	case isStuff && lightVerbs[f.Verb]:
		s.id, s.arity = f.Verb+" "+strings.Join(object.words, " "), 1
	case isStuff:
		s.object = stem(object.noun())
	}
	for w := range strings.FieldsSeq(strings.ToLower(s.id)) {
		if isContent(w) && !lightVerbs[w] || listed("preposition", w) || listed("degree", w) {
			s.words = append(s.words, theory.BaseVerb(w))
		}
	}
	content := slices.DeleteFunc(slices.Clone(s.words), func(w string) bool { return !isContent(w) })
	if i := slices.IndexFunc(content, isManner); i > 0 { // "late today"
		content = content[:i]
	}
	verb, _, _ := strings.Cut(f.Verb, " ")
	switch {
	case lightVerbs[verb] && s.arity > 1 && (len(content) == 0 || isManner(content[0])): // "goes to the gym every day"
		s.head = verb + " " + f.Object
	case len(content) == 0:
	case strings.HasSuffix(s.id, " than"):
		s.head = content[0]
	case s.arity <= 1 && (f.IsAttribute() || f.Phrase || isStuff):
		s.head = stem(content[len(content)-1])
	default:
		s.head = stem(content[0])
	}
	s.id += "/" + strconv.Itoa(s.arity)
	return s
}

// saysMoreThan reports whether a sense has all the words and arguments of another, and some besides.
func (s sense) saysMoreThan(other sense) bool {
	hasAll := s.head == other.head && isSubset(other.words, s.words) && other.arity <= s.arity
	return hasAll && len(other.words)+other.arity < len(s.words)+s.arity
}

func isManner(w string) bool { return listed("manner", w) || listed("period", w) || isAdverbial(w) }

// stem makes one word of "smokes", "smoker" and "smoking", or "happy" and "unhappy".
func stem(w string) string {
	const shortest = 3
	if rest, ok := strings.CutPrefix(w, "un"); ok && len(rest) > shortest {
		w = rest
	}
	if base, forms := word.Verb(w); forms.Known() != 0 {
		w = base
	}
	for _, ending := range [...]string{"ness", "ing", "ish", "ed", "er", "or", "e", "y"} {
		if rest, ok := strings.CutSuffix(w, ending); ok && len(rest) >= shortest {
			if n := len(rest); rest[n-1] == rest[n-2] && rest[n-1] != 'l' {
				return rest[:n-1]
			}
			return rest
		}
	}
	return w
}

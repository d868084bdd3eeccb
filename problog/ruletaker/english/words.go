package english

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a word, a number, a comma or a percent sign.
type token struct {
	text  string // as written
	lower string
	start int // offset in the sentence
}

type words []token

// at returns word i in lower case, or "" past the end.
func (w words) at(i int) string {
	if i < len(w) {
		return w[i].lower
	}
	return ""
}

// skip drops the first word if it is the one given.
func (w words) skip(lower string) words {
	if w.at(0) == lower {
		return w[1:]
	}
	return w
}

// find returns the place of the first of the given words, or -1.
func (w words) find(lower ...string) int {
	return slices.IndexFunc(w, func(x token) bool { return slices.Contains(lower, x.lower) })
}

// String joins the words as they were written.
func (w words) String() string { return w.join(func(x token) string { return x.text }) }

func (w words) lower() string { return w.join(func(x token) string { return x.lower }) }

func (w words) join(form func(token) string) string {
	if len(w) == 1 {
		return form(w[0])
	}
	parts := make([]string, 0, 4)
	for _, x := range w {
		parts = append(parts, form(x))
	}
	return strings.Join(parts, " ")
}

// sentences yields the sentences of a context, each with its full stop.
func sentences(context string) func(func(string) bool) {
	return func(yield func(string) bool) {
		start := 0
		for i := range len(context) {
			last := i+1 == len(context)
			if !last && (context[i] != '.' || isDigit(context[i+1])) {
				continue
			}
			if s := strings.TrimSpace(context[start : i+1]); s != "" && s != "." && !yield(s) {
				return
			}
			start = i + 1
		}
	}
}

// split appends the words of a sentence to w, without its full stop, and with
// "isn't" and its like spelt out.
func split(w words, sentence string) words {
	sentence = strings.TrimSuffix(sentence, ".")
	start := 0
	flush := func(end int) {
		if start >= end {
			return
		}
		text := sentence[start:end]
		lower := strings.ToLower(text)
		for _, not := range [...]string{"n't", "n’t"} {
			if verb, ok := strings.CutSuffix(lower, not); ok && verb != "" {
				if verb == "ca" {
					verb = "can"
				}
				w = append(w, token{verb, verb, start}, token{"not", "not", start})
				return
			}
		}
		w = append(w, token{text, lower, start})
	}
	for i, r := range sentence {
		if r == ',' || r == '%' {
			flush(i)
			start = i
			flush(i + 1)
			start = i + 1
		} else if unicode.IsSpace(r) {
			flush(i)
			start = i + utf8.RuneLen(r)
		}
	}
	flush(len(sentence))
	return w
}

// isContent reports whether a word can be a name, a noun, an attribute or a
// verb. The reader knows none of those. It knows the words of grammar, so that
// "Anne is big or red" is refused and not taken for a plain fact.
func isContent(lower string) bool {
	switch lower {
	case "", "a", "an", "the", "this", "that", "these", "those", "who", "which", "what", "whose", "there",
		"is", "are", "was", "were", "be", "does", "do", "did", "can", "cannot", "may", "might", "must", "will", "would", "should", "could",
		"if", "then", "and", "or", "nor", "but", "not", "no", "unless", "only", "when", "because", "either", "neither", "both", "also",
		"all", "every", "each", "some", "any", "most", "none", "of", "to", "with", "than",
		"something", "someone", "somebody", "anything", "anyone", "anybody",
		"everything", "everyone", "everybody", "nothing", "nobody",
		"i", "we", "you", "he", "she", "him", "her", "it", "they", "them", "itself", "themselves",
		"always", "usually", "normally", "often", "sometimes", "occasionally", "seldom", "never",
		"rarely", "probably", "possibly", "perhaps", "maybe":
		return false
	}
	for i, r := range lower {
		inner := i > 0 && (unicode.IsMark(r) || strings.ContainsRune("-_'’", r))
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !inner {
			return false
		}
	}
	return true
}

// isPreposition reports whether a word can join a verb to its object.
func isPreposition(lower string) bool {
	switch lower {
	case "about", "after", "at", "for", "from", "in", "into", "near", "on", "over", "through", "to", "under", "with":
		return true
	}
	return false
}

// isEverything reports whether a plural noun stands for every subject, as in
// "Big things are red". "Big cats" would not.
func isEverything(noun string) bool {
	switch noun {
	case "things", "people", "animals", "persons", "creatures", "beings", "individuals", "objects", "entities", "items", "ones":
		return true
	}
	return false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isCapitalised also holds for scripts that have no capitals.
func isCapitalised(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return !unicode.IsLower(r)
}

// WithFirst changes the case of the first letter of s.
func WithFirst(toCase func(rune) rune, s string) string {
	r, size := utf8.DecodeRuneInString(s)
	if size == 0 || toCase(r) == r {
		return s
	}
	return string(toCase(r)) + s[size:]
}

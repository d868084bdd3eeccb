package feature

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// sameWord joins the spellings of one word of the grammar.
var sameWord = map[string]string{"are": "is", "do": "does", "percent": "%", "them": "they", "somebody": "someone"}

type token struct {
	id   uint16 // in the model's vocabulary
	word uint16 // within the theory

	variable bool // it stands for any subject
}

// RuleBERT's letters are read as its "first person" to "fourth person".
var (
	letter   = regexp.MustCompile(` [A-D]\b`)
	ordinals = []string{" first", " second", " third", " fourth"}
)

// sentence returns the tokens of a fact or a rule.
func (l *lexicon) sentence(s theory.Sentence) []token {
	if len(s.Premises) == 0 {
		return l.tokens(s.Text)
	}
	tokens := l.tokens(letter.ReplaceAllStringFunc(s.Text, func(found string) string {
		if l.phrases[strings.ToLower(found[1:])] != nil { // a subject has this name
			return found
		}
		return ordinals[found[1]-'A']
	}))
	for i, t := range tokens {
		tokens[i].variable = l.entries[t.id].variable
	}
	return tokens
}

// A lexicon turns the sentences of one theory into tokens.
type lexicon struct {
	*vocabulary
	phrases map[string][]phrase // by the stem of their first word
	words   map[string]uint16
}

// A phrase is a name, an attribute or a verb. It is one token, however many words it has.
type phrase struct {
	stems       []string
	word, class string
	token       string // in the vocabulary: its class, unless it is a relation
}

func newLexicon(v *vocabulary, subjects []string, predicates []theory.Predicate) *lexicon {
	l := &lexicon{vocabulary: v, phrases: map[string][]phrase{}, words: map[string]uint16{}}
	for _, subject := range subjects {
		l.learn(subject, nameClass)
	}
	for _, p := range predicates {
		if p.Verb == "is" {
			l.learn(p.Object, attributeClass)
		} else {
			l.learn(p.Verb, verbClass)
			l.learn(p.Object, nameClass)
		}
	}
	return l
}

func (l *lexicon) learn(text, class string) {
	words := split(text)
	if len(words) > 1 && isArticle(words[0]) {
		words = words[1:]
	}
	if len(words) == 0 {
		return
	}
	if class == verbClass {
		words[0] = stem(words[0])
	}
	p := phrase{words, " " + strings.Join(words, " "), class, class}
	if _, ok := l.ids[text]; ok && class == verbClass && len(words) > 1 {
		p.token = text
	}
	if !slices.ContainsFunc(l.phrases[words[0]], func(q phrase) bool { return q.word == p.word }) {
		l.phrases[words[0]] = append(l.phrases[words[0]], p)
	}
}

// stem makes one word of "chases" and "chase", or "carries" and "carry".
func stem(verb string) string {
	if verb == "has" {
		verb = "have"
	}
	return strings.TrimRight(verb, "seiy")
}

func isArticle(word string) bool { return word == "the" || word == "a" || word == "an" }

// longest returns the longest phrase that words begin with.
func (l *lexicon) longest(words []string) (best phrase) {
	for i, first := range []string{words[0], stem(words[0])} {
		for _, p := range l.phrases[first] {
			n := len(p.stems)
			if (i == 1) == (p.class == verbClass) && n > len(best.stems) && n <= len(words) && slices.Equal(p.stems[1:], words[1:n]) {
				best = p
			}
		}
	}
	return best
}

// tokens never returns none, so that every sentence has a mean.
func (l *lexicon) tokens(text string) []token {
	words := split(text)
	tokens := make([]token, 0, len(words)+1)
	add := func(class, word string) {
		if _, ok := l.words[word]; !ok {
			l.words[word] = uint16(len(l.words))
		}
		tokens = append(tokens, token{id: l.ids[class], word: l.words[word]})
	}
	for len(words) > 0 {
		word, p := words[0], l.longest(words)
		if same, ok := sameWord[word]; ok {
			word = same
		}
		_, grammatical := l.ids[word]
		words = words[max(1, len(p.stems)):]
		switch percent, isNumber := percentage(word, words); {
		case len(p.stems) > 1 || len(p.stems) == 1 && !(grammatical && p.class == verbClass):
			add(p.token, p.word)
		case isNumber:
			add(strconv.Itoa(percent/10*10), "<tens>")
			add(strconv.Itoa(percent%10), "<units>")
		case !isArticle(word):
			add(word, word)
		}
	}
	if len(tokens) == 0 {
		add(otherClass, "")
	}
	return tokens
}

// percentage reads a number, which is a share of 1 unless a percent sign follows.
func percentage(word string, rest []string) (int, bool) {
	if word[0] != '.' && (word[0] < '0' || word[0] > '9') {
		return 0, false
	}
	x, err := strconv.ParseFloat(word, 64)
	if len(rest) == 0 || rest[0] != "%" && rest[0] != "percent" {
		x *= 100
	}
	return int(math.Round(x)), err == nil && x <= 100
}

// split returns the words of text in lower case, with commas and percent signs apart and no full stop.
func split(text string) []string {
	words := make([]string, 0, 16)
	for field := range strings.FieldsFuncSeq(strings.ToLower(text), unicode.IsSpace) {
		for field = strings.TrimRight(field, ".?!"); field != ""; {
			n := strings.IndexAny(field, ",%")
			if n < 0 {
				n = len(field)
			}
			n = max(n, 1)
			words, field = append(words, field[:n]), field[n:]
		}
	}
	return words
}

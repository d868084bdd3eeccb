package feature

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/logictool/logictool/extract/english/word"
)

// A textWord is a word, a number or a mark, with its bytes in the text.
type textWord struct {
	text, lower string
	start, end  int
}

var wordPattern = regexp.MustCompile(`\d+(?:[.,]\d+)*|\pL[\pL\pM\d]*(?:['’-]\pL+)*|\S`)

func wordsOf(text string) (words []textWord) {
	for _, at := range wordPattern.FindAllStringIndex(text, -1) {
		w := text[at[0]:at[1]]
		words = append(words, textWord{w, strings.ReplaceAll(strings.ToLower(w), "’", "'"), at[0], at[1]})
	}
	return words
}

func (w textWord) first() rune {
	r, _ := utf8.DecodeRuneInString(w.text)
	return r
}

func (w textWord) isContent() bool {
	isWordOrNumber := unicode.IsLetter(w.first()) || unicode.IsDigit(w.first())
	return isWordOrNumber && !word.IsFunction(w.lower)
}

// stemOf makes one word of "chases", "chase" and "chasing", and of "dogs" and "dog".
func stemOf(lower string) string {
	lower = strings.TrimSuffix(lower, "'s")
	if base, forms := word.Verb(lower); forms != 0 {
		lower = base
	}
	singular, _ := word.Singular(lower)
	return strings.TrimSuffix(singular, "e") // which a guess from spelling may lose
}

package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// Capitalize returns text as it begins a sentence.
func Capitalize(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	second, _ := utf8.DecodeRuneInString(text[size:])
	if !unicode.IsLower(first) || unicode.IsUpper(second) { // iPhone
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Uncapitalize returns a clause that began a sentence as it stands inside one. It is not sure
// where the first word may be a name or not. The text around the clause, if any, is evidence.
func Uncapitalize(clause, around string) (text string, sure bool) {
	tokens := parse.Tokenize(clause)
	if len(tokens) == 0 || tokens[0].Start > 0 {
		return clause, true
	}
	w := tokens[0].Text
	first, size := utf8.DecodeRuneInString(w)
	head, _, _ := strings.Cut(w[size:], "-")
	if !unicode.IsUpper(first) || w == "I" || head != strings.ToLower(head) {
		return clause, true
	}
	lower := string(unicode.ToLower(first)) + clause[size:]
	if len(tokens) == 1 {
		return lower, true
	}
	parse.Tag(tokens)
	next := &tokens[1]
	switch {
	case size == len(w) && (w != "A" || tokens[0].Tag == "NNP"), strings.ContainsAny(w, "0123456789"):
		return clause, true
	case word.IsFunction(tokens[0].Word) && !word.IsModal(tokens[0].Word) || quantifiers[tokens[0].Word] || pointers[tokens[0].Word]:
		return lower, true
	case midSentence(around, w):
		return clause, true
	case midSentence(around, lower[:len(lower)-len(clause)+len(w)]):
		return lower, true
	case next.Word == "." || next.Text != next.Word && next.Tag == "NNP" && !parse.IsCommon(tokens[0].Word):
		return clause, true
	case names[tokens[0].Word]:
		return clause, next.IsVerb() || next.Tag == "POS"
	case parse.IsCommon(tokens[0].Word) || next.Tag == "VBP" && strings.HasSuffix(w, "s"):
		return lower, next.Tag != "NNP"
	}
	return clause, (next.IsVerb() || next.IsAdverb() || next.Tag == "POS" || next.Tag == "CC") && !strings.HasSuffix(w, "s")
}

// names are also common words.
var names = words(`bill mark pat sue rob will grant chase jack frank bob drew rose may june april dawn hope faith grace joy max
	ray art nick carol sally harry jimmy smith brown green white black baker cook miller hunter taylor china turkey apple congress`)

// midSentence reports whether text has the word, spelt just so, right after another word or a comma.
func midSentence(text, w string) bool {
	for from := 0; ; {
		i := strings.Index(text[from:], w)
		if i < 0 {
			return false
		}
		i += from
		from = i + len(w)
		after, _ := utf8.DecodeRuneInString(text[from:])
		if i > 1 && text[i-1] == ' ' && !unicode.IsLetter(after) {
			if before, _ := utf8.DecodeLastRuneInString(text[:i-1]); unicode.IsLetter(before) || before == ',' {
				return true
			}
		}
	}
}

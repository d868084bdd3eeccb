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
	src := Source{parse.New(clause), around}
	if len(src.Tokens) == 0 || src.Tokens[0].Start > 0 {
		return clause, true
	}
	first, sure := src.inner(0)
	return first + clause[src.Tokens[0].End:], sure
}

// inner returns token i as it stands inside a sentence, and whether that is sure.
func (src Source) inner(i int) (text string, sure bool) {
	t := &src.Tokens[i]
	first, size := utf8.DecodeRuneInString(t.Text)
	if i > 0 || !unicode.IsUpper(first) {
		return t.Text, true
	}
	lower := string(unicode.ToLower(first)) + t.Text[size:]
	head, _, _ := strings.Cut(t.Text[size:], "-")
	isLetter := size == len(t.Text) && (t.Text != "A" || t.Tag == "NNP")
	next := src.Tag(1)
	beforeVerb := strings.HasPrefix(next, "VB") || next == "MD" || next == "POS"
	switch {
	case isLetter, head != strings.ToLower(head), strings.ContainsAny(t.Text, "0123456789"):
		return t.Text, true
	case len(src.Tokens) == 1, word.IsFunction(t.Word) && !word.IsModal(t.Word), word.RoleOf(t.Word)&^word.Attitude != 0, t.Word == "there":
		return lower, true
	case midSentence(src.Around, t.Text):
		return t.Text, true
	case midSentence(src.Around, lower):
		return lower, true
	case next == "." || next == "NNP" && !parse.IsCommon(t.Word):
		return t.Text, true
	case names[t.Word]:
		return t.Text, beforeVerb
	case parse.IsCommon(t.Word) || next == "VBP" && strings.HasSuffix(t.Text, "s") || t.Tag == "NNS" && next == "IN":
		return lower, next != "NNP"
	}
	return t.Text, (beforeVerb || next == "RB" || next == "CC") && !strings.HasSuffix(t.Text, "s")
}

// names are also common words.
var names = word.NewSet(`bill mark pat sue rob will grant chase jack frank bob drew rose may june april dawn hope faith grace joy max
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

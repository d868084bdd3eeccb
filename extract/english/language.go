package english

import (
	"strings"
	"unicode"

	"github.com/logictool/logictool/extract/english/word"
)

// foreign holds frequent function words of other languages in the Latin alphabet that are not English words.
var foreign = word.NewSet(`
	el la los las una uno del que y es en por para con se su si pero porque cuando está como muy
	le les des du une est et il elle nous vous ils ne pas je dans sur avec qui au ce sont parce
	der das den dem ein eine und ist nicht wenn weil dann wir sie ich mit von zu auf auch sich wird sind
	di che è gli della sono perché allora questo não uma os da em é são com então
	de het een van niet zijn dat als omdat och att är det inte og ikke på nie się jest że
	yang dan tidak ini itu jika bir ve bu için ei ja että`)

// IsEnglish reports whether text may be English. It is false where most letters are
// of another alphabet, or where the function words are those of another language.
// Text with no evidence either way, such as a number or a name, counts as English.
func IsEnglish(text string) bool {
	latin, other := 0, 0
	for _, r := range text {
		switch {
		case r < unicode.MaxASCII:
			if 'a' <= r|0x20 && r|0x20 <= 'z' {
				latin++
			}
		case unicode.Is(unicode.Latin, r):
			latin++
		case unicode.Is(unicode.Han, r):
			other += 3 // one character does the work of several letters
		case unicode.IsLetter(r):
			other++
		}
	}
	if other > latin {
		return false
	}
	ours, theirs := 0, 0
	const enough = 6 // a lead that settles it
	for w := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(w) == 1 && w != "y" {
			continue
		}
		switch w = strings.ToLower(w); {
		case foreign[w]:
			theirs++
		case word.IsFunction(w):
			if ours++; ours > theirs+enough {
				return true
			}
		default:
			if _, forms := word.Verb(w); forms.Known() != 0 && len(w) > 3 {
				ours++
			}
		}
	}
	return theirs < 2 || theirs <= ours
}

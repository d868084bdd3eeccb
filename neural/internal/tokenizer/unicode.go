package tokenizer

import (
	"unicode"

	"golang.org/x/text/unicode/rangetable"
)

// The tokenizers library draws on several editions of Unicode: 8.0 for BERT's
// categories, 9.0 for decomposition, 16.0 for the byte-level pattern and 17.0
// for case. The functions here turn Go's tables into those.
var (
	unicode8 = rangetable.Assigned("8.0.0")
	unicode9 = rangetable.Assigned("9.0.0")
)

// isDropped reports whether BERT's cleaning removes r.
func isDropped(r rune) bool {
	if r == '\t' || r == '\n' || r == '\r' {
		return false
	}
	return r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co) && unicode.Is(unicode8, r)
}

// isPunctuation reports whether BERT makes r a word by itself.
func isPunctuation(r rune) bool {
	if r <= unicode.MaxASCII {
		return asciiPunctuation.has(r)
	}
	return r == 0x166D || r == 0x111C9 || unicode.IsPunct(r) && unicode.Is(unicode8, r)
}

// isAccent reports whether r is a non-spacing mark.
func isAccent(r rune) bool {
	switch r {
	case 0x1734:
		return true
	case 0x1885, 0x1886, 0xA9BD, 0x111C9:
		return false
	}
	return unicode.Is(unicode.Mn, r) && unicode.Is(unicode8, r)
}

// isWordPart is \w of regular expressions.
func isWordPart(r rune) bool {
	return unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc, unicode.Other_Alphabetic, unicode.Join_Control)
}

// toLower is the lower case of any letter but İ, which becomes two.
func toLower(r rune) rune {
	switch r {
	case 0x1C89, 0xA7CC, 0xA7CE, 0xA7D2, 0xA7D4, 0xA7DA:
		return r + 1
	case 0xA7CB:
		return 0x264
	case 0xA7DC:
		return 0x19B
	}
	switch {
	case 0x10D50 <= r && r <= 0x10D65: // Garay
		return r + 0x20
	case 0x16EA0 <= r && r <= 0x16EB8: // Beria Erfe
		return r + 0x1B
	}
	return unicode.ToLower(r)
}

// ranges are pairs of a first and a last character, in order.
type ranges [][2]rune

func (rs ranges) has(r rune) bool {
	for _, span := range rs {
		if r <= span[1] {
			return r >= span[0]
		}
	}
	return false
}

var (
	asciiPunctuation = ranges{{'!', '/'}, {':', '@'}, {'[', '`'}, {'{', '~'}}
	// ideographs are the characters that BERT puts spaces around.
	ideographs = ranges{
		{0x3400, 0x4DBF}, {0x4E00, 0x9FFF}, {0xF900, 0xFAFF}, {0x20000, 0x2A6DF},
		{0x2A700, 0x2B81F}, {0x2B920, 0x2CEAF}, {0x2F800, 0x2FA1F},
	}
	// newLetters and newNumbers came with Unicode 15.1 and 16.0.
	newLetters = ranges{
		{0x1C89, 0x1C8A}, {0xA7CB, 0xA7CD}, {0xA7DA, 0xA7DC}, {0x105C0, 0x105F3}, {0x10D4A, 0x10D65},
		{0x10D6F, 0x10D85}, {0x10EC2, 0x10EC4}, {0x11380, 0x11389}, {0x1138B, 0x1138B}, {0x1138E, 0x1138E},
		{0x11390, 0x113B5}, {0x113B7, 0x113B7}, {0x113D1, 0x113D1}, {0x113D3, 0x113D3}, {0x11BC0, 0x11BE0},
		{0x13460, 0x143FA}, {0x16100, 0x1611D}, {0x16D40, 0x16D6C}, {0x18CFF, 0x18CFF}, {0x1E5D0, 0x1E5ED},
		{0x1E5F0, 0x1E5F0}, {0x2EBF0, 0x2EE5D},
	}
	newNumbers = ranges{
		{0x10D40, 0x10D49}, {0x116D0, 0x116E3}, {0x11BF0, 0x11BF9}, {0x16130, 0x16139},
		{0x16D70, 0x16D79}, {0x1CCF0, 0x1CCF9}, {0x1E5F1, 0x1E5FA},
	}
)

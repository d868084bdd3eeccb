package parse

import "strings"

// IsCommon reports whether a lower-case word is known, or shaped, as a common word rather than a name.
func IsCommon(word string) bool {
	if i := strings.IndexByte(word, '-'); i > 0 {
		return IsCommon(word[:i]) || IsFunctionWord(word[:i])
	}
	if _, forms := Verb(word); forms != 0 && forms&Guessed == 0 {
		return true
	}
	p := model()
	for _, w := range [...]string{word, strings.TrimSuffix(word, "s")} {
		if p.certain[w] != "" {
			return true
		}
		if f := p.words[w]; f != nil {
			var s scores
			s.add(f.at[2])
			if name := s[p.index["NNP"]]; name <= 0 && max(s[p.index["NN"]], s[p.index["NNS"]], s[p.index["JJ"]]) > 0 {
				return true
			}
		}
	}
	return len(word) > 6 && hasSuffix(strings.TrimSuffix(word, "s"),
		"tion", "sion", "ment", "ity", "nes", "ing", "ism", "ist", "ance", "ence", "ship", "ogy", "ical", "ive", "ou", "ed", "ful", "able", "ture")
}

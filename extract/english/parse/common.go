package parse

import (
	"strings"

	"github.com/logictool/logictool/extract/english/word"
)

// IsCommon reports whether a lower-case word is known, or shaped, as a common word rather than a name.
func IsCommon(w string) bool {
	if i := strings.IndexByte(w, '-'); i > 0 {
		return IsCommon(w[:i]) || word.IsFunction(w[:i])
	}
	if _, forms := word.Verb(w); forms.Known() != 0 {
		return true
	}
	p := model()
	for _, w := range [...]string{w, strings.TrimSuffix(w, "s")} {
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
	return len(w) > 6 && hasSuffix(strings.TrimSuffix(w, "s"),
		"tion", "sion", "ment", "ity", "nes", "ing", "ism", "ist", "ance", "ence", "ship", "ogy", "ical", "ive", "ou", "ed", "ful", "able", "ture")
}

package english

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
)

// checkSpelling refuses a word that is not among some known ones, but is a slip of the hand away from one.
func checkSpelling(w string, known word.Set) error {
	if known[w] {
		return nil
	}
	for _, other := range slices.Sorted(maps.Keys(known)) {
		if isSlip(w, other) && stem(w) != stem(other) && !(isKnownVerb(w) && isKnownVerb(other)) {
			return fmt.Errorf("%q is spelt nearly like %q; spell the two alike, or use a word that differs more", w, other)
		}
	}
	return nil
}

func isKnownVerb(w string) bool {
	_, forms := word.Verb(w)
	return forms.Known() != 0
}

// isSlip reports whether two words differ by a doubled letter or by two that have changed places or, if they
// are long, by any one letter. Short words often differ so on purpose, as do words with another first letter.
func isSlip(a, b string) bool {
	const long = 6
	if len(a) < len(b) {
		a, b = b, a
	}
	i := 0
	for i < len(b) && a[i] == b[i] {
		i++
	}
	switch {
	case i == 0 || a == b || strings.ContainsAny(a+b, "0123456789"):
		return false
	case len(a) > len(b):
		return a[i+1:] == b[i:] && (a[i] == a[i-1] || len(a) >= long)
	case i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i]:
		return a[i+2:] == b[i+2:]
	}
	return a[i+1:] == b[i+1:] && len(a) >= long
}

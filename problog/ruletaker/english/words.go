package english

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/logictool/logictool/extract/english/word"
)

//go:embed words.txt
var wordsText string

// wordLists holds the lists of words.txt.
type wordLists struct {
	lists    map[string]word.Set
	reserved word.Set
	scales   []word.Set // the lines of the list "value"
}

var words = sync.OnceValue(func() *wordLists {
	w := &wordLists{lists: map[string]word.Set{}, reserved: word.Set{}}
	name := ""
	for line := range strings.Lines(wordsText) {
		line, _, _ = strings.Cut(line, "#")
		if before, after, ok := strings.Cut(line, ":"); ok {
			if name, line = before, after; name == "value" {
				w.scales = append(w.scales, word.NewSet(line))
			}
			if w.lists[name] == nil {
				w.lists[name] = word.Set{}
			}
		}
		maps.Copy(w.lists[name], word.NewSet(line))
	}
	for _, name := range slices.AppendSeq([]string{"grammar", "preposition", "particle", "degree", "filler"}, maps.Keys(advice)) {
		maps.Copy(w.reserved, w.lists[name])
	}
	return w
})

// advice says, for each list of refused words, what to write instead.
var advice = map[string]string{
	"vague_frequency": `it states no probability; write an adverb such as "usually" or a number such as "with probability 0.8", or say what the word means as an adverb of your own`,
	"vague_quantity":  `it does not say which or how many; write "all", or a share such as "80% of tall people are happy"`,
	"causal":          `write the facts as sentences of their own, and a rule as "If it rains then the grass is wet"`,
	"exclusive":       `write the rule in the direction that you mean, as in "If someone votes then they are an adult"`,
	"privative":       `it takes back what the noun says; join the words with a hyphen, as in "toy-gun", or use "not"`,
}

func listed(list, w string) bool { return words().lists[list][w] }

// isContent reports whether a word can be a name, a noun, an attribute or a verb.
func isContent(lower string) bool {
	for i, r := range lower {
		inner := i > 0 && (unicode.IsMark(r) || strings.ContainsRune("-_'’", r))
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !inner {
			return false
		}
	}
	return lower != "" && !words().reserved[lower]
}

// isAgent reports whether a noun is spelt like "plumber".
func isAgent(noun string) bool {
	hasEnding := slices.ContainsFunc([]string{"er", "or", "ist", "ian", "man"}, func(end string) bool { return strings.HasSuffix(noun, end) })
	return hasEnding && !listed("machine", noun)
}

// isAdverbial reports whether a word is spelt like "quickly".
func isAdverbial(w string) bool {
	return len(w) > 4 && strings.HasSuffix(w, "ly") && !listed("adjective", w) && !nounsInLy[w]
}

var nounsInLy = word.NewSet("family belly jelly butterfly dragonfly firefly supply reply rally assembly anomaly italy sally polly molly kelly emily billy holly")

// ThirdPerson turns "chase" into "chases", and leaves "chases" as it is.
func ThirdPerson(verb string) string {
	if isThirdPerson(verb) {
		return verb
	}
	return thirdPerson(verb)
}

// isThirdPerson reports whether a word is spelt like "chases".
func isThirdPerson(w string) bool {
	_, forms := word.Verb(w)
	return forms&word.Third != 0
}

func isLetter(name string) bool { return len(name) == 1 && 'A' <= name[0] && name[0] <= 'Z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isCapitalised also holds for scripts that have no capitals.
func isCapitalised(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(r) && !unicode.IsLower(r)
}

// WithFirst changes the case of the first letter of s.
func WithFirst(toCase func(rune) rune, s string) string {
	r, size := utf8.DecodeRuneInString(s)
	if size == 0 || toCase(r) == r {
		return s
	}
	return string(toCase(r)) + s[size:]
}

func hasPrefix(w string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(w, prefix) })
}

// thirdPerson spells a verb such as "quiz" or "radio" as the plural of its noun.
func thirdPerson(base string) string {
	if strings.HasSuffix(base, "z") || strings.HasSuffix(base, "io") || strings.HasSuffix(base, "eo") {
		return word.Plural(base)
	}
	return word.Inflect(base, word.Third)
}

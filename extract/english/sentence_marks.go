package english

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/logictool/logictool/extract/english/word"
)

// What can follow an abbreviation within its sentence.
const (
	beforeAnything = 1 + iota // Dr. Who
	beforeNumber              // No. 5
	beforeName                // Acme Inc. Chairman
	letterName                // not an abbreviation, but a letter after it is no initial: vitamin C.
)

var abbreviations = func() map[string]int {
	m := map[string]int{}
	for kind, words := range map[int]string{
		beforeAnything: "mr mrs ms dr prof messrs mme mlle rev hon sgt capt lt cmdr gov vs cf viz mt approx",
		beforeNumber:   "no nos fig figs eq vol pp ch sec art ex ca jan feb mar apr jun jul aug sep sept oct nov dec tel ext",
		beforeName: `etc inc corp co ltd bros jr sr st ave blvd rd dept univ assn al ph gen col sen rep pres
			ft lb lbs oz mph hr hrs min sq est esp govt misc`,
		letterName: `vitamin hepatitis plan country company group type brand product city town state class team grade option
			model drug substance chemical species region area theory point room box factory school section part than is not`,
	} {
		for w := range strings.FieldsSeq(words) {
			m[w] = kind
		}
	}
	return m
}()

// afterAbbreviation reports whether a full stop between before and after ends the
// sentence, if it knows word, the end of before, as an abbreviation or initial.
func (s *splitter) afterAbbreviation(before, w, after, next string) (stop, known bool) {
	if utf8.RuneCountInString(w) == 1 {
		return s.afterLetter(strings.TrimSuffix(before, w), w, after, next)
	}
	switch abbreviations[strings.ToLower(w)] {
	case beforeAnything:
		return false, true
	case beforeNumber:
		return false, isDigit(after[0])
	case beforeName:
		return beginsSentence(next), true
	}
	return false, false
}

// afterLetter is afterAbbreviation for a single letter.
func (s *splitter) afterLetter(before, letter, after, next string) (stop, known bool) {
	trimmed := strings.TrimRight(before, " ")
	previous := strings.ToLower(lastWord(strings.TrimSuffix(trimmed, ".")))
	initial := len(next) == 1 && strings.HasPrefix(after[1:], ".")
	switch {
	case strings.HasSuffix(trimmed, "'") || strings.HasSuffix(trimmed, "’") || before != "" && isDigit(before[len(before)-1]):
		return false, false // Ann's. 1990s.
	case initial:
		return false, true
	case strings.HasSuffix(trimmed, ".") && len(previous) <= 2: // U.S., p.m., Ph.D.
		pair := previous + strings.ToLower(letter)
		if (pair == "am" || pair == "pm") && next != strings.ToLower(next) && next != strings.ToUpper(next) {
			return !strings.HasSuffix(next, "day") && next != "Eastern" && next != "Pacific", true
		}
		return pair != "eg" && pair != "ie" && beginsSentence(next), true
	case letter == "v" || letter == "p" && isDigit(after[0]):
		return false, true
	case s.caseless || next == "":
		return false, false
	}
	first, _ := utf8.DecodeRuneInString(next)
	named := abbreviations[previous] == letterName || len(next) == 1 || letter == "X" || letter == "Y" || letter == "Z"
	return beginsSentence(next) || unicode.IsUpper(first) && named, true
}

// beginsSentence reports whether word has a capital that only the start of a sentence explains.
func beginsSentence(w string) bool {
	lower := strings.ToLower(w)
	capitalised := w != lower && (len(w) == 1 || w != strings.ToUpper(w))
	isNoName := word.IsFunction(lower) || starters[lower] || len(lower) > 6 && strings.HasSuffix(lower, "ly")
	return capitalised && isNoName && lower != "may" && lower != "will"
}

var starters = map[string]bool{
	"all": true, "most": true, "only": true, "so": true, "yet": true, "there": true, "such": true, "even": true, "now": true,
	"moreover": true, "furthermore": true, "other": true, "none": true, "today": true, "here": true, "later": true, "according": true,
	"ttherefore": true, // ReClor's spelling
}

var enumeratorPattern = regexp.MustCompile(`^(?:[(（\[](?:\d{1,2}|[A-Za-z]|[ivxIVX]{2,4})[)）\]]|(?:\d{1,2}|[A-Ha-h])\)|[①-⑳]|(?:\d{1,2}|I{1,3}|IV|V)[.、](?: +[^\d\s]|[A-Z][a-z]))`)

// enumerator returns the length of the "(1)", "b)" or "2." that starts s, or 0.
func enumerator(s string) int {
	if len(s) < 3 || s[0] < utf8.RuneSelf && s[0] != '(' && s[0] != '[' && !strings.ContainsAny(clip(s, 4), ".)、") {
		return 0
	}
	match := enumeratorPattern.FindString(clip(s, 12))
	if i := strings.IndexAny(match, ".、"); i > 0 {
		_, size := utf8.DecodeRuneInString(match[i:])
		return i + size
	}
	return len(match)
}

// marker returns the length of the list marker at i, or 0.
func (s *splitter) marker(i int) int {
	rest := s.text[i:]
	for _, bullet := range [...]string{"- ", "* ", "•", "– ", "· "} {
		if strings.HasPrefix(rest, bullet) {
			return len(bullet)
		}
	}
	// "B. Text" is an item where the letter before or after it numbers another.
	if len(rest) > 3 && rest[1] == '.' && 'a' <= rest[0]|0x20 && rest[0]|0x20 <= 'h' && rest[3] != '.' {
		near := s.text[max(0, i-1000):min(len(s.text), i+1000)]
		if beginsSentence(firstWord(strings.TrimLeft(rest[2:], " "))) ||
			strings.Contains(near, "\n"+string(rest[0]+1)+".") || strings.Contains(near, "\n"+string(rest[0]-1)+".") {
			return 2
		}
	}
	return enumerator(rest)
}

// prefix returns the end of the list marker and speaker label at i, and the speaker.
func (s *splitter) prefix(i int) (body int, speaker string) {
	i = skipSpace(s.text, i+s.marker(i))
	const longest = 60
	label, rest, ok := strings.Cut(clip(s.text[i:], longest), ":")
	if !ok || !s.isLabel(label, strings.TrimLeft(rest, " ")) {
		return i, ""
	}
	return skipSpace(s.text, i+len(label)+len(":")), strings.TrimSpace(label)
}

// isLabel reports whether the words before a colon name the speaker of those after it.
func (s *splitter) isLabel(label, rest string) bool {
	words := strings.Fields(label)
	first, _ := utf8.DecodeRuneInString(label)
	next, _ := utf8.DecodeRuneInString(rest)
	switch {
	case len(words) == 0 || len(words) > 6 || strings.ContainsAny(label, "\n?!\";") || !unicode.IsLetter(first):
		return false
	case next == '\n' || next == '/' || isDigit(label[len(label)-1]) && unicode.IsDigit(next):
		return false // a heading, an address or a time
	case s.caseless:
		return len(words) == 1 && len(words[0]) < len("woman ")
	case !unicode.IsUpper(first) || unicode.IsLower(next) && len(words) > 2:
		return false
	}
	for i, w := range words {
		lower := strings.ToLower(w)
		_, forms := word.Verb(w)
		switch {
		case strings.HasSuffix(w, ".") && len(w) > 2 && abbreviations[strings.TrimSuffix(lower, ".")] == 0,
			i == 0 && len(w) > 1 && beginsSentence(w) && lower != "from",
			i > 0 && (word.IsAux(w) || w == "following" || w == "this" || w == "that"),
			i > 0 && i == len(words)-1 && forms.Known()&(word.Third|word.Past) != 0 && forms&word.Base == 0:
			return false
		}
	}
	return true
}

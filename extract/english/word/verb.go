package word

import (
	_ "embed"
	"strings"
	"sync"
)

// A Form is a set of forms of a verb.
type Form uint8

// The forms of a verb.
const (
	Base       Form = 1 << iota // go
	Third                       // goes
	Past                        // went
	Participle                  // gone
	Gerund                      // going

	// Guessed marks an answer from spelling alone: the word is not in the table.
	Guessed
)

// Known returns the forms if they are from the table, and none if they are guessed.
func (f Form) Known() Form {
	if f&Guessed != 0 {
		return 0
	}
	return f
}

//go:embed verbs.txt
var verbList string

type verbForm struct {
	base  string
	forms Form
	noun  bool // its base can also be a noun
}

type verbTable struct {
	forms     map[string]verbForm
	irregular map[string][2]string // base to past and participle
}

var verbs = sync.OnceValue(func() *verbTable {
	t := &verbTable{forms: make(map[string]verbForm, 8192), irregular: map[string][2]string{}}
	add := func(word, base string, f Form, noun bool) {
		// The first verb listed keeps a shared spelling: "found" belongs to "find".
		if old, ok := t.forms[word]; !ok || old.base == base {
			t.forms[word] = verbForm{base, old.forms | f, noun}
		}
	}
	add("am", "be", Base, false)
	add("are", "be", Base, false)
	add("were", "be", Past, false)
	for line := range strings.Lines(verbList) {
		line, _, _ = strings.Cut(line, "#")
		for entry := range strings.FieldsSeq(line) {
			parts := strings.Split(entry, ":")
			base, starred := strings.CutSuffix(parts[0], "*")
			if len(parts) > 1 {
				t.irregular[base] = [2]string{parts[1], parts[len(parts)-1]}
			}
			for f := Base; f <= Gerund; f <<= 1 {
				add(t.inflect(base, f), base, f, !starred)
			}
		}
	}
	return t
})

// Verb returns the base of a lower-case word read as a verb, and the forms that
// the word can be. The forms are 0 for a word that cannot be a verb.
func Verb(word string) (base string, forms Form) {
	t := verbs()
	if v, ok := t.forms[word]; ok {
		return v.base, v.forms
	}
	if len(word) < 3 || !isLetter(word[0]) || fixedTags[word] != "" || classes[word] != 0 {
		return "", 0
	}
	if i := strings.LastIndexByte(word, '-'); i > 0 { // re-enter, well-known
		if v, ok := t.forms[word[i+1:]]; ok {
			return word[:i+1] + v.base, v.forms | Guessed
		}
	}
	for _, prefix := range [...]string{"re", "un", "over", "under", "out", "mis", "dis", "pre"} {
		if rest, ok := strings.CutPrefix(word, prefix); ok && len(rest) > 3 {
			if v, ok := t.forms[rest]; ok {
				return prefix + v.base, v.forms | Guessed
			}
		}
	}
	base, forms = guess(word)
	return base, forms | Guessed
}

// IsOnlyVerb reports whether word is a present tense that cannot be read as a noun: "induces".
func IsOnlyVerb(word string) bool {
	v, ok := verbs().forms[word]
	return ok && !v.noun && v.forms&(Base|Third) != 0
}

// guess undoes the regular endings.
func guess(word string) (string, Form) {
	n := len(word)
	switch {
	case n > 4 && strings.HasSuffix(word, "ied"):
		return word[:n-3] + "y", Past | Participle
	case n > 4 && strings.HasSuffix(word, "ies"):
		return word[:n-3] + "y", Third
	case n > 4 && strings.HasSuffix(word, "ed") && word[n-3] != 'e':
		return restore(word[:n-2]), Past | Participle
	case n > 5 && strings.HasSuffix(word, "ing"):
		return restore(word[:n-3]), Gerund
	case hasSuffix(word, "quizzes", "whizzes", "focusses", "gasses", "busses"):
		return word[:n-3], Third
	case hasSuffix(word, "sses", "shes", "ches", "xes", "zzes", "oes"):
		return word[:n-2], Third
	case word[n-1] == 's' && !hasSuffix(word, "ss", "us", "is"):
		return word[:n-1], Third
	}
	return word, Base
}

// restore returns the likeliest base of a stem that has lost "ed" or "ing".
func restore(stem string) string {
	n := len(stem)
	last := stem[n-1]
	switch {
	case last == stem[n-2] && !strings.ContainsRune("lsfz", rune(last)):
		return stem[:n-1]
	case hasSuffix(stem, "v", "c", "u", "iz", "yz", "dg", "rg", "bl", "pl", "tl", "dl", "gl", "kl", "fl", "zl"),
		last == 's' && stem[n-2] != 's',
		hasSuffix(stem, "at", "ut", "ur", "id", "ud", "ad", "od", "in", "um", "ag", "ib", "ok") && !isVowel(stem[n-3]),
		doubles(stem):
		return stem + "e"
	}
	return stem
}

// Inflect returns one form of the verb base.
func Inflect(base string, f Form) string { return verbs().inflect(base, f) }

func (t *verbTable) inflect(base string, f Form) string {
	n := len(base)
	if n < 2 {
		return base
	}
	parts, irregular := t.irregular[base]
	consonantY := base[n-1] == 'y' && !isVowel(base[n-2])
	doubled := base + base[n-1:]
	switch f {
	case Third:
		switch {
		case base == "be":
			return "is"
		case base == "have":
			return "has"
		case consonantY:
			return base[:n-1] + "ies"
		case base[n-1] == 'z' && endsShort(base):
			return doubled + "es"
		case hasSuffix(base, "s", "sh", "ch", "x", "z", "o") && !hasSuffix(base, "oo"):
			return base + "es"
		}
		return base + "s"
	case Past, Participle:
		switch {
		case irregular && f == Past:
			return parts[0]
		case irregular:
			return parts[1]
		case base[n-1] == 'e':
			return base + "d"
		case consonantY:
			return base[:n-1] + "ied"
		case doubles(base):
			return doubled + "ed"
		}
		return base + "ed"
	case Gerund:
		switch {
		case hasSuffix(base, "ie"):
			return base[:n-2] + "ying"
		case base[n-1] == 'e' && base != "be" && !hasSuffix(base, "ee", "oe", "ye"):
			return base[:n-1] + "ing"
		case doubles(base), irregular && endsShort(base):
			return doubled + "ing"
		}
		return base + "ing"
	}
	return base
}

// endsShort reports whether word ends in one vowel and one consonant.
func endsShort(word string) bool {
	n := len(word)
	if n <= 2 || isVowel(word[n-1]) || hasSuffix(word, "w", "x", "y") {
		return false
	}
	return isVowel(word[n-2]) && (!isVowel(word[n-3]) || strings.HasSuffix(word[:n-2], "qu"))
}

// doubles reports whether word is one short syllable, as "stop" is.
func doubles(word string) bool {
	return endsShort(word) && !strings.ContainsAny(word[:len(word)-2], "aeiou")
}

func isVowel(b byte) bool { return strings.IndexByte("aeiou", b) >= 0 }

func hasSuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}

// IsState reports whether the verb base names a state, as "own" does, and not an event.
func IsState(base string) bool { return states[base] }

var states = NewSet(`be have know believe want need like love hate prefer own possess contain consist belong depend lack mean
	seem appear exist understand think wish desire involve require include resemble deserve matter intend suspect
	fit match suit apply remain care live cost weigh represent concern interest base locate relate associate
	consider exceed qualify satisfy justify entitle allow permit`)

// IsChange reports whether the verb base names an event that is over before its effects are seen, as "rise" does.
func IsChange(base string) bool { return changes[base] }

var changes = NewSet(`rise fall drop increase decrease decline raise lower reduce cut reach start begin stop end finish complete
	fail break collapse spread open expire melt freeze boil die rain snow pass sign approve submit press click enter install`)

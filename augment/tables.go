package augment

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/logictool/logictool/logic"
	"github.com/logictool/logictool/logic/syntax"
)

//go:embed *.pl
var sources embed.FS

func consult() (*logic.Interpreter, error) {
	program := logic.New()
	for _, name := range [...]string{"formulas.pl", "wordings.pl", "cues.pl"} {
		text, err := sources.ReadFile(name)
		if err == nil {
			err = program.Consult(context.Background(), name, string(text))
		}
		if err != nil {
			return nil, err
		}
	}
	return program, nil
}

// tables holds the facts of the .pl files.
type tables struct {
	readings map[string]kind // by connective or quantifier
	wordings map[kind][]wording
	synonyms []synonyms
	misses   map[kind][]nearMiss
	cues     map[string][][][]string // by kind: cues, their patterns, and the choices of each
}

type synonyms struct {
	place string
	words []string
}

type nearMiss struct {
	name string
	form form // of the variables 1 and 2
}

func readTables(program *logic.Interpreter) (*tables, error) {
	t := &tables{readings: map[string]kind{}, wordings: map[kind][]wording{}, misses: map[kind][]nearMiss{}, cues: map[string][][][]string{}}
	var name, words string
	var said, miss syntax.Term
	var needs []syntax.Term
	var patterns []string
	// each runs a query, and calls add with each answer in the variables above.
	each := func(query string, add func() error, into ...any) error {
		answers, err := program.Query(context.Background(), query)
		if err != nil {
			return err
		}
		defer answers.Close()
		for answers.Next() {
			if err := answers.Scan(into...); err != nil {
				return fmt.Errorf("%s: %w", query, err)
			}
			if err := add(); err != nil {
				return err
			}
		}
		return answers.Err()
	}
	return t, errors.Join(
		each("reading(Kind, Words)", func() error {
			for choice := range strings.SplitSeq(words, "|") {
				t.readings[choice] = kind(name)
			}
			return nil
		}, &name, &words),
		each("wording(Form, Words, Needs)", func() error {
			w, err := newWording(formOf(said), words, needs)
			t.wordings[w.form.kind] = append(t.wordings[w.form.kind], w)
			return err
		}, &said, &words, &needs),
		each("synonyms(Place, Words)", func() error {
			t.synonyms = append(t.synonyms, synonyms{name, strings.Split(words, "|")})
			return nil
		}, &name, &words),
		each("near_miss(Name, Form, Miss)", func() error {
			of := formOf(said).kind
			t.misses[of] = append(t.misses[of], nearMiss{name, formOf(miss)})
			return nil
		}, &name, &said, &miss),
		each("cue(Kind, Patterns)", func() error {
			t.cues[name] = append(t.cues[name], newCue(patterns))
			return nil
		}, &name, &patterns),
	)
}

// newCue returns the choices of each pattern, as what to look for in a spaced text.
func newCue(patterns []string) (cue [][]string) {
	for _, pattern := range patterns {
		choices := strings.Split(pattern, "|")
		for i, choice := range choices {
			choices[i] = strings.TrimSuffix(" "+choice+" ", "* ")
		}
		cue = append(cue, choices)
	}
	return cue
}

// has reports whether text has a cue of any of the kinds.
func (t *tables) has(text string, kinds ...string) bool {
	words := spaced(text) + "$ "
	isMissing := func(choices []string) bool {
		return !slices.ContainsFunc(choices, func(choice string) bool { return strings.Contains(words, choice) })
	}
	for _, kind := range kinds {
		for _, cue := range t.cues[kind] {
			if !slices.ContainsFunc(cue, isMissing) {
				return true
			}
		}
	}
	return false
}

// spaced returns the runs of letters and digits in text, in lower case, with one space on each side of each.
func spaced(text string) string {
	b := append(make([]byte, 0, len(text)+2), ' ')
	for _, r := range text + " " {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			b = utf8.AppendRune(b, unicode.ToLower(r))
		} else if b[len(b)-1] != ' ' {
			b = append(b, ' ')
		}
	}
	return string(b)
}

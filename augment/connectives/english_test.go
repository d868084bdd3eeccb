package connectives

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/augment"
	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
)

func newExtractor(t *testing.T) *extract.Extractor {
	t.Helper()
	reader, err := extract.New()
	if err != nil {
		t.Fatal(err)
	}
	return reader
}

// read returns the atoms that extract finds in each text. The claims of the topic fix the numbers
// of their variables, and any other variable gets a later one.
func read(t *testing.T, reader *extract.Extractor, about topic, texts ...string) [][]atom {
	t.Helper()
	var claims []string
	for _, c := range about {
		claims = append(claims, "If "+c.affirmed+", it rains.")
	}
	paths, err := reader.Extract(t.Context(), append(claims, texts...)...)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	number := func(arg extract.Arg) literal {
		if !slices.Contains(names, arg.Var) {
			names = append(names, arg.Var)
		}
		l := literal(slices.Index(names, arg.Var) + 1)
		if arg.Negated {
			return -l
		}
		return l
	}
	for _, path := range paths[:len(about)] {
		number(path[0].Args[0])
	}
	atoms := make([][]atom, len(texts))
	for i, path := range paths[len(about):] {
		for _, a := range path {
			atoms[i] = append(atoms[i], atom{a.Category, number(a.Args[0]), number(a.Args[len(a.Args)-1])})
		}
	}
	return atoms
}

func TestExtractReadsEveryForm(t *testing.T) {
	reader := newExtractor(t)
	for s := range splits {
		a := newAuthor(s, 1)
		for _, f := range formsOf(s) {
			for range 100 {
				about := a.vocabulary.topic(a.rng, 2)
				said := sentence{f, a.either(x), a.either(y)}
				if got := read(t, reader, about, said.text(about))[0]; !slices.Equal(got, []atom{said.atom()}) {
					t.Errorf("%s | %q is read as %v, want %v", f.pattern, said.text(about), got, said.atom())
				}
			}
		}
	}
}

// The label is found again from the words alone, by extract and truth tables.
func TestVariantsKeepTheLabel(t *testing.T) {
	const n = 80
	reader := newExtractor(t)
	augmenter, err := augment.New(reader, augment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for s := range splits {
		full, changed := 0, 0
		for _, q := range mustGenerate(t, s, n) {
			variants, err := augmenter.Question(t.Context(), q)
			if err != nil {
				t.Fatal(err)
			}
			checkLabel(t, reader, q)
			for _, v := range variants {
				q.Context = gloss(v.Text, vocabularyOf(s).verbs)
				checkLabel(t, reader, q)
			}
			if len(variants) == augment.DefaultMax {
				full++
			}
			if slices.ContainsFunc(variants, augment.Variant.Changed) {
				changed++
			}
		}
		t.Logf("%s: of %d questions, %d have all their variants, and %d a changed path", s, n, full, changed)
		if enough := min(full, changed); enough <= n/2 || s == train && enough < n*9/10 {
			t.Error("too few variants")
		}
	}
}

func checkLabel(t *testing.T, reader *extract.Extractor, q dataset.Question) {
	t.Helper()
	atoms := read(t, reader, nil, append([]string{q.Context}, q.Options...)...)
	for i, option := range atoms[1:] {
		if len(option) != 1 || entails(atoms[0], option[0]) != (i == q.Answer) {
			t.Errorf("%s: the label %d does not fit %q with %q", q.ID, q.Answer, q.Context, strings.Join(q.Options, " "))
			return
		}
	}
}

var without = regexp.MustCompile(`The (\w+) cannot ([\w ]+) without the (\w+) (not )?(\w+)ing( \w+)?\.`)

// gloss says "The baker cannot sing without the gate being open" with "if", because extract
// does not take a modal or a gerund for the plain statement.
func gloss(text string, verbs []string) string {
	return without.ReplaceAllStringFunc(text, func(said string) string {
		m := without.FindStringSubmatch(said)
		condition, consequence := action(m[1], m[2]), state(m[3], strings.TrimSpace(m[6]))
		if adjective, ok := strings.CutPrefix(m[2], "be "); ok {
			condition = state(m[1], adjective)
		}
		for _, verb := range verbs {
			if stem := m[5]; verb == stem || verb == stem+"e" || verb+verb[len(verb)-1:] == stem {
				consequence = action(m[3], verb)
			}
		}
		if m[4] != "" {
			return "If " + condition.affirmed + ", " + consequence.denied + "."
		}
		return "If " + condition.affirmed + ", " + consequence.affirmed + "."
	})
}

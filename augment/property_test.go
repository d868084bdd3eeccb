package augment_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/logictool/logictool/augment"
	"github.com/logictool/logictool/extract"
)

// statements are few, so that sentences share them and chains form.
var statements = [][2]string{
	{"the alarm rings", "the alarm does not ring"},
	{"the gate is open", "the gate is not open"},
	{"Maria can swim", "Maria cannot swim"},
	{"the guards have arrived", "the guards have not arrived"},
	{"some lamps are lit", "no lamps are lit"},
}

var patterns = []string{
	"if %s, %s.", "if %s, then %s.", "%[2]s if %[1]s.", "%[2]s only if %[1]s.", "%[2]s unless %[1]s.", "unless %s, %s.",
	"whenever %s, %s.", "%[2]s because %[1]s.", "since %s, %s.", "%[1]s.", "therefore, %[1]s.", "therefore, if %s, %s.",
}

func passages() *rapid.Generator[string] {
	sentence := rapid.Custom(func(t *rapid.T) string {
		pair := rapid.Permutation(statements).Draw(t, "statements")
		clause := func(i int) string { return pair[i][rapid.IntRange(0, 1).Draw(t, "negated")] }
		text := fmt.Sprintf(rapid.SampledFrom(patterns).Draw(t, "pattern"), clause(0), clause(1))
		return strings.ToUpper(text[:1]) + text[1:]
	})
	return rapid.Map(rapid.SliceOfN(sentence, 1, 6), func(sentences []string) string { return strings.Join(sentences, " ") })
}

// equivalent compares two paths in every world.
func equivalent(a, b extract.Path) bool {
	var names []string
	for _, atom := range slices.Concat(a, b) {
		for _, arg := range atom.Args {
			if !slices.Contains(names, arg.Var) {
				names = append(names, arg.Var)
			}
		}
	}
	holds := func(path extract.Path, world int) bool {
		return !slices.ContainsFunc(path, func(atom extract.Atom) bool {
			value := func(i int) bool { return world>>slices.Index(names, atom.Args[i].Var)&1 == 1 != atom.Args[i].Negated }
			switch atom.Category {
			case extract.SA:
				return value(0) && !value(1)
			case extract.NA:
				return value(1) && !value(0)
			case extract.Cause:
				return !value(0) || !value(1)
			}
			return !value(0)
		})
	}
	for world := range 1 << len(names) {
		if holds(a, world) != holds(b, world) {
			return false
		}
	}
	return true
}

func split(path extract.Path) (premises, conclusions extract.Path) {
	for _, atom := range path {
		if atom.Conclusion && atom.Category != extract.Cause {
			conclusions = append(conclusions, atom)
		} else {
			premises = append(premises, atom)
		}
	}
	return premises, conclusions
}

func TestSoundPathsAreEquivalentAndExtractBack(t *testing.T) {
	a := newAugmenter(t, augment.Options{Max: 12})
	used := map[int]bool{}
	rapid.Check(t, func(t *rapid.T) {
		text := passages().Draw(t, "text")
		variants, err := a.Text(t.Context(), text)
		if err != nil {
			t.Fatal(err)
		}
		seen := map[string]bool{text: true}
		for i, v := range variants {
			if seen[v.Text] || i > 0 && v.Changed() && !variants[i-1].Changed() {
				t.Fatalf("variant %d is a duplicate, or follows a rewording: %s", i, v.Text)
			}
			seen[v.Text] = true
			premises, conclusions := split(v.Original)
			newPremises, newConclusions := split(v.Path)
			if !equivalent(premises, newPremises) || !equivalent(conclusions, newConclusions) || len(conclusions) != len(newConclusions) {
				t.Fatalf("%s\n%v is not %v", v.Text, v.Path, v.Original)
			}
			checkExtractsBack(t, text, v)
			for _, step := range v.Steps {
				used[step.Equation] = true
			}
		}
	})
	if !used[2] || !used[3] || !used[4] || !used[5] {
		t.Errorf("the passages used only the formulas %v", used)
	}
}

// checkExtractsBack requires the path of the variant's text to be v.Path, with the variables of the original text.
func checkExtractsBack(t *rapid.T, original string, v augment.Variant) {
	paths, err := extractor().Extract(t.Context(), original, v.Text)
	if err != nil {
		t.Fatal(err)
	}
	got, want := paths[1].String(), v.Path.String()
	// A Fact in other words keeps its variable in the path, though extraction cannot know that.
	restated := slices.ContainsFunc(v.Steps, func(s augment.Step) bool { return s.Law != "" })
	if got != want && !restated {
		t.Fatalf("%s\nextracts as %s, not %s", v.Text, got, want)
	}
	for i, atom := range v.Path {
		if got := paths[1][i]; got.Span != atom.Span || got.Body != atom.Body || got.Args[0].Span != atom.Args[0].Span || got.Sentence != atom.Sentence {
			t.Fatalf("%s\natom %d is at %v, not %v", v.Text, i, got.Span, atom.Span)
		}
	}
}

// The truth table must be able to fail: the printed formulas do change meanings.
func TestPaperPathsAreNotAllEquivalent(t *testing.T) {
	a := newAugmenter(t, augment.Options{Logic: augment.Paper, Max: 100})
	for equation, text := range map[int]string{
		2: "The gate is open because the alarm rings.",
		4: "If the alarm rings, the gate is open. Maria can swim only if the gate is open.",
		5: "The alarm rings. The gate is open only if the alarm rings.",
	} {
		variants, err := a.Text(t.Context(), text)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.ContainsFunc(variants, func(v augment.Variant) bool {
			return !equivalent(v.Original, v.Path) && slices.ContainsFunc(v.Steps, func(s augment.Step) bool { return s.Equation == equation })
		}) {
			t.Errorf("Eq. %d as printed changed nothing in %q", equation, text)
		}
	}
}

func TestAnyTextIsSafe(t *testing.T) {
	vocabulary := strings.Fields(`if If unless only because since then , . ; " ( ) : not no n't 's some any all it they he Ann the a
		is are was will would must can do does to be have rains sing birds dog chases and or that without when therefore é __ either who than more taller every`)
	for _, logic := range []augment.Logic{augment.Sound, augment.Paper} {
		a := newAugmenter(t, augment.Options{Logic: logic})
		rapid.Check(t, func(t *rapid.T) {
			words := strings.Fields(passages().Draw(t, "text"))
			for range rapid.IntRange(1, 6).Draw(t, "faults") {
				words[rapid.IntRange(0, len(words)-1).Draw(t, "at")] = rapid.SampledFrom(vocabulary).Draw(t, "word")
			}
			checkSafe(t.Context(), t, a, strings.Join(words, " "))
		})
	}
}

// checkSafe requires that any text is taken, and that each variant is text whose atoms are where they say.
func checkSafe(ctx context.Context, t interface{ Fatalf(string, ...any) }, a *augment.Augmenter, text string) {
	variants, err := a.Text(ctx, text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	for _, v := range variants {
		if v.Text == text || utf8.ValidString(text) && !utf8.ValidString(v.Text) {
			t.Fatalf("%q gives %q", text, v.Text)
		}
		for _, atom := range v.Path {
			if v.Text[atom.Span.Start:atom.Span.End] != atom.Sentence {
				t.Fatalf("%q is not at %v of %q", atom.Sentence, atom.Span, v.Text)
			}
		}
	}
}

func FuzzText(f *testing.F) {
	for _, text := range []string{
		"If someone is big, they are green. Ann is big. Ann is green only if Bob isn't. So Bob is not green.",
		"To bear fruit, apple trees must have cold winters. Progress requires patience.",
		"If we raised the fare, we would lose riders. The road is wet, since it rained.",
		"No student who cheats passes. Ann is taller than those who do not. Either it rains or we go.",
		"W: Nobody boards without a ticket, unless the café's shut.\nM: Critics claim that only if it rains will he come.",
	} {
		f.Add(text)
	}
	sound, paper := newAugmenter(f, augment.Options{}), newAugmenter(f, augment.Options{Logic: augment.Paper})
	f.Fuzz(func(t *testing.T, text string) {
		checkSafe(t.Context(), t, sound, text)
		checkSafe(t.Context(), t, paper, text)
	})
}

package probe

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// models returns the worlds in which a path over the variables A to H is true.
func models(path extract.Path) (worlds []int) {
	for world := range 1 << 8 {
		holds := func(a extract.Arg) bool { return world>>(a.Var[0]-'A')&1 == 1 != a.Negated }
		if !slices.ContainsFunc(path, func(atom extract.Atom) bool {
			a, b := holds(atom.Args[0]), holds(atom.Args[len(atom.Args)-1])
			return map[extract.Category]bool{extract.Fact: !a, extract.Cause: !a || !b, extract.SA: a && !b, extract.NA: b && !a}[atom.Category]
		}) {
			worlds = append(worlds, world)
		}
	}
	return worlds
}

func follows(premises, conclusion extract.Path) bool {
	return slices.Equal(models(premises), models(slices.Concat(premises, conclusion)))
}

func TestTheoriesAgreeWithTruthTables(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	path := func(n int) (p extract.Path) {
		arg := func() extract.Arg {
			return extract.Arg{Var: string(rune('A' + rng.IntN(4))), Negated: rng.IntN(2) == 0}
		}
		for range n {
			p = append(p, extract.Atom{Category: extract.Category(1 + rng.IntN(3)), Args: []extract.Arg{arg(), arg()}})
		}
		return p
	}
	for range 400 {
		a, b := path(1+rng.IntN(5)), path(1)
		if got := theoryOf(a).consistent(); got != (models(a) != nil) {
			t.Fatalf("%+v: consistent is %v", a, got)
		} else if got && theoryOf(a).entails(theoryOf(b)) != follows(a, b) {
			t.Fatalf("%+v entails %+v: want %v", a, b, follows(a, b))
		}
	}
}

var ferry = dataset.Question{
	Context: "If the river is high, the ferry is late. The river is high. The bridge is old. If the bell is loud, the cat is awake.",
	Options: []string{"The ferry is late.", "The ferry is not late.", "The cat is awake."},
}

func TestEdits(t *testing.T) {
	x := must(extract.New())
	open := ferry
	open.Options = []string{"Ferries are slow.", "Cats are quick."}
	kinds := map[string]bool{}
	for seed := range uint64(24) {
		p := must(New(x, seed))
		for _, q := range []dataset.Question{ferry, open} {
			kept, changed := must(p.Keep(t.Context(), q)), must(p.Change(t.Context(), q))
			if again := must(p.Change(t.Context(), q)); *again != *changed {
				t.Errorf("one seed gave %v and %v", changed, again)
			}
			kinds[kept.Kind], kinds[changed.Kind] = true, true
			for text, want := range map[string]bool{kept.Context: true, changed.Control: true, changed.Context: false} {
				paths := must(x.Extract(t.Context(), q.Context, text))
				if text == q.Context || slices.Equal(models(paths[0]), models(paths[1])) != want {
					t.Errorf("%q: want other words, and that equivalence be %v", text, want)
				}
			}
			// Only an edit of the first sentence gives the ferry's question another answer.
			want := dataset.NoAnswer
			if len(q.Options) == 3 {
				want = 1
				if paths := must(x.Extract(t.Context(), changed.Context, q.Options[changed.Answer])); changed.Answer == 2 && follows(paths[0], paths[1]) {
					want = 2
				}
			}
			if changed.Answer != want {
				t.Errorf("%q: the new answer is %d, want %d", changed.Context, changed.Answer, want)
			}
		}
	}
	if got, want := slices.Sorted(maps.Keys(kinds)), []string{kindAdded, kindChanged, kindDeleted, kindNegated, kindReworded, kindTransposed}; !slices.Equal(got, want) {
		t.Errorf("got the kinds %v, want %v", got, want)
	}
}

func TestTextsWithNothingToEdit(t *testing.T) {
	p := must(New(must(extract.New()), 1))
	for _, text := range []string{"", "It rains.", "Wenn es regnet, ist die Straße nass.", "?!", "It rains. It does not rain."} {
		q := dataset.Question{Context: text, Options: []string{"", "Yes."}}
		if kept, changed := must(p.Keep(t.Context(), q)), must(p.Change(t.Context(), q)); kept != nil || changed != nil {
			t.Errorf("%q: got %v and %v", text, kept, changed)
		}
	}
}

package connectives

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/logictool/logictool/extract"
)

// entails is the reference: it tries every row of the truth table.
func entails(premises []atom, conclusion atom) bool {
	var last literal
	for _, a := range append([]atom{conclusion}, premises...) {
		last = max(last, a.a, -a.a, a.b, -a.b)
	}
	for row := range 1 << last {
		holds := func(l literal) bool { return row>>(max(l, -l)-1)&1 == 1 == (l > 0) }
		fails := func(a atom) bool {
			return a.category == extract.SA && holds(a.a) && !holds(a.b) || a.category == extract.NA && holds(a.b) && !holds(a.a)
		}
		if fails(conclusion) && !slices.ContainsFunc(premises, fails) {
			return false
		}
	}
	return true
}

// The premises may repeat a variable or contradict each other, as no question's do.
func TestJudgeAgreesWithTruthTables(t *testing.T) {
	j, err := newJudge(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var all []atom
	literals := []literal{1, -1, 2, -2, 3, -3, 4, -4}
	for _, a := range literals {
		for _, b := range literals {
			all = append(all, atom{extract.SA, a, b}, atom{extract.NA, a, b})
		}
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 600 {
		var premises []atom
		for range i % 7 {
			premises = append(premises, pick(rng, all))
		}
		var want []int
		for place, option := range all {
			if entails(premises, option) {
				want = append(want, place)
			}
		}
		if got, err := j.answers(t.Context(), premises, all); err != nil || !slices.Equal(got, want) {
			t.Fatalf("from %v follow %v, %v; want %v", premises, got, err, want)
		}
	}
}

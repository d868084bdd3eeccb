package score_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/score"
)

// chain returns a question whose proof uses each of so many rules.
func chain(rules int) *dataset.Record {
	word := func(i int) string {
		return strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprintf("%06d", i)) + "ish"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Dave is %s.", word(0))
	for i := range rules {
		fmt.Fprintf(&text, " Always, if someone is %s then they are %s.", word(i), word(i+1))
	}
	return &dataset.Record{Rows: []dataset.Row{{Context: text.String(), Question: "Dave is " + word(rules) + ".", Proba: 1, Missing: ^dataset.Proba}}}
}

func BenchmarkEvaluateAChain(b *testing.B) {
	solver, err := score.Open(b.Context(), score.Exact, score.Options{})
	if err != nil {
		b.Fatal(err)
	}
	for _, rules := range []int{800, 8000, 80000} {
		b.Run(fmt.Sprint(rules), func(b *testing.B) {
			record := chain(rules)
			b.ReportAllocs()
			for b.Loop() {
				e, err := score.Evaluate(b.Context(), func(yield func(*dataset.Record, error) bool) { yield(record, nil) }, score.EvalOptions{}, solver)
				if err != nil || e[0].Rules.Total.Steps != rules || e[0].Rules.Total.CS1 != 1 {
					b.Fatal(e, err)
				}
			}
		})
	}
}

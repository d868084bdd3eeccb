package dataset

import (
	"bytes"
	"strings"
	"testing"
)

func BenchmarkReadRows(b *testing.B) {
	const rule = "Usually, if someone is big then they are red."
	step := Step{Fact: "Ann is red.", Proba: 0.9, Rule: rule, RuleProba: 0.9, Premises: []Premise{{Fact: "Ann is big.", Proba: 1}}}
	row := Row{ID: "1-1", Context: "Ann is big." + strings.Repeat(" "+rule, 12), Question: step.Fact, Label: true, Proba: 0.9, Depth: 1, Steps: []Step{step}}
	lines := bytes.Repeat(row.AppendJSON(nil), 5000)
	b.SetBytes(int64(len(lines)))
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := collect(NewReader("f", bytes.NewReader(lines), Options{})); err != nil {
			b.Fatal(err)
		}
	}
}

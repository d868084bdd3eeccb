package generate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/problog/ruletaker/proof"
)

func TestBadRuleFiles(t *testing.T) {
	file := func(rule, rest string) string { return "{\"rules\": [\n\"" + rule + "\"],\n" + rest + "}" }
	const half = `"rule_supports": [0.5]`
	for text, want := range map[string]string{
		"":                        "f:1: the file is empty",
		"{\n\"rules\": [,]}":      "f:2: invalid character",
		"{\n\"rules\": 3}":        "f:2: a JSON number is out of place",
		`{"rules": []}`:           "f:1: it has 0 rules",
		file("a(A).", half):       "f:2: rule 1, \"a(A).\": expected a rule",
		file("p(A) :- q(A", half): "f:2: rule 1",

		file("p(A,B) :- q(A,B), A < B.", half):                   "comparisons",
		file("p(A) :- q(A,_).", half):                            "neither a name nor a named variable",
		file("p(A) :- q(A).", `"rule_supports": [1.5]`):          "1.5 is not a probability",
		file("p(A) :- q(A).", half+`, "pool_lists": [[]]`):       "1 variables and 0 pools",
		file("p(A) :- q(A).", half+`, "pool_lists": [[["If"]]]`): `the name "If"`,
	} {
		if _, err := ParseRuleSet("f", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

// Grounding leaves out a rule that only denies, so its 4^20 instances are met later.
func TestTheSearchForAClashEnds(t *testing.T) {
	context := "Al is big. Bo is big. Cy is big. Di is big. Al is red. If Al is big"
	for _, variable := range "ABCDEFGHJKLMNOPQRSTU" {
		context += fmt.Sprintf(" and %c is big", variable)
	}
	g := New(Settings{Adopts: true, Limits: proof.Limits{MaxSteps: 10_000}}, 0)
	if _, err := g.Adopt(t.Context(), context+" and Z is cold then A is not red."); err == nil || !strings.Contains(err.Error(), "limit on steps") {
		t.Errorf("got %v", err)
	}
}

func TestATheoryPastALimitIsReplaced(t *testing.T) {
	invent := func(steps int64) (texts []string, err error) {
		settings, err := Settings{Depth: 3, Variables: 2, Limits: proof.Limits{MaxSteps: steps}}.Checked()
		for g := New(settings, 0); err == nil && len(texts) < 10; {
			var p *Problem
			if p, err = g.Invent(t.Context()); err == nil {
				texts = append(texts, p.Theory.String())
			}
		}
		return texts, err
	}
	unlimited, _ := invent(0)
	if small, err := invent(150); err != nil || slices.Equal(small, unlimited) {
		t.Errorf("with few steps: got %v, or no theory passed the limit", err)
	}
	if _, err := invent(1); !proof.IsPastLimit(err) {
		t.Errorf("with a limit that no theory meets: got %v", err)
	}
}

package ruletaker

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/internal/testenv"
	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/generate"
	"github.com/logictool/logictool/problog/ruletaker/proof"
)

func readRules(t testing.TB, path string) *generate.RuleSet {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	set, err := generate.ParseRuleSet(path, string(text))
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func familyRules(t testing.TB) *generate.RuleSet { return readRules(t, "testdata/family.json") }

func TestChains(t *testing.T) {
	t.Run("own", func(t *testing.T) { checkChains(t, "testdata/family.json") })
	t.Run("RuleBERT's", func(t *testing.T) { checkChains(t, testenv.Data(t, "rulebert/chain_rules.json")) })
}

func checkChains(t *testing.T, path string) {
	var file struct {
		Rules    []string
		Supports []json.Number `json:"rule_supports"`
	}
	text, err := os.ReadFile(path)
	if err = errors.Join(err, json.Unmarshal(text, &file)); err != nil {
		t.Fatal(err)
	}
	set, fixed := readRules(t, path), map[string]float64{}
	for i, rule := range file.Rules {
		p, _ := cmp.Or(file.Supports[i], "1").Float64()
		fixed[rule] = proof.Round(p)
	}
	depths := make([]int, 6)
	for _, s := range samplesOf(t, Options{Theories: 96, Depth: 5, Rules: set}) {
		if len(s.chain.Evidence) != 5 {
			t.Fatalf("evidence %q", s.chain.Evidence)
		}
		for i, row := range s.Rows {
			depths[row.Depth]++
			if !strings.HasPrefix(row.Context, row.Facts+" With the probability of ") {
				t.Fatalf("%q does not begin with its facts %q", row.Context, row.Facts)
			}
			for j, clause := range row.Rules {
				if row.Support[j] != fixed[clause] || !strings.HasPrefix(s.chain.Evidence[j], "("+clause+",") {
					t.Fatalf("step %d of %+v, %q", j, row, s.chain.Evidence)
				}
			}
			if q := s.questions[i]; !q.Negated && s.chain.Solution[english.Atom(q.Literal)] != row.Proba {
				t.Fatalf("%s is %v in %v", english.Atom(q.Literal), row.Proba, s.chain.Solution)
			}
		}
	}
	if slices.Min(depths) < 30 {
		t.Errorf("rows by depth: %v", depths)
	}
}

// FuzzSettingsFiles checks that a file of words or rules is refused with its name,
// or gives rows that read back.
func FuzzSettingsFiles(f *testing.F) {
	f.Add(`{"names": ["Zoë"], "nouns": ["fox", "old owl"], "verbs": ["talks to"], "attributes": ["shy", "odd", "wise"]}`)
	f.Add(`{"rules": ["kin(A,B) :- ward(B,A), negrival(A,B).", "big(A) :- kin(A,bo)."], "rule_supports": [0.9, 1]}`)
	f.Add(`{"rule": "kin(A,B) :- ward(B,A).", "rule_support": 0.5, "pool_list": [["Al", "Bo"], ["Cy"]]}`)
	f.Fuzz(func(t *testing.T, text string) {
		o := Options{Theories: 1, Depth: 1}
		var err error
		if o.Rules, err = generate.ParseRuleSet("f", text); err != nil {
			o.Vocabulary, err = generate.ParseVocabulary("f", text)
		}
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f:") {
				t.Errorf("an error without its place: %v", err)
			}
			return
		}
		_ = Generate(t.Context(), o, func(s *Sample) error { // the words or rules may be too few
			for _, row := range s.Rows {
				if got, err := new(Labeller).Answer(t.Context(), row); err != nil || math.Abs(got.Proba-row.Proba) > 1e-9 {
					t.Errorf("%s %s: %v, %v", row.Context, row.Question, got.Proba, err)
				}
			}
			return nil
		})
	})
}

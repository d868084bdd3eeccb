package ruletaker

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// groundRule is an instance of a rule, for the reference below.
type groundRule struct {
	head        theory.Fact
	body        []theory.Literal
	probability float64
}

func groundRules(t *theory.Theory) (rules []groundRule) {
	for _, s := range t.Sentences {
		subjects := []string{""}
		if s.Conclusion.Subject == theory.Something || slices.ContainsFunc(s.Premises, func(l theory.Literal) bool { return l.Subject == theory.Something }) {
			subjects = t.Subjects()
		}
		for _, subject := range subjects {
			b := theory.Binding{}.With(theory.Something, subject)
			r := groundRule{head: b.Apply(s.Conclusion).Fact, probability: s.Probability}
			for _, l := range s.Premises {
				r.body = append(r.body, b.Apply(l))
			}
			if !s.Conclusion.Negated {
				rules = append(rules, r)
			}
		}
	}
	return rules
}

// consequences is the least model, when a negated premise holds unless its fact is assumed.
func consequences(rules []groundRule, assumed map[theory.Fact]bool) map[theory.Fact]bool {
	model := map[theory.Fact]bool{}
	for size := -1; size < len(model); {
		size = len(model)
		for _, r := range rules {
			if !slices.ContainsFunc(r.body, func(l theory.Literal) bool { return l.Negated && assumed[l.Fact] || !l.Negated && !model[l.Fact] }) {
				model[r.head] = true
			}
		}
	}
	return model
}

// enumerate sums the well-founded models of all the worlds. It reports false if they are too many.
func enumerate(t *theory.Theory) (probability map[theory.Fact]float64, undefined map[theory.Fact]bool, ok bool) {
	all := groundRules(t)
	possible := consequences(all, nil)
	var sure, coins []groundRule
	for _, r := range all {
		switch {
		case r.probability == 0 || slices.ContainsFunc(r.body, func(l theory.Literal) bool { return !l.Negated && !possible[l.Fact] }):
		case r.probability == 1:
			sure = append(sure, r)
		default:
			coins = append(coins, r)
		}
	}
	if len(coins) > 8 {
		return nil, nil, false
	}
	probability, undefined = map[theory.Fact]float64{}, map[theory.Fact]bool{}
	for world := range 1 << len(coins) {
		rules, weight := slices.Clone(sure), 1.0
		for i, r := range coins {
			if world>>i&1 == 1 {
				rules, weight = append(rules, r), weight*r.probability
			} else {
				weight *= 1 - r.probability
			}
		}
		var lower, upper map[theory.Fact]bool
		for size := -1; size < len(lower); {
			size, upper = len(lower), consequences(rules, lower)
			lower = consequences(rules, upper)
		}
		for f := range upper {
			if lower[f] {
				probability[f] += weight
			} else {
				undefined[f] = true
			}
		}
	}
	return probability, undefined, true
}

// anyContext draws theories that the generator would not: with loops, clashes and repeats.
func anyContext(t *rapid.T) string {
	pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "word") }
	predicate := func() string { return pick("is big", "is red", "is kind", "is cold", "sees Bob") }
	literal := func(subject string, negatedOneIn int) string {
		if p := predicate(); rapid.IntRange(1, negatedOneIn).Draw(t, "sign") == negatedOneIn {
			return subject + " " + strings.NewReplacer("is ", "is not ", "sees", "does not see").Replace(p)
		}
		return subject + " " + predicate()
	}
	var text []string
	for range rapid.IntRange(1, 3).Draw(t, "facts") {
		text = append(text, literal(pick("Anne", "Bob"), 8)+".")
	}
	for range rapid.IntRange(2, 7).Draw(t, "rules") {
		first, later := "Anne", []string{"Anne", "Bob"}
		if rapid.Bool().Draw(t, "quantified") {
			first, later = "something", []string{"it", "it", "Anne"}
		}
		rule := pick("Usually, ", "Seldom, ", "Often, ", "Always, ", "Never, ", "") + "if " + literal(first, 4)
		if rapid.Bool().Draw(t, "second") {
			rule += " and " + literal(pick(later...), 3)
		}
		text = append(text, rule+" then "+literal(pick(later...), 12)+".")
	}
	return strings.Join(text, " ")
}

func TestRandomTheoriesAgreeWithEnumeration(t *testing.T) {
	check := func(seed int) (checked bool) {
		return agreesWithEnumeration(t, rapid.Custom(anyContext).Example(seed))
	}
	checked := 0
	for seed := range 800 {
		if check(seed) {
			checked++
		}
	}
	if checked < 640 {
		t.Errorf("only %d theories were small enough to enumerate", checked)
	}
}

func TestGeneratedTheoriesAgreeWithEnumeration(t *testing.T) {
	checked := 0
	for _, s := range samplesOf(t, Options{Theories: 150, Depth: 5, Seed: 7}) {
		if agreesWithEnumeration(t, s.Rows[0].Context) {
			checked++
		}
	}
	if checked < 50 {
		t.Errorf("only %d theories were small enough to enumerate", checked)
	}
}

func agreesWithEnumeration(t *testing.T, context string) (checked bool) {
	t.Helper()
	th, s := solve(t, context)
	want, undefined, ok := enumerate(th)
	if !ok {
		return false
	}
	for _, subject := range th.Subjects() {
		for _, predicate := range th.Predicates() {
			f := theory.Fact{Subject: subject, Predicate: predicate}
			a, err := s.Answer(theory.Literal{Fact: f})
			if undefined[f] != errors.Is(err, proof.ErrLoop) || err == nil && math.Abs(a.Probability-want[f]) > 1e-12 {
				t.Fatalf("%s\n%v: got %+v, %v; want %v, undefined %v", context, f, a, err, want[f], undefined[f])
			}
			for _, step := range s.Steps(f) {
				if step.Exact && math.Abs(step.Proba-product(step)) > 1e-12 {
					t.Fatalf("%s\n%+v is marked exact", context, step)
				}
			}
			if s.Proof(theory.Literal{Fact: f, Negated: true}) == "" {
				t.Fatalf("%s\n%v has no explanation", context, f)
			}
		}
	}
	return true
}

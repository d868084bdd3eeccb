package worked_test

import (
	"errors"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/logictool/logictool/problog/ruletaker"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
	"github.com/logictool/logictool/problog/ruletaker/worked"
)

var (
	result  = regexp.MustCompile(`: (?:([^":]+) = )?([\d.]+)\.$`)
	numeral = regexp.MustCompile(`[\d.]+`)
)

// redo does each line's arithmetic from the text alone, with Go's exact constants, and returns the last result.
// Each number that a line uses must be 1, a probability that the theory states, or an earlier result.
func redo(t *testing.T, text worked.Text, th *theory.Theory) (last float64) {
	t.Helper()
	known := []float64{0, 1}
	for _, s := range th.Sentences {
		known = append(known, s.Probability)
	}
	for _, line := range text.Steps {
		m := result.FindStringSubmatch(line)
		if m == nil {
			if !strings.HasSuffix(line, "two cases.") && !strings.Contains(line, "has no bearing") {
				t.Fatalf("%q has no result", line)
			}
			continue
		}
		last, _ = strconv.ParseFloat(m[2], 64)
		if m[1] == "" {
			m[1] = m[2]
		}
		decimal := numeral.ReplaceAllStringFunc(m[1], func(number string) string {
			if v, _ := strconv.ParseFloat(number, 64); !slices.Contains(known, v) && !strings.Contains(line, "no earlier value") {
				t.Fatalf("%s comes from nowhere, in %q of\n%s", number, line, text)
			}
			return number + "e0"
		})
		value, err := types.Eval(token.NewFileSet(), nil, token.NoPos, strings.ReplaceAll(decimal, "×", "*"))
		if err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		if got, _ := constant.Float64Val(value.Value); math.Abs(got-last) > 5.001e-4*got+1e-15 {
			t.Fatalf("%q: the arithmetic gives %v", line, got)
		}
		known = append(known, last)
	}
	return last
}

// verify writes the solution of a problem, redoes it, and has it checked.
func verify(t *testing.T, p worked.Problem, want float64) worked.Text {
	t.Helper()
	text, err := p.Write(t.Context())
	if err != nil {
		t.Fatalf("%v\n%v\n%v given %v", err, p.Solution.Theory, p.Question, p.Solution.Theory.Evidence)
	}
	if got := redo(t, text, p.Solution.Theory); math.Abs(got-want) > 5.001e-4 || strconv.FormatFloat(got, 'f', -1, 64) != text.Answer {
		t.Fatalf("the steps give %v and the answer is %s, want %v:\n%s", got, text.Answer, want, text)
	}
	if mistake, err := p.Check(t.Context(), text.String(), 0.01); mistake != nil || err != nil {
		t.Fatalf("%+v, %v in\n%s", mistake, err, text)
	}
	return text
}

// generated calls f with the problem and the label of each generated row.
func generated(t *testing.T, o ruletaker.Options, f func(p worked.Problem, label float64)) {
	var labeller ruletaker.Labeller
	err := ruletaker.Generate(t.Context(), o, func(s *ruletaker.Sample) error {
		for _, row := range s.Rows {
			solution, q, err := labeller.Solve(t.Context(), row)
			if err != nil {
				return err
			}
			f(worked.Problem{Solution: solution, Question: q.Literal}, row.Proba)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestGeneratedRowsAreWorkedToTheirLabels(t *testing.T) {
	for name, o := range map[string]ruletaker.Options{
		"adverbs": {Theories: 60, Depth: 5},
		"numbers": {Theories: 40, Depth: 5, Wording: "number"},
		"deep":    {Theories: 5, Depth: 20},
		"natural": {Theories: 15, Depth: 5, Wording: "natural", Variables: 2, UncertainFacts: 0.3, Evidence: 0.3},
		"hardest": {Theories: 40, Depth: 5, Variables: 3, UncertainFacts: 1, Evidence: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var lines []int
			generated(t, o, func(p worked.Problem, label float64) { lines = append(lines, len(verify(t, p, label).Steps)) })
			slices.Sort(lines)
			t.Logf("%d rows, of %d lines in the median and %d at most", len(lines), lines[len(lines)/2], lines[len(lines)-1])
		})
	}
}

// tangled makes a theory about one person, with loops, negation, uncertain facts, choices and evidence.
func tangled(rng *rand.Rand) (*theory.Theory, []theory.Literal) {
	var facts []theory.Literal
	for _, attribute := range strings.Fields("big red kind cold round") {
		facts = append(facts, theory.Literal{Fact: theory.Attribute("Dave", attribute)})
	}
	literals := func(n int) (list []theory.Literal) {
		for range n {
			list = append(list, theory.Literal{Fact: facts[rng.IntN(len(facts))].Fact, Negated: rng.IntN(6) == 0})
		}
		return list
	}
	th := &theory.Theory{Evidence: literals(rng.IntN(3))}
	for i := range 4 + rng.IntN(5) {
		s := theory.Sentence{Premises: literals(rng.IntN(3)), Hedged: true}
		values := []float64{[]float64{0, 0.15, 0.3, 0.5, 0.65, 0.9, 1}[rng.IntN(7)]}
		if rng.IntN(8) == 0 {
			s.Choice, values = i+1, []float64{0.2, 0.3, 0.5}
		}
		for j, k := range rng.Perm(len(facts))[:len(values)] {
			s.Conclusion, s.Probability = facts[k], values[j]
			s.Text = fmt.Sprintf("Rule %d: %v from %v with %v.", i, s.Conclusion, s.Premises, s.Probability)
			th.Sentences = append(th.Sentences, s)
		}
	}
	return th, facts
}

func TestTangledTheoriesAreWorkedToTheSolversAnswers(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 1))
	seen := map[string]int{"Without using": 0, "works, ": 0, "two cases of \"": 0, "Given the evidence": 0, "no earlier value": 0}
	for range 500 {
		th, facts := tangled(rng)
		solution, err := proof.Solve(t.Context(), th, proof.Limits{})
		if err != nil { // the evidence is impossible
			continue
		}
		var answers []float64
		for _, l := range facts {
			if a, err := solution.Answer(l); err == nil {
				answers = append(answers, a.Probability)
			}
		}
		for i := 0; i < len(facts) && len(answers) == len(facts); i++ { // no fact is undefined
			text := verify(t, worked.Problem{Solution: solution, Question: facts[i]}, answers[i]).String()
			for phrase := range seen {
				seen[phrase] += strings.Count(text, phrase)
			}
		}
	}
	for phrase, n := range seen {
		if n == 0 {
			t.Errorf("no solution has %q", phrase)
		}
	}
}

func TestARuleThatIsSaidTwiceIsTwoWays(t *testing.T) {
	text := verify(t, problem("Dave is big. Sometimes, big people are red. Sometimes, big people are red.", "Dave is red."), 0.75)
	if len(text.Steps) != 4 || !strings.HasPrefix(text.Steps[2], "Way number 2 to") {
		t.Errorf("got\n%s", text)
	}
}

func TestALongSolutionIsRefused(t *testing.T) {
	p := problem("Dave is big. Usually, big people are green. Normally, green people are round.", "Dave is round.")
	p.MaxLines = 2
	if _, err := p.Write(t.Context()); !errors.Is(err, worked.ErrTooLong) {
		t.Errorf("got %v", err)
	}
}

func TestCheckFindsTheChangedStep(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 1))
	generated(t, ruletaker.Options{Theories: 40, Depth: 5}, func(p worked.Problem, label float64) {
		text := verify(t, p, label)
		i := rng.IntN(len(text.Steps))
		m := result.FindStringSubmatch(text.Steps[i])
		if m == nil {
			return
		}
		right, _ := strconv.ParseFloat(m[2], 64)
		claim, wrong := strings.TrimSuffix(text.Steps[i], m[0]), fmt.Sprintf("%.4f", right+math.Copysign(0.03, 0.5-right))
		for _, ending := range []string{strings.TrimSuffix(m[0], m[2]+".") + wrong, ": 1 × " + wrong + " = " + wrong} { // a slip, and a wrong factor
			text.Steps[i] = claim + ending + "."
			if mistake, err := p.Check(t.Context(), text.String(), 0.01); err != nil || mistake == nil || mistake.Step != i+1 {
				t.Fatalf("%+v, %v, want step %d of\n%s", mistake, err, i+1, text)
			}
		}
	})
}

func TestCheckReadsOtherWordings(t *testing.T) {
	p := problem(`Dave is big. Dave is sad. Usually, big people are green. Normally, green people are round. Seldom, sad people are round.`, "Dave is round.")
	for solution, want := range map[string]int{
		"P(Dave is green) = 0.9\nP(Dave is round) = 1 - (1 - 0.72)(1 - 0.15) = 1 - 0.238 ≈ 0.76": 0,
		"By the second rule, P(Dave is round) = 0.9 * 0.8 = 0.72":                                0, // one derivation
		"Case 1: he is green.\nP(Dave is round) = 0.83":                                          0,
		"0.8 × P(green) = 0.72, and 1 - p1 * 0.5 = 0.3, and 0.9^2 * 1 = 0.81":                    0,
		"90% x 80% = 72%, which is 18/25 = 0.72.":                                                0,
		"It is 0.9. 0.9 × 0.8 = 0,72":                                                            0,
		"Rules 1-2 = 0.72, and 0.9 * 0.8 ≈ 0.7":                                                  0,
		"0.9 * 0.8 ≈ 0.8":                                                      1,
		"1/0 = 3":                                                              1,
		"The probability that it snows is 0.3.":                                0,
		"First.\n\nThen $0.9 \\times 0.8 = 0.74$.":                             2,
		"Step 7: **0.9 × 0.8 = 0.7**":                                          7,
		"- 1 − 0.28 × 0.85 = 1 − 0.338 = 0.662":                                1,
		"Dave is big.\nSo the probability that Dave is green is 0.8.":          2,
		"P(Dave is not green) = 0.9":                                           1,
		"1. \"Dave is big\" is stated: 1.\n2. \"Dave is round\" is stated: 1.": 2,
	} {
		mistake, err := p.Check(t.Context(), solution, 0.01)
		if err != nil || (mistake == nil) != (want == 0) || mistake != nil && mistake.Step != want {
			t.Errorf("%q: %+v, %v, want step %d", solution, mistake, err, want)
		}
	}
}

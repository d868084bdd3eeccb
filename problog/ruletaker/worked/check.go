package worked

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A Mistake is a wrong step of a worked solution.
type Mistake struct {
	Step   int // the number that the step has, or else its place among the lines that are not blank, from 1
	Reason string
}

type patterns struct{ number, quoted, ours, usual, cases *regexp.Regexp }

var linePatterns = sync.OnceValue(func() patterns {
	return patterns{
		number: regexp.MustCompile(`^(?:[-*•#]+ +)?(?:(?i:step) (\d{1,6})[.:)]? *|(\d{1,6})[.)] +)?`),
		quoted: regexp.MustCompile(`"[^"]*"`),
		// These two find the fact of a claim, and what is said to be its probability.
		ours:  regexp.MustCompile(`^(?:One way to )?"([^"]+)" (?:is|follows|holds|cannot)\b.*: ([^:"]+)$`),
		usual: regexp.MustCompile(`(?:^|[:,.] |(?i:so|thus|then|and) )(?:P\("?([^()|"]+)"?\) *=|(?i:the (?:probability|chance) that) "?([^",:]+?)"? is) ([\d(][^A-Za-z]*)$`),
		cases: regexp.MustCompile(`(?i)\b(?:case|suppose|assum\w+|without using)\b|^(?:if|given)\b`),
	}
})

// Check returns the first wrong step of a solution that someone wrote, or nil if it finds none. A step is wrong if its
// arithmetic is, or if it gives a fact a probability that is further than tolerance from the true one, and from that
// of each derivation. Such a claim is recognised in the wording of [Problem.Write], and as "P(fact) = ..." or "the
// probability that fact is ...". Only the arithmetic is checked in cases that Write does not take,
// and if the problem has no Solution.
func (p Problem) Check(ctx context.Context, solution string, tolerance float64) (*Mistake, error) {
	c := checker{Problem: p, ctx: ctx, tolerance: tolerance, patterns: linePatterns(), facts: map[string][]float64{}}
	place := 0
	for line := range strings.Lines(solution) {
		if line = strings.TrimSpace(plain.Replace(line)); line == "" {
			continue
		}
		place++
		m := c.number.FindStringSubmatch(line)
		reason := c.check(strings.TrimSuffix(line[len(m[0]):], "."))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if reason != "" {
			if own, err := strconv.Atoi(m[1] + m[2]); err == nil {
				place = own
			}
			return &Mistake{place, reason}, nil
		}
	}
	return nil, nil
}

type checker struct {
	Problem
	patterns
	ctx       context.Context
	tolerance float64
	steps     map[string]float64   // the values of the claims that Write makes, in lower case; nil until one is needed
	facts     map[string][]float64 // what valuesOf has returned
	inCases   bool                 // a claim in other words than ours may now be under an assumption
}

// check returns what is wrong with a line, or "".
func (c *checker) check(line string) string {
	unquoted := c.quoted.ReplaceAllString(line, `""`)
	if reason := wrongArithmetic(unquoted); reason != "" || c.Solution == nil {
		return reason
	}
	c.inCases = c.inCases || c.cases.MatchString(unquoted)
	right, said := c.claim(line)
	stated, ok := evaluate(leadingArithmetic(said[strings.LastIndex(said, "=")+1:]))
	isNear := func(p float64) bool { return math.Abs(p-stated) <= c.tolerance+1e-9 }
	if !ok || len(right) == 0 || slices.ContainsFunc(right, isNear) {
		return ""
	}
	return fmt.Sprintf("the probability is %.4g, not %.4g", right[0], stated)
}

// claim returns the values that a line may give, if it claims something that we know, and the part that gives one.
func (c *checker) claim(line string) (right []float64, said string) {
	if i := strings.LastIndex(line, ": "); i >= 0 && strings.Contains(line[:i], `"`) {
		if right, ok := c.ownSteps()[strings.ToLower(line[:i])]; ok {
			return []float64{right}, line[i+1:]
		}
	}
	if m := c.ours.FindStringSubmatch(line); m != nil {
		return c.valuesOf(m[1]), m[2]
	}
	if m := c.usual.FindStringSubmatch(line); m != nil && !c.inCases {
		return c.valuesOf(m[1] + m[2]), m[3]
	}
	return nil, ""
}

func (c *checker) ownSteps() map[string]float64 {
	if c.steps == nil {
		c.steps = map[string]float64{}
		if steps, _, err := c.calculate(c.ctx); err == nil {
			for _, s := range steps {
				c.steps[strings.ToLower(s.claim)] = s.exact
			}
		}
	}
	return c.steps
}

// valuesOf returns the probability of a statement, then that given the evidence, and that of each derivation.
// It returns nil for a text that does not speak of the theory.
func (c *checker) valuesOf(statement string) []float64 {
	key := strings.ToLower(statement)
	values, known := c.facts[key]
	if known {
		return values
	}
	if l, err := english.ParseQuestion(strings.ToUpper(statement[:1]) + statement[1:] + "."); err == nil && c.mentions(l) {
		values = c.probabilities(l)
	}
	c.facts[key] = values
	return values
}

// mentions reports whether the theory or the question has the subject and the predicate of l.
func (c *checker) mentions(l theory.Literal) bool {
	t := c.Solution.Theory
	return l.Fact == c.Question.Fact || slices.Contains(t.Subjects(), l.Subject) && slices.Contains(t.Predicates(), l.Predicate)
}

func (c *checker) probabilities(l theory.Literal) []float64 {
	b := newBuilder(c.Solution)
	asked := b.literal(l)
	calculation := newCalculation(c.ctx, b.graph, mostDigits, c.maxLines())
	values := []float64{calculation.literal(asked).exact}
	if given, err := c.Solution.Answer(l); err == nil {
		values = append(values, given.Probability)
	}
	for _, w := range b.graph[asked.node].ways {
		if !l.Negated && !w.blocked {
			_, v := calculation.product(w.factors, calculation.base)
			values = append(values, v.exact)
		}
	}
	if calculation.err != nil {
		return nil
	}
	return values
}

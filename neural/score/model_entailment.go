package score

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/logictool/logictool/neural/internal/feature"
	"github.com/logictool/logictool/neural/internal/run"
)

// entailmentLogits turns the logits of every class into one for each sequence: the log-odds of entailment.
func entailmentLogits(c *run.Classes, logits []float32) (odds []float32) {
	for row := range slices.Chunk(logits, c.Count) {
		others := 0.0
		for i, z := range row {
			if i != c.Entailment {
				others += math.Exp(float64(z - row[c.Entailment]))
			}
		}
		odds = append(odds, float32(-math.Log(max(others, math.SmallestNonzeroFloat64))))
	}
	return odds
}

// A verdict is what an option such as "True" or "not entailment" says of a statement.
type verdict int

const (
	follows verdict = iota
	isFalse
	isOpen
	verdictCount
)

var verdictWords = map[string]verdict{
	"true": follows, "yes": follows, "entailment": follows, "entailed": follows,
	"false": isFalse, "no": isFalse, "contradiction": isFalse,
	"unknown": isOpen, "uncertain": isOpen, "neutral": isOpen, "maybe": isOpen,
	"not entailment": isOpen, "not entailed": isOpen, "non entailment": isOpen,
}

// verdictsOf returns the verdict of each option, or nil unless they are different verdicts, one of which is follows.
func verdictsOf(options []string) (verdicts []verdict) {
	for _, text := range options {
		words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
		v, ok := verdictWords[strings.Join(words, " ")]
		if !ok || slices.Contains(verdicts, v) {
			return nil
		}
		verdicts = append(verdicts, v)
	}
	if len(verdicts) < 2 || !slices.Contains(verdicts, follows) {
		return nil
	}
	return verdicts
}

// hypothesisOf drops an instruction that comes before a statement, as in "Is this true or false? Anne is red."
func hypothesisOf(question string) string {
	if _, statement, _ := strings.Cut(question, "? "); strings.TrimSpace(statement) != "" {
		return statement
	}
	return question
}

// verdictScores gives each option the probability of its classes. Of two options, the second takes all but entailment.
func verdictScores(c *run.Classes, logits []float32, verdicts []verdict) []float64 {
	classes := make([]feature.Output, c.Count)
	for i := range classes {
		classes[i].Logit = i
	}
	p := run.Softmax(nil, logits, classes)
	var of [verdictCount]float64
	of[follows] = p[c.Entailment]
	switch rest := 1 - of[follows]; {
	case len(verdicts) == 2:
		of[isFalse], of[isOpen] = rest, rest
	case c.Contradiction < 0:
		of[isFalse], of[isOpen] = rest/2, rest/2
	default:
		of[isFalse], of[isOpen] = p[c.Contradiction], max(0, rest-p[c.Contradiction])
	}
	scores := make([]float64, len(verdicts))
	for i, v := range verdicts {
		scores[i] = of[v]
	}
	return scores
}

package connectives

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/logictool/logictool/dataset"
)

// A feature is a named number that describes an option.
type feature struct {
	name  string
	value float64
}

// A view is what a baseline sees of an option.
type view func(passage, option string) []feature

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// bagOfWords sees the option's words, and which and how many of them the context has.
func bagOfWords(passage, option string) []feature {
	known, own := words(passage), words(option)
	var features []feature
	shared := 0.0
	for _, w := range own {
		features = append(features, feature{w, 1})
		if slices.Contains(known, w) {
			features = append(features, feature{"shared:" + w, 1})
			shared++
		}
	}
	return append(features, feature{"#shared", shared}, feature{"#share", shared / float64(len(own))})
}

// optionOnly sees the option's unigrams and bigrams.
func optionOnly(_, option string) []feature {
	var features []feature
	last := "^"
	for _, w := range words(option) {
		features = append(features, feature{w, 1}, feature{last + " " + w, 1})
		last = w
	}
	return features
}

// A baseline is a linear score for each option, under a softmax.
type baseline struct {
	view    view
	weights map[string]*weight
}

// A weight has its sum of squared gradients, for AdaGrad.
type weight struct{ value, squares float64 }

// accuracy fits a baseline on some questions, and returns the share of others that it gets right.
func (v view) accuracy(ctx context.Context, fit, score []dataset.Question) (float64, error) {
	const epochs = 3
	b := baseline{v, map[string]*weight{}}
	for range epochs {
		for _, q := range fit {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			b.learn(q)
		}
	}
	right := 0
	for _, q := range score {
		if _, scores := b.score(q); slices.Index(scores, slices.Max(scores)) == q.Answer {
			right++
		}
	}
	return float64(right) / float64(len(score)), nil
}

func (b baseline) score(q dataset.Question) (features [][]feature, scores []float64) {
	for _, option := range q.Options {
		seen, sum := b.view(q.Context, option), 0.0
		for _, f := range seen {
			if w := b.weights[f.name]; w != nil {
				sum += w.value * f.value
			}
		}
		features, scores = append(features, seen), append(scores, sum)
	}
	return features, scores
}

// learn takes one step down the cross-entropy, whose gradient is Σᵢ (pᵢ − [i is right])·featuresᵢ.
func (b baseline) learn(q dataset.Question) {
	const rate, epsilon = 0.1, 1e-6
	features, p := b.score(q)
	top, sum := slices.Max(p), 0.0
	for i := range p {
		p[i] = math.Exp(p[i] - top)
		sum += p[i]
	}
	p[q.Answer] -= sum
	gradient := map[string]float64{}
	for i, seen := range features {
		for _, f := range seen {
			gradient[f.name] += p[i] / sum * f.value
		}
	}
	for name, g := range gradient {
		w := b.weights[name]
		if w == nil {
			w = &weight{}
			b.weights[name] = w
		}
		w.squares += g * g
		w.value -= rate * g / math.Sqrt(w.squares+epsilon)
	}
}

package score

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/logictool/logictool/neural/internal/chat"
	"github.com/logictool/logictool/neural/prompt"
)

func readChoice(reply chat.Reply, options []string) (Result, bool) {
	option, at, ok := prompt.ReadOption(reply.Text, options)
	if !ok {
		return Result{}, false
	}
	letters := make([]string, len(options))
	for i := range letters {
		letters[i] = prompt.Letter(i)
	}
	return confidence(reply, letters, option, at), true
}

func readVerdict(reply chat.Reply) (Result, bool) {
	verdict, at, ok := prompt.ReadVerdict(reply.Text)
	label := 0
	if verdict {
		label = 1
	}
	r := confidence(reply, []string{"False", "True"}, label, at)
	return Result{Probability: r.Scores[1], Bare: r.Bare}, ok
}

// confidence gives each label its share of the probability of them all, in the place of the answer at byte at.
// The result is bare if the reply does not tell those, or if they favour another answer than it gave.
func confidence(reply chat.Reply, labels []string, answer, at int) Result {
	labelOf := func(t chat.Token) int {
		word := strings.TrimFunc(t.Text, func(r rune) bool { return !unicode.IsLetter(r) })
		return slices.IndexFunc(labels, func(label string) bool { return strings.EqualFold(label, word) })
	}
	token := tokenAt(reply, at)
	r, sum := Result{Scores: make([]float64, len(labels))}, 0.0
	for _, other := range token.Top {
		if i := labelOf(other); i >= 0 {
			p := math.Exp(min(other.Logprob, 0))
			r.Scores[i], sum = r.Scores[i]+p, sum+p
		}
	}
	if sum == 0 || labelOf(token) != answer || r.Answer() != answer {
		return bareChoice(answer, len(labels))
	}
	for i := range r.Scores {
		r.Scores[i] /= sum
	}
	return r
}

// tokenAt returns the token that holds a byte of the reply's text, or an empty one.
func tokenAt(reply chat.Reply, at int) chat.Token {
	var spelt strings.Builder
	for _, t := range reply.Tokens {
		spelt.WriteString(t.Text)
	}
	// The tokens may include thoughts and marks that the text leaves out.
	start := strings.LastIndex(spelt.String(), reply.Text)
	if start < 0 {
		return chat.Token{}
	}
	at += start
	for _, t := range reply.Tokens {
		if at -= len(t.Text); at < 0 {
			return t
		}
	}
	return chat.Token{}
}

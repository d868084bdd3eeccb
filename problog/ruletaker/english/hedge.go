package english

import (
	"math"
	"strconv"
	"strings"
)

// adverbs is Table 11 of the paper, from the likeliest down.
var adverbs = [...]struct {
	word    string
	percent int
}{
	{"Always", 100}, {"Usually", 90}, {"Normally", 80}, {"Often", 65},
	{"Sometimes", 50}, {"Occasionally", 30}, {"Seldom", 15}, {"Never", 0},
}

// Wording is how a rule states its probability.
type Wording string

// The wordings.
const (
	Adverbs Wording = "adverb" // "Usually, if ..."
	Numbers Wording = "number" // "With the probability of 87%, if ..."

	// Unstated leaves the probability out, as RuleBERT does. It is only for the
	// fixed probabilities of RuleBERT's rules.
	Unstated Wording = "none"
)

// Nearest returns the percentage closest to x that the wording can state.
func (w Wording) Nearest(x float64) int {
	if w == Numbers {
		return int(math.Round(min(max(x, 0), 100)))
	}
	for i, a := range adverbs[:len(adverbs)-1] {
		if 2*x >= float64(a.percent+adverbs[i+1].percent) {
			return a.percent
		}
	}
	return 0
}

// Hedge puts a percentage, which Nearest chose, before the text of a rule.
func (w Wording) Hedge(percent int, rule string) string {
	if w == Adverbs {
		for _, a := range adverbs {
			if a.percent == percent {
				return a.word + ", " + rule
			}
		}
	}
	return withProbability(float64(percent), rule)
}

func withProbability(percent float64, rule string) string {
	return "With the probability of " + strconv.FormatFloat(percent, 'f', -1, 64) + "%, " + rule
}

// readHedge takes an adverb or a stated probability off the front of a
// sentence. It returns the words unchanged if there is none.
func readHedge(w words) (probability float64, rest words, err error) {
	if w.at(1) == "," || w.at(1) == "if" || w.at(1) == "all" {
		for _, a := range adverbs {
			if strings.EqualFold(a.word, w.at(0)) {
				return float64(a.percent) / 100, w[1:].skip(","), nil
			}
		}
	}
	if w.at(0) != "with" {
		return 1, w, nil
	}
	w = w[1:].skip("the").skip("a")
	if w.at(0) != "probability" {
		return 0, nil, unreadable(`"with" must begin "With the probability of 15%%,"`)
	}
	w = w[1:].skip("of")
	number := w.at(0)
	if number == "" || strings.Trim(number, "0123456789.") != "" {
		return 0, nil, unreadable("%q is not a probability", number)
	}
	w, exponent := w[1:], ""
	if w.at(0) == "%" || w.at(0) == "percent" {
		w, exponent = w[1:], "e-2" // rounds once, where a division would round twice
	}
	probability, err = strconv.ParseFloat(number+exponent, 64)
	if err != nil || probability > 1 {
		return 0, nil, unreadable("%s is not a probability from 0 to 1, or from 0%% to 100%%", number)
	}
	return probability, w.skip(","), nil
}

// WithoutHedges takes the adverbs and probabilities out of a context.
func WithoutHedges(context string) string {
	var kept []string
	var buffer [32]token
	for text := range sentences(context) {
		w := split(buffer[:0], text)
		for {
			_, rest, err := readHedge(w)
			if err != nil || len(rest) == len(w) || len(rest) == 0 {
				break
			}
			w = rest
		}
		if len(w) > 0 {
			text = text[w[0].start:]
		}
		kept = append(kept, strings.TrimSuffix(strings.Join(strings.Fields(text), " "), ".")+".")
	}
	return strings.Join(kept, " ")
}

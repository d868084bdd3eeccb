package english

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// adverbs is Table 11 of the paper, from the likeliest down.
var adverbs = [...]struct {
	word    string
	percent int
}{
	{"always", 100}, {"usually", 90}, {"normally", 80}, {"often", 65},
	{"sometimes", 50}, {"occasionally", 30}, {"seldom", 15}, {"never", 0},
}

// Wording is how a rule states its probability.
type Wording string

// The wordings.
const (
	Adverbs Wording = "adverb" // "Usually, if ..."
	Numbers Wording = "number" // "With the probability of 87%, if ..."

	// Natural gives each rule one of many wordings, with the probability of an adverb; see [Reword].
	Natural Wording = "natural"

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
	if w == Numbers {
		return withProbability(float64(percent), rule)
	}
	return WithFirst(unicode.ToUpper, adverbOf(percent)) + ", " + rule
}

func adverbOf(percent int) string {
	i := 0
	for adverbs[i].percent > percent {
		i++
	}
	return adverbs[i].word
}

func withProbability(percent float64, rule string) string {
	return "With the probability of " + strconv.FormatFloat(percent, 'f', -1, 64) + "%, " + rule
}

// adverb returns the probability of a word in lower case, if it is an adverb.
func (r Reader) adverb(w string) (probability float64, ok bool) {
	if probability, ok = r.Adverbs[w]; ok {
		return probability, true
	}
	for _, a := range adverbs {
		if a.word == w {
			return float64(a.percent) / 100, true
		}
	}
	return 0, false
}

// readHedge takes an adverb or a probability, as the templates word them, off the
// front of a sentence. It returns the words unchanged if there is none.
func (r Reader) readHedge(all fields) (probability float64, rest fields) {
	if p, ok := r.adverb(all.at(0)); ok && all.at(1) == "," {
		return p, all[2:]
	}
	if all.at(0) != "with" || all.at(2) != "probability" || all.at(3) != "of" {
		return 1, all
	}
	isPercentage := strings.Trim(all.at(4), "0123456789.") == "" && (all.at(5) == "%" || all.at(5) == "percent") && all.at(6) == ","
	probability, err := strconv.ParseFloat(all.at(4)+"e-2", 64) // rounds once, where a division would round twice
	if !isPercentage || err != nil || probability > 1 {
		return 1, all
	}
	return probability, all[7:]
}

// WithoutHedges takes the adverbs and probabilities off the sentences of a context.
func WithoutHedges(context string) string {
	var kept []string
	var buffer [32]field
	for text := range fullStops(context) {
		w := appendFields(buffer[:0], text)
		for {
			_, rest := Reader{}.readHedge(w)
			if len(rest) == len(w) || len(rest) == 0 {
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

// ParseAdverbs reads definitions such as "rarely=0.1" and "almost always=95%", for [Reader.Adverbs].
func ParseAdverbs(definitions []string) (map[string]float64, error) {
	adverbs := map[string]float64{}
	for _, definition := range definitions {
		written, value, _ := strings.Cut(definition, "=")
		parts := strings.Fields(strings.ToLower(written))
		value, isPercentage := strings.CutSuffix(strings.TrimSpace(value), "%")
		p, ok := numberOf(value)
		if isPercentage {
			p /= 100
		}
		if !ok || p > 1 || len(parts) == 0 || len(parts) > longestAdverb {
			return nil, fmt.Errorf("%q is not like rarely=0.1, with up to %d words and a probability from 0 to 1", definition, longestAdverb)
		}
		if _, isAdverb := (Reader{}).adverb(parts[0]); len(parts) == 1 && !isAdverb && listed("grammar", parts[0]) {
			return nil, fmt.Errorf("%q is a word of the grammar; choose another", parts[0])
		}
		adverbs[strings.Join(parts, " ")] = p
	}
	return adverbs, nil
}

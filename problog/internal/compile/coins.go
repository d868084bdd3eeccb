package compile

import (
	"math"

	"github.com/logictool/logictool/problog/internal/circuit"
	"github.com/logictool/logictool/problog/internal/prop"
)

// A toss is the coins of one choice, with the probabilities of their outcomes.
// Its methods take the outcomes low to high, numbered by their coins, and recur
// on the two sides of the coin that parts them.
type toss struct {
	prop.Coin
	coins         []prop.Coin
	probabilities []float64
	rest          float64 // of the outcome End
	floor         float64 // of every probability
	restSlope     float64
}

// tosses yields each choice that has coins, the last first.
func (m *Model) tosses(yield func(toss) bool) {
	for end := int32(len(m.coins)); end > 0; end = m.coins[end-1].First {
		if c := m.coins[end-1]; !yield(toss{Coin: c, coins: m.coins, probabilities: m.Probabilities, rest: m.rest(c)}) {
			return
		}
	}
}

// rest returns the probability that a choice takes none of the outcomes that have coins.
func (m *Model) rest(c prop.Coin) float64 {
	used := m.coins[c.First:c.End]
	choice := m.program.Choices[m.choiceOf(c)]
	if choice.End-choice.First == 1 {
		return 1 - m.Probabilities[choice.First]
	}
	none, unused := 1.0, 0.0
	for o := choice.First; o < choice.End; o++ {
		none -= m.Probabilities[o]
		if len(used) > 0 && used[0].Outcome == o {
			used = used[1:]
		} else {
			unused += m.Probabilities[o]
		}
	}
	// Nine ninths leave a rounding error, not a possible world.
	if none < 1e-15*float64(choice.End-choice.First) {
		none = 0
	}
	return none + unused
}

func (t *toss) probability(outcome int32) float64 {
	if outcome == t.End {
		return t.rest
	}
	return t.probabilities[t.coins[outcome].Outcome]
}

// weigh gives each side of a coin its share of the outcomes, and returns their probability.
func (t *toss) weigh(weights []float64, low, high int32) float64 {
	if low == high {
		return max(t.probability(low), t.floor)
	}
	coin := t.Pivot(low, high)
	heads, tails := t.weigh(weights, low, coin), t.weigh(weights, coin+1, high)
	both := heads + tails
	switch {
	case both == 0:
		heads, tails = 0, 1
	case t.End-t.First > 1:
		heads, tails = heads/both, tails/both
	}
	weights[circuit.Heads(coin)], weights[circuit.Tails(coin)] = heads, tails
	return both
}

// score returns the logarithm of the most probable outcome. It scores each side
// of a coin relative to the better one, so that a path which skips the coin loses nothing.
func (t *toss) score(scores []float64, low, high int32) float64 {
	if low == high {
		return math.Log(t.probability(low))
	}
	coin := t.Pivot(low, high)
	heads, tails := t.score(scores, low, coin), t.score(scores, coin+1, high)
	best := max(heads, tails)
	if !math.IsInf(best, -1) {
		scores[circuit.Heads(coin)], scores[circuit.Tails(coin)] = heads-best, tails-best
	}
	return best
}

// follow returns the outcome that the better side of each coin leads to, or -1 for none.
func (t *toss) follow(scores []float64) int32 {
	low, high := t.First, t.End
	for low < high {
		if coin := t.Pivot(low, high); scores[circuit.Heads(coin)] > scores[circuit.Tails(coin)] {
			high = coin
		} else {
			low = coin + 1
		}
	}
	if low == t.End {
		return -1
	}
	return t.coins[low].Outcome
}

// differentiate turns the slopes of weights into those of outcomes. An outcome's
// slope is what the result gains if the choice takes it rather than none. The
// outcomes low to high have that share of the probability, and taking one of them gains that much over the mean.
func (t *toss) differentiate(weights, slopes, out []float64, low, high int32, share, gain float64) {
	switch low {
	case t.End:
		t.restSlope = gain
	case high:
		out[t.coins[low].Outcome] = gain - t.restSlope
	default:
		coin := t.Pivot(low, high)
		heads, tails := circuit.Heads(coin), circuit.Tails(coin)
		difference := (slopes[heads] - slopes[tails]) / share
		t.differentiate(weights, slopes, out, coin+1, high, share*weights[tails], gain-weights[heads]*difference)
		t.differentiate(weights, slopes, out, low, coin, share*weights[heads], gain+weights[tails]*difference)
	}
}

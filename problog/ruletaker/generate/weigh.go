package generate

import (
	"math/rand/v2"

	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// The constants of the paper's Algorithm 1, in percent.
const (
	drawMean, drawDeviation = 40, 60
	shiftPerDepth           = 10
	shiftStep               = 5

	// An uncertain fact is neither impossible nor certain.
	leastFact, mostFact = 10, 90

	// maxDraws bounds the loop, which in the paper never ends for a fact that
	// cannot cross one half. By then h has moved by two deviations.
	maxDraws = 24
)

// weigh is Algorithm 1. It draws a probability for each rule, and draws again
// with a moving mean until the target is on the wanted side of one half. Then
// it puts the probabilities into the text of the rules.
//
// The paper draws for each question. Here the questions of a theory share one
// context, so the target is one of its deepest facts.
func weigh(rng *rand.Rand, s *proof.Solution, w english.Wording, depth int, target theory.Fact, likely bool) error {
	sentences := s.Theory.Sentences
	percents := make([]int, len(sentences))
	start, step := shiftPerDepth*min(depth, 5), -shiftStep
	if likely {
		step = shiftStep
	}
	for draw := 0; ; draw++ {
		h := start + draw%maxDraws*step // the last draw gives up, and is like the first
		for i := range sentences {
			if !sentences[i].Hedged {
				continue
			}
			x := float64(drawDeviation*rng.NormFloat64()) + float64(drawMean+h)
			if !sentences[i].IsRule() {
				x = min(max(x, leastFact), mostFact)
			}
			percents[i] = w.Nearest(x)
			sentences[i].Probability = float64(percents[i]) / 100
		}
		if err := s.Evaluate(); err != nil {
			return err
		}
		a, err := s.Answer(theory.Literal{Fact: target})
		if err != nil {
			return err
		}
		onWantedSide := a.Probability != 0.5 && a.Probability > 0.5 == likely
		if onWantedSide || !a.Derivable || draw == maxDraws {
			break
		}
	}
	for i := range sentences {
		if sentences[i].Hedged {
			sentences[i].Text = w.Hedge(percents[i], sentences[i].Text)
		}
	}
	return nil
}

// deepest returns one of the deepest derived facts within maxDepth, simple if
// there is one. Its depth is 0 if there is none.
func deepest(rng *rand.Rand, s *proof.Solution, maxDepth int) (best theory.Fact, depth int) {
	bestRank, ties := 0, 0
	for f, n := range s.Facts {
		if n.Depth < 1 || n.Depth > maxDepth {
			continue
		}
		rank := 2 * n.Depth
		if !n.Complex {
			rank++
		}
		if rank > bestRank {
			bestRank, ties = rank, 0
		}
		if rank == bestRank {
			if ties++; rng.IntN(ties) == 0 {
				best, depth = f, n.Depth
			}
		}
	}
	return best, depth
}

package grade

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// A Summary adds up results. The zero value with a Grader is ready for use.
type Summary struct {
	Grader Grader

	completions, unanswered, wrongSteps int
	reward                              float64
	probabilities                       map[float64]int // how many questions have each as their answer
	choices                             map[string]int
}

// Add counts a result.
func (s *Summary) Add(r Result) {
	s.completions++
	s.reward += r.Reward
	if r.Answer == nil {
		s.unanswered++
	}
	if r.FirstWrongStep != nil {
		s.wrongSteps++
	}
	if s.choices == nil {
		s.probabilities, s.choices = map[float64]int{}, map[string]int{}
	}
	if r.truth.IsProbability() {
		s.probabilities[math.Round(r.truth.Probability*1e4)/1e4]++
	} else {
		s.choices[r.truth.Choice]++
	}
}

// bestConstant returns the one answer that would earn most if it were given to every question, and its mean reward.
func (s *Summary) bestConstant() (answer string, mean float64) {
	exact := 0 // of equally good constants, the one that is exactly right most often is named
	consider := func(constant string, total float64) {
		if total/float64(s.completions) > mean+slack {
			answer, mean, exact = constant, total/float64(s.completions), 0
		}
	}
	for _, choice := range slices.Sorted(maps.Keys(s.choices)) {
		consider(choice, float64(s.choices[choice]))
	}
	const grid = 1000
	for i := range grid + 1 {
		constant, total := float64(i)/grid, 0.0
		for truth, n := range s.probabilities {
			total += float64(n) * s.Grader.reward(constant, truth)
		}
		consider(fmt.Sprint(constant), total)
		if n := s.probabilities[constant]; n > exact && total/float64(s.completions) >= mean-slack {
			answer, exact = fmt.Sprint(constant), n
		}
	}
	return answer, mean
}

// String gives the mean reward beside that of the best constant answer.
func (s *Summary) String() string {
	constant, baseline := s.bestConstant()
	return fmt.Sprintf("mean reward %.3f, of %d completions; always answering %s earns %.3f\n%d without an answer, %d with a wrong step\n",
		s.reward/float64(max(s.completions, 1)), s.completions, constant, baseline, s.unanswered, s.wrongSteps)
}

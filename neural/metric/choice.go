package metric

import "slices"

// A ChoiceSummary measures answers to multiple-choice questions, in shares from 0 to 1.
type ChoiceSummary struct {
	Counts
	Accuracy float64    `json:"accuracy"`
	Interval [2]float64 `json:"interval"` // at 95%
	R1       float64    `json:"r1"`       // MuTual's name for Accuracy
	R2       float64    `json:"r2"`       // the answer is among the two best options
	MRR      float64    `json:"mrr"`      // the mean of 1/rank
	Chance   float64    `json:"chance"`   // the accuracy of guessing
	Constant struct {
		Accuracy float64 `json:"accuracy"`
		R2       float64 `json:"r2"`
		MRR      float64 `json:"mrr"`
	} `json:"constant"` // of always ranking the places by how often they are right
}

// A ChoiceTally collects answers to multiple-choice questions. The zero value is empty.
type ChoiceTally struct {
	right                         sample
	unanswered                    int
	firstTwo, reciprocals, chance float64
	places                        places // of the answers
}

// Add counts a question that stands alone, by the score of each option and the index of the right one.
func (t *ChoiceTally) Add(scores []float64, answer int) {
	t.AddSamples(Alone, answer, len(scores), scores)
}

// AddSamples counts a question of a cluster with so many options, by the scores of each sample. Nil is no answer.
func (t *ChoiceTally) AddSamples(c Cluster, answer, options int, samples ...[]float64) {
	answered, draws := false, float64(len(samples))
	for _, scores := range samples {
		if scores == nil {
			continue
		}
		answered = true
		best, worst := ranks(scores, answer)
		for rank, ties := best, float64(worst-best+1); rank <= worst; rank++ {
			t.firstTwo += one(rank <= 2) / ties / draws
			t.reciprocals += 1 / float64(rank) / ties / draws
		}
	}
	if !answered {
		t.unanswered++
	}
	t.right.add(c, len(samples), Accuracy(answer, samples...))
	t.chance += 1 / float64(options)
	t.places.add(answer)
}

// Accuracy returns the share of samples that choose the answer: it has the first of their best scores.
func Accuracy(answer int, samples ...[]float64) (share float64) {
	for _, scores := range samples {
		share += one(scores != nil && chosen(scores) == answer)
	}
	return share / float64(len(samples))
}

func chosen(scores []float64) int { return slices.Index(scores, slices.Max(scores)) }

// ranks returns those that the answer may have. Options with equal scores share theirs, but for the one chosen.
func ranks(scores []float64, answer int) (best, worst int) {
	first := chosen(scores)
	best, worst = 1, 1
	for i, score := range scores {
		if first == answer || i == answer {
			continue
		}
		if i == first || score > scores[answer] {
			best++
		}
		if score >= scores[answer] {
			worst++
		}
	}
	return best, worst
}

// Summary returns the measures so far.
func (t *ChoiceTally) Summary() ChoiceSummary {
	if t.right.n == 0 {
		return ChoiceSummary{}
	}
	n, right := float64(t.right.n), t.right.share(0)
	s := ChoiceSummary{
		Counts: Counts{t.right.n, t.unanswered, len(t.right.sizes)}, Accuracy: right.Value, Interval: right.Interval,
		R1: right.Value, R2: t.firstTwo / n, MRR: t.reciprocals / n, Chance: t.chance / n,
	}
	counts := slices.Sorted(slices.Values(t.places))
	slices.Reverse(counts)
	s.Constant.Accuracy = float64(counts[0]) / n
	for i, count := range counts {
		s.Constant.R2 += float64(count) * one(i < 2) / n
		s.Constant.MRR += float64(count) / n / float64(i+1)
	}
	return s
}

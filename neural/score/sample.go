package score

import (
	"context"
	"slices"
)

// A sampler asks its scorer each query several times.
type sampler struct {
	Scorer
	samples int
}

func (s sampler) Score(ctx context.Context, queries []Query) (results []Result, _ error) {
	var repeated []Query
	for _, q := range queries {
		for q.Sample = 1; q.Sample <= s.samples; q.Sample++ {
			repeated = append(repeated, q)
		}
	}
	answers, err := ask(ctx, s.Scorer, repeated)
	if err != nil {
		return nil, err
	}
	for samples := range slices.Chunk(answers, s.samples) {
		results = append(results, vote(samples))
	}
	return results, nil
}

// vote has an answer if any sample has one.
func vote(samples []Result) Result {
	v := Result{Samples: samples, Err: samples[0].Err}
	var probabilities []float64
	for _, r := range samples {
		v.Truncated = v.Truncated || r.Truncated
		if r.Err != nil {
			continue
		}
		v.Err, probabilities = nil, append(probabilities, r.Probability)
		if r.Scores != nil {
			if v.Scores == nil {
				v.Scores = make([]float64, len(r.Scores))
			}
			v.Scores[r.Answer()]++
		}
	}
	for i := range v.Scores {
		v.Scores[i] /= float64(len(samples))
	}
	if n := len(probabilities); n > 0 {
		slices.Sort(probabilities)
		v.Probability = probabilities[(n-1)/2] // of two in the middle the lower, since their mean is nobody's answer
	}
	return v
}

// draws returns the samples of a result, or the result itself if it is the only one.
func (r Result) draws() []Result {
	if r.Samples != nil {
		return r.Samples
	}
	return []Result{r}
}

// A SampleReport measures the samples of each question together. Every other figure is the mean over them.
type SampleReport[S any] struct {
	N          int `json:"n"`          // of each question
	Unanswered int `json:"unanswered"` // samples, of all questions
	Vote       S   `json:"vote"`       // the commonest option, or the median probability
	Best       S   `json:"best"`       // the sample nearest to the label, which gives pass@N
}

type sampleTallies[T any] struct {
	n, unanswered int
	vote, best    T
}

func (t *sampleTallies[T]) count(samples []Result) {
	t.n = len(samples)
	for _, r := range samples {
		if r.Err != nil {
			t.unanswered++
		}
	}
}

// sampleReport returns nil if there were no samples.
func sampleReport[T, S any](t *sampleTallies[T], summary func(*T) S) *SampleReport[S] {
	if t.n == 0 {
		return nil
	}
	return &SampleReport[S]{t.n, t.unanswered, summary(&t.vote), summary(&t.best)}
}

package problog_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/logictool/logictool/logic/syntax"
)

func TestDistributions(t *testing.T) {
	t.Parallel()
	const draws = 2000
	for name, want := range map[string]struct{ mean, variance float64 }{
		"normal(3, 2)":        {3, 4},
		"uniform(1, 4)":       {2.5, 0.75},
		"exponential(2)":      {0.5, 0.25},
		"gamma(3, 2)":         {6, 12},
		"gamma(0.5, 2)":       {1, 2},
		"beta(2, 3)":          {0.4, 0.04},
		"weibull(2, 2)":       {math.SqrtPi, 4 - math.Pi},
		"triangular(0, 3, 1)": {4.0 / 3, 7.0 / 18},
		"in_range(1, 6)":      {3.5, 35.0 / 12},
		"poisson(4)":          {4, 4},
	} {
		p, random := consult(t, name+"::x. query(x)."), rand.New(rand.NewPCG(1, 1))
		var mean, variance float64
		for range draws {
			w, err := p.Sample(t.Context(), random, 1)
			if err != nil {
				t.Fatal(err)
			}
			x, _ := w.Queries[0].Value.(syntax.Float)
			if n, ok := w.Queries[0].Value.(syntax.Int); ok {
				x = syntax.Float(n)
			}
			mean, variance = mean+float64(x)/draws, variance+math.Pow(float64(x)-want.mean, 2)/draws
		}
		if math.Abs(mean-want.mean) > 4*math.Sqrt(want.variance/draws) || math.Abs(variance/want.variance-1) > 0.25 {
			t.Errorf("%s has mean %v and variance %v, want %v", name, mean, variance, want)
		}
	}
}

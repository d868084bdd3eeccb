package metric

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

const z = 1.959964 // 95% of a normal distribution is this close to its mean

// An Estimate is a mean, or a difference of two, with its 95% interval.
type Estimate struct {
	Value    float64    `json:"value"`
	Interval [2]float64 `json:"interval"`
}

// A Cluster names questions that tend to be right or wrong together, such as those about one theory.
// Intervals and tests take the clusters for independent, and not the questions.
type Cluster uint64

// Alone is the cluster of a question that shares nothing with another.
const Alone Cluster = 0

// A sample holds some values of each question, summed by cluster. The zero value is empty.
type sample struct {
	n, draws int // questions, and the answers to them
	places   map[Cluster]int
	sizes    []float64   // of each cluster
	sums     [][]float64 // of each value, and then of each cluster
	squared  []float64   // the sum of the squares of each value
}

// add counts a question. Each value is the mean over so many answers to it.
func (s *sample) add(c Cluster, draws int, values ...float64) {
	if s.n == 0 {
		s.places, s.sums, s.squared = map[Cluster]int{}, make([][]float64, len(values)), make([]float64, len(values))
	}
	place, known := s.places[c]
	if !known || c == Alone {
		place, s.sizes = len(s.sizes), append(s.sizes, 0)
		s.places[c] = place
		for i := range s.sums {
			s.sums[i] = append(s.sums[i], 0)
		}
	}
	s.n, s.draws = s.n+1, s.draws+draws
	s.sizes[place]++
	for i, v := range values {
		s.sums[i][place] += v
		s.squared[i] += v * v
	}
}

func (s *sample) total(value int) (sum float64) {
	for place := range s.sizes {
		sum += s.sums[value][place]
	}
	return sum
}

func (s *sample) mean(value int) float64 { return s.total(value) / float64(max(s.n, 1)) }

// squares returns Σ (yᵢ − mean·nᵢ)² over clusters with the sums yᵢ and the sizes nᵢ.
// Divided by n², that is the cluster-robust variance of the mean.
func (s *sample) squares(value int, mean float64) (sum float64) {
	for place, size := range s.sizes {
		residual := s.sums[value][place] - mean*size
		sum += residual * residual
	}
	return sum
}

// An errorLaw is the distribution of the error of a mean.
type errorLaw interface {
	Quantile(p float64) float64
	Survival(x float64) float64
}

// student returns the law for a variance that is estimated from at least two clusters.
func (s *sample) student(variance float64) errorLaw {
	g := float64(len(s.sizes))
	return distuv.StudentsT{Sigma: math.Sqrt(variance * g / (g - 1)), Nu: g - 1}
}

func (s *sample) clustered() bool { return len(s.sizes) < s.n }

// share returns the mean of a value from 0 to 1, with Wilson's interval for as many independent answers as would
// give the same precision (Korn and Graubard, 1998). They are no more than the answers, and no fewer than the clusters.
func (s *sample) share(value int) Estimate {
	if s.n == 0 {
		return Estimate{Interval: [2]float64{0, 1}}
	}
	p, n, sizeSquares := s.mean(value), float64(s.n), 0.0
	for _, size := range s.sizes {
		sizeSquares += size * size
	}
	effective := n * n / sizeSquares // Kish's count of the clusters
	if mixed := p > 0 && p < 1; mixed && len(s.sizes) > 1 {
		half := s.student(s.squares(value, p)/(n*n) + slack*slack).Quantile(0.975)
		effective = min(max(effective, p*(1-p)*z*z/(half*half)), float64(s.draws))
	}
	centre, half := p+z*z/(2*effective), z*math.Sqrt(p*(1-p)/effective+z*z/(4*effective*effective))
	return Estimate{p, [2]float64{max(0, (centre-half)/(1+z*z/effective)), min(1, (centre+half)/(1+z*z/effective))}}
}

// average returns the mean of a value from least to 1, with Student's interval.
func (s *sample) average(value int, least float64) Lead {
	mean, n := s.mean(value), float64(s.n)
	if len(s.sizes) < 2 {
		return Lead{s.n, Estimate{mean, [2]float64{least, 1}}, 1}
	}
	return s.lead(mean, mean, least, s.student(s.squares(value, mean)/(n*n)+slack*slack))
}

// difference returns the mean of a difference of two shares. Its interval is Agresti and Min's for matched pairs: Wald's,
// after half a question is added for each of the four outcomes. Where questions share clusters, it is Student's over those.
func (s *sample) difference(value int) Lead {
	if s.clustered() && len(s.sizes) == 1 {
		return s.average(value, -1)
	}
	// An added half weighs as many questions as move together, so that copies of a question narrow nothing.
	weight := 1.0
	if s.clustered() {
		weight = float64(s.n) / float64(len(s.sizes))
		if s.squared[value] > 0 {
			weight = max(1, s.squares(value, 0)/s.squared[value])
		}
	}
	n := float64(s.n) + 2*weight
	centre := s.total(value) / n
	variance := (s.squares(value, centre) + weight*weight*(1+2*centre*centre)) / (n * n)
	var law errorLaw = distuv.Normal{Sigma: math.Sqrt(variance)}
	if s.clustered() {
		law = s.student(variance)
	}
	return s.lead(s.mean(value), centre, -1, law)
}

func (s *sample) lead(mean, centre, least float64, law errorLaw) Lead {
	half := law.Quantile(0.975)
	return Lead{s.n, Estimate{mean, [2]float64{max(least, centre-half), min(1, centre+half)}}, 2 * law.Survival(math.Abs(centre))}
}

func one(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// A places counts how often each option is chosen, or is right.
type places []int

// add takes a negative place for no answer, and leaves it out.
func (p *places) add(i int) {
	if i >= 0 {
		*p = append(*p, make([]int, max(0, i+1-len(*p)))...)
		(*p)[i]++
	}
}

package metric

import "math"

// A Bin holds the predictions within one tenth of the range from 0 to 1.
type Bin struct {
	N         int     `json:"n"`
	Predicted float64 `json:"predicted"` // their mean
	Actual    float64 `json:"actual"`    // the mean of their labels
}

// A Calibration says whether predicted probabilities come true as often as they claim.
type Calibration struct {
	Bins []Bin   `json:"bins"` // those that are not empty, in order
	ECE  float64 `json:"ece"`  // the mean of |Predicted − Actual| over the predictions
}

// A CalibrationTally collects predictions. The zero value is empty.
type CalibrationTally struct {
	n    int
	sums [10]Bin
}

// Add counts one prediction. Its label is a probability, or 1 and 0 for right and wrong.
func (t *CalibrationTally) Add(predicted, label float64) {
	b := &t.sums[bin(predicted, len(t.sums))]
	t.n, b.N, b.Predicted, b.Actual = t.n+1, b.N+1, b.Predicted+predicted, b.Actual+label
}

func bin(x float64, bins int) int { return min(int(min(max(x, 0), 1)*float64(bins)+slack), bins-1) }

// Summary returns the measures so far.
func (t *CalibrationTally) Summary() (c Calibration) {
	for _, b := range t.sums {
		if n := float64(b.N); n > 0 {
			c.Bins = append(c.Bins, Bin{b.N, b.Predicted / n, b.Actual / n})
			c.ECE += math.Abs(b.Predicted-b.Actual) / float64(t.n)
		}
	}
	return c
}

// An ErrorTally counts how far predictions are from their labels, for plots. The zero value is empty.
type ErrorTally struct {
	Joint  [20][20]int // by the twentieth of the label, and then of the prediction
	Within [31]int     // for each i, the predictions that miss by at most [Tolerance](i)
}

// Tolerance runs from 0.001 to 1, in ten steps for each power of ten.
func Tolerance(i int) float64 { return math.Pow(10, float64(i)/10-3) }

// Add counts one prediction. NaN is no answer.
func (t *ErrorTally) Add(predicted, label float64) {
	predicted = orWorst(predicted, label)
	t.Joint[bin(label, len(t.Joint))][bin(predicted, len(t.Joint))]++
	for i := len(t.Within) - 1; i >= 0 && math.Abs(predicted-label) <= Tolerance(i)+slack; i-- {
		t.Within[i]++
	}
}

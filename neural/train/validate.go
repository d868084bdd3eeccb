package train

import (
	"context"
	"math"
	"slices"

	"github.com/logictool/logictool/neural/internal/run"
)

// A Validation is how the model did on the questions kept for validation.
type Validation struct {
	Step     int     `json:"step"`
	Loss     float64 `json:"loss"`
	Accuracy float64 `json:"accuracy"`     // for rule data, the share within 0.1 of the label: CA10
	L1       float64 `json:"l1,omitempty"` // for rule data, the mean absolute error

	// Constant is the Accuracy of the best answer that ignores the text.
	Constant float64 `json:"constant,omitempty"`

	// TrainedOn counts the questions that are also in the training data. If
	// some are and some are not, Unseen is the validation on the others alone.
	TrainedOn int         `json:"trained_on,omitempty"`
	Unseen    *Validation `json:"unseen,omitempty"`
}

// better goes by accuracy for multiple choice, and by the mean error for rule data.
// Questions that are in the training data have no say, unless there are no others.
func (v *Validation) better(than *Validation) bool {
	switch {
	case than == nil:
		return true
	case v.Unseen != nil && than.Unseen != nil:
		return v.Unseen.better(than.Unseen)
	case v.L1 != than.L1:
		return v.L1 < than.L1
	case v.Accuracy != than.Accuracy:
		return v.Accuracy > than.Accuracy
	}
	return v.Loss < than.Loss
}

// tolerance is how near its label a probability must be to count for CA10.
const tolerance = 0.1

// A tally sums the measures of some examples.
type tally struct {
	questions, loss, right, distance float64

	answers map[int]int // how often each option is the right one
	labels  []float64   // of rule data
}

func (t *tally) add(o *objective, ex *example, logits []float32) {
	t.questions += o.total(ex)
	t.loss += o.evaluate(ex, logits, make([]float32, len(logits)))
	if ex.options != nil {
		if p := run.Softmax(nil, logits, ex.options); slices.Index(p, slices.Max(p)) == ex.answer {
			t.right++
		}
		t.answers[ex.answer]++
	}
	for _, target := range ex.targets {
		miss := math.Abs(target.P(logits) - float64(target.proba))
		if t.distance += miss; miss < tolerance {
			t.right++
		}
		t.labels = append(t.labels, float64(target.proba))
	}
}

func (t *tally) validation(step int) *Validation {
	n := t.questions
	return &Validation{Step: step, Loss: t.loss / n, Accuracy: t.right / n, L1: t.distance / n, Constant: float64(t.mostByOneAnswer()) / n}
}

// mostByOneAnswer returns how many questions the best constant gets right.
func (t *tally) mostByOneAnswer() (most int) {
	for _, n := range t.answers {
		most = max(most, n)
	}
	slices.Sort(t.labels)
	const width = 2*tolerance - 1e-6 // labels are rounded to float32
	first := 0
	for last, label := range t.labels {
		for label-t.labels[first] >= width {
			first++
		}
		most = max(most, last-first+1)
	}
	return most
}

// validate keeps the weights if they are the best so far.
func (t *trainer) validate(ctx context.Context) (*Validation, error) {
	logits, err := t.predictor.Logits(ctx, inputsOf(t.valid))
	if err != nil {
		return nil, err
	}
	unweighted := newObjective(t.job.Settings.Loss, nil, false)
	all, unseen := tally{answers: map[int]int{}}, tally{answers: map[int]int{}}
	for i, ex := range t.valid {
		if all.add(unweighted, ex, logits[i]); !ex.leaked {
			unseen.add(unweighted, ex, logits[i])
		}
	}
	v := all.validation(t.state.Step)
	if v.TrainedOn = int(all.questions - unseen.questions); v.TrainedOn > 0 && unseen.questions > 0 {
		v.Unseen = unseen.validation(v.Step)
	}
	if !v.better(t.state.Best) {
		t.state.Stale++
		return v, nil
	}
	t.state.Best, t.state.Stale = v, 0
	return v, t.keepWeights()
}

package train

import (
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/pct"
)

// The totals of a loss are the violations of each kind of rule, the task loss, and that on the sentence reader's links.
const (
	taskTotal  = int32(pct.Kinds)
	linksTotal = taskTotal + 1
	lossTotals = pct.Kinds + 2
)

// maxLevel is the level that all deeper facts share.
const maxLevel = 12

// An objective is the task loss.
type objective struct {
	loss   string
	weight [maxLevel + 1]float64 // of a target, by its level
}

// newObjective weighs all targets alike or, with balance, all levels. Most
// candidates of a theory have no proof, and the deep ones would be drowned out.
func newObjective(loss string, examples []*example, balance bool) *objective {
	const most = 50 // times the weight of the commonest level
	var perLevel [maxLevel + 1]float64
	commonest := 1.0
	for _, ex := range examples {
		for _, t := range ex.targets {
			perLevel[t.level]++
			commonest = max(commonest, perLevel[t.level])
		}
	}
	o := &objective{loss: loss}
	for level, n := range perLevel {
		if o.weight[level] = 1; balance {
			o.weight[level] = min(most, commonest/max(n, 1))
		}
	}
	return o
}

// total returns the weight of an example.
func (o *objective) total(ex *example) float64 {
	if ex.options != nil {
		return 1
	}
	sum := 0.0
	for _, t := range ex.targets {
		sum += o.weight[t.level]
	}
	return sum
}

// wanted returns the probability that the loss pulls a target towards.
func (o *objective) wanted(t target) float64 {
	switch {
	case o.loss != "ce":
		return float64(t.proba)
	case t.label:
		return 1
	}
	return 0
}

// add appends scale times the weighted loss of an example, whose logits count from first.
func (o *objective) add(loss *device.Loss, ex *example, first int, scale float64) {
	if ex.options != nil {
		loss.Add(device.Term{Formula: device.Choice, Total: taskTotal, Target: float64(ex.answer), Weight: scale})
		for _, output := range ex.options {
			loss.Over(first, device.Literal{Logit: int32(output.Logit)})
		}
		return
	}
	for _, t := range ex.targets {
		term := device.Term{Formula: device.CrossEntropy, Total: taskTotal, Target: o.wanted(t), Weight: scale * o.weight[t.level]}
		if o.loss == "mse" {
			term.Formula = device.SquaredError
		}
		loss.Add(term)
		loss.Over(first, t.Literal)
	}
}

// evaluate returns the weighted loss of an example whose logits are on the host, and adds its gradient to grad.
func (o *objective) evaluate(ex *example, logits, grad []float32) float64 {
	var loss device.Loss
	var totals [lossTotals]float64
	o.add(&loss, ex, 0, 1)
	loss.Evaluate(logits, grad, totals[:])
	return totals[taskTotal]
}

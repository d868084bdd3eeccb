package train

import (
	"math"

	"github.com/logictool/logictool/neural/internal/run"
)

// A plateauWatch notices a run whose training loss is no better than that of the best constant answer.
type plateauWatch struct {
	constant float64 // the loss of that answer
	next     int     // the step at which to look again
}

// newPlateauWatch looks once the warm-up is well over, and then after twice as many steps each time.
func newPlateauWatch(o *objective, examples []*example, s *Settings, steps int) plateauWatch {
	const (
		fewest = 100  // steps over which a model may fairly learn nothing
		most   = 2000 // that a long run waits after its warm-up
	)
	return plateauWatch{constantLoss(o, examples), max(fewest, int(s.Warmup*float64(steps))+min(steps/8, most))}
}

// constantLoss returns the mean loss of equal scores for all options or, for rule data, of the mean label.
func constantLoss(o *objective, examples []*example) float64 {
	var weight, labels, squares, choices float64
	for _, ex := range examples {
		if weight += o.total(ex); ex.options != nil {
			choices += math.Log(float64(len(ex.options)))
		}
		for _, t := range ex.targets {
			y := o.wanted(t)
			if t.Negated { // a model has the denial of a statement for free
				y = 1 - y
			}
			labels, squares = labels+o.weight[t.level]*y, squares+o.weight[t.level]*y*y
		}
	}
	switch p := labels / weight; {
	case choices > 0:
		return choices / weight
	case o.loss == "mse":
		return squares/weight - p*p
	case p <= 0 || p >= 1:
		return 0
	default:
		return -p*math.Log(p) - (1-p)*math.Log(1-p)
	}
}

// watchPlateau warns if it is time to look, and the model has learned nothing yet.
func (t *trainer) watchPlateau() {
	const (
		margin   = 0.97 // of the constant's loss, within which noise explains the difference
		diverged = 3
	)
	w, st := &t.plateau, &t.state
	if st.Step < w.next {
		return
	}
	switch w.next = 2 * st.Step; {
	case w.constant == 0:
	case st.Recent.Loss > diverged*w.constant:
		t.job.warnf("the run has diverged: after %d steps its loss is %.4f, and the best constant answer has %.4f; try a lower {Rate}", st.Step, st.Recent.Loss, w.constant)
	case st.Recent.Loss > margin*w.constant:
		t.job.warnf("the run is on a plateau: after %d steps its loss is %.4f, and the best constant answer has %.4f; "+t.plateauAdvice(),
			st.Step, st.Recent.Loss, w.constant)
	}
}

func (t *trainer) plateauAdvice() string {
	switch s := &t.job.Settings; {
	case t.model.Task == run.Choice:
		return "try another {Rate} or {Seed}, or an {Encoder} that was tuned for entailment"
	case !t.model.ReadsTheories():
		return "whole theories as tokens are slow to learn: try shallower theories, a model that was tuned for entailment or on RACE or, if the solver reads them, {Layout} sentences"
	case s.Labels != "all":
		return "try {Labels} all, or another {Rate} or {Seed}"
	}
	return "try another {Rate} or {Seed}"
}

package score

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/logictool/logictool/neural/internal/fingerprint"
	"github.com/logictool/logictool/neural/internal/run"
)

// An Overlap says how many of the questions of an evaluation a run was trained on.
type Overlap struct {
	TrainedOn int
	AtLeast   bool  // the run went on from another, which kept no record of its questions
	Unknown   error // why the run cannot tell
}

// A training is what a run knows of its training data. It is empty for any other scorer.
type training struct {
	run.Coverage
	questions *fingerprint.Set // nil if they are not on record
}

func trainingOf(s Scorer) (t training, _ *Overlap, err error) {
	m, ok := unwrap(s).(*model)
	if !ok {
		return t, nil, nil
	}
	if len(m.Training) > 0 {
		if err := json.Unmarshal(m.Training, &t.Coverage); err != nil {
			return t, nil, fmt.Errorf("%s: the record of its training is damaged: %w", m.name, err)
		}
	}
	switch t.questions, err = m.fingerprints(); {
	case errors.Is(err, run.ErrNoFingerprints):
		return t, &Overlap{Unknown: err}, nil
	case err != nil || t.questions == nil:
		return t, nil, err
	}
	return t, &Overlap{AtLeast: t.questions.Partial}, nil
}

// isUnseen reports whether a question is known to be new to the scorer, and counts it if it is known not to be.
func (e *evaluator) isUnseen(it item) bool {
	set := e.training.questions
	if set == nil {
		return false
	}
	seen := it.choice != nil && set.HasQuestion(*it.choice) || it.row != nil && set.HasRow(*it.row)
	if seen {
		e.Overlap.TrainedOn++
	}
	return !seen
}

func (e *evaluator) overlaps() bool { return e.Overlap != nil && e.Overlap.TrainedOn > 0 }

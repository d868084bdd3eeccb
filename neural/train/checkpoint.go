package train

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"

	"github.com/logictool/logictool/neural/internal/pct"
	"github.com/logictool/logictool/neural/internal/run"
	"github.com/logictool/logictool/neural/internal/weights"
)

// state is all that changes as a run goes on, apart from tensors. A checkpoint
// holds both in one file, so no crash can leave them at different steps.
type state struct {
	Version int             `json:"version"`
	Step    int             `json:"step"`
	Due     bool            `json:"due"` // the validation of this step is still to come
	Lambda  pct.Multipliers `json:"lambda"`
	Best    *Validation     `json:"best"`
	Stale   int             `json:"stale"` // validations since the best
	Seconds float64         `json:"seconds"`
	Log     []line          `json:"log"`
	Window  window          `json:"window"`
	Recent  struct {
		Loss  float64 `json:"loss"`
		Speed float64 `json:"speed"`
	} `json:"recent"`
}

const (
	stateNote         = "state"
	checkpointVersion = 1
)

// tensors lists the weights and the averages of AdamW.
func (t *trainer) tensors() []weights.Tensor {
	all := t.encoder.Weights().Tensors()
	for _, p := range t.optimizer.trained {
		name, shape := p.Parts[0].Name, []int{p.Rows, p.Cols}
		all = append(all,
			weights.Tensor{Name: "adamw.mean." + name, Shape: shape, Buffer: p.mean},
			weights.Tensor{Name: "adamw.square." + name, Shape: shape, Buffer: p.square})
	}
	return all
}

func (t *trainer) save() error {
	t.state.Version = checkpointVersion
	note, err := json.Marshal(&t.state)
	if err != nil {
		return err
	}
	err = weights.Save(t.folder.file(run.CheckpointFile), t.optimizer.dev, t.tensors(), map[string]string{stateNote: string(note)})
	if err != nil {
		return err
	}
	return t.show()
}

// show brings up to date what users look at: the curves and, until a validation has chosen some, the weights.
func (t *trainer) show() error {
	const large = 1 << 22 // weights
	if t.plan.Weights > large {
		defer runtime.GC() // or the buffers of many saves would pile up
	}
	if t.state.Best == nil {
		if err := t.keepWeights(); err != nil {
			return err
		}
	}
	return drawCurves(t.folder.file(run.CurvesFile), t.state.Log, t.model.Task)
}

func (t *trainer) keepWeights() error { return t.model.SaveWeights(t.folder.path, t.encoder) }

func (t *trainer) restore(ctx context.Context) error {
	const advice = "restore it, or remove it to resume from the first step"
	path, st := t.folder.file(run.CheckpointFile), &t.state
	notes, err := weights.Notes(path)
	if err != nil {
		return fmt.Errorf("%w; %s", err, advice)
	}
	switch err := json.Unmarshal([]byte(notes[stateNote]), st); {
	case st.Version > checkpointVersion:
		return fmt.Errorf("%s: the checkpoint has format version %d, and this logictool reads up to %d; upgrade it", path, st.Version, checkpointVersion)
	case err != nil || !t.stateFits():
		return fmt.Errorf("%s: its state is damaged; %s", path, advice)
	}
	if err := weights.LoadAll(path, t.optimizer.dev, t.tensors()); err != nil {
		return fmt.Errorf("%w; %s", err, advice)
	}
	if st.Best == nil {
		return nil
	}
	if err := run.Verify(ctx, t.folder.path); err != nil {
		t.job.warnf("%v; the best weights so far are lost, so the run will keep later ones", err)
		st.Best, st.Stale = nil, 0
	}
	return nil
}

// stateFits reports whether the restored state is one that this run could have saved.
func (t *trainer) stateFits() bool {
	st := &t.state
	inRange := 0 <= st.Step && st.Step <= t.record.Steps
	canValidate := t.valid != nil && st.Window.Steps >= 1
	return st.Version >= 1 && inRange && (!st.Due || canValidate)
}

// finish marks the run as whole only when all else is in place.
func (t *trainer) finish(r Result) error {
	if err := t.show(); err != nil {
		return err
	}
	t.model.Finished, t.record.Result = true, (*storedResult)(&r)
	if err := t.record.attach(t.model); err != nil {
		return err
	}
	if err := t.model.WriteInfo(t.folder.path); err != nil {
		return err
	}
	return t.folder.tidy()
}

package train

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"os"
	"slices"
	"time"

	"github.com/logictool/logictool/internal/atomicfile"
	"github.com/logictool/logictool/neural/internal/pct"
	"github.com/logictool/logictool/neural/internal/run"
)

const (
	metricsVersion = 1
	loggedLines    = 200 // about how many a run has
)

// A line of metrics.jsonl holds means over the steps since the line before.
type line struct {
	Version  int         `json:"version"`
	Step     int         `json:"step"`
	Epoch    float64     `json:"epoch"`
	Seconds  float64     `json:"seconds"` // spent on all steps so far
	Rate     float64     `json:"lr"`
	Loss     float64     `json:"loss"`
	LinkLoss float64     `json:"link_loss,omitempty"` // of the sentence reader
	Norm     float64     `json:"grad_norm"`
	Speed    float64     `json:"tokens_per_second"`
	PCT      *pctLine    `json:"pct,omitempty"`
	Valid    *Validation `json:"valid,omitempty"`
}

type pctLine struct {
	Violation float64 `json:"violation"`
	Lambda    float64 `json:"lambda"` // the largest
	Alpha     float64 `json:"alpha"`  // at the line's last step; 0 during the warm-up

	// Multipliers holds each λ above 0, by its kind of rule.
	Multipliers map[string]float64 `json:"multipliers,omitempty"`
}

// A window sums the steps that no line has yet.
type window struct {
	Steps       int     `json:"steps"`
	Tokens      int     `json:"tokens"`
	Constraints int     `json:"constraints"`
	Seconds     float64 `json:"seconds"`
	Loss        float64 `json:"loss"`
	Norm        float64 `json:"norm"`
	Violation   float64 `json:"violation"`
	LinkLoss    float64 `json:"link_loss,omitempty"`
}

// note counts a step.
func (st *state) note(seen *outcome, took time.Duration) {
	w, seconds := &st.Window, max(took.Seconds(), 1e-6) // some clocks tick slowly
	violation, constraints := seen.violations.Total()
	*w = window{w.Steps + 1, w.Tokens + seen.tokens, w.Constraints + constraints,
		w.Seconds + seconds, w.Loss + seen.loss, w.Norm + seen.norm, w.Violation + violation, w.LinkLoss + seen.linkLoss}
	st.Step++
	st.Seconds += seconds
	share := 1 / float64(min(st.Step, 50))
	st.Recent.Loss += share * (seen.loss - st.Recent.Loss)
	st.Recent.Speed += share * (float64(seen.tokens)/seconds - st.Recent.Speed)
}

func (t *trainer) log(v *Validation) error {
	s, st := &t.job.Settings, &t.state
	w, n := st.Window, float64(st.Window.Steps)
	l := line{
		Version: metricsVersion, Step: st.Step, Epoch: float64(st.Step) / float64(t.batcher.perEpoch()), Seconds: st.Seconds,
		Rate: s.rate(st.Step-1, t.record.Steps), Loss: w.Loss / n, LinkLoss: w.LinkLoss / n, Norm: w.Norm / n, Speed: float64(w.Tokens) / w.Seconds, Valid: v,
	}
	if w.Constraints > 0 {
		l.PCT = &pctLine{w.Violation / float64(w.Constraints), slices.Max(st.Lambda[:]), t.alpha(st.Step - 1), map[string]float64{}}
		for kind, lambda := range st.Lambda {
			if lambda > 0 {
				l.PCT.Multipliers[pct.KindName(kind)] = lambda
			}
		}
	}
	st.Log, st.Window = append(st.Log, l), window{}
	return t.folder.appendMetrics(l)
}

func encodeLines(lines ...line) ([]byte, error) {
	var text bytes.Buffer
	for _, l := range lines {
		if err := json.NewEncoder(&text).Encode(l); err != nil {
			return nil, err
		}
	}
	return text.Bytes(), nil
}

// writeMetrics replaces the metrics, which after a crash may be ahead of the checkpoint.
func (f *folder) writeMetrics(lines []line) error {
	text, err := encodeLines(lines...)
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(f.file(run.MetricsFile), text, true)
}

func (f *folder) appendMetrics(l line) error {
	text, err := encodeLines(l)
	if err != nil {
		return err
	}
	out, err := os.OpenFile(f.file(run.MetricsFile), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	end, err := out.Seek(0, io.SeekEnd)
	if err == nil {
		if _, err = out.Write(text); err != nil {
			_ = out.Truncate(end) // a full disk leaves no half line
		}
	}
	return cmp.Or(err, out.Close())
}

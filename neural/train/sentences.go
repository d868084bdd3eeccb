package train

import (
	"cmp"
	"errors"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/feature"
	"github.com/logictool/logictool/neural/internal/run"
	"github.com/logictool/logictool/problog/ruletaker"
)

// setLayout makes a BERT the sentence reader, or undoes that, as the settings say.
func (s *Settings) setLayout(m *run.Model, c *corpus) error {
	const (
		defaultLayers = 2
		spareLoops    = 5 // one for the facts, and the others for derivations that are longer than the shortest
	)
	earlier := m.Sentences
	if earlier != nil && (s.Layout != BySentence || s.ReaderLayers > 0 && s.ReaderLayers != earlier.Layers) {
		return option.Errorf("%s kept only %d layers of its encoder; keep its {Layout} and {ReaderLayers}", s.Init, earlier.Layers)
	}
	if s.Layout != BySentence {
		return nil
	}
	if s.ReaderLayers > m.Config.Layers {
		return option.Errorf("{ReaderLayers} is %d, but the model has %d layers", s.ReaderLayers, m.Config.Layers)
	}
	if earlier == nil {
		m.Sentences = &encoder.SentencesConfig{Layers: cmp.Or(s.ReaderLayers, min(defaultLayers, m.Config.Layers))}
	}
	m.Sentences.Loops = cmp.Or(s.Loops, max(m.Sentences.Loops, min(max(8, c.depth+spareLoops), 32)))
	return nil
}

// linkWeight is that of one link or one sentence's probability in the loss, where the commonest kind of fact has 1.
const linkWeight = 2

// addSupervision appends scale times the loss on what the sentence reader makes of an example, whose logits count from first.
func addSupervision(loss *device.Loss, s *feature.Supervision, first int, scale float64) {
	logit := int32(s.First)
	add := func(target float64) {
		loss.Add(device.Term{Formula: device.CrossEntropy, Total: linksTotal, Target: target, Weight: scale * linkWeight})
		loss.Over(first, device.Literal{Logit: logit})
		logit++
	}
	for _, p := range s.Probabilities {
		add(float64(p))
	}
	for _, isLink := range s.Links {
		if isLink {
			add(1)
		} else {
			add(0)
		}
	}
}

// peek reads the first records of the job's data, and keeps them for [Job.records].
func (job *Job) peek() (records []*dataset.Record) {
	const enough = 200
	for rec, err := range job.Data.Records() {
		if job.peeked = append(job.peeked, peeked{rec, err}); err == nil {
			records = append(records, rec)
		}
		if len(job.peeked) >= enough {
			break
		}
	}
	return records
}

// checkLearnable says why the sentence reader cannot learn from most theories of some records. It needs their programs.
func checkLearnable(records []*dataset.Record) (first error) {
	var solver ruletaker.Labeller
	suited, seen, last := 0, 0, ""
	for _, rec := range records {
		if len(rec.Rows) == 0 || rec.Rows[0].Context == last {
			continue
		}
		row := rec.Rows[0]
		seen, last = seen+1, row.Context
		err := errors.New("its labels follow another semantics")
		if solver.Source(row) != ruletaker.OtherSemantics {
			err = feature.CheckLearnable(row)
		}
		if err == nil {
			suited++
		} else if first == nil {
			first = rec.Errorf("%w", err)
		}
	}
	if 2*suited > seen {
		return nil
	}
	return first
}

// peeked is what a reader has yielded.
type peeked struct {
	record *dataset.Record
	err    error
}

// records yields all those of the job's data.
func (job *Job) records(yield func(*dataset.Record, error) bool) {
	for _, p := range job.peeked {
		if !yield(p.record, p.err) {
			return
		}
	}
	job.Data.Records()(yield)
}

// unreadQuestions says why the sentence reader cannot read some questions, so that they are left out alone.
func unreadQuestions(n *run.Network, rows []placedRow) map[string]error {
	reader, ok := n.Reader.(*feature.Sentences)
	if !ok {
		return nil
	}
	var questions []string
	for _, row := range rows {
		questions = append(questions, row.Question)
	}
	return reader.Unread(rows[0].Context, questions)
}

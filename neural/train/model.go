package train

import (
	"cmp"
	"context"
	"os"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/internal/feature"
	"github.com/logictool/logictool/neural/internal/hub"
	"github.com/logictool/logictool/neural/internal/run"
)

// model returns the model to train. Earlier is the record of the run that the job resumes, or nil.
func (job *Job) model(ctx context.Context, c *corpus, earlier *record) (m *run.Model, err error) {
	s := &job.Settings
	resumed := earlier != nil && earlier.hasCheckpoint
	if resumed {
		m, err = run.Read(job.Folder)
	} else {
		m, err = job.firstModel(ctx, c)
	}
	if err != nil {
		return nil, err
	}
	m.OmitRules, m.MaxTokens, m.MaxOptions = s.OmitRules, cmp.Or(s.MaxTokens, m.MaxTokens), s.MaxOptions
	if m.Task, m.Finished = run.Rules, false; job.Data.Kind() == dataset.MultipleChoice {
		m.Task = run.Choice
	}
	if m.Looped != nil {
		if !resumed {
			m.Looped.Loops = cmp.Or(s.Loops, max(c.loops(), m.Looped.Loops))
		}
		if m.Looped.Relations == nil && !resumed {
			m.Looped.Relations = c.relations()
		}
		return m, nil
	}
	m.Frozen, m.MaxTokens = s.Freeze, cmp.Or(m.MaxTokens, m.Config.MaxTokens())
	if s.Dropout >= 0 {
		m.Config.Dropout, m.Config.AttentionDropout = float32(s.Dropout), float32(s.Dropout)
	}
	if err := s.setLayout(m, c); err != nil {
		return nil, err
	}
	if earlier != nil {
		m.Rules = earlier.rules
	} else if len(job.Rules) > 0 {
		m.Rules = job.ruleFiles()
	}
	if err := s.setHead(m); err != nil || resumed {
		return m, err
	}
	return m, m.ForTransformers()
}

// firstModel returns the model that a run starts from.
func (job *Job) firstModel(ctx context.Context, c *corpus) (*run.Model, error) {
	switch s := &job.Settings; {
	case s.Init != "":
		m, err := run.Open(s.Init)
		if err == nil && !m.Finished {
			job.warnf("%s: the run has not finished; these are the weights that it has saved so far", s.Init)
		}
		return m, err
	case s.Encoder == Looped:
		return run.Looped(c.loops()), nil
	case s.Encoder == Tiny:
		return run.Tiny(c.texts())
	}
	client := hub.FromEnv(os.Getenv)
	client.Progress, client.Warn = job.Download, job.warn
	return run.Pretrained(ctx, client, job.Settings.Encoder, job.Settings.KeepHead)
}

// loops returns as many as the deepest proof needs. A rule takes two: one to read its premises, and one to be read.
func (c *corpus) loops() int { return min(max(8, 2*c.depth+2), 32) }

func (job *Job) ruleFiles() (files []feature.RuleFile) {
	for _, r := range job.Rules {
		files = append(files, feature.RuleFile(r))
	}
	return files
}

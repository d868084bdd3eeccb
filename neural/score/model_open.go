package score

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/logictool/logictool/internal/memlimit"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/hub"
	"github.com/logictool/logictool/neural/internal/run"
)

// openRun opens the folder of a run, or the name or folder of a model for entailment or multiple choice.
func openRun(ctx context.Context, name string, opts Options) (_ *model, err error) {
	const small = 1024 // tokens
	m := &model{name: name, fits: small, published: isPublished(name)}
	if m.published {
		client := hub.FromEnv(os.Getenv)
		client.Progress, client.Warn = opts.Download, opts.Warn
		m.Model, err = run.Published(ctx, client, name)
	} else {
		m.Model, err = run.Open(name)
	}
	if err != nil {
		return nil, err
	}
	m.Extract = opts.Extract
	m.MaxTokens, m.MaxOptions = cmp.Or(opts.MaxTokens, m.MaxTokens), cmp.Or(opts.MaxOptions, m.MaxOptions)
	dev, err := m.chooseDevice(opts)
	if err != nil {
		return nil, err
	}
	factors, err := device.Precision(cmp.Or(opts.Precision, "float32"), dev)
	if err != nil {
		return nil, err
	}
	if m.network, err = m.New(dev); err != nil {
		return nil, err
	}
	if err := m.Fill(ctx, m.network, 0); err != nil {
		return nil, err
	}
	if !m.Finished && opts.Warn != nil {
		opts.Warn(name + ": the run has not finished; these are the weights that it has saved so far")
	}
	m.predictor, err = run.NewPredictor(m.network, factors, m.PassTokens(dev))
	return m, err
}

// isPublished reports whether a name is that of a model's folder that holds no run, or has the hub's
// form OWNER/MODEL. A path within a folder that exists is a mistyped run, and is not sent to the hub.
func isPublished(name string) bool {
	exists := func(path ...string) bool {
		_, err := os.Stat(filepath.Join(path...))
		return err == nil
	}
	if exists(name) {
		return exists(name, "config.json") && !exists(name, run.InfoFile)
	}
	repository, _, _ := strings.Cut(name, "@")
	owner, _, _ := strings.Cut(repository, "/")
	return strings.Count(repository, "/") == 1 && owner != "" && !exists(owner)
}

// chooseDevice fails if the weights do not fit in memory.
func (m *model) chooseDevice(opts Options) (device.Device, error) {
	size, err := m.Size()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", m.name, err)
	}
	dev, err := run.Device(opts.Device, opts.Warn)
	if err != nil {
		return nil, err
	}
	if _, card := dev.(device.Card); card {
		m.fits = math.MaxInt // a card that is full says so itself
		if opts.Device != "cuda" && opts.Chosen != nil {
			opts.Chosen(dev.String())
		}
	} else if need, free := size+size/8, memlimit.Free(); need > free {
		return nil, fmt.Errorf("%s: the model needs %s, and %s are free", m.name, run.Megabytes(need), run.Megabytes(free))
	}
	return dev, nil
}

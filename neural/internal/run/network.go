package run

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/feature"
)

// A Network is a model on a device, with the reader that turns text into its input.
type Network struct {
	encoder.Encoder
	feature.Reader
}

// ReadChoice reads a multiple-choice question. There is an output for each option.
func (n *Network) ReadChoice(ctx context.Context, q feature.Choice) (*encoder.Input, []feature.Output, error) {
	r, ok := n.Reader.(feature.ChoiceReader)
	if !ok {
		return nil, nil, errors.New("the model is for rule data, and this is multiple choice")
	}
	return r.ReadChoice(ctx, q)
}

// Ask reads statements that the model is to answer, and not to learn from.
func (n *Network) Ask(context string, statements []string) (*encoder.Input, []feature.Output, error) {
	if r, ok := n.Reader.(feature.Asker); ok {
		return r.Ask(context, statements)
	}
	return n.Read(context, statements)
}

// New returns the model on a device, with its weights at 0.
func (m *Model) New(dev device.Device) (*Network, error) {
	if m.Looped != nil {
		return m.newLooped(dev)
	}
	switch c := &m.Config; {
	case m.tokenizer.Size() > c.Vocabulary:
		return nil, fmt.Errorf("the tokenizer has %d tokens, and the model only %d", m.tokenizer.Size(), c.Vocabulary)
	case m.MaxTokens < 1 || m.MaxTokens > c.MaxTokens():
		return nil, option.Errorf("{MaxTokens} is %d, but the model has positions for 1 to %d", m.MaxTokens, c.MaxTokens())
	case m.Frozen > c.Layers:
		return nil, option.Errorf("{Freeze} is %d, but the model has %d layers; give a lower one, which also overrides that of a preset", m.Frozen, c.Layers)
	}
	if m.Sentences != nil {
		model, err := encoder.NewSentences(dev, m.Config, *m.Sentences)
		return &Network{model, &feature.Sentences{Tokenizer: m.tokenizer, MaxTokens: m.MaxTokens}}, err
	}
	body := encoder.NewBERT(dev, m.Config, m.Frozen)
	pairs := feature.Pairs{Tokenizer: m.tokenizer, MaxTokens: m.MaxTokens, MaxOptions: m.MaxOptions}
	if m.Path == nil {
		classes := 1
		if m.Classes != nil {
			classes = m.Classes.Count
		}
		return &Network{encoder.NewClassifier(body, classes), &pairs}, nil
	}
	head, err := encoder.NewPath(body, *m.Path)
	if err != nil {
		return nil, err
	}
	return &Network{head, &feature.Paths{Pairs: pairs, Config: m.Path, Extractor: m.Extractor}}, nil
}

func (m *Model) newLooped(dev device.Device) (*Network, error) {
	looped, err := encoder.NewLooped(dev, *m.Looped)
	if err != nil {
		return nil, err
	}
	reader, err := feature.NewTheories(m.Looped, m.MaxTokens)
	return &Network{looped, reader}, err
}

// Extractor returns one with the rules that the run stores, and then the options in
// [Model.Extract]. The first call makes it, so both must be set by then.
func (m *Model) Extractor() (*extract.Extractor, error) {
	e := m.extractor
	e.once.Do(func() { e.made, e.err = feature.NewExtractor(m.Rules, m.Extract...) })
	return e.made, e.err
}

type lazyExtractor struct {
	once sync.Once
	made *extract.Extractor
	err  error
}

// Size returns the bytes of the model's weights.
func (m *Model) Size() (int64, error) {
	var tally device.Tally
	_, err := m.New(&tally)
	return tally.Bytes, err
}

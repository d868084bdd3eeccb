package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/feature"
	"github.com/logictool/logictool/neural/internal/run"
)

// A sample is an untrained model, with a text for it to learn from.
type sample struct {
	model      func() (*run.Model, error)
	context    string
	statements []string
	choice     bool // the statements are the options of a question
}

func (s sample) read(ctx context.Context, n *run.Network) (*encoder.Input, error) {
	if s.choice {
		in, _, err := n.ReadChoice(ctx, feature.Choice{Context: s.context, Options: s.statements})
		return in, err
	}
	in, outputs, err := n.Read(s.context, s.statements)
	return in, cmp.Or(err, feature.FirstError(outputs))
}

func looped() sample {
	return sample{
		model:      func() (*run.Model, error) { return run.Looped(2), nil },
		context:    "Dave is big. Erin is sad. Usually, if someone is big then they are green.",
		statements: []string{"Dave is green.", "Erin is not green."},
	}
}

// tiny returns the tiny BERT after a change.
func tiny(change func(*run.Model) error) sample {
	s := sample{
		context:    "If it rains, the match is off. We walk unless it rains.",
		statements: []string{"The match is off.", "If we do not walk, it rains."},
		choice:     true,
	}
	texts := append([]string{s.context}, s.statements...)
	s.model = func() (*run.Model, error) {
		m, err := run.Tiny(slices.Values(texts))
		if err != nil {
			return nil, err
		}
		m.MaxTokens = m.Config.MaxTokens()
		return m, change(m)
	}
	return s
}

func bert() sample { return tiny(func(*run.Model) error { return nil }) }

func sentenceReader() sample {
	s := looped()
	s.model = tiny(func(m *run.Model) error {
		m.Sentences = &encoder.SentencesConfig{Layers: 1, Loops: 2}
		return nil
	}).model
	return s
}

func pathHead() sample {
	return tiny(func(m *run.Model) error {
		m.Path = &encoder.PathConfig{
			Layers: 1, Heads: 2, Order: 2, Alpha1: 0.2, Beta1: 0.1, Leak: 0.02,
			Attention: true, InAtom: true, CrossAtom: true, Roles: true, Positions: 32,
		}
		return nil
	})
}

// family returns a small model with some settings of a config.json.
func family(settings string) sample {
	return tiny(func(m *run.Model) (err error) {
		m.Config, err = encoder.ParseBERTConfig(fmt.Appendf(nil, `{"vocab_size": %d, "hidden_size": 32, "num_hidden_layers": 2,
			"num_attention_heads": 2, "intermediate_size": 48, "initializer_range": 0.1, %s}`, m.Config.Vocabulary, settings))
		return err
	})
}

func deberta() sample {
	return family(`"model_type": "deberta-v2", "relative_attention": true, "position_biased_input": false, "share_att_key": true,
		"pos_att_type": "p2c|c2p", "norm_rel_ebd": "layer_norm", "position_buckets": 16`)
}

func modernBERT() sample {
	return family(`"model_type": "modernbert", "local_attention": 12, "classifier_pooling": "mean", "mlp_dropout": 0.1, "attention_dropout": 0.1`)
}

// roberta returns a model with RoBERTa's proportions, and a text that fills its tokens.
func roberta(width, layers, vocabulary, tokens int) sample {
	s := tiny(func(m *run.Model) error {
		c := &m.Config
		c.Width, c.Inner, c.Heads, c.Layers, c.Vocabulary = width, 4*width, width/64, layers, vocabulary
		c.Deviation, m.MaxTokens = 0.02, tokens
		return nil
	})
	s.context = strings.Repeat(s.context+" ", tokens)
	return s
}

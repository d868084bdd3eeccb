package encoder

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A BERTConfig is what we use of a config.json of the transformers library.
type BERTConfig struct {
	Type             string  `json:"model_type"`
	Vocabulary       int     `json:"vocab_size"`
	Width            int     `json:"hidden_size"`
	Layers           int     `json:"num_hidden_layers"`
	Heads            int     `json:"num_attention_heads"`
	Inner            int     `json:"intermediate_size"`
	Positions        int     `json:"max_position_embeddings"`
	Segments         int     `json:"type_vocab_size"`
	Activation       string  `json:"hidden_act"`
	Epsilon          float32 `json:"layer_norm_eps"`
	Dropout          float32 `json:"hidden_dropout_prob"`
	AttentionDropout float32 `json:"attention_probs_dropout_prob"`
	Deviation        float64 `json:"initializer_range"`
	Pad              int     `json:"pad_token_id"`
	PositionKind     string  `json:"position_embedding_type"`
	Decoder          bool    `json:"is_decoder"`

	// TanhPooler gives DistilBERT the pooler of BERT, which it has in runs of version 1.
	TanhPooler bool `json:"-"`

	firstPosition int     // the row of the first token's position
	meanPooling   bool    // the pooler takes the mean of the tokens, and not the first
	buckets       buckets // of DeBERTa
	modern        modernConfig
}

// baseBERT holds what a config.json may leave out.
var baseBERT = BERTConfig{
	Type: "bert", Vocabulary: 30522, Width: 768, Layers: 12, Heads: 12, Inner: 3072, Positions: 512, Segments: 2,
	Activation: "gelu", Epsilon: 1e-12, Dropout: 0.1, AttentionDropout: 0.1, Deviation: 0.02, PositionKind: "absolute",
}

// TinyBERT returns the config.json of a small BERT, to be trained from scratch.
func TinyBERT(vocabulary int) ([]byte, error) {
	c := baseBERT
	c.Vocabulary, c.Width, c.Layers, c.Heads, c.Inner = vocabulary, 64, 2, 4, 256
	c.Deviation = 0.08 // about 0.02 for the width of 768, scaled by the root of the widths
	return json.MarshalIndent(c, "", "  ")
}

// ParseBERTConfig reads a config.json, and refuses a model that [BERT] cannot run.
func ParseBERTConfig(data []byte) (BERTConfig, error) {
	var kind struct {
		Type string `json:"model_type"`
	}
	if err := json.Unmarshal(data, &kind); err != nil {
		return BERTConfig{}, err
	}
	f, ok := families[kind.Type]
	if !ok {
		return BERTConfig{}, fmt.Errorf("the model type %q is not supported; these are: %s", kind.Type, strings.Join(slices.Sorted(maps.Keys(families)), ", "))
	}
	c := baseBERT
	err := f.parse(&c, data)
	return c, cmp.Or(err, c.check())
}

// A setting is a field of a config.json, and whether its value is one that we can run.
type setting struct {
	name      string
	supported bool
}

// require refuses the first setting that departs from the published model.
func require(model string, settings ...setting) error {
	for _, s := range settings {
		if !s.supported {
			return fmt.Errorf("this value of %s is not supported; that of %s is", s.name, model)
		}
	}
	return nil
}

func (c *BERTConfig) check() error {
	switch {
	case c.Activation != "gelu":
		return fmt.Errorf("the activation %q is not supported; gelu is", c.Activation)
	case c.Decoder:
		return errors.New("a decoder is not supported")
	case min(c.Vocabulary, c.Width, c.Layers, c.Heads, c.Inner, c.Segments, c.MaxTokens(), c.Pad+1) < 1:
		return errors.New("a size of the model is not positive")
	case c.Layers > MaxDepth:
		return fmt.Errorf("the model has %d layers, and at most %d are supported", c.Layers, MaxDepth)
	case c.Width%c.Heads != 0:
		return fmt.Errorf("%d heads do not divide the width %d", c.Heads, c.Width)
	case min(c.Dropout, c.AttentionDropout) < 0 || max(c.Dropout, c.AttentionDropout) >= 1:
		return errors.New("a rate of dropout is not from 0 to below 1")
	}
	return nil
}

// MaxTokens returns the longest sequence that the model has positions for.
func (c *BERTConfig) MaxTokens() int { return c.Positions - c.firstPosition }

// Prefix returns what the names of the body's tensors begin with, in transformers' file of a model with a head.
func (c *BERTConfig) Prefix() string { return families[c.Type].prefix }

// Rename gives our name for a tensor in a published file. A head there
// was made for another task, and is left out.
func (c *BERTConfig) Rename(name string) string {
	if within(name, taskHeads) {
		return ""
	}
	return oldNames.Replace(strings.TrimPrefix(name, c.Prefix()))
}

var oldNames = strings.NewReplacer("LayerNorm.gamma", "LayerNorm.weight", "LayerNorm.beta", "LayerNorm.bias")

// IsHead reports whether a tensor belongs to the head, which a pretrained model may lack.
func IsHead(name string) bool { return IsPooler(name) || within(name, taskHeads) }

// IsPooler reports whether a tensor belongs to the part of the head that every task shares.
func IsPooler(name string) bool { return within(name, poolers) }

// The first parts of the names of tensors beyond the last hidden states.
var (
	poolers   = []string{"pooler", "head"}
	taskHeads = []string{"classifier", "path", "sentences"}
)

func within(name string, modules []string) bool {
	module, _, _ := strings.Cut(name, ".")
	return slices.Contains(modules, module)
}

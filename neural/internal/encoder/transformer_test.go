package encoder_test

import (
	"strings"
	"testing"

	"github.com/logictool/logictool/neural/internal/encoder"
)

func TestConfigsThatCannotRunAreRefused(t *testing.T) {
	const deberta = `{"model_type": "deberta-v2", "relative_attention": true, "position_biased_input": false, "share_att_key": true,
		"pos_att_type": "p2c|c2p", "norm_rel_ebd": "layer_norm", "position_buckets": 256`
	for config, want := range map[string]string{
		`{"model_type": "gpt2"}`:                                            `model type "gpt2"`,
		`{"model_type": "bert", "hidden_act": "relu"}`:                      `activation "relu"`,
		`{"model_type": "bert", "position_embedding_type": "relative_key"}`: `"relative_key"`,
		`{"model_type": "distilbert", "n_heads": 7}`:                        "7 heads",
		`{"model_type": "roberta", "num_attention_heads": 0}`:               "not positive",
		`{"model_type": "bert", "hidden_size": "wide"}`:                     "hidden_size",
		`{"model_type": "modernbert", "hidden_activation": "silu"}`:         `activation "silu"`,
		`{"model_type": "modernbert", "mlp_bias": true}`:                    "mlp_bias",
		`{"model_type": "modernbert", "rope_scaling": {"factor": 2}}`:       "rope_scaling",
		deberta + `, "conv_kernel_size": 3}`:                                "conv_kernel_size",
		deberta + `, "pos_att_type": ["c2p"]}`:                              "pos_att_type",
		`[`:                                                                 "end of JSON",
	} {
		if _, err := encoder.ParseBERTConfig([]byte(config)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", config, err, want)
		}
	}
}

// The rows are those that transformers computes in float32, at distances that no short text has.
func TestDistancesShareDeBERTasBuckets(t *testing.T) {
	for distance, want := range map[int]int{0: 256, 1: 255, 128: 128, 129: 127, 300: 49, 511: 1, 600: 0, -1: 257, -129: 385, -300: 463, -511: 511, -600: 511} {
		if got := encoder.DistanceRow(distance); got != want {
			t.Errorf("a key %d after its query has the row %d, want %d", distance, got, want)
		}
	}
}

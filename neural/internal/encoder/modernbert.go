package encoder

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/weights"
)

// modernBERT is ModernBERT (Warner et al. 2024). It has rotary positions, a norm before each part
// of a layer, a gated feed-forward part and no biases. Most layers attend only to nearby tokens.
type modernBERT struct {
	config               *BERTConfig
	words                *op.Param
	embedNorm, finalNorm norm
	layers               []block
	pooler               linear
	poolerNorm           norm
}

// modernConfig is the part of a [BERTConfig] that only ModernBERT has.
type modernConfig struct {
	local                 [MaxDepth]bool // for each layer, whether it attends within the window
	window                int            // tokens to each side
	localBase, globalBase float64        // of the rotary angles
	poolerBias            bool
}

// rotaryFile is how transformers 5 writes the rotary positions of one kind of layer.
type rotaryFile struct {
	Type string  `json:"rope_type"`
	Base float64 `json:"rope_theta"`
}

func (r rotaryFile) plain() bool { return r.Type == "" || r.Type == "default" }

func parseModernBERT(c *BERTConfig, data []byte) error {
	c.Vocabulary, c.Layers, c.Inner, c.Positions = 50368, 22, 1152, 8192
	own := struct {
		Activation       string                `json:"hidden_activation"`
		Epsilon          float32               `json:"norm_eps"`
		Dropout          float32               `json:"mlp_dropout"`
		AttentionDropout float32               `json:"attention_dropout"`
		NormBias         bool                  `json:"norm_bias"`
		AttentionBias    bool                  `json:"attention_bias"`
		FeedBias         bool                  `json:"mlp_bias"`
		Span             int                   `json:"local_attention"`
		GlobalEvery      int                   `json:"global_attn_every_n_layers"`
		LayerTypes       []string              `json:"layer_types"`
		LocalBase        *float64              `json:"local_rope_theta"`
		GlobalBase       float64               `json:"global_rope_theta"`
		Rotary           map[string]rotaryFile `json:"rope_parameters"`
		Scaling          any                   `json:"rope_scaling"`
		Pooling          string                `json:"classifier_pooling"`
		PoolerFunction   string                `json:"classifier_activation"`
		PoolerBias       bool                  `json:"classifier_bias"`
	}{Activation: "gelu", Epsilon: 1e-5, Span: 128, GlobalEvery: 3, LocalBase: new(10000.0), GlobalBase: 160000, Pooling: "cls", PoolerFunction: "gelu"}
	if err := cmp.Or(json.Unmarshal(data, c), json.Unmarshal(data, &own)); err != nil {
		return err
	}
	c.Activation, c.Epsilon, c.Dropout, c.AttentionDropout = own.Activation, own.Epsilon, own.Dropout, own.AttentionDropout
	c.meanPooling = own.Pooling == "mean"
	local, global := own.Rotary["sliding_attention"], own.Rotary["full_attention"]
	m := &c.modern
	m.window, m.poolerBias, m.globalBase = own.Span/2, own.PoolerBias, cmp.Or(global.Base, own.GlobalBase)
	m.localBase = cmp.Or(local.Base, *cmp.Or(own.LocalBase, &m.globalBase)) // null asks for the global one
	for i := range m.local {
		if m.local[i] = i%max(own.GlobalEvery, 1) != 0; i < len(own.LayerTypes) {
			m.local[i] = own.LayerTypes[i] == "sliding_attention"
		}
	}
	return require("ModernBERT",
		setting{"norm_bias", !own.NormBias},
		setting{"attention_bias", !own.AttentionBias},
		setting{"mlp_bias", !own.FeedBias},
		setting{"local_attention", m.window > 0},
		setting{"rope_parameters", local.plain() && global.plain() && min(m.localBase, m.globalBase) > 0},
		setting{"rope_scaling", own.Scaling == nil},
		setting{"classifier_pooling", slices.Contains([]string{"cls", "mean"}, own.Pooling)},
		setting{"classifier_activation", own.PoolerFunction == "gelu"},
		setting{"num_attention_heads", c.Width/max(c.Heads, 1)%2 == 0}, // columns turn in pairs
	)
}

func newModernBERT(b builder) body {
	c := b.config
	unbiased := func(in, out int, name string) linear {
		return linear{weight: b.set.Matrix(b.init, out, in, name+".weight")}
	}
	scaling := func(name string) norm {
		return norm{gain: b.set.Vector(weights.Constant(1), c.Width, name+".weight"), epsilon: c.Epsilon}
	}
	m := &modernBERT{config: c, words: b.table(c.Vocabulary, "embeddings.tok_embeddings"), embedNorm: scaling("embeddings.norm")}
	b.layers(func(i int) {
		name := fmt.Sprintf("layers.%d.", i)
		layer := block{
			heads:    c.Heads,
			qkv:      unbiased(c.Width, 3*c.Width, name+"attn.Wqkv"),
			out:      unbiased(c.Width, c.Width, name+"attn.Wo"),
			feedNorm: scaling(name + "mlp_norm"),
			up:       unbiased(c.Width, 2*c.Inner, name+"mlp.Wi"),
			down:     unbiased(c.Inner, c.Width, name+"mlp.Wo"),
		}
		if i > 0 { // the first layer has the norm of the embeddings before it
			layer.attendNorm = scaling(name + "attn_norm")
		}
		m.layers = append(m.layers, layer)
	})
	m.finalNorm, m.pooler, m.poolerNorm = scaling("final_norm"), unbiased(c.Width, c.Width, "head.dense"), scaling("head.norm")
	if c.modern.poolerBias {
		m.pooler.bias = b.set.Vector(weights.Constant(0), c.Width, "head.dense.bias")
	}
	return m
}

func (m *modernBERT) encode(g *op.Graph, l *bertLayout, wanted *device.Sparse) *op.Tensor {
	c, dim := m.config, m.config.Width/m.config.Heads
	turnLocal, turnGlobal := g.Rotary(&l.sequences, dim, c.modern.localBase), g.Rotary(&l.sequences, dim, c.modern.globalBase)
	x := g.Dropout(m.embedNorm.forward(g, g.Mix(g.Param(m.words), &l.tokens[0])), c.Dropout) // tokens × Width
	for i, b := range m.layers {
		normal, turn, window := x, turnGlobal, 0
		if i > 0 {
			normal = b.attendNorm.forward(g, x)
		}
		if c.modern.local[i] {
			turn, window = turnLocal, c.modern.window
		}
		attended := g.AttendNearby(turn(b.qkv.forward(g, normal)), b.heads, &l.sequences, window, c.AttentionDropout)
		x = g.Add(x, g.Dropout(b.out.forward(g, attended), c.AttentionDropout))
		gated := g.GeGLU(b.up.forward(g, b.feedNorm.forward(g, x)))
		x = g.Add(x, b.down.forward(g, g.Dropout(gated, c.Dropout)))
	}
	if x = m.finalNorm.forward(g, x); wanted != nil {
		return g.Mix(x, wanted)
	}
	return x
}

func (m *modernBERT) pool(g *op.Graph, summary *op.Tensor) *op.Tensor {
	return m.poolerNorm.forward(g, g.Activate(m.pooler.forward(g, summary), device.GELU))
}

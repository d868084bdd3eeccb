package encoder

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/op"
)

// classic is BERT (Devlin et al. 2019), and the models that differ from it in details alone: MiniLM,
// RoBERTa, XLM-RoBERTa and DistilBERT. A token is the sum of its word, its position and its segment.
type classic struct {
	config    *BERTConfig
	tables    []*op.Param // word, position and, but in DistilBERT, segment
	embedNorm norm
	layers    []block
	pooler    linear
}

func parseBERT(c *BERTConfig, data []byte) error {
	if err := json.Unmarshal(data, c); err != nil {
		return err
	}
	if c.PositionKind != "absolute" {
		return fmt.Errorf("position embeddings of the type %q are not supported; absolute ones are", c.PositionKind)
	}
	return nil
}

// parseRoBERTa counts positions from after the padding token, as RoBERTa does.
func parseRoBERTa(c *BERTConfig, data []byte) error {
	c.Vocabulary, c.Pad = 50265, 1
	err := parseBERT(c, data)
	c.firstPosition = c.Pad + 1
	return err
}

func parseDistilBERT(c *BERTConfig, data []byte) error {
	c.Layers = 6
	own := struct {
		Width            *int     `json:"dim"`
		Layers           *int     `json:"n_layers"`
		Heads            *int     `json:"n_heads"`
		Inner            *int     `json:"hidden_dim"`
		Activation       *string  `json:"activation"`
		Dropout          *float32 `json:"dropout"`
		AttentionDropout *float32 `json:"attention_dropout"`
	}{&c.Width, &c.Layers, &c.Heads, &c.Inner, &c.Activation, &c.Dropout, &c.AttentionDropout}
	return cmp.Or(parseBERT(c, data), json.Unmarshal(data, &own))
}

var (
	bertNames = blockNames{
		"attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense",
		"attention.output.LayerNorm", "intermediate.dense", "output.dense", "output.LayerNorm",
	}
	distilBERTNames = blockNames{
		"attention.q_lin", "attention.k_lin", "attention.v_lin", "attention.out_lin",
		"sa_layer_norm", "ffn.lin1", "ffn.lin2", "output_layer_norm",
	}
)

func newClassic(b builder) body {
	c := b.config
	m := &classic{config: c}
	m.tables = []*op.Param{b.table(c.Vocabulary, "embeddings.word_embeddings"), b.table(c.Positions, "embeddings.position_embeddings")}
	stack, names := "transformer", distilBERTNames
	if !m.distilled() {
		stack, names = "encoder", bertNames
		m.tables = append(m.tables, b.table(c.Segments, "embeddings.token_type_embeddings"))
	}
	m.embedNorm = b.norm("embeddings.LayerNorm")
	b.layers(func(i int) { m.layers = append(m.layers, b.block(fmt.Sprintf("%s.layer.%d.", stack, i), names)) })
	m.pooler = b.linear(c.Width, c.Width, "pooler.dense")
	return m
}

func (m *classic) distilled() bool { return m.config.Type == "distilbert" }

func (m *classic) encode(g *op.Graph, l *bertLayout, wanted *device.Sparse) *op.Tensor {
	c := m.config
	attendedDropout := c.Dropout
	if m.distilled() {
		attendedDropout = 0
	}
	x := g.Dropout(m.embedNorm.forward(g, embed(g, m.tables, l.tokens[:])), c.Dropout) // tokens × Width
	for i, b := range m.layers {
		attended := g.Attend(b.qkv.forward(g, x), b.heads, &l.sequences, nil, c.AttentionDropout)
		if i == len(m.layers)-1 && wanted != nil { // nothing after this attention needs the other tokens
			x, attended = g.Mix(x, wanted), g.Mix(attended, wanted)
		}
		x = b.afterAttention(g, x, attended, attendedDropout, c.Dropout)
	}
	return x
}

func (m *classic) pool(g *op.Graph, summary *op.Tensor) *op.Tensor {
	f := device.Tanh
	if m.distilled() && !m.config.TanhPooler {
		f = device.ReLU
	}
	return g.Activate(m.pooler.forward(g, summary), f)
}

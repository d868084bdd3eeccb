package encoder

import (
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/weights"
)

// BERT is the body of BERT, RoBERTa, DistilBERT or MiniLM, up to the pooled output that a
// head takes. Its weights have the names that the transformers library gives them.
type BERT struct {
	config  BERTConfig
	weights weights.Set

	tables    []*op.Param // word, position and, but in DistilBERT, segment
	embedNorm norm
	layers    []block
	pooler    linear
}

// NewBERT makes the body, with its weights at 0. Training will leave the first
// frozen layers as they are, and with them the embeddings.
func NewBERT(dev device.Device, c BERTConfig, frozen int) *BERT {
	m := &BERT{config: c, weights: weights.Set{Device: dev}}
	w, init := &m.weights, weights.Normal(c.Deviation)
	m.tables = []*op.Param{
		w.Matrix(init, c.Vocabulary, c.Width, "embeddings.word_embeddings.weight"),
		w.Matrix(init, c.Positions, c.Width, "embeddings.position_embeddings.weight"),
	}
	if c.Type != "distilbert" {
		m.tables = append(m.tables, w.Matrix(init, c.Segments, c.Width, "embeddings.token_type_embeddings.weight"))
	}
	m.embedNorm = newNorm(w, c.Width, c.Epsilon, "embeddings.LayerNorm")
	for i := range c.Layers {
		name := c.layerNames(i)
		m.layers = append(m.layers, block{
			heads:      c.Heads,
			qkv:        newLinear(w, init, c.Width, c.Width, name[:3]...),
			out:        newLinear(w, init, c.Width, c.Width, name[3]),
			attendNorm: newNorm(w, c.Width, c.Epsilon, name[4]),
			up:         newLinear(w, init, c.Width, c.Inner, name[5]),
			down:       newLinear(w, init, c.Inner, c.Width, name[6]),
			feedNorm:   newNorm(w, c.Width, c.Epsilon, name[7]),
		})
		for _, p := range w.Params {
			p.Frozen = p.Frozen || i < frozen
		}
	}
	m.pooler = newLinear(w, init, c.Width, c.Width, "pooler.dense")
	return m
}

func (m *BERT) pool(g *op.Graph, first *op.Tensor) *op.Tensor {
	return g.Activate(m.pooler.forward(g, first), device.Tanh)
}

// encode returns the last hidden states of the tokens that wanted picks, or if it is
// nil of all. The last layer's attention is the last use of the others.
func (m *BERT) encode(g *op.Graph, l *bertLayout, wanted *device.Sparse) *op.Tensor {
	c := &m.config
	attendedDropout := c.Dropout
	if c.Type == "distilbert" {
		attendedDropout = 0
	}
	x := g.Dropout(m.embedNorm.forward(g, embed(g, m.tables, l.tokens[:])), c.Dropout) // tokens × Width
	for i, b := range m.layers {
		attended := g.Attend(b.qkv.forward(g, x), b.heads, &l.sequences, nil, c.AttentionDropout)
		if i == len(m.layers)-1 && wanted != nil {
			x, attended = g.Mix(x, wanted), g.Mix(attended, wanted)
		}
		x = b.attendNorm.forward(g, g.Add(x, g.Dropout(b.out.forward(g, attended), attendedDropout)))
		x = b.feedNorm.forward(g, g.Add(x, g.Dropout(b.feedForward(g, x), c.Dropout)))
	}
	return x
}

// A bertLayout puts the sequences of a batch end to end.
type bertLayout struct {
	config    *BERTConfig
	tokens    [3]device.Sparse // a row of each table
	sequences device.Groups
	first     device.Sparse // the first token of each
}

func (l *bertLayout) load(batch []*Input) {
	for i := range l.tokens {
		l.tokens[i].Reset()
	}
	l.sequences.Reset()
	l.first.Reset()
	for _, in := range batch {
		for _, s := range in.Sequences {
			start := len(l.tokens[0].Rows)
			l.sequences.Add(device.Span{Start: start, Len: len(s.IDs)})
			l.first.Pick(start)
			for i, id := range s.IDs {
				l.tokens[0].Pick(int(id))
				l.tokens[1].Pick(l.config.firstPosition() + i)
				l.tokens[2].Pick(min(int(s.Segments[i]), l.config.Segments-1))
			}
		}
	}
}

package encoder

import (
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/weights"
)

// BERT is the body of a pretrained encoder of any family, up to the pooled output that a head
// takes. Its weights have the names that the transformers library gives them.
type BERT struct {
	config  BERTConfig
	weights weights.Set
	body
}

// A body is the weights of one family of models, and what it computes with them.
type body interface {
	// encode returns the last hidden states, mixed as wanted says, or if that is nil of all tokens.
	encode(g *op.Graph, l *bertLayout, wanted *device.Sparse) *op.Tensor
	// pool takes the hidden states that the layout's summary gives, and returns the input of a classifier.
	pool(g *op.Graph, summary *op.Tensor) *op.Tensor
}

// A family is a model_type of the transformers library.
type family struct {
	prefix string // of the body's tensors in the file of a model with a head
	parse  func(c *BERTConfig, data []byte) error
	build  func(b builder) body
}

var families = map[string]family{
	"bert":        {"bert.", parseBERT, newClassic},
	"roberta":     {"roberta.", parseRoBERTa, newClassic},
	"xlm-roberta": {"roberta.", parseRoBERTa, newClassic},
	"distilbert":  {"distilbert.", parseDistilBERT, newClassic},
	"deberta-v2":  {"deberta.", parseDeBERTa, newDeBERTa},
	"modernbert":  {"model.", parseModernBERT, newModernBERT},
}

// NewBERT makes the body, with its weights at 0. Training will leave the first
// frozen layers as they are, and with them the embeddings.
func NewBERT(dev device.Device, c BERTConfig, frozen int) *BERT {
	m := &BERT{config: c, weights: weights.Set{Device: dev}}
	m.body = families[c.Type].build(builder{&m.config, &m.weights, weights.Normal(c.Deviation), frozen})
	return m
}

// A builder adds the weights of a body to a set.
type builder struct {
	config *BERTConfig
	set    *weights.Set
	init   weights.Init
	frozen int
}

func (b builder) table(rows int, name string) *op.Param {
	return b.set.Matrix(b.init, rows, b.config.Width, name+".weight")
}

func (b builder) linear(in, out int, names ...string) linear {
	return newLinear(b.set, b.init, in, out, names...)
}

func (b builder) norm(name string) norm {
	return newNorm(b.set, b.config.Width, b.config.Epsilon, name)
}

// layers calls add for each layer. A frozen layer freezes all that was made before it.
func (b builder) layers(add func(i int)) {
	for i := range b.config.Layers {
		add(i)
		for _, p := range b.set.Params {
			p.Frozen = p.Frozen || i < b.frozen
		}
	}
}

// blockNames are the names of a [block]'s parts within its layer.
type blockNames struct{ query, key, value, out, attendNorm, up, down, feedNorm string }

func (b builder) block(layer string, n blockNames) block {
	c := b.config
	return block{
		heads:      c.Heads,
		qkv:        b.linear(c.Width, c.Width, layer+n.query, layer+n.key, layer+n.value),
		out:        b.linear(c.Width, c.Width, layer+n.out),
		attendNorm: b.norm(layer + n.attendNorm),
		up:         b.linear(c.Width, c.Inner, layer+n.up),
		down:       b.linear(c.Inner, c.Width, layer+n.down),
		feedNorm:   b.norm(layer + n.feedNorm),
	}
}

// A bertLayout puts the sequences of a batch end to end.
type bertLayout struct {
	config    *BERTConfig
	tokens    [3]device.Sparse // for each token the row of its word, of its position and of its segment
	sequences device.Groups
	summary   device.Sparse // of each sequence the first token, or the mean for a model that pools so
	distances distances     // of DeBERTa
}

func (l *bertLayout) load(batch []*Input) {
	c := l.config
	for i := range l.tokens {
		l.tokens[i].Reset()
	}
	l.sequences.Reset()
	l.summary.Reset()
	for _, in := range batch {
		for _, s := range in.Sequences {
			rows := device.Span{Start: len(l.tokens[0].Rows), Len: len(s.IDs)}
			if l.sequences.Add(rows); c.meanPooling {
				l.summary.Mean(rows)
			} else {
				l.summary.Pick(rows.Start)
			}
			for i, id := range s.IDs {
				l.tokens[0].Pick(int(id))
				l.tokens[1].Pick(c.firstPosition + i)
				l.tokens[2].Pick(min(int(s.Segments[i]), c.Segments-1))
			}
		}
	}
	if c.buckets.count > 0 {
		l.distances.load(c.buckets, l.sequences.Longest())
	}
}

package encoder

import "github.com/logictool/logictool/neural/internal/op"

// Hidden adds to g the last hidden states of every token of in.
func (m *BERT) Hidden(g *op.Graph, in *Input) *op.Tensor {
	l := &bertLayout{config: &m.config}
	l.load([]*Input{in})
	return m.encode(g, l, nil)
}

// Pooled adds to g what a classifier gets for each sequence of in.
func (m *BERT) Pooled(g *op.Graph, in *Input) *op.Tensor {
	l := &bertLayout{config: &m.config}
	l.load([]*Input{in})
	return m.pool(g, m.encode(g, l, &l.summary))
}

// DistanceRow returns the embedding of DeBERTa-v3 for a key so many tokens after its query.
func DistanceRow(distance int) int { return buckets{256, 512}.row(distance) }

// BERT returns the body under the head.
func (m *Path) BERT() *BERT { return m.bert }

// BERT returns the body under the head.
func (m *Classifier) BERT() *BERT { return m.bert }

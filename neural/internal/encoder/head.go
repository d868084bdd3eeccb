package encoder

import (
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/weights"
)

// A Classifier is the plain head: one linear layer on the pooled output of a [BERT], as in
// transformers' models for sequence classification and multiple choice.
type Classifier struct {
	bert *BERT
	out  linear
}

// NewClassifier puts the head, with its weights at 0, on a BERT. A row of its logits has a column for each class.
func NewClassifier(bert *BERT, classes int) *Classifier {
	c := &bert.config
	return &Classifier{bert, newLinear(&bert.weights, weights.Normal(c.Deviation), c.Width, classes, "classifier")}
}

// Weights implements [Encoder].
func (m *Classifier) Weights() *weights.Set { return &m.bert.weights }

// Build implements [Encoder].
func (m *Classifier) Build(g *op.Graph) (*op.Tensor, func([]*Input)) {
	l := &bertLayout{config: &m.bert.config}
	pooled := m.bert.pool(g, m.bert.encode(g, l, &l.summary))
	return m.out.forward(g, g.Dropout(pooled, m.bert.config.Dropout)), l.load
}

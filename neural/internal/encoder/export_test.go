package encoder

import "github.com/logictool/logictool/neural/internal/op"

// Hidden adds to g the last hidden states of every token of in.
func (m *BERT) Hidden(g *op.Graph, in *Input) *op.Tensor {
	l := &bertLayout{config: &m.config}
	l.load([]*Input{in})
	return m.encode(g, l, nil)
}

// BERT returns the body under the head.
func (m *Path) BERT() *BERT { return m.bert }

// BERT returns the body under the head.
func (m *Classifier) BERT() *BERT { return m.bert }

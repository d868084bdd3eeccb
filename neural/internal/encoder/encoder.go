// Package encoder holds the models. They take numbers, which package feature makes of text,
// and give a logit for each statement or option.
//
// [Looped] reads theories of facts and rules. [BERT] is the body of a pretrained model, on which
// stands a head: the plain [Classifier], PathReasoner's [Path], or for theories [Sentences].
package encoder

import (
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/weights"
)

// MaxDepth bounds the layers of a BERT and the loops of [Looped]. The time to order a graph grows with its square.
const MaxDepth = 128

// An Encoder is a model with its weights.
type Encoder interface {
	Weights() *weights.Set

	// Build adds the model to g. Before each run, load lays out a batch, whose
	// logits then follow each other, a row each.
	Build(g *op.Graph) (logits *op.Tensor, load func(batch []*Input))
}

// An Input is a context and its statements, as numbers.
type Input struct {
	Logits    int
	Tokens    int  // the rows that it takes in the model: a measure of its cost
	Truncated bool // the context was too long, and lost its end

	Theories  []Theory   // for Looped
	Sequences []Sequence // for a BERT
	Graphs    []Graph    // for Sentences
}

// A Sequence is the tokens of a context and one statement.
type Sequence struct {
	IDs, Segments []int32

	// For Path:
	Atoms []Atom
	Links []GradedLink
}

// AddSequence appends a sequence, which has one logit.
func (in *Input) AddSequence(s Sequence) {
	in.Sequences = append(in.Sequences, s)
	in.Logits++
	in.Tokens += len(s.IDs)
}

// AddTheory appends a theory, which has a logit for each candidate.
func (in *Input) AddTheory(t Theory) {
	in.Theories = append(in.Theories, t)
	in.Logits += len(t.Candidates)
	in.Tokens += len(t.Context) + len(t.Candidates)
}

// AddGraph appends a graph, with the logits that [Graph] describes.
func (in *Input) AddGraph(t Graph) {
	in.Graphs = append(in.Graphs, t)
	in.Logits += t.Candidates() + len(t.Sentences)
	for _, s := range t.Sentences {
		in.Logits += LinkKinds * len(s.Pairs)
		in.Tokens += len(s.IDs)
	}
}

// Parts returns inputs that can go through the model apart, and whose logits in turn are those of in.
func (in *Input) Parts() (parts []*Input) {
	next := func() *Input {
		parts = append(parts, &Input{})
		return parts[len(parts)-1]
	}
	for _, t := range in.Theories {
		next().AddTheory(t)
	}
	for _, s := range in.Sequences {
		next().AddSequence(s)
	}
	for _, t := range in.Graphs {
		next().AddGraph(t)
	}
	return parts
}

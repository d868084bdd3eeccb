package encoder

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/weights"
)

// A LoopedConfig is the shape of a [Looped]. A run stores it.
type LoopedConfig struct {
	Loops      int      `json:"loops"`
	Width      int      `json:"width"` // of a unit
	Heads      int      `json:"heads"`
	TokenWidth int      `json:"token_width"`
	TokenHeads int      `json:"token_heads"`
	Positions  int      `json:"positions"` // of words and of clauses, counted from each end
	Vocabulary []string `json:"vocabulary"`

	// Relations are RuleBERT's, such as "child of". They have embeddings of their
	// own, because its rules are the same in every record, and may be left unsaid.
	Relations []string `json:"relations,omitempty"`
}

// MaxRelations bounds [LoopedConfig.Relations].
const MaxRelations = 4096

// DefaultLooped returns the model that learns in minutes.
func DefaultLooped(loops int, vocabulary []string) LoopedConfig {
	return LoopedConfig{Loops: loops, Width: 64, Heads: 4, TokenWidth: 32, TokenHeads: 2, Positions: 12, Vocabulary: vocabulary}
}

// Looped is a small transformer whose units are sentences. Beside the context
// stand candidate facts, each subject with each predicate, and one block,
// applied again and again, works out their probabilities.
type Looped struct {
	config  LoopedConfig
	weights weights.Set

	tables      []*op.Param // in the order of loopedTables
	sentence    block
	tokenNorm   norm
	gates       [2]linear // two, so that a word can match as a subject and as an object apart
	clauseGates *op.Param // added to the first, by the place of a word's clause
	pairs       *op.Param
	toUnit      linear
	roles       *op.Param // of a unit: context or candidate
	core        block
	headNorm    norm
	hidden      linear
	logit       linear
}

// NewLooped makes the model, with its weights at 0.
func NewLooped(dev device.Device, c LoopedConfig) (*Looped, error) {
	for _, n := range []int{c.Loops, c.Width, c.Heads, c.TokenWidth, c.TokenHeads, c.Positions, len(c.Vocabulary)} {
		if n < 1 || n > 1024 {
			return nil, errors.New("a size of the looped encoder is not from 1 to 1024")
		}
	}
	if c.Width%c.Heads != 0 || c.TokenWidth%c.TokenHeads != 0 {
		return nil, errors.New("the heads of the looped encoder do not divide its width")
	}
	if len(c.Relations) > MaxRelations || c.Loops > MaxDepth {
		return nil, errors.New("the looped encoder has too many relations or loops")
	}
	m := &Looped{config: c, weights: weights.Set{Device: dev}}
	w := &m.weights
	dense := func(in, out int, name string) linear { return newLinear(w, fanIn(in), in, out, name) }
	layerNorm := func(width int, name string) norm { return newNorm(w, width, smallEpsilon, name) }
	m.tables = []*op.Param{
		w.Matrix(weights.Normal(1), len(c.Vocabulary), c.TokenWidth, "tokens.weight"),
		w.Matrix(weights.Normal(0.5), c.Positions, c.TokenWidth, "words_before.weight"),
		w.Matrix(weights.Normal(0.5), c.Positions, c.TokenWidth, "words_after.weight"),
		w.Matrix(weights.Normal(0.7), c.Positions, c.TokenWidth, "clauses_before.weight"),
		w.Matrix(weights.Normal(0.7), c.Positions, c.TokenWidth, "clauses_after.weight"),
	}
	if len(c.Relations) > 0 {
		m.tables = append(m.tables, w.Matrix(weights.Normal(0.5), len(c.Relations), c.TokenWidth, "relations.weight"))
	}
	m.sentence = newPreNormBlock(w, c.TokenWidth, c.TokenHeads, "sentence")
	m.tokenNorm = layerNorm(c.TokenWidth, "token_norm")
	for i := range m.gates {
		m.gates[i] = newLinear(w, weights.Uniform(0.5/math.Sqrt(float64(c.TokenWidth))), c.TokenWidth, 2*c.Heads, fmt.Sprint("gates.", i))
	}
	m.clauseGates = w.Matrix(c.firstGates, earlierClause+c.Positions, 2*c.Heads, "clause_gates.weight")
	m.pairs = w.Vector(firstPairs, c.Heads*device.PairKinds, "pairs.bias")
	m.toUnit = dense(c.TokenWidth, c.Width, "to_unit")
	m.roles = w.Matrix(weights.Normal(0.5), 2, c.Width, "roles.weight")
	m.core = newPreNormBlock(w, c.Width, c.Heads, "core")
	m.headNorm = layerNorm(c.Width, "head.norm")
	m.hidden, m.logit = dense(c.Width, c.Width, "head.hidden"), dense(c.Width, 1, "head.logit")
	return m, nil
}

// firstGates sends each head out from one clause of a sentence, and has all of them
// arrive at its last. So the premises of a rule begin with a head each.
func (c *LoopedConfig) firstGates(i int, _ *rand.Rand) float64 {
	place, head, query := i/(2*c.Heads), i%c.Heads, i%(2*c.Heads) < c.Heads
	switch {
	case place == onlyClause, place == lastClause && !query, query && place >= earlierClause && head == (place-earlierClause)%c.Heads,
		place == lastClause && head == c.Heads-1:
		return 1.7
	}
	return 0
}

// firstPairs has the context attend to candidates, and candidates to the context.
// Otherwise the rules, which share many words, would mostly see each other.
func firstPairs(i int, _ *rand.Rand) float64 {
	if kind := i % device.PairKinds; kind == device.ContextKey || kind == device.KeyKinds+device.CandidateKey {
		return -3
	}
	return 0
}

// Weights implements [Encoder].
func (m *Looped) Weights() *weights.Set { return &m.weights }

// Build implements [Encoder].
func (m *Looped) Build(g *op.Graph) (*op.Tensor, func([]*Input)) {
	l := &loopedLayout{model: m}
	l.match = device.Match{Groups: &l.groups, Heads: m.config.Heads}

	// Each distinct form of sentence is encoded once: tokens × TokenWidth.
	tokens := m.tokenNorm.forward(g, m.sentence.preNorm(g, embed(g, m.tables, l.tokens[:]), &l.forms, nil))

	// bias[i, j] = Σ_w Q[i,w]·K[j,w] over both sets of gates, + a bias for the kind of pair.
	content := g.Mix(tokens, &l.content)
	gates := g.Add(g.Mix(g.Param(m.clauseGates), &l.clauses), m.gates[0].forward(g, content))
	bias := g.Add(g.Match(gates, g.Param(m.pairs), &l.match), g.Match(m.gates[1].forward(g, content), g.Param(m.pairs), &l.match))

	// units × Width: the context, with a copy of each general rule for each subject, and the candidates.
	units := g.Mix(m.toUnit.forward(g, g.Mix(tokens, &l.pool)), &l.copies)
	units = g.Add(g.Mix(g.Param(m.roles), &l.roles), units)
	for range m.config.Loops {
		units = m.core.preNorm(g, units, &l.groups, bias)
	}

	candidates := m.headNorm.forward(g, g.Mix(units, &l.candidates))
	return m.logit.forward(g, g.Activate(m.hidden.forward(g, candidates), device.GELU)), l.load
}

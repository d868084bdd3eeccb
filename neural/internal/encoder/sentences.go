package encoder

import (
	"errors"
	"fmt"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/weights"
)

// A SentencesConfig is the shape of a [Sentences]. A run stores it.
type SentencesConfig struct {
	Layers int `json:"layers"` // of the pretrained encoder, from the first, that read a sentence
	Loops  int `json:"loops"`
}

// The sizes of the trained parts of [Sentences].
const (
	readerWidth  = 64
	readerBlocks = 2
	readerHeads  = 4
	stateWidth   = 32 // of a candidate
	messageWidth = 16
	hiddenWidth  = 64
)

// Sentences is a pretrained encoder that reads each sentence of a theory alone, under a looped core.
//
// The reader gives each sentence a probability, and links it to the candidate facts that are its premises and its
// conclusion. Training supervises both from the theory's program. The core sees nothing else of the text: it passes
// messages along the links, again and again, and has to learn what a rule implies.
type Sentences struct {
	bert   *BERT
	config SentencesConfig

	project     linear
	roles       *op.Param
	blocks      []block
	tokenNorm   norm
	probability mlp
	pairHidden  linear
	places      *op.Param
	links       [LinkKinds]linear

	start      *op.Param // the first state of every candidate
	stateNorm  norm
	asPremise  [2]linear // what a candidate tells a rule that needs it, or its denial
	conjoin    mlp       // from the sum of a rule's premises
	conclude   mlp       // to what the rule tells its conclusion
	update     mlp
	answerNorm norm
	answer     mlp
}

// An mlp is two linear layers with GELU between them.
type mlp struct{ up, down linear }

func (m mlp) forward(g *op.Graph, x *op.Tensor) *op.Tensor {
	return m.down.forward(g, g.Activate(m.up.forward(g, x), device.GELU))
}

// NewSentences makes the model, with its weights at 0. Training leaves the pretrained ones as they are.
func NewSentences(dev device.Device, body BERTConfig, c SentencesConfig) (*Sentences, error) {
	if c.Layers < 1 || c.Layers > body.Layers || c.Loops < 1 || c.Loops > MaxDepth {
		return nil, errors.New("the layers or the loops of the sentence reader are out of range")
	}
	body.Layers, body.Dropout, body.AttentionDropout = c.Layers, 0, 0
	m := &Sentences{bert: NewBERT(dev, body, 0), config: c}
	w := &m.bert.weights
	for _, p := range w.Params {
		p.Frozen = true
	}
	const prefix = "sentences."
	dense := func(in, out int, name string) linear { return newLinear(w, fanIn(in), in, out, prefix+name) }
	twoLayers := func(in, out int, name string) mlp {
		return mlp{dense(in, hiddenWidth, name+".up"), dense(hiddenWidth, out, name+".down")}
	}

	m.project = dense(body.Width, readerWidth, "project")
	m.roles = w.Matrix(weights.Normal(0.3), int(roleCount), readerWidth, prefix+"roles.weight")
	for i := range readerBlocks {
		m.blocks = append(m.blocks, newPreNormBlock(w, readerWidth, readerHeads, fmt.Sprint(prefix, "block.", i)))
	}
	m.tokenNorm = newNorm(w, readerWidth, smallEpsilon, prefix+"token_norm")
	m.probability = twoLayers(readerWidth, 1, "probability")
	m.pairHidden = dense(3*readerWidth, 2*hiddenWidth, "pairs")
	m.places = w.Matrix(weights.Normal(0.5), int(placeCount), 2*hiddenWidth, prefix+"places.weight")
	for i := range m.links {
		name := fmt.Sprint(prefix, "links.", i)
		// Most pairs are no link, and a core that starts with all of them half open hears only noise.
		m.links[i] = linear{w.Matrix(fanIn(2*hiddenWidth), 1, 2*hiddenWidth, name+".weight"), w.Vector(weights.Constant(-3), 1, name+".bias")}
	}

	m.start = w.Matrix(weights.Normal(0.5), 1, stateWidth, prefix+"start.weight")
	m.stateNorm = newNorm(w, stateWidth, smallEpsilon, prefix+"state_norm")
	m.asPremise = [2]linear{dense(stateWidth, messageWidth, "premise"), dense(stateWidth, messageWidth, "denied_premise")}
	m.conjoin = twoLayers(messageWidth, messageWidth, "conjoin")
	m.conclude = twoLayers(messageWidth, messageWidth, "conclude")
	m.update = twoLayers(stateWidth+messageWidth, stateWidth, "update")
	m.answerNorm = newNorm(w, stateWidth, smallEpsilon, prefix+"answer_norm")
	m.answer = twoLayers(stateWidth, 1, "answer")
	return m, nil
}

// Weights implements [Encoder].
func (m *Sentences) Weights() *weights.Set { return &m.bert.weights }

// Build implements [Encoder]. The logits are in the order that [Graph] describes.
func (m *Sentences) Build(g *op.Graph) (*op.Tensor, func([]*Input)) {
	l := &sentencesLayout{bertLayout: bertLayout{config: &m.bert.config}}
	probabilities, links := m.read(g, l)
	logits := g.Mix(m.derive(g, l, probabilities, links), &l.logits[candidateLogits])
	logits = g.Add(g.Mix(probabilities, &l.logits[sentenceLogits]), logits)
	for kind, link := range links {
		logits = g.Add(g.Mix(link, &l.logits[linkLogits+kind]), logits)
	}
	return logits, l.load
}

// read returns the logit of each sentence's probability, and for each pair that of each kind of link.
func (m *Sentences) read(g *op.Graph, l *sentencesLayout) (probabilities *op.Tensor, links [LinkKinds]*op.Tensor) {
	const dropout = 0.1 // so that no one feature of a word decides
	tokens := m.project.forward(g, g.Dropout(m.bert.encode(g, &l.bertLayout, nil), dropout))
	tokens = g.Add(g.Mix(g.Param(m.roles), &l.roles), tokens)
	for i := range m.blocks {
		tokens = m.blocks[i].preNorm(g, tokens, &l.sequences, nil)
	}
	tokens = m.tokenNorm.forward(g, tokens)
	sentences := g.Mix(tokens, &l.wholeSentences)

	pairs := m.pairHidden.forward(g, g.Concat(g.Mix(tokens, &l.predicates), g.Mix(tokens, &l.subjects), g.Mix(sentences, &l.pairSentences)))
	pairs = g.Activate(g.Add(g.Mix(g.Param(m.places), &l.places), pairs), device.GELU)
	for kind := range links {
		links[kind] = m.links[kind].forward(g, pairs)
	}
	return m.probability.forward(g, sentences), links
}

// derive returns the logit of each candidate. Each loop applies every instance of every sentence once.
func (m *Sentences) derive(g *op.Graph, l *sentencesLayout, probabilities *op.Tensor, links [LinkKinds]*op.Tensor) *op.Tensor {
	// A link's weight is a sigmoid and no softmax, so a rule can have any number of premises, and a fact of derivations.
	premise, denied := g.Mix(links[PremiseLink], &l.in.pairs), g.Mix(links[DeniedPremiseLink], &l.in.pairs)
	conclusion := g.Add(g.Mix(links[ConclusionLink], &l.out.pairs), g.Mix(links[GeneralConclusionLink], &l.outGeneral))
	fires := g.Mix(probabilities, &l.instances)

	state := g.Mix(g.Param(m.start), &l.candidates)
	for range m.config.Loops {
		normed := m.stateNorm.forward(g, state)
		premises := g.Add(
			g.Gate(g.Mix(m.asPremise[0].forward(g, normed), &l.in.sources), premise),
			g.Gate(g.Mix(m.asPremise[1].forward(g, normed), &l.in.sources), denied))
		rules := m.conclude.forward(g, g.Gate(m.conjoin.forward(g, g.Mix(premises, &l.in.sums)), fires))
		derivations := g.Mix(g.Gate(g.Mix(rules, &l.out.sources), conclusion), &l.out.sums)
		state = g.Add(state, m.update.forward(g, g.Concat(normed, derivations)))
	}
	return m.answer.forward(g, m.answerNorm.forward(g, state))
}

package encoder

import (
	"fmt"
	"math"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/weights"
)

// Path is PathReasoner's Reasoning Path Modeling (section 4.2 of the paper) on a
// BERT. The reasoning path of a context, a question and one option is a sequence
// of units: for each atom its function symbol, then its variables.
type Path struct {
	bert   *BERT
	config PathConfig

	kinds, symbols, positions *op.Param
	embedNorm                 norm
	layers                    []pathLayer
	classifier                linear
}

type pathLayer struct {
	block
	inAtom, crossAtom linear   // W_in and W_crs: a row for each head
	graded            []linear // as W_crs, for each polarity of a graded link
}

// NewPath puts the path head, with its weights at 0, on a BERT.
func NewPath(bert *BERT, c PathConfig) (*Path, error) {
	b := &bert.config
	if err := c.check(b.Width); err != nil {
		return nil, err
	}
	m := &Path{bert: bert, config: c}
	w, init, d := &bert.weights, weights.Normal(b.Deviation), b.Width
	// A pooled variable has a deviation near 0.5, and must not drown what is added to it.
	m.kinds = w.Matrix(weights.Normal(0.5), unitKinds, d, "path.kinds.weight")
	m.symbols = w.Matrix(weights.Constant(0), 1+len(c.Symbols), d, "path.symbols.weight")
	m.positions = w.Matrix(weights.Normal(0.1), c.Positions, d, "path.positions.weight")
	m.embedNorm = newNorm(w, d, b.Epsilon, "path.norm")
	for i := range c.Layers {
		name := fmt.Sprintf("path.layer.%d.", i)
		layer := pathLayer{block: block{
			heads:      c.Heads,
			qkv:        newLinear(w, init, d, d, name+"query", name+"key", name+"value"),
			out:        newLinear(w, init, d, d, name+"out"),
			attendNorm: newNorm(w, d, b.Epsilon, name+"attend_norm"),
			up:         newLinear(w, init, d, b.Inner, name+"up"),
			down:       newLinear(w, init, b.Inner, d, name+"down"),
			feedNorm:   newNorm(w, d, b.Epsilon, name+"feed_norm"),
		}}
		if c.Attention && c.InAtom {
			layer.inAtom = newLinear(w, init, 2*d, c.Heads, name+"in_atom")
		}
		if c.Attention && c.CrossAtom {
			layer.crossAtom = newLinear(w, init, d, c.Heads, name+"cross_atom")
		}
		for j := 0; j < len(polarities) && c.UsesGradedLinks(); j++ {
			// A unit's score for itself is about the root of a head's width. With a bias of 0, a link would start unseen.
			name, bias := name+polarities[j], weights.Constant(math.Sqrt(float64(d/c.Heads))/2)
			layer.graded = append(layer.graded, linear{w.Matrix(init, c.Heads, d, name+".weight"), w.Vector(bias, c.Heads, name+".bias")})
		}
		m.layers = append(m.layers, layer)
	}
	features := 2
	if c.Attention {
		features++
	}
	m.classifier = newLinear(w, init, features*d, 1, "path.classifier")
	return m, nil
}

// Weights implements [Encoder].
func (m *Path) Weights() *weights.Set { return &m.bert.weights }

// Build implements [Encoder].
func (m *Path) Build(g *op.Graph) (*op.Tensor, func([]*Input)) {
	l := m.newLayout()
	tokens := m.bert.encode(g, &l.bertLayout, nil)
	a := m.units(g, l, tokens)
	var path *op.Tensor
	for i := range m.layers {
		a, path = m.layer(g, l, &m.layers[i], a)
	}
	// H_cls ‖ MeanPool(H_t) ‖ H_p
	features := []*op.Tensor{m.bert.pool(g, g.Mix(tokens, &l.summary)), g.Mix(a, &l.allUnits)}
	if path != nil {
		features = append(features, path)
	}
	return m.classifier.forward(g, g.Dropout(g.Concat(features...), m.bert.config.Dropout)), l.load
}

// units returns A: units × d.
func (m *Path) units(g *op.Graph, l *pathLayout, tokens *op.Tensor) *op.Tensor {
	// Eq. 6: a variable is the mean of its tokens, and a symbol is learned. Eq. 7: positions.
	a := g.Add(embed(g, []*op.Param{m.kinds, m.symbols, m.positions}, l.tables[:]), g.Mix(tokens, &l.variables))
	return g.Dropout(m.embedNorm.forward(g, a), m.bert.config.Dropout)
}

// layer returns H_t, and H_p if there is path attention.
func (m *Path) layer(g *op.Graph, l *pathLayout, w *pathLayer, a *op.Tensor) (next, path *op.Tensor) {
	c := &m.bert.config
	attended := w.out.forward(g, g.Attend(w.qkv.forward(g, a), w.heads, &l.paths, nil, c.AttentionDropout)) // H_SA
	if m.config.Attention {
		// Eq. 14: H_seq = softmax(A·Aᵀ/√d + M_in-h + M_crs-h)·A, each head on its own columns of A.
		sequence := g.Attend(g.Concat(a, a, a), w.heads, &l.paths, m.structure(g, l, w, a), 0)
		// Eq. 15: an atom is the mean of its units, and the path that of its atoms.
		path = g.Mix(g.Mix(sequence, &l.atoms), &l.allAtoms)
		attended = g.Add(g.Mix(path, &l.repeat), attended) // H_PA + H_SA
	}
	a = w.attendNorm.forward(g, g.Add(a, g.Dropout(attended, c.Dropout)))
	return w.feedNorm.forward(g, g.Add(a, g.Dropout(w.feedForward(g, a), c.Dropout))), path
}

// structure returns M_in-h + M_crs-h, or nil if both are left out.
func (m *Path) structure(g *op.Graph, l *pathLayout, w *pathLayer, a *op.Tensor) (sum *op.Tensor) {
	if m.config.InAtom {
		// Eq. 8: s_in = LeakyReLU(W_in·tanh(V ‖ S)). Eq. 9 and 12: M_in-h = Σ αᵢ·M_inⁱ.
		atoms := g.Activate(g.Concat(g.Mix(a, &l.arguments), g.Mix(a, &l.symbols)), device.Tanh)
		sum = g.Diffuse(w.inAtom.forward(g, atoms), &l.inAtom)
	}
	if !m.config.CrossAtom {
		return sum
	}
	// Eq. 10: s_crs = LeakyReLU(W_crs·(V_p + V_q)/2). Eq. 11 and 13: M_crs-h = Σ βᵢ·M_crsⁱ.
	cross := g.Diffuse(w.crossAtom.forward(g, a), &l.crossAtom)
	// Our addition: a graded link gets the score of Eq. 10 times its similarity, and is not diffused.
	for i, score := range w.graded {
		cross = g.Add(g.Diffuse(g.Mix(score.forward(g, a), &l.graded[i].ends), &l.graded[i].Diffusion), cross)
	}
	if sum == nil {
		return cross
	}
	return g.Add(sum, cross)
}

// Maps returns the map of Figure 4 for each sequence of in: the softmax of Eq. 14 in
// the last layer, as a mean over the heads. It is nil if there is no path attention.
func (m *Path) Maps(in *Input) ([][][]float64, error) {
	if !m.config.Attention || in.Logits == 0 {
		return nil, nil
	}
	g, l, last := op.NewGraph(m.Weights().Device, device.Float32, false), m.newLayout(), len(m.layers)-1
	a := m.units(g, l, m.bert.encode(g, &l.bertLayout, nil))
	for i := range last {
		a, _ = m.layer(g, l, &m.layers[i], a)
	}
	heads := m.config.Heads
	if err := g.Compile(g.AttentionWeights(g.Concat(a, a, a), heads, &l.paths, m.structure(g, l, &m.layers[last], a)), nil); err != nil {
		return nil, err
	}
	l.load([]*Input{in})
	all, err := g.Run(0)
	if err != nil {
		return nil, err
	}
	maps := make([][][]float64, len(l.paths.List))
	for s, group := range l.paths.List {
		for i := range group.Len {
			row := make([]float64, group.Len)
			for head := range heads {
				for j, x := range all[group.Block(head, heads).Start+i*group.Width:][:group.Len] {
					row[j] += float64(x) / float64(heads)
				}
			}
			maps[s] = append(maps[s], row)
		}
	}
	return maps, nil
}

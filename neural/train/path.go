package train

import (
	"slices"

	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/run"
)

// PathSettings shapes the path head: Table 9 of PathReasoner, and the ablations of its Table 3.
type PathSettings struct {
	PathLayers int `json:"path_layers"`
	PathHeads  int `json:"path_heads"`

	DiffusionOrder     int     `json:"diffusion_order"`      // N; 1 for no diffusion
	InAtomDiffusion    float64 `json:"in_atom_diffusion"`    // α₁; the higher orders share the rest equally
	CrossAtomDiffusion float64 `json:"cross_atom_diffusion"` // β₁, likewise
	LeakyRate          float64 `json:"leaky_rate"`

	PathAttention bool `json:"path_attention"`
	InAtom        bool `json:"in_atom"`
	CrossAtom     bool `json:"cross_atom"`
	Roles         bool `json:"roles"`        // a variable is told its place in its atom, and whether it is negated
	GradedLinks   bool `json:"graded_links"` // cross-atom attention also joins statements that say nearly the same thing
}

// paperPath returns the paper's best for ReClor.
func paperPath() PathSettings {
	return PathSettings{
		PathLayers: 3, PathHeads: 4, DiffusionOrder: 2, InAtomDiffusion: 0.2, LeakyRate: 0.02,
		PathAttention: true, InAtom: true, CrossAtom: true, Roles: true, GradedLinks: true,
	}
}

// setHead gives a model the head that the settings describe. It keeps the
// tables of an earlier path head, so that the weights of that one fit.
func (s *Settings) setHead(m *run.Model) error {
	earlier := m.Path
	if m.Path = nil; s.Head != "path" && len(m.Rules) == 0 {
		return nil
	}
	x, err := m.Extractor() // for the plain head, only to find faults in the rules
	if err != nil || s.Head != "path" {
		return err
	}
	m.Path = &encoder.PathConfig{
		Layers: s.PathLayers, Heads: s.PathHeads, Order: s.DiffusionOrder,
		Alpha1: s.InAtomDiffusion, Beta1: s.CrossAtomDiffusion, Leak: s.LeakyRate,
		Attention: s.PathAttention, InAtom: s.InAtom, CrossAtom: s.CrossAtom, Roles: s.Roles, Graded: s.GradedLinks,
		Positions: 128, Symbols: x.Symbols(),
	}
	if earlier == nil {
		return nil
	}
	if s.PathHeads != earlier.Heads || s.PathAttention != earlier.Attention {
		return option.Errorf("%s has weights of another shape; keep its {PathHeads} and {PathAttention}", s.Init)
	}
	m.Path.Positions, m.Path.Symbols = earlier.Positions, earlier.Symbols
	return nil
}

// Links counts the training questions in which the path head has something to attend to.
type Links struct {
	Exact int `json:"exact"` // a variable occurs in two atoms
	Any   int `json:"any"`   // that, or two atoms have a graded link
}

func countLinks(examples []*example) *Links {
	var n Links
	for _, ex := range examples {
		exact := slices.ContainsFunc(ex.input.Sequences, repeatsVariable)
		if exact {
			n.Exact++
		}
		if exact || slices.ContainsFunc(ex.input.Sequences, func(s encoder.Sequence) bool { return len(s.Links) > 0 }) {
			n.Any++
		}
	}
	return &n
}

func repeatsVariable(s encoder.Sequence) bool {
	atomOf := map[int]int{}
	for i, atom := range s.Atoms {
		for _, v := range atom.Variables {
			if earlier, ok := atomOf[v.ID]; ok && earlier != i {
				return true
			}
			atomOf[v.ID] = i
		}
	}
	return false
}

package encoder

import (
	"errors"

	"github.com/logictool/logictool/internal/option"
)

// A PathConfig is the shape of a [Path]: the settings of Table 9, and the
// ablations of Table 3. A run stores it.
type PathConfig struct {
	Layers int     `json:"layers"` // L
	Heads  int     `json:"heads"`
	Order  int     `json:"order"`  // N; 1 is no diffusion
	Alpha1 float64 `json:"alpha1"` // the higher orders share 1 − α₁ equally
	Beta1  float64 `json:"beta1"`
	Leak   float64 `json:"leak"`

	Attention bool `json:"attention"` // path attention stands beside self-attention
	InAtom    bool `json:"in_atom"`
	CrossAtom bool `json:"cross_atom"`
	Roles     bool `json:"roles"`                  // a variable is told its place in its atom, and whether it is negated
	Graded    bool `json:"graded_links,omitempty"` // cross-atom attention also follows each GradedLink

	Positions int      `json:"positions"` // later units share the last
	Symbols   []string `json:"symbols"`   // any other has the embedding of its category alone
}

// UsesGradedLinks reports whether the head has an attention that follows them.
func (c *PathConfig) UsesGradedLinks() bool { return c.Graded && c.Attention && c.CrossAtom }

func (c *PathConfig) check(width int) error {
	switch {
	case min(c.Layers, c.Heads, c.Order, c.Positions) < 1 || max(c.Layers, c.Order) > 64 || max(c.Positions, len(c.Symbols)) > 1<<16:
		return errors.New("a size of the path head is out of range")
	case width%c.Heads != 0:
		return option.Errorf("{PathHeads} is %d, which does not divide the encoder's width of %d", c.Heads, width)
	}
	return nil
}

// orders returns the coefficients of Eq. 12 or 13, which sum to 1.
func (c *PathConfig) orders(first float64) []float32 {
	if c.Order == 1 {
		return []float32{1}
	}
	orders := []float32{float32(first)}
	for range c.Order - 1 {
		orders = append(orders, float32((1-first)/float64(c.Order-1)))
	}
	return orders
}

package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/logictool/logictool/neural/score"
)

// An attention is the drawing of a path map, as in Figure 4 of PathReasoner. A cell is 20 units wide.
type attention struct {
	Units       []unit
	Side        int // of the square of cells
	Margin      int // for the labels, to its left and above it
	Width       int
	Height      int
	Borders     []int   // between atoms
	Option      int     // where the units of the option begin
	Least, Most float64 // the ends of the scale
	Strongest   []link
}

type unit struct {
	variable
	Symbol   bool
	Gloss    string // the words of a variable, or the arguments of a symbol
	At       int
	Weights  []weight
	Received weight // the mean of its column
}

type weight struct {
	At           int
	Value, Shade float64
}

// A link is one cell of the map.
type link struct {
	From, To *unit
	Value    float64
}

const (
	cellSide  = 20
	strongest = 3
)

func (v variables) attention(m score.PathMap) *attention {
	n := len(m.Units)
	a := &attention{Units: make([]unit, n), Side: n * cellSide, Margin: 56, Option: n * cellSide, Least: 1}
	var links []link
	for i, u := range m.Units {
		shown := &a.Units[i]
		if shown.Label, shown.Symbol, shown.At = u.Label, u.Symbol, i*cellSide; !u.Symbol {
			shown.variable, shown.Gloss = v.of(u.Label), v.gloss(u.Label)
		} else {
			shown.Gloss = arguments(m.Units[i+1:])
		}
		if i > 0 && u.Atom != m.Units[i-1].Atom {
			a.Borders = append(a.Borders, shown.At)
		}
		if u.Option {
			a.Option = min(a.Option, shown.At)
		}
		a.Margin = max(a.Margin, 12+7*utf8.RuneCountInString(u.Label))
		a.Least, a.Most = min(a.Least, slices.Min(m.Weights[i])), max(a.Most, slices.Max(m.Weights[i]))
		for j, w := range m.Weights[i] {
			shown.Received.Value += m.Weights[j][i] / float64(n)
			if m.Units[j].Atom != u.Atom {
				links = append(links, link{shown, &a.Units[j], w})
			}
		}
	}
	for i := range a.Units {
		u := &a.Units[i]
		u.Received.Shade = a.shade(u.Received.Value)
		for j, w := range m.Weights[i] {
			u.Weights = append(u.Weights, weight{j * cellSide, w, a.shade(w)})
		}
	}
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(b.Value, a.Value) })
	a.Strongest = links[:min(len(links), strongest)]
	a.Width, a.Height = a.Margin+a.Side+22, a.Margin+a.Side+32
	return a
}

func (a *attention) shade(w float64) float64 { return round((w - a.Least) / max(a.Most-a.Least, 1e-6)) }

// arguments returns the labels before the next symbol, as in "A, ¬B".
func arguments(units []score.PathUnit) string {
	var labels []string
	for i := 0; i < len(units) && !units[i].Symbol; i++ {
		labels = append(labels, units[i].Label)
	}
	return strings.Join(labels, ", ")
}

// Upright reports whether a label fits above its column without being turned.
func (u unit) Upright() bool { return utf8.RuneCountInString(u.Label) <= 2 }

// OptionSide is the extent of the option's units.
func (a *attention) OptionSide() int { return a.Side - a.Option }

package score

import (
	"cmp"
	"context"

	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/feature"
)

// A PathMap is the path attention over the reasoning path of one option, as in Figure 4 of PathReasoner.
type PathMap struct {
	Units []PathUnit
	// Weights[i][j] is how much unit i attends to unit j in the last layer, as a mean over the heads.
	Weights [][]float64
	Links   []PathLink
}

// A PathLink joins two variables that say nearly the same thing, or with Opposed nearly the opposite.
type PathLink struct {
	From, To   int     // among the units
	Similarity float64 // above 0, and at most 1
	Opposed    bool
}

// A PathUnit is a function symbol, or one occurrence of a variable.
type PathUnit struct {
	Label  string // "If", or "¬A"
	Text   string // of a variable
	Atom   int    // its atom's place in the path
	Symbol bool
	Option bool // it comes from the option, and not from the context or the question
}

// PathMaps returns a map for each option of q, or nil if the scorer has no path attention.
func PathMaps(ctx context.Context, s Scorer, q Query) ([]PathMap, error) {
	m, ok := unwrap(s).(*model)
	if !ok {
		return nil, nil
	}
	head, ok := m.network.Encoder.(*encoder.Path)
	if !ok || q.Options == nil {
		return nil, nil
	}
	in, outputs, paths, err := m.network.Reader.(*feature.Paths).Describe(ctx, choiceOf(q))
	if err != nil {
		return nil, err
	}
	maps, parts := make([]PathMap, len(outputs)), in.Parts()
	for i, o := range outputs {
		weights, err := head.Maps(parts[o.Logit])
		if err = cmp.Or(ctx.Err(), err); err != nil || weights == nil {
			return nil, err
		}
		maps[i] = PathMap{Units: unitsOf(paths[o.Logit].Atoms), Weights: weights[0]}
		for _, l := range paths[o.Logit].Links {
			maps[i].Links = append(maps[i].Links, PathLink{l.From, l.To, float64(l.Similarity), l.Opposed})
		}
	}
	return maps, nil
}

func unitsOf(atoms []feature.Atom) (units []PathUnit) {
	for i, atom := range atoms {
		units = append(units, PathUnit{Label: atom.Symbol, Atom: i, Symbol: true, Option: atom.Option})
		for _, v := range atom.Variables {
			units = append(units, PathUnit{Label: v.String(), Text: v.Text, Atom: i, Option: atom.Option})
		}
	}
	return units
}

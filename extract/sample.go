package extract

import (
	"context"
	"slices"
)

// A Sample is the atoms of a context, and of any question about it.
type Sample struct {
	ID      string `json:"id"`
	Atoms   Path   `json:"atoms"`
	Options []Path `json:"options,omitempty"` // each begins with the atoms of Question

	Question Path `json:"-"`
}

// Sample extracts from the texts of a context together with a question and its options,
// so that all share their variables. A question without options is left out.
func (x *Extractor) Sample(ctx context.Context, texts []string, question string, options []string) (Sample, error) {
	own := len(texts)
	if len(options) > 0 {
		texts = slices.Concat(texts, []string{question}, options)
	}
	paths, err := x.Extract(ctx, texts...)
	if err != nil {
		return Sample{}, err
	}
	s := Sample{Atoms: join(paths[:own]...)}
	if len(options) > 0 {
		s.Question = paths[own]
		for _, option := range paths[own+1:] {
			s.Options = append(s.Options, join(s.Question, option))
		}
	}
	return s, nil
}

// join never returns nil, which JSON would write as null.
func join(paths ...Path) Path { return append(Path{}, slices.Concat(paths...)...) }

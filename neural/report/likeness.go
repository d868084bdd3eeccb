package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/logictool/logictool/neural/score"
)

// A likeness is two statements that the path head links, as saying nearly the same or the opposite.
type likeness struct {
	First, Second string
	Relation      string
	Similarity    float64
}

func (l likeness) String() string {
	return fmt.Sprintf("%.2f  %q %s %q", l.Similarity, l.First, l.Relation, l.Second)
}

// likenesses returns the links of a map that reach its option, or else those that do not, with the strongest first.
func likenesses(m score.PathMap, ofOption bool) (list []likeness) {
	for _, link := range m.Links {
		first, second := m.Units[min(link.From, link.To)], m.Units[max(link.From, link.To)]
		l := likeness{first.Text, second.Text, "agrees with", link.Similarity}
		if link.Opposed {
			l.Relation = "opposes"
		}
		if (first.Option || second.Option) == ofOption && !slices.Contains(list, l) {
			list = append(list, l)
		}
	}
	slices.SortStableFunc(list, func(a, b likeness) int { return cmp.Compare(b.Similarity, a.Similarity) })
	return list
}

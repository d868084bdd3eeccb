package junction

import (
	"math"
	"slices"
)

// Best finds the states that agree with the evidence and have the greatest sum
// of scores, which it returns. Scores are at most 0. It sets the score of each
// outcome that those states need to 1.
func (t *Tree) Best(scores Weights) float64 {
	type source struct{ small, large int32 }
	p := t.parts[0]
	best, sources := slices.Repeat([]float64{math.Inf(-1)}, p.entries), make([]source, p.entries)
	best[0] = 0
	scoreOf := func(score *float64) float64 {
		if score == nil {
			return 0
		}
		return *score
	}
	for i, v := range p.variables {
		entries := p.tables[i+1].of(best)
		t.visit(v, scores, func(entry int32, score *float64) { entries[entry] = max(entries[entry], scoreOf(score)) })
	}
	for i := range p.steps {
		s := &p.steps[i]
		large, out := p.tables[s.large].of(best), p.tables[s.out].start
		t.prepare(s)
		for _, base := range t.outer {
			for j, x := range p.tables[s.small].of(best) {
				for _, o := range t.inner {
					from, to := base.large+t.shared[j].large+o.large, out+int(base.out+t.shared[j].out+o.out)
					if sum := x + large[from]; sum > best[to] {
						best[to], sources[to] = sum, source{int32(j), from}
					}
				}
			}
		}
	}
	chosen := make([]int32, len(p.tables)) // the entry of each
	for _, s := range slices.Backward(p.steps) {
		from := sources[p.tables[s.out].start+int(chosen[s.out])]
		chosen[s.small], chosen[s.large] = from.small, from.large
	}
	for i, v := range p.variables {
		wanted, found := p.tables[i+1].of(best)[chosen[i+1]], false
		t.visit(v, scores, func(entry int32, score *float64) {
			if entry == chosen[i+1] && score != nil && *score == wanted && !found {
				*score, found = 1, true
			}
		})
	}
	return best[p.entries-1]
}

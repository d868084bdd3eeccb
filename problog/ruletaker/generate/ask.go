package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

const (
	pairsPerTheory  = 5
	complexShare    = 0.2  // of rows, as in the paper
	maxComplexShare = 0.24 // past which a pair of complex questions is left out
	nearMissShare   = 0.9  // of the underivable questions, where a theory has a near miss
	maxLean         = 2
)

// An asker chooses the questions of a run of theories, and keeps them balanced.
//
// Questions come in pairs of one depth, one true and one false, so labels are
// even in any set of theories. Any fact gives either label, through "not". So
// that "not" does not give the label away, each depth must also ask about as
// many likely facts as unlikely ones: a theory corrects what those before it
// left over.
type asker struct {
	depths        []tally
	rows, complex int

	candidates [][]candidate // by depth, in the present theory
}

// A tally counts the questions of one depth.
type tally struct {
	pairs int
	lean  int // rows that "true unless it says not" answers rightly, less the others

	theories, likely, unlikely int // that had any fact of the depth, one above a half, and one below
}

// oneSided reports whether the depth's facts so seldom lie on one side of a half
// that balancing them would leave it empty. Fixed probabilities can do that.
func (t *tally) oneSided() bool { return t.theories >= 8 && 10*min(t.likely, t.unlikely) < t.theories }

// A candidate is a fact to ask about.
type candidate struct {
	fact    theory.Fact
	side    int // of one half, on which its probability lies: 1, -1 or 0
	complex bool
	asked   [2]bool // as a false and as a true question
}

func newAsker(maxDepth int) *asker {
	return &asker{depths: make([]tally, maxDepth+1), candidates: make([][]candidate, maxDepth+1)}
}

// wantsLikely reports whether the deepest facts should next be above one half.
func (a *asker) wantsLikely(rng *rand.Rand, depth int) bool {
	lean := 0
	for d := depth; d > 0 && lean == 0 && d >= depth-1; d-- {
		lean = a.depths[d].lean
	}
	return lean < 0 || lean == 0 && rng.IntN(2) == 0
}

// ask returns the questions of a theory, in random order.
func (a *asker) ask(rng *rand.Rand, s *proof.Solution) []theory.Literal {
	a.collect(rng, s)
	questions := make([]theory.Literal, 0, 2*pairsPerTheory)
	derives := slices.ContainsFunc(a.candidates[1:], func(c []candidate) bool { return len(c) > 0 })
	for len(questions) < cap(questions) {
		depth := -1 // the emptiest one that has candidates left
		for d, candidates := range a.candidates {
			if len(candidates) > 0 && (depth < 0 || a.depths[d].pairs <= a.depths[depth].pairs) {
				depth = d
			}
		}
		if depth < 0 || depth == 0 && derives && len(questions) > 0 && a.shallowIsAhead() {
			break
		}
		if pair, ok := a.pair(rng, depth); ok {
			questions = append(questions, pair[:]...)
		} else {
			a.candidates[depth] = a.candidates[depth][:0]
		}
	}
	rng.Shuffle(len(questions), func(i, j int) { questions[i], questions[j] = questions[j], questions[i] })
	return questions
}

// shallowIsAhead reports whether depth 0, which never runs out of candidates,
// has more questions than any other.
func (a *asker) shallowIsAhead() bool {
	return !slices.ContainsFunc(a.depths[1:], func(t tally) bool { return t.pairs+1 >= a.depths[0].pairs })
}

func (a *asker) collect(rng *rand.Rand, s *proof.Solution) {
	for d := range a.candidates {
		a.candidates[d] = a.candidates[d][:0]
	}
	for f, n := range s.Facts {
		if n.Depth < 1 || n.Depth >= len(a.candidates) || denies(s.Theory, f) {
			continue
		}
		if answer, err := s.Answer(theory.Literal{Fact: f}); err == nil {
			a.candidates[n.Depth] = append(a.candidates[n.Depth], candidate{fact: f, side: side(answer.Probability), complex: n.Complex})
		}
	}
	for d, candidates := range a.candidates {
		t := &a.depths[d]
		t.theories += min(len(candidates), 1)
		t.likely += count(slices.ContainsFunc(candidates, func(c candidate) bool { return c.side > 0 }))
		t.unlikely += count(slices.ContainsFunc(candidates, func(c candidate) bool { return c.side < 0 }))
	}
	for range (pairsPerTheory + len(a.depths) - 1) / len(a.depths) {
		a.collectShallow(rng, s)
	}
}

func side(probability float64) int {
	switch {
	case probability > 0.5:
		return 1
	case probability < 0.5:
		return -1
	}
	return 0
}

// collectShallow adds an underivable fact and a stated one to depth 0. They are
// alike in form: both attributes or both relations, and neither reflexive.
func (a *asker) collectShallow(rng *rand.Rand, s *proof.Solution) {
	usable := func(f theory.Fact) bool {
		for _, c := range a.candidates[0] {
			if c.fact == f {
				return false
			}
		}
		return f.Subject != f.Object && !denies(s.Theory, f)
	}
	const tries = 32
	near := rng.Float64() < nearMissShare
	for try := range 2 * tries {
		absent, ok := absentFact(rng, s, near && try < tries)
		if !ok || !usable(absent) {
			continue
		}
		offset := rng.IntN(len(s.Theory.Sentences))
		for i := range s.Theory.Sentences {
			stated := &s.Theory.Sentences[(offset+i)%len(s.Theory.Sentences)]
			f, affirms := stated.Conclusion.Fact, !stated.IsRule() && !stated.Conclusion.Negated
			if !affirms || f.IsAttribute() != absent.IsAttribute() || !usable(f) {
				continue
			}
			if answer, err := s.Answer(stated.Conclusion); err == nil {
				present := candidate{fact: f, side: side(answer.Probability), complex: answer.Complex}
				a.candidates[0] = append(a.candidates[0], candidate{fact: absent, side: -1}, present)
				return
			}
		}
	}
}

// pair chooses a true and a false question of one depth, unless they would
// upset the balance.
func (a *asker) pair(rng *rand.Rand, depth int) (pair [2]theory.Literal, ok bool) {
	t, complex := a.depths[depth], a.complex
	for i, label := range [...]int{1, 0} {
		wantComplex := depth > 0 && float64(complex) < complexShare*float64(a.rows+i+1)
		c, side := choose(rng, a.candidates[depth], label, t.lean, wantComplex)
		if c == nil {
			return pair, false
		}
		c.asked[label] = true
		pair[i] = theory.Literal{Fact: c.fact, Negated: (side > 0) != (label == 1)}
		t.lean += side
		complex += count(c.complex)
	}
	const slack = 4 // rows, or no run could begin with a complex pair
	leansTooFar := abs(t.lean) > max(maxLean, abs(a.depths[depth].lean)) && !t.oneSided()
	tooComplex := complex > a.complex && float64(complex) > maxComplexShare*float64(a.rows+2)+slack
	if leansTooFar || tooComplex {
		return pair, false
	}
	t.pairs++
	a.depths[depth], a.rows, a.complex = t, a.rows+2, complex
	return pair, true
}

// choose returns the best candidate for a question with the label, and the side
// of one half on which it counts.
func choose(rng *rand.Rand, candidates []candidate, label, lean int, wantComplex bool) (best *candidate, bestSide int) {
	bestCost := 0.0
	for i := range candidates {
		c := &candidates[i]
		side := c.side
		if c.asked[label] || side == 0 && label == 1 {
			continue
		}
		if side == 0 { // one half is false with "not" and without
			side = -max(min(lean, 1), -1)
			if side == 0 {
				side = 2*rng.IntN(2) - 1
			}
		}
		cost := rng.Float64() + 2*float64(abs(lean+side))
		if c.asked[1-label] {
			cost += 2
		}
		if c.complex != wantComplex {
			cost += 3
		}
		if best == nil || cost < bestCost {
			best, bestSide, bestCost = c, side, cost
		}
	}
	return best, bestSide
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func abs(n int) int { return max(n, -n) }

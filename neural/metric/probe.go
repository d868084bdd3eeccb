package metric

import "slices"

// A ConsistencySummary compares the answers before and after edits that keep the meaning.
type ConsistencySummary struct {
	N      int      `json:"n"`
	Before Estimate `json:"before"` // accuracy on the originals: "Origin" in the paper's Table 5
	After  Estimate `json:"after"`  // on the edited: "Replace"
	Delta  Estimate `json:"delta"`  // After less Before

	// Same is the answers that stay. SameByChance is what it would be if the answers before and after
	// were paired at random, which is 1 for a constant scorer and 1/k for one that guesses among k.
	Same         Estimate `json:"same"`
	SameByChance float64  `json:"same_by_chance"`

	// Both is the questions that are right before and after, and BothConstant that of the best constant.
	Both         Estimate `json:"both"`
	BothConstant float64  `json:"both_constant"`
}

// A ConsistencyTally collects pairs of answers. The zero value is empty.
type ConsistencyTally struct {
	outcomes              sample
	before, after, labels places
}

// The values in the outcomes of a [ConsistencyTally].
const (
	rightBefore = iota
	rightAfter
	rightGained
	sameAnswer
	rightTwice
)

// Add counts the options chosen before and after an edit, and the right one. A negative option is no answer.
func (t *ConsistencyTally) Add(c Cluster, before, after, answer int) {
	was, is := one(before == answer), one(after == answer)
	t.outcomes.add(c, 1, was, is, is-was, one(before == after && before >= 0), was*is)
	t.before.add(before)
	t.after.add(after)
	t.labels.add(answer)
}

// Summary returns the measures so far.
func (t *ConsistencyTally) Summary() ConsistencySummary {
	o, n := &t.outcomes, t.outcomes.n
	s := ConsistencySummary{
		N: n, Before: o.share(rightBefore), After: o.share(rightAfter), Delta: o.difference(rightGained).Estimate,
		Same: o.share(sameAnswer), Both: o.share(rightTwice),
	}
	for i := range min(len(t.before), len(t.after)) {
		s.SameByChance += float64(t.before[i]) / float64(n) * float64(t.after[i]) / float64(n)
	}
	if n > 0 {
		s.BothConstant = float64(slices.Max(t.labels)) / float64(n)
	}
	return s
}

// A PerceptionSummary compares the answers before and after edits that change the meaning.
type PerceptionSummary struct {
	N       int      `json:"n"`
	Changed Estimate `json:"changed"` // the answer is another: "Ratio" in the paper's Table 6
	Control Estimate `json:"control"` // it is another after a harmless edit of the same sentence
	Gap     Estimate `json:"gap"`     // Changed less Control: 0 for a scorer that guesses, or that never moves

	// Decided counts the questions whose new answer is known. Of those, Followed is the share that
	// are right before and after. A constant scorer has 0, and one that guesses has FollowedByChance.
	Decided          int      `json:"decided"`
	Followed         Estimate `json:"followed"`
	FollowedByChance float64  `json:"followed_by_chance"`
}

// A PerceptionTally collects triples of answers. The zero value is empty.
type PerceptionTally struct {
	moved, followed sample
	chance          float64
}

// The values in the moves of a [PerceptionTally].
const (
	movedByEdit = iota
	movedByControl
	movedGap
)

// Add counts the options chosen for a question, after an edit, and after its control. A negative
// option is no answer, which neither notices the edit nor withstands the control.
func (t *PerceptionTally) Add(c Cluster, before, after, control int) {
	changed, swayed := one(after != before && min(before, after) >= 0), one(control != before || before < 0)
	t.moved.add(c, 1, changed, swayed, changed-swayed)
}

// AddDecided also counts a question whose new answer is known, by whether both answers were right.
func (t *PerceptionTally) AddDecided(c Cluster, followed bool, options int) {
	t.followed.add(c, 1, one(followed))
	t.chance += 1 / float64(options*options)
}

// Summary returns the measures so far.
func (t *PerceptionTally) Summary() PerceptionSummary {
	return PerceptionSummary{
		N: t.moved.n, Changed: t.moved.share(movedByEdit), Control: t.moved.share(movedByControl), Gap: t.moved.difference(movedGap).Estimate,
		Decided: t.followed.n, Followed: t.followed.share(0), FollowedByChance: t.chance / float64(max(t.followed.n, 1)),
	}
}

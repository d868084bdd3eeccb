package metric

// A Lead is one scorer's figure less another's, on the same questions.
type Lead struct {
	N int `json:"n"`
	Estimate
	P float64 `json:"p"` // of the two-sided paired test that there is no difference
}

// A LeadTally collects the outcomes of two scorers. The zero value is empty.
type LeadTally struct{ differences sample }

// Add counts one question that stands alone, by whether each scorer was right.
func (t *LeadTally) Add(this, other bool) { t.AddShares(Alone, one(this), one(other)) }

// AddShares counts one question of a cluster, by the share of each scorer's samples that are right.
func (t *LeadTally) AddShares(c Cluster, this, other float64) { t.differences.add(c, 1, this-other) }

// Summary returns the lead so far.
func (t *LeadTally) Summary() Lead { return t.differences.difference(0) }

// A RuleLeadTally collects the scores of two scorers on rule data. The zero value is empty.
type RuleLeadTally struct{ differences sample }

// Add counts one question of a cluster, by what [Measure] gives for each scorer.
func (t *RuleLeadTally) Add(c Cluster, this, other Scores) {
	differences := this.List()
	for i, x := range other.List() {
		differences[i] -= x
	}
	t.differences.add(c, 1, differences...)
}

// Summary returns the lead in each measure so far. In an error, the better scorer's is negative.
func (t *RuleLeadTally) Summary() Measures[Lead] {
	return eachMeasure(t.differences.difference, func(i int) Lead { return t.differences.average(i, -1) })
}

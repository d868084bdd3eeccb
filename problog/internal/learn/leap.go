package learn

import (
	"math"
	"slices"
)

// Where little is observed, expectation maximisation creeps towards a maximum.
// A leap extrapolates from two of its steps, as SQUAREM does (Varadhan and Roland,
// 2008), but with a length for each choice, since they creep at different rates.

// remember keeps the probabilities before a step, and before the one before that.
func (p *Parameters) remember() {
	p.older, p.old = p.old, append(p.older[:0], p.Probabilities...)
}

// leap extrapolates by at most that many steps. It remembers where it left from.
func (p *Parameters) leap(most float64) {
	first, second := slices.Clone(p.older), slices.Clone(p.old)
	p.remember()
	var steps, bends float64
	bend := func(i int) float64 { return p.old[i] - 2*second[i] + first[i] }
	for i := range first {
		steps, bends = math.Hypot(steps, second[i]-first[i]), math.Hypot(bends, bend(i))
	}
	for length := min(steps/bends, most); length > 1; length /= 2 {
		for i := range first {
			p.Probabilities[i] = first[i] + 2*length*(second[i]-first[i]) + length*length*bend(i)
		}
		if p.staysInside() {
			return
		}
	}
	p.retreat()
}

// staysInside reports whether a leap leaves each outcome a good part of its probability. One at 0 could never return.
func (p *Parameters) staysInside() bool {
	const part = 0.1
	none, oldNone := 1.0, 1.0
	for i, probability := range p.Probabilities {
		if none, oldNone = none-probability, oldNone-p.old[i]; probability < part*p.old[i] {
			return false
		}
	}
	if oldNone > roundingError {
		return none >= part*oldNone
	}
	// The heads sum to 1, and a long leap magnifies the rounding errors of that.
	fixed, _ := p.sum(p.given, Fixed)
	p.share(p.Probabilities, 1-none-fixed)
	return true
}

func (p *Parameters) retreat() { copy(p.Probabilities, p.old) }

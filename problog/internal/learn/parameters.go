package learn

import (
	"math"
	"math/rand/v2"
	"slices"
)

// roundingError is the least that counts as more than nothing, beside a count of 1.
const roundingError = 1e-13

// A Role says what learning may do with a probability.
type Role uint8

// The roles.
const (
	Fixed   Role = iota
	Started      // it is learned, from a value that the program gives
	Free         // it is learned, from a random value
)

// Parameters are the probabilities of the heads of some choices, which share them.
type Parameters struct {
	Roles         []Role
	Probabilities []float64

	given      []float64 // what the program says
	old, older []float64 // before the last step, and the one before
	counts     []float64 // by head: the expected number of times that it was chosen
	draws      float64   // and that the choice was made at all
}

func (p *Parameters) isFree() bool { return slices.Contains(p.Roles, Free) }

// sum adds up the values of the heads with a role, and counts those heads.
func (p *Parameters) sum(values []float64, role Role) (sum float64, heads int) {
	for i, value := range values {
		if p.Roles[i] == role {
			sum, heads = sum+value, heads+1
		}
	}
	return sum, heads
}

// restart draws the free probabilities, away from 0 and 1, where learning is slow.
func (p *Parameters) restart(random *rand.Rand, normalize bool) {
	draw := func() float64 { return 0.25 + random.Float64() }
	copy(p.Probabilities, p.given)
	for i, role := range p.Roles {
		if role == Free {
			p.Probabilities[i] = draw()
		}
	}
	fixed, _ := p.sum(p.given, Fixed)
	started, _ := p.sum(p.given, Started)
	drawn, _ := p.sum(p.Probabilities, Free)
	scale := max(1-fixed-started, 0) / (drawn + draw())
	for i, role := range p.Roles {
		if role == Free {
			p.Probabilities[i] *= scale
		}
	}
	if learned := started + drawn*scale; p.isNormalized(normalize) && learned > 0 {
		p.share(p.Probabilities, learned)
	}
}

func (p *Parameters) isNormalized(normalize bool) bool {
	_, fixed := p.sum(p.given, Fixed)
	return normalize && len(p.Roles)-fixed > 1
}

// share gives each learned head its part, out of a whole, of what the fixed heads
// leave. It returns the greatest change.
func (p *Parameters) share(parts []float64, whole float64) (change float64) {
	fixed, _ := p.sum(p.given, Fixed)
	for i, role := range p.Roles {
		if role != Fixed {
			probability := max(1-fixed, 0) * parts[i] / whole
			p.Probabilities[i], change = probability, max(change, math.Abs(probability-p.Probabilities[i]))
		}
	}
	return change
}

// maximise sets the probabilities from the counts, unless there are none, and returns the greatest change.
func (p *Parameters) maximise(normalize bool) (change float64) {
	fixed, _ := p.sum(p.counts, Fixed)
	started, _ := p.sum(p.counts, Started)
	free, _ := p.sum(p.counts, Free)
	whole := started + free
	if none := p.draws - fixed - whole; none > roundingError*p.draws && !p.isNormalized(normalize) {
		whole += none
	}
	if whole < roundingError {
		return 0
	}
	return p.share(p.counts, whole)
}

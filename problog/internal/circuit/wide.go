package circuit

import "math"

// A wide number is fraction × 2^power, for probabilities too small for a float64.
// Powers are multiples of powerStep, so that most sums need no aligning.
type wide struct {
	fraction float64
	power    int32
}

const powerStep, leastFraction = 128, 0x1p-256

func (a wide) times(x float64) wide {
	if product := a.fraction * x; product >= leastFraction {
		return wide{product, a.power}
	}
	return a.timesSmall(x)
}

func (a wide) timesSmall(x float64) wide {
	if a.fraction == 0 || x == 0 {
		return wide{}
	}
	f, p := math.Frexp(a.fraction)
	g, q := math.Frexp(x)
	return wide{math.Ldexp(f*g, (p+q)%powerStep), a.power + int32((p+q)/powerStep*powerStep)}
}

func (a wide) timesWide(b wide) wide {
	a.power += b.power
	return a.times(b.fraction)
}

func (a wide) plus(b wide) wide {
	if a.power == b.power {
		return wide{a.fraction + b.fraction, a.power}
	}
	return a.plusUnaligned(b)
}

func (a wide) plusUnaligned(b wide) wide {
	if a.fraction == 0 || b.fraction != 0 && a.power < b.power {
		a, b = b, a
	}
	return wide{a.fraction + math.Ldexp(b.fraction, int(b.power-a.power)), a.power}
}

// over returns the quotient as a float64.
func (a wide) over(b wide) float64 {
	if a.power == b.power {
		return a.fraction / b.fraction
	}
	return math.Ldexp(a.fraction/b.fraction, int(a.power-b.power))
}

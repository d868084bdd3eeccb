package ground

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/logictool/logictool/problog/internal/prop"
	"github.com/logictool/logictool/problog/internal/term"
)

// A Sample is the ground program of one world, in which no rule has a choice.
// Only the choices that grounding met were drawn, so a program that is finite
// in each world can be sampled even if its whole grounding is not.
type Sample struct {
	*Result
	Drawn          prop.World
	LogProbability float64
	Values         map[prop.Atom]term.Term // of atoms with a distribution in place of a probability
}

type sampler struct {
	Sample
	random  *rand.Rand
	choices map[int32]term.Term // the values drawn from distributions
}

// Sample draws a world, whatever the evidence says.
func (db *Database) Sample(ctx context.Context, limits Limits, random *rand.Rand) (*Sample, error) {
	e := db.newEngine(ctx, limits)
	e.sampler = &sampler{Sample: Sample{Values: map[prop.Atom]term.Term{}}, random: random, choices: map[int32]term.Term{}}
	var err error
	e.sampler.Result, err = e.groundAll(Number)
	return &e.sampler.Sample, err
}

// newChoice adds a choice, and draws its outcome when sampling.
func (e *engine) newChoice(clause int32, probabilities []float64) {
	first := e.program.NewChoice(clause, probabilities)
	if s := e.sampler; s != nil {
		drawn, chance := int32(-1), 1.0
		u := s.random.Float64()
		for i, p := range probabilities {
			if u -= p; u < 0 {
				drawn, chance = first+int32(i), p
				break
			}
			chance -= p
		}
		s.Drawn, s.LogProbability = append(s.Drawn, drawn), s.LogProbability+math.Log(chance)
	}
}

// keeps returns the outcome that a rule is to depend on, and whether the rule
// is kept at all.
func (e *engine) keeps(outcome int32) (int32, bool) {
	if e.sampler == nil {
		return outcome, true
	}
	return prop.Always, e.sampler.Drawn[e.program.Outcomes[outcome].Choice] == outcome
}

// passValue gives a head the value of its choice, or else of its body.
func (s *sampler) passValue(head prop.Atom, choice int32, body []prop.Lit) {
	if value, ok := s.choices[choice]; ok {
		s.Values[head] = value
		return
	}
	for _, l := range body {
		if value, ok := s.Values[l.Atom()]; ok && !l.Negated() {
			s.Values[head] = value
		}
	}
}

// sampledValue is sample(Goal, Value) and value(Goal, Value).
func sampledValue(e *engine, g *goal) {
	if e.sampler == nil {
		e.unknown(g.predicate)
		return
	}
	goal := e.callable(g, 0)
	for _, a := range e.completed(e.tableOf(goal), g).answers {
		if value, ok := e.sampler.Values[a.atom]; ok {
			e.tryVariant(g, e.terms.Compound(term.Dot, g.args...), e.terms.Compound(term.Dot, a.term, value))
		}
	}
}

// draw returns a value from a distribution, or None if t names none.
func (e *engine) draw(t term.Term) term.Term {
	name, args := e.terms.Split(e.resolve(t))
	if len(args) == 0 {
		return term.None
	}
	s := signature{e.terms.Text(name), len(args)}
	if s == (signature{"fixed", 1}) {
		return args[0]
	}
	d, ok := distributions[s]
	if !ok {
		return term.None
	}
	var parameters [3]float64
	for i, arg := range args {
		parameters[i] = e.compute(arg).f
	}
	x := d.draw(e.sampler.random, parameters[0], parameters[1], parameters[2])
	if !finite(x) {
		e.fail("InvalidValue", "Not a valid distribution: %s", e.show(t))
	}
	if d.whole {
		return e.terms.Int(int64(x))
	}
	return e.numberTerm(float(x))
}

type distribution struct {
	draw  func(r *rand.Rand, a, b, c float64) float64 // not finite for bad parameters
	whole bool
}

// The parameters are those of Python's random module, which ProbLog uses.
var distributions = map[signature]distribution{
	{"normal", 2}:      {draw: normal},
	{"gaussian", 2}:    {draw: normal},
	{"uniform", 2}:     {draw: func(r *rand.Rand, low, high, _ float64) float64 { return low + (high-low)*r.Float64() }},
	{"exponential", 1}: {draw: func(r *rand.Rand, rate, _, _ float64) float64 { return r.ExpFloat64() / rate }},
	{"gamma", 2}:       {draw: func(r *rand.Rand, shape, scale, _ float64) float64 { return gamma(r, shape) * scale }},
	{"beta", 2}: {draw: func(r *rand.Rand, a, b, _ float64) float64 {
		x := gamma(r, a)
		return x / (x + gamma(r, b))
	}},
	{"weibull", 2}: {draw: func(r *rand.Rand, scale, shape, _ float64) float64 { return scale * math.Pow(r.ExpFloat64(), 1/shape) }},
	{"triangular", 3}: {draw: func(r *rand.Rand, low, high, mode float64) float64 {
		// With probability proportional to its width, one side of the peak.
		if r.Float64()*(high-low) < mode-low {
			return low + (mode-low)*math.Sqrt(r.Float64())
		}
		return high - (high-mode)*math.Sqrt(r.Float64())
	}},
	{"in_range", 2}: {whole: true, draw: func(r *rand.Rand, low, high, _ float64) float64 {
		return math.Floor(low + (high-low+1)*r.Float64())
	}},
	{"poisson", 1}: {whole: true, draw: func(r *rand.Rand, mean, _, _ float64) float64 {
		if !(mean >= 0 && mean <= 1e7) {
			return math.NaN()
		}
		events := 0.0
		for time := r.ExpFloat64(); time < mean; time += r.ExpFloat64() {
			events++
		}
		return events
	}},
}

func normal(r *rand.Rand, mean, deviation, _ float64) float64 {
	return mean + deviation*r.NormFloat64()
}

// gamma draws by the method of Marsaglia and Tsang.
func gamma(r *rand.Rand, shape float64) float64 {
	if !(shape > 0 && finite(shape)) {
		return math.NaN()
	}
	if shape < 1 {
		return gamma(r, shape+1) * math.Pow(r.Float64(), 1/shape)
	}
	d := shape - 1.0/3
	for {
		x := r.NormFloat64()
		if v := math.Pow(1+x/math.Sqrt(9*d), 3); v > 0 && -r.ExpFloat64() < x*x/2+d-d*v+d*math.Log(v) {
			return d * v
		}
	}
}

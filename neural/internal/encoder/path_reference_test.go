package encoder_test

import (
	"fmt"
	"math"
	"slices"

	"github.com/logictool/logictool/neural/internal/encoder"
)

// A reference evaluates Eq. 6 to 15 loop by loop, in float64, with no use of the device.
type reference struct {
	encoder.PathConfig
	w     map[string][]float64
	links []encoder.GradedLink // of the sequence in hand
}

type vectors = [][]float64

func square(n int) vectors {
	m := make(vectors, n)
	for i := range m {
		m[i] = make([]float64, n)
	}
	return m
}

func each(x []float64, f func(int, float64) float64) []float64 {
	y := make([]float64, len(x))
	for i := range x {
		y[i] = f(i, x[i])
	}
	return y
}

func plus(x, y []float64) []float64 {
	return each(x, func(i int, v float64) float64 { return v + y[i] })
}
func tanh(x []float64) []float64 {
	return each(x, func(_ int, v float64) float64 { return math.Tanh(v) })
}

func inner(x, y []float64) (sum float64) {
	for i := range x {
		sum += x[i] * y[i]
	}
	return sum
}

func mean(rows ...[]float64) []float64 {
	return each(rows[0], func(i int, _ float64) (sum float64) {
		for _, row := range rows {
			sum += row[i] / float64(len(rows))
		}
		return sum
	})
}

func (r *reference) linear(name string, x []float64) []float64 {
	weight := r.w[name+".weight"]
	return each(r.w[name+".bias"], func(i int, bias float64) float64 { return bias + inner(x, weight[i*len(x):]) })
}

func (r *reference) norm(name string, x []float64) []float64 {
	n, sum := float64(len(x)), 0.0
	for _, v := range x {
		sum += v
	}
	x = each(x, func(_ int, v float64) float64 { return v - sum/n })
	deviation, gain, bias := math.Sqrt(inner(x, x)/n), r.w[name+".weight"], r.w[name+".bias"]
	return each(x, func(i int, v float64) float64 { return v/deviation*gain[i] + bias[i] })
}

func (r *reference) leaky(x float64) float64 { return max(x, r.Leak*x) }

// attend returns softmax(Q·Kᵀ/√d + bias)·V for each head, and the mean of the softmaxes.
func (r *reference) attend(q, k, v vectors, bias func(head int) vectors) (out, weights vectors) {
	n, d := len(q), len(q[0])/r.Heads
	out, weights = make(vectors, n), square(n)
	for h := range r.Heads {
		b := bias(h)
		for i := range n {
			total, mixed := 0.0, make([]float64, d)
			e := each(b[i], func(j int, x float64) float64 {
				return math.Exp(x + inner(q[i][h*d:][:d], k[j][h*d:])/math.Sqrt(float64(d)))
			})
			for _, x := range e {
				total += x
			}
			for j, x := range e {
				weights[i][j] += x / total / float64(r.Heads)
				for c := range d {
					mixed[c] += x / total * v[j][h*d+c]
				}
			}
			out[i] = append(out[i], mixed...)
		}
	}
	return out, weights
}

// diffuse adds Eq. 12 or 13 to sum.
func (r *reference) diffuse(sum, m vectors, first float64) {
	power := m
	for order := 1; order <= r.Order; order++ {
		share, next := (1-first)/float64(r.Order-1), square(len(m))
		if r.Order == 1 {
			share = 1
		} else if order == 1 {
			share = first
		}
		for i := range m {
			for j := range m {
				sum[i][j] += share * power[i][j]
				for k := range m {
					next[i][j] += power[i][k] * m[k][j]
				}
			}
		}
		power = next
	}
}

// structure returns M_in-h + M_crs-h of one head. Names holds the variable of each unit, or "".
func (r *reference) structure(layer string, a vectors, atoms [][2]int, names []string, head int) vectors {
	sum, in, cross := square(len(a)), square(len(a)), square(len(a))
	for _, atom := range atoms {
		for i, j := atom[0], atom[0]+1; r.InAtom && j < atom[1]; j++ {
			s := r.leaky(r.linear(layer+"in_atom", tanh(slices.Concat(mean(a[i+1:atom[1]]...), a[i])))[head]) // Eq. 8
			in[i][j], in[j][i] = s, s                                                                         // Eq. 9
		}
	}
	for p, name := range names {
		repeated := slices.Contains(names[:p], name) || slices.Contains(names[p+1:], name)
		for q := range names {
			if r.CrossAtom && name != "" && names[q] == name && repeated {
				cross[p][q] = r.leaky(r.linear(layer+"cross_atom", mean(a[p], a[q]))[head]) // Eq. 10 and 11
			}
		}
	}
	for _, l := range r.links {
		name := map[bool]string{false: "agreeing", true: "opposed"}[l.Opposed]
		s := float64(l.Similarity) * r.leaky(r.linear(layer+name, mean(a[l.From], a[l.To]))[head])
		sum[l.From][l.To], sum[l.To][l.From] = s, s
	}
	r.diffuse(sum, in, r.Alpha1)
	r.diffuse(sum, cross, r.Beta1)
	return sum
}

// units is Eq. 6 and 7. It also returns the first unit and the end of each atom.
func (r *reference) units(tokens vectors, path []encoder.Atom) (a vectors, atoms [][2]int, names []string) {
	d := len(tokens[0])
	row := func(table string, i int) []float64 { return r.w["path."+table+".weight"][i*d:][:d] }
	add := func(x []float64, name string) {
		a, names = append(a, r.norm("path.norm", plus(x, row("positions", min(len(a), r.Positions-1))))), append(names, name)
	}
	for _, atom := range path {
		start, kinds := len(a), 5*atom.Category
		symbol := row("kinds", kinds)
		if atom.Symbol > 0 {
			symbol = plus(symbol, row("symbols", atom.Symbol))
		}
		add(symbol, "")
		for _, v := range atom.Variables {
			x := mean(tokens[v.Tokens.Start:v.Tokens.End()]...)
			if r.Roles {
				x = plus(x, row("kinds", kinds+1+slices.Index([][2]bool{{false, false}, {false, true}, {true, false}, {true, true}}, [2]bool{v.Consequence, v.Negated})))
			}
			add(x, fmt.Sprint(v.ID))
		}
		atoms = append(atoms, [2]int{start, len(a)})
	}
	return a, atoms, names
}

// logit scores one sequence from the last hidden states of its tokens.
func (r *reference) logit(tokens vectors, s encoder.Sequence) (logit float64, attention vectors) {
	a, atoms, names := r.units(tokens, s.Atoms)
	r.links = s.Links
	var hp []float64
	for l := range r.Layers {
		layer := fmt.Sprintf("path.layer.%d.", l)
		project := func(name string) (out vectors) {
			for _, x := range a {
				out = append(out, r.linear(layer+name, x))
			}
			return out
		}
		self, _ := r.attend(project("query"), project("key"), project("value"), func(int) vectors { return square(len(a)) })
		if r.Attention {
			var sequence, pooled vectors
			sequence, attention = r.attend(a, a, a, func(h int) vectors { return r.structure(layer, a, atoms, names, h) }) // Eq. 14
			for _, atom := range atoms {
				pooled = append(pooled, mean(sequence[atom[0]:atom[1]]...))
			}
			hp = mean(pooled...) // Eq. 15
		}
		for i := range a {
			x := plus(a[i], r.linear(layer+"out", self[i]))
			if hp != nil {
				x = plus(x, hp)
			}
			x = r.norm(layer+"attend_norm", x)
			gelu := each(r.linear(layer+"up", x), func(_ int, v float64) float64 { return v * (1 + math.Erf(v/math.Sqrt2)) / 2 })
			a[i] = r.norm(layer+"feed_norm", plus(x, r.linear(layer+"down", gelu)))
		}
	}
	return r.linear("path.classifier", slices.Concat(tanh(r.linear("pooler.dense", tokens[0])), mean(a...), hp))[0], attention
}

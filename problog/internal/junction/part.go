package junction

import (
	"cmp"
	"math"
	"slices"
)

// A part is the junction tree of some variables, with all their ancestors. It is
// binary: each step multiplies two tables, and sums out what no other table has.
type part struct {
	variables []int32 // table i+1 is that of variable i; table 0 is the number 1
	tables    []table
	steps     []step
	entries   int     // of all the tables
	cost      float64 // in products
	answers   []int32 // the places in variables of those whose marginals it gives
}

// A table has an entry for each joint state of its scope, the last changing fastest.
type table struct {
	scope       []int32 // places in the order of elimination
	start, size int
	scale       float64 // the power of two that its entries were multiplied by
}

// A step makes a table from two others. It goes through the entries of the
// smaller one, and for each that is not zero, through the other axes of the larger.
type step struct {
	small, large, out int32
	shared            []axis // those of the smaller table
	outer, inner      []axis
}

// An axis is a variable of a step, with its strides in the larger table and in the result.
type axis struct{ states, large, out int32 }

// innerSize bounds the entries of the inner axes, so that they stay in the cache.
const innerSize = 512

// A scheduler builds the steps of a part by bucket elimination.
type scheduler struct {
	*part
	states []int32 // by place in the order
	uses   []int32 // likewise: how many tables that are still to be multiplied have it
	union  []int32
	axes   []axis
}

// newPart returns nil if the part would take more than about maxBytes, or as many products.
func (n *network) newPart(c cluster, maxBytes int) *part {
	variables := c.variables
	states, scopes := n.scopes(variables)
	c.search(states, scopes, quickTries, maxTries)
	order := c.order
	if c.cost > float64(min(maxBytes, math.MaxInt32)) {
		return nil
	}
	s := scheduler{
		part:   &part{variables: variables, tables: make([]table, 0, 3*len(variables)+1)},
		states: make([]int32, len(order)), uses: make([]int32, len(order)),
	}
	places := make([]int32, len(order))
	for place, v := range order {
		places[v], s.states[place] = int32(place), int32(states[v])
	}
	s.addTable(nil)
	for _, scope := range scopes {
		for i, v := range scope {
			scope[i] = places[v]
		}
		s.addTable(scope)
	}
	if s.eliminate(); s.entries > maxBytes/entryBytes {
		return nil
	}
	return s.part
}

// scopes returns the states of some variables and the scopes of their tables,
// which are in terms of places among those variables.
func (n *network) scopes(variables []int32) (states []float64, scopes [][]int32) {
	states, scopes = make([]float64, len(variables)), make([][]int32, len(variables))
	for i, v := range variables {
		x := &n.variables[v]
		states[i], scopes[i] = float64(x.states), make([]int32, 0, len(x.parents)+1)
		for _, parent := range x.parents {
			place, _ := slices.BinarySearch(variables, parent)
			scopes[i] = append(scopes[i], int32(place))
		}
		if x.states > 1 {
			scopes[i] = append(scopes[i], int32(i))
		}
	}
	return states, scopes
}

func (s *scheduler) addTable(scope []int32) int32 {
	size := 1
	for _, v := range scope {
		size *= int(s.states[v])
		s.uses[v]++
	}
	s.tables = append(s.tables, table{scope: scope, start: s.entries, size: size})
	s.entries, s.cost = s.entries+size, s.cost+float64(size)
	return int32(len(s.tables) - 1)
}

// eliminate leaves the probability of the evidence in the last table.
func (s *scheduler) eliminate() {
	last := len(s.states)
	buckets := make([][]int32, last+1) // by the first variable of a scope; the last holds numbers
	file := func(t int32) {
		first := last
		if scope := s.tables[t].scope; len(scope) > 0 {
			first = int(slices.Min(scope))
		}
		buckets[first] = append(buckets[first], t)
	}
	for t := range s.variables {
		file(int32(t + 1))
	}
	for v := range buckets[:last] {
		if len(buckets[v]) > 0 {
			file(s.multiplyAll(buckets[v]))
		}
	}
	s.multiplyAll(append(buckets[last], 0))
}

func (s *scheduler) multiplyAll(bucket []int32) int32 {
	const few = 8 // tables, among which every pair is considered
	if len(bucket) == 1 {
		return s.multiply(0, bucket[0])
	}
	slices.SortStableFunc(bucket, func(a, b int32) int { return cmp.Compare(s.tables[a].size, s.tables[b].size) })
	for ; len(bucket) > 1; bucket = bucket[1:] {
		i, j := 0, 1
		if len(bucket) > 2 && len(bucket) <= few {
			i, j = s.cheapestPair(bucket)
		}
		bucket[j] = s.multiply(bucket[i], bucket[j])
		bucket[i] = bucket[0]
	}
	return bucket[0]
}

func (s *scheduler) cheapestPair(bucket []int32) (first, second int) {
	least := math.MaxInt
	for j, b := range bucket {
		for i, a := range bucket[:j] {
			size := s.tables[b].size
			for _, v := range s.tables[a].scope {
				if !slices.Contains(s.tables[b].scope, v) {
					size *= int(s.states[v])
				}
			}
			if size < least {
				first, second, least = i, j, size
			}
		}
	}
	return first, second
}

// multiply adds a step, and returns its table.
func (s *scheduler) multiply(small, large int32) int32 {
	if s.tables[small].size > s.tables[large].size {
		small, large = large, small
	}
	smaller, larger := s.tables[small].scope, s.tables[large].scope
	s.union = append(append(s.union[:0], smaller...), larger...)
	for _, v := range s.union {
		s.uses[v]--
	}
	slices.Sort(s.union)
	kept := slices.DeleteFunc(slices.Compact(s.union), func(v int32) bool { return s.uses[v] == 0 })
	out := s.addTable(slices.Clone(kept))

	if needed := len(smaller) + len(larger); cap(s.axes)-len(s.axes) < needed {
		s.axes = make([]axis, 0, needed+4*len(s.variables))
	}
	axes, products := s.axes[len(s.axes):], float64(s.tables[small].size)
	for _, v := range smaller {
		axes = append(axes, axis{s.states[v], s.stride(larger, v), s.stride(kept, v)})
	}
	for _, v := range larger {
		if !slices.Contains(smaller, v) {
			axes = append(axes, axis{s.states[v], s.stride(larger, v), s.stride(kept, v)})
			products *= float64(s.states[v])
		}
	}
	s.axes, s.cost = s.axes[:len(s.axes)+len(axes)], s.cost+products
	inner := len(axes)
	for size := 1; inner > len(smaller) && size < innerSize; size *= int(axes[inner].states) {
		inner--
	}
	s.steps = append(s.steps, step{small, large, out, axes[:len(smaller)], axes[len(smaller):inner], axes[inner:]})
	return out
}

// stride returns how far apart the states of a variable lie in a table, or 0 if it is not in it.
func (s *scheduler) stride(scope []int32, v int32) int32 {
	stride := int32(1)
	for _, u := range slices.Backward(scope) {
		if u == v {
			return stride
		}
		stride *= s.states[u]
	}
	return 0
}

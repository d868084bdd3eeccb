package junction

import (
	"container/heap"
	"math"
	"math/rand/v2"
	"slices"
)

// maxDegree is the most neighbours that a variable may have when it is eliminated.
const maxDegree = 32

// A heuristic scores a variable by the size of the table that eliminating it
// takes, by the edges that this adds, and by those weighted by their ends' states.
type heuristic func(size, edges, weighted float64) float64

func weightedFill(size, _, weighted float64) float64 { return weighted + size*1e-9 }
func leastFill(size, edges, _ float64) float64       { return edges + size*1e-9 }
func leastSize(size, edges, _ float64) float64       { return size * min(edges, 1) }

// A vertex is a variable in the moral graph.
type vertex struct {
	neighbours []int32 // some may be eliminated
	degree     int32
	states     float64
	score      float64
	place      int // in the heap, or -1 once eliminated
	stale      bool
}

// An elimination finds one greedy order. It is a heap of the vertices that are left.
type elimination struct {
	vertices []vertex
	left     []int32
	stale    []int32
	rate     heuristic
	random   *rand.Rand // or nil
	blur     float64    // how much it may add to a score, as a share
	work     float64    // in about the time of a product
}

func (e *elimination) Len() int { return len(e.left) }

func (e *elimination) Less(i, j int) bool {
	return e.vertices[e.left[i]].score < e.vertices[e.left[j]].score
}

func (e *elimination) Swap(i, j int) {
	e.left[i], e.left[j] = e.left[j], e.left[i]
	e.vertices[e.left[i]].place, e.vertices[e.left[j]].place = i, j
}

func (e *elimination) Push(any) {} // the heap only shrinks

func (e *elimination) Pop() any {
	e.left = e.left[:len(e.left)-1]
	return nil
}

// The tries of a brief search for an order, and of a whole one.
const quickTries, maxTries = 10, 256

// search makes the tries from first to end-1 at a cheaper order, but only while
// they take a small share of the time that the best would.
func (c *cluster) search(states []float64, scopes [][]int32, first, end int) {
	const share = 0.15
	heuristics, blurs := [...]heuristic{weightedFill, leastSize, leastFill}, [...]float64{0.25, 1, 4, 16}
	e := elimination{work: float64(min(first, 1) * planningCost * len(states))}
	for try := first; try < end && e.work < share*c.cost; try++ {
		if try >= len(heuristics) && e.random == nil {
			if c.order == nil {
				return
			}
			e.random = rand.New(rand.NewPCG(1, uint64(try)))
		}
		e.rate, e.blur = heuristics[try%len(heuristics)], blurs[try%len(blurs)]
		e.start(states, scopes)
		if order, cost := e.run(c.cost); order != nil {
			c.order, c.cost = order, cost
		}
	}
}

func (e *elimination) start(states []float64, scopes [][]int32) {
	if e.vertices == nil {
		e.vertices = make([]vertex, len(states))
	}
	e.left, e.stale = e.left[:0], e.stale[:0]
	for v := range e.vertices {
		e.vertices[v] = vertex{neighbours: e.vertices[v].neighbours[:0], states: states[v], place: v}
		e.left = append(e.left, int32(v))
	}
	for _, scope := range scopes {
		for i, u := range scope {
			for _, v := range scope[:i] {
				e.connect(u, v)
			}
		}
	}
	for _, v := range e.left {
		e.rescore(v)
	}
	heap.Init(e)
}

// run returns nil if the tables would have more entries than the limit.
func (e *elimination) run(limit float64) (order []int32, entries float64) {
	order = make([]int32, 0, len(e.left))
	for len(e.left) > 0 {
		v := e.left[0]
		if e.vertices[v].degree > maxDegree {
			return nil, 0
		}
		heap.Pop(e)
		if order, entries = append(order, v), entries+e.eliminate(v); entries >= limit {
			return nil, 0
		}
		for _, u := range e.stale {
			e.rescore(u)
			heap.Fix(e, e.vertices[u].place)
		}
		e.stale = e.stale[:0]
	}
	return order, entries
}

// eliminate joins the neighbours of a vertex, and returns the size of their table.
func (e *elimination) eliminate(v int32) (size float64) {
	neighbours := e.living(v)
	e.vertices[v].place, size = -1, e.vertices[v].states
	for i, u := range neighbours {
		size *= e.vertices[u].states
		e.vertices[u].degree--
		e.touch(u)
		for _, w := range neighbours[:i] {
			if e.connect(u, w) {
				e.touchCommon(u, w)
			}
		}
	}
	return size
}

// touchCommon marks the vertices that a new edge spares some fill.
func (e *elimination) touchCommon(u, v int32) {
	if e.vertices[u].degree > e.vertices[v].degree {
		u, v = v, u
	}
	for _, w := range e.vertices[u].neighbours {
		if x := &e.vertices[w]; x.place >= 0 && !x.stale && e.adjacent(w, v) {
			e.touch(w)
		}
	}
}

func (e *elimination) touch(v int32) {
	if !e.vertices[v].stale {
		e.vertices[v].stale, e.stale = true, append(e.stale, v)
	}
}

func (e *elimination) living(v int32) []int32 {
	x := &e.vertices[v]
	if len(x.neighbours) > int(x.degree) {
		x.neighbours = slices.DeleteFunc(x.neighbours, func(u int32) bool { return e.vertices[u].place < 0 })
	}
	return x.neighbours
}

func (e *elimination) adjacent(u, v int32) bool {
	if len(e.vertices[u].neighbours) > len(e.vertices[v].neighbours) {
		u, v = v, u
	}
	return slices.Contains(e.vertices[u].neighbours, v)
}

// connect reports whether the edge is new.
func (e *elimination) connect(u, v int32) bool {
	if e.adjacent(u, v) {
		return false
	}
	x, y := &e.vertices[u], &e.vertices[v]
	x.neighbours, y.neighbours = append(x.neighbours, v), append(y.neighbours, u)
	x.degree++
	y.degree++
	return true
}

func (e *elimination) rescore(v int32) {
	x := &e.vertices[v]
	if x.stale = false; x.degree > maxDegree {
		x.score = math.Inf(1)
		return
	}
	size, edges, weighted := x.states, 0.0, 0.0
	neighbours := e.living(v)
	e.work += float64(40 + 2*len(neighbours)*len(neighbours))
	for i, u := range neighbours {
		size *= e.vertices[u].states
		for _, w := range neighbours[:i] {
			if !e.adjacent(u, w) {
				edges, weighted = edges+1, weighted+e.vertices[u].states*e.vertices[w].states
			}
		}
	}
	if x.score = e.rate(size, edges, weighted); e.random != nil {
		x.score *= 1 + e.blur*e.random.Float64()
	}
}

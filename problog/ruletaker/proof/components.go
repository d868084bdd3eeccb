package proof

import "math"

// components returns the strongly connected components, premises before their
// conclusions, by Tarjan's algorithm. It marks the nodes that are on cycles.
func (g *graph) components() [][]int {
	w := &tarjan{graph: g, low: make([]int, len(g.nodes)), order: make([]int, 0, len(g.nodes)), found: make([][]int, 0, len(g.nodes))}
	for i := range g.nodes {
		if w.low[i] == 0 {
			w.visit(i)
		}
	}
	return w.found
}

type tarjan struct {
	*graph
	low   []int // 0 until a node is visited, then the lowest place on the stack that it reaches, from 1
	stack []int
	order []int // backs found
	found [][]int
}

func (w *tarjan) visit(i int) {
	w.stack = append(w.stack, i)
	place := len(w.stack)
	w.low[i] = place
	for p := range w.nodes[i].premises {
		if w.low[p] == 0 {
			w.visit(p)
		}
		w.low[i] = min(w.low[i], w.low[p])
		w.nodes[i].cyclic = w.nodes[i].cyclic || w.low[p] != math.MaxInt
	}
	if w.low[i] < place {
		return
	}
	start := len(w.order)
	for len(w.stack) >= place {
		top := w.stack[len(w.stack)-1]
		w.stack, w.order, w.low[top] = w.stack[:len(w.stack)-1], append(w.order, top), math.MaxInt
	}
	w.found = append(w.found, w.order[start:])
}

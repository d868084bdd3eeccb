package junction

import (
	"context"
	"math"
	"slices"
)

// planningCost is about what it takes to order a variable, in products.
const planningCost = 1500

// A cluster is the variables of a part that is being planned, with the best order so far.
type cluster struct {
	variables []int32
	order     []int32 // of places among the variables; nil if none was found
	cost      float64 // about the products that it takes
}

// newCluster searches only briefly for an order.
func (n *network) newCluster(variables []int32) cluster {
	c := cluster{variables: variables, cost: math.Inf(1)}
	states, scopes := n.scopes(variables)
	c.search(states, scopes, 0, quickTries)
	return c
}

// plan returns one part for all that is asked or, if that is cheaper, several. A
// marginal depends only on the ancestors of its variable and of the evidence, and
// those of a few variables are often far less tangled than the whole network.
func (n *network) plan(ctx context.Context, asked []int32, maxBytes int) []*part {
	var observed []int32
	for v, x := range n.variables {
		if x.observed {
			observed = append(observed, int32(v))
		}
	}
	whole := n.newCluster(n.ancestors(slices.Concat(asked, observed)))
	clusters := []cluster{whole}
	if budget := min(whole.cost, 4*float64(maxBytes)); budget > 8*planningCost*float64(len(whole.variables)) {
		if apart := n.group(ctx, n.families(asked, observed), budget); len(apart) > 1 {
			clusters = apart
		}
	}
	parts := make([]*part, len(clusters))
	for i, c := range clusters {
		if parts[i] = n.newPart(c, maxBytes); parts[i] == nil || ctx.Err() != nil {
			return nil
		}
	}
	return parts
}

// group joins each family to the cluster that has most of it, if that is no
// dearer than leaving it apart. It returns nil rather than pass the budget.
func (n *network) group(ctx context.Context, families [][]int32, budget float64) (clusters []cluster) {
	const recent = 16 // clusters that a family may join
	for _, family := range families {
		budget -= 4 * planningCost * float64(len(family))
	}
	for _, family := range families {
		if budget < 0 || ctx.Err() != nil {
			return nil
		}
		alone := n.newCluster(family)
		if near := nearest(clusters[max(len(clusters)-recent, 0):], family); near != nil {
			if joined := n.newCluster(union(near.variables, family)); joined.cost <= near.cost+alone.cost {
				*near, budget = joined, budget+near.cost-joined.cost
				continue
			}
		}
		clusters, budget = append(clusters, alone), budget-alone.cost
	}
	if !(budget >= 0) {
		return nil
	}
	return clusters
}

func nearest(clusters []cluster, family []int32) (near *cluster) {
	least := len(family) + 1
	for i, c := range clusters {
		if missing := len(union(c.variables, family)) - len(c.variables); missing < least {
			near, least = &clusters[i], missing
		}
	}
	return near
}

func union(a, b []int32) []int32 {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

// families returns the ancestors of the evidence with those of one asked
// variable, as often as it takes to cover them all, or nil if that is too often.
func (n *network) families(asked, observed []int32) (families [][]int32) {
	const most = 1024
	covered := make([]bool, len(n.variables))
	for _, v := range slices.Backward(asked) {
		if covered[v] || n.variables[v].observed && families != nil {
			continue
		}
		if len(families) == most {
			return nil
		}
		family := n.ancestors(append(slices.Clip(observed), v))
		for _, u := range family {
			covered[u] = true
		}
		families = append(families, family)
	}
	return families
}

// ancestors returns some variables with all that they depend on, in order.
func (n *network) ancestors(of []int32) (variables []int32) {
	needed := make([]bool, len(n.variables))
	for _, v := range of {
		needed[v] = true
	}
	for v, x := range slices.Backward(n.variables) {
		if needed[v] {
			variables = append(variables, int32(v))
			for _, parent := range x.parents {
				needed[parent] = true
			}
		}
	}
	slices.Reverse(variables)
	return variables
}

package proof

// findCoins marks the facts that depend on a coin, and on one that others may share.
func (g *graph) findCoins(component []int) {
	g.untilStable(component, func(_ int, n *node) bool {
		if n.certain {
			return false
		}
		random, shared := n.random, n.shared
		for _, d := range n.derivations {
			n.random, n.shared = n.random || d.hedged, n.shared || d.choice != 0
		}
		for p := range n.premises {
			n.random, n.shared = n.random || g.nodes[p].random, n.shared || g.nodes[p].shared
		}
		n.shared = n.shared || n.random && n.uses > 1
		return n.random != random || n.shared != shared
	})
}

// isProduct reports whether a fact's probability is its rule's times those of
// its premises: it has one derivation, whose premises share no coin.
func (g *graph) isProduct(i int) bool {
	n := &g.nodes[i]
	if len(n.derivations) != 1 {
		return false
	}
	suspects := 0
	for p := range n.premises {
		if g.nodes[p].shared {
			suspects++
		}
	}
	return suspects < 2 && !n.cyclic || !g.shareCoin(i)
}

// shareCoin searches down from all the premises of node i at once, and reports
// whether two of them meet, or one meets the coin of i itself.
func (g *graph) shareCoin(i int) bool {
	d := &g.nodes[i].derivations[0]
	owners := map[int]int{} // the premise that first reached a node, or a choice under its negated number
	if d.hedged {
		owners[i] = -1
	}
	var queue []int
	meets := func(key, owner int) bool {
		if key >= 0 && !g.nodes[key].random {
			return false
		}
		if first, reached := owners[key]; reached {
			return first != owner
		}
		if owners[key] = owner; key >= 0 {
			queue = append(queue, key)
		}
		return false
	}
	for owner, p := range d.premises {
		if meets(p.node, owner) {
			return true
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		n, owner := &g.nodes[queue[0]], owners[queue[0]]
		for _, below := range n.derivations {
			if below.choice != 0 && meets(-below.choice, owner) {
				return true
			}
		}
		for p := range n.premises {
			if meets(p, owner) {
				return true
			}
		}
	}
	return false
}

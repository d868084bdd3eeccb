package prop

// MaxChain is the most coins that a choice tosses one after another. One with
// more tosses them as a balanced tree, so that an outcome takes log n tosses.
const MaxChain = 320

// A Coin is one toss towards the outcome of a choice. The choice has the coins
// First to End-1, one for each outcome that a rule uses, and End stands for
// taking none of those. The coin numbered i lands heads if the outcome is that of
// i or of an earlier coin, and tails if it is a later one.
type Coin struct {
	Outcome    int32 // in the whole program
	First, End int32
}

// Pivot returns the coin of c's choice that is tossed next, once the outcome is
// known to be among low to high, with low < high.
func (c Coin) Pivot(low, high int32) int32 {
	if c.End-c.First <= MaxChain {
		return low
	}
	return (low + high) / 2
}

// assignCoins gives a coin to each outcome that a rule uses.
func (r *reducer) assignCoins() {
	const used = -1
	coins := make([]int32, len(r.p.Outcomes)) // 0, used, or the coin plus 1
	n := 0
	for _, rule := range r.rules {
		if rule.Outcome != Always {
			coins[rule.Outcome] = used
			n++
		}
	}
	r.Coins = make([]Coin, 0, n)
	for i := range r.rules {
		rule := &r.rules[i]
		if rule.Outcome == Always {
			continue
		}
		if coins[rule.Outcome] == used {
			first, choice := int32(len(r.Coins)), r.p.Choices[r.p.Outcomes[rule.Outcome].Choice]
			for o := choice.First; o < choice.End; o++ {
				if coins[o] == used {
					r.Coins = append(r.Coins, Coin{Outcome: o, First: first})
					coins[o] = int32(len(r.Coins))
				}
			}
			for coin := range r.Coins[first:] {
				r.Coins[first:][coin].End = int32(len(r.Coins))
			}
		}
		rule.Outcome = coins[rule.Outcome] - 1
	}
}

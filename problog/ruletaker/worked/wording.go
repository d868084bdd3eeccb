package worked

import (
	"fmt"
	"slices"
	"strings"
)

// quote sets a sentence within one of ours.
func quote(sentence string) string {
	return `"` + strings.ReplaceAll(strings.TrimSuffix(sentence, "."), `"`, "'") + `"`
}

// claim puts the scenario's assumptions before a statement about a node.
func (s *scenario) claim(node int, statement string) string {
	var unused, conditions []string
	for i, a := range s.assumed {
		n := s.graph[a.node]
		switch {
		case a.unused && a.node == node && i == len(s.assumed)-1: // it goes without saying
		case a.unused:
			unused = append(unused, n.name)
		case n.kind == coinNode && a.holds:
			conditions = append(conditions, n.name+" works")
		case n.kind == coinNode:
			conditions = append(conditions, n.name+" fails")
		case a.holds:
			conditions = append(conditions, n.name+" holds")
		default:
			conditions = append(conditions, n.name+" does not hold")
		}
	}
	if conditions != nil {
		statement = "if " + strings.Join(conditions, " and ") + ", " + statement
	}
	if unused != nil {
		statement = "without using " + strings.Join(unused, " or ") + ", " + statement
	}
	return statement
}

func (g graph) name(l literal) string {
	if l.negated {
		return g[l.node].negation
	}
	return g[l.node].name
}

func (g graph) names(literals []literal) string {
	names := make([]string, len(literals))
	for i, l := range literals {
		names[i] = g.name(l)
	}
	return strings.Join(names, " and ")
}

// source says where a way starts, and by which rule it goes.
func (g graph) source(w way) string {
	if len(w.premises) == 0 {
		return "by the statement " + w.sentence
	}
	return "from " + g.names(w.premises) + " by the rule " + w.sentence
}

func (g graph) follows(node int, w way) string {
	switch n := g[node]; {
	case n.kind == jointNode:
		return n.name + " hold together"
	case w.sentence == n.name:
		return n.name + " is stated"
	case len(w.premises) == 0:
		return n.name + " holds " + g.source(w)
	default:
		return n.name + " follows " + g.source(w)
	}
}

// oneWay describes the last of the ways. It gets its number if an earlier one would read the same.
func (g graph) oneWay(node int, ways []way) string {
	which, source := "one way", g.source(ways[len(ways)-1])
	if slices.ContainsFunc(ways[:len(ways)-1], func(w way) bool { return g.source(w) == source }) {
		which = fmt.Sprint("way number ", len(ways))
	}
	return which + " to " + g[node].name + " is " + source
}

func (g graph) anyWay(node, ways int) string {
	if ways == 2 {
		return g[node].name + " holds unless both of these independent ways fail"
	}
	return fmt.Sprintf("%s holds unless all %d of these independent ways fail", g[node].name, ways)
}

func (g graph) sameAs(node, step int) string {
	return fmt.Sprintf("%s comes down to the same as in step %d", g[node].name, step)
}

func (g graph) twoCases(node, pivot int) string {
	return g[pivot].name + " matters more than once for " + g[node].name + ", so take each of its two cases"
}

func (g graph) bothCases(node, pivot int) string {
	return "the two cases of " + g[pivot].name + " add up for " + g[node].name
}

// obstacle says why a way is closed. The factor of that number fails, if any does.
func (g graph) obstacle(w way, failing int) string {
	if failing < 0 {
		return "nothing meets the conditions of " + w.sentence
	}
	switch l := w.factors[failing]; {
	case w.sentence == "":
		return g.name(l) + " is false"
	case g[l.node].kind != coinNode:
		return w.sentence + " needs " + g.name(l)
	case g[l.node].probability == 0:
		return w.sentence + " never works"
	default:
		return w.sentence + " fails"
	}
}

func (g graph) impossible(node int, reasons []string) string {
	switch n := g[node]; {
	case len(reasons) == 0:
		return n.name + " is not stated, and no rule concludes it"
	case n.kind == jointNode:
		return n.name + " cannot hold together, because " + reasons[0]
	default:
		return n.name + " cannot be derived, because " + strings.Join(reasons, ", and ")
	}
}

func (g graph) denial(node int) string {
	return g[node].negation + " holds whenever " + g[node].name + " does not"
}

func (g graph) noBearing(q question) string {
	return "the evidence " + g.name(*q.evidence) + " has no bearing on " + g.name(q.asked)
}

func (g graph) conditional(q question) string {
	return "given the evidence, " + g.name(q.asked) + " has the probability of both over that of the evidence"
}

// line writes a step as a sentence.
func (s step) line() string {
	sentence := strings.ToUpper(s.claim[:1]) + s.claim[1:]
	switch {
	case s.arithmetic == "":
		return sentence + "."
	case !strings.Contains(s.arithmetic, " "):
		return fmt.Sprintf("%s: %v.", sentence, s.value)
	}
	return fmt.Sprintf("%s: %s = %v.", sentence, s.arithmetic, s.value)
}

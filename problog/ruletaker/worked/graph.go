package worked

import (
	"slices"

	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A graph is the facts and coins on which a question depends. A node's number is its place.
type graph []node

type kind int8

const (
	factNode  kind = iota
	coinNode       // whether one instance of a sentence works
	jointNode      // several literals together
)

type node struct {
	kind           kind
	name, negation string // as a step writes them
	ways           []way  // none for a coin

	// The values of one choice are coins that are tossed in turn until one works. So a coin's
	// probability is the stated one, over what the earlier values leave.
	probability, stated, earlier float64
}

type literal struct {
	node    int
	negated bool
}

// A way makes its node true if all its factors hold.
type way struct {
	sentence string // in quotes; empty for a jointNode
	premises []literal
	factors  []literal // the coins, and then the premises
	blocked  bool      // it can never fire, and is there only to say why
}

// A question has its nodes in a graph.
type question struct {
	asked    literal
	evidence *literal // nil if there is none
	both     literal
}

// A builder makes a graph from the derivations of a solution.
type builder struct {
	graph
	solution *proof.Solution
	facts    map[theory.Fact]int
	outcomes map[outcome]int
}

// An outcome is one value of one instance of a choice.
type outcome struct {
	choice   string
	sentence *theory.Sentence
}

func newBuilder(s *proof.Solution) *builder {
	return &builder{solution: s, facts: map[theory.Fact]int{}, outcomes: map[outcome]int{}}
}

func (b *builder) add(n node) int {
	b.graph = append(b.graph, n)
	return len(b.graph) - 1
}

func (b *builder) question(asked theory.Literal, evidence []theory.Literal) question {
	q := question{asked: b.literal(asked)}
	if len(evidence) > 0 {
		observed := b.literals(evidence)
		q.evidence, q.both = new(b.joint(observed)), b.joint(slices.Concat([]literal{q.asked}, observed))
	}
	return q
}

func (b *builder) joint(parts []literal) literal {
	if len(parts) == 1 {
		return parts[0]
	}
	return literal{node: b.add(node{kind: jointNode, name: b.names(parts), ways: []way{{premises: parts, factors: parts}}})}
}

func (b *builder) literals(list []theory.Literal) (nodes []literal) {
	for _, l := range list {
		if l.Verb != theory.Same { // grounding has settled it
			nodes = append(nodes, b.literal(l))
		}
	}
	return nodes
}

func (b *builder) literal(l theory.Literal) literal {
	i, seen := b.facts[l.Fact]
	if !seen {
		i = b.add(node{name: quote(l.Fact.String()), negation: quote(theory.Literal{Fact: l.Fact, Negated: true}.String())})
		b.facts[l.Fact] = i
		ways := b.ways(l.Fact)
		b.graph[i].ways = ways
	}
	return literal{i, l.Negated}
}

func (b *builder) ways(f theory.Fact) (ways []way) {
	if !b.solution.Derives(f) {
		for _, d := range b.solution.Blocked(f) {
			premises := b.literals(d.Premises)
			ways = append(ways, way{quote(d.Sentence.Text), premises, premises, true})
		}
		return ways
	}
	for _, d := range b.solution.Derivations(f) {
		w := way{sentence: quote(d.Sentence.Text), premises: b.literals(d.Premises)}
		w.factors = append(b.coins(d, w, quote(f.String())), w.premises...)
		ways = append(ways, w)
	}
	return ways
}

// coins returns the coin of a derivation, and the denials of those for the earlier values of its choice.
func (b *builder) coins(d proof.Derivation, w way, conclusion string) []literal {
	if d.Choice == "" {
		p := 1.0
		if d.Sentence.IsUncertain() {
			p = d.Sentence.Probability
		}
		return []literal{{node: b.add(node{kind: coinNode, name: "the step to " + conclusion + " " + b.source(w), probability: p})}}
	}
	var coins []literal
	earlier := 0.0
	for i := range b.solution.Theory.Sentences {
		s := &b.solution.Theory.Sentences[i]
		if s.Choice != d.Sentence.Choice {
			continue
		}
		key := outcome{d.Choice, s}
		if _, seen := b.outcomes[key]; !seen {
			w.sentence = quote(s.Text)
			coin := node{kind: coinNode, name: "the step " + b.source(w), stated: s.Probability, earlier: proof.Round(earlier)}
			if coin.earlier < 1 {
				coin.probability = min(1, proof.Round(s.Probability/(1-earlier)))
			}
			b.outcomes[key] = b.add(coin)
		}
		if s == d.Sentence {
			return append([]literal{{node: b.outcomes[key]}}, coins...)
		}
		coins, earlier = append(coins, literal{b.outcomes[key], true}), earlier+s.Probability
	}
	return coins
}

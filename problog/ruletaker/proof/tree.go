package proof

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// Proof draws the derivations of a question as a tree, with the probability of
// each fact. For an underivable fact it shows where the rules for it fail.
func (s *Solution) Proof(l theory.Literal) string {
	return (&prover{Solution: s, shown: map[theory.Fact]bool{}}).literal(l).String()
}

// A tree is a line of a proof, and the lines that support it.
type tree struct {
	line     string
	children []tree
}

func (t tree) String() string {
	var b strings.Builder
	t.draw(&b, "")
	return b.String()
}

func (t tree) draw(b *strings.Builder, indent string) {
	b.WriteString(t.line + "\n")
	for i, child := range t.children {
		branch, trunk := "├─ ", "│  "
		if i == len(t.children)-1 {
			branch, trunk = "└─ ", "   "
		}
		b.WriteString(indent + branch)
		child.draw(b, indent+trunk)
	}
}

// A prover expands each fact once, so a tree is no larger than its graph.
type prover struct {
	*Solution
	shown map[theory.Fact]bool
	level int
}

// maxLevels bounds the indentation of a tree.
const maxLevels = 100

func (p *prover) literal(l theory.Literal) tree {
	t := tree{line: l.String()}
	if a, err := p.Answer(l); err != nil {
		t.line += "  [undefined]"
	} else {
		t.line += "  [" + FormatProbability(a.Probability) + "]"
	}
	p.level++
	defer func() { p.level-- }()
	switch n := p.lookup(l.Fact); {
	case p.level > maxLevels:
		t.line += " too deep to show"
	case l.Negated:
		t.children = []tree{p.literal(theory.Literal{Fact: l.Fact})}
	case n != nil && n.depth == 0 && (n.certain || len(n.derivations) == 1):
		if t.line += " stated"; len(n.derivations) > 1 {
			t.line += ", and also derivable"
		}
	case p.shown[l.Fact]:
		t.line += " see above"
	case n == nil || !n.derivable():
		p.shown[l.Fact] = true
		for _, d := range p.Blocked(l.Fact) {
			t.children = append(t.children, p.derivation(d, true))
		}
		if len(t.children) == 0 {
			t.line += " not stated, and no rule concludes it"
		} else {
			t.line += " not derivable"
		}
	default:
		p.shown[l.Fact] = true
		if len(n.derivations) > 1 {
			t.line += fmt.Sprintf(" by any of %d derivations", len(n.derivations))
		} else if !p.isProduct(p.facts.find(l.Fact)) {
			t.line += " from premises that are not independent"
		}
		for _, d := range p.Derivations(l.Fact) {
			t.children = append(t.children, p.derivation(d, false))
		}
	}
	return t
}

func (p *prover) derivation(d Derivation, blocked bool) tree {
	s := d.Sentence
	t := tree{line: s.Text + "  [" + FormatProbability(s.Probability) + "]"}
	if !s.IsRule() {
		t.line = "stated: " + t.line
		return t
	}
	t.line = "rule: " + t.line
	for _, l := range d.Premises {
		t.children = append(t.children, p.literal(l))
	}
	if len(t.children) == 0 && blocked {
		t.children = []tree{{line: "nothing meets its premises"}}
	}
	return t
}

// FormatProbability writes a probability as a proof shows it.
func FormatProbability(p float64) string { return strconv.FormatFloat(p, 'g', 6, 64) }

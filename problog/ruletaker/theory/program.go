package theory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/ruletaker/internal/index"
)

// Program returns the theory as a ProbLog program. Question i, from 1, is the
// query question(i). With no question, the program asks for all that follows.
func (t *Theory) Program(questions ...Question) string {
	whole := Theory{slices.Clip(t.Sentences), t.Evidence}
	for _, q := range questions {
		whole.Sentences = append(whole.Sentences, q.Definitions...)
	}
	var b strings.Builder
	for c := range whole.Clauses {
		whole.writeClause(&b, c)
	}
	whole.writeDeclarations(&b, questions)
	shared := len(questions) > 0 && !slices.ContainsFunc(questions, func(q Question) bool { return !slices.Equal(q.Given, questions[0].Given) })
	evidence := t.Evidence
	if shared {
		evidence = slices.Concat(evidence, questions[0].Given)
	}
	if shared || len(questions) == 0 {
		for _, l := range evidence {
			fmt.Fprintf(&b, "evidence(%s, %v).\n", goal(Literal{Fact: l.Fact}.Term()), !l.Negated)
		}
	}
	for i, q := range questions {
		if given := slices.Concat(t.Evidence, q.Given); shared || len(given) == 0 {
			fmt.Fprintf(&b, "question(%d) :- %s.\n", i+1, goal(q.Term()))
		} else { // evidence/2 would bind the other questions too
			fmt.Fprintf(&b, "asked(%d) :- %s.\ngiven(%[1]d) :- %[3]s.\n", i+1, goal(q.Term()), conjunction(given))
			fmt.Fprintf(&b, "P::question(%d) :- subquery(asked(%[1]d), P, [given(%[1]d)]).\n", i+1)
		}
		fmt.Fprintf(&b, "query(question(%d)).\n", i+1)
	}
	if len(questions) == 0 {
		for _, pattern := range t.Patterns() {
			fmt.Fprintf(&b, "query(%s).\n", goal(pattern))
		}
	}
	return b.String()
}

func (t *Theory) writeClause(b *strings.Builder, c Clause) {
	for i, head := range c.Heads {
		if i > 0 {
			b.WriteString("; ")
		}
		if c.Sentence >= 0 && t.Sentences[c.Sentence+i].IsUncertain() {
			fmt.Fprintf(b, "%v::", t.Sentences[c.Sentence+i].Probability)
		}
		b.WriteString(goal(head))
	}
	separator := " :- "
	for _, premise := range c.Body {
		b.WriteString(separator + goal(premise))
		separator = ", "
	}
	b.WriteString(".\n")
}

// writeDeclarations gives every predicate a clause, since ProbLog refuses one that has none.
func (t *Theory) writeDeclarations(b *strings.Builder, questions []Question) {
	mentions := Theory{Sentences: append(slices.Clip(t.Sentences), Sentence{Premises: t.Evidence, Conclusion: Literal{Fact: Attribute(Something, Is)}})}
	for _, q := range questions {
		mentions.Sentences = append(mentions.Sentences, Sentence{Premises: q.Given, Conclusion: q.Literal})
	}
	var heads index.Index[string]
	for _, pattern := range mentions.Patterns() {
		c := pattern.(*syntax.Compound)
		heads.Add(fmt.Sprintf("%s(_%s)", string(c.Functor), strings.Repeat(", _", len(c.Args)-1)))
	}
	for _, head := range heads.Items {
		b.WriteString(head + " :- fail.\n")
	}
}

func conjunction(literals []Literal) string {
	goals := make([]string, len(literals))
	for i, l := range literals {
		goals[i] = goal(l.Term())
	}
	return strings.Join(goals, ", ")
}

func goal(t syntax.Term) string {
	style := syntax.Style{Quoted: true, Spaced: true}
	if c, ok := t.(*syntax.Compound); ok && c.Functor == `\+` {
		return `\+` + style.Format(c.Args[0])
	}
	return style.Format(t)
}

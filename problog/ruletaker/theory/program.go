package theory

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/ruletaker/internal/index"
)

// Program returns the theory as a ProbLog program. Question i, from 1, is the
// query question(i). With no question, the program asks for all that follows.
//
// ProbLog's evidence binds every query, so questions that suppose different
// things are asked of separate copies of the theory, whose predicates are numbered.
func (t *Theory) Program(questions ...Question) string {
	var b strings.Builder
	if len(questions) == 0 {
		w := programWriter{Builder: &b}
		w.writeTheory(t, nil)
		for _, pattern := range t.Patterns() {
			fmt.Fprintf(w, "query(%s).\n", w.goal(pattern))
		}
	}
	for n, group := range groupBySuppositions(questions) {
		w := programWriter{Builder: &b}
		if n > 0 {
			w.suffix = "_" + strconv.Itoa(n+1)
			b.WriteString("\n% A copy of the theory, for questions that suppose something else.\n")
		}
		asked := make([]Question, len(group))
		for j, i := range group {
			asked[j] = questions[i]
		}
		w.writeTheory(t, asked)
		for _, i := range group {
			fmt.Fprintf(w, "question(%d) :- %s.\nquery(question(%[1]d)).\n", i+1, w.goal(questions[i].Term()))
		}
	}
	return b.String()
}

// groupBySuppositions returns the indexes of the questions that can share a
// theory: those with the same evidence, of which none brings facts of its own.
func groupBySuppositions(questions []Question) (groups [][]int) {
	addsFacts := func(q Question) bool {
		return slices.ContainsFunc(q.Definitions, func(s Sentence) bool { return !s.IsRule() })
	}
	for i, q := range questions {
		at := slices.IndexFunc(groups, func(group []int) bool {
			other := questions[group[0]]
			return slices.Equal(q.Given, other.Given) && !addsFacts(q) && !addsFacts(other)
		})
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], i)
	}
	return groups
}

// A programWriter writes one copy of a theory.
type programWriter struct {
	*strings.Builder
	suffix string // of its predicates
}

// writeTheory writes the clauses and the evidence that some questions share.
func (w programWriter) writeTheory(t *Theory, questions []Question) {
	whole := &Theory{slices.Clip(t.Sentences), t.Evidence}
	for _, q := range questions {
		whole.Sentences, whole.Evidence = append(whole.Sentences, q.Definitions...), slices.Concat(t.Evidence, q.Given)
	}
	for c := range whole.Clauses {
		w.writeClause(whole, c)
	}
	w.writeDeclarations(whole, questions)
	for _, l := range whole.Evidence {
		fmt.Fprintf(w, "evidence(%s, %v).\n", w.goal(Literal{Fact: l.Fact}.Term()), !l.Negated)
	}
}

func (w programWriter) writeClause(t *Theory, c Clause) {
	for i, head := range c.Heads {
		if i > 0 {
			w.WriteString("; ")
		}
		if c.Sentence >= 0 && t.Sentences[c.Sentence+i].IsUncertain() {
			fmt.Fprintf(w, "%v::", t.Sentences[c.Sentence+i].Probability)
		}
		w.WriteString(w.goal(head))
	}
	separator := " :- "
	for _, premise := range c.Body {
		w.WriteString(separator + w.goal(premise))
		separator = ", "
	}
	w.WriteString(".\n")
}

// writeDeclarations gives every predicate a clause, since ProbLog refuses one that has none.
func (w programWriter) writeDeclarations(t *Theory, questions []Question) {
	mentions := Theory{Sentences: append(slices.Clip(t.Sentences), Sentence{Premises: t.Evidence, Conclusion: Literal{Fact: Attribute(Something, Is)}})}
	for _, q := range questions {
		mentions.Sentences = append(mentions.Sentences, Sentence{Conclusion: q.Literal})
	}
	var heads index.Index[string]
	for _, pattern := range mentions.Patterns() {
		c := pattern.(*syntax.Compound)
		heads.Add(fmt.Sprintf("%s(_%s)", string(c.Functor)+w.suffix, strings.Repeat(", _", len(c.Args)-1)))
	}
	for _, head := range heads.Items {
		w.WriteString(head + " :- fail.\n")
	}
}

func (w programWriter) goal(t syntax.Term) string {
	c := t.(*syntax.Compound)
	switch c.Functor {
	case `\+`:
		return `\+` + w.goal(c.Args[0])
	case "=", `\=`:
	default:
		c = &syntax.Compound{Functor: c.Functor + syntax.Atom(w.suffix), Args: c.Args}
	}
	return syntax.Style{Quoted: true, Spaced: true}.Format(c)
}

package dialect

import (
	"math"
	"strconv"
	"strings"

	"github.com/logictool/logictool/logic/syntax"
)

// Format returns t as ProbLog prints it. An atom for which quoted is true keeps
// its quotes even if it needs none.
func Format(t syntax.Term, quoted map[string]bool) string {
	w := writer{quoted: quoted}
	if c, ok := t.(*syntax.Compound); ok && c.Functor == `\+` && len(c.Args) == 1 {
		w.WriteString(`\+`)
		t = c.Args[0]
	}
	w.term(t)
	return w.String()
}

// Source returns t as text that reads back as t, also as an argument.
func Source(t syntax.Term) string {
	return syntax.Style{Quoted: true, Ops: ops(), Priority: 899}.Format(t)
}

// Float returns f as Python prints it.
func Float(f float64) string {
	switch size := math.Abs(f); {
	case math.IsInf(f, 0), math.IsNaN(f):
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(f, 'g', -1, 64), "+"))
	case size != 0 && size < 1e-4, size >= 1e16:
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f == math.Trunc(f):
		return strconv.FormatFloat(f, 'f', 1, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

type writer struct {
	strings.Builder
	quoted map[string]bool
}

func (w *writer) term(t syntax.Term) {
	switch t := t.(type) {
	case syntax.Atom:
		w.atom(t)
	case syntax.Float:
		w.WriteString(Float(float64(t)))
	case *syntax.Compound:
		w.compound(t)
	default:
		w.WriteString(t.String())
	}
}

func (w *writer) atom(a syntax.Atom) {
	text := a.String()
	switch {
	case a == "$Var", strings.HasPrefix(string(a), "'") && w.quoted[string(a)]:
		text = string(a)
	case text[0] != '\'' && (w.quoted[text] || isSymbol(text[0])):
		text = "'" + text + "'"
	}
	w.WriteString(text)
}

func pair(t syntax.Term, name syntax.Atom) (*syntax.Compound, bool) {
	c, ok := t.(*syntax.Compound)
	return c, ok && c.Functor == name && len(c.Args) == 2
}

// chain writes the left arguments down a right-nested operator, each with the
// separator before all but the first, and returns what ends the chain.
func (w *writer) chain(c *syntax.Compound, separator string, item func(syntax.Term)) syntax.Term {
	for {
		item(c.Args[0])
		next, ok := pair(c.Args[1], c.Functor)
		if !ok {
			return c.Args[1]
		}
		w.WriteString(separator)
		c = next
	}
}

func (w *writer) compound(c *syntax.Compound) {
	op, infix := infixOf(c)
	switch binary := len(c.Args) == 2; {
	case c.Functor == Variable:
		w.WriteString("V_" + c.Args[0].String())
	case binary && c.Functor == Aggregate:
		w.WriteString(c.Args[0].String() + "<" + c.Args[1].String() + ">")
	case binary && c.Functor == ".":
		w.WriteByte('[')
		if tail := w.chain(c, ", ", w.term); tail != syntax.Nil {
			w.WriteString(" | ")
			w.term(tail)
		}
		w.WriteByte(']')
	case binary && c.Functor == ",":
		conjunct := func(t syntax.Term) {
			_, disjunction := pair(t, ";")
			w.bracketed(t, disjunction)
		}
		w.WriteByte('(')
		last := w.chain(c, ", ", conjunct)
		w.WriteString(", ")
		conjunct(last)
		w.WriteByte(')')
	case binary && c.Functor == ";":
		last := w.chain(c, "; ", w.term)
		w.WriteString("; ")
		w.term(last)
	case infix:
		w.operand(c.Args[0], op, "yfx")
		if isWord(c.Functor[0]) {
			w.WriteString(" " + string(c.Functor) + " ")
		} else {
			w.WriteString(string(c.Functor))
		}
		w.operand(c.Args[1], op, "xfy")
	case len(c.Args) == 1 && (c.Functor == "-" || c.Functor == "+" || c.Functor == `\` || c.Functor == "~"):
		w.WriteString(string(c.Functor))
		_, operation := infixOf(c.Args[0])
		w.bracketed(c.Args[0], operation)
	default:
		if c.Functor == `\+` || c.Functor == ":-" {
			w.WriteString(string(c.Functor))
		} else {
			w.atom(c.Functor)
		}
		separator := byte('(')
		for _, arg := range c.Args {
			w.WriteByte(separator)
			w.term(arg)
			separator = ','
		}
		w.WriteByte(')')
	}
}

// infixOf returns the operator that t is written with, if its priority decides
// on brackets.
func infixOf(t syntax.Term) (syntax.Op, bool) {
	c, ok := t.(*syntax.Compound)
	if !ok || len(c.Args) != 2 || c.Functor == "," || c.Functor == ";" || c.Functor == ":-" {
		return syntax.Op{}, false
	}
	op, ok := byName()[string(c.Functor)]
	return op, ok
}

// operand writes one side of an operator. It may have the same priority
// without brackets if the operator is of the given kind.
func (w *writer) operand(t syntax.Term, of syntax.Op, kind string) {
	op, _ := infixOf(t)
	w.bracketed(t, op.Priority > of.Priority || op.Priority == of.Priority && of.Kind != kind)
}

func (w *writer) bracketed(t syntax.Term, brackets bool) {
	if brackets {
		w.WriteByte('(')
		defer w.WriteByte(')')
	}
	w.term(t)
}

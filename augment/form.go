package augment

import (
	"slices"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/logic/syntax"
)

// A literal is a variable, numbered from 1, or with a minus sign its denial.
type literal int32

func (l literal) variable() literal { return max(l, -l) }

// negated returns the denial of l if deny is set, and otherwise l.
func (l literal) negated(deny bool) literal {
	if deny {
		return -l
	}
	return l
}

// A kind is the functor of a form in formulas.pl, which lists them all.
type kind = syntax.Atom

// The kinds that are also categories of atoms. A form of any other kind lies inside a Fact.
const (
	fact       kind = "fact"
	cause      kind = "cause"
	sufficient kind = "sa"
	necessary  kind = "na"
)

var kinds = [...]kind{extract.Fact: fact, extract.Cause: cause, extract.SA: sufficient, extract.NA: necessary}

// A form is the logic of a sentence, without its words.
type form struct {
	kind kind
	a, b literal // a Fact has only a
}

// category returns that of the atom whose sentence has the form f.
func (f form) category() extract.Category {
	return extract.Category(max(slices.Index(kinds[:], f.kind), int(extract.Fact)))
}

// literals returns the arguments of f.
func (f form) literals() []literal {
	if f.kind == fact {
		return []literal{f.a}
	}
	return []literal{f.a, f.b}
}

// rename returns f with each argument replaced.
func (f form) rename(to func(literal) literal) form {
	f.a = to(f.a)
	if f.kind != fact {
		f.b = to(f.b)
	}
	return f
}

// circular reports whether f links a variable to itself, which makes no sentence worth writing.
func (f form) circular() bool { return f.a.variable() == f.b.variable() }

// A numbering gives variables numbers from 1 in the order in which it meets them.
type numbering[Name comparable] []Name

func (n *numbering[Name]) literal(name Name, negated bool) literal {
	i := slices.Index(*n, name)
	if i < 0 {
		i, *n = len(*n), append(*n, name)
	}
	return literal(i + 1).negated(negated)
}

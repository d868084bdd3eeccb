package report

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract"
)

// A variable is how one literal is shown wherever it occurs.
type variable struct {
	Name, Label string // "A", and "A" or "¬A"
	Shared      bool   // it occurs more than once, and so has a colour
	Colour      int
}

// variables are those of one question.
type variables struct {
	colours map[string]int    // of the shared, by name
	words   map[string]string // that assert a literal, by label
}

func variablesOf(paths []extract.Path) variables {
	v, seen := variables{map[string]int{}, map[string]string{}}, map[string]bool{}
	for _, atom := range slices.Concat(paths...) {
		for _, arg := range atom.Args {
			if _, ok := v.colours[arg.Var]; seen[arg.Var] && !ok {
				v.colours[arg.Var] = len(v.colours)
			}
			if seen[arg.Var] = true; v.words[asserted(arg)] == "" {
				v.words[asserted(arg)] = arg.Text
			}
		}
	}
	return v
}

// asserted returns the literal that the words of arg state. After "unless", its atom has the opposite one.
func asserted(arg extract.Arg) string {
	return extract.Arg{Var: arg.Var, Negated: arg.Negated != arg.Denied}.String()
}

func (v variables) of(label string) variable {
	name := strings.TrimPrefix(label, "¬")
	colour, shared := v.colours[name]
	return variable{name, label, shared, colour}
}

// gloss puts a literal into the words of the text.
func (v variables) gloss(label string) string {
	if words, ok := v.words[label]; ok {
		return words
	}
	opposite, negated := strings.CutPrefix(label, "¬")
	if !negated {
		opposite = "¬" + label
	}
	return "not: " + v.words[opposite]
}

// A sentence is the text of an atom, in pieces, and its formula.
type sentence struct {
	Pieces  []piece
	Symbol  string
	Args    []variable
	Meaning string // of a conditional, as "A → B"
}

// A piece is text that is marked alike.
type piece struct {
	Text       string
	Connective bool
	Variable   *variable
	Last       bool // of its variable's words, which the label follows
}

func (v variables) mark(text string, path extract.Path) []sentence {
	sentences := make([]sentence, len(path))
	for i, atom := range path {
		s := sentence{Pieces: v.pieces(text, atom), Symbol: atom.Symbol}
		for _, arg := range atom.Args {
			s.Args = append(s.Args, v.of(arg.String()))
		}
		switch atom.Category {
		case extract.SA:
			s.Meaning = s.Args[0].Label + " → " + s.Args[1].Label
		case extract.NA:
			s.Meaning = s.Args[1].Label + " → " + s.Args[0].Label
		}
		sentences[i] = s
	}
	return sentences
}

// pieces cuts a sentence at the ends of all its spans, since a connective may stand inside an argument.
func (v variables) pieces(text string, atom extract.Atom) (pieces []piece) {
	cuts := []int{atom.Span.Start, atom.Span.End}
	for _, s := range atom.Connective {
		cuts = append(cuts, s.Start, s.End)
	}
	for _, arg := range atom.Args {
		cuts = append(cuts, arg.Span.Start, arg.Span.End)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for i, end := range cuts[1:] {
		within := func(s extract.Span) bool { return s.Start <= cuts[i] && end <= s.End }
		p := piece{Text: text[cuts[i]:end], Connective: slices.ContainsFunc(atom.Connective, within)}
		for _, arg := range atom.Args {
			if within(arg.Span) {
				p.Variable, p.Last = new(v.of(asserted(arg))), end == arg.Span.End
			}
		}
		pieces = append(pieces, p)
	}
	return pieces
}

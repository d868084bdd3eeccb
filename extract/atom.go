package extract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
)

// A Category is the logical meaning of a function symbol, for a condition A and a consequence B.
type Category uint8

// The four categories.
const (
	Fact  Category = iota // A
	Cause                 // "B because A": A, B, and A is offered as the reason for B
	SA                    // sufficient assumption, "if A, B": A → B
	NA                    // necessary assumption, "B only if A": B → A
)

var categoryNames = [...]string{"Fact", "Cause", "SA", "NA"}

func (c Category) String() string {
	if int(c) >= len(categoryNames) {
		return fmt.Sprintf("Category(%d)", uint8(c))
	}
	return categoryNames[c]
}

// MarshalText returns the name of c.
func (c Category) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads the name of a category, in any case.
func (c *Category) UnmarshalText(text []byte) error {
	i := slices.IndexFunc(categoryNames[:], func(name string) bool { return strings.EqualFold(name, string(text)) })
	if i < 0 {
		return fmt.Errorf("unknown category %q: use cause, sa, na or fact", text)
	}
	*c = Category(i)
	return nil
}

// A Span is the bytes text[Start:End] of the text that an atom came from.
type Span struct{ Start, End int }

// An Atom is the logical form of one sentence.
type Atom struct {
	Sentence string   `json:"sentence"` // verbatim, with any speaker label or list marker
	Category Category `json:"category"`
	Symbol   string   `json:"symbol"` // such as "OnlyIf"; "Fact" for a sentence with no connective
	Args     []Arg    `json:"args"`   // condition and consequence, or the one statement of a Fact

	// Conclusion says that the sentence draws a conclusion: "Therefore, ...", "..., so ...".
	Conclusion bool `json:"conclusion,omitempty"`

	Speaker  string `json:"speaker,omitempty"`  // the label of the turn that the sentence is in
	Quoted   bool   `json:"quoted,omitempty"`   // the arguments stand within quotation marks
	Reported bool   `json:"reported,omitempty"` // they stand under "Critics claim that", or the like

	// Scope is equal for atoms of one text that one voice asserts. Each turn, each
	// quotation and each reported sentence has its own. Text with none of these has 0.
	Scope int `json:"scope,omitempty"`

	// Unread says that the sentence passed through as a Fact without being analysed,
	// because its text is not English or it is beyond the limits on one sentence.
	Unread bool `json:"unread,omitempty"`

	Span       Span   `json:"-"` // of Sentence
	Connective []Span `json:"-"` // the words of Symbol, in text order: "if" and "then" are two spans

	// Body covers the arguments and the connective between them. Before it stand any
	// label, "Therefore," or "Critics claim that", and after it the closing punctuation.
	// In "A, but if B, C" a whole statement lies outside it.
	Body Span `json:"-"`

	// Exact says that the arguments are clauses, that the connective joins the whole
	// of each, and that Body says no more and no less than the atom does. Other words
	// for the same atom can then take the place of Body. It is false for a question,
	// for "mainly because", and for "A and B if C".
	Exact bool `json:"-"`

	// Tree is the analysis of the sentence after any label, which it ends with. Its Parts are those of Args.
	Tree *parse.Tree `json:"-"`
}

// An Arg is one occurrence of a variable.
type Arg struct {
	Text    string `json:"text"`    // verbatim
	Var     string `json:"var"`     // A to Z, then AA; a statement and its denial share one
	Negated bool   `json:"negated"` // the atom speaks of the denial of Var

	Span Span `json:"-"` // of Text

	// Denied says that the atom speaks of the denial of Text, as it does of the main
	// clause of "unless". Text itself denies Var if Negated differs from Denied.
	Denied bool `json:"-"`

	// Clause says that Text has a subject and then a finite verb. It is false for
	// the noun phrase after "due to", and for the inverted clause in "Had we left".
	Clause bool `json:"-"`

	// Key is the normal form of Text. Arguments that have one variable have one key, whatever their text.
	Key string `json:"-"`
}

// String returns the variable, after "¬" if it is negated.
func (a Arg) String() string {
	if a.Negated {
		return "¬" + a.Var
	}
	return a.Var
}

// String returns the atom as the paper writes it: "Unless(A, ¬B)".
func (a Atom) String() string {
	args := make([]string, len(a.Args))
	for i, arg := range a.Args {
		args[i] = arg.String()
	}
	return a.Symbol + "(" + strings.Join(args, ", ") + ")"
}

// A Path is a reasoning path: the atoms of a text, one a sentence, in order.
type Path []Atom

// String returns the conjunction of the atoms.
func (p Path) String() string {
	atoms := make([]string, len(p))
	for i, atom := range p {
		atoms[i] = atom.String()
	}
	return strings.Join(atoms, " ∧ ")
}

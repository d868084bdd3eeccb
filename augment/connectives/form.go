package connectives

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/phrase"
)

// A sense is what a form says of its clauses A and B.
type sense int

const (
	sufficient sense = iota // A → B
	necessary               // B → A
	exception               // ¬B → A, as in "B unless A"
)

// A form is a connective and an order of clauses. The only capitals in its pattern are A and B.
type form struct {
	sense   sense
	pattern string
}

// commonForms are those of train. Dev and test use them too.
var commonForms = []form{
	{sufficient, "if A, B"}, {sufficient, "if A, then B"}, {sufficient, "B if A"},
	{necessary, "B only if A"}, {exception, "B unless A"},
}

// rareConnectives stand in the order of extract's lexicon, and are dealt in turn to
// dev and test, so that nobody chooses what the test holds.
var rareConnectives = [][]form{
	bothOrders("when"),
	bothOrders("whenever"),
	bothOrders("as long as"),
	bothOrders("provided that"),
	{{sufficient, "assuming that A, B"}, {sufficient, "B, assuming that A"}},
	{{sufficient, "supposing that A, B"}, {sufficient, "B, supposing that A"}},
	bothOrders("on condition that"),
	bothOrders("in the event that"),
	bothOrders("every time"),
	bothOrders("any time"),
	{{necessary, "B only on condition that A"}},
	{{necessary, "B only in the event that A"}},
	{{necessary, "B only provided that A"}},
	{{necessary, "B only in cases where A"}},
	{{necessary, "B only when A"}},
	{{necessary, "B only as long as A"}},
	{{exception, "unless A, B"}},
	{{exception, "A; otherwise, B"}},
	{{exception, "A, or else B"}},
	{{necessary, "it is only if A that B"}},
	{{necessary, "it is only when A that B"}},
}

func bothOrders(connective string) []form {
	return []form{{sufficient, connective + " A, B"}, {sufficient, "B " + connective + " A"}}
}

// formsOf returns the forms of a split.
func formsOf(s split) []form {
	forms := slices.Clone(commonForms)
	for i, rare := range rareConnectives {
		if s == dev+split(i%2) {
			forms = append(forms, rare...)
		}
	}
	return forms
}

// A sentence is a form, and the literals that stand for its A and B.
type sentence struct {
	form
	a, b literal
}

func (s sentence) atom() atom {
	switch s.sense {
	case sufficient:
		return atom{extract.SA, s.a, s.b}
	case necessary:
		return atom{extract.NA, s.a, s.b}
	default:
		return atom{extract.NA, s.a, -s.b}
	}
}

func (s sentence) text(t topic) string {
	return phrase.Capitalize(strings.NewReplacer("A", t.say(s.a), "B", t.say(s.b)).Replace(s.pattern)) + "."
}

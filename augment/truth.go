package augment

import "slices"

// A model is a way that things could be, as far as the two parts of a sentence can tell.
type model struct {
	// things has a bit for each sort of thing that exists. Sort k has the first part true if k&1 is set,
	// and the second if k&2 is. A conditional is about the one world of a model with a single sort.
	things uint8
	first  literal // the variable of the first part
}

// holds reports whether f is true in m. For a comparison, a part that is true stands higher than one that is false.
func (m model) holds(f form) bool {
	exists := func(a, b literal) bool {
		for sort := range 4 {
			is := func(l literal) bool {
				bit := 2
				if l.variable() == m.first {
					bit = 1
				}
				return sort&bit != 0 == (l > 0)
			}
			if m.things>>sort&1 == 1 && is(a) && is(b) {
				return true
			}
		}
		return false
	}
	switch f.kind {
	case sufficient, "all":
		return !exists(f.a, -f.b)
	case necessary, "only":
		return !exists(-f.a, f.b)
	case "or":
		return !exists(-f.a, -f.b)
	case "no":
		return !exists(f.a, f.b)
	case "not_all", "more":
		return exists(f.a, -f.b)
	case "less", "not_as":
		return exists(-f.a, f.b)
	}
	return exists(f.a, f.b)
}

// labelOf returns Entailment if two forms of the same parts are true in the same models, NotEntailment if
// the first can be true and the second false, and otherwise "". People take "all A are B" to say that there
// are some A, so a counterexample to a quantified form has to have things with and without each property.
func labelOf(premise, hypothesis form) string {
	models, full := []uint8{1, 2, 4, 8}, func(uint8) bool { return true }
	if slices.Contains([]kind{"all", "only", "no", "some", "not_all"}, premise.kind) {
		models = []uint8{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
		full = func(things uint8) bool { return things&0b0110 == 0b0110 || things&0b1001 == 0b1001 }
	}
	label := Entailment
	for _, things := range models {
		m := model{things, premise.a.variable()}
		switch p, h := m.holds(premise), m.holds(hypothesis); {
		case p && !h && full(things):
			return NotEntailment
		case p != h:
			label = ""
		}
	}
	return label
}

package probe

import (
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
)

type literal struct {
	name    string
	negated bool
}

func (l literal) not() literal { return literal{l.name, !l.negated} }

// A theory is what some atoms assert: for each literal, those that it implies. A fact A is ¬A → A.
// Every clause has two literals, so following implications decides all that is asked here.
type theory map[literal][]literal

func theoryOf(path extract.Path) theory {
	t := theory{}
	imply := func(a, b literal) { t[a], t[b.not()] = append(t[a], b), append(t[b.not()], a.not()) }
	for _, atom := range path {
		first, last := atom.Args[0], atom.Args[len(atom.Args)-1]
		a, b := literal{first.Var, first.Negated}, literal{last.Var, last.Negated}
		switch atom.Category {
		case extract.SA:
			imply(a, b)
		case extract.NA:
			imply(b, a)
		default:
			imply(a.not(), a)
			imply(b.not(), b)
		}
	}
	return t
}

// refutes reports whether the assumptions lead to some literal and to its denial.
func (t theory) refutes(assumed ...literal) bool {
	held := map[literal]bool{}
	for i := 0; i < len(assumed); i++ {
		l := assumed[i]
		if held[l.not()] {
			return true
		}
		if !held[l] {
			held[l], assumed = true, append(assumed, t[l]...)
		}
	}
	return false
}

func (t theory) consistent() bool {
	for l := range t {
		if t.refutes(l) && t.refutes(l.not()) {
			return false
		}
	}
	return true
}

// entails reports whether all of other follows from t, which is consistent.
func (t theory) entails(other theory) bool {
	for a, implied := range other {
		if slices.ContainsFunc(implied, func(b literal) bool { return !t.refutes(a, b.not()) }) {
			return false
		}
	}
	return true
}

// answer returns the one option that follows from t, or dataset.NoAnswer.
func (t theory) answer(options []theory) int {
	follows := func(option theory) bool { return len(option) > 0 && t.entails(option) }
	i := slices.IndexFunc(options, follows)
	if i < 0 || slices.ContainsFunc(options[i+1:], follows) {
		return dataset.NoAnswer
	}
	return i
}

package extract

import (
	"strings"

	"github.com/logictool/logictool/extract/english/phrase"
)

// normals returns the normal forms of the arguments of the sentence's atom.
func (s *sentence) normals(atom *Atom, a analysis) [2]phrase.Normal {
	if s.unread || s.all.Len() == 0 {
		return [2]phrase.Normal{{Key: strings.Join(strings.Fields(strings.ToLower(atom.Args[0].Text)), " ")}}
	}
	link := phrase.Link{Assumed: a.category == SA || a.category == NA, Necessary: a.category == NA, Absorbs: a.denies, Inverted: a.inverted}
	for _, c := range s.cues {
		if c.kind == opener {
			link.Openers = append(link.Openers, c.Range)
		}
		if c.kind == opener && c.floats {
			link.Floating = append(link.Floating, c.Range)
		}
		if c.links {
			link.Joining = append(link.Joining, c.Range)
		}
	}
	return phrase.Normalize(s.Tree, link)
}

// variables gives one name to the arguments that make the same statement.
type variables struct{ uses []use }

type use struct {
	phrase.Normal
	arg     *Arg
	assumed bool // it is an argument of SA or NA, and so is not asserted
}

func (v *variables) add(atom *Atom, normals [2]phrase.Normal) {
	for i := range atom.Args {
		v.uses = append(v.uses, use{normals[i], &atom.Args[i], atom.Category == SA || atom.Category == NA})
	}
}

// name fills in Var, Negated and Key, in the order of first use.
//
// "It rains" and "it will rain" differ when both are asserted. In a conditional
// either stands for any time but the past, and joins the first that is asserted.
func (v *variables) name() {
	type variable struct {
		key   string
		tense phrase.Tense
	}
	asserted := make(map[string]phrase.Tense, len(v.uses))
	antecedents := map[string]string{} // "he sleeps" to "bill sleeps"
	for i := range v.uses {
		u := &v.uses[i]
		if u.WithPronoun != "" {
			antecedents[u.WithPronoun] = u.Key
		} else if key, ok := antecedents[u.Key]; ok {
			u.Key = key
		}
		if _, seen := asserted[u.Key]; !seen && !u.assumed && u.Tense < phrase.Past {
			asserted[u.Key] = u.Tense
		}
	}
	names := make(map[variable]string, len(v.uses))
	for _, u := range v.uses {
		if u.assumed && u.Tense < phrase.Past {
			u.Tense = asserted[u.Key]
		}
		id := variable{u.Key, u.Tense}
		if names[id] == "" {
			names[id] = letters(len(names))
		}
		u.arg.Var, u.arg.Negated, u.arg.Key = names[id], u.Negated != u.arg.Denied, u.Key
	}
}

// letters returns the name of variable n, from 0: A to Z, AA, AB and so on.
func letters(n int) string {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	last := alphabet[n%len(alphabet):][:1]
	if n < len(alphabet) {
		return last
	}
	return letters(n/len(alphabet)-1) + last
}

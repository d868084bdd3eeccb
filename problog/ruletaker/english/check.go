package english

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// Each sentence of a theory can be clear, and the whole still say less than its
// writer thinks: "Ann smokes cigars" does not meet the premise "someone smokes".
// A closed world would answer 0 without a word. The checks in this file refuse
// such a theory, or such a question, and name the two wordings.

// A use is a literal of a sentence.
type use struct {
	sense
	theory.Literal
	sentence *theory.Sentence
}

// uses is what a theory concludes.
type uses struct {
	byID        map[string][]use
	byVerb      map[string][]use
	byHead      map[string][]use // one for each predicate and subject
	linked      map[[2]string]bool
	needed      word.Set // the predicates of premises
	concluded   word.Set // the words of conclusions
	individuals word.Set
	longerNames map[string]string // "Mr Lee", under "Lee"
}

func (x *lexicon) findUses(t *theory.Theory) *uses {
	u := &uses{
		byID: map[string][]use{}, byVerb: map[string][]use{}, byHead: map[string][]use{},
		linked: map[[2]string]bool{}, needed: word.Set{}, concluded: word.Set{}, individuals: word.Set{}, longerNames: map[string]string{},
	}
	for _, name := range t.Subjects() {
		u.individuals[name] = true
		for part := range strings.FieldsSeq(name) {
			if part != name && len(part) > 1 && x.byName[name] != nil && x.byName[name].proper {
				u.longerNames[part] = name
			}
		}
	}
	seen := map[[2]string]bool{}
	for i := range t.Sentences {
		s := &t.Sentences[i]
		c := use{x.senseOf(s.Conclusion.Fact), s.Conclusion, s}
		for _, l := range s.Premises {
			id := x.senseOf(l.Fact).id
			u.needed[id], u.linked[[2]string{id, c.id}], u.linked[[2]string{c.id, id}] = true, true, true
		}
		if x.defined[c.Verb] {
			continue
		}
		for _, w := range c.words {
			u.concluded[w] = true
		}
		u.byID[c.id], u.byVerb[c.Verb] = append(u.byID[c.id], c), append(u.byVerb[c.Verb], c)
		if key := [2]string{c.id + c.object, c.Subject}; !seen[key] && c.head != "" {
			seen[key], u.byHead[c.head] = true, append(u.byHead[c.head], c)
			for _, also := range [...]string{c.object, word.Opposite(c.head)} {
				if also != "" {
					u.byHead[also] = append(u.byHead[also], c)
				}
			}
		}
	}
	return u
}

func (x *lexicon) checkTheory(t *theory.Theory) error {
	x.uses = x.findUses(t)
	for i := range t.Sentences {
		s := &t.Sentences[i]
		err := cmp.Or(x.checkCause(s), x.checkSharing(s))
		for l := range s.Literals {
			err = cmp.Or(err, x.checkIndividuals(*l, l != &s.Conclusion))
		}
		for _, l := range s.Premises {
			if !s.Implied || x.defined[s.Conclusion.Verb] || !strings.HasPrefix(s.Text, "If ") {
				err = cmp.Or(err, x.checkNeed(l))
			}
		}
		if err != nil {
			return unreadable(s.Text, err)
		}
	}
	return nil
}

func (x *lexicon) checkNeed(l theory.Literal) error {
	if l.Verb == theory.Same || x.defined[l.Verb] {
		return nil
	}
	need, u := x.senseOf(l.Fact), x.uses
	isSupplied := len(u.byID[need.id]) > 0
	alike := slices.Concat(u.byHead[need.head], u.byHead[word.Opposite(need.head)])
	if need.object != "" {
		alike = append(alike, u.byHead[need.object]...)
	}
	for _, other := range alike {
		if other.id == need.id || u.linked[[2]string{other.id, need.id}] || isTakenForGranted(other.sentence) {
			continue
		}
		saysMore := other.saysMoreThan(need) && !other.Negated
		sharesOnlyObject := other.head != need.head && other.object == need.object && need.object != ""
		if saysMore && mayBeSame(l.Subject, other.Subject) || !isSupplied && !sharesOnlyObject {
			return errAlike(l, other)
		}
	}
	for _, w := range need.words {
		if err := checkSpelling(w, u.concluded); err != nil {
			return err
		}
	}
	for _, other := range x.concludedWith(l) {
		if i := x.byName[other.Object]; i != nil && i.plural && x.named[i.noun()] {
			return fmt.Errorf(`%q may be about some %s or about all; write "every %s", or name them`, other.sentence.Text, i.name, i.noun())
		}
	}
	if opposite := x.uncertainOpposite(l); opposite != nil {
		return fmt.Errorf(`nothing concludes %q; for the rest of the cases of %q, write "not %s"`, l.Object, opposite.sentence.Text, opposite.Object)
	}
	if i := x.individuals["/"+strings.ToLower(l.Object)]; l.IsAttribute() && i != nil && i.isSubject && !i.definite {
		return fmt.Errorf("%q is both a name and an attribute; begin a name with a capital letter", l.Object)
	}
	return nil
}

// concludedWith returns the conclusions that have the verb of a literal, if its object is a name.
func (x *lexicon) concludedWith(l theory.Literal) []use {
	if i := x.byName[l.Object]; i == nil || !i.proper || l.IsAttribute() {
		return nil
	}
	return x.uses.byVerb[l.Verb]
}

// isTakenForGranted tells an implied fact from the second half of "Ann smokes and drinks", which has the text of its sentence.
func isTakenForGranted(s *theory.Sentence) bool { return s.Implied && s.Text == s.Conclusion.String() }

func mayBeSame(a, b string) bool { return a == b || theory.IsVariable(a) || theory.IsVariable(b) }

func errAlike(l theory.Literal, other use) error {
	return fmt.Errorf("%q is worded like %q, but is another fact; use the same words in both, or add a rule that leads from one to the other",
		clauseText(l.Fact), clauseText(other.Fact))
}

func clauseText(f theory.Fact) string {
	for name := range f.Arguments {
		if theory.IsVariable(*name) {
			*name = "something"
		}
	}
	return string(theory.Literal{Fact: f}.AppendClause(nil))
}

// uncertainOpposite returns a conclusion "is heads" that has a probability, for an "is tails" that nothing concludes.
func (x *lexicon) uncertainOpposite(l theory.Literal) (opposite *use) {
	for _, scale := range words().scales {
		if len(scale) != 2 || !scale[l.Object] {
			continue
		}
		for _, other := range x.uses.byVerb[l.Verb] {
			switch {
			case !scale[other.Object] || !mayBeSame(l.Subject, other.Subject):
			case other.Object == l.Object:
				return nil
			case other.sentence.Hedged:
				opposite = &other
			}
		}
	}
	return opposite
}

// checkIndividuals refuses a description that may stand for one who also has another name.
func (x *lexicon) checkIndividuals(l theory.Literal, isNeeded bool) error {
	for name := range l.Arguments {
		i := x.byName[*name]
		if err := x.checkName(*name); err != nil {
			return err
		}
		if i == nil || i.proper || i.owner != "" || !i.definite && !i.bare {
			continue
		}
		if i.definite && len(i.words) == 1 && x.named[i.noun()] {
			return fmt.Errorf(`%q may be one that has a name, or all of them; write the name, or "every %s"`, i.name, i.noun())
		}
		if i.definite && i.indefinite && len(i.holders) > 1 {
			return fmt.Errorf("several have %s, so %q does not say whose; give each a name", i.noun(), "the "+i.noun())
		}
		for _, longer := range x.heads[i.noun()] {
			if isNeeded && longer != i && x.uses.individuals[longer.name] && isSubset(i.words, longer.words) {
				return errSameOrNot(i.name, longer.name)
			}
		}
	}
	return nil
}

// checkName refuses a name that is a part of another, or has another as its last part: "Lee" and "Mr Lee".
func (x *lexicon) checkName(name string) error {
	if long := x.uses.longerNames[name]; long != "" {
		return errSameOrNot(name, long)
	}
	last := name[strings.LastIndexByte(name, ' ')+1:]
	isLongName := x.byName[name] != nil && x.byName[name].proper && last != name
	if isLongName && len(last) > 1 && x.uses.individuals[last] {
		return errSameOrNot(last, name)
	}
	return nil
}

func errSameOrNot(short, long string) error {
	return fmt.Errorf("%q may or may not be %q; use the same words for one thing, and different words for two", short, long)
}

// checkCause refuses "Smoking causes cancer", which no rule would apply to a smoker.
func (x *lexicon) checkCause(s *theory.Sentence) error {
	verb, _, _ := strings.Cut(s.Conclusion.Verb, " ")
	subject := x.byName[s.Conclusion.Subject]
	isCraft := verb == "makes" && subject != nil && !subject.bare // "Ann makes bread"
	if listed("causing", verb) && !isCraft && !x.uses.needed[x.senseOf(s.Conclusion.Fact).id] {
		return fmt.Errorf(`%q states no rule; write "If someone smokes then they have cancer", with a probability if it has one`, verb)
	}
	return nil
}

// checkSharing refuses a rule that would take Ann's dog and Bob's for one, after "Ann has a dog. Bob has a dog."
func (x *lexicon) checkSharing(s *theory.Sentence) error {
	for _, l := range s.Premises {
		if l.IsAttribute() || !theory.IsVariable(l.Object) || x.defined[l.Verb] {
			continue
		}
		tellsApart := s.Conclusion.Subject == l.Object || slices.ContainsFunc(s.Premises, func(other theory.Literal) bool {
			return other.Object == l.Object && other.Subject != l.Subject
		})
		for _, other := range x.uses.byVerb[l.Verb] {
			i := x.byName[other.Object]
			if tellsApart && i != nil && i.indefinite && (len(i.holders) > 1 || theory.IsVariable(other.Subject)) {
				return fmt.Errorf(`several may have %s, and this rule must tell them apart; give each a name, as in "Ann owns Rex. Rex is a dog."`, i.name)
			}
		}
	}
	return nil
}

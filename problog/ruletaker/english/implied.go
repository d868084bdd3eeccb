package english

import (
	"maps"
	"slices"
	"strings"

	"github.com/logictool/logictool/problog/ruletaker/internal/index"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// implications returns what a theory takes for granted by its choice of words:
// that the dog is a dog, that a music teacher is a teacher, and the like.
func (x *lexicon) implications(t *theory.Theory) (implied []theory.Sentence) {
	const someone, other = "?X", "?Y"
	add := func(conclusion theory.Fact, premises ...theory.Fact) {
		var literals []theory.Literal
		for _, f := range premises {
			literals = append(literals, theory.Literal{Fact: f})
		}
		implied = append(implied, impliedRule(theory.Literal{Fact: conclusion}, literals...))
	}
	subjects := t.Subjects()
	subjects = append(subjects, x.addGenerics()...)
	for _, role := range slices.Sorted(maps.Keys(x.ownedByAnyone)) {
		for _, owner := range subjects {
			if !x.roles[role] && x.byName[owner].owner == "" {
				subjects = append(subjects, x.possession(owner, strings.Fields(role)).name)
			}
		}
	}
	var seen index.Index[string]
	for _, name := range subjects {
		if seen.Find(name) >= 0 {
			continue
		}
		seen.Add(name)
		i := x.byName[name]
		if role := strings.Join(i.words, " "); x.byName[i.owner] != nil && (x.roles[role] || x.ownedByAnyone[role]) {
			add(theory.Relation(i.owner, role+theory.RoleSuffix, name))
		}
		for _, f := range x.factsInName(i) {
			if len(i.holders) == 0 {
				add(f)
			}
			for _, holding := range holdings(t, i) { // "a dog" is one only where somebody has it
				add(f, holding)
			}
		}
	}
	for _, class := range slices.Sorted(maps.Keys(x.compounds)) {
		add(x.class(someone, x.compounds[class]), x.class(someone, class))
	}
	for _, role := range slices.Sorted(maps.Keys(x.roles)) {
		holds := theory.Relation(other, role+theory.RoleSuffix, someone)
		if x.classes[role] {
			add(x.class(someone, role), holds)
		}
		if i := x.individuals["/"+role]; i != nil && i.sought && !x.isOpen(role) {
			add(theory.Relation(other, "has", i.name), holds)
		}
	}
	return implied
}

// addGenerics gives a member to each class, such as "prices" or "an alarm", that
// sentences are about although nothing is said to be one. It returns their names.
func (x *lexicon) addGenerics() (names []string) {
	x.learning = true
	defer func() { x.learning = false }()
	for _, g := range x.generics {
		if noun := g.words[len(g.words)-1]; !x.hasMember(noun) && (g.singular || x.asked[noun]) {
			names = append(names, x.individual(g.name, "", g.words, func(i *individual) { i.isSubject, i.indefinite = true, true }).name)
		}
	}
	return names
}

// factsInName returns the attributes and the class that an individual's description gives it, where the theory uses them.
func (x *lexicon) factsInName(i *individual) (facts []theory.Fact) {
	if i.proper || !i.definite && !i.indefinite {
		return nil
	}
	var class []string
	for _, w := range i.words[:len(i.words)-1] {
		if x.attributes[w] || x.isAdjective(w) && x.isOpen(i.noun()) {
			facts = append(facts, theory.Attribute(i.name, x.spelling(w, w)))
		} else if !isDigit(w[0]) {
			class = append(class, w)
		}
	}
	if name := strings.Join(append(class, i.noun()), " "); x.isOpen(i.noun()) && x.restricts(i.noun()) {
		facts = append(facts, x.class(i.name, name))
		if len(class) > 0 {
			facts = append(facts, x.class(i.name, i.noun()))
		}
	}
	return facts
}

// holdings returns the conclusions that bring in an individual such as "a dog".
func holdings(t *theory.Theory, i *individual) []theory.Fact {
	var facts index.Index[theory.Fact]
	for _, s := range t.Sentences {
		if f := s.Conclusion.Fact; len(i.holders) > 0 && !s.Conclusion.Negated && !f.IsAttribute() && (f.Object == i.name || f.Target == i.name) {
			facts.Add(f)
		}
	}
	return facts.Items
}

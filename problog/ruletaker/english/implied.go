package english

import (
	"maps"
	"slices"
	"strings"

	"github.com/logictool/logictool/problog/ruletaker/internal/index"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// implications returns what a theory takes for granted by its choice of words:
// that the dog is a dog, that one who is very tall is tall, and the like.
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
		facts, class := x.factsInName(i)
		if len(class.modifiers) > 0 {
			x.compounds[class.String()] = class
		}
		for _, f := range facts {
			if len(i.holders) == 0 {
				add(f)
			}
			for _, holding := range holdings(t, i) { // "a dog" is one only where somebody has it
				add(f, holding)
			}
		}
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
	return slices.Concat(implied, x.plainerFacts(t), x.habits(t), converses(t))
}

// plainerFacts lets "is very tall" and "runs fast" meet the premises "is tall" and "runs".
func (x *lexicon) plainerFacts(t *theory.Theory) (implied []theory.Sentence) {
	var seen index.Index[theory.Fact]
	for _, s := range t.Sentences {
		f := s.Conclusion.Fact
		if s.Conclusion.Negated || x.defined[f.Verb] || seen.Find(f) >= 0 {
			continue
		}
		plain := f
		if degree, rest, ok := strings.Cut(f.Object, " "); ok && f.IsAttribute() && listed("degree", degree) {
			plain.Object = x.spelling(rest, rest)
		} else {
			plain.Verb = withoutIntensity(f.Verb)
		}
		if plain != f {
			seen.Add(f)
			implied = append(implied, impliedRule(theory.Literal{Fact: plain}, s.Conclusion))
		}
	}
	return implied
}

// withoutIntensity drops the words right after a verb that only say how, or how much, it is done.
func withoutIntensity(text string) string {
	parts := strings.Fields(text)
	start := 1
	if parts[0] == weather {
		start = min(2, len(parts))
	}
	end, isAct := start, parts[start-1] != theory.Is
	for end < len(parts) {
		if listed("degree", parts[end]) || isAct && listed("intensity", parts[end]) {
			end++
		} else if isAct && end+1 < len(parts) && listed("intensity", parts[end]+"-"+parts[end+1]) {
			end += 2
		} else {
			break
		}
	}
	return strings.Join(slices.Delete(parts, start, end), " ")
}

// habits makes one of "smokes" and "is a smoker", where a theory has both and no rule of its own has.
func (x *lexicon) habits(t *theory.Theory) (implied []theory.Sentence) {
	for _, verb := range slices.Sorted(maps.Keys(words().lists["habit"])) {
		noun := strings.TrimSuffix(verb, "e") + "er"
		if !x.classes[noun] {
			continue
		}
		does := theory.Literal{Fact: theory.Relation("?X", thirdPerson(verb), "")}
		is := theory.Literal{Fact: x.class("?X", noun)}
		isUsed, isRelated := false, false
		for _, s := range t.Sentences {
			hasVerb, hasNoun := false, false
			for l := range s.Literals {
				hasVerb, hasNoun = hasVerb || withoutIntensity(l.Verb) == does.Verb, hasNoun || l.Predicate == is.Predicate
			}
			isUsed, isRelated = isUsed || hasVerb, isRelated || hasVerb && hasNoun
		}
		if isUsed && !isRelated {
			implied = append(implied, impliedRule(is, does), impliedRule(does, is))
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
// It also returns that class.
func (x *lexicon) factsInName(i *individual) (facts []theory.Fact, _ compound) {
	if i.proper || !i.definite && !i.indefinite {
		return nil, compound{}
	}
	modifiers := slices.DeleteFunc(slices.Clone(i.words[:len(i.words)-1]), func(w string) bool { return isDigit(w[0]) })
	attributes, c := x.split(modifiers, i.noun())
	for _, w := range attributes {
		if x.attributes[w] || x.isOpen(c.noun) {
			facts = append(facts, theory.Attribute(i.name, x.spelling(w, w)))
		}
	}
	if !x.isOpen(c.noun) || !x.restricts(c.noun) {
		return facts, compound{}
	}
	if x.isKindOfNoun(c) {
		facts = append(facts, x.class(i.name, c.noun))
	}
	if len(c.modifiers) > 0 {
		facts = append(facts, x.class(i.name, c.String()))
	}
	return facts, c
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

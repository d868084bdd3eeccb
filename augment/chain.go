package augment

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/phrase"
	"github.com/logictool/logictool/extract/english/word"
)

// markPremises tells the search which atoms Eq. 4 and 5 may use, and where the text can lose or gain a sentence.
func (p *passage) markPremises() {
	sound := p.options.Logic == Sound
	type voice struct {
		scope   int
		subject string // "someone" in rules about anyone, which chain only with each other
	}
	scopes := map[voice]int{}
	for i := range p.search.slots {
		sl, atom := &p.search.slots[i], &p.path[i]
		sl.conclusion = sound && atom.Conclusion
		asserted := !sl.conclusion && !(atom.Reported && sound)
		if p.permissions[i] < chained || !asserted || !p.shared(sl.form) || !p.standsAlone(i) {
			continue
		}
		var v voice
		if sound {
			v.scope = atom.Scope
		}
		if c := p.conditional(i); c != nil && c.generic() {
			v.subject = c.parts[0].Subject.Text
		}
		if _, ok := scopes[v]; !ok {
			scopes[v] = len(scopes)
		}
		sl.premise, sl.scope = true, scopes[v]
		sl.anchor = strings.HasSuffix(atom.Sentence, ".")
		sl.droppable = p.permissions[i] == removable && p.leavesNoGap(i)
	}
}

// leavesNoGap reports whether sentence i can go without taking a label, an opener or a line break with it.
func (p *passage) leavesNoGap(i int) bool {
	if i == 0 {
		return false
	}
	atom, before := &p.path[i], &p.path[i-1]
	return atom.Body.Start == atom.Span.Start && before.Scope == atom.Scope && strings.Trim(p.text[before.Span.End:atom.Span.Start], " ") == ""
}

// conditional returns the body of sentence i if its atom has two arguments and it was recognised, or nil.
func (p *passage) conditional(i int) *conditional {
	if p.sentences[i] == nil || p.search.slots[i].form.kind == fact {
		return nil
	}
	return p.sentences[i].body.(*conditional)
}

// standsAlone reports whether the clauses of sentence i mean the same anywhere in the text: "he passes" does not.
func (p *passage) standsAlone(i int) bool {
	if p.search.slots[i].form.kind != fact {
		c := p.conditional(i)
		if c == nil || !c.parts[0].Flat() || !c.parts[1].Flat() || c.isRule() {
			return false
		}
		return c.mainIsBounded() && c.canReorder() && c.isPlain() && !c.parts[0].Subject.IsPronoun()
	}
	atom := &p.path[i]
	body, limit := bodyOf(atom)
	if limit < chained {
		return false
	}
	s, ok := phrase.Source{Tree: atom.Tree}.Statement(body)
	return ok && s.Roles()&^(turnable&^(word.Pronoun|word.Pointer)) == 0 && !s.Subject.Indefinite()
}

// derived returns sentences for an atom that follows from the premises in the scope of a slot.
func (p *passage) derived(f form, at int) []draft {
	s := &sentence{tail: ".", capital: phrase.Capitalize(p.path[at].Sentence) == p.path[at].Sentence}
	if f.kind == fact {
		said, source, _ := p.partFor(f.a, at, true)
		if source == nil || source.generic() {
			return nil
		}
		statement, ok := source.deny(said, said.says != f.a)
		// A fact that the question asks about would give its answer away.
		given := spaced(statement.String())
		if !ok || slices.ContainsFunc(p.askers(), func(a asker) bool { return strings.Contains(a.words, given) }) {
			return nil
		}
		return []draft{{text: s.around(statement.String())}}
	}
	condition, first, wasCondition := p.partFor(f.a, at, false)
	main, second, wasMain := p.partFor(f.b, at, true)
	if first == nil || second == nil {
		return nil
	}
	if !wasCondition && !wasMain { // the chain runs the other way
		condition, main = main, condition
	}
	if condition.Modal == "will" {
		condition.Statement = condition.WithModal("")
	}
	if second.generic() {
		main.Statement = main.WithSubject(second.parts[1].Subject)
	}
	s.body = &conditional{parts: [2]part{condition, main}}
	return p.write(s, f, rearranged)
}

// partFor returns a clause for the variable of l from a premise in the scope of a slot, with a noun as its subject.
// It prefers one that was a main clause if main is set, and otherwise one that was not, for the sake of its tense.
func (p *passage) partFor(l literal, at int, main bool) (found part, source *conditional, preferred bool) {
	for i, sl := range p.search.slots {
		c := p.conditional(i)
		if !sl.premise || sl.scope != p.search.slots[at].scope || c == nil || preferred {
			continue
		}
		for j, candidate := range c.parts {
			if candidate.says.variable() != l.variable() {
				continue
			}
			if j == 1 && c.shared() {
				candidate.Statement = candidate.WithSubject(c.parts[0].Subject)
			}
			found, source, preferred = candidate, c, (j != c.condition) == main
		}
	}
	return found, source, preferred
}

package augment

import (
	"cmp"
	"slices"
)

// Bounds on the search of one text.
const (
	maxAdditions      = 32             // derived atoms on offer, the earliest rounds first
	maxRecoveryTrials = 10 * maxTrials // spent on recovering dropped atoms; after that none is dropped
)

// A slot is an atom of the original path, with what the search may do to it.
type slot struct {
	form       form
	inner      form // what a Fact says of its own parts, or the zero value
	rewritable bool // an equivalent atom may take its place
	premise    bool // Eq. 4 and 5 may use it, with other premises of its scope
	scope      int
	droppable  bool // it may go, if the rest recovers it
	anchor     bool // a derived atom may follow it
	conclusion bool // nothing about it may be derived
}

type action uint8

const (
	replace action = iota // put form in the slot
	add                   // put form after the slot
	drop                  // empty the slot
)

// An edit is one change to the original path.
type edit struct {
	action action
	slot   int
	form   form
	steps  []derivation
	words  *wordings // nil for a drop
}

// A choice is a set of edits of which a path takes at most one.
type choice []edit

// A search finds the paths that are equivalent to an original one.
type search struct {
	formulas *formulas
	slots    []slot
	trials   int // spent on recovery
}

// choices returns every edit that the formulas offer. A replacement can be undone by the
// formulas that made it and an addition loses nothing, so only a drop has to be checked.
func (s *search) choices() ([]choice, error) {
	stated := map[form]bool{} // the original atoms and their equivalents
	original := map[form]bool{}
	for _, sl := range s.slots {
		original[sl.form] = true
	}
	mentions := s.premiseMentions()
	var choices []choice
	for i, sl := range s.slots {
		var c choice
		if sl.form.kind == fact {
			stated[sl.form], stated[form{kind: fact, a: -sl.form.a}] = true, true
		}
		if said := cmp.Or(sl.inner, sl.form); said.kind != fact {
			equivalents, err := s.formulas.extend(said)
			if err != nil {
				return nil, err
			}
			for _, f := range equivalents.forms {
				stated[f] = true
				if sl.rewritable && !original[f] && f != said {
					c = append(c, edit{action: replace, slot: i, form: f, steps: equivalents.proof(f)})
				}
			}
		}
		alone := false
		for _, l := range sl.form.literals() {
			alone = alone || mentions[l.variable()] < 2
			if sl.conclusion {
				stated[form{kind: fact, a: l}], stated[form{kind: fact, a: -l}] = true, true
			}
		}
		if sl.premise && sl.droppable && !alone {
			c = append(c, edit{action: drop, slot: i})
		}
		if len(c) > 0 {
			choices = append(choices, c)
		}
	}
	additions, err := s.additions(mentions, stated)
	return append(choices, additions...), err
}

// premiseMentions counts the premises that mention each variable.
func (s *search) premiseMentions() map[literal]int {
	mentions := map[literal]int{}
	for _, sl := range s.slots {
		if sl.premise {
			for _, l := range sl.form.literals() {
				mentions[l.variable()]++
			}
		}
	}
	return mentions
}

// additions returns a choice for each atom that follows from several premises and is not yet
// stated: the atom or one of its equivalents, placed after the last of those premises.
func (s *search) additions(mentions map[literal]int, stated map[form]bool) ([]choice, error) {
	var scopes []int
	linked := map[int][]form{} // by scope, the premises that share a variable with another
	for _, sl := range s.slots {
		if sl.premise && mentions[sl.form.a.variable()]+mentions[sl.form.b.variable()] > len(sl.form.literals()) {
			if linked[sl.scope] == nil {
				scopes = append(scopes, sl.scope)
			}
			linked[sl.scope] = append(linked[sl.scope], sl.form)
		}
	}
	var choices []choice
	for _, scope := range scopes {
		base, err := s.formulas.extend(linked[scope]...)
		if err != nil {
			return nil, err
		}
		for _, derived := range base.forms {
			if stated[derived] || len(choices) == maxAdditions {
				continue
			}
			equivalents, err := s.formulas.extend(derived)
			if err != nil {
				return nil, err
			}
			proof := base.proof(derived)
			at := s.place(scope, proof)
			var c choice
			for _, f := range equivalents.forms {
				if !stated[f] && at >= 0 {
					c = append(c, edit{action: add, slot: at, form: f, steps: slices.Concat(proof, equivalents.proof(f))})
				}
				stated[f] = true
			}
			if len(c) > 0 {
				choices = append(choices, c)
			}
		}
	}
	return choices, nil
}

// place returns the slot that the result of proof should follow, or -1 if there is none.
func (s *search) place(scope int, proof []derivation) int {
	for i, sl := range slices.Backward(s.slots) {
		uses := func(d derivation) bool { return slices.Contains(d.premises, sl.form) }
		if sl.premise && sl.scope == scope && slices.ContainsFunc(proof, uses) {
			if sl.anchor {
				return i
			}
			break
		}
	}
	return -1
}

// recovers reports whether the edited path gives back each atom that the edits drop, and how.
func (s *search) recovers(edits []edit) (steps []derivation, ok bool, err error) {
	for _, e := range edits {
		if e.action != drop {
			continue
		}
		if s.trials >= maxRecoveryTrials {
			return nil, false, nil
		}
		lost := s.slots[e.slot]
		base, err := s.formulas.extend(s.premisesAfter(edits, lost.scope)...)
		if err != nil {
			return nil, false, err
		}
		s.trials += base.trials
		proof := base.proof(lost.form)
		if len(proof) == 0 { // it does not follow, or is only said twice
			return nil, false, nil
		}
		steps = append(steps, proof...)
	}
	return steps, true, nil
}

// premisesAfter returns the premises of one scope in the edited path.
func (s *search) premisesAfter(edits []edit, scope int) []form {
	var premises []form
	for i, sl := range s.slots {
		if !sl.premise || sl.scope != scope {
			continue
		}
		kept := true
		for _, e := range edits {
			if e.slot == i {
				kept = kept && e.action == add
				if e.action != drop {
					premises = append(premises, e.form)
				}
			}
		}
		if kept {
			premises = append(premises, sl.form)
		}
	}
	return premises
}

package augment

import (
	"strings"

	"github.com/logictool/logictool/extract/english/phrase"
	"github.com/logictool/logictool/extract/english/word"
)

// A part is a clause of a conditional, and the literal that its words say.
type part struct {
	phrase.Statement
	says literal
}

// A conditional is two clauses, of which one is the condition or the cause of the other.
type conditional struct {
	parts      [2]part // in the order of the text
	condition  int     // which of them follows the connective
	connective string

	causal      bool
	afterOthers bool // other sentences come before it
	necessary   bool // the condition is what the main clause needs, as after "only if" and "unless"
	restated    bool
	setOff      bool // a comma parts the main clause from the connective after it
}

// What the words of a clause may do, from a clause that stays where it is to one that changes its role.
const (
	// In a whole clause, nothing could be a second connective, or stand outside the first.
	whole = ^(word.Adverbial | word.Mark | word.Comma | word.Linker)

	// A clause that moves needs no word before it.
	movable = whole &^ (word.Pronoun | word.Pointer | word.Additive | word.Polarity)

	// A clause that turns from condition to consequence, or back, states a plain fact.
	turnable = word.Negative | word.Quantifier | word.Indefinite | word.Additive | word.Coordinator | word.Attitude | word.Pronoun | word.Pointer
)

// The most words in a clause that is brief, and in one that can turn.
const (
	briefClause   = 7
	longestTurned = 14
)

func (c *conditional) subordinate() *part { return &c.parts[c.condition] }
func (c *conditional) main() *part        { return &c.parts[1-c.condition] }

// isWhole reports whether the connective joins all of one clause to all of the other.
func (c *conditional) isWhole() bool {
	for i, p := range c.parts {
		if p.Subject.Unsure {
			return false
		}
		if other := c.parts[1-i]; p.Tenseless() {
			if other.Remote() || other.Tense == word.Past {
				return false
			}
			c.parts[i].Tense = word.Base
		}
	}
	main, condition := c.main(), c.subordinate()
	mainFirst := c.condition == 1
	switch {
	case main.Fronted() && main.Roles()&word.Linker != 0: // "unless it is wrong, then, we stay"
		return false
	case condition.Prospective(), condition.Fronted(), condition.Roles()&^whole != 0:
		return false
	case c.connective == "when":
		return (condition.Negative || c.brief()) && !mainFirst && condition.Tense != word.Past && main.Tense != word.Past
	case c.causal && main.Roles()&(word.Adverbial|word.Mark) != 0:
		return false
	case c.connective == "since": // it may give a time
		return !main.Perfect() && (!mainFirst || c.setOff)
	case strings.HasSuffix(c.connective, "long as"): // it may give a length
		return !mainFirst || c.setOff
	case c.connective == "because" && mainFirst && !c.setOff: // a denial or a modal may reach the reason
		return !main.Negative && main.Modal == "" && main.Closed() && main.Roles()&(word.Hedge|word.Focus|word.Adverse) == 0
	}
	return !mainFirst || c.necessary || !main.Asks()
}

// mainIsBounded reports whether the connective surely governs all of the main clause. After "she promised to pay" it may
// belong to the last words, and a clause after a comma may stand outside it. Such a main clause has to stay as it is.
func (c *conditional) mainIsBounded() bool {
	return c.main().Roles()&^whole == 0 && (c.condition == 0 || c.main().Closed())
}

// shared reports whether the later clause has a pronoun for the subject of the earlier one.
func (c *conditional) shared() bool { return c.parts[1].Resumes(c.parts[0].Statement) }

// generic reports whether both clauses speak of whichever thing an indefinite subject picks.
func (c *conditional) generic() bool {
	return c.parts[0].Subject.Indefinite() && c.shared()
}

// canReorder reports whether the clauses say the same in the other order, once they have exchanged a noun and its pronoun.
func (c *conditional) canReorder() bool {
	first, second := c.parts[0].WithoutAlso().WithOwnPossessives(), c.parts[1].WithoutAlso()
	if c.shared() || first.Subject.Plural != second.Subject.Plural { // otherwise an "its" or "their" may look back to the first
		second = second.WithOwnPossessives()
	}
	roles := first.Roles() | second.PredicateRoles()
	switch {
	case first.Subject.IsPronoun() && first.Subject.Head == second.Subject.Head:
		roles = first.PredicateRoles() | second.PredicateRoles()
	case !c.shared():
		roles |= second.Roles()
	case second.Subject.Head == "it" && !first.Subject.Indefinite() && c.afterOthers:
		return false // "it" may be something in an earlier sentence
	}
	// In "if a car stalls, the driver waits", that driver is known only through the car.
	takesUp := second.Definite() && second.Subject.Head != first.Subject.Head || second.Subject.Quantity != ""
	bridges := first.Introduces() && takesUp && (!c.brief() || first.Subject.Indefinite())
	bridges = bridges || c.connective != "" && second.TakesUp(first, !c.shared())
	// In "there are authors unwilling to publish unless they are paid", the condition may belong to the infinitive.
	bridges = bridges || c.condition == 1 && !c.restated && first.HasInfinitive()
	// In "if Ann is sent abroad, Bob will be sent", the later clause leaves words to the earlier.
	bridges = bridges || c.parallel() && second.Passive && second.State() && !first.State()
	single := (!first.Compound() || c.hasTwoConditions()) && !second.Compound()
	return roles&^(movable|word.Additive) == 0 && !bridges && single && !first.Fronted() && !second.Fronted()
}

// isPlain reports whether both clauses are plain statements, which mean the same as a condition and as a consequence.
func (c *conditional) isPlain() bool {
	for _, p := range c.parts {
		free := p.Subject.Indefinite() && !c.generic() // no pronoun takes it up
		isFact := !p.Remote() && (!p.Obliges() || c.isRule())
		if p.Roles()&^turnable != 0 || free || !isFact || p.Fronted() || p.Len() > longestTurned {
			return false
		}
	}
	return !c.restated
}

// isRule reports whether a modal belongs to the sentence as a whole, as in "if Ana goes, Ben must go" and "... Ben cannot go".
func (c *conditional) isRule() bool {
	main := c.main()
	binds := main.Modal == "must" && !main.Negative || main.Modal == "can" && main.Negative
	return binds && c.parallel() && !c.necessary && !c.subordinate().Obliges()
}

// canTurn reports whether the main clause can be the condition, and the condition the main clause.
func (c *conditional) canTurn() bool {
	main, condition := c.main(), c.subordinate()
	switch {
	case !c.isPlain(), condition.Modal != "", !main.Flat(), main.Modal != "" && main.Subject.Head == "there":
		return false
	case condition.Subject.Head == "you" && (condition.Asks() || main.Subject.Head == "there"): // "if you want, there is cake" is an offer
		return false
	case c.necessary && condition.Subject.Head == "it" && c.isEarlierEvent(): // "we walk unless it rains" is not about earlier rain
		return false
	case !condition.Flat():
		return c.hasTwoConditions() && main.Modal == ""
	case c.isRule():
		return true
	case main.Modal == "can": // an ability
		return !c.necessary && condition.State() && !main.Passive && !c.parallel()
	case main.Modal == "will": // a prediction turns only where the order of its events can be kept
		const tiny = 9 // words in all, within which the present or "will not have" reads well
		readsWell := condition.Len()+main.Len() <= tiny || c.parallel() || c.brief() && c.isEarlierEvent()
		isEvent := condition.Passive && word.IsChange(main.Verb) // "if jobs are created, prices will rise"
		return !c.necessary && condition.Tense != word.Past && !condition.Perfect() && readsWell && !isEvent
	}
	return main.Modal == "" && (c.brief() || condition.State())
}

// isCriterion reports whether the text is like "a claim is true only if it is clear and fits the facts", where "if" can
// take the place of "only if" before the other clause, whatever the criterion is made of.
func (c *conditional) isCriterion() bool {
	main, condition := c.main(), c.subordinate()
	isPresent := func(p *part) bool { return p.Modal == "" && p.Tense != word.Past && !p.Fronted() && !p.Obliges() }
	isQuality := main.Verb == "be" && main.Flat() && main.Roles() == 0
	leads := c.connective == "only if" && c.condition == 1 && c.shared()
	return leads && isQuality && isPresent(main) && isPresent(condition) && condition.Roles()&word.Polarity == 0
}

// hasTwoConditions reports whether the condition comes first, and is two brief clauses joined by "and" or "or".
func (c *conditional) hasTwoConditions() bool {
	first, second, _, ok := c.parts[0].Halves()
	isPlain := func(s phrase.Statement) bool {
		return s.Len() <= briefClause && s.Flat() && s.Modal == "" && s.Subject.Certain() && !s.Subject.IsPronoun()
	}
	return ok && c.condition == 0 && isPlain(first) && isPlain(second) && !c.shared()
}

func (c *conditional) brief() bool { return max(c.parts[0].Len(), c.parts[1].Len()) <= briefClause }

// parallel reports whether the clauses say one thing of two subjects, as in "if Ann goes, Bob will go".
func (c *conditional) parallel() bool {
	return c.parts[0].Verb == c.parts[1].Verb && !c.shared() && !word.IsChange(c.parts[0].Verb) && c.parts[0].Verb != "continue"
}

// A move is what a wording does to the clauses of a conditional.
type move struct {
	a            int  // the part that becomes the condition
	turns        bool // that is not the text's condition
	reorders     bool
	denyA, denyB bool
}

// mainStays reports whether the main clause stays just as and where it was, so that little about it matters.
func (m move) mainStays() bool { return !m.turns && !m.reorders && !m.denyB }

func (m move) needs() permission {
	switch {
	case m.turns || m.reorders:
		return rearranged
	case m.denyA || m.denyB:
		return inPlace
	}
	return synonymous
}

// allows reports whether the move keeps the sense.
func (c *conditional) allows(m move) bool {
	switch {
	case c.connective == "when" && c.subordinate().Negative:
		return m.mainStays() && m.denyA
	case m.mainStays():
		return true
	case !c.mainIsBounded():
		return false
	case m.turns && !m.reorders && !m.denyA && !m.denyB && c.isCriterion():
		return true
	case m.turns:
		return c.canTurn() && c.canReorder()
	}
	return !m.reorders || c.canReorder() && c.parts[1].Roles()&word.Additive == 0 // "also" looks back to the earlier clause
}

func (c *conditional) say(w wording, a, b literal, permitted permission) (string, traits, bool) {
	var m move
	if c.parts[0].says.variable() != a.variable() {
		m.a = 1
	}
	m.turns, m.reorders = m.a != c.condition, w.aFirst != (m.a == 0)
	m.denyA, m.denyB = c.parts[m.a].says != a, c.parts[1-m.a].says != b
	isTime := c.connective == "when" && !c.subordinate().Negative // it can only change places
	if isTime != (w.needs&timed != 0) || isTime && (m.turns || m.denyA || m.denyB) {
		return "", 0, false
	}
	if m.needs() > permitted || !c.allows(m) {
		return "", 0, false
	}
	condition, main, ok := c.apply(m)
	has := c.traits(m, condition, main) | timed
	if w.aFirst {
		return w.before + condition.String() + w.between + main.String(), has, ok
	}
	if m.mainStays() && c.setOff && !c.mainIsBounded() && w.between[0] != ',' {
		w.between = "," + w.between
	}
	// Outside a condition, "someone" is a certain person.
	someone := main.Subject.Indefinite() && main.Subject.Quantity != ""
	isAlternative := c.necessary && c.connective == ""
	repeatsName := isAlternative && main.Subject.Name && main.Subject.Text == condition.Subject.Text // "Tom drives if Tom does not walk"
	canLead := (main.Closed() || c.parallel()) && !someone
	ok = ok && !repeatsName
	return w.before + main.String() + w.between + condition.String(), has, ok && (canLead || m.mainStays())
}

// apply returns the clauses after a move.
func (c *conditional) apply(m move) (condition, main phrase.Statement, ok bool) {
	parts := c.parts
	if m.reorders && c.shared() {
		parts[0].Statement, parts[1].Statement = parts[0].WithSubject(parts[1].Subject), parts[1].WithSubject(parts[0].Subject)
	}
	if m.turns && c.isRule() {
		parts[m.a].Statement = parts[m.a].WithModal("")
	}
	condition, okCondition := c.deny(parts[m.a], m.denyA)
	main, okMain := c.deny(parts[1-m.a], m.denyB)
	if m.turns {
		condition, main = c.retense(condition, main)
	}
	if m.reorders {
		condition = condition.WithoutAlso()
	}
	return condition, main, okCondition && okMain
}

// deny returns the statement of p, or its denial if that is asked for.
func (c *conditional) deny(p part, deny bool) (phrase.Statement, bool) {
	if !deny {
		return p.Statement, true
	}
	in := phrase.Context{Condition: p.says == c.subordinate().says}
	in.Rule = !in.Condition && c.necessary && c.connective != "unless"
	// "A" stays outside the denial, and so does a "someone" that a pronoun takes up.
	in.Generic = p.Subject.Indefinite() && (p.Subject.Quantity == "" || c.generic())
	other, safe := c.main(), !c.isLeanedOn() && !(p.Passive && p.Remote() && p.Modal == "") // "if it were not shown" is stiff
	if !in.Condition {
		// What is only supposed has no denial, and "there is some right only if ..." is stiff.
		other, safe = c.subordinate(), (!p.Remote() || c.necessary) && !p.NegativeObject()
	}
	bindsPronoun := p.Subject.Quantity != "" && !in.Generic && other.Roles()&(word.Pronoun|word.Pointer) != 0
	s, ok := p.Denied(in)
	return s, ok && safe && !bindsPronoun
}

// isLeanedOn reports whether the main clause refers to something that a denial of the condition before it would take away,
// as in "if you have a ticket, you show it" and "if they do not pay, this shows that they are poor".
func (c *conditional) isLeanedOn() bool {
	condition, main := c.subordinate(), c.main()
	losesNoun := condition.Introduces() && !condition.Subject.Indefinite() && main.Roles()&word.Pronoun != 0
	return c.condition == 0 && !c.shared() && (losesNoun || main.SumsUp())
}

// retense keeps the order of events in a prediction that has turned:
// "if ridership does not fall, the council will not have raised the fare". The modal of a rule stays in the main clause.
func (c *conditional) retense(condition, main phrase.Statement) (_, _ phrase.Statement) {
	switch {
	case c.isRule() && main.Negative:
		return condition, main.WithModal("can")
	case c.isRule():
		return condition, main.WithModal("must")
	case condition.Modal == "" && c.isEarlierEvent(): // "if the ground is not wet, it has not rained"
		return condition, main.InPerfect()
	case condition.Modal != "will":
		return condition, main
	}
	switch was := c.subordinate(); {
	case was.State():
	case c.parallel():
		main = main.WithModal("will")
	default:
		main = main.WithModal("will").InPerfect()
	}
	return condition.WithModal(""), main
}

// isEarlierEvent reports whether the condition is a change, in the simple present, that comes before the main clause.
func (c *conditional) isEarlierEvent() bool {
	was := c.subordinate()
	isSimplePresent := was.Tense != word.Past && was.Flat() && !was.State() && !was.Passive
	return word.IsChange(was.Verb) && isSimplePresent
}

// traits returns what holds of a condition and a main clause as they are to be said.
func (c *conditional) traits(m move, condition, main phrase.Statement) traits {
	affirmed := func(s phrase.Statement) bool {
		hidden := s.Roles() & word.Adverse
		if !s.Flat() || s.Subject.Relative >= 0 {
			hidden |= s.Roles() & word.Negative
		}
		return !s.Negative && hidden == 0
	}
	dependent := condition.Roles()&word.Polarity != 0 && !c.subordinate().Negative && !c.necessary
	states := (c.parts[0].State() && c.parts[1].State() || c.parallel()) && c.parts[1].Roles()&word.Additive == 0
	// "She is safer if she does not drive" compares with her driving, and "unless" would not.
	compares := c.main().PredicateRoles()&word.Comparative != 0
	// "If she does not study, she may pass" may mean "even if".
	concedes := c.main().Modal == "may" || c.main().Modal == "can" && !c.main().Negative || c.main().Roles()&word.Aspect != 0
	isActual := !c.parts[0].Remote() && !c.parts[1].Remote() && !compares && !concedes || c.necessary
	isSame := c.connective == "if" && m.mainStays() && !m.denyA && !c.restated
	return affirmedA.when(affirmed(condition) && condition.Modal != "will" && !dependent) | affirmedB.when(affirmed(main)) |
		deniedA.when(condition.Negative) | deniedB.when(main.Negative) | flatA.when(condition.Flat() && !condition.Obliges()) |
		unturned.when(!m.turns) | sameOrder.when(!m.reorders) | unchanged.when(isSame && !main.Fronted()) |
		brief.when(c.brief()) | timeless.when(states && c.brief() && c.main().Modal == "") | actual.when(isActual) |
		named.when(condition.Subject.Certain() && main.Subject.Certain() && !c.shared()) |
		inference.when(c.connective != "because" || c.condition == 0 || c.setOff)
}

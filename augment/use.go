package augment

import (
	"strings"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/phrase"
)

// A use is a frame with the clauses that go into it.
type use struct {
	*sentence
	frame
	condition, main         *clause
	denyCondition, denyMain bool

	// perfect keeps the order of events when a prediction is turned:
	// "if the roads are not wet, it will not have rained".
	perfect bool
}

func (u use) turned() bool    { return u.condition != u.subordinate }
func (u use) reordered() bool { return u.conditionFirst != (u.condition == u.first) }

// short reports whether both clauses are so brief that they read well in any frame.
func (s *sentence) short() bool {
	const most = 8 // words
	return s.first.parsed != nil && s.second.parsed != nil && s.first.parsed.Simple(most) && s.second.parsed.Simple(most)
}

// inPlace reports whether the main clause stays just as and where it was, so that nothing about it matters.
func (u use) inPlace() bool { return !u.turned() && !u.denyMain && !u.reordered() }

func (u use) has(word string) bool {
	return strings.Contains(u.before, word) || strings.Contains(u.between, word)
}

func (u use) draft() (draft, bool) {
	if !u.allowed() {
		return draft{}, false
	}
	condition, wrappedCondition, ok := u.say(u.condition, u.denyCondition, u.conditionFirst, false)
	if !ok {
		return draft{}, false
	}
	main, wrappedMain, ok := u.say(u.main, u.denyMain, !u.conditionFirst, true)
	switch wrapped := wrappedCondition || wrappedMain; {
	case !ok, wrapped && (u.has("when") || u.has("provided") || u.turned() && u.category == extract.NA):
		return draft{}, false
	case u.turned() && wrappedCondition && u.sufficient() && u.condition.parsed.Modal() == "must": // in "if A, B must", the "must" belongs to the whole
		return draft{}, false
	case !u.conditionFirst && (wrappedMain || u.denyMain && strings.Contains(main, "sometimes ")):
		return draft{}, false // in "it is not the case that A if B", the denial could take in the condition
	case u.turned() && !wrappedCondition && u.condition.parsed.Modal() == "should":
		if !u.conditionFirst || u.denyCondition {
			return draft{}, false
		}
		condition = "it is the case that " + condition // "if it should rain" obliges nobody
	}
	clumsy := wrappedCondition && wrappedMain || u.doublyNegative() && (wrappedCondition || !u.short() || !u.turns || u.mood > predictive || u.main.parsed.Negative())
	if u.conditionFirst {
		return u.finish(u.before+condition+u.between+main, true, clumsy), true
	}
	if u.inPlace() && !u.restrictive && u.between[0] != ',' {
		main += ","
	}
	return u.finish(main+u.between+condition, false, clumsy), true
}

// doublyNegative reports whether the frame gives the like of "unless it does not rain".
func (u use) doublyNegative() bool {
	return u.absorbs && u.condition.parsed.Negative() != u.denyCondition
}

// allowed reports whether the frame keeps the sense, whatever the words of the clauses turn out to be.
func (u use) allowed() bool {
	if !u.inPlace() && (u.main.parsed == nil || u.condition.parsed == nil) {
		return false
	}
	switch {
	case u.absorbs && u.mood == hypothetical && (u.sufficient() || u.condition.parsed.Perfect()), // "unless" does not suppose what is false
		u.between == ", then " && strings.Contains(u.main.text, "then "),
		u.between == ", then " && u.main.parsed != nil && (u.main.parsed.Hedged() || !u.main.parsed.Whole()),
		u.absorbs && strings.HasPrefix(u.main.text, "then"),
		!u.conditionFirst && strings.HasSuffix(u.lead, "that, "),
		u.condition.unsure && u.before != "",
		u.has("provided") && (u.denyCondition || u.condition.parsed.Modal() == "will"),
		u.has("whenever") && (u.turned() || u.denyCondition || u.denyMain), // what does not happen has no time
		u.perfect != (u.turned() && u.mood == predictive) && (u.perfect || !u.short() || !u.sufficient()),
		u.doublyNegative() && !u.bearsDoubleNegative():
		return false
	case u.category == extract.Cause && (u.main.parsed == nil || interrupted(u.main.text) || !u.condition.parsed.Whole() || u.connective == "for" && !u.main.parsed.Tight()), u.has("given") && strings.HasSuffix(u.lead, "that "):
		return false
	case u.inPlace():
		return !u.has("only") || strings.HasPrefix(u.connective, "only") && u.restrictive
	case u.reordered() && !u.reorders, u.denyMain && !u.denies, u.turned() && !u.turns, u.connective == "when" && (u.turned() || u.denyMain),
		u.denyMain && u.mood == hypothetical && u.sufficient():
		return false
	case u.category == extract.Cause:
		m := u.main.parsed
		return u.turned() || !m.Compound() && (u.conditionFirst || !m.Open()) && (isInference(u.sentence) || u.denies && !m.Negative() && m.Modal() == "")
	}
	return (!u.turned() || u.turnsWell()) && (u.conditionFirst || u.endsSafely())
}

// bearsDoubleNegative reports whether "unless not" can stand for the sentence's own "if".
func (u use) bearsDoubleNegative() bool {
	c := u.condition.parsed
	// Under two negations, "a donkey" is out of reach for the "it" of "he feeds it".
	hidden := u.condition == u.first && c.Introduces() && (u.main.parsed == nil && pronoun.matches(u.main.text) || u.main.parsed != nil && u.main.parsed.HasPronoun())
	// "She is safer if she walks" compares with her not walking.
	compares := u.main.parsed != nil && u.main.parsed.Compares() && !strings.Contains(u.main.text, " than ")
	// In "they offered a prize if ...", the condition is part of the offer.
	narrates := u.main.parsed != nil && u.main == u.first && (u.main.parsed.Past() || u.main.parsed.Perfect()) && !u.short()
	return !u.turned() && !u.denyMain && !u.restated && !compares && !narrates && !strings.HasPrefix(u.main.text, "wh") && !strings.HasPrefix(u.main.text, "how ") &&
		!hidden && !c.Adverse() && !c.Elliptical() &&
		u.mood != habitual && (u.inPlace() || u.short())
}

var pronoun = newPattern(`\b(it|its|they|them|their|he|him|his|she|her|this|that|these|those|such|the)\b`)

// turnsWell reports whether the sentence keeps its sense when its main clause becomes the condition.
func (u use) turnsWell() bool {
	condition, main := u.condition.parsed, u.main.parsed
	necessary := u.category == extract.NA
	switch {
	case u.mood == hypothetical: // "if it rained, the roads would be wet" has no contrapositive
	case u.mood == predictive && (necessary || u.before != "if "): // "it will rain only if the roads will be wet" puts the effect first
	case u.sumsUp, u.has("when"), condition.Dependent(), main.Dependent() && !u.denyMain, u.denyCondition && condition.Additive():
	case condition.Obliges() && (necessary || !u.conditionFirst), u.absorbs && condition.Modal() == "will":
	case main.Event() && !u.perfect && !u.denyMain && condition.Modal() != "" && u.mood != predictive: // "if we can win, we train"
	case main.Event() && (condition.Modal() == "can" && !condition.Negative() && u.sufficient() || strings.Contains(u.condition.text, " going to ")): // the effect comes later
	case !u.denyMain && strings.Contains(u.main.text, " at all"):
	case u.mood == predictive && !u.perfect && u.sufficient(): // "if the roads will not be wet, it will not rain"
	case u.condition == u.first && u.sufficient() && condition.Past() && !u.short(): // in "he was threatened with a fine if ...", the condition is part of the threat
	case u.perfect && u.main.generic && !u.main.bound: // "a firm will have grown" is a certain firm
	case necessary && condition.Modal() == "will" && !condition.Negative() && u.sufficient(): // "it is warm only if we will swim"
	case u.mood != predictive && condition.Modal() == "will" && main.Lexical(): // "if the crop will grow, it rains"
	case u.perfect && main.Imminent(), u.between == " if " && (condition.Modal() == "will" || u.denyMain == main.Negative() && !main.Closed()):
	case u.short():
		return true
	case condition.Compares(): // "if you drive, a big car is safer" compares only for drivers
	case main.Event() && necessary && u.denyMain == u.absorbs: // in a long sentence a reader takes "only if" for the cause
	case u.between == " if " && (u.reordered() || main.Negative() == u.denyMain):
	default:
		return true
	}
	return false
}

// endsSafely reports whether a connective after the main clause is sure to join the whole of both.
func (u use) endsSafely() bool {
	m := u.main.parsed
	if u.main.generic && m.Quantified() || u.noun != nil && u.noun.Quantified() {
		return false // outside the condition, "someone" is a certain person
	}
	if u.narrow && !m.Quantified() && !m.Compound() {
		return true
	}
	return !m.Open() && !m.Compound() && !m.Quantified() &&
		!(strings.HasPrefix(u.between, " only") && m.Negative() != u.denyMain) && (!u.condition.parsed.Joined() || u.condition == u.second)
}

// say returns the words of c, and whether its denial needed "it is not the case".
func (u use) say(c *clause, deny, early, main bool) (text string, wrapped, ok bool) {
	change := phrase.Change{Deny: deny, Condition: c == u.subordinate && !u.narrow, Generic: c.generic}
	switch {
	case u.perfect && main:
		change.Modal = "will have"
	case u.perfect:
		change.Present = true
	case main && c.future:
		change.Modal = "will"
	}
	change.Subject = u.subjectOf(c, early)
	if !deny && change.Modal == "" && !change.Present && change.Subject == nil {
		return c.text, false, true
	}
	if deny && c.pinned {
		return "", false, false
	}
	if text, ok = c.parsed.Rewrite(change); ok || !deny {
		return text, false, ok
	}
	// The wrapper would take in a subject that the other clause needs, or make a double negative.
	bound := c.parsed.Indefinite() && (u.other(c).parsed == nil || c.bound) || change.Subject != nil && early && u.noun.Indefinite()
	if bound || c.unsure || c.parsed.Negative() || c.parsed.Adverse() || !c.parsed.Tight() || main && c.parsed.Dependent() && !change.Condition {
		return "", false, false
	}
	parsed := c.parsed
	if change.Deny = false; change.Modal != "" || change.Present || change.Subject != nil {
		if text, ok = parsed.Rewrite(change); ok {
			parsed, ok = phrase.Read(text)
		}
		if !ok {
			return "", false, false
		}
	}
	return parsed.Wrap(), true, true
}

// subjectOf returns the statement that lends c its subject, or nil if c keeps its own.
func (s *sentence) subjectOf(c *clause, early bool) *phrase.Statement {
	switch {
	case s.noun == nil || early == (c.parsed.Pronoun() == ""):
		return nil
	case early:
		return s.noun
	}
	return s.pronoun
}

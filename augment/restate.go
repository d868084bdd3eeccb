package augment

import (
	"strings"
	"unicode"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/phrase"
)

// A restatement gives whole clauses for a conditional that the text puts in
// another way: "to win, we must train" is "we can win" only if "we train".
type restatement struct {
	means, goal string // the condition and the consequence
	goalFirst   bool
	connective  string // the one that joins them so

	// full says that they are the clauses of the text, which any frame can take.
	// Otherwise only "if not means, not goal" is sure to be English.
	full bool
}

// A restater reads the atom of a sentence, whose arguments are given as they stand inside one.
type restater func(p *passage, atom *extract.Atom, condition, consequence string) (restatement, bool)

// restaters are by function symbol.
var restaters = map[string]restater{
	"OnlyIf": restateOnly, "OnlyWhen": restateOnly,
	"ToMust": restatePurpose, "InOrderTo": restatePurpose,
	"Without": restateWithout, "InTheAbsenceOf": restateWithout,
	"Requires": restateNeed, "Necessitates": restateNeed,
	"IsNecessaryFor": restateNeed, "IsRequiredFor": restateNeed, "IsEssentialTo": restateNeed, "IsIndispensableTo": restateNeed,
	"IsAPrerequisiteFor": restateNeed, "IsANecessaryConditionFor": restateNeed,
	"Until": restateUntil,
	"Had":   restateInversion, "Were": restateInversion, "Should": restateInversion,
}

// between returns the words of the body that belong to neither argument nor connective.
func (p *passage) between(atom *extract.Atom) string {
	body := []byte(p.text[atom.Body.Start:atom.Body.End])
	for _, span := range append([]extract.Span{atom.Args[0].Span, atom.Args[1].Span}, atom.Connective...) {
		for i := max(span.Start, atom.Body.Start); i < min(span.End, atom.Body.End); i++ {
			body[i-atom.Body.Start] = ' '
		}
	}
	return strings.TrimFunc(string(body), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// alone reports whether the body is a main clause, or one that is reported, with nothing attached to it.
func (p *passage) alone(atom *extract.Atom) bool {
	lead := strings.TrimSpace(p.text[atom.Span.Start:atom.Body.Start])
	return clauseEnd.matches(p.text[atom.Body.End:atom.Span.End]) && (opensSentence(lead) || clauseStart.matches(lead)) &&
		!(strings.HasSuffix(lead, " that") && negativeWord.matches(lead))
}

var (
	negativeWord = newPattern(`(?i)\b(not|no|never|few|unlikely|den(y|ies)|doubts?)\b|n' ?t\b`)
	clauseStart  = newPattern(`(?i)([,;]|\b(that|but|yet|and|so|for|because|t?therefore|thus|hence|then))$`)
	clauseEnd    = newPattern(`^(\.\s*$|;|, (but|yet|for) )`)
)

func consequenceFirst(atom *extract.Atom) bool {
	return atom.Args[1].Span.Start < atom.Args[0].Span.Start
}

var floatingOnly = newPattern(`\b(will|can|could|would|is|are) only (be \w+|\w+$|\w+ed\b)`)

// restateOnly reads "only if A will B" and "B will only happen if A".
func restateOnly(p *passage, atom *extract.Atom, condition, consequence string) (restatement, bool) {
	r := restatement{means: condition, goalFirst: consequenceFirst(atom), connective: strings.Replace(strings.ToLower(atom.Symbol), "only", "only ", 1), full: true}
	if !atom.Args[0].Clause || p.between(atom) != "" {
		return r, false
	}
	if r.goalFirst {
		r.goal = strings.Replace(consequence, " only ", " ", 1)
		return r, len(atom.Connective) == 2 && floatingOnly.matches(consequence) && p.alone(atom)
	}
	goal, ok := phrase.Uninvert(consequence)
	if ok {
		r.goal = goal.String()
	}
	return r, ok && (atom.Exact || p.alone(atom))
}

// restateInversion reads "had we left" as "if we had left", and "should it rain" as "if it rains".
func restateInversion(p *passage, atom *extract.Atom, condition, consequence string) (restatement, bool) {
	r := restatement{goal: consequence, connective: "if", full: true}
	c, ok := phrase.Uninvert(strings.ToLower(atom.Symbol) + " " + condition)
	if !ok || consequenceFirst(atom) || p.between(atom) != "" || !p.alone(atom) {
		return r, false
	}
	r.means, ok = c.Rewrite(phrase.Change{Present: c.Modal() == "should"})
	return r, ok
}

// restatePurpose reads "to V, X must W" and "for Y to V, X must W".
func restatePurpose(p *passage, atom *extract.Atom, condition, purpose string) (restatement, bool) {
	r := restatement{goalFirst: consequenceFirst(atom), connective: "only if"}
	must, ok := phrase.Read(condition)
	if !ok || p.between(atom) != "" || !p.alone(atom) || strings.Contains(purpose, ",") || remark.matches(purpose) {
		return r, false
	}
	if r.means, ok = must.Requirement(); !ok {
		return r, false
	}
	connective := strings.ToLower(p.text[atom.Connective[0].Start:atom.Connective[0].End])
	if strings.HasSuffix(connective, "for") {
		subject, verb, ok := strings.Cut(purpose, " to ")
		r.goal = subject + " can " + verb
		goal, parsed := phrase.Read(r.goal)
		return r, ok && parsed && goal.Subject() == subject && goal.Modal() == "can" && !objectPronoun.matches(subject)
	}
	means, ok := phrase.Read(r.means)
	if !ok || !strings.HasSuffix(connective, "to") {
		return r, false
	}
	// The subject has the purpose, unless it is only acted on: "to stop it, laws must be passed".
	copular := strings.HasPrefix(purpose, "be ") || strings.HasPrefix(purpose, "become ") || strings.HasPrefix(purpose, "remain ")
	pronoun, withPronoun, ok := means.Agent()
	switch {
	case !ok || means.Passive() && !copular:
		r.goal = "it is possible to " + purpose
		return r, !copular && !ownWord.matches(purpose) && (means.Passive() || strings.Count(purpose, " ") > 1)
	case r.goalFirst:
		r.goal, r.means = means.Subject()+" can "+purpose, withPronoun
	default:
		r.goal = pronoun + " can " + purpose
	}
	return r, true
}

var (
	// remark finds an infinitive that comments on the saying, and is no purpose.
	remark = newPattern(`^(put it|be (fair|honest|frank|sure|clear|precise|blunt)$|sum up|summari[sz]e$|conclude$|(begin|start) with$|say the least|tell the truth$|make matters)`)

	objectPronoun = newPattern(`\b(me|us|him|her|them|there)$`)
	ownWord       = newPattern(`\b(its|their|his|her|\w+sel(f|ves))\b`)
)

// restateWithout reads "not B without A".
func restateWithout(p *passage, atom *extract.Atom, means, consequence string) (restatement, bool) {
	r := restatement{goal: consequence, goalFirst: consequenceFirst(atom), connective: "unless"}
	main, ok := phrase.Read(consequence)
	if !ok || p.between(atom) != "" || !p.alone(atom) || !main.Tight() || main.Compound() || main.Open() || main.Perfect() || main.Past() || strings.HasPrefix(consequence, "all ") || manner.matches(means) {
		return r, false
	}
	agent, remote := "one", main.Modal() == "would" || main.Modal() == "could"
	if !main.Passive() && !strings.Contains(consequence, "possible") {
		agent, _, _ = main.Agent()
		if subject := main.Subject(); subject == "nobody" || subject == "no one" {
			agent = "they"
		}
		if (agent == "they" || agent == "we" || agent == "you") && article.matches(means) && !remote && r.goalFirst {
			r.means = agent + " have " + means
			return r, !strings.Contains(means, "ing ") && !strings.Contains(means, ",")
		}
	}
	r.means, ok = phrase.Presence(means, agent, remote)
	return r, ok && possibility.matches(consequence)
}

var (
	article = newPattern(`^an? `)
	manner  = newPattern(`^an? (word|fight|trace|doubt|thought|second|break|hitch|struggle|sound|care)\b`)
)

// possibility tells "nobody can board without a ticket" from "nobody left without a word".
var possibility = newPattern(`\b(can|cannot|could|will|would|impossible|possible|unable)\b`)

// restateNeed reads "B requires A" and "A is necessary for B".
func restateNeed(p *passage, atom *extract.Atom, need, purpose string) (restatement, bool) {
	r := restatement{goalFirst: consequenceFirst(atom), connective: "only if"}
	connective := strings.ToLower(p.text[atom.Connective[0].Start:atom.Connective[0].End])
	if link := p.between(atom); link != "" && link != "is" && link != "are" && link != "will be" || !p.alone(atom) || r.goalFirst && strings.Contains(connective, "ed") {
		return r, false
	}
	var ok bool
	if r.goal, ok = phrase.Possibility(purpose); !r.goalFirst && (connective == "necessary to" || strings.HasSuffix(connective, "order to")) {
		r.goal, ok = "it is possible to "+purpose, phrase.IsInfinitive(purpose) && !ownWord.matches(purpose)
	}
	if !ok {
		return r, false
	}
	if strings.HasSuffix(connective, " that") {
		means, ok := phrase.Indicative(need)
		if ok {
			r.means = means.String()
		}
		return r, ok
	}
	r.means, ok = phrase.Presence(need, "one", false)
	return r, ok
}

// restateUntil reads "not B until A", which is "not B as long as not A".
func restateUntil(p *passage, atom *extract.Atom, condition, consequence string) (restatement, bool) {
	r := restatement{means: condition, goal: consequence, goalFirst: consequenceFirst(atom), connective: "until"}
	return r, atom.Args[0].Clause && !strings.HasPrefix(condition, "after ") && p.between(atom) == "" && p.alone(atom)
}

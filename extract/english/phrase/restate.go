package phrase

import (
	"slices"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// WithSubject returns s with another subject, and a verb that agrees with it.
func (s Statement) WithSubject(n Noun) Statement {
	if n.Plural != s.Subject.Plural {
		s.were = false
	}
	s.Subject, s.verbatim = n, ""
	return s
}

// WithModal returns s with a modal in the place of its own or of its tense. With "", it is in the present.
func (s Statement) WithModal(modal string) Statement {
	s.Modal, s.Tense, s.verbatim = modal, word.Base, ""
	return s
}

// InPerfect returns a simple present in the perfect, which is "will have raised" if its modal is "will".
func (s Statement) InPerfect() Statement {
	s.participle = word.Inflect(s.first, word.Participle)
	s.first, s.auxiliary, s.verbatim = "have", true, ""
	return s
}

// WithoutAlso returns s without an "also" beside its verb, or a "too" at its end.
func (s Statement) WithoutAlso() Statement {
	if i := slices.Index(s.adverbs, "also"); i >= 0 {
		s.adverbs, s.verbatim = slices.Delete(slices.Clone(s.adverbs), i, i+1), ""
	}
	for i := s.rest.From; i < s.end; i++ {
		if s.source.Role(i) == word.Additive {
			s = s.edit(i, "")
		}
	}
	return s
}

// WithoutOnly returns "it will work" of the "it will only work" that stands before an "if".
func (s Statement) WithoutOnly() (Statement, bool) {
	alone := slices.Equal(s.adverbs, []string{"only"})
	s.adverbs, s.verbatim, s.predicate.From = nil, "", s.rest.From-1
	return s, alone && !s.not
}

// Uninverted reads r as the "will the car move" that follows "only if ...".
func (src Source) Uninverted(r parse.Range) (Statement, bool) {
	modal := src.Word(r.From)
	if !word.IsModal(modal) {
		return Statement{}, false
	}
	var found []Statement
	for verb := r.From + 2; verb < r.To; verb++ {
		subject, ok := src.noun(parse.Range{From: r.From + 1, To: verb})
		if s, isVerb := src.infinitive(parse.Range{From: verb, To: r.To}); ok && isVerb && subject.Core.To == verb {
			found = append(found, s.WithSubject(subject).WithModal(modal))
		}
	}
	// "Can the firm cut costs" could also be about "the firm cut". Only "be" settles that.
	if len(found) == 1 || len(found) > 1 && (found[0].first == "be" || found[0].Subject.Len() == 1 && speakers[found[0].Subject.Head]) {
		return found[0], true
	}
	return Statement{}, false
}

// infinitive reads r as a predicate that begins with the base of a known verb. It has no subject yet.
func (src Source) infinitive(r parse.Range) (Statement, bool) {
	if r.Len() < 1 || !src.isForm(r.From, word.Base) || src.base(r.From) != src.Word(r.From) {
		return Statement{}, false
	}
	verb := src.Word(r.From)
	s := Statement{
		source: src, Tense: word.Base, Verb: verb, first: verb, auxiliary: verb == "be",
		predicate: r, main: r.From, end: r.To, rest: parse.Range{From: r.From + 1, To: r.To},
	}
	if verb == "be" && src.isForm(r.From+1, word.Participle) && r.Len() > 1 {
		s.Passive, s.main, s.Verb = true, r.From+1, src.base(r.From+1)
	}
	s.Negative = src.Roles(r)&word.Negative != 0
	for i := r.From + 1; i < r.To && s.end == r.To; i++ {
		if src.Tokens[i].IsFinite() {
			return s, false
		}
		if w := src.Word(i); (w == "that" || w == "who" || w == "which") && src.Tokens[i-1].IsNoun() {
			s.end = i
		}
	}
	return s, true
}

// Goal returns "we can win" of "we are to win".
func (s Statement) Goal() (Statement, bool) {
	goal, ok := s.source.infinitive(parse.Range{From: s.rest.From + 1, To: s.rest.To})
	return goal.WithSubject(s.Subject).WithModal("can"), ok && s.Prospective() && !s.not && s.Tense != word.Past && !s.Fronted()
}

// Requirement returns "we train" of "we must train" or "we have to train".
func (s Statement) Requirement() (Statement, bool) {
	_, dummy := s.dummySubject()
	if s.Negative || s.Fronted() || s.Compound() || s.Subject.Head == "there" || dummy {
		return s, false
	}
	if s.Modal == "must" {
		return s.WithModal(""), !s.Perfect() && s.first != ""
	}
	needs := (s.first == "have" || s.first == "need") && s.source.Word(s.rest.From) == "to" && len(s.adverbs) == 0
	means, ok := s.source.infinitive(parse.Range{From: s.rest.From + 1, To: s.rest.To})
	return means.WithSubject(s.Subject), ok && needs && s.Modal == "" && s.Tense != word.Past
}

// Purpose reads r, the "win" of "to win, we must train", as what the subject of means can do.
// Both statements come back, the earlier with the noun and the later with its pronoun.
func (src Source) Purpose(r parse.Range, means Statement) (earlier, later Statement, ok bool) {
	goal, ok := src.infinitive(r)
	again, named := means.Subject.again()
	named = named && !again.Name
	// In "to stop it, laws must be passed" the laws stop nothing, and a goal with no agent is not theirs.
	agent, _ := word.Singular(means.Subject.Head)
	acts := !means.Passive && (means.Verb != "be" || word.IsPerson(agent) || speakers[agent]) || goal.first == "be"
	ok = ok && !src.Has(r.From, "be", "able")
	goal = goal.WithModal("can")
	if r.From < means.predicate.From {
		return goal.WithSubject(means.Subject), means.WithSubject(again), ok && named && acts
	}
	return means, goal.WithSubject(again), ok && named && acts
}

// PurposeFor reads r, the "the plan to work" of "for the plan to work", as "the plan can work".
func (src Source) PurposeFor(r parse.Range) (Statement, bool) {
	to := src.Find(r, "to")
	if to <= r.From {
		return Statement{}, false
	}
	subject, named := src.noun(parse.Range{From: r.From, To: to})
	goal, ok := src.infinitive(parse.Range{From: to + 1, To: r.To})
	return goal.WithSubject(subject).WithModal("can"), ok && named && src.Tag(to-1) != "PRP" && subject.Head != "there"
}

// Alternatives reads r as "either P or Q", where P and Q are clauses, two subjects, or two predicates of one subject.
func (src Source) Alternatives(r parse.Range) (first, second Statement, ok bool) {
	either, or := src.Find(r, "either"), src.Find(r, "or")
	if either < 0 || or < either || src.Roles(parse.Range{From: or + 1, To: r.To})&word.Coordinator != 0 {
		return first, second, false
	}
	left, right := src.Trim(parse.Range{From: either + 1, To: or}), parse.Range{From: or + 1, To: r.To}
	if src.Word(right.From) == "else" {
		right.From++
	}
	first, okFirst := src.Statement(left)
	second, okSecond := src.Statement(right)
	if first, second, ok := src.twoVerbs(parse.Range{From: r.From, To: either}, left, right); ok {
		return first, second, true
	}
	s, ok := src.Statement(r)
	again, named := s.Subject.again()
	isOne := named && s.Subject.Certain() && (!s.Subject.Plural || speakers[s.Subject.Head]) // "people are either rich or poor" is about each
	switch {
	case either == r.From && okFirst:
		return first, second, okSecond
	case either == r.From: // "either Ann or Bob is here"
		const brief = 7 // the predicate is said twice
		noun, ok := src.noun(left)
		isBrief := second.Len() <= brief && !second.Fronted() && second.Subject.Core.To == second.Subject.To
		return second.WithSubject(noun), second, ok && okSecond && isBrief && noun.Certain() && second.Subject.Certain()
	case !ok || !isOne || s.Negative || s.Fronted() || !s.Flat():
		return first, second, false
	case s.Modal == "will" && either == s.predicate.From+1: // "she will either stay or go"
		first, okFirst = src.infinitive(left)
		second, okSecond = src.infinitive(right)
		sharesObject := left.Len() == 1 && right.Len() > 1 // "either buy or rent a car"
		return first.WithSubject(s.Subject), second.WithSubject(again).WithModal("will"), okFirst && okSecond && !sharesObject
	}
	// "The key is either in the drawer or in the car".
	follows := s.Verb == "be" && either == s.main+1 && either == s.rest.From && !s.compound
	return s.withRest(left), s.withRest(right).WithSubject(again), follows && src.Tag(left.From) == src.Tag(right.From)
}

// twoVerbs reads the subject and the predicates of "Tom either walks or takes the bus".
func (src Source) twoVerbs(subject, left, right parse.Range) (first, second Statement, ok bool) {
	noun, ok := src.noun(subject)
	again, named := noun.again()
	if !ok || !named || !noun.Certain() || noun.Plural || noun.Core.To < noun.To {
		return first, second, false
	}
	var said [2]Statement
	for i, r := range [...]parse.Range{left, right} {
		isLexical := src.isForm(r.From, word.Third) && !word.IsAux(src.Word(r.From))
		if !isLexical || src.Roles(r) != 0 || slices.ContainsFunc(src.Tokens[r.From+1:r.To], func(t parse.Token) bool { return t.IsFinite() }) {
			return first, second, false
		}
		said[i] = src.predicateOf(&parse.Clause{Range: r, Verb: r.From, Main: r.From, Not: -1}, r.From)
		said[i].Tense = word.Third
	}
	sharesObject := left.Len() == 1 && right.Len() > 1 && !intransitives[said[0].Verb] // "either buys or rents a car"
	return said[0].WithSubject(noun), said[1].WithSubject(again), !sharesObject
}

var intransitives = word.NewSet("walk cycle swim sleep stay go come wait work resign die")

// withRest returns s with other tokens after its verb.
func (s Statement) withRest(r parse.Range) Statement {
	s.rest, s.predicate, s.end, s.main, s.verbatim = r, r, r.To, r.From-1, ""
	return s
}

package english

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/problog/ruletaker/internal/index"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A formula is the meaning of a sentence, or of a part of one.
type formula struct {
	op      connective
	literal theory.Literal // of an atom
	parts   []*formula
	local   []string // the variables that a negation binds: "owns no car"
	hedge   hedge
}

type connective int

const (
	conjunction connective = iota // with no parts it is true
	disjunction
	negation
	implication // of a condition and what follows
	hedged
	atom
)

// A hedge is a stated probability.
type hedge struct {
	probability     float64
	stated, numeric bool
}

func atomOf(f theory.Fact) *formula { return &formula{op: atom, literal: theory.Literal{Fact: f}} }

func not(f *formula) *formula { return &formula{op: negation, parts: []*formula{f}} }

func implies(condition, f *formula) *formula {
	return &formula{op: implication, parts: []*formula{condition, f}}
}

func and(parts ...*formula) *formula { return join(conjunction, parts) }

func or(parts ...*formula) *formula { return join(disjunction, parts) }

func join(op connective, parts []*formula) *formula {
	f := &formula{op: op}
	for _, part := range parts {
		if part.op == op {
			f.parts = append(f.parts, part.parts...)
		} else {
			f.parts = append(f.parts, part)
		}
	}
	if len(f.parts) == 1 {
		return f.parts[0]
	}
	return f
}

// maxBranches bounds the ways in which the "or"s of one premise can combine.
const maxBranches = 256

// branches returns a condition, or its negation, as the lists of literals of which one must hold.
func (s *scope) branches(f *formula, negated bool) (all [][]theory.Literal) {
	switch {
	case f.op == atom:
		return [][]theory.Literal{{{Fact: f.literal.Fact, Negated: negated}}}
	case f.op == negation && len(f.local) > 0:
		l := s.define(s.branches(f.parts[0], false), func(variable string) bool { return !slices.Contains(f.local, variable) })
		return [][]theory.Literal{{{Fact: l.Fact, Negated: !negated}}}
	case f.op == negation:
		return s.branches(f.parts[0], !negated)
	case f.op == hedged || f.op == implication:
		s.fail(`a condition or a question is simply true or false; put the probability before the whole rule, as in "Usually, if ..."`)
		return [][]theory.Literal{nil}
	case (f.op == disjunction) != negated:
		for _, part := range f.parts {
			all = append(all, s.branches(part, negated)...)
		}
		return all
	}
	all = [][]theory.Literal{nil}
	for _, part := range f.parts {
		var longer [][]theory.Literal
		for _, more := range s.branches(part, negated) {
			for _, branch := range all {
				longer = append(longer, slices.Concat(branch, more))
			}
		}
		if len(longer) > maxBranches {
			s.fail(`it has too many "or"s; write it as several rules`)
			break
		}
		all = longer
	}
	return all
}

// define returns a fact that holds when one of the branches does. Its arguments are the variables that keep accepts.
func (s *scope) define(branches [][]theory.Literal, keep func(variable string) bool) theory.Literal {
	l, isNew := s.phrase("", branches, keep)
	for _, branch := range branches {
		if isNew {
			s.implied = append(s.implied, impliedRule(l, branch...))
		}
	}
	return l
}

// phrase makes up the fact that stands for a compound statement, and reports whether it is new.
func (s *scope) phrase(prefix string, branches [][]theory.Literal, keep func(variable string) bool) (_ theory.Literal, isNew bool) {
	var arguments, others index.Index[string]
	var texts []string
	for _, branch := range branches {
		var clauses []string
		for _, l := range branch {
			for name := range l.Arguments {
				if theory.IsVariable(*name) && keep(*name) {
					*name = theory.Placeholder(arguments.Add(*name))
				} else if theory.IsVariable(*name) {
					*name = unknowns[min(others.Add(*name), len(unknowns)-1)]
				}
			}
			clauses = append(clauses, string(l.AppendClause(nil)))
		}
		texts = append(texts, strings.Join(clauses, " and "))
	}
	if len(arguments.Items) > 3 || len(others.Items) >= len(unknowns) {
		s.fail("it joins clauses about too many different things; write it as several rules")
	}
	names := append(arguments.Items, "", "", "")
	f := theory.Fact{Subject: names[0], Predicate: theory.Predicate{Verb: prefix + strings.Join(texts, " or "), Object: names[1], Target: names[2], Phrase: true}}
	isNew = !s.phrases[f.Verb] && (s.question == nil || !s.defined[f.Verb])
	s.phrases[f.Verb] = true
	return theory.Literal{Fact: f}, isNew
}

var unknowns = [...]string{"something", "a second thing", "a third thing", "a fourth thing", "a further thing"}

// impliedRule returns a certain rule, or a fact, that the text takes for granted.
func impliedRule(conclusion theory.Literal, premises ...theory.Literal) theory.Sentence {
	s := theory.Sentence{Premises: premises, Conclusion: conclusion, Probability: 1, Implied: true}
	if s.Text = conclusion.String(); s.IsRule() {
		s.Text = WithFirst(unicode.ToUpper, Conditional(withLetters(s)))
	}
	return s
}

// withLetters returns a copy of a rule whose variables are X, Y, Z and so on.
func withLetters(s theory.Sentence) *theory.Sentence {
	const letters = "XYZWVUTSRQ"
	var variables index.Index[string]
	s.Premises = slices.Clone(s.Premises)
	for l := range s.Literals {
		for name := range l.Arguments {
			if theory.IsVariable(*name) {
				*name = "?" + string(letters[variables.Add(*name)%len(letters)])
			}
		}
	}
	return &s
}

// state turns what a sentence concludes, under a condition, into clauses.
func (s *scope) state(f, condition *formula, h hedge) {
	switch f.op {
	case implication:
		s.state(f.parts[1], and(condition, f.parts[0]), h)
		return
	case hedged:
		if h.stated {
			s.err = cmp.Or(s.err, ErrStacked)
		}
		s.state(f.parts[0], condition, f.hedge)
		return
	}
	if literals, ok := conclusions(f, false); ok {
		s.conclude(literals, condition, h)
		return
	}
	isOutcome := func(part *formula) bool { return part.op == hedged }
	switch {
	case f.op == conjunction && !h.stated:
		for _, part := range f.parts {
			s.state(part, condition, h)
		}
	case f.op == disjunction && !h.stated && !slices.ContainsFunc(f.parts, func(part *formula) bool { return !isOutcome(part) }):
		for _, part := range f.parts {
			s.state(part, condition, h)
			s.link = alternative
		}
	case f.op == conjunction:
		s.fail("one probability covers several rules; give each its own sentence")
	case f.op == disjunction:
		s.fail(`an "or" in a conclusion does not say which holds; give each its probability, as in "is red with probability 0.4 or green with probability 0.6"`)
	default:
		s.fail(`it denies a whole statement, which leaves open what holds; deny one thing at a time, as in "Ann is not tall"`)
	}
}

// conclusions returns the literals of a formula that is only a list of them.
func conclusions(f *formula, negated bool) (literals []theory.Literal, ok bool) {
	switch {
	case f.op == atom:
		return []theory.Literal{{Fact: f.literal.Fact, Negated: negated}}, true
	case f.op == negation:
		return conclusions(f.parts[0], !negated)
	case f.op == conjunction && !negated, f.op == disjunction && negated:
		for _, part := range f.parts {
			more, ok := conclusions(part, negated)
			if !ok {
				return nil, false
			}
			literals = append(literals, more...)
		}
		return literals, true
	}
	return nil, false
}

// conclude adds the clauses of one coin: an "or" in its condition, or several
// conclusions, go through a fact of their own.
func (s *scope) conclude(literals []theory.Literal, condition *formula, h hedge) {
	branches := s.branches(condition, false)
	if len(branches) > 1 && h.stated {
		concluded := variablesOf(literals)
		branches = [][]theory.Literal{{s.define(branches, func(variable string) bool {
			return concluded[variable] || !slices.ContainsFunc(branches, func(b []theory.Literal) bool { return !variablesOf(b)[variable] })
		})}}
	}
	affirmed := slices.DeleteFunc(slices.Clone(literals), func(l theory.Literal) bool { return l.Negated })
	if len(affirmed) > 1 && h.stated {
		whole, isNew := s.phrase("it holds that ", [][]theory.Literal{affirmed}, func(string) bool { return true })
		for _, l := range affirmed {
			if isNew {
				s.implied = append(s.implied, impliedRule(l, whole))
			}
		}
		literals = append(slices.DeleteFunc(literals, func(l theory.Literal) bool { return !l.Negated }), whole)
	}
	if !h.stated {
		h.probability = 1
	}
	for _, branch := range branches {
		for _, l := range literals {
			sentence := theory.Sentence{Text: s.text, Premises: branch, Conclusion: l, Probability: h.probability, Hedged: h.stated, Implied: s.stated}
			s.clauses, s.stated = append(s.clauses, clause{Sentence: sentence, numeric: h.numeric, link: s.link}), true
			// RuleTaker-pro's "never" is only a coin of 0. Said of a class or an individual, it is also a denial.
			isNever := h.probability == 0 && !h.numeric && !l.Negated
			if isNever && (len(branch) == 0 || slices.ContainsFunc(branch, isClass)) {
				s.implied = append(s.implied, theory.Sentence{Text: s.text, Premises: branch, Conclusion: l.Not(), Probability: 1, Implied: true})
			}
		}
	}
}

func isClass(l theory.Literal) bool { return l.IsAttribute() && hasPrefix(l.Object, "a ", "an ") }

func variablesOf(literals []theory.Literal) word.Set {
	variables := word.Set{}
	for _, l := range literals {
		for name := range l.Arguments {
			variables[*name] = theory.IsVariable(*name)
		}
	}
	return variables
}

package english

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A stance is what a sentence does with a part of itself.
type stance int

const (
	asks    stance = iota // in a premise or a question, where "a cat" is any cat
	asserts               // in a conclusion, where it is some cat
	denies                // in a negated conclusion
)

func (st stance) negated() stance { return [...]stance{asks, denies, asserts}[st] }

// A scope translates trees into clauses. It keeps its first error and goes on,
// so that the first translation learns all that it can.
type scope struct {
	*lexicon
	clauses  []clause
	implied  []theory.Sentence
	evidence []theory.Literal
	phrases  word.Set
	question *theory.Question // if that is what is being read
	err      error

	previous  []referent // of the sentence before, if that was a fact
	condition *node      // of the latest rule, for "otherwise"

	// Of the present sentence.
	text      string
	tree      *node
	referents []referent
	made      []string // its variables
	unbound   []*node  // noun phrases such as "someone" that only a later pronoun can give a meaning
	link      link
	stated    bool // it has a clause already
	inPast    bool
}

func (s *scope) fail(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
}

// translate returns the theory that the sentences state.
func (x *lexicon) translate(all []parsed) (t theory.Theory, err error) {
	s := &scope{lexicon: x, phrases: word.Set{}}
	for _, p := range all {
		s.text, s.stated, s.link, s.err = p.text, false, unlinked, nil
		s.sentence(p.tree)
		err = cmp.Or(err, unreadable(p.text, s.err))
	}
	if err != nil {
		return t, err
	}
	x.defined = s.phrases
	sentences, err := x.findChoices(s.clauses)
	return theory.Theory{Sentences: append(sentences, s.implied...), Evidence: s.evidence}, err
}

func (s *scope) sentence(n *node) {
	switch n.op {
	case "next":
		s.sentence(n.args[0])
		s.sentence(n.args[1])
		return
	case "apart":
		s.link, n = independent, n.args[0]
	case "instead":
		s.link, n = alternative, n.args[0]
	case "otherwise":
		if s.condition == nil {
			s.fail(`"otherwise" follows no rule; write its condition out with "if"`)
			return
		}
		n = &node{op: "rule", args: []*node{{op: "not", args: []*node{s.condition}}, n.args[0]}}
	}
	s.tree, s.referents, s.made, s.unbound, s.condition = n, nil, nil, nil, nil
	if n.is("observed") {
		s.evidence = append(s.evidence, s.observation(n.args[0])...)
	} else {
		s.state(s.statement(n, asserts), and(), hedge{})
	}
	for _, phrase := range s.unbound {
		if !phrase.referred {
			s.fail(`"someone" or "something" does not say which; name it, or write a rule such as "If someone is tall then they are happy"`)
		}
	}
	if s.previous = nil; !s.isRule() {
		s.previous = s.referents
	}
}

func (s *scope) isRule() bool { return len(s.made) > 0 || s.tree.contains("rule", "when") }

// observation returns the ground literals that together say what was observed.
func (s *scope) observation(n *node) []theory.Literal {
	branches := s.branches(s.statement(n, asks), false)
	isPlain := func(l theory.Literal) bool { return l.IsGround() && l.Verb != theory.Same }
	if len(branches) == 1 && !slices.ContainsFunc(branches[0], func(l theory.Literal) bool { return !isPlain(l) }) {
		return branches[0]
	}
	return []theory.Literal{s.define(branches, func(string) bool { return false })}
}

func (s *scope) statement(n *node, st stance) *formula {
	switch n.op {
	case "rule":
		condition := s.statement(n.args[0], asks)
		s.condition = n.args[0]
		return implies(condition, s.statement(n.args[1], st))
	case "when":
		if inner := n.args[0]; inner.is("when") { // "A if B, unless C"
			both := &node{op: "and", args: []*node{inner.args[1], n.args[1]}}
			return s.statement(&node{op: "when", args: []*node{inner.args[0], both}}, st)
		}
		f := s.statement(n.args[0], st)
		s.condition = n.args[1]
		return implies(s.statement(n.args[1], asks), f)
	case "says":
		return s.says(n.args[0], n.args[1], st)
	case "there":
		return s.existence(n.args[0], st)
	}
	return s.compound(n, st, s.statement)
}

// compound translates what statements and predicates have in common. It is given the translation of their parts.
func (s *scope) compound(n *node, st stance, part func(*node, stance) *formula) *formula {
	if st == asserts {
		n = s.withAdverbInScope(n)
	}
	switch n.op {
	case "and":
		return and(part(n.args[0], st), part(n.args[1], st))
	case "or":
		return or(part(n.args[0], st), part(n.args[1], st))
	case "not":
		return s.negate(st, func(st stance) *formula { return part(n.args[0], st) })
	case "hedge":
		h := s.hedge(n.args[0])
		if st == asks && h.probability == 0 && !h.numeric { // "never"
			return s.negate(st, func(st stance) *formula { return part(n.args[1], st) })
		}
		return &formula{op: hedged, hedge: h, parts: []*formula{part(n.args[1], st)}}
	case "past":
		defer func(was bool) { s.inPast = was }(s.inPast)
		s.inPast = true
	}
	return part(n.args[0], st)
}

// withAdverbInScope settles how much of a list an adverb covers: both verbs of
// "usually smoke and drink", and one adjective of "usually happy and often calm".
func (s *scope) withAdverbInScope(n *node) *node {
	pair := func(op string, a, b *node) *node { return &node{op: op, args: []*node{a, b}} }
	if n.is("hedge") && n.args[1].is("and") && n.args[1].args[1].is("hedge") && !n.args[1].args[0].contains("hedge") {
		return pair("and", pair("hedge", n.args[0], n.args[1].args[0]), n.args[1].args[1])
	}
	if !n.is("and") || !n.args[0].contains("hedge") || n.args[1].contains("hedge") {
		return n
	}
	first, rest := n.args[0], n.args[1]
	for first.is("future") || first.is("past") {
		first = first.args[0]
	}
	if first.is("hedge") && first.args[0].args[0].number > 0 && areVerbs(first.args[1]) && areVerbs(rest) {
		return pair("hedge", first.args[0], pair("and", first.args[1], rest))
	}
	if !rest.is("says") || s.tree.contains("rule", "when") {
		s.fail(`its probability may cover one part or all; put it before the whole sentence, or write two sentences`)
	}
	return n
}

// areVerbs reports whether a predicate is a list of verbs other than "is".
func areVerbs(n *node) bool {
	if n.is("and") {
		return areVerbs(n.args[0]) && areVerbs(n.args[1])
	}
	return n.is("gets") || n.is("does") && firstWord(n) != theory.Is
}

func (s *scope) hedge(n *node) hedge {
	// Fifteen digits undo the error of dividing a percentage.
	p, _ := strconv.ParseFloat(strconv.FormatFloat(n.args[0].number, 'g', 15, 64), 64)
	if p > 1 {
		s.fail("%v is not a probability; write a number from 0 to 1, or from 0%% to 100%%", p)
	}
	return hedge{probability: p, stated: true, numeric: n.op == "number"}
}

// negate denies what build returns. No later pronoun can stand for a variable that came within it.
func (s *scope) negate(st stance, build func(stance) *formula) *formula {
	made, referents := len(s.made), len(s.referents)
	inner := build(st.negated())
	if st != asks {
		return deny(inner)
	}
	f := not(inner)
	f.local = slices.Clone(s.made[made:])
	kept := slices.DeleteFunc(slices.Clone(s.referents[referents:]), func(r referent) bool { return r.phrase != nil })
	s.referents = append(s.referents[:referents], kept...)
	return f
}

// deny negates a conclusion, within any condition that "any cat" has put on it.
func deny(f *formula) *formula {
	if f.op == implication {
		return implies(f.parts[0], deny(f.parts[1]))
	}
	return not(f)
}

// says translates a subject and its predicate.
func (s *scope) says(subject, predicate *node, st stance) *formula {
	core := predicate
	for core.is("not") || core.is("hedge") || core.is("past") || core.is("future") {
		core = core.args[len(core.args)-1]
	}
	around := func(build func(stance) *formula) *formula { // keeps the "not" and the adverb of the predicate
		var part func(*node, stance) *formula
		part = func(n *node, st stance) *formula {
			if n == core {
				return build(st)
			}
			return s.compound(n, st, part)
		}
		return part(predicate, st)
	}
	switch filler := fillerOf(core); {
	case subject.is("owned") && filler != nil: // "the child of Anne is Bob"
		return s.noun(subject.args[0], place{stance: st, isSubject: true}, func(owner string) *formula {
			return around(func(st stance) *formula {
				return s.noun(filler, place{stance: st}, func(name string) *formula { return s.role(subject.args[1].words(), owner, name, st) })
			})
		})
	case isLoneVerb(core, "occurring") && !subject.is("name"):
		return around(func(st stance) *formula { return s.existence(subject, st) })
	case subject.is("pronoun") && s.isAboutWeather(subject.args[0].op, firstWord(core)):
		return s.predicate(predicate, weather, st)
	case subject.is("and") && s.isMutual(subject, core):
		return s.mutual(subject, core, st, around)
	}
	at := place{stance: st, isSubject: true, classifies: core.is("is_a"), isEpisode: predicate.contains("past", "name", "the")}
	return s.noun(subject, at, func(name string) *formula { return s.predicate(predicate, name, st) })
}

// isLoneVerb reports whether a predicate is a verb of a list, with nothing after it.
func isLoneVerb(predicate *node, list string) bool {
	return predicate.is("does") && len(predicate.args[0].args) == 1 && listed(list, firstWord(predicate))
}

// fillerOf returns the individual that a predicate such as "is Bob" or "is the cat" names, or nil.
func fillerOf(predicate *node) *node {
	switch {
	case predicate.is("same"):
		return predicate.args[0]
	case predicate.is("is_the"):
		return &node{op: "the", args: predicate.args}
	}
	return nil
}

// firstWord returns the verb, the attribute or the noun with which a predicate begins.
func firstWord(n *node) string {
	switch {
	case n.is("kind"):
		return n.args[1].op
	case n.is("hedge"):
		return firstWord(n.args[1])
	case len(n.args) > 0:
		return firstWord(n.args[0])
	}
	first, _, _ := strings.Cut(strings.ToLower(n.op), " ")
	return first
}

// existence translates "there is a fire". Unless fires have members, that is a fact about nothing.
func (s *scope) existence(n *node, st stance) *formula {
	whole, where := n, ""
	if n.is("at") {
		n, where = n.args[0], s.location(n.args[1])
	}
	var words []string
	switch n.op {
	case "and", "or":
		return s.compound(n, st, s.existence)
	case "no":
		some := &node{op: "some", args: n.args}
		if whole != n {
			some = &node{op: "at", args: []*node{some, whole.args[1]}}
		}
		return s.negate(st, func(st stance) *formula { return s.existence(some, st) })
	case "letter":
		return s.says(n, &node{op: "is", args: []*node{{op: "true"}}}, st)
	case "bare", "the":
		words = n.args[0].words()
	case "some", "any", "plural":
		kind := n.args[0]
		if noun := s.singular(kind.args[1].op); s.concluded[noun] || listed("general", noun) || kind.args[2].op != "exists" {
			if st != asks || where != "" {
				s.fail(`it does not say which one there is; name it, as in "Rex is a dog"`)
			}
			return s.noun(n, place{stance: asks, isSubject: true, afterThere: true}, func(string) *formula { return and() })
		}
		words = append(kind.args[0].words(), kind.args[1].op)
	default:
		s.fail(`write what there is as in "There is a fire", or a statement with a verb`)
		return and()
	}
	text := strings.Join(words, " ")
	if listed("weather_noun", text) {
		return s.fact(theory.Fact{Subject: weather, Predicate: theory.Predicate{Verb: text + "s" + where}})
	}
	written := "there is " + text
	switch {
	case s.singular(words[len(words)-1]) != words[len(words)-1]:
		written = "there are " + text
	case n.op != "bare":
		written = "there is " + word.Article(text) + " " + text
	}
	key := "there " + strings.Join(s.inSingular(words), " ")
	return s.fact(theory.Fact{Predicate: theory.Predicate{Verb: s.spelling(key, written) + where, Phrase: true}})
}

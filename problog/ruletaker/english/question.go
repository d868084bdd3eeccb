package english

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/problog/ruletaker/internal/index"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// ParseQuestion reads a statement that needs no context, such as "The cat does not chase the dog."
func ParseQuestion(text string) (theory.Literal, error) {
	q, err := ReadingOf(&theory.Theory{}).Question(text)
	if err == nil && !q.IsSimple() {
		err = unreadable(text, errors.New("it is more than one fact or its denial"))
	}
	return q.Literal, err
}

// Question reads a statement, or a question such as "Is Ann tall?" or "How likely
// is it that it rains, given that the lawn is wet?"
func (r *Reading) Question(text string) (q theory.Question, err error) {
	q, known := r.questions[text]
	if known {
		return q, nil
	}
	if q, err = r.question(text); err == nil {
		if r.questions == nil {
			r.questions = map[string]theory.Question{}
		}
		r.questions[text] = q
	}
	return q, err
}

func (r *Reading) question(text string) (theory.Question, error) {
	if r.InTemplates {
		var buffer [16]field
		if l, ok := new(clauseReader).read(appendFields(buffer[:0], strings.TrimSpace(text))); ok {
			return theory.Question{Literal: l}, nil
		}
	}
	if r.lexicon == nil {
		r.lexicon = lexiconOf(r.reader, r.text, &r.Theory)
	}
	q, err := r.lexicon.question(text)
	return q, unreadable(text, err)
}

// lexiconOf learns the words of a theory in the templates.
func lexiconOf(r Reader, text string, t *theory.Theory) *lexicon {
	x := newLexicon(r, text)
	x.learning = true
	for l := range t.Literals {
		if l.IsAttribute() {
			x.attributes[l.Object], x.predicative[l.Object] = true, true
			x.spelling(l.Object, l.Object)
		}
	}
	for _, name := range t.Subjects() {
		description, definite := strings.CutPrefix(name, "the ")
		x.individual(name, "", strings.Fields(strings.ToLower(description)), func(i *individual) { i.definite, i.proper = definite, !definite })
	}
	x.learning, x.uses = false, x.findUses(t)
	return x
}

// question takes the first parse that mentions only what the theory does, or else
// the first of all: "Does the fire alarm ring?" is not about a fire that alarms.
func (x *lexicon) question(text string) (first theory.Question, firstErr error) {
	const mostParses = 8
	tried := 0
	for tree, err := range x.parses("question", tokenize(text)) {
		if err != nil {
			return first, cmp.Or(firstErr, err)
		}
		q, strangers, err := x.translateQuestion(tree)
		if strangers == 0 {
			return q, err
		}
		if tried++; tried == 1 {
			first, firstErr = q, err
		}
		if tried == mostParses {
			break
		}
	}
	return first, firstErr
}

// translateQuestion also counts the individuals that the theory does not mention.
func (x *lexicon) translateQuestion(tree *node) (q theory.Question, strangers int, err error) {
	var s *scope
	for range 2 { // the second time, it is known what the pronouns stand for
		q = theory.Question{}
		s = &scope{lexicon: x, phrases: word.Set{}, question: &q, tree: tree}
		s.ask(tree)
	}
	literals := append(slices.Clone(q.Given), q.Literal)
	for _, definition := range s.implied {
		literals = append(literals, definition.Premises...)
	}
	var unknown index.Index[string]
	for _, l := range literals {
		if s.phrases[l.Verb] {
			continue
		}
		s.err = cmp.Or(s.err, x.checkNeed(l), x.checkIndividuals(l, true), x.checkTense(l, tree))
		for name := range l.Arguments {
			if i := x.byName[*name]; i != nil && !x.uses.individuals[*name] {
				unknown.Add(*name)
				s.err = cmp.Or(s.err, checkSpelling(*name, x.uses.individuals))
			}
		}
	}
	q.Definitions = s.implied
	for _, name := range unknown.Items {
		q.Definitions = append(q.Definitions, x.introduce(x.byName[name])...)
	}
	return q, len(unknown.Items), s.err
}

func (s *scope) ask(n *node) {
	switch n.op {
	case "given":
		s.ask(n.args[0])
		s.question.Given = append(s.question.Given, s.observation(n.args[1])...)
	case "evidence_first":
		s.question.Given = append(s.question.Given, s.observation(n.args[0])...)
		s.ask(n.args[1])
	default:
		literals := s.observation(n)
		if len(literals) == 0 {
			s.fail("it asks nothing; name someone, as in \"Is Ann tall?\"")
		} else if s.question.Literal = literals[0]; len(literals) > 1 {
			s.question.Literal = s.define([][]theory.Literal{literals}, func(string) bool { return false })
		}
	}
	// Each part of a question is a fact of its own, so a variable cannot pass from one to the next.
	s.referents = slices.DeleteFunc(s.referents, func(r referent) bool { return theory.IsVariable(r.name) })
}

// introduce returns what follows from the very mention of an individual that the
// theory lacks: "Everyone is mortal" holds of Zed too, and the dog is a dog.
func (x *lexicon) introduce(i *individual) (implied []theory.Sentence) {
	facts, _ := x.factsInName(i)
	for _, f := range facts {
		if i.definite {
			implied = append(implied, impliedRule(theory.Literal{Fact: f}))
		}
	}
	if x.ranges && (i.proper || i.definite) {
		implied = append(implied, impliedRule(theory.Literal{Fact: theory.Attribute(i.name, "asked about")}))
	}
	return implied
}

// checkTense refuses to say what is so now, where the theory relies on what was so.
func (x *lexicon) checkTense(l theory.Literal, question *node) error {
	if question.contains("past", "future") {
		return nil
	}
	for _, id := range slices.Sorted(maps.Keys(x.past)) {
		isState := hasPrefix(id, "is ", "has", "it is ", "there ") // an act, once done, can meet a rule for good
		if isState && x.present[id] || id == x.senseOf(l.Fact).id {
			return fmt.Errorf("the theory has %q in the past, which need not hold now; keep to one tense", id[:strings.LastIndexByte(id, '/')])
		}
	}
	return nil
}

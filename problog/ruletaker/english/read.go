// Package english reads theories from English, and words their rules.
package english

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// The reasons why a text is not read. Errors wrap them, and name the sentence.
var (
	ErrUnreadable = errors.New("unreadable sentence")
	ErrStacked    = errors.New("stacked adverbs")
)

// A reason says why a sentence is unreadable.
type reason string

func (r reason) Error() string { return string(r) }

func unreadable(format string, args ...any) error { return reason(fmt.Sprintf(format, args...)) }

// Parse reads a context in RuleTaker's sentence forms, whatever its names,
// attributes and verbs. A rule may begin with an adverb or a probability, in
// the paper's wording or that of its published files; otherwise it is certain.
func Parse(context string) (*theory.Theory, error) {
	t := &theory.Theory{Sentences: make([]theory.Sentence, 0, min(strings.Count(context, "."), 64))}
	var buffer [32]token
	for text := range sentences(context) {
		s, err := readSentence(split(buffer[:0], text))
		if errors.Is(err, ErrStacked) {
			return nil, fmt.Errorf("%w in %q: keep one of them", err, excerpt(text))
		} else if err != nil {
			return nil, fmt.Errorf("%w %q: %w", ErrUnreadable, excerpt(text), err)
		}
		s.Text = text
		t.Sentences = append(t.Sentences, s)
	}
	findVariables(t)
	return t, nil
}

// ParseQuestion reads a statement such as "The cat does not chase the dog."
func ParseQuestion(text string) (theory.Literal, error) {
	var buffer [16]token
	var r reader
	l, err := r.clause(split(buffer[:0], strings.TrimRight(strings.TrimSpace(text), "?")))
	if err != nil {
		return theory.Literal{}, fmt.Errorf("%w %q: %w", ErrUnreadable, excerpt(text), err)
	}
	return l, nil
}

// excerpt keeps an error short when a context has no full stops.
func excerpt(text string) string {
	const limit = 200
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "..."
}

func readSentence(all words) (s theory.Sentence, err error) {
	probability, w, err := readHedge(all)
	if err != nil {
		return s, err
	}
	hedged := len(w) < len(all)
	if _, rest, err := readHedge(w); hedged && err == nil && len(rest) < len(w) {
		return s, ErrStacked
	}
	var r reader
	switch {
	case w.at(0) == "if":
		s, err = r.conditional(w[1:])
	case w.find("are") > 0 && w.at(0) != "the":
		s, err = readGeneric(w.skip("all"))
	case hedged:
		err = unreadable("only a rule can have a probability")
	default:
		s.Conclusion, err = r.clause(w)
	}
	s.Probability, s.Hedged = probability, hedged
	return s, err
}

// readGeneric reads "big, red things are not green".
func readGeneric(w words) (s theory.Sentence, err error) {
	are := w.find("are")
	if are < 2 || !isEverything(w.at(are-1)) {
		return s, unreadable(`expected a rule like "Big things are red", about things, people or animals`)
	}
	for _, x := range w[:are-1] {
		if x.lower == "," || x.lower == "and" {
			continue
		}
		if !isContent(x.lower) {
			return s, unreadable("%q is not an attribute", x.text)
		}
		s.Premises = append(s.Premises, theory.Literal{Fact: theory.Relation(theory.Something, theory.Is, x.lower)})
	}
	if !s.IsRule() {
		return s, unreadable("expected an attribute before %q", w[are-1].text)
	}
	s.Conclusion, err = readAttribute(theory.Something, w[are+1:])
	return s, err
}

// A reader reads the clauses of one sentence.
type reader struct {
	inPremise  bool // "something" may appear
	quantified bool // it has appeared, so "it" may
}

// conditional reads what follows "if".
func (r *reader) conditional(w words) (s theory.Sentence, err error) {
	then := w.find("then")
	if then < 0 {
		then = w.find(",")
	}
	if then < 0 {
		return s, unreadable(`"if" has no "then"`)
	}
	premises := w[:then]
	s.Premises = make([]theory.Literal, 0, 2)
	r.inPremise = true
	for {
		end := premises.find("and", ",")
		if end < 0 {
			end = len(premises)
		}
		l, err := r.premise(premises[:end], s.Premises)
		if err != nil {
			return s, err
		}
		s.Premises = append(s.Premises, l)
		if premises = premises[end:].skip(","); len(premises) == 0 {
			break
		}
		premises = premises.skip("and")
	}
	r.inPremise = false
	s.Conclusion, err = r.clause(w[then+1:])
	return s, err
}

// premise reads a clause, which may leave out the subject of the one before it
// ("and chases the cat"), or "is" as well ("and not red").
func (r *reader) premise(w words, before []theory.Literal) (theory.Literal, error) {
	if len(before) == 0 || len(w) == 0 {
		return r.clause(w)
	}
	last := before[len(before)-1]
	if last.IsAttribute() && len(w.skip("not").skip("a").skip("an")) == 1 {
		return readAttribute(last.Subject, w)
	}
	if aux := findAuxiliary(w); aux == 0 || aux < 0 && !isCapitalised(w[0].text) && isThirdPerson(w.at(0)) {
		return r.predicate(last.Subject, w)
	}
	return r.clause(w)
}

// clause reads a subject and what is said of it.
func (r *reader) clause(w words) (theory.Literal, error) {
	verb := findVerb(w)
	if verb < 1 {
		return theory.Literal{}, unreadable(`expected a statement like "Anne is big" or "the cat chases the dog"`)
	}
	if w.at(0) != "they" && w.find("are", "do") == verb {
		return theory.Literal{}, unreadable("%q is not one subject", w[:verb].String())
	}
	if w.at(verb) == "is" && w.find("of") >= 0 {
		return r.role(w, verb)
	}
	subject, err := r.entity(w[:verb])
	if err != nil {
		return theory.Literal{}, err
	}
	w = w[verb:]
	if subject == theory.Something && findAuxiliary(w) != 0 && !isThirdPerson(w.at(0)) {
		return r.relation(subject, thirdPerson(w.at(0)), w[1:]) // they chase
	}
	return r.predicate(subject, w)
}

// findVerb returns the place of a clause's verb, or -1. Short of an auxiliary,
// it is the last word in lower case before the object and its preposition.
func findVerb(w words) int {
	if i := findAuxiliary(w); i >= 0 {
		return i
	}
	if len(w) < 3 {
		return -1
	}
	if isQuantifier(w.at(0)) || isPronoun(w.at(0)) {
		return 1
	}
	i := w[1:].find("the")
	if i < 0 {
		for i = len(w) - 2; i > 0 && isCapitalised(w[i].text); {
			i--
		}
	}
	if isPreposition(w.at(i)) {
		return i - 1
	}
	return i
}

func findAuxiliary(w words) int { return w.find("is", "are", "does", "do", "can", "cannot") }

// predicate reads "is not big", "can fly", "does not chase the cat" or "talks to Bob".
func (r *reader) predicate(subject string, w words) (theory.Literal, error) {
	switch verb := w.at(0); {
	case verb == "is" || verb == "are":
		return readAttribute(subject, w[1:])
	case (verb == "does" || verb == "do") && w.at(1) == "not" && isContent(w.at(2)):
		l, err := r.relation(subject, thirdPerson(w.at(2)), w[3:])
		l.Negated = true
		return l, err
	case verb == "can" || verb == "cannot":
		negated := verb == "cannot" || w.at(1) == "not"
		if w = w[1:].skip("not"); len(w) != 1 || !isContent(w.at(0)) {
			return theory.Literal{}, unreadable(`expected one verb after "can"`)
		}
		return theory.Literal{Fact: theory.Relation(subject, theory.Is, "able to "+w.at(0)), Negated: negated}, nil
	case isThirdPerson(verb):
		return r.relation(subject, verb, w[1:])
	}
	return theory.Literal{}, unreadable(`expected "is", "does not" or a verb like "chases" at %q`, w[0].text)
}

func (r *reader) relation(subject, verb string, w words) (theory.Literal, error) {
	if !isContent(verb) || !isContent(theory.BaseVerb(verb)) || !isThirdPerson(verb) {
		return theory.Literal{}, unreadable("%q is not a verb", theory.BaseVerb(verb))
	}
	if len(w) > 1 && isPreposition(w.at(0)) {
		verb, w = verb+" "+w.at(0), w[1:]
	}
	if len(w) == 1 && isContent(w.at(0)) && !isCapitalised(w[0].text) {
		return theory.Literal{}, unreadable(`%q is not a name; write "the %[1]s"`, w[0].text)
	}
	object, err := r.entity(w)
	return theory.Literal{Fact: theory.Relation(subject, verb, object)}, err
}

// readAttribute reads "big", "not big", "a doctor" or "able to fly".
func readAttribute(subject string, w words) (theory.Literal, error) {
	negated := w.at(0) == "not"
	w = w.skip("not")
	head := w.skip("a").skip("an")
	if w.at(0) == "able" && w.at(1) == "to" {
		head = w[2:]
	}
	if len(head) != 1 || !isContent(head.at(0)) {
		return theory.Literal{}, unreadable("expected one attribute, not %q", excerpt(w.String()))
	}
	return theory.Literal{Fact: theory.Relation(subject, theory.Is, w.lower()), Negated: negated}, nil
}

// entity reads a subject or an object.
func (r *reader) entity(w words) (string, error) {
	switch first := w.at(0); {
	case len(w) == 0:
		return "", unreadable("the verb has no object")
	case len(w) == 1 && isQuantifier(first):
		if !r.inPremise || r.quantified {
			return "", unreadable(`%q can stand only once, between "if" and "then"`, first)
		}
		r.quantified = true
		return theory.Something, nil
	case len(w) == 1 && isPronoun(first):
		if !r.quantified {
			return "", unreadable(`%q follows no "something" or "someone"`, first)
		}
		return theory.Something, nil
	case len(w) > 1 && first == "the":
		if allWords(w[1:], func(x token) bool { return isContent(x.lower) }) {
			return w.lower(), nil
		}
	case len(w) == 1 && isLetter(w[0].text):
		return w[0].text, nil
	case allWords(w, func(x token) bool { return isContent(x.lower) && (len(w) == 1 || isCapitalised(x.text)) }):
		return WithFirst(unicode.ToUpper, w.String()), nil
	}
	return "", unreadable(`%q is neither a name nor a phrase like "the cat"`, excerpt(w.String()))
}

func allWords(w words, ok func(token) bool) bool {
	for _, x := range w {
		if !ok(x) {
			return false
		}
	}
	return true
}

func isQuantifier(lower string) bool {
	switch lower {
	case "something", "someone", "somebody", "anything", "anyone", "anybody":
		return true
	}
	return false
}

func isPronoun(lower string) bool {
	switch lower {
	case "it", "they", "them", "itself", "themselves":
		return true
	}
	return false
}

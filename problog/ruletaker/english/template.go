package english

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/problog/ruletaker/internal/index"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// The published data sets are written in a few templates, which this file reads
// many times faster than the grammar does. It reads only what it is sure that
// the grammar would read alike, and leaves any other theory whole to the grammar.

// fields are the words of a sentence, with each comma and percent sign apart.
type fields []field

type field struct {
	text, lower string
	start       int // offset in the sentence
}

// at returns word i in lower case, or "" past the end.
func (w fields) at(i int) string {
	if i < len(w) {
		return w[i].lower
	}
	return ""
}

// skip drops the first word if it is the one given.
func (w fields) skip(lower string) fields {
	if w.at(0) == lower {
		return w[1:]
	}
	return w
}

// find returns the place of the first of the given words, or -1.
func (w fields) find(lower ...string) int {
	return slices.IndexFunc(w, func(x field) bool { return slices.Contains(lower, x.lower) })
}

// appendFields appends the words of a sentence to w, without its full stop.
func appendFields(w fields, sentence string) fields {
	sentence = strings.TrimSuffix(sentence, ".")
	start := 0
	flush := func(end int) {
		if start < end {
			w = append(w, field{sentence[start:end], strings.ToLower(sentence[start:end]), start})
		}
		start = end
	}
	for i := range len(sentence) {
		switch sentence[i] {
		case ',', '%':
			flush(i)
			flush(i + 1)
		case ' ', '\t', '\r', '\n':
			flush(i)
			start++
		}
	}
	flush(len(sentence))
	return w
}

// fullStops yields the sentences of a text in the templates, each with its full stop.
func fullStops(context string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := range len(context) {
			last := i+1 == len(context)
			if !last && (context[i] != '.' || isDigit(context[i+1])) {
				continue
			}
			if s := strings.TrimSpace(context[start : i+1]); s != "" && s != "." && !yield(s) {
				return
			}
			start = i + 1
		}
	}
}

// readTemplates reads a context, unless some sentence of it is in no template.
func (r Reader) readTemplates(context string) (t theory.Theory, ok bool) {
	t.Sentences = make([]theory.Sentence, 0, min(strings.Count(context, "."), 64))
	var buffer [32]field
	var numbered []string // the attributes that are concluded with a number
	for text := range fullStops(context) {
		all := appendFields(buffer[:0], text)
		probability, w := r.readHedge(all)
		s, ok := readTemplate(w, len(w) < len(all))
		if !ok || slices.ContainsFunc(w, r.isOwnAdverb) {
			return t, false
		}
		if len(all)-len(w) > 2 && listed("value", s.Conclusion.Object) {
			numbered = append(numbered, s.Conclusion.Object)
		}
		s.Text, s.Probability, s.Hedged = text, probability, len(w) < len(all)
		t.Sentences = append(t.Sentences, s)
	}
	slices.Sort(numbered)
	return t, len(slices.Compact(numbered)) < 2 && !describesItsSubjects(&t)
}

func (r Reader) isOwnAdverb(w field) bool {
	_, ok := r.Adverbs[w.lower]
	return ok
}

// describesItsSubjects reports whether a theory has both "the red car" and "is red".
func describesItsSubjects(t *theory.Theory) bool {
	var modifiers index.Index[string]
	for l := range t.Literals {
		for name := range l.Arguments {
			if last := strings.LastIndexByte(*name, ' '); last > len("the") && strings.HasPrefix(*name, "the ") {
				modifiers.Add((*name)[len("the "):last])
			}
		}
	}
	for l := range t.Literals {
		if l.IsAttribute() && modifiers.Find(l.Object) >= 0 {
			return true
		}
	}
	return false
}

func readTemplate(w fields, hedged bool) (s theory.Sentence, ok bool) {
	switch are := w.find("are"); {
	case w.at(0) == "if":
		return readConditional(w[1:])
	case are > 1:
		// With nothing before it, an unknown first word may be one like "numerous".
		if !hedged && w.at(0) != "all" && !listed("adjective", w.at(0)) {
			return s, false
		}
		return readGeneric(w.skip("all"))
	}
	s.Conclusion, ok = new(clauseReader).read(w)
	return s, ok && !hedged
}

// readGeneric reads "big, red things are not green".
func readGeneric(w fields) (s theory.Sentence, ok bool) {
	are := w.find("are")
	if noun := w.at(are - 1); noun != "things" && noun != "people" && noun != "animals" {
		return s, false
	}
	for i, x := range w[:are-1] {
		if i%2 == 1 && x.lower == "," {
			continue
		}
		if i%2 == 1 || !isTemplateAttribute(x.lower) {
			return s, false
		}
		s.Premises = append(s.Premises, theory.Literal{Fact: theory.Attribute(theory.Something, x.lower)})
	}
	s.Conclusion, ok = readAttribute(theory.Something, w[are+1:])
	return s, ok && s.IsRule()
}

// readConditional reads what follows "if".
func readConditional(w fields) (s theory.Sentence, ok bool) {
	then := w.find("then")
	if then < 1 {
		return s, false
	}
	r := clauseReader{inPremise: true}
	s.Premises = make([]theory.Literal, 0, 2)
	premises := w[:then]
	if w.at(then-1) == "," {
		premises = w[:then-1]
	}
	for more := true; more; {
		end := premises.find("and")
		if more = end >= 0; !more {
			end = len(premises)
		}
		var l theory.Literal
		if n := len(s.Premises); n > 0 && s.Premises[n-1].IsAttribute() && len(premises[:end].skip("not")) == 1 {
			l, ok = readAttribute(s.Premises[n-1].Subject, premises[:end])
			ok = ok && !mayBeVerb(l.Object)
		} else {
			l, ok = r.read(premises[:end])
		}
		if !ok {
			return s, false
		}
		s.Premises, premises = append(s.Premises, l), premises[end:].skip("and")
	}
	r.inPremise = false
	s.Conclusion, ok = r.read(w[then+1:])
	return s, ok
}

// mayBeVerb tells "ill and cough" from "ill and old".
func mayBeVerb(w string) bool {
	_, forms := word.Verb(w)
	return forms.Known()&(word.Base|word.Third) != 0 && !listed("adjective", w)
}

// A clauseReader reads the clauses of one sentence.
type clauseReader struct {
	inPremise bool   // "something" may appear
	pronoun   string // what stands for it, once it has
}

// read reads "Anne is not big", "the cat chases the dog" or "they do not see Bob".
func (r *clauseReader) read(w fields) (l theory.Literal, ok bool) {
	verb := w.find("is", "are", "does", "do")
	if verb < 0 {
		if verb = len(w) - 2; len(w) > 3 {
			verb = w[1:].find("the")
		}
	}
	if verb < 1 {
		return l, false
	}
	subject, plural := r.subject(w[:verb]), w.at(0) == "they"
	copula, auxiliary := "is", "does"
	if plural {
		copula, auxiliary = "are", "do"
	}
	if w = w[verb:]; w.at(0) == copula {
		l, ok = readAttribute(subject, w[1:])
		return l, ok && subject != "" && !(r.pronoun == "it" && listed("weather", l.Object))
	}
	if l.Negated = w.at(0) == auxiliary && w.at(1) == "not"; l.Negated {
		w = w[2:]
	}
	third := w.at(0)
	if plural || l.Negated {
		third = thirdPerson(third)
	}
	if len(w) < 2 || !isContent(w.at(0)) || !isTemplateVerb(third) {
		return l, false
	}
	l.Fact = theory.Relation(subject, third, templateName(w[1:]))
	return l, subject != "" && l.Object != ""
}

// subject returns a name or the variable, or "" for any other words.
func (r *clauseReader) subject(w fields) string {
	if len(w) == 1 && w.at(0) == r.pronoun {
		return theory.Something
	}
	for _, p := range persons {
		if len(w) == 1 && w.at(0) == p.quantifier && r.inPremise && r.pronoun == "" {
			r.pronoun = p.pronoun
			return theory.Something
		}
	}
	return templateName(w)
}

// templateName returns "Anne" or "the bald eagle", or "" for any other words.
func templateName(w fields) string {
	if len(w) == 1 && len(w[0].text) > 1 && w[0].text == WithFirst(unicode.ToUpper, w[0].lower) && isPlainWord(w.at(0)) {
		return w[0].text
	}
	if w.at(0) != "the" || len(w) < 2 || len(w) > 3 || listed("ordinal", w.at(1)) {
		return ""
	}
	name := "the"
	for _, x := range w[1:] {
		if _, plural := word.Singular(x.lower); x.text != x.lower || !isPlainWord(x.lower) || plural && x.lower != word.Plural(x.lower) {
			return ""
		}
		name += " " + x.lower
	}
	return name
}

func readAttribute(subject string, w fields) (theory.Literal, bool) {
	negated := w.at(0) == "not"
	w = w.skip("not")
	ok := len(w) == 1 && w[0].text == w[0].lower && isTemplateAttribute(w.at(0))
	return theory.Literal{Fact: theory.Attribute(subject, w.at(0)), Negated: negated}, ok
}

func isPlainWord(w string) bool {
	return isContent(w) && !isDigit(w[0]) && !strings.ContainsAny(w, "'’")
}

func isTemplateAttribute(w string) bool {
	_, plural := word.Singular(w)
	mayDeny := strings.HasPrefix(w, "non-") || w == "true" || w == "false"
	return isPlainWord(w) && !plural && !isAdverbial(w) && !mayDeny
}

func isTemplateVerb(third string) bool {
	isLinking := third == "gets" || third == "becomes" || third == "remains"
	return isPlainWord(third) && thirdPerson(theory.BaseVerb(third)) == third && !listed("causing", third) && !isLinking
}

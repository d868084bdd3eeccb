package phrase

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

var (
	singularPronouns = words("he she it him her his hers its")
	pluralPronouns   = words("they them their theirs")
	subjectPronouns  = words("he she it they")
	speakers         = words("i we you one")

	// pointers are the other words that look back to something already said.
	pointers = words(`this these those such same other others another also too either former latter likewise similarly similar
		else again then thereby therefore thus hence instead otherwise additional further both ones so there one that`)

	weather     = words("rain snow hail drizzle freeze")
	ambient     = words("sunny cloudy windy foggy rainy snowy stormy dark cold hot warm late early night monday tuesday wednesday thursday friday saturday sunday")
	timeNouns   = words("year month week morning evening afternoon spring summer fall autumn winter time century decade quarter")
	extraposers = words("that to whether")
)

// refers reports whether token i needs something said before the statement.
func (s *Statement) refers(i int) bool {
	c := s.clause
	switch w := s.word(i); {
	case w == "it":
		return i != c.Subject || !s.dummySubject()
	case singularPronouns[w] || pluralPronouns[w]:
		return true
	case !pointers[w]:
		return false
	case w == "that":
		return !slices.Contains(c.Inner, i) && s.word(i+1) != "of" && !(i > 0 && s.tokens[i-1].IsNoun())
	case w == "there":
		return i != c.Subject && !formsOfBe[s.word(i+1)]
	case w == "so":
		return s.tag(i+1) != "JJ" && s.tag(i+1) != "RB"
	case w == "too" || w == "either":
		return i+1 == len(s.tokens) || i < c.Main
	case w == "one":
		return i != c.Subject && s.word(i+1) != "of" && (i+1 == len(s.tokens) || s.tag(i-1) == "JJ" || s.tag(i+1) == "IN")
	case w == "such":
		return s.word(i+1) != "as"
	case w == "both":
		return s.find(i, len(s.tokens), and) < 0
	case w == "this":
		return !timeNouns[s.word(i+1)]
	case w == "those":
		return s.word(i+1) != "who"
	}
	return true
}

// dummySubject reports whether the subject is the "it" of "it rains" or "it is easy to see".
func (s *Statement) dummySubject() bool {
	c := s.clause
	base, _ := word.Verb(s.word(c.Main))
	if s.word(c.Subject) != "it" {
		return false
	}
	next := c.Main + 1
	if next == c.Not {
		next++
	}
	return weather[base] && base != "freeze" || base == "be" && (ambient[s.word(next)] && next+2 >= len(s.tokens) ||
		s.tag(next) == "JJ" && extraposers[s.word(next+1)] && !likelihoods[s.word(next)] && s.word(next) != "able")
}

// references counts the words of s that look back. A verb phrase left out, as in "she does", counts too.
func (s *Statement) references() int {
	n := 0
	for i := range s.tokens {
		if s.refers(i) {
			n++
		}
	}
	last := len(s.tokens) - 1
	if s.word(last) == "not" {
		last--
	}
	if last == s.clause.Main && word.IsAux(s.word(last)) || s.word(last) == "to" || s.phraseAt(last-1, "as", "well") {
		n++
	}
	return n
}

// Closed reports whether s says the same wherever it stands in its text.
func (s *Statement) Closed() bool { return s.references() == 0 && !s.Dependent() }

// Elliptical reports whether s leaves its verb phrase to an earlier clause: "she does", "they do so".
func (s *Statement) Elliptical() bool {
	c := s.clause
	next := c.Main + 1
	if next == c.Not {
		next++
	}
	base, _ := word.Verb(s.word(c.Main))
	return word.IsAux(s.word(c.Main)) && (next == len(s.tokens) || s.word(next) == "so" && (base == "do" || next+1 == len(s.tokens)) ||
		s.Modal() != "" && c.Main == c.Verb) || s.phraseAt(c.Subject, "doing", "so")
}

// LeansOn reports whether s may need the clause earlier to stand before it.
func (s *Statement) LeansOn(earlier *Statement) bool {
	// "If a car stalls, the driver waits": that driver is known only through the car.
	bridges := (earlier.Indefinite() && s.find(0, len(s.tokens), the) >= 0 || earlier.Introduces() && s.word(0) == "the" && s.subjectCoreEnd() == s.clause.SubjectEnd) &&
		!(s.Simple(6) && earlier.Simple(6))
	return s.references() > 0 || bridges || s.takesUp(earlier, len(earlier.tokens))
}

// SumsUp reports whether the subject of s may stand for all of the clause earlier: "if prices fall, it helps nobody".
func (s *Statement) SumsUp(earlier *Statement) bool {
	c := s.clause
	base, _ := word.Verb(s.word(c.Main))
	switch w := s.word(c.Subject); {
	case c.SubjectEnd > c.Subject+1:
		return s.phraseAt(c.Subject, "the", "result")
	case w == "it":
		return !s.dummySubject() && (!earlier.Binds(s) || effects[base] || s.word(c.Main+1) == "that" || s.find(c.Verb, len(s.tokens), because) >= 0)
	default:
		return w == "this" || w == "that"
	}
}

// Resumes reports whether s names the subject of the clause earlier again: "if a firm fails, the firm closes".
func (s *Statement) Resumes(earlier *Statement) bool {
	return s.takesUp(earlier, earlier.subjectCoreEnd())
}

// takesUp reports whether s has "the" before a word that is new in the first n tokens of earlier.
func (s *Statement) takesUp(earlier *Statement, n int) bool {
	for i := range s.tokens {
		if s.word(i) != "the" {
			continue
		}
		for j := i + 1; j < len(s.tokens) && (s.tokens[j].IsNoun() || s.tag(j) == "JJ"); j++ {
			if earlier.introduces(s.word(j), n) {
				return true
			}
		}
	}
	return false
}

// introduces reports whether the first n tokens of s have the word, or one like it, other than right after "the".
func (s *Statement) introduces(w string, n int) bool {
	const stem = 5
	w = strings.TrimSuffix(w, "s")
	w = w[:min(len(w), stem)]
	for i := range n {
		if len(w) > 2 && strings.HasPrefix(s.word(i), w) && s.word(i-1) != "the" {
			return true
		}
	}
	return false
}

// Pronoun returns the subject if it is "he", "she", "it" or "they" and stands for something.
func (s *Statement) Pronoun() string {
	c := s.clause
	if c.SubjectEnd == c.Subject+1 && subjectPronouns[s.word(c.Subject)] && !s.dummySubject() {
		return s.word(c.Subject)
	}
	return ""
}

// HasPronoun reports whether any word of s stands for a person or thing named before.
func (s *Statement) HasPronoun() bool {
	for i := range s.tokens {
		if w := s.word(i); s.refers(i) && (singularPronouns[w] || pluralPronouns[w] || definiteArticles[w] || w == "such") {
			return true
		}
	}
	return false
}

// Binds reports whether a pronoun in other could stand for the subject of s.
func (s *Statement) Binds(other *Statement) bool {
	first := s.word(s.clause.Subject)
	person, thing := strings.HasSuffix(first, "one") || strings.HasSuffix(first, "body"), strings.HasSuffix(first, "thing")
	plural := s.plural() || s.find(s.clause.Subject, s.clause.SubjectEnd, of) >= 0 && s.Quantified()
	for i := range other.tokens {
		switch w := other.word(i); {
		case !other.refers(i):
		case w == "such", pluralPronouns[w] && !thing, (w == "these" || w == "those") && plural,
			(w == "it" || w == "its") && !plural && !person,
			singularPronouns[w] && w[0] != 'i' && !s.plural() && !thing,
			(w == "this" || w == "that") && !plural && (!person && !thing || other.word(i+1) == "person" || other.word(i+1) == "thing"):
			return true
		}
	}
	return false
}

var (
	of      = words("of")
	the     = words("the")
	because = words("because")
	effects = words("lead cause mean show result indicate follow suggest prove imply help affect harm")
)

// SharesSubject reports whether the subject of s is certainly that of the clause earlier:
// the same words, or a pronoun that nothing else in that clause could stand behind.
func (s *Statement) SharesSubject(earlier *Statement) bool {
	if strings.EqualFold(s.Subject(), earlier.Subject()) {
		return s.Pronoun() != "" || speakers[s.word(s.clause.Subject)] || s.definite() || s.tag(s.clause.Subject) == "NNP"
	}
	pronoun, c := s.Pronoun(), earlier.clause
	first := earlier.word(c.Subject)
	if pronoun == "" || earlier.tag(c.Subject) == "PRP" || first == "there" || earlier.Quantified() && !earlier.Indefinite() {
		return false
	}
	person := first == "someone" || first == "somebody" || earlier.head().Word == "person"
	switch pronoun {
	case "they":
		if !earlier.plural() && !person {
			return false
		}
	case "it":
		if earlier.plural() || person || earlier.head().Tag == "NNP" {
			return false
		}
	default:
		if earlier.plural() || !person && earlier.head().Tag != "NNP" && !earlier.Indefinite() && earlier.subjectCoreEnd()-c.Subject > 1 {
			return false
		}
	}
	if indefinites[first] {
		return true // "something" is there for the sake of its pronoun
	}
	for i := earlier.subjectCoreEnd(); i < len(earlier.tokens); i++ {
		if rivals(&earlier.tokens[i], pronoun) {
			return false
		}
	}
	return true
}

// rivals reports whether pronoun could stand for t.
func rivals(t *parse.Token, pronoun string) bool {
	switch pronoun {
	case "they":
		return t.Tag == "NNS" || t.Tag == "NNPS" || t.Word == "people" || t.Word == "them" || t.Word == "someone"
	case "it":
		return t.Tag == "NN" || t.Tag == "NNP" || t.Word == "it"
	}
	return t.Tag == "NNP" || t.Word == "him" || t.Word == "her" || t.Word == "someone"
}

// OnlySubjectRefers reports whether the subject pronoun is the one word of s that looks back.
func (s *Statement) OnlySubjectRefers() bool { return s.Pronoun() != "" && s.references() == 1 }

// Introduces reports whether s brings in, after its subject, something that a later pronoun could take up.
func (s *Statement) Introduces() bool {
	for i := s.clause.Main + 1; i < len(s.tokens); i++ {
		w := s.word(i)
		if (existential[w] || indefinites[w] || polarityItems[w]) && !(i == s.clause.Main+1 && s.base(s.clause.Main) == "be" && s.word(s.clause.Subject) != "there") {
			return true
		}
	}
	return false
}

// Again returns words that name the subject of s a second time, and take the same verb: "that artist" of "an artist".
func (s *Statement) Again() (string, bool) {
	head := s.head()
	switch {
	case s.clause.Subject > 0 || s.conjunction() >= 0:
	case s.clause.SubjectEnd == 1 && (head.Word == "one" || head.Word == "you"):
		return head.Word, true
	case head.Tag == "NNS":
		return "they", true
	case head.Tag == "NN" && (s.word(0) == "a" || s.word(0) == "an" || s.word(0) == "the"):
		if !isPerson(head.Word) {
			return "it", true
		}
		return "that " + head.Text, true
	}
	return "", false
}

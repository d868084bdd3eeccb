package phrase

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// A Comparison is a statement that sets two things on one scale:
//
//	cats | eat  | much   | less | meat  | than | dogs | do
//	     | verb | degree | at   | scale | than |      | echo
//
// The things are the subject and a noun, or two phrases: "sales were higher in May than in June".
type Comparison struct {
	statement Statement
	object    parse.Range // any words between the verb and the degree, but for an article
	degree    parse.Range
	at, than  int
	scale     parse.Range
	echo      bool        // an auxiliary repeats the verb
	tail      parse.Range // the "to snore" of "more likely than others to snore"

	subjects   [2]Noun   // each thing as the subject
	phrases    [2]string // each thing as it stands after "than"
	elliptical bool      // those words end in an auxiliary of their own: "those who do"
	oblique    bool      // the things are phrases, and the subject stays
}

var (
	// degrees measure a difference, which is the same from both sides.
	degrees = word.NewSet(`much far significantly considerably substantially slightly somewhat generally usually typically often also actually probably
		clearly apparently certainly still even therefore thus normally`)

	// symmetric are the modals, or none, under which a comparison can be reversed.
	symmetric = word.Set{"": true, "will": true, "would": true, "may": true, "might": true}

	// standards are what a thing is compared with when that is no other thing: "higher than the average".
	standards = word.NewSet("average normal usual past year month week day today yesterday time before rest norm one")

	pointing = word.NewSet("this these such")
	times    = word.NewSet("year month week today yesterday now")

	// lowEnds suggest that both things are low on their scale, once they stand in "not as ... as".
	lowEnds = word.NewSet(`lower smaller slower weaker poorer thinner narrower shallower worse younger colder cooler later quieter cheaper`)
)

// Comparison reads s as a comparison of two things that are both named outright.
func (s Statement) Comparison() (Comparison, bool) {
	src := s.source
	c := Comparison{statement: s, at: s.main + 1, than: src.Find(s.rest, "than")}
	for c.at < c.than && !c.isComparative() {
		c.at++
	}
	c.degree, c.scale = parse.Range{From: c.at, To: c.at}, parse.Range{From: c.at + 1, To: c.than}
	for degrees[src.Word(c.degree.From-1)] {
		c.degree.From--
	}
	c.object = parse.Range{From: s.main + 1, To: c.degree.From}
	if c.object.Len() == 1 && src.Tag(c.object.From) == "DT" {
		c.object.From++
	}
	isPlain := c.hasPlainVerbs() && src.Roles(s.front)&^word.Comma == 0 && symmetric[s.Modal]
	if c.at >= c.than || !isPlain || s.Negative || s.compound {
		return c, false
	}
	other := parse.Range{From: c.than + 1, To: s.predicate.To}
	if src.Tag(other.From) == "IN" && src.Word(other.From) != "that" {
		return c, c.readPhrases(other)
	}
	if to := src.Find(other, "to"); src.Word(c.than-1) == "likely" && to > other.From && src.isForm(to+1, word.Base) {
		c.tail, other.To = parse.Range{From: to, To: other.To}, to
	}
	switch {
	case c.echoes(other.From):
		c.echo, other.From = true, other.From+1
	case c.echoes(other.To - 1):
		c.echo, other.To = true, other.To-1
	}
	return c, c.isPlain(c.scale) && c.isPlain(c.tail) && c.readNouns(other) && (c.echo || c.comparesSubjects())
}

func (c Comparison) isComparative() bool {
	w := c.statement.source.Word(c.at)
	return word.Positive(w) != "" || word.Opposite(w) != "" || w == "fewer"
}

// hasPlainVerbs reports whether the words from the subject to the degree say the same of either thing.
func (c Comparison) hasPlainVerbs() bool {
	s := c.statement
	for i := s.predicate.From; i < c.degree.From; i++ {
		w, role := s.source.Word(i), s.source.Role(i)
		if i < s.rest.From && s.source.Roles(s.predicate)&word.Linker != 0 {
			role &^= word.Comma | word.Linker // "cats, however, eat less"
		}
		if role != 0 && !degrees[w] && !strings.HasPrefix(w, "tend") || s.source.Tag(i) == "CD" {
			return false
		}
	}
	return c.at < s.end && s.source.Word(c.at+1) != "like" && s.source.Word(c.at+1) != "able" && s.source.Find(s.rest, "ago") < 0
}

// isPlain reports whether r has no word whose sense could change with the order of the things.
func (c Comparison) isPlain(r parse.Range) bool {
	if w := c.statement.source.Word(r.From); w == "likely" || w == "often" || w == "frequently" {
		r.From++
	}
	return c.statement.source.Roles(r)&^word.Attitude == 0
}

// echoes reports whether token i is an auxiliary that repeats the verb of the statement, in its tense.
func (c Comparison) echoes(i int) bool {
	s, src := c.statement, c.statement.source
	if s.Modal != "" {
		return src.Word(i) == s.Modal
	}
	want := "do"
	if s.auxiliary {
		want = s.first
	}
	tense := src.tense(i)
	return tense != 0 && src.base(i) == want && (tense == word.Past) == (s.Tense == word.Past)
}

// readPhrases reads r as a phrase whose preposition stands once more before "than".
func (c *Comparison) readPhrases(r parse.Range) bool {
	src := c.statement.source
	first := parse.Range{From: src.Find(c.scale, src.Word(r.From)), To: c.than}
	if first.From < 0 || src.countPrepositions(first) != 1 || src.countPrepositions(r) != 1 {
		return false
	}
	var plural [2]bool // in "for soybean than for corn crops", the last noun belongs to both
	for i, phrase := range [...]parse.Range{first, r} {
		n, ok := src.noun(parse.Range{From: phrase.From + 1, To: phrase.To})
		if !ok || n.Core.To != phrase.To || n.Roles != 0 || standards[n.Head] {
			return false
		}
		c.phrases[i], plural[i] = src.words(phrase, nil), n.Plural
	}
	c.oblique, c.scale.To = true, first.From
	return plural[0] == plural[1] && c.isPlain(c.scale) && c.statement.Subject.Quantity == ""
}

// readNouns reads the subject and the other noun.
func (c *Comparison) readNouns(r parse.Range) bool {
	src, subject := c.statement.source, c.statement.Subject
	if r.Len() < 1 || subject.Head == "there" {
		return false
	}
	if src.Roles(r)&word.Coordinator != 0 { // what follows an "and" may be no part of the noun
		return false
	}
	if c.readComplement(r) {
		return src.namesOutright(subject)
	}
	other, ok := src.noun(r)
	if subject.From == 0 && subject.Len() == 1 && other.Len() == 1 && !other.Name { // "Gold is heavier than silver"
		subject.Text, subject.Name, subject.Unsure = subject.Head, false, subject.Name && other.Plural && !subject.Plural
	}
	c.phrases = [2]string{subject.Text, other.Text}
	if standIn := src.Word(r.From); standIn == "that" || standIn == "those" {
		// In "the price of tea ... than that of coffee", what follows the head changes places.
		own, its := parse.Range{From: subject.Core.To, To: subject.To}, parse.Range{From: r.From + 1, To: r.To}
		parallel := src.Word(own.From) == src.Word(its.From) && src.countPrepositions(own) == src.countPrepositions(its)
		parallel = parallel && (src.Find(own, "'s") < 0) == (src.Find(its, "'s") < 0) // in "Lu's track ... that of Luo", "that" is the track too
		other, ok = subject, parallel && its.Len() > 1 && (standIn == "those") == subject.Plural && !word.IsAux(src.Word(r.To-1))
		other.Text, other.Roles = join(src.words(subject.Core, nil), src.words(its, nil)), src.Roles(its)
		c.phrases = [2]string{join(standIn, src.words(own, nil)), src.words(r, nil)}
	} else if modifier := src.Word(other.Core.To); ok && other.Core.To < r.To && !c.echo && c.tail.Len() == 0 {
		// In "taller than Bob in the photo", the end may belong to both.
		ok = modifier == "of" || modifier == src.Word(subject.Core.To)
	}
	c.subjects = [2]Noun{subject, other}
	sameTime := src.hasTime(subject.Range) == src.hasTime(r) // otherwise one "last year" may be meant for both
	alike := c.echo || subject.Indefinite() == other.Indefinite()
	return ok && sameTime && alike && src.namesOutright(subject) && src.namesOutright(other)
}

// readComplement reads r as the "those who do not" that follows a subject such as "people who smoke".
func (c *Comparison) readComplement(r parse.Range) bool {
	src, subject := c.statement.source, c.statement.Subject
	who := r.To - 3
	if subject.Relative < 0 || who <= r.From || !src.Has(who, src.Word(subject.Relative), src.Word(who+1), "not") {
		return false
	}
	core, named := src.words(subject.Core, nil), src.words(parse.Range{From: r.From, To: who}, nil)
	clause := src.RelativeClause(parse.Range{From: subject.Relative, To: subject.To})
	if clause == nil || named != "those" && named != core || !word.IsAux(src.Word(who+1)) {
		return false
	}
	denied, ok := src.predicateOf(clause, subject.Relative+1).WithSubject(unnamed(subject.Plural)).Denied(Context{})
	other := subject
	other.Text = join(core, src.Word(who), denied.Predicate())
	c.subjects, c.phrases = [2]Noun{subject, other}, [2]string{join(named, src.Word(who), src.Word(who+1)), src.words(r, nil)}
	c.elliptical = true
	return ok
}

// namesOutright reports whether n can be a subject anywhere in its sentence.
func (src Source) namesOutright(n Noun) bool {
	roles := n.Roles &^ (word.Attitude | word.Coordinator | word.Negative)
	if pointing[src.Word(n.From)] && src.Roles(parse.Range{From: n.From + 1, To: n.To})&word.Pointer == 0 && n.Core.Len() > 1 {
		roles &^= word.Pointer // "these cars" are the same cars anywhere in the sentence
	}
	isNoun := src.Tokens[n.NounPhrase.Head].IsNoun() && !standards[n.Head]
	isNoun = isNoun && !(n.Plural && src.Tag(n.From) == "VBG") // "supporting programs" may be one deed
	return isNoun && n.Quantity == "" && roles == 0 && !n.Unsure && !word.IsAux(src.Word(n.To-1))
}

func (src Source) hasTime(r parse.Range) bool {
	return slices.ContainsFunc(src.Tokens[r.From:r.To], func(t parse.Token) bool { return times[t.Word] })
}

func (src Source) countPrepositions(r parse.Range) (n int) {
	for i := r.From; i < r.To; i++ {
		if src.Tag(i) == "IN" || src.Tag(i) == "TO" {
			n++
		}
	}
	return n
}

// comparesSubjects reports whether the noun after "than" can only be compared with the subject.
// In "dogs are more likely to chase cats than mice" it may be compared with the cats.
func (c Comparison) comparesSubjects() bool {
	src, first, second := c.statement.source, c.subjects[0], c.subjects[1]
	switch {
	case first.Head == second.Head:
		const longest = 4 // a longer object may hide the real verb
		return c.object.Len() <= longest
	case c.object.Len() > 0:
		return false
	case src.countPrepositions(c.scale) > 0:
		return false
	case c.statement.Verb == "be":
		isAdjective := c.scale.Len() == 1 && !src.Tokens[c.scale.From].IsNoun() && word.Positive(src.Word(c.at)) == ""
		return c.degree.From == c.statement.main+1 && (c.scale.Len() == 0 || isAdjective)
	}
	// "Ann has more pens than Bob" and "lions run faster than bears", but "Ann has more pens than pencils".
	return first.Name && second.Name || c.scale.Len() == 0 && word.Positive(src.Word(c.at)) != "" && src.Word(c.at) != "better"
}

// A Way is a way to put a comparison.
type Way string

// The ways, for "taller".
const (
	Same     Way = "same"     // taller than
	Opposite Way = "opposite" // shorter than
	NotAs    Way = "not as"   // not as tall as
)

// Say returns the comparison with thing 0 or thing 1 first.
func (c Comparison) Say(first int, way Way) (string, bool) {
	src, s := c.statement.source, c.statement
	comparative, than, ok := src.Word(c.at), "than", true
	switch way {
	case Opposite:
		comparative = c.opposite()
		ok = comparative != ""
	case NotAs:
		positive := word.Positive(comparative)
		isBare := s.Verb == "be" && s.Subject.Head != "there" && s.Modal == "" && c.at == s.rest.From && len(s.adverbs) == 0
		ok = isBare && (positive != "" || comparative == "more") && !lowEnds[comparative]
		comparative, than, s.not = join("as", positive), "as", true
	}
	if article := c.at - 1; src.Word(article) == "a" || src.Word(article) == "an" {
		s = s.edit(article, word.Article(comparative))
	}
	s = s.edit(c.at, comparative)
	s.rest.To = c.scale.To
	if c.oblique {
		return join(s.String(), c.phrases[first], than, c.phrases[1-first]), ok
	}
	return join(s.WithSubject(c.subjects[first]).String(), than, c.standard(1-first), src.words(c.tail, nil)), ok
}

// opposite returns the other end of the scale, or "".
func (c Comparison) opposite() string {
	src := c.statement.source
	comparative, next := src.Word(c.at), src.Tag(c.at+1)
	switch {
	case comparative == "fewer":
		return "more"
	case comparative == "cheaper":
		return "more expensive"
	case comparative == "less" && word.ComparativeOf(src.Word(c.at+1)) != "", comparative == "longer" && c.statement.Verb != "be":
		return "" // "more wealthy", "takes shorter"
	case strings.HasPrefix(src.Word(c.at+1), "well"), src.Word(c.at+1) == "slowly":
		return "" // "more well-fed", "less slowly"
	case comparative != "more" || c.statement.Verb == "be" || next == "RB" && src.Word(c.at+1) != "long":
		return word.Opposite(comparative)
	case next == "NNS" || next == "NN" && src.Tag(c.at+2) == "NNS":
		return "fewer"
	case next == "JJ" || next == "RB":
		return "" // "more old cars" may count the cars or grade their age
	}
	return "less"
}

// standard returns thing i as it follows "than", with its auxiliary where that is needed to show that it is a subject.
func (c Comparison) standard(i int) string {
	s := c.statement
	if isClear := c.object.Len() == 0 && (c.scale.Len() == 0 || c.scale.Len() == 1 && s.Verb == "be"); !c.echo || isClear {
		return c.phrases[i]
	}
	echo := Statement{source: s.source, Subject: c.subjects[i], Modal: s.Modal, Tense: s.Tense}
	if echo.auxiliary = s.auxiliary && s.Modal == ""; echo.auxiliary {
		echo.first = s.first
	}
	const short = 4 // words, after which a reader has lost the thread
	if c.subjects[i].Len() > short || c.elliptical {
		return join(echo.Predicate(), c.phrases[i])
	}
	return join(c.phrases[i], echo.Predicate())
}

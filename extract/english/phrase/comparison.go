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
// The things are the subject and a noun, two phrases ("sales were higher in May than in June"), or the present and an earlier time.
type Comparison struct {
	statement Statement
	object    parse.Range // any words between the verb and the degree, but for an article
	degree    parse.Range
	at, than  int
	scale     parse.Range
	echo      bool        // an auxiliary repeats the verb
	tail      parse.Range // the "to snore" of "more likely than others to snore"

	subjects   [2]Noun     // each thing as the subject
	phrases    [2]string   // each thing as it stands after "than"
	elliptical bool        // those words end in an auxiliary of their own: "those who do"
	oblique    bool        // the things are phrases, and the subject stays
	earlier    parse.Range // the "a year ago" of "than it was a year ago"
}

var (
	// degrees measure a difference, which is the same from both sides.
	degrees = word.NewSet(`much far significantly considerably substantially slightly somewhat generally usually typically often also actually probably
		clearly apparently certainly therefore thus normally`)

	// symmetric are the modals, or none, under which a comparison can be reversed.
	symmetric = word.Set{"": true, "will": true, "would": true, "may": true, "might": true}

	// standards are what a thing is compared with when that is no other thing: "higher than the average".
	standards = word.NewSet("average normal usual past year month week day today yesterday time before rest norm one")

	// units measure a difference after a number. A percentage is not the same from both sides.
	units = word.NewSet("year month week day hour minute second point degree inch foot mile meter metre centimeter pound kilo kilogram dollar")

	// measures are the nouns whose "greater" has "lower" for its opposite.
	measures = word.NewSet("number amount cost price rate risk level percentage proportion incidence density value total probability likelihood income")

	pointing = word.NewSet("this these such")
	times    = word.NewSet("year month week today yesterday now last next previous current future")
	present  = word.NewSet("now today currently")

	// lowEnds suggest that both things are low on their scale, once they stand in "not as ... as".
	lowEnds = word.NewSet(`lower smaller slower weaker poorer thinner narrower shallower worse younger colder cooler later quieter cheaper`)
)

// binding are the roles by which an adverbial before a comparison may depend on the order of its things.
const binding = word.Pronoun | word.Comparative | word.Adverbial | word.Mark | word.Focus | word.Additive | word.Negative | word.Adverse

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
	if unit, _ := word.Singular(src.Word(c.at - 1)); units[unit] && src.Tag(c.at-2) == "CD" && c.at-3 == s.main {
		c.degree.From = c.at - 2
	}
	c.object = parse.Range{From: s.main + 1, To: c.degree.From}
	if c.object.Len() == 1 && src.Tag(c.object.From) == "DT" {
		c.object.From++
	}
	isPlain := c.hasPlainVerbs() && src.Roles(s.front)&binding == 0 && symmetric[s.Modal]
	if c.at >= c.than || !isPlain || s.Negative || s.compound {
		return c, false
	}
	other := parse.Range{From: c.than + 1, To: s.predicate.To}
	if src.Find(s.rest, "ago") >= 0 {
		return c, c.readEarlier(other)
	}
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
	return c, c.readNouns(other) && c.isPlain(c.scale) && c.isPlain(c.tail) && (c.echo || c.comparesSubjects())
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
		if role != 0 && !degrees[w] && !strings.HasPrefix(w, "tend") || s.source.Tag(i) == "CD" || i > s.main && s.source.Tokens[i].IsFinite() {
			return false
		}
	}
	return c.at < s.end && s.source.Word(c.at+1) != "like" && s.source.Word(c.at+1) != "able"
}

// isPlain reports whether r has no word whose sense could change with the order of the things.
func (c Comparison) isPlain(r parse.Range) bool {
	src := c.statement.source
	if w := src.Word(r.From); w == "likely" || w == "often" || w == "frequently" {
		r.From++
	}
	for i := r.From; i < r.To; i++ {
		isOwn := src.Word(i) == "their" && c.subjects[0].Plural && c.subjects[1].Plural && src.Word(c.at+1) != "of" // each has its own
		pointsOut := pointing[src.Word(i)] && src.Tokens[min(i+1, r.To-1)].IsNoun() && src.Word(i+1) != c.statement.Subject.Head
		if !isOwn && !pointsOut && src.Role(i)&^word.Attitude != 0 {
			return false
		}
	}
	return true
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

// readEarlier reads r as the "it was ten years ago" of a statement in the simple present.
func (c *Comparison) readEarlier(r parse.Range) bool {
	s, src := &c.statement, c.statement.source
	c.earlier = parse.Range{From: r.From + 2, To: r.To}
	isNow := s.Modal == "" && s.Tense != word.Past && !s.Perfect() && !s.Fronted() && src.timeOf(s.Subject.Range) == ""
	past := *c
	past.statement.Tense = word.Past
	resumes := src.Word(r.From) == s.Subject.Head || s.Subject.suits(src.Word(r.From)) && src.Role(r.From) == word.Pronoun
	s.adverbs = slices.DeleteFunc(slices.Clone(s.adverbs), func(w string) bool { return present[w] })
	for i := s.rest.From; i < c.than; i++ {
		if present[src.Word(i)] {
			*s = s.edit(i, "")
		}
	}
	const longest = 4 // "about ten years ago"
	isTime := c.earlier.Len() <= longest && src.Word(r.To-1) == "ago" && src.Roles(c.earlier)&^word.Quantifier == 0
	isSame := resumes && past.echoes(r.From+1) && (s.Subject.Head == "there" || src.namesOutright(s.Subject))
	return isNow && isTime && isSame && c.isPlain(c.scale)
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
		parallel := src.areParallel(own, its)
		other, ok = subject, parallel && its.Len() > 1 && (standIn == "those") == subject.Plural && !word.IsAux(src.Word(r.To-1))
		other.Text, other.Roles = join(src.words(subject.Core, nil), src.words(its, nil)), src.Roles(its)
		c.phrases = [2]string{join(standIn, src.words(own, nil)), src.words(r, nil)}
	} else if modifier := src.Word(other.Core.To); ok && other.Core.To < r.To && !c.echo && c.tail.Len() == 0 {
		// In "taller than Bob in the photo", the end may belong to both.
		ok = modifier == "of" || modifier == src.Word(subject.Core.To)
		ok = ok && src.countPrepositions(r) <= max(src.countPrepositions(subject.Range), 1)
	}
	c.subjects = [2]Noun{subject, other}
	sameTime := src.timeOf(subject.Range) == src.timeOf(r) // otherwise one "last year", or the tense, may not suit both
	alike := c.echo || subject.Indefinite() == other.Indefinite()
	alike = alike && (src.Tag(other.Core.To-2) != "CD" || src.Tag(subject.Core.To-2) == "CD") // "the expected 9 cm" is a measure
	return ok && sameTime && alike && src.namesOutright(subject) && src.namesOutright(other)
}

// areParallel reports whether its says of "that" or "those" just what own says of the subject's head, so that nothing else is left out.
func (src Source) areParallel(own, its parse.Range) bool {
	opener := src.Word(own.From)
	if opener != src.Word(its.From) {
		return false
	}
	if opener == "who" || opener == "whose" {
		takesUp := src.Find(its, "the") >= 0 && src.Find(own, "the") < 0 // "who oppose a bill ... who support the bill"
		return !takesUp && src.Word(its.To-1) != "not" && src.Word(its.To-1) != "to"
	}
	for _, w := range [...]string{"'s", "who", "that", "which"} { // in "Lu's track ... that of Luo", "that" is the track too
		if (src.Find(own, w) < 0) != (src.Find(its, w) < 0) {
			return false
		}
	}
	alike := opener != "of" || own.Len() > 3 || (src.Tag(own.To-1) == "NNS") == (src.Tag(its.To-1) == "NNS") // not "the rate of growth ... that of other countries"
	return alike && src.countPrepositions(own) == src.countPrepositions(its)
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
	for i := n.From + 1; i < n.To-1; i++ {                     // in "critics believed jurors were fairer", the subject is only the jurors
		reports := src.Role(i)&word.Attitude != 0 && src.isForm(i, word.Past) && src.Tokens[i-1].IsNoun()
		isNoun = isNoun && !(reports && src.Tag(i+1) != "IN" && src.Tag(i+1) != "TO")
	}
	return isNoun && n.Quantity == "" && roles == 0 && !n.Unsure && !word.IsAux(src.Word(n.To-1))
}

// timeOf returns the words of r that set it in time.
func (src Source) timeOf(r parse.Range) (words string) {
	for _, t := range src.Tokens[r.From:r.To] {
		if times[t.Word] {
			words = join(words, t.Word)
		}
	}
	return words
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
	case c.statement.Verb == "have" && word.Positive(src.Word(c.at)) != "" && first.Len() > 1 && second.Len() > 1:
		return first.Plural == second.Plural // "old cars have higher emissions than new models", but "frogs have longer legs than arms"
	case c.statement.Verb == "be":
		isAdjective := c.scale.Len() == 1 && !src.Tokens[c.scale.From].IsNoun() && word.Positive(src.Word(c.at)) == ""
		return c.degree.From == c.statement.main+1 && (c.scale.Len() == 0 || isAdjective)
	}
	// "Ann has more pens than Bob" and "lions run faster than bears", but "Ann has more pens than pencils".
	return first.Name && second.Name || c.scale.Len() == 0 && word.Positive(src.Word(c.at)) != "" && src.Word(c.at) != "better"
}

package phrase

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// A Context says where a statement stands, which decides what its "any" and "a" mean.
type Context struct {
	Condition bool // it follows "if" or "unless", where "any" means "some"
	Generic   bool // its indefinite subject stays outside the denial: "if someone is not green, they are not big"
	Rule      bool // it is what a rule allows only to some, so that "may not" and "should not" deny it
}

// weakModals are not denied by "not": "must not" forbids, where the denial of "must" only releases.
var weakModals = word.NewSet("must should ought may might")

// deniable are the roles that may stand in the reach of a "not". Negatives, "some" and "any" change with it.
const deniable = word.Negative | word.Indefinite | word.Polarity | word.Quantifier | word.Additive |
	word.Pronoun | word.Pointer | word.Comparative | word.Coordinator | word.Attitude

// Denied returns the statement that is true exactly when s is false, if plain words can say it.
func (s Statement) Denied(in Context) (Statement, bool) {
	denied := s.WithoutAlso()
	denied.Negative, denied.verbatim = !s.Negative, ""
	inner := s.source.Roles(parse.Range{From: s.end, To: s.predicate.To})
	switch {
	case s.Compound():
		return denied.deMorgan(in)
	case weakModals[s.Modal] && !(in.Rule && !s.Negative && (s.Modal == "may" || s.Modal == "should")), s.Prospective():
		return s, false
	case s.source.Roles(s.front)&^word.Comma != 0, inner&^(deniable|word.Hedge|word.Adverse|word.Focus) != 0:
		return s, false
	case in.Generic && s.Subject.Indefinite():
	case s.Subject.Quantity != "":
		return denied.denyQuantifier(in)
	case s.Subject.Indefinite(), s.Subject.Conjunction >= 0:
		return s, false // "a dog barks" and "a dog does not bark" can both be true
	}
	if swapped, ok := denied.swapAdverb(); ok {
		return swapped, !in.Condition // "unless it still runs" is stiff
	}
	if !s.plainPredicate() {
		return s, false
	}
	switch negatives := s.negatives(); {
	case len(negatives) == 0:
		return denied.addNot(in)
	case len(negatives) > 1:
		return s, false
	case s.not:
		denied.not = false
		return denied.affirm(s.rest.From)
	default:
		return denied.dropNegative(negatives[0], in)
	}
}

// plainPredicate reports whether a "not" on the verb would reach all that the predicate says.
func (s Statement) plainPredicate() bool {
	src := s.source
	floats := src.Roles(parse.Range{From: s.predicate.From, To: s.main})&word.Quantifier != 0 // "they all agree"
	if s.Verb == "be" && s.Subject.Plural && s.Subject.Head != "there" {
		floats = floats || src.Role(s.main+1)&word.Quantifier != 0 && src.Word(s.main+1) != "either"
	}
	return !floats && src.Roles(parse.Range{From: s.predicate.From, To: s.end})&^deniable == 0
}

// negatives returns the negative words of the predicate. "Neither ... nor" is one.
func (s Statement) negatives() (found []int) {
	for i := s.predicate.From; i < s.end; i++ {
		if s.source.Role(i)&word.Negative != 0 && s.source.Word(i) != "nor" {
			found = append(found, i)
		}
	}
	return found
}

// contradictories pairs each quantifier with the one that denies it.
var contradictories = map[string]string{
	"all": "not all", "all of": "not all of", "every": "not every", "each": "not every",
	"everyone": "not everyone", "everybody": "not everybody", "everything": "not everything",
	"not all": "all", "not all of": "all of", "not every": "every",
	"not everyone": "everyone", "not everybody": "everybody", "not everything": "everything",
	"some": "no", "some of": "none of", "someone": "no one", "somebody": "nobody", "something": "nothing",
	"no": "some", "none of": "some of", "nobody": "somebody", "nothing": "something",
	"either": "neither", "neither": "either",
}

// denyQuantifier denies a statement through its subject. Negative is already that of the denial.
func (s Statement) denyQuantifier(in Context) (Statement, bool) {
	n, src := &s.Subject, s.source
	other, from := contradictories[n.Quantity], n.Quantifier.To
	edits := map[int]string{}
	switch {
	case n.Quantity == "no" && n.Head == "one":
		other, from = "someone", from+1
	case n.Quantity == "none of" && !n.Plural:
		other = "at least one of"
	case in.Condition && strings.HasPrefix(n.Quantity, "any"):
		other = contradictories["some"+n.Quantity[len("any"):]]
	case strings.HasSuffix(n.Quantity, "either") && n.Conjunction >= 0:
		edits[n.Conjunction] = strings.TrimSuffix(other, "either") + "or"
	case strings.HasSuffix(n.Quantity, "either"), n.Conjunction >= 0, n.Core.Len() == 0 && !src.Tokens[n.NounPhrase.Head].IsNoun():
		return s, false
	}
	rest := parse.Range{From: from, To: n.To}
	if other == "" || len(s.negatives()) > 0 || !s.plainPredicate() || src.Roles(rest)&(word.Polarity|word.Quantifier) != 0 {
		return s, false
	}
	universal := src.Roles(n.Quantifier)&word.Quantifier != 0 && n.Conjunction < 0
	n.Text = join(other, src.words(rest, edits))
	switch {
	case universal:
		return s, src.Roles(s.predicate)&word.Polarity == 0 && !(in.Condition && s.Negative) // "if not everyone stops" is stiff
	case s.Negative:
		return s.weaken()
	}
	return s.affirm(s.rest.From)
}

// swapAdverb denies "sometimes" by "never" and "still" by "no longer", and the other way round.
func (s Statement) swapAdverb() (Statement, bool) {
	src := s.source
	at := s.predicate.From
	for at <= s.main && word.IsAux(src.Word(at)) {
		at++
	}
	other, length := map[string]string{"sometimes": "never", "never": "sometimes", "still": "no longer"}[src.Word(at)], 1
	if src.Has(at, "no", "longer") && src.Word(at+2) != "than" {
		other, length = "still", 2
	}
	if other == "" || s.not || src.Roles(parse.Range{From: at + length, To: s.end})&^(deniable&^word.Negative&^word.Coordinator) != 0 {
		return s, false
	}
	if other == "sometimes" && (s.Modal != "" || s.Tense == word.Past || s.Perfect()) {
		other = ""
	}
	if at < s.rest.From {
		s.adverbs = append(strings.Fields(other), s.adverbs[min(length, len(s.adverbs)):]...)
	} else {
		s = s.edit(at+length-1, "").edit(at, other)
	}
	if s.Negative {
		return s.weaken()
	}
	return s.affirm(max(at+length, s.rest.From))
}

// addNot denies a predicate that has no negative word.
func (s Statement) addNot(in Context) (Statement, bool) {
	src, next := s.source, s.main+1
	objects := parse.Range{From: next, To: s.end}
	if !in.Condition && src.Roles(s.predicate)&word.Polarity != 0 {
		return s, false // "she can beat any team" is about every team
	}
	splitRelative := s.Passive && src.Word(next) == "that" // "cars are made that last"
	if splitRelative || src.Find(objects, "either") >= 0 || s.Subject.Roles&(word.Adverse|word.Quantifier) != 0 {
		return s, false
	}
	if and := src.Find(objects, "and"); and >= 0 && src.Find(objects, "between") < 0 && src.Word(next) != "both" {
		twoAdjectives := and == next+1 && s.predicate.To == next+3 && src.Tag(next) == "JJ" && s.Verb == "be"
		switch {
		case twoAdjectives:
			s = s.edit(next, "both "+src.Tokens[next].Text)
		case !in.Condition || !src.Tokens[and-1].IsNoun():
			return s, false // in a condition, "does not have time and money" is taken as "not both"
		}
	}
	if s.Subject.Head == "there" && s.Verb == "be" && src.Role(next+1)&word.Quantifier == 0 {
		switch w := src.Word(next); {
		case w == "a" || w == "an" || w == "some" || w == "any":
			return s.edit(next, "no"), src.Word(next+1) != "of" && src.Word(next+2) != "of" && src.Word(next+1) != "few"
		case src.Role(next) == 0 && (src.Tag(next) == "NN" || src.Tag(next) == "NNS" || src.Tag(next) == "JJ"):
			return s.edit(next, "no "+src.Tokens[next].Text), true
		case in.Condition:
			return s, false
		}
	}
	s.not = true
	return s.weaken()
}

// dropNegative denies a predicate whose one negative word, at i, begins its object.
func (s Statement) dropNegative(i int, in Context) (Statement, bool) {
	src := s.source
	objects := parse.Range{From: i + 1, To: s.end}
	switch w := src.Word(i); {
	case i != s.main+1:
		return s, false
	case w == "nothing" || w == "nobody" || w == "nowhere":
		s = s.edit(i, "some"+w[len("no"):])
	case src.Has(i, "no", "one"):
		s = s.edit(i, "someone").edit(i+1, "")
	case w == "no" && src.Role(i+1)&word.Comparative != 0:
		return s.edit(i, ""), src.Find(objects, "than") >= 0
	case w == "no" && src.Role(i+1) == 0 && (s.Subject.Head == "there" || s.Verb != "be"), src.Has(i, "none", "of"):
		s = s.edit(i, "some")
		isPlural := w == "no" && (src.Tag(i+1) == "NNS" || src.Tag(i+2) == "NNS")
		switch {
		case !in.Condition:
		case src.Roles(objects)&word.Polarity != 0, !isPlural:
			return s, false // "if it causes some damage" is stiff
		case isPlural: // "unless there are seats"
			s = s.edit(i, "")
		}
	case w == "neither" && src.Find(objects, "nor") >= 0:
		s = s.edit(i, "either").edit(src.Find(objects, "nor"), "or")
	default:
		return s, false
	}
	return s.affirm(i + 1)
}

// affirm changes the words from token i on that depended on a negation.
func (s Statement) affirm(from int) (Statement, bool) {
	src := s.source
	s.adverbs = slices.DeleteFunc(slices.Clone(s.adverbs), func(w string) bool { return w == "ever" || w == "yet" })
	ok := !slices.ContainsFunc(s.adverbs, func(w string) bool { return word.RoleOf(w)&word.Polarity != 0 })
	for i := from; i < s.predicate.To; i++ {
		w, role := src.Word(i), src.Role(i)
		_, edited := s.edits[i]
		switch {
		case edited:
		case w == "than" || w == "before": // what follows has its own licence
			return s, ok
		case i < s.end && (w == "ever" || w == "yet"):
			s = s.edit(i, "")
		case i < s.end && role == word.Polarity && word.RoleOf("some"+strings.TrimPrefix(w, "any")) != 0 && src.Role(i+1)&word.Comparative == 0:
			s = s.edit(i, "some"+w[len("any"):])
		case role&(word.Polarity|word.Indefinite) != 0, w == "much" || w == "nor", w == "either" && i+1 == s.predicate.To, src.Has(i, "at", "all"):
			ok = false // "she did not read some books" has read others
		}
	}
	return s, ok && s.Verb != "mind"
}

// weaken turns "some" into "any" in a predicate that a new negation governs.
func (s Statement) weaken() (Statement, bool) {
	src := s.source
	for i := s.rest.From; i < s.end; i++ {
		switch w := src.Word(i); {
		case w == "several", w == "some" && (src.Tag(i+1) == "CD" || src.Word(i+1) == "time"):
			return s, false
		case src.Role(i) == word.Indefinite && i > s.main+2: // deeper than the object, it may be a certain one
			return s, false
		case src.Role(i) == word.Indefinite:
			s = s.edit(i, "any"+w[len("some"):])
		}
	}
	return s, true
}

// Negate returns the denial of the one statement that a sentence makes. Where no
// plainer words are certain to be right, it begins "it is not the case that".
func (src Source) Negate() (string, bool) {
	const wrapper = "it is not the case that "
	whole := src.Trim(parse.Range{To: len(src.Tokens)})
	if src.Clause(whole) == nil {
		return "", false
	}
	for _, denial := range [...]string{wrapper, "it is not true that ", "it is false that "} {
		if words := strings.Fields(denial); src.Has(whole.From, words...) && whole.Len() > len(words) {
			return src.words(parse.Range{From: whole.From + len(words), To: whole.To}, nil), true
		}
	}
	if s, ok := src.Statement(whole); ok {
		if denied, ok := s.Denied(Context{}); ok {
			return denied.String(), true
		}
	}
	return wrapper + src.words(whole, nil), true
}

// Halves returns the two clauses of "the sun is out and the wind is calm", and the "and" or "or" between them.
func (s Statement) Halves() (first, second Statement, conjunction string, ok bool) {
	src, from := s.source, s.Subject.From
	if s.Fronted() && !(s.front.Len() == 1 && src.Word(s.front.From) == "either") || !s.compound || src.Role(s.end) != word.Coordinator {
		return first, second, "", false
	}
	if src.Word(from) == "either" {
		from++
	}
	first, okFirst := src.Statement(parse.Range{From: from, To: s.end})
	second, okSecond := src.Statement(parse.Range{From: s.end + 1, To: s.predicate.To})
	return first, second, src.Word(s.end), okFirst && okSecond && !first.Compound() && !second.Compound()
}

// deMorgan denies two clauses one by one. The result can be said, but not changed again.
func (s Statement) deMorgan(in Context) (Statement, bool) {
	const longest = 10 // words of a half, beyond which a reader loses the thread
	first, second, conjunction, ok := s.Halves()
	if !ok || max(first.Len(), second.Len()) > longest {
		return s, false
	}
	first, okFirst := first.Denied(in)
	second, okSecond := second.Denied(in)
	s.verbatim = join(first.String(), "and", second.String())
	if conjunction == "and" {
		s.verbatim = join("either", first.String(), "or", second.String())
	}
	s.Negative = first.Negative || second.Negative
	return s, okFirst && okSecond
}

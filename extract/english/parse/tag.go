package parse

import (
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/logictool/logictool/extract/english/word"
)

// sure is the verbness of a word that can only be a finite verb.
const sure = 100

// Tag fills in the tags of a sentence. The word tables decide where they can;
// prose's model chooses among the tags that they leave open; and the verbs are
// then corrected so that each clause has one that is finite.
func Tag(tokens []Token) {
	cased := slices.ContainsFunc(tokens, func(t Token) bool { return 'a' <= t.Text[0] && t.Text[0] <= 'z' })
	for i := range tokens {
		if t := &tokens[i]; t.Word == "'s" || t.Word == "'d" {
			t.Word = expand(tokens, i)
		}
	}
	p := model()
	var buffer [64]context
	contexts := p.appendContexts(buffer[:0], tokens)
	for i := range tokens {
		t := &tokens[i]
		t.finite, t.verbness = 0, 0
		t.class = word.ClassOf(t.Word)
		if t.Tag = tableTag(tokens, i); t.Tag == "" {
			modelTag(tokens, contexts, i, cased)
		} else if t.IsFinite() {
			t.finite, t.verbness = finiteForm(t.Tag), sure
		}
		contexts[margin+i].tag = p.index[t.Tag]
	}
	if r, ok := read(tokens); ok {
		r.retag(tokens)
	}
}

func finiteForm(tag string) word.Form {
	switch tag {
	case "VBZ":
		return word.Third
	case "VBP":
		return word.Base
	}
	return word.Past // a modal, like a past tense, agrees with any subject
}

// expand spells out 's and 'd, unless the 's is a possessive.
func expand(tokens []Token, i int) string {
	next := i + 1
	for next < len(tokens) && (word.FixedTag(tokens[next].Word) == "RB" || tokens[next].Word == "just") {
		next++
	}
	var w string
	var forms word.Form
	if next < len(tokens) {
		w = tokens[next].Word
		_, forms = word.Verb(w)
	}
	if tokens[i].Word == "'d" {
		if w == "better" || forms&(word.Participle|word.Base) == word.Participle {
			return "had"
		}
		return "would"
	}
	if i == 0 {
		return "'s"
	}
	switch host := tokens[i-1].Word; {
	case host == "let":
		return "us"
	case w == "been" || w == "got" || w == "had":
		return "has"
	case contractsIs[host]:
		if forms&(word.Participle|word.Base) == word.Participle && next+1 < len(tokens) && startsObject(tokens[next+1].Word) {
			return "has" // she's seen it
		}
		return "is"
	case w == "a", w == "an", w == "the", w == "going", next > i+1 && tokens[i+1].Word == "not",
		word.FixedTag(w) == "IN" && w != "of" && w != "than" && next+2 >= len(tokens):
		return "is"
	}
	return "'s"
}

var contractsIs = word.NewSet("he she it that there here who what where how when why")

func startsObject(w string) bool {
	tag := word.FixedTag(w)
	return tag == "DT" || tag == "PRP" || tag == "PRP$"
}

// tableTag returns the tag of tokens[i] if no statistics are needed for it.
func tableTag(tokens []Token, i int) string {
	t := &tokens[i]
	switch {
	case t.Text == "A" && isLetterName(tokens, i), t.Text == "US" || t.Text == "IT" || t.Text == "WHO":
		t.class = 0
		return "NNP"
	case t.class&word.Modal != 0 && word.FixedTag(t.Word) == "":
		return modalTag(tokens, i)
	case t.Word == "no" && i+1 < len(tokens) && tokens[i+1].Word == "longer", t.Word == "longer" && i > 0 && tokens[i-1].Word == "no":
		return "RB"
	case i > 0 && i+1 < len(tokens) && tokens[i+1].Word == "of" && beforePlural[tokens[i-1].Word] && mayBePlural(t):
		return "NNS" // certain makes of car
	case t.Word == "need" && i+1 < len(tokens) && tokens[i+1].Word == "not" && i > 0 && tokens[i-1].Word != "the":
		return "VBP"
	case t.Word == "'s":
		return "POS"
	case t.Word == "'":
		if i > 0 && tokens[i-1].End == t.Start && strings.HasSuffix(tokens[i-1].Word, "s") {
			return "POS"
		}
		return "''"
	case t.Word == "have" || t.Word == "do" || t.Word == "had":
		return ""
	case isDigit(t.Word[0]) && isDigit(t.Word[len(t.Word)-1]):
		return "CD"
	}
	if tag := word.FixedTag(t.Word); tag != "" {
		return tag
	}
	if t.Word == "%" || t.Word == Blank {
		return "NN"
	}
	if !t.IsWord() {
		return "SYM"
	}
	return ""
}

func mayBePlural(t *Token) bool {
	return strings.HasSuffix(t.Word, "s") && t.class == 0 && word.FixedTag(t.Word) == ""
}

// isLetterName tells the name in "if A wins" and "A is tall" from the article.
func isLetterName(tokens []Token, i int) bool {
	if i > 0 && tokens[i-1].IsWord() || i+1 == len(tokens) {
		return true
	}
	next := &tokens[i+1]
	_, forms := word.Verb(next.Word)
	isMark := !next.IsWord() && next.Word != `"` && next.Word != "$"
	isFunction := word.IsFunction(next.Word) && word.ClassOf(next.Word)&(word.TakesPlural|word.TakesSingular) == 0
	return isMark || isFunction || forms == word.Third && next.Word != "means"
}

// modalTag tells a modal from the nouns "will", "can", "might" and "May".
func modalTag(tokens []Token, i int) string {
	if i == 0 {
		return "MD"
	}
	t, prev := &tokens[i], &tokens[i-1]
	switch {
	case t.Text == "May" || t.Text == "Will":
		if prev.IsWord() {
			t.class = 0
			return "NNP"
		}
	case prev.Tag == "PRP$" && prev.Word != "her", prev.Tag == "POS", beforeNoun[prev.Word]:
		t.class = 0
		return "NN"
	}
	return "MD"
}

var beforePlural = word.NewSet("certain some all many most other several various different the these those two")

var nounEndings = strings.Fields("ion ment ture ity itie nes ism ist ance ence ncy ncie ship ogy ogie ian ic al ive ent ant or ly ary ory")

var beforeNoun = word.NewSet("a an the free political ill aluminum tin trash garbage military")

// modelTag tags tokens[i] with the best tag that its spelling allows.
// cased says that a capital can be taken for the sign of a name.
func modelTag(tokens []Token, contexts []context, i int, cased bool) {
	t, p := &tokens[i], model()
	base, forms := word.Verb(t.Word)
	if forms&word.Guessed == 0 {
		t.class |= word.ClassOf(base) & word.Reporting
	}
	first, _ := utf8.DecodeRuneInString(t.Text)
	midSentence := i > 0 && tokens[i-1].IsWord()
	name := unicode.IsUpper(first) && (cased || forms&word.Guessed != 0) && midSentence && t.class&word.Auxiliary == 0
	if name {
		forms = 0
	}
	if tag := p.certain[t.Text]; tag != "" && !strings.HasPrefix(tag, "VB") && forms.Known() == 0 {
		t.Tag = tag
		return
	}
	k := kind(forms)
	onlyVerb := forms.Known()&(word.Base|word.Third) != 0 && word.IsOnlyVerb(t.Word)
	for bit, on := range [...]bool{t.class&word.Auxiliary != 0, t.Text != t.Word, t.class&word.TakesPlural != 0, onlyVerb} {
		if on {
			k |= isAuxiliary << bit
		}
	}
	var s scores
	p.score(&s, t, (*[2*margin + 1]context)(contexts[i:]))
	finite, finiteTag := p.best(&s, p.allowed[k]&p.finite)
	other, otherTag := p.best(&s, p.allowed[k]&^p.finite)
	for open := p.allowed[k] &^ p.finite; !canBe(tokens, i, forms, otherTag); {
		open &^= 1 << p.index[otherTag]
		other, otherTag = p.best(&s, open)
	}
	t.Tag = otherTag
	if otherTag == "NN" && len(t.Word) > 3 && strings.HasSuffix(t.Word, "s") && !hasSuffix(t.Word, singularEndings...) {
		t.Tag = "NNS" // no cats
	}
	if finiteTag == "" {
		return
	}
	t.finite, t.verbness = forms&(word.Base|word.Third|word.Past), finite-other
	switch {
	case forms&word.Base != 0 && t.verbness > 0 && afterCausative(tokens[:i]):
		t.verbness = 0
	case forms == word.Past, forms == word.Third && onlyVerb: // went, induces
		t.verbness = min(max(t.verbness, 10), 30)
	case forms&word.Guessed != 0 && forms&word.Past == 0:
		if t.verbness -= 10; t.verbness < -28 || t.verbness < 0 && hasSuffix(strings.TrimSuffix(t.Word, "s"), nounEndings...) {
			t.finite = 0
		}
	}
	if t.verbness > 0 || t.Tag == "" {
		t.Tag = finiteTag
	}
}

// canBe keeps the model from making a preposition of "value", or an adverb of "board".
func canBe(tokens []Token, i int, forms word.Form, tag string) bool {
	w := tokens[i].Word
	switch tag {
	case "IN":
		return mayBePreposition[w] && (w != "past" || i == 0 || tokens[i-1].Tag != "DT" && tokens[i-1].Tag != "JJ")
	case "RB", "RBR":
		return forms.Known()&word.Base == 0 || verbOrAdverb[w]
	}
	return true
}

var mayBePreposition = word.NewSet(`aboard about above albeit along alongside amid amidst around as astride atop before behind below beneath beside besides
	down inside lest like minus near next notwithstanding off once opposite out outside over past plus round so that though
	underneath unto up versus vs whilst worth`)

var singularEndings = strings.Fields("ss us is as os ics news series species means lens diabetes measles")

var verbOrAdverb = word.NewSet("back well still further better best close last long right slow fast even near round forward lower down up home free second")

// A kind is what limits the tags of a word: its verb forms, and the bits below.
type kind uint16

const (
	isAuxiliary kind = kind(word.Guessed) << (1 + iota)
	isCapitalised
	isPlural
	isOnlyVerb
	kinds
)

func (p *perceptron) tabulate() {
	for j, tag := range p.tags[:len(p.tags)-2] {
		if isFiniteTag(tag) {
			p.finite |= 1 << j
		}
		for k := range kinds {
			if k.allows(tag) {
				p.allowed[k] |= 1 << j
			}
		}
	}
}

func (k kind) allows(tag string) bool {
	forms := word.Form(k & (isAuxiliary - 1))
	switch tag {
	case "VB", "VBP":
		return forms&word.Base != 0
	case "VBZ":
		return forms&word.Third != 0
	case "VBD":
		return forms&word.Past != 0
	case "VBN":
		return forms&word.Participle != 0
	case "VBG":
		return forms&word.Gerund != 0
	case "MD", "TO", "POS", "LS", "SYM":
		return false
	case "JJ", "IN":
		return k&isAuxiliary == 0 && forms != word.Third
	case "NN":
		return k&isOnlyVerb == 0 && (k&isAuxiliary == 0 || forms == word.Gerund) // a human being
	}
	switch {
	case k&(isAuxiliary|isOnlyVerb) != 0:
		return false
	case tag == "NNP" || tag == "NNPS":
		return k&isCapitalised != 0
	case tag == "NNS":
		return forms.Known()&^word.Third == 0 || k&isPlural != 0
	}
	return isLetter(tag[0]) && forms != word.Third
}

// best returns the highest of the scores whose bits are set in tags, and its tag; "" if there is none.
func (p *perceptron) best(s *scores, tags uint64) (score float32, tag string) {
	score = float32(math.Inf(-1))
	for ; tags != 0; tags &= tags - 1 {
		if j := bits.TrailingZeros64(tags); s[j] > score {
			score, tag = s[j], p.tags[j]
		}
	}
	return score, tag
}

// afterCausative reports whether a bare infinitive can follow tokens: "make the plan seem".
func afterCausative(tokens []Token) bool {
	for i := len(tokens) - 2; i >= max(0, len(tokens)-6); i-- {
		if t := &tokens[i]; causatives[t.Word] {
			return true
		} else if t.IsVerb() || t.class&(word.Relative|word.Subordinator) != 0 || t.Word == "that" || t.Tag == "," {
			break
		}
	}
	return false
}

var causatives = word.NewSet("make makes making let lets letting help helps helping helped")

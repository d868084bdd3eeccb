package english

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A Doubt is a rule that the words of a theory suggest, and that its writer may
// or may not mean: a music teacher is a teacher, but a sea lion is no lion.
// The theory is without it, and an answer that it would change must not be given.
type Doubt struct {
	Rule theory.Sentence
	Err  error // the refusal, which says how to settle it
}

// A compound is a class that is named by several words.
type compound struct {
	modifiers []string
	noun      string
}

func (c compound) String() string { return strings.Join(append(slices.Clip(c.modifiers), c.noun), " ") }

// adjectiveForm matches endings that hardly any noun has.
var adjectiveForm = regexp.MustCompile(`^...+(ful|ous|less|ical|[^t]able|ible|[st]ive|[^f]ish|ese|[^e]ed|[ai]tic|[ai]est)$`)

// description translates modifiers and their noun: "a tall music teacher" is tall, and is a music teacher.
func (s *scope) description(words []string, subject string, st stance, withNoun bool) *formula {
	noun, negated := strings.CutPrefix(words[len(words)-1], "non-")
	attributes, c := s.split(words[:len(words)-1], noun)
	var parts []*formula
	for _, w := range attributes {
		if st != asks && s.classes[w] && !s.keepsClass(w, noun) {
			s.fail(`"%s %s" may or may not be %s; join the words with a hyphen, or write each fact apart`, w, noun, s.class("", w).Object)
		}
		parts = append(parts, s.attribute(subject, w, st))
	}
	if !withNoun {
		return and(parts...)
	}
	s.learn(s.classes, noun)
	if _, isKnown := s.compounds[c.String()]; len(c.modifiers) > 0 && !isKnown {
		switch {
		case s.learning:
			s.compounds[c.String()] = c
		case s.question == nil || st != asserts || !s.classes[noun]:
		case s.isKindOfNoun(c): // "Do playful dogs bark?"
			parts = append(parts, s.fact(s.class(subject, noun)))
		default:
			s.err = cmp.Or(s.err, s.errKindOrNot(c))
		}
	}
	f := s.fact(s.class(subject, c.String()))
	if negated {
		f = not(f)
	}
	return and(append(parts, f)...)
}

// split tells the modifiers that are attributes from those that belong to the name
// of the class. One may be both, as in "retired teacher".
func (x *lexicon) split(modifiers []string, noun string) (attributes []string, c compound) {
	c.noun = noun
	for _, w := range modifiers {
		isAttribute := x.isAttributeOf(w, noun)
		if isAttribute || listed("general", noun) {
			attributes = append(attributes, w)
		}
		if onlyNarrows := isAttribute && x.keepsClass(w, noun); !onlyNarrows && !listed("general", noun) {
			c.modifiers = append(c.modifiers, w)
		}
	}
	return attributes, c
}

// isKindOfNoun reports whether a compound is surely of the class of its noun, as a playful dog is.
func (x *lexicon) isKindOfNoun(c compound) bool {
	return !slices.ContainsFunc(c.modifiers, func(w string) bool { return !x.keepsClass(w, c.noun) })
}

// keepsClass reports whether a modifier is surely an adjective that only narrows its noun.
// To stand before "things" or "animals" does not make it one, since "sea" can.
func (x *lexicon) keepsClass(modifier, noun string) bool {
	isListed := listed("adjective", modifier) || listed("modifier", modifier) || word.Positive(modifier) != ""
	looksLikeOne := adjectiveForm.MatchString(modifier) || strings.Contains(modifier, " ")
	return (isListed || looksLikeOne || x.predicative[modifier]) && !isIdiom(modifier, noun) && !listed("noncommittal", modifier)
}

// isAttributeOf reports whether a word before a noun is also true of its bearer alone: a tall dog is tall.
func (x *lexicon) isAttributeOf(modifier, noun string) bool {
	isAdjective := x.attributes[modifier] || listed("adjective", modifier) || strings.Contains(modifier, " ")
	return isAdjective && !isIdiom(modifier, noun) && !gradesActivity(modifier, noun)
}

func isIdiom(modifier, noun string) bool { return listed("idiom", modifier+"-"+noun) }

// gradesActivity reports whether an adjective may say how something is done, as in "heavy smoker".
func gradesActivity(modifier, noun string) bool {
	return listed("grading", modifier) && (listed("human", noun) || isAgent(noun)) && !listed("no_activity", noun)
}

// compoundRules relates each compound to its words. It returns the rules that are sure, and those in doubt.
func (x *lexicon) compoundRules(t *theory.Theory) (sure []theory.Sentence, doubts []Doubt) {
	const someone = "?X"
	doubt := func(rule theory.Sentence, name string, err error) {
		if !isSettled(t, rule) {
			doubts = append(doubts, Doubt{rule, unreadable(firstMention(t, name), err)})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(x.compounds)) {
		c := x.compounds[name]
		whole, noun := theory.Literal{Fact: x.class(someone, name)}, theory.Literal{Fact: x.class(someone, c.noun)}
		if x.isKindOfNoun(c) {
			sure = append(sure, impliedRule(noun, whole))
		} else {
			doubt(impliedRule(noun, whole), name, x.errKindOrNot(c))
		}
		if adjective := c.modifiers[0]; len(c.modifiers) == 1 && gradesActivity(adjective, c.noun) {
			err := fmt.Errorf(`the answer depends on whether %q means %q and %q; if so, write it that way, and if not, join the words with a hyphen`,
				name, adjective, noun.Object)
			attribute := theory.Literal{Fact: theory.Attribute(someone, adjective)}
			doubt(impliedRule(attribute, whole), name, err)
			doubt(impliedRule(whole, attribute, noun), name, err)
		}
	}
	return sure, doubts
}

func (x *lexicon) errKindOrNot(c compound) error {
	return fmt.Errorf(`the answer depends on whether %s is %s; add "Every %s is %[2]s" or "No %[3]s is %[2]s"`,
		x.class("", c.String()).Object, x.class("", c.noun).Object, c)
}

// isSettled reports whether a theory has a rule of its own that affirms or denies the same of the same class.
func isSettled(t *theory.Theory, rule theory.Sentence) bool {
	return slices.ContainsFunc(t.Sentences, func(s theory.Sentence) bool {
		return s.Conclusion.Predicate == rule.Conclusion.Predicate && len(s.Premises) == 1 && s.Premises[0].Predicate == rule.Premises[0].Predicate
	})
}

// firstMention returns the first sentence that has some words, or else the words.
func firstMention(t *theory.Theory, words string) string {
	for _, s := range t.Sentences {
		if strings.Contains(strings.ToLower(s.Text), words) {
			return s.Text
		}
	}
	return words
}

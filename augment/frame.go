package augment

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/phrase"
)

// connectives lists, by category, those that the frames can stand for with nothing lost.
// "Once" also tells a time, and is not among them.
var connectives = map[extract.Category]map[string]bool{
	extract.SA: phrases(`if, whenever, when, provided, provided that, providing, providing that, as long as, so long as, assuming,
		assuming that, supposing, supposing that, in the event that, on condition that, on the condition that, every time, each time, any time`),
	extract.NA:    phrases("only if, only when, unless, except if, except when, only provided that, only on condition that, only as long as"),
	extract.Cause: phrases("because, since, for, given that, so, and so, and therefore, and thus, and hence, seeing that, inasmuch as"),
}

func phrases(list string) map[string]bool {
	set := map[string]bool{}
	for phrase := range strings.SplitSeq(list, ",") {
		set[strings.TrimSpace(phrase)] = true
	}
	return set
}

// A frame is a way to say an atom: before, one clause, between, the other clause.
type frame struct {
	category        extract.Category
	before, between string
	conditionFirst  bool
	absorbs         bool                 // the main clause is the denial of the consequence
	suits           func(*sentence) bool // nil suits all
}

var frames = []frame{
	{extract.SA, "if ", ", ", true, false, nil},
	{extract.SA, "if ", ", then ", true, false, nil},
	{extract.SA, "provided that ", ", ", true, false, isOpen},
	{extract.SA, "whenever ", ", ", true, false, isHabitual},
	{extract.SA, "", " if ", false, false, nil},
	{extract.SA, "", " whenever ", false, false, isHabitual},
	{extract.SA, "as long as ", ", ", true, false, nil}, // only for "until"
	{extract.SA, "", " as long as ", false, false, nil},

	{extract.NA, "", " only if ", false, false, nil},
	{extract.NA, "", " only when ", false, false, isHabitual},
	{extract.NA, "", " unless ", false, true, nil},
	{extract.NA, "unless ", ", ", true, true, nil},
	{extract.NA, "", " except when ", false, true, isHabitual},
	{extract.NA, "except when ", ", ", true, true, isHabitual},

	{extract.Cause, "because ", ", ", true, false, nil},
	{extract.Cause, "since ", ", ", true, false, isInference},
	{extract.Cause, "given that ", ", ", true, false, isInference},
	{extract.Cause, "", ", because ", false, false, isInference},
	{extract.Cause, "", ", since ", false, false, isInference},
	{extract.Cause, "", ", so ", true, false, isBareInference},
	{extract.Cause, "", ", and therefore ", true, false, isBareInference},
}

func isHabitual(s *sentence) bool { return s.mood == habitual }
func isOpen(s *sentence) bool {
	c := s.subordinate.parsed
	return s.short() && (s.mood == indicative || s.mood == predictive) && !s.narrow && !s.sumsUp && !strings.HasSuffix(s.lead, "that ") &&
		!c.Desires() && !c.Elliptical() && !c.Negative() && !c.Dependent()
}

// isInference tells "the road is wet, since it rained" from "she left because it rained", whose point is the reason.
func isInference(s *sentence) bool { return !s.restrictive || s.connective != "because" }

// isBareInference excludes "Therefore, A, so B", where the opening word would pass to A.
func isBareInference(s *sentence) bool {
	main := s.other(s.subordinate).parsed
	return isInference(s) && opensSentence(s.lead) && s.subordinate.parsed.Tight() && !s.subordinate.parsed.Commented() && main != nil && main.Embeddable() &&
		(s.subordinate.parsed.Pronoun() == "" || !main.Binds(s.subordinate.parsed) || main.Pronoun() != "") && // "since they are rare, owls are dear"

		!strings.Contains(s.subordinate.text, " such a") && !strings.Contains(s.subordinate.text, " so ")
}

// write returns the sentences that say f with the clauses of s.
func (s *sentence) write(f form) []draft {
	condition, main := s.first, s.second
	if condition.says.variable() != f.a.variable() {
		condition, main = main, condition
	}
	if s.mood == purposive {
		return nil
	}
	var drafts []draft
	for _, fr := range frames {
		if fr.category != f.category || fr.suits != nil && !fr.suits(s) || (s.connective == "until") != strings.Contains(fr.before+fr.between, "as long as") {
			continue
		}
		for _, perfect := range [...]bool{false, true} {
			u := use{s, fr, condition, main, condition.says != f.a, main.says != f.b != fr.absorbs, perfect}
			if d, ok := u.draft(); ok {
				drafts = append(drafts, d)
			}
		}
	}
	if f.category == extract.NA && condition.says == f.a && main.says == f.b {
		if d, ok := s.without(condition, main); ok {
			drafts = append(drafts, d)
		}
		if d, ok := s.bracketed(condition, main); ok {
			drafts = append(drafts, d)
		}
	}
	// A word in quotation marks cannot take a capital.
	return slices.DeleteFunc(drafts, func(d draft) bool { return s.capital && strings.ContainsAny(d.text[len(s.lead):][:1], `"'`) })
}

// bracketed says "if A, B" as a necessary condition and leaves both clauses as they are, whatever
// their mood, quantifiers or pronouns. It is never graceful, and so the last resort.
func (s *sentence) bracketed(effect, cause *clause) (draft, bool) {
	if cause != s.subordinate || !s.brackets || cause != s.first && !s.reorders || !s.sufficient() ||
		s.mood == hypothetical && !cause.parsed.Past() && cause.parsed.Modal() == "" || cause.parsed.Negative() && (effect.parsed.Negative() || s.mood == hypothetical) {
		return draft{}, false
	}
	opening := "it cannot be the case that "
	switch s.mood {
	case habitual:
		opening = "it is never the case that "
	case hypothetical:
		opening = "it could not be the case that "
	}
	u := use{sentence: s}
	first, _, okFirst := u.say(cause, false, true, false)
	second, _, okSecond := u.say(effect, false, false, false)
	return s.finish(opening+first+" without it also being the case that "+second, false, true), okFirst && okSecond
}

// sufficient reports whether the text's own connective is "if" or the like.
func (s *sentence) sufficient() bool { return connectives[extract.SA][s.connective] }

// without says "if A, B will" as "A cannot without B", the one necessary condition that
// keeps the order of events, and the one that suits "would".
func (s *sentence) without(effect, cause *clause) (draft, bool) {
	modal := "can"
	if s.mood == hypothetical {
		modal = "could"
	}
	if cause != s.subordinate || !s.turns || s.mood != hypothetical && !cause.parsed.Event() || cause != s.first && !s.reorders ||
		!s.sufficient() || s.mood == habitual && cause != s.first {
		return draft{}, false
	}
	c := cause.parsed
	if text, ok := c.Prospect("could"); ok {
		if c, ok = phrase.Read(text); !ok {
			return draft{}, false
		}
	} else if c.Modal() != "" && c.Modal() != "could" || s.mood == hypothetical && !c.Past() {
		return draft{}, false
	}
	if c.Negative() || c.Open() || c.Compound() || c.Quantified() || strings.Contains(cause.text+effect.text, " without ") {
		return draft{}, false
	}
	denial, ok := c.Rewrite(phrase.Change{Deny: true, Condition: true, Generic: true, Modal: modal, Subject: s.subjectOf(cause, true)})
	if !ok {
		return draft{}, false
	}
	gerund, ok := effect.parsed.Gerund(!s.second.parsed.SharesSubject(s.first.parsed))
	return s.finish(denial+" without "+gerund, false, false), ok
}

func (s *sentence) finish(body string, conditionFirst, clumsy bool) draft {
	if s.capital {
		body = phrase.Capitalize(body)
	}
	return draft{text: s.lead + body + s.tail, clumsy: clumsy, conditionFirst: conditionFirst}
}

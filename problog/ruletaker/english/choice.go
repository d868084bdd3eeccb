package english

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A clause is a sentence of the theory, with what decides whether it is part of a choice.
type clause struct {
	theory.Sentence
	numeric   bool // its probability is a number, and no adverb
	link      link
	redundant bool
}

// A link is what the text says of a clause and the one before it.
type link int

const (
	unlinked    link = iota
	independent      // "Independently, ..."
	alternative      // "Alternatively, ...", or after an "or"
)

// slack is how far the probabilities of a choice may be from 1 by rounding alone.
const slack = 1e-9

// findChoices joins the clauses that share a condition and give the values of one thing.
func (x *lexicon) findChoices(clauses []clause) (sentences []theory.Sentence, err error) {
	groups := map[string][]*clause{}
	var keys []string
	for i := range clauses {
		c := &clauses[i]
		key := groupKey(&c.Sentence)
		if c.link == alternative && (i == 0 || !c.Hedged || groupKey(&clauses[i-1].Sentence) != key) {
			return nil, unreadable(c.Text, errors.New("an alternative needs a probability, and the subject and condition of the one before it"))
		}
		if c.Hedged && c.link != independent {
			keys, groups[key] = append(keys, key), append(groups[key], c)
		}
	}
	members := map[int][]*clause{}
	for _, key := range keys {
		group, err := x.settleDenials(groups[key])
		delete(groups, key)
		if err != nil {
			return nil, err
		}
		choices, err := x.choicesIn(group)
		for _, choice := range choices {
			number := len(members) + 1
			for _, c := range choice {
				c.Choice, c.Premises, members[number] = number, choice[0].Premises, append(members[number], c)
			}
			if sum(choice) > 1+slack {
				err = unreadable(choice[len(choice)-1].Text, fmt.Errorf("its values exclude each other, and their probabilities add up to %.6g", sum(choice)))
			}
		}
		if err != nil {
			return nil, err
		}
	}
	for _, c := range clauses {
		if c.Choice == 0 && !c.redundant {
			sentences = append(sentences, c.Sentence)
		}
		for _, member := range members[c.Choice] {
			sentences = append(sentences, member.Sentence)
		}
		delete(members, c.Choice)
	}
	return sentences, nil
}

// groupKey is equal for sentences with one condition and one subject.
func groupKey(s *theory.Sentence) string {
	premises := make([]string, len(s.Premises))
	for i, l := range s.Premises {
		premises[i] = l.String()
	}
	slices.Sort(premises)
	return strings.Join(premises, "") + s.Conclusion.Subject
}

func sum(clauses []*clause) (total float64) {
	for _, c := range clauses {
		total += c.Probability
	}
	return total
}

// settleDenials gives a meaning to "is false with 61%", which as a denial would derive
// nothing. Beside "is true with 39%" it is redundant, and alone it says the same as
// that. It returns the clauses that affirm.
func (x *lexicon) settleDenials(group []*clause) ([]*clause, error) {
	for _, denial := range group {
		hasTwoValues := denial.Conclusion.Object == "true" || !denial.IsRule()
		if !denial.Conclusion.Negated || !hasTwoValues || x.OpenWorld {
			continue
		}
		i := slices.IndexFunc(group, func(c *clause) bool { return c.Conclusion == denial.Conclusion.Not() })
		switch {
		case i < 0:
			denial.Conclusion, denial.Probability = denial.Conclusion.Not(), math.Round((1-denial.Probability)*1e15)/1e15
		case math.Abs(group[i].Probability+denial.Probability-1) > slack:
			return nil, unreadable(denial.Text, fmt.Errorf("with %q the probabilities do not add up to 1; state only one of them", group[i].Text))
		default:
			denial.redundant = true
		}
	}
	return slices.DeleteFunc(group, func(c *clause) bool { return c.Conclusion.Negated }), nil
}

// choicesIn returns the choices among clauses with one condition and one subject.
func (x *lexicon) choicesIn(group []*clause) (choices [][]*clause, err error) {
	take := func(belongs func(*clause) bool) {
		choice := slices.DeleteFunc(slices.Clone(group), func(c *clause) bool { return !belongs(c) })
		differs := func(c *clause) bool { return c.Conclusion != choice[0].Conclusion }
		if slices.ContainsFunc(choice, differs) {
			choices, group = append(choices, choice), slices.DeleteFunc(group, func(c *clause) bool { return slices.Contains(choice, c) })
		}
	}
	linked := map[*clause]bool{}
	for i, c := range group {
		if c.link == alternative && i > 0 {
			linked[c], linked[group[i-1]] = true, true
		}
	}
	take(func(c *clause) bool { return linked[c] })
	group = slices.DeleteFunc(group, func(c *clause) bool { return !c.numeric || x.defined[c.Conclusion.Verb] })
	if len(group) < 2 {
		return choices, nil
	}
	// The values of a whole choice need not be of one scale: "sunny", "cloudy" and "wet".
	isWhole := math.Abs(sum(group)-1) <= slack
	subject := x.byName[group[0].Conclusion.Subject]
	isThing := group[0].Conclusion.Phrase || subject != nil && (!subject.proper || strings.ContainsAny(subject.name, "0123456789"))
	sameVerb := !slices.ContainsFunc(group, func(c *clause) bool { return verbOf(c) != verbOf(group[0]) })
	areColours := !slices.ContainsFunc(group, func(c *clause) bool { return !listed("colour", valueOf(c)) })
	if isWhole && isThing && sameVerb && (len(group) > 2 || areColours) {
		take(func(*clause) bool { return true })
	}
	for _, first := range slices.Clone(group) {
		verb := verbOf(first)
		for _, scale := range scalesBySize(group) {
			take(func(c *clause) bool { return verbOf(c) == verb && scale[valueOf(c)] })
		}
		take(func(c *clause) bool { return verbOf(c) == verb && isDigit(valueOf(c)[0]) })
	}
	addsUp := len(group) > 1 && math.Abs(sum(group)-1) <= slack
	if addsUp && sameVerb && (isThing || !group[0].Conclusion.IsAttribute()) {
		err = unreadable(group[1].Text, fmt.Errorf(`it may or may not exclude %q; begin it with "Alternatively," or "Independently,"`, group[0].Text))
	}
	return choices, err
}

// scalesBySize returns the scales of values, first those that hold the most of the clauses.
func scalesBySize(group []*clause) []word.Set {
	size := func(scale word.Set) (n int) {
		for _, c := range group {
			if scale[valueOf(c)] {
				n++
			}
		}
		return n
	}
	return slices.SortedStableFunc(slices.Values(words().scales), func(a, b word.Set) int { return size(b) - size(a) })
}

// valueOf returns the last word of a conclusion, and verbOf the words between it and the subject.
func valueOf(c *clause) string {
	text := strings.ToLower(cmp.Or(c.Conclusion.Target, c.Conclusion.Object, c.Conclusion.Verb))
	return text[strings.LastIndexByte(text, ' ')+1:]
}

func verbOf(c *clause) string {
	if strings.HasPrefix(c.Conclusion.Verb, weather+" is ") {
		return theory.Is
	}
	return c.Conclusion.Verb
}

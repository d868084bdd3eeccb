package ruletaker

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"sync"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/generate"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// theoryOf reads the theory of a row. That of a RuleBERT record comes from its
// symbolic fields, unless its text states the probabilities; w then words its rules.
func theoryOf(r english.Reader, row *dataset.Row, w english.Wording) (*english.Reading, error) {
	if len(row.Atoms) == 0 {
		t, err := r.Read(row.Context)
		if len(row.Rules) == 0 || err == nil && slices.ContainsFunc(t.Sentences, func(s theory.Sentence) bool { return s.Hedged }) {
			return t, err
		}
	}
	t, err := factsOf(row)
	if err != nil {
		return nil, err
	}
	if len(row.Support) != len(row.Rules) && len(row.Support) > 0 {
		return nil, fmt.Errorf("%w: the record has %d rules and %d probabilities", english.ErrUnreadable, len(row.Rules), len(row.Support))
	}
	for i, source := range row.Rules {
		if slices.Contains(row.Rules[:i], source) {
			continue // a chain lists a rule for each step that uses it
		}
		probability := 1.0
		if len(row.Support) > 0 {
			probability = row.Support[i]
		}
		rule, err := english.ParseClause(source, probability)
		if err != nil {
			return nil, fmt.Errorf("%w %q: %w", english.ErrUnreadable, source, err)
		}
		t.Sentences = append(t.Sentences, rule.Worded(w))
	}
	return english.ReadingOf(t), nil
}

// factsOf reads the facts of a RuleBERT record.
func factsOf(row *dataset.Row) (*theory.Theory, error) {
	if len(row.Atoms) == 0 {
		return english.Parse(cmp.Or(row.Facts, english.WithoutConditionals(row.Context)))
	}
	t := &theory.Theory{}
	for _, atom := range row.Atoms {
		l, err := english.ParseAtom(atom)
		if err != nil {
			return nil, err
		}
		t.Sentences = append(t.Sentences, theory.Sentence{Text: l.String(), Conclusion: l, Probability: 1})
	}
	return t, nil
}

// Restate returns a RuleBERT record in English that [Parse] reads, with the
// probability of each rule in the text. Any other row is returned as it is.
func Restate(row dataset.Row) (dataset.Row, error) {
	if len(row.Rules) == 0 {
		return row, nil
	}
	t, err := theoryOf(english.Reader{}, &row, english.Numbers)
	if err != nil {
		return row, err
	}
	if row.Context = t.String(); row.Hypothesis != "" {
		question, err := english.ParseAtom(row.Hypothesis)
		if err != nil {
			return row, err
		}
		row.Question, row.Facts = question.String(), factsAlone(&t.Theory)
	}
	return row, nil
}

// WithoutRules returns the row's context with only its facts.
func WithoutRules(row dataset.Row) (string, error) {
	if row.Facts != "" {
		return row.Facts, nil
	}
	t, err := theoryOf(english.Reader{}, &row, english.Unstated)
	if err != nil {
		return "", err
	}
	return factsAlone(&t.Theory), nil
}

func factsAlone(t *theory.Theory) string {
	facts := theory.Theory{Sentences: slices.DeleteFunc(slices.Clone(t.Sentences), func(s theory.Sentence) bool { return s.IsRule() })}
	return facts.String()
}

// A Source says whether the exact label of a row is a correction of the one that it came with.
type Source int

// The sources of a row.
const (
	// OtherText may have been misread, so a person must decide which label is right.
	OtherText Source = iota

	// Published is the templates of RuleTaker-pro, whose published labels are
	// often wrong. The exact label is the right one.
	Published

	// OtherSemantics is labelled by other rules than ours, as RuleBERT's own
	// records and those of an open world are. The row's label stands.
	OtherSemantics
)

// Source returns the source of a row. It solves nothing.
func (l *Labeller) Source(row dataset.Row) Source {
	isRuleBERT := len(row.Atoms) > 0 || len(row.Rules) > 0 && !row.Has(dataset.Steps) // ours have their proofs
	if isRuleBERT || l.OpenWorld || strings.Contains(row.ID, "-OWA-") {
		return OtherSemantics
	}
	l.read(&row)
	if l.published == nil {
		l.published = new(isPublished(row.Context, l.reading, l.err))
	}
	if *l.published {
		return Published
	}
	return OtherText
}

// isPublished is given a context with its theory, or why it has none.
func isPublished(context string, t *english.Reading, err error) bool {
	// A person who writes "Usually, if ..." with words of their own may mean other numbers by it.
	if !hasPublishedSpacing(context) && (t == nil || !inRuleTakersWords(&t.Theory)) {
		return false
	}
	if t == nil {
		return errors.Is(err, english.ErrStacked)
	}
	return t.InTemplates && !slices.ContainsFunc(t.Sentences, func(s theory.Sentence) bool { return s.IsRule() != s.Hedged })
}

// hasPublishedSpacing reports whether a context has "usually , If", as only the published files do.
func hasPublishedSpacing(context string) bool { return strings.Contains(context, " , ") }

var ruleTakersWords = sync.OnceValue(func() map[string]bool {
	v, words := generate.DefaultVocabulary(), map[string]bool{"": true, theory.Is: true, theory.Something: true}
	for _, w := range slices.Concat(v.Names, v.Attributes, v.Verbs) {
		words[w] = true
	}
	for _, noun := range v.Nouns {
		words["the "+noun] = true
	}
	return words
})

func inRuleTakersWords(t *theory.Theory) bool {
	words := ruleTakersWords()
	for l := range t.Literals {
		if !words[l.Subject] || !words[l.Verb] || !words[l.Object] {
			return false
		}
	}
	return true
}

// TheoryKey is equal for rows that have the same facts and rules, whatever their
// order, wording and probabilities. It solves nothing.
func (l *Labeller) TheoryKey(row dataset.Row) uint64 {
	if l.read(&row); l.reading != nil {
		return l.reading.Hash()
	}
	text := fnv.New64a()
	text.Write([]byte(english.WithoutHedges(row.Context)))
	return text.Sum64()
}

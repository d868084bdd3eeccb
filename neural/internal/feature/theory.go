package feature

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/problog/ruletaker"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// The limits on a theory.
const (
	defaultMaxUnits = 4096      // attention grows with their square
	mostUnits       = 1<<16 - 1 // that an input can number
	maxWords        = 256       // in one sentence
)

// Theories reads theories for the looped encoder, by the grammar of package ruletaker.
type Theories struct {
	vocabulary vocabulary
	maxUnits   int
}

// NewTheories returns a reader that refuses a theory of more than maxUnits, or 4096 if that is 0.
func NewTheories(c *encoder.LoopedConfig, maxUnits int) (*Theories, error) {
	if maxUnits < 0 || maxUnits > mostUnits {
		return nil, option.Errorf("{MaxTokens} is %d, but the looped encoder takes 1 to %d", maxUnits, mostUnits)
	}
	return &Theories{newVocabulary(c.Vocabulary, c.Relations), cmp.Or(maxUnits, defaultMaxUnits)}, nil
}

// Read implements [Reader]. The candidates come from the words of the context, and a statement is
// read off its candidate. One that brings in a subject or a predicate gets a copy of the theory
// for itself, so that it changes no other answer.
func (r *Theories) Read(context string, statements []string) (*encoder.Input, []Output, error) {
	parsed, err := ruletaker.Parse(context)
	if err != nil {
		return nil, nil, err
	}
	if len(parsed.Evidence) > 0 {
		return nil, nil, errors.New("the looped encoder takes no evidence")
	}
	in, outputs := &encoder.Input{}, make([]Output, len(statements))
	subjects, predicates := parsed.Subjects(), parsed.Predicates()
	starts := map[theory.Fact]int{} // of each copy's logits, by what it adds to the context
	for i, statement := range statements {
		literal, err := ruletaker.ParseQuestion(statement)
		if err != nil {
			outputs[i].Err = err
			continue
		}
		var added theory.Fact
		s, p := subjects, predicates
		if !slices.Contains(s, literal.Subject) {
			added.Subject, s = literal.Subject, append(slices.Clip(s), literal.Subject)
		}
		if !slices.Contains(p, literal.Predicate) {
			added.Predicate, p = literal.Predicate, append(slices.Clip(p), literal.Predicate)
		}
		if _, ok := starts[added]; !ok {
			units, err := r.units(parsed, s, p)
			if err != nil {
				return nil, nil, err
			}
			starts[added] = in.Logits
			in.AddTheory(units)
		}
		outputs[i] = Output{
			Logit:   starts[added] + slices.Index(s, literal.Subject)*len(p) + slices.Index(p, literal.Predicate),
			Negated: literal.Negated,
		}
	}
	return in, outputs, nil
}

// units returns a unit for each sentence, or for a general rule one for each subject, and for each candidate.
func (r *Theories) units(parsed *ruletaker.Theory, subjects []string, predicates []theory.Predicate) (t encoder.Theory, _ error) {
	lex := newLexicon(&r.vocabulary, subjects, predicates)
	context, units := make([][]token, len(parsed.Sentences)), len(subjects)*len(predicates)
	for i, s := range parsed.Sentences {
		if context[i], units = lex.sentence(s), units+1; isGeneral(context[i]) {
			units += len(subjects) - 1
		}
		if len(context[i]) > maxWords {
			return t, fmt.Errorf("sentence %d has %d words, and the looped encoder takes %d", i+1, len(context[i]), maxWords)
		}
	}
	if units > r.maxUnits {
		return t, option.Errorf("%d subjects with %d sentences and %d predicates make %d units, and {MaxTokens} is %d",
			len(subjects), len(parsed.Sentences), len(predicates), units, r.maxUnits)
	}
	who := make([][]token, len(subjects))
	for i, subject := range subjects {
		who[i] = lex.tokens(subject)
	}
	for _, tokens := range context {
		if !isGeneral(tokens) {
			t.Context = append(t.Context, r.unit(&t, tokens, 0))
			continue
		}
		for _, subject := range who {
			t.Context = append(t.Context, r.unit(&t, tokens, subject[0].word))
		}
	}
	said := make([][]token, len(predicates))
	for i, p := range predicates {
		said[i] = lex.tokens(p.Verb + " " + p.Object)
	}
	t.Candidates = make([]encoder.Unit, 0, len(subjects)*len(predicates))
	for _, subject := range who {
		for _, what := range said {
			t.Candidates = append(t.Candidates, r.unit(&t, slices.Concat(subject, what), subject[0].word))
		}
	}
	t.Words, t.Context, t.Distinct = slices.Clone(t.Words), slices.Clone(t.Context), len(lex.words) // with no spare capacity
	return t, nil
}

func isGeneral(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.variable })
}

// unit adds to a theory the form and the words of a sentence in which "someone", "they" and the like are the word subject.
func (r *Theories) unit(to *encoder.Theory, tokens []token, subject uint16) encoder.Unit {
	u, form, ended := encoder.Unit{Words: uint32(len(to.Words))}, make([]encoder.Token, 0, 32), false
	for _, t := range tokens {
		if t.variable {
			t.word = subject
		}
		e := r.vocabulary.entries[t.id]
		if e.Content {
			to.Words = append(to.Words, t.word)
		}
		e.BeginsClause, ended = e.BeginsClause || ended, e.endsClause
		form = append(form, e.Token)
	}
	i := slices.IndexFunc(to.Forms, func(f []encoder.Token) bool { return slices.Equal(f, form) })
	if i < 0 {
		i, to.Forms = len(to.Forms), append(to.Forms, slices.Clone(form))
	}
	u.Form = uint16(i)
	return u
}

// Relations returns those of RuleBERT's relations, such as "child of", that a row states or asks about.
func Relations(row dataset.Row) (found []string) {
	q, err := ruletaker.ParseQuestion(row.Question)
	if err != nil || !q.IsRole() {
		return nil
	}
	if parsed, err := ruletaker.Parse(row.Context); err == nil {
		for _, p := range parsed.Predicates() {
			if p.IsRole() {
				found = append(found, p.Verb)
			}
		}
	}
	return append(found, q.Verb)
}

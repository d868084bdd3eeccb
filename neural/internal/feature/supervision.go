package feature

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/tokenizer"
	"github.com/logictool/logictool/problog/ruletaker"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A Supervision is what the sentence reader should make of a theory's sentences. It comes
// from the theory's program, and only training needs it.
type Supervision struct {
	First         int       // the logit of the first sentence's probability; those of the links follow the last
	Probabilities []float32 // of each sentence
	Links         []bool    // encoder.LinkKinds for each pair
}

// ErrNoLinks says that a theory's program cannot be written as links between its sentences and the candidates.
var ErrNoLinks = errors.New("the sentence reader cannot follow it")

// Supervise returns the supervision for the input that [Sentences.Read] makes of a context.
func (r *Sentences) Supervise(context string) (*Supervision, error) {
	program, err := ruletaker.Parse(context)
	if err != nil {
		return nil, err
	}
	o, err := r.outline(context)
	if err != nil {
		return nil, err
	}
	return o.supervise(program)
}

func (o *outline) supervise(program *ruletaker.Theory) (*Supervision, error) {
	if len(program.Evidence) > 0 {
		return nil, fmt.Errorf("%w: the theory has evidence", ErrNoLinks)
	}
	program.Sentences = withoutIdle(program.Sentences, o.texts)
	if i := slices.IndexFunc(program.Sentences, func(s theory.Sentence) bool { return s.Implied }); i >= 0 {
		return nil, fmt.Errorf("%.60q: %w: each fact and rule needs a sentence of its own, with no \"or\"", program.Sentences[i].Text, ErrNoLinks)
	}
	if len(program.Sentences) != len(o.Sentences) || o.Subjects == 0 {
		return nil, fmt.Errorf("%w: the theory is not one fact or one rule a sentence, each with a full stop, about someone who is named", ErrNoLinks)
	}
	s := &Supervision{First: o.Candidates()}
	for i := range program.Sentences {
		links, ok := o.links(&o.Sentences[i], &program.Sentences[i])
		if !ok {
			return nil, fmt.Errorf("%.60q: %w: a sentence may have one variable, and each clause says one word of its subject", o.texts[i], ErrNoLinks)
		}
		s.Probabilities, s.Links = append(s.Probabilities, float32(program.Sentences[i].Probability)), append(s.Links, links...)
	}
	return s, nil
}

// withoutIdle drops what a theory only takes for granted, and no rule needs: that Ann's fever is a fever.
func withoutIdle(program []theory.Sentence, written []string) []theory.Sentence {
	needed := map[theory.Predicate]bool{}
	for _, s := range program {
		for _, l := range s.Premises {
			needed[l.Predicate] = true
		}
	}
	return slices.DeleteFunc(program, func(s theory.Sentence) bool {
		return s.Implied && !needed[s.Conclusion.Predicate] && !slices.Contains(written, s.Text)
	})
}

// Ask implements [Asker]. It refuses a theory that no weights could answer, as far as the solver's
// reading shows that. A text that the solver cannot read passes.
func (r *Sentences) Ask(context string, statements []string) (*encoder.Input, []Output, error) {
	o, err := r.outline(context)
	if err != nil {
		return nil, nil, err
	}
	if program, err := ruletaker.Parse(context); err == nil {
		if _, err := o.supervise(program); err != nil {
			return nil, nil, err
		}
	}
	in, outputs := o.read(statements)
	return in, outputs, nil
}

// CheckLearnable says why the sentence reader cannot learn from a row, whatever its tokenizer.
func CheckLearnable(row dataset.Row) error {
	const vocabulary = 256
	r := Sentences{tokenizer.Train(slices.Values([]string{row.Context}), vocabulary), math.MaxUint16}
	_, err := r.Supervise(row.Context)
	return cmp.Or(err, r.Unread(row.Context, []string{row.Question})[row.Question])
}

// links returns which links the pairs of a sentence have, if each part of its rule has a pair.
func (o *outline) links(s *encoder.Sentence, rule *theory.Sentence) (links []bool, ok bool) {
	variable := ""
	for l := range rule.Literals {
		if theory.IsVariable(l.Subject) {
			if variable != "" && variable != l.Subject {
				return nil, false
			}
			variable = l.Subject
		}
	}
	links = make([]bool, encoder.LinkKinds*len(s.Pairs))
	taken := map[encoder.Tokens]bool{} // each mention of a predicate serves one literal
	link := func(l theory.Literal, kinds ...int) bool {
		i := o.pairOf(s, l.Fact, taken)
		for _, kind := range kinds {
			if i >= 0 {
				links[encoder.LinkKinds*i+kind] = true
			}
		}
		return i >= 0
	}
	for _, premise := range rule.Premises {
		kind := encoder.PremiseLink
		if premise.Negated {
			kind = encoder.DeniedPremiseLink
		}
		if !link(premise, kind) {
			return nil, false
		}
	}
	switch {
	case rule.Choice != 0:
		return nil, false
	case rule.Conclusion.Negated: // it derives nothing
		return links, true
	case variable != "":
		return links, link(rule.Conclusion, encoder.ConclusionLink, encoder.GeneralConclusionLink)
	}
	return links, link(rule.Conclusion, encoder.ConclusionLink)
}

// pairOf returns the pair of a sentence that says a fact, or -1. Where the predicate is mentioned
// twice, it prefers a mention that stands nearest to the subject, and then one that is not taken.
func (o *outline) pairOf(s *encoder.Sentence, fact theory.Fact, taken map[encoder.Tokens]bool) int {
	isGeneral := theory.IsVariable(fact.Subject)
	if isGeneral {
		fact.Subject = "Zed"
	}
	c, err := o.phrases.claimOf(fact.String())
	predicate, hasPredicate := o.predicates[c.predicate]
	subject, hasSubject := o.subjects[c.subject]
	if isGeneral {
		subject, hasSubject = encoder.Anyone, true
	}
	if err != nil || !hasPredicate || !hasSubject {
		return -1
	}
	best, bestRank := -1, 0
	for i, p := range s.Pairs {
		rank := 1
		if !taken[p.PredicateTokens] {
			rank++
		}
		if p.Place == encoder.NearestVariable || p.Place == encoder.NearestSubject {
			rank += 2
		}
		if int(p.Predicate) == predicate && int(p.Subject) == subject && rank > bestRank {
			best, bestRank = i, rank
		}
	}
	if best >= 0 {
		taken[s.Pairs[best].PredicateTokens] = true
	}
	return best
}

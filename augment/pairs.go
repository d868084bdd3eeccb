package augment

import (
	"context"
	"fmt"
	"slices"

	"github.com/logictool/logictool/dataset"
)

// A Pair is an entailment record, for contrastive training as in LReasoner and AMR-LDA.
type Pair struct {
	ID         string `json:"id"`
	Source     string `json:"source"` // the ID of the record that the premise is from
	Premise    string `json:"premise"`
	Hypothesis string `json:"hypothesis"`
	Label      string `json:"label"` // "entailment" or "not_entailment"

	// Relation is "equivalent", or the near miss: "converse", "inverse", "quantifier" or "connective".
	Relation string `json:"relation"`
}

// The labels of a Pair.
const (
	Entailment    = "entailment"
	NotEntailment = "not_entailment"
)

// Pairs returns each recognised sentence of a record with its equivalents and its near misses, which do
// not follow from it. A truth table proves every label. A sentence that lacks either kind gives no pairs.
func (a *Augmenter) Pairs(ctx context.Context, kind dataset.Kind, record *dataset.Record) ([]Pair, error) {
	var pairs []Pair
	for _, text := range record.Texts {
		s := sampleOf(kind, record, text)
		s.questions = nil // a pair has no answer to keep
		p, err := a.newPassage(ctx, s)
		if err != nil {
			return nil, record.Errorf("%w", err)
		}
		for i := range p.path {
			if p.sentences[i] != nil && p.permissions[i] != verbatim && p.sentences[i].limit > inPlace {
				pairs = append(pairs, p.pairs(i)...)
			}
		}
		if p.err != nil {
			return nil, record.Errorf("%w", p.err)
		}
	}
	for i := range pairs {
		pairs[i].ID, pairs[i].Source = fmt.Sprintf("%s-p%d", record.ID, i+1), record.ID
	}
	return pairs, nil
}

// pairs returns those of sentence i, without its label or opener.
func (p *passage) pairs(i int) []Pair {
	s := *p.sentences[i]
	s.lead, s.tail, s.capital = "", ".", true
	premise := s.around(s.text)
	seen := map[string]bool{spaced(premise): true}
	// pair says f in one of its wordings, if the truth table bears the label out.
	pair := func(pairs []Pair, f form, label, relation string) []Pair {
		w := &wordings{form: f, slot: i, drafts: p.write(&s, f, rearranged)}
		w.drafts = slices.DeleteFunc(w.drafts, func(d draft) bool { return seen[spaced(d.text)] })
		if labelOf(s.form, f) != label || !p.prepare(w) {
			return pairs
		}
		seen[spaced(w.verified[0].text)] = true
		return append(pairs, Pair{Premise: premise, Hypothesis: w.verified[0].text, Label: label, Relation: relation})
	}
	closure, err := p.formulas.extend(s.form)
	if p.fail(err) {
		return nil
	}
	var equivalents, misses []Pair
	for _, f := range closure.forms[1:] {
		equivalents = pair(equivalents, f, Entailment, "equivalent")
	}
	if s.form.kind == necessary { // "only if" for "unless"; in other forms the same form is nearly the same words
		equivalents = pair(equivalents, s.form, Entailment, "equivalent")
	}
	for _, miss := range p.tables.misses[s.form.kind] {
		f := miss.form.rename(func(l literal) literal { return s.form.literals()[l.variable()-1].negated(l < 0) })
		misses = pair(misses, f, NotEntailment, miss.name)
	}
	if equivalents == nil || misses == nil {
		return nil
	}
	return append(equivalents, misses...)
}

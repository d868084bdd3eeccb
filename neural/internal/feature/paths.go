package feature

import (
	"context"
	"slices"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/tokenizer"
)

// A RuleFile is Prolog text that adds to the rules of the extractor.
type RuleFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// NewExtractor returns an extractor with some more rules, and then any further options.
func NewExtractor(rules []RuleFile, further ...extract.Option) (*extract.Extractor, error) {
	var options []extract.Option
	for _, r := range rules {
		options = append(options, extract.WithRules(r.Name, r.Text))
	}
	return extract.New(append(options, further...)...)
}

// Paths reads text for the path head: the sequences of [Pairs], each with its reasoning path.
// That is the atoms of the context, of the question and of one option.
type Paths struct {
	Pairs
	Config    *encoder.PathConfig
	Extractor func() (*extract.Extractor, error) // called for each text, so that a model that reads none needs none
}

// An Atom is an atom of a reasoning path, as far as truncation has left it.
type Atom struct {
	Symbol    string
	Category  extract.Category
	Variables []Variable
	Option    bool // it comes from the option, and not from the context or the question
}

// A Variable is one occurrence of a variable.
type Variable struct {
	extract.Arg
	consequence bool
	tokens      device.Span // within the sequence
}

// A Path is the reasoning path of one option, in words.
type Path struct {
	Atoms []Atom
	Links []encoder.GradedLink
}

// Read implements [Reader], with each statement as an option.
func (r *Paths) Read(text string, statements []string) (*encoder.Input, []Output, error) {
	return r.ReadChoice(context.Background(), Choice{Context: text, Options: statements})
}

// ReadChoice implements [ChoiceReader].
func (r *Paths) ReadChoice(ctx context.Context, q Choice) (*encoder.Input, []Output, error) {
	in, outputs, _, err := r.Describe(ctx, q)
	return in, outputs, err
}

// Describe is ReadChoice, and also returns the path of each sequence.
func (r *Paths) Describe(ctx context.Context, q Choice) (*encoder.Input, []Output, []Path, error) {
	if err := r.checkChoice(q); err != nil {
		return nil, nil, nil, err
	}
	x, err := r.Extractor()
	if err != nil {
		return nil, nil, nil, err
	}
	// The texts go together, so that they share their variables.
	found, err := x.Extract(ctx, slices.Concat([]string{r.clip(q.Context), q.Question}, q.Options)...)
	if err != nil {
		return nil, nil, nil, err
	}
	var paths []Path
	statements := q.statements()
	in, outputs, err := r.readChoice(q, func(s *encoder.Sequence, t *tokenized) {
		var p Path
		p.add(found[0], t.context, t.pair.Context, 0, false)
		p.add(found[1], t.statement, t.pair.Question, 0, false)
		p.add(found[2+t.option], t.statement, t.pair.Question, len(statements[t.option])-len(q.Options[t.option]), true)
		if len(p.Atoms) == 0 { // there are no words, so the first token stands for them
			p.Atoms = []Atom{{Symbol: "Fact", Variables: []Variable{{Arg: extract.Arg{Var: "A"}, tokens: device.Span{Len: 1}}}}}
		}
		if r.Config.UsesGradedLinks() {
			p.Links = gradedLinks(p.Atoms)
		}
		s.Atoms, s.Links, paths = r.number(p.Atoms), p.Links, append(paths, p)
	})
	return in, outputs, paths, err
}

// add appends the atoms of a text that starts at the byte offset of an encoded one, which
// lies at place. A variable with no token left is dropped, and so is an atom with no variable.
func (p *Path) add(atoms []extract.Atom, encoded tokenizer.Encoding, place tokenizer.Range, offset int, option bool) {
	for _, a := range atoms {
		atom := Atom{Symbol: a.Symbol, Category: a.Category, Option: option}
		for i, arg := range a.Args {
			if r := place.Sub(encoded.Cover(offset+arg.Span.Start, offset+arg.Span.End)); r.From < r.To {
				atom.Variables = append(atom.Variables, Variable{arg, i == 1, device.Span{Start: r.From, Len: r.To - r.From}})
			}
		}
		if atom.Variables != nil {
			p.Atoms = append(p.Atoms, atom)
		}
	}
}

// number returns the atoms as the path head takes them.
func (r *Paths) number(atoms []Atom) []encoder.Atom {
	numbered, ids := make([]encoder.Atom, len(atoms)), map[string]int{}
	for i, a := range atoms {
		numbered[i] = encoder.Atom{Symbol: 1 + slices.Index(r.Config.Symbols, a.Symbol), Category: int(a.Category)}
		for _, v := range a.Variables {
			if _, ok := ids[v.Var]; !ok {
				ids[v.Var] = len(ids)
			}
			numbered[i].Variables = append(numbered[i].Variables,
				encoder.Variable{ID: ids[v.Var], Tokens: v.tokens, Negated: v.Negated, Consequence: v.consequence})
		}
	}
	return numbered
}

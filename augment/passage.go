package augment

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/logictool/logictool/extract"
)

// A passage is the work on one sample.
type passage struct {
	*Augmenter
	sample
	ctx context.Context
	rng *rand.Rand
	err error // the first

	path        extract.Path
	variables   []variable   // by number less one
	sentences   []*sentence  // by atom; nil for one that was not recognised
	permissions []permission // by atom
	search      search
}

// A variable is a statement of the text, or a part of a Fact.
type variable struct {
	name     string
	key      string // its normal form
	mentions int    // how many arguments have it
}

func (a *Augmenter) newPassage(ctx context.Context, s sample) (*passage, error) {
	paths, err := a.extractor.Extract(ctx, s.text)
	if err != nil {
		return nil, err
	}
	p := &passage{Augmenter: a, sample: s, ctx: ctx, rng: s.random(a.options.Seed), path: paths[0]}
	p.search.formulas = a.formulas
	if p.chainsForward() {
		p.search.formulas = a.forward
	}
	numbers := map[string]literal{}
	for _, atom := range p.path {
		var args [2]literal
		for j, arg := range atom.Args {
			if numbers[arg.Var] == 0 {
				numbers[arg.Var] = p.newVariable(arg.Var, arg.Key)
			}
			args[j] = numbers[arg.Var]
			p.variables[args[j]-1].mentions++
			if arg.Negated {
				args[j] = -args[j]
			}
		}
		p.search.slots = append(p.search.slots, slot{form: form{kinds[atom.Category], args[0], args[1]}})
	}
	for i := range p.path {
		p.sentences = append(p.sentences, p.recognise(i))
	}
	p.permissions = p.permit()
	return p, nil
}

func (p *passage) newVariable(name, key string) literal {
	p.variables = append(p.variables, variable{name: name, key: key})
	return literal(len(p.variables))
}

// fail records err, and reports whether the work has failed.
func (p *passage) fail(err error) bool {
	if p.err == nil {
		p.err = err
	}
	return p.err != nil
}

// shared reports whether another argument has a variable of f.
func (p *passage) shared(f form) bool {
	return slices.ContainsFunc(f.literals(), func(l literal) bool { return p.variables[l.variable()-1].mentions > 1 })
}

// changes returns the edits that change the path.
func (p *passage) changes() []choice {
	p.markPremises()
	for i, s := range p.sentences {
		sl := &p.search.slots[i]
		if sl.rewritable = s != nil && p.permissions[i] >= inPlace; sl.rewritable && sl.form.kind == fact && !p.shared(sl.form) {
			sl.inner = s.form
		}
	}
	choices, err := p.search.choices()
	if p.fail(err) {
		return nil
	}
	for _, c := range choices {
		for i := range c {
			switch e := &c[i]; e.action {
			case replace:
				e.words = &wordings{form: e.form, slot: e.slot, drafts: p.write(p.sentences[e.slot], e.form, p.permissions[e.slot])}
			case add:
				e.words = &wordings{form: e.form, slot: e.slot, added: true, drafts: p.derived(e.form, e.slot)}
			}
		}
	}
	return choices
}

// rewordings returns the edits that leave the path as it is.
func (p *passage) rewordings() []choice {
	var choices []choice
	for i, sl := range p.search.slots {
		if p.permissions[i] == verbatim {
			continue
		}
		drafts := p.synonyms(&p.path[i], p.sentences[i] != nil && sl.form.kind != fact)
		if s := p.sentences[i]; s != nil && sl.form.kind != fact {
			drafts = append(drafts, p.write(s, sl.form, p.permissions[i])...)
		}
		if len(drafts) > 0 {
			choices = append(choices, choice{{action: replace, slot: i, form: sl.form, words: &wordings{form: sl.form, slot: i, drafts: drafts}}})
		}
	}
	return choices
}

// writable returns the choices less the edits that have no good words.
func (p *passage) writable(choices []choice) []choice {
	var kept []choice
	for _, c := range choices {
		if usable := slices.DeleteFunc(c, func(e edit) bool { return e.action != drop && !p.prepare(e.words) }); len(usable) > 0 {
			kept = append(kept, usable)
		}
	}
	return kept
}

// Package extract turns English into the logical atoms of PathReasoner: one
// atom a sentence, made of a function symbol and one or two variables.
//
//	We walk unless it rains.    Unless(A, ¬B)    A: it rains    B: We walk
//
// The function symbols are listed in lexicon.pl, and the rules that choose the
// outermost one are in the other .pl files. They run on package logic, and
// [WithRules] adds to them.
package extract

import (
	"context"
	"embed"
	"fmt"
	"strings"
	"sync"

	"github.com/logictool/logictool/extract/english"
	"github.com/logictool/logictool/logic"
)

//go:embed *.pl
var builtin embed.FS

// An Extractor finds atoms. It is safe for concurrent use.
type Extractor struct {
	query   *logic.Stmt
	lexicon lexicon
	classes *classes
	spare   sync.Pool // of *sentence, for their buffers
}

// An Option configures an [Extractor].
type Option func(*config)

type config struct {
	rules         []rules
	steps, memory int64
}

// The solver's limits on one sentence, or on loading one text of rules. The built-in rules stay far below them.
const (
	DefaultMaxSteps  = 50_000_000
	DefaultMaxMemory = 256 << 20 // bytes
)

// WithLimits replaces [DefaultMaxSteps] and [DefaultMaxMemory].
func WithLimits(steps, memory int64) Option {
	return func(c *config) { c.steps, c.memory = steps, memory }
}

type rules struct{ name, text string }

// place returns the name of the file, with the line on which words first stand in it.
func (r rules) place(words string) string {
	before, _, found := strings.Cut(r.text, `"`+words+`"`)
	if !found {
		return r.name
	}
	return fmt.Sprintf("%s:%d", r.name, strings.Count(before, "\n")+1)
}

// WithRules adds the Prolog text source, usually lines like those of lexicon.pl,
// to the built-in rules. A line replaces earlier ones for the same words.
// Errors begin with name. The text can open no file.
func WithRules(name, source string) Option {
	return func(c *config) { c.rules = append(c.rules, rules{name, source}) }
}

// New returns an Extractor.
func New(options ...Option) (*Extractor, error) {
	c := config{steps: DefaultMaxSteps, memory: DefaultMaxMemory}
	for _, option := range options {
		option(&c)
	}
	ctx := context.Background() // the solver's step limit bounds a user's directives
	p := logic.New()
	p.MaxSteps, p.MaxMemory = c.steps, c.memory
	if err := register(p); err != nil {
		return nil, err
	}
	files, err := builtin.ReadDir(".")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		text, err := builtin.ReadFile(file.Name())
		if err == nil {
			err = p.Consult(ctx, file.Name(), string(text))
		}
		if err != nil {
			return nil, err
		}
	}
	x := &Extractor{spare: sync.Pool{New: func() any { return new(sentence) }}}
	x.lexicon.lines = map[string]bool{}
	for _, r := range append([]rules{{name: "lexicon.pl"}}, c.rules...) { // the first is read already
		if err = p.Consult(ctx, r.name, r.text); err != nil {
			return nil, err
		}
		if err = x.lexicon.update(ctx, p, r); err != nil {
			return nil, err
		}
		if x.classes, err = readClasses(ctx, p); err != nil {
			return nil, fmt.Errorf("%s: %w", r.name, err)
		}
	}
	if x.query, err = p.Prepare("sentence(?, ?, Start, Openers, Link)"); err != nil {
		return nil, err
	}
	return x, nil
}

// Extract returns the reasoning path of each text. The texts share their
// variables, so pass the context, question and options of a sample together.
func (x *Extractor) Extract(ctx context.Context, texts ...string) ([]Path, error) {
	s := x.spare.Get().(*sentence)
	defer x.spare.Put(s)
	ctx = context.WithValue(ctx, sentenceKey{}, s)
	paths := make([]Path, len(texts))
	var vars variables
	for i, text := range texts {
		split := english.Sentences(text)
		readable := english.IsEnglish(text)
		paths[i] = make(Path, len(split))
		var v voices
		for j, source := range split {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			s.load(x, text, source, readable)
			r, err := x.analyse(ctx, s)
			if err != nil {
				return nil, fmt.Errorf("rules failed on %.60q: %w", source.Text, err)
			}
			atom := &paths[i][j]
			*atom = s.atom(r)
			v.place(atom, source, r.local)
			vars.add(atom, s.normals(atom, r))
		}
	}
	vars.name()
	return paths, nil
}

// voices follows who is speaking through one text.
type voices struct {
	speaker    string
	turn       int // the Scope of the current turn
	quotation  int // the current quotation's number
	quoteScope int
	scopes     int
}

func (v *voices) newScope() int {
	v.scopes++
	return v.scopes
}

// place fills in the Speaker and Scope of the next atom.
func (v *voices) place(a *Atom, source english.Sentence, local bool) {
	if strings.EqualFold(source.Speaker, "conclusion") {
		a.Conclusion = true
	} else if source.Speaker != "" {
		v.speaker, v.turn = source.Speaker, v.newScope()
	}
	a.Speaker, a.Scope = v.speaker, v.turn
	switch {
	case a.Reported || local || a.Quoted && source.Quotation == 0:
		a.Scope = v.newScope()
	case a.Quoted:
		if source.Quotation != v.quotation {
			v.quotation, v.quoteScope = source.Quotation, v.newScope()
		}
		a.Scope = v.quoteScope
	}
}

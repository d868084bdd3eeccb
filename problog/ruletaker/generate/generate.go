// Package generate invents theories, draws the probabilities of their rules,
// and chooses balanced questions about them.
package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"unicode"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// ErrNoQuestions is why a given theory may be left out, although it can be solved.
var ErrNoQuestions = errors.New("has no balanced pair of questions")

// A Problem is a solved theory with its questions.
type Problem struct {
	*proof.Solution
	Questions []Question
	Chain     dataset.Chain // with Settings.Rules, what RuleBERT's records of it have in common
}

// A Question is asked in the words of Text.
type Question struct {
	theory.Question
	Text string
}

// A Generator makes a run of problems, whose questions it balances together.
type Generator struct {
	settings Settings
	rng      *rand.Rand
	asker    *asker
	author   author
}

// New starts the run of a number, which depends on no other run. The settings
// must come from [Settings.Checked].
func New(s Settings, run int) *Generator {
	return &Generator{
		settings: s,
		rng:      rand.New(rand.NewPCG(theory.Scramble(s.stream()), theory.Scramble(uint64(run)))),
		asker:    newAsker(s.Depth),
		author:   author{vocabulary: s.Vocabulary, depth: s.Depth},
	}
}

// Invent returns a new problem.
func (g *Generator) Invent(ctx context.Context) (*Problem, error) {
	try, tries := g.invent, 2000
	if g.settings.Rules != nil {
		try = g.chain
	}
	if Part(g.settings.Split) != "" {
		tries *= 10
	}
	for range tries {
		p, err := try(ctx)
		if err = cmp.Or(err, ctx.Err()); err != nil || p != nil && len(p.Questions) > 0 {
			return p, err
		}
	}
	return nil, fmt.Errorf("%d tries gave no theory of this depth; lower the depth, or give more words or rules", tries)
}

func (g *Generator) invent(ctx context.Context) (*Problem, error) {
	t := g.author.write(g.rng)
	if t == nil || !g.settings.admits(t) {
		return nil, nil
	}
	s, err := compileHedged(ctx, t, proof.Limits{})
	if err != nil {
		return nil, err
	}
	return g.weighAndAsk(s)
}

// Adopt gives probabilities and questions to an existing theory that states none.
// It refuses one if some choice of probabilities would leave a fact undefined,
// or make a label seem to contradict the text.
func (g *Generator) Adopt(ctx context.Context, context string) (*Problem, error) {
	t, err := english.Parse(context)
	if err != nil {
		return nil, err
	}
	for i := range t.Sentences {
		if s := &t.Sentences[i]; s.IsRule() {
			s.Text = english.WithFirst(unicode.ToLower, s.Text)
		}
	}
	s, err := compileHedged(ctx, t, g.settings.Limits)
	if err != nil {
		return nil, err
	}
	if err := s.CheckSound(); err != nil {
		return nil, err
	}
	p, err := g.weighAndAsk(s)
	if err == nil && len(p.Questions) == 0 {
		return nil, ErrNoQuestions
	}
	return p, err
}

// compileHedged compiles a theory whose rules are about to get probabilities.
func compileHedged(ctx context.Context, t *theory.Theory, limits proof.Limits) (*proof.Solution, error) {
	for i := range t.Sentences {
		if s := &t.Sentences[i]; s.IsRule() {
			s.Probability, s.Hedged = 0.5, true
		}
	}
	s, err := proof.Ground(ctx, t, limits)
	if err != nil {
		return nil, err
	}
	return s, s.Compile(ctx)
}

func (g *Generator) weighAndAsk(s *proof.Solution) (*Problem, error) {
	target, depth := deepest(g.rng, s, g.settings.Depth)
	likely := depth > 0 && g.asker.wantsLikely(g.rng, depth)
	if err := weigh(g.rng, s, g.settings.Wording, g.settings.Depth, target, likely); err != nil {
		return nil, err
	}
	return g.ask(s), nil
}

// ask chooses the questions of a finished theory.
func (g *Generator) ask(s *proof.Solution) *Problem {
	literals := g.asker.ask(g.rng, s)
	p := &Problem{Solution: s, Questions: make([]Question, len(literals))}
	for i, l := range literals {
		p.Questions[i] = Question{theory.Question{Literal: l}, l.String()}
	}
	return p
}

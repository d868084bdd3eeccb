// Package generate invents theories, draws the probabilities of their rules,
// and chooses balanced questions about them.
package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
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
	Text     string
	Solution *proof.Solution // given its evidence
}

// A Generator makes a run of problems, whose questions it balances together.
type Generator struct {
	settings Settings
	rng      *rand.Rand
	asker    *asker
	author   author
	ownWords bool // the words are a user's, so what is written must be read back
}

// New starts the run of a number, which depends on no other run. The settings
// must come from [Settings.Checked].
func New(s Settings, run int) *Generator {
	return &Generator{
		settings: s,
		rng:      rand.New(rand.NewPCG(theory.Scramble(s.stream()), theory.Scramble(uint64(run)))),
		ownWords: s.Adopts || !s.Vocabulary.isDefault(),
		asker:    newAsker(s.Depth),
		author:   author{vocabulary: s.Vocabulary, depth: s.Depth, relational: s.Variables > 1},
	}
}

// maxTooLarge bounds the theories in a row that may pass a limit of the solver, since each takes long to do so.
const maxTooLarge = 50

// Invent returns a new problem. A theory that is too large to solve is dropped for another.
func (g *Generator) Invent(ctx context.Context) (*Problem, error) {
	try, tries := g.invent, 2000
	if g.settings.Rules != nil {
		try = g.chain
	}
	if Part(g.settings.Split) != "" {
		tries *= 10
	}
	tooLarge := 0
	for range tries {
		p, err := try(ctx)
		if proof.IsPastLimit(err) && tooLarge < maxTooLarge {
			tooLarge++
			continue
		}
		if err = cmp.Or(err, ctx.Err()); err != nil || p != nil && len(p.Questions) > 0 {
			return p, err
		}
	}
	return nil, fmt.Errorf("%d tries gave no theory of this depth; lower the depth, or give more words or rules", tries)
}

func (g *Generator) invent(ctx context.Context) (*Problem, error) {
	t := g.author.write(g.rng)
	if t == nil || g.settings.Variables > 1 && !generalise(g.rng, t, g.settings.Variables) || !g.settings.admits(t) {
		return nil, nil
	}
	s, err := g.ground(ctx, t)
	if err != nil {
		return nil, err
	}
	if g.isVaried() && !keepsItsShape(s, g.settings.Depth) {
		return nil, nil
	}
	if err := s.Compile(ctx); err != nil {
		return nil, err
	}
	p, err := g.finish(ctx, s, !g.isVaried())
	if errors.Is(err, english.ErrUnreadable) {
		return nil, nil
	}
	return p, err
}

// isVaried reports whether theories are changed in ways that may spoil what their inventor ensured.
func (g *Generator) isVaried() bool { return g.settings.Variables > 1 || g.settings.UncertainFacts > 0 }

// Adopt gives probabilities and questions to an existing theory that states none.
// It refuses one if some choice of probabilities would leave a fact undefined,
// or make a label seem to contradict the text.
func (g *Generator) Adopt(ctx context.Context, context string) (*Problem, error) {
	r, err := english.Reader{}.Read(context)
	if err != nil {
		return nil, err
	}
	if len(r.Doubts) > 0 { // any question might depend on it
		return nil, r.Doubts[0].Err
	}
	for i := range r.Sentences {
		s := &r.Sentences[i]
		if s.Hedged || s.Implied || s.Conclusion.Phrase || len(r.Evidence) > 0 {
			return nil, fmt.Errorf("%w %q: only plain facts and rules with one conclusion can be given new probabilities", english.ErrUnreadable, s.Text)
		}
		if s.IsRule() && !strings.HasPrefix(s.Text, s.Conclusion.Subject) {
			s.Text = english.WithFirst(unicode.ToLower, s.Text)
		}
	}
	s, err := g.ground(ctx, &r.Theory)
	if err == nil {
		err = s.Compile(ctx)
	}
	if err == nil {
		err = s.CheckSound()
	}
	if err != nil {
		return nil, err
	}
	p, err := g.finish(ctx, s, r.InTemplates && !g.isVaried())
	if err == nil && len(p.Questions) == 0 {
		return nil, ErrNoQuestions
	}
	return p, err
}

// ground grounds a theory whose rules, and some of whose facts, are about to get probabilities.
func (g *Generator) ground(ctx context.Context, t *theory.Theory) (*proof.Solution, error) {
	for i := range t.Sentences {
		if s := &t.Sentences[i]; s.IsRule() {
			s.Probability, s.Hedged = 0.5, true
		}
	}
	hedgeFacts(g.rng, t, g.settings.UncertainFacts)
	return proof.Ground(ctx, t, g.settings.Limits)
}

// finish draws a compiled theory's probabilities, words them, and asks its questions.
func (g *Generator) finish(ctx context.Context, s *proof.Solution, inTemplates bool) (*Problem, error) {
	target, depth := deepest(g.rng, s, g.settings.Depth)
	likely := depth > 0 && g.asker.wantsLikely(g.rng, depth)
	if err := weigh(g.rng, s, g.settings.Wording, g.settings.Depth, target, likely); err != nil {
		return nil, err
	}
	isNatural := g.settings.Wording == english.Natural
	if isNatural { // by numbers of its own, so that the theories and questions are those of the wording with adverbs
		english.Reword(rand.New(rand.NewPCG(g.settings.Seed, s.Theory.Hash())), s.Theory, g.settings.repertoire(s.Theory))
	}
	if isNatural || !inTemplates {
		if english.MarkIndependent(s.Theory); g.ownWords && !english.Means(s.Theory) {
			return nil, fmt.Errorf("%w: with its probabilities, the theory would be read as another", english.ErrUnreadable)
		}
	}
	p := g.ask(s)
	if g.settings.Evidence > 0 {
		return p, g.observe(ctx, p)
	}
	return p, nil
}

// ask chooses the questions of a finished theory.
func (g *Generator) ask(s *proof.Solution) *Problem {
	literals := g.asker.ask(g.rng, s)
	p := &Problem{Solution: s, Questions: make([]Question, len(literals))}
	for i, l := range literals {
		p.Questions[i] = Question{theory.Question{Literal: l}, l.String(), s}
	}
	return p
}

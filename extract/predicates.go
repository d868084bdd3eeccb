package extract

import (
	"errors"
	"fmt"
	"slices"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/logic"
	"github.com/logictool/logictool/logic/syntax"
)

// The predicates through which the rules see a sentence. rules.pl describes them.

type sentenceKey struct{}

var errTooHard = errors.New("the sentence has too many readings")

type predicate func(s *sentence, c *logic.Call) (bool, error)

func register(p *logic.Interpreter) error {
	for _, def := range []struct {
		name  string
		arity int
		body  predicate
	}{
		{"cue", 4, (*sentence).cuePredicate},
		{"cue_at", 4, (*sentence).cueAtPredicate},
		{"has_cue", 3, (*sentence).hasCuePredicate},
		{"token", 2, (*sentence).tokenPredicate},
		{"find", 4, (*sentence).findPredicate},
		{"word", 2, (*sentence).wordPredicate},
		{"verb_form", 2, (*sentence).verbFormPredicate},
		{"parse", 3, (*sentence).parsePredicate},
		{"inner", 3, (*sentence).innerPredicate},
		{"compound", 2, (*sentence).compoundPredicate},
	} {
		err := p.Register(def.name, def.arity, func(c *logic.Call) (bool, error) {
			s, ok := c.Context().Value(sentenceKey{}).(*sentence)
			if !ok {
				return false, fmt.Errorf("%s/%d can only be called while a sentence is read", def.name, def.arity)
			}
			if s.work += 4; s.work+s.Work() > maxWork {
				return false, errTooHard
			}
			return def.body(s, c)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// index reads argument n as the position of a token.
func (s *sentence) index(c *logic.Call, n int) (int, bool) {
	i, ok := c.Int(n)
	return i, ok && i >= 0 && i < len(s.Tokens)
}

// rangeArg reads arguments n and n+1 as a range, and clips it to the sentence.
func (s *sentence) rangeArg(c *logic.Call, n int) parse.Range {
	from, _ := c.Int(n)
	to, _ := c.Int(n + 1)
	return parse.Range{From: max(from, 0), To: min(to, len(s.Tokens))}
}

func (s *sentence) classArg(c *logic.Call, n int) (classSet, error) {
	name, _ := c.Text(n)
	if class := s.classes.byName[name]; class != 0 {
		return class, nil
	}
	return 0, fmt.Errorf("no class of tokens is named %v", c.Arg(n))
}

// each offers, on backtracking, every i from start below end that is wanted.
func each(c *logic.Call, start, end int, wanted func(int) bool, unify func(*logic.Call, int) bool) (bool, error) {
	for i := start; i < end; i++ {
		if !wanted(i) || !unify(c, i) {
			continue
		}
		for next := i + 1; next < end; next++ { // most calls have one answer, and need no choice point
			if wanted(next) {
				c.Retry(func(c *logic.Call) (bool, error) { return each(c, next, end, wanted, unify) })
				break
			}
		}
		return true, nil
	}
	return false, nil
}

func (s *sentence) cuePredicate(c *logic.Call) (bool, error) { return s.eachCue(c, false) }

func (s *sentence) cueAtPredicate(c *logic.Call) (bool, error) { return s.eachCue(c, true) }

func (s *sentence) hasCuePredicate(c *logic.Call) (bool, error) {
	kind, _ := c.Text(0)
	r := s.rangeArg(c, 1)
	return slices.ContainsFunc(s.cues, func(cue cue) bool { return s.offers(&cue, kind, r) }), nil
}

func (s *sentence) offers(cue *cue, kind string, r parse.Range) bool {
	return cue.From >= r.From && cue.To <= r.To && cue.kind == kind && s.opening[cue.From] < r.From
}

func (s *sentence) eachCue(c *logic.Call, atStart bool) (bool, error) {
	kind, _ := c.Text(0)
	r := s.rangeArg(c, 1)
	return each(c, 0, len(s.cues), func(i int) bool {
		return (!atStart || s.cues[i].From == r.From) && s.offers(&s.cues[i], kind, r)
	}, func(c *logic.Call, i int) bool {
		cue := &s.cues[i]
		return c.Unify(3, syntax.NewCompound("cue", syntax.Int(cue.From), syntax.Int(cue.To), cue.category, cue.symbol, cue.options))
	})
}

func (s *sentence) tokenPredicate(c *logic.Call) (bool, error) {
	class, err := s.classArg(c, 1)
	i, ok := s.index(c, 0)
	return ok && s.class[i]&class != 0, err
}

func (s *sentence) findPredicate(c *logic.Call) (bool, error) {
	class, err := s.classArg(c, 0)
	if err != nil {
		return false, err
	}
	r := s.rangeArg(c, 1)
	s.work += max(r.To-r.From, 0) / 8
	return each(c, r.From, r.To,
		func(i int) bool { return s.class[i]&class != 0 && s.opening[i] < r.From },
		func(c *logic.Call, i int) bool { return c.Unify(3, i) })
}

func (s *sentence) wordPredicate(c *logic.Call) (bool, error) {
	i, ok := s.index(c, 0)
	if !ok {
		return false, nil
	}
	if w, bound := c.Text(1); bound {
		return w == s.Tokens[i].Word, nil
	}
	return c.Unify(1, s.Tokens[i].Word), nil
}

func (s *sentence) verbFormPredicate(c *logic.Call) (bool, error) {
	i, ok := s.index(c, 0)
	if !ok {
		return false, nil
	}
	_, forms := word.Verb(s.Tokens[i].Word)
	if forms.Known()&^word.Gerund == 0 {
		return false, nil
	}
	if forms&word.Base != 0 {
		return c.Unify(1, "base"), nil
	}
	return c.Unify(1, "inflected"), nil
}

func (s *sentence) parsePredicate(c *logic.Call) (bool, error) {
	p := s.Clause(s.rangeArg(c, 0))
	return p != nil && c.Unify(2, syntax.NewCompound("c",
		syntax.Int(p.Subject), syntax.Int(p.SubjectEnd), syntax.Int(p.Verb), syntax.Int(p.Main), syntax.Int(p.Cost))), nil
}

func (s *sentence) innerPredicate(c *logic.Call) (bool, error) {
	p := s.Clause(s.rangeArg(c, 0))
	if p == nil {
		return false, nil
	}
	inner := p.Inner
	return each(c, 0, len(inner), func(int) bool { return true }, func(c *logic.Call, i int) bool { return c.Unify(2, inner[i]) })
}

func (s *sentence) compoundPredicate(c *logic.Call) (bool, error) {
	p := s.Clause(s.rangeArg(c, 0))
	return p != nil && p.Compound, nil
}

package problog

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/search"
)

// BoundsTime is how long [Program.AnswersOrBounds] tightens bounds if its context has no deadline.
const BoundsTime = 5 * time.Second

// A Bound holds the probability of a query, given the evidence. It is proved, not estimated.
type Bound struct {
	Query        syntax.Term
	Lower, Upper float64
}

// Bounds tightens a bound on each query until the context's deadline, until all
// are exact, or until half the memory limit is used. It compiles nothing.
func (g *Ground) Bounds(ctx context.Context) ([]Bound, error) {
	const turn = 16 // steps for one query
	r := g.result
	searches := make([]*search.Search, len(r.Queries))
	bytes := 0
	for busy := true; busy; {
		busy = false
		for i := 0; i < len(searches) && bytes < g.maxBytes/2 && ctx.Err() == nil; i++ {
			if searches[i] == nil {
				searches[i] = search.New(r.Program, r.Queries[i], r.Evidence)
			} else {
				bytes -= searches[i].Bytes()
			}
			for step := 0; step < turn && !searches[i].Done(); step++ {
				if _, err := searches[i].Step(); err != nil {
					return nil, g.undefined(i)
				}
			}
			busy, bytes = busy || !searches[i].Done(), bytes+searches[i].Bytes()
		}
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil, ctx.Err()
	}
	bounds := make([]Bound, len(searches))
	for i, s := range searches {
		if bounds[i] = (Bound{Query: g.Term(g.queries[i]), Upper: 1}); s == nil {
			continue
		}
		var consistent bool
		if bounds[i].Lower, bounds[i].Upper, consistent = s.Bounds(); !consistent {
			return nil, g.inconsistency(ctx, nil)
		}
	}
	return bounds, nil
}

func (g *Ground) undefined(query int) error {
	return errorAt(syntax.Pos{}, "NegativeCycle", "Negative cycle detected: %v or the evidence is neither true nor false in some possible world", g.Term(g.queries[query]))
}

// AnswersOrBounds is [Program.Answers], except that it returns bounds in place of
// the answers if exact inference passes the memory limit or the context's
// deadline. It still returns that error if it can prove nothing.
func (p *Program) AnswersOrBounds(ctx context.Context) ([]Answer, []Bound, error) {
	g, err := p.Ground(ctx)
	if err != nil {
		return nil, nil, err
	}
	bounding := g.startBounds(ctx)
	compiled, err := g.evaluated(ctx)
	if passedLimit := hasClass(err, "ResourceError") || errors.Is(err, context.DeadlineExceeded); !passedLimit {
		if bounding.stop(); err != nil {
			return nil, nil, err
		}
		answers, err := g.answers(compiled)
		return answers, nil, err
	}
	bounds, boundsErr := bounding.finish()
	switch {
	case boundsErr != nil:
		return nil, nil, boundsErr
	case !slices.ContainsFunc(bounds, func(b Bound) bool { return b.Lower > 0 || b.Upper < 1 }):
		return nil, nil, err
	}
	return nil, bounds, nil
}

// A bounding runs beside exact inference, which so keeps all the time until a deadline.
type bounding struct {
	needed, done chan struct{}
	cancel       context.CancelFunc
	bounds       []Bound
	err          error
}

// startBounds begins once the bounds are needed, or a quarter of the time to a deadline has passed.
func (g *Ground) startBounds(ctx context.Context) *bounding {
	b := &bounding{needed: make(chan struct{}), done: make(chan struct{})}
	ctx, b.cancel = context.WithCancel(ctx)
	deadline, hasDeadline := ctx.Deadline()
	var due <-chan time.Time
	if hasDeadline {
		due = time.After(time.Until(deadline) / 4)
	}
	go func() {
		defer close(b.done)
		select {
		case <-b.needed:
		case <-due:
		}
		if !hasDeadline {
			deadline = time.Now().Add(BoundsTime)
		}
		ctx, cancel := context.WithDeadline(ctx, deadline)
		defer cancel()
		b.bounds, b.err = g.Bounds(ctx)
	}()
	return b
}

func (b *bounding) finish() ([]Bound, error) {
	defer b.cancel()
	close(b.needed)
	<-b.done
	return b.bounds, b.err
}

func (b *bounding) stop() {
	b.cancel()
	_, _ = b.finish() // all that it can say is that it was stopped
}

package english

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/logic"
	"github.com/logictool/logictool/logic/syntax"
)

//go:embed grammar/*.pl
var grammarFiles embed.FS

// maxParseSteps is over a hundred times what a long sentence needs.
const maxParseSteps = 5_000_000

// A node is a parse tree, a word or a list, as the files in grammar describe them.
type node struct {
	op     string // the functor, or the word
	args   []*node
	number float64

	referred bool // a later pronoun stands for this noun phrase
}

// words returns the items of a list of words.
func (n *node) words() []string {
	list := make([]string, len(n.args))
	for i, item := range n.args {
		list[i] = item.op
	}
	return list
}

// is reports whether the node has the functor, and is no word that is spelt alike.
func (n *node) is(op string) bool { return n.op == op && len(n.args) > 0 }

func nodeOf(t syntax.Term) *node {
	switch t := t.(type) {
	case syntax.Float:
		return &node{number: float64(t)}
	case syntax.Atom:
		return &node{op: string(t)}
	case *syntax.Compound:
		n, args := &node{op: string(t.Functor)}, t.Args
		if items, ok := syntax.Items(t); ok {
			args = items
		}
		for _, arg := range args {
			n.args = append(n.args, nodeOf(arg))
		}
		return n
	}
	return &node{} // a number that nothing fixed
}

// A latitude says which words may be verbs. A sentence is tried with each in
// turn, so that "guard dogs bark" is not about a guard who dogs.
type latitude int

const (
	knownVerbs latitude = iota // of the table, in the present
	rareVerbs                  // also in the past, or more often nouns
	anyVerbs                   // any word that is spelt like one
)

// An attempt is the state of one parse, which the grammar's predicates in Go find in their context.
type attempt struct {
	*lexicon
	latitude latitude
	left     int // the fewest tokens that were left at any point
}

type attemptKey struct{}

var grammar = sync.OnceValues(func() (*logic.Stmt, error) {
	p := logic.New()
	p.MaxSteps = maxParseSteps
	err := registerWords(p)
	names, _ := fs.Glob(grammarFiles, "grammar/*.pl")
	for _, name := range names {
		text, _ := grammarFiles.ReadFile(name)
		err = errors.Join(err, p.Consult(context.Background(), name, string(text)))
	}
	if err != nil {
		return nil, err
	}
	return p.Prepare("call(?, Tree, ?, [])")
})

// registerWords gives the grammar what Go knows of single words. Each predicate takes a word first.
func registerWords(p *logic.Interpreter) (err error) {
	register := func(name string, arity int, holds func(c *logic.Call, w string) bool) {
		err = errors.Join(err, p.Register(name, arity, func(c *logic.Call) (bool, error) {
			w, ok := c.Text(0)
			return ok && holds(c, w), nil
		}))
	}
	current := func(c *logic.Call) *attempt { return c.Context().Value(attemptKey{}).(*attempt) }
	register("content", 1, func(_ *logic.Call, w string) bool { return isContent(w) })
	register("ends_in_ly", 1, func(_ *logic.Call, w string) bool { return isAdverbial(w) })
	register("listed", 2, func(c *logic.Call, list string) bool {
		w, _ := c.Text(1)
		return listed(list, w)
	})
	register("singular", 2, func(c *logic.Call, w string) bool { return c.Unify(1, current(c).singular(w)) })
	register("noun_number", 2, func(c *logic.Call, w string) bool {
		plural := current(c).singular(w) != w
		if !plural && word.Plural(w) == w { // sheep
			return c.Unify(1, "plural") || c.Unify(1, "singular")
		}
		return plural && c.Unify(1, "plural") || !plural && c.Unify(1, "singular")
	})
	register("verb", 3, func(c *logic.Call, w string) bool {
		forms := []string{"singular", "plural"}
		if form, bound := c.Text(1); bound {
			forms = []string{form}
		}
		return slices.ContainsFunc(forms, func(form string) bool {
			third, ok := current(c).verb(w, form)
			return ok && c.Unify(1, form) && c.Unify(2, third)
		})
	})
	return errors.Join(err, p.Register("reached", 1, func(c *logic.Call) (bool, error) {
		left, _ := c.Int(0)
		current(c).left = min(current(c).left, left)
		return true, nil
	}))
}

var verbForms = map[string]word.Form{
	"singular": word.Third, "plural": word.Base, "base": word.Base, "past": word.Past, "participle": word.Participle, "gerund": word.Gerund,
}

// verb returns the third person of a word, if it can be that form of a verb.
func (a *attempt) verb(w, form string) (third string, ok bool) {
	base, forms := word.Verb(w)
	if !isContent(w) && base != "have" && base != "do" {
		return "", false
	}
	needs := knownVerbs
	switch {
	case forms.Known() == 0:
		needs = anyVerbs
	case form == "past" || listed("seldom_verb", base):
		needs = rareVerbs
	}
	return thirdPerson(base), forms&verbForms[form] != 0 && needs <= a.latitude
}

// parses yields the trees of a sentence or a question, the likeliest first. If
// there is none, it yields an error that says where the reading stopped.
func (x *lexicon) parses(start string, tokens []token) iter.Seq2[*node, error] {
	return func(yield func(*node, error) bool) {
		query, err := grammar()
		terms, texts := x.terms(tokens)
		a, found := &attempt{lexicon: x, left: len(terms)}, false
		ctx := context.WithValue(context.Background(), attemptKey{}, a)
		for ; err == nil && a.latitude <= anyVerbs; a.latitude++ {
			var trees *logic.Solutions
			if trees, err = query.Query(ctx, start, terms); err != nil {
				break
			}
			defer trees.Close()
			for trees.Next() {
				var tree syntax.Term
				if err := trees.Scan(&tree); !yield(nodeOf(tree), err) {
					return
				}
				found = true
			}
			err = trees.Err()
		}
		switch {
		case found:
		case errors.Is(err, logic.ErrStepLimit):
			yield(nil, errors.New("it is too long to follow; write it as several sentences"))
		default:
			yield(nil, cmp.Or(err, stoppedAt(terms, texts, a.left)))
		}
	}
}

// stoppedAt explains why tokens have no parse, when the best attempt had some left.
func stoppedAt(terms []syntax.Term, texts []string, left int) error {
	at := len(terms) - left
	for i := range terms {
		w, _ := terms[(at+i)%len(terms)].(syntax.Atom)
		for list, instead := range advice {
			if listed(list, string(w)) {
				return fmt.Errorf("stopped at %q: %s", texts[(at+i)%len(terms)], instead)
			}
		}
	}
	rest := strings.Join(texts[at:], " ")
	instead := `write short statements, as in "Ann is tall", "Ann likes Bob" or "Usually, if someone is tall and likes Bob then they are happy"`
	switch whole := " " + strings.ToLower(strings.Join(texts, " ")) + " "; {
	case hasPrefix(whole, " who ", " which ", " where ", " why "), strings.HasPrefix(whole, " what ") && !strings.Contains(whole, " that "):
		instead = `ask whether one statement holds, as in "Is Ann happy?", or list all that follows`
	case hasPrefix(whole, " not all ", " not every") || strings.Contains(whole, " not always "):
		instead = `it does not say how many or how often; write a share, as in "80% of birds fly"`
	case strings.Contains(whole, " and ") && strings.Contains(whole, " or "):
		instead = `group "and" and "or", as in "is ill and either old or weak", or write two rules`
	case left > 0 && isAdverbial(strings.ToLower(texts[max(at-1, 0)])):
		rest, instead = strings.ToLower(texts[max(at-1, 0)]), advice["vague_frequency"]
	}
	if rest == "" {
		return fmt.Errorf("it ends too early, after %q; %s", strings.Join(texts[max(at-2, 0):], " "), instead)
	}
	return fmt.Errorf("stopped at %q: %s", excerpt(rest), instead)
}

package extract

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/logic/syntax"
)

// An analysis is the answer of sentence/5 in rules.pl.
type analysis struct {
	category   Category
	symbol     string
	opener     parse.Range
	args       []parse.Range
	connective []parse.Range
	inverted   int // the auxiliary that the condition lacks, or -1

	denies, loose, conclusion, reported, local bool
}

// The terms of rules.pl, as Scan fills them.
type (
	cueTerm struct {
		From, To         int
		Category, Symbol string
		Options          []syntax.Term
	}
	linkTerm struct {
		Cue       cueTerm
		Near, Far parse.Range
		Marks     []syntax.Term
	}
)

func (c *cueTerm) has(option syntax.Atom) bool {
	return slices.Contains(c.Options, syntax.Term(option))
}

// analyse runs the rules on s.
func (x *Extractor) analyse(ctx context.Context, s *sentence) (analysis, error) {
	a := analysis{symbol: Fact.String(), inverted: -1}
	start := s.all.From
	var openers []cueTerm
	var links []linkTerm
	if s.needsRules() {
		err := x.query.QueryRow(ctx, s.all.From, s.all.To).Scan(&start, &openers, &links)
		if s.unread = errors.Is(err, errTooHard); err != nil && !s.unread {
			return a, err
		}
	}
	for _, o := range openers { // the first names the atom, unless a later one draws a conclusion
		if draws := o.has("conclusion"); a.connective == nil || draws && !a.conclusion {
			a.symbol, a.conclusion, a.connective = o.Symbol, draws, []parse.Range{{From: o.From, To: o.To}}
		}
	}
	a.opener = parse.Range{From: s.all.From, To: start}
	if len(links) == 0 {
		a.args = []parse.Range{{From: start, To: s.all.To}}
	} else if err := a.link(&links[0]); err != nil {
		return a, err
	}
	for _, ranges := range [...][]parse.Range{a.args, a.connective} {
		for i, r := range ranges {
			if r.From < 0 || r.From > r.To || r.To > len(s.Tokens) || a.inverted >= len(s.Tokens) {
				return a, fmt.Errorf("tokens %d-%d are not in the sentence", r.From, r.To)
			}
			ranges[i] = s.trim(s.pastQuote(r))
		}
	}
	if a.category != Fact && (a.args[0].From == a.args[0].To || a.args[1].From == a.args[1].To) {
		a = analysis{symbol: Fact.String(), inverted: -1, args: []parse.Range{s.all}, conclusion: a.conclusion}
	}
	return a, nil
}

func (a *analysis) link(l *linkTerm) error {
	if err := a.category.UnmarshalText([]byte(l.Cue.Category)); err != nil {
		return err
	}
	a.symbol = l.Cue.Symbol
	a.args = []parse.Range{l.Near, l.Far}
	a.connective = []parse.Range{{From: l.Cue.From, To: l.Cue.To}}
	for _, mark := range slices.Concat(l.Cue.Options, l.Marks) {
		switch mark {
		case syntax.Atom("converse"):
			slices.Reverse(a.args)
		case syntax.Atom("denies"):
			a.denies = true
		case syntax.Atom("loose"):
			a.loose = true
		case syntax.Atom("conclusion"):
			a.conclusion = true
		case syntax.Atom("reported"):
			a.reported = true
		case syntax.Atom("local"):
			a.local = true
		}
		if c, ok := mark.(*syntax.Compound); ok {
			first, _ := c.Args[0].(syntax.Int)
			last, _ := c.Args[len(c.Args)-1].(syntax.Int)
			switch c.Functor {
			case "with":
				a.connective = append(a.connective, parse.Range{From: int(first), To: int(last)})
			case "inverted":
				a.inverted = int(first)
			}
		}
	}
	slices.SortFunc(a.connective, func(p, q parse.Range) int { return cmp.Compare(p.From, q.From) })
	return nil
}

// atom returns all of the atom but its variables and its voice.
func (s *sentence) atom(a analysis) Atom {
	s.Opener, s.Connective, s.Parts = a.opener, a.connective, a.args
	atom := Atom{
		Sentence: s.source.Text, Span: Span{s.source.Start, s.source.End},
		Category: a.category, Symbol: a.symbol, Args: make([]Arg, len(a.args)),
		Conclusion: a.conclusion, Reported: a.reported, Unread: s.unread, Tree: s.Tree,
	}
	body := a.args[0]
	for i, r := range a.args {
		span := s.span(r)
		atom.Args[i] = Arg{Text: s.text[span.Start:span.End], Span: span, Denied: a.denies && i == 1}
		atom.Args[i].Clause = !s.unread && (i > 0 || a.inverted < 0) && s.Clause(r) != nil && !s.IsLetter(r)
		body = parse.Range{From: min(body.From, r.From), To: max(body.To, r.To)}
	}
	for _, r := range a.connective {
		if r.From < r.To {
			atom.Connective = append(atom.Connective, s.span(r))
		}
		if a.category != Fact {
			body = parse.Range{From: min(body.From, r.From), To: max(body.To, r.To)}
		}
	}
	for _, c := range s.cues { // "The plan, therefore, fails"
		atom.Conclusion = atom.Conclusion || c.concludes && c.kind == opener && (c.floats || c.From == a.args[len(a.args)-1].From)
		unnamed := a.category == Fact && a.connective == nil && atom.Connective == nil
		if unnamed && c.concludes && c.floats && c.kind == opener {
			atom.Symbol, atom.Connective = string(c.symbol.(syntax.Atom)), []Span{s.span(c.Range)}
		}
	}
	atom.Body = s.span(body)
	quotesBefore := s.count(`"`, parse.Range{From: 0, To: body.From})
	atom.Quoted = quotesBefore%2 == 1 || quotesBefore == 0 && s.source.Quotation > 0
	asks := s.count("?", parse.Range{From: body.From, To: len(s.Tokens)}) > 0
	movable := s.balanced(a.args) && !s.hasMarkup(body) && !s.endsAbbreviation(body.To) // whose full stop could not move with it
	states := a.category != Fact || atom.Args[0].Clause
	atom.Exact = !a.loose && !s.unread && !asks && movable && states
	return atom
}

func (s *sentence) count(word string, r parse.Range) (n int) {
	for i := r.From; i < r.To; i++ {
		if s.Tokens[i].Word == word {
			n++
		}
	}
	return n
}

// hasMarkup reports whether anything but white space lies between the tokens of r.
func (s *sentence) hasMarkup(r parse.Range) bool {
	text := s.text[s.source.Body:]
	for i := r.From + 1; i < r.To; i++ {
		if gap := text[s.Tokens[i-1].End:s.Tokens[i].Start]; len(gap) > 1 && strings.TrimSpace(gap) != "" {
			return true
		}
	}
	return false
}

// balanced reports whether each range closes the brackets and quotations that it opens.
func (s *sentence) balanced(ranges []parse.Range) bool {
	return !slices.ContainsFunc(ranges, func(r parse.Range) bool {
		return s.count(`"`, r)%2 == 1 || s.count("(", r) != s.count(")", r)
	})
}

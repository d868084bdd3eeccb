package augment

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/phrase"
	"github.com/logictool/logictool/extract/english/word"
)

// A sentence is one that was recognised from its first word to its last: a lead, a body and a full stop.
type sentence struct {
	lead, tail string     // what stays: "Ann: Therefore, " and "."
	text       string     // of the body
	capital    bool       // the body begins the sentence
	limit      permission // what the lead and the tail allow
	form       form
	body       construction
}

// around returns the sentence with another body.
func (s *sentence) around(body string) string {
	if s.capital {
		body = phrase.Capitalize(body)
	}
	return s.lead + body + s.tail
}

// recognise returns the sentence of atom i, or nil if any word of it is not accounted for.
func (p *passage) recognise(i int) *sentence {
	atom, f := &p.path[i], p.search.slots[i].form
	const near = 2000 // bytes on each side, so that the work grows only with the length of the text
	src := phrase.Source{Tree: atom.Tree, Around: p.text[max(atom.Span.Start-near, 0):min(atom.Span.End+near, len(p.text))]}
	body, limit := bodyOf(atom)
	if limit == verbatim || f.circular() {
		return nil
	}
	if f.kind == fact {
		body = innerBody(src.Tree, body)
	}
	offset := atom.Span.End - len(src.Text)
	start, end := offset+src.Tokens[body.From].Start, offset+src.Tokens[body.To-1].End
	text := p.text[start:end]
	s := &sentence{
		lead: p.text[atom.Span.Start:start], text: text, tail: p.text[end:atom.Span.End],
		capital: body.From == 0 && phrase.Capitalize(text) == text, form: f, limit: limit,
	}
	var ok bool
	if f.kind == fact {
		ok = p.recogniseFact(s, src, body, p.variables[f.a.variable()-1].name)
	} else {
		ok = p.recogniseLink(s, src, atom)
	}
	mayBeRelative := body.From > 1 && src.Word(body.From-1) == "that" && src.Tag(body.From-2) == "NN"
	if c, isLink := s.body.(*conditional); isLink && c.restated && mayBeRelative {
		return nil // in "the claim that she has to refute in order to win", the verb has its object outside
	}
	if !ok || p.tables.has(text, "definition", "specification") {
		return nil
	}
	return s
}

// bodyOf returns the tokens of the atom's arguments and connective, and what the rest of the sentence allows for them.
func bodyOf(atom *extract.Atom) (parse.Range, permission) {
	tree := atom.Tree
	if atom.Unread || atom.Quoted {
		return parse.Range{}, verbatim
	}
	ranges := tree.Parts
	if atom.Category != extract.Fact {
		ranges = slices.Concat(ranges, tree.Connective)
	}
	body, covered := ranges[0], 0
	for _, r := range ranges {
		body, covered = parse.Range{From: min(body.From, r.From), To: max(body.To, r.To)}, covered+r.Len()
	}
	const commas = 1
	if tree.Opener.From > 0 || body.Len() == 0 || body.Len()-covered > commas {
		return body, verbatim
	}
	return body, min(leadAllows(tree, parse.Range{From: tree.Opener.To, To: body.From}), tailAllows(tree, parse.Range{From: body.To, To: len(tree.Tokens)}))
}

// leadAllows reads what stands between the opener and the body: nothing, a frame, or words that a pause or a "that" ends.
func leadAllows(tree *parse.Tree, r parse.Range) permission {
	end := r.To - 1
	if w := tree.Word(end); w == "but" || w == "and" || w == "yet" || w == "so" {
		end--
	}
	switch w := tree.Word(end); {
	case r.Len() == 0 || isFrame(tree, r):
		return removable
	case (w == "," || w == ";" || w == "that" && end == r.To-1) && isOutside(tree, r):
		return inPlace
	}
	return verbatim
}

// tailAllows reads what follows the body: a stop, or another statement.
func tailAllows(tree *parse.Tree, r parse.Range) permission {
	from := r.From + 1
	if w := tree.Word(from); w == "but" || w == "yet" || w == "and" || w == "for" {
		from++
	}
	switch w := tree.Word(r.From); {
	case r.Len() == 0 || r.Len() == 1 && (w == "." || w == ";"):
		return removable
	case tree.Word(from) == "that" || tree.Word(from) == "this": // it may stand for a clause that a rewrite would deny
		return verbatim
	case (w == ";" || w == "," && from > r.From+1) && tree.Clause(parse.Range{From: from, To: r.To}) != nil && tree.Find(r, "otherwise") < 0:
		return inPlace
	}
	return verbatim
}

// isOutside reports whether r has no condition or quotation, which the body could be set against or be part of.
func isOutside(tree *parse.Tree, r parse.Range) bool {
	return !slices.ContainsFunc(tree.Tokens[r.From:r.To], func(t parse.Token) bool { return entangling[t.Word] || t.Tag == "SYM" })
}

var entangling = word.NewSet(`if unless whether otherwise " : __`)

// innerBody returns the statement of a Fact that may have a form: what follows a frame, or the one of two statements that compares or quantifies.
func innerBody(tree *parse.Tree, body parse.Range) parse.Range {
	for that := body.From; that+1 < body.To; that++ {
		if isFrame(tree, parse.Range{From: body.From, To: that + 1}) {
			body.From = that + 1
			break
		}
	}
	mayHaveForm := func(r parse.Range) bool { return tree.Find(r, "than") >= 0 || quantifiers[tree.Word(r.From)] }
	for i := body.From; i < body.To-2; i++ {
		left, right := parse.Range{From: body.From, To: i}, parse.Range{From: i + 1, To: body.To}
		next := tree.Word(i + 1)
		switch opener := tree.Word(body.From); {
		case tree.Word(i) == ";":
		case tree.Word(i) != ",":
			continue
		case next == "but" || next == "and" || next == "yet":
			right.From++
		case opener == "although" || opener == "though":
			left.From++
		default:
			continue
		}
		if !mayHaveForm(left) && !mayHaveForm(right) || tree.Clause(left) == nil || tree.Clause(right) == nil {
			continue
		}
		if !mayHaveForm(left) || tree.Find(left, "than") < 0 && mayHaveForm(right) {
			return right
		}
		if tree.Roles(right)&(word.Pronoun|word.Pointer|word.Comparative|word.Additive) == 0 { // the rest does not lean on it
			return left
		}
	}
	return body
}

var quantifiers = word.NewSet("all every everyone any anyone anything no nobody none only some not")

// assertions are the words after which "that" brings in a claim, whose exact words do not matter.
var assertions = word.NewSet(`show find indicate suggest reveal demonstrate establish confirm prove conclude infer follow mean
	claim argue maintain hold believe think report say state know see discover determine observe note contend assert clear true obvious evident`)

// isFrame reports whether r is like "critics claim that" or "it follows that".
func isFrame(tree *parse.Tree, r parse.Range) bool {
	const longest = 16
	plain := word.Attitude | word.Pronoun | word.Pointer | word.Quantifier | word.Indefinite | word.Comma | word.Linker
	if r.Len() < 3 || r.Len() > longest || tree.Word(r.To-1) != "that" {
		return false
	}
	verb, _ := word.Verb(tree.Word(r.To - 2))
	asserts := tree.Tokens[r.To-2].IsVerb() && assertions[verb] || tree.Word(r.To-3) == "is" && assertions[tree.Word(r.To-2)]
	return asserts && tree.Roles(r)&^plain == 0
}

// wordsOf returns the words of the ranges, in lower case.
func wordsOf(tree *parse.Tree, ranges ...parse.Range) string {
	var words []string
	for _, r := range ranges {
		for i := r.From; i < r.To; i++ {
			words = append(words, tree.Word(i))
		}
	}
	return strings.Join(words, " ")
}

// recogniseFact reads a statement that has a form of its own. Its parts get the variables name1 and name2.
func (p *passage) recogniseFact(s *sentence, src phrase.Source, body parse.Range, name string) bool {
	parts := func(k kind, deniesA, deniesB bool) (a, b literal) {
		a, b = p.newVariable(name+"1", "").negated(deniesA), p.newVariable(name+"2", "").negated(deniesB)
		s.form = form{k, a, b}
		return a, b
	}
	switch {
	case src.Find(body, "either") >= 0:
		first, second, ok := src.Alternatives(body)
		if !ok || first.Modal != "" && first.Modal != "will" {
			return false
		}
		a, b := parts("or", first.Negative, second.Negative)
		if first.Modal == "will" {
			first = first.WithModal("")
		}
		c := &conditional{parts: [2]part{{first, a}, {second, b}}, necessary: true, afterOthers: true}
		s.body = c
		return c.isWhole()
	case src.Find(body, "than") >= 0:
		statement, ok := src.Statement(body)
		if !ok {
			return false
		}
		c, ok := statement.Comparison()
		if ok {
			a, _ := parts("more", false, false)
			s.body = comparison{c, a}
		}
		return ok
	case src.Role(body.From) != 0:
		statement, ok := src.Statement(body)
		if !ok {
			return false
		}
		q, ok := statement.Quantified()
		k := p.tables.readings[q.Quantifier]
		// "All swans are not white" can mean that none is, or that some are not.
		if !ok || k == "" || q.Terms[1].Negative && k != "some" && q.Quantifier != "any" {
			return false
		}
		a, b := parts(k, q.Terms[0].Negative, q.Terms[1].Negative)
		s.body = quantified{
			Quantified: q, says: [2]literal{a, b},
			precedes: body.To+1 < len(src.Tokens), follows: src.Find(parse.Range{From: src.Opener.To, To: body.From}, ",") >= 0,
		}
		return true
	}
	return false
}

// recogniseLink reads the two parts of a conditional or a cause.
func (p *passage) recogniseLink(s *sentence, src phrase.Source, atom *extract.Atom) bool {
	connective := strings.TrimSuffix(wordsOf(src.Tree, src.Connective...), " then")
	c := &conditional{causal: s.form.kind == cause, afterOthers: atom != &p.path[0], necessary: s.form.kind == necessary, connective: connective}
	says := [2]literal{s.form.a, s.form.b.negated(atom.Args[1].Denied)}
	var condition, main phrase.Statement
	var ok bool
	switch {
	case atom.Symbol == "ToMust" || atom.Symbol == "InOrderTo":
		condition, main, ok = readPurpose(src, connective)
		c.restated = true
	case p.tables.readings[connective] == s.form.kind:
		condition, main, ok = readClauses(src, atom)
	}
	if !ok {
		return false
	}
	mainFirst := src.Parts[1].From < src.Parts[0].From
	if goal, prospective := condition.Goal(); prospective && connective == "if" {
		// "If we are to win, we must train" is "we can win only if we train".
		condition, ok = main.Requirement()
		main, mainFirst, says = goal, !mainFirst, [2]literal{says[1], says[0]}
		c.restated, c.necessary = true, true
	}
	c.parts = [2]part{{condition, says[0]}, {main, says[1]}}
	if mainFirst {
		c.parts[0], c.parts[1], c.condition = c.parts[1], c.parts[0], 1
		c.setOff = !c.restated && src.Parts[1].From < src.Parts[0].From && src.Word(src.Connective[len(src.Connective)-1].From-1) == ","
	}
	s.body = c
	return ok && c.isWhole()
}

// readClauses reads the parts of a connective that joins two clauses.
func readClauses(src phrase.Source, atom *extract.Atom) (condition, main phrase.Statement, ok bool) {
	if condition, ok = src.Statement(src.Parts[0]); !ok {
		return condition, main, false
	}
	first := src.Connective[0]
	switch {
	case src.Word(first.From) == "only" && first.To <= src.Parts[0].From && src.Parts[0].From < src.Parts[1].From:
		main, ok = src.Uninverted(src.Parts[1])
	case src.Word(first.From) == "only" && first.From < src.Parts[1].To:
		if main, ok = src.Statement(src.Parts[1]); ok {
			main, ok = main.WithoutOnly()
		}
	case atom.Exact:
		if main, ok = src.Statement(src.Parts[1]); !ok {
			main, ok = src.Fixed(src.Parts[1])
		}
		ok = ok && isOutside(src.Tree, src.Parts[1])
	default:
		ok = false
	}
	return condition, main, ok
}

// readPurpose reads "to win, we must train" as "we can win" only if "we train".
func readPurpose(src phrase.Source, connective string) (means, goal phrase.Statement, ok bool) {
	if means, ok = src.Statement(src.Parts[0]); ok {
		means, ok = means.Requirement()
	}
	if !ok {
		return means, goal, false
	}
	switch strings.TrimPrefix(connective, "in order ") {
	case "for":
		goal, ok = src.PurposeFor(src.Parts[1])
	case "to":
		if src.Parts[1].From < src.Parts[0].From {
			goal, means, ok = src.Purpose(src.Parts[1], means)
		} else {
			means, goal, ok = src.Purpose(src.Parts[1], means)
		}
	default:
		ok = false
	}
	return means, goal, ok
}

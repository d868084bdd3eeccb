package extract

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/logic"
	"github.com/logictool/logictool/logic/syntax"
)

// An entry is one line of the lexicon.
type entry struct {
	file             int
	kind             string
	symbol, category syntax.Term
	options          syntax.Term
	floats           bool // it can stand inside a statement, and is no part of it
	leads            bool // it begins a clause, or follows a pause
	aims             bool // an infinitive must follow soon
	concludes        bool
	links            bool // wherever it stands, it joins two clauses
}

const (
	opener    = "opener"
	lookalike = "lookalike"
	anyWord   = "*"
)

// A trie holds the phrases of the lexicon, a word an edge.
type trie struct {
	next    map[string]*trie
	any     *trie
	entries []*entry
}

// A cue is an entry that matches tokens[from:to].
type cue struct {
	*entry
	parse.Range
}

// A lexicon indexes the connectives of a program.
type lexicon struct {
	trie
	lines map[string]bool // those already indexed
	files int

	symbols []string
}

// Symbols returns the function symbols that x can find, in alphabetical order.
func (x *Extractor) Symbols() []string {
	return slices.Compact(slices.Sorted(slices.Values(append([]string{"Fact"}, x.lexicon.symbols...))))
}

// update indexes what source, the last text that p read, has added. For the same words, that replaces what came before.
func (l *lexicon) update(ctx context.Context, p *logic.Interpreter, source rules) error {
	sols, err := p.Query(ctx, "entry(Kind, Category, Symbol, Words, Options, Fault)")
	if err != nil {
		return err
	}
	defer sols.Close()
	l.files++
	for sols.Next() {
		e := &entry{file: l.files}
		var words, fault string
		if err := sols.Scan(&e.kind, &e.category, &e.symbol, &words, &e.options, &fault); err != nil {
			return fmt.Errorf("%s: %w", source.name, err)
		}
		line := fmt.Sprint(e.kind, e.category, e.symbol, words, e.options)
		if l.lines[line] {
			continue
		}
		l.lines[line] = true
		pattern, err := parsePattern(words)
		if fault != "" {
			err = errors.New(fault)
		}
		if err != nil {
			return fmt.Errorf("%s: connective %q: %w", source.place(words), words, err)
		}
		options, _ := syntax.Items(e.options)
		has := func(option syntax.Atom) bool { return slices.Contains(options, syntax.Term(option)) }
		e.leads = has("fronted") || has("set_off")
		e.floats = has("floats")
		e.aims = has("aim")
		e.concludes = has("conclusion")
		e.links = e.kind == "subordinator" && (len(options) == 0 || has("reduced"))
		l.add(pattern, e)
		if symbol, ok := e.symbol.(syntax.Atom); ok && e.kind != lookalike {
			l.symbols = append(l.symbols, string(symbol))
		}
	}
	if err := sols.Err(); err != nil {
		return fmt.Errorf("%s: %w", source.name, err)
	}
	return nil
}

// A slot is one place in a phrase.
type slot struct {
	choices  [][]string // each is one word, or the tokens of a contraction
	optional bool
}

// maxPhrases bounds the phrases that one line can stand for.
const maxPhrases = 10000

func parsePattern(words string) ([]slot, error) {
	var pattern []slot
	phrases, fixed := 1, false
	for field := range strings.FieldsSeq(words) {
		var s slot
		if field, s.optional = strings.CutPrefix(field, "("); s.optional != strings.HasSuffix(field, ")") {
			return nil, errors.New("brackets go round one word, as in \"provided (that)\"")
		}
		for choice := range strings.SplitSeq(strings.TrimSuffix(field, ")"), "|") {
			if choice == "" {
				return nil, errors.New("a choice is empty")
			}
			s.choices = append(s.choices, spellings(choice)...)
		}
		fixed = fixed || !s.optional && field != anyWord
		if phrases *= len(s.choices) + 1; phrases > maxPhrases {
			return nil, fmt.Errorf("it stands for more than %d phrases; split it", maxPhrases)
		}
		pattern = append(pattern, s)
	}
	if !fixed {
		return nil, errors.New("it needs a word that cannot be left out")
	}
	return pattern, nil
}

// spellings returns the words of the tokens that one choice of a pattern stands for.
func spellings(choice string) [][]string {
	var all [][]string
	if base := strings.ToLower(choice); len(base) > 1 && base != choice && choice == strings.ToUpper(choice) {
		for f := word.Base; f <= word.Gerund; f <<= 1 {
			all = append(all, []string{word.Inflect(base, f)})
		}
		if strings.HasSuffix(base, "el") { // British: fuelled
			all = append(all, []string{base + "led"}, []string{base + "ling"})
		}
		if base == "be" {
			all = append(all, []string{"am"}, []string{"are"}, []string{"were"})
		}
		return all
	}
	var words []string
	for _, t := range parse.Tokenize(choice) {
		words = append(words, t.Word)
	}
	return append(all, words)
}

func (t *trie) add(pattern []slot, e *entry) {
	if len(pattern) == 0 {
		t.entries = slices.DeleteFunc(t.entries, func(old *entry) bool { return old.file < e.file })
		if !slices.Contains(t.entries, e) {
			t.entries = append(t.entries, e)
		}
		return
	}
	if pattern[0].optional {
		t.add(pattern[1:], e)
	}
	for _, words := range pattern[0].choices {
		node := t
		for _, w := range words {
			node = node.child(w)
		}
		node.add(pattern[1:], e)
	}
}

func (t *trie) child(w string) *trie {
	if w == anyWord {
		if t.any == nil {
			t.any = new(trie)
		}
		return t.any
	}
	if t.next[w] == nil {
		if t.next == nil {
			t.next = map[string]*trie{}
		}
		t.next[w] = new(trie)
	}
	return t.next[w]
}

// longest returns the node of the longest phrase that begins tokens, and its length.
func (t *trie) longest(tokens []parse.Token) (best *trie, length int) {
	if t.entries != nil {
		best = t
	}
	if len(tokens) == 0 {
		return best, 0
	}
	for _, next := range [...]*trie{t.next[tokens[0].Word], t.any} {
		if next == nil || next == t.any && !tokens[0].IsWord() {
			continue
		}
		if node, n := next.longest(tokens[1:]); node != nil && n+1 > length {
			best, length = node, n+1
		}
	}
	return best, length
}

// fits rules out, more cheaply than the rules would, most places of common words such as "to", "as" and "were".
func (e *entry) fits(tokens []parse.Token, from, to int, earlier []cue) bool {
	if e.aims {
		return len(tokens) > to+1 && tokens[to].Word != "to" && tokens[to].Word != "be" &&
			slices.ContainsFunc(tokens[to:min(len(tokens), to+12)], func(t parse.Token) bool { return t.Word == "to" })
	}
	if from == 0 || len(earlier) > 0 && earlier[len(earlier)-1].kind == opener && earlier[len(earlier)-1].To == from {
		return true
	}
	if previous := &tokens[from-1]; e.leads {
		return !previous.IsNoun() && !previous.IsVerb() && previous.Tag != "JJ"
	}
	return e.kind != "inversion" || to < len(tokens) && !tokens[to].IsVerb() && !tokens[to].IsAdverb() && tokens[to].Tag != "IN"
}

// appendCues appends the matches in tokens, from left to right. A phrase hides those that overlap it.
func (t *trie) appendCues(cues []cue, tokens []parse.Token) []cue {
	for i := 0; i < len(tokens); {
		node, n := t.longest(tokens[i:])
		if node == nil {
			i++
			continue
		}
		for _, e := range node.entries {
			if e.kind != lookalike && e.fits(tokens, i, i+n, cues) {
				cues = append(cues, cue{e, parse.Range{From: i, To: i + n}})
			}
		}
		i += n
	}
	return cues
}

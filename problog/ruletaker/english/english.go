// Package english reads theories from English, and words their rules.
//
// A sentence is understood whole or refused. The grammar is the DCG in the folder
// grammar, over the lists in words.txt. Its trees are turned into rules twice:
// once to learn how the theory uses each word, and once with that knowledge.
package english

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// The reasons why a text is not read. Errors wrap them, and name the sentence.
var (
	ErrUnreadable = errors.New("unreadable sentence")
	ErrStacked    = errors.New("stacked adverbs")
)

// A Reader reads theories. The zero value knows the adverbs of RuleTaker-pro.
type Reader struct {
	// Adverbs adds adverbs or changes their probabilities. Each is in lower case.
	Adverbs map[string]float64

	// OpenWorld keeps a denial that has a probability as it is. In a closed world it is said of the fact itself.
	OpenWorld bool
}

// A Reading is a theory, with what is needed to read questions about it.
// It belongs to one goroutine at a time.
type Reading struct {
	theory.Theory

	// InTemplates says that every sentence has one of RuleTaker's own forms.
	InTemplates bool

	// Doubts are the rules that the wording leaves open.
	Doubts []Doubt

	reader    Reader
	text      string
	lexicon   *lexicon                   // for a theory in the templates, nil until a question is in none
	questions map[string]theory.Question // the proofs of one theory ask the same facts again and again
}

// ReadingOf returns the reading of a theory that came from no text.
func ReadingOf(t *theory.Theory) *Reading { return &Reading{Theory: *t, InTemplates: true} }

// IsCompound reports whether a fact only stands for a compound statement, such as "Ann is ill or Ann is old".
func (r *Reading) IsCompound(f theory.Fact) bool {
	return r.lexicon != nil && r.lexicon.defined[f.Verb]
}

// Parse reads a context with the usual adverbs.
func Parse(context string) (*theory.Theory, error) {
	r, err := Reader{}.Read(context)
	if err != nil {
		return nil, err
	}
	return &r.Theory, nil
}

// Read reads a context.
func (r Reader) Read(context string) (*Reading, error) {
	if t, ok := r.readTemplates(context); ok {
		return &Reading{Theory: t, InTemplates: true, reader: r, text: context}, nil
	}
	if !strings.ContainsFunc(context, unicode.IsLower) && strings.ContainsFunc(context, unicode.IsUpper) {
		return nil, unreadable(context, errors.New("in capitals, a name looks like any other word; write it in upper and lower case"))
	}
	reading, err := r.readFreely(context)
	if e, ok := errors.AsType[sentenceError](err); ok && strings.Contains(strings.TrimSpace(context), "\n") {
		// The sentence may have been wrapped, so any space in it may be a line end.
		pattern := strings.Join(strings.Fields(regexp.QuoteMeta(strings.TrimSuffix(excerpt(e.sentence), "..."))), `\s+`)
		if place, _ := regexp.Compile(pattern); place != nil && place.MatchString(context) {
			err = fmt.Errorf("line %d: %w", 1+strings.Count(context[:place.FindStringIndex(context)[0]], "\n"), err)
		}
	}
	return reading, err
}

// A parsed sentence is one with its tree.
type parsed struct {
	text string
	tree *node
}

func (r Reader) readFreely(context string) (*Reading, error) {
	x := newLexicon(r, context)
	var all []parsed
	for text := range sentences(context) {
		some, err := x.parseLines(text)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	if err := x.findVariables(all); err != nil {
		return nil, err
	}
	x.learning = true
	_, _ = x.translate(all) // what fails for want of knowledge is tried again
	x.learning = false
	t, err := x.translate(all)
	if err != nil {
		return nil, err
	}
	t.Sentences = append(t.Sentences, x.implications(&t)...)
	sure, doubts := x.compoundRules(&t)
	t.Sentences = append(t.Sentences, sure...)
	for l := range t.Literals {
		x.ranges = x.ranges || !l.IsGround()
	}
	// A doubt is no reason to refuse the whole theory, so the checks take it for a rule.
	checked := theory.Theory{Sentences: slices.Clip(t.Sentences), Evidence: t.Evidence}
	for _, d := range doubts {
		checked.Sentences = append(checked.Sentences, d.Rule)
	}
	if err := x.checkTheory(&checked); err != nil {
		return nil, err
	}
	return &Reading{Theory: t, Doubts: doubts, lexicon: x}, nil
}

// parseLines parses the text up to a full stop. If it has several lines, it is
// either one sentence that was wrapped, or a list of sentences without full stops.
func (x *lexicon) parseLines(text string) ([]parsed, error) {
	var lines []parsed
	var linesErr error
	looksWrapped := false
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); isBlank(line) || line == text {
			continue
		}
		p, err := x.parse(line)
		looksWrapped = looksWrapped || len(lines) > 0 && unicode.IsLower([]rune(line)[0]) && strings.HasSuffix(text, ".")
		lines, linesErr = append(lines, p), cmp.Or(linesErr, err)
	}
	if len(lines) > 0 && linesErr == nil && !looksWrapped {
		return lines, nil
	}
	whole, err := x.parse(strings.Join(strings.Fields(text), " "))
	if err != nil && len(lines) > 0 && (linesErr == nil || !looksWrapped) {
		return lines, linesErr
	}
	return []parsed{whole}, err
}

func (x *lexicon) parse(text string) (parsed, error) {
	if strings.HasSuffix(text, "?") {
		return parsed{}, unreadable(text, errors.New("a theory holds no questions; ask it apart from the theory"))
	}
	for tree, err := range x.parses("sentence", tokenize(text)) {
		return parsed{strings.TrimSpace(bullet.ReplaceAllString(text, "")), tree}, unreadable(text, err)
	}
	return parsed{}, nil
}

type sentenceError struct {
	error
	sentence string
}

func (e sentenceError) Unwrap() error { return e.error }

// unreadable names the sentence in an error, unless that is nil.
func unreadable(sentence string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, ErrStacked):
		return sentenceError{fmt.Errorf("%w in %q: keep one of them", err, excerpt(sentence)), sentence}
	}
	return sentenceError{fmt.Errorf("%w %q: %w", ErrUnreadable, excerpt(sentence), err), sentence}
}

// excerpt keeps an error short when a context has no full stops.
func excerpt(text string) string {
	const limit = 200
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "..."
}

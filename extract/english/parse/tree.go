package parse

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
)

// A Range is Tokens[From:To] of a tree.
type Range struct{ From, To int }

// Len returns the number of tokens in r.
func (r Range) Len() int { return r.To - r.From }

// A Tree is the analysis of one sentence. Its words are split and tagged once, and each range of
// them is read as a clause once, when it is first asked for. So a Tree is for one goroutine at a time.
type Tree struct {
	Text   string // the offsets of the tokens count from its start
	Tokens []Token

	// The outermost construction. It depends on a lexicon of connectives, so package extract fills it in.
	Opener     Range   // "Therefore,"
	Connective []Range // in the order of the text: "if" and "then" are two
	Parts      []Range // the condition and the consequence, or the one statement

	readings []clauseReading
	work     int
}

type clauseReading struct {
	Range
	clause *Clause // nil if the range is no clause
}

// New returns the tree of a sentence.
func New(sentence string) *Tree {
	t := &Tree{Text: sentence, Tokens: Tokenize(sentence)}
	Tag(t.Tokens)
	return t
}

// Clause returns r, less any punctuation at its ends, as a main clause.
// It returns nil for a fragment, a command or an inverted question.
func (t *Tree) Clause(r Range) *Clause {
	r = t.Trim(r)
	t.work += len(t.readings) / 8
	for _, known := range t.readings {
		if known.Range == r {
			return known.clause
		}
	}
	var clause *Clause
	if r.Len() > 0 {
		t.work += 8 * r.Len()
		clause = t.readClause(r)
	}
	t.readings = append(t.readings, clauseReading{r, clause})
	return clause
}

// maxSchema is the most tokens in a sentence whose letters can be statements: "Therefore, if not P, then not Q."
const maxSchema = 10

func (t *Tree) readClause(r Range) *Clause {
	c, ok := mainClause(t.Tokens[r.From:r.To])
	if !ok {
		// A blank or a letter may stand for the verb, and for all that follows it.
		if t.Word(r.To-1) != Blank && !(len(t.Tokens) <= maxSchema && t.IsLetter(r)) {
			return nil
		}
		last := r.Len() - 1
		c = Clause{Range: Range{0, r.Len()}, SubjectEnd: last, Verb: last, Main: last, Not: -1}
	}
	c = c.Shifted(r.From)
	return &c
}

// Work returns a measure of the effort spent on clauses so far, in tokens examined.
func (t *Tree) Work() int { return t.work }

// Trim returns r without the punctuation at its ends.
func (t *Tree) Trim(r Range) Range {
	for r.From < r.To && t.Tokens[r.From].IsPunctuation() {
		r.From++
	}
	for r.From < r.To && t.Tokens[r.To-1].IsPunctuation() {
		r.To--
	}
	return r
}

// IsLetter reports whether r is a capital letter that stands for a statement, as in "If P, then not Q".
func (t *Tree) IsLetter(r Range) bool {
	if r.Len() == 2 && t.Word(r.From) == "not" {
		r.From++
	}
	if r.Len() != 1 {
		return false
	}
	text := t.Tokens[r.From].Text
	return len(text) == 1 && 'A' <= text[0] && text[0] <= 'Z' && text != "I"
}

// Word returns the word of token i, or "" beyond either end.
func (t *Tree) Word(i int) string {
	if i < 0 || i >= len(t.Tokens) {
		return ""
	}
	return t.Tokens[i].Word
}

// Tag returns the tag of token i, or "" beyond either end.
func (t *Tree) Tag(i int) string {
	if i < 0 || i >= len(t.Tokens) {
		return ""
	}
	return t.Tokens[i].Tag
}

// Has reports whether the tokens from i on are the given words.
func (t *Tree) Has(i int, words ...string) bool {
	for j, w := range words {
		if t.Word(i+j) != w {
			return false
		}
	}
	return true
}

// Find returns the first token of r that is the word w, or -1.
func (t *Tree) Find(r Range, w string) int {
	for i := r.From; i < r.To; i++ {
		if t.Word(i) == w {
			return i
		}
	}
	return -1
}

// Roles returns all the roles that the tokens of r have.
func (t *Tree) Roles(r Range) (roles word.Role) {
	for i := r.From; i < r.To; i++ {
		roles |= t.Role(i)
	}
	return roles
}

// Role returns the roles that token i has where it stands.
func (t *Tree) Role(i int) word.Role {
	if i < 0 || i >= len(t.Tokens) {
		return 0
	}
	token := &t.Tokens[i]
	role := word.RoleOf(token.Word)
	switch {
	case token.Tag == "POS", t.Has(i-1, "a", "few"), t.Has(i, "such", "as"), t.Has(i, "those", "who"):
		return 0
	case token.Tag == "JJR" || token.Tag == "RBR":
		return role | word.Comparative
	case token.Tag == "SYM" || token.Word == Blank:
		return word.Mark
	case t.Has(i, "a", "result") && t.Word(i+2) != "of":
		return word.Linker
	case token.Word == "that" && t.points(i), token.Word == "there" && token.Tag != "EX":
		return word.Pointer
	case t.Has(i, "due", "to"), t.Has(i, "so", "that"), t.Has(i, "long", "as"):
		return word.Adverbial
	case token.Word == "even" && (i+1 == len(t.Tokens) || t.Tokens[i+1].IsPunctuation() || t.Word(i+1) == "if" && t.Word(i-1) == "is"):
		return 0
	case token.Word == "just" && token.Tag == "JJ", token.Word == "too" && t.Tag(i+1) == "JJ":
		return 0
	case strings.HasPrefix(token.Word, "fail") && t.Word(i+1) != "to": // "the power fails"
		return 0
	case token.Tag == "JJ" && hasNegativePrefix(token.Word):
		return word.Adverse
	case role == word.Attitude && token.IsNoun():
		return 0
	}
	return role
}

func hasNegativePrefix(adjective string) bool {
	rest, un := strings.CutPrefix(adjective, "un")
	return strings.HasPrefix(adjective, "non") || un && !strings.HasPrefix(rest, "i") && !strings.HasPrefix(rest, "der") && rest != "animous"
}

// points tells the "that" of "that is true" and "in that town" from one that opens a clause.
func (t *Tree) points(i int) bool {
	if i > 0 && t.Tokens[i-1].IsNoun() {
		return false
	}
	opensClause := word.ClassOf(t.Word(i+1))&word.Nominative != 0 || t.Tag(i+1) == "DT" || t.Tag(i+1) == "EX"
	return !opensClause
}

// RelativeClause returns r as a clause whose subject is its first word, "who", "that" or "which", or nil if it is more than that.
func (t *Tree) RelativeClause(r Range) *Clause {
	verb := r.From + 1
	for verb < r.To && t.Tokens[verb].IsAdverb() {
		verb++
	}
	if verb == r.To || !t.Tokens[verb].IsFinite() || slices.ContainsFunc(t.Tokens[verb+1:r.To], func(t Token) bool { return t.IsFinite() }) {
		return nil
	}
	c := &Clause{Range: r, Subject: r.From, SubjectEnd: r.From + 1, Verb: verb}
	c.Main, c.Not = verbGroup(t.Tokens[:r.To], verb)
	return c
}

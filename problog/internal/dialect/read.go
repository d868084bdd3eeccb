// Package dialect reads and writes terms as ProbLog does, which is not quite
// as ISO Prolog does.
package dialect

import (
	"regexp"
	"strings"
	"sync"

	"github.com/logictool/logictool/logic/syntax"
)

// Aggregate is the functor that avg<X> is read with: Aggregate(avg, X).
const Aggregate = "$aggregate"

// Variable is the functor of a term that is printed as a variable of a stored clause: V_0 for Variable(0).
const Variable = "$variable"

// operators lists where ProbLog's operators differ from the standard ones.
var operators = []syntax.Op{
	{Priority: 1200, Kind: "xfx", Name: `<-`},
	{Priority: 1000, Kind: "xfx", Name: `::`},
	{Priority: 1000, Kind: "xfy", Name: `&`},
	{Priority: 900, Kind: "fy", Name: `not`},
	{Priority: 900, Kind: "fx", Name: `~`},
	{Priority: 700, Kind: "yfx", Name: `=>`},
	{Priority: 700, Kind: "xfx", Name: `as ~= ~== ~=/= ~< ~> ~=< ~>=`},
	{Priority: 500, Kind: "yfx", Name: `xor >< #`},
	{Priority: 400, Kind: "yfx", Name: `rdiv`},
	{Priority: 0, Kind: "fx", Name: `?- dynamic discontiguous initialization meta_predicate multifile table thread_local`},
}

var ops = sync.OnceValue(func() *syntax.Ops {
	table := syntax.NewOps()
	for _, op := range operators {
		for name := range strings.FieldsSeq(string(op.Name)) {
			if err := table.Define(op.Priority, op.Kind, syntax.Atom(name)); err != nil {
				panic(err)
			}
		}
	}
	return table
})

// byName holds the operators, with a prefix one under its name and a space.
var byName = sync.OnceValue(func() map[string]syntax.Op {
	table := map[string]syntax.Op{}
	for _, op := range ops().All() {
		if len(op.Kind) == 2 {
			table[string(op.Name)+" "] = op
		} else {
			table[string(op.Name)] = op
		}
	}
	return table
})

// NewReader returns a reader of ProbLog text. It calls quoted with each atom
// that the text puts in quotes.
func NewReader(file, text string, quoted func(name string)) *syntax.Reader {
	r := syntax.NewReader(file, respell(text, quoted))
	r.Ops = ops()
	return r
}

var aggregate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^<\s*([A-Z_]\w*)\s*>\s*\)`) })

func isSymbol(c byte) bool { return strings.IndexByte(`+-*/\^<>=~:?@#&`, c) >= 0 }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c >= 0x80 }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWord(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' }

// isBareFraction reports whether the point at i begins a number, as in .5.
func isBareFraction(text string, i int) bool {
	endsTerm := i > 0 && (isWord(text[i-1]) || text[i-1] == ')')
	return !endsTerm && i+1 < len(text) && isDigit(text[i+1])
}

// respell turns ProbLog's tokens into standard ones, and keeps every line in
// its place. ProbLog ends a run of symbols at the longest operator, so that
// a:-\+b and X=-1 need no space, and it has avg<X> in heads.
func respell(text string, quoted func(string)) string {
	var out strings.Builder
	copied := 0
	replace := func(from, to int, with string) {
		out.WriteString(text[copied:from])
		out.WriteString(with)
		copied = to
	}
	if strings.HasPrefix(text, "#!") {
		replace(0, 1, "%")
		text = "%" + text[1:]
	}
	word := 0 // where the last word began
	for i := 0; i < len(text); {
		switch c := text[i]; {
		case isWord(c):
			for word = i; i < len(text) && isWord(text[i]); {
				i++
			}
			if text[word:i] == "0" && strings.HasPrefix(text[i:], "'") { // a character code
				i = min(i+2, len(text))
			}
		case c == '%':
			i = after(text, i, "\n")
		case c == '/' && strings.HasPrefix(text[i:], "/*"):
			i = after(text, i+2, "*/")
		case c == '\'' || c == '"':
			start := i
			if i = afterQuoted(text, i, func(backslash int) { replace(backslash, backslash, `\`) }); c == '\'' && i-start > 2 {
				quoted(text[start+1 : i-1])
			}
		case c == '<' && i > 0 && isWord(text[i-1]) && aggregate().MatchString(text[i:]):
			match := aggregate().FindStringSubmatchIndex(text[i:])
			end := after(text, i, ">")
			replace(word, end, "'"+Aggregate+"'("+text[word:i]+","+text[i+match[2]:end-1]+")")
			i = end
		case isSymbol(c):
			if i += operatorLength(text[i:]); i < len(text) && isSymbol(text[i]) {
				replace(i, i, " ")
			}
		case c == '.' && isBareFraction(text, i):
			replace(i, i, " 0")
			i++
		case c == '.' && strings.HasPrefix(text[i+1:], "/*"):
			i++
			replace(i, i, " ")
		default:
			i++
		}
	}
	if out.Len() == 0 {
		return text
	}
	return out.String() + text[copied:]
}

// operatorLength returns the length of the longest operator that text begins
// with, or 1.
func operatorLength(text string) int {
	if strings.HasPrefix(text, "=..") {
		return 3
	}
	n := 1
	for n < min(len(text), 4) && isSymbol(text[n]) {
		n++
	}
	for ; n > 1; n-- {
		if _, ok := byName()[text[:n]]; ok || text[:n] == `\+` {
			break
		}
	}
	return n
}

// after returns the offset past the next end from i on, or the end of the text.
func after(text string, i int, end string) int {
	if n := strings.Index(text[i:], end); n >= 0 {
		return i + n + len(end)
	}
	return len(text)
}

// afterQuoted returns the offset past a quoted text. ProbLog takes a backslash
// that begins no escape sequence as itself: plain is called with each.
func afterQuoted(text string, start int, plain func(backslash int)) int {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			if i++; i < len(text) && !strings.ContainsRune("\\'\"`abfnrtv\n", rune(text[i])) {
				plain(i - 1)
			}
		case text[start]:
			if i+1 == len(text) || text[i+1] != text[start] {
				return i + 1
			}
			i++
		}
	}
	return len(text)
}

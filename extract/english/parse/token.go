// Package parse turns an English sentence into a [Tree]: its tagged tokens, its clauses with their subjects,
// verb groups and negations, and its noun phrases with their quantifiers. Every part keeps its offsets.
//
// The tags of prose's model are only hints. Tables of words and a search over the whole sentence overrule them.
package parse

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/logictool/logictool/extract/english/word"
)

// A Token is a word, a number or a punctuation mark.
type Token struct {
	Text string // verbatim

	// Word is Text in lower case, with contractions spelt out ("n't" is "not")
	// and one spelling for each kind of quotation mark and dash.
	Word string

	Start, End int    // bytes
	Tag        string // Penn Treebank tag, filled by Tag

	finite   word.Form // the finite forms that the word can be: Base, Third or Past
	verbness float32   // how much likelier it is a finite verb here than anything else
	class    word.Class
}

// Dash is the Word of every dash.
const Dash = "--"

// Blank is the Word of a run of underscores, which stands for words to be filled in.
const Blank = "__"

// Tokenize splits text into tokens. It skips white space and inline markup such as <b>.
func Tokenize(text string) []Token {
	tokens := make([]Token, 0, len(text)/5+2)
	add := func(start, end int, w string) {
		tokens = append(tokens, Token{Text: text[start:end], Word: w, Start: start, End: end})
	}
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		end := i + size
		switch {
		case unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff':
		case Markup(text[i:]) > 0 && (r != '*' || i == 0 || !isDigit(text[i-1])): // but 2**3
			end = i + Markup(text[i:])
		case isWordRune(r):
			end = wordEnd(text, i)
			w := lower(text[i:end])
			tail, clitic := cliticAt(text, end)
			switch {
			case clitic == "not" && w == "n": // tokenised text: "wo n't"
				if n := len(tokens); n > 0 {
					tokens[n-1].Word = beforeNot(tokens[n-1].Word)
				}
				add(i, tail, clitic)
				end = tail
			case clitic == "not" && len(w) > 1 && text[end-1]|0x20 == 'n':
				add(i, end-1, beforeNot(w[:len(w)-1]))
				add(end-1, tail, clitic)
				end = tail
			case clitic != "":
				add(i, end, w)
				add(end, tail, clitic)
				end = tail
			case w == "ttherefore": // every "therefore" in ReClor
				add(i, end, w[1:])
			case w == "cannot":
				add(i, i+len("can"), "can")
				add(i+len("can"), end, "not")
			default:
				add(i, end, w)
			}
		default:
			length, w := mark(text[i:], size)
			if w == "'" && len(tokens) > 0 && tokens[len(tokens)-1].IsWord() { // tokenised text: "it 's"
				if tail, clitic := cliticAt(text, i); clitic != "" && clitic != "not" && apostrophe(text[tail:]) == 0 {
					length, w = tail-i, clitic
				}
			}
			end = i + length
			add(i, end, w)
		}
		i = end
	}
	return tokens
}

var markup = regexp.MustCompile(`^(?:</?(?:b|i|u|p|em|strong|span|div|br|li|mark)(?: [^<>]*=[^<>]*| ?/)?>|\*\*+|\x1b\[[\d;]*m)`)

// Markup returns the length of the HTML tag, Markdown emphasis or colour code that starts s, or 0.
func Markup(s string) int {
	if s == "" || s[0] != '<' && s[0] != '*' && s[0] != '\x1b' {
		return 0
	}
	return len(markup.FindString(s[:min(len(s), 200)]))
}

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return isLetter(byte(r)) || isDigit(byte(r))
	}
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
}

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }
func isDigit(b byte) bool  { return '0' <= b && b <= '9' }

// runEnd returns the end of the letters and digits that start at i.
func runEnd(text string, i int) int {
	for i < len(text) {
		r, size := rune(text[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[i:])
		}
		if !isWordRune(r) {
			break
		}
		i += size
	}
	return i
}

// wordEnd returns the end of the word at start, past any marks inside it.
func wordEnd(text string, start int) int {
	end := runEnd(text, start)
	for run := start; end < len(text); {
		next := joined(text, start, run, end)
		if next == end {
			break
		}
		run, end = next, runEnd(text, next)
	}
	return end
}

// joined returns where the word that began at start goes on after the mark at
// end, or end if it stops there. Its last run of letters began at run.
func joined(text string, start, run, end int) int {
	if n := apostrophe(text[end:]); n > 0 { // O'Brien, o'clock
		if _, clitic := cliticAt(text, end); clitic == "" && runEnd(text, end+n) > end+n {
			return end + n
		}
		return end
	}
	if text[end] == ' ' {
		return end
	}
	next := end + 1
	after := runEnd(text, next)
	switch text[end] {
	case '-':
		// Plain text often has a hyphen for a dash: "they agreed-but only later".
		compound := run > start || strings.HasPrefix(text[after:], "-")
		if after > next && (compound || !afterDash[text[next:after]]) {
			return next
		}
	case '&', '/', '_':
		if after > next {
			return next
		}
	case '.', ',', ':':
		if !isDigit(text[end-1]) {
			break
		}
		if after > next && isDigit(text[next]) {
			return next
		}
		if SpacedNumber(text, end) {
			return next + 1
		}
	}
	return end
}

// SpacedNumber reports whether the mark at i lies inside a number that was
// typed with a space after it: "5. 7", "10, 000", "3: 00".
func SpacedNumber(text string, i int) bool {
	before, after := 0, 0
	for before < 4 && i-before > 0 && isDigit(text[i-before-1]) {
		before++
	}
	if before == 0 || before > 3 || !strings.HasPrefix(text[i+1:], " ") {
		return false
	}
	rest := text[i+2:]
	for after < len(rest) && isDigit(rest[after]) {
		after++
	}
	switch text[i] {
	case ',':
		return after == 3
	case ':':
		return after == 2
	}
	// "... is 5. 2. Next item" goes on to a list number.
	listed := after < len(rest) && (rest[after] == ')' || rest[after] == '.' && after+1 < len(rest) && before > 1)
	return after > 0 && after < 4 && !listed
}

// apostrophe returns the length of the apostrophe that starts s, or 0.
func apostrophe(s string) int {
	switch {
	case strings.HasPrefix(s, "'"):
		return 1
	case strings.HasPrefix(s, "’"):
		return len("’")
	}
	return 0
}

var clitics = map[string]string{"t": "not", "s": "'s", "d": "'d", "ll": "will", "re": "are", "m": "am", "ve": "have"}

// cliticAt reads the ending of a contraction at i, also with a stray space ("don' t").
func cliticAt(text string, i int) (end int, w string) {
	n := apostrophe(text[i:])
	if n == 0 {
		return i, ""
	}
	start := i + n
	if strings.HasPrefix(text[start:], " ") {
		start++
		end = runEnd(text, start)
		if strings.HasPrefix(text[end:], "-") { // the workers' re-election
			return i, ""
		}
		return end, clitics[text[start:end]]
	}
	end = runEnd(text, start)
	return end, clitics[lower(text[start:end])]
}

// beforeNot spells out what is left of a verb without its "n't".
func beforeNot(stem string) string {
	switch stem {
	case "ca":
		return "can"
	case "wo":
		return "will"
	case "sha":
		return "shall"
	case "ai":
		return "is"
	}
	return stem
}

var marks = map[string]string{
	"“": `"`, "”": `"`, "„": `"`, "«": `"`, "»": `"`, "‘": "'", "’": "'", "`": "'",
	"—": Dash, "–": Dash, "―": Dash, "-": Dash, "…": "...",
	"，": ",", "、": ",", "；": ";", "：": ":", "（": "(", "）": ")", "。": ".", "？": "?", "！": "!",
}

// mark reads the punctuation that starts s, whose first character has the given size.
func mark(s string, size int) (length int, w string) {
	switch {
	case strings.HasPrefix(s, "--"):
		return len(s) - len(strings.TrimLeft(s, "-")), Dash
	case s[0] == '_':
		return len(s) - len(strings.TrimLeft(s, "_")), Blank
	case strings.HasPrefix(s, "..."):
		return len(s) - len(strings.TrimLeft(s, ".")), "..."
	case strings.HasPrefix(s, "``"), strings.HasPrefix(s, "''"):
		return 2, `"`
	case len(s) > 1 && s[0] == '-' && isDigit(s[1]):
		return 1, "-" // a minus sign
	}
	if w, ok := marks[s[:size]]; ok {
		return size, w
	}
	return size, s[:size]
}

// lower also closes the gaps in a number such as "5. 7".
func lower(s string) string {
	if s != "" && isDigit(s[0]) {
		s = strings.ReplaceAll(s, " ", "")
	}
	return strings.ToLower(s)
}

// IsPunctuation reports whether t is a mark that parts or encloses words.
func (t *Token) IsPunctuation() bool {
	switch t.Word {
	case ",", ".", "?", "!", ";", ":", Dash, "...", `"`, "(", ")":
		return true
	}
	return false
}

// IsWord reports whether t is a word or number, not punctuation.
func (t *Token) IsWord() bool {
	r, _ := utf8.DecodeRuneInString(t.Word)
	return isWordRune(r) || t.Word == "'s" || t.Word == "'d" || t.Word == Blank
}

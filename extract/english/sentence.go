package english

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// A Sentence is text[Start:End], without the white space around it.
type Sentence struct {
	Text       string
	Start, End int
	Body       int    // where it begins after any speaker label and list marker
	Speaker    string // the label at its start, without the colon
	Quotation  int    // which quotation of the text it begins in, from 1; 0 for none
}

// Sentences splits text into sentences. All but white space is in exactly one.
func Sentences(text string) []Sentence {
	s := splitter{text: text, caseless: !strings.ContainsFunc(text, unicode.IsUpper)}
	var sentences []Sentence
	for start := skipSpace(text, 0); start < len(text); {
		next := Sentence{Start: start}
		next.Body, next.Speaker = s.prefix(start)
		if next.Speaker != "" {
			s.quoted = false
		}
		if s.quoted {
			next.Quotation = s.quotations
		} else if quoteAt(text, next.Body) > 0 {
			next.Quotation = s.quotations + 1
		}
		end := s.end(next.Body)
		next.Text = strings.TrimRightFunc(text[start:end], unicode.IsSpace)
		next.End = start + len(next.Text)
		next.Body = min(next.Body, next.End)
		if n := len(sentences); n > 0 && strings.Trim(next.Text, `"”’').] `) == "" { // a stray closer
			last := &sentences[n-1]
			last.Text, last.End = text[last.Start:next.End], next.End
		} else {
			sentences = append(sentences, next)
		}
		start = skipSpace(text, end)
	}
	return sentences
}

var footnote = regexp.MustCompile(`^\[\d+\]`)

type splitter struct {
	text       string
	caseless   bool // with no capitals to go by, any word can begin a sentence
	quoted     bool // a quotation is open
	quotations int  // how many have opened
}

// end returns the end of the sentence whose words begin at start.
func (s *splitter) end(start int) int {
	text := s.text
	bracket := 0 // no sentence ends before this closing bracket
	for i := start; i < len(text); {
		if c := text[i]; c == ' ' || 'a' <= c && c <= 'z' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		next := i + size
		switch r {
		case '"', '“', '”':
			s.quote(i, r)
		case '(':
			if n := strings.IndexAny(clip(text[next:], 200), ")\n"); i > start && n > 0 && text[next+n] == ')' {
				bracket = next + n
			}
		case '\n':
			if s.endsLine(start, i) {
				return i
			}
		case ':', ';', '：', '；':
			if after := skipSpace(text, next); enumerator(text[after:]) > 0 && i >= bracket && !isDigit(text[next%len(text)]) {
				return next
			}
		case '。', '？', '！':
			return s.closers(next)
		case '.', '?', '!', '…':
			for next < len(text) && strings.IndexByte(".?!", text[next]) >= 0 {
				next++
			}
			end := s.closers(next)
			if i >= bracket && s.stops(start, i, next, end) {
				return end
			}
			next = end
		}
		i = next
	}
	return len(text)
}

// quote notes the quotation mark r at i.
func (s *splitter) quote(i int, r rune) {
	inches := r == '"' && i > 0 && isDigit(s.text[i-1])
	opens := r == '“' || r == '"' && !s.quoted && !inches
	if s.quoted = opens; opens {
		s.quotations++
	}
}

// closers returns the end of the quotation marks, brackets and markup that close at i.
func (s *splitter) closers(i int) int {
	text := s.text
	for i < len(text) {
		j := i
		if text[j] == ' ' { // as in: he said "no. " Then
			j++
		}
		rest := text[j:]
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case r == '”' || r == '"' && s.quoted:
			s.quoted = false
		case r == '"' && j == i && skipSpace(text, j+1) > j+1:
		case parse.Markup(rest) > 0 && (strings.HasPrefix(rest, "</") || j == i && r != '<'):
			size = parse.Markup(rest)
		case r == '[' && j == i && footnote.MatchString(clip(rest, 8)):
			size = strings.IndexByte(rest, ']') + 1
		case strings.ContainsRune(")]）」", r), r == '»' && j == i:
		case (r == '\'' || r == '’') && j == i:
		default:
			return i
		}
		i = j + size
	}
	return i
}

// stops reports whether the marks text[at:marks], and the closers up to end, finish the sentence.
func (s *splitter) stops(start, at, marks, end int) bool {
	text := s.text
	after := skipSpace(text, end)
	for n := parse.Markup(text[after:]); n > 0; n = parse.Markup(text[after:]) {
		after = skipSpace(text, after+n)
	}
	if after == len(text) {
		return true
	}
	if at == start && text[at] == '.' { // the rest of a spaced ellipsis
		return false
	}
	spaced := after > end
	next := firstWord(text[after:])
	r, _ := utf8.DecodeRuneInString(text[after:])
	if strings.ContainsRune(",;:.", r) {
		return false
	}
	lower := unicode.IsLower(r)
	if text[at:marks] != "." {
		ellipsis := text[marks-1] != '?' && text[marks-1] != '!'
		if ellipsis {
			return unicode.IsUpper(r) && next != "I"
		}
		return !lower || s.caseless && spaced
	}
	w := lastWord(text[start:at])
	switch {
	case unicode.IsDigit(r) && at > 0 && isDigit(text[at-1]) && end == marks:
		return spaced && !parse.SpacedNumber(text, at)
	case unicode.IsDigit(r) && !spaced && enumerator(text[after:]) == 0:
		return len(w) > 3 && abbreviations[strings.ToLower(w)] == 0 // but ".5" and "Fig.3"
	case !spaced && end == marks && (lower || inAddress(text, at)):
		return false
	case lower && end > marks && !s.caseless:
		return false
	}
	if stop, known := s.afterAbbreviation(text[start:at], w, text[after:], next); known {
		return stop || end > marks && !lower
	}
	return !lower || s.caseless || len(w) > 3
}

// inAddress reports whether the full stop at i is part of a web address, a path or an e-mail address.
func inAddress(text string, i int) bool {
	before := text[max(0, i-100):i]
	before = before[strings.LastIndexAny(before, " \n")+1:]
	return strings.Contains(before, "://") || strings.Contains(before, "@") || strings.HasPrefix(before, "www")
}

// endsLine reports whether the line break at i ends the sentence, and is not mere wrapping.
func (s *splitter) endsLine(start, i int) bool {
	text := s.text
	after := skipSpace(text, i)
	if after == len(text) || strings.Count(text[i:after], "\n") > 1 {
		s.quoted = false
		return true
	}
	if body, _ := s.prefix(after); body > after {
		return true
	}
	line := strings.TrimSpace(text[start+strings.LastIndexByte(text[start:i], '\n')+1 : i])
	r, _ := utf8.DecodeRuneInString(text[after:])
	const wrapped = 50 // a shorter line is a heading or an item
	switch {
	case strings.HasSuffix(line, ":"):
		return true
	case unicode.IsLower(r), strings.HasSuffix(line, ","), word.IsFunction(lastWord(line)) && lastWord(line) != "it":
		return false
	}
	next := firstWord(text[after:])
	return len(line) < wrapped || next != "I" && beginsSentence(next)
}

func quoteAt(text string, i int) int {
	for _, mark := range [...]string{`"`, "“"} {
		if strings.HasPrefix(text[i:], mark) {
			return len(mark)
		}
	}
	return 0
}

func skipSpace(text string, i int) int {
	return len(text) - len(strings.TrimLeftFunc(text[i:], unicode.IsSpace))
}

func clip(s string, n int) string { return s[:min(n, len(s))] }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// firstWord returns the letters that begin s.
func firstWord(s string) string { return s[:len(s)-len(strings.TrimLeftFunc(s, unicode.IsLetter))] }

// lastWord returns the letters that end s.
func lastWord(s string) string { return s[len(strings.TrimRightFunc(s, unicode.IsLetter)):] }

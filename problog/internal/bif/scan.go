package bif

import (
	"fmt"
	"strings"

	"github.com/logictool/logictool/logic/syntax"
)

const punctuation = "{}()[];|"

// A scanner reads words and punctuation. Commas are skipped. After the first
// fault it gives only the end of the text.
type scanner struct {
	file, text      string
	offset          int
	line, lineStart int

	token  string
	joins  bool // no comma comes before the token
	isWord bool
	pos    syntax.Pos // of the token
	err    *syntax.Error
}

func (s *scanner) failAt(pos syntax.Pos, format string, args ...any) {
	if s.err == nil {
		s.err = &syntax.Error{Pos: pos, Message: fmt.Sprintf(format, args...)}
	}
	s.offset, s.token, s.isWord = len(s.text), "", false
}

func (s *scanner) expected(what string) {
	if s.atEnd() {
		s.failAt(s.pos, "Expected %s, but the file ends", what)
	}
	s.failAt(s.pos, "Expected %s, but found %.40q", what, s.token)
}

func (s *scanner) atEnd() bool { return s.token == "" && !s.isWord }

func isSpace(c byte) bool { return c <= ' ' || c == ',' }

// skipPast moves to the end of the next occurrence of a text, or of the file.
func (s *scanner) skipPast(end string) {
	skipped, _, _ := strings.Cut(s.text[s.offset:], end)
	for stop := min(s.offset+len(skipped)+len(end), len(s.text)); s.offset < stop; {
		s.skipByte()
	}
}

func (s *scanner) skipByte() {
	if s.offset++; s.text[s.offset-1] == '\n' {
		s.line, s.lineStart = s.line+1, s.offset
	}
}

func (s *scanner) skipSpace() {
	for s.offset < len(s.text) {
		switch rest := s.text[s.offset:]; {
		case isSpace(rest[0]):
			s.skipByte()
		case strings.HasPrefix(rest, "//"):
			s.skipPast("\n")
		case strings.HasPrefix(rest, "/*"):
			s.skipPast("*/")
		default:
			return
		}
	}
}

func (s *scanner) next() {
	end := s.offset
	s.skipSpace()
	start := s.offset
	s.joins = strings.IndexByte(s.text[end:start], ',') < 0
	s.pos = syntax.Pos{File: s.file, Line: s.line + 1, Column: start - s.lineStart + 1}
	switch {
	case start == len(s.text):
		s.token, s.isWord = "", false
	case s.text[start] == '"':
		s.offset++
		s.skipPast(`"`)
		s.token, s.isWord = strings.Trim(s.text[start:s.offset], `"`), true
	case strings.IndexByte(punctuation, s.text[start]) >= 0:
		s.offset++
		s.token, s.isWord = s.text[start:s.offset], false
	default:
		for s.offset < len(s.text) && !endsWord[s.text[s.offset]] {
			s.offset++
		}
		s.token, s.isWord = s.text[start:s.offset], true
	}
}

var endsWord = func() (ends [256]bool) {
	for c := range ends {
		ends[c] = isSpace(byte(c)) || strings.IndexByte(punctuation, byte(c)) >= 0
	}
	return ends
}()

// accept moves past a keyword or a mark, if that comes next.
func (s *scanner) accept(token string) bool {
	if s.token != token {
		return false
	}
	s.next()
	return true
}

func (s *scanner) expect(token string) {
	if !s.accept(token) {
		s.expected(token)
	}
}

func (s *scanner) word(what string) string {
	word := s.token
	if !s.isWord {
		s.expected(what)
	}
	s.next()
	return word
}

// A name is one word, or several with only spaces between them.
type name struct {
	text  string
	pos   syntax.Pos
	joins bool
}

// words appends those that come before the next mark.
func (s *scanner) words(names []name) []name {
	for first := true; s.isWord; first = false {
		names = append(names, name{s.token, s.pos, s.joins && !first})
		s.next()
	}
	return names
}

// phrases returns the names in a list of words if only commas part them.
func phrases(words []name) (names []name) {
	for _, word := range words {
		if word.joins {
			names[len(names)-1].text += " " + word.text
		} else {
			names = append(names, word)
		}
	}
	return names
}

// block calls entry until the braces close. It skips properties.
func (s *scanner) block(entry func()) {
	for s.expect("{"); s.err == nil && !s.accept("}"); {
		if s.token != "property" {
			entry()
			continue
		}
		for !s.atEnd() && (s.isWord || s.token != ";") {
			s.next()
		}
		s.expect(";")
	}
}

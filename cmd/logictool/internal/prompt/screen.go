package prompt

import (
	"bufio"
	"io"
)

// A screen is the standard output of a Prolog program. It is buffered unless
// it is a terminal, and knows whether a line has been left open.
type screen struct {
	*bufio.Writer
	stdout, stderr io.Writer
	isTerminal     bool
	written        int
	inLine         bool
}

func (s *screen) Write(text []byte) (int, error) { return s.WriteString(string(text)) }

func (s *screen) WriteString(text string) (int, error) {
	if text != "" {
		s.written, s.inLine = s.written+len(text), text[len(text)-1] != '\n'
	}
	n, err := s.Writer.WriteString(text)
	if err == nil && s.isTerminal {
		err = s.Flush()
	}
	return n, err
}

// startLine writes text at the start of a line.
func (s *screen) startLine(text string) error {
	if s.inLine {
		text = "\n" + text
	}
	_, err := s.WriteString(text)
	return err
}

// errors returns standard error, kept in order with the screen.
func (s *screen) errors() io.Writer { return afterFlush{s} }

type afterFlush struct{ screen *screen }

func (w afterFlush) Write(text []byte) (int, error) {
	if err := w.screen.Flush(); err != nil {
		return 0, err
	}
	return w.screen.stderr.Write(text)
}

package dataset

import (
	"errors"
	"io"
	"strings"
	"unicode"

	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/internal/textfile"
)

const chunkSize = 128 << 10

// A window is the part of a text that has been read and not yet taken.
type window struct {
	r     io.Reader // nil once it has ended
	err   error     // why r ended, unless it did so properly
	text  string
	line  int // of the start of text
	limit int // on the size of a record
	buf   []byte

	nesting int  // the limit on the depth of JSON
	midLine bool // the rest of a line past the limit is still to be dropped
}

// more lengthens the text, and reports whether it could. Up to the limit
// it doubles, so that scanning it again from its start stays linear.
func (w *window) more() bool {
	if w.r == nil {
		return false
	}
	size := max(chunkSize, min(len(w.text), w.limit-len(w.text)+1))
	if len(w.buf) < size {
		w.buf = make([]byte, size)
	}
	n := 0
	for n < size && w.r != nil {
		got, err := w.r.Read(w.buf[n:size])
		if n += got; err != nil {
			w.r = nil
			if !errors.Is(err, io.EOF) {
				w.err = err
			}
		}
	}
	if n > 0 {
		w.text += string(w.buf[:n])
	}
	return n > 0
}

func (w *window) drop(n int) {
	w.line += strings.Count(w.text[:n], "\n")
	w.text = w.text[n:]
}

// A piece is text that was taken from a window.
type piece struct {
	text string
	line int // of its start, or of its damage
	err  error
}

// take removes the first n bytes.
func (w *window) take(n int) piece {
	p := piece{text: w.text[:n], line: w.line}
	if w.drop(n); n > w.limit {
		p.err = tooLarge(w.limit)
	} else if lines, err := textfile.Check(p.text); err != nil {
		p.line, p.err = p.line+lines, err
	}
	return p
}

// peek returns a reader of the text that takes none of it.
func (w *window) peek() io.Reader { return &peeker{w: w} }

type peeker struct {
	w  *window
	at int
}

func (p *peeker) Read(dst []byte) (int, error) {
	switch {
	case p.at < len(p.w.text):
	case p.at > p.w.limit:
		return 0, tooLarge(p.w.limit)
	case !p.w.more():
		return 0, io.EOF
	}
	n := copy(dst, p.w.text[p.at:])
	p.at += n
	return n, nil
}

// skip drops leading bytes that are in set, and reports whether any text is left.
func (w *window) skip(set string) bool {
	for {
		if w.drop(len(w.text) - len(strings.TrimLeft(w.text, set))); w.text != "" {
			return true
		}
		if !w.more() {
			return false
		}
	}
}

// head drops blank lines, and returns the start of the text, however long its first line is.
func (w *window) head() string {
	for {
		space := len(w.text) - len(strings.TrimLeftFunc(w.text, unicode.IsSpace))
		w.drop(strings.LastIndexByte(w.text[:space], '\n') + 1)
		if len(w.text) >= chunkSize/2 || !w.more() {
			return w.text
		}
	}
}

// lineAt returns the line that starts at an offset, with its line end: "" at
// the end of the text, and only a part of it if that is already past the limit.
func (w *window) lineAt(start int) string {
	for {
		if n := strings.IndexByte(w.text[start:], '\n'); n >= 0 {
			return w.text[start : start+n+1]
		}
		if len(w.text) > w.limit || !w.more() {
			return w.text[start:]
		}
	}
}

// firstLine drops blank lines, and returns the next as [window.lineAt] does.
func (w *window) firstLine() string {
	for {
		if !w.midLine {
			w.drop(len(w.text) - len(strings.TrimLeft(w.text, "\n")))
		}
		line := w.lineAt(0)
		if line == "" || !w.midLine && !isBlank(line) {
			return line
		}
		w.midLine = w.midLine && !strings.HasSuffix(line, "\n")
		w.drop(len(line))
	}
}

// takeLines is take for lines from [window.lineAt].
func (w *window) takeLines(n int) piece {
	w.midLine = w.text[n-1] != '\n'
	return w.take(n)
}

func tooLarge(limit int) error {
	return option.Errorf("the record is larger than %d bytes; split it, or raise {MaxRecord}", limit)
}

// isBlank also passes over the Ctrl-Z with which old Windows programs end a file.
func isBlank(s string) bool {
	s = strings.TrimSpace(s)
	return s == "" || s == "\x1a"
}

package dataset

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
	"github.com/logictool/logictool/internal/option"
)

// plainText is a record for each paragraph, or each line.
type plainText struct {
	w      *window
	byLine bool
}

func (p *plainText) next() (entry, bool) {
	n := len(p.w.firstLine())
	if n == 0 {
		return entry{}, false
	}
	for !p.byLine && n <= p.w.limit {
		line := p.w.lineAt(n)
		if isBlank(line) {
			break
		}
		n += len(line)
	}
	text := p.w.takeLines(n)
	e := entry{value: jsontree.NewText("text", strings.TrimSuffix(text.text, "\n")), line: text.line, err: text.err}
	if n > p.w.limit && !p.byLine {
		e.fatal = true
		e.err = option.Errorf("the paragraph is larger than %d bytes; put blank lines between passages, or give {Lines} or a larger {MaxRecord}", p.w.limit)
	}
	return e, true
}

func (*plainText) format() Format { return "" }

func (p *plainText) style(...string) style {
	if p.byLine {
		return style{appendRecord: appendOneLine}
	}
	return style{between: "\n", appendRecord: func(dst []byte, record *value) []byte { return append(append(dst, record.String()...), '\n') }}
}

func appendOneLine(dst []byte, text *value) []byte {
	return append(append(dst, strings.ReplaceAll(text.String(), "\n", " ")...), '\n')
}

// logiQA is the first LogiQA's form: a blank line, then a line each for the
// answer's letter, the context, the question and four options.
type logiQA struct{ w *window }

const logiQALines = 7

var logiQARecord = regexp.MustCompile(`(?im)^ *[a-d] *\n.+\n.+\n *\(?A\b.*\n *\(?[BC]\b`)

func isLogiQA(head string) bool {
	lines := firstLines(head, 3*logiQALines)
	return len(lines) >= logiQALines && isAnswerLine(lines[0]) && len(lines[1]) > 20 ||
		logiQARecord.MatchString(strings.Join(lines, "\n"))
}

func isAnswerLine(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) == 1 && 'a' <= line[0]|0x20 && line[0]|0x20 <= 'e'
}

func (l logiQA) next() (entry, bool) {
	n := len(l.w.firstLine())
	if n == 0 {
		return entry{}, false
	}
	// Either sign of a new record will do once this one is whole; before that, it takes both.
	for count, afterBlank := 1, false; n <= l.w.limit; {
		line := l.w.lineAt(n)
		blank, letter := isBlank(line), isAnswerLine(line)
		startsRecord := letter && afterBlank || count >= logiQALines && (blank || letter)
		if line == "" || startsRecord {
			break
		}
		if n, afterBlank = n+len(line), blank; !blank {
			count++
		}
	}
	p := l.w.takeLines(n)
	e, lines := entry{line: p.line, err: p.err}, firstLines(p.text, -1)
	switch {
	case e.err != nil:
	case len(lines) != logiQALines:
		e.err = fmt.Errorf("the record has %d lines; LogiQA has %d: the answer's letter, the context, the question and four options", len(lines), logiQALines)
	default:
		e.value = jsontree.NewObject(jsontree.NewText("answer", lines[0]), jsontree.NewText("context", lines[1]),
			jsontree.NewText("question", lines[2]), jsontree.Of(jsontree.Quote(lines[3:])).Rename("options"))
	}
	return e, true
}

func (logiQA) format() Format { return "" }

func (logiQA) style(...string) style {
	return style{appendRecord: func(dst []byte, record *value) []byte {
		dst = append(dst, '\n')
		for _, line := range append([]*value{record.Get("answer"), record.Get("context"), record.Get("question")}, record.Get("options").Items()...) {
			dst = appendOneLine(dst, line)
		}
		return dst
	}}
}

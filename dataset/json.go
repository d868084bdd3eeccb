package dataset

import (
	"errors"
	"regexp"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
	"github.com/logictool/logictool/internal/option"
)

const jsonSpace = " \t\n"

// A DREAM record is itself an array, and starts with the array of its turns.
var bareDialogue = regexp.MustCompile(`^\s*\[\s*\[\s*"`)

func newJSON(w *window, head string) syntax {
	lines := firstLines(head, 2)
	if len(lines) == 0 { // the first line starts with more space than the head holds
		return &jsonStream{w: w}
	}
	first := strings.TrimSpace(lines[0])
	prefix, afterValue := wrapperPrefix(head), strings.TrimLeft(first[valueLength(first):], jsonSpace+",")
	opensList := prefix != "" && valueLength(first) == 0 // and records follow, one a line
	switch {
	case strings.HasPrefix(first, "[") && !bareDialogue.MatchString(head):
		return &jsonArray{w: w}
	case mostlyObjects(head) && len(lines) > 1 && strings.HasPrefix(lines[1], "{") && !opensList:
		return jsonLines{w}
	case prefix != "":
		w.drop(len(prefix))
		return &jsonArray{w: w, prefix: prefix}
	case len(lines) == 1 && strings.HasPrefix(afterValue, "{") && afterValue != first: // json.dump in a loop
		return &jsonStream{w: w}
	case valueLength(first) == len(first), mostlyObjects(head):
		return jsonLines{w}
	}
	return &jsonStream{w: w}
}

func valueLength(text string) int {
	length, _ := jsontree.Measure(text)
	return length
}

// parse makes an entry of a piece that should be JSON.
func (w *window) parse(p piece) entry {
	if p.err != nil {
		return entry{line: p.line, err: p.err}
	}
	if strings.Count(p.text, "[")+strings.Count(p.text, "{") > w.nesting {
		if _, depth := jsontree.Measure(strings.TrimSpace(p.text)); depth > w.nesting {
			return entry{line: p.line, err: option.Errorf("the record is nested more than %d levels deep; look for a bracket that is not closed, or raise {MaxNesting}", w.nesting)}
		}
	}
	v, lines, err := jsontree.Parse(p.text)
	return entry{value: v, line: p.line + lines, err: err}
}

// mostlyObjects recognises JSON Lines even if the first line is damaged.
func mostlyObjects(head string) bool {
	lines, objects := firstLines(head, 8), 0
	for _, line := range lines {
		if strings.HasPrefix(line, `{"`) && valueLength(line) > 0 {
			objects++
		}
	}
	return objects > 0 && 2*objects >= len(lines)
}

// jsonLines is a value on each line.
type jsonLines struct{ w *window }

func (j jsonLines) next() (entry, bool) {
	line := j.w.firstLine()
	if line == "" {
		return entry{}, false
	}
	p := j.w.takeLines(len(line))
	p.text = strings.TrimSuffix(strings.TrimSpace(p.text), ",")
	return j.w.parse(p), true
}

func (jsonLines) format() Format        { return JSONLines }
func (jsonLines) style(...string) style { return lineStyle }

var lineStyle = style{appendRecord: appendCompact}

// A jsonStream is values of several lines each, one after another, as jq prints them.
type jsonStream struct{ w *window }

func (j *jsonStream) next() (entry, bool) {
	if !j.w.skip(jsonSpace + ",") {
		return entry{}, false
	}
	return takeValue(j.w), true
}

func (*jsonStream) format() Format { return JSON }

func (*jsonStream) style(...string) style {
	return style{appendRecord: func(dst []byte, record *value) []byte { return append(append(dst, record.Raw()...), '\n') }}
}

// A jsonArray is an array of records, or several that were joined by cat.
type jsonArray struct {
	w              *window
	prefix, suffix string // of a wrapper
	inside         bool
	items          int
	lastLine       int
}

func (j *jsonArray) next() (entry, bool) {
	w := j.w
	broken := func(message string) (entry, bool) {
		return entry{line: w.line, err: errors.New(message), fatal: true}, true
	}
	for {
		switch left := w.skip(jsonSpace + ",\x1a"); {
		case !left && j.inside:
			return broken("the file ends before the ] that closes its array; it was cut short, so fetch or write it again")
		case !left:
			return entry{}, false
		case !j.inside && w.text[0] != '[':
			return broken("there is text after the end of the array; remove it")
		case !j.inside, w.text[0] == ']':
			w.drop(1)
			if j.inside = !j.inside; !j.inside && j.prefix != "" {
				if fault := j.takeSuffix(); fault != "" {
					return broken(fault)
				}
			}
		default:
			j.items++
			shared := w.line == j.lastLine
			j.lastLine = w.line
			e := takeValue(w)
			if shared {
				e.item = j.items
			}
			return e, true
		}
	}
}

// takeSuffix takes the rest of a wrapper, and returns what is wrong with it.
func (j *jsonArray) takeSuffix() (fault string) {
	for len(j.w.text) <= j.w.limit && j.w.more() {
	}
	rest := j.w.take(len(j.w.text))
	j.suffix = strings.TrimRight(rest.text, jsonSpace)
	around, _, err := jsontree.Parse(j.prefix + "[]" + j.suffix)
	if rest.err != nil || err != nil {
		return "the object around the array does not end properly; keep only the array"
	}
	for _, f := range around.Items() {
		if holdsRecords(f) {
			return "there is a second list of records, " + jsontree.Excerpt(f.Name()) + "; put each list in a file of its own"
		}
	}
	return ""
}

func (*jsonArray) format() Format { return JSON }

func (j *jsonArray) style(...string) style {
	footer := "\n]" + j.suffix
	if j.prefix != "" && j.suffix == "" { // not read to its end
		footer += "}"
	}
	return style{header: j.prefix + "[", between: ",", footer: footer + "\n", appendRecord: func(dst []byte, record *value) []byte {
		raw := record.Raw()
		dst = append(dst, '\n')
		if i := strings.LastIndexByte(raw, '\n'); i >= 0 { // indent it as its last line is
			last := raw[i+1:]
			dst = append(dst, last[:len(last)-len(strings.TrimLeft(last, jsonSpace))]...)
		}
		return append(dst, raw...)
	}}
}

// takeValue takes the value at the start of w.
func takeValue(w *window) entry {
	for {
		if n := valueLength(w.text); n > 0 {
			return w.parse(w.take(n))
		}
		if len(w.text) > w.limit || !w.more() {
			break
		}
	}
	// The value has no end. A fault in it says more than that it is too large.
	p := w.take(len(w.text))
	e := w.parse(piece{text: p.text, line: p.line})
	if p.err != nil && (e.err == nil || errors.Is(e.err, jsontree.ErrCutShort)) {
		e.line, e.err = p.line, p.err
	}
	e.fatal = true
	return e
}

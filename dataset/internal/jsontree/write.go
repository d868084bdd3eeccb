package jsontree

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// AppendLine appends v as a line of JSON, in which <, > and & stand for themselves.
func AppendLine(dst []byte, v any) ([]byte, error) {
	buf := bytes.NewBuffer(dst)
	e := json.NewEncoder(buf)
	e.SetEscapeHTML(false)
	err := e.Encode(v)
	return buf.Bytes(), err
}

// Quote returns the JSON of a text, or of a list of texts.
func Quote[T string | []string](text T) string {
	if s, ok := any(text).(string); ok && !strings.ContainsFunc(s, mayNeedEscape) {
		return `"` + s + `"`
	}
	line, _ := AppendLine(nil, text) // any text can be encoded
	return string(line[:len(line)-1])
}

func mayNeedEscape(c rune) bool { return c < ' ' || c > '~' || c == '"' || c == '\\' }

// Float writes 1 as 1.0, so that readers which infer a column's type from its first rows see a float.
func Float(f float64, bits int) json.Number {
	text := strconv.FormatFloat(f, 'g', -1, bits)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return json.Number(text)
}

// NewObject returns an object of copies of the members, each under its name.
func NewObject(members ...*Value) *Value {
	var text strings.Builder
	items, before := make([]*Value, len(members)), "{"
	for i, m := range members {
		text.WriteString(before + Quote(m.name) + ":")
		items[i], before = &Value{name: m.name, key: m.key, raw: m.raw, at: text.Len()}, ","
		if m.Kind() == String {
			items[i].text, items[i].parsed = m.text, m.parsed
		}
		text.WriteString(m.raw)
	}
	return &Value{raw: cmp.Or(text.String(), "{") + "}", items: items, parsed: true}
}

// Edits are changes to the text of one tree.
type Edits []edit

type edit struct {
	start, end int
	text       string
}

// Replace puts JSON in the place of v.
func (e *Edits) Replace(v *Value, raw string) {
	*e = append(*e, edit{v.at, v.at + len(v.raw), raw})
}

// Add gives an object one more member, spaced like its first. Other values have no room for one.
func (e *Edits) Add(object *Value, name, raw string) {
	members := object.Items()
	if object.Kind() != Object || len(members) == 0 {
		return
	}
	lead := object.raw[1 : members[0].at-object.at] // the first name, with the space around it
	indent, colon := lead[:strings.IndexByte(lead, '"')], lead[strings.LastIndexByte(lead, '"')+1:]
	if indent == "" && strings.HasSuffix(colon, " ") {
		indent = " "
	}
	last := members[len(members)-1]
	end := last.at + len(last.raw)
	*e = append(*e, edit{end, end, "," + indent + Quote(name) + colon + raw})
}

// Apply returns a new tree: root with the changes. Of two changes to one value, the first counts.
func (e Edits) Apply(root *Value) *Value {
	slices.SortStableFunc(e, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var b strings.Builder
	done := 0
	for _, change := range e {
		if change.start >= done {
			b.WriteString(root.raw[done:change.start])
			b.WriteString(change.text)
			done = change.end
		}
	}
	return Of(b.String() + root.raw[done:])
}

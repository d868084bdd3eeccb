// Package jsontree presents a JSON text as a tree whose values know their names,
// their order and their places in the text, so that one can be replaced while
// the others stay as they were written. Package encoding/json checks the text and decodes its strings.
package jsontree

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A Kind is a type of JSON.
type Kind int

// The kinds. That of a nil [Value] is Null.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// A Value is a node of the tree. The nil Value stands for one that is absent,
// and has every method. A Value is parsed as it is used, by one goroutine.
type Value struct {
	name, key string
	raw       string
	at        int // the offset of raw in the root's text
	items     []*Value
	text      string // the content of a string
	parsed    bool   // items or text has been found
}

// absent answers for the nil Value. Nothing changes it.
var absent Value

// Of returns the tree of a text that is known to be JSON, or the start of it.
func Of(raw string) *Value { return &Value{raw: raw} }

// NewText returns a string value that has a name and no place.
func NewText(name, text string) *Value {
	return (&Value{raw: Quote(text), text: text, parsed: true}).Rename(name)
}

// Rename gives v another name in the tree, though not in the text, and returns v.
func (v *Value) Rename(name string) *Value {
	v.name, v.key = name, Key(name)
	return v
}

// Key makes "Question ID", "question_id" and "questionId" the same.
func Key(name string) string {
	return strings.Map(func(c rune) rune {
		if c == '_' || c == '-' || unicode.IsSpace(c) {
			return -1
		}
		return unicode.ToLower(c)
	}, name)
}

// Name returns v's name in its object, or its index in its array.
func (v *Value) Name() string { return cmp.Or(v, &absent).name }

// Key returns the [Key] of v's name.
func (v *Value) Key() string { return cmp.Or(v, &absent).key }

// Raw returns v as it is written.
func (v *Value) Raw() string { return cmp.Or(v, &absent).raw }

// Offset returns where v starts in the text of the root.
func (v *Value) Offset() int { return cmp.Or(v, &absent).at }

// Kind returns the type of v.
func (v *Value) Kind() Kind {
	if v.Raw() == "" {
		return Null
	}
	switch v.raw[0] {
	case 'n':
		return Null
	case 't', 'f':
		return Bool
	case '"':
		return String
	case '[':
		return Array
	case '{':
		return Object
	}
	return Number
}

// IsNested reports whether v is an array or an object.
func (v *Value) IsNested() bool { return v.Kind() >= Array }

// String returns the content of a string, "" for null, and any other value as it is written.
func (v *Value) String() string {
	switch kind := v.Kind(); {
	case kind == Null:
		return ""
	case kind != String:
		return v.raw
	case v.parsed:
	case strings.Contains(v.raw, `\`):
		_ = json.Unmarshal([]byte(v.raw), &v.text) // it fails only on a string that is cut short
	default:
		v.text = strings.TrimSuffix(v.raw[1:], `"`)
	}
	v.parsed = true
	return v.text
}

// Text is String without the space around it, and "" for an array or an object.
func (v *Value) Text() string {
	if v.IsNested() {
		return ""
	}
	return strings.TrimSpace(v.String())
}

// IsBlank reports whether v is absent, null or an empty text.
func (v *Value) IsBlank() bool { return !v.IsNested() && v.Text() == "" }

// Items returns the members of an object or the items of an array.
func (v *Value) Items() []*Value {
	if v.IsNested() && !v.parsed {
		v.split()
	}
	return cmp.Or(v, &absent).items
}

// split finds the items. One that is cut short is the last, and has the rest of the text.
// A json.Decoder could do this too, but it builds an error after each name and each scalar, which makes it several times slower.
func (v *Value) split() {
	const space = " \t\r\n"
	rest := v.raw[1:]
	next := func() Value {
		rest = strings.TrimLeft(rest, space+",:")
		length, _ := Measure(rest)
		length = cmp.Or(length, len(rest))
		item := Value{raw: strings.TrimRight(rest[:length], space), at: v.at + len(v.raw) - len(rest)}
		rest = rest[length:]
		return item
	}
	for v.parsed = true; ; {
		var name string
		if v.Kind() == Array {
			name = strconv.Itoa(len(v.items))
		} else if quoted := next(); quoted.Kind() == String {
			name = quoted.String()
		} else {
			return
		}
		item := next()
		if item.raw == "" || item.raw == "]" {
			return
		}
		v.items = append(v.items, item.Rename(name))
	}
}

// Get returns the first item with one of keys. A key may be a path such as "meta.qdep".
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		for _, item := range v.Items() {
			if item.key == key {
				return item
			}
		}
		if parent, rest, isPath := strings.Cut(key, "."); isPath {
			if item := v.Get(parent).Get(rest); item != nil {
				return item
			}
		}
	}
	return nil
}

// Named returns the item that a user means: the one spelled so, if two have that key.
func (v *Value) Named(name string) *Value {
	for _, item := range v.Items() {
		if item.name == name {
			return item
		}
	}
	return v.Get(Key(name))
}

// Excerpt quotes the start of a text for a message.
func Excerpt(text string) string {
	const most = 40
	if short := fmt.Sprintf("%.*s", most, text); len(short) < len(text) {
		text = short + "..."
	}
	return strconv.Quote(text)
}

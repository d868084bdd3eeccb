package jsontree

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

var (
	// wrapping matches what NumPy and R put around a value, and what follows it inside.
	wrapping = regexp.MustCompile(`^(?:array\(|np\.\w+\(|dtype=(?:'[^']*'|\w+))`)
	scalar   = regexp.MustCompile(`^[\w.+-]+`)

	pythonWords = map[string]string{"True": "true", "False": "false", "None": "null", "nan": "null"}
)

// LooksPacked reports whether text starts as a list or an object does, in JSON, Python, NumPy or R.
func LooksPacked(text string) bool {
	return strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") || strings.HasPrefix(text, `c("`)
}

// Unpacked returns the list or object that a text holds, or else v. A cell of a
// table has no other way to hold one. The result has no place in v's tree.
func (v *Value) Unpacked() *Value {
	if v.Kind() != String || !LooksPacked(v.Text()) {
		return v
	}
	inner, _, err := Parse(v.Text())
	if err != nil {
		inner, _, err = Parse(literalToJSON(v.Text()))
	}
	if err != nil {
		return v
	}
	return inner.Rename(v.name)
}

// literalToJSON translates a value as Python, NumPy or R prints it.
// For any other text, the result is not valid JSON.
func literalToJSON(text string) string {
	if inside, isR := strings.CutPrefix(text, "c("); isR {
		text = "[" + strings.TrimSuffix(inside, ")") + "]"
	}
	var out []byte
	// NumPy leaves out the commas, so all are dropped and then put where they belong.
	begin := func() {
		if n := len(out); n > 0 && strings.IndexByte("[{:", out[n-1]) < 0 {
			out = append(out, ',')
		}
	}
	for text != "" {
		switch c := text[0]; c {
		case ' ', '\n', ',', ')':
			text = text[1:]
		case '[', '{':
			begin()
			fallthrough
		case ']', '}', ':':
			out, text = append(out, c), text[1:]
		case '\'', '"':
			item, rest, ok := pythonString(text)
			if !ok {
				return ""
			}
			begin()
			out, text = append(out, Quote(item)...), rest
		default:
			if skip := wrapping.FindString(text); skip != "" {
				text = text[len(skip):]
				continue
			}
			word := scalar.FindString(text)
			if word == "" {
				return ""
			}
			begin()
			out, text = append(out, cmp.Or(pythonWords[word], word)...), text[len(word):]
		}
	}
	return string(out)
}

// pythonString reads the string in quotes that text starts with.
func pythonString(text string) (value, rest string, ok bool) {
	var b strings.Builder
	mark := text[0]
	for rest = text[1:]; rest == "" || rest[0] != mark; {
		c, _, tail, err := strconv.UnquoteChar(rest, mark)
		if err != nil {
			return "", "", false
		}
		b.WriteRune(c)
		rest = tail
	}
	return b.String(), rest[1:], true
}

package jsontree

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// ErrCutShort says that a text ends inside a value.
var ErrCutShort = errors.New("the record is cut short, or lacks a closing quote or bracket; mend it, or fetch the file again")

var stringOrNaN = regexp.MustCompile(`"(?:[^"\\]|\\.)*"?|NaN|-?Infinity`)

// Parse returns the tree of text. NaN and Infinity, which Python writes though JSON
// lacks them, become null. With an error, it returns the number of line ends before the fault.
func Parse(text string) (v *Value, lines int, err error) {
	text = strings.TrimSpace(text)
	if json.Valid([]byte(text)) {
		return Of(text), 0, nil
	}
	if strings.Contains(text, "NaN") || strings.Contains(text, "Infinity") {
		text = stringOrNaN.ReplaceAllStringFunc(text, func(token string) string {
			if token[0] != '"' {
				return "null"
			}
			return token
		})
	}
	bad, isBad := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage)))
	switch {
	case !isBad:
		return Of(text), 0, nil
	case strings.HasPrefix(bad.Error(), "unexpected end"):
		return nil, 0, ErrCutShort
	}
	at, advice := min(max(int(bad.Offset)-1, 0), len(text)), "mend or remove the record"
	if strings.HasPrefix(text[at:], "'") {
		advice = "if Python printed it, write it with json.dumps"
	}
	return nil, strings.Count(text[:at], "\n"), fmt.Errorf("this is not valid JSON at %s (%w); %s", Excerpt(text[at:]), bad, advice)
}

// Measure returns the length of the value that text starts with, or 0 if it does not end, and its
// depth. It goes by brackets and quotes alone, so a record that holds NaN or damage still has an end.
func Measure(text string) (length, deepest int) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			// A string cannot span lines, so a lost quote spoils only its own.
			for i++; i < len(text) && text[i] != '"' && text[i] != '\n'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			if depth == 0 && i < len(text) {
				return i + 1, deepest
			}
		case '{', '[':
			depth++
			deepest = max(deepest, depth)
		case '}', ']':
			if depth--; depth == 0 {
				return i + 1, deepest
			} else if depth < 0 {
				return max(i, 1), deepest
			}
		case ',', '\n':
			if depth == 0 {
				return max(i, 1), deepest
			}
		}
	}
	return 0, deepest
}

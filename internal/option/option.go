// Package option lets a library's error name the option that would help,
// without knowing how the library's caller spells that option.
package option

import (
	"fmt"
	"regexp"
	"strings"
)

// mention matches the name of an option in a format, such as {MaxRecord}.
var mention = regexp.MustCompile(`\{[A-Z]\w*\}`)

// Errorf is [fmt.Errorf] for a format that names options in braces, by their
// names in Go. The error of "raise {MaxRecord}" reads "raise MaxRecord", and
// [Message] gives it in another spelling, such as "raise --max-record".
func Errorf(format string, args ...any) error {
	return &namingError{fmt.Errorf(format, args...), format, args}
}

type namingError struct {
	cause  error
	format string
	args   []any
}

func (e *namingError) Error() string { return e.spelled(func(name string) string { return name }) }

func (e *namingError) Unwrap() error { return e.cause }

// spelled changes the format alone, so braces in a user's text stay as they are.
func (e *namingError) spelled(spell func(name string) string) string {
	format := mention.ReplaceAllStringFunc(e.format, func(name string) string { return spell(strings.Trim(name, "{}")) })
	return fmt.Errorf(format, e.args...).Error()
}

// Message returns the text of err, with each option that it or an error
// wrapped in it names written as spell says.
func Message(err error, spell func(name string) string) string {
	return respell(err.Error(), err, spell)
}

func respell(text string, err error, spell func(name string) string) string {
	if e, ok := err.(*namingError); ok { //nolint:errorlint // this walks the tree itself
		text = strings.Replace(text, e.Error(), e.spelled(spell), 1)
	}
	switch e := err.(type) { //nolint:errorlint // likewise
	case interface{ Unwrap() error }:
		return respell(text, e.Unwrap(), spell)
	case interface{ Unwrap() []error }:
		for _, inner := range e.Unwrap() {
			text = respell(text, inner, spell)
		}
	}
	return text
}

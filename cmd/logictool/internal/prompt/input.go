package prompt

import (
	"bufio"
	"context"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/logictool/logictool/logic/syntax"
)

// A querySource is where queries are typed or piped.
type querySource interface {
	readLine(prompt string) (string, error)
	// watch returns the context for a query, and a function to call after it.
	watch(ctx context.Context) (context.Context, func())
	wantsMore(ctx context.Context) bool
}

type pipedQueries struct {
	*bufio.Reader
	name string
}

func (p pipedQueries) readLine(string) (string, error) {
	line, err := p.ReadString('\n')
	if line != "" {
		return line, nil
	}
	return "", err
}

func (pipedQueries) watch(ctx context.Context) (context.Context, func()) { return ctx, func() {} }
func (pipedQueries) wantsMore(context.Context) bool                      { return true }

// A queryReader cuts lines into queries.
type queryReader struct {
	source querySource
	rest   string // read, and not yet returned
	line   int    // the last one read
	ended  bool
}

// next returns the text of a query, or io.EOF. The last needs no full stop.
func (q *queryReader) next() (string, error) {
	for {
		r := syntax.NewReader("", q.rest)
		isWhole := q.ended || r.HasClause()
		switch _, err := r.Read(); {
		case errors.Is(err, io.EOF) && q.ended:
			return "", err
		case errors.Is(err, io.EOF):
			q.rest = ""
		case isWhole:
			query := q.rest[:len(q.rest)-len(r.Rest())]
			q.rest = r.Rest()
			return strings.TrimPrefix(strings.TrimSpace(query), "?-"), nil
		}
		if err := q.readMore(); err != nil {
			return "", err
		}
	}
}

// readMore reads the first line of a query, or else up to a line that may end it.
func (q *queryReader) readMore() error {
	prompt, lines := "|  ", []string{q.rest}
	if q.rest == "" {
		prompt = "?- "
	}
	for {
		line, err := q.source.readLine(prompt)
		if q.ended = errors.Is(err, io.EOF); err != nil && !q.ended {
			return err
		} else if !q.ended {
			lines, q.line = append(lines, line), q.line+1
		}
		if q.ended || q.rest == "" || mayEndQuery(line) {
			q.rest = strings.Join(lines, "")
			return nil
		}
	}
}

var mayEndQuery = regexp.MustCompile(`\.[\s%]|\*/`).MatchString

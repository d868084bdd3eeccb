// Package serve answers requests in JSON Lines, one at a time and in order.
//
//	{"id": 1, "method": "solve", "params": {"theory": "Dave is big.", "questions": ["Dave is big."]}}
//
// gets a line with the same id, and either "result" or "error". No request depends on an earlier one, so a
// client may start another server at any time.
package serve

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/problog/ruletaker"
)

// protocol is raised when an older client would misread a reply.
const protocol = 1

// A server keeps what is slow to make again.
type server struct {
	extractor func() (*extract.Extractor, error)
	labeller  ruletaker.Labeller
	programs  map[string]*program // by their text
}

type method func(ctx context.Context, params json.RawMessage) (any, error)

// Run answers each line of in until that ends. A bad request gets an error as its reply, and the next is read.
func Run(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	s := &server{extractor: sync.OnceValues(func() (*extract.Extractor, error) { return extract.New() }), programs: map[string]*program{}}
	methods := map[string]method{
		"generate": with(generate), "solve": with(s.solve), "extract": with(s.extract), "augment": with(s.augment),
		"export": with(exportRows), "grade": with(gradeRows), "reward": with(reward),
		"compile": with(s.compile), "evaluate": with(s.evaluate), "gradient": with(s.gradient),
		"version": with(func(context.Context, struct{}) (any, error) {
			return map[string]any{"version": version, "protocol": protocol}, nil
		}),
	}
	lines, replies := bufio.NewReaderSize(in, 64<<10), json.NewEncoder(out)
	replies.SetEscapeHTML(false)
	for {
		line, err := lines.ReadBytes('\n')
		if len(bytes.TrimSpace(line)) > 0 && (err == nil || errors.Is(err, io.EOF)) {
			if err := replies.Encode(answer(ctx, methods, line)); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

type reply struct {
	ID     json.RawMessage `json:"id,omitempty"`
	Result any             `json:"result,omitempty"`
	Error  string          `json:"error,omitempty"`
}

func answer(ctx context.Context, methods map[string]method, line []byte) reply {
	var request struct {
		ID     json.RawMessage
		Method string
		Params json.RawMessage
	}
	if err := decode(line, &request); err != nil {
		return reply{ID: request.ID, Error: "the request is not an object with id, method and params: " + err.Error()}
	}
	call, ok := methods[request.Method]
	if !ok {
		names := strings.Join(slices.Sorted(maps.Keys(methods)), ", ")
		return reply{ID: request.ID, Error: fmt.Sprintf("there is no method %q; choose one of %s", request.Method, names)}
	}
	result, err := call(ctx, request.Params)
	if err != nil {
		return reply{ID: request.ID, Error: option.Message(err, snakeCase)}
	}
	return reply{ID: request.ID, Result: result}
}

// with makes a method of a function that takes its parameters as a struct, whose setDefaults runs first if it has one.
func with[P any](f func(context.Context, P) (any, error)) method {
	return func(ctx context.Context, raw json.RawMessage) (any, error) {
		var params P
		if p, ok := any(&params).(interface{ setDefaults() }); ok {
			p.setDefaults()
		}
		if raw != nil {
			if err := decode(raw, &params); err != nil {
				return nil, fmt.Errorf("bad params: %w", err)
			}
		}
		return f(ctx, params)
	}
}

// decode refuses a field that it does not know, since a misspelt one would be left at its default.
func decode(text []byte, into any) error {
	d := json.NewDecoder(bytes.NewReader(text))
	d.DisallowUnknownFields()
	err := d.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", strings.TrimSpace("the value "+wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]), wrong.Value)
	} else if err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "json: "))
	} else if d.More() {
		return errors.New("the line goes on after it")
	}
	return nil
}

// snakeCase turns the name of an option in Go into that of a parameter: MaxLines into max_lines.
func snakeCase(name string) string {
	var b strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}

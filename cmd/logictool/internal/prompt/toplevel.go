// Package prompt is the top level of the Prolog: it runs queries, typed or piped, and prints their answers.
package prompt

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/logictool/logictool/logic"
	"github.com/logictool/logictool/logic/syntax"
)

// A Toplevel runs queries and prints their answers.
type Toplevel struct {
	p      *logic.Interpreter
	screen *screen
	advise func(error) error
}

// New takes over the interpreter's output. Each error that is printed goes through advise first.
func New(p *logic.Interpreter, stdout, stderr io.Writer, advise func(error) error) *Toplevel {
	s := &screen{Writer: bufio.NewWriter(stdout), stdout: stdout, stderr: stderr, isTerminal: isTerminal(stdout)}
	p.Output, p.ErrorOutput = s, s.errors()
	return &Toplevel{p, s, advise}
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// Flush writes what is still buffered.
func (t *Toplevel) Flush() error { return t.screen.Flush() }

var errGoalFailed = errors.New("the goal failed")

// RunGoal prints every solution, or else the first unless the goal has written something itself.
func (t *Toplevel) RunGoal(ctx context.Context, goal string, all bool) error {
	solutions, err := t.p.Query(ctx, goal)
	if err != nil {
		return err
	}
	defer solutions.Close()
	found, before := false, t.screen.written
	for (all || !found) && solutions.Next() {
		if found = true; all || t.screen.written == before && len(solutions.Variables()) > 0 {
			if err := t.printAnswer(solutions, ", ", "\n"); err != nil {
				return err
			}
		}
	}
	if !found && solutions.Err() == nil {
		return errGoalFailed
	}
	return solutions.Err()
}

// printAnswer names unbound variables after the query's, or else _A, _B and so on.
func (t *Toplevel) printAnswer(solutions *logic.Solutions, separator, end string) error {
	names := solutions.Variables()
	values, dest := make([]syntax.Term, len(names)), make([]any, len(names))
	for i := range values {
		dest[i] = &values[i]
	}
	if err := solutions.Scan(dest...); err != nil {
		return err
	}
	style := syntax.Style{Quoted: true, NumberVars: true, Spaced: true, Ops: t.p.Ops(), Priority: 699}
	style.VarNames = map[syntax.Var]string{}
	for i, value := range values {
		if v, ok := value.(syntax.Var); ok && style.VarNames[v] == "" {
			style.VarNames[v] = names[i]
		}
	}
	unnamed := 0
	for _, v := range syntax.Variables(syntax.List(values...)) {
		if style.VarNames[v] == "" {
			style.VarNames[v] = "_" + style.Format(syntax.NewCompound("$VAR", syntax.Int(unnamed)))
			unnamed++
		}
	}
	var bindings []string
	for i, value := range values {
		if text := style.Format(value); text != names[i] {
			bindings = append(bindings, names[i]+" = "+text)
		}
	}
	if bindings == nil {
		bindings = []string{"true"}
	}
	return t.screen.startLine(strings.Join(bindings, separator) + end)
}

// CanEdit reports whether the input and the screen are a terminal, as [Toplevel.AnswerTyped] needs.
func (t *Toplevel) CanEdit(in io.Reader) bool { return isTerminal(in) && t.screen.isTerminal }

// AnswerTyped prompts for queries until the input ends.
func (t *Toplevel) AnswerTyped(ctx context.Context, in *os.File) error {
	keys, err := openKeyboard(in, t.screen.stdout)
	if err != nil {
		return err
	}
	defer keys.close()
	t.screen.Reset(keys.terminal)
	t.screen.stderr = keys.terminal
	_, err = t.answerAll(ctx, keys)
	return err
}

// AnswerPiped prints every solution of each query, and counts the queries that ended in an error.
func (t *Toplevel) AnswerPiped(ctx context.Context, name string, in io.Reader) (faults int, _ error) {
	return t.answerAll(ctx, pipedQueries{bufio.NewReader(in), name})
}

func (t *Toplevel) answerAll(ctx context.Context, source querySource) (faults int, _ error) {
	queries := queryReader{source: source}
	for {
		query, err := queries.next()
		if errors.Is(err, io.EOF) {
			return faults, nil
		} else if err != nil {
			return faults, err
		}
		err = t.answer(ctx, source, query)
		if flushErr := errors.Join(t.screen.startLine(""), t.screen.Flush()); flushErr != nil {
			return faults, flushErr
		} else if errors.As(err, new(*logic.Halt)) || ctx.Err() != nil {
			return faults, err
		}
		if err != nil {
			faults++
			t.report(source, queries.line, err)
		}
	}
}

func (t *Toplevel) report(source querySource, line int, err error) {
	if fault, ok := errors.AsType[*syntax.Error](err); ok && fault.Pos.File == "" {
		err = errors.New("syntax error: " + fault.Message)
	} else if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	if piped, isPiped := source.(pipedQueries); isPiped {
		err = fmt.Errorf("%s:%d: %w", piped.name, line, err)
	}
	fmt.Fprintln(t.screen.stderr, t.advise(err))
}

func (t *Toplevel) answer(ctx context.Context, source querySource, query string) error {
	ctx, done := source.watch(ctx)
	defer done()
	solutions, err := t.p.Query(ctx, query)
	if err != nil {
		return err
	}
	defer solutions.Close()
	for solutions.Next() {
		if err := t.printAnswer(solutions, ",\n", ""); err != nil {
			return err
		}
		if !solutions.More() || !source.wantsMore(ctx) {
			_, err := t.screen.WriteString(".\n")
			return err
		}
		if _, err := t.screen.WriteString(" ;\n"); err != nil {
			return err
		}
	}
	if solutions.Err() != nil {
		return solutions.Err()
	}
	return t.screen.startLine("false.\n")
}

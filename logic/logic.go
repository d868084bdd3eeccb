// Package logic is a Prolog to embed in Go programs, with an API in the shape
// of database/sql: [New], [Interpreter.Exec], [Interpreter.Query],
// [Solutions.Next], [Solutions.Scan] and [Interpreter.Register].
//
// The language is ISO Prolog in SWI-Prolog's dialect, with DCGs, tabling,
// strings and integers of any size. Terms are the values of package [syntax].
// A program reaches no shell and no network, and no file but through
// [Interpreter.ReadFile]. docs/prolog.md lists the built-ins.
//
// A clause is compiled when it is added, for a register machine in the line of
// Warren's. A predicate with more than eight clauses gets a hash index on an
// argument when a call first needs it. Tabling is SLG resolution: a call to a
// table that is not complete stores its continuation, so no clause runs twice.
//
// # Placeholders
//
// Each unquoted ? in a goal stands for the next argument, which may be a
// [syntax.Term], a string or bool (an atom), a number, or a slice of these (a
// list). Arguments are never parsed, so any text is safe to pass.
package logic

import (
	"cmp"
	"io"
	"sync"
	"sync/atomic"

	"github.com/logictool/logictool/logic/syntax"
)

// The limits on one query, unless the [Interpreter] sets others.
const (
	DefaultMaxSteps  int64 = 1_000_000_000
	DefaultMaxMemory int64 = 1 << 30
)

// An Interpreter holds a program. Any number of goroutines may query it at
// once. Set its fields before the first use.
type Interpreter struct {
	// Output and ErrorOutput take what programs write to user_output and
	// user_error, one write at a time. Nil discards it.
	Output, ErrorOutput io.Writer

	// MaxSteps bounds the calls and other work of one query or consulted text,
	// and MaxMemory the bytes of its terms, stacks, tables and new clauses.
	// MaxNesting bounds the depth of terms in text. Zero means the default.
	MaxSteps, MaxMemory int64
	MaxNesting          int

	// ReadFile finds the file that consult/1 names. It is given the name of the
	// file that asks, if any, and returns a name for the file and its text.
	// If it is nil, consult/1 is refused.
	ReadFile func(from, name string) (path, text string, err error)

	library    *library
	atoms      atomTable
	predicates wordMap[predicate]
	settings   atomic.Pointer[settings]
	queries    atomic.Uint64

	mu       sync.Mutex // for changes to predicates, settings and sources
	sources  map[string]*source
	outputMu sync.Mutex
}

// settings are what op/3 and set_prolog_flag/2 change. They are replaced whole.
type settings struct {
	ops       syntax.Ops
	opChanges int
	quotes    syntax.Quotes
	unknown   onUnknown
}

var defaultSettings settings

// New returns an interpreter that knows only the built-in predicates. They are
// loaded once and shared, so it is cheap.
func New() *Interpreter { return newInterpreter(sharedLibrary()) }

func newInterpreter(lib *library) *Interpreter {
	p := &Interpreter{library: lib}
	p.atoms.fixed = &lib.atoms
	p.settings.Store(&defaultSettings)
	return p
}

// Ops returns a copy of the operators that the program has now.
func (p *Interpreter) Ops() *syntax.Ops { return new(p.settings.Load().ops) }

func (p *Interpreter) changeSettings(change func(*settings)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := *p.settings.Load()
	change(&s)
	p.settings.Store(&s)
}

// configure makes a reader follow the program's present syntax.
func (p *Interpreter) configure(r *syntax.Reader) *syntax.Reader {
	const subtermBytes = 128 // as it is read, stored and compiled
	s := p.settings.Load()
	r.Ops, r.DoubleQuotes, r.MaxNesting = &s.ops, s.quotes, p.MaxNesting
	r.MaxSize = int(1 + cmp.Or(p.MaxMemory, DefaultMaxMemory)/subtermBytes)
	return r
}

package logic

import (
	"context"
	"embed"
	"slices"
	"strings"
	"sync"
)

//go:embed library/*.pl
var libraryFiles embed.FS

// A library holds the built-in predicates. It is loaded once, never changes,
// and is shared by all interpreters.
type library struct {
	atoms  fixedAtoms
	public wordMap[predicate]

	start, load                       *instr // each calls a predicate on the first register
	and, or, ifThenElse, softIf, fail *predicate
}

// A builtin is a predicate of the library that is written in Go.
type builtin struct {
	name   string
	arity  int
	traits traits
	run    builtinFunc
}

const maxExtraArguments = 10 // of call/N

func (p *Interpreter) isLibrary() bool { return !p.library.atoms.sealed }

var sharedLibrary = sync.OnceValue(func() *library {
	lib := &library{atoms: fixedAtoms{words: make(map[string]word, 1024)}}
	for _, name := range wellKnown {
		lib.atoms.add(name)
	}
	p := newInterpreter(lib)
	m := p.newMachine(context.Background())
	defer m.release()
	named := func(name string, arity int) *predicate { return p.predicate(functor(m.atom(name), arity)) }

	for _, b := range slices.Concat(
		controlBuiltins, memoBuiltins, termBuiltins, listBuiltins, arithmeticBuiltins(m), textBuiltins,
		databaseBuiltins, outputBuiltins, syntaxBuiltins, systemBuiltins,
	) {
		named(b.name, b.arity).procedure.Store(&procedure{kind: kindBuiltin, traits: b.traits, builtin: b.run})
	}
	for extra := range maxExtraArguments + 1 {
		named("call", 1+extra).procedure.Store(&procedure{kind: kindCall, traits: core})
	}
	named("throw", 1).procedure.Store(&procedure{kind: kindThrow, traits: core})
	named("$call", 2).procedure.Store(&procedure{kind: kindBody})

	lib.loadFile(m, "control.pl", core)
	lib.loadFile(m, "solutions.pl", core)
	for _, name := range []string{"aggregate.pl", "apply.pl", "assoc.pl", "dcg.pl", "lists.pl", "sequences.pl", "sets.pl", "system.pl"} {
		lib.loadFile(m, name, 0)
	}
	for f, pred := range p.predicates.all() {
		proc := pred.procedure.Load()
		if proc == undefined {
			panic("logic: the library calls " + m.describe(m.newIndicator(f)) + ", which it does not define")
		}
		if proc.traits |= inLibrary; !strings.HasPrefix(m.name(f), "$") {
			lib.public.add(f, pred)
		}
	}

	entry := func(name string) *instr { return &instr{op: opExecute, pred: named(name, 1)} }
	lib.start, lib.load = entry("call"), entry("$load")
	lib.and, lib.or, lib.fail = named("$and", 3), named("$or", 3), named("fail", 0)
	lib.ifThenElse, lib.softIf = named("$if", 4), named("$soft_if", 4)
	lib.atoms.sealed = true
	return lib
})

// loadFile gives the predicates that a file defines the given traits.
func (lib *library) loadFile(m *machine, name string, added traits) {
	text, err := libraryFiles.ReadFile("library/" + name)
	if err == nil {
		err = m.consult(&source{name: name}, string(text), nil)
	}
	if err != nil {
		panic(err)
	}
	for _, pred := range m.p.predicates.all() {
		if proc := pred.procedure.Load(); proc.kind == kindStatic && proc.traits == 0 {
			proc.traits = added | inLibrary
		}
	}
}

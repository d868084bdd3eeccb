// Package problog computes exact probabilities for ProbLog programs: logic
// programs whose facts and rules may hold only with some probability.
//
// There are three stages. A [Program] is read from text or built from terms.
// [Program.Ground] finds the ground rules that its queries and evidence depend
// on. [Ground.Compile] turns those into a [Model], which gives every query's
// probability in one pass, and again after the probabilities change.
// [Program.Answers] takes a program through all three.
//
// [Program.Function] adds gradients, [Program.Learn] fits probabilities to
// examples, [Program.Decide] finds the best decisions, [Program.Explain] lists
// proofs, and [Ground.Bounds] serves where exact inference is out of reach.
//
// Each ground instance of a probabilistic clause is an independent choice. A
// world fixes every choice, and a query holds in it if it is true in the
// world's well-founded model.
package problog

import (
	"cmp"
	"context"
	"io"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/dialect"
	"github.com/logictool/logictool/problog/internal/ground"
	"github.com/logictool/logictool/problog/internal/term"
)

// The limits of a [Program] that sets none.
const (
	DefaultMaxMemory = 2 << 30
	DefaultMaxDepth  = 500_000
	DefaultMaxSteps  = 500_000_000
)

// NestingCeiling is how deep any term may be, whether it is read or built.
// Passing it is a TermSizeError.
const NestingCeiling = term.MaxNesting

// A Program is a set of clauses, queries and evidence. It and the [Ground]
// programs made from it belong to one goroutine at a time.
type Program struct {
	// UnknownFails makes a predicate with no clauses false, where it would be
	// an UnknownClause error.
	UnknownFails bool

	// MaxMemory is about the most bytes that grounding and compiling may use.
	// Passing it is a ResourceError. Zero means [DefaultMaxMemory].
	MaxMemory int64

	// MaxDepth is how deep calls may nest. Passing it is a CallStackError.
	// Zero means [DefaultMaxDepth].
	MaxDepth int

	// MaxSteps is how many goals and subterms grounding may go through. Passing
	// it is a StepLimitError. Zero means [DefaultMaxSteps].
	MaxSteps int64

	// MaxNesting is how deep a term in a text may be nested. Passing it is a
	// ParseError. Zero means [syntax.DefaultMaxNesting], and the most is [NestingCeiling].
	MaxNesting int

	// Output takes what write/1 and its kin print, and Debug what debugprint/1
	// does. Nil discards it.
	Output, Debug io.Writer

	// ReadFile reads the files that consult/1, use_module/1 and csv_load/2
	// name, relative to the file that names them. If it is nil, a program
	// can load only the built-in libraries.
	ReadFile func(path string) (string, error)

	// LibraryPath lists the folders where library(Name) is looked for, after
	// the built-in libraries.
	LibraryPath []string

	// Args is what cmd_args/1 gives.
	Args []string

	// Scorer gives the probabilities of heads annotated with scored(Text, Statement)
	// or scored(Text, Question, Option, Options). It is asked each question once.
	Scorer Scorer

	// Networks give those of heads annotated as in DeepProbLog, with nn(Name, Inputs)
	// or nn(Name, Inputs, Value, Values). Each sees the same inputs once.
	Networks map[string]Network

	db *ground.Database
}

// A Clause is the number of a clause, from 0 in the order added.
type Clause int

// New returns an empty program.
func New() *Program { return &Program{db: ground.New()} }

// Consult adds the clauses of a text in ProbLog's language, and runs its
// directives. The name is used in errors, and to find the files that the text
// names. After an error, part of the text may have been added.
//
// If [IsNetwork] is true of the name, the text is a Bayesian network, whose
// states become the atoms Variable(State). A program with no queries asks about them all.
func (p *Program) Consult(ctx context.Context, name, text string) error {
	return public(p.db.Consult(ctx, p.configure(), name, text))
}

// IsNetwork reports whether a file's name ends in .bif or .bif.gz, for the Bayesian Interchange Format.
func IsNetwork(name string) bool { return ground.IsNetwork(name) }

// Listing returns the statements of the texts given to [Program.Consult], one a line.
func (p *Program) Listing() []string { return p.db.Listing() }

// Format returns a term as ProbLog prints it.
func (p *Program) Format(t syntax.Term) string { return dialect.Format(t, p.db.Quoted) }

// Not returns the negation of a goal, for the body of a clause.
func Not(goal syntax.Term) syntax.Term { return syntax.NewCompound(`\+`, goal) }

// Add adds a certain fact or rule. A fault in it is reported by [Program.Ground].
func (p *Program) Add(head syntax.Term, body ...syntax.Term) Clause {
	return Clause(p.db.Add(nil, []syntax.Term{head}, body))
}

// AddProbabilistic adds a fact or rule, each of whose ground instances holds
// with the given probability.
func (p *Program) AddProbabilistic(probability float64, head syntax.Term, body ...syntax.Term) Clause {
	return Clause(p.db.Add([]float64{probability}, []syntax.Term{head}, body))
}

// AddDisjunction adds an annotated disjunction. Each of its ground instances
// chooses at most one of the heads, with the probability in the same place.
func (p *Program) AddDisjunction(probabilities []float64, heads []syntax.Term, body ...syntax.Term) Clause {
	return Clause(p.db.Add(probabilities, heads, body))
}

// Query asks for the probability of a goal, or of each of its instances if it
// has variables.
func (p *Program) Query(goal syntax.Term) { p.db.Query(goal) }

// Observe adds the evidence that a goal is true or false.
func (p *Program) Observe(goal syntax.Term, value bool) { p.db.Observe(goal, value) }

// Ground finds the ground rules that the queries and the evidence depend on.
func (p *Program) Ground(ctx context.Context) (*Ground, error) {
	return p.ground(ctx, p.configure(), ground.Number)
}

func (p *Program) ground(ctx context.Context, limits ground.Limits, task ground.Annotation) (*Ground, error) {
	result, err := p.db.Ground(ctx, limits, task)
	if err != nil {
		return nil, public(err)
	}
	return newGround(p.db, result, limits.Bytes), nil
}

func (p *Program) configure() ground.Limits {
	const maxInt = int64(^uint(0) >> 1)
	p.db.Settings = ground.Settings{
		UnknownFails: p.UnknownFails, Output: p.Output, Debug: p.Debug,
		ReadFile: p.ReadFile, LibraryPath: p.LibraryPath, Args: p.Args, Respond: p.respond,
	}
	return ground.Limits{
		Bytes:   int(min(cmp.Or(p.MaxMemory, DefaultMaxMemory), maxInt)),
		Depth:   cmp.Or(p.MaxDepth, DefaultMaxDepth),
		Steps:   cmp.Or(p.MaxSteps, DefaultMaxSteps),
		Nesting: min(p.MaxNesting, NestingCeiling),
	}
}

package ground

import (
	"context"
	"strings"
	"unicode"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/term"
)

// An Observation says whether a goal holds.
type Observation struct {
	Goal  syntax.Term
	Holds bool
	Pos   syntax.Pos
}

// An Example is what was observed of one world.
type Example []Observation

// ReadExamples returns the examples of a text, in which a line that begins with
// --- ends each. It skips those that observe nothing.
func (db *Database) ReadExamples(ctx context.Context, limits Limits, name, text string) (examples []Example, err error) {
	e := db.newEngine(ctx, limits)
	err = catch(func() syntax.Pos { return db.reading }, func() {
		var part strings.Builder
		linesBefore, lines := 0, 0
		for line := range strings.Lines(text + "\n---") {
			if lines++; !strings.HasPrefix(strings.TrimSpace(line), "---") {
				part.WriteString(line)
				continue
			}
			statements := e.read(name, strings.TrimRightFunc(part.String(), unicode.IsSpace), linesBefore, false)
			if example := e.example(statements); len(example) > 0 {
				examples = append(examples, example)
			}
			part.Reset()
			linesBefore = lines
		}
	})
	return examples, err
}

// observing lists the predicates that state an observation.
var observing = []signature{{"evidence", 2}, {"evidence", 1}, {"observe", 1}}

func (e *engine) example(statements []statement) (example Example) {
	for _, st := range statements {
		if !e.db.isObservation(st.term) {
			return e.derivedExample(statements)
		}
		example = e.db.appendObservation(example, e.terms.Args(st.term), st.pos)
	}
	return example
}

func (db *Database) isObservation(t term.Term) bool {
	for _, s := range observing {
		if _, ok := db.Terms.Match(t, s.name, s.arity); ok {
			return true
		}
	}
	return false
}

// derivedExample runs an example that has rules as a program of its own.
func (e *engine) derivedExample(statements []statement) (example Example) {
	db := &Database{Settings: e.db.Settings, Terms: e.terms, Quoted: e.db.Quoted}
	db.remember(statements[0].pos.File)
	own, stated := db.newEngine(e.ctx, e.limits), false
	own.add(statements, false, false)
	for _, s := range observing {
		own.declared(s.name, s.arity, func(args []term.Term) {
			stated, example = true, db.appendObservation(example, args, own.pos())
		})
	}
	if !stated {
		fail(statements[0].pos, "InvalidValue", "The example has no evidence; write evidence(Goal, true) or evidence(Goal, false)")
	}
	return example
}

// appendObservation takes the arguments of evidence/1,2. The value none says that nothing is known.
func (db *Database) appendObservation(example Example, args []term.Term, pos syntax.Pos) Example {
	value := "true"
	if len(args) == 2 {
		value = db.show(args[1])
	}
	switch {
	case value == "none":
		return example
	case value != "true" && value != "false":
		fail(pos, "InvalidValue", "The value of evidence is true, false or none")
	case !db.Terms.Callable(args[0]):
		fail(pos, "GroundingError", "Invalid evidence")
	}
	goal, negated := db.unnegate(args[0])
	return append(example, Observation{db.Terms.Export(goal), negated != (value == "true"), pos})
}

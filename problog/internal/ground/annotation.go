package ground

import (
	"context"
	"slices"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/term"
)

// An Annotation says where the probability of a head comes from.
type Annotation uint8

// The annotations. Only a Number is known from the program alone.
const (
	Number   Annotation = iota
	Decision            // ?
	Tunable             // t(Start, Variables...)
	Neural              // nn(Network, Inputs) or nn(Network, Inputs, Value, Values)
	Scored              // scored(Text, Statement) or scored(Text, Question, Option, Options)
	annotations
)

// A Request asks a model for the probabilities of the heads of one choice.
type Request struct {
	Kind     Annotation
	Args     [2]syntax.Term // the first two of the annotation
	Values   []syntax.Term  // or nil, for one head
	Pos      syntax.Pos
	Response []float64 // nil leaves the heads equally likely
}

// A pending choice waits for a response.
type pending struct {
	choice  int32
	request term.Term
}

func (db *Database) annotationOf(t term.Term) Annotation {
	name, args := db.Terms.Split(t)
	if db.Terms.Kind(name) != term.Atom {
		return Number
	}
	switch text, modelled := db.Terms.Text(name), len(args) >= 2 && len(args) <= 4; {
	case text == "?" && len(args) == 0:
		return Decision
	case text == "t" && len(args) > 0:
		return Tunable
	case text == "nn" && modelled:
		return Neural
	case text == "scored" && modelled:
		return Scored
	}
	return Number
}

// annotate notes what a clause's annotations ask for, and spells out the heads
// of one that lists values.
func (db *Database) annotate(s *source) {
	for _, t := range s.probabilities {
		s.annotation = max(s.annotation, db.annotationOf(t))
	}
	if s.annotation == Number {
		return
	}
	if db.annotated[s.annotation] == nil {
		db.annotated[s.annotation] = s
	}
	for _, t := range s.probabilities {
		kind := db.annotationOf(t)
		fits := kind == s.annotation || kind == Number && s.annotation == Tunable
		if !fits || kind >= Neural && len(s.heads) > 1 {
			fail(s.pos, "GroundingError", "The annotation %s cannot share a disjunction with the other heads", db.show(t))
		}
	}
	if args := db.Terms.Args(s.probabilities[0]); s.annotation >= Neural && len(args) > 2 {
		db.expandValues(s, args)
	}
}

// expandValues turns nn(Net, Inputs, Y, Values)::Head into a disjunction with a head for each value of Y.
func (db *Database) expandValues(s *source, args []term.Term) {
	values, tail := db.Terms.Items(args[len(args)-1])
	listed := len(args) == 4 && len(values) > 0 && tail == term.Nil
	if y := args[2]; !listed || !y.IsVar() || db.mentions(s.body, y) {
		fail(s.pos, "UnsupportedFeature", "The third and fourth arguments of %s must be a variable that the body does not use, and a list of its values",
			db.show(s.probabilities[0]))
	}
	head, annotation, substitution := s.heads[0], s.probabilities[0], unbound(s.vars)
	s.heads, s.probabilities = nil, nil
	for _, value := range values {
		substitution[args[2].Number()] = value
		s.heads = append(s.heads, db.Terms.Instantiate(head, substitution))
		s.probabilities = append(s.probabilities, db.Terms.Instantiate(annotation, substitution))
	}
}

// unbound returns the substitution that leaves n variables as they are.
func unbound(n int) []term.Term {
	vars := make([]term.Term, n)
	for i := range vars {
		vars[i] = term.Var(i)
	}
	return vars
}

func (db *Database) mentions(t, variable term.Term) bool {
	return t == variable || slices.ContainsFunc(db.Terms.Args(t), func(arg term.Term) bool { return db.mentions(arg, variable) })
}

// Has reports whether some clause has an annotation.
func (db *Database) Has(kind Annotation) bool { return db.annotated[kind] != nil }

// checkAnnotations refuses decisions and tunable probabilities, unless they are what the task is about.
func (db *Database) checkAnnotations(task Annotation) {
	if s := db.annotated[Decision]; s != nil && task != Decision {
		fail(s.pos, "UnsupportedFeature", "Decisions (?::) belong to the dt mode")
	}
	if s := db.annotated[Tunable]; s != nil && task != Tunable {
		fail(s.pos, "UnsupportedFeature", "Probabilities to learn (t(_)::) belong to the lfi mode")
	}
}

// unknownProbability stands for a probability that the program leaves open.
const unknownProbability = -1

// openProbability returns the probability that an annotation other than a number starts from.
func (e *engine) openProbability(t term.Term, choice int32) float64 {
	if e.db.annotationOf(t) != Tunable {
		return unknownProbability
	}
	start := e.deref(e.terms.Args(t)[0])
	if start.IsVar() || e.terms.Kind(start) == term.Atom {
		return unknownProbability
	}
	return e.probability(start, choice)
}

// shareOut gives the unknown probabilities of a clause equal shares of what the
// others leave, and a lone one half. Starts that leave too little are scaled down,
// since learning never raises a probability from 0.
func (db *Database) shareOut(s *source, probabilities []float64) {
	isStart := func(i int) bool {
		return probabilities[i] != unknownProbability && db.annotationOf(s.probabilities[i]) == Tunable
	}
	left, started, starts, unknown := 1.0, 0.0, 0.0, 0.0
	for i, p := range probabilities {
		switch {
		case p == unknownProbability:
			unknown++
		case isStart(i):
			started, starts = started+p, starts+1
		default:
			left = max(left-p, 0)
		}
	}
	scale := 1.0
	if crowded := started > left+Slack || unknown > 0 && started > left-Slack; crowded && started > 0 {
		scale = left / started * starts / (starts + unknown + 1)
	}
	for i, p := range probabilities {
		if p == unknownProbability {
			probabilities[i] = max(left-scale*started, 0) / max(unknown, 2)
		} else if isStart(i) {
			probabilities[i] *= scale
		}
	}
}

// request notes that a choice needs a model's probabilities. Sampling needs them
// at once, and otherwise they are asked for together.
func (e *engine) request(s *source, choice int32, probabilities []float64) {
	request := e.terms.Plain(e.resolve(s.probabilities[0]))
	if e.sampler == nil {
		e.pending = append(e.pending, pending{choice, request})
		return
	}
	e.respond([]term.Term{request}, []syntax.Pos{s.pos})
	copy(probabilities, e.db.responses[request])
}

// askModels gives the pending choices their probabilities.
func (e *engine) askModels() {
	requests, places := make([]term.Term, len(e.pending)), make([]syntax.Pos, len(e.pending))
	for i, p := range e.pending {
		requests[i], places[i] = p.request, e.db.Pos(e.program.Choices[p.choice].Clause)
	}
	e.respond(requests, places)
	for _, p := range e.pending {
		for i, probability := range e.db.responses[p.request] {
			e.program.Outcomes[int(e.program.Choices[p.choice].First)+i].Probability = probability
		}
	}
	e.pending = nil
}

// respond makes sure that the database has a response to each request.
func (e *engine) respond(terms []term.Term, places []syntax.Pos) {
	var requests []Request
	var asked []term.Term
	seen := map[term.Term]bool{}
	for i, t := range terms {
		if e.db.responses[t] == nil && !seen[t] {
			seen[t], asked, requests = true, append(asked, t), append(requests, e.db.newRequest(t, places[i]))
		}
	}
	if len(requests) == 0 {
		return
	}
	if err := e.db.Respond(e.ctx, requests); err != nil {
		panic(halt{err})
	}
	if e.db.responses == nil {
		e.db.responses = map[term.Term][]float64{}
	}
	for i, t := range asked {
		e.db.responses[t] = requests[i].Response
	}
}

func (db *Database) newRequest(t term.Term, pos syntax.Pos) Request {
	args := db.Terms.Export(t).(*syntax.Compound).Args
	r := Request{Kind: db.annotationOf(t), Args: [2]syntax.Term(args), Pos: pos}
	if len(args) == 4 {
		r.Values, _ = syntax.Items(args[3])
	}
	return r
}

// A Responder fills in the response of each request.
type Responder func(context.Context, []Request) error

// Annotation returns the kind of an outcome's annotation.
func (r *Result) Annotation(outcome int32) Annotation {
	if s, index := r.sourceOf(outcome); s != nil {
		return r.db.annotationOf(s.probabilities[index])
	}
	return Number
}

// Head returns the ground head of an outcome, and its annotation. The outcome
// of a built-in has neither, and is named as by [Result.OutcomeTerm].
func (r *Result) Head(outcome int32) (head, annotation syntax.Term, err error) {
	terms := r.db.Terms
	err = catch(nowhere, func() {
		s, index := r.sourceOf(outcome)
		if s == nil {
			head = terms.Export(r.outcomeTerm(outcome))
			return
		}
		values := r.choices.At(r.Program.Outcomes[outcome].Choice)[1:]
		head = terms.Export(terms.Instantiate(s.heads[index], values))
		annotation = terms.Export(terms.Plain(terms.Instantiate(s.probabilities[index], values)))
	})
	return head, annotation, err
}

// sourceOf returns the clause of an outcome, or nil, and the number of its head.
func (r *Result) sourceOf(outcome int32) (*source, int32) {
	choice := r.Program.Choices[r.Program.Outcomes[outcome].Choice]
	if choice.Clause < 0 {
		return nil, 0
	}
	return r.db.sources[choice.Clause], outcome - choice.First
}

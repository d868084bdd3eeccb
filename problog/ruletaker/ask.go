package ruletaker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A Result answers a question about a theory.
type Result struct {
	Question    string  `json:"question"`
	Probability float64 `json:"probability"`
	Verdict     string  `json:"verdict,omitempty"` // in an open world: True, False or Unknown
	Proof       string  `json:"proof,omitempty"`   // a tree, with a line for each fact and rule

	opposite float64 // in an open world, the probability that the denial is derived
}

// String returns a line with the answer and the question, and then the proof.
func (r Result) String() string {
	answer := strconv.FormatFloat(r.Probability, 'g', 10, 64)
	if r.Verdict != "" && (r.Probability == 0 || r.Probability == 1) {
		answer = r.Verdict
	} else if r.Verdict != "" {
		answer = r.Verdict + " (true with " + answer + ")"
	}
	return fmt.Sprintf("%-7s %s\n%s", answer, r.Question, r.Proof)
}

// The verdicts of an open world.
const (
	isTrue    = "True"
	isFalse   = "False"
	isUnknown = "Unknown"
)

// Ask answers one question about a theory.
func (l *Labeller) Ask(ctx context.Context, context, question string) (Result, error) {
	s, q, err := l.Solve(ctx, dataset.Row{Context: context, Question: question})
	if err != nil {
		return Result{}, err
	}
	a, err := s.Answer(q.Literal)
	r := Result{Question: question, Probability: a.Probability, Proof: s.Proof(q.Literal)}
	if err != nil || !l.OpenWorld {
		return r, err
	}
	isCompound := slices.ContainsFunc(q.Definitions, func(d theory.Sentence) bool { return d.IsRule() && d.Conclusion == q.Literal })
	if isCompound && r.Probability <= 0.5 {
		return r, fmt.Errorf("%w %q: an open world does not say whether a compound statement is false; ask about its parts", english.ErrUnreadable, question)
	}
	opposite := q.Literal
	opposite.Denied = !opposite.Denied
	a, err = s.Answer(opposite)
	switch r.opposite = a.Probability; {
	case r.Probability+r.opposite > 1+1e-9:
		return r, fmt.Errorf("the theory %w: %q", proof.ErrClash, q.Literal)
	case r.Probability > 0.5:
		r.Verdict = isTrue
	case r.opposite > 0.5:
		r.Verdict, r.Proof = isFalse, s.Proof(opposite)
	default:
		r.Verdict = isUnknown
	}
	return r, err
}

// Report answers questions until one has no answer. With no question it lists the
// facts that follow from the theory, without their proofs, the shallowest first.
func (l *Labeller) Report(ctx context.Context, context string, questions ...string) (results []Result, err error) {
	if len(questions) == 0 {
		return l.consequences(ctx, context)
	}
	for _, question := range questions {
		r, err := l.Ask(ctx, context, question)
		if err != nil {
			return results, err
		}
		results = append(results, r)
	}
	return results, nil
}

func (l *Labeller) consequences(ctx context.Context, context string) (list []Result, err error) {
	if l.read(&dataset.Row{Context: context}); l.reading == nil {
		return nil, l.err
	}
	s, err := l.solveFor(ctx, theory.Question{})
	if err != nil {
		return nil, err
	}
	var facts []theory.Fact
	for f := range s.Facts {
		if !l.reading.IsCompound(f) {
			facts = append(facts, f)
		}
	}
	slices.SortStableFunc(facts, func(a, b theory.Fact) int { return s.Depth(a) - s.Depth(b) })
	for _, f := range facts {
		q := theory.Question{Literal: theory.Literal{Fact: f}}
		a, err := s.Answer(q.Literal)
		if err == nil && s.Denial(f) != nil {
			err = l.checkDenials(ctx, s, q)
		}
		if err = cmp.Or(err, l.checkDoubts(ctx, s, q)); err != nil {
			return nil, err
		}
		if a.Probability > 0 {
			list = append(list, Result{Question: f.String(), Probability: a.Probability})
		}
	}
	return list, nil
}

// Program returns what is understood of a theory and its questions, as a ProbLog program.
func (l *Labeller) Program(context string, questions ...string) (string, error) {
	row := dataset.Row{Context: context}
	if l.read(&row); l.reading == nil {
		return "", l.err
	}
	asked := make([]theory.Question, len(questions))
	for i := range questions {
		var err error
		row.Question = questions[i]
		if asked[i], err = l.question(&row); err != nil {
			return "", err
		}
	}
	return l.theory.Program(asked...), nil
}

// AreVerdicts reports whether the options of a question are True and False, with or without Unknown.
func AreVerdicts(options []string) bool {
	return !slices.ContainsFunc(options, func(option string) bool { return verdictOf(option) == "" })
}

func verdictOf(option string) string {
	return map[string]string{"true": isTrue, "false": isFalse, "unknown": isUnknown, "uncertain": isUnknown}[strings.ToLower(option)]
}

// Choose gives the probability of each option of a question for which [AreVerdicts] holds,
// as those of ProofWriter and ProntoQA do. The world is open, whatever the labeller's.
func (l *Labeller) Choose(ctx context.Context, context, question string, options []string) ([]float64, error) {
	open := Labeller{Reader: english.Reader{Adverbs: l.Adverbs, OpenWorld: true}, Limits: l.Limits}
	r, err := open.Ask(ctx, context, question)
	if err != nil {
		return nil, err
	}
	// FOLIO has the same options, but by classical logic, which decides more than rules do.
	isProofWriter := open.reading.InTemplates || strings.Contains(strings.ToLower(question), "true, false, or unknown")
	if r.Verdict == isUnknown && (len(options) < 3 || !isProofWriter) {
		return nil, errors.New("the rules derive neither the statement nor its denial, and other reasoning may decide it")
	}
	scores := make([]float64, len(options))
	for i, option := range options {
		scores[i] = map[string]float64{isTrue: r.Probability, isFalse: r.opposite, isUnknown: proof.Round(1 - r.Probability - r.opposite)}[verdictOf(option)]
	}
	return scores, nil
}

package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract/english"
	"github.com/logictool/logictool/internal/textfile"
	"github.com/logictool/logictool/neural/score"
	"github.com/logictool/logictool/problog/ruletaker"
)

// A proof is a row of rule data, solved and answered.
type proof struct {
	*score.Proof
	Row      dataset.Row
	Tree     string // the derivations, drawn in text
	Unproven error  // why there is none
	Model    bool   // the scorer is not the solver itself
}

// addRow solves a row of a record, and asks s for each fact of its proof.
func (e *Explanation) addRow(ctx context.Context, s score.Scorer, rec *dataset.Record, row dataset.Row) (err error) {
	p := &proof{Row: row, Model: e.Scorer != score.Exact, Unproven: errors.New("the context is a premise, and not facts and rules")}
	if !rec.IsEntailment() {
		p.Tree, p.Unproven = new(ruletaker.Labeller).Explain(ctx, row)
	}
	if p.Unproven == nil {
		p.Proof, err = score.Prove(ctx, s, row)
	} else {
		var r score.Result
		alone := *rec
		alone.Rows = []dataset.Row{row}
		r, err = e.answer(ctx, s, &alone)
		p.Proof = &score.Proof{Question: score.Comparison{Statement: row.Question, Predicted: r.Probability}}
	}
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(p.Facts, func(c score.Comparison) bool { return c.Err == nil }) && p.Question.Err != nil {
		return p.Question.Err
	}
	p.Tree, e.Truncated, e.Proofs = strings.TrimRight(p.Tree, "\n"), e.Truncated || p.Truncated, append(e.Proofs, p)
	return nil
}

// Mislabelled reports whether the file's probability is not the one that its text gives.
func (p *proof) Mislabelled() bool {
	solved := p.Unproven == nil && new(ruletaker.Labeller).Source(p.Row) != ruletaker.OtherSemantics
	return solved && p.Row.Has(dataset.Proba) && math.Abs(p.Row.Proba-p.Question.Exact) > 0.01
}

// A premise is a sentence of the context.
type premise struct {
	Text string
	Used bool // in the proof
}

// Theory returns the sentences of the context.
func (p *proof) Theory() (sentences []premise) {
	used := map[string]bool{p.Row.Question: true}
	for _, step := range p.Steps {
		used[step.Rule] = true
		for _, premise := range step.Premises {
			used[premise.Fact] = true
		}
	}
	for _, s := range english.Sentences(p.Row.Context) {
		sentences = append(sentences, premise{s.Text, used[s.Text]})
	}
	return sentences
}

// Violation returns how far the scorer is from the constraint of a step, or "-" if it did not give every value.
func (*proof) Violation(step score.ProofStep) string {
	if !step.Answered || step.Conclusion.Err != nil {
		return "-"
	}
	return decimal(math.Abs(step.Conclusion.Predicted - step.Implied))
}

func (p *proof) writeText(w io.Writer) error {
	if p.Unproven != nil {
		_, err := fmt.Fprintf(w, "The model gives %q %.4f. There is no proof to compare with: %s\n", p.Row.Question, p.Question.Predicted, textfile.Printable(p.Unproven.Error()))
		return err
	}
	if writeLines(w, p.Tree); !p.Model {
		return nil
	}
	facts := table{Head: []string{"exact", "model", "statement"}, Prose: true}
	for _, c := range p.Facts {
		if c.Err != nil {
			facts.add(decimal(c.Exact), "-", fmt.Sprintf("%s (no answer: %v)", c.Statement, c.Err))
		} else {
			facts.add(decimal(c.Exact), decimal(c.Predicted), c.Statement)
		}
	}
	steps := table{Title: "Each step, with what its rule implies from the model's own premises", Head: []string{"exact", "model", "implied", "violation", "step"}, Prose: true}
	for _, s := range p.Steps {
		model, implied, note := "-", "-", ""
		if s.Conclusion.Err == nil {
			model = decimal(s.Conclusion.Predicted)
		}
		if s.Answered {
			implied = decimal(s.Implied)
		}
		if !s.Exact {
			note = " (not an exact step)"
		}
		steps.add(decimal(s.Proba), model, implied, p.Violation(s), s.Fact+" ⇐ "+cmp.Or(s.Rule, "a rule")+note)
	}
	if fmt.Fprintln(w); steps.Rows == nil {
		return facts.write(w)
	}
	return writeTables(w, []table{facts, steps})
}

// Package export turns rule data and multiple-choice questions into what the trainers and the
// test harnesses of language models read. Its prompts are those of package prompt.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/grade"
	"github.com/logictool/logictool/neural/prompt"
	"github.com/logictool/logictool/problog/ruletaker/worked"
)

// A Purpose is what records are exported for.
type Purpose string

// The purposes.
const (
	SFT     Purpose = "sft"     // a conversation that ends in the worked solution
	RL      Purpose = "rl"      // a prompt and its right answer, for TRL and verl
	Program Purpose = "program" // a conversation that ends in the theory's ProbLog program
	LMEval  Purpose = "lm-eval" // a document of the task that [Exporter.WriteTask] makes
)

// An Exporter makes a record of each question. It belongs to one goroutine at a time.
type Exporter struct {
	For Purpose

	// Prompt words the questions. If it is nil, the default for the purpose does.
	Prompt *prompt.Template

	// AnswerOnly leaves the worked solution out of an [SFT] record, which then has only its last line.
	AnswerOnly bool

	// MaxLines bounds a worked solution. Zero means the default of package worked.
	MaxLines int

	// Key gives the right answers to rule data.
	Key grade.Key

	// SkipBad, if set, is told of each question that cannot be exported, which is then left out.
	SkipBad func(error)

	count int
}

// An item is a question in words, with its right answer.
type item struct {
	id       string
	question prompt.Question
	prompt   []message
	truth    grade.Truth
}

// Write passes emit a record for each question of in, in order, and returns their number. Each record marshals to a JSON object.
func (e *Exporter) Write(ctx context.Context, in *dataset.Reader, emit func(record any) error) (int, error) {
	if err := cmp.Or(e.Validate(), e.choosePrompt()); err != nil {
		return 0, err
	}
	e.count = 0
	pass := func(from *dataset.Record, record any, err error) error {
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
			e.count++
			return emit(record)
		case e.SkipBad == nil:
			return from.Errorf("%w", option.Errorf("%w; to leave such questions out, give {SkipBad}", err))
		}
		e.SkipBad(from.Errorf("%w", err))
		return nil
	}
	for from, err := range in.Records() {
		if err != nil {
			return 0, err
		}
		if e.For == Program && (len(from.Rows) == 0 || from.IsEntailment()) {
			return 0, from.Errorf("only rule data has programs")
		}
		fromRow := e.row
		if from.IsEntailment() {
			fromRow = e.entailment
		}
		for i := 0; err == nil && i < len(from.Rows); i++ {
			record, fault := fromRow(ctx, from.Rows[i])
			err = pass(from, record, fault)
		}
		for i := 0; err == nil && i < len(from.Questions); i++ {
			record, fault := e.choice(from.Questions[i])
			err = pass(from, record, fault)
		}
		if err != nil {
			return e.count, err
		}
	}
	if e.count == 0 {
		return 0, errors.New("there is no question to export")
	}
	return e.count, nil
}

// programPrompt shows no program, so that a copy of it has no answer.
const programPrompt = `{semantics}

Write the context as a ProbLog program, with one query for the probability of the statement. ` +
	`Give every predicate at least one clause. Reply with the program in a code block.

Context: {context}
Statement: {question}`

// Validate reports a setting that makes no sense.
func (e *Exporter) Validate() error {
	if !slices.Contains([]Purpose{SFT, RL, Program, LMEval}, e.For) {
		return option.Errorf("{For} must be sft, rl, program or lm-eval")
	}
	if e.AnswerOnly && e.For != SFT {
		return option.Errorf("{AnswerOnly} goes with {For} sft")
	}
	return e.Key.LabelsFrom.Validate()
}

func (e *Exporter) choosePrompt() (err error) {
	if e.Prompt == nil && e.For == Program {
		e.Prompt, err = prompt.Parse(programPrompt)
	}
	e.Prompt = cmp.Or(e.Prompt, prompt.Default())
	return err
}

func (e *Exporter) newItem(id string, q prompt.Question, truth grade.Truth) (item, error) {
	text, err := e.Prompt.Text(q)
	return item{id, q, []message{{"user", text}}, truth}, err
}

func (e *Exporter) choice(q dataset.Question) (any, error) {
	truth, err := grade.Question(q)
	if err != nil {
		return nil, err
	}
	return e.withoutSolution(q.ID, prompt.FromChoice(q), truth)
}

func (e *Exporter) entailment(_ context.Context, row dataset.Row) (any, error) {
	truth, err := grade.Entailment(row)
	if err != nil {
		return nil, err
	}
	return e.withoutSolution(row.ID, prompt.Question{Kind: prompt.Entailment, Context: row.Context, Text: row.Question}, truth)
}

func (e *Exporter) row(ctx context.Context, row dataset.Row) (any, error) {
	truth, err := e.Key.Row(ctx, row)
	if err != nil {
		return nil, err
	}
	question, err := prompt.FromRow(row)
	if err != nil {
		return nil, err
	}
	isWorked := e.For == SFT && !e.AnswerOnly && !e.asksForAnswerAlone()
	if !isWorked && e.For != Program {
		return e.withoutSolution(row.ID, question, truth)
	}
	it, err := e.newItem(row.ID, question, truth)
	if err != nil {
		return nil, err
	}
	return e.withSolution(ctx, it, row)
}

// asksForAnswerAlone reports whether the prompt is one of the named ones that forbid a worked solution.
func (e *Exporter) asksForAnswerAlone() bool {
	return *e.Prompt == *prompt.Named(prompt.Brief) || *e.Prompt == *prompt.Named(prompt.Paper)
}

// withoutSolution makes the records that need only the right answer.
func (e *Exporter) withoutSolution(id string, q prompt.Question, truth grade.Truth) (any, error) {
	it, err := e.newItem(id, q, truth)
	switch {
	case err != nil:
		return nil, err
	case e.For == RL:
		return it.forRL(e.count), nil
	case e.For == LMEval:
		return it.document(), nil
	}
	answer := it.truth.String()
	if it.truth.IsProbability() {
		answer = fmt.Sprintf("%.2f", it.truth.Probability)
	}
	return it.conversation(e.Prompt.Answer(answer)), nil
}

// withSolution makes the records whose reply is computed from the row's text.
func (e *Exporter) withSolution(ctx context.Context, it item, row dataset.Row) (any, error) {
	solution, question, err := e.Key.Solve(ctx, row)
	if err != nil {
		return nil, err
	}
	exact, err := solution.Answer(question.Literal)
	if err != nil {
		return nil, err
	}
	if exact.Probability != it.truth.Probability && !grade.Agrees(row, exact.Probability) {
		return nil, option.Errorf("the label is %v, and no solution leads there: the text gives %v, which {LabelsFrom} exact takes", it.truth, exact.Probability)
	}
	if e.For == Program {
		question.Given, question.Definitions = nil, nil // the solution's theory has them
		program := solution.Theory.Program(question)
		return programRecord{it.conversation("```prolog\n" + program + "```"), program}, nil
	}
	text, err := worked.Problem{Solution: solution, Question: question.Literal, MaxLines: e.MaxLines}.Write(ctx)
	if err != nil {
		return nil, err
	}
	return it.conversation(text.String() + "<answer>" + text.Answer + "</answer>"), nil
}

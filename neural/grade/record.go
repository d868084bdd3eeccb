package grade

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker/worked"
)

// Completion returns the text of a completion in JSON, which is a text or a list of messages. Of those,
// the last from the assistant counts. A null, which stands for a generation that failed, is an empty text.
func Completion(value json.RawMessage) (string, error) {
	var number json.Number
	var text string
	if json.Unmarshal(value, &text) == nil {
		return text, nil
	}
	if json.Unmarshal(value, &number) == nil { // a spreadsheet makes one of "0.72"
		return number.String(), nil
	}
	var messages []struct {
		Role    string
		Content json.RawMessage
	}
	if json.Unmarshal(value, &messages) != nil {
		return "", errors.New("the completion must be a text, or a list of messages with a role and a content")
	}
	for _, m := range slices.Backward(messages) {
		if m.Role != "assistant" {
			continue
		}
		var parts []struct{ Type, Text string }
		if m.Content == nil || json.Unmarshal(m.Content, &text) == nil {
			return text, nil
		}
		if err := json.Unmarshal(m.Content, &parts); err != nil {
			return "", errors.New("the content of a message must be a text, or a list of parts")
		}
		for _, part := range parts {
			if part.Type == "text" {
				text += part.Text
			}
		}
		break
	}
	return text, nil
}

// Record grades the field "completion" of a record that holds one row of rule data or one question.
// For rule data it also looks for the first wrong step.
func (g Grader) Record(ctx context.Context, key *Key, record *dataset.Record) (Result, error) {
	r, err := g.record(ctx, key, record)
	if err != nil {
		return r, record.Errorf("%w", err)
	}
	r.ID = record.ID
	return r, nil
}

func (g Grader) record(ctx context.Context, key *Key, record *dataset.Record) (Result, error) {
	if n := len(record.Rows) + len(record.Questions); n != 1 {
		return Result{}, fmt.Errorf("the record has %d questions; give each question a record of its own, with its completion", n)
	}
	field := record.Field("completion")
	if field == nil {
		return Result{}, errors.New(`the record has no field "completion"`)
	}
	completion, err := Completion(field)
	if err != nil {
		return Result{}, err
	}
	var truth Truth
	switch {
	case len(record.Questions) == 1:
		truth, err = Question(record.Questions[0])
	case record.IsEntailment():
		truth, err = Entailment(record.Rows[0])
	default:
		return g.Row(ctx, key, record.Rows[0], completion)
	}
	if err != nil {
		return Result{}, err
	}
	return g.Grade(ctx, completion, truth)
}

// Row is [Grader.Grade] for a row of rule data, and also looks for the first wrong step.
func (g Grader) Row(ctx context.Context, key *Key, row dataset.Row, completion string) (Result, error) {
	truth, err := key.Row(ctx, row)
	if err != nil {
		return Result{}, err
	}
	r, err := g.Grade(ctx, completion, truth)
	if err != nil || r.isProgram {
		return r, err
	}
	var problem worked.Problem // without a solution, only the arithmetic is checked
	if solution, question, err := key.Solve(ctx, row); err == nil {
		problem = worked.Problem{Solution: solution, Question: question.Literal}
	}
	mistake, err := problem.Check(ctx, completion, max(g.Tolerance, DefaultTolerance))
	if mistake != nil {
		r.FirstWrongStep, r.Reason = &mistake.Step, mistake.Reason
	}
	return r, err
}

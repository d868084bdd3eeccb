package serve

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/export"
	"github.com/logictool/logictool/neural/grade"
	"github.com/logictool/logictool/neural/prompt"
)

// rowParams are records as a file would hold them. In an error, a record's line is its place among them.
type rowParams struct {
	Rows       []json.RawMessage
	Answers    string
	LabelsFrom grade.LabelsFrom `json:"labels_from"`
}

func (p rowParams) open() (*dataset.Reader, error) {
	if err := p.LabelsFrom.Validate(); err != nil {
		return nil, err
	}
	var lines bytes.Buffer
	for i, row := range p.Rows {
		if row[0] != '{' {
			return nil, fmt.Errorf("rows:%d: a row must be an object", i+1)
		}
		lines.Write(row) // it is on one line, as its request was
		lines.WriteByte('\n')
	}
	in, err := dataset.NewReader("rows", &lines, dataset.Options{Answers: p.Answers})
	if err != nil {
		return nil, err
	}
	return in, grade.CheckKind("rows", in)
}

type exportParams struct {
	rowParams
	For        export.Purpose
	Prompt     string // the name of a template, or its text
	AnswerOnly bool   `json:"answer_only"`
	MaxLines   int    `json:"max_lines"`
	SkipBad    bool   `json:"skip_bad"`
}

func exportRows(ctx context.Context, p exportParams) (any, error) {
	records := []any{}
	if len(p.Rows) == 0 {
		return records, nil
	}
	in, err := p.open()
	if err != nil {
		return nil, err
	}
	e := export.Exporter{For: p.For, Prompt: prompt.Named(p.Prompt), AnswerOnly: p.AnswerOnly, MaxLines: p.MaxLines, Key: grade.Key{LabelsFrom: p.LabelsFrom}}
	if p.SkipBad {
		e.SkipBad = func(error) {}
	}
	if p.Prompt != "" && e.Prompt == nil {
		if e.Prompt, err = prompt.Parse(p.Prompt); err != nil {
			return nil, err
		}
	}
	_, err = e.Write(ctx, in, func(record any) error {
		records = append(records, record)
		return nil
	})
	return records, err
}

type graderParams struct {
	Tolerance float64
	Partial   bool
}

func (p *graderParams) setDefaults() { p.Tolerance = grade.DefaultTolerance }

func (p *graderParams) grader() (grade.Grader, error) {
	g := grade.New()
	g.Tolerance, g.Partial = p.Tolerance, p.Partial
	return g, g.Validate()
}

type gradeParams struct {
	rowParams
	graderParams
}

func gradeRows(ctx context.Context, p gradeParams) (any, error) {
	results := []grade.Result{}
	g, err := p.grader()
	if err != nil || len(p.Rows) == 0 {
		return results, err
	}
	in, err := p.open()
	if err != nil {
		return nil, err
	}
	key := &grade.Key{LabelsFrom: p.LabelsFrom}
	for record, err := range in.Records() {
		if err != nil {
			return nil, err
		}
		result, err := g.Record(ctx, key, record)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

type rewardParams struct {
	graderParams
	Items []struct {
		Completion  json.RawMessage
		GroundTruth string `json:"ground_truth"`
		Options     []string
	}
}

// reward is the quick part of grading: it takes the right answers as they are given, and looks at no steps.
func reward(ctx context.Context, p rewardParams) (any, error) {
	g, err := p.grader()
	if err != nil {
		return nil, err
	}
	rewards := make([]float64, len(p.Items))
	for i, item := range p.Items {
		completion, err := grade.Completion(item.Completion)
		if err != nil {
			return nil, fmt.Errorf("item %d: %w", i+1, err)
		}
		truth, err := grade.ParseTruth(item.GroundTruth, item.Options)
		if err != nil {
			return nil, fmt.Errorf("item %d: %w", i+1, err)
		}
		result, err := g.Grade(ctx, completion, truth)
		if err != nil {
			return nil, err
		}
		rewards[i] = result.Reward
	}
	return rewards, nil
}

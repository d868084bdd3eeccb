// Package prompt puts a question to a language model in words, and reads the answer in its reply.
// Evaluation, training data and rewards all use it, so a model is tested as it was trained.
package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker"
)

// A Kind is what a question asks for.
type Kind int

// The kinds of question.
const (
	Probability Kind = iota // of a statement, under facts and rules
	Verdict                 // True or False, for the same
	Choice                  // one of some options
	Belief                  // the probability that a statement follows from an ordinary text
	Entailment              // True or False, for the same
	kinds
)

// A Question is what a template puts into words. It has no label.
type Question struct {
	Kind    Kind
	Context string
	Text    string // the question itself, or the statement
	Options []string
}

// FromRow returns the question of a row of rule data, of the kind [Probability].
// Rules whose probabilities the row keeps out of its text are written with them.
func FromRow(row dataset.Row) (Question, error) {
	row, err := ruletaker.Restate(row)
	if err != nil {
		return Question{}, fmt.Errorf("cannot state the probabilities of the rules: %w", err)
	}
	return Question{Kind: Probability, Context: row.Context, Text: row.Question}, nil
}

// FromChoice returns a multiple-choice question without its answer.
func FromChoice(q dataset.Question) Question {
	return Question{Kind: Choice, Context: q.Context, Text: q.Text, Options: q.Options}
}

// Letter returns the letter of an option, counting from 0.
func Letter(option int) string { return string(rune('A' + option)) }

// MaxOptions is as many as there are letters.
const MaxOptions = 26

// A Template words each kind of question.
type Template struct {
	tasks      [kinds]string // said once, before the first question
	bodies     [kinds]string // with placeholders
	noQuestion string        // stands in for the question of a choice that has none
	tagged     bool          // it asks for the answer in tags
}

// placeholder also takes the doubled braces of Jinja.
var placeholder = lazy(`\{\{ *(context|question|options|semantics) *\}\}|\{(context|question|options|semantics)\}`)

// Parse returns a user's own template. In text, {context}, {question} and {options} stand for the parts of a
// question, and {semantics} for the meaning of rules and the values of the adverbs. Other braces stay as they are.
func Parse(text string) (*Template, error) {
	for _, name := range []string{"context", "question"} {
		if !hasPlaceholder(text, name) {
			return nil, fmt.Errorf("the template has no {%s}", name)
		}
	}
	t := &Template{tagged: strings.Contains(text, "<answer>")}
	for kind := range t.bodies {
		t.bodies[kind] = strings.TrimSpace(text)
	}
	return t, nil
}

func placeholderName(match string) string { return strings.Trim(match, "{ }") }

func hasPlaceholder(text, name string) bool {
	return slices.ContainsFunc(placeholder().FindAllString(text, -1), func(match string) bool { return placeholderName(match) == name })
}

// Text returns the whole prompt for q.
func (t *Template) Text(q Question) (string, error) {
	body, err := t.Body(q)
	if task := t.tasks[q.Kind]; task != "" && err == nil {
		return task + "\n\n" + body, nil
	}
	return body, err
}

// Body returns q in words without the task, for a conversation that has stated the task already.
func (t *Template) Body(q Question) (string, error) {
	body := t.bodies[q.Kind]
	if len(q.Options) > MaxOptions {
		return "", fmt.Errorf("%d options are more than a prompt has letters for", len(q.Options))
	}
	if q.Kind == Choice && !hasPlaceholder(body, "options") {
		return "", fmt.Errorf("the template has no {options}, and the question has %d", len(q.Options))
	}
	options := make([]string, len(q.Options))
	for i, option := range q.Options {
		options[i] = Letter(i) + ". " + strings.Join(strings.Fields(option), " ")
	}
	if q.Kind == Choice {
		q.Text = t.asked(q)
	}
	parts := map[string]string{"context": q.Context, "question": q.Text, "options": strings.Join(options, "\n"), "semantics": Semantics}
	return placeholder().ReplaceAllStringFunc(body, func(match string) string { return parts[placeholderName(match)] }), nil
}

// asked returns the question of a choice. Some data sets have none: their passage is one, as in MMLU, or
// is to be continued, as in MuTual, or comes with a bare hypothesis.
func (t *Template) asked(q Question) string {
	switch {
	case strings.TrimSpace(q.Text) == "":
		return cmp.Or(t.noQuestion, "Which option best answers or continues the passage?")
	case slices.Equal(q.Options, []string{"entailment", "neutral", "contradiction"}):
		return "Does the passage entail the following statement, contradict it, or neither? " + q.Text
	}
	return q.Text
}

// Answer writes an answer, such as "0.72", "True" or "B", in the form that the template asks for.
func (t *Template) Answer(answer string) string {
	if t.tagged {
		return "<answer>" + answer + "</answer>"
	}
	return answer
}

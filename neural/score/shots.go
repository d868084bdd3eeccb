package score

import (
	"bytes"
	"cmp"
	_ "embed" // the examples
	"fmt"
	"iter"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/internal/chat"
	"github.com/logictool/logictool/neural/prompt"
)

var (
	//go:embed shots/rules.jsonl
	ruleShots []byte
	//go:embed shots/choice.jsonl
	choiceShots []byte
)

// A shot is a solved question, shown as an earlier turn of the conversation.
type shot struct {
	question prompt.Question
	answer   string
}

// A prompter turns queries into conversations.
type prompter struct {
	template *prompt.Template
	verdict  bool
	count    int // of the shots before each question
	shots    map[prompt.Kind][]shot
}

func newPrompter(o ServerOptions) (*prompter, error) {
	p := &prompter{template: cmp.Or(o.Prompt, prompt.Default()), verdict: o.Verdict, count: o.Shots, shots: map[prompt.Kind][]shot{}}
	if o.Shots == 0 {
		return p, nil
	}
	if o.Examples != nil {
		return p, p.learn(o.Examples)
	}
	for _, file := range [][]byte{ruleShots, choiceShots} {
		in, err := dataset.NewReader("shots.jsonl", bytes.NewReader(file), dataset.Options{})
		if err != nil {
			return nil, err
		}
		if err := p.learn(in.Records()); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// learn takes the first questions of records as shots.
func (p *prompter) learn(records iter.Seq2[*dataset.Record, error]) error {
	taken := 0
	for rec, err := range records {
		if err != nil {
			return err
		}
		for _, it := range itemsOf(rec) {
			if !it.labelled() {
				return rec.Errorf("this example has no label")
			}
			question, err := p.question(it.query)
			if err != nil {
				return rec.Errorf("%w", err)
			}
			p.shots[question.Kind] = append(p.shots[question.Kind], shot{question, p.solution(it)})
			if taken++; taken == p.count {
				return nil
			}
		}
	}
	return nil
}

func (p *prompter) solution(it item) string {
	switch {
	case it.choice != nil:
		return prompt.Letter(it.choice.Answer)
	case !p.verdict:
		return fmt.Sprintf("%.2f", labelOf(it.row))
	case labelOf(it.row) > 0.5:
		return "True"
	}
	return "False"
}

func (p *prompter) kind(q Query) prompt.Kind {
	switch {
	case q.Options != nil:
		return prompt.Choice
	case q.Prose && p.verdict:
		return prompt.Entailment
	case q.Prose:
		return prompt.Belief
	case p.verdict:
		return prompt.Verdict
	}
	return prompt.Probability
}

func (p *prompter) question(q Query) (question prompt.Question, err error) {
	switch kind := p.kind(q); {
	case len(q.Options) > prompt.MaxOptions:
		err = fmt.Errorf("%d options are more than a prompt has letters for", len(q.Options))
	case q.Options != nil || q.Prose:
		question = prompt.Question{Kind: kind, Context: q.Context, Text: q.Question, Options: q.Options}
	default:
		question, err = prompt.FromRow(q.row())
		question.Kind = kind
	}
	return question, err
}

// conversation returns the shots and then the question. The task opens the
// first message, since some models take no system message.
func (p *prompter) conversation(q prompt.Question) (messages []chat.Message, _ error) {
	shots := p.shots[q.Kind]
	if len(shots) < p.count {
		return nil, fmt.Errorf("%d shots need as many examples of this kind of question, and there are %d; give a file with more", p.count, len(shots))
	}
	word := p.template.Text
	for _, s := range shots {
		text, err := word(s.question)
		if err != nil {
			return nil, err
		}
		messages = append(messages, chat.Message{Role: "user", Content: text}, chat.Message{Role: "assistant", Content: p.template.Answer(s.answer)})
		word = p.template.Body
	}
	text, err := word(q)
	return append(messages, chat.Message{Role: "user", Content: text}), err
}

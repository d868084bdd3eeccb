package score

import (
	"bytes"
	"cmp"
	"context"
	_ "embed" // the examples
	"fmt"
	"iter"
	"strings"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/internal/chat"
	"github.com/logictool/logictool/neural/internal/fingerprint"
	"github.com/logictool/logictool/neural/prompt"
	"github.com/logictool/logictool/problog/ruletaker"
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
	reveals  fingerprint.Set
}

// spareShots are read beyond those that are asked for, to stand in for any that would give an answer away.
const spareShots = 256

func newShot(question prompt.Question, answer string, filed dataset.Question) shot {
	s := shot{question: question, answer: answer}
	s.reveals.AddQuestion(filed)
	if strings.TrimSpace(filed.Context) != "" {
		s.reveals.AddTheory(filed.Context)
	}
	return s
}

// givesAway reports whether the shot is q or a variant of it, or is about the same theory or passage.
func (s shot) givesAway(q dataset.Question) bool {
	return s.reveals.HasQuestion(q) || s.reveals.HasRow(dataset.Row{Context: q.Context})
}

// A prompter turns queries into conversations.
type prompter struct {
	template *prompt.Template
	verdict  bool
	count    int // of the shots before each question
	shots    map[prompt.Kind][]shot
}

func newPrompter(ctx context.Context, o ServerOptions) (*prompter, error) {
	p := &prompter{template: cmp.Or(o.Prompt, prompt.Default()), verdict: o.Verdict, count: o.Shots, shots: map[prompt.Kind][]shot{}}
	if o.Shots == 0 {
		return p, nil
	}
	if o.Examples != nil {
		return p, p.learn(ctx, o.Examples)
	}
	for _, file := range [][]byte{ruleShots, choiceShots} {
		in, err := dataset.NewReader("shots.jsonl", bytes.NewReader(file), dataset.Options{})
		if err != nil {
			return nil, err
		}
		if err := p.learn(ctx, in.Records()); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// learn takes the first questions of records as shots. Where a published label is wrong, a shot has the exact one.
func (p *prompter) learn(ctx context.Context, records iter.Seq2[*dataset.Record, error]) error {
	examples, err := firstExamples(records, p.count+spareShots)
	if err != nil && len(examples) < p.count {
		return err
	}
	solved := make([]solution, len(examples))
	if len(examples) > 0 && examples[0].row != nil && !examples[0].query.Prose {
		if solved, err = solve(ctx, queriesOf(examples)); err != nil {
			return err
		}
	}
	for i, it := range examples {
		question, err := p.question(it.query)
		if err != nil && i < p.count {
			return it.record.Errorf("%w", err)
		} else if err != nil {
			continue
		}
		if s := &solved[i]; s.Question != "" && s.err == nil && s.Source == ruletaker.Published {
			it.row = &s.Row
		}
		p.shots[question.Kind] = append(p.shots[question.Kind], newShot(question, p.solution(it), it.query.asFiled()))
	}
	return nil
}

// firstExamples returns up to n questions, and the error that ended them early.
func firstExamples(records iter.Seq2[*dataset.Record, error], n int) (examples []item, _ error) {
	for rec, err := range records {
		if err != nil {
			return examples, err
		}
		for _, it := range itemsOf(rec) {
			if !it.labelled() {
				return examples, rec.Errorf("this example has no label")
			}
			if examples = append(examples, it); len(examples) == n {
				return examples, nil
			}
		}
	}
	return examples, nil
}

// shotsFor returns the first shots that do not give the answer to q away.
func (p *prompter) shotsFor(q Query) (shots []shot, _ error) {
	all := p.shots[p.kind(q)]
	if len(all) < p.count {
		return nil, fmt.Errorf("%d shots need as many examples of this kind of question, and there are %d; give a file with more", p.count, len(all))
	}
	for _, s := range all {
		if len(shots) < p.count && !s.givesAway(q.asFiled()) {
			shots = append(shots, s)
		}
	}
	if len(shots) < p.count {
		return nil, fmt.Errorf("%d of the %d examples share their context with the question %.80q, which leaves too few for %d shots; take them from other data",
			len(all)-len(shots), len(all), q.Question, p.count)
	}
	return shots, nil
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
func (p *prompter) conversation(q Query, question prompt.Question) (messages []chat.Message, _ error) {
	shots, err := p.shotsFor(q)
	if err != nil {
		return nil, err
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
	text, err := word(question)
	return append(messages, chat.Message{Role: "user", Content: text}), err
}

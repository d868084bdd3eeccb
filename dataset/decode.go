package dataset

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
	"github.com/logictool/logictool/internal/option"
)

// decode fills in r from its JSON.
func (s *schema) decode(r *Record, o *value) error {
	if err := s.checkTwins(withNamedParts(o)); err != nil {
		return err
	}
	r.raw, r.ID, r.Source = o.Raw(), s.find(o, idRole).Text(), s.source(o)
	r.Texts, r.Questions, r.Rows = nil, nil, nil
	slots, err := s.slots(o)
	if err != nil {
		return err
	}
	for _, slot := range slots {
		text, err := s.passage(slot)
		if err != nil {
			return err
		}
		r.Texts = append(r.Texts, text)
	}
	if s.kind != MultipleChoice && s.kind != Rules {
		return nil
	}
	context, err := s.context(o)
	if err != nil {
		return err
	}
	if len(slots) == 0 {
		r.Texts = []string{context}
	}
	parts := s.nested(o)
	if r.nested = parts != nil; !r.nested {
		if f := s.find(o, questionsRole); f.IsNested() && s.find(o, questionRole) == nil {
			return invalid(f, "a list of questions, each an object")
		}
		return s.addQuestion(r, o, context)
	}
	for i, part := range parts {
		if err := s.addQuestion(r, part, context); err != nil {
			return fmt.Errorf("question %d: %w", i+1, err)
		}
	}
	return nil
}

func (s *schema) addQuestion(r *Record, o *value, context string) error {
	if s.kind == Rules {
		row, err := s.row(o, context)
		r.Rows = append(r.Rows, row)
		return err
	}
	q, err := s.question(o, context)
	r.Questions = append(r.Questions, q)
	return err
}

// slots returns the fields that hold a record's Texts.
func (s *schema) slots(o *value) (slots []*value, err error) {
	for _, name := range s.fields {
		f := o.Named(name)
		if f == nil {
			return nil, option.Errorf("%w; check {Fields}", noField(o, name))
		}
		slots = append(slots, f)
	}
	switch {
	case slots != nil:
		return slots, nil
	case s.kind == Instructions:
		return s.prompts(o)
	}
	if slots = s.contextFields(o); slots == nil && s.kind == Text {
		return nil, missing(o, contextRole)
	}
	return slots, nil
}

func (s *schema) contextFields(o *value) []*value {
	f := s.find(o, contextRole)
	if minor := o.Get("minorpremise"); minor != nil && f.Key() == "majorpremise" {
		return []*value{f, minor}
	}
	if f == nil || f.IsBlank() && o.Get("triples") != nil { // only a variant of such a theory has a context
		return nil
	}
	return []*value{f}
}

// context returns the context of a record with questions.
func (s *schema) context(o *value) (context string, err error) {
	fields := s.contextFields(o)
	switch {
	case fields != nil:
	case o.Get("triples") != nil:
		return theoryText(o)
	case !s.unmapped(contextRole):
		return "", missing(o, contextRole)
	}
	for _, f := range fields {
		text, bad := s.passage(f)
		if context != "" && text != "" {
			context += "\n"
		}
		context, err = context+text, cmp.Or(err, bad)
	}
	return context, err
}

// passage reads a text, or the turns of a dialogue.
func (s *schema) passage(f *value) (string, error) {
	list := s.turns(f)
	switch {
	case isString(list), f.IsBlank():
		text, _ := cutOptions(f)
		return text, nil
	case !isArray(list):
		return "", invalid(f, "text")
	case !all(list.Items(), isString):
		return "", invalid(f, "text, or a list of texts")
	}
	var turns []string
	for _, turn := range list.Items() {
		turns = append(turns, turn.String())
	}
	return strings.Join(turns, "\n"), nil
}

// turns returns the list of texts that a cell holds, or else f.
func (s *schema) turns(f *value) *value {
	if s.inCells && s.kind != Instructions {
		if list := f.Unpacked(); isArray(list) && all(list.Items(), isString) {
			return list
		}
	}
	return f
}

// prompts returns the instruction, or what the user says in a chat.
func (s *schema) prompts(o *value) (slots []*value, err error) {
	messages := s.find(o, messagesRole)
	if !isArray(messages) {
		if f := s.find(o, instructionRole); f != nil {
			return []*value{f}, nil
		}
		return nil, missing(o, instructionRole)
	}
	for _, message := range messages.Items() {
		speaker, content := message.Get("role", "from"), message.Get("content", "value")
		if speaker == nil {
			return nil, invalid(messages, `a list of objects with "role" and "content"`)
		}
		if who := jsontree.Key(speaker.Text()); who != "user" && who != "human" {
			continue
		}
		if isString(content) {
			slots = append(slots, content)
		}
		for _, part := range content.Items() { // texts among images
			if text := part.Get("text"); isString(text) {
				slots = append(slots, text)
			}
		}
	}
	return slots, nil
}

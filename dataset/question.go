package dataset

import (
	"slices"
	"strconv"
)

// NoAnswer is the Answer of a [Question] without a label.
const NoAnswer = -1

// A Question is a multiple-choice question about a context. A yes-or-no question
// has the options "yes" and "no", and three-way entailment has its three labels.
type Question struct {
	ID      string
	Source  string   // the ID of the question that this is a variant of, or ""
	Context string   // the turns of a dialogue are joined by "\n"
	Text    string   // the question itself; empty where the context holds it, as in MuTual and MMLU
	Options []string // at least two, without prefixes such as "(A)"
	Answer  int      // an index into Options, or NoAnswer
	Type    string   // the question type, where the file gives one (ZsLR's qtype)
}

func (s *schema) question(o *value, context string) (q Question, err error) {
	text := s.find(o, questionRole)
	q = Question{Context: context, Text: text.Text(), Type: s.find(o, typeRole).Unpacked().Text()}
	if n, ok := wholeNumber(q.Type); ok { // pandas writes 3 as 3.0 in a column with gaps
		q.Type = strconv.Itoa(n)
	}
	switch {
	case text == nil && s.needsQuestion:
		return q, missing(o, questionRole)
	case text.IsNested():
		return q, invalid(text, "text")
	case s.classes != nil && !s.hasOptions(o):
		q.Options = slices.Clone(s.classes)
		q.Answer, err = s.agreedClass(s.answerFields(o))
		return q, err
	}
	list, err := s.options(o)
	if err != nil {
		return q, err
	}
	q.Options = list.texts
	q.Answer, err = s.answer(o, list)
	return q, err
}

func (s *schema) agreedClass(fields []*value) (int, error) {
	class, err := s.class(fields[0])
	for _, rival := range rivals(fields) {
		if other, _ := s.class(rival); min(class, other) != NoAnswer && other != class {
			return NoAnswer, disagreement(fields[0], rival)
		}
	}
	return class, err
}

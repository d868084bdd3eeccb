package grade

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/prompt"
)

// A Truth is the right answer to a question: its Choice if it has one, and otherwise a probability.
type Truth struct {
	Probability float64

	// Choice is the letter of one of Options or, if there are none, "True" or "False".
	Choice  string
	Options []string
}

// IsProbability reports whether the question asks for one.
func (t Truth) IsProbability() bool { return t.Choice == "" }

// String returns the choice, or the probability.
func (t Truth) String() string {
	if t.IsProbability() {
		return strconv.FormatFloat(t.Probability, 'f', -1, 64)
	}
	return t.Choice
}

// ParseTruth reads what [Truth.String] writes.
func ParseTruth(text string, options []string) (Truth, error) {
	for i := range options {
		if text == prompt.Letter(i) {
			return Truth{Choice: text, Options: options}, nil
		}
	}
	if len(options) > 0 {
		return Truth{}, fmt.Errorf("the right answer %q is not the letter of one of the %d options", text, len(options))
	}
	if text == verdict(true) || text == verdict(false) {
		return Truth{Choice: text}, nil
	}
	p, err := strconv.ParseFloat(text, 64)
	if err != nil || !(p >= 0 && p <= 1) {
		return Truth{}, fmt.Errorf("the right answer %q is no probability, and the question has no options", text)
	}
	return Truth{Probability: p}, nil
}

func verdict(holds bool) string {
	if holds {
		return "True"
	}
	return "False"
}

// read returns the choice that a completion makes.
func (t Truth) read(completion string) (choice string, ok bool) {
	if t.Options == nil {
		holds, _, ok := prompt.ReadVerdict(completion)
		return verdict(holds), ok
	}
	option, _, ok := prompt.ReadOption(completion, t.Options)
	return prompt.Letter(option), ok
}

var errNoAnswer = errors.New("the question has no answer")

// Question returns the right answer to a multiple-choice question.
func Question(q dataset.Question) (Truth, error) {
	if q.Answer == dataset.NoAnswer {
		return Truth{}, errNoAnswer
	}
	return Truth{Choice: prompt.Letter(q.Answer), Options: q.Options}, nil
}

// Entailment returns the right answer to a row of a record for which [dataset.Record.IsEntailment] holds.
func Entailment(row dataset.Row) (Truth, error) {
	if !row.Has(dataset.Label) {
		return Truth{}, errNoAnswer
	}
	return Truth{Choice: verdict(row.Label)}, nil
}

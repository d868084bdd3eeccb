package dataset

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
)

// A layout is what we know of a published data set, beyond the usual names of fields.
type layout struct {
	signature string          // the keys by which its records are known; "-" marks one that they lack
	keys      map[role]string // the key of a role, or "" if no field has that role
	fromZero  bool            // its answers are indexes from 0
}

// scoresKey is BIG-bench's object with a score for each option.
const scoresKey = "targetscores"

// layouts are tried in order.
var layouts = []layout{
	{signature: "hypothesissentence output", keys: map[role]string{answerRole: "output"}},                                                      // RuleBERT
	{signature: "contexts query answers", keys: map[role]string{contextRole: "contexts", probaRole: "answers", answerRole: "", depthRole: ""}}, // BLInD
	{signature: "question.stem", keys: map[role]string{contextRole: "question.stem", optionsRole: "question.choices", questionRole: ""}},       // ARC
	{signature: "input " + scoresKey, keys: map[role]string{contextRole: "input", optionsRole: scoresKey, answerRole: ""}},                     // BIG-bench
	{signature: "input target -instruction -context -text", keys: map[role]string{contextRole: "input", answerRole: "target"}},                 // BIG-Bench Hard
	{signature: "premises conclusion label", keys: map[role]string{questionRole: "conclusion"}},                                                // FOLIO
	{signature: "majorpremise minorpremise conclusion", keys: map[role]string{contextRole: "majorpremise", questionRole: "conclusion"}},        // LogiQA 2.0's entailment
	{signature: "question sentence label -context", keys: map[role]string{contextRole: "sentence"}},                                            // QNLI

	{signature: "context answers label", fromZero: true},           // ReClor, ZsLR, AR-LSAT
	{signature: "text options answer", fromZero: true},             // LogiQA 2.0
	{signature: "query options correctoption", fromZero: true},     // LogiQA on Hugging Face
	{signature: "choices gold", fromZero: true},                    // AGIEval on Hugging Face
	{signature: "endings label", fromZero: true},                   // HellaSwag
	{signature: "question subject choices answer", fromZero: true}, // MMLU
	{signature: "questionid options answerindex", fromZero: true},  // MMLU-Pro
}

// layoutOf returns the layout that at least half the records have, or the zero one.
func layoutOf(records []*value) layout {
	i := slices.IndexFunc(layouts, func(l layout) bool { return 2*count(records, l.matches) >= max(len(records), 1) })
	if i < 0 {
		return layout{}
	}
	return layouts[i]
}

func (l layout) matches(record *value) bool {
	return all(strings.Fields(l.signature), func(key string) bool {
		key, lacks := strings.CutPrefix(key, "-")
		return lacks == (record.Get(key) == nil)
	})
}

// withNamedParts names the items of a record of DREAM, which is an array: turns, questions and an id.
func withNamedParts(record *value) *value {
	parts := record.Items()
	if !isArray(record) || len(parts) < 2 {
		return record
	}
	if questions := parts[1]; isArray(questions) && all(questions.Items(), isObject) {
		for i, name := range []string{"dialogue", "questions", "id"}[:min(3, len(parts))] {
			parts[i].Rename(name)
		}
	}
	return record
}

// nested returns the questions of a record that holds several.
func (s *schema) nested(record *value) (questions []*value) {
	list := s.find(record, questionsRole).Items()
	if len(list) > 0 && isString(list[0]) {
		return sideBySide(list, record)
	}
	for _, q := range list {
		switch {
		case q.Raw() == "null": // tables that were made from RuleTaker's files pad with null
			continue
		case !isObject(q):
			return nil
		}
		if text := q.Get("text"); text != nil && !s.claimed(text) { // RuleTaker's name for the question
			text.Rename("question_text")
		}
		questions = append(questions, q)
	}
	return questions
}

// cutOptions divides an input of BIG-Bench Hard into its text and the list of options that ends it.
func cutOptions(f *value) (text, list string) {
	text = f.String()
	if f.Key() != "input" {
		return text, ""
	}
	if i := strings.LastIndex(text, optionsHeading); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

const optionsHeading = "\nOptions:\n"

// sideBySide returns the questions of RACE, which has a list each of questions, options and answers.
func sideBySide(texts []*value, record *value) []*value {
	options, answers := record.Get("options").Items(), record.Get("answers")
	if len(options) != len(texts) || !isArray(options[0]) || answers != nil && len(answers.Items()) != len(texts) {
		return nil
	}
	questions := make([]*value, len(texts))
	for i, text := range texts {
		members := []*value{text.Rename("question"), options[i].Rename("options")}
		if answers != nil {
			members = append(members, answers.Items()[i].Rename("answer"))
		}
		questions[i] = jsontree.NewObject(members...)
	}
	return questions
}

// theoryText joins the sentences of RuleTaker's original form.
func theoryText(record *value) (string, error) {
	var sentences []string
	for _, group := range []string{"triples", "rules"} {
		for _, f := range slices.SortedFunc(slices.Values(record.Get(group).Items()), func(a, b *value) int { return naturally(a.Key(), b.Key()) }) {
			if text := f.Get("text").String(); text != "" {
				sentences = append(sentences, text)
			} else if f.Kind() != jsontree.Null {
				return "", invalid(f, `its sentence as "text"`)
			}
		}
	}
	return strings.Join(sentences, " "), nil
}

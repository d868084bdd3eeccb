package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
	"github.com/logictool/logictool/internal/option"
)

// A schema says what a file's records hold. It is settled by the first of
// them, and does not change afterwards.
type schema struct {
	kind   Kind
	mapped map[role][]string // Options.Map
	fields []string          // Options.Fields
	layout layout

	entailment    bool // the records are premises and hypotheses
	needsQuestion bool
	inCells       bool // a list can only be written as text
	roughPrefixes bool // options are lettered as carelessly as in LogiQA
	decimalComma  bool

	answerKey  string                // of the field to trust, where several hold an answer
	answerName string                // as the first record spells it
	givenForm  answerForm            // Options.Answers
	forms      map[string]answerForm // for each such field, as the first records show it
	fromZero   bool                  // it is known that numbers count from 0
	labelNames []string              // what the numbers among the answers stand for
	classes    []string              // the options of questions that list none

	sourceName       string // of the field in which a variant names its original
	hasID, hasSource bool   // the first record has these fields already

	unsettled bool // more records might lead to another schema
}

// newSchema returns the schema of the sample, and the entry to blame if there is none that holds.
func newSchema(sample []entry, syn syntax, opts Options) (*schema, *entry) {
	s := &schema{mapped: map[role][]string{}, fields: opts.Fields, givenForm: answerForms[opts.Answers]}
	for name, fields := range opts.Map {
		r, _ := roleNamed(name)
		s.mapped[r] = fields
	}
	_, s.roughPrefixes = syn.(logiQA)
	_, s.inCells = syn.(*table)

	var records []*value
	for _, e := range sample {
		if e.err == nil {
			records = append(records, withNamedParts(e.value))
		}
	}
	s.layout = layoutOf(records)
	s.settleContext(records)
	s.settleAnswerKey(s.questionsOf(records))
	s.settleLabelNames(records, syn, opts.LabelNames)
	s.entailment = 2*count(records, s.isEntailment) > len(records)
	s.settleClasses(records)

	voters, failed := s.vote(sample)
	if len(voters) == 0 {
		return s, failed
	}
	records = records[:0]
	for _, e := range voters {
		records = append(records, e.value)
		s.needsQuestion = s.needsQuestion || s.find(e.value, questionRole) != nil
		s.decimalComma = s.decimalComma || strings.Contains(s.find(e.value, probaRole).Text(), ",")
	}
	s.settleSource(records)
	if s.kind == MultipleChoice {
		s.settleForms(s.questionsOf(records))
	}
	return s, s.firstOpenQuestion(voters)
}

// vote sets the kind that most records have, so that a bad first one is reported like any other.
// It returns the entries of that kind, and the first that has none.
func (s *schema) vote(sample []entry) (voters []entry, failed *entry) {
	var votes [MultipleChoice + 1][]entry
	for _, e := range sample {
		if e.err == nil {
			var kind Kind
			if kind, e.err = s.classify(e.value); e.err == nil {
				votes[kind] = append(votes[kind], e)
			}
		}
		if e.err != nil && failed == nil {
			failed = &e
		}
	}
	for kind := range votes {
		if len(votes[kind]) >= len(votes[s.kind]) {
			s.kind = Kind(kind)
		}
	}
	return votes[s.kind], failed
}

// questionsOf returns each record's questions, or the record itself if it is one.
func (s *schema) questionsOf(records []*value) (questions []*value) {
	for _, record := range records {
		if nested := s.nested(record); nested != nil {
			questions = append(questions, nested...)
		} else {
			questions = append(questions, record)
		}
	}
	return questions
}

// find returns the field that has a role in o. One with a value comes before a blank one.
func (s *schema) find(o *value, r role) *value {
	if r == contextRole && isString(o) { // plain text
		return o
	}
	if names, ok := s.mapped[r]; ok {
		if len(names) == 0 {
			return nil
		}
		return o.Named(names[0])
	}
	if key, ok := s.layout.keys[r]; ok {
		if f := o.Get(key); key != "" && !s.claimed(f) {
			return f
		}
		return nil
	}
	var blank *value
	for _, key := range roles[r].keys {
		if f := s.candidate(o, r, key); !f.IsBlank() {
			return f
		} else if blank == nil {
			blank = f
		}
	}
	return blank
}

// candidate returns the field with a key, if it can have the role.
func (s *schema) candidate(o *value, r role, key string) *value {
	f := o.Get(key)
	if f == nil || s.claimed(f) || key == "answers" && isList(f) != (r == optionsRole) { // ReClor's options, MuTual's answer
		return nil
	}
	return f
}

// unmapped reports whether the user has said that the file has no field for r.
func (s *schema) unmapped(r role) bool {
	names, mapped := s.mapped[r]
	return mapped && len(names) == 0
}

// claimed reports whether the user has given f a role.
func (s *schema) claimed(f *value) bool {
	for _, names := range s.mapped {
		if hasKey(names, f.Key()) {
			return true
		}
	}
	return false
}

// commentary are the keys of texts that are never the context or the question.
var commentary = []string{"explanation", "rationale", "solution", "cotcontent", "completion", "subject", "category", "topic", "questionconcept"}

// hasUnreadText reports whether o has words under a name that we do not know.
func (s *schema) hasUnreadText(o *value) bool {
	read, _ := s.optionColumns(o)
	read = append(read, s.find(o, contextRole), s.find(o, answerRole))
	return slices.ContainsFunc(o.Items(), func(f *value) bool {
		isWords := strings.Contains(f.Text(), " ") && !jsontree.LooksPacked(f.Text())
		hasRole := slices.Contains(read, f) || isKnownKey(f.Key()) || s.claimed(f)
		return isWords && !hasRole && !slices.Contains(commentary, f.Key())
	})
}

// settleContext makes the question the context where it is all that the records say, as in MMLU.
func (s *schema) settleContext(records []*value) {
	standsAlone := func(o *value) bool { return s.find(o, contextRole) == nil && !s.hasUnreadText(o) }
	if s.unmapped(contextRole) || len(records) == 0 || !all(records, standsAlone) {
		return
	}
	if question := s.find(records[0], questionRole); isString(question) && s.hasOptions(records[0]) {
		s.layout.keys = map[role]string{contextRole: question.Key(), questionRole: ""}
	}
}

// classify returns the kind of one record.
func (s *schema) classify(o *value) (Kind, error) {
	if err := s.checkNames(o); err != nil {
		return Text, err
	}
	if err := s.checkIsOneRecord(o); err != nil {
		return Text, err
	}
	has := func(r role) bool { return s.find(o, r) != nil }
	context := s.find(o, contextRole)
	hasContext := context != nil || o.Get("triples") != nil
	if questions := s.nested(o); hasContext && len(questions) > 0 {
		if s.hasOptions(questions[0]) || s.classes != nil {
			return MultipleChoice, nil
		}
		return Rules, nil
	}
	if s.hasOptions(o) && (hasContext || has(questionRole) || has(answerRole)) {
		if err := s.checkChoiceFields(o); err == nil || len(s.fields) == 0 {
			return MultipleChoice, err
		}
	}
	_, contextMapped := s.mapped[contextRole]
	isPrompt := !contextMapped && (isString(s.find(o, instructionRole)) || isArray(s.find(o, messagesRole)))
	answer := s.label(o)
	_, notTruth := parseBool(answer)
	asks, isLabelled := hasContext && has(questionRole), notTruth == nil || has(probaRole)
	switch {
	case s.classes != nil && hasContext:
		return MultipleChoice, nil
	case s.entailment && len(s.fields) > 0 && s.labelNames == nil: // only the text is wanted, whatever the labels mean
		return Text, nil
	case asks && isLabelled:
		return Rules, nil
	case isPrompt:
		return Instructions, nil
	case asks && (isMissing(answer) || s.entailment):
		return Rules, nil
	case len(s.fields) > 0:
		return Text, nil
	case !contextMapped && isRecord(context.Unpacked()):
		return Text, fmt.Errorf("%q holds a whole record as text; write those records out as JSON Lines", context.Name())
	case hasContext:
		return Text, nil
	case !isObject(o):
		return Text, fmt.Errorf("the record is %s, whose parts have no names; give a JSON object, %s", jsontree.Excerpt(o.Raw()), asRecords)
	}
	return Text, option.Errorf("cannot tell which field holds the text, among %s; name it with {Map} context=NAME or {Fields} NAME", fieldNames(o))
}

// checkChoiceFields refuses a record whose context or question may be under a name that we do not know.
func (s *schema) checkChoiceFields(o *value) error {
	question := s.find(o, questionRole)
	if _, err := s.context(o); err != nil && s.find(o, contextRole) == nil {
		if question != nil {
			return option.Errorf("%w; if the question holds the passage too, give {Map} context=%s", err, question.Name())
		}
		return err
	}
	if _, mapped := s.mapped[questionRole]; question == nil && !mapped && s.hasUnreadText(o) {
		return fmt.Errorf("%w (with no NAME if there is none)", missing(o, questionRole))
	}
	return nil
}

// checkNames finds fields that the user named in vain, and two fields with one name.
func (s *schema) checkNames(o *value) error {
	wanted := slices.Clone(s.fields)
	for r := range roleCount {
		wanted = append(wanted, s.mapped[r]...)
	}
	scopes := append(s.nested(o), o)
	for _, name := range wanted {
		if !slices.ContainsFunc(scopes, func(scope *value) bool { return scope.Named(name) != nil }) {
			return option.Errorf("%w; check {Map} and {Fields}", noField(o, name))
		}
	}
	return s.checkTwins(o)
}

func (s *schema) checkTwins(o *value) error {
	seen := map[string]*value{}
	for _, f := range o.Items() {
		twin := seen[f.Key()]
		if seen[f.Key()] = f; twin == nil || twin.Raw() == f.Raw() || !isKnownKey(f.Key()) {
			continue
		}
		if twin.Name() == f.Name() || !s.claimed(f) {
			return fmt.Errorf("there are two fields %q and %q; rename or remove one", twin.Name(), f.Name())
		}
	}
	return nil
}

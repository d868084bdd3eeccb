package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
	"github.com/logictool/logictool/internal/option"
)

// Some data sets list no options, because all their questions have the same ones. These are their classes.
var (
	verdicts  = []string{"True", "False", "Unknown"}               // ProofWriter and FOLIO
	relations = []string{"entailment", "neutral", "contradiction"} // three-way entailment
	yesOrNo   = []string{"yes", "no"}                              // BoolQ, LogicBench and BIG-Bench Hard

	classSynonyms = map[string]string{
		"uncertain": "unknown", "entails": "entailment",
		"e": "entailment", "n": "neutral", "c": "contradiction", // ANLI
	}
)

func classIndex(classes []string, f *value) int {
	key := jsontree.Key(f.Text())
	return slices.IndexFunc(classes, func(class string) bool {
		return jsontree.Key(class) == key || jsontree.Key(class) == classSynonyms[key]
	})
}

func isInitial(f *value) bool { return len(f.Text()) == 1 }

// settleLabelNames takes the names of numbered labels from the user, or else from the file.
func (s *schema) settleLabelNames(records []*value, syn syntax, given []string) {
	if s.labelNames = given; len(records) > 0 {
		s.answerName = s.answerField(records[0]).Name()
	}
	if file, ok := syn.(*parquetRows); ok && len(given) == 0 {
		s.labelNames = file.LabelNames()[s.answerName]
	}
	s.fromZero = s.layout.fromZero || len(s.labelNames) > 0
	if all(s.labelNames, isNumeral) { // such names explain nothing
		s.labelNames = nil
	}
}

// rivals returns the fields of answers that must agree with the first. The number that a label_text explains cannot disagree.
func rivals(fields []*value) []*value {
	if fields[0].Key() != jsontree.Key(labelText) {
		return fields[1:]
	}
	return slices.DeleteFunc(slices.Clone(fields[1:]), func(f *value) bool { return isNumeral(f.Text()) })
}

// label returns the answer of o, as its name if it is a number that has one.
func (s *schema) label(o *value) *value { return s.withLabelName(s.answerField(o)) }

func (s *schema) withLabelName(f *value) *value {
	if n, ok := wholeNumber(f.Text()); ok && n < len(s.labelNames) {
		return jsontree.NewText(f.Name(), s.labelNames[n])
	}
	return f
}

// settleClasses finds out whether questions without options are other than true or false.
func (s *schema) settleClasses(records []*value) {
	questions := slices.DeleteFunc(s.questionsOf(records), func(o *value) bool {
		isAsked := s.find(o, questionRole) != nil || s.layout.keys[answerRole] == "target"
		return !isAsked || s.hasOptions(o) || s.find(o, probaRole) != nil
	})
	if len(questions) == 0 {
		return
	}
	var labels []*value
	for _, o := range questions {
		if f := s.label(o); !isMissing(f) {
			labels = append(labels, f)
		}
	}
	// The labels show a set of classes if most are among them, and some cannot be true or false.
	show := func(classes []string) bool {
		among := func(f *value) bool { return classIndex(classes, f) >= 0 }
		return 2*count(labels, among) > len(labels) && slices.ContainsFunc(labels, func(f *value) bool { return among(f) && !isTruth(f) })
	}
	first, twoValued := records[0], 2*count(labels, isTruth) >= len(labels)
	isFOLIO := first.Get("premises") != nil && s.find(first, questionRole).Key() == "conclusion"
	switch {
	case s.labelNames != nil && !areTruths(s.labelNames):
		s.classes = s.labelNames
	case show(relations) && (s.entailment || !all(labels, isInitial)): // elsewhere, a C is likelier an option's letter
		s.classes = relations
	case show(verdicts), isFOLIO && twoValued, strings.Contains(s.find(first, idRole).Text(), "-OWA-"):
		s.classes = verdicts
	case twoValued && s.asksYesOrNo(first, questions, labels != nil):
		s.classes = yesOrNo
	default: // in a sorted file, a third class may be yet to come
		s.unsettled = s.entailment && all(labels, func(f *value) bool { return f.Text() == labels[0].Text() })
	}
}

var auxiliaries = strings.Fields("is are was were do does did can could has have had will would should must may")

// asksYesOrNo tells real questions from the statements that rule data asks about.
func (s *schema) asksYesOrNo(first *value, questions []*value, labelled bool) bool {
	context := s.find(first, contextRole).Key()
	if context == "theory" || s.entailment {
		return false
	}
	isQuestion := func(o *value) bool {
		text := s.find(o, questionRole).Text()
		verb, _, _ := strings.Cut(strings.ToLower(text), " ")
		return !strings.HasSuffix(text, ".") && (context == "passage" && labelled || slices.Contains(auxiliaries, verb))
	}
	return context == "input" || first.Get("qapairs") != nil || 2*count(questions, isQuestion) > len(questions)
}

// isEntailment recognises a premise and a hypothesis by their names.
func (s *schema) isEntailment(o *value) bool {
	named := slices.Contains([]string{"premise", "majorpremise", "sentence", "sentence1"}, s.find(o, contextRole).Key())
	question := s.find(o, questionRole)
	return (named && question != nil || question.Key() == "hypothesis") && s.find(o, probaRole) == nil
}

var errLabelNames = option.Errorf("say what the numbers from 0 stand for, as in {LabelNames} entailment,not_entailment or {LabelNames} entailment,neutral,contradiction")

// unnamedLabel is the error for a number as a label of entailment, where 0 is true in some data sets and false in others.
func (s *schema) unnamedLabel(f *value) error {
	if s.labelNames != nil {
		return invalid(f, fmt.Sprintf("a number from 0 to %d, for %s", len(s.labelNames)-1, quoteAll(s.labelNames)))
	}
	return fmt.Errorf("%q is %s, and data sets number their labels differently; %w", f.Name(), f.Text(), errLabelNames)
}

// class returns the index of the class that f names.
func (s *schema) class(f *value) (int, error) {
	f = s.withLabelName(f)
	if i := classIndex(s.classes, f); i >= 0 {
		return i, nil
	}
	truth, notTruth := parseBool(f)
	switch {
	case isUnlabelled(f):
		return NoAnswer, nil
	case notTruth == nil && slices.Equal(s.classes, yesOrNo):
		return map[bool]int{true: 0, false: 1}[truth], nil
	case s.givenForm != anyForm:
		return s.option(f, optionList{texts: s.classes})
	case isNumeral(f.Text()):
		return NoAnswer, s.unnamedLabel(f)
	}
	return NoAnswer, invalid(f, "one of "+quoteAll(s.classes))
}

package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
	"github.com/logictool/logictool/internal/option"
)

// An answerForm is a way to say which option is right.
type answerForm int

const (
	anyForm answerForm = iota
	byLetter
	fromZero
	fromOne
	byText
	formCount
)

var answerForms = map[string]answerForm{
	"": anyForm, "auto": anyForm, "letter": byLetter, "from0": fromZero, "from1": fromOne, "text": byText,
}

// readings returns the option that f names in each form, or NoAnswer.
func readings(f *value, list optionList) (r [formCount]int) {
	for i := range r {
		r[i] = NoAnswer
	}
	set := func(form answerForm, i int) {
		if 0 <= i && i < len(list.texts) {
			r[form] = i
		}
	}
	text := f.Text()
	if text == "" {
		return r
	}
	if letter := strings.TrimPrefix(jsontree.Key(strings.Trim(text, "()[].:")), "option"); len(letter) == 1 {
		set(byLetter, int(letter[0])-'a')
	}
	if n, ok := wholeNumber(text); ok {
		set(fromZero, n)
		set(fromOne, n-1)
	}
	loose := looseText(text)
	set(byText, slices.IndexFunc(list.texts, func(option string) bool { return looseText(option) == loose }))
	set(byText, slices.Index(list.written, text))
	set(byText, slices.Index(list.texts, text))
	return r
}

func looseText(s string) string {
	return strings.ToLower(strings.Join(strings.Fields(strings.TrimSuffix(s, ".")), " "))
}

// answerFields returns the fields of o that hold an answer, the one to trust first.
func (s *schema) answerFields(o *value) (fields []*value) {
	_, mapped := s.mapped[answerRole]
	if _, published := s.layout.keys[answerRole]; !mapped && !published {
		for _, key := range roles[answerRole].keys {
			if f := s.candidate(o, answerRole, key); !f.IsBlank() && key == s.answerKey {
				fields = slices.Insert(fields, 0, f)
			} else if !f.IsBlank() {
				fields = append(fields, f)
			}
		}
	}
	if fields == nil {
		fields = []*value{s.find(o, answerRole)}
	}
	for i, f := range fields {
		list := f.Unpacked()
		isListOfOne := s.kind != Rules && isArray(list) && len(list.Items()) == 1
		if isListOfOne && (isArray(f) || !s.isOption(o, f.Text())) {
			fields[i] = list.Items()[0].Rename(f.Name())
		}
	}
	if scores := s.find(o, optionsRole); fields[0] == nil && scores.Key() == scoresKey {
		fields[0] = rightOption(scores)
	}
	return fields
}

func (s *schema) answerField(o *value) *value { return s.answerFields(o)[0] }

func (s *schema) isOption(o *value, text string) bool {
	list, _ := s.options(o)
	return slices.Contains(list.texts, text)
}

// rightOption returns the option that BIG-bench scores 1. If there are several, it returns the scores, which are no answer.
func rightOption(scores *value) (right *value) {
	for _, option := range scores.Unpacked().Items() {
		if score, _ := parseNumber(option.Text()); score == 1 && right != nil {
			return scores
		} else if score == 1 {
			right = jsontree.NewText(scores.Name(), option.Name())
		}
	}
	return right
}

// settleAnswerKey chooses among fields such as "label" and "answer": one that names options,
// where another may be a topic, and words or letters before numbers, which may count from 0 or 1.
func (s *schema) settleAnswerKey(questions []*value) {
	merit := map[string]int{}
	for _, o := range questions {
		fields := s.answerFields(o)
		if len(fields) < 2 {
			continue
		}
		list, _ := s.options(o)
		for _, f := range fields {
			switch r := readings(f, list); {
			case r[fromZero] == 0:
				merit[f.Key()] += 3
			case r[fromZero] != NoAnswer, r[fromOne] != NoAnswer:
				merit[f.Key()] += 2
			case r[byLetter] != NoAnswer, r[byText] != NoAnswer, list.texts == nil && isLabelWord(f):
				merit[f.Key()] += 4
			}
		}
	}
	for _, key := range roles[answerRole].keys {
		if merit[key] > merit[s.answerKey] {
			s.answerKey = key
		}
	}
}

func isLabelWord(f *value) bool {
	return !isNumeral(f.Text()) && (isTruth(f) || classIndex(slices.Concat(relations, verdicts), f) >= 0)
}

// A tally counts the answers that fit each form.
type tally [formCount]int

// best returns the one form that fits most, or anyForm.
func (t tally) best() answerForm {
	most := slices.Max(t[:])
	if form := slices.Index(t[:], most); !slices.Contains(t[form+1:], most) {
		return answerForm(form)
	}
	return anyForm
}

// settleForms finds the form of the answers, and whether their numbers count from 0.
// A second field of answers gets the form in which it agrees most with the first.
func (s *schema) settleForms(questions []*value) {
	var fits tally
	hasZero, numberedFromOne, key := false, false, ""
	for _, o := range questions {
		list, err := s.options(o)
		answer := s.answerField(o)
		if err != nil || answer.IsBlank() || list.labelled(answer) != NoAnswer {
			continue
		}
		r := readings(answer, list)
		key, hasZero = answer.Key(), hasZero || r[fromZero] == 0
		s.fromZero, numberedFromOne = s.fromZero || list.firstMark == "0", numberedFromOne || list.firstMark == "1"
		for form, i := range r {
			if i != NoAnswer {
				fits[form]++
			}
		}
	}
	seemsFromOne := fits[fromOne] >= max(fits[fromZero], fits[byText])+2
	s.fromZero = hasZero || s.fromZero && !seemsFromOne
	if !numberedFromOne {
		fits[fromOne] = 0
	}
	s.forms = map[string]answerForm{key: fits.best()}

	agreement := map[string]tally{}
	for _, o := range questions {
		list, _ := s.options(o)
		fields := s.answerFields(o)
		answer, _ := s.option(fields[0], list)
		for _, rival := range fields[1:] {
			t := agreement[rival.Key()]
			for form, i := range readings(rival, list) {
				if i == answer && i != NoAnswer {
					t[form]++
				}
			}
			agreement[rival.Key()] = t
		}
	}
	for rival, t := range agreement {
		if rival != key {
			s.forms[rival] = answerForm(slices.Index(t[:], slices.Max(t[:])))
		}
	}
}

var (
	errAnswerStart = option.Errorf("nothing shows that the answers count from 0; say where they start with {Answers} from0 or {Answers} from1")
	errAnswerForm  = option.Errorf("say which form it has with {Answers} letter, from0, from1 or text")
)

// firstOpenQuestion returns the first entry that shows a question about the whole file, which the user
// must settle. It is no bad record: to skip those like it would leave the others misread.
func (s *schema) firstOpenQuestion(sample []entry) *entry {
	for _, e := range sample {
		e.err = s.decode(&Record{}, e.value)
		isOpen := errors.Is(e.err, errAnswerStart) || errors.Is(e.err, errLabelNames)
		if s.unsettled = s.unsettled || isOpen || errors.Is(e.err, errAnswerForm); isOpen {
			return &e
		}
	}
	return nil
}

// answer returns the option that o says is right, unless two of its fields disagree.
func (s *schema) answer(o *value, list optionList) (int, error) {
	fields := s.answerFields(o)
	answer, err := s.option(fields[0], list)
	for _, rival := range fields[1:] {
		r := readings(rival, list)
		namesAnOption := slices.Max(r[:]) != NoAnswer
		if answer != NoAnswer && namesAnOption && r[s.forms[rival.Key()]] != answer {
			return NoAnswer, disagreement(fields[0], rival)
		}
	}
	return answer, err
}

func disagreement(a, b *value) error {
	return option.Errorf("%q is %s and %q is %s, which disagree; say which to trust with {Map} answer=NAME",
		a.Name(), jsontree.Excerpt(a.Text()), b.Name(), jsontree.Excerpt(b.Text()))
}

// option returns the index of the option that f names.
func (s *schema) option(f *value, list optionList) (int, error) {
	if i := list.labelled(f); i != NoAnswer && s.givenForm == anyForm {
		return i, nil
	}
	if name := s.withLabelName(f); name != f {
		if r := readings(name, list); r[byText] != NoAnswer || r[byLetter] != NoAnswer {
			return max(r[byText], r[byLetter]), nil
		}
	}
	r, usual, n := readings(f, list), s.forms[f.Key()], len(list.texts)
	switch {
	case r[byText] == NoAnswer && isUnlabelled(f):
		return NoAnswer, nil
	case s.givenForm != anyForm && r[s.givenForm] == NoAnswer:
		return NoAnswer, option.Errorf("%w, in the form that {Answers} names", invalid(f, fmt.Sprintf("one of the %d options", n)))
	case s.givenForm != anyForm:
		return r[s.givenForm], nil
	case r[usual] != NoAnswer && (usual != fromZero || s.fromZero):
		return r[usual], nil
	}
	pastEnd := r[fromOne] != NoAnswer && r[fromZero] == NoAnswer
	found := plausible(r, f, list, usual)
	switch {
	case len(found) > 1:
		return NoAnswer, fmt.Errorf("the answer %s may mean option %c or option %c; %w", jsontree.Excerpt(f.Text()), 'A'+found[0], 'A'+found[1], errAnswerForm)
	case !s.fromZero && (pastEnd && found == nil || slices.Contains(found, r[fromZero])):
		return NoAnswer, fmt.Errorf("%q is %s, and %w", f.Name(), f.Text(), errAnswerStart)
	case found != nil:
		return found[0], nil
	case pastEnd:
		return NoAnswer, option.Errorf("%q is %d, but the options count from 0 to %d; correct it, or give {Answers} from1 if this file counts from 1", f.Name(), n, n-1)
	}
	return NoAnswer, invalid(f, fmt.Sprintf("a letter from A to %c, an index from 0 to %d, or the text of an option", 'A'+min(n, 26)-1, n-1))
}

// plausible returns the options that f may mean, when the usual form does not decide.
func plausible(r [formCount]int, f *value, list optionList, usual answerForm) (found []int) {
	if list.firstMark != "1" || usual == fromZero {
		r[fromOne] = NoAnswer
	}
	if usual == fromOne {
		r[fromZero] = NoAnswer
	}
	isIndex, isLetter := f.Kind() == jsontree.Number && r[fromZero] != NoAnswer, list.firstMark == "a" && r[byLetter] != NoAnswer
	if isIndex || isLetter {
		r[byText] = NoAnswer
	}
	slices.Sort(r[:])
	for _, i := range slices.Compact(r[:]) {
		if i != NoAnswer {
			found = append(found, i)
		}
	}
	return found
}

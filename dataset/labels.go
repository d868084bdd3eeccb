package dataset

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
	"github.com/logictool/logictool/internal/option"
)

// isMissing knows how pandas, R and spreadsheets write a value that is not there.
func isMissing(f *value) bool { return f.IsBlank() || isMissingText(f.Text()) }

func isMissingText(text string) bool {
	return len(text) <= 4 && slices.Contains([]string{"na", "n/a", "#n/a", "<na>", "nan", "null", "none"}, strings.ToLower(text))
}

// isUnlabelled also knows how Hugging Face and SNLI write an answer that is withheld.
func isUnlabelled(f *value) bool { return isMissing(f) || f.Text() == "-1" || f.Text() == "-" }

// truthWords are pairs of false and true, some as spreadsheets translate them.
var truthWords = [][2]string{
	{"false", "true"}, {"0", "1"}, {"0.0", "1.0"}, {"0,0", "1,0"}, {"no", "yes"}, {"f", "t"}, {"n", "y"},
	{"not entailment", "entailment"}, {"not_entailment", "entailment"}, {"not-entailment", "entailment"}, {"non-entailment", "entailment"},
	{"non_entailment", "entailment"}, {"not entailed", "entailed"}, {"not_entailed", "entailed"}, {"not-entailed", "entailed"},
	{"falsch", "wahr"}, {"faux", "vrai"}, {"falso", "verdadero"}, {"falso", "verdadeiro"}, {"falso", "vero"}, {"onwaar", "waar"},
}

// truthPair returns the pair that holds text.
func truthPair(text string) ([2]string, bool) {
	for _, pair := range truthWords {
		if strings.EqualFold(pair[0], text) || strings.EqualFold(pair[1], text) {
			return pair, true
		}
	}
	return truthWords[0], false
}

func truthOf(text string) (truth, ok bool) {
	pair, ok := truthPair(text)
	return strings.EqualFold(pair[1], text), ok
}

func isTruth(f *value) bool {
	_, ok := truthOf(f.Text())
	return ok
}

// areTruths reports whether names are a word for true and one for false, in either order.
func areTruths(names []string) bool {
	first, ok := truthOf(names[0])
	last, ok2 := truthOf(names[len(names)-1])
	return len(names) == 2 && ok && ok2 && first != last
}

func parseBool(f *value) (bool, error) {
	truth, ok := truthOf(f.Text())
	if !ok {
		return false, invalid(f, "true or false")
	}
	return truth, nil
}

// parseNumber takes a decimal comma too. No number that we read reaches a
// thousand, so a comma cannot be grouping digits.
func parseNumber(text string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return x, err == nil && !math.IsNaN(x)
}

func wholeNumber(text string) (int, bool) {
	x, ok := parseNumber(text)
	return int(x), ok && x == math.Trunc(x) && 0 <= x && x < 1<<30
}

func isNumeral(text string) bool {
	_, ok := wholeNumber(text)
	return ok
}

func parseProba(f *value) (float64, error) {
	p, ok := probaOf(f.Text())
	if !ok {
		return 0, invalid(f, "a probability from 0 to 1")
	}
	return p, nil
}

func probaOf(text string) (float64, bool) {
	const rounding = 1e-9
	text, percent := strings.CutSuffix(text, "%")
	p, ok := parseNumber(strings.TrimSpace(text))
	if percent {
		p /= 100
	}
	return min(max(p, 0), 1), ok && -rounding <= p && p <= 1+rounding
}

func parseDepth(f *value) (int, error) {
	n, ok := wholeNumber(f.Text())
	if !ok {
		return 0, invalid(f, "a whole number from 0")
	}
	return n, nil
}

// labelRoles are the fields that hold a row's labels.
var labelRoles = []struct {
	column Column
	role   role
}{{Label, answerRole}, {Proba, probaRole}, {Depth, depthRole}, {Complex, complexRole}, {Derivable, derivableRole}, {Steps, stepsRole}}

// labelField returns the field of o for one of labelRoles.
func (s *schema) labelField(o *value, r role) *value {
	if r == answerRole {
		return s.answerField(o)
	}
	return s.find(o, r)
}

func (s *schema) row(o *value, context string) (r Row, err error) {
	question := s.find(o, questionRole)
	r = Row{ID: s.find(o, idRole).Text(), Context: context, Question: question.Text(), Facts: s.find(o, factsRole).Text()}
	switch {
	case question == nil:
		return r, missing(o, questionRole)
	case !isString(question) || r.Question == "":
		return r, invalid(question, "a statement")
	case isBlank(context):
		return r, errors.New("the context is empty; give the facts and rules")
	}
	for _, label := range labelRoles {
		f := s.labelField(o, label.role)
		if isMissing(f) || label.column == Label && isUnlabelled(f) && s.entailment {
			r.Missing |= label.column
			continue
		}
		switch label.column {
		case Label:
			r.Label, err = s.truth(o)
		case Proba:
			r.Proba, err = parseProba(f)
		case Depth:
			r.Depth, err = parseDepth(f)
		case Complex:
			r.Complex, err = parseBool(f)
		case Derivable:
			r.Derivable, err = parseBool(f)
		case Steps:
			r.Steps, err = parseSteps(f)
		}
		if err != nil {
			return r, err
		}
	}
	if o.Get("hypothesissentence") != nil {
		return r, readChain(o, &r)
	}
	return r, nil
}

// truth returns the label of a row, unless two of its fields disagree.
func (s *schema) truth(o *value) (bool, error) {
	fields := s.answerFields(o)
	isUnnamed := func(f *value) bool { return isNumeral(f.Text()) && (s.labelNames != nil || s.entailment) }
	label := s.withLabelName(fields[0])
	if isUnnamed(label) {
		return false, s.unnamedLabel(label)
	}
	truth, err := parseBool(label)
	if err != nil && s.find(o, probaRole) == nil {
		return false, option.Errorf("%w, or name the labels with {LabelNames}, or the options of a multiple-choice question with {Map} options=A,B,C, or read only the text with {Map} question=", err)
	}
	for _, rival := range rivals(fields) {
		named := s.withLabelName(rival)
		if other, ok := truthOf(named.Text()); err == nil && ok && !isUnnamed(named) && other != truth {
			return false, disagreement(fields[0], rival)
		}
	}
	return truth, err
}

func parseSteps(f *value) ([]Step, error) {
	steps, ok := decodeSteps(f.Unpacked().Raw())
	if !ok {
		return nil, option.Errorf("%w, or leave them out with {Map} steps=", invalid(f, "proof steps as gen-ruletaker-pro writes them"))
	}
	return steps, nil
}

// spell writes one label of row in the manner of the value that it replaces.
func (s *schema) spell(old *value, row Row, c Column) string {
	switch c {
	case Proba:
		text := string(jsontree.Float(row.Proba, 64))
		if s.decimalComma && isString(old) {
			return strings.Replace(text, ".", ",", 1)
		}
		return text
	case Depth:
		return strconv.Itoa(row.Depth)
	case Steps:
		return strings.TrimSpace(string(appendLine(nil, encodeSteps(row.Steps))))
	}
	truth, text := map[Column]bool{Label: row.Label, Complex: row.Complex, Derivable: row.Derivable}[c], old.Text()
	if c == Label && s.withLabelName(old) != old {
		return strconv.Itoa(slices.IndexFunc(s.labelNames, func(name string) bool {
			t, _ := truthOf(name)
			return t == truth
		}))
	}
	pair, _ := truthPair(text)
	word := pair[0]
	if truth {
		word = pair[1]
	}
	switch text {
	case strings.ToLower(text):
		return word
	case strings.ToUpper(text):
		return strings.ToUpper(word)
	}
	return strings.ToUpper(word[:1]) + word[1:]
}

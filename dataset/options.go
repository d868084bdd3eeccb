package dataset

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
	"github.com/logictool/logictool/internal/option"
)

// An optionList is the options of a question.
type optionList struct {
	texts   []string
	written []string // the texts with their prefixes, if they had any
	labels  []string // by which an answer names them, where the file has such names

	// firstMark is "a", "0" or "1" if the options have prefixes, or a field each, that start so.
	firstMark string
}

// labelled returns the option that has f for its label, or NoAnswer.
func (l optionList) labelled(f *value) int {
	if !isString(f) || f.IsBlank() {
		return NoAnswer
	}
	return slices.Index(l.labels, f.Text())
}

func (s *schema) hasOptions(o *value) bool {
	columns, _ := s.optionColumns(o)
	_, inText := cutOptions(s.find(o, contextRole))
	return len(columns) >= 2 || s.find(o, optionsRole) != nil || inText != ""
}

// optionKey matches "a", "optionb", "choice1" and "answers.0".
var optionKey = regexp.MustCompile(`^(?:\(?([a-z])\)?|(?:options?|opt|choices?|answers?|ans|endings?)[./\[]?([a-z]|\d\d?)\]?)$`)

// optionColumns returns the options of a record that has a field for each, and the mark of the first.
func (s *schema) optionColumns(o *value) (columns []*value, firstMark string) {
	names, mapped := s.mapped[optionsRole]
	switch {
	case len(names) >= 2:
		for _, name := range names {
			columns = append(columns, o.Named(name))
		}
		return columns, strings.TrimLeft(jsontree.Key(names[0]), "abcdefghijklmnopqrstuvwxyz.")
	case mapped, s.find(o, optionsRole) != nil:
		return nil, ""
	}
	return marked(slices.DeleteFunc(slices.Clone(o.Items()), func(f *value) bool { return isKnownKey(f.Key()) || s.claimed(f) }), optionKey)
}

// bareMark matches "a" and "0", and what optionKey does.
var bareMark = regexp.MustCompile(`^(\d\d?)$|` + optionKey.String())

// marked returns the fields whose keys match with the marks a, b, ... or 0, 1, ... or 1, 2, ...
func marked(fields []*value, pattern *regexp.Regexp) (sequence []*value, firstMark string) {
	byMark := map[string]*value{}
	for _, f := range fields {
		if m := pattern.FindStringSubmatch(f.Key()); m != nil {
			byMark[strings.Join(m[1:], "")] = f
		}
	}
	for _, firstMark := range []string{"a", "0", "1"} {
		sequence = nil
		for mark := firstMark; byMark[mark] != nil; mark = nextMark(mark) {
			sequence = append(sequence, byMark[mark])
		}
		if len(sequence) >= 2 {
			return sequence, firstMark
		}
	}
	return nil, ""
}

func nextMark(mark string) string {
	if n, err := strconv.Atoi(mark); err == nil {
		return strconv.Itoa(n + 1)
	}
	return string(mark[0] + 1)
}

func (s *schema) options(o *value) (list optionList, err error) {
	items, list, err := s.optionItems(o)
	if err != nil {
		return optionList{}, err
	}
	for _, f := range items {
		if isObject(f) {
			f, list.labels = f.Get("text"), append(list.labels, f.Get("label").Text())
		} else if list.firstMark != "" && optionKey.MatchString(f.Key()) && len(f.Key()) > len("(a)") {
			list.labels = append(list.labels, f.Name()) // LogicBench answers "choice_2"
		}
		if f.IsNested() || f == nil && list.firstMark == "" {
			return list, fmt.Errorf(`option %d is not text, nor an object with a "text"; give its words`, len(list.texts)+1)
		}
		list.texts = append(list.texts, f.Text())
	}
	// A table has as many columns as its longest question needs.
	for n := len(list.texts); list.firstMark != "" && n > 0 && list.texts[n-1] == ""; n-- {
		list.texts, list.labels = list.texts[:n-1], list.labels[:min(len(list.labels), n-1)]
	}
	if len(list.texts) < 2 {
		return list, fmt.Errorf("the question has %d options; give at least two", len(list.texts))
	}
	if i := slices.Index(list.texts, ""); i >= 0 && list.firstMark != "" {
		return list, fmt.Errorf("option %d is empty; fill it in", i+1)
	}
	list.stripPrefixes(s.roughPrefixes)
	if distinct := slices.Compact(slices.Sorted(slices.Values(list.labels))); list.written != nil || len(distinct) != len(list.texts) {
		list.labels = nil
	}
	return list, nil
}

// optionItems returns the options as the file has them, and what their place says about them.
func (s *schema) optionItems(o *value) (items []*value, list optionList, err error) {
	if items, list.firstMark = s.optionColumns(o); items != nil {
		return items, list, nil
	}
	f := s.find(o, optionsRole)
	if _, inText := cutOptions(s.find(o, contextRole)); f == nil && inText != "" {
		lines := strings.ReplaceAll(inText, "\n- ", "\n")[len(optionsHeading):]
		return textValues(firstLines(lines, -1)), list, nil
	}
	if f == nil {
		return nil, list, missing(o, optionsRole)
	}
	if items, list = listItems(f); items == nil {
		err = option.Errorf("%w, or a field for each with {Map} options=A,B,C", invalid(f, `a list of options such as ["yes", "no"]`))
	}
	return items, list, err
}

func isList(f *value) bool {
	if strings.Contains(f.Raw(), "answer_start") { // SQuAD's spans
		return false
	}
	return f.IsNested() || strings.ContainsAny(f.Text(), "|\n") || jsontree.LooksPacked(f.Text())
}

// listItems reads an array, an object such as {"A": ..., "B": ...}, or a cell that holds a list.
func listItems(f *value) (items []*value, list optionList) {
	v, text := f.Unpacked(), f.Text()
	switch {
	case isArray(v):
		items = v.Items()
	case f.Key() == scoresKey:
		for _, score := range v.Items() {
			if !score.IsBlank() { // Parquet pads an object with the keys of the others
				items = append(items, jsontree.NewText("", score.Name()))
			}
		}
	case isArray(v.Get("text")): // as Hugging Face stores them
		items = v.Get("text").Items()
		for _, label := range v.Get("label").Items() {
			list.labels = append(list.labels, label.Text())
		}
	case isObject(v):
		if items, list.firstMark = marked(v.Items(), bareMark); len(items) < len(v.Items()) {
			items = nil
		}
	case strings.HasPrefix(text, "['"), strings.HasPrefix(text, `["`), strings.HasPrefix(text, "{"): // it is broken
	case strings.Contains(text, "\n"):
		items = textValues(firstLines(text, -1))
	case strings.Contains(text, "|"):
		items = textValues(strings.Split(text, "|"))
	}
	return items, list
}

func textValues(texts []string) (values []*value) {
	for _, text := range texts {
		values = append(values, jsontree.NewText("", text))
	}
	return values
}

var (
	prefix  = regexp.MustCompile(`^(?:[(\[]([A-Za-z])[)\]][.:]?|([A-Za-z])[.):．、])\s*`)
	article = regexp.MustCompile(`^A [a-z]`)
	// LogiQA also has "A?", "A," and a bare "A" for a prefix.
	roughPrefix = regexp.MustCompile(`^(?:\(([A-Da-d])\)|([A-Da-d]) ?[.):?,．、]|([A-D]) )\s*`)
)

// stripPrefixes removes prefixes such as "(A)", and puts the options in the
// order of their letters. Each letter must occur once, so that "A. Smith" is
// left whole among other names; if rough, some may be missing.
func (l *optionList) stripPrefixes(rough bool) {
	pattern := prefix
	if rough {
		pattern = roughPrefix
	}
	n := len(l.texts)
	places, rests := make([]int, n), slices.Clone(l.texts)
	bare := 0 // letters with only a space after them
	for i, text := range l.texts {
		places[i] = i
		m := pattern.FindStringSubmatch(text)
		if m == nil || len(m[0]) == len(text) {
			if !rough {
				return
			}
			continue
		}
		places[i], rests[i] = int(strings.ToLower(strings.Join(m[1:], ""))[0]-'a'), text[len(m[0]):]
		if rough && m[3] != "" {
			bare++
		}
	}
	for i, text := range l.texts {
		if bare == 1 && article.MatchString(text) {
			places[i], rests[i] = i, text
		}
	}
	if sorted := slices.Sorted(slices.Values(places)); sorted[n-1] != n-1 || len(slices.Compact(sorted)) != n {
		if !rough {
			return
		}
		for i := range places { // a letter is wrong, so the lines decide
			if places[i] != i {
				places[i], rests[i] = i, l.texts[i]
			}
		}
	}
	written := l.texts
	l.texts, l.written, l.firstMark = make([]string, n), make([]string, n), cmp.Or(l.firstMark, "a")
	for i, place := range places {
		l.texts[place], l.written[place] = rests[i], written[i]
	}
}

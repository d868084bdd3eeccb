package dataset

import (
	"errors"
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
)

// Exports put records in many places other than a list. These functions know records when they see them.

const asRecords = `as pandas does with to_json(orient="records")`

// checkIsOneRecord refuses a whole table that would otherwise be taken for one record.
func (s *schema) checkIsOneRecord(o *value) error {
	fields := o.Items()
	if !isObject(o) || len(fields) == 0 || !all(fields, (*value).IsNested) {
		return nil
	}
	context := s.find(o, contextRole)
	switch {
	case isObject(context) && context.Get("0") != nil,
		s.find(o, questionRole).IsNested(),
		s.find(o, instructionRole).IsNested(),
		o.Get("columns") != nil && o.Get("data") != nil:
		return errors.New("this JSON holds columns, not records; write a list of records, " + asRecords + ", or R's toJSON with auto_unbox=TRUE")
	case context == nil && len(s.fields) == 0 && len(fields) > 1 && all(fields, isRecord):
		return errors.New("this JSON holds its records under keys; write a list of them, " + asRecords)
	}
	return nil
}

// wrapperPrefix returns the text before the array of records, if head starts with an object around that.
func wrapperPrefix(head string) string {
	text := strings.TrimLeft(head, jsonSpace)
	outer := jsontree.Of(text)
	if !isObject(outer) {
		return ""
	}
	fields := outer.Items()
	for i, f := range fields {
		prefix := head[:len(head)-len(text)+f.Offset()]
		named := isArray(f) && slices.Contains([]string{"data", "examples", "items", "records", "rows"}, f.Key())
		switch {
		case f.Key() == "columns":
			return ""
		case named && holdsRecords(f):
			return prefix
		case named, holdsRecords(f):
			besideText := slices.ContainsFunc(fields[:i], isText) || !f.Get("0").IsNested() && slices.ContainsFunc(fields, isTextOrPrompt)
			if besideText || isRecord(outer) {
				return "" // this is one record, and the list a part of it
			}
			return prefix
		}
	}
	return ""
}

// isText reports whether f is a context or an instruction.
func isText(f *value) bool {
	return isString(f) && (isKeyOf(f.Key(), contextRole) || f.Key() == "instruction")
}

func isTextOrPrompt(f *value) bool {
	return isString(f) && isKeyOf(f.Key(), contextRole, instructionRole)
}

// isRecord reports whether v is an instruction, or a context with something asked about it.
func isRecord(v *value) bool {
	asks := v.Get("instruction", "question", "query", "questions", "qapairs", "hypothesis") != nil
	return asks && slices.ContainsFunc(v.Items(), isText)
}

func holdsRecords(f *value) bool { return isArray(f) && isRecord(f.Get("0")) }

package dataset

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
)

// asObject gives names to the parts of a record of plain text or of DREAM, for a format that needs them.
func (r *Record) asObject(o *value) *value {
	switch {
	case isObject(o):
		return o
	case !isString(o):
		return jsontree.NewObject(o.Items()...)
	}
	members := []*value{jsontree.NewText("id", r.ID), o.Rename("text")}
	if r.Source != "" {
		members = append(members, jsontree.NewText("source", r.Source))
	}
	return jsontree.NewObject(members...)
}

// withLabelText adds the name of a numbered label to a record, for a format that has no other place for it.
func (s *schema) withLabelText(o *value) *value {
	label, name := o.Named(s.answerName), "null"
	if s.labelNames == nil || label == nil || o.Named(labelText) != nil {
		return o
	}
	if named := s.withLabelName(label); named != label {
		name = named.Raw()
	}
	var e jsontree.Edits
	e.Add(o, labelText, name)
	return e.Apply(o)
}

// labelText is the usual name of that field on Hugging Face.
const labelText = "label_text"

// withTypes passes the rows of a table on with the types that their cells spell. A
// column becomes numbers, truth values or lists only if all its cells are that, or empty.
func (s *schema) withTypes(next sink) sink {
	return &spool{finish: func(rows sequence) error {
		kinds := map[string]jsontree.Kind{}
		for row := range rows { // an error comes again below
			for _, cell := range row.Items() {
				kind := typed(cell).Kind()
				switch old, seen := kinds[cell.Name()]; {
				case kind == jsontree.Null:
				case seen && old != kind, s.holdsText(row, cell, kind):
					kinds[cell.Name()] = jsontree.String
				default:
					kinds[cell.Name()] = kind
				}
			}
		}
		for row, err := range rows {
			members := slices.Clone(row.Items())
			for i, cell := range members {
				if kinds[cell.Name()] != jsontree.String {
					members[i] = typed(cell).Rename(cell.Name())
				}
			}
			if err == nil {
				err = next.write(jsontree.NewObject(members...))
			}
			if err != nil {
				return err
			}
		}
		return next.close()
	}}
}

// holdsText reports whether a cell stays text, even though it spells a number or a truth value.
func (s *schema) holdsText(row, cell *value, kind jsontree.Kind) bool {
	if kind != jsontree.Number && kind != jsontree.Bool {
		return false
	}
	key := cell.Key()
	isProse := isKeyOf(key, contextRole, questionRole, instructionRole) || hasKey(slices.Concat(s.fields, s.mapped[contextRole], s.mapped[questionRole]), key)
	isOption := optionKey.MatchString(key) && !isKnownKey(key) || hasKey(s.mapped[optionsRole], key)
	return isProse || isOption || cell == s.sourceField(row) && !isNumeral(s.find(row, idRole).Text())
}

// typed returns what a cell spells: null if it is empty, and the cell itself if it is only text.
func typed(cell *value) *value {
	text := cell.Text()
	if _, err := strconv.ParseFloat(text, 64); err == nil && json.Valid([]byte(text)) { // so 007 stays text
		return jsontree.Of(text)
	}
	switch lower := strings.ToLower(text); {
	case cell.IsBlank():
		return jsontree.Of("null")
	case lower == "true", lower == "false":
		return jsontree.Of(lower)
	}
	return cell.Unpacked()
}

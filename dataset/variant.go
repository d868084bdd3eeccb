package dataset

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/dataset/internal/jsontree"
)

// numericIDs is where the ids of variants start, in a file whose ids are
// numbers. They have 15 digits, which a spreadsheet and a float64 both keep.
const numericIDs = 100_000_000_000_000

var (
	numericID = regexp.MustCompile(`^[1-9]\d{14}$`)
	integer   = regexp.MustCompile(`^(0|-?[1-9]\d*)$`)
	variantID = regexp.MustCompile(`^-v\d`) // after the id of the original
)

// Variant returns the nth variant of r, from 1: a copy with other Texts, an ID
// of its own, and the ID of the original as its Source.
//
// The ID is the source's with "-v", n and a hash, or a 15-digit hash where ids
// are JSON numbers. The hash keeps it unique where a file repeats its ids.
func (r *Record) Variant(n int, texts []string) *Record {
	s, o := r.schema, r.tree()
	source, oldID := cmp.Or(r.Source, r.ID), s.find(o, idRole)
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %d %q %q", r.number, n, r.ID, texts))
	id := fmt.Sprintf("%s-v%d-%x", source, n, sum[:3])
	idJSON, sourceJSON := jsontree.Quote(id), jsontree.Quote(source)
	if oldID.Kind() == jsontree.Number && integer.MatchString(strings.TrimSuffix(source, ".0")) {
		id = strconv.FormatUint(numericIDs+binary.BigEndian.Uint64(sum[:])%(9*numericIDs), 10)
		idJSON, sourceJSON = id, source
	}

	e := editor{record: o}
	slots, _ := s.slots(o) // it has not failed for this record
	for i, slot := range slots[:min(len(slots), len(texts))] {
		if texts[i] != r.Texts[i] {
			e.replace(slot, s.textLike(slot, texts[i]))
		}
	}
	if len(slots) == 0 && len(texts) == 1 { // the context was pieced together
		e.set(o, s.find(o, contextRole), "context", jsontree.Quote(texts[0]))
	}
	e.set(o, oldID, "id", idJSON)
	e.set(o, s.sourceField(o), s.sourceName, sourceJSON)
	for i, part := range s.nested(o) {
		if f := s.find(part, idRole); isString(f) {
			e.replace(f, jsontree.Quote(id+"-"+strconv.Itoa(i+1)))
		}
		if isArray(o) { // a fourth item would break those who unpack DREAM's three
			e.set(part, s.sourceField(part), s.sourceName, sourceJSON)
		}
	}
	v := r.edited(e.Apply(o), id, source)
	v.changedID = true
	if len(texts) != len(r.Texts) {
		v.err = r.Errorf("the variant has %d texts, and its original %d", len(texts), len(r.Texts))
	}
	return v
}

// textLike returns JSON that holds text in the way that slot holds its own.
func (s *schema) textLike(slot *value, text string) string {
	if !isArray(s.turns(slot)) {
		_, options := cutOptions(slot)
		return jsontree.Quote(text + options)
	}
	list := jsontree.Quote(strings.Split(text, "\n"))
	if isString(slot) {
		return jsontree.Quote(list)
	}
	return list
}

// Relabel returns a copy of r with the labels of rows, one for each of r.Rows.
// It changes only labels that the file has, and spells them as the file does.
func (r *Record) Relabel(rows []Row) *Record {
	s, o := r.schema, r.tree()
	parts, e := s.questionsOf([]*value{o}), editor{record: o}
	for i, row := range rows[:min(len(rows), len(r.Rows))] {
		for _, label := range labelRoles {
			fields := []*value{s.find(parts[i], label.role)}
			if label.column == Label {
				fields = s.answerFields(parts[i])
			}
			for j, f := range fields {
				if f != nil && row.Has(label.column) && (j == 0 || isTruth(f)) {
					s.relabel(&e, f, r.Rows[i], row, label.column)
				}
			}
		}
	}
	c := r.edited(e.Apply(o), r.ID, r.Source)
	if len(rows) != len(r.Rows) {
		c.err = r.Errorf("got labels for %d rows, and the record has %d", len(rows), len(r.Rows))
	}
	return c
}

func (s *schema) relabel(e *editor, f *value, old, row Row, c Column) {
	truth, ok := truthOf(s.withLabelName(f).Text())
	if zeroIsTrue := c == Label && old.Has(c) && ok && truth != old.Label; zeroIsTrue { // as the label's name beside it shows
		old.Label, row.Label = !old.Label, !row.Label
	}
	switch text := s.spell(f, row, c); {
	case old.Has(c) && text == s.spell(f, old, c):
	case isString(f):
		e.replace(f, jsontree.Quote(text))
	default:
		e.replace(f, text)
	}
}

// An editor gathers the changes to one record.
type editor struct {
	jsontree.Edits
	record *value
}

// replace changes f, and any copy of it in the record, which would otherwise contradict it.
func (e *editor) replace(f *value, raw string) {
	e.Replace(f, raw)
	if !isKnownKey(f.Key()) || !slices.Contains(e.record.Items(), f) {
		return
	}
	for _, twin := range e.record.Items() {
		if twin.Key() == f.Key() && twin.Raw() == f.Raw() {
			e.Replace(twin, raw)
		}
	}
}

// set replaces f or, if there is none, adds a field to o.
func (e *editor) set(o, f *value, name, raw string) {
	if f == nil {
		e.Add(o, name, raw)
	} else {
		e.replace(f, raw)
	}
}

// edited returns a copy of r that is read anew from its changed JSON.
func (r *Record) edited(o *value, id, source string) *Record {
	c := *r
	if err := r.schema.decode(&c, o); err != nil {
		c = *r
		c.Questions, c.Rows = slices.Clone(r.Questions), slices.Clone(r.Rows)
		c.err = r.Errorf("after the change, %w", err)
	}
	c.identify(id, source)
	return &c
}

// source returns the id of the record that o is a variant of, or "".
func (s *schema) source(o *value) string {
	if _, mapped := s.mapped[sourceRole]; mapped {
		return s.find(o, sourceRole).Text()
	}
	return s.originalIn(o, s.writtenSource(o))
}

// writtenSource returns the field in which [Record.Variant] named the original of o, or nil.
func (s *schema) writtenSource(o *value) *value {
	fields := o.Items()
	if questions := s.find(o, questionsRole); questions != nil { // DREAM has it there
		fields = slices.Concat(questions.Get("0").Items(), fields)
	}
	for _, f := range slices.Backward(fields) { // it comes after any of the user's own
		if isKeyOf(f.Key(), sourceRole) && s.originalIn(o, f) != "" {
			return f
		}
	}
	return nil
}

// originalIn returns the id in f, if the id of o shows that [Record.Variant] wrote f.
// Any other "source" is the user's own, even if it happens to hold ids.
func (s *schema) originalIn(o, f *value) string {
	if f.IsBlank() {
		return ""
	}
	id := s.find(o, idRole).Text()
	for _, source := range []string{f.Text(), strings.TrimSuffix(f.Text(), ".0")} { // pandas writes 3 as 3.0 in a column with gaps
		if rest, ok := strings.CutPrefix(id, source); ok && variantID.MatchString(rest) {
			return source
		}
	}
	source := strings.TrimSuffix(f.Text(), ".0")
	if numericID.MatchString(id) && integer.MatchString(source) || f.Key() == "variantof" {
		return source
	}
	return ""
}

// sourceField returns the field of o in which a variant names its original.
func (s *schema) sourceField(o *value) *value {
	if _, mapped := s.mapped[sourceRole]; mapped {
		return s.find(o, sourceRole)
	}
	return o.Get(jsontree.Key(s.sourceName))
}

// settleSource chooses the first name for that field that the user has not taken.
func (s *schema) settleSource(records []*value) {
	for _, s.sourceName = range []string{"source", "source_id", "variant_of"} {
		isFree := func(o *value) bool {
			f := o.Get(jsontree.Key(s.sourceName))
			return isMissing(f) || f == s.writtenSource(o)
		}
		if all(records, isFree) {
			break
		}
	}
	s.hasID, s.hasSource = s.find(records[0], idRole) != nil, s.sourceField(records[0]) != nil
}

package columnar

import (
	"encoding/json"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/encoding"

	"github.com/logictool/logictool/dataset/internal/jsontree"
)

const (
	rowGroupBytes = 64 << 20

	// An object with more keys than this has data for keys, and is stored as JSON. So is one that lies too deep.
	maxKeys, maxDepth = 256, 16
)

// Options add to what the records themselves say about the columns.
type Options struct {
	// Like, if set, is the file that the records came from. Its columns keep
	// their types and their features, as long as the values fit.
	Like *Reader

	// LabelNames gives what the numbers in a column stand for.
	LabelNames map[string][]string
}

// Write writes objects as a file. It goes over them twice, first to find the type of each column.
func Write(out io.Writer, records iter.Seq2[*jsontree.Value, error], opts Options) error {
	fields, features, err := opts.schema(records)
	if err != nil {
		return err
	}
	w := parquet.NewWriter(out, parquet.NewSchema("schema", group{fields: fields}), parquet.Compression(&parquet.Snappy), parquet.DataPageStatistics(false))
	if len(features.Info.Features) > 0 {
		text, _ := json.Marshal(features) // it is made of JSON
		w.SetKeyValueMetadata(featuresKey, string(text))
	}
	root, size := newRoot(fields), 0
	for record, err := range records {
		c := make(columns, root.end)
		if err == nil {
			err = root.shredOne(c, record, 0)
		}
		if err == nil {
			_, err = w.WriteRows([]parquet.Row{slices.Concat(c...)})
		}
		if size += len(record.Raw()); err == nil && size > rowGroupBytes {
			size, err = 0, w.Flush()
		}
		if err != nil {
			return err
		}
	}
	return w.Close()
}

func (opts Options) schema(records iter.Seq2[*jsontree.Value, error]) (fields []parquet.Field, features metadata, err error) {
	var seen shape
	kept, nodes := map[string]*field{}, map[string]parquet.Node{}
	if opts.Like != nil {
		for _, f := range opts.Like.schema.Fields() {
			kept[f.Name()], nodes[f.Name()] = newField(f.Name(), f, &field{}), typeOnly{f}
			seen.member(f.Name())
		}
	}
	for record, err := range records {
		if err != nil {
			return nil, features, err
		}
		seen.add(record, 0)
		for name, f := range kept {
			if f.shred(make(columns, f.end), record.Named(name), 0, 0) != nil {
				delete(kept, name)
			}
		}
	}
	if seen.names == nil { // a file needs a column, even if it has no rows
		seen.member("id")
	}
	features.Info.Features = map[string]json.RawMessage{}
	for _, name := range seen.names {
		values := seen.members[name]
		if kept[name] == nil {
			nodes[name] = values.node()
		} else if feature, ok := opts.Like.metadata.Info.Features[name]; ok {
			features.Info.Features[name] = feature
		}
		if names := opts.LabelNames[name]; names != nil && values.kinds == 1<<jsontree.Number && !values.fractional {
			features.Info.Features[name], _ = json.Marshal(classLabel{names, "ClassLabel"})
		}
		fields = append(fields, named(name, nodes[name]))
	}
	return fields, features, nil
}

// A shape is what the values in one place have been.
type shape struct {
	kinds      uint // a bit for each kind but null
	fractional bool // a number is not written as an integer
	huge       bool // an integer does not fit 64 bits
	opaque     bool // see maxKeys

	item    *shape
	names   []string
	members map[string]*shape
}

func (s *shape) add(v *jsontree.Value, depth int) {
	if v.Kind() == jsontree.Null || s.opaque {
		return
	}
	s.kinds |= 1 << v.Kind()
	s.opaque = depth > maxDepth || depth > 0 && len(s.names) > maxKeys
	switch v.Kind() {
	case jsontree.Number:
		if strings.ContainsAny(v.Raw(), ".eE") {
			s.fractional = true
		} else if _, err := strconv.ParseInt(v.Raw(), 10, 64); err != nil {
			s.huge = true
		}
	case jsontree.Array:
		if s.item == nil {
			s.item = &shape{}
		}
		for _, item := range v.Items() {
			s.item.add(item, depth+1)
		}
	case jsontree.Object:
		for _, m := range v.Items() {
			s.member(m.Name()).add(m, depth+1)
		}
	}
}

func (s *shape) member(name string) *shape {
	if s.members == nil {
		s.members = map[string]*shape{}
	}
	if s.members[name] == nil {
		s.members[name], s.names = &shape{}, append(s.names, name)
	}
	return s.members[name]
}

// node returns a type that holds all the values. Scalars of several kinds become text.
func (s *shape) node() parquet.Node {
	node := parquet.String()
	switch only := func(k jsontree.Kind) bool { return s.kinds == 1<<k && !s.opaque && !s.huge }; {
	case only(jsontree.Bool):
		node = parquet.Leaf(parquet.BooleanType)
	case only(jsontree.Number) && s.fractional:
		node = parquet.Leaf(parquet.DoubleType)
	case only(jsontree.Number):
		node = parquet.Int(64)
	case only(jsontree.Array):
		node = parquet.List(s.item.node())
	case only(jsontree.Object) && s.names != nil:
		var g group
		for _, name := range s.names {
			g.fields = append(g.fields, named(name, s.members[name].node()))
		}
		node = g
	case s.opaque, s.kinds >= 1<<jsontree.Array:
		node = parquet.JSON()
	}
	return parquet.Optional(node)
}

// A group keeps its fields in their order, where a [parquet.Group] sorts them.
type group struct {
	parquet.Group
	fields []parquet.Field
}

func (g group) Fields() []parquet.Field { return g.fields }

// typeOnly is a node of another file, without the way in which that file encoded it.
type typeOnly struct{ parquet.Node }

func (typeOnly) Encoding() encoding.Encoding { return nil }
func (typeOnly) Compression() compress.Codec { return nil }

func (t typeOnly) Fields() (fields []parquet.Field) {
	for _, f := range t.Node.Fields() {
		fields = append(fields, named(f.Name(), typeOnly{f}))
	}
	return fields
}

func named(name string, node parquet.Node) parquet.Field {
	return parquet.Group{name: node}.Fields()[0]
}

func newRoot(fields []parquet.Field) *field { return newField("", group{fields: fields}, &field{}) }

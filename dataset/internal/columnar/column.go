// Package columnar reads and writes Parquet files as records of JSON.
//
// Parquet stores each leaf of a nested record in a column of its own, and marks
// each value with two levels (Melnik et al. 2010, "Dremel"). The definition
// level counts the optional and repeated fields on its path that are present.
// The repetition level says which list on its path the value continues.
package columnar

import (
	"errors"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/logictool/logictool/dataset/internal/jsontree"
)

// A role is what a field of the schema becomes in JSON.
type role int

const (
	scalar  role = iota
	object       // of its children
	wrapper      // its one child: Parquet puts two such levels around the items of a list
	member       // a key and a value, as an entry of a map
)

// A field is a node of a schema.
type field struct {
	name, quotedName   string
	role               role
	optional, repeated bool
	children           []*field
	codec              codec
	first, end         int // its leaves are the columns from first to before end
	def, rep           int // the levels of a value in which it is present
}

// newField describes node, whose first leaf is the column parent.end.
func newField(name string, node parquet.Node, parent *field) *field {
	f := &field{name: name, quotedName: jsontree.Quote(name), role: object, optional: node.Optional(), repeated: node.Repeated()}
	f.first, f.end, f.def, f.rep = parent.end, parent.end, parent.def, parent.rep
	if f.optional || f.repeated {
		f.def++
	}
	if f.repeated {
		f.rep++
	}
	if node.Leaf() {
		f.role, f.codec, f.end = scalar, codecFor(node.Type()), f.first+1
		return f
	}
	for _, child := range node.Fields() {
		f.children = append(f.children, newField(child.Name(), child, f))
		f.end = f.children[len(f.children)-1].end
	}
	if len(f.children) == 1 && f.children[0].repeated {
		f.unwrap(node)
	}
	return f
}

// unwrap sets the roles of a list or a map, and of the repeated field in it.
func (f *field) unwrap(node parquet.Node) {
	items := f.children[0]
	switch logicalType(node.Type()).(type) {
	case *format.ListType:
		f.role = wrapper
		isOldLayout := items.name == "array" || strings.HasSuffix(items.name, "_tuple") // it has one level fewer
		if len(items.children) == 1 && !isOldLayout {
			items.role = wrapper
		}
	case *format.MapType:
		f.role = wrapper
		if len(items.children) == 2 && items.children[0].codec == (text{}) {
			items.role = member
		}
	}
}

// columns holds the values of one record, a list for each leaf.
type columns [][]parquet.Value

// assemble appends the JSON of f, and takes its values from c.
func (f *field) assemble(dst []byte, c columns) []byte {
	absent := c[f.first][0].DefinitionLevel() < f.def
	if absent {
		for i := f.first; i < f.end; i++ {
			c[i] = c[i][1:]
		}
	}
	switch {
	case absent && !f.repeated:
		return append(dst, "null"...)
	case !f.repeated:
		return f.assembleOne(dst, c)
	}
	brackets := "[]"
	if f.role == member {
		brackets = "{}"
	}
	dst = append(dst, brackets[0])
	for more := !absent; more; {
		dst = f.assembleOne(dst, c)
		if more = len(c[f.first]) > 0 && c[f.first][0].RepetitionLevel() == f.rep; more {
			dst = append(dst, ',')
		}
	}
	return append(dst, brackets[1])
}

func (f *field) assembleOne(dst []byte, c columns) []byte {
	switch f.role {
	case scalar:
		value := c[f.first][0]
		c[f.first] = c[f.first][1:]
		return append(dst, f.codec.toJSON(value)...)
	case wrapper:
		return f.children[0].assemble(dst, c)
	case member:
		return f.children[1].assemble(append(f.children[0].assemble(dst, c), ':'), c)
	}
	dst = append(dst, '{')
	for i, child := range f.children {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = child.assemble(append(append(dst, child.quotedName...), ':'), c)
	}
	return append(dst, '}')
}

var errMisfit = errors.New("a value does not fit the type of its column")

// shred adds the values of v to c. Those of its parent have the levels rep and def.
func (f *field) shred(c columns, v *jsontree.Value, rep, def int) error {
	absent := v.Kind() == jsontree.Null || f.repeated && len(v.Items()) == 0
	switch {
	case absent && f.def == def, f.repeated && !v.IsNested():
		return errMisfit
	case absent:
		for i := f.first; i < f.end; i++ {
			c[i] = append(c[i], parquet.NullValue().Level(rep, def, i))
		}
		return nil
	case !f.repeated:
		return f.shredOne(c, v, rep)
	}
	for _, item := range v.Items() {
		if err := f.shredOne(c, item, rep); err != nil {
			return err
		}
		rep = f.rep
	}
	return nil
}

func (f *field) shredOne(c columns, v *jsontree.Value, rep int) error {
	switch f.role {
	case scalar:
		value, err := f.codec.fromJSON(v)
		c[f.first] = append(c[f.first], value.Level(rep, f.def, f.first))
		return err
	case wrapper:
		return f.children[0].shred(c, v, rep, f.def)
	case member:
		return errors.Join(f.children[0].shred(c, jsontree.NewText("", v.Name()), rep, f.def), f.children[1].shred(c, v, rep, f.def))
	}
	members := make(map[string]*jsontree.Value, len(f.children))
	for _, m := range v.Items() {
		members[m.Name()] = m
	}
	for _, child := range f.children {
		if err := child.shred(c, members[child.name], rep, f.def); err != nil {
			return err
		}
		delete(members, child.name)
	}
	if len(members) > 0 || v.Kind() != jsontree.Object {
		return errMisfit
	}
	return nil
}

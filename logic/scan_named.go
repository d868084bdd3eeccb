package logic

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

// scanNamed fills a map or a struct with the variables by their names. It
// reports false if dest is neither, or is the place for a lone variable's value.
func (m *machine) scanNamed(names []string, values []word, dest any) (named bool, _ error) {
	v := reflect.Indirect(reflect.ValueOf(dest))
	switch {
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String && (v.CanSet() || !v.IsNil()):
		return true, m.try(func() { m.scanMap(names, values, v) })
	case v.Kind() != reflect.Struct || !v.CanSet():
		return false, nil
	}
	fields := namedFields(v, names)
	if len(names) == 1 && (len(fields) == 0 || v.NumField() > 1 && v.NumField() == len(m.heap.args(m.heap.deref(values[0])))) {
		return false, nil
	}
	if len(fields) == 0 {
		return true, fmt.Errorf("logic: %v has no exported field for any of the variables %v", v.Type(), names)
	}
	return true, m.try(func() {
		for _, f := range fields {
			m.scanValue(values[f.variable], f.value, 0)
		}
	})
}

func (m *machine) scanMap(names []string, values []word, dest reflect.Value) {
	if dest.IsNil() {
		dest.Set(reflect.MakeMap(dest.Type()))
	}
	for i, name := range names {
		value := reflect.New(dest.Type().Elem()).Elem()
		m.scanValue(values[i], value, 0)
		dest.SetMapIndex(reflect.ValueOf(name).Convert(dest.Type().Key()), value)
	}
}

type namedField struct {
	value    reflect.Value
	variable int
}

// namedFields returns the exported fields whose tag or name is that of a variable.
func namedFields(dest reflect.Value, names []string) (fields []namedField) {
	for field, value := range dest.Fields() {
		if i := slices.Index(names, cmp.Or(field.Tag.Get("prolog"), field.Name)); i >= 0 && field.IsExported() {
			fields = append(fields, namedField{value, i})
		}
	}
	return fields
}

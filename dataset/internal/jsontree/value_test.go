package jsontree

import (
	"fmt"
	"testing"
)

// outline spells a tree, and fails if a value is not at its offset in the text.
func outline(t *testing.T, text string, v *Value) string {
	t.Helper()
	if got := text[v.Offset():][:len(v.Raw())]; got != v.Raw() {
		t.Errorf("%s is at the offset of %s", got, v.Raw())
	}
	if !v.IsNested() {
		return v.Raw()
	}
	var items []string
	for _, item := range v.Items() {
		items = append(items, item.Name()+"="+outline(t, text, item))
	}
	return fmt.Sprint(items)
}

func TestItemsHaveTheirNamesAndPlaces(t *testing.T) {
	for text, want := range map[string]string{
		`{"a":[],"b":{},"":[ ],"a":null}`:             `[a=[] b=[] =[] a=null]`,
		"{ \"a\" : -1e3 ,\r\n\t\"b\":\ntrue\r\n}":     `[a=-1e3 b=true]`,
		`{"\u0061\"":"]\\","b":["\",:}",[0 ],"]",1]}`: `[a"="]\\" b=[0="\",:}" 1=[0=0] 2="]" 3=1]]`,
		`{"a":1} {"b":2}`:                             `[a=1]`,
		`{"a":1,"data":[{"b":"cut sh`:                 `[a=1 data=[0=[b="cut sh]]]`,
		`{"a":1,'b':2}`:                               `[a=1]`,
	} {
		if got := outline(t, text, Of(text)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

package device

import "fmt"

// An Element is a type of number. Buffers always hold Float32, and a matrix
// product may round its factors to one of the others.
type Element uint8

// The element types.
const (
	Float32  Element = iota
	TF32             // about three decimal digits, on NVIDIA's tensor cores
	BFloat16         // about two
	Int16            // about three, in units that suit each row or column, on processors with AVX-512 VNNI
)

func (e Element) String() string { return [...]string{"float32", "tf32", "bfloat16", "int16"}[e] }

// Precision returns the element type of a name. The name "auto" stands for the fastest that dev has.
func Precision(name string, dev Device) (Element, error) {
	for _, e := range []Element{BFloat16, TF32, Int16, Float32} {
		switch {
		case dev.Supports(e) && (name == "auto" || name == e.String()):
			return e, nil
		case name == e.String():
			return 0, fmt.Errorf("%v has no %v; use the precision float32", dev, e)
		}
	}
	return 0, fmt.Errorf("there is no precision %q", name)
}

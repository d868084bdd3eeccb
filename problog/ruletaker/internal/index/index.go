// Package index numbers distinct items in order of arrival.
package index

import "slices"

// An Index is a set that keeps its order. The zero value is empty.
type Index[T comparable] struct {
	Items  []T
	places map[T]int // nil while the items are few enough to scan
}

const scanLimit = 24

// Find returns the number of an item, or -1.
func (x *Index[T]) Find(item T) int {
	if x.places == nil {
		return slices.Index(x.Items, item)
	}
	if i, ok := x.places[item]; ok {
		return i
	}
	return -1
}

// Add returns the number of an item, and gives it the next one if it is new.
func (x *Index[T]) Add(item T) int {
	if i := x.Find(item); i >= 0 {
		return i
	}
	if x.Items == nil {
		x.Items = make([]T, 0, 16)
	}
	x.Items = append(x.Items, item)
	if x.places != nil {
		x.places[item] = len(x.Items) - 1
	} else if len(x.Items) > scanLimit {
		x.places = make(map[T]int, 2*scanLimit)
		for i, item := range x.Items {
			x.places[item] = i
		}
	}
	return len(x.Items) - 1
}

package logic

import "unicode/utf8"

// characters is a text that can be sliced by character.
type characters struct {
	text    string
	count   int
	offsets []int // nil if each character is a byte
}

// characters remembers its last result, since programs step through one text.
func (m *machine) characters(s string) characters {
	if s == m.lastText.text {
		return m.lastText
	}
	t := characters{text: s, count: utf8.RuneCountInString(s)}
	if t.count < len(s) {
		for i := range s {
			t.offsets = append(t.offsets, i)
		}
		t.offsets = append(t.offsets, len(s))
	}
	m.lastText, m.fuel = t, m.fuel-len(s)/cellsPerStep
	return t
}

func (t characters) slice(from, to int) string {
	if t.offsets != nil {
		from, to = t.offsets[from], t.offsets[to]
	}
	return t.text[from:to]
}

// subText is sub_atom(Whole, Before, Length, After, Part).
func subText(form textForm) builtinFunc {
	return func(m *machine, a []word) bool {
		const unknown = -1
		var t characters
		if whole := m.heap.deref(a[0]); whole.isAtom() {
			t = m.characters(m.name(whole)) // not m.text, which counts its length at each call
		} else {
			t = m.characters(m.text(whole))
		}
		given := [3]int{unknown, unknown, unknown}
		for i := range given {
			if !m.isUnbound(a[1+i]) {
				if given[i] = m.natural(a[1+i]); given[i] > t.count {
					return false
				}
			}
		}
		before, size, after := given[0], given[1], given[2]
		part, hasPart := "", !m.isUnbound(a[4])
		if hasPart {
			part = m.text(a[4])
			size = utf8.RuneCountInString(part)
		}
		first, last := 0, t.count-max(size, 0)-max(after, 0) // the range of Before
		if before != unknown {
			first, last = before, min(before, last)
		} else if size != unknown && after != unknown {
			first = max(last, 0)
		}
		// seek returns the first span that starts at from or later.
		seek := func(from int) (start, end int) {
			for hasPart && from <= last && t.slice(from, from+size) != part {
				from++
				m.tick()
			}
			if size == unknown && after != unknown {
				return from, t.count - after
			}
			return from, from + max(size, 0)
		}
		start, end := seek(first)
		return start <= last && m.alternatives(a, func(m *machine, a []word) bool {
			from, to := start, end
			if size == unknown && after == unknown && end < t.count {
				end++
			} else if start, end = seek(start + 1); start > last {
				m.pop()
			}
			return m.unify(a[1], smallInt(from)) && m.unify(a[2], smallInt(to-from)) && m.unify(a[3], smallInt(t.count-to)) &&
				(hasPart || m.unify(a[4], form(m, t.slice(from, to))))
		})
	}
}

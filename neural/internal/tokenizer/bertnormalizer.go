package tokenizer

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A bertNormalizer takes its steps in the order of the fields.
type bertNormalizer struct {
	clean        bool // drop control characters; white space becomes ' '
	ideographs   bool // put spaces around CJK ideographs
	stripAccents bool // decompose (NFD), and drop non-spacing marks
	lower        bool
}

// A mark is a character of a canonical decomposition.
type mark struct {
	r      rune
	class  uint8 // canonical combining class
	first  bool  // of its decomposition
	origin int
}

func (n bertNormalizer) normalize(e *encoder, t text) {
	out := &e.normal
	for i := 0; i < len(t.bytes); {
		if c := t.bytes[i]; ' ' <= c && c <= '~' && len(e.marks) == 0 {
			if n.lower && 'A' <= c && c <= 'Z' {
				c += 'a' - 'A'
			}
			out.bytes, out.origin = append(out.bytes, c), append(out.origin, t.origin[i])
			i++
			continue
		}
		r, size := utf8.DecodeRune(t.bytes[i:])
		origin := t.origin[i]
		i += size
		switch {
		case n.clean && isDropped(r):
		case n.clean && unicode.IsSpace(r):
			n.decompose(e, ' ', origin)
		case n.ideographs && ideographs.has(r):
			n.decompose(e, ' ', origin)
			n.decompose(e, r, origin)
			n.decompose(e, ' ', origin)
		default:
			n.decompose(e, r, origin)
		}
	}
	n.flush(e)
}

// decompose writes r, holding combining marks back until their run ends.
func (n bertNormalizer) decompose(e *encoder, r rune, origin int) {
	if !n.stripAccents || r < utf8.RuneSelf || !unicode.Is(unicode9, r) {
		n.flush(e)
		n.write(e, r, origin)
		return
	}
	for i, part := range norm.NFD.String(string(r)) {
		class := norm.NFD.PropertiesString(string(part)).CCC()
		if class == 0 {
			n.flush(e)
			n.write(e, part, origin)
		} else {
			e.marks = append(e.marks, mark{part, class, i == 0, origin})
		}
	}
}

// flush writes the run of marks in canonical order. As in the tokenizers
// library, the origins stay in place while the marks move.
func (n bertNormalizer) flush(e *encoder) {
	if len(e.marks) == 0 {
		return
	}
	origin := e.marks[0].origin
	var origins []int
	for _, m := range e.marks {
		if m.first {
			origins = append(origins, m.origin)
		}
	}
	slices.SortStableFunc(e.marks, func(a, b mark) int { return int(a.class) - int(b.class) })
	for _, m := range e.marks {
		if m.first {
			origin, origins = origins[0], origins[1:]
		}
		n.write(e, m.r, origin)
	}
	e.marks = e.marks[:0]
}

func (n bertNormalizer) write(e *encoder, r rune, origin int) {
	switch {
	case n.stripAccents && isAccent(r):
	case n.lower && r == 'İ':
		e.normal.add('i', origin)
		e.normal.add('\u0307', origin)
	case n.lower:
		e.normal.add(toLower(r), origin)
	default:
		e.normal.add(r, origin)
	}
}

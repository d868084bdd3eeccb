package logic

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/logictool/logictool/logic/syntax"
)

// A textForm makes a term of a text.
type textForm = func(m *machine, s string) word

var (
	asAtom   textForm = (*machine).atom
	asString textForm = (*machine).newString
)

var textBuiltins = []builtin{
	{"atom_codes", 2, core, conversion(asAtom, asCodes, (*machine).text, (*machine).listText)},
	{"atom_chars", 2, core, conversion(asAtom, asChars, (*machine).text, (*machine).listText)},
	{"string_codes", 2, 0, conversion(asString, asCodes, (*machine).anyText, (*machine).listText)},
	{"string_chars", 2, 0, conversion(asString, asChars, (*machine).anyText, (*machine).listText)},
	{"atom_string", 2, 0, conversion(asAtom, asString, (*machine).atomOrListText, (*machine).anyText)},
	{"string_to_atom", 2, 0, conversion(asString, asAtom, (*machine).atomOrListText, (*machine).anyText)},
	{"name", 2, 0, conversion(asNumberOrAtom, asCodes, (*machine).atomOrListText, (*machine).anyText)},
	{"number_codes", 2, core, numberConversion(asCodes)},
	{"number_chars", 2, core, numberConversion(asChars)},
	{"atom_number", 2, 0, func(m *machine, a []word) bool { return m.numberText(a[1], a[0], asAtom) }},
	{"number_string", 2, 0, func(m *machine, a []word) bool {
		m.mustBeNumberOrVariable(a[0])
		return m.numberText(a[0], a[1], asString)
	}},
	{"text_to_string", 2, 0, func(m *machine, a []word) bool { return m.unifyText(a[1], m.anyText(a[0]), asString) }},
	{"upcase_atom", 2, 0, mapping(strings.ToUpper, asAtom)},
	{"downcase_atom", 2, 0, mapping(strings.ToLower, asAtom)},
	{"string_upper", 2, 0, mapping(strings.ToUpper, asString)},
	{"string_lower", 2, 0, mapping(strings.ToLower, asString)},
	{"$normalize_space", 2, 0, mapping(func(s string) string { return strings.Join(strings.Fields(s), " ") }, asString)},
	{"char_code", 2, core, charCode},
	{"atom_length", 2, core, textLength((*machine).text)},
	{"string_length", 2, 0, textLength((*machine).atomOrListText)},
	{"atom_concat", 3, core | nondet, concatenation(asAtom)},
	{"string_concat", 3, nondet, concatenation(asString)},
	{"sub_atom", 5, core | nondet, subText(asAtom)},
	{"sub_string", 5, nondet, subText(asString)},
	{"atomic_list_concat", 2, 0, func(m *machine, a []word) bool { return joinOrSplit(m, []word{a[0], m.atom(""), a[1]}) }},
	{"atomic_list_concat", 3, 0, joinOrSplit},
	{"split_string", 4, 0, splitString},
	{"$char_class", 2, 0, charClass},
}

// text returns the text of an atom, string or number.
func (m *machine) text(w word) string {
	switch w = m.heap.deref(w); {
	case w.isAtom():
		name := m.name(w)
		m.fuel -= len(name) / cellsPerStep
		return name
	case m.heap.isString(w):
		m.fuel -= 8 * len(m.heap.box(w)) / cellsPerStep
		return string(m.heap.bytes(w))
	case m.heap.isNumber(w):
		return m.decode(w).String()
	}
	panic(m.typeError("atom", w))
}

// atomOrListText is anyText for which [] is an atom.
func (m *machine) atomOrListText(w word) string {
	if m.heap.deref(w) == atomNil {
		return m.text(w)
	}
	return m.anyText(w)
}

// listText takes a list of codes or characters, or a string, which stands for one.
func (m *machine) listText(w word) string {
	if !m.heap.isString(m.heap.deref(w)) {
		m.mustBeListOrPartial(w)
	}
	return m.anyText(w)
}

// anyText is text that also takes a list of codes or characters.
func (m *machine) anyText(w word) string {
	if w = m.heap.deref(w); !w.isList() && w != atomNil {
		return m.text(w)
	}
	var b strings.Builder
	for _, item := range m.items(w) {
		b.WriteRune(m.character(item))
	}
	return b.String()
}

// character returns a character that is given as a code or as an atom.
func (m *machine) character(w word) rune {
	w = m.heap.deref(w)
	if w.isInt() {
		if w.int() < 0 || w.int() > unicode.MaxRune || !utf8.ValidRune(rune(w.int())) {
			panic(m.errorTerm("representation_error", m.atom("character_code")))
		}
		return rune(w.int())
	}
	if w.isAtom() || m.heap.isString(w) {
		if r, size := utf8.DecodeRuneInString(m.text(w)); size > 0 && size == len(m.text(w)) {
			return r
		}
	}
	panic(m.typeError("character", w))
}

func asCodes(m *machine, s string) word {
	m.mustFit(2 * utf8.RuneCountInString(s))
	return encodeList(m, []rune(s), func(r rune) word { return smallInt(int(r)) })
}

func asChars(m *machine, s string) word { return m.split(s, "") }

// split returns the list of the atoms that strings.Split gives.
func (m *machine) split(s, separator string) word {
	m.mustFit(4 * strings.Count(s, separator))
	return encodeList(m, strings.Split(s, separator), m.atom)
}

func asNumberOrAtom(m *machine, s string) word {
	if n, ok := syntax.ParseNumber(s); ok {
		return m.encode(n)
	}
	return m.atom(s)
}

// unifyText unifies a variable with a text, or compares the text of anything else.
func (m *machine) unifyText(w word, s string, form textForm) bool {
	if m.isUnbound(w) {
		return m.unify(w, form(m, s))
	}
	return m.text(w) == s
}

// A textReader gives the text of a term, or throws if it is of another type than it takes.
type textReader = func(m *machine, w word) string

// conversion relates two forms of one text.
func conversion(left, right textForm, readLeft, readRight textReader) builtinFunc {
	return func(m *machine, a []word) bool {
		if m.isUnbound(a[0]) {
			return m.unify(a[0], left(m, readRight(m, a[1])))
		}
		text := readLeft(m, a[0])
		return m.unifyOrUndo(a[1], right(m, text)) || m.isSettled(a[1]) && readRight(m, a[1]) == text
	}
}

// isSettled reports whether a term can be read as a text, or refused as one. A list with a variable cannot.
func (m *machine) isSettled(w word) bool {
	w = m.heap.deref(w)
	return !w.isVar() && (!w.isList() || m.isGround(w))
}

// numberConversion reads the text if there is one, since a number has many spellings, such as 7 and 007.
func numberConversion(form textForm) builtinFunc {
	return func(m *machine, a []word) bool {
		m.mustBeNumberOrVariable(a[0])
		if !m.isUnbound(a[0]) && !m.isSettled(a[1]) {
			return m.unify(a[1], form(m, m.text(a[0])))
		}
		n, ok := syntax.ParseNumber(m.listText(a[1]))
		if !ok {
			panic(m.errorTerm("syntax_error", m.atom("illegal_number")))
		}
		return m.unify(a[0], m.encode(n))
	}
}

// numberText fails if the text is not that of a number.
func (m *machine) numberText(number, text word, form textForm) bool {
	if m.isUnbound(text) {
		m.mustBeNumberOrVariable(number)
		return m.unify(text, form(m, m.text(number)))
	}
	if m.heap.isNumber(m.heap.deref(text)) {
		panic(m.typeError("text", text))
	}
	n, ok := syntax.ParseNumber(strings.TrimSpace(m.anyText(text)))
	return ok && m.unify(number, m.encode(n))
}

func mapping(change func(string) string, form textForm) builtinFunc {
	return func(m *machine, a []word) bool { return m.unifyText(a[1], change(m.text(a[0])), form) }
}

func charCode(m *machine, a []word) bool {
	if m.heap.deref(a[0]).isInt() {
		panic(m.typeError("character", a[0]))
	}
	if m.isUnbound(a[1]) {
		return m.unify(a[1], smallInt(int(m.character(a[0]))))
	}
	char := m.character(smallInt(m.integer(a[1])))
	if m.isUnbound(a[0]) {
		return m.unify(a[0], m.atom(string(char)))
	}
	return m.character(a[0]) == char
}

func textLength(read textReader) builtinFunc {
	return func(m *machine, a []word) bool {
		n := utf8.RuneCountInString(read(m, a[0]))
		if !m.isUnbound(a[1]) {
			return m.natural(a[1]) == n
		}
		return m.unify(a[1], smallInt(n))
	}
}

func concatenation(form textForm) builtinFunc {
	return func(m *machine, a []word) bool {
		hasLeft, hasRight := !m.isUnbound(a[0]), !m.isUnbound(a[1])
		if hasLeft && hasRight {
			return m.unifyText(a[2], m.join([]string{m.text(a[0]), m.text(a[1])}, ""), form)
		}
		whole := m.text(a[2])
		switch {
		case hasLeft:
			rest, ok := strings.CutPrefix(whole, m.text(a[0]))
			return ok && m.unify(a[1], form(m, rest))
		case hasRight:
			rest, ok := strings.CutSuffix(whole, m.text(a[1]))
			return ok && m.unify(a[0], form(m, rest))
		}
		t := m.characters(whole)
		return m.each(a, t.count+1, func(a []word, i int) bool {
			return m.unify(a[0], form(m, t.slice(0, i))) && m.unify(a[1], form(m, t.slice(i, t.count)))
		})
	}
}

// join is strings.Join within the query's memory.
func (m *machine) join(parts []string, separator string) string {
	size := 0
	for _, part := range parts {
		size += len(part) + len(separator)
	}
	m.reserve(size / 4)
	return strings.Join(parts, separator)
}

func joinOrSplit(m *machine, a []word) bool {
	separator := m.text(a[1])
	if m.mustBeListOrPartial(a[0]); !m.isGround(a[0]) && separator != "" {
		return m.unify(a[0], m.split(m.text(a[2]), separator))
	}
	items := m.items(a[0])
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = m.text(item)
	}
	return m.unifyText(a[2], m.join(parts, separator), asAtom)
}

func splitString(m *machine, a []word) bool {
	m.mustBeListOrPartial(a[3])
	separators, padding := m.anyText(a[1]), m.anyText(a[2])
	rest := strings.Trim(m.anyText(a[0]), padding)
	var parts []string
	for {
		m.mustFit(6 * len(parts))
		// Padding goes first, so separators that are padding too count as one.
		rest = strings.TrimLeft(rest, padding)
		end := strings.IndexAny(rest, separators)
		if end < 0 {
			return m.unify(a[3], encodeList(m, append(parts, rest), m.newString))
		}
		_, size := utf8.DecodeRuneInString(rest[end:])
		parts, rest = append(parts, strings.TrimRight(rest[:end], padding)), rest[end+size:]
	}
}

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }

var charClasses = map[string]func(rune) bool{
	"alpha": isWordCharacter, "csym": isWordCharacter,
	"alnum": func(r rune) bool { return r != '_' && isWordCharacter(r) },
	"csymf": func(r rune) bool { return r == '_' || unicode.IsLetter(r) },
	"digit": unicode.IsDigit, "upper": unicode.IsUpper, "lower": unicode.IsLower,
	"space": unicode.IsSpace, "cntrl": unicode.IsControl,
	"white":       func(r rune) bool { return r == ' ' || r == '\t' },
	"punct":       func(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) },
	"graph":       func(r rune) bool { return unicode.IsGraphic(r) && !unicode.IsSpace(r) },
	"ascii":       func(r rune) bool { return r <= unicode.MaxASCII },
	"end_of_line": func(r rune) bool { return r == '\n' || r == '\r' },
	"newline":     func(r rune) bool { return r == '\n' },
	"period":      func(r rune) bool { return strings.ContainsRune(".!?", r) },
	"quote":       func(r rune) bool { return strings.ContainsRune("'\"`", r) },
	"paren":       func(r rune) bool { return strings.ContainsRune("()[]{}", r) },
}

func charClass(m *machine, a []word) bool {
	is := charClasses[m.atomName(a[1])]
	if is == nil {
		panic(m.domainError("char_type", a[1]))
	}
	return is(m.character(a[0]))
}

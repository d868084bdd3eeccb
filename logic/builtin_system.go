package logic

import (
	"slices"
	"time"

	"github.com/logictool/logictool/logic/syntax"
)

var systemBuiltins = []builtin{
	{"set_prolog_flag", 2, core, setFlag},
	{"$flags", 2, 0, flags},
	{"$consult", 2, 0, consultFile},
	{"$after_load", 1, 0, afterLoad},
	{"garbage_collect", 0, nondet, func(m *machine, _ []word) bool { m.collect(0); return true }},
	{"$steps", 1, 0, func(m *machine, a []word) bool { return m.unify(a[0], m.newInt(m.steps-int64(m.fuel))) }},
	{"get_time", 1, 0, func(m *machine, a []word) bool {
		return m.unify(a[0], m.newFloat(float64(time.Now().UnixMicro())/1e6))
	}},
}

var quotesNames = []string{syntax.QuotesString: "string", syntax.QuotesCodes: "codes", syntax.QuotesChars: "chars", syntax.QuotesAtom: "atom"}

// An onUnknown says what a call of a predicate with no definition does.
type onUnknown int

const (
	unknownThrows onUnknown = iota
	unknownFails
	unknownWarns // and fails
)

var unknownNames = []string{unknownThrows: "error", unknownFails: "fail", unknownWarns: "warning"}

func setFlag(m *machine, a []word) bool {
	choose := func(values ...string) int {
		i := slices.IndexFunc(values, func(name string) bool { return m.atom(name) == m.heap.deref(a[1]) })
		if i < 0 {
			panic(m.domainError("flag_value", m.newCompound(functorPlus.name(), a[0], a[1])))
		}
		return i
	}
	if m.isUnbound(a[1]) {
		panic(m.instantiationError())
	}
	m.p.changeSettings(func(s *settings) {
		switch m.atomName(a[0]) {
		case "double_quotes":
			s.quotes = syntax.Quotes(choose(quotesNames...))
		case "unknown":
			s.unknown = onUnknown(choose(unknownNames...))
		case "bounded", "max_integer", "min_integer", "max_arity", "integer_rounding_function":
			panic(m.permissionError("modify", "flag", a[0]))
		case "optimise", "verbose", "debug", "generate_debug_info", "encoding", "stack_limit", "answer_write_options", "toplevel_print_options": // they change no answer
		default:
			panic(m.domainError("prolog_flag", a[0]))
		}
	})
	return true
}

// flags gives the values of double_quotes and unknown.
func flags(m *machine, a []word) bool {
	s := m.p.settings.Load()
	return m.unify(a[0], m.atom(quotesNames[s.quotes])) && m.unify(a[1], m.atom(unknownNames[s.unknown]))
}

// afterLoad puts off a goal until the text is loaded. It fails if none is loading.
func afterLoad(m *machine, a []word) bool {
	if m.loading != nil {
		m.loading.initializers = append(m.loading.initializers, initializer{m.store(nil, asGraph, a[0]), m.loading.pos})
	}
	return m.loading != nil
}

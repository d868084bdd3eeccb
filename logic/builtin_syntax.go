package logic

import (
	"errors"
	"slices"

	"github.com/logictool/logictool/logic/syntax"
)

var syntaxBuiltins = []builtin{
	{"op", 3, core, defineOps},
	{"$operators", 1, 0, operators},
	{"atom_to_term", 3, 0, atomToTerm},
}

func defineOps(m *machine, a []word) bool {
	priority, kind, names := m.integer(a[0]), m.atomName(a[1]), []word{m.heap.deref(a[2])}
	if priority < 0 || priority > 1200 {
		panic(m.domainError("operator_priority", a[0]))
	} else if !slices.Contains([]string{"fy", "fx", "xfx", "xfy", "yfx", "xf", "yf"}, kind) {
		panic(m.domainError("operator_specifier", a[1]))
	}
	if names[0].isList() {
		names = m.items(a[2])
	}
	m.p.changeSettings(func(s *settings) {
		for _, name := range names {
			s.opChanges++
			m.spend(64 + 4*s.opChanges) // the table is copied
			if s.ops.Define(priority, kind, syntax.Atom(m.atomName(name))) != nil {
				action := "create"
				if m.atomName(name) == "," {
					action = "modify"
				}
				panic(m.permissionError(action, "operator", name))
			}
		}
	})
	return true
}

func operators(m *machine, a []word) bool {
	return m.unify(a[0], encodeList(m, m.p.Ops().All(), func(op syntax.Op) word {
		return m.newCompound(m.atom("op"), smallInt(op.Priority), m.atom(op.Kind), m.atom(string(op.Name)))
	}))
}

func atomToTerm(m *machine, a []word) bool {
	m.mustBeListOrPartial(a[2])
	term, err := m.p.configure(syntax.NewReader("", m.anyText(a[0]))).ReadSingle()
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		panic(m.errorTerm("syntax_error", m.atom(fault.Message)))
	}
	m.forgetNames()
	w := m.encode(term)
	bindings := encodeList(m, syntax.Variables(term), func(v syntax.Var) word {
		return m.newCompound(functorUnify.name(), m.atom(string(v)), m.names[v])
	})
	return m.unify(a[1], w) && m.unify(a[2], bindings)
}

package theory

// A Binding gives the variables of a rule their values.
type Binding []struct{ variable, value string }

// Value returns the value of a variable, or name itself if it has none.
func (b Binding) Value(name string) string {
	if IsVariable(name) {
		for _, pair := range b {
			if pair.variable == name {
				return pair.value
			}
		}
	}
	return name
}

// With appends a value for one more variable.
func (b Binding) With(variable, value string) Binding {
	return append(b, struct{ variable, value string }{variable, value})
}

// Apply replaces the variables of l that have a value.
func (b Binding) Apply(l Literal) Literal {
	l.Subject, l.Object, l.Target = b.Value(l.Subject), b.Value(l.Object), b.Value(l.Target)
	return l
}

// Match extends b so that pattern becomes f, if it can.
func (b Binding) Match(pattern, f Fact) (Binding, bool) {
	if pattern.Verb != f.Verb || pattern.Denied != f.Denied {
		return nil, false
	}
	for _, pair := range [...][2]string{{pattern.Subject, f.Subject}, {pattern.Object, f.Object}, {pattern.Target, f.Target}} {
		if name := b.Value(pair[0]); IsVariable(name) && pair[1] != "" {
			b = b.With(name, pair[1])
		} else if name != pair[1] {
			return nil, false
		}
	}
	return b, true
}

package term

import (
	"slices"
	"strconv"

	"github.com/logictool/logictool/logic/syntax"
)

// Names numbers the variables of one clause, in order of appearance.
type Names struct {
	names []syntax.Var
	index map[syntax.Var]int // only once there are many
}

// Len returns the number of variables.
func (n *Names) Len() int { return len(n.names) }

// All returns a copy of the names, by number.
func (n *Names) All() []syntax.Var { return append([]syntax.Var(nil), n.names...) }

// Reset forgets the variables.
func (n *Names) Reset() { n.names, n.index = n.names[:0], nil }

func (n *Names) number(v syntax.Var) int {
	const many = 16
	if v != "_" {
		if i := slices.Index(n.names[:min(many, len(n.names))], v); i >= 0 {
			return i
		}
		if i, ok := n.index[v]; ok {
			return i
		}
	}
	if len(n.names) >= many {
		if n.index == nil {
			n.index = map[syntax.Var]int{}
		}
		n.index[v] = len(n.names)
	}
	n.names = append(n.names, v)
	return len(n.names) - 1
}

// Import interns t. A nil term, at any depth, gives [None].
func (s *Store) Import(t syntax.Term, names *Names) Term { return s.importAt(t, names, 0) }

func (s *Store) importAt(t syntax.Term, names *Names, depth int) Term {
	switch t := t.(type) {
	case syntax.Atom:
		return s.Atom(string(t))
	case syntax.Var:
		return Var(names.number(t))
	case syntax.Int:
		return s.Int(int64(t))
	case syntax.BigInt:
		return s.bigInt(t.Int)
	case syntax.Float:
		return s.Float(float64(t))
	case syntax.String:
		return s.String(string(t))
	case *syntax.Compound:
		if depth > MaxLength {
			panic(TooLarge{})
		}
		mark := s.Begin(s.Atom(string(t.Functor)))
		for _, arg := range t.Args {
			x := s.importAt(arg, names, depth+1)
			if x == None {
				s.stack = s.stack[:mark]
				return None
			}
			s.Push(x)
		}
		return s.End(mark)
	}
	return None
}

// Export returns t as a Go value. Variable n is named X<n+1>.
func (s *Store) Export(t Term) syntax.Term { return s.ExportNamed(t, nil) }

// ExportNamed is [Store.Export] with names for the first variables.
func (s *Store) ExportNamed(t Term, names []syntax.Var) syntax.Term {
	switch s.Kind(t) {
	case Variable:
		if t.Number() < len(names) {
			return names[t.Number()]
		}
		return syntax.Var("X" + strconv.Itoa(t.Number()+1))
	case Atom:
		return syntax.Atom(s.Text(t))
	case Int:
		return syntax.Int(s.IntValue(t))
	case BigInt:
		return syntax.BigInt{Int: s.bigValue(t)}
	case Float:
		f, _ := s.FloatValue(t)
		return syntax.Float(f)
	case String:
		return syntax.String(s.Text(t))
	default:
		functor, args := s.Split(t)
		c := &syntax.Compound{Functor: syntax.Atom(s.Text(functor)), Args: make([]syntax.Term, len(args))}
		for i, arg := range args {
			c.Args[i] = s.ExportNamed(arg, names)
		}
		return c
	}
}

package encoder

import "github.com/logictool/logictool/neural/internal/device"

// An Atom is a function symbol with one or two variables.
type Atom struct {
	Symbol    int // 1 + its place in PathConfig.Symbols, or 0
	Category  int // Fact, Cause, SA or NA, from 0
	Variables []Variable
}

// A Variable is one occurrence of a variable.
type Variable struct {
	ID          int         // equal for the occurrences of one statement
	Tokens      device.Span // within the sequence
	Negated     bool
	Consequence bool // it is the second of its atom
}

// A GradedLink joins two variables that say nearly the same thing, or with Opposed nearly the opposite.
type GradedLink struct {
	From, To   int     // units, counted within the path
	Similarity float32 // above 0, and at most 1
	Opposed    bool
}

// polarities names the two kinds of graded link, which have weights of their own.
var polarities = [...]string{"agreeing", "opposed"}

// A gradedLayout holds the graded links of one polarity.
type gradedLayout struct {
	ends device.Sparse // for each end of a link, its unit times the similarity
	device.Diffusion
}

// The kinds of unit in an atom of one category.
const (
	symbolUnit = iota
	conditionUnit
	negatedConditionUnit
	consequenceUnit
	negatedConsequenceUnit
	kindsInAtom

	categories = 4
	unitKinds  = kindsInAtom * categories
)

// A pathLayout says which row of each tensor is what, for one batch.
type pathLayout struct {
	bertLayout
	model *Path

	// A row for each unit:
	variables device.Sparse    // the mean of its tokens; none for a symbol
	tables    [3]device.Sparse // its kind, symbol and position
	repeat    device.Sparse    // its path
	// For each atom:
	symbols, arguments, atoms device.Sparse // its symbol, the mean of its variables, and that of all its units
	// For each path:
	allUnits, allAtoms device.Sparse
	paths              device.Groups
	inAtom, crossAtom  device.Diffusion
	graded             [len(polarities)]gradedLayout

	links []device.Link
	uses  map[int][]int // the units of each variable
}

func (m *Path) newLayout() *pathLayout {
	c := &m.config
	l := &pathLayout{bertLayout: bertLayout{config: &m.bert.config}, model: m, uses: map[int][]int{}}
	l.inAtom = device.Diffusion{Groups: &l.paths, Orders: c.orders(c.Alpha1), Slope: float32(c.Leak)}
	l.crossAtom = device.Diffusion{Groups: &l.paths, Orders: c.orders(c.Beta1), Slope: float32(c.Leak)}
	for i := range l.graded {
		l.graded[i].Diffusion = device.Diffusion{Groups: &l.paths, Orders: []float32{1}, Slope: float32(c.Leak)}
	}
	return l
}

func (l *pathLayout) load(batch []*Input) {
	l.bertLayout.load(batch)
	for _, s := range []*device.Sparse{
		&l.variables, &l.tables[0], &l.tables[1], &l.tables[2], &l.repeat, &l.symbols, &l.arguments, &l.atoms, &l.allUnits, &l.allAtoms,
	} {
		s.Reset()
	}
	l.paths.Reset()
	l.inAtom.Reset()
	l.crossAtom.Reset()
	for i := range l.graded {
		l.graded[i].Reset()
		l.graded[i].ends.Rows = append(l.graded[i].ends.Rows[:0], zeroRow) // a batch may have no link
	}
	for _, in := range batch {
		for _, s := range in.Sequences {
			l.addGraded(s.Links)
			l.add(s.Atoms)
		}
	}
}

func (l *pathLayout) add(atoms []Atom) {
	c, path := &l.model.config, len(l.paths.List)
	firstToken, firstUnit, firstAtom := l.sequences.List[path].Start, len(l.repeat.Rows), len(l.atoms.Rows)
	unit := func(kind, symbol device.SparseRow) int {
		position := len(l.repeat.Rows) - firstUnit
		l.tables[0].Rows, l.tables[1].Rows = append(l.tables[0].Rows, kind), append(l.tables[1].Rows, symbol)
		l.tables[2].Pick(min(position, c.Positions-1))
		l.repeat.Pick(path)
		return position
	}
	clear(l.uses)
	l.links = l.links[:0]
	for _, atom := range atoms {
		kinds, number := kindsInAtom*atom.Category, len(l.atoms.Rows)
		symbol := unit(row(kinds+symbolUnit, true), row(atom.Symbol, atom.Symbol > 0))
		l.variables.Rows = append(l.variables.Rows, zeroRow)
		l.symbols.Pick(firstUnit + symbol)
		l.arguments.Mean(device.Span{Start: firstUnit + symbol + 1, Len: len(atom.Variables)})
		l.atoms.Mean(device.Span{Start: firstUnit + symbol, Len: 1 + len(atom.Variables)})
		for _, v := range atom.Variables {
			at := unit(row(kinds+v.kind(), c.Roles), zeroRow)
			l.variables.Mean(device.Span{Start: firstToken + v.Tokens.Start, Len: v.Tokens.Len})
			l.uses[v.ID] = append(l.uses[v.ID], at)
			l.links = append(l.links, device.Link{From: symbol, To: at, Scores: [2]int{number, number}}) // Eq. 9
		}
	}
	l.inAtom.Add(l.links...)
	l.linkVariables(atoms, firstUnit)

	units := device.Span{Start: firstUnit, Len: len(l.repeat.Rows) - firstUnit}
	l.paths.Add(units)
	l.allUnits.Mean(units)
	l.allAtoms.Mean(device.Span{Start: firstAtom, Len: len(atoms)})
}

// addGraded adds the links of the path whose units come next.
func (l *pathLayout) addGraded(links []GradedLink) {
	firstUnit := len(l.repeat.Rows)
	for polarity := range l.graded {
		graded := &l.graded[polarity]
		l.links = l.links[:0]
		for _, link := range links {
			if link.Opposed != (polarity == 1) {
				continue
			}
			first := len(graded.ends.Rows)
			for _, unit := range []int{link.From, link.To} {
				graded.ends.Rows = append(graded.ends.Rows, device.SparseRow{Span: device.Span{Start: firstUnit + unit, Len: 1}, Weight: link.Similarity})
			}
			l.links = append(l.links, device.Link{From: link.From, To: link.To, Scores: [2]int{first, first + 1}})
		}
		graded.Add(l.links...)
	}
}

// linkVariables is Eq. 11. The units of a repeated variable are linked to
// themselves too, or M² would not join the two of a pair.
func (l *pathLayout) linkVariables(atoms []Atom, firstUnit int) {
	l.links = l.links[:0]
	for _, atom := range atoms {
		for _, v := range atom.Variables {
			uses := l.uses[v.ID]
			if delete(l.uses, v.ID); len(uses) < 2 {
				continue
			}
			for i, p := range uses {
				for _, q := range uses[i:] {
					l.links = append(l.links, device.Link{From: p, To: q, Scores: [2]int{firstUnit + p, firstUnit + q}})
				}
			}
		}
	}
	l.crossAtom.Add(l.links...)
}

func (v *Variable) kind() int {
	kind := conditionUnit
	if v.Consequence {
		kind = consequenceUnit
	}
	if v.Negated {
		kind++
	}
	return kind
}

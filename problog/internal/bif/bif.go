// Package bif reads Bayesian networks in the Bayesian Interchange Format.
package bif

import (
	"math"
	"slices"
	"strconv"

	"github.com/logictool/logictool/logic/syntax"
)

// rounding is how far from 1 the written probabilities of a row may sum. They are scaled to 1.
const rounding = 1e-3

// A Variable has a row for each joint state of its parents, the last changing fastest.
type Variable struct {
	Name    string
	States  []string
	Parents []*Variable
	Rows    []Row
	Pos     syntax.Pos

	visited, done bool // in the search for a cycle
}

// A Row has a probability for each state.
type Row struct {
	Probabilities []float64
	Pos           syntax.Pos
}

type parser struct {
	scanner
	variables []*Variable
	named     map[string]*Variable
	room      int    // for more probabilities
	states    []name // of the row being read
}

// Parse returns the variables of a network that has at most maxEntries probabilities.
func Parse(file, text string, maxEntries int) ([]*Variable, *syntax.Error) {
	p := parser{scanner: scanner{file: file, text: text}, named: map[string]*Variable{}, room: maxEntries}
	for p.next(); !p.atEnd(); {
		switch {
		case p.accept("network"):
			for p.isWord {
				p.next()
			}
			p.block(func() { p.expected("a property") })
		case p.accept("variable"):
			p.variable()
		case p.accept("probability"):
			p.table()
		default:
			p.expected("network, variable or probability")
		}
	}
	for _, v := range p.variables {
		p.check(v)
	}
	return p.variables, p.err
}

// check makes sure that a variable and its ancestors have tables, and form no cycle.
func (p *parser) check(v *Variable) {
	switch {
	case v.Rows == nil:
		p.failAt(v.Pos, "The variable %s has no table", v.Name)
	case v.done:
	case v.visited:
		p.failAt(v.Pos, "The variable %s is its own ancestor", v.Name)
	default:
		v.visited = true
		for _, parent := range v.Parents {
			p.check(parent)
		}
		v.done = true
	}
}

func (p *parser) variable() {
	v := &Variable{Pos: p.pos}
	for v.Name = p.word("a name"); p.isWord; p.next() {
		v.Name += " " + p.token
	}
	if p.named[v.Name] != nil {
		p.failAt(v.Pos, "The variable %s is declared twice", v.Name)
	}
	p.named[v.Name], p.variables = v, append(p.variables, v)
	p.block(func() {
		pos := p.pos
		p.expect("type")
		p.expect("discrete")
		p.expect("[")
		count := p.word("the number of states")
		p.expect("]")
		p.expect("{")
		states := p.words(nil)
		if joined := phrases(states); count == strconv.Itoa(len(joined)) {
			states = joined
		}
		for _, state := range states {
			if slices.Contains(v.States, state.text) {
				p.failAt(state.pos, "The variable %s has the state %s twice", v.Name, state.text)
			}
			v.States = append(v.States, state.text)
		}
		p.expect("}")
		if p.accept(";"); count != strconv.Itoa(len(v.States)) {
			p.failAt(pos, "The variable %s lists %d states, not %s", v.Name, len(v.States), count)
		}
	})
	if len(v.States) == 0 {
		p.failAt(v.Pos, "The variable %s has no states", v.Name)
	}
}

// family reads the names of a table's variables. An older form has only spaces between them.
func (p *parser) family() []name {
	if p.expect("("); !p.isWord {
		p.expected("a variable")
	}
	words := p.words(nil)
	if p.accept("|") {
		words = p.words(words)
	}
	p.expect(")")
	isUnknown := func(n name) bool { return p.named[n.text] == nil }
	if joined := phrases(words); !slices.ContainsFunc(joined, isUnknown) {
		return joined
	}
	return words
}

// heading reads the variables of a table, and returns the first with its parents and empty rows.
func (p *parser) heading() *Variable {
	var family []*Variable
	pos, entries := p.pos, 1.0
	for _, n := range p.family() {
		v := p.named[n.text]
		switch {
		case v == nil:
			p.failAt(n.pos, "The variable %s is not declared above", n.text)
		case slices.Contains(family, v):
			p.failAt(n.pos, "The table names the variable %s twice", n.text)
		default:
			family, entries = append(family, v), entries*float64(len(v.States))
		}
	}
	if p.err != nil {
		return nil
	}
	switch v := family[0]; {
	case v.Rows != nil:
		p.failAt(pos, "The variable %s has two tables", v.Name)
	case entries > float64(p.room):
		p.failAt(pos, "The table of %s would pass the memory limit", v.Name)
	default:
		p.room -= int(entries)
		v.Parents, v.Rows = family[1:], make([]Row, int(entries)/len(v.States))
		return v
	}
	return nil
}

func (p *parser) table() {
	pos, v := p.pos, p.heading()
	if v == nil {
		return
	}
	var fallback Row
	p.block(func() {
		switch at := p.pos; {
		case p.accept("default"):
			fallback = p.row(v, at, p.numbers(len(v.States)))
		case p.accept("table"): // the variable's own state changes slowest
			all := p.numbers(len(v.States) * len(v.Rows))
			for i := 0; i < len(v.Rows) && p.err == nil; i++ {
				probabilities := make([]float64, len(v.States))
				for state := range probabilities {
					probabilities[state] = all[state*len(v.Rows)+i]
				}
				v.Rows[i] = p.row(v, at, probabilities)
			}
		default:
			i := p.rowNumber(v)
			if v.Rows[i].Probabilities != nil {
				p.failAt(at, "The table of %s has this row twice", v.Name)
			}
			v.Rows[i] = p.row(v, at, p.numbers(len(v.States)))
		}
	})
	for i := 0; i < len(v.Rows) && p.err == nil; i++ {
		if v.Rows[i].Probabilities == nil {
			v.Rows[i] = fallback
		}
		if v.Rows[i].Probabilities == nil {
			p.failAt(pos, "The table of %s has no row for %v", v.Name, v.parentNames(i))
		}
	}
}

func (p *parser) rowNumber(v *Variable) (row int) {
	pos := p.pos
	if !p.accept("(") {
		p.expected("a row or }")
	}
	if p.states = p.words(p.states[:0]); len(p.states) > len(v.Parents) {
		p.states = phrases(p.states)
	}
	if p.expect(")"); len(p.states) != len(v.Parents) {
		p.failAt(pos, "The row does not name one state for each parent of %s", v.Name)
		return 0
	}
	for i, parent := range v.Parents {
		state := slices.Index(parent.States, p.states[i].text)
		if state < 0 {
			p.failAt(p.states[i].pos, "Expected a state of %s, but found %.40q", parent.Name, p.states[i].text)
			return 0
		}
		row = row*len(parent.States) + state
	}
	return row
}

// ParentStates appends the state of each parent in a row.
func (v *Variable) ParentStates(states []int, row int) []int {
	stride := len(v.Rows)
	for _, parent := range v.Parents {
		stride /= len(parent.States)
		states = append(states, row/stride%len(parent.States))
	}
	return states
}

func (v *Variable) parentNames(row int) (names []string) {
	for i, state := range v.ParentStates(nil, row) {
		names = append(names, v.Parents[i].States[state])
	}
	return names
}

func (p *parser) numbers(count int) []float64 {
	numbers, pos := make([]float64, 0, count), p.pos
	for ; p.isWord; p.next() {
		x, err := strconv.ParseFloat(p.token, 64)
		if err != nil || !(x >= 0 && x <= 1+rounding) {
			p.expected("a probability")
		}
		numbers = append(numbers, x)
	}
	if p.expect(";"); len(numbers) != count {
		p.failAt(pos, "Expected %d probabilities, but found %d", count, len(numbers))
	}
	return numbers
}

func (p *parser) row(v *Variable, pos syntax.Pos, probabilities []float64) Row {
	sum := 0.0
	for _, x := range probabilities {
		sum += x
	}
	if math.Abs(sum-1) > rounding+1e-12 {
		p.failAt(pos, "A row of the table of %s sums to %.10g, not 1", v.Name, sum)
	}
	for i := 0; i < len(probabilities) && math.Abs(sum-1) > 1e-15; i++ {
		probabilities[i] /= sum
	}
	return Row{probabilities, pos}
}

package main

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
)

type (
	reg int // a general register, from 0 to 12
	vec int // a vector register
)

const (
	index reg = 0 // the byte offset within a loop of each

	// Constants are loaded into two registers in turn, so an instruction may use two.
	firstConstant vec = 13
	spare         vec = 15 // for the inside of exp and reduce
)

// A mem is the address base + index + offset.
type mem struct {
	base    reg
	indexed bool
	offset  int
}

// at is the vector that a loop of each has reached in the array at base.
func at(base reg) mem { return mem{base: base, indexed: true} }

// An operation is d = a op b, lane by lane.
type operation int

const (
	add operation = iota
	sub
	mul
	div
	maximum
	fma // d += a·b
	and
	or
	xor
	intAdd
	intSub
	intMul
	zipLow   // interleaves the low halves of each group of four lanes
	zipHigh  // and the high halves
	dotPairs // d += the dot product of a pair of bfloat16
	toPairs  // rounds a and then b to bfloat16
	dotInts  // d += the dot product of a pair of int16, as an int32
)

type shift int

const (
	left shift = iota
	right
	rightSigned
)

// An isa spells instructions. Each method returns one or more lines.
type isa interface {
	name() string
	lanes() int       // floats in a vector
	tileVectors() int // the most vectors that a row of a tile can keep in registers
	prologue() string
	epilogue() string

	loadArg(d reg, slot string) string
	storeArg(slot string, s reg) string
	set(d reg, value int) string
	move(d, s reg) string
	addReg(d, s reg) string
	addConst(d reg, value int) string
	times4(d reg) string
	jumpIfLess(a, b reg, label string) string
	jumpIfAtMost(a reg, value int, label string) string
	countDown(r reg, label string) string // decrements r, and jumps unless that leaves 0
	prefetch(m mem) string

	load(d vec, m mem) string
	store(m mem, s vec) string
	loadQuad(d vec, quad int, m mem) string // four floats into one group of lanes
	storeFirst(m mem, s vec) string
	broadcast(d vec, m mem) string
	broadcastArg(d vec, slot string) string
	storeResult(slot string, s vec) string
	constant(d vec, offset int) string // broadcasts from the table
	table(d vec, offset int) string    // loads from the table
	loadFactor(d vec, m mem) string    // one float, for byFactor alone
	byFactor(op operation, d, a, factor vec) string
	binary(op operation, d, a, b vec) string
	shift(kind shift, d, s vec, bits int) string
	sqrt(d, s vec) string
	reduce(op operation, d vec) string // leaves the sum or maximum in every lane
}

// An emitter collects the functions of one instruction set.
type emitter struct {
	isa       isa
	text      bytes.Buffer
	stubs     *bytes.Buffer
	constants []uint32

	// Of the current function:
	slots  map[string]string
	counts map[string]bool // the arguments that count floats
	used   reg
	labels int
	turn   vec
}

func (e *emitter) symbol(name string) string { return name + strings.ToUpper(e.isa.name()) }

func (e *emitter) put(lines ...string) {
	for line := range strings.Lines(strings.Join(lines, "\n")) {
		if line = strings.TrimSpace(line); line != "" {
			fmt.Fprintf(&e.text, "\t%s\n", line)
		}
	}
}

// function writes a function. Its parameters have Go's types, or the type
// "floats": an int that counts floats, and is loaded as a count of bytes.
// A last parameter named ret is the result.
func (e *emitter) function(name, parameters string, body func()) {
	e.slots, e.counts, e.used, e.labels = map[string]string{}, map[string]bool{}, index, 0
	var declared []string
	size, result := 0, ""
	for parameter := range strings.SplitSeq(parameters, ", ") {
		name, kind, _ := strings.Cut(parameter, " ")
		width := 8
		if kind == "float32" || kind == "uint32" {
			width = 4
		}
		if kind == "floats" {
			kind, e.counts[name] = "int", true
		}
		if name == "ret" {
			size, result = (size+7)/8*8, kind
		} else {
			declared = append(declared, name+" "+kind)
		}
		size = (size + width - 1) / width * width
		e.slots[name] = fmt.Sprintf("%s+%d(FP)", name, size)
		size += width
	}
	signature := fmt.Sprintf("func %s(%s) %s", e.symbol(name), strings.Join(declared, ", "), result)
	fmt.Fprintf(e.stubs, "//go:noescape\n%s\n\n", signature)
	fmt.Fprintf(&e.text, "\n// %s\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", strings.TrimSpace(signature), e.symbol(name), size)
	e.put(e.isa.prologue())
	body()
	e.put(e.isa.epilogue())
}

func (e *emitter) reg() reg {
	e.used++
	return e.used
}

// arg loads an argument into a new register.
func (e *emitter) arg(name string) reg { return e.argTo(e.reg(), name) }

func (e *emitter) argTo(r reg, name string) reg {
	e.put(e.isa.loadArg(r, e.slots[name]))
	if e.counts[name] {
		e.put(e.isa.times4(r))
	}
	return r
}

// scalars broadcasts arguments into the vectors from first on.
func (e *emitter) scalars(first vec, names ...string) {
	for i, name := range names {
		e.put(e.isa.broadcastArg(first+vec(i), e.slots[name]))
	}
}

func (e *emitter) newLabel() string {
	e.labels++
	return fmt.Sprint("l", e.labels)
}

func (e *emitter) place(label string) string {
	fmt.Fprintf(&e.text, "%s:\n", label)
	return label
}

// each runs body for every vector in size bytes, which must not be 0.
func (e *emitter) each(size reg, body func()) {
	e.put(e.isa.set(index, 0))
	top := e.place(e.newLabel())
	body()
	e.put(e.isa.addConst(index, 4*e.isa.lanes()), e.isa.jumpIfLess(index, size, top))
}

// repeat runs body n times, and uses n up. It must not be 0.
func (e *emitter) repeat(n reg, body func()) {
	top := e.place(e.newLabel())
	body()
	e.put(e.isa.countDown(n, top))
}

func (e *emitter) advance(by reg, pointers ...reg) {
	for _, p := range pointers {
		e.put(e.isa.addReg(p, by))
	}
}

func (e *emitter) load(d vec, m mem)            { e.put(e.isa.load(d, m)) }
func (e *emitter) store(m mem, s vec)           { e.put(e.isa.store(m, s)) }
func (e *emitter) do(op operation, d, a, b vec) { e.put(e.isa.binary(op, d, a, b)) }
func (e *emitter) zero(d vec)                   { e.do(xor, d, d, d) }

// laneNumbers is how many words at the start of the table hold 0, 1, 2 and so on.
const laneNumbers = 16

// bitsTo loads a constant into d.
func (e *emitter) bitsTo(d vec, value uint32) vec {
	i := slices.Index(e.constants, value)
	if i < 0 {
		i, e.constants = len(e.constants), append(e.constants, value)
	}
	e.put(e.isa.constant(d, 4*laneNumbers+16*i))
	return d
}

// bits returns a register that holds a constant until the call after next.
func (e *emitter) bits(value uint32) vec {
	e.turn ^= 1
	return e.bitsTo(firstConstant+e.turn, value)
}

func (e *emitter) float(value float32) vec      { return e.bits(math.Float32bits(value)) }
func (e *emitter) floatTo(d vec, value float32) { e.bitsTo(d, math.Float32bits(value)) }

// polynomial sets d to a polynomial in x, whose coefficients begin with the highest.
func (e *emitter) polynomial(d, x vec, coefficients ...float32) {
	sum := e.float(coefficients[0])
	last := len(coefficients) - 1
	for _, c := range coefficients[1:last] {
		next := e.float(c)
		e.do(fma, next, sum, x)
		sum = next
	}
	e.floatTo(d, coefficients[last])
	e.do(fma, d, sum, x)
}

// assembly returns the file: the table of constants, each four times, and the functions.
func (e *emitter) assembly() []byte {
	out := bytes.NewBufferString(header + "#include \"textflag.h\"\n\n")
	for i := 0; i < laneNumbers; i += 2 {
		fmt.Fprintf(out, "DATA table<>+%d(SB)/8, $0x%08x%08x\n", 4*i, i+1, i)
	}
	for i := range 2 * len(e.constants) {
		fmt.Fprintf(out, "DATA table<>+%d(SB)/8, $0x%08[2]x%08[2]x\n", 4*laneNumbers+8*i, e.constants[i/2])
	}
	fmt.Fprintf(out, "GLOBL table<>(SB), RODATA|NOPTR, $%d\n", 4*laneNumbers+16*len(e.constants))
	return append(out.Bytes(), e.text.Bytes()...)
}

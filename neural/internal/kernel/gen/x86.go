package main

import "fmt"

// x86 spells AVX2 with FMA, or AVX-512.
type x86 struct {
	id          string
	prefix      string // of a vector register
	width, tile int
}

var (
	avx512 = x86{"avx512", "Z", 16, 4}
	avx2   = x86{"avx2", "Y", 8, 2}
)

var x86Registers = [...]string{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", "R14"}

var x86Operations = map[operation]string{
	add: "VADDPS", sub: "VSUBPS", mul: "VMULPS", div: "VDIVPS", maximum: "VMAXPS", fma: "VFMADD231PS",
	and: "VANDPS", or: "VORPS", xor: "VXORPS", intAdd: "VPADDD", intSub: "VPSUBD", intMul: "VPMULLD",
	zipLow: "VUNPCKLPS", zipHigh: "VUNPCKHPS", dotInts: "VPDPWSSD",
}

func (x x86) name() string     { return x.id }
func (x x86) lanes() int       { return x.width }
func (x x86) tileVectors() int { return x.tile }
func (x86) prologue() string   { return "" }
func (x86) epilogue() string   { return "VZEROUPPER\nRET" }

// spell is Sprintf with registers and addresses written as the assembler wants them.
func (x x86) spell(format string, args ...any) string {
	for i, arg := range args {
		switch a := arg.(type) {
		case reg:
			args[i] = x86Registers[a]
		case vec:
			args[i] = fmt.Sprint(x.prefix, int(a))
		case mem:
			address := fmt.Sprintf("%d(%s)", a.offset, x86Registers[a.base])
			if a.indexed {
				address += "(" + x86Registers[index] + "*1)"
			}
			args[i] = address
		}
	}
	return fmt.Sprintf(format, args...)
}

func (x x86) loadArg(d reg, slot string) string  { return x.spell("MOVQ %v, %v", slot, d) }
func (x x86) storeArg(slot string, s reg) string { return x.spell("MOVQ %v, %v", s, slot) }
func (x x86) set(d reg, value int) string        { return x.spell("MOVQ $%v, %v", value, d) }
func (x x86) move(d, s reg) string               { return x.spell("MOVQ %v, %v", s, d) }
func (x x86) addReg(d, s reg) string             { return x.spell("ADDQ %v, %v", s, d) }
func (x x86) addConst(d reg, value int) string   { return x.spell("ADDQ $%v, %v", value, d) }
func (x x86) times4(d reg) string                { return x.spell("SHLQ $2, %v", d) }
func (x x86) prefetch(m mem) string              { return x.spell("PREFETCHT0 %v", m) }

func (x x86) jumpIfLess(a, b reg, label string) string {
	return x.spell("CMPQ %v, %v\nJLT %v", a, b, label)
}

func (x x86) jumpIfAtMost(a reg, value int, label string) string {
	return x.spell("CMPQ %v, $%v\nJLE %v", a, value, label)
}

func (x x86) countDown(r reg, label string) string { return x.spell("DECQ %v\nJNZ %v", r, label) }

func (x x86) load(d vec, m mem) string       { return x.spell("VMOVUPS %v, %v", m, d) }
func (x x86) store(m mem, s vec) string      { return x.spell("VMOVUPS %v, %v", s, m) }
func (x x86) storeFirst(m mem, s vec) string { return x.spell("VMOVSS X%v, %v", int(s), m) }
func (x x86) broadcast(d vec, m mem) string  { return x.spell("VBROADCASTSS %v, %v", m, d) }
func (x x86) loadFactor(d vec, m mem) string { return x.broadcast(d, m) }
func (x x86) sqrt(d, s vec) string           { return x.spell("VSQRTPS %v, %v", s, d) }
func (x x86) table(d vec, offset int) string { return x.spell("VMOVUPS table<>+%v(SB), %v", offset, d) }

func (x x86) storeResult(slot string, s vec) string { return x.spell("VMOVSS X%v, %v", int(s), slot) }

func (x x86) broadcastArg(d vec, slot string) string {
	return x.spell("VMOVSS %[1]v, X%[2]v\nVBROADCASTSS X%[2]v, %[3]v", slot, int(d), d)
}

func (x x86) constant(d vec, offset int) string {
	return x.spell("VBROADCASTSS table<>+%v(SB), %v", offset, d)
}

func (x x86) loadQuad(d vec, quad int, m mem) string {
	switch {
	case quad == 0:
		return x.spell("VMOVUPS %v, X%v", m, int(d))
	case x == avx512:
		return x.spell("VINSERTF32X4 $%v, %v, %v, %v", quad, m, d, d)
	}
	return x.spell("VINSERTF128 $%v, %v, %v, %v", quad, m, d, d)
}

func (x x86) byFactor(op operation, d, a, factor vec) string { return x.binary(op, d, a, factor) }

func (x x86) binary(op operation, d, a, b vec) string {
	switch op {
	case dotPairs:
		return x.evex("VDPBF16PS", 0b10, 0x52, d, a, b)
	case toPairs:
		return x.evex("VCVTNE2PS2BF16", 0b11, 0x72, d, b, a)
	}
	return x.spell("%v %v, %v, %v", x86Operations[op], b, a, d)
}

// evex encodes a 512-bit instruction of the map 0F38 that Go's assembler lacks.
func (x x86) evex(name string, prefix, opcode int, d, a, b vec) string {
	not := func(v vec, bit int) int { return int(^v) >> bit & 1 }
	p0 := not(d, 3)<<7 | not(b, 4)<<6 | not(b, 3)<<5 | not(d, 4)<<4 | 0b10
	p1 := int(^a)&15<<3 | 0b100 | prefix
	p2 := 0b10<<5 | not(a, 4)<<3
	modRM := 0b11<<6 | int(d)&7<<3 | int(b)&7
	return x.spell("LONG $0x%02x%02x%02x62; WORD $0x%02x%02x // %v %v, %v, %v", p2, p1, p0, modRM, opcode, name, b, a, d)
}

func (x x86) shift(kind shift, d, s vec, bits int) string {
	return x.spell("%v $%v, %v, %v", [...]string{"VPSLLD", "VPSRLD", "VPSRAD"}[kind], bits, s, d)
}

func (x x86) reduce(op operation, d vec) string {
	swaps := []string{"VPERM2F128 $1, %[1]v, %[1]v, %[2]v"}
	if x == avx512 {
		swaps = []string{"VSHUFF32X4 $0x4e, %[1]v, %[1]v, %[2]v", "VSHUFF32X4 $0xb1, %[1]v, %[1]v, %[2]v"}
	}
	lines := ""
	for _, swap := range append(swaps, "VPERMILPS $0x4e, %v, %v", "VPERMILPS $0xb1, %v, %v") {
		lines += x.spell(swap, d, spare) + "\n" + x.binary(op, d, d, spare) + "\n"
	}
	return lines
}

package logic

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/logictool/logictool/logic/syntax"
)

// A machine runs one query. Everything that it changes is its own, but for the
// interpreter's atoms and dynamic clauses.
type machine struct {
	heap       cells
	trail      []int // addresses to unbind on backtracking
	trailBelow int   // variables from this address on are newer than every choice

	frames     []frame
	slots      []word // the variables that frames keep across calls
	frame      int    // the current frame
	base       int    // its first slot
	site       *instr // the call to return to
	keptFrames int    // frames below this are kept for backtracking

	choices []choice
	saved   []word // the arguments of the choices
	entry   int    // how many choices there were when the running clause was called

	difs       difStore
	memos      []*memo // in the order of their handles
	memoSerial int

	fuel      int   // steps until the next poll
	steps     int64 // steps taken when the fuel runs out
	collectAt int   // heap size
	held      int   // bytes in bags, tables, clauses, atoms and captured text that the query made
	maxSteps  int64
	maxMemory int

	p       *Interpreter
	ctx     context.Context
	serial  uint64
	culprit word // the functor of the running built-in, for errors
	atoms   []*atomEntry
	bags    []termList // of the findall/3 calls in progress
	tables  tableSpace
	locals  map[*clauseList]*clauseList // of thread_local predicates
	globals map[word]cells              // of nb_setval/2
	capture []*strings.Builder          // of the with_output_to/2 calls in progress
	loading *source

	// Scratch space, kept to save allocations.
	spans     []span
	found     []word
	scratch   cells
	pending   []word
	operands  []number
	names     map[syntax.Var]word
	lastText  characters
	call      Call
	collector collector

	x [registers]word
}

const (
	registers       = 8192
	maxCallArity    = 1024
	stepsPerPoll    = 1024
	cellsPerStep    = 16      // a built-in is charged a step for handling this many cells, or bytes of text
	firstCollection = 1 << 16 // cells; small enough to stay in the cache
	maxPooledBytes  = 16 << 20
)

// A frame holds what a clause needs after a call.
type frame struct {
	site      *instr // where its clause returns to
	parent    int
	base, top int // its slots
}

// A choice is a state to go back to, with what to try there: the clauses from
// link on, or else the code at alt.
type choice struct {
	link       *link
	key        word
	generation uint64
	alt        *instr
	retry      builtinFunc // for codeRetry

	site              *instr
	frame, keptFrames int
	heap, trail       int
	from, to          int // its part of machine.saved
}

var machines = sync.Pool{New: func() any {
	return &machine{frames: make([]frame, 64), slots: make([]word, 256), names: map[syntax.Var]word{}}
}}

func (p *Interpreter) newMachine(ctx context.Context) *machine {
	m := machines.Get().(*machine)
	m.p, m.ctx, m.serial = p, ctx, p.queries.Add(1)
	m.maxSteps, m.maxMemory = cmp.Or(p.MaxSteps, DefaultMaxSteps), int(cmp.Or(p.MaxMemory, DefaultMaxMemory))
	m.fuel, m.steps, m.held = 0, 0, 0
	m.reset()
	return m
}

// reset empties the stacks.
func (m *machine) reset() {
	m.heap, m.trail = append(m.heap[:0], atomNil, pointer(tagRef, difMark)), m.trail[:0] // no term is at address 0
	m.difs, m.memos = difStore{}, nil
	m.choices, m.saved = m.choices[:0], m.saved[:0]
	m.frame, m.base, m.keptFrames, m.site = 0, 0, 1, siteQuery
	m.trailBelow, m.collectAt, m.culprit = 0, min(firstCollection, m.maxMemory/16), 0
	m.dropBags(0)
	m.dropCaptures(0)
	m.tables.abandon(0)
	m.forgetNames()
}

func (m *machine) release() {
	m.releaseAtoms()
	m.dropBags(0)
	m.dropCaptures(0)
	m.p, m.ctx, m.loading, m.call = nil, nil, nil, Call{}
	m.tables, m.locals, m.globals, m.lastText = tableSpace{}, nil, nil, characters{}
	m.difs, m.memos = difStore{}, nil
	words := cap(m.heap) + cap(m.trail) + cap(m.slots) + cap(m.scratch) + 4*cap(m.frames) + 12*cap(m.choices)
	if 8*words+m.held < maxPooledBytes {
		machines.Put(m)
	}
}

func (m *machine) allocate(size int) {
	at := max(m.frame+1, m.keptFrames)
	base := m.frames[at-1].top
	if at >= len(m.frames) || base+size > len(m.slots) {
		m.growFrames(at, base+size)
	}
	m.frames[at] = frame{m.site, m.frame, base, base + size}
	m.frame, m.base = at, base
}

func (m *machine) growFrames(frames, slots int) {
	if frames >= len(m.frames) {
		m.frames = append(m.frames, make([]frame, frames)...)
	}
	if slots > len(m.slots) {
		m.slots = append(m.slots, make([]word, slots)...)
	}
}

func (m *machine) deallocate() {
	f := &m.frames[m.frame]
	m.site, m.frame, m.base = f.site, f.parent, m.frames[f.parent].base
}

// push adds a choice that restores args to the first registers. The caller
// says what it tries.
func (m *machine) push(args []word) *choice {
	m.breaksDif() // backtracking to here must find the trail read; a broken pair is reported again later
	n := len(m.choices)
	if n == cap(m.choices) {
		m.choices = slices.Grow(m.choices, n+16)
	}
	m.choices = m.choices[:n+1]
	m.keptFrames = max(m.frame+1, m.keptFrames)
	m.trailOlder(len(m.heap))
	c := &m.choices[n]
	c.link, c.site, c.frame, c.keptFrames = nil, m.site, m.frame, m.keptFrames
	c.heap, c.trail = len(m.heap), len(m.trail)
	c.from, c.to = len(m.saved), len(m.saved)+len(args)
	if c.to > cap(m.saved) {
		m.saved = slices.Grow(m.saved, c.to)
	}
	m.saved = m.saved[:c.to]
	saved := m.saved[c.from:][:len(args)]
	for i, w := range args { //nolint:staticcheck // quicker than copy for so few
		saved[i] = w
	}
	return c
}

// cut leaves only the oldest n choices.
func (m *machine) cut(n int) {
	if n < len(m.choices) {
		c := &m.choices[n-1]
		m.choices, m.saved = m.choices[:n], m.saved[:c.to]
		m.keptFrames = c.keptFrames
		m.trailOlder(c.heap)
	}
}

func (m *machine) pop() { m.cut(len(m.choices) - 1) }

func barrier(choices int) word { return pointer(tagFunctor, choices) }

// restore returns to the state of a choice.
func (m *machine) restore(c *choice) {
	m.undo(c.trail)
	m.heap = m.heap[:c.heap]
	for i, w := range m.saved[c.from:c.to] { //nolint:staticcheck // quicker than copy for so few
		m.x[i] = w
	}
	m.site, m.frame, m.base = c.site, c.frame, m.frames[c.frame].base
}

// alternatives makes a built-in nondeterministic, as "return
// m.alternatives(args, next)". Each backtracking calls next, until it calls
// m.pop. The collector moves terms, so next must take them from its arguments.
func (m *machine) alternatives(args []word, next builtinFunc) bool {
	c := m.push(args)
	c.alt, c.retry = codeRetry, next
	return false
}

// each is alternatives for a known count.
func (m *machine) each(args []word, count int, try func(args []word, i int) bool) bool {
	if count <= 1 {
		return count == 1 && try(args, 0)
	}
	i := -1
	return m.alternatives(args, func(m *machine, args []word) bool {
		if i++; i == count-1 {
			m.pop()
		}
		return try(args, i)
	})
}

// tick counts a step that is not a call.
func (m *machine) tick() { m.spend(1) }

// spend counts the steps of some work before it is done.
func (m *machine) spend(steps int) {
	if m.fuel -= steps; m.fuel < 0 {
		m.refuel()
		m.mustFit(0)
	}
}

func (m *machine) refuel() {
	taken := m.steps - int64(m.fuel)
	if taken > m.maxSteps {
		panic(abort{fmt.Errorf("%w of %d", ErrStepLimit, m.maxSteps)})
	}
	if err := m.ctx.Err(); err != nil {
		panic(abort{err})
	}
	m.fuel = int(min(stepsPerPoll, m.maxSteps-taken))
	m.steps = taken + int64(m.fuel)
}

// poll checks the limits and collects garbage. It runs at a call or a return,
// when no register but the arguments is needed.
func (m *machine) poll(arity int) {
	m.refuel()
	if len(m.heap) > m.collectAt || m.memory() > m.maxMemory {
		m.collect(arity)
		m.mustFit(m.memory() / 8 / 8) // with less room than this, it would do little but collect
	}
}

// memory returns the bytes in use.
func (m *machine) memory() int {
	frames := max(m.frame+1, m.keptFrames)
	words := len(m.heap) + len(m.trail) + len(m.saved) + m.frames[frames-1].top + 4*frames + 12*len(m.choices)
	return 8*(words+equationCells*len(m.difs.equations)) + m.held
}

// reserve is called before n cells are made.
func (m *machine) reserve(n int) {
	m.mustFit(n)
	m.fuel -= max(n, 0) / cellsPerStep
}

// mustFit ends the query unless n more cells would fit its memory.
func (m *machine) mustFit(n int) {
	if n > (m.maxMemory-m.memory())/8 {
		panic(abort{fmt.Errorf("%w of %s", ErrMemoryLimit, byteCount(m.maxMemory))})
	}
}

func byteCount(n int) string {
	if n%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}

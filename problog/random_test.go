package problog_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/logictool/logictool/internal/testenv"
	"github.com/logictool/logictool/problog"
	"github.com/logictool/logictool/problog/internal/enumerate"
	"github.com/logictool/logictool/problog/internal/prop"
)

// A randomProgram has loops, stratified negation, disjunctions and evidence. It
// is made twice: as text, and by giving each variable every value.
type randomProgram struct {
	text     strings.Builder
	ground   prop.Program
	evidence []prop.Lit
}

// Predicate i is p<i>/1, in stratum i/2, over the values 0 and 1.
const predicates, values = 6, 2

type call struct {
	predicate int
	arg       string // "0", "1", "X" or "Y"
	negated   bool
}

func (c call) String() string {
	text := fmt.Sprintf("p%d(%s)", c.predicate, c.arg)
	if c.negated {
		return `\+` + text
	}
	return text
}

func (c call) lit(x, y int) prop.Lit {
	a := prop.Atom(c.predicate*values + map[string]int{"1": 1, "X": x, "Y": y}[c.arg])
	if c.negated {
		return prop.Neg(a)
	}
	return prop.Pos(a)
}

func newRandomProgram(seed uint64) *randomProgram {
	r, p := rand.New(rand.NewPCG(seed, 7)), &randomProgram{}
	for i := range predicates * values {
		p.ground.NewAtom()
		if i%values == 0 {
			fmt.Fprintf(&p.text, "p%d(_) :- fail.\nquery(p%d(0)).\nquery(p%d(%s)).\n", i/values, i/values, i/values, []string{"1", "_"}[r.IntN(2)])
		}
	}
	for n := range 7 + r.IntN(7) {
		p.addClause(r, n < 3)
	}
	for r.IntN(3) == 0 {
		c := call{r.IntN(predicates), strconv.Itoa(r.IntN(values)), r.IntN(2) == 0}
		fmt.Fprintf(&p.text, "evidence(%v).\n", c)
		p.evidence = append(p.evidence, c.lit(0, 0))
	}
	return p
}

func (p *randomProgram) addClause(r *rand.Rand, fact bool) {
	stratum, args := r.IntN(predicates/2), []string{"0", "1"}
	var body []call
	for !fact && (len(body) == 0 || len(body) < 3 && r.IntN(2) == 0) {
		if stratum > 0 && r.IntN(3) == 0 {
			body = append(body, call{r.IntN(2 * stratum), args[r.IntN(len(args))], true})
			continue
		}
		c := call{r.IntN(2*stratum + 2), []string{"X", "X", "X", "Y", "0", "1"}[r.IntN(6)], false}
		body, args = append(body, c), append(args, c.arg, c.arg)
	}
	probabilities := [][]float64{nil, {0.3}, {0.6}, {0.85}, {0.2, 0.5}, {0.4, 0.6}}[r.IntN(6)]
	if len(p.ground.Choices) > 5 {
		probabilities = nil
	}
	heads := make([]call, max(len(probabilities), 1))
	var parts []string
	for i := range heads {
		heads[i] = call{2*stratum + r.IntN(2), args[r.IntN(len(args))], false}
		if parts = append(parts, heads[i].String()); probabilities != nil {
			parts[i] = fmt.Sprint(probabilities[i], "::", heads[i])
		}
	}
	p.text.WriteString(strings.Join(parts, "; "))
	for i, c := range body {
		fmt.Fprint(&p.text, []string{" :- ", ", "}[min(i, 1)], c)
	}
	p.text.WriteString(".\n")

	for instance := range values * values {
		x, y := instance/values, instance%values
		if x > 0 && !slices.Contains(args, "X") || y > 0 && !slices.Contains(args, "Y") {
			continue
		}
		rule := prop.Rule{Outcome: prop.Always}
		for _, c := range body {
			rule.Body = append(rule.Body, c.lit(x, y))
		}
		if probabilities != nil {
			rule.Outcome = p.ground.NewChoice(-1, probabilities)
		}
		for _, head := range heads {
			rule.Head = head.lit(x, y).Atom()
			p.ground.Add(rule)
			rule.Outcome++
		}
	}
}

// want returns each atom's probability, or nil if the evidence is impossible.
func (p *randomProgram) want() map[string]float64 {
	var atoms []prop.Atom
	for a := range prop.Atom(predicates * values) {
		atoms = append(atoms, a)
	}
	tally := enumerate.Worlds(&p.ground, atoms, p.evidence)
	if tally.Evidence == 0 {
		return nil
	}
	want := map[string]float64{}
	for a := range atoms {
		want[fmt.Sprintf("p%d(%d)", a/values, a%values)] = tally.Holds[a] / tally.Evidence
	}
	return want
}

// answers returns the probabilities of the queries in a text, and its ground program.
func answers(t testing.TB, text string) (map[string]float64, string, error) {
	p := problog.New()
	if err := p.Consult(t.Context(), "test.pl", text); err != nil {
		return nil, "", err
	}
	g, err := p.Ground(t.Context())
	if err != nil {
		return nil, "", err
	}
	m, err := g.Compile(t.Context())
	if err != nil {
		return nil, "", err
	}
	got := map[string]float64{}
	for _, a := range g.Queries() {
		if got[p.Format(g.Term(a))], err = m.Probability(a); err != nil {
			return nil, "", err
		}
	}
	var ground strings.Builder
	if err := g.Write(&ground); err != nil {
		t.Fatal(err)
	}
	return got, ground.String(), m.Evaluate()
}

func TestBrokenCyclesKeepTheAnswers(t *testing.T) {
	t.Parallel()
	for seed := range uint64(100) {
		program := newRandomProgram(seed)
		if program.want() == nil {
			continue
		}
		var text strings.Builder
		g, _ := compile(t, consult(t, program.text.String()))
		if err := g.WriteAcyclic(&text); err != nil {
			t.Fatal(err)
		}
		got, _, err := answers(t, text.String())
		if fault := differ(got, program.want(), 1e-9); err != nil || fault != "" {
			t.Fatalf("seed %d: %s %v\n%s", seed, fault, err, &text)
		}
		if g, _ = compile(t, consult(t, text.String())); hasLoop(g) {
			t.Fatalf("seed %d: a loop is left in\n%s", seed, &text)
		}
	}
}

func hasLoop(g *problog.Ground) bool {
	running, done := make([]bool, g.Len()), make([]bool, g.Len())
	var returns func(a problog.Atom) bool
	returns = func(a problog.Atom) bool {
		if running[a] {
			return !done[a]
		}
		running[a] = true
		for _, r := range g.Rules(a) {
			if slices.ContainsFunc(r.Body, func(l problog.Literal) bool { return returns(l.Atom()) }) {
				return true
			}
		}
		done[a] = true
		return false
	}
	return slices.ContainsFunc(g.Queries(), returns)
}

func TestProofsAddUpToTheAnswers(t *testing.T) {
	t.Parallel()
	for seed := range uint64(100) {
		program := newRandomProgram(seed)
		want, p := program.want(), consult(t, program.text.String())
		if want == nil {
			continue
		}
		explanations, err := p.Explain(t.Context(), problog.DefaultMaxProofs)
		if err != nil {
			t.Fatal(err)
		}
		got := map[string]float64{}
		for _, e := range explanations {
			for _, proof := range e.Proofs {
				got[p.Format(e.Query)] += proof.Probability
			}
		}
		if fault := differ(got, want, 1e-9); fault != "" {
			t.Fatalf("seed %d: %s\n%s", seed, fault, &program.text)
		}
	}
}

func classOf(err error) string {
	if fault, ok := errors.AsType[*problog.Error](err); ok {
		return fault.Class
	}
	return fmt.Sprint(err)
}

// differ returns an atom on which two sets of answers differ. A missing one is 0.
func differ(a, b map[string]float64, tolerance float64) string {
	for _, answers := range []map[string]float64{a, b} {
		for atom := range answers {
			if !(math.Abs(a[atom]-b[atom]) <= tolerance) {
				return fmt.Sprintf("%s is %v, not %v", atom, a[atom], b[atom])
			}
		}
	}
	return ""
}

func TestRandomProgramsAgreeWithEnumeration(t *testing.T) {
	t.Parallel()
	uncertain := 0
	for seed := range uint64(300) {
		p := newRandomProgram(seed)
		text, want := p.text.String(), p.want()
		for _, form := range []string{"as written", "after grounding"} {
			got, ground, err := answers(t, text)
			if want == nil && classOf(err) == "InconsistentEvidenceError" {
				break
			}
			if fault := differ(got, want, 1e-9); err != nil || want == nil || fault != "" {
				t.Fatalf("seed %d, %s: %s %v\n%s", seed, form, fault, err, text)
			}
			text = ground
		}
		for _, probability := range want {
			if 0 < probability && probability < 0.999 {
				uncertain++
			}
		}
	}
	if uncertain < 500 {
		t.Errorf("only %d answers were uncertain", uncertain)
	}
}

func TestSamplesAgreeWithEnumeration(t *testing.T) {
	t.Parallel()
	const samples = 500 // so a standard error is at most 0.023
	for seed := range uint64(12) {
		program := newRandomProgram(seed)
		want := program.want()
		p := problog.New()
		if err := p.Consult(t.Context(), "test.pl", program.text.String()); err != nil {
			t.Fatal(err)
		}
		got, random := map[string]float64{}, rand.New(rand.NewPCG(seed, 8))
		for range samples {
			w, err := p.Sample(t.Context(), random, 500)
			if want == nil && classOf(err) == "ResourceError" {
				break
			}
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range w.Queries {
				if f.Holds {
					got[p.Format(f.Term)] += 1.0 / samples
				}
			}
		}
		if fault := differ(got, want, 0.09); fault != "" {
			t.Errorf("seed %d: %s\n%s", seed, fault, &program.text)
		}
	}
}

// ProbLog has faults of its own, so enumeration settles a dispute. It must not
// have to settle many.
func TestRandomProgramsAgreeWithProbLog(t *testing.T) {
	t.Parallel()
	peer, dir := testenv.Peer(t, "problog"), t.TempDir()
	args := []string{"-k", "sdd", "--format", "prolog"}
	var programs []*randomProgram
	for seed := uint64(1000); len(programs) < 100; seed++ {
		if p := newRandomProgram(seed); p.want() != nil {
			name := filepath.Join(dir, fmt.Sprint(seed, ".pl"))
			if err := os.WriteFile(name, []byte(p.text.String()), 0o600); err != nil {
				t.Fatal(err)
			}
			programs, args = append(programs, p), append(args, name)
		}
	}
	out, _ := exec.CommandContext(t.Context(), peer, args...).Output() // it fails if any program does
	results := strings.Split(string(out), "Results for ")[1:]
	if len(results) != len(programs) {
		t.Fatalf("ProbLog gave %d results for %d programs:\n%s", len(results), len(programs), out)
	}
	disputes := 0
	for i, p := range programs {
		theirs := map[string]float64{}
		for line := range strings.Lines(results[i]) {
			var atom string
			var probability float64
			if _, err := fmt.Sscanf(line, "problog_result(%s %g)", &atom, &probability); err == nil {
				theirs[strings.TrimSuffix(atom, ",")] = probability
			}
		}
		ours, _, err := answers(t, p.text.String())
		if fault := differ(ours, p.want(), 1e-9); err != nil || fault != "" {
			t.Fatalf("%s %v\n%s", fault, err, &p.text)
		}
		if fault := differ(theirs, ours, 1e-9); fault != "" {
			disputes++
			t.Logf("enumeration is against ProbLog, where %s:\n%s%s", fault, &p.text, results[i])
		}
	}
	if disputes > len(programs)/10 {
		t.Errorf("%d disputes in %d programs", disputes, len(programs))
	}
}

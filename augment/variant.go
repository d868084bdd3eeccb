package augment

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/phrase"
)

// A Variant is a rewritten text.
type Variant struct {
	Text string

	// Original and Path are the atoms before and after, with the same names for
	// variables. The variants of one text share Original.
	Original, Path extract.Path

	// Steps derive each new atom of Path, and recover each atom that it leaves out.
	Steps []Step

	// Record is the rewritten record, for a variant from [Augmenter.Record].
	Record *dataset.Record
}

// Changed reports whether the variant has another path, and is not a mere rewording.
func (v Variant) Changed() bool { return len(v.Steps) > 0 }

// A Step is one use of a formula.
type Step struct {
	Equation int      // the formula's number in the paper, 2 to 5, or 0 for a Law
	Law      string   // the name of a formula that the paper does not have, such as "conversion"
	Premises []string // forms such as "SA(A, ¬B)". In "No(C1, C2)" the arguments are the parts of the Fact C
	Derived  string
}

// String returns the step as in "Eq. 2: SA(A, B) ⇒ SA(¬B, ¬A)".
func (s Step) String() string {
	return cmp.Or(s.Law, "Eq. "+strconv.Itoa(s.Equation)) + ": " + strings.Join(s.Premises, " ∧ ") + " ⇒ " + s.Derived
}

// variants yields the changed paths, each once before any comes again in other
// words, and then the mere rewordings. It stops at an error, which it leaves in p.err.
func (p *passage) variants(yield func(Variant) bool) {
	seen := map[string]bool{} // by their words, of which a "then" makes no new variant
	stages := []func() []choice{p.changes, p.rewordings}
	if p.options.Reword {
		stages = stages[1:]
	}
	for _, stage := range stages {
		choices := p.writable(stage())
		if len(choices) == 0 {
			continue
		}
		type path struct {
			edits    []edit
			recovery []derivation
		}
		var paths []path
		offer := func(path path) (fresh, more bool) {
			sentences := make([]*written, len(path.edits))
			for i, e := range path.edits {
				if e.action != drop {
					sentences[i] = p.nextWording(e.words)
				}
			}
			text := p.splice(path.edits, sentences)
			words := strings.ReplaceAll(spaced(text), " then ", " ")
			if p.err != nil || seen[words] {
				return false, p.err == nil
			}
			seen[words] = true
			return true, yield(Variant{Text: text, Original: p.path, Path: p.pathAfter(path.edits, sentences), Steps: p.steps(path.edits, path.recovery)})
		}
		for edits := range combinations(choices, p.rng) {
			recovery, ok, err := p.search.recovers(edits)
			if p.fail(err) {
				return
			}
			if !ok {
				continue
			}
			slices.SortStableFunc(edits, func(a, b edit) int { return a.slot - b.slot })
			paths = append(paths, path{edits, recovery})
			if _, more := offer(paths[len(paths)-1]); !more {
				return
			}
		}
		for range maxWordings {
			progress := false
			for _, path := range paths {
				fresh, more := offer(path)
				if progress = progress || fresh; !more {
					return
				}
			}
			if !progress {
				break
			}
		}
	}
}

// maxWordings bounds how often one path comes again.
const maxWordings = 8

// splice returns the text after the edits, which are in the order of their slots.
func (p *passage) splice(edits []edit, sentences []*written) string {
	var b strings.Builder
	b.Grow(len(p.text) + len(p.text)/4)
	done := 0
	for i, e := range edits {
		span := p.path[e.slot].Span
		switch e.action {
		case replace:
			b.WriteString(p.text[done:span.Start])
			b.WriteString(sentences[i].text)
			done = span.End
		case add:
			b.WriteString(p.text[min(done, span.End):span.End])
			b.WriteString(" " + sentences[i].text)
			done = span.End
		case drop: // with the space before it
			b.WriteString(p.text[done:p.path[e.slot-1].Span.End])
			done = span.End
		}
	}
	b.WriteString(p.text[done:])
	return b.String()
}

// pathAfter returns the atoms of the text that splice makes, with their places in it.
func (p *passage) pathAfter(edits []edit, sentences []*written) extract.Path {
	path := make(extract.Path, 0, len(p.path)+len(edits))
	shift, next := 0, 0
	for i, atom := range p.path {
		at, kept := len(path), true
		path = append(path, moved(atom, shift))
		for ; next < len(edits) && edits[next].slot == i; next++ {
			switch w := sentences[next]; edits[next].action {
			case replace:
				path[at] = moved(w.atom, atom.Span.Start+shift)
				shift += len(w.text) - (atom.Span.End - atom.Span.Start)
			case add:
				path = append(path, moved(w.atom, atom.Span.End+shift+len(" ")))
				shift += len(" ") + len(w.text)
			case drop:
				kept = false
				shift -= atom.Span.End - p.path[i-1].Span.End
			}
		}
		if !kept {
			path = slices.Delete(path, at, at+1)
		}
	}
	return path
}

// moved returns atom as it is when its sentence begins by bytes later.
func moved(atom extract.Atom, by int) extract.Atom {
	if by == 0 {
		return atom
	}
	move := func(s *extract.Span) { s.Start, s.End = s.Start+by, s.End+by }
	move(&atom.Span)
	move(&atom.Body)
	atom.Args, atom.Connective = slices.Clone(atom.Args), slices.Clone(atom.Connective)
	for i := range atom.Args {
		move(&atom.Args[i].Span)
	}
	for i := range atom.Connective {
		move(&atom.Connective[i])
	}
	return atom
}

func (p *passage) steps(edits []edit, recovery []derivation) []Step {
	var steps []Step
	note := func(derivations []derivation) {
		for _, d := range derivations {
			step := Step{Equation: d.equation, Law: d.law, Derived: p.format(d.derived)}
			for _, premise := range d.premises {
				step.Premises = append(step.Premises, p.format(premise))
			}
			steps = append(steps, step)
		}
	}
	for _, e := range edits {
		note(e.steps)
	}
	note(recovery)
	return steps
}

// format returns f as in "SA(A, ¬B)".
func (p *passage) format(f form) string {
	var args []string
	for _, l := range f.literals() {
		args = append(args, p.arg(l).String())
	}
	name := f.category().String()
	if f.kind != kinds[f.category()] {
		name = ""
		for part := range strings.SplitSeq(string(f.kind), "_") {
			name += phrase.Capitalize(part)
		}
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

func (p *passage) arg(l literal) extract.Arg {
	return extract.Arg{Var: p.variables[l.variable()-1].name, Negated: l < 0}
}

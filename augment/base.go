package augment

import "slices"

// maxTrials bounds one extension of an atom base: the lists of premises offered to the formulas.
// A chain of eight conditionals closes within it.
const maxTrials = 12000

// A derivation is one use of a formula.
type derivation struct {
	equation int    // its number in the paper, or 0
	law      string // its name, if it has no number
	premises []form
	derived  form
}

// A base is the paper's extended atom base: some given atoms and what the formulas derive from them.
type base struct {
	forms  []form              // the given ones, then round by round
	how    map[form]derivation // the first derivation of each; the zero value for a given one
	trials int
}

// extend applies the formulas to the given atoms, then to what came of that, until
// nothing is new or maxTrials is spent. Of one atom it finds the equivalents by Eq. 2 and 3 or the laws.
func (fs *formulas) extend(given ...form) (*base, error) {
	b := &base{how: map[form]derivation{}}
	for _, f := range given {
		b.add(derivation{derived: f})
	}
	try := func(premises ...form) error {
		b.trials++
		found, err := fs.apply(premises...)
		for _, d := range found {
			if !d.derived.circular() {
				b.add(d)
			}
		}
		return err
	}
	mentions := map[literal][]form{} // by variable, among the atoms already taken up
	for i := 0; i < len(b.forms) && b.trials < maxTrials; i++ {
		f := b.forms[i]
		if err := try(f); err != nil {
			return nil, err
		}
		if len(given) == 1 {
			continue
		}
		for _, l := range f.literals() {
			v := l.variable()
			for _, other := range mentions[v] {
				if err := try(other, f); err != nil {
					return nil, err
				}
				if err := try(f, other); err != nil {
					return nil, err
				}
			}
			mentions[v] = append(mentions[v], f)
		}
	}
	return b, nil
}

func (b *base) add(d derivation) {
	if !b.has(d.derived) {
		b.how[d.derived] = d
		b.forms = append(b.forms, d.derived)
	}
}

func (b *base) has(f form) bool {
	_, ok := b.how[f]
	return ok
}

// proof returns the derivations that lead from the given atoms to f, premises first.
func (b *base) proof(f form) []derivation {
	var steps []derivation
	var visit func(form)
	visit = func(f form) {
		d := b.how[f]
		if d.premises == nil || slices.ContainsFunc(steps, func(s derivation) bool { return s.derived == f }) {
			return
		}
		for _, p := range d.premises {
			visit(p)
		}
		steps = append(steps, d)
	}
	visit(f)
	return steps
}

// Package augment is the Equivalent Path Extension of PathReasoner (Xu et al. 2024): it
// rewrites a text into others that have the same logical consequences.
//
// The atoms of the text are extended by the formulas in formulas.pl, the combinations that give
// back the original path are chosen, and each is put into the words of wordings.pl. A sentence is
// rewritten only where all of it was recognised, and the new one is kept only if extracting from
// it gives the atom that was meant. [Augmenter.Pairs] makes entailment records in the same way.
package augment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/internal/option"
)

// A Logic says which uses of the formulas are allowed.
type Logic uint8

const (
	// Sound makes only valid inferences, and keeps the structure of an argument.
	Sound Logic = iota

	// Paper applies the formulas as printed. Some change the meaning, so use a [Filter].
	Paper
)

func (l Logic) String() string {
	if l == Paper {
		return "paper"
	}
	return "sound"
}

// DefaultMax is the number of variants of one sample, unless [Options] gives another.
const DefaultMax = 8

// Options configure an [Augmenter]. The zero value is ready to use.
type Options struct {
	Logic  Logic
	Max    int    // variants of one sample, counted after Filter; 0 means DefaultMax
	Seed   uint64 // chooses among the variants of a sample that has more than Max
	Filter Filter // nil keeps all; text that has no question is never filtered
	Reword bool   // make only the variants that keep the path
}

// A Filter is the paper's path filter.
type Filter interface {
	// Keep says of each rewritten question whether it is fit to train on.
	// Several goroutines may call it at once.
	Keep(ctx context.Context, questions []dataset.Question) ([]bool, error)
}

// An Augmenter writes variants. It is safe for concurrent use, and the variants
// of a sample depend on nothing but that sample and the options.
type Augmenter struct {
	extractor *extract.Extractor
	formulas  *formulas
	forward   *formulas // for labels that come from forward chaining
	tables    *tables
	options   Options
}

// New returns an Augmenter that finds atoms with x.
func New(x *extract.Extractor, options Options) (*Augmenter, error) {
	if options.Max < 0 || options.Logic > Paper {
		return nil, fmt.Errorf("augment: Max %d or Logic %d is out of range", options.Max, options.Logic)
	}
	options.Max = cmp.Or(options.Max, DefaultMax)
	program, err := consult()
	if err != nil {
		return nil, err
	}
	a := &Augmenter{extractor: x, options: options}
	var errs [3]error
	a.formulas, errs[0] = newFormulas(program, options.Logic.String())
	a.forward, errs[1] = newFormulas(program, "forward")
	a.tables, errs[2] = readTables(program)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, fmt.Errorf("augment: %w", err)
	}
	return a, nil
}

// Text returns variants of a passage, those with a changed path first.
func (a *Augmenter) Text(ctx context.Context, text string) ([]Variant, error) {
	return a.variants(ctx, sample{text: text})
}

// Question returns variants of the context of q, to which the answer is the same.
func (a *Augmenter) Question(ctx context.Context, q dataset.Question) ([]Variant, error) {
	return a.variants(ctx, sample{text: q.Context, questions: []dataset.Question{q}})
}

// Record returns variants of a record, each with [Variant.Record] set. A variant changes
// one of the record's texts. Rule data is an error, because its labels assume a
// closed world, where the formulas do not hold.
func (a *Augmenter) Record(ctx context.Context, kind dataset.Kind, record *dataset.Record) ([]Variant, error) {
	if kind == dataset.Rules && !record.IsEntailment() {
		return nil, record.Errorf("%w", option.Errorf("this is rule data, whose closed-world labels contraposition would change; generate more theories, or if it is ordinary text, give {Map} question="))
	}
	type ranked struct {
		Variant
		text, rank int
	}
	var all []ranked
	for i, text := range record.Texts {
		variants, err := a.variants(ctx, sampleOf(kind, record, text))
		if err != nil {
			return nil, record.Errorf("%w", err)
		}
		// A premise that has become its hypothesis teaches nothing.
		variants = slices.DeleteFunc(variants, func(v Variant) bool {
			return slices.ContainsFunc(record.Rows, func(row dataset.Row) bool { return row.Question == v.Text })
		})
		for rank, v := range variants {
			if !v.Changed() {
				rank += len(variants) + a.options.Max
			}
			all = append(all, ranked{v, i, rank})
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	variants := make([]Variant, min(len(all), a.options.Max))
	for n := range variants {
		texts := slices.Clone(record.Texts)
		texts[all[n].text] = all[n].Text
		variants[n] = all[n].Variant
		variants[n].Record = record.Variant(n+1, texts)
	}
	return variants, nil
}

// A sample is a text to rewrite, and what depends on it.
type sample struct {
	text        string
	questions   []dataset.Question
	instruction string // all that a record of instructions asks, of which text is a part
}

func sampleOf(kind dataset.Kind, record *dataset.Record, text string) sample {
	s := sample{text: text, questions: record.Questions}
	if kind == dataset.Instructions {
		s.instruction = strings.Join(record.Texts, "\n")
	}
	return s
}

// random returns the sample's own source of choices, so that neither cores nor shards change them.
func (s sample) random(seed uint64) *rand.Rand {
	h := fnv.New64a()
	fmt.Fprint(h, s.text)
	for _, q := range s.questions {
		fmt.Fprint(h, q.Text)
	}
	return rand.New(rand.NewPCG(seed, h.Sum64()))
}

// maxFiltered bounds the candidates that a filter sees, as a multiple of Options.Max.
const maxFiltered = 8

func (a *Augmenter) variants(ctx context.Context, s sample) ([]Variant, error) {
	p, err := a.newPassage(ctx, s)
	if err != nil {
		return nil, err
	}
	var kept, batch []Variant
	judged := 0
	judge := func() error {
		passed, err := a.filter(ctx, s, batch)
		kept, judged, batch = append(kept, passed...), judged+len(batch), batch[:0]
		return err
	}
	for v := range p.variants {
		if batch = append(batch, v); len(kept)+len(batch) < a.options.Max {
			continue
		}
		if err := judge(); err != nil {
			return nil, err
		}
		if len(kept) == a.options.Max || judged/maxFiltered >= a.options.Max {
			break
		}
	}
	if err := cmp.Or(p.err, judge()); err != nil {
		return nil, err
	}
	return kept, nil
}

// filter returns the variants under which the filter keeps every question of the sample.
func (a *Augmenter) filter(ctx context.Context, s sample, variants []Variant) ([]Variant, error) {
	if a.options.Filter == nil || len(s.questions) == 0 || len(variants) == 0 {
		return variants, nil
	}
	var questions []dataset.Question
	for _, v := range variants {
		for _, q := range s.questions {
			questions = append(questions, withText(q, s.text, v.Text))
		}
	}
	keep, err := a.options.Filter.Keep(ctx, questions)
	if err != nil {
		return nil, fmt.Errorf("filter: %w", err)
	}
	if len(keep) != len(questions) {
		return nil, fmt.Errorf("filter: %d verdicts for %d questions", len(keep), len(questions))
	}
	var kept []Variant
	for i, v := range variants {
		if n := len(s.questions); !slices.Contains(keep[i*n:(i+1)*n], false) {
			kept = append(kept, v)
		}
	}
	return kept, nil
}

// withText returns q with the rewritten text in the place of the original.
func withText(q dataset.Question, original, rewritten string) dataset.Question {
	switch original {
	case q.Context:
		q.Context = rewritten
	case q.Text:
		q.Text = rewritten
	default:
		if i := slices.Index(q.Options, original); i >= 0 {
			q.Options = slices.Clone(q.Options)
			q.Options[i] = rewritten
		}
	}
	return q
}

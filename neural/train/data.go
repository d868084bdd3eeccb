package train

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/feature"
)

// An item is the text of one example: a question with options, or rows about one context.
type item struct {
	place    *dataset.Record // for messages
	question *dataset.Question
	rows     []placedRow
	leaked   bool // it is for validation, and also in the training data
}

func (it item) questions() int { return max(1, len(it.rows)) }

type placedRow struct {
	dataset.Row
	place *dataset.Record
	prose bool // it is a premise and a hypothesis, and so no theory
}

// A corpus is the items of a run.
type corpus struct {
	train, valid []item
	depth        int    // of the deepest row
	fingerprint  string // tells a resumed run that it has the same data
	cutTheories  bool   // the job resumes a run of version 1 that cut its theories to fit
	memoryGuard  memoryGuard
}

func readCorpus(ctx context.Context, job *Job) (*corpus, error) {
	c, s, sum := &corpus{memoryGuard: memoryGuard{off: job.Memory > 0}}, &job.Settings, sha256.New()
	held := holdout{share: s.Holdout}
	if job.variantsFollow {
		held.theories = map[string]bool{}
	}
	err := c.read(ctx, s, job.records, sum, func(rec *dataset.Record) *[]item {
		switch {
		case !held.has(rec):
			return &c.train
		case rec.Source == "":
			return &c.valid
		}
		return nil // a variant of a question that is held out
	})
	if err == nil && job.Valid != nil {
		err = c.read(ctx, s, job.Valid.Records(), sum, func(*dataset.Record) *[]item { return &c.valid })
	}
	if err == nil && s.Holdout > 0 && min(len(c.train), len(c.valid)) == 0 {
		err = option.Errorf("{Holdout} %v leaves %d examples for training and %d for validation; change it, or give more data", s.Holdout, len(c.train), len(c.valid))
	}
	c.fingerprint = hex.EncodeToString(sum.Sum(nil)[:16])
	return c, err
}

// read adds each record to the list that side chooses, if any.
func (c *corpus) read(ctx context.Context, s *Settings, records iter.Seq2[*dataset.Record, error], sum hash.Hash, side func(*dataset.Record) *[]item) error {
	for rec, err := range records {
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		if err := c.memoryGuard.add(textSize(rec)); err != nil {
			return rec.Errorf("%w", err)
		}
		if slices.ContainsFunc(rec.Questions, func(q dataset.Question) bool { return q.Answer == dataset.NoAnswer }) {
			return rec.Errorf("this question has no answer; training needs labelled data")
		}
		list, place := side(rec), &dataset.Record{File: rec.File, Line: rec.Line}
		if list == nil {
			continue
		}
		for i := range rec.Questions {
			q := &rec.Questions[i]
			digest(sum, list == &c.valid, q.Context, q.Text, q.Answer, strings.Join(q.Options, "\x00"))
			*list = append(*list, item{place: place, question: q})
		}
		for _, row := range rec.Rows {
			c.addRow(s, list, placedRow{row, place, rec.IsEntailment()}, sum)
		}
	}
	return nil
}

// addRow makes a row an item or, for a model that answers a theory in one pass, adds it to that of its theory.
func (c *corpus) addRow(s *Settings, list *[]item, row placedRow, sum hash.Hash) {
	c.depth = max(c.depth, row.Depth)
	if usesSteps := s.Labels == "steps" || s.PCT && s.Labels != "all"; !usesSteps {
		row.Steps = nil
	}
	digestRow(sum, list == &c.valid, &row.Row)
	// A row's strings are parts of the file's text, and would keep all of it in memory.
	row.ID, row.Question = strings.Clone(row.ID), strings.Clone(row.Question)
	if n := len(*list); n > 0 && s.readsTheories() && sameTheory(&(*list)[n-1].rows[0].Row, &row.Row) {
		last := &(*list)[n-1]
		row.Context = last.rows[0].Context // frees this copy
		last.rows = append(last.rows, row)
		return
	}
	digest(sum, row.Context, row.Facts, row.Rules, row.Support)
	row.Context = strings.Clone(row.Context)
	*list = append(*list, item{place: row.place, rows: []placedRow{row}})
}

// textSize returns about how many bytes a record takes.
func textSize(rec *dataset.Record) (n int) {
	const rest = 512 // of a question, beside its context
	for _, q := range rec.Questions {
		n += len(q.Context) + rest
	}
	for _, row := range rec.Rows {
		n += len(row.Context) + rest
	}
	return n
}

// digest adds values to a fingerprint. Runs store theirs, so what goes into one cannot change.
func digest(sum hash.Hash, values ...any) {
	for _, v := range values {
		fmt.Fprint(sum, v, "\x00")
	}
}

func digestRow(sum hash.Hash, valid bool, row *dataset.Row) {
	depth := row.Depth
	if row.Hypothesis != "" && !row.Has(dataset.Steps) { // as version 1 read RuleBERT's own records
		depth = len(row.Support)
	}
	digest(sum, valid, row.Question, row.Has(dataset.Label), row.Label, row.Has(dataset.Proba), row.Proba, depth, row.Derivable)
	for _, step := range row.Steps {
		digest(sum, step.Fact, step.Proba, step.RuleProba, step.Exact)
		for _, p := range step.Premises {
			digest(sum, p.Fact, p.Proba, p.Negated)
		}
	}
}

// sameTheory allows for RuleBERT's records, whose text need not state their probabilities.
func sameTheory(a, b *dataset.Row) bool {
	return a.Context == b.Context && slices.Equal(a.Rules, b.Rules) && slices.Equal(a.Support, b.Support)
}

// texts yields what the training items say.
func (c *corpus) texts() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, it := range c.train {
			var texts []string
			if q := it.question; q != nil {
				texts = append(append(texts, q.Context, q.Text), q.Options...)
			}
			for _, row := range it.rows {
				texts = append(texts, row.Context, row.Question)
			}
			for _, text := range texts {
				if !yield(text) {
					return
				}
			}
		}
	}
}

// relations lists those that RuleBERT's records ask about or state, such as "child of".
func (c *corpus) relations() []string {
	found := map[string]bool{}
	for _, it := range c.train {
		for _, row := range it.rows {
			for _, relation := range feature.Relations(row.Row) {
				found[relation] = true
			}
		}
	}
	all := slices.Sorted(maps.Keys(found))
	return all[:min(len(all), encoder.MaxRelations)]
}

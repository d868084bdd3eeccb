package report

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/internal/textfile"
	"github.com/logictool/logictool/neural/score"
)

// An Explanation shows how a scorer answers the questions of a file that have one id.
type Explanation struct {
	File, ID, Scorer string
	Extract          []extract.Option // the user's rules, unless the scorer is a run: see [score.NewExtractor]
	Truncated        bool             // the scorer did not see all of some context

	Questions []*question
	Proofs    []*proof
}

// Ask puts each question of records that has the id to s. It reads to the end, since ids repeat in some data sets.
func (e *Explanation) Ask(ctx context.Context, s score.Scorer, records iter.Seq2[*dataset.Record, error]) error {
	for rec, err := range records {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		for _, row := range rec.Rows {
			if row.ID == e.ID && err == nil {
				err = e.addRow(ctx, s, rec, row)
			}
		}
		for _, q := range rec.Questions {
			if q.ID == e.ID && err == nil {
				err = e.addQuestion(ctx, s, q)
			}
		}
		if err != nil {
			return rec.Errorf("%w", err)
		}
	}
	if len(e.Questions)+len(e.Proofs) == 0 {
		return fmt.Errorf("%s: no question has the id %q; predict lists them", e.File, e.ID)
	}
	return nil
}

// WriteText writes the proofs, or the scores of the options.
func (e *Explanation) WriteText(w io.Writer) error {
	for i, q := range e.Questions {
		if i > 0 {
			fmt.Fprintln(w)
		}
		q.writeText(w)
	}
	for i, p := range e.Proofs {
		if i > 0 {
			fmt.Fprintln(w)
		}
		if err := p.writeText(w); err != nil {
			return err
		}
	}
	return nil
}

// WriteHTML writes a page.
func (e *Explanation) WriteHTML(w io.Writer) error {
	return writePage(w, "Question "+e.ID+" of "+e.File, "explain", e)
}

// A question is a multiple-choice question with its atoms and its scores.
type question struct {
	dataset.Question
	Number            int // on its page
	Chosen            int
	Bare              bool       // the scorer gave no probabilities
	Passage, Sentence []sentence // of the context, and of the question itself
	Links             []likeness // within those
	Choices           []choice
}

type choice struct {
	Letter        string
	Sentences     []sentence
	Score         float64
	Chosen, Right bool
	Map           *attention // nil for a scorer without a path head
	Links         []likeness
}

const letters = 26

// optionName gives options the letters that exams do.
func optionName(i int) string {
	if i >= letters {
		return fmt.Sprint("#", i+1)
	}
	return string(rune('A' + i))
}

// addQuestion asks s a multiple-choice question.
func (e *Explanation) addQuestion(ctx context.Context, s score.Scorer, q dataset.Question) error {
	result, err := e.answer(ctx, s, &dataset.Record{Questions: []dataset.Question{q}})
	if err != nil {
		return err
	}
	var maps []score.PathMap
	if len(q.Options) <= letters { // or the page would be too large to open
		if maps, err = score.PathMaps(ctx, s, score.ChoiceQuery(q)); err != nil {
			return err
		}
	}
	x, err := score.NewExtractor(e.Extract, s)
	if err != nil {
		return err
	}
	texts := slices.Concat([]string{q.Context, q.Text}, q.Options)
	paths, err := x.Extract(ctx, texts...)
	if err != nil {
		return err
	}
	vars := variablesOf(paths)
	shown := &question{
		Question: q, Number: len(e.Questions), Chosen: result.Answer(), Bare: result.Bare,
		Passage: vars.mark(q.Context, paths[0]), Sentence: vars.mark(q.Text, paths[1]),
	}
	for i, option := range q.Options {
		c := choice{Letter: optionName(i), Sentences: vars.mark(option, paths[2+i]), Score: result.Scores[i], Chosen: i == shown.Chosen, Right: i == q.Answer}
		if maps != nil {
			c.Map, c.Links = vars.attention(maps[i]), likenesses(maps[i], true)
		}
		shown.Choices = append(shown.Choices, c)
	}
	if maps != nil {
		shown.Links = likenesses(maps[shown.Chosen], false)
	}
	e.Questions = append(e.Questions, shown)
	return nil
}

// answer returns the result for the one question of a record.
func (e *Explanation) answer(ctx context.Context, s score.Scorer, rec *dataset.Record) (result score.Result, err error) {
	err = score.Predict(ctx, s, func(yield func(*dataset.Record, error) bool) { yield(rec, nil) }, func(p score.Prediction) error {
		result, e.Truncated = p.Result, e.Truncated || p.Truncated
		return p.Err
	})
	return result, err
}

// Verdict says in a sentence what the scorer chose.
func (q *question) Verdict() string {
	chosen := "chooses " + optionName(q.Chosen)
	if !q.Bare {
		chosen += " with " + percent(q.Choices[q.Chosen].Score) + "%"
	}
	switch q.Answer {
	case dataset.NoAnswer:
		return chosen + ". The file gives no answer."
	case q.Chosen:
		return chosen + ", which is right."
	}
	return chosen + ", but the answer is " + optionName(q.Answer) + "."
}

func (q *question) writeText(w io.Writer) {
	writeLines(w, q.Context+"\n\n"+q.Text)
	writeLinks(w, q.Links)
	for i, c := range q.Choices {
		mark := ""
		if c.Right {
			mark = " (the answer)"
		}
		fmt.Fprintf(w, "%s  %.4f  %s%s\n", c.Letter, c.Score, textfile.Printable(q.Options[i]), mark)
		writeLinks(w, c.Links)
	}
}

func writeLinks(w io.Writer, links []likeness) {
	for _, l := range links {
		fmt.Fprintln(w, "   link", l)
	}
}

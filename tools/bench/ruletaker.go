package main

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

func init() {
	register("ruletaker", "generating rows, and solving those of each FILE, against ProbLog in process", benchRuleTaker)
}

//go:embed ruletaker.py
var ruleTakerPeer string

// peerRows is about how many rows ProbLog is timed on, from contexts spread over the set.
const peerRows = 600

func benchRuleTaker(ctx context.Context, files []string) error {
	var generated []dataset.Row
	err := ruletaker.Generate(ctx, ruletaker.Options{Theories: 2000, Depth: 5, Seed: 1}, func(s *ruletaker.Sample) error {
		generated = append(generated, s.Rows...)
		return nil
	})
	if err != nil {
		return err
	}
	header("solving, one core", "rows a context", "ours, a row", "ProbLog, a call a row", "ratio", "ProbLog, a call a context", "ratio")
	peer, err := compareSolving(ctx, "generated", generated)
	if err != nil {
		return err
	}
	for _, file := range files {
		rows, err := readRuleRows(file)
		if err == nil {
			_, err = compareSolving(ctx, filepath.Base(file), rows)
		}
		if err != nil {
			return err
		}
	}
	return compareGenerating(ctx, peer)
}

func readRuleRows(path string) (rows []dataset.Row, err error) {
	in, err := dataset.Open(path, dataset.Options{})
	if err != nil {
		return nil, err
	}
	defer in.Close()
	for r, err := range in.Rows() {
		if err != nil {
			return nil, err
		}
		rows = append(rows, r)
	}
	return rows, nil
}

// compareGenerating times the whole command, the writing to disk included.
func compareGenerating(ctx context.Context, peerRow time.Duration) error {
	dir, binary, remove, err := build(ctx)
	if err != nil {
		return err
	}
	defer remove()
	data := filepath.Join(dir, "data")
	header("generating", "cores", "rows a second", "ProbLog's, on one core", "ratio")
	for _, cores := range slices.Compact([]int{1, runtime.GOMAXPROCS(0)}) {
		for _, format := range []string{"jsonl", "csv"} {
			took, err := fastest(3, func() error {
				cmd := exec.CommandContext(ctx, binary, "gen-ruletaker-pro", "-o", data, "--force", "--theories", "20000", "--format", format)
				cmd.Env, cmd.Stderr = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", cores)), os.Stderr
				return cmd.Run()
			})
			if err != nil {
				return err
			}
			var m ruletaker.Manifest
			text, err := os.ReadFile(filepath.Join(data, "manifest.json"))
			if err = cmp.Or(err, json.Unmarshal(text, &m)); err != nil {
				return err
			}
			rate := float64(m.Total.Rows) / took.Seconds()
			row(format, cores, rate, 1/peerRow.Seconds(), rate*peerRow.Seconds())
		}
	}
	return nil
}

// A peerCall is a theory with questions, and our answers to them.
type peerCall struct {
	theory    *ruletaker.Theory
	questions []theory.Question
	answers   []float64
}

// compareSolving prints a line of the table, and returns ProbLog's time for a
// row. Ours begins at the English; ProbLog is given its own language.
func compareSolving(ctx context.Context, name string, rows []dataset.Row) (time.Duration, error) {
	var contexts []peerCall
	cores := runtime.GOMAXPROCS(1)
	took, err := fastest(5, func() error {
		contexts = solveRows(ctx, rows, contexts[:0])
		return ctx.Err()
	})
	runtime.GOMAXPROCS(cores)
	if err != nil || len(contexts) == 0 {
		return 0, fmt.Errorf("%s: no row was answered", name)
	}
	var whole, single []peerCall
	stride := max(len(rows)/peerRows, 1)
	for i := 0; i < len(contexts); i += stride {
		c := contexts[i]
		whole = append(whole, c)
		for j := range c.questions {
			single = append(single, peerCall{c.theory, c.questions[j : j+1], c.answers[j : j+1]})
		}
	}
	byRow, err := timeRuleTakerPeer(ctx, single)
	if err != nil {
		return 0, err
	}
	byContext, err := timeRuleTakerPeer(ctx, whole)
	if err != nil {
		return 0, err
	}
	ours := took / time.Duration(len(rows))
	row(name, float64(len(single))/float64(len(whole)), ours, byRow, float64(byRow)/float64(ours), byContext, float64(byContext)/float64(ours))
	return byRow, nil
}

// solveRows appends the contexts that have answers.
func solveRows(ctx context.Context, rows []dataset.Row, contexts []peerCall) []peerCall {
	for len(rows) > 0 {
		n := 1
		for n < len(rows) && rows[n].Context == rows[0].Context {
			n++
		}
		if c := solveContext(ctx, rows[:n]); len(c.questions) > 0 {
			contexts = append(contexts, c)
		}
		rows = rows[n:]
	}
	return contexts
}

func solveContext(ctx context.Context, rows []dataset.Row) (c peerCall) {
	var err error
	if c.theory, err = ruletaker.Parse(rows[0].Context); err != nil {
		return c
	}
	solution, err := c.theory.Solve(ctx)
	if err != nil {
		return c
	}
	for _, r := range rows {
		if question, err := ruletaker.ParseQuestion(r.Question); err == nil {
			if a, err := solution.Answer(question); err == nil {
				c.questions, c.answers = append(c.questions, theory.Question{Literal: question}), append(c.answers, a.Probability)
			}
		}
	}
	return c
}

// timeRuleTakerPeer returns ProbLog's time for a question, and fails if an answer differs from ours.
func timeRuleTakerPeer(ctx context.Context, calls []peerCall) (time.Duration, error) {
	programs, questions := make([]string, len(calls)), 0
	for i, c := range calls {
		programs[i], questions = c.theory.Program(c.questions...), questions+len(c.questions)
	}
	input, err := json.Marshal(programs)
	if err != nil {
		return 0, err
	}
	out, err := output(ctx, string(input), "python3", "-c", ruleTakerPeer)
	if err != nil {
		return 0, err
	}
	var result struct {
		Seconds float64
		Answers []map[string]float64
	}
	if err := json.Unmarshal([]byte(out), &result); err != nil {
		return 0, err
	}
	for i, answers := range result.Answers {
		for j, ours := range calls[i].answers {
			if theirs := answers[fmt.Sprintf("question(%d)", j+1)]; answers != nil && math.Abs(theirs-ours) > 1e-7 {
				return 0, fmt.Errorf("question(%d) is %v, and ProbLog gives %v, in\n%s", j+1, ours, theirs, programs[i])
			}
		}
	}
	return time.Duration(result.Seconds * float64(time.Second) / float64(questions)), nil
}

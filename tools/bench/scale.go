package main

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/atomicfile"
)

func init() {
	register("scale", "QUESTIONS ROWS (ReClor's train.json, a RuleTaker-pro CSV): time and memory at ten times the size", scale)
}

// rowCopies makes of RuleTaker-pro's dev file, of 4,203 rows, about as much as a whole data set.
const rowCopies = 20

func scale(ctx context.Context, args []string) error {
	if len(args) != 2 {
		return errors.New("give ReClor's train.json and a CSV file of RuleTaker-pro")
	}
	dir, binary, remove, err := build(ctx)
	if err != nil {
		return err
	}
	defer remove()
	sizes := []int{1, 10}
	for _, n := range sizes {
		name := filepath.Join(dir, strconv.Itoa(n))
		err := errors.Join(repeatRecords(args[0], name+".json", n), repeatRecords(args[1], name+".rows", n*rowCopies),
			convert(name+".json", name+".csv", questionsAsCSV), convert(name+".json", name+".jsonl.gz", questionsAsLines))
		if err != nil {
			return err
		}
	}
	header("work", "CPU time", "at 10×", "peak memory, MB", "at 10×")
	for _, c := range []struct {
		name, input string
		command     []string
	}{
		{"extract, JSON array", ".json", []string{"extract", "--json"}},
		{"augment, JSON array", ".json", []string{"augment"}},
		{"augment --trace", ".json", []string{"augment", "--trace", "trace", "--force"}},
		{"augment --shard 0/4", ".json", []string{"augment", "--shard", "0/4"}},
		{"augment, CSV", ".csv", []string{"augment"}},
		{"augment, JSON Lines in gzip both ways", ".jsonl.gz", []string{"augment", "-o", "out.gz", "--force"}},
		{"reading rule data", ".rows", []string{"predict", "--scorer", "exact", "--shard", "0/1000000000"}}, // it answers one row
	} {
		var times, peaks []any
		for _, n := range sizes {
			cmd := exec.CommandContext(ctx, binary, append(c.command, strconv.Itoa(n)+c.input)...)
			cmd.Dir = dir
			if err := cmd.Run(); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			state := cmd.ProcessState
			times, peaks = append(times, state.UserTime()+state.SystemTime()), append(peaks, peakMegabytes(state))
		}
		row(slices.Concat([]any{c.name}, times, peaks)...)
	}
	return nil
}

// repeatRecords writes the records of one file to another, each n times.
func repeatRecords(from, to string, n int) error {
	in, err := dataset.Open(from, dataset.Options{})
	if err != nil {
		return err
	}
	defer in.Close()
	f, err := os.Create(to)
	if err != nil {
		return err
	}
	defer f.Close()
	w := dataset.NewWriter(f, in)
	for rec, err := range in.Records() {
		for i := 0; i < n && err == nil; i++ {
			err = w.Write(rec)
		}
		if err != nil {
			return err
		}
	}
	return w.Close()
}

// convert writes the questions of one file to another, in the form that encoder gives them.
func convert(from, to string, encoder func(io.Writer) func(dataset.Question) error) error {
	in, err := dataset.Open(from, dataset.Options{})
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := atomicfile.Create(to, false)
	if err != nil {
		return err
	}
	defer out.Abort()
	encode := encoder(out)
	for q, err := range in.Questions() {
		if err == nil {
			err = encode(q)
		}
		if err != nil {
			return err
		}
	}
	return out.Commit()
}

func questionsAsLines(out io.Writer) func(dataset.Question) error {
	return func(q dataset.Question) error {
		return json.NewEncoder(out).Encode(map[string]any{"context": q.Context, "question": q.Text, "options": q.Options, "label": q.Answer})
	}
}

func questionsAsCSV(out io.Writer) func(dataset.Question) error {
	w := csv.NewWriter(out)
	_ = w.Write([]string{"context", "question", "label", "A", "B", "C", "D"}) // WriteAll reports a failure
	return func(q dataset.Question) error {
		return w.WriteAll([][]string{append([]string{q.Context, q.Text, string(rune('A' + q.Answer))}, q.Options...)})
	}
}

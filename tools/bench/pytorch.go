package main

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

//go:embed pytorch.py
var pytorchPeer string

func init() {
	register("pytorch", "[--device cuda] [--steps N] [MODEL...] training and prediction on ReClor, against PyTorch", benchPyTorch)
}

const pytorchBatch = 8 // questions, of four options each

// A workload is what the suite runs on a device.
type workload struct {
	questions  int // enough to time
	tags       []string
	precisions []string
	models     []string
}

var workloads = map[string]workload{
	"cpu": {2 * pytorchBatch, nil, []string{"float32", "int16", "bfloat16"}, []string{
		"sentence-transformers/all-MiniLM-L6-v2", "FacebookAI/roberta-base", "cross-encoder/nli-deberta-v3-xsmall", "answerdotai/ModernBERT-base",
	}},
	"cuda": {64 * pytorchBatch, []string{"gpu"}, []string{"float32", "tf32", "bfloat16"}, []string{"FacebookAI/roberta-base", "FacebookAI/roberta-large"}},
}

// A modelCost is what one side took for one pass over the questions.
type modelCost struct {
	Train, Predict float64 // seconds
	Padding        float64 // the share of the tokens
	memory         any     // peakMegabytes while training
}

func benchPyTorch(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("pytorch", flag.ContinueOnError)
	device := flags.String("device", "cpu", "cpu or cuda")
	steps := flags.Int("steps", 0, "how many steps to time (default: 2, and 64 on a card)")
	if err := flags.Parse(args); err != nil {
		return err
	}
	load, ok := workloads[*device]
	if !ok {
		return fmt.Errorf("there is no device %q", *device)
	}
	python, data := os.Getenv("LOGICTOOL_TORCH_PYTHON"), os.Getenv("LOGICTOOL_DATA")
	if python == "" || data == "" {
		return errors.New("set LOGICTOOL_TORCH_PYTHON to a Python with torch and transformers, and LOGICTOOL_DATA to a folder with reclor/train.json")
	}
	if *steps > 0 {
		load.questions = *steps * pytorchBatch
	}
	if flags.NArg() > 0 {
		load.models = flags.Args()
	}
	dir, binary, remove, err := build(ctx, load.tags...)
	if err != nil {
		return err
	}
	defer remove()
	questions := filepath.Join(dir, "questions.jsonl")
	if err := sampleQuestions(filepath.Join(data, "reclor", "train.json"), questions, load.questions); err != nil {
		return err
	}
	precisions, products := load.precisions, ""
	if *device == "cpu" {
		if products, err = output(ctx, "", "go", "test", "-run", "NONE", "-bench", "MatMul", "./neural/internal/cpu"); err != nil {
			return err
		}
		precisions = slices.DeleteFunc(slices.Clone(precisions), func(name string) bool { return !strings.Contains(products, name) })
	}

	header("model", "precision", "step", "PyTorch", "ratio", "prediction", "PyTorch", "ratio", "host MB", "PyTorch", "its padding")
	for _, model := range load.models {
		var theirs modelCost
		var memory any
		for _, precision := range precisions {
			ours, err := ourCost(ctx, binary, model, questions, precision, *device)
			if err != nil {
				return err
			}
			if precision != "int16" { // PyTorch cannot train in that, so its float32 stands beside it
				var out []byte
				out, memory, err = measured(ctx, python, "-c", pytorchPeer, model, questions, precision, fmt.Sprint(pytorchBatch), fmt.Sprint(runtime.GOMAXPROCS(0)), *device)
				if err = cmp.Or(err, json.Unmarshal(out, &theirs)); err != nil {
					return err
				}
			}
			perBatch := func(seconds float64) time.Duration {
				return time.Duration(seconds * float64(time.Second) * pytorchBatch / float64(load.questions))
			}
			row(filepath.Base(model), precision, perBatch(ours.Train), perBatch(theirs.Train), theirs.Train/ours.Train,
				perBatch(ours.Predict), perBatch(theirs.Predict), theirs.Predict/ours.Predict,
				ours.memory, memory, fmt.Sprintf("%.0f%%", 100*theirs.Padding))
		}
	}
	if products != "" {
		header("matrix product", "GFLOP/s", "share of the peak")
	}
	for line := range strings.Lines(products) {
		// BenchmarkMatMul/float32/forward-2  50  2e7 ns/op  90 %peak  400 GFLOP/s
		if f := strings.Fields(line); len(f) == 8 && f[5] == "%peak" {
			name, _, _ := strings.Cut(strings.TrimPrefix(f[0], "BenchmarkMatMul/"), "-")
			row(name, f[6], f[4]+"%")
		}
	}
	return nil
}

// sampleQuestions copies n questions from evenly spaced places in a ReClor file, as JSON Lines.
func sampleQuestions(from, to string, n int) error {
	var all []json.RawMessage
	text, err := os.ReadFile(from)
	if err = cmp.Or(err, json.Unmarshal(text, &all)); err != nil || len(all) < n {
		return cmp.Or(err, fmt.Errorf("%s has too few questions", from))
	}
	var lines bytes.Buffer
	for i := range n {
		if err := json.NewEncoder(&lines).Encode(all[i*len(all)/n]); err != nil {
			return err
		}
	}
	return os.WriteFile(to, lines.Bytes(), 0o666)
}

// measured runs a program, and returns what it prints and its peakMegabytes.
func measured(ctx context.Context, program string, args ...string) ([]byte, any, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	// Left alone, glibc returns each large tensor to the system, and PyTorch loses a quarter of its time to page faults.
	cmd.Env, cmd.Stderr = append(os.Environ(), "MALLOC_MMAP_MAX_=0", "MALLOC_TRIM_THRESHOLD_=68719476736"), &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w\n%s", program, err, &stderr)
	}
	return out, peakMegabytes(cmd.ProcessState), nil
}

// ourTraining times the second of two epochs, by the run's own metrics.
func ourTraining(ctx context.Context, binary, questions string, flags ...string) (c modelCost, run string, err error) {
	run = filepath.Join(filepath.Dir(binary), "run")
	args := []string{"train", questions, "-o", run, "--force", "--batch", fmt.Sprint(pytorchBatch), "--epochs", "2"}
	if _, c.memory, err = measured(ctx, binary, append(args, flags...)...); err != nil {
		return c, run, err
	}
	metrics, err := os.ReadFile(filepath.Join(run, "metrics.jsonl"))
	if err != nil {
		return c, run, err
	}
	for text := range bytes.Lines(metrics) {
		var line struct{ Epoch, Seconds float64 }
		if err := json.Unmarshal(text, &line); err != nil {
			return c, run, err
		}
		c.Train += map[float64]float64{1: -1, 2: 1}[line.Epoch] * line.Seconds
	}
	return c, run, nil
}

// ourCost times training, and what a second copy of the questions adds to predict. Neither includes loading the model.
func ourCost(ctx context.Context, binary, model, questions, precision, device string) (modelCost, error) {
	c, run, err := ourTraining(ctx, binary, questions, "--encoder", model, "--head", "plain", "--device", device, "--precision", precision)
	if err != nil {
		return c, err
	}
	text, err := os.ReadFile(questions)
	if err != nil {
		return c, err
	}
	predict := func(input string) (time.Duration, error) {
		return fastest(2, func() error {
			_, err := output(ctx, input, binary, "predict", "-", "--scorer", run, "--device", device, "--precision", precision)
			return err
		})
	}
	once, err := predict(string(text))
	if err != nil {
		return c, err
	}
	twice, err := predict(string(text) + string(text))
	c.Predict = (twice - once).Seconds()
	return c, err
}

package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"time"

	"github.com/logictool/logictool/internal/textfile"
	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog"
)

func init() {
	register("networks", "FILE.bif...: all marginals with five leaves observed, against pyAgrum, both in process", benchNetworks)
}

//go:embed networks.py
var networksPeer string

// agrumPatience is how long pyAgrum gets for a network.
const agrumPatience = time.Minute

type agrumRun struct {
	Reading, Inference float64 // in seconds
	Evidence           []int   // places among the marginals
	Marginals          []float64
}

func benchNetworks(ctx context.Context, files []string) error {
	if len(files) == 0 {
		return errors.New("give some .bif or .bif.gz files, and pip install pyagrum")
	}
	header("network", "logictool, with reading", "pyAgrum, inference", "ours / that", "pyAgrum, with reading", "ours / that", "greatest difference")
	var toInference, toWhole []float64
	for _, file := range files {
		name, _, _ := strings.Cut(filepath.Base(file), ".")
		text, err := textfile.ReadFile(file)
		if err != nil {
			return err
		}
		theirs, err := runAgrum(ctx, text)
		if errors.Is(err, context.DeadlineExceeded) {
			row(name, "", "none in "+agrumPatience.String(), "", "", "", "")
			continue
		}
		if err != nil {
			return err
		}
		ours, difference, err := timeNetwork(ctx, text, theirs)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		whole := theirs.Reading + theirs.Inference
		toInference, toWhole = append(toInference, ours.Seconds()/theirs.Inference), append(toWhole, ours.Seconds()/whole)
		row(name, ours, time.Duration(theirs.Inference*1e9), ours.Seconds()/theirs.Inference, time.Duration(whole*1e9), ours.Seconds()/whole, difference)
	}
	row("geometric mean", "", "", geometricMean(toInference), "", geometricMean(toWhole), "")
	return nil
}

func runAgrum(ctx context.Context, text string) (run agrumRun, err error) {
	ctx, cancel := context.WithTimeout(ctx, agrumPatience)
	defer cancel()
	out, err := output(ctx, text, "python3", "-c", networksPeer)
	if err != nil {
		return run, errors.Join(err, ctx.Err())
	}
	err = json.Unmarshal([]byte(out), &run)
	return run, err
}

func solveNetwork(ctx context.Context, text string, evidence []syntax.Term) ([]problog.Answer, error) {
	p := problog.New()
	if err := p.Consult(ctx, "network.bif", text); err != nil {
		return nil, err
	}
	for _, goal := range evidence {
		p.Observe(goal, true)
	}
	return p.Answers(ctx)
}

// timeNetwork returns our time from the text to the marginals, and how far those are from the peer's.
func timeNetwork(ctx context.Context, text string, theirs agrumRun) (best time.Duration, difference float64, err error) {
	const tolerance = 1e-5 // pyAgrum reads probabilities as float32
	answers, err := solveNetwork(ctx, text, nil)
	if err != nil || len(answers) != len(theirs.Marginals) {
		return 0, 0, errors.Join(err, fmt.Errorf("we have %d states, and pyAgrum %d", len(answers), len(theirs.Marginals)))
	}
	var evidence []syntax.Term
	for _, place := range theirs.Evidence {
		evidence = append(evidence, answers[place].Query)
	}
	best, err = fastest(5, func() (err error) {
		answers, err = solveNetwork(ctx, text, evidence)
		return err
	})
	for i, a := range answers {
		if difference = max(difference, math.Abs(a.Probability-theirs.Marginals[i])); !(difference < tolerance) {
			return 0, 0, fmt.Errorf("pyAgrum gives %v %v, and logictool %v", a.Query, theirs.Marginals[i], a.Probability)
		}
	}
	return best, difference, err
}

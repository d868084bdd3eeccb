package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/jdkato/prose/v2"
	"golang.org/x/sync/errgroup"

	"github.com/logictool/logictool/dataset"
)

func init() {
	register("extract", "FILE (ReClor's train.json): logictool extract against prose's tagger", func(ctx context.Context, args []string) error {
		return againstProse(ctx, args, "extract", "--json")
	})
}

// againstProse measures a command of logictool on the file args[0], beside prose tagging the same text.
func againstProse(ctx context.Context, args []string, command ...string) error {
	if len(args) != 1 {
		return errors.New("give a file of multiple-choice questions, such as ReClor's train.json")
	}
	_, binary, remove, err := build(ctx)
	if err != nil {
		return err
	}
	defer remove()
	run := func(cores int) error {
		cmd := exec.CommandContext(ctx, binary, append(slices.Clip(command), args[0])...)
		cmd.Env, cmd.Stderr = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", cores)), os.Stderr
		return cmd.Run()
	}

	texts, err := questionTexts(args[0])
	if err != nil {
		return err
	}
	header("cores", "prose, tags only", "logictool "+strings.Join(command, " "), "speed-up")
	for _, cores := range slices.Compact([]int{1, runtime.GOMAXPROCS(0)}) {
		ours, err := fastest(3, func() error { return run(cores) })
		if err != nil {
			return err
		}
		theirs, err := tagWithProse(texts, cores)
		if err != nil {
			return err
		}
		row(cores, theirs, ours, float64(theirs)/float64(ours))
	}
	return nil
}

// questionTexts returns each question of a file with its context and options.
func questionTexts(path string) ([]string, error) {
	in, err := dataset.Open(path, dataset.Options{})
	if err != nil {
		return nil, err
	}
	defer in.Close()
	var texts []string
	for q, err := range in.Questions() {
		if err != nil {
			return nil, err
		}
		texts = append(texts, q.Context+" "+q.Text+" "+strings.Join(q.Options, " "))
	}
	return texts, nil
}

// tagWithProse times prose at its fastest: the model loaded and the texts read
// beforehand, with no sentence splitting and no named entities.
func tagWithProse(texts []string, cores int) (time.Duration, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	options := []prose.DocOpt{prose.WithSegmentation(false), prose.WithExtraction(false)}
	first, err := prose.NewDocument("Load the model.", options...)
	if err != nil {
		return 0, err
	}
	options = append(options, prose.UsingModel(first.Model))
	return fastest(1, func() error {
		var g errgroup.Group
		g.SetLimit(cores)
		for _, text := range texts {
			g.Go(func() error { _, err := prose.NewDocument(text, options...); return err })
		}
		return g.Wait()
	})
}

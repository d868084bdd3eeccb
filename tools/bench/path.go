package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"
)

func init() {
	register("path", "[MODEL] a training step on ReClor with the path head, against one with the plain head", benchPath)
}

func benchPath(ctx context.Context, args []string) error {
	const rounds, batches = 3, 2
	data, model := os.Getenv("LOGICTOOL_DATA"), append(args, "FacebookAI/roberta-base")[0]
	if data == "" {
		return errors.New("set LOGICTOOL_DATA to a folder with reclor/train.json")
	}
	dir, binary, remove, err := build(ctx)
	if err != nil {
		return err
	}
	defer remove()
	questions := filepath.Join(dir, "questions.jsonl")
	if err := sampleQuestions(filepath.Join(data, "reclor", "train.json"), questions, batches*pytorchBatch); err != nil {
		return err
	}
	best := [2]float64{math.Inf(1), math.Inf(1)}
	for range rounds { // in turns, so that both meet the same machine
		for i, head := range []string{"plain", "path"} {
			cost, _, err := ourTraining(ctx, binary, questions, "--encoder", model, "--head", head)
			if err != nil {
				return err
			}
			best[i] = min(best[i], cost.Train/batches)
		}
	}
	header("model", "plain", "path", "added")
	row(filepath.Base(model), time.Duration(best[0]*float64(time.Second)), time.Duration(best[1]*float64(time.Second)), fmt.Sprintf("%.0f%%", 100*(best[1]/best[0]-1)))
	return nil
}

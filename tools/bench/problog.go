package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

func init() {
	register("problog", "DIR (of FAMILY_SIZE.pl programs): logictool problog against ProbLog's better back end", benchProblog)
}

// problogPatience is how long ProbLog gets for a program. Once a back end fails
// on one, it is not given the larger ones of that family.
const problogPatience = 13 * time.Second

type problogRun struct {
	time    time.Duration
	answers map[string]float64
	state   *os.ProcessState
}

func benchProblog(ctx context.Context, args []string) error {
	if len(args) != 1 {
		return errors.New("give a folder of ProbLog programs")
	}
	files, _ := filepath.Glob(filepath.Join(args[0], "*.pl"))
	if len(files) == 0 {
		return fmt.Errorf("%s holds no .pl files", args[0])
	}
	if _, err := exec.LookPath("problog"); err != nil {
		return fmt.Errorf("%w; pip install problog pysdd", err)
	}
	_, binary, remove, err := build(ctx)
	if err != nil {
		return err
	}
	defer remove()

	header("program", "logictool", "peak memory, MB", "ProbLog", "back end", "speed-up")
	var ratios []float64
	gaveUp := map[string]bool{} // by family and back end
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".pl")
		ours, err := timeProblog(ctx, 2*time.Minute, binary, "problog", file)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		theirs, better := problogRun{time: problogPatience}, ""
		for _, backEnd := range []string{"sdd", "ddnnf"} {
			family, _, _ := strings.Cut(name, "_")
			if gaveUp[family+backEnd] {
				continue
			}
			run, err := timeProblog(ctx, theirs.time, "problog", "-k", backEnd, file)
			if err == nil && run.time < theirs.time {
				theirs, better = run, backEnd
			}
			gaveUp[family+backEnd] = err != nil && better == ""
		}
		if better == "" {
			row(name, ours.time, peakMegabytes(ours.state), "none in "+problogPatience.String(), "", "")
			continue
		}
		for atom, p := range theirs.answers {
			if q, ok := ours.answers[atom]; !ok || math.Abs(p-q) > 1e-7 {
				return fmt.Errorf("%s: ProbLog gives %s %v, and logictool %v", file, atom, p, q)
			}
		}
		ratios = append(ratios, float64(theirs.time)/float64(ours.time))
		row(name, ours.time, peakMegabytes(ours.state), theirs.time, better, ratios[len(ratios)-1])
	}
	start, err := fastest(20, func() error { return exec.CommandContext(ctx, binary, "--version").Run() })
	if err != nil || len(ratios) == 0 {
		return errors.Join(err, errors.New("there is nothing to compare"))
	}
	header("programs that both solve", "geometric mean", "least", "starting logictool")
	row(len(ratios), geometricMean(ratios), slices.Min(ratios), start)
	return nil
}

// timeProblog returns the fastest of the runs of a command that fit in a second.
func timeProblog(ctx context.Context, limit time.Duration, program string, args ...string) (problogRun, error) {
	best := problogRun{time: math.MaxInt64}
	for runs, first := 0, time.Now(); runs < 20 && time.Since(first) < time.Second; runs++ {
		run, err := runProblogOnce(ctx, limit, program, args)
		if err != nil {
			return run, err
		}
		if run.time < best.time {
			best = run
		}
	}
	return best, nil
}

func runProblogOnce(ctx context.Context, limit time.Duration, program string, args []string) (problogRun, error) {
	ctx, cancel := context.WithTimeout(ctx, limit+100*time.Millisecond)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	// An interrupt lets ProbLog stop the compiler that it started.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, time.Second/2
	start := time.Now()
	out, err := cmd.Output()
	run := problogRun{time.Since(start), map[string]float64{}, cmd.ProcessState}
	for line := range strings.Lines(string(out)) {
		if atom, text, ok := strings.Cut(strings.TrimSpace(line), ":\t"); ok && err == nil {
			run.answers[atom], err = strconv.ParseFloat(text, 64)
		}
	}
	if err == nil && len(run.answers) == 0 {
		err = errors.New("it printed no answers")
	}
	return run, err
}

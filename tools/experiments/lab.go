package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/logictool/logictool/internal/atomicfile"
)

// A lab runs the commands of a study in its folder. After the first failure it does nothing more.
type lab struct {
	binary, data, encoder string
	jobs, seeds           int
	scale                 float64
	out, log              io.Writer

	dir  string
	ctx  context.Context
	fail context.CancelCauseFunc
}

func (l *lab) conduct(ctx context.Context, dir string, study func(*lab)) (err error) {
	l.ctx, l.fail = context.WithCancelCause(ctx)
	defer l.fail(nil)
	if l.dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if l.binary == "" {
		l.binary = l.path("logictool.exe")
		build := exec.CommandContext(ctx, "go", "build", "-o", l.binary, "github.com/logictool/logictool/cmd/logictool")
		if text, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("go build: %w\n%s", err, text)
		}
	}
	if l.binary, err = filepath.Abs(l.binary); err != nil {
		return err
	}
	study(l)
	return context.Cause(l.ctx)
}

func (l *lab) check(err error) {
	if err != nil {
		l.fail(err)
	}
}

func (l *lab) path(name string) string { return filepath.Join(l.dir, name) }

func (l *lab) write(name, text string) {
	l.check(atomicfile.WriteFile(l.path(name), []byte(text), true))
}

func (l *lab) has(name string) bool {
	_, err := os.Stat(l.path(name))
	return err == nil
}

// public returns the path of a file of public data.
func (l *lab) public(name string) string {
	if l.data == "" {
		l.fail(errors.New("this study needs public data; name its folder in LOGICTOOL_DATA"))
	}
	path, err := filepath.Abs(filepath.Join(l.data, name))
	l.check(err)
	return path
}

const miniLM = "sentence-transformers/all-MiniLM-L6-v2"

// encoderOr returns a study's own encoder, unless the user has named another.
func (l *lab) encoderOr(own string) string { return cmp.Or(l.encoder, own) }

// scaled returns a number of steps or of examples, as an argument.
func (l *lab) scaled(n int) string { return fmt.Sprint(math.Ceil(l.scale * float64(n))) }

// words splits the flags of a command that name no file.
func words(flags string) []string { return strings.Fields(flags) }

// logictool returns the standard output of a command, and keeps its standard error in NAME.log.
func (l *lab) logictool(name string, args ...string) []byte {
	if l.ctx.Err() != nil {
		return nil
	}
	fmt.Fprintln(l.log, "logictool", strings.Join(args, " "))
	var messages bytes.Buffer
	cmd := exec.CommandContext(l.ctx, l.binary, args...)
	cmd.Dir, cmd.Stderr, cmd.Env = l.dir, &messages, append(os.Environ(), "GOMAXPROCS=1") // results depend on the number of threads
	out, err := cmd.Output()
	if err != nil {
		l.fail(fmt.Errorf("%s: %w\n%s", name, err, &messages))
		return nil
	}
	l.write(name+".log", messages.String())
	return out
}

// produce runs a command that writes the file or folder name, whole or not at all.
func (l *lab) produce(name string, args ...string) string {
	if !l.has(name) {
		l.logictool(name, append(args, "-o", name)...)
	}
	return name
}

// train finishes the run name.
func (l *lab) train(name, data string, flags ...string) string {
	var run struct{ Finished bool }
	if text, err := os.ReadFile(filepath.Join(l.path(name), "run.json")); err == nil {
		l.check(json.Unmarshal(text, &run))
	}
	if !run.Finished {
		l.logictool(name, slices.Concat([]string{"train", data, "-o", name, "--resume"}, flags)...)
	}
	return name
}

// heldOut returns the best validation of a finished run.
func (l *lab) heldOut(name string) reports {
	var run struct {
		Training struct{ Result struct{ Best any } }
	}
	text, err := os.ReadFile(filepath.Join(l.path(name), "run.json"))
	l.check(cmp.Or(err, json.Unmarshal(text, &run)))
	return reports{run.Training.Result.Best}
}

// eval returns a report for each scorer among args, and keeps them in NAME.jsonl.
func (l *lab) eval(name, file string, args ...string) (all reports) {
	name += ".jsonl"
	if !l.has(name) {
		if out := l.logictool(name, slices.Concat([]string{"eval", file, "--json"}, args)...); out != nil {
			l.write(name, string(out))
		}
	}
	text, err := os.ReadFile(l.path(name))
	l.check(err)
	for line := range bytes.Lines(text) {
		var r any
		l.check(json.Unmarshal(line, &r))
		all = append(all, r)
	}
	return all
}

// each runs task for 0 to n − 1, as many at once as there are jobs.
func (l *lab) each(n int, task func(i int)) {
	var running sync.WaitGroup
	places := make(chan struct{}, l.jobs)
	for i := range n {
		places <- struct{}{}
		running.Go(func() {
			task(i)
			<-places
		})
	}
	running.Wait()
}

// A recipe is a model that is trained once with each seed, which replaces SEED in its flags.
type recipe struct {
	name, data, flags string
}

func runName(recipe string, seed int) string { return fmt.Sprint(recipe, "-", seed) }

// trainAll goes seed by seed, so that a study that is cut short has one of each.
func (l *lab) trainAll(recipes ...recipe) {
	l.each(l.seeds*len(recipes), func(i int) {
		r, seed := recipes[i%len(recipes)], 1+i/len(recipes)
		l.train(runName(r.name, seed), r.data, words(strings.ReplaceAll(r.flags+" --seed SEED", "SEED", fmt.Sprint(seed)))...)
	})
}

// evalAll returns, by the name of a recipe, the reports of its runs on a file.
func (l *lab) evalAll(test, file, flags string, recipes ...recipe) map[string]reports {
	found := make([]reports, len(recipes))
	l.each(len(recipes), func(i int) {
		args := words(flags)
		for seed := range l.seeds {
			args = append(args, "--scorer", runName(recipes[i].name, 1+seed))
		}
		found[i] = l.eval(fmt.Sprint(recipes[i].name, ".", l.seeds, ".", test), file, args...)
	})
	byName := map[string]reports{}
	for i, r := range recipes {
		byName[r.name] = found[i]
	}
	return byName
}

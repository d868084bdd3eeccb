// Experiments trains and scores the models behind the tables of the docs, and
// prints those tables as Markdown.
//
//	go run ./tools/experiments [-jobs N] [-scale S] STUDY DIR
//
// Everything is done by commands of logictool, which go to standard error as they
// start. What DIR already holds is not made again, so a study can be stopped and
// started. Public data is read from the folder that LOGICTOOL_DATA names.
package main

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"runtime"
	"slices"
)

var studies = map[string]func(*lab){
	"connectives": connectives,
	"constraints": constraints,
	"shallow":     shallow,
	"dialogues":   dialogues,
	"heads":       heads,
	"learning":    learning,
	"pct":         pct,
	"pretrained":  pretrained,
	"reclor":      reclor,
	"wordings":    wordings,
}

func main() {
	l := &lab{data: os.Getenv("LOGICTOOL_DATA"), out: os.Stdout, log: os.Stderr}
	flag.IntVar(&l.jobs, "jobs", runtime.GOMAXPROCS(0), "the commands to run at once, each on one core")
	flag.IntVar(&l.seeds, "seeds", 3, "the runs of each small model")
	flag.Float64Var(&l.scale, "scale", 1, "multiply the steps of each run, and the size of generated data, by this")
	flag.StringVar(&l.encoder, "encoder", "", "the pretrained encoder (default: the study's own)")
	flag.StringVar(&l.binary, "binary", "", "the logictool to run (default: build one)")
	flag.Parse()
	study := studies[flag.Arg(0)]
	if study == nil || flag.NArg() != 2 || l.jobs < 1 || l.seeds < 1 || !(l.scale > 0) {
		fmt.Fprintln(os.Stderr, "usage: go run ./tools/experiments [flags] STUDY DIR; the studies are", slices.Sorted(maps.Keys(studies)))
		flag.PrintDefaults()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := l.conduct(ctx, flag.Arg(1), study)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "experiments:", err)
		os.Exit(1)
	}
}

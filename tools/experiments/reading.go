package main

import (
	"slices"
	"strings"
)

// reclorEpoch is the steps of one pass over nine tenths of ReClor's training split, in batches of 8.
const reclorEpoch = 522

// reading returns the flags of the preset for ReClor, for an encoder that may be "" for its own.
func (l *lab) reading(encoder, more string) []string {
	flags := words("--preset reclor-cpu " + more)
	if encoder = l.encoderOr(encoder); encoder != "" {
		flags = append(flags, "--encoder", encoder)
	}
	if encoder == "tiny" { // it has two layers, and has learned nothing that is worth keeping
		flags = append(flags, "--freeze", "0")
	}
	return flags
}

// reclor trains the preset, and asks whether it reasons: under edits of the logic, and on other people's questions.
func reclor(l *lab) {
	run := l.train("preset", l.public("reclor/train.json"), l.reading("", "--holdout 0.1 --steps "+l.scaled(2*reclorEpoch))...)
	tests := [][3]string{
		{"ReClor, validation", "reclor/val.json", "--probe perception"},
		{"LogicBench, choices", "logicbench/mcqa-modus-tollens.json"},
		{"LogicBench, yes or no", "logicbench/bqa-modus-tollens.json"},
		{"FOLIO", "folio/validation.jsonl"},
		{"LogiQA", "logiqa/Eval.txt"},
	}
	found := make([]reports, len(tests))
	l.each(len(tests), func(i int) {
		found[i] = l.eval(run+"."+fileName(tests[i][1]), l.public(tests[i][1]), words("--precision auto --max-tokens 512 --scorer "+run+" "+tests[i][2])...)
	})
	l.table("Accuracy in percent, with 95% intervals", "Data", "Questions", "Accuracy", "Best constant")
	l.row("ReClor, held-out tenth", "", l.heldOut(run).percent("accuracy"), "")
	for i, r := range found {
		l.row(tests[i][0], r.count("total.n"), r.interval("total", "accuracy"), r.percent("total.constant.accuracy"))
	}
	r := found[0]
	l.table("The perception probe: answers that change", "Questions", "After a change of meaning", "After a harmless edit", "The difference")
	l.row(r.count("perception.total.n"), r.interval("perception.total.changed", "value"), r.interval("perception.total.control", "value"), r.interval("perception.total.gap", "value"))
}

// heads compares the parts of PathReasoner with the preset's settings. Each model takes the steps of one epoch of the originals.
func heads(l *lab) {
	originals := l.public("reclor/train.json")
	train := func(name, data, more string) string {
		return l.train(name, data, l.reading("", "--holdout 0.1 --steps "+l.scaled(reclorEpoch)+" "+more)...)
	}
	tasks := []func(){
		func() { train("path", originals, "--head path") },
		func() {
			filter := train("plain", originals, "")
			extended := l.produce("extended.json", slices.Concat([]string{"augment", originals, "--filter", filter}, words("--max-per-sample 1 --threshold 0.4 --precision auto"))...)
			train("path-epe", extended, "--head path")
		},
		func() {
			first := l.train("first", l.produce("pairs.jsonl", "augment", originals, "--pairs"), l.reading("", "--lr 5e-5")...)
			train("path-pairs", originals, "--head path --init "+first)
		},
	}
	l.each(len(tasks), func(i int) { tasks[i]() })

	models, args := []string{"plain", "path", "path-epe", "path-pairs"}, words("--precision auto")
	for _, name := range models {
		args = append(args, "--scorer", name)
	}
	all := l.eval("heads.val", l.public("reclor/val.json"), args...)
	l.table("ReClor, in percent with 95% intervals", "Model", "Held-out tenth", "Validation split", "Lead over plain", "Best constant")
	for i := range all {
		r := all[i : i+1]
		l.row(models[i], l.heldOut(models[i]).percent("accuracy"), r.interval("total", "accuracy"), r.interval("over_first", "value"), r.percent("total.constant.accuracy"))
	}
}

// dialogues trains the path model for an epoch on each of the paper's two other tasks.
func dialogues(l *lab) {
	l.unpack(l.public("mutual/mutual.tar.gz"), "mutual-data")
	tasks := []struct {
		name, train, dev string
		epoch            int
	}{
		{"dream", l.public("dream/train.json"), l.public("dream/dev.json"), 765},
		{"mutual", "mutual-data/train", "mutual-data/dev", 886},
	}
	found := make([]reports, len(tasks))
	l.each(len(tasks), func(i int) {
		t := tasks[i]
		run := l.train(t.name, t.train, l.reading(miniLM, "--head path --freeze 4 --max-tokens 160 --steps "+l.scaled(t.epoch))...)
		found[i] = l.eval(t.name+".dev", t.dev, "--precision", "auto", "--scorer", run)
	})
	l.table("The dev splits, in percent", "Data", "Questions", "Accuracy (R@1)", "R@2", "MRR", "Best constant")
	for i, r := range found {
		l.row(tasks[i].name, r.count("total.n"), r.interval("total", "accuracy"), r.percent("total.r2"), r.percent("total.mrr"), r.percent("total.constant.accuracy"))
	}
}

func fileName(path string) string { return strings.ReplaceAll(path, "/", "-") }

package main

import (
	"fmt"
	"slices"
)

const probes = "--probe consistency --probe perception"

// connectives asks whether the path head reasons, on questions that turn on logic alone.
func connectives(l *lab) {
	generate := func(name string, questions, seed int) string {
		return l.produce(name, "gen-connectives", "--questions", l.scaled(questions), "--seed", fmt.Sprint(seed)) + "/train.jsonl"
	}
	extend := func(name, originals string, variants int, more ...string) string {
		return l.produce(name+".jsonl", slices.Concat([]string{"augment", originals, "--max-per-sample", fmt.Sprint(variants)}, more)...)
	}
	originals, familiar := generate("data", 1000, 1), generate("familiar", 500, 2)
	extended := extend("extended", originals, 4)

	const tiny = "--encoder tiny --dropout 0 "
	small := tiny + "--steps " + l.scaled(500)
	models := []recipe{
		{"plain", originals, small + " --head plain"},
		{"plain-epe", extended, small + " --head plain"},
		{"plain-long", generate("large", 16000, 3), tiny + "--head plain --steps " + l.scaled(5000)},
		{"path", originals, small},
		{"path-epe", extended, small},
		{"no-path-attention", extended, small + " --path-attention=false"},
		{"no-in-atom", extended, small + " --in-atom=false"},
		{"no-cross-atom", extended, small + " --cross-atom=false"},
		{"no-diffusion", extended, small + " --diffusion-order 1"},
		{"no-roles", extended, small + " --roles=false"},
	}
	l.trainAll(models...)
	// The plain model is no better than chance, so the path model is the filter.
	later := []recipe{{"path-filtered-epe", extend("filtered", originals, 4, "--filter", runName("path", 1)), small}}
	few := generate("few", 50, 1)
	later = append(later, recipe{"variants-0", few, small})
	for _, n := range []int{1, 2, 4, 8} {
		name := fmt.Sprint("variants-", n)
		later = append(later, recipe{name, extend(name, few, n), small})
	}
	l.trainAll(later...)

	all := slices.Concat(models, later)
	unseen, seen := l.evalAll("test", "data", probes, all...), l.evalAll("familiar", familiar, "", models...)
	l.table("Accuracy and probes, in percent: the mean of the seeds, with the least and the most",
		"Model", "Unseen wording and topics", "95% interval", "Those of training", "Consistency: right both times", "Perception: follows")
	for _, m := range all {
		r := unseen[m.name]
		l.row(m.name, r.spread("total.accuracy"), r.percent("total.interval.0")+" to "+r.percent("total.interval.1"),
			seen[m.name].percent("total.accuracy"), r.percent("consistency.total.both.value"), r.percent("perception.total.followed.value"))
	}
	r := unseen["plain"]
	l.row("best constant", r.percent("total.constant.accuracy"), "", seen["plain"].percent("total.constant.accuracy"),
		r.percent("consistency.total.both_constant"), "0.0")
}

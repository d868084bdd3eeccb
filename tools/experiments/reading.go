package main

import "slices"

// reading trains a pretrained encoder on public multiple-choice data.
func reading(l *lab) {
	common := slices.Concat([]string{"--encoder", l.encoder}, words("--lr 5e-5 --max-tokens 256"))
	train := func(name, data, flags string) string {
		return l.train(name, data, slices.Concat(common, words(flags))...)
	}

	// Each model takes the steps of two epochs of the originals, and keeps its best on the part held out.
	reclor, flags := l.public("reclor/train.json"), "--holdout 0.1 --steps "+l.scaled(522)
	var others [3]reports
	short := "--steps " + l.scaled(100)
	tasks := []func(){
		func() {
			filter := train("reclor-plain", reclor, flags+" --head plain")
			extended := l.produce("extended.json", "augment", reclor, "--max-per-sample", "2", "--filter", filter, "--threshold", "0.5", "--precision", "auto")
			train("reclor-path-epe", extended, flags)
		},
		func() { train("reclor-path", reclor, flags) },
		func() {
			others[0] = l.eval("dream.dev", l.public("dream/dev.json"), "--precision", "auto", "--scorer", train("dream", l.public("dream/train.json"), short))
		},
		func() {
			l.unpack(l.public("mutual/mutual.tar.gz"), "mutual-data")
			others[1] = l.eval("mutual.dev", "mutual-data/dev", "--precision", "auto", "--scorer", train("mutual", "mutual-data/train", short))
		},
		func() {
			kept, heldOut := l.divide(l.public("logiqa2/dev.txt"), "logiqa2")
			others[2] = l.eval("logiqa2.held-out", heldOut, "--precision", "auto", "--scorer", train("logiqa2", kept, short))
		},
	}
	l.each(len(tasks), func(i int) { tasks[i]() })

	models := []string{"reclor-plain", "reclor-path", "reclor-path-epe"}
	args := words(probes + " --precision auto")
	for _, name := range models {
		args = append(args, "--scorer", name)
	}
	all := l.eval("reclor.val", l.public("reclor/val.json"), args...)
	l.table("ReClor's validation split, in percent with 95% intervals",
		"Model", "Accuracy", "Lead over plain", "Consistency: same answer", "Perception: answer changes", "less a harmless edit", "Best constant")
	for i := range all {
		r := all[i : i+1]
		l.row(models[i], r.interval("total", "accuracy"), r.interval("over_first", "value"), r.interval("consistency.total.same", "value"),
			r.interval("perception.total.changed", "value"), r.interval("perception.total.gap", "value"), r.percent("total.constant.accuracy"))
	}
	l.table("Short runs of the path model", "Data", "Questions", "Accuracy (R@1)", "R@2", "MRR", "Best constant")
	for i, name := range []string{"DREAM", "MuTual", "LogiQA 2.0"} {
		r := others[i]
		l.row(name, r.count("total.n"), r.interval("total", "accuracy"), r.percent("total.r2"), r.percent("total.mrr"), r.percent("total.constant.accuracy"))
	}
}

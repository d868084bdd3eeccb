package main

import (
	"fmt"
	"strings"
)

// wordings trains the sentence reader on natural wordings, and tests it on those and on others.
func wordings(l *lab) {
	data := l.generate("natural", 15000, words("--wording natural --unseen-wordings")...)
	run := l.train("sentences", data+"/train.jsonl", "--encoder", l.encoderOr(miniLM), "--pct", "--steps", l.scaled(12000))
	l.table(l.encoderOr(miniLM)+" as the sentence reader, on derivable questions of depth 1 and more", intervalColumns...)
	fresh := l.generate("fresh", 5000, words("--wording natural --unseen-wordings --seed 2")...)
	for _, split := range [][2]string{{"seen wordings", "dev"}, {"unseen wordings", "test"}} {
		l.intervalRows(split[0], l.eval(run+"."+split[1], fresh+"/"+split[1]+".jsonl", "--precision", "auto", "--scorer", run))
	}
}

// shallow trains the sentence reader to depth 2 with its defaults.
func shallow(l *lab) {
	data := l.generate("shallow", 5000, "--depth", "2")
	flags := []string{"--encoder", l.encoderOr(miniLM), "--pct"}
	if l.scale != 1 {
		flags = append(flags, "--steps", l.scaled(10000))
	}
	run := l.train("shallow-run", data, flags...)
	l.table(l.encoderOr(miniLM)+" to depth 2, on derivable questions of depth 1 and more", intervalColumns...)
	l.intervalRows("test", l.eval(run+".test", data, "--precision", "auto", "--scorer", run))
}

var intervalColumns = []string{"", "Questions", "CA10", "CA1", "MSE"}

func (l *lab) intervalRows(name string, r reports) {
	measure := func(m string) string {
		return fmt.Sprintf("%s [%s, %s]", r.percent("inferred."+m), r.percent("inferred.intervals."+m+".0"), r.percent("inferred.intervals."+m+".1"))
	}
	l.row(name, r.count("inferred.n"), measure("ca10"), measure("ca1"), measure("mse"))
	l.row("best constant", "", r.percent("inferred.constant.ca10"), r.percent("inferred.constant.ca1"), r.percent("inferred.constant.mse"))
}

// constraints tests the claim of PCT on the sentence reader. It trains to depth 3, with the loops that depth 5 needs.
// The dev split is for choosing α, and the test has deeper proofs too.
func constraints(l *lab) {
	data, deep := l.generate("depth-3", 4000, "--depth", "3"), l.generate("depth-5", 500, "--split", "test", "--seed", "2")
	flags := "--encoder " + l.encoderOr(miniLM) + " --layout sentences --loops 10 --steps " + l.scaled(1500)
	recipes := []recipe{{"none", data + "/train.jsonl", flags}}
	for _, alpha := range []string{"0.002", "0.02", "0.2"} {
		recipes = append(recipes, recipe{"alpha-" + alpha, recipes[0].data, flags + " --pct --alpha " + alpha})
	}
	l.trainAll(recipes...)

	dev, test := l.evalAll("dev", data+"/dev.jsonl", "--precision auto --no-steps", recipes...), l.evalAll("test", deep, "--precision auto", recipes...)
	for _, t := range []struct {
		title    string
		found    map[string]reports
		columns  []string
		measures []string
	}{
		{"The dev split, to depth 3", dev, words("CA10 CA1 L1"), words("inferred.ca10 inferred.ca1 inferred.l1")},
		{"The test, to depth 5", test, []string{"CA10", "CA1", "CS1, exact steps", "CA10 at depth 4", "at depth 5"},
			words("inferred.ca10 inferred.ca1 inferred.exact_steps.cs1 by_depth.4.ca10 by_depth.5.ca10")},
	} {
		l.table(t.title+": the mean of the seeds, and its lead over no constraints with a 95% interval", append([]string{"PCT"}, t.columns...)...)
		none := t.found["none"]
		for _, r := range recipes {
			row := []string{r.name}
			for _, m := range t.measures {
				row = append(row, t.found[r.name].percent(m)+t.found[r.name].lead(none, m))
			}
			l.row(row...)
		}
		row := []string{"best constant"}
		for _, m := range t.measures {
			row = append(row, none.percent(constantOf(m)))
		}
		l.row(row...)
	}
}

// constantOf returns the field of a report that has the best constant's score in some measure.
func constantOf(measure string) string {
	if group, name, ok := strings.Cut(measure, ".exact_steps."); ok {
		return group + ".constant_exact_steps." + name
	}
	dot := strings.LastIndex(measure, ".")
	return measure[:dot] + ".constant" + measure[dot:]
}

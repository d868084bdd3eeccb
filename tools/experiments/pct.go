package main

import (
	"fmt"
	"slices"
)

// generate makes a folder of rule data. A theory falls in the same split in every folder.
func (l *lab) generate(name string, theories int, more ...string) string {
	return l.produce(name, slices.Concat([]string{"gen-ruletaker-pro", "--theories", l.scaled(theories)}, more)...)
}

// measures returns the columns of ruleColumns, over derivable questions of depth 1 and more.
func measures(name string, r reports) []string {
	return []string{name, r.percent("inferred.ba"), r.spread("inferred.ca10"), r.spread("inferred.ca1"), r.percent("inferred.exact_steps.cs1"),
		r.percent("simple.ca10"), r.percent("complex.ca10")}
}

func constants(name string, r reports) []string {
	return []string{name, r.percent("inferred.constant.ba"), r.percent("inferred.constant.ca10"), r.percent("inferred.constant.ca1"),
		r.percent("inferred.constant_exact_steps.cs1"), r.percent("simple.constant.ca10"), r.percent("complex.constant.ca10")}
}

var ruleColumns = []string{"", "BA", "CA10", "CA1", "CS1, exact steps", "CA10, simple", "CA10, complex"}

// learning trains looped once, and tests it on three kinds of unseen theory.
func learning(l *lab) {
	data := l.generate("data", 30000)
	run := l.train("looped", data+"/train.jsonl", "--pct", "--alpha", "0.002", "--steps", l.scaled(30000))
	l.write("words.json", `{"names": ["Ingrid", "Tomas", "Yusuf", "Mei", "Odile", "Pavel", "Rosa", "Kofi"],
		"nouns": ["otter", "sea lion", "heron", "badger", "lynx", "goat", "crow", "mole", "yak", "toad"],
		"attributes": ["plaid", "hollow", "brisk", "salty", "tame", "loud", "shy", "pale", "stout", "keen", "damp", "wise", "calm", "odd"],
		"verbs": ["greets", "follows", "carries", "warns", "talks to", "feeds"]}`)
	l.table("Derivable questions of depth 1 and more, in percent", ruleColumns...)
	for _, test := range [][2]string{
		{"generated", data},
		{"new-words", l.generate("new-words", 30000, "--vocabulary", "words.json", "--seed", "2")},
		{"published", l.produce("d5-dev.csv", "audit", l.public("ruletaker-pro/d5-dev.csv"))},
	} {
		r := l.eval(run+"."+test[0], test[1], "--scorer", run)
		l.row(measures(test[0]+", "+r.count("inferred.n")+" questions", r)...)
		l.row(constants("best constant", r)...)
	}
}

// pct asks the questions of the PCT paper, on exact labels.
func pct(l *lab) {
	const theories = 5000
	data, short := l.generate("data", theories)+"/train.jsonl", " --steps "+l.scaled(2500)
	var training, shallow []recipe
	for _, r := range [][2]string{
		{"wbce", ""}, {"wbce-pct", "--pct"},
		{"ce", "--loss ce"}, {"ce-pct", "--loss ce --pct"},
		{"mse", "--loss mse"}, {"mse-pct", "--loss mse --pct"},
		{"question", "--labels question"}, {"question-pct", "--labels question --pct"}, {"steps", "--labels steps"},
		{"alpha-0.002", "--pct --alpha 0.002"}, {"question-alpha-0.002", "--labels question --pct --alpha 0.002"},
	} {
		training = append(training, recipe{r[0], data, r[1] + short})
	}
	for _, depth := range []string{"1", "3"} { // with the loops that depth 5 needs
		shallow = append(shallow, recipe{"depth-" + depth, l.generate("depth-"+depth, theories, "--depth", depth) + "/train.jsonl", "--pct --loops 12" + short})
	}
	numbers := recipe{"numbers", l.generate("numbers", theories, "--wording", "number") + "/train.jsonl", "--pct" + short}
	l.trainAll(slices.Concat(training, shallow, []recipe{numbers})...)

	found := l.evalAll("test", "data", "", slices.Concat(training, shallow)...)
	l.table("Losses, labels and α: derivable questions of depth 1 and more, in percent", ruleColumns...)
	for _, r := range training {
		l.row(measures(r.name, found[r.name])...)
	}
	l.row(measures(numbers.name, l.evalAll("test", "numbers", "", numbers)[numbers.name])...)
	l.row(constants("best constant", found["wbce"])...)

	l.table("CA10 by the depth of training and of the test", "", "1", "2", "3", "4", "5")
	grid := func(name, field string, r reports) {
		row := []string{name}
		for depth := 1; depth <= 5; depth++ {
			row = append(row, r.percent(fmt.Sprint("by_depth.", depth, ".", field)))
		}
		l.row(row...)
	}
	for _, name := range []string{"depth-1", "depth-3", "wbce-pct"} {
		grid(name, "ca10", found[name])
	}
	grid("best constant", "constant.ca10", found["wbce"])

	ruleBERT(l)
}

// ruleBERT asks whether the model reads RuleBERT's rules, and whether RuleTaker-pro prepares it for them.
func ruleBERT(l *lab) {
	data := l.generate("rulebert", 1500, "--rulebert", l.public("rulebert/chain_rules.json"), "--depth", "2")
	train, flags := data+"/train.jsonl", "--pct --loops 8 --steps "+l.scaled(400)
	recipes := []recipe{
		{"with-rules", train, flags},
		{"without-rules", train, flags + " --omit-rules"},
		{"transfer", train, flags + " --init numbers-SEED"},
	}
	l.trainAll(recipes...)
	found := l.evalAll("test", data, "", recipes...)
	l.table("RuleBERT's rules, to depth 2", ruleColumns...)
	for _, r := range recipes {
		l.row(measures(r.name, found[r.name])...)
	}
	l.row(constants("best constant", found["with-rules"])...)
}

// pretrained is one pair of runs in the paper's layout, with its labels.
func pretrained(l *lab) {
	data, names := l.generate("depth-1", 5000, "--depth", "1"), []string{"pretrained", "pretrained-pct"}
	l.each(len(names), func(i int) {
		l.train(names[i], data+"/train.jsonl", "--encoder", l.encoderOr(miniLM), "--layout", "context", "--lr", "1e-4", "--steps", l.scaled(400), fmt.Sprint("--pct=", i == 1))
	})
	test := l.produce("depth-1-small", words("gen-ruletaker-pro --theories 600 --depth 1")...) // the same test at any scale
	r := l.eval("pretrained.test", test, "--precision", "auto", "--scorer", names[0], "--scorer", names[1])
	l.table(l.encoderOr(miniLM)+" at depth 1, on "+r.count("inferred.n")+" questions", ruleColumns...)
	for i := range r {
		l.row(measures(names[i], r[i:i+1])...)
	}
	l.row(constants("best constant", r)...)
}

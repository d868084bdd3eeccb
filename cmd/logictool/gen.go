package main

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker"
	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/generate"
)

func genCommand() *cli.Command {
	return &cli.Command{
		Name:  "gen-ruletaker-pro",
		Usage: "generate questions about probabilistic rules, with exact labels and proofs",
		Description: "Writes train, dev and test files and manifest.json into a folder. A theory gives about ten rows.\n\n" +
			"Example:\n\n   logictool gen-ruletaker-pro -o data --theories 10000 --depth 5",
		Flags: slices.Concat([]cli.Flag{
			outputFlag("write into the folder `DIR`"),
			&cli.IntFlag{Name: "theories", Usage: "make `N` theories", Value: 1000, DefaultText: "1000, or all of --from"},
			&cli.IntFlag{Name: "depth", Usage: "ask questions whose proofs have up to `D` levels", Value: 5},
			&cli.StringFlag{
				Name: "wording", Usage: "word rules with an adverb, with a number, or in natural and varied English; with --rulebert, number or none",
				DefaultText: "the first",
			},
			&cli.BoolFlag{Name: "unseen-wordings", Usage: "with --wording natural, give the test split wordings that train and dev lack"},
			&cli.IntFlag{Name: "variables", Usage: "give rules up to `N` variables, from 1 to 3", Value: 1},
			&cli.Float64Flag{Name: "uncertain-facts", Usage: "give a probability to this `SHARE` of the facts"},
			&cli.Float64Flag{Name: "evidence", Usage: "ask this `SHARE` of the questions given another fact"},
			choiceFlag("format", "the files' format; only jsonl has proof steps", "jsonl", "csv"),
			&cli.StringFlag{Name: "split", Usage: "write one split `NAME`, of theories that no other split has; \"all\" joins the three"},
			&cli.StringFlag{Name: "vocabulary", Usage: "take names, nouns, attributes and verbs from the JSON `FILE`", TakesFile: true},
			&cli.StringFlag{Name: "from", Usage: "add probabilities to the RuleTaker theories in `FILE`", TakesFile: true},
			&cli.StringFlag{Name: "rulebert", Usage: "write RuleBERT's records, from chains of the rules in `FILE`", TakesFile: true},
			&cli.BoolFlag{Name: "problog", Usage: "also write each theory as a ProbLog program"},
			seedFlag(), shardFlag(), forceFlag(), maxFileFlag(),
		}, proofFlags("a theory of --from"), readerFlags()),
		Action: runGen,
	}
}

func runGen(c *cli.Context) error {
	switch {
	case c.Args().Present():
		return usagef("unexpected argument %q; name the folder with -o, and existing theories with --from", c.Args().First())
	case isStdout(c.String("output")):
		return usagef("name the folder to write with -o DIR")
	case c.IsSet("from") && replacesSource(c):
		return usagef("the new rows would replace %s; name another folder", c.String("from"))
	case c.Int("theories") < 1 || c.Int("variables") < 1:
		return usagef("--theories and --variables must be at least 1")
	}
	part, err := shardOf(c)
	if err != nil {
		return err
	}
	options := ruletaker.Options{
		Theories: c.Int("theories"), Depth: c.Int("depth"), Wording: english.Wording(c.String("wording")),
		Seed: c.Uint64("seed"), Split: c.String("split"), Shard: part.Index, Shards: part.Count,
		UncertainFacts: c.Float64("uncertain-facts"), Evidence: c.Float64("evidence"), UnseenWordings: c.Bool("unseen-wordings"),
	}
	if c.Int("variables") > 1 { // the manifest lists only what is not the default
		options.Variables = c.Int("variables")
	}
	folder := ruletaker.Folder{
		Path: c.String("output"), Force: c.Bool("force"), Format: c.String("format"), Programs: c.Bool("problog"),
		Generator: "logictool " + version(),
	}
	if options.Vocabulary, err = parseFlagFile(c, "vocabulary", generate.ParseVocabulary); err != nil {
		return err
	}
	if options.Rules, err = parseFlagFile(c, "rulebert", generate.ParseRuleSet); err != nil {
		return err
	} else if options.Rules != nil {
		folder.Source = filepath.Base(c.String("rulebert"))
	}
	total := options.Theories / max(part.Count, 1)
	if c.IsSet("from") {
		in, err := openData(c, c.String("from"))
		if err != nil {
			return err
		}
		defer in.Close()
		if options.From, err = ruleRecords(in, c.String("from")); err != nil {
			return err
		}
		options.Limits = proofLimits(c)
		if folder.Source, total = filepath.Base(c.String("from")), -1; !c.IsSet("theories") {
			options.Theories = 0
		}
	}

	if os.Getenv("GOGC") == "" { // little stays alive, so by default the collector would run all the time
		defer debug.SetGCPercent(debug.SetGCPercent(400))
	}
	bar := newProgress(c, "theories", total)
	folder.Progress = bar.Add
	manifest, err := ruletaker.Write(c.Context, options, folder)
	bar.Close()
	if errors.Is(err, ruletaker.ErrOptions) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	if skipped := manifest.Skipped; skipped.Theories > 0 {
		warnf(c, "%d skipped, of %d theories; the first is %s: %s", skipped.Theories, skipped.Theories+manifest.Total.Theories,
			skipped.Examples[0].ID, skipped.Examples[0].Reason)
	}
	if depths := manifest.Shortcuts(); depths != nil {
		warnf(c, `at depths %v nearly all facts lie on one side of 0.5, so "not" gives the label away; vary the rules' probabilities`, depths)
	}
	_, err = fmt.Fprint(c.App.Writer, manifest)
	return err
}

// replacesSource reports whether --from names the output, or a file that is to be written there.
func replacesSource(c *cli.Context) bool {
	from, dir := statOf(c.String("from")), c.String("output")
	splits := usualSplits
	if c.IsSet("split") {
		splits = []string{c.String("split")}
	}
	return os.SameFile(from, statOf(dir)) || isSplitIn(dir, from, splits)
}

// parseFlagFile parses the file that a flag names, or returns nil if the flag is not set.
func parseFlagFile[T any](c *cli.Context, flag string, parse func(name, text string) (*T, error)) (*T, error) {
	if !c.IsSet(flag) {
		return nil, nil
	}
	text, err := readText(c, c.String(flag))
	if err != nil {
		return nil, err
	}
	return parse(c.String(flag), text)
}

// ruleRecords returns the records of a file, if they are questions about rules.
func ruleRecords(in *dataset.Reader, path string) (iter.Seq2[*dataset.Record, error], error) {
	if in.Kind() == dataset.Rules {
		return in.Records(), nil
	}
	for _, err := range in.Rows() { // which says what the file holds instead
		if err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("%s: it holds no questions about rules", path)
}

package main

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/neural/prompt"
	"github.com/logictool/logictool/neural/score"
)

const scorerKinds = "the folder of a run, a Hugging Face model for entailment or multiple choice, exact, exec:COMMAND, or the URL of an OpenAI-compatible server"

// modelFlags returns the flags that scorerOptions reads. The name of one is the caller's, as --timeout may mean something else.
func modelFlags(timeout string) []cli.Flag {
	return []cli.Flag{
		deviceFlag(),
		choiceFlag("precision", "the `TYPE` of matrix products", "float32", "tf32", "bfloat16", "int16", "auto"),
		&cli.UintFlag{Name: "max-tokens", Usage: "have a model cut a passage at `N` tokens, and refuse a longer theory", DefaultText: "as it was trained"},
		&cli.UintFlag{Name: "max-options", Usage: "have a model refuse a question with more than `N` options", DefaultText: "as it was trained"},
		&cli.DurationFlag{
			Name: timeout, Usage: "wait `TIME` for each reply", DefaultText: fmt.Sprintf("%v for a program, %v for a server", score.DefaultTimeout, score.DefaultServerTimeout),
			Action: func(_ *cli.Context, limit time.Duration) error {
				if limit <= 0 {
					return usagef("--%s %v: want a time such as 30s or 5m", timeout, limit)
				}
				return nil
			},
		},
	}
}

// scorerOptionFlags returns the flags that openScorers reads, with the name of the command's default prompt.
func scorerOptionFlags(template string) []cli.Flag {
	samples := &cli.IntFlag{Name: "samples", Usage: "draw `N` random answers to each question from a server or a program", Value: 1}
	return slices.Concat(modelFlags("timeout"), []cli.Flag{samples}, serverFlags(template), shotFlags())
}

func scorerOptions(c *cli.Context, timeout string) score.Options {
	return score.Options{
		Device: c.String("device"), Precision: c.String("precision"), OmitRules: c.Bool("omit-rules"),
		MaxTokens: int(min(c.Uint("max-tokens"), math.MaxInt32)), MaxOptions: int(min(c.Uint("max-options"), math.MaxInt32)),
		Timeout: c.Duration(timeout), Stderr: lockedErrors{c}, Warn: warner(c),
	}
}

// openScorers opens scorers that stay open until the command ends.
func openScorers(c *cli.Context, names ...string) (scorers []score.Scorer, err error) {
	const mostSamples = 1024
	opts := scorerOptions(c, "timeout")
	switch opts.Samples = c.Int("samples"); {
	case opts.Samples < 1 || opts.Samples > mostSamples:
		return nil, usagef("--samples %d: want 1 to %d", opts.Samples, mostSamples)
	case opts.Samples > 1 && !slices.ContainsFunc(names, score.CanSample):
		return nil, usagef("--samples is for a server or a program; any other scorer always gives the same answer")
	}
	if opts.Extract, err = ruleOptions(c); err != nil {
		return nil, err
	}
	return openWith(c, opts, names)
}

// factScorerFlags returns the flags that openFactScorer reads.
func factScorerFlags() []cli.Flag {
	scorer := &cli.StringFlag{Name: "scorer", Usage: "take the probabilities of scored facts from `SCORER`: " + scorerKinds, TakesFile: true}
	return slices.Concat([]cli.Flag{scorer}, modelFlags("scorer-timeout"), serverFlags(prompt.Brief))
}

// openFactScorer returns nil if the command has no --scorer.
func openFactScorer(c *cli.Context) (score.Scorer, error) {
	if !c.IsSet("scorer") {
		return nil, refuseSet(c, factScorerFlags(), "has no effect without --scorer")
	}
	scorers, err := openWith(c, scorerOptions(c, "scorer-timeout"), []string{c.String("scorer")})
	if err != nil {
		return nil, err
	}
	return scorers[0], nil
}

// refuseSet says why the first of some flags that the user has set is out of place.
func refuseSet(c *cli.Context, flags []cli.Flag, why string) error {
	for _, flag := range flags {
		if name := flag.Names()[0]; c.IsSet(name) {
			return usagef("--%s %s", name, why)
		}
	}
	return nil
}

func openWith(c *cli.Context, opts score.Options, names []string) (scorers []score.Scorer, _ error) {
	servers, err := serverOptions(c, names)
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		opts.Server = servers[i]
		scorer, err := openScorer(c, name, opts)
		if err != nil {
			return nil, err
		}
		opened, _ := c.App.Metadata[scorersKey].([]score.Scorer)
		scorers, c.App.Metadata[scorersKey] = append(scorers, scorer), append(opened, scorer)
	}
	return scorers, nil
}

func openScorer(c *cli.Context, name string, opts score.Options) (score.Scorer, error) {
	opts.Chosen = func(device string) { fmt.Fprintf(lockedErrors{c}, "Running %s on %s.\n", name, device) }
	shown := ""
	opts.Download = func(file string, _, total int64) {
		if file != shown && total > 1<<20 {
			fmt.Fprintf(lockedErrors{c}, "Downloading %s of %s (%d MB).\n", file, name, total>>20)
		}
		shown = file
	}
	if score.IsServer(name) && c.IsSet("shots-from") {
		in, err := openSplit(c, c.String("shots-from"), "train")
		if err != nil {
			return nil, err
		}
		defer in.Close()
		opts.Server.Examples = in.Records()
	}
	return score.Open(c.Context, name, opts)
}

// lockedErrors lets a plug-in write to standard error between our warnings.
type lockedErrors struct{ c *cli.Context }

func (w lockedErrors) Write(p []byte) (int, error) {
	con := consoleOf(w.c)
	con.Lock()
	defer con.Unlock()
	return w.c.App.ErrWriter.Write(p)
}

const scorersKey = "scorers"

// closeScorers ends the plug-ins, and says what each server was asked, however the command ended.
func closeScorers(c *cli.Context) error {
	opened, _ := c.App.Metadata[scorersKey].([]score.Scorer)
	delete(c.App.Metadata, scorersKey)
	for _, scorer := range opened {
		score.Close(scorer)
		if u := score.UsageOf(scorer); u.Sent+u.Cached+u.OutputTokens > 0 {
			fmt.Fprintf(c.App.ErrWriter, "replies: %d from the server (%d tokens in, %d out), %d from the cache, %d unreadable; failed requests: %d\n",
				u.Sent, u.InputTokens, u.OutputTokens, u.Cached, u.Unreadable, u.Failed)
		}
	}
	return nil
}

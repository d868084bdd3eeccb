package main

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/prompt"
	"github.com/logictool/logictool/neural/score"
)

func filterFlags() []cli.Flag {
	return append([]cli.Flag{
		&cli.StringFlag{Name: "filter", Usage: "keep only the variants that `SCORER` answers correctly and with confidence", TakesFile: true},
		&cli.Float64Flag{Name: "threshold", Usage: "the filter keeps a variant whose answer has a probability above `P`", Value: score.DefaultThreshold},
	}, scorerOptionFlags(prompt.Brief)...)
}

// openFilter returns nil if the command has no --filter.
func openFilter(c *cli.Context) (*score.Filter, error) {
	threshold := c.Float64("threshold")
	switch {
	case !c.IsSet("filter"):
		return nil, refuseSet(c, filterFlags(), "has no effect without --filter")
	case c.IsSet("text"):
		return nil, usagef("--filter needs multiple-choice questions with their answers, and --text has none")
	case c.String("filter") == "":
		return nil, usagef("--filter is empty; name a scorer")
	case !(threshold >= 0 && threshold < 1):
		return nil, usagef("--threshold %v: want a probability from 0 to below 1", threshold)
	}
	scorers, err := openScorers(c, c.String("filter"))
	if err != nil {
		return nil, err
	}
	filter := score.NewFilter(scorers[0], threshold)
	filter.Strict = wantsThreshold(c)
	return filter, nil
}

func wantsThreshold(c *cli.Context) bool { return c.IsSet("threshold") && c.Float64("threshold") > 0 }

// filterable refuses a record whose variants the filter could not judge.
func filterable(record *dataset.Record) error {
	switch {
	case len(record.Questions) == 0:
		return record.Errorf("this is not a multiple-choice question, so --filter cannot judge its variants; leave --filter out")
	case slices.ContainsFunc(record.Questions, func(q dataset.Question) bool { return q.Answer == dataset.NoAnswer }):
		return record.Errorf("this question has no answer for --filter to compare with; name its field with --map answer=NAME, or leave --filter out")
	}
	return nil
}

// reportFilter says what the filter kept. It fails if the scorer answered nothing.
func reportFilter(c *cli.Context, r score.FilterReport) error {
	asked := r.Kept + r.Wrong + r.Unsure + r.Unanswered
	if asked == 0 {
		return nil
	}
	if r.Unanswered == asked {
		return fmt.Errorf("the filter answered none of %d rewritten questions; the first: %w", asked, r.FirstError)
	}
	if r.NoProbabilities() && wantsThreshold(c) {
		return score.ErrNoProbabilities
	}
	unsure := fmt.Sprintf("%d a right one with confidence of %v or less", r.Unsure, c.Float64("threshold"))
	if r.NoProbabilities() {
		unsure = "no threshold applied, as the scorer gives no probabilities"
	}
	fmt.Fprintf(c.App.ErrWriter, "the filter kept %d of %d rewritten questions (%.1f%%): %d had a wrong answer, and %s\n",
		r.Kept, asked, 100*float64(r.Kept)/float64(asked), r.Wrong, unsure)
	if r.Unanswered > 0 {
		warnf(c, "%d rewritten questions have no answer, and are left out; the first: %v", r.Unanswered, r.FirstError)
	}
	warnTruncated(c, r.Truncated)
	return nil
}

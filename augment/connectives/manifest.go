package connectives

import (
	"context"
	"fmt"
	"strings"

	"github.com/logictool/logictool/dataset"
)

const (
	manifestName    = "manifest.json"
	manifestVersion = 1
)

// A Manifest describes a generated data set. It is saved as manifest.json.
type Manifest struct {
	Version   int       `json:"version"` // of this format
	Generator string    `json:"generator,omitempty"`
	Format    string    `json:"format"`
	Settings  Settings  `json:"settings"`
	Splits    []Counts  `json:"splits"`
	Baselines Baselines `json:"baselines"`
}

// Counts describe a split.
type Counts struct {
	Name      string         `json:"name"`
	File      string         `json:"file"`
	Questions int            `json:"questions"`
	ByType    map[string]int `json:"by_type"`
	ByAnswer  [4]int         `json:"by_answer"`
	Forms     []string       `json:"forms"` // that its sentences are drawn from
}

// Baselines are accuracies on test, from 0 to 1, of models fitted on train.
type Baselines struct {
	Chance     float64 `json:"chance"`
	BagOfWords float64 `json:"bag_of_words"` // the option's words, and their overlap with the context
	OptionOnly float64 `json:"option_only"`  // the option's unigrams and bigrams
}

func count(s split, questions []dataset.Question) Counts {
	c := Counts{Name: s.String(), File: s.file(), Questions: len(questions), ByType: map[string]int{}}
	for _, q := range questions {
		c.ByType[q.Type]++
		c.ByAnswer[q.Answer]++
	}
	for _, f := range formsOf(s) {
		c.Forms = append(c.Forms, f.pattern)
	}
	return c
}

func fitBaselines(ctx context.Context, fit, score []dataset.Question) (b Baselines, err error) {
	b.Chance = 1 / float64(len(score[0].Options))
	if b.BagOfWords, err = view(bagOfWords).accuracy(ctx, fit, score); err != nil {
		return b, err
	}
	b.OptionOnly, err = view(optionOnly).accuracy(ctx, fit, score)
	return b, err
}

// String returns the counts and the baselines as tables.
func (m *Manifest) String() string {
	var b strings.Builder
	fmt.Fprintln(&b, "split  questions  forms  not in train")
	for _, c := range m.Splits {
		fmt.Fprintf(&b, "%-5s  %9d  %5d  %12d\n", c.Name, c.Questions, len(c.Forms), len(c.Forms)-len(m.Splits[train].Forms))
	}
	fmt.Fprintf(&b, "\nbaseline      on test\nchance        %6.1f%%\nbag of words  %6.1f%%\noption only   %6.1f%%\n",
		100*m.Baselines.Chance, 100*m.Baselines.BagOfWords, 100*m.Baselines.OptionOnly)
	return b.String()
}

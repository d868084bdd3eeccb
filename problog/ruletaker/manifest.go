package ruletaker

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/logictool/logictool/problog/ruletaker/generate"
	"github.com/logictool/logictool/problog/ruletaker/proof"
)

const (
	manifestVersion = 1
	maxSkipsListed  = 1000
	maxUnique       = 1 << 20 // questions that a count remembers
)

// A Manifest describes a generated data set. It is saved as manifest.json.
type Manifest struct {
	Version   int      `json:"version"` // of this format
	Generator string   `json:"generator,omitempty"`
	Source    string   `json:"source,omitempty"`
	Format    string   `json:"format"`
	Settings  Options  `json:"settings"`
	Total     Counts   `json:"total"`
	Splits    []Counts `json:"splits"`
	Skipped   Skipped  `json:"skipped"`

	// Files are the other entries of the folder that the generator wrote, which a later run may replace.
	Files []string `json:"files,omitempty"`
}

// Counts are the statistics of the paper's Tables 14 and 15, for a split or for all.
type Counts struct {
	Name            string       `json:"name,omitempty"`
	File            string       `json:"file,omitempty"`
	Theories        int          `json:"theories"`
	Rows            int          `json:"rows"`
	UniqueQuestions int          `json:"unique_questions"` // counted up to 2²⁰
	MeanAnswer      float64      `json:"mean_answer"`
	Complex         int          `json:"complex"`
	Negated         int          `json:"negated"`
	Underivable     int          `json:"underivable"`
	ByDepth         []DepthCount `json:"by_depth"`

	sum       float64
	questions map[string]struct{}
}

// A DepthCount is the labels at one depth.
type DepthCount struct {
	Depth int `json:"depth"`
	True  int `json:"true"`
	False int `json:"false"`

	// TrueUnlessNegated counts the rows that the guess "true unless it says not"
	// gets right. It should be half of them.
	TrueUnlessNegated int `json:"true_unless_negated"`
}

// Skipped tells of the theories of [Options.From] that were left out.
type Skipped struct {
	Theories int            `json:"theories"`
	ByReason map[string]int `json:"by_reason"`
	Examples []Skip         `json:"examples"` // the first thousand
}

// A Skip is one theory that was left out.
type Skip struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

func newManifest(o Options, f Folder) *Manifest {
	counts := func(name, file string) Counts {
		c := Counts{Name: name, File: file, ByDepth: make([]DepthCount, o.Depth+1), questions: map[string]struct{}{}}
		for d := range c.ByDepth {
			c.ByDepth[d].Depth = d
		}
		return c
	}
	m := &Manifest{
		Version: manifestVersion, Generator: f.Generator, Source: f.Source, Format: f.Format, Settings: o,
		Total: counts("", ""), Skipped: Skipped{ByReason: map[string]int{}, Examples: []Skip{}},
	}
	names := generate.Splits[:]
	if o.Split != "" {
		names = []string{o.Split}
	}
	for _, name := range names {
		m.Splits = append(m.Splits, counts(name, name+"."+f.Format))
	}
	return m
}

// split returns the place of a split in m.Splits. Workers may call it while m counts.
func (m *Manifest) split(name string) int {
	if len(m.Splits) == 1 {
		return 0
	}
	return slices.Index(generate.Splits[:], name)
}

// A summary is what the manifest needs of a sample.
type summary struct {
	id      string
	skipped error
	split   int
	rows    []rowSummary
}

type rowSummary struct {
	question string
	proof.Answer
	negated bool
}

func summarise(s *Sample, split int) summary {
	rows := make([]rowSummary, len(s.Rows))
	for i := range s.Rows {
		r := &s.Rows[i]
		rows[i] = rowSummary{r.Question, proof.Answer{Probability: r.Proba, Derivable: r.Derivable, Depth: r.Depth, Complex: r.Complex}, s.questions[i].Negated}
	}
	return summary{s.ID, s.Skipped, split, rows}
}

func (m *Manifest) count(s *summary) {
	if s.skipped == nil {
		m.Total.add(s.rows)
		m.Splits[s.split].add(s.rows)
		return
	}
	m.Skipped.Theories++
	m.Skipped.ByReason[Reason(s.skipped)]++
	if len(m.Skipped.Examples) < maxSkipsListed {
		m.Skipped.Examples = append(m.Skipped.Examples, Skip{s.id, s.skipped.Error()})
	}
}

func (c *Counts) add(rows []rowSummary) {
	c.Theories++
	c.Rows += len(rows)
	for _, r := range rows {
		c.sum += r.Probability
		label, d := r.Probability > 0.5, &c.ByDepth[r.Depth]
		c.Complex += count(r.Complex)
		c.Negated += count(r.negated)
		c.Underivable += count(!r.Derivable)
		d.True += count(label)
		d.False += count(!label)
		d.TrueUnlessNegated += count(label != r.negated)
		if _, seen := c.questions[r.question]; !seen && len(c.questions) < maxUnique {
			c.questions[r.question] = struct{}{}
		}
	}
}

func (m *Manifest) finish() {
	finish := func(c *Counts) {
		c.UniqueQuestions, c.MeanAnswer = len(c.questions), proof.Round(c.sum/float64(max(c.Rows, 1)))
		c.questions, c.sum = nil, 0
	}
	finish(&m.Total)
	for i := range m.Splits {
		finish(&m.Splits[i])
	}
}

// Shortcuts returns the depths at which "not" gives the label away in over 60% of many rows.
func (m *Manifest) Shortcuts() (depths []int) {
	for _, d := range m.Total.ByDepth {
		if rows := d.True + d.False; rows >= 100 && 10*max(d.TrueUnlessNegated, rows-d.TrueUnlessNegated) > 6*rows {
			depths = append(depths, d.Depth)
		}
	}
	return depths
}

// String returns the statistics as tables.
func (m *Manifest) String() string {
	all := m.Splits
	if len(all) > 1 {
		all = append(slices.Clone(all), m.Total)
		all[len(all)-1].Name = "total"
	}
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(w, "split\ttheories\trows\tunique questions\tmean answer\tcomplex\tnegated\tunderivable\t")
	for _, c := range all {
		fmt.Fprintf(w, "%s\t%d\t%d\t%d\t%.2f\t%s\t%s\t%s\t\n", c.Name, c.Theories, c.Rows, c.UniqueQuestions, c.MeanAnswer,
			percent(c.Complex, c.Rows), percent(c.Negated, c.Rows), percent(c.Underivable, c.Rows))
	}
	fmt.Fprint(w, "\ndepth\t")
	for _, c := range all {
		fmt.Fprintf(w, "%s true\tfalse\t", c.Name)
	}
	for d := range m.Total.ByDepth {
		fmt.Fprintf(w, "\n%d\t", d)
		for _, c := range all {
			fmt.Fprintf(w, "%d\t%d\t", c.ByDepth[d].True, c.ByDepth[d].False)
		}
	}
	fmt.Fprintln(w)
	_ = w.Flush() // a Builder does not fail
	if m.Skipped.Theories > 0 {
		fmt.Fprintf(&b, "\nskipped theories, which %s lists:\n", manifestName)
		for _, reason := range slices.Sorted(maps.Keys(m.Skipped.ByReason)) {
			fmt.Fprintf(&b, "%7d  %s\n", m.Skipped.ByReason[reason], reason)
		}
	}
	return b.String()
}

func percent(part, whole int) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(whole, 1)))
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

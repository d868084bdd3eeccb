package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestTablesSummariseSeeds(t *testing.T) {
	var r reports
	err := json.Unmarshal([]byte(`[{"total": {"n": 8, "accuracy": 0.25, "interval": [0.1, 0.6]}}, {"total": {"n": 8, "accuracy": 0.5}}]`), &r)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{
		{r.spread("total.accuracy"), "37.5 (25.0 to 50.0)"},
		{r[:1].interval("total", "accuracy"), "25.0 [10.0, 60.0]"},
		{r.count("total.n"), "8"},
		{r.lead(reports{r[0], r[0]}, "total.accuracy"), " (+12.5 ± 158.8)"}, // t is 12.71 for two runs
		{r.lead(r, "total.accuracy"), ""},
		{r.percent("total.interval.2"), "–"},
		{r.interval("over_first", "value"), "–"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestAStudyDoesNothingTwiceAndStopsAtAFailure(t *testing.T) {
	var out, log strings.Builder
	l, dir, flags := &lab{jobs: 1, seeds: 2, scale: 0.01, out: &out, log: &log}, t.TempDir(), "--steps 2"
	study := func(l *lab) {
		r := recipe{"model", l.generate("data", 4000, "--depth", "1") + "/train.jsonl", flags}
		l.trainAll(r)
		l.row(l.evalAll("test", "data", "", r)["model"].spread("total.l1"))
	}
	for range 2 {
		if err := l.conduct(t.Context(), dir, study); err != nil {
			t.Fatal(err)
		}
	}
	rows := strings.SplitAfter(out.String(), "\n")
	if n := strings.Count(log.String(), "\n"); n != 4 || len(rows) != 3 || rows[0] != rows[1] || !strings.Contains(rows[0], " to ") {
		t.Errorf("two passes ran\n%sand printed\n%s", &log, &out)
	}

	out.Reset()
	flags = "--loss none"
	if err := l.conduct(t.Context(), t.TempDir(), study); err == nil || !strings.Contains(err.Error(), `loss is "none"`) || out.Len() > 0 {
		t.Errorf("a failed run gave the error %v, and printed %q", err, &out)
	}
}

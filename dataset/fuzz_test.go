package dataset

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
)

// FuzzReader checks that any bytes give sound records or an error with a
// place, and that whatever is read can be changed and written.
func FuzzReader(f *testing.F) {
	for _, name := range sampleFiles(f) {
		f.Add(sample(f, name))
	}
	f.Add(`{"data":[{"text":"a"}]}`)
	f.Add(",context,question,answers,label\n0,C,Q,\"['x', 'y']\",1\n")
	f.Add("premises,question,choices,gold\n['A' 'B'],Q,\"{'text': array(['x', 'y'], dtype=object), 'label': ['1', '2']}\",[1]\n")
	f.Add(`{"article":"C","questions":["Q"],"options":[["x","y"]],"answers":["A"]}`)
	f.Add(`{"a":{},"examples":[{"input":"C","target_scores":{"x":0,"y":1}}]}`)
	f.Add(`{"question":{"stem":"C","choices":[{"text":"x","label":"1"},{"text":"y"}]},"answerKey":"1"}`)
	f.Add(`{"premises":["A"],"conclusion":"B","label":"True","source":"x"}`)
	f.Fuzz(func(t *testing.T, text string) {
		placed := func(err error) {
			if err != nil && !strings.HasPrefix(err.Error(), "f:") {
				t.Fatalf("no place in %q", err)
			}
		}
		r, records, err := tryRead(text, Options{SkipBad: placed, MaxRecord: 2000})
		placed(err)
		for _, rec := range records {
			for _, q := range rec.Questions {
				if q.ID == "" || len(q.Options) < 2 || q.Answer < NoAnswer || q.Answer >= len(q.Options) {
					t.Fatalf("unsound: %+v", q)
				}
			}
			rows := slices.Clone(rec.Rows)
			for i, row := range rows {
				if row.ID == "" || row.Question == "" || !(0 <= row.Proba && row.Proba <= 1) || row.Depth < 0 {
					t.Fatalf("unsound: %+v", row)
				}
				rows[i] = Row{Label: !row.Label, Proba: 0.25, Depth: 3}
			}
			for _, changed := range append(withVariants([]*Record{rec}), rec.Relabel(rows)) {
				if !json.Valid([]byte(changed.raw)) {
					t.Fatalf("not JSON: %s", changed.raw)
				}
				w := NewWriter(io.Discard, r)
				w.Variants = true
				if err := w.Write(changed); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}

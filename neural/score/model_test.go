package score_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/logictool/logictool/neural/score"
)

// A storedRun was written by a release. Never write it again: later releases must give its answers.
type storedRun struct {
	name    string
	files   []string
	queries []score.Query
	want    []score.Result
}

var (
	looped = storedRun{
		"run-v1", []string{"run.json", "model.safetensors"},
		[]score.Query{
			{Context: theory, Question: "Dave is round."},
			{Context: "The cat chases the dog. Often, if something chases the dog and it is not big then it likes the cat.", Question: "The cat does not like the cat."},
		},
		[]score.Result{{Probability: 0.74193}, {Probability: 0.36885}},
	}
	pathHead = storedRun{
		"run-v1-path", []string{"run.json", "model.safetensors", "config.json", "tokenizer.json"},
		[]score.Query{{
			Context: "If it rains, we stay. We walk unless it rains. It rains.", Question: "What follows?",
			Options: []string{"We stay.", "We do not stay.", "If we walk, it rains."},
		}},
		[]score.Result{{Scores: []float64{0.28450, 0.29628, 0.41922}}},
	}
)

func (r storedRun) read(t testing.TB, name string) []byte {
	content, err := os.ReadFile(filepath.Join("testdata", r.name, name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// answer opens a copy of the run, and asks it. Edit changes each file, and removes it by returning nil.
func (r storedRun) answer(t *testing.T, edit func(name string, content []byte) []byte) ([]score.Result, error) {
	dir := t.TempDir()
	for _, name := range r.files {
		if content := edit(name, r.read(t, name)); content != nil {
			if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	s, err := score.Open(t.Context(), dir, score.Options{})
	if err != nil {
		return nil, err
	}
	return s.Score(t.Context(), r.queries)
}

func TestStoredRunsStillAnswerHoweverTheyAreSaved(t *testing.T) {
	windows := func(text []byte) []byte {
		return append([]byte("\ufeff"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))...)
	}
	for form, save := range map[string]func([]byte) []byte{
		"as it was":       slices.Clone[[]byte],
		"a mark and CRLF": windows,
		"UTF-16": func(text []byte) []byte {
			text, _ = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().Bytes(windows(text))
			return text
		},
	} {
		for _, r := range []storedRun{looped, pathHead} {
			got, err := r.answer(t, func(name string, content []byte) []byte {
				if filepath.Ext(name) == ".json" {
					return save(content)
				}
				return content
			})
			if diff := cmp.Diff(r.want, got, cmpopts.EquateApprox(0, 1e-4)); diff != "" {
				t.Errorf("%s, %s: %v\n%s", r.name, form, err, diff)
			}
		}
	}
}

func TestADamagedRunIsRefusedByItsFile(t *testing.T) {
	// One bit of each file, whose change leaves it well-formed.
	bits := map[string]string{"run.json": `"leak": 0.02`, "config.json": `"num_attention_heads": 2`, "tokenizer.json": `"max_input_chars_per_word": 100`, "model.safetensors": ""}
	for file, marker := range bits {
		for how, damage := range map[string]func([]byte) []byte{
			"missing": func([]byte) []byte { return nil },
			"empty":   func(b []byte) []byte { return b[:0] },
			"cut":     func(b []byte) []byte { return b[:len(b)-5] },
			"flipped": func(b []byte) []byte {
				b[bytes.LastIndex(b, []byte(marker))+len(marker)-1] ^= 1
				return b
			},
		} {
			_, err := pathHead.answer(t, func(name string, content []byte) []byte {
				if name == file {
					return damage(content)
				}
				return content
			})
			if err == nil || !strings.Contains(err.Error(), file) {
				t.Errorf("%s %s: got %v", file, how, err)
			}
		}
	}
}

// FuzzDescription edits the JSON files of runs without their checksums. What opens must answer or refuse.
func FuzzDescription(f *testing.F) {
	runs, checksums := []storedRun{looped, pathHead, pathHead}, regexp.MustCompile(`(?s),\s*"checksums":.*?}`)
	files := []string{"run.json", "run.json", "config.json"}
	for i, r := range runs {
		f.Add(uint8(i), checksums.ReplaceAll(r.read(f, files[i]), nil))
	}
	f.Add(uint8(0), bytes.Replace(looped.read(f, "run.json"), []byte(`"rules"`), []byte(`"choice"`), 1))
	f.Fuzz(func(t *testing.T, which uint8, text []byte) {
		i := int(which) % len(runs)
		results, err := runs[i].answer(t, func(name string, content []byte) []byte {
			switch name {
			case files[i]:
				return text
			case "run.json":
				return checksums.ReplaceAll(content, nil)
			}
			return content
		})
		if err != nil && strings.Contains(err.Error(), "internal error") || slices.ContainsFunc(results, func(r score.Result) bool {
			return math.IsNaN(r.Probability) || slices.ContainsFunc(r.Scores, math.IsNaN)
		}) {
			t.Errorf("got %v, %v", results, err)
		}
	})
}

func TestLimitsOfARun(t *testing.T) {
	var options []string
	for i := range 300 {
		options = append(options, fmt.Sprint("Option ", i))
	}
	for _, c := range []struct {
		run       storedRun
		opts      score.Options
		query     score.Query
		want      string
		truncated bool
	}{
		{pathHead, score.Options{}, score.Query{Context: "It rains.", Options: options}, "300 options, and MaxOptions is 256", false},
		{pathHead, score.Options{MaxOptions: 300}, score.Query{Context: "It rains.", Options: options}, "<nil>", false},
		{pathHead, score.Options{MaxTokens: 32}, pathHead.queries[0], "<nil>", true},
		{pathHead, score.Options{MaxTokens: 8}, pathHead.queries[0], "tokens without its context", false},
		{pathHead, score.Options{}, score.Query{Context: strings.Repeat(" ", 1<<16) + "It rains.", Options: options[:2]}, "<nil>", true},
		{pathHead, score.Options{}, score.Query{Question: strings.Repeat("Why? ", 1<<16), Options: options[:2]}, "bytes without its context", false},
		{looped, score.Options{MaxTokens: 5}, looped.queries[0], "6 units, and MaxTokens is 5", false},
		{looped, score.Options{}, score.Query{Context: "Dave is big. If someone is big" + strings.Repeat(" and big", 200) + " then they are red.", Question: "Dave is red."}, "sentence 2 has 408 words", false},
	} {
		s, err := score.Open(t.Context(), filepath.Join("testdata", c.run.name), c.opts)
		if err != nil {
			t.Fatal(err)
		}
		results, err := s.Score(t.Context(), []score.Query{c.query})
		if err != nil {
			t.Fatal(err)
		}
		if r := results[0]; !strings.Contains(fmt.Sprint(r.Err), c.want) || r.Truncated != c.truncated {
			t.Errorf("got %v, truncated: %v; want %q, %v", r.Err, r.Truncated, c.want, c.truncated)
		}
	}
}

func TestAPublishedModelForEntailmentAnswersEveryKindOfQuery(t *testing.T) {
	s, err := score.Open(t.Context(), "../internal/encoder/testdata/models/deberta-v2", score.Options{})
	if err != nil {
		t.Fatal(err)
	}
	const context, wet, dry = "It rains.", "The road is wet.", "The road is dry."
	r, err := s.Score(t.Context(), []score.Query{
		{Context: context, Question: wet},
		{Context: context, Question: dry, Prose: true},
		{Context: context, Options: []string{wet, dry}},
		{Context: context, Question: wet, Options: []string{"no", "yes"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	odds := func(p float64) float64 { return p / (1 - p) }
	want := []float64{odds(r[0].Probability) / odds(r[1].Probability), r[0].Probability}
	if diff := cmp.Diff(want, []float64{odds(r[2].Scores[0]), r[3].Scores[1]}, cmpopts.EquateApprox(1e-4, 0)); diff != "" || want[0] == 1 {
		t.Errorf("the answers %v disagree:\n%s", r, diff)
	}
}

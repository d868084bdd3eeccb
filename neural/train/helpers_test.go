package train

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/internal/run"
	"github.com/logictool/logictool/problog/ruletaker"
)

const choiceFile = "testdata/questions.json"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ruleFile generates theories to depth 2.
func ruleFile(t testing.TB, theories int, seed uint64) string {
	var rows []byte
	check(t, ruletaker.Generate(t.Context(), ruletaker.Options{Theories: theories, Depth: 2, Seed: seed}, func(s *ruletaker.Sample) error {
		for _, row := range s.Rows {
			rows = row.AppendJSON(rows)
		}
		return nil
	}))
	path := filepath.Join(t.TempDir(), "rules.jsonl")
	check(t, os.WriteFile(path, rows, 0o666))
	return path
}

func open(t testing.TB, path string) *dataset.Reader {
	in := must(dataset.Open(path, dataset.Options{}))
	t.Cleanup(func() { in.Close() })
	return in
}

func newJob(t testing.TB, path string, start Start) Job {
	in := open(t, path)
	job := Job{Folder: filepath.Join(t.TempDir(), "run"), Data: in, Settings: must(Defaults(in.Kind(), start))}
	job.Settings.PathLayers = 1
	return job
}

func metricsOf(t testing.TB, folder string) (lines []line) {
	for text := range bytes.Lines(must(os.ReadFile(filepath.Join(folder, run.MetricsFile)))) {
		lines = append(lines, line{})
		check(t, json.Unmarshal(text, &lines[len(lines)-1]))
	}
	return lines
}

func weightsOf(folder string) []byte {
	return must(os.ReadFile(filepath.Join(folder, run.WeightsFile)))
}

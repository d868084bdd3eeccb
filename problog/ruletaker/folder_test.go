package ruletaker

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker/generate"
)

// relabel returns how many rows a folder has, and fails if a label of one is not exact.
func relabel(t *testing.T, dir string) (rows int, _ error) {
	in, err := dataset.Open(dir, dataset.Options{})
	if err != nil {
		return 0, err
	}
	defer in.Close()
	var labeller Labeller
	for row, err := range in.Rows() {
		if err != nil {
			return 0, err
		}
		exact, err := labeller.Label(t.Context(), row)
		if exact.Missing = row.Missing; !row.Has(dataset.Steps) {
			exact.Steps, exact.Derivable = nil, false
		}
		if rows++; err != nil || fmt.Sprint(exact) != fmt.Sprint(row) {
			t.Errorf("%s: got %v, %v; want %v", dir, exact, err, row)
		}
	}
	return rows, nil
}

// The folders in testdata/v1 were written in version 1 of the format. Never generate them again.
func TestFoldersOfEarlierReleases(t *testing.T) {
	for name, rows := range map[string]int{"jsonl": 34, "csv": 38, "shards": 14} {
		if got, err := relabel(t, filepath.Join("testdata/v1", name)); err != nil || got != rows {
			t.Errorf("%s: %d rows, %v; want %d", name, got, err, rows)
		}
	}
}

// New data must not put into train a theory that earlier data has in test.
func TestTheoriesKeepTheirSplits(t *testing.T) {
	for _, split := range generate.Splits {
		in, err := dataset.Open("testdata/v1/jsonl", dataset.Options{Split: split})
		if err != nil {
			t.Fatal(err)
		}
		defer in.Close()
		for row, err := range in.Rows() {
			if th, _ := solve(t, row.Context); err != nil || generate.SplitOf(th) != split {
				t.Fatalf("%s was in %s, and now goes to %s (%v)", row.ID, split, generate.SplitOf(th), err)
			}
		}
	}
}

func TestTheSameSeedGivesTheBytesOfEarlierReleases(t *testing.T) {
	var old Manifest
	text, err := os.ReadFile("testdata/v1/jsonl/manifest.json")
	if err = errors.Join(err, json.Unmarshal(text, &old)); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if _, err := Write(t.Context(), old.Settings, Folder{Path: dir, Programs: true}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"train.jsonl", "dev.jsonl", "test.jsonl", "problog-programs/1.pl"} {
		want, _ := os.ReadFile(filepath.Join("testdata/v1/jsonl", name))
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || string(got) != string(want) {
			t.Errorf("%s differs (%v):\n%s", name, err, got)
		}
	}
}

func TestAFolderThatIsNotWholeIsRefused(t *testing.T) {
	version := func(n int) string { return `"version": ` + strconv.Itoa(n) }
	for _, c := range []struct {
		file, want string
		spoil      func(string) string
	}{
		{manifestName, "later logictool", func(s string) string {
			return strings.Replace(s, version(manifestVersion), version(manifestVersion+1), 1)
		}},
		{manifestName, "damaged", func(s string) string { return s[:len(s)/2] }},
		{"train.jsonl", "train.jsonl", func(s string) string { return s[:strings.Index(s, "\n")+1] }},
	} {
		dir := t.TempDir()
		if _, err := Write(t.Context(), Options{Theories: 4, Depth: 1}, Folder{Path: dir, Generator: "logictool"}); err != nil {
			t.Fatal(err)
		}
		text, err := os.ReadFile(filepath.Join(dir, c.file))
		if err = errors.Join(err, os.WriteFile(filepath.Join(dir, c.file), []byte(c.spoil(string(text))), 0o600)); err != nil {
			t.Fatal(err)
		}
		if _, err := relabel(t, dir); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestOfTwoShardsThatRaceTheFirstStays(t *testing.T) {
	for _, force := range []bool{false, true} {
		folder := Folder{Path: filepath.Join(t.TempDir(), "data"), Force: force}
		slow := folder
		slow.Progress = func(int) {
			if _, err := Write(t.Context(), Options{Theories: 2, Shard: 1, Shards: 2}, folder); err != nil {
				t.Error(err)
			}
		}
		_, err := Write(t.Context(), Options{Theories: 2, Shard: 0, Shards: 2}, slow)
		if err == nil || !strings.Contains(err.Error(), "holds shard 1/2") || errors.Is(err, fs.ErrExist) {
			t.Errorf("with force %v: %v", force, err)
		}
	}
}

func TestASkippedTheoryKeepsNoInputAlive(t *testing.T) {
	record := &dataset.Record{ID: strings.Repeat("x", 1000)[:5], Rows: []dataset.Row{{Context: "Al is big or red."}}}
	sample := samplesOf(t, Options{From: func(yield func(*dataset.Record, error) bool) { yield(record, nil) }})[0]
	if sample.Skipped == nil || sample.ID != record.ID || unsafe.StringData(sample.ID) == unsafe.StringData(record.ID) {
		t.Errorf("%+v does not have a copy of the id", sample)
	}
}

package dataset

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func folder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestGeneratedFolder(t *testing.T) {
	row := func(id string) string { return `{"id":"` + id + `","context":"A.","question":"B."}` }
	dir := folder(t, map[string]string{"manifest.json": "{}", "dev.jsonl": "", "test.jsonl": row("c"), "train-10.jsonl": row("b"), "train-2.jsonl": row("a")})
	for split, want := range map[string]string{"": "abc", "train": "ab", "test": "c"} {
		_, records := open(t, dir, Options{Split: split})
		got := ""
		for _, rec := range records {
			got += rec.ID
		}
		same(t, got, want)
	}
	for _, dir := range []string{dir, folder(t, map[string]string{"train.jsonl": row("a")}), filepath.Join(samples, "mutual")} {
		if _, err := Open(dir, Options{Split: "dev"}); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

func TestFolderOfUnlikeFilesIsRefused(t *testing.T) {
	dir := folder(t, map[string]string{"train.csv": "context,question\nA.,B.\n", "dev.csv": "question,context\nB.,A.\n"})
	if _, _, err := collect(Open(dir, Options{})); err == nil || !strings.Contains(err.Error(), "dev.csv:2: this is a table of") {
		t.Error(err)
	}
}

func TestMuTualFolder(t *testing.T) {
	r, records := open(t, filepath.Join(samples, "mutual"), Options{})
	same(t, r.IsFolder(), true)
	q := questionsOf(records)
	same(t, []any{q[0].ID, q[0].Answer, q[1].ID, q[1].Answer, q[1].Text}, []any{"dev_2", 0, "dev_10", 1, ""})

	dir, want := t.TempDir(), withVariants(records)
	w := NewFolderWriter(dir, r)
	for _, rec := range want {
		if err := w.Write(rec); err != nil {
			t.Fatal(err)
		}
	}
	_, got := open(t, dir, Options{})
	same(t, got, want)
	same(t, filepath.Base(got[1].File), want[1].ID+".txt")
}

func TestIDsNeverBecomePaths(t *testing.T) {
	r, records := open(t, folder(t, map[string]string{"a.txt": `{"id":"../../x","text":"A."}`}), Options{})
	dir := t.TempDir()
	if err := NewFolderWriter(dir, r).Write(records[0].Variant(1, []string{"B."})); err != nil {
		t.Fatal(err)
	}
	if _, got := open(t, dir, Options{}); got[0].Source != "../../x" {
		t.Error(got[0])
	}
}

func TestFolderThatIsNotWholeIsRefused(t *testing.T) {
	const row = `{"context":"A.","question":"B."}` + "\n"
	manifest := func(shard, seed int) string {
		return fmt.Sprintf(`{"version":1,"generator":"logictool","settings":{"seed":%d,"shard":%d,"shards":2},
			"splits":[{"name":"train","file":"train.jsonl","rows":2},{"name":"dev","file":"dev.jsonl","rows":0}]}`, seed, shard)
	}
	whole := map[string]string{"0/manifest.json": manifest(0, 1), "0/train.jsonl": row + row, "1/manifest.json": manifest(1, 1), "1/train.jsonl": row + row}
	_, records := open(t, folder(t, whole), Options{Split: "train"})
	same(t, len(records), 4)

	const gone = "-"
	for want, change := range map[string]map[string]string{
		"train.jsonl:2: the file lacks 1 of its records": {"1/train.jsonl": row},
		"train.jsonl is missing":                         {"1/train.jsonl": gone},
		"manifest.json is damaged":                       {"1/manifest.json": manifest(1, 1)[:50]},
		"written by a later logictool":                   {"1/manifest.json": `{"version":2,"generator":"logictool","splits":7}`},
		"shard 0 is missing":                             {"0/manifest.json": gone, "0/train.jsonl": gone},
		"both hold shard 1":                              {"2/manifest.json": manifest(1, 1)},
		"different settings":                             {"1/manifest.json": manifest(1, 2)},
		"2 of the 3 shards like train-0-of-3.jsonl":      {"train-0-of-3.jsonl": row, "train-2-of-3.jsonl": row},
		"shards of different runs":                       {"train-0-of-1.jsonl": row, "train-0-of-2.jsonl": row},
	} {
		files := maps.Clone(whole)
		maps.Copy(files, change)
		maps.DeleteFunc(files, func(_, text string) bool { return text == gone })
		_, _, err := collect(Open(folder(t, files), Options{SkipBad: func(error) {}}))
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSplitWithANameOfItsOwn(t *testing.T) {
	const row = `{"context":"A.","question":"B."}` + "\n"
	files := map[string]string{
		"manifest.json": `{"version":1,"generator":"logictool","splits":[{"name":"deep","file":"deep.jsonl","rows":2}]}`,
		"deep.jsonl":    row + row,
	}
	r, records := open(t, folder(t, files), Options{})
	same(t, []any{len(records), r.IsFolder()}, []any{2, false})
	if _, err := Open(folder(t, files), Options{Split: "train"}); !errors.Is(err, fs.ErrNotExist) {
		t.Error(err)
	}

	files["train.jsonl"] = row
	_, records = open(t, folder(t, files), Options{})
	same(t, len(records), 1)
}

func TestSkipBadInAFolder(t *testing.T) {
	const good = "{\n\"text\": \"A.\"\n}"
	var bad []string
	opts := Options{SkipBad: func(err error) { bad = append(bad, filepath.Base(strings.Split(err.Error(), ": ")[0])) }}
	_, records := open(t, folder(t, map[string]string{"README.txt": "Hello.", "a.txt": good, "b.txt": good[:12], "c.txt": "", "d.TXT": good, "e.txt.gz": good}), opts)
	same(t, []any{len(records), bad}, []any{3, []string{"b.txt:1", "c.txt:1"}})

	if _, _, err := collect(Open(folder(t, map[string]string{"a.txt": "A note.", "b.txt": good}), opts)); err == nil {
		t.Error("the note was kept, and the records skipped")
	}
}

func TestCutSplitIsRefusedByItsOwnName(t *testing.T) {
	const row = `{"context":"A.","question":"B."}` + "\n"
	dir := folder(t, map[string]string{
		"manifest.json": `{"version":1,"generator":"logictool","splits":[{"name":"train","file":"train.jsonl","rows":2},{"name":"dev","file":"dev.jsonl","rows":1}]}`,
		"train.jsonl":   row, "dev.jsonl": row, "dev.csv": "text\nThe user's own.\n",
	})
	if _, _, err := collect(Open(filepath.Join(dir, "train.jsonl"), Options{})); err == nil || !strings.Contains(err.Error(), "lacks 1 of its records") {
		t.Error(err)
	}
	_, records := open(t, dir, Options{Split: "dev"})
	same(t, textsOf(records), []string{"A."})
	same(t, GeneratedFiles(dir), []string{"manifest.json", "train.jsonl", "dev.jsonl"})

	link := filepath.Join(t.TempDir(), "link.jsonl")
	if err := os.Symlink(filepath.Join(dir, "train.jsonl"), link); err != nil {
		t.Skip(err)
	}
	same(t, os.Truncate(link, 0), nil)
	if _, _, err := collect(Open(link, Options{})); err == nil || !strings.Contains(err.Error(), "lacks 2 of its records") {
		t.Error(err)
	}
}

func TestFolderOfParquetShards(t *testing.T) {
	shard := func(text string) string {
		r, records := read(t, text, Options{})
		return convert(t, r, Parquet, records)
	}
	hub := folder(t, map[string]string{
		"README.md": "A data set.", "dataset_infos.json": "{}", "data/validation-00000-of-00001.parquet": shard("C."),
		"data/train-00000-of-00002.parquet": shard("A."), "data/train-00001-of-00002.parquet": shard("B."),
	})
	for split, want := range map[string]string{"": "A.B.C.", "train": "A.B.", "dev": "C."} {
		_, records := open(t, hub, Options{Split: split})
		same(t, strings.Join(textsOf(records), ""), want)
	}
	if _, err := OpenHeldOut(hub, Options{Split: "test"}); err == nil {
		t.Error("the training split was taken for a test")
	}
	_, records, err := collect(OpenHeldOut(folder(t, map[string]string{"part-10.parquet": shard("B."), "part-2.parquet": shard("A."), "_SUCCESS": ""}), Options{Split: "test"}))
	same(t, []any{textsOf(records), err}, []any{[]string{"A.", "B."}, nil})
	if _, err := Open(folder(t, map[string]string{"easy.parquet": shard("A."), "hard.parquet": shard("B.")}), Options{}); err == nil {
		t.Error("two data sets were mixed")
	}
}

func TestOnlyOurVariantsAreOurs(t *testing.T) {
	dir := folder(t, map[string]string{
		"a.txt": `{"id":"a","text":"A."}`, "a-v1-0a0a0a.txt": `{"id":"a-v1-0a0a0a","text":"B.","source":"a"}`,
		"notes-v2-201224.txt": "Mine.", "plan-v1-202401.json": `{"id":"plan"}`,
	})
	same(t, VariantFiles(dir), []string{"a-v1-0a0a0a.txt"})
}

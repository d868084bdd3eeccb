package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/logictool/logictool/internal/atomicfile"
)

var (
	splits = []string{"train", "dev", "test"}
	// splitFile matches a split or a shard of one, as generators and Hugging Face name them.
	splitFile  = regexp.MustCompile(`^(?:(train|dev|test)\b.*\.(?:jsonl|csv|parquet)|val(?:id|idation)?\b.*\.parquet)(?:\.gz)?$`)
	recordFile = regexp.MustCompile(`(?i)\.(txt|json)(\.gz)?$`)
)

// undivided is the split of shards that are not named for one, such as part-0.parquet.
const undivided = "*"

// splitOf returns the split that a file holds, or "".
func splitOf(name string) string {
	if m := splitFile.FindStringSubmatch(name); m != nil {
		return cmp.Or(m[1], "dev")
	}
	return ""
}

// stemOf returns a path without its extension, and without ".gz".
func stemOf(path string) string {
	path = strings.TrimSuffix(path, ".gz")
	return strings.TrimSuffix(path, filepath.Ext(path))
}

type noSplitError string

func (e noSplitError) Error() string {
	return fmt.Sprintf("the folder has no records for %s; name a file in it", string(e))
}

func (noSplitError) Is(target error) bool { return target == fs.ErrNotExist }

// A folderFile is a file to read.
type folderFile struct {
	path    string
	split   string // that it holds, or "" for a file of one record
	records int    // that it must at least have
}

// folderFiles returns the files to read in a folder.
func folderFiles(dir, split string) ([]folderFile, error) {
	l, err := listFolder(dir, split)
	if err == nil && l.splits == nil {
		l.splits, err = shardFiles(dir, l.folders, split)
	}
	if err != nil {
		return nil, err
	}
	if l.splits != nil {
		return splitFiles(l.splits, split)
	}
	if i := slices.IndexFunc(l.folders, func(name string) bool { return name == split || split == "dev" && name == "validation" }); i >= 0 {
		return folderFiles(filepath.Join(dir, l.folders[i]), "")
	}
	hasSplitFolders := slices.ContainsFunc(l.folders, func(name string) bool { return slices.Contains(splits, name) })
	inData, _ := fs.Glob(os.DirFS(dir), "data/*.parquet") // as in a repository of Hugging Face
	switch {
	case inData != nil:
		return folderFiles(filepath.Join(dir, "data"), split)
	case hasSplitFolders && split == "":
		return nil, fmt.Errorf("this holds the folders %s; name one of them", quoteAll(l.folders))
	case l.records == nil && l.parts == nil && !hasSplitFolders:
		return nil, errors.New("the folder holds no data; name a file, or a folder that a generator wrote, or one of Parquet shards, or one with a .txt or .json file for each record")
	case hasSplitFolders, split != "" && split != "train": // or a model would be validated on what it trained on
		return nil, noSplitError(split)
	}
	files, check := l.records, checkRecordFiles
	if l.parts != nil {
		files, check = l.parts, checkParts
	}
	slices.SortFunc(files, func(a, b folderFile) int { return naturally(a.path, b.path) })
	return files, cmp.Or(check(files), checkShardFiles(files))
}

// shardFiles returns the files of splits in those of folders that are the shards of one run.
func shardFiles(dir string, folders []string, split string) (files []folderFile, err error) {
	shards, err := shardFolders(dir, folders)
	for _, name := range shards {
		l, err := listFolder(filepath.Join(dir, name), split)
		if err != nil {
			return nil, err
		}
		files = append(files, l.splits...)
	}
	return files, err
}

func checkRecordFiles(files []folderFile) error {
	for _, f := range files {
		switch stem := stemOf(strings.ToLower(filepath.Base(f.path))); {
		case stem == "dataset_info":
			return errors.New("this is a folder from save_to_disk; load it, and export it with to_parquet")
		case slices.Contains(splits, stem): // train.json and val.json must not be mixed
			return fmt.Errorf("the folder holds whole splits; name one file, such as %s", f.path)
		}
	}
	return nil
}

// checkParts requires names that are alike up to their first digit, since others may be different splits.
func checkParts(files []folderFile) error {
	start := func(f folderFile) string {
		name := filepath.Base(f.path)
		return name[:strings.IndexAny(name+"0", "0123456789")]
	}
	if i := slices.IndexFunc(files, func(f folderFile) bool { return start(f) != start(files[0]) }); i >= 0 {
		return fmt.Errorf("%s and %s are not shards of one data set; name one file", filepath.Base(files[0].path), filepath.Base(files[i].path))
	}
	return nil
}

// A listing is the entries of a folder, by what they hold.
type listing struct {
	splits  []folderFile
	parts   []folderFile // Parquet that is not named for a split
	records []folderFile // one each
	folders []string
}

// listFolder fails if the folder, or the split that is wanted of it, is known not to be whole.
func listFolder(dir, split string) (l listing, err error) {
	if err := atomicfile.CheckWhole(dir); err != nil {
		return l, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return l, err
	}
	m, err := readManifest(dir)
	if err != nil {
		return l, err
	}
	var named []folderFile // for a split other than train, dev or test
	for _, e := range entries {
		name := e.Name()
		switch file := (folderFile{path: filepath.Join(dir, name), split: splitOf(name)}); {
		case strings.HasPrefix(name, "."), name == manifestName, strings.HasPrefix(strings.ToLower(name), "readme"):
		case e.IsDir(), e.Type()&fs.ModeSymlink != 0 && isFolder(file.path):
			l.folders = append(l.folders, name)
		case m.hasOtherForm(name):
		case file.split != "":
			l.splits = append(l.splits, file)
		case m.splitIn(name) != "":
			file.split = m.splitIn(name)
			named = append(named, file)
		case FormatOf(name) == Parquet:
			file.split = undivided
			l.parts = append(l.parts, file)
		case recordFile.MatchString(name):
			l.records = append(l.records, file)
		}
	}
	if l.splits != nil && named != nil { // the manifest describes only the file that is left aside
		return l, nil
	}
	l.splits = append(l.splits, named...)
	return l, m.expect(dir, split, l.splits)
}

func splitFiles(files []folderFile, split string) ([]folderFile, error) {
	slices.SortFunc(files, func(a, b folderFile) int {
		return cmp.Or(slices.Index(splits, a.split)-slices.Index(splits, b.split), naturally(a.path, b.path))
	})
	files = slices.DeleteFunc(files, func(f folderFile) bool { return split != "" && f.split != split })
	if len(files) == 0 {
		return nil, noSplitError(split)
	}
	seen := map[string]string{}
	for _, f := range files {
		stem := stemOf(f.path)
		if twin, ok := seen[stem]; ok {
			return nil, fmt.Errorf("%s and %s may hold the same rows; name one of them", filepath.Base(twin), filepath.Base(f.path))
		}
		seen[stem] = f.path
	}
	return files, checkShardFiles(files)
}

// naturally orders names as people do: dev_2 before dev_10.
func naturally(a, b string) int {
	a, b = strings.TrimSuffix(a, filepath.Ext(a)), strings.TrimSuffix(b, filepath.Ext(b))
	digits := func(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }
	for a != "" && b != "" {
		n, m := max(digits(a), 1), max(digits(b), 1)
		if order := cmp.Or(n-m, strings.Compare(a[:n], b[:m])); order != 0 {
			return order
		}
		a, b = a[n:], b[m:]
	}
	return len(a) - len(b)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

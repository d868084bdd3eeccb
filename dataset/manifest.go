package dataset

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/internal/textfile"
)

const (
	manifestName    = "manifest.json"
	manifestVersion = 1
	ignoreManifest  = "or delete " + manifestName + " to use what is there"
)

// A manifest is the part of a generator's manifest.json that tells whether its folder is whole.
type manifest struct {
	Version   int
	Generator string
	Format    string
	Settings  map[string]any
	Files     []string // what else in the folder a generator wrote
	Splits    []listedSplit
}

type listedSplit struct {
	Name, File      string
	Rows, Questions int // a generator gives one of them
}

// readManifest returns an empty manifest if dir has none, or another program's.
func readManifest(dir string) (manifest, error) {
	path := filepath.Join(dir, manifestName)
	text, err := textfile.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return manifest{}, nil
	}
	var m manifest
	if err == nil {
		err = json.Unmarshal([]byte(text), &m)
	}
	_, isJSON := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case (err == nil || isJSON) && !strings.HasPrefix(m.Generator, "logictool"):
		return manifest{}, nil
	case m.Version > manifestVersion:
		return m, fmt.Errorf("%s has version %d, and was written by a later logictool; upgrade this one", path, m.Version)
	case err != nil:
		return m, fmt.Errorf("%s is damaged (%w); copy or generate the folder again, %s", path, err, ignoreManifest)
	}
	return m, nil
}

// GeneratedFiles returns the names in dir that its manifest.json says a generator
// wrote: the manifest itself, the file of each split, and those under "files".
func GeneratedFiles(dir string) []string {
	m, err := readManifest(dir)
	if err != nil || m.Generator == "" {
		return nil
	}
	names := append(m.Files, manifestName)
	for _, s := range m.Splits {
		names = append(names, s.File)
	}
	return names
}

// splitIn returns the split that m lists for the file of that name, or "".
func (m manifest) splitIn(name string) string {
	for _, s := range m.Splits {
		if strings.TrimSuffix(name, ".gz") == s.File {
			return s.Name
		}
	}
	return ""
}

// promisedRecords returns how many records the manifest beside a file lists for it, or 0.
// For a link with no such manifest, it is the one beside the file that it leads to.
func promisedRecords(path string) int {
	m, _ := readManifest(filepath.Dir(path)) // a file that is named needs no manifest
	file := []folderFile{{path: path}}
	_ = m.expect("", m.splitIn(filepath.Base(path)), file) // nor the other files
	if target, err := filepath.EvalSymlinks(path); err == nil && target != path && file[0].records == 0 {
		return promisedRecords(target)
	}
	return file[0].records
}

// hasOtherForm reports whether m lists dev.jsonl, say, where name is dev.csv, which a generator then did not write.
func (m manifest) hasOtherForm(name string) bool {
	return m.splitIn(name) == "" && slices.ContainsFunc(m.Splits, func(s listedSplit) bool { return stemOf(s.File) == stemOf(name) })
}

// expect gives each of files, which are in dir, the number of records that m lists for it.
func (m manifest) expect(dir, split string, files []folderFile) error {
	for _, s := range m.Splits {
		i := slices.IndexFunc(files, func(f folderFile) bool { return strings.TrimSuffix(filepath.Base(f.path), ".gz") == s.File })
		switch n := max(s.Rows, s.Questions); {
		case i >= 0:
			files[i].records = n
		case n > 0 && (split == "" || split == s.Name):
			return fmt.Errorf("%s is missing; copy or generate it again, %s", filepath.Join(dir, s.File), ignoreManifest)
		}
	}
	return nil
}

// shardFolders returns the folders in dir that are the shards of one run, which must all be there.
func shardFolders(dir string, folders []string) ([]string, error) {
	byShard := map[int]string{}
	var first manifest
	var firstName string
	count := 0
	for _, name := range folders {
		m, err := readManifest(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		index, _ := m.Settings["shard"].(float64)
		shards, _ := m.Settings["shards"].(float64)
		if shards < 1 {
			continue
		}
		if delete(m.Settings, "shard"); count == 0 {
			first, firstName, count = m, name, int(shards)
		}
		if m.Format != first.Format || !reflect.DeepEqual(m.Settings, first.Settings) {
			return nil, fmt.Errorf("the shards in %q and %q were made with different settings; move one away", firstName, name)
		}
		if twin, seen := byShard[int(index)]; seen {
			return nil, fmt.Errorf("%q and %q both hold shard %v; move one away", twin, name, index)
		}
		byShard[int(index)] = name
	}
	for i := range count {
		if byShard[i] == "" {
			return nil, option.Errorf("shard %d is missing; generate it with {Shard} %[1]d/%d", i, count)
		}
	}
	return slices.Collect(maps.Values(byShard)), nil
}

var shardName = regexp.MustCompile(`^(.*)\b\d+-of-(\d+)\b`)

// checkShardFiles requires all eight of train-0-of-8.jsonl and its like, and none of another run.
func checkShardFiles(files []folderFile) error {
	found, wanted := map[string][]string{}, map[string]int{}
	for _, f := range files {
		if m := shardName.FindStringSubmatch(filepath.Base(f.path)); m != nil {
			n, _ := strconv.Atoi(m[2])
			stem := filepath.Join(filepath.Dir(f.path), m[1])
			if found[stem] != nil && wanted[stem] != n {
				return fmt.Errorf("%s and %s are shards of different runs; move one run away", found[stem][0], filepath.Base(f.path))
			}
			found[stem], wanted[stem] = append(found[stem], filepath.Base(f.path)), n
		}
	}
	for _, stem := range slices.Sorted(maps.Keys(found)) {
		if len(found[stem]) != wanted[stem] {
			return fmt.Errorf("there are %d of the %d shards like %s; make the missing ones, or name one file", len(found[stem]), wanted[stem], found[stem][0])
		}
	}
	return nil
}

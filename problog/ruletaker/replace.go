package ruletaker

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/atomicfile"
)

// refuseOtherShard keeps the tasks of one job, whose files have the same names, from replacing each other's.
func (o *Options) refuseOtherShard(dir string) error {
	if s := earlierManifest(dir).Settings; o.Shards > 1 && s.Shards > 1 && s.Shard != o.Shard {
		return fmt.Errorf("this holds shard %d/%d; give each shard its own folder, such as %s",
			s.Shard, s.Shards, filepath.Join(dir, strconv.Itoa(o.Shard)))
	}
	return nil
}

// claim lets the new files replace those of an earlier run, and no others. A run
// for one split leaves the other splits, which its manifest then lists as ours.
func (w *writer) claim(dir *atomicfile.Dir) error {
	planned := []string{manifestName}
	for _, split := range w.manifest.Splits {
		planned = append(planned, split.File)
	}
	if w.Programs {
		planned = append(planned, programsName)
	}
	stays := func(name string) bool {
		isSameSplit := strings.HasPrefix(name, w.options.Split+".jsonl") || strings.HasPrefix(name, w.options.Split+".csv")
		return w.options.Split != "" && !isSameSplit && !slices.Contains(planned, name)
	}
	for _, name := range earlierFiles(w.Path) {
		if _, err := os.Stat(filepath.Join(w.Path, name)); err == nil && stays(name) {
			w.manifest.Files = append(w.manifest.Files, name)
		}
	}
	return dir.ReplaceOnly(func(path string) []string { return slices.DeleteFunc(earlierFiles(path), stays) }, planned...)
}

// earlierFiles lists what an earlier run wrote. A split that has grown since is
// the user's, and so is a folder of programs that holds anything else.
func earlierFiles(dir string) []string {
	names := dataset.GeneratedFiles(dir)
	if len(names) == 0 {
		return nil
	}
	for _, split := range earlierManifest(dir).Splits {
		if linesOf(filepath.Join(dir, split.File)) > split.Rows+count(filepath.Ext(split.File) == ".csv") {
			names = slices.DeleteFunc(names, func(name string) bool { return name == split.File })
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == programsName })
	if ours, others := programsIn(dir); len(ours) > 0 && others == 0 {
		names = append(names, programsName)
	}
	return names
}

// earlierManifest is empty if the folder has none, or a damaged one.
func earlierManifest(dir string) (m Manifest) {
	if text, err := os.ReadFile(filepath.Join(dir, manifestName)); err == nil {
		_ = json.Unmarshal(text, &m)
	}
	return m
}

func linesOf(path string) (lines int) {
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	scanner := bufio.NewScanner(file)
	for scanner.Buffer(nil, dataset.DefaultMaxRecord); scanner.Scan(); {
		lines += count(len(scanner.Bytes()) > 0)
	}
	return lines
}

// programsIn returns the programs that a run wrote, as their first comments show, and counts the other files beside them.
func programsIn(dir string) (ours []string, others int) {
	entries, _ := os.ReadDir(filepath.Join(dir, programsName))
	for _, e := range entries {
		path := filepath.Join(dir, programsName, e.Name())
		if text, _ := os.ReadFile(path); programName.MatchString(e.Name()) && bytes.HasPrefix(text, []byte("% question(1) is ")) {
			ours = append(ours, path)
		}
	}
	return ours, len(entries) - len(ours)
}

var programName = regexp.MustCompile(`^\d+(-q\d+)?\.pl$`)

// removeStalePrograms removes those of an earlier run that a user's file has kept in their folder.
func (w *writer) removeStalePrograms() (err error) {
	if w.Programs || w.options.Split != "" {
		return nil
	}
	stale, _ := programsIn(w.Path)
	for _, path := range stale {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}

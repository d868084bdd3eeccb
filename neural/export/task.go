package export

import (
	"bytes"
	"context"
	_ "embed" // the task's two fixed files
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/atomicfile"
)

var (
	//go:embed task/task.yaml
	taskConfig string
	//go:embed task/task.py
	taskCode string
)

const configFile, codeFile, dataFile = "task.yaml", "task.py", "test.jsonl"

// TaskName returns the name by which lm-evaluation-harness knows the task in a folder.
func TaskName(dir string) string {
	if whole, err := filepath.Abs(dir); err == nil {
		dir = whole
	}
	return "logictool_" + regexp.MustCompile(`\W`).ReplaceAllString(filepath.Base(dir), "_")
}

// WriteTask makes a folder with a task for lm-evaluation-harness, which needs nothing else of ours and may be moved.
// It returns the number of questions. With force it replaces an earlier task, and no other file.
func (e *Exporter) WriteTask(ctx context.Context, in *dataset.Reader, path string, force bool) (int, error) {
	dir, err := atomicfile.CreateDir(path, force)
	if err != nil {
		return 0, err
	}
	defer dir.Abort()
	if err := dir.ReplaceOnly(taskFiles, configFile, codeFile, dataFile); err != nil {
		return 0, err
	}
	for name, text := range map[string]string{configFile: strings.Replace(taskConfig, "NAME", TaskName(path), 1), codeFile: taskCode} {
		if err := atomicfile.WriteFile(filepath.Join(dir.Path(), name), []byte(text), false); err != nil {
			return 0, err
		}
	}
	data, err := atomicfile.Create(filepath.Join(dir.Path(), dataFile), false)
	if err != nil {
		return 0, err
	}
	defer data.Abort()
	out := json.NewEncoder(data)
	out.SetEscapeHTML(false)
	e.For = LMEval
	n, err := e.Write(ctx, in, out.Encode)
	if err == nil {
		err = data.Commit()
	}
	if err != nil {
		return 0, err
	}
	return n, dir.Commit()
}

// taskFiles lists the files of the task in dir, if its first line says that we wrote it.
func taskFiles(dir string) []string {
	mark, _, _ := strings.Cut(taskConfig, "\n")
	if config, err := os.ReadFile(filepath.Join(dir, configFile)); err != nil || !bytes.HasPrefix(config, []byte(mark)) {
		return nil
	}
	return []string{configFile, codeFile, dataFile}
}

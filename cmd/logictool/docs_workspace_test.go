package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/logictool/logictool/internal/testenv"
)

// A workspace is the folder of a reader of the docs. It has small files under the names that the docs use.
type workspace struct {
	t   *testing.T
	dir string
	env []string
}

// newWorkspace unpacks testdata/docs/files.txtar, and NAME.txtar if there is one.
func newWorkspace(t *testing.T, name string) workspace {
	cache := t.TempDir()
	w := workspace{t, t.TempDir(), []string{"XDG_CACHE_HOME=" + cache, "HOME=" + cache, "LocalAppData=" + cache}}
	for _, file := range []string{"train.json", "val.json", "test.json", "reclor/val.json", "reclor/test.json"} {
		copyFile(t, root+"/fixtures/questions.json", w.path(file), "sample_", "val_")
	}
	for _, folder := range []string{"examples", "fixtures"} {
		w.check(os.CopyFS(w.path(folder), os.DirFS(filepath.Join(root, folder))))
	}
	for _, archive := range []string{"files", name} {
		files, err := txtar.ParseFile("testdata/docs/" + archive + ".txtar")
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		w.check(err)
		for _, f := range files.Files {
			writeFile(t, w.path(f.Name), string(f.Data))
		}
	}
	return w
}

func (w workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w workspace) has(name string) bool {
	_, err := os.Stat(w.path(name))
	return err == nil
}

func (w workspace) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// copyFile replaces old with new on the way, for each such pair.
func copyFile(t *testing.T, from, to string, oldNew ...string) {
	t.Helper()
	text, err := os.ReadFile(from)
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, to, strings.NewReplacer(oldNew...).Replace(string(text)))
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

var (
	ruleData  = regexp.MustCompile(`logictool \w+ (data|rulebert)\b`)
	runScorer = regexp.MustCompile(`--(?:scorer|filter) (\w+)(?: |$)`)
	hubScorer = regexp.MustCompile(`--(?:scorer|filter) ([\w-]+/[\w.-]+)`)
	serverURL = regexp.MustCompile(`https?://\S+`)
	length    = regexp.MustCompile(` --(minutes|steps|epochs) \S+`)
	size      = regexp.MustCompile(`--(theories|questions) \d+`)
)

// try runs a shrunk command line, after providing the data, the runs and the server that it takes for granted.
func (w workspace) try(line string) string {
	w.t.Helper()
	line = strings.Replace(line, "go run ./cmd/logictool", "logictool", 1)
	if strings.Contains(line, "python3") {
		testenv.Peer(w.t, "python3")
	}
	onRules := ruleData.MatchString(line)
	if onRules {
		w.provide("data", generatedData)
	}
	for _, name := range []string{"dev.csv", "d5-dev.csv"} {
		if slices.Contains(strings.Fields(line), name) && !w.has(name) {
			copyFile(w.t, filepath.Join(generatedCSV.folder(w.t), "train.csv"), w.path(name))
		}
	}
	for _, m := range runScorer.FindAllStringSubmatch(line, -1) {
		switch {
		case m[1] == "exact":
		case onRules:
			w.provide(m[1], ruleRun)
		default:
			w.provide(m[1], choiceRun)
		}
	}
	for _, m := range hubScorer.FindAllStringSubmatch(line, -1) {
		if !w.has(m[1]) { // a model that would have to be downloaded
			line = strings.Replace(line, m[1], "http://mock", 1)
		}
	}
	if serverURL.MatchString(line) {
		url := w.chatServer()
		if !strings.Contains(line, "--model") {
			url += "#mock"
		}
		line = serverURL.ReplaceAllLiteralString(line, url)
	}
	return shell(w.t, w.dir, shrunk(line), w.env...)
}

// chatServer returns the address of a server that always gives the same option, or the same probability.
func (w workspace) chatServer() string {
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		reply := "B"
		if body, _ := io.ReadAll(in.Body); bytes.Contains(body, []byte("What is the probability")) {
			reply = "0.5"
		}
		out.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(out, `{"model":"mock","choices":[{"finish_reason":"stop","message":{"content":%q}}]}`, reply)
	}))
	w.t.Cleanup(server.Close)
	return server.URL
}

// provide copies a sample into the workspace, unless the page has made its own.
func (w workspace) provide(name string, s *sample) {
	w.t.Helper()
	if !w.has(name) {
		w.check(os.CopyFS(w.path(name), os.DirFS(s.folder(w.t))))
	}
}

// A sample is a folder that several pages need. It is made once, by a line that writes "out".
type sample struct {
	line string
	once sync.Once
	path string
}

var (
	generatedData = &sample{line: "logictool gen-ruletaker-pro -o out --theories 30 --depth 2"}
	generatedCSV  = &sample{line: "logictool gen-ruletaker-pro -o out --theories 30 --format csv"}
	ruleRun       = &sample{line: generatedData.line + " && mv out data && " + shrunk("logictool train data -o out")}
	choiceRun     = &sample{line: shrunk("logictool train train.json -o out")}
)

// samplesDir lasts as long as the tests do.
var samplesDir string

func (s *sample) folder(t *testing.T) string {
	t.Helper()
	s.once.Do(func() {
		dir, err := os.MkdirTemp(samplesDir, "") //nolint:usetesting // it outlives this test
		if err != nil {
			t.Fatal(err)
		}
		copyFile(t, root+"/fixtures/questions.json", filepath.Join(dir, "train.json"))
		shell(t, dir, s.line)
		s.path = filepath.Join(dir, "out")
	})
	return cmp.Or(s.path, "a sample that another test failed to make")
}

// shrunk returns a line that takes under a second and downloads nothing.
func shrunk(line string) string {
	line = size.ReplaceAllString(line, "--$1 30")
	switch {
	case strings.HasPrefix(line, "logictool quickstart"):
		line += " --theories 100 --minutes 0.001"
	case strings.HasPrefix(line, "logictool train"):
		line = length.ReplaceAllString(line, "") + " --steps 2 --batch 2"
		if strings.Contains(line, "--preset") || strings.Contains(line, "--encoder") || !ruleData.MatchString(line) {
			line += " --freeze 1"
			if !strings.Contains(line, "--init") {
				line += " --encoder tiny"
			}
		}
	}
	return line
}

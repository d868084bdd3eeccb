package main

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/logictool/logictool/internal/testenv"
)

const root = "../.."

var (
	// A block of commands, and the block of their output if one follows at once.
	shownBlock = regexp.MustCompile("(?ms)^```sh\n([^`]*)^```\n(?:\n```\n([^`]*)^```\n)?")
	// A file that a page shows, with its name after the language.
	shownFile = regexp.MustCompile("(?ms)^```\\w+ ([\\w./-]+)\n(.*?)^```$")

	measurement = regexp.MustCompile(`go run \./tools/(bench|experiments) `)
	// .ci/full builds, installs, tests and runs the Python trainers, cluster_test.go runs the Slurm script, and a card is not at hand.
	checkedElsewhere = regexp.MustCompile(`go (test|build|install) |--device cuda|` +
		`^(export|sbatch|kubectl|pip|python|lm_eval|\./logictool doctor|(bash )?\.ci/\w+)\b`)
)

// An example is a command line that a page shows.
type example struct{ line, output string }

// pages returns the text of the README and of each page in docs, by path.
func pages(t *testing.T) map[string]string {
	paths, err := filepath.Glob(root + "/docs/*.md")
	if err != nil || len(paths) == 0 {
		t.Fatal("no docs:", err)
	}
	all := map[string]string{}
	for _, path := range append(paths, filepath.Join(root, "README.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = strings.ReplaceAll(string(text), "\r", "")
	}
	return all
}

func examples(page string) (all []example) {
	for _, block := range shownBlock.FindAllStringSubmatch(page, -1) {
		for line := range strings.Lines(strings.ReplaceAll(block[1], "\\\n", "")) {
			if line, _, _ = strings.Cut(strings.TrimSpace(line), "  # "); line != "" {
				all = append(all, example{line: line})
			}
		}
		all[len(all)-1].output = block[2]
	}
	return all
}

func TestTheCommandsOfTheDocs(t *testing.T) {
	t.Parallel()
	for path, page := range pages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t, strings.TrimSuffix(filepath.Base(path), ".md"))
			for _, file := range shownFile.FindAllStringSubmatch(page, -1) {
				writeFile(t, w.path(file[1]), file[2])
			}
			for _, e := range examples(page) {
				if measurement.MatchString(e.line) || checkedElsewhere.MatchString(e.line) {
					continue
				}
				if got := w.try(e.line); e.output != "" && strings.TrimSpace(got) != strings.TrimSpace(e.output) {
					t.Errorf("%s prints\n%s\nand the page shows\n%s", e.line, got, e.output)
				}
			}
		})
	}
}

func TestEachCommandsHelpHasAnExampleThatRuns(t *testing.T) {
	t.Parallel()
	for _, command := range commands() {
		t.Run(command.Name, func(t *testing.T) {
			t.Parallel()
			found := false
			for line := range strings.Lines(command.Description) {
				if strings.HasPrefix(line, "   ") && strings.Contains(line, "logictool "+command.Name) {
					found = true
					newWorkspace(t, "help-"+command.Name).try(strings.TrimSpace(line))
				}
			}
			if !found {
				t.Error("the help shows no example")
			}
		})
	}
}

// The benchmarks and studies run here for a moment each, and their figures are not looked at.
func TestTheMeasurementsOfTheDocs(t *testing.T) {
	const model = " sentence-transformers/all-MiniLM-L6-v2"
	data := testenv.Data(t, ".")
	testenv.TorchPython(t)
	testenv.Pretrained(t)
	testenv.Peer(t, "swipl")
	testenv.Peer(t, "problog")
	dir := t.TempDir()
	copyFile(t, filepath.Join(data, "problog-bench/grid_0004.pl"), filepath.Join(dir, "programs/grid_0004.pl"))
	shrink := strings.NewReplacer(
		"LOGICTOOL_DATA=data ", "", "LOGICTOOL_TORCH_PYTHON=venv/bin/python ", "",
		"reclor/train.json", "fixtures/questions.json", "ruletaker-pro/d5-dev.csv", "fixtures/formats/ruletaker-pro.csv", " [FILE...]", "",
		`"$LOGICTOOL_DATA/problog-bench"`, shellWord(filepath.Join(dir, "programs")),
		"bnlearn/*.bif.gz", "tools/bench/testdata/lawn.bif",
		"bench prolog", "bench prolog tak", "bench pytorch", "bench pytorch"+model, "bench path", "bench path"+model,
		"experiments ", "experiments -scale 0.01 -seeds 1 -encoder tiny ", " DIR", ` "$STUDY"`)
	for _, page := range pages(t) {
		for _, e := range examples(page) {
			if measurement.MatchString(e.line) && !checkedElsewhere.MatchString(e.line) {
				t.Run(strings.Fields(measurement.Split(e.line, 2)[1])[0], func(t *testing.T) {
					if out := shell(t, root, shrink.Replace(e.line), "STUDY="+t.TempDir()); !strings.Contains(out, "\n|---|") {
						t.Errorf("%s prints no table:\n%s", e.line, out)
					}
				})
			}
		}
	}
}

// shell runs a line that must succeed, and returns its standard output.
func shell(t *testing.T, dir, line string, env ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), testenv.Peer(t, "bash"), "-o", "pipefail", "-c", line)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &stderr, append(os.Environ(), env...)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, cmp.Or(stderr.String(), string(out)))
	}
	t.Logf("%.2f s of CPU: %s", (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), line)
	return string(out)
}

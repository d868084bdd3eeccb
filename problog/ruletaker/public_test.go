package ruletaker

import (
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/testenv"
	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

func publicRows(t testing.TB, name string) (rows []dataset.Row) {
	t.Helper()
	r, err := dataset.Open(testenv.Data(t, name), dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	for row, err := range r.Rows() {
		if err != nil {
			t.Fatal(err)
		}
		rows = append(rows, row)
	}
	return rows
}

// Line n of an exact.txt file is what ProbLog gives for row n, or why it gives nothing.
func TestPublishedRowsAgreeWithProbLog(t *testing.T) {
	for _, name := range []string{"ruletaker-pro/d1-dev", "ruletaker-pro/d5-dev"} {
		text, err := os.ReadFile(testenv.Data(t, name+".exact.txt"))
		if err != nil {
			t.Fatal(err)
		}
		answers := strings.Fields(string(text))
		var labeller Labeller
		for i, row := range publicRows(t, name+".csv") {
			got, err := labeller.Label(t.Context(), row)
			if labeller.Source(row) != Published {
				t.Errorf("%s, row %d is not known as published: %s", name, i+1, row.Context)
			}
			want, notNumber := strconv.ParseFloat(answers[i], 64)
			switch {
			case answers[i] == "stacked" && errors.Is(err, english.ErrStacked):
			case answers[i] == "cycle" && (err == nil || errors.Is(err, proof.ErrLoop)): // ProbLog refuses more than it must
			case errors.Is(err, proof.ErrLoop) && undefinedInSomeWorld(t, row): // and it overlooks some loops
				t.Logf("%s, row %d: ProbLog gives %s for a fact that is undefined", name, i+1, answers[i])
			case notNumber != nil || err != nil || math.Abs(got.Proba-want) > 1e-7:
				t.Errorf("%s, row %d: got %v, %v; want %s", name, i+1, got.Proba, err, answers[i])
			}
		}
	}
}

func undefinedInSomeWorld(t *testing.T, row dataset.Row) bool {
	th, _ := solve(t, row.Context)
	question, err := ParseQuestion(row.Question)
	for i := range th.Sentences { // one possible world is enough: that in which a single rule never fires
		world := theory.Theory{Sentences: slices.Clone(th.Sentences)}
		for j := range world.Sentences {
			s := &world.Sentences[j]
			if s.Probability = math.Ceil(s.Probability); i == j {
				s.Probability = math.Floor(th.Sentences[j].Probability)
			}
		}
		if _, undefined, _ := enumerate(&world); err == nil && undefined[question.Fact] {
			return true
		}
	}
	return false
}

func TestRuleTakerLabels(t *testing.T) {
	for name, atLeast := range map[string]int{"pararule/depth-2-test.jsonl": 2708, "ruletaker/depth-5-test.jsonl": 19704} {
		var labeller Labeller
		answered := 0
		for _, row := range publicRows(t, name) {
			got, err := labeller.Label(t.Context(), row)
			if errors.Is(err, proof.ErrLoop) {
				continue
			}
			if answered++; err != nil || got.Label != row.Label {
				t.Errorf("%s, %s: got %v, %v; want %v", name, row.ID, got.Label, err, row.Label)
			}
		}
		t.Logf("%s: %d answered", name, answered)
		if answered < atLeast {
			t.Errorf("%s: %d answered, want at least %d", name, answered, atLeast)
		}
	}
}

func TestGeneratedLabelsAgreeWithProbLog(t *testing.T) {
	problog := testenv.Peer(t, "problog")
	for name, o := range map[string]Options{
		"adverbs":  {Theories: 40, Depth: 5},
		"numbers":  {Theories: 20, Depth: 7, Wording: english.Numbers},
		"rulebert": {Theories: 20, Depth: 4, Rules: familyRules(t)},
	} {
		dir := filepath.Join(t.TempDir(), name)
		if _, err := Write(t.Context(), o, Folder{Path: dir, Programs: true}); err != nil {
			t.Fatal(err)
		}
		programs, _ := filepath.Glob(filepath.Join(dir, programsName, "*.pl"))
		if len(programs) != o.Theories {
			t.Fatalf("%s: %d programs", name, len(programs))
		}
		for _, program := range programs {
			compareWithProbLog(t, problog, program)
		}
	}
}

var claim = regexp.MustCompile(`(?m)^% (question\(\d+\)) is (\S+) `)

func compareWithProbLog(t *testing.T, problog, program string) {
	text, err := os.ReadFile(program)
	if err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), problog, program).CombinedOutput()
	claims := claim.FindAllStringSubmatch(string(text), -1)
	if err != nil || len(claims) == 0 {
		t.Fatalf("%v: %s\n%s", err, out, text)
	}
	answers := map[string]string{}
	for line := range strings.Lines(string(out)) {
		query, answer, _ := strings.Cut(line, ":")
		answers[strings.TrimSpace(query)] = strings.TrimSpace(answer)
	}
	for _, c := range claims {
		ours, err1 := strconv.ParseFloat(c[2], 64)
		theirs, err2 := strconv.ParseFloat(answers[c[1]], 64)
		if err1 != nil || err2 != nil || math.Abs(ours-theirs) > 1e-7 {
			t.Errorf("%s is %s, and ProbLog gives %q, in\n%s", c[1], c[2], answers[c[1]], text)
		}
	}
}

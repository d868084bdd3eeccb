package ruletaker

import (
	"encoding/json"
	"errors"
	"fmt"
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
	t.Parallel()
	var all []string
	for name, o := range map[string]Options{
		"adverbs":         {Theories: 40, Depth: 5},
		"numbers":         {Theories: 20, Depth: 7, Wording: english.Numbers},
		"rulebert":        {Theories: 20, Depth: 4, Rules: familyRules(t)},
		"natural":         {Theories: 20, Depth: 5, Wording: english.Natural},
		"two variables":   {Theories: 20, Depth: 3, Variables: 2},
		"three variables": {Theories: 20, Depth: 3, Variables: 3},
		"uncertain facts": {Theories: 20, Depth: 4, UncertainFacts: 0.4},
		"evidence":        {Theories: 8, Depth: 3, Evidence: 0.5},
	} {
		dir := filepath.Join(t.TempDir(), name)
		if _, err := Write(t.Context(), o, Folder{Path: dir, Programs: true}); err != nil {
			t.Fatal(err)
		}
		programs, _ := filepath.Glob(filepath.Join(dir, programsName, "*.pl"))
		if len(programs) < o.Theories {
			t.Fatalf("%s: %d programs", name, len(programs))
		}
		all = append(all, programs...)
	}
	compareWithProbLog(t, all)
}

func TestProbLogRunsWhatWasUnderstoodToTheSameAnswer(t *testing.T) {
	t.Parallel()
	var programs []string
	var labeller Labeller
	for i, c := range trials(t) {
		if c.Refuse {
			continue
		}
		program, err := labeller.Program(c.Context, c.Question)
		path := filepath.Join(t.TempDir(), strconv.Itoa(i)+".pl")
		if err = errors.Join(err, os.WriteFile(path, fmt.Appendf(nil, "%% question(1) is %v \n%s", c.Proba, program), 0o600)); err != nil {
			t.Fatal(err)
		}
		programs = append(programs, path)
	}
	compareWithProbLog(t, programs)
}

func TestProbLogAnswersQuestionsThatSupposeDifferentThings(t *testing.T) {
	t.Parallel()
	const context = `It rains with probability 0.3. The hose leaks half of the time. The lawn is usually wet if it rains.
		The lawn is often wet if the hose leaks. If the lawn is not wet, the cat is happy. Dogs are sometimes loud.`
	questions := []string{
		"Does it rain, given that the lawn is wet?", "Does it rain?", "Does it rain, given that the lawn is wet and the hose leaks?",
		"Does the hose leak, given that the lawn is wet?", "Is the cat happy, given that it does not rain?", "Are dogs loud?", "Is something loud?",
	}
	var labeller Labeller
	results, err1 := labeller.Report(t.Context(), context, questions...)
	program, err2 := labeller.Program(context, questions...)
	for i, r := range results {
		program += fmt.Sprintf("%% question(%d) is %v \n", i+1, r.Probability)
	}
	path := filepath.Join(t.TempDir(), "questions.pl")
	if err := errors.Join(err1, err2, os.WriteFile(path, []byte(program), 0o600)); err != nil {
		t.Fatal(err)
	}
	compareWithProbLog(t, []string{path, path}) // ProbLog names the files only when there are several
}

var claim = regexp.MustCompile(`(?m)^% (question\(\d+\)) is (\S+) `)

// compareWithProbLog runs ProbLog on programs whose comments give our answers.
func compareWithProbLog(t *testing.T, programs []string) {
	out, err := exec.CommandContext(t.Context(), testenv.Peer(t, "problog"), programs...).CombinedOutput()
	results := strings.Split(string(out), "Results for ")[1:]
	if len(results) != len(programs) {
		t.Fatalf("%v: %s", err, out)
	}
	for i, program := range programs {
		text, err := os.ReadFile(program)
		claims := claim.FindAllStringSubmatch(string(text), -1)
		if err != nil || len(claims) == 0 {
			t.Fatalf("%v in %s", err, text)
		}
		answers := map[string]string{}
		for line := range strings.Lines(results[i]) {
			query, answer, _ := strings.Cut(line, ":")
			answers[strings.TrimSpace(query)] = strings.TrimSpace(answer)
		}
		for _, c := range claims {
			ours, err1 := strconv.ParseFloat(c[2], 64)
			theirs, err2 := strconv.ParseFloat(answers[c[1]], 64)
			if err1 != nil || err2 != nil || math.Abs(ours-theirs) > 1e-7 {
				t.Errorf("%s is %s, and ProbLog gives %s\nin\n%s", c[1], c[2], results[i], text)
			}
		}
	}
}

func TestBLInD(t *testing.T) {
	var labeller Labeller
	for _, row := range publicRows(t, "blind/base.csv") {
		if got, err := labeller.Answer(t.Context(), row); err != nil || math.Abs(got.Proba-row.Proba) > 1e-6 {
			t.Errorf("row %s: got %v, %v; want %v", row.ID, got.Proba, err, row.Proba)
		}
	}
}

func TestOpenWorlds(t *testing.T) {
	for name, mustRead := range map[string]bool{"prontoqa/dev.json": true, "proofwriter/dev.json": true, "folio/validation.jsonl": false} {
		r, err := dataset.Open(testenv.Data(t, name), dataset.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer r.Close()
		all, read, answered := 0, 0, 0
		for q, err := range r.Questions() {
			if err != nil {
				t.Fatal(err)
			}
			scores, err := new(Labeller).Choose(t.Context(), q.Context, q.Text, q.Options)
			all, read, answered = all+1, read+count(!errors.Is(err, english.ErrUnreadable)), answered+count(err == nil)
			if err == nil && scores[q.Answer] != 1 || err != nil && mustRead {
				t.Errorf("%s: %s %s: got %v, %v; want %s", name, q.Context, q.Text, scores, err, q.Options[q.Answer])
			}
		}
		t.Logf("%s: of %d questions, %d are read and %d answered", name, all, read, answered)
	}
}

func TestQUITE(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testenv.Data(t, "quite/data"), "*.json"))
	premises, readAlone, questions, answered := 0, 0, 0, 0
	for _, file := range files {
		var network struct {
			Premises []struct{ Content string } `json:"numeric_premises"`
			Pairs    []struct {
				Evidences []string
				Query     string
				Answer    float64
			} `json:"evidence_query_pairs"`
		}
		text, err := os.ReadFile(file)
		if err = errors.Join(err, json.Unmarshal(text, &network)); err != nil {
			t.Fatal(err)
		}
		context := ""
		for _, p := range network.Premises {
			_, err := Parse(p.Content)
			premises, readAlone, context = premises+1, readAlone+count(err == nil), context+p.Content+" "
		}
		var labeller Labeller
		for _, pair := range network.Pairs {
			r, err := labeller.Ask(t.Context(), context+"We observe that "+strings.Join(pair.Evidences, " We observe that "), pair.Query)
			if questions, answered = questions+1, answered+count(err == nil); err == nil && math.Abs(r.Probability-pair.Answer) > 1e-4 {
				t.Errorf("%s, %s: got %v, want %v", file, pair.Query, r.Probability, pair.Answer)
			}
		}
	}
	t.Logf("%d of %d premises are read alone; %d of %d questions are answered", readAlone, premises, answered, questions)
}

package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/logictool/logictool/internal/testenv"
)

const (
	choiceSample   = "../../fixtures/questions.json"
	ruleSample     = "../../fixtures/formats/generated.jsonl"
	ruleBERTSample = "../../fixtures/formats/rulebert.jsonl"
)

// expect runs the program, and requires its status and some pieces of its output.
func expect(t *testing.T, status int, args []string, pieces ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "logictool", args...)
	output, _ := cmd.CombinedOutput()
	for _, piece := range pieces {
		if cmd.ProcessState.ExitCode() != status || !strings.Contains(string(output), piece) {
			t.Errorf("%q: want status %d and %q; got %v and\n%s", args, status, piece, cmd.ProcessState, output)
		}
	}
	return string(output)
}

func tempFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheExamplePlugin(t *testing.T) {
	name := "exec:'" + testenv.Peer(t, "python3") + "' ../../examples/overlap.py"
	expect(t, 0, []string{"predict", ruleBERTSample, "--scorer", name}, "1\t1\n")
	expect(t, 0, []string{"predict", ruleBERTSample, "--scorer", name, "--omit-rules"}, "1\t0.83333333\n") // "child" is only in the rule
	expect(t, 0, []string{"eval", choiceSample, "--scorer", name, "--json"}, `"unanswered":0`, `"accuracy":0.`)
	expect(t, 0, []string{"augment", choiceSample, "--filter", name, "--threshold", "0.2", "-o", os.DevNull}, "the filter kept")

	example, err := os.ReadFile("../../examples/overlap.py")
	manual, _ := os.ReadFile("../../docs/plugins.md")
	if _, loop, _ := strings.Cut(string(example), "\nfor "); err != nil || !strings.Contains(string(manual), loop) {
		t.Errorf("the manual does not show the example's loop; %v", err)
	}
}

// A modelMock is a server that notes each request, and gives the message that reply makes for it.
type modelMock struct {
	url string
	sync.Mutex
	bodies []gjson.Result
}

func newModelMock(t *testing.T, reply func(n int) string) *modelMock {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	m := &modelMock{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer made-up-key" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		if r.Method == http.MethodGet {
			http.NotFound(w, r)
			return
		}
		body, _ := io.ReadAll(r.Body)
		m.Lock()
		defer m.Unlock()
		m.bodies = append(m.bodies, gjson.ParseBytes(body))
		fmt.Fprintf(w, `{"choices":[{%s}]}`, reply(len(m.bodies)))
	}))
	t.Cleanup(server.Close)
	t.Setenv("OPENAI_API_KEY", "made-up-key")
	t.Setenv("OPENAI_BASE_URL", server.URL+"/v1")
	m.url = server.URL + "#mock"
	return m
}

func saying(text string) string { return fmt.Sprintf(`"message":{"content":%q}`, text) }

// torn says the first of two words, with probability 0.8.
func torn(first, second string) func(int) string {
	return func(int) string {
		return saying(first) + fmt.Sprintf(`,"logprobs":{"content":[{"token":%q,"top_logprobs":`+
			`[{"token":%[1]q,"logprob":-0.22314355131},{"token":%q,"logprob":-1.60943791243}]}]}`, first, second)
	}
}

func (m *modelMock) wantLast(t *testing.T, path, piece string) {
	t.Helper()
	m.Lock()
	defer m.Unlock()
	if got := m.bodies[len(m.bodies)-1].Get(path).String(); !strings.Contains(got, piece) {
		t.Errorf("%s of the request is %q, without %q", path, got, piece)
	}
}

func TestAServerAnswersRuleData(t *testing.T) {
	m := newModelMock(t, func(int) string { return saying("0.80") })
	predict := []string{"predict", ruleBERTSample, "--scorer", m.url}
	expect(t, 0, predict, "1\t0.8\n", "1 from the server")
	m.wantLast(t, "messages.0.content", "Tom. With the probability of 80%, if the parent of B is A then the child of A is B.\nStatement: The child of Tom is Eve.")
	expect(t, 0, predict, "1\t0.8\n", "0 from the server", "1 from the cache")
	expect(t, 0, append(predict, "--no-cache", "--shots", "2"), "1 from the server")
	m.wantLast(t, `messages.#(role=="assistant")#.content`, `["<answer>0.72</answer>","<answer>0.00</answer>"]`)
	expect(t, 1, append(predict, "--shots", "1", "--shots-from", ruleBERTSample), "share their context")
	examples := tempFile(t, "examples.jsonl", `{"context": "Ann is big. Normally, big people are red.", "question": "Ann is red.", "proba": 0.8}`)
	expect(t, 0, append(predict, "--shots", "1", "--shots-from", examples, "--request", `{"seed": 7}`, "--prompt", "brief"), "1 from the server")
	m.wantLast(t, "[seed,model,messages.1.content]", `[7,"mock","0.80"]`)
	expect(t, 0, []string{"explain", ruleBERTSample, "--scorer", m.url, "--id", "1"}, "0.8000  The parent of Eve is Tom.")

	expect(t, 1, append(predict, "--shots", "7"), "there are 6")
	expect(t, 1, append(predict, "--shots", "1", "--shots-from", choiceSample), "there are 0")
	expect(t, 1, append(predict, "--no-cache", "--key-env", ""), "it needs a key")
	expect(t, 2, append(predict, "--key-env", "NO_SUCH_VARIABLE"), "is not set")
	expect(t, 2, append(predict, "--request", "seed=7"), "want a JSON object")
	expect(t, 2, []string{"predict", ruleBERTSample, "--scorer", "exact", "--shots", "2"}, "--shots is for a server")

	m = newModelMock(t, torn("False", "True"))
	expect(t, 0, []string{"predict", ruleBERTSample, "--scorer", m.url, "--verdict"}, "1\t0.2\n")
}

func TestPrompts(t *testing.T) {
	m := newModelMock(t, func(int) string { return saying("0.80") })
	predict := []string{"predict", ruleSample, "--scorer", m.url}
	expect(t, 0, predict, "\t0.8\n")
	m.wantLast(t, "messages.0.content", "usually 0.9, normally 0.8")

	pair := tempFile(t, "nli.jsonl", `{"premise": "Dave is big.", "hypothesis": "Dave is large.", "label": "entailment"}`+"\n"+
		`{"premise": "Dave is big.", "hypothesis": "Dave is red.", "label": "not_entailment"}`)
	if output := expect(t, 0, []string{"eval", pair, "--scorer", m.url, "--json"}, `"ba":0.5`); strings.Contains(output, "exact_labels") {
		t.Errorf("the solver has judged entailment: %s", output)
	}
	m.wantLast(t, "messages.0.content", "the statement follows from it")

	own := tempFile(t, "own.txt", "Wie wahrscheinlich? {question} {context}")
	expect(t, 0, append(predict, "--prompt", own), "2 from the server")
	m.wantLast(t, "messages.0.content", "Wie wahrscheinlich? ")
	expect(t, 1, []string{"predict", choiceSample, "--scorer", m.url, "--prompt", own}, "has no {options}")
	expect(t, 2, append(predict, "--prompt", "thinking"), "choose think, brief, paper")
}

func TestAKeyGoesOnlyToItsOwnServer(t *testing.T) {
	other := newModelMock(t, func(int) string { return saying("0.80") })
	m := newModelMock(t, func(int) string { return saying("0.80") })
	t.Setenv("OTHER_KEY", "made-up-key")
	eval := []string{"eval", ruleSample, "--no-steps", "--scorer", other.url}
	expect(t, 1, eval, "it needs a key, so give --key-env")
	expect(t, 0, append(eval, "--key-env", "OTHER_KEY"), "2 from the server")
	expect(t, 2, append(eval, "--scorer", m.url, "--key-env", "OTHER_KEY"), "once for each server")
	expect(t, 0, append(eval, "--scorer", m.url, "--key-env", "OTHER_KEY", "--key-env", "OPENAI_API_KEY"), "2 from the cache", "2 from the server")
}

// The released program kept these replies of http://model.test, which the mock stands in for as a proxy. One was cut off.
func TestAVersion1CacheAnswers(t *testing.T) {
	m := newModelMock(t, func(int) string { return saying("0.5") })
	t.Setenv("HTTP_PROXY", strings.TrimSuffix(m.url, "#mock"))
	t.Setenv("NO_PROXY", "localhost")
	t.Setenv("OPENAI_BASE_URL", "http://model.test")
	cache := t.TempDir()
	if err := os.CopyFS(cache, os.DirFS("testdata/replies-v1")); err != nil {
		t.Fatal(err)
	}
	predict := []string{"predict", "--scorer", "http://model.test#mock", "--cache", cache, "--prompt", "paper"}
	expect(t, 0, append(predict, "testdata/replies-v1/choice.jsonl"), "\tB\t[0.2000 0.8000]\n", "0 from the server")
	expect(t, 0, append(predict, "testdata/replies-v1/rules.jsonl"), "1\t0.72\n2\t0.5\n", "1 from the server", "1 from the cache")
}

func TestACutOffOrUnreadableReplyIsAMiss(t *testing.T) {
	m := newModelMock(t, func(n int) string {
		return [...]string{saying("<answer>B</answer>"), saying("Who knows?"), `"finish_reason":"length",` + saying("B\nBut")}[min(n, 3)-1]
	})
	var questions strings.Builder
	for i := range 20 {
		fmt.Fprintf(&questions, `{"context": "It is day %d.", "question": "So?", "answers": ["This.", "That."], "label": "B"}`+"\n", i)
	}
	eval := []string{"eval", tempFile(t, "q.jsonl", questions.String()), "--scorer", m.url, "--json"}
	output := expect(t, 0, eval, `"total":{"n":20,"unanswered":19,"clusters":20,"accuracy":0.05,`, "1 unreadable; failed requests: 18", "cut off", "Who knows?")
	if strings.Contains(output, "calibration") {
		t.Errorf("a server without log-probabilities has a calibration: %s", output)
	}
}

func TestSamples(t *testing.T) {
	m := newModelMock(t, func(n int) string { return saying([...]string{"0.72", "0.1", "0.1", "Who knows?"}[n%4]) })
	const row = `{"context": "Dave is big. With a probability of 72%, if Dave is big then Dave is red.", "question": "Dave is red.", "proba": 0.72}`
	eval := []string{"eval", tempFile(t, "q.jsonl", row), "--scorer", m.url, "--samples", "4", "--no-steps", "--json"}
	expect(t, 0, eval, "4 from the server")
	m.wantLast(t, "temperature", "1")
	output := expect(t, 0, eval, "4 from the cache")
	if got := gjson.Get(output, "[total.ca1,samples.unanswered,samples.vote.ca1,samples.best.ca1]").Raw; got != "[0.25,1,0,1]" {
		t.Errorf("the mean, the unanswered, the vote and the best are %s", got)
	}
}

func TestEvalWarnsOfWhatStepsCost(t *testing.T) {
	m := newModelMock(t, func(int) string { return saying("0.80") })
	eval := []string{"eval", ruleSample, "--scorer", m.url, "--no-cache"}
	expect(t, 0, eval, "CS takes a request for each fact", "replies: 5 from the server")
	output, err := exec.CommandContext(t.Context(), "logictool", append(eval, "--no-steps")...).CombinedOutput()
	if err != nil || strings.Contains(string(output), "warning") || !strings.Contains(string(output), "replies: 2 from the server") {
		t.Errorf("with --no-steps: %v\n%s", err, output)
	}
	pairs := tempFile(t, "pairs.jsonl", `{"premise": "Ann sings.", "hypothesis": "Someone sings.", "label": "entailment"}`)
	if output := expect(t, 0, []string{"eval", pairs, "--scorer", m.url}, "from the server"); strings.Contains(output, "CS takes") {
		t.Errorf("entailment has no proofs:\n%s", output)
	}
}

func TestTheQueryOfAnAddressIsNotShown(t *testing.T) {
	m := newModelMock(t, func(int) string { return saying("0.80") })
	expect(t, 0, []string{"eval", ruleSample, "--json", "--scorer", strings.Replace(m.url, "#", "?key=secret#", 1)}, `"scorer":"`+m.url+`"`)

	refuser := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, r.URL.String(), http.StatusNotFound)
	}))
	defer refuser.Close()
	expect(t, 1, []string{"predict", ruleSample, "--scorer", refuser.URL + "?key=secret#mock"}, `"/v1/chat/completions?[query]"`)
}

func TestPredictPrintsWhatItHadWhenItFails(t *testing.T) {
	m := newModelMock(t, func(int) string { return saying("B") })
	question := `{"id": "a\tb\nc", "context": "It\u001b rains.", "question": "So?", "answers": ["This.", "Th\u001bat."]}` + "\n"
	file := tempFile(t, "q.jsonl", strings.Repeat(question, 100)+"{broken\n")
	expect(t, 1, []string{"predict", file, "--scorer", m.url}, "a b c\tB\t[0.0000 1.0000]\n", "q.jsonl:101")
	expect(t, 0, []string{"explain", file, "--scorer", m.url, "--id", "a\tb\nc", "--skip-bad"}, "It  rains.", "Th at.")
	expect(t, 1, []string{"predict", ruleSample, "--scorer", m.url}, "t1-2\terror: cannot read", "answered no question")
	expect(t, 2, []string{"predict", file, "--scorer", m.url, "--omit-rules"}, "--omit-rules is for rule data")
}

func TestAServerIsAFilter(t *testing.T) {
	question := `{"context": "If it rains, the gate is open.", "question": "What follows?", "answers": ["This.", "That."], "label": 1}`
	file := tempFile(t, "q.jsonl", question)
	m := newModelMock(t, torn("B", "A"))
	augment := []string{"augment", file, "--filter", m.url, "--max-per-sample", "2"}
	expect(t, 0, append(augment, "--threshold", "0.7"), "kept 2 of 2", "2 from the server")
	m.wantLast(t, "messages.0.content", "What follows?\nA. This.\nB. That.\n")
	expect(t, 0, augment, "kept 0 of", "2 from the cache")

	m = newModelMock(t, func(int) string { return saying("B") })
	augment[3] = m.url
	expect(t, 0, augment, "kept 2 of 2", "no threshold applied")
	expect(t, 1, append(augment, "--threshold", "0.7"), "gives no probabilities, so --threshold cannot apply")
	expect(t, 0, append(augment, "--threshold", "0.7", "--samples", "3"), "kept 2 of 2", "6 from the server")
}

func TestAKilledEvaluationPaysForNothingTwice(t *testing.T) {
	reached, killed := make(chan struct{}), make(chan struct{})
	m := newModelMock(t, func(n int) string {
		if n == 3 {
			close(reached)
			<-killed
		}
		return saying("0.5")
	})
	eval := []string{"eval", ruleSample, "--scorer", m.url, "--concurrency", "1"}
	cmd := exec.CommandContext(t.Context(), "logictool", eval...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	select {
	case err := <-ended:
		t.Fatalf("it ended before the third request: %v", err)
	case <-reached:
		_ = cmd.Process.Kill()
		if <-ended == nil {
			t.Error("the kill came too late")
		}
		close(killed)
	}
	expect(t, 0, eval, " 2 from the cache")
}

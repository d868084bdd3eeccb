package chat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

const key = "sk-made-up/for-the-test"

// An exchange is a request to a mock, numbered from 1.
type exchange struct {
	http.ResponseWriter
	*http.Request
	n            int
	body, prompt string
}

func (e exchange) say(text string) { e.sayAs("", text) }

func (e exchange) sayAs(model, text string) {
	fmt.Fprintf(e.ResponseWriter, `{"model":%q,"choices":[{"message":{"content":%q}}],"usage":{"prompt_tokens":10,"completion_tokens":2}}`, model, text)
}

func (e exchange) refuse(status int, text string) { http.Error(e.ResponseWriter, text, status) }

func echo(e exchange) { e.say(e.prompt) }

type mock struct {
	Config
	models   string // the list that it gives, if any
	requests atomic.Int32
	warnings sync.Map
}

func newMock(t *testing.T, handle func(exchange)) *mock {
	m := &mock{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/models") {
			if m.models == "" {
				w.WriteHeader(http.StatusNotFound)
			}
			fmt.Fprintf(w, `{"data":[%s]}`, m.models)
			return
		}
		body, _ := io.ReadAll(r.Body)
		handle(exchange{w, r, int(m.requests.Add(1)), string(body), gjson.GetBytes(body, "messages.0.content").Str})
	}))
	t.Cleanup(server.Close)
	m.Config = Config{
		URL: server.URL, Model: "m", Key: key, Cache: t.TempDir(), Concurrency: 3, Tries: 3, Timeout: time.Minute, Pause: time.Millisecond,
		Warn: func(message string) { m.warnings.Store(message, nil) },
	}
	return m
}

// ask has a new client ask the prompts "0" to "n-1".
func (m *mock) ask(ctx context.Context, n int) ([]Reply, Usage, error) {
	c, err := New(ctx, m.Config)
	if err != nil {
		return nil, Usage{}, err
	}
	defer c.Close()
	prompts := make([]Prompt, n)
	for i := range prompts {
		prompts[i] = Prompt{Messages: []Message{{"user", strconv.Itoa(i)}}, Logprobs: true}
	}
	replies, err := c.Ask(ctx, prompts)
	return replies, c.Usage(), err
}

func (m *mock) cached() []string {
	files, _ := filepath.Glob(filepath.Join(m.Cache, "v2", "*", "*.json"))
	return files
}

func TestRepliesKeepTheirOrderUnderBoundedConcurrency(t *testing.T) {
	var busy atomic.Int32
	full := make(chan struct{})
	fill := sync.OnceFunc(func() { time.AfterFunc(50*time.Millisecond, func() { close(full) }) })
	m := newMock(t, func(e exchange) {
		if n := busy.Add(1); n > 3 || e.URL.Path != "/v1/chat/completions" || e.Request.Header.Get("Authorization") != "Bearer "+key {
			t.Errorf("%d requests at once, to %s", n, e.URL)
		} else if n == 3 {
			fill()
		}
		<-full
		busy.Add(-1)
		echo(e)
	})
	replies, usage, err := m.ask(t.Context(), 12)
	if err != nil || usage != (Usage{Sent: 12, InputTokens: 120, OutputTokens: 24}) {
		t.Fatal(usage, err)
	}
	for i, r := range replies {
		if r.Text != strconv.Itoa(i) {
			t.Errorf("reply %d is %q", i, r.Text)
		}
	}
}

func TestNothingIsPaidForTwice(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	m := newMock(t, func(e exchange) {
		if e.n == 6 {
			interrupt()
			<-e.Context().Done()
		}
		echo(e)
	})
	m.Concurrency = 1
	if _, _, err := m.ask(ctx, 10); !errors.Is(err, context.Canceled) || len(m.cached()) != 5 {
		t.Fatal(err, m.cached())
	}
	if err := os.WriteFile(m.cached()[0], []byte(`{"version":2,"te`), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(m.cached()[1], []byte(`{"version":3,"replies":[{"text":"later"}]}`), 0o666); err != nil {
		t.Fatal(err)
	}
	if replies, usage, err := m.ask(t.Context(), 10); err != nil || usage.Cached != 3 || usage.Sent != 7 || replies[2].Text != "2" {
		t.Errorf("after an interruption, with one file damaged and one of a later version: %+v, %v", usage, err)
	}
	m.Model = "another"
	if _, usage, err := m.ask(t.Context(), 10); err != nil || usage.Cached != 0 {
		t.Errorf("with another model: %+v, %v", usage, err)
	}
}

func TestPassingFailuresAreTriedAgain(t *testing.T) {
	t.Parallel()
	var times [4]time.Time
	m := newMock(t, func(e exchange) {
		switch times[e.n-1] = time.Now(); e.n {
		case 1:
			e.ResponseWriter.Header().Set("Retry-After", "1")
			e.refuse(429, "slow down")
		case 2:
			panic(http.ErrAbortHandler)
		case 3:
			e.refuse(200, `{"error": {"code": 502, "message": "the provider is down"}}`)
		default:
			echo(e)
		}
	})
	m.Tries = 4
	if replies, _, err := m.ask(t.Context(), 1); err != nil || replies[0].Text != "0" || times[1].Sub(times[0]) < time.Second {
		t.Errorf("got %v, %v after %v", replies, err, times)
	}
}

func TestAFailedGenerationIsNoReplyAndLeavesTheOthers(t *testing.T) {
	ended := func(reason, message string) string {
		return fmt.Sprintf(`{"choices":[{"finish_reason":%q,"message":{%s}}]}`, reason, message)
	}
	cases := []struct {
		status     int
		body, want string
	}{
		{200, ended("stop", `"content":"B","reasoning_content":"A"`), "B<nil>"},
		{200, ended("stop", `"content":[{"type":"thinking","thinking":"A"},{"type":"text","text":"B"}]`), "B<nil>"},
		{400, `{"error": {"message": "too long"}}`, `400 Bad Request: "too long"`},
		{403, `{"error": {"message": "no", "metadata": {"flagged_input": "x"}}}`, "403 Forbidden"},
		{500, "", "500 Internal"},
		{200, "<html>", "not a JSON object"},
		{200, "{}", "not a chat completion"},
		{200, ended("length", `"content":"B\nBut"`), "cut off"},
		{200, ended("error", `"content":"B"`), "failed to reply"},
		{200, ended("content_filter", `"content":"B"`), `ended by "content_filter"`},
		{200, ended("stop", `"content":null,"reasoning_content":"B"`), "no reply"},
		{200, ended("stop", `"refusal":"Not that."`), `no reply: "Not that."`},
	}
	m := newMock(t, func(e exchange) {
		i, _ := strconv.Atoi(e.prompt)
		e.refuse(cases[i].status, cases[i].body)
	})
	replies, usage, err := m.ask(t.Context(), len(cases))
	if err != nil || usage.Failed != len(cases)-2 || len(m.cached()) != 2 {
		t.Fatal(usage, m.cached(), err)
	}
	for i, c := range cases {
		if got := replies[i].Text + fmt.Sprint(replies[i].Err); !strings.Contains(got, c.want) {
			t.Errorf("reply %d: got %s, want %s", i, got, c.want)
		}
	}
}

func TestHopelessFailuresEndTheWorkAndHideTheKey(t *testing.T) {
	elsewhere := newMock(t, echo)
	refusing := func(status int, text string) func(exchange) { return func(e exchange) { e.refuse(status, text) } }
	const atOnce, soon = 3, 3 * (maxFirstFailures + 3) // requests
	for want, c := range map[string]struct {
		handle func(exchange)
		most   int32
	}{
		`"bad key [key]"; check the key`: {refusing(401, "bad key "+key[:12]+"***"), atOnce},
		`valid."; check the key`:         {refusing(400, `[{"error":{"code":400,"message":"API key not valid."}}]`), atOnce},
		"check the address":              {refusing(404, key), atOnce},
		"not a valid model":              {refusing(400, `{"error":{"message":"m is not a valid model ID"}}`), atOnce},
		`"Top up."`:                      {refusing(429, `{"error":{"message":"Top up.","code":"insufficient_quota"}}`), atOnce},
		`"No credits."`:                  {refusing(200, `{"error":{"message":"No credits.","code":402}}`), atOnce},
		"in a row":                       {refusing(500, key), soon},
		"[key] is odd":                   {refusing(400, `{"error":"`+strings.ReplaceAll(key, "/", `\/`)+` is odd"}`), soon},
		"no reply in":                    {func(e exchange) { <-e.Context().Done() }, soon},
		"not followed": {func(e exchange) {
			http.Redirect(e.ResponseWriter, e.Request, elsewhere.URL, http.StatusTemporaryRedirect)
		}, atOnce},
		"wait of 24h": {func(e exchange) {
			e.ResponseWriter.Header().Set("Retry-After", "86400")
			e.refuse(429, "")
		}, atOnce},
	} {
		m := newMock(t, c.handle)
		if want == "no reply in" {
			m.Timeout = 10 * time.Millisecond
		}
		_, _, err := m.ask(t.Context(), 100)
		said := fmt.Sprint(err)
		for message := range m.warnings.Range {
			said += message.(string)
		}
		if !strings.Contains(fmt.Sprint(err), want) || strings.Contains(said, key[:8]) || m.requests.Load() > c.most {
			t.Errorf("want %q; got, after %d requests, %s", want, m.requests.Load(), said)
		}
	}
	if elsewhere.requests.Load() > 0 {
		t.Error("a redirect was followed")
	}
}

func TestWhatAServerRefusesIsGivenUp(t *testing.T) {
	reasoning := func(e exchange) {
		switch body := gjson.Parse(e.body); {
		case body.Get("max_tokens").Exists():
			e.refuse(400, `{"error":{"message":"Use another name.","param":"max_tokens"}}`)
		case body.Get("temperature").Exists():
			e.refuse(400, `{"error":{"message":"Only the default is supported.","param":"temperature"}}`)
		case body.Get("logprobs").Exists():
			e.refuse(403, `{"error":{"message":"You are not allowed to request logprobs from this model"}}`)
		default:
			echo(e)
		}
	}
	m := newMock(t, reasoning)
	m.Concurrency = 1
	for range 2 { // the second time from the cache
		if replies, _, err := m.ask(t.Context(), 5); err != nil || replies[4].Text != "4" || m.requests.Load() != 2+5 {
			t.Errorf("got %v, %v after %d requests", replies, err, m.requests.Load())
		}
	}
	m.Fields = map[string]any{"temperature": 0.5}
	if _, _, err := m.ask(t.Context(), 20); !strings.Contains(fmt.Sprint(err), "Only the default") {
		t.Errorf("the user's own temperature gave %v", err)
	}

	m = newMock(t, func(e exchange) {
		if n := gjson.Get(e.body, "top_logprobs"); n.Int() > 5 {
			e.refuse(400, `{"error":{"message":"top_logprobs must be at most 5"}}`)
		} else {
			e.say(n.Raw)
		}
	})
	if replies, _, err := m.ask(t.Context(), 1); err != nil || replies[0].Text != "5" {
		t.Errorf("got %v, %v", replies, err)
	}
}

func TestTheCacheNoticesAnotherModel(t *testing.T) {
	for name, c := range map[string]struct {
		listing, replying string // with the model for %s
		again             int32  // requests, when nothing has changed
	}{
		"it lists its model":       {`{"id":"%s"}`, "%s", 0},
		"it lists only an alias":   {`{"id":"m","root":"%s"}`, "m%.0s", 0},
		"it names it in its reply": {"%.0s", "%s", 1},
	} {
		var loaded string
		m := newMock(t, func(e exchange) { e.sayAs(fmt.Sprintf(c.replying, loaded), loaded) })
		for i, model := range []string{"small", "small", "large", "small"} {
			loaded, m.models = model, fmt.Sprintf(c.listing, model)
			m.requests.Store(0)
			replies, _, err := m.ask(t.Context(), 4)
			if err != nil || replies[0].Text != model || replies[3].Text != model || i%2 == 1 && m.requests.Load() != c.again {
				t.Errorf("%s, step %d: got %v, %v after %d requests", name, i, replies, err, m.requests.Load())
			}
		}
	}
}

func TestTheCacheNoticesAnotherModelByItsReplies(t *testing.T) {
	for name, c := range map[string]struct{ replying, laterListing string }{
		"every model has one name":      {"same", ""},
		"the old replies name no model": {"", `{"id":"large"}`},
	} {
		loaded := "small"
		m := newMock(t, func(e exchange) { e.sayAs(c.replying, loaded) })
		for i, want := range []string{"small", "large", "large"} {
			loaded = want
			replies, usage, err := m.ask(t.Context(), 4)
			if err != nil || replies[0].Text != want || replies[3].Text != want || i == 2 && usage.Cached != 4 {
				t.Errorf("%s, step %d: got %v, %+v, %v", name, i, replies, usage, err)
			}
			m.models = c.laterListing
		}
	}
}

func TestRepliesThatVaryKeepTheCache(t *testing.T) {
	m := newMock(t, func(e exchange) { e.sayAs("dated", strconv.Itoa(e.n)) })
	for _, want := range []int{0, 4} {
		if _, usage, err := m.ask(t.Context(), 4); err != nil || usage.Cached != want {
			t.Errorf("got %+v, %v; want %d from the cache", usage, err, want)
		}
	}
}

func TestWhoGetsOpenAIsKey(t *testing.T) {
	env := map[string]string{"OPENAI_API_KEY": key, "OPENAI_BASE_URL": "https://gateway.test/openai/"}
	for address, want := range map[string]bool{
		"https://api.openai.com": true, "https://API.openai.com:443/v1/chat/completions": true, "https://eu.api.openai.com/v1": true,
		"https://gateway.test/openai": true, "https://gateway.test/other": false, "http://gateway.test/openai": false,
		"http://api.openai.com/v1": false, "https://api.openai.com.other.test/v1": false, "https://other.test/api.openai.com": false,
		"https://api.openai.com@other.test": false, "https://myapi.openai.com": false, "http://localhost:8080": false,
	} {
		if got := OpenAIKey(address, func(name string) string { return env[name] }); (got == key) != want {
			t.Errorf("%s gets %q", address, got)
		}
	}
}

func TestNothingIsTakenFromTheEnvironment(t *testing.T) {
	for _, name := range []string{"OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"} {
		t.Setenv(name, "private")
	}
	m := newMock(t, func(e exchange) { e.say(fmt.Sprint(e.Request.Header)) })
	m.Key = ""
	if replies, _, err := m.ask(t.Context(), 1); err != nil || strings.Contains(replies[0].Text, "private") || strings.Contains(replies[0].Text, "Authorization") {
		t.Errorf("got %v, %v", replies, err)
	}
}

func TestAnEchoedKeyIsNotKept(t *testing.T) {
	m := newMock(t, func(e exchange) { e.say(e.Request.Header.Get("Authorization")) })
	replies, _, err := m.ask(t.Context(), 1)
	if err != nil || replies[0].Text != "Bearer [key]" {
		t.Fatal(replies, err)
	}
	if kept, err := os.ReadFile(m.cached()[0]); err != nil || strings.Contains(string(kept), key) {
		t.Errorf("the cache holds %s, %v", kept, err)
	}
}

func TestTheRequest(t *testing.T) {
	m := newMock(t, func(e exchange) { e.say(e.URL.String() + gjson.Get(e.body, `@pretty:{"sortKeys":true}|@ugly`).Raw) })
	m.models = `{"id":"only"}`
	m.URL, m.Model = m.URL+"/api/chat/completions?v=2", ""
	m.Fields = map[string]any{"temperature": nil, "logprobs": nil, "max_tokens": 9}
	const want = `/api/chat/completions?v=2{"max_tokens":9,"messages":[{"content":"0","role":"user"}],"model":"only"}`
	if replies, _, err := m.ask(t.Context(), 1); err != nil || replies[0].Text != want {
		t.Errorf("got %v, %v", replies, err)
	}
	m.models = `{"id":"one"},{"id":"two"}`
	if _, _, err := m.ask(t.Context(), 1); !strings.Contains(fmt.Sprint(err), "has 2 models") {
		t.Errorf("got %v", err)
	}
}

func TestWhatCannotWorkSendsNothing(t *testing.T) {
	for want, change := range map[string]func(*Config){
		"name or password": func(c *Config) { c.URL = strings.Replace(c.URL, "//", "//me:secret@", 1) },
		"must be like":     func(c *Config) { c.URL = "http://" },
		"unprintable":      func(c *Config) { c.Key = "secret\nHost: x" },
		"cannot keep":      func(c *Config) { c.Cache = "chat_test.go" },
	} {
		m := newMock(t, echo)
		change(&m.Config)
		if _, _, err := m.ask(t.Context(), 1); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(err.Error(), "secret") || m.requests.Load() > 0 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

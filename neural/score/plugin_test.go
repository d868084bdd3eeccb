package score_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/logictool/logictool/neural/score"
)

// TestMain makes the test binary a plug-in that does as each question says.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != "plug-in" {
		os.Exit(m.Run())
	}
	in := bufio.NewScanner(os.Stdin)
	for in.Buffer(nil, 1<<24); in.Scan(); {
		request := gjson.Parse(in.Text())
		switch order := request.Get("question").Str; order {
		case "crash":
			fmt.Fprintln(os.Stderr, "last words")
			os.Exit(3)
		case "hang":
			time.Sleep(time.Minute)
		case "flood":
			fmt.Print(strings.Repeat("x", 2<<20))
		case "arguments":
			fmt.Printf("{\"id\":%s,\"error\":%q}\n", request.Get("id"), strings.Join(os.Args[2:], "|")+"|"+request.Get("remaining").Raw)
		default:
			fmt.Println(strings.ReplaceAll(order, "ID", request.Get("id").Raw))
		}
	}
}

func openPlugin(t *testing.T, arguments string, opts score.Options) score.Scorer {
	s, err := score.Open(t.Context(), "exec:'"+os.Args[0]+"' plug-in "+arguments, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { score.Close(s) })
	return s
}

func TestPluginReplies(t *testing.T) {
	s, two := openPlugin(t, `"a b" $HOME; '' c\d`, score.Options{}), []string{"x", "y"}
	for _, c := range []struct {
		reply   string
		options []string
		want    string
	}{
		{`{"id":ID,"probability":0.25,"truncated":true,"more":1}`, nil, "0.25 [] true <nil>"},
		{`{"id":ID,"scores":[0.25,0.75]}`, two, "0 [0.25 0.75] false <nil>"},
		{`{"id":ID,"answer":1}`, two, "0 [0 1] false <nil>"},
		{`{"id":ID,"answer":2}`, two, "count from 0 to 1"},
		{`{"id":ID}`, nil, "no probability"},
		{`{"id":ID,"probability":72}`, nil, "the probability 72"},
		{`{"id":ID,"scores":[1]}`, two, "1 scores for 2 options"},
		{`{"id":ID,"scores":[1,null]}`, two, "score 2 is not a probability"},
		{`{"id":ID,"scores":[-3,4]}`, two, "softmax"},
		{`{"id":ID,"scores":[0,0]}`, two, "sum to 0"},
		{"arguments", nil, `"a b|$HOME;||c\\d|0"`},
	} {
		results, err := s.Score(t.Context(), []score.Query{{Question: c.reply, Options: c.options}})
		if err != nil {
			t.Fatal(err)
		}
		r := results[0]
		if got := fmt.Sprint(r.Probability, r.Scores, r.Truncated, r.Err); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.reply, got, c.want)
		}
	}
}

func TestPluginTakesMoreThanAPipeHolds(t *testing.T) {
	queries := make([]score.Query, 500)
	for i := range queries {
		queries[i].Question = fmt.Sprintf(`{"id":ID,"probability":%de-3,"padding":%q}`, i, strings.Repeat("é\n", 300))
	}
	results, err := openPlugin(t, "", score.Options{}).Score(t.Context(), queries)
	if err != nil || len(results) != 500 || results[499].Probability != 0.499 {
		t.Error(err)
	}
}

func TestBrokenPlugins(t *testing.T) {
	t.Parallel()
	for order, want := range map[string]string{
		"crash":                          "request 2: the plug-in ended (exit status 3)",
		"flood":                          "a line of more than 1 MB",
		"Loading...":                     `printed "Loading...", which is not a JSON object`,
		`{"probability":1}`:              "does not repeat the id",
		`{"id":1,"probability":1}`:       "answered request 1 out of turn",
		`{"id":ID,"probability":"high"}`: "probability cannot be a JSON string",
		`{"id":ID,"version":2}`:          "version 2",
	} {
		var stderr strings.Builder
		s := openPlugin(t, "", score.Options{Stderr: &stderr})
		for range 2 {
			_, err := s.Score(t.Context(), []score.Query{{Question: `{"id":ID,"probability":1}`}, {Question: order}})
			if !strings.Contains(fmt.Sprint(err), want) || order == "crash" && stderr.String() != "last words\n" {
				t.Errorf("%s: got %v and %q, want %s", order, err, &stderr, want)
			}
		}
	}
	for name, want := range map[string]string{"exec:": "no command", `exec:a "b`: "not closed", "exec:./no-such-plug-in": "cannot start"} {
		if _, err := score.Open(t.Context(), name, score.Options{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAHangingPluginIsEnded(t *testing.T) {
	hang := []score.Query{{Question: "hang"}}
	if _, err := openPlugin(t, "", score.Options{Timeout: 50 * time.Millisecond}).Score(t.Context(), hang); !strings.Contains(fmt.Sprint(err), "no reply in 50ms") {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := openPlugin(t, "", score.Options{}).Score(ctx, hang); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

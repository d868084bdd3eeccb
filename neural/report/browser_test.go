package report

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/testenv"
	"github.com/logictool/logictool/neural/score"
	"github.com/logictool/logictool/neural/train"
)

// markup is text that a page must show as it is.
const markup = `</title></script><img src="/fetched" onerror="document.title='ran'">{{.}}&amp;`

// A browser shows pages in headless Chromium.
type browser struct {
	*testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) context.Context {
	opts := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Peer(t, "chromium")), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, stop := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, opts...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	return ctx
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

// want compares the value of an expression, in which $ and $$ select one element and all.
func (b browser) want(expression string, want any) {
	b.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](
		"(($, $$) => String("+expression+"))(s => document.querySelector(s), s => [...document.querySelectorAll(s)])"))
	if err != nil || got != fmt.Sprint(want) {
		b.Errorf("%s is %q (%v), want %v", expression, got, err, want)
	}
}

// open shows a page, and checks what holds of them all. With LOGICTOOL_SCREENSHOTS, it leaves pictures in that folder.
func (b browser) open(write func(io.Writer) error) {
	page := written(b.T, write)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			b.Errorf("the page fetched %s", r.URL)
		}
		fmt.Fprint(w, page)
	}))
	b.Cleanup(server.Close)
	b.do(chromedp.Navigate(server.URL))
	b.want(`$$("img, [src], [href]:not([href^='data:'])").length + " " + $$("script").length`, "0 1")
	b.want(fmt.Sprintf("document.title.includes(%q) && $('h1').textContent.includes(%[1]q)", markup), true)
	b.want(`/NaN|Inf\b|ZgotmplZ/.test($("main").innerHTML)`, false)
	for scheme, width := range map[string]int64{"light": 1240, "dark": 360} {
		b.do(chromedp.EmulateViewport(width, 900))
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}))
		b.want(`parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128`, scheme == "dark")
		b.want(`document.documentElement.scrollWidth <= innerWidth`, true)
		if dir := os.Getenv("LOGICTOOL_SCREENSHOTS"); dir != "" {
			picture := must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100)))
			if err := os.WriteFile(filepath.Join(dir, filepath.Base(b.Name())+"-"+scheme+".png"), picture, 0o666); err != nil {
				b.Error(err)
			}
		}
	}
	b.do(chromedp.EmulateViewport(1240, 1200))
}

func pathRun(t *testing.T) score.Scorer {
	data := must(dataset.Open("../../fixtures/questions.json", dataset.Options{}))
	defer data.Close()
	settings := must(train.Defaults(data.Kind(), train.Start{Encoder: train.Tiny}))
	settings.Steps = 1
	folder := t.TempDir()
	must(train.Run(t.Context(), train.Job{Folder: folder, Data: data, Settings: settings}))
	return must(score.Open(t.Context(), folder, score.Options{}))
}

func TestPagesInChromium(t *testing.T) {
	ctx, model := newBrowser(t), pathRun(t)
	q := dataset.Question{
		Context: "We walk unless it rains. If it rains, the road is wet. The sign says " + markup,
		Text:    "What follows?",
		Options: []string{"If we do not walk, the road is wet.", "It rains."},
	}
	run := func(name string, test func(browser)) { t.Run(name, func(t *testing.T) { test(browser{t, ctx}) }) }
	explain := func(b browser, add func(*Explanation) error) {
		e := &Explanation{File: markup, ID: markup, Scorer: markup}
		if err := add(e); err != nil {
			b.Fatal(err)
		}
		b.open(e.WriteHTML)
	}

	run("question", func(b browser) {
		explain(b, func(e *Explanation) error { return e.addQuestion(ctx, model, q) })
		b.want(`$$(".words b").map(e => e.textContent)`, "unless,If,If")
		b.want(`$(".formula").textContent`, "Unless(A, ¬B) ¬B → A")
		b.want(`$$(".option .figure")[1].textContent`, percent(must(model.Score(ctx, []score.Query{score.ChoiceQuery(q)}))[0].Scores[1])+"%")
		for i, m := range must(score.PathMaps(ctx, model, score.ChoiceQuery(q))) {
			b.do(chromedp.Click(fmt.Sprintf(".option:nth-of-type(%d)", i+1)))
			b.want(`$$(".map").flatMap((e, i) => e.checkVisibility() ? [i] : [])`, i)
			b.want(`$$(".map:not([hidden]) .row rect").length`, len(m.Units)*len(m.Units))
			// Row 2 is ¬B, and column 4 the second A.
			b.want(`($$(".map:not([hidden]) .row")[2].querySelectorAll("rect")[4].dispatchEvent(new Event("pointerover", {bubbles: true})),
				$(".map:not([hidden]) .readout").textContent)`, fmt.Sprintf("¬B (we do not walk) attends to A (it rains) with %.4f.", m.Weights[2][4]))
			b.want(`$$("mark.lit").map(e => e.dataset.var).join("")`, "BAABA")
		}
	})
	run("plain", func(b browser) {
		plain := scorerFunc(func(score.Query) score.Result { return score.Result{Scores: []float64{0.25, 0.75}} })
		explain(b, func(e *Explanation) error { return e.addQuestion(ctx, plain, q) })
		b.want(`$$(".map").length + " " + $$(".tags").map(e => e.textContent)`, "0 the answer,chosen")
	})
	run("proof", func(b browser) {
		explain(b, func(e *Explanation) error {
			return e.addRow(ctx, doubter(markup), &dataset.Record{}, dataset.Row{Context: theory, Question: "Dave is round."})
		})
		b.want(`$$(".steps .conclusion .figure").map(e => e.textContent)`, "0.9000,0.7200,0.5000")
		b.want(`$(".failure").textContent`, "no answer: "+markup)
		b.want(`$$(".theory mark").length`, 3)
	})
	run("rules", func(b browser) {
		b.open(report(b.T, markup, rows, score.EvalOptions{}, must(score.Open(ctx, score.Exact, score.Options{})), doubter(markup)).WriteHTML)
		b.want(`$$(".plot h3").map(e => e.textContent).slice(0, 3)`, "Calibration,Size of the errors,CA10 by depth")
		b.want(`$$(".plot:first-child .key").map(e => e.textContent.slice(-9))`, "ECE 0.000,ECE 0.360")
		b.want(`$(".prose td:last-child").textContent`, markup)
	})
	run("choice", func(b browser) {
		line := fmt.Sprintf(`{"context": %q, "question": "?", "answers": [%q, %q], "label": 0, "qtype": %q}`+"\n", q.Context, q.Options[0], q.Options[1], markup)
		file := strings.Join(slices.Repeat([]string{line}, 3), "")
		b.open(report(b.T, markup, file, score.EvalOptions{Consistency: true, Perception: true}, model, model).WriteHTML)
		b.want(`$$(".plot").length + " " + $$("table").length`, "4 7")
		b.want(`$$("table")[1].querySelector("tbody th").textContent`, "type "+markup)
	})
}

package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// sendPart begins a proper answer, and sends only n bytes of it.
func sendPart(w http.ResponseWriter, r *http.Request, n int) {
	from := 0
	_, _ = fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-", &from)
	w.Header().Set("Content-Length", fmt.Sprint(len(testWeights)-from))
	if from > 0 {
		w.Header().Set("Content-Range", fmt.Sprintf("bytes %d-%d/%d", from, len(testWeights)-1, len(testWeights)))
		w.WriteHeader(http.StatusPartialContent)
	}
	_, _ = io.WriteString(w, testWeights[from:min(from+n, len(testWeights))])
	w.(http.Flusher).Flush()
}

func stallAfter(n int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		sendPart(w, r, n)
		<-r.Context().Done()
	}
}

func answer(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func (m *mockHub) partial() string {
	return m.cached("blobs", etagOf(weightsFile, testWeights)+".incomplete")
}

func TestCutsAreSurvivedWhileTheDownloadAdvances(t *testing.T) {
	m := newMockHub(t)
	m.onWeights(100, func(w http.ResponseWriter, r *http.Request) { sendPart(w, r, 1000) })
	m.mustLoad(testModel, testWeights)
	m.mustCount(10, "store GET")
	m.mustCount(1, "store GET", "bytes=9000-")
}

func TestInterruptedDownloadResumes(t *testing.T) {
	m := newMockHub(t)
	m.onWeights(1, stallAfter(4000))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c := m.client()
	c.Progress = func(file string, done, total int64) {
		if file == weightsFile && done == 4000 && total == int64(len(testWeights)) {
			cancel()
		}
	}
	if _, err := load(ctx, c, testModel); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if exists(m.cached("snapshots", m.commit, weightsFile)) {
		t.Fatal("half a file looks whole")
	}
	m.mustLoad(testModel, testWeights)
	m.mustCount(1, "store GET", "bytes=4000-")
}

func TestSilenceTimesOut(t *testing.T) {
	m := newMockHub(t)
	m.env["HF_HUB_DOWNLOAD_TIMEOUT"] = "0.3"
	m.onWeights(1, stallAfter(4000))
	m.mustLoad(testModel, testWeights)
	if m.count("nothing came for 300ms") == 0 {
		t.Errorf("warnings: %q", m.warnings)
	}

	m.env["HF_HUB_ETAG_TIMEOUT"] = "0.01"
	m.setIntercept(func(_ http.ResponseWriter, r *http.Request) bool {
		<-r.Context().Done()
		return true
	})
	m.mustFail("owner/other", "no answer in 10ms")
}

func TestRecovery(t *testing.T) {
	for name, c := range map[string]struct {
		left     string // by an earlier download
		first    http.HandlerFunc
		requests int
	}{
		"busy":             {"", answer(http.StatusServiceUnavailable, ""), 2},
		"wrong bytes":      {"", answer(http.StatusOK, strings.Repeat("x", len(testWeights))), 2},
		"too many bytes":   {"", answer(http.StatusOK, testWeights+"x"), 2},
		"too few bytes":    {"", answer(http.StatusOK, testWeights[:10]), 2},
		"range ignored":    {"0123", answer(http.StatusOK, testWeights), 1},
		"range refused":    {"0123", answer(http.StatusRequestedRangeNotSatisfiable, ""), 2},
		"another range":    {"0123", answer(http.StatusPartialContent, "12", "Content-Range", "bytes 1-2/10000"), 2},
		"damaged leftover": {"xxxx", nil, 2},
		"long leftover":    {testWeights + "x", nil, 1},
		"whole leftover":   {testWeights, nil, 0},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMockHub(t)
			write(t, m.partial(), c.left)
			if c.first != nil {
				m.onWeights(1, c.first)
			}
			m.mustLoad(testModel, testWeights)
			m.mustCount(c.requests, "store GET")
		})
	}
}

func TestGivingUp(t *testing.T) {
	for want, c := range map[string]struct {
		always   http.HandlerFunc
		requests int
	}{
		"500 Internal Server Error": {answer(http.StatusInternalServerError, ""), maxTries},
		"403 Forbidden":             {answer(http.StatusForbidden, ""), 1},
		"checksum":                  {answer(http.StatusOK, strings.Repeat("x", len(testWeights))), 2},
		"cut off after 4 bytes":     {answer(http.StatusOK, "0123"), 1 + maxTries},
		"redirects more than":       {answer(http.StatusFound, "", "Location", "/file/"+weightsFile), maxRedirects - 1},
	} {
		t.Run(want, func(t *testing.T) {
			m := newMockHub(t)
			m.onWeights(100, c.always)
			m.mustFail(testModel, want)
			m.mustCount(c.requests, "store GET")
			if exists(strings.TrimSuffix(m.partial(), ".incomplete")) {
				t.Error("a failed download left a blob")
			}
		})
	}
}

func TestSmallFilesAreCheckedToo(t *testing.T) {
	m := newMockHub(t)
	m.setIntercept(func(w http.ResponseWriter, r *http.Request) bool {
		if r.Method == http.MethodGet {
			_, _ = io.WriteString(w, strings.ToUpper(m.files[configFile]))
		}
		return r.Method == http.MethodGet
	})
	m.mustFail(testModel, "config.json: the file does not match its checksum")
}

func TestDamagedCacheIsMended(t *testing.T) {
	m := newMockHub(t)
	m.mustLoad(testModel, testWeights)
	write(t, m.cached("refs", "main"), "../x")
	write(t, m.cached("blobs", etagOf(configFile, m.files[configFile])), "{")
	write(t, m.cached("blobs", etagOf(weightsFile, testWeights)), "0123")
	m.mustLoad(testModel, testWeights)
	m.mustCount(2, "GET /file/config.json")
}

func TestTheHubSaysHowLongToWait(t *testing.T) {
	for header, value := range map[string]string{"Retry-After": "90", "RateLimit": `"resolvers";r=0;t=90`} {
		m := newMockHub(t)
		m.onWeights(1, answer(http.StatusTooManyRequests, "", header, value))
		ctx, cancel := context.WithCancel(t.Context())
		c, warning := m.client(), ""
		c.Warn = func(message string) {
			warning = message
			cancel()
		}
		if _, err := load(ctx, c, testModel); !errors.Is(err, context.Canceled) || !strings.HasSuffix(warning, "again in 1m30s") {
			t.Errorf("%s: got %v after %q", header, err, warning)
		}
		cancel()
	}
}

func TestTwoProgramsShareOneDownload(t *testing.T) {
	m := newMockHub(t)
	m.onWeights(1, func(w http.ResponseWriter, r *http.Request) {
		for m.count("waiting", weightsFile) == 0 && m.count("store GET") == 1 && r.Context().Err() == nil {
			time.Sleep(time.Millisecond)
		}
		m.serveFile(w, r)
	})
	var wg sync.WaitGroup
	for range 2 {
		wg.Go(func() {
			if got, err := load(t.Context(), m.client(), testModel); err != nil || got != testWeights {
				t.Errorf("got %d bytes, %v", len(got), err)
			}
		})
	}
	wg.Wait()
	m.mustCount(1, "store GET")
}

func TestUnusableAnswers(t *testing.T) {
	commit := strings.Repeat("a", 40)
	for _, c := range []struct {
		always http.HandlerFunc
		want   string
	}{
		{answer(http.StatusOK, "<html>Log in</html>"), "check HF_ENDPOINT"},
		{answer(http.StatusOK, "{}", "X-Repo-Commit", commit, "Etag", `"../../x"`), "no usable commit and ETag"},
		{answer(http.StatusOK, "{}", "X-Repo-Commit", "../../x", "Etag", `"x"`), "no usable commit and ETag"},
		{answer(http.StatusForbidden, "", "X-Error-Code", "GatedRepo"), "accept its terms"},
	} {
		m := newMockHub(t)
		m.setIntercept(func(w http.ResponseWriter, r *http.Request) bool {
			c.always(w, r)
			return true
		})
		m.mustFail(testModel, c.want)
		if left, _ := filepath.Glob(filepath.Join(m.env["HF_HOME"], "*")); len(left) > 0 {
			t.Errorf("%s: it wrote %s", c.want, left)
		}
	}
}

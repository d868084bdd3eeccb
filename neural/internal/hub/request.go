package hub

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/logictool/logictool/neural/internal/retry"
)

const (
	maxTries     = 5
	maxRedirects = 10
)

// errNoEntry is the hub's own word that a commit lacks a file. Unlike a bare
// 404, which may come from a mirror or a proxy, it is worth remembering.
var errNoEntry = fmt.Errorf("%w", errNoFile)

// A remoteFile is what the hub says of a file.
type remoteFile struct {
	name, commit string
	etag         string // on Hugging Face, a checksum
	size         int64  // or -1
}

// isAt reports whether path holds a file of the right size.
func (f remoteFile) isAt(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (f.size < 0 || info.Size() == f.size)
}

// blobName matches the ETags that are safe to use as the name of a file.
var blobName = regexp.MustCompile(`^\w[\w.=+-]*$`)

func (r *repo) lookUp(ctx context.Context, revision, name string, tries int) (remoteFile, error) {
	file := remoteFile{name: name}
	err := r.send(r.newRequest(ctx, http.MethodHead, revision, name), tries, func(resp *http.Response) error {
		file.commit, file.size = commitOf(resp), resp.ContentLength
		etag := cmp.Or(resp.Header.Get("X-Linked-Etag"), resp.Header.Get("Etag"))
		file.etag = strings.Trim(strings.TrimPrefix(etag, "W/"), `"`)
		if size, err := strconv.ParseInt(resp.Header.Get("X-Linked-Size"), 10, 64); err == nil {
			file.size = size
		}
		if !commitHash.MatchString(file.commit) || !blobName.MatchString(file.etag) || len(file.etag) > 128 {
			return fmt.Errorf("%s gave no usable commit and ETag for %s; check HF_ENDPOINT and any proxy", r.endpoint.Host, name)
		}
		return nil
	})
	return file, err
}

// commitOf returns the commit that the first of a chain of redirects names.
func commitOf(resp *http.Response) (commit string) {
	for ; resp != nil; resp = resp.Request.Response {
		commit = cmp.Or(resp.Header.Get("X-Repo-Commit"), commit)
	}
	return commit
}

func (r *repo) newRequest(ctx context.Context, method, revision, name string) *http.Request {
	parts := []string{r.id, "resolve", url.PathEscape(revision)}
	for part := range strings.SplitSeq(name, "/") {
		parts = append(parts, url.PathEscape(part))
	}
	address := r.endpoint.JoinPath(parts...)
	address.User = nil // see authorizing
	header := http.Header{"User-Agent": {"logictool"}, "Accept-Encoding": {"identity"}}
	return (&http.Request{Method: method, URL: address, Header: header}).WithContext(ctx)
}

// send follows redirects to a file, and has read take the response.
func (r *repo) send(req *http.Request, tries int, read func(*http.Response) error) error {
	client := &http.Client{Transport: authorizing{r.Client}, CheckRedirect: checkRedirect}
	if req.Method == http.MethodHead {
		client.Timeout = r.lookupTimeout
	}
	warn := func(format string, args ...any) { r.warnf("%s: %s", r.id, fmt.Sprintf(format, args...)) }
	return retry.Policy{Tries: tries, Pause: r.firstPause, Warn: warn}.Do(client, req, func(resp *http.Response, err error) error {
		switch failed, _ := errors.AsType[*url.Error](err); {
		case failed != nil && resp != nil: // a redirect that we refuse
			return failed.Err
		case failed != nil:
			return unreachable(failed, cmp.Or(client.Timeout, r.stallTimeout))
		case resp.StatusCode/100 == 2 || describesFile(resp):
			return read(resp)
		}
		return r.refusal(resp)
	})
}

// unreachable leaves out the address's path and query, which may be signed.
func unreachable(failed *url.Error, limit time.Duration) error {
	address, err := url.Parse(failed.URL)
	if err != nil {
		return failed.Err
	}
	if errors.As(failed, new(*tls.CertificateVerificationError)) {
		return fmt.Errorf("cannot trust %s: %w; behind a proxy, set SSL_CERT_FILE to its certificate", address.Host, failed.Err)
	}
	if failed.Timeout() {
		return retry.Passing(fmt.Errorf("cannot reach %s: no answer in %v", address.Host, limit))
	}
	return retry.Passing(fmt.Errorf("cannot reach %s: %w", address.Host, failed.Err))
}

// describesFile reports whether a redirect to another host tells all that a HEAD request is after.
func describesFile(resp *http.Response) bool {
	linked := resp.Header.Get("X-Linked-Etag") != "" && resp.Header.Get("X-Linked-Size") != ""
	return linked && resp.Request.Method == http.MethodHead && resp.StatusCode/100 == 3
}

func checkRedirect(next *http.Request, via []*http.Request) error {
	switch from := via[len(via)-1].URL; {
	case describesFile(next.Response):
		return http.ErrUseLastResponse
	case next.URL.Scheme != "https" && next.URL.Scheme != from.Scheme:
		return fmt.Errorf("%s redirects to an insecure address", from.Host)
	case len(via) >= maxRedirects:
		return fmt.Errorf("%s redirects more than %d times", via[0].URL.Host, maxRedirects)
	}
	return nil
}

// authorizing is the only place that sends the token, anew for each request of a chain of redirects.
type authorizing struct{ *Client }

func (c authorizing) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	if user := c.endpoint.User; c.isHub(req.URL) && user != nil {
		password, _ := user.Password()
		req.SetBasicAuth(user.Username(), password)
	} else if c.isHub(req.URL) && c.token != "" {
		req.Header.Set("Authorization", "Bearer "+c.token)
	}
	return c.transport.RoundTrip(req)
}

// isHub is stricter than net/http, which trusts subdomains and other ports.
func (c *Client) isHub(address *url.URL) bool {
	return address.Scheme == c.endpoint.Scheme && strings.EqualFold(address.Host, c.endpoint.Host)
}

// refusal explains an answer that is neither a file nor a redirect.
func (r *repo) refusal(resp *http.Response) error {
	host, status, code := resp.Request.URL.Host, resp.StatusCode, resp.Header.Get("X-Error-Code")
	err := fmt.Errorf("%s answered %d %s", host, status, http.StatusText(status))
	switch {
	case retry.Busy(status):
		return retry.Passing(err)
	case status == http.StatusRequestedRangeNotSatisfiable:
		return errBadRange
	case !r.isHub(resp.Request.URL):
		return err
	case code == "EntryNotFound":
		return errNoEntry
	case code == "RevisionNotFound":
		return fmt.Errorf("the model has no revision %q", r.revision)
	case code == "GatedRepo":
		return fmt.Errorf("the model is gated: accept its terms on %s, and set HF_TOKEN", host)
	case status == http.StatusUnauthorized || status == http.StatusForbidden || code == "RepoNotFound":
		advice := "set HF_TOKEN if it is private"
		if r.token != "" {
			advice = "that the token is valid and may read it"
		}
		return fmt.Errorf("%w; check the name of the model or folder, and %s", err, advice)
	case status == http.StatusNotFound:
		return errNoFile
	}
	return err
}

package chat

import (
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/logictool/logictool/neural/internal/retry"
)

const maxResponse = 128 << 20 // bytes; the log-probabilities of a long reply take a kilobyte a token

// connect makes the service by itself, since openai.NewClient would send the keys and headers of the environment to any address.
func (c *Client) connect() error {
	if strings.ContainsFunc(c.Key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return errors.New("the key holds a space or an unprintable character; set it again")
	}
	host := c.base.Hostname()
	if local := host == "localhost" || net.ParseIP(host).IsLoopback(); c.Key != "" && c.base.Scheme == "http" && !local {
		c.warnf("the key goes to %s unencrypted; use https, or unset the key", c.base.Host)
	}
	c.http = &http.Client{
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: c.Concurrency, IdleConnTimeout: 30 * time.Second},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Timeout:       c.Timeout,
	}
	c.completions = openai.NewChatCompletionService(
		option.WithBaseURL(c.base.JoinPath("/").String()), option.WithAPIKey(c.Key), option.WithHeader("User-Agent", "logictool"),
		option.WithMaxRetries(0)) // the sender retries, as it can tell a busy server from an empty account
	return nil
}

// A sender is the HTTP client of one call. It hands on only a response that is a success in its body too.
type sender struct {
	*Client
	tries int
}

func (s sender) Do(req *http.Request) (success *http.Response, _ error) {
	req.URL.RawQuery = s.base.RawQuery
	err := retry.Policy{Tries: s.tries, Pause: s.Pause, Warn: s.warnf}.Do(s.http, req, func(resp *http.Response, err error) error {
		var body []byte
		if err == nil {
			body, err = io.ReadAll(io.LimitReader(resp.Body, maxResponse+1))
		}
		s.mu.Lock()
		s.reached = s.reached || resp != nil
		reached := s.reached
		s.mu.Unlock()
		if err != nil {
			return s.unreachable(err, reached)
		}
		success = &http.Response{StatusCode: resp.StatusCode, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(bytes.NewReader(body))}
		return s.refusalIn(resp.StatusCode, body)
	})
	if err != nil {
		return nil, err
	}
	return success, nil
}

func (c *Client) unreachable(cause error, reachedBefore bool) error {
	if u, ok := errors.AsType[*url.Error](cause); ok {
		cause = u.Err // without the address's query
	}
	op, _ := errors.AsType[*net.OpError](cause)
	absent := !reachedBefore && op != nil && op.Op == "dial"
	if slow, ok := errors.AsType[net.Error](cause); ok && slow.Timeout() && !absent {
		return retry.Passing(fmt.Errorf("%s gave no reply in %v", c.base.Host, c.Timeout))
	}
	err := fmt.Errorf("cannot reach %s: %s", c.base.Host, c.redact(cause.Error()))
	if absent || errors.As(cause, new(*tls.CertificateVerificationError)) || errors.Is(cause, http.ErrSchemeMismatch) {
		return err
	}
	return retry.Passing(err)
}

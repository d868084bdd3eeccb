// Package hub finds the files of a pretrained model, in a folder or by name on
// the Hugging Face Hub. Downloads go into the cache of huggingface_hub, in its
// layout and under its locks, so either program uses what the other fetched.
package hub

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"
)

// A Client opens models. Make one with [FromEnv].
type Client struct {
	// Progress, if set, is called while a file downloads, with the bytes so far
	// and in all. The total is -1 if the hub does not say.
	Progress func(file string, done, total int64)
	// Warn, if set, is told of retries, waits and the use of a cached copy.
	Warn func(message string)

	cache     string
	endpoint  *url.URL
	token     string
	offline   bool
	broken    error // what is wrong with the variables; it matters only for names
	transport *http.Transport

	lookupTimeout time.Duration // for the answer to a HEAD request
	stallTimeout  time.Duration // for the next bytes of a file
	firstPause    time.Duration // before a retry; it doubles each time
}

// FromEnv returns a client set up by the variables of huggingface_hub and the
// usual proxy variables. Pass [os.Getenv].
func FromEnv(getenv func(string) string) *Client {
	env := environment(getenv)
	home := cmp.Or(env.path("HF_HOME"),
		under(cmp.Or(env.path("XDG_CACHE_HOME"), under(env.home(), ".cache")), "huggingface"))
	c := &Client{
		cache:         cmp.Or(env.path("HF_HUB_CACHE"), env.path("HUGGINGFACE_HUB_CACHE"), under(home, "hub")),
		offline:       env.isOn("HF_HUB_OFFLINE") || env.isOn("TRANSFORMERS_OFFLINE"),
		token:         env.token(home),
		lookupTimeout: env.seconds("HF_HUB_ETAG_TIMEOUT", 10),
		stallTimeout:  env.seconds("HF_HUB_DOWNLOAD_TIMEOUT", 30),
		firstPause:    time.Second,
	}
	c.transport = env.transport(max(c.lookupTimeout, c.stallTimeout))
	var err error
	c.endpoint, err = url.Parse(cmp.Or(env.first("HF_ENDPOINT"), "https://huggingface.co") + "/")
	switch {
	case err != nil || c.endpoint.Host == "" || c.endpoint.Scheme != "https" && c.endpoint.Scheme != "http":
		c.broken = errors.New("HF_ENDPOINT must be an address such as https://huggingface.co")
	case c.cache == "":
		c.broken = errors.New("there is no home folder to keep models in; set HF_HOME")
	case strings.ContainsFunc(c.token, func(r rune) bool { return r <= ' ' || r > '~' }):
		c.broken = errors.New("the Hugging Face token holds a space or an unprintable character; set HF_TOKEN again")
	}
	return c
}

func (c *Client) warnf(format string, args ...any) {
	if c.Warn != nil {
		c.Warn(fmt.Sprintf(format, args...))
	}
}

// under joins name to dir, unless dir is unknown.
func under(dir, name string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, name)
}

type environment func(string) string

// first returns the first of the variables that is set.
func (env environment) first(names ...string) string {
	for _, name := range names {
		if value := strings.TrimSpace(env(name)); value != "" {
			return value
		}
	}
	return ""
}

func (env environment) home() string { return env.first("HOME", "USERPROFILE") }

func (env environment) path(name string) string {
	path := env(name)
	if path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return under(env.home(), path[1:])
	}
	return path
}

func (env environment) isOn(name string) bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(env.first(name)))
}

func (env environment) seconds(name string, otherwise float64) time.Duration {
	const day = 24 * 60 * 60
	n, err := strconv.ParseFloat(env.first(name), 64)
	if usable := err == nil && n > 0; !usable {
		n = otherwise
	}
	return time.Duration(min(n, day) * float64(time.Second))
}

func (env environment) token(home string) string {
	if env.isOn("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
		return ""
	}
	if token := env.first("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"); token != "" {
		return token
	}
	stored, _ := os.ReadFile(cmp.Or(env.path("HF_TOKEN_PATH"), under(home, "token"))) // most users have none
	return strings.TrimSpace(string(stored))
}

func (env environment) transport(timeout time.Duration) *http.Transport {
	proxy := (&httpproxy.Config{
		HTTPProxy:  env.first("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"),
		HTTPSProxy: env.first("https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"),
		NoProxy:    env.first("no_proxy", "NO_PROXY"),
	}).ProxyFunc()
	return &http.Transport{
		Proxy:              func(r *http.Request) (*url.URL, error) { return proxy(r.URL) },
		DisableCompression: true, // sizes and ranges count the file's own bytes
		IdleConnTimeout:    30 * time.Second,

		DialContext:           (&net.Dialer{Timeout: timeout}).DialContext,
		TLSHandshakeTimeout:   timeout,
		ResponseHeaderTimeout: timeout,
	}
}

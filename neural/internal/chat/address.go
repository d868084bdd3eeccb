package chat

import (
	"errors"
	"net/url"
	"strings"
)

// baseOf returns the address that /chat/completions and /models are under.
func baseOf(address string) (*url.URL, error) {
	base, err := url.Parse(address)
	switch {
	case err != nil || base.Hostname() == "": // err would repeat the address, and any secret in it
		return nil, errors.New("the server's address must be like https://api.example.com/v1")
	case base.User != nil:
		return nil, errors.New("the server's address holds a name or password, which reports would show; put the key in the environment")
	}
	path, whole := strings.CutSuffix(strings.TrimRight(base.Path, "/"), "/chat/completions")
	if base.Path = path; path == "" && !whole {
		base.Path = "/v1"
	}
	return base, nil
}

// OpenAIKey returns OPENAI_API_KEY if address is OpenAI's own or that of OPENAI_BASE_URL, and otherwise "".
func OpenAIKey(address string, getenv func(string) string) string {
	base, err := baseOf(address)
	if err != nil {
		return ""
	}
	// A region has its own host, such as eu.api.openai.com.
	official := base.Scheme == "https" && strings.HasSuffix("."+hostOf(base), ".api.openai.com")
	// The path counts, since a gateway may have other providers beside it.
	named, err := baseOf(strings.TrimSpace(getenv("OPENAI_BASE_URL")))
	if official || err == nil && named.Scheme == base.Scheme && hostOf(named) == hostOf(base) && named.Path == base.Path {
		return strings.TrimSpace(getenv("OPENAI_API_KEY"))
	}
	return ""
}

// hostOf returns the host with its port, unless that is the usual one.
func hostOf(u *url.URL) string {
	return strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
}

// Package chat asks a server that speaks OpenAI's chat completions, and pays for no reply twice.
package chat

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/openai/openai-go/v3"
	"golang.org/x/sync/errgroup"
)

// A Config describes a server and how to treat it.
type Config struct {
	URL         string
	Model       string // "" for the only one that the server lists
	Key         string
	Fields      map[string]any // change the body of each request; nil removes a field
	Cache       string         // a folder, or "" for none
	Concurrency int
	Tries       int
	Timeout     time.Duration // of one try
	Pause       time.Duration // before the second try; it doubles each time
	Warn        func(message string)
}

// A Message is one turn of a conversation.
type Message struct {
	Role    string `json:"role"` // "user" or "assistant"
	Content string `json:"content"`
}

// A Prompt is a conversation for the model to continue.
type Prompt struct {
	Messages []Message
	Logprobs bool
	Sample   int // 0 for the likeliest reply, and from 1 the number of a random one
}

// A Reply is what the model said, from beginning to end.
type Reply struct {
	Text   string  `json:"text"`
	Tokens []Token `json:"tokens,omitempty"`
	Model  string  `json:"model,omitempty"` // as the response names it
	Err    error   `json:"-"`               // why there is no reply to this prompt
}

// A Token is a piece of a reply, and the likeliest ones in its place.
type Token struct {
	Text    string  `json:"token"`
	Logprob float64 `json:"logprob"`
	Top     []Token `json:"top_logprobs,omitempty"`
}

// Usage counts what a client has asked.
type Usage struct {
	Sent, Cached, Failed      int // prompts: answered by the server, by the cache, and by neither
	InputTokens, OutputTokens int
}

// A Client talks to one model of one server.
type Client struct {
	Config
	base        *url.URL
	http        *http.Client
	completions openai.ChatCompletionService
	cache       cache
	listed      listing
	checked     bool // a cached prompt has been asked again, to see which model answers
	replaced    bool // that showed another model under the same name

	mu        sync.Mutex
	usage     Usage
	reached   bool           // the server has responded, if only with an error
	failures  int            // prompts in a row that failed through no fault of their own
	answering []string       // the models that have answered
	conceded  map[string]any // the changes of our own fields that the server has insisted on
}

// New returns a client. It asks the server which model it has, if that needs a name or the cache needs to know.
func New(ctx context.Context, config Config) (*Client, error) {
	base, err := baseOf(config.URL)
	if err != nil {
		return nil, err
	}
	c := &Client{Config: config, base: base, conceded: map[string]any{}}
	if err := c.connect(); err != nil {
		return nil, err
	}
	if c.cache, err = openCache(config.Cache); err != nil {
		return nil, err
	}
	if c.Model == "" || c.cache != "" {
		err = c.findModel(ctx)
	}
	return c, err
}

// Close drops the client's idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Usage returns the counts so far.
func (c *Client) Usage() Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.usage
}

func (c *Client) warnf(format string, args ...any) {
	if c.Warn != nil {
		c.Warn(fmt.Sprintf(format, args...))
	}
}

// A job is a prompt on its way to a reply. Equal prompts share one.
type job struct {
	Prompt
	digest digest
	kept   []record // in the cache
	reply  *Reply
}

// Ask returns a reply to each prompt. An error means that there is no use in going on.
func (c *Client) Ask(ctx context.Context, prompts []Prompt) ([]Reply, error) {
	jobOf, byDigest := make([]*job, len(prompts)), map[digest]*job{}
	var fresh, cached []*job
	for i, p := range prompts {
		k, err := c.digestOf(p, nil)
		if err != nil {
			return nil, err
		}
		if jobOf[i] = byDigest[k]; jobOf[i] != nil {
			continue
		}
		j := &job{Prompt: p, digest: k, kept: c.kept(p, k)}
		if jobOf[i], byDigest[k] = j, j; c.usable(j) == nil {
			fresh = append(fresh, j)
		} else {
			cached = append(cached, j)
		}
	}
	// The fresh replies come first, since they tell which model the cached ones must be from.
	if err := c.askAll(ctx, fresh); err != nil {
		return nil, err
	}
	if err := c.checkModel(ctx, cached); err != nil {
		return nil, err
	}
	if err := c.askAll(ctx, c.recall(cached)); err != nil {
		return nil, err
	}
	replies := make([]Reply, len(prompts))
	for i, j := range jobOf {
		replies[i] = *j.reply
	}
	return replies, nil
}

// recall answers jobs from the cache, and returns those whose replies there are another model's.
func (c *Client) recall(jobs []*job) (stale []*job) {
	for _, j := range jobs {
		if j.reply != nil {
			continue
		}
		kept := c.usable(j)
		if kept == nil {
			stale = append(stale, j)
			continue
		}
		j.reply = &kept.Reply
		c.mu.Lock()
		c.usage.Cached++
		c.mu.Unlock()
	}
	return stale
}

func (c *Client) askAll(ctx context.Context, jobs []*job) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(c.Concurrency)
	for _, j := range jobs {
		group.Go(func() error {
			reply, err := c.complete(ctx, j.Prompt, c.Tries)
			if err != nil {
				j.reply = &Reply{Err: err}
				return c.failed(err)
			}
			return c.answered(j, reply)
		})
	}
	return group.Wait()
}

func (c *Client) answered(j *job, reply Reply) error {
	j.reply = &reply
	c.mu.Lock()
	c.usage.Sent++
	c.failures = 0
	if reply.Model != "" && !slices.Contains(c.answering, reply.Model) {
		if c.answering = append(c.answering, reply.Model); len(c.answering) > 1 {
			c.warnf("several models answer at %s: %.80q", c.base.Host, c.answering)
		}
	}
	c.mu.Unlock()
	return c.cache.put(j.digest, append(j.kept, record{Reply: reply, Listed: c.listed.fingerprint}))
}

// So many failures in a row tell a server that cannot be used from questions that it cannot answer.
const (
	maxFirstFailures = 8
	maxLaterFailures = 16
)

// failed counts a prompt without a reply. It returns an error if the others would fare no better.
func (c *Client) failed(err error) error {
	scope := scopeOf(err)
	if scope == allPrompts {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.usage.Failed++
	limit := maxFirstFailures
	if c.usage.Sent > 0 {
		limit = maxLaterFailures
	}
	if scope == onePrompt || scope == unknownScope && c.usage.Sent+c.usage.Cached > 0 {
		return nil
	}
	if c.failures++; c.failures >= limit {
		return fmt.Errorf("%d questions in a row failed; the last: %w", limit, err)
	}
	return nil
}

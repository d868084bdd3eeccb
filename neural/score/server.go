package score

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/internal/chat"
	"github.com/logictool/logictool/neural/prompt"
)

// The defaults of [ServerOptions].
const (
	DefaultConcurrency = 4
	DefaultTries       = 6
)

// ServerOptions are for a server that speaks OpenAI's chat completions.
type ServerOptions struct {
	Model  string         // unless the address ends in #MODEL; "" for the only one that the server lists
	Key    string         // sent as a bearer token, to that address alone
	Fields map[string]any // set in the JSON of each request; nil removes a field
	Cache  string         // a folder that keeps every reply; "" for none

	// Getenv, such as [os.Getenv], finds OPENAI_API_KEY where there is no Key. That
	// key goes only to OpenAI's own address, or to the one in OPENAI_BASE_URL.
	Getenv func(name string) string

	Concurrency int // requests at once
	Tries       int // of one request

	Prompt   *prompt.Template                  // nil for the default
	Shots    int                               // solved questions before each real one
	Examples iter.Seq2[*dataset.Record, error] // of which a question gets the first Shots about other contexts; nil for our own
	Verdict  bool                              // ask of rule data "True or False", not a probability
}

// Usage is what a server has been asked. Equal questions in one batch count once.
type Usage struct {
	Sent, Cached, Failed      int // requests: answered by the server, by the cache, and by neither
	InputTokens, OutputTokens int // of those sent, as the server counts them
	Unreadable                int // questions whose reply, sent or cached, held no answer
}

// A server is a language model as a scorer.
type server struct {
	client     *chat.Client
	prompter   *prompter
	unreadable int
}

func openServer(ctx context.Context, name string, opts Options) (Scorer, error) {
	o := opts.Server
	if min(o.Concurrency, o.Tries, o.Shots) < 0 {
		return nil, errors.New("a server's concurrency, tries and shots cannot be negative")
	}
	prompter, err := newPrompter(ctx, o)
	if err != nil {
		return nil, err
	}
	address, model, _ := strings.Cut(name, "#")
	if o.Key == "" && o.Getenv != nil {
		o.Key = chat.OpenAIKey(address, o.Getenv)
	}
	client, err := chat.New(ctx, chat.Config{
		URL: address, Model: cmp.Or(model, o.Model), Key: o.Key, Fields: o.Fields, Cache: o.Cache,
		Concurrency: cmp.Or(o.Concurrency, DefaultConcurrency), Tries: cmp.Or(o.Tries, DefaultTries),
		Timeout: cmp.Or(opts.Timeout, DefaultServerTimeout), Pause: time.Second, Warn: opts.Warn,
	})
	if err != nil {
		return nil, err
	}
	return &server{client: client, prompter: prompter}, nil
}

// Score asks a part at a time, since each prompt has its own copy of a context that queries share.
func (s *server) Score(ctx context.Context, queries []Query) ([]Result, error) {
	const bytes = 32 << 20
	longest := 1
	for _, q := range queries {
		longest = max(longest, q.size())
	}
	results := make([]Result, 0, len(queries))
	for part := range slices.Chunk(queries, max(1, bytes/longest)) {
		answers, err := s.scorePart(ctx, part)
		if err != nil {
			return nil, err
		}
		results = append(results, answers...)
	}
	return results, nil
}

func (s *server) scorePart(ctx context.Context, queries []Query) ([]Result, error) {
	results := make([]Result, len(queries))
	var prompts []chat.Prompt
	var places []int
	for i, q := range queries {
		question, err := s.prompter.question(q)
		if err != nil {
			results[i].Err = err
			continue
		}
		messages, err := s.prompter.conversation(q, question)
		if err != nil {
			return nil, err
		}
		// The confidence of samples is their vote.
		labelled := q.Options != nil || s.prompter.verdict
		prompts, places = append(prompts, chat.Prompt{Messages: messages, Logprobs: labelled && q.Sample == 0, Sample: q.Sample}), append(places, i)
	}
	replies, err := s.client.Ask(ctx, prompts)
	if err != nil {
		return nil, err
	}
	for n, reply := range replies {
		results[places[n]] = s.read(queries[places[n]], reply)
	}
	return results, nil
}

func (s *server) read(q Query, reply chat.Reply) (r Result) {
	if reply.Err != nil {
		return Result{Err: reply.Err}
	}
	var ok bool
	switch s.prompter.kind(q) {
	case prompt.Choice:
		r, ok = readChoice(reply, q.Options)
	case prompt.Verdict, prompt.Entailment:
		r, ok = readVerdict(reply)
	default:
		r.Probability, ok = prompt.ReadProbability(reply.Text)
	}
	if !ok {
		s.unreadable++
		return Result{Err: fmt.Errorf("cannot read an answer in the reply %q", ending(reply.Text))}
	}
	return r
}

// ending returns the end of a long reply, where its answer should be.
func ending(text string) string {
	const most = 120
	if runes := []rune(text); len(runes) > most {
		return "…" + string(runes[len(runes)-most:])
	}
	return text
}

func (s *server) usage() Usage {
	u := s.client.Usage()
	return Usage{u.Sent, u.Cached, u.Failed, u.InputTokens, u.OutputTokens, s.unreadable}
}

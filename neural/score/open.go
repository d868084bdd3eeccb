package score

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/logictool/logictool/extract"
)

// How long a program and a server may take over one reply, unless [Options] gives another time.
const (
	DefaultTimeout       = 2 * time.Minute
	DefaultServerTimeout = 10 * time.Minute // a reasoning model may think for minutes
)

// Options are for [Open]. The zero value runs on the best device, in float32.
type Options struct {
	Device    string                               // "auto", "cpu" or "cuda"
	Precision string                               // of matrix products: "float32", "tf32", "bfloat16", "int16", or "auto" for the fastest
	Warn      func(message string)                 // several goroutines may call it at once
	Chosen    func(device string)                  // is told if the device auto picks a GPU
	Download  func(file string, done, total int64) // is told how far a model's file has come from the hub

	OmitRules bool             // show only the facts of rule data, as a run that was trained so always sees
	Extract   []extract.Option // for the atoms of a path head, after the rules that its run has stored

	// A run cuts a context at MaxTokens or, if it is looped, refuses a theory of more units.
	// It refuses a question with more options than MaxOptions. Each is the run's own if it is 0.
	MaxTokens, MaxOptions int

	Samples int           // if more than 1, a program or a server gives so many random answers to each query
	Timeout time.Duration // for each reply of a program or a server
	Stderr  io.Writer     // of a program; nil discards it
	Server  ServerOptions
}

// Exact names the scorer that reads rule data as a theory, and solves it.
const Exact = "exact"

// Open returns the scorer of a name: [Exact], "exec:" and a command, the URL of a server that speaks
// OpenAI's chat completions, or a run or other model. Give it to [Close] after use.
func Open(ctx context.Context, name string, opts Options) (s Scorer, err error) {
	switch {
	case name == Exact:
		s = exact{}
	case strings.HasPrefix(name, execPrefix):
		s, err = openProgram(name, opts)
	case IsServer(name):
		s, err = openServer(ctx, name, opts)
	default:
		var m *model
		if m, err = openRun(ctx, name, opts); err == nil {
			s, opts.OmitRules = m, opts.OmitRules || m.OmitRules
		}
	}
	if err != nil {
		return nil, err
	}
	if opts.Samples > 1 && CanSample(name) {
		s = sampler{s, opts.Samples}
	}
	if opts.OmitRules {
		s = ruleless{s}
	}
	return s, nil
}

// IsServer reports whether [Open] takes a name for the address of a server, where questions may cost money.
func IsServer(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "http://") || strings.HasPrefix(name, "https://")
}

// CanSample reports whether the scorer of a name may answer differently each time that it is asked.
func CanSample(name string) bool { return IsServer(name) || strings.HasPrefix(name, execPrefix) }

// PublicName returns a scorer's name without the query of a URL, which may hold a secret.
func PublicName(name string) string {
	if !IsServer(name) {
		return name
	}
	address, _, _ := strings.Cut(name, "#")
	public, _, _ := strings.Cut(address, "?")
	return public + name[len(address):]
}

// unwrap returns the scorer that [Open] has wrapped in others.
func unwrap(s Scorer) Scorer {
	switch s := s.(type) {
	case ruleless:
		return unwrap(s.Scorer)
	case sampler:
		return unwrap(s.Scorer)
	}
	return s
}

// Close ends the program, or the connections, of a scorer from [Open].
func Close(s Scorer) {
	switch s := unwrap(s).(type) {
	case *program:
		s.process.Close()
	case *server:
		s.client.Close()
	}
}

// UsageOf returns what a scorer from [Open] has asked of its server, if it has one.
func UsageOf(s Scorer) Usage {
	if s, ok := unwrap(s).(*server); ok {
		return s.usage()
	}
	return Usage{}
}

// NewExtractor returns the extractor of the first run among scorers, which has the rules that it was
// trained and opened with. If there is no run, it returns one with the options.
func NewExtractor(options []extract.Option, scorers ...Scorer) (*extract.Extractor, error) {
	for _, s := range scorers {
		if m, ok := unwrap(s).(*model); ok {
			return m.extractor()
		}
	}
	return extract.New(options...)
}

// Package plugin runs a program that answers questions in JSON Lines. docs/plugins.md gives the protocol.
package plugin

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"
)

const (
	version  = 1
	maxReply = 1 << 20         // bytes in a line
	grace    = 2 * time.Second // for a program to end, once its input has
)

// A Question is what a plug-in is asked. Rule data has no options.
type Question struct {
	Context  string   `json:"context"`
	Question string   `json:"question"`
	Options  []string `json:"options,omitempty"`
	Sample   int      `json:"sample,omitempty"`
}

// A Reply is a line of a plug-in's output. What the line leaves out is nil.
type Reply struct {
	Version     *int       `json:"version"`
	ID          *int       `json:"id"`
	Probability *float64   `json:"probability"`
	Scores      []*float64 `json:"scores"`
	Answer      *int       `json:"answer"`
	Truncated   bool       `json:"truncated"`
	Error       string     `json:"error"`
}

// A Process is a running plug-in, for one goroutine at a time.
type Process struct {
	timeout time.Duration
	kill    context.CancelFunc
	stdin   io.WriteCloser
	asked   int
	broken  error

	lines chan []byte // closed after end is set
	end   error       // why there are no more
}

// Start runs command, without a shell. Each reply must come within timeout.
func Start(command string, timeout time.Duration, stderr io.Writer) (*Process, error) {
	words, err := split(command)
	if err != nil {
		return nil, err
	}
	alive, kill := context.WithCancel(context.Background())
	p := &Process{timeout: timeout, kill: kill, lines: make(chan []byte)}
	cmd := exec.CommandContext(alive, words[0], words[1:]...)
	endTogether(cmd)
	output, stdout := io.Pipe()
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = stdout, stderr, grace
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		kill()
		return nil, fmt.Errorf("cannot start the plug-in: %w", err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // ProcessState says more
		_ = stdout.Close()
		close(exited)
	}()
	go func() {
		tooLong := p.read(output)
		if _ = output.Close(); tooLong {
			kill()
		}
		<-exited
		if p.end = fmt.Errorf("the plug-in ended (%v)", cmd.ProcessState); tooLong {
			p.end = fmt.Errorf("the plug-in printed a line of more than %d MB", maxReply>>20)
		}
		close(p.lines)
	}()
	return p, nil
}

func (p *Process) read(output io.Reader) (tooLong bool) {
	scanner := bufio.NewScanner(output)
	scanner.Buffer(nil, maxReply)
	for scanner.Scan() {
		if line := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte("\ufeff"))); len(line) > 0 {
			p.lines <- bytes.Clone(line)
		}
	}
	return scanner.Err() != nil
}

// Ask returns a reply to each question. After an error the plug-in has been ended.
func (p *Process) Ask(ctx context.Context, questions []Question) ([]Reply, error) {
	if p.broken != nil {
		return nil, p.broken
	}
	go p.send(questions, p.asked+1) // writing beside reading keeps both pipes from filling
	replies := make([]Reply, len(questions))
	for i := range replies {
		p.asked++
		if err := p.receive(ctx, &replies[i]); err != nil {
			p.broken = fmt.Errorf("request %d: %w", p.asked, err)
			p.kill()
			p.Close()
			return nil, p.broken
		}
	}
	return replies, nil
}

// send numbers the requests from first. If it fails, the replies fail too, and say why.
func (p *Process) send(questions []Question, first int) {
	encoder := json.NewEncoder(p.stdin)
	encoder.SetEscapeHTML(false)
	for i, q := range questions {
		err := encoder.Encode(struct {
			Version   int `json:"version"`
			ID        int `json:"id"`
			Remaining int `json:"remaining"`
			Question
		}{version, first + i, len(questions) - i - 1, q})
		if err != nil {
			return
		}
	}
}

func (p *Process) receive(ctx context.Context, r *Reply) error {
	var line []byte
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(p.timeout):
		return fmt.Errorf("the plug-in gave no reply in %v; have it flush its output after each line, or raise the timeout", p.timeout)
	case line = <-p.lines:
	}
	if line == nil {
		return p.end
	}
	err := json.Unmarshal(line, r)
	mismatch, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case r.Version != nil && *r.Version != version:
		return fmt.Errorf("the plug-in speaks version %d of the protocol, and this logictool version %d", *r.Version, version)
	case mismatch != nil && mismatch.Field != "":
		return fmt.Errorf("the plug-in's %s cannot be a JSON %s: %.120q", mismatch.Field, mismatch.Value, line)
	case err != nil:
		return fmt.Errorf("the plug-in printed %.120q, which is not a JSON object; logs belong on standard error", line)
	case r.ID == nil:
		return fmt.Errorf("the plug-in's reply does not repeat the id: %.120q", line)
	case *r.ID != p.asked:
		return fmt.Errorf("the plug-in answered request %d out of turn; it must print one reply to each request, in order", *r.ID)
	}
	return nil
}

// Close ends the plug-in's input, and kills it if it does not end soon.
func (p *Process) Close() {
	defer p.kill()
	defer time.AfterFunc(grace, p.kill).Stop()
	p.stdin.Close()
	for range p.lines {
	}
}

package prompt

import (
	"context"
	"io"
	"os"
	"strings"
	"sync/atomic"

	"golang.org/x/term"
)

// A keyboard is a terminal in raw mode, with line editing and history. Ctrl-C
// arrives as a key, so it stops the query that is running and not the program.
type keyboard struct {
	terminal  *term.Terminal
	fd        int
	saved     *term.State
	keys      chan byte // closed at the end of input
	interrupt atomic.Pointer[context.CancelFunc]
}

const keyInterrupt, keyEraseLine = 'C' - '@', 'U' - '@'

func openKeyboard(in *os.File, out io.Writer) (*keyboard, error) {
	k := &keyboard{fd: int(in.Fd()), keys: make(chan byte, 1<<16)}
	var err error
	if k.saved, err = term.MakeRaw(k.fd); err != nil {
		return nil, err
	}
	k.terminal = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{k, out}, "")
	go k.listen(in)
	return k, nil
}

func (k *keyboard) close() { _ = term.Restore(k.fd, k.saved) } // it fails only if the terminal has gone

func (k *keyboard) listen(in io.Reader) {
	defer close(k.keys)
	for key := []byte{0}; ; {
		if _, err := io.ReadFull(in, key); err != nil {
			return
		}
		switch cancel := k.interrupt.Load(); {
		case key[0] != keyInterrupt:
			k.keys <- key[0]
		case cancel != nil:
			(*cancel)()
		default:
			k.keys <- keyEraseLine
		}
	}
}

// Read gives one key at a time, so the line editor takes none that is meant for wantsMore.
func (k *keyboard) Read(p []byte) (int, error) {
	key, ok := <-k.keys
	if !ok {
		return 0, io.EOF
	}
	return copy(p, []byte{key}), nil
}

func (k *keyboard) readLine(prompt string) (string, error) {
	if width, height, err := term.GetSize(k.fd); err == nil && width > 0 {
		if err := k.terminal.SetSize(width, height); err != nil {
			return "", err
		}
	}
	k.terminal.SetPrompt(prompt)
	line, err := k.terminal.ReadLine()
	return line + "\n", err
}

func (k *keyboard) watch(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	k.interrupt.Store(&cancel)
	return ctx, func() {
		k.interrupt.Store(nil)
		cancel()
	}
}

func (k *keyboard) wantsMore(ctx context.Context) bool {
	select {
	case key := <-k.keys:
		return strings.ContainsRune("; \tn", rune(key))
	case <-ctx.Done():
		return false
	}
}

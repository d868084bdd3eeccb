package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/urfave/cli/v2"
	"golang.org/x/term"
)

const consoleKey = "console"

// A console keeps warnings and the progress bar, which share standard error, apart.
type console struct {
	sync.Mutex
	bar *progressbar.ProgressBar // nil when none is shown
}

func consoleOf(c *cli.Context) *console { return c.App.Metadata[consoleKey].(*console) }

// warnf prints a warning. Any goroutine may call it.
func warnf(c *cli.Context, format string, args ...any) {
	con := consoleOf(c)
	con.Lock()
	defer con.Unlock()
	if con.bar != nil {
		_ = con.bar.Clear() // its next step draws it again
	}
	fmt.Fprintf(c.App.ErrWriter, "warning: "+format+"\n", withFlags(args)...)
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// A progress is a bar on standard error if that is a terminal, and otherwise
// nothing. A bar that cannot be drawn is no reason to stop the work, so its
// methods return no errors.
type progress struct{ con *console }

// newProgress starts a bar of total steps, or a counter if total is -1.
func newProgress(c *cli.Context, label string, total int) progress {
	con := consoleOf(c)
	if isTerminal(c.App.ErrWriter) && total != 0 {
		con.Lock()
		defer con.Unlock()
		con.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(c.App.ErrWriter),
			progressbar.OptionSetDescription(label),
			progressbar.OptionSetWidth(20),
			progressbar.OptionShowCount(),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetSpinnerChangeInterval(0), // or a goroutine would draw over warnings
			progressbar.OptionClearOnFinish())
	}
	return progress{con}
}

// Add moves the bar on by n steps.
func (p progress) Add(n int) {
	p.with(func(bar *progressbar.ProgressBar) { _ = bar.Add(n) })
}

// Describe changes the bar's label.
func (p progress) Describe(label string) {
	p.with(func(bar *progressbar.ProgressBar) { bar.Describe(label) })
}

// Close removes the bar.
func (p progress) Close() {
	p.with(func(bar *progressbar.ProgressBar) {
		_ = bar.Clear()
		p.con.bar = nil
	})
}

func (p progress) with(f func(*progressbar.ProgressBar)) {
	p.con.Lock()
	defer p.con.Unlock()
	if p.con.bar != nil {
		f(p.con.bar)
	}
}

// Println writes a line of results while the bar is shown.
func (p progress) Println(w io.Writer, line string) {
	p.with(func(bar *progressbar.ProgressBar) { _ = bar.Clear() }) // its next step draws it again
	fmt.Fprintln(w, line)
}

//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestASignalLeavesNoOutput(t *testing.T) {
	for _, ending := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if ending == syscall.SIGHUP && signal.Ignored(ending) { // under nohup, which the program would inherit
			continue
		}
		dir := t.TempDir()
		cmd := exec.CommandContext(t.Context(), "logictool", "augment", "-", "--lines", "-o", filepath.Join(dir, "out.txt"))
		in, err := cmd.StdinPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err == nil { // more than the pipe and the reader's first look hold, so the output has been begun
			_, err = io.WriteString(in, strings.Repeat("It rains."+strings.Repeat(" ", 4000)+"\n", 600))
		}
		if err != nil {
			t.Fatal(err)
		}
		before, _ := os.ReadDir(dir)
		_ = cmd.Process.Signal(ending) // the status tells
		err = cmd.Wait()
		if after, _ := os.ReadDir(dir); cmd.ProcessState.ExitCode() != exitInterrupted || len(before) == 0 || len(after) != 0 {
			t.Errorf("%v gave %v; the folder held %v, and now holds %v", ending, err, before, after)
		}
	}
}

package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"

	"github.com/logictool/logictool/internal/atomicfile"
)

// unpack makes the folder name from a .tar.gz file.
func (l *lab) unpack(archive, name string) {
	if l.has(name) || l.ctx.Err() != nil {
		return
	}
	dir, err := atomicfile.CreateDir(l.path(name), false)
	if err != nil {
		l.fail(err)
		return
	}
	defer dir.Abort()
	if text, err := exec.CommandContext(l.ctx, "tar", "-xzf", archive, "-C", dir.Path()).CombinedOutput(); err != nil {
		l.fail(fmt.Errorf("tar: %w\n%s", err, text))
		return
	}
	l.check(dir.Commit())
}

// divide holds out a quarter of LogiQA 2.0's lines. Questions about one passage stay on one side.
func (l *lab) divide(file, name string) (kept, heldOut string) {
	text, err := os.ReadFile(file)
	l.check(err)
	sides := map[bool][]byte{}
	for line := range bytes.Lines(text) {
		var record struct{ Text string }
		l.check(json.Unmarshal(line, &record))
		out := sha256.Sum256([]byte(record.Text))[0] < 64
		sides[out] = append(sides[out], line...)
	}
	kept, heldOut = name+"-kept.jsonl", name+"-held-out.jsonl"
	l.write(kept, string(sides[false]))
	l.write(heldOut, string(sides[true]))
	return kept, heldOut
}

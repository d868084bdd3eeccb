package main

import (
	"fmt"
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

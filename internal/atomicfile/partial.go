package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	partialPrefix = ".logictool-partial-"
	lockSuffix    = ".lock"

	// abandoned is the age at which another machine's unlocked work counts as dead.
	// Until then it may be alive, since some cluster file systems keep locks to one machine.
	abandoned = 7 * 24 * time.Hour
)

// A partial is the hidden name of unfinished work. Its process locks a file
// beside it before the work exists, and the system ends the lock with the process.
type partial struct {
	path string
	lock *flock.Flock
}

// newPartial reserves a name in dir, or in its nearest ancestor that exists.
func newPartial(dir string) *partial {
	for {
		path := filepath.Join(nearestExisting(dir), partialPrefix+rand.Text()[:12]+thisMachine())
		p := &partial{path, flock.New(path + lockSuffix)}
		locked, err := p.lock.TryLock()
		if err != nil { // where locks fail, they fail for Sweep too, which then leaves the work alone
			return p
		}
		// A Sweep may take the new file for a dead one's in the moment before it is locked.
		if _, err := os.Lstat(p.lock.Path()); locked && !errors.Is(err, fs.ErrNotExist) {
			return p
		}
		p.remove()
	}
}

// remove deletes whatever is still under the hidden name, and then the lock.
func (p *partial) remove() {
	_ = os.RemoveAll(p.path)
	stillOpen := os.Remove(p.lock.Path()) != nil // Windows removes no open file
	if _ = p.lock.Close(); stillOpen {
		_ = os.Remove(p.lock.Path())
	}
}

// Sweep removes the unfinished work that killed processes left in dir, and their locks.
func Sweep(dir string) error {
	list, err := os.ReadDir(dir)
	for _, e := range list {
		if !strings.HasPrefix(e.Name(), partialPrefix) || mayRunElsewhere(e) {
			continue
		}
		path := filepath.Join(dir, strings.TrimSuffix(e.Name(), lockSuffix))
		p := &partial{path, flock.New(path + lockSuffix)}
		if dead, _ := p.lock.TryLock(); dead {
			p.remove()
		}
	}
	return err
}

func mayRunElsewhere(e fs.DirEntry) bool {
	if !strings.Contains(e.Name(), "@") || strings.Contains(e.Name(), thisMachine()) {
		return false
	}
	info, err := e.Info()
	return err != nil || time.Since(info.ModTime()) < abandoned
}

func thisMachine() string {
	host, _ := os.Hostname()
	return fmt.Sprintf("@%08x", crc32.ChecksumIEEE([]byte(host)))
}

func nearestExisting(dir string) string {
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

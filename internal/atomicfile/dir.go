package atomicfile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/logictool/logictool/internal/textfile"
)

// lockName is a folder that stands in a target while its entries change. It holds the old ones.
const lockName = ".logictool-replacing"

// patience is how long another process may take to change the entries.
var patience = 5 * time.Second

var errTorn = fmt.Errorf("a run was killed while it filled this folder, which is not whole; take any earlier files from %s in it, then delete that", lockName)

// CheckWhole fails if a Commit into dir began and did not end.
func CheckWhole(dir string) error {
	return patiently(func() error {
		if _, err := os.Lstat(filepath.Join(dir, lockName)); err == nil {
			return fs.ErrExist
		}
		return nil
	})
}

// patiently calls try until it no longer finds the lock.
func patiently(try func() error) error {
	for end := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		if err := try(); !errors.Is(err, fs.ErrExist) {
			return err
		}
		if time.Now().After(end) {
			return errTorn
		}
	}
}

// A Dir is a folder whose content takes its place at Commit.
type Dir struct {
	// Check, if set, may forbid a Commit into a folder that exists. No other Commit runs meanwhile.
	Check func() error

	name, target string
	temp         *partial
	force        bool
	ours         func(dir string) []string
}

// CreateDir starts the folder at path. An empty folder there counts as absent.
// With force, Commit replaces the entries that have the same names as the new
// ones and leaves the others, so that a mistaken path costs no unrelated file.
func CreateDir(path string, force bool) (*Dir, error) {
	d := &Dir{name: path, target: resolve(path), force: force}
	if err := CheckWhole(d.target); err != nil {
		return nil, textfile.Named(path, err)
	}
	if _, err := d.present(); err != nil {
		return nil, textfile.Named(path, err)
	}
	_ = Sweep(d.target)
	_ = Sweep(nearestExisting(filepath.Dir(d.target)))
	d.temp = newPartial(d.target)
	if err := os.Mkdir(d.Path(), 0o777); err != nil {
		d.Abort()
		return nil, textfile.Named(path, err)
	}
	return d, nil
}

// Path returns the folder to write in until Commit.
func (d *Dir) Path() string { return d.temp.path }

// ReplaceOnly keeps a forced Commit to the entries that an earlier run wrote,
// which ours lists for a folder. Commit removes all of those, and fails if a new
// entry has the name of any other, unless the two files are the same. To fail
// before the work instead, give the planned names.
func (d *Dir) ReplaceOnly(ours func(dir string) []string, planned ...string) error {
	d.ours = ours
	if _, err := d.replaced(planned); err != nil {
		return textfile.Named(d.name, err)
	}
	return nil
}

// replaced returns the entries of the target that make way for the fresh ones.
func (d *Dir) replaced(fresh []string) ([]string, error) {
	present, err := d.present()
	if err != nil {
		return nil, err
	}
	ours := slices.Clone(fresh)
	if d.ours != nil {
		ours = d.ours(d.target)
	}
	isOurs, isFresh := setOf(ours), setOf(fresh)
	var old []string
	for _, name := range present {
		switch {
		case isOurs[name], isFresh[name] && sameBytes(filepath.Join(d.target, name), filepath.Join(d.Path(), name)):
			old = append(old, name)
		case isFresh[name]:
			return nil, fmt.Errorf("%s is in the way, and nothing shows that logictool wrote it; move it away, or name another folder", name)
		}
	}
	return old, nil
}

func setOf(names []string) map[string]bool {
	set := map[string]bool{}
	for _, name := range names {
		set[name] = true
	}
	return set
}

func sameBytes(a, b string) bool {
	sumA, errA := checksum(a)
	sumB, errB := checksum(b)
	return errA == nil && errB == nil && sumA == sumB
}

func checksum(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, f)
	return string(sum.Sum(nil)), err
}

// Commit puts the finished folder in place. If it fails, the folder is discarded.
func (d *Dir) Commit() error {
	defer d.Abort()
	if err := d.commit(); err != nil {
		return textfile.Named(d.name, err)
	}
	return nil
}

func (d *Dir) commit() error {
	if _, err := os.Stat(d.target); errors.Is(err, fs.ErrNotExist) {
		if err := move(d.Path(), d.target, false); !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	// The folder itself stays: it may be a mount point, or the working directory.
	lock := filepath.Join(d.target, lockName)
	if err := patiently(func() error { return os.Mkdir(lock, 0o777) }); err != nil {
		return err
	}
	if err := d.swap(lock); err != nil {
		_ = os.Remove(lock) // it stays if old entries could not go back
		return err
	}
	// The old entries may take long to remove, and the lock should not wait for that.
	return os.Rename(lock, filepath.Join(d.Path(), lockName))
}

// swap moves the old entries to aside, and the new ones into their place.
func (d *Dir) swap(aside string) error {
	if d.Check != nil {
		if err := d.Check(); err != nil {
			return err
		}
	}
	fresh, err := entries(d.Path())
	if err != nil {
		return err
	}
	old, err := d.replaced(fresh)
	if err != nil {
		return err
	}
	// All the old entries leave before a new one comes, so a crash never shows a mixture.
	if err := moveAll(old, d.target, aside); err != nil {
		return err
	}
	if err := moveAll(fresh, d.Path(), d.target); err != nil {
		return errors.Join(err, moveAll(old, aside, d.target))
	}
	return nil
}

// Abort discards the folder, unless it was committed.
func (d *Dir) Abort() { d.temp.remove() }

// present lists what the target holds, and fails if that needs force.
func (d *Dir) present() ([]string, error) {
	info, err := os.Stat(d.target)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil && !info.IsDir() {
		return nil, errors.New("this is a file; name a folder")
	}
	names, err := entries(d.target)
	if len(names) > 0 && !d.force {
		return nil, fs.ErrExist
	}
	return names, err
}

// entries returns the sorted names in dir, without unfinished work.
func entries(dir string) ([]string, error) {
	list, err := os.ReadDir(dir)
	var names []string
	for _, e := range list {
		if !strings.HasPrefix(e.Name(), partialPrefix) && e.Name() != lockName {
			names = append(names, e.Name())
		}
	}
	return names, err
}

// moveAll moves the named entries from one folder to another: all, or none.
func moveAll(names []string, from, to string) error {
	for i, name := range names {
		if err := move(filepath.Join(from, name), filepath.Join(to, name), true); err != nil {
			for _, moved := range names[:i] {
				_ = os.Rename(filepath.Join(to, moved), filepath.Join(from, moved))
			}
			return err
		}
	}
	return nil
}

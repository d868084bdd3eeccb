package train

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/logictool/logictool/internal/atomicfile"
	"github.com/logictool/logictool/internal/textfile"
	"github.com/logictool/logictool/neural/internal/run"
)

// A folder is where a run is written. Nothing in it changes without its lock, which keeps out a second writer.
type folder struct {
	path string
	lock *flock.Flock
}

const (
	lockFile    = ".lock"
	replacedDir = "replaced" // holds the run that a forced one replaces, until that has finished
)

func (f *folder) file(name string) string { return filepath.Join(f.path, name) }

func (f *folder) has(name string) bool {
	_, err := os.Stat(f.file(name))
	return err == nil
}

func (f *folder) acquire() error {
	if f.lock != nil {
		return nil
	}
	lock := flock.New(f.file(lockFile), flock.SetPermissions(0o666))
	if locked, err := lock.TryLock(); err != nil {
		return textfile.Named(f.path, err)
	} else if !locked {
		return fmt.Errorf("%s: another process is training in this folder", f.path)
	}
	f.lock = lock
	return nil
}

// unlock leaves the file: removing it would let two processes lock two files of one name.
func (f *folder) unlock() {
	if f.lock != nil {
		_ = f.lock.Unlock() // the system releases it at exit in any case
	}
}

// inspect fails early if the job may not write to the folder. It returns the run to resume, if there is one.
func (f *folder) inspect(job *Job) (*record, error) {
	if f.has(lockFile) || f.has(run.InfoFile) && (job.Resume || job.Force) {
		if err := f.acquire(); err != nil {
			return nil, err
		}
	}
	if job.Resume && f.has(run.InfoFile) {
		r, err := readRecord(f.path)
		r.hasCheckpoint = f.has(run.CheckpointFile)
		return &r, err
	}
	trial, err := atomicfile.CreateDir(f.path, true)
	if err != nil {
		return nil, err
	}
	trial.Abort()
	return nil, cmp.Or(f.checkVacant(job), f.checkOwnership([]string{run.InfoFile, run.WeightsFile}))
}

// checkVacant fails if the folder holds anything that the job may not replace. A run that
// was killed as it began has left only hidden files, and perhaps the run that it replaced.
func (f *folder) checkVacant(job *Job) error {
	entries, err := os.ReadDir(f.path)
	taken := slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return !strings.HasPrefix(e.Name(), ".") && (e.Name() != replacedDir || !job.Resume)
	})
	switch {
	case unlessAbsent(err) != nil:
		return textfile.Named(f.path, err)
	case !taken || job.Force:
		return nil
	case !job.Resume:
		return textfile.Named(f.path, fs.ErrExist)
	case f.has(run.InfoFile):
		return fmt.Errorf("%s: another process has begun a run in this folder", f.path)
	}
	return fmt.Errorf("%s: the folder has files, but no %s to resume by; restore it, or name another folder", f.path, run.InfoFile)
}

// checkOwnership fails if one of the names is that of a file that no run wrote.
func (f *folder) checkOwnership(names []string) error {
	ours := run.FilesIn(f.path)
	for _, name := range names {
		if f.has(name) && !slices.Contains(ours, name) {
			return notOurs(f.file(name))
		}
	}
	return nil
}

func notOurs(path string) error {
	return fmt.Errorf("%s: no run in this folder wrote this file, so it is not replaced; move it, or name another folder", path)
}

// create puts a run with no steps in place.
func (f *folder) create(job *Job, m *run.Model, r *record) error {
	if err := os.MkdirAll(f.path, 0o777); err != nil {
		return textfile.Named(f.path, err)
	}
	if err := f.acquire(); err != nil {
		return err
	}
	if err := f.checkVacant(job); err != nil { // it may have been taken while the data was read
		return err
	}
	if err := f.checkOwnership(m.AllFiles()); err != nil {
		return err
	}
	if err := f.setAside(); err != nil {
		return err
	}
	return f.describe(m, r)
}

// describe writes what a run has before its first step.
func (f *folder) describe(m *run.Model, r *record) error {
	if err := errors.Join(r.attach(m), atomicfile.Sweep(f.path)); err != nil {
		return err
	}
	return m.Describe(f.path)
}

// setAside moves a run into replacedDir. One that has not finished does not displace one that is
// there already. As run.json goes last, a second call completes a move that a crash cut short.
func (f *folder) setAside() error {
	names := slices.DeleteFunc(run.FilesIn(f.path), func(name string) bool { return !f.has(name) })
	if len(names) == 0 {
		return nil
	}
	aside := f.file(replacedDir)
	if f.hasReplaced() {
		if info, _ := run.ReadInfo(f.path); !info.Finished {
			return removeRun(f.path)
		}
		if err := removeRun(aside); err != nil {
			return err
		}
	}
	for _, name := range names {
		if moved := filepath.Join(replacedDir, name); f.has(moved) {
			return notOurs(f.file(moved))
		}
	}
	err := os.MkdirAll(aside, 0o777)
	for _, name := range names {
		if err == nil {
			err = os.Rename(f.file(name), filepath.Join(aside, name))
		}
	}
	return err
}

func (f *folder) hasReplaced() bool { return run.FilesIn(f.file(replacedDir)) != nil }

// tidy removes what a finished run no longer needs.
func (f *folder) tidy() error {
	err := unlessAbsent(os.Remove(f.file(run.CheckpointFile)))
	if f.hasReplaced() {
		err = errors.Join(err, removeRun(f.file(replacedDir)))
		_ = os.Remove(f.file(replacedDir)) // it stays if the user has put files there
	}
	return errors.Join(err, atomicfile.Sweep(f.path))
}

func removeRun(dir string) error {
	for _, name := range run.FilesIn(dir) {
		if err := unlessAbsent(os.Remove(filepath.Join(dir, name))); err != nil {
			return err
		}
	}
	return nil
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

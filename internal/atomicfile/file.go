// Package atomicfile writes files and folders that appear whole or not at all.
// Work goes to a hidden name on the target's file system and is renamed into
// place. Without force, a target that exists gives an error that is
// [fs.ErrExist], both at the start and if it appears in the meantime. What a
// killed process leaves is removed by the next one that writes to that folder.
package atomicfile

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/logictool/logictool/internal/textfile"
)

// A File is a buffered output that takes its name at Commit.
type File struct {
	name   string   // as the user gave it
	target string   // with links resolved
	temp   *partial // nil for a device or pipe, and once committed
	force  bool
	file   *os.File
	zip    *gzip.Writer
	buf    *bufio.Writer
	closed bool
}

// Create starts the file at path, which is compressed if the name ends in
// ".gz". Missing parent folders are made at Commit. A device or a pipe, such as
// /dev/null, is written directly. Create sweeps the file's folder.
func Create(path string, force bool) (*File, error) {
	_ = Sweep(nearestExisting(filepath.Dir(resolve(path))))
	return create(path, force)
}

func create(path string, force bool) (*File, error) {
	f := &File{name: path, target: resolve(path), force: force}
	if err := f.open(); err != nil {
		return nil, textfile.Named(path, err)
	}
	f.buf = bufio.NewWriterSize(f.file, 256<<10)
	if strings.HasSuffix(path, ".gz") {
		f.zip = gzip.NewWriter(f.file)
		f.buf.Reset(f.zip)
	}
	return f, nil
}

func (f *File) open() error {
	old, err := os.Stat(f.name)
	switch {
	case err == nil && old.IsDir(), strings.HasSuffix(filepath.ToSlash(f.name), "/"):
		return errors.New("this is a folder; name a file")
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		f.file, err = os.OpenFile(f.name, os.O_WRONLY, 0)
		return err
	case !f.force:
		return fs.ErrExist
	}
	f.temp = newPartial(filepath.Dir(f.target))
	if f.file, err = os.OpenFile(f.temp.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		f.temp.remove()
		return err
	}
	if old != nil {
		_ = f.file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return nil
}

// Write implements [io.Writer].
func (f *File) Write(p []byte) (int, error) {
	n, err := f.buf.Write(p)
	if err != nil {
		err = textfile.Named(f.name, err)
	}
	return n, err
}

// Flush ends the writing and brings it to the disk, still under the hidden name.
// Of files that belong together, flush all before committing any.
func (f *File) Flush() error {
	if f.closed {
		return nil
	}
	if err := f.close(); err != nil {
		return textfile.Named(f.name, err)
	}
	f.closed = true
	return nil
}

// Commit puts the finished file in place. If it fails, the file is discarded.
func (f *File) Commit() error {
	defer f.Abort()
	if err := f.Flush(); err != nil || f.temp == nil {
		return err
	}
	if err := move(f.temp.path, f.target, f.force); err != nil {
		return textfile.Named(f.name, err)
	}
	return nil
}

func (f *File) close() error {
	if err := f.buf.Flush(); err != nil {
		return err
	}
	if f.zip != nil {
		if err := f.zip.Close(); err != nil {
			return err
		}
	}
	if f.temp != nil {
		if err := f.file.Sync(); err != nil {
			return err
		}
	}
	return f.file.Close()
}

// Abort discards the file, unless it was committed.
func (f *File) Abort() {
	_ = f.file.Close()
	if f.temp != nil {
		f.temp.remove()
		f.temp = nil
	}
}

// WriteFile writes data as the whole file at path. It does not sweep, so that
// filling a folder with small files takes linear time.
func WriteFile(path string, data []byte, force bool) error {
	f, err := create(path, force)
	if err != nil {
		return err
	}
	defer f.Abort()
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Commit()
}

// Within reports whether path is dir or lies below it, however either is
// spelled and whether or not they exist yet.
func Within(dir, path string) bool {
	rel, err := filepath.Rel(canonical(dir), canonical(path))
	return err == nil && filepath.IsLocal(rel)
}

// canonical returns the absolute path, with no links in the part that exists.
func canonical(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if _, err := os.Stat(path); err == nil || path == filepath.Dir(path) {
		return resolve(path)
	}
	return filepath.Join(canonical(filepath.Dir(path)), filepath.Base(path))
}

// resolve follows symbolic links, so that a link stays and its target is replaced.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return filepath.Clean(path)
}

// move gives from the name to. The old name may remain, for the caller to remove.
func move(from, to string, replace bool) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	if !replace {
		// A link cannot replace anything, so of two runs that race only one wins.
		// Folders, and some file systems, have no links.
		if os.Link(from, to) == nil {
			return nil
		}
		if _, err := os.Lstat(to); err == nil {
			return fs.ErrExist
		}
	}
	if err := os.Rename(from, to); err != nil {
		return fmt.Errorf("cannot put the output in place: %w", errors.Unwrap(err))
	}
	return nil
}

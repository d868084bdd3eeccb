package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/logictool/logictool/internal/textfile"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantFiles compares all the files below the working directory, hidden ones too.
func wantFiles(t *testing.T, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	check(t, filepath.WalkDir(".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			got[filepath.ToSlash(path)], err = textfile.ReadFile(path)
		}
		return err
	}))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestFileAppearsOnlyAtCommit(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, commit := range []bool{false, true} {
		f, err := Create("a/b.gz", false)
		check(t, err)
		_, err = f.Write([]byte("text"))
		check(t, err)
		if _, err := os.Stat("a"); err == nil {
			t.Error("the output shows before Commit")
		}
		if commit {
			check(t, f.Commit())
		}
		f.Abort()
	}
	wantFiles(t, map[string]string{"a/b.gz": "text"})
	if data, _ := os.ReadFile("a/b.gz"); data[0] != 0x1f {
		t.Errorf("not compressed: %q", data)
	}
}

func TestFileIsReplacedOnlyWithForce(t *testing.T) {
	t.Chdir(t.TempDir())
	late, err := Create("a", false)
	check(t, err)
	check(t, WriteFile("a", []byte("first"), false))
	for _, err := range []error{late.Commit(), WriteFile("a", nil, false)} {
		if !errors.Is(err, fs.ErrExist) {
			t.Error(err)
		}
	}
	wantFiles(t, map[string]string{"a": "first"})
	check(t, WriteFile("a", []byte("second"), true))
	wantFiles(t, map[string]string{"a": "second"})
}

func TestLinkAndModeAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege, and there are no modes")
	}
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("a", nil, 0o600))
	check(t, os.Symlink("a", "link"))
	check(t, WriteFile("link", []byte("new"), true))
	wantFiles(t, map[string]string{"a": "new", "link": "new"})
	if info, _ := os.Stat("a"); info.Mode() != 0o600 {
		t.Error(info.Mode())
	}
}

func TestFullDiskIsAnError(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("there is no /dev/full")
	}
	if err := WriteFile("/dev/full", []byte("text"), false); err == nil || err.Error() != "/dev/full: no space left on device" {
		t.Error(err)
	}
}

func TestDir(t *testing.T) {
	t.Chdir(t.TempDir())
	start := func(force bool, text string, names ...string) *Dir {
		d, err := CreateDir("out", force)
		check(t, err)
		for _, name := range names {
			check(t, os.WriteFile(filepath.Join(d.Path(), name), []byte(text), 0o666))
		}
		return d
	}
	start(false, "dropped", "a").Abort()
	first, rival := start(false, "old", "a", "b.csv", "notes"), start(false, "rival", "z")
	check(t, first.Commit())
	_, err := CreateDir("out", false)
	for _, err := range []error{err, rival.Commit()} {
		if !errors.Is(err, fs.ErrExist) {
			t.Error(err)
		}
	}
	wantFiles(t, map[string]string{"out/a": "old", "out/b.csv": "old", "out/notes": "old"})

	ours := func(string) []string { return []string{"a", "b.csv"} }
	clash := start(true, "new", "a", "notes")
	if clash.ReplaceOnly(ours, "notes") == nil || clash.Commit() == nil {
		t.Error("a file of the user's was replaced")
	}
	wantFiles(t, map[string]string{"out/a": "old", "out/b.csv": "old", "out/notes": "old"})

	second := start(true, "new", "a")
	check(t, second.ReplaceOnly(ours, "a"))
	check(t, second.Commit())
	wantFiles(t, map[string]string{"out/a": "new", "out/notes": "old"})
	if _, err := CreateDir("out/a", true); err == nil {
		t.Error("a file was taken for a folder")
	}
}

func TestDirThatWasLeftHalfFilledIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	defer func(old time.Duration) { patience = old }(patience)
	patience = 0
	check(t, os.Mkdir("out", 0o777))
	d, err := CreateDir("out", true)
	check(t, err)
	check(t, WriteFile("out/"+lockName+"/a", []byte("old"), false))
	_, err = CreateDir("out", true)
	for _, err := range []error{err, d.Commit(), CheckWhole("out")} {
		if !errors.Is(err, errTorn) {
			t.Error(err)
		}
	}
	check(t, Sweep("out"))
	wantFiles(t, map[string]string{"out/" + lockName + "/a": "old"})
}

func TestTheNextRunClearsOnlyTheWorkOfDeadOnes(t *testing.T) {
	t.Chdir(t.TempDir())
	live, err := Create("live", false)
	check(t, err)
	killed, err := CreateDir("killed", false)
	check(t, err)
	check(t, WriteFile(filepath.Join(killed.Path(), "a"), []byte("half"), false))
	check(t, killed.temp.lock.Close())     // as the system does when a process ends
	check(t, newPartial(".").lock.Close()) // killed before its work began, or just after it took its place
	const elsewhere = partialPrefix + "A@another"
	check(t, os.WriteFile(elsewhere, nil, 0o666))

	next, err := Create("next", false)
	check(t, err)
	check(t, errors.Join(next.Commit(), live.Commit()))
	wantFiles(t, map[string]string{"live": "", "next": "", elsewhere: ""})
}

func TestRivalDirsNeverMix(t *testing.T) {
	t.Chdir(t.TempDir())
	var dirs []*Dir
	for rival := range 4 {
		d, err := CreateDir("out", true)
		check(t, err)
		for name := range 50 {
			check(t, os.WriteFile(filepath.Join(d.Path(), strconv.Itoa(name)), []byte(strconv.Itoa(rival)), 0o666))
		}
		dirs = append(dirs, d)
	}
	done := make(chan error)
	for _, d := range dirs {
		go func() { done <- d.Commit() }()
	}
	check(t, errors.Join(<-done, <-done, <-done, <-done))
	winner, err := textfile.ReadFile("out/0")
	check(t, err)
	want := map[string]string{}
	for name := range 50 {
		want["out/"+strconv.Itoa(name)] = winner
	}
	wantFiles(t, want)
}

package main

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
)

// build compiles logictool into a temporary folder, which the suite may use too.
func build(ctx context.Context, tags ...string) (dir, binary string, remove func(), err error) {
	if dir, err = os.MkdirTemp("", "bench"); err != nil {
		return "", "", nil, err
	}
	binary, remove = filepath.Join(dir, "logictool.exe"), func() { _ = os.RemoveAll(dir) }
	if _, err = output(ctx, "", "go", "build", "-tags", strings.Join(tags, ","), "-o", binary, "github.com/logictool/logictool/cmd/logictool"); err != nil {
		remove()
	}
	return dir, binary, remove, err
}

// peakMegabytes returns the peak resident memory of a process, or "?" where the
// system does not tell. On Linux it starts from the peak of this one, so keep that small.
func peakMegabytes(state *os.ProcessState) any {
	peak := reflect.ValueOf(state.SysUsage()).Elem().FieldByName("Maxrss")
	switch {
	case !peak.IsValid():
		return "?"
	case runtime.GOOS == "darwin":
		return peak.Int() >> 20
	}
	return peak.Int() >> 10
}

// Package firstgc puts off the first garbage collection of a program that imports it.
//
// The tables that our dependencies build at start-up fill the 4 MB at which Go first collects.
// That collection frees nothing, and would be a third of the time of a small command.
package firstgc

import (
	"os"
	"runtime"
	"runtime/debug"
)

// atFirst makes the first collection come at 12 MB.
const atFirst = 300

func init() {
	if os.Getenv("GOGC") != "" {
		return
	}
	restore := func(usual int) {
		if now := debug.SetGCPercent(usual); now != atFirst { // a command has chosen its own
			debug.SetGCPercent(now)
		}
	}
	runtime.AddCleanup(new(*int), restore, debug.SetGCPercent(atFirst))
}

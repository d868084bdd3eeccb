package main

import (
	"slices"
	"testing"

	"github.com/urfave/cli/v2"
)

func TestEveryCommandThatReadsTextTakesAnEncoding(t *testing.T) {
	for table := commands(); len(table) > 0; table = append(table[1:], table[0].Subcommands...) {
		has := func(name string) bool {
			return slices.ContainsFunc(table[0].Flags, func(f cli.Flag) bool { return f.Names()[0] == name })
		}
		if (has("max-file") || has("map")) && !has("encoding") {
			t.Errorf("%s lacks --encoding", table[0].Name)
		}
	}
}

func TestOptionsAreSpelledAsTheirFlags(t *testing.T) {
	for name, want := range map[string]string{"MaxRecord": "--max-record", "PCTStart": "--pct-start", "PCT": "--pct", "Fields": "--field"} {
		if got := flagFor(name); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

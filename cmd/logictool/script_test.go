package main

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/logictool/logictool/internal/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(withSamples{m}, map[string]func(){"logictool": main})
}

// withSamples runs the tests with a folder for the samples that they share.
type withSamples struct{ *testing.M }

func (m withSamples) Run() int {
	var err error
	if samplesDir, err = os.MkdirTemp("", "logictool-samples"); err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(samplesDir) }()
	return m.M.Run()
}

// TestScript runs the transcripts in testdata/script. $FIXTURES is the folder
// of samples, and beside testscript's own commands there are:
//
//	status N PROGRAM ARG...   run a program, and require exit status N
//	needdata                  set $DATA to the folder of public data, or skip
//	needpeer PROGRAM          skip unless the program is on PATH
//
// With UPDATE_SCRIPTS=1, a cmp that fails rewrites the expected file.
func TestScript(t *testing.T) {
	t.Parallel()
	fixtures, err := filepath.Abs("../../fixtures")
	if err != nil {
		t.Fatal(err)
	}
	type testKey struct{}
	test := func(ts *testscript.TestScript) testing.TB { return ts.Value(testKey{}).(testing.TB) }
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("FIXTURES", fixtures)
			env.Values[testKey{}] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": requireStatus,
			"needdata": func(ts *testscript.TestScript, _ bool, _ []string) {
				ts.Setenv("DATA", testenv.Data(test(ts), "."))
			},
			"needpeer": func(ts *testscript.TestScript, _ bool, args []string) {
				testenv.Peer(test(ts), args[0])
			},
		},
	})
}

func requireStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARG...")
	}
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

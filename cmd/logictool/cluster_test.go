package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/internal/testenv"
)

func TestTheSlurmExampleDoesTheWorkOfOneRun(t *testing.T) {
	const input = "../../fixtures/formats/agieval.jsonl"
	bash, folder := testenv.Peer(t, "bash"), filepath.Join(t.TempDir(), "two words")
	for _, task := range []string{"0", "1", "0"} { // each in an array of its own; the last finds its shard done
		cmd := exec.CommandContext(t.Context(), bash, "../../examples/augment.sbatch", input, folder, "--seed", "2")
		cmd.Env = append(os.Environ(), "SLURM_ARRAY_TASK_ID="+task, "SLURM_ARRAY_TASK_COUNT=1", "SHARDS=2")
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("task %s: %v\n%s", task, err, output)
		}
	}
	var parts []byte
	for _, name := range []string{"train-0-of-2.jsonl", "train-1-of-2.jsonl"} {
		part, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		parts = append(parts, part...)
	}
	whole, err := exec.CommandContext(t.Context(), "logictool", "augment", input, "--seed", "2").Output()
	lines := func(text []byte) []string { return slices.Sorted(strings.Lines(string(text))) }
	if err != nil || !slices.Equal(lines(parts), lines(whole)) {
		t.Errorf("%v; the shards hold\n%s\nand one run gives\n%s", err, parts, whole)
	}
}

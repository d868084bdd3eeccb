package shard

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for _, c := range []struct{ spec, env, want string }{
		{"", "", "0/1"},
		{"2/4", "", "2/4"},
		{"4/4", "", "there is no shard 4 of 4"},
		{"0/0", "", "there is no shard"},
		{"half", "", "want I/N"},
		{"auto", "", "neither"},
		{"auto", "ID=3 COUNT=4 MIN=0 MAX=3", "state the number of shards"},
		{"auto/8", "ID=3 COUNT=2 MIN=2 MAX=3", "3/8"},
		{"auto/8", "ID=8 COUNT=8 MIN=1 MAX=8", "there is no shard 8 of 8"},
		{"auto", "JOB_COMPLETION_INDEX=1 JOB_COMPLETIONS=8", "1/8"},
		{"auto", "JOB_COMPLETION_INDEX=1", "state the number of shards"},
	} {
		s, err := Parse(c.spec, func(name string) string {
			for pair := range strings.FieldsSeq(c.env) {
				if value, ok := strings.CutPrefix(pair, strings.TrimPrefix(name, "SLURM_ARRAY_TASK_")+"="); ok {
					return value
				}
			}
			return ""
		})
		got := s.String()
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%q with %q: got %s, want %s", c.spec, c.env, got, c.want)
		}
	}
}

func TestSelectKeepsItsPartAndEveryError(t *testing.T) {
	all := func(yield func(int, error) bool) {
		for i := range 6 {
			yield(i, nil)
		}
		yield(-1, errors.New("broken"))
	}
	for s, want := range map[Shard][]int{{}: {0, 1, 2, 3, 4, 5, -1}, {0, 3}: {0, 3, -1}, {2, 3}: {2, 5, -1}} {
		var got []int
		for i, err := range Select(s, all) {
			if (err != nil) != (i < 0) {
				t.Errorf("item %d has error %v", i, err)
			}
			got = append(got, i)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v: got %v, want %v", s, got, want)
		}
	}
}

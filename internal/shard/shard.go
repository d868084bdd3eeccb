// Package shard divides a job's items between the tasks of a cluster.
package shard

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// A Shard holds the items whose position modulo Count is Index, from 0.
// The zero value holds everything.
type Shard struct{ Index, Count int }

// Parse reads "I/N", or "auto/N" for the task of a Slurm array or a Kubernetes
// indexed job that getenv describes. A plain "auto" takes N from JOB_COMPLETIONS,
// which the author of a Kubernetes job sets. The empty string is everything.
//
// The size of a Slurm array is never taken for N: it shrinks when some of the
// tasks are submitted again, and the work would then be cut into other shards.
func Parse(spec string, getenv func(string) string) (Shard, error) {
	if spec == "" {
		return Shard{}, nil
	}
	index, count, _ := strings.Cut(spec, "/")
	if index == "auto" {
		index, count = cmp.Or(getenv("SLURM_ARRAY_TASK_ID"), getenv("JOB_COMPLETION_INDEX")), cmp.Or(count, getenv("JOB_COMPLETIONS"))
		switch {
		case index == "":
			return Shard{}, errors.New("neither SLURM_ARRAY_TASK_ID nor JOB_COMPLETION_INDEX is set; give I/N instead")
		case count == "":
			return Shard{}, errors.New("state the number of shards, as in auto/8 for the tasks 0-7, so that it stays the same when some tasks are submitted again")
		}
	}
	i, badIndex := strconv.Atoi(index)
	n, badCount := strconv.Atoi(count)
	switch {
	case badIndex != nil || badCount != nil:
		return Shard{}, errors.New("want I/N, such as 0/4, or auto/N")
	case i < 0 || i >= n:
		return Shard{}, fmt.Errorf("there is no shard %d of %d; they count from 0 to N-1", i, n)
	}
	return Shard{i, n}, nil
}

// Has reports whether the item at position i, from 0, belongs to s.
func (s Shard) Has(i int) bool { return s.Count == 0 || i%s.Count == s.Index }

// String returns the form that [Parse] reads.
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, max(s.Count, 1)) }

// Select yields the items of all that belong to s, and every error.
func Select[T any](s Shard, all iter.Seq2[T, error]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		i := 0
		for item, err := range all {
			if (err != nil || s.Has(i)) && !yield(item, err) {
				return
			}
			i++
		}
	}
}

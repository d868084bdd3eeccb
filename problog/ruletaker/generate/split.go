package generate

import (
	"cmp"
	"hash/fnv"
	"strings"

	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// Splits are the parts of a data set.
var Splits = [...]string{"train", "dev", "test"}

// All names the split that holds the theories of every part.
const All = "all"

// SplitOf returns the theory's part of a data set: 80, 10 and 10 theories in 100.
func SplitOf(t *theory.Theory) string { return Splits[max(int(t.Hash()%10)-7, 0)] }

// Part returns which of [Splits] the theories of a named split belong to, or ""
// for [All]. A name such as "train-2" or "validation" says so itself. Any other
// may be used to test a model, so it gets no theory that one trains or is tuned on.
func Part(name string) string {
	switch name = strings.ToLower(name); {
	case name == "" || name == All:
		return ""
	case strings.HasPrefix(name, "train"):
		return "train"
	case strings.HasPrefix(name, "dev") || strings.HasPrefix(name, "val"):
		return "dev"
	}
	return "test"
}

// admits reports whether an invented theory may go into the split that is being made.
func (s *Settings) admits(t *theory.Theory) bool {
	part := Part(s.Split)
	return part == "" || part == SplitOf(t)
}

// stream returns the seed of the theories. A split with a name of its own has its
// own, or two such splits would be copies of each other and of "test".
func (s *Settings) stream() uint64 {
	if part := Part(s.Split); s.Adopts || part == "" || part == s.Split {
		return s.Seed
	}
	name := fnv.New64a()
	name.Write([]byte(s.Split))
	return s.Seed ^ name.Sum64()
}

// repertoire returns the natural wordings that a theory may have.
func (s *Settings) repertoire(t *theory.Theory) english.Repertoire {
	switch {
	case !s.UnseenWordings:
		return english.Any
	case cmp.Or(Part(s.Split), SplitOf(t)) == "test":
		return english.Unseen
	}
	return english.Seen
}
